//! Treats, pokes, adoption, pranks and designs.

use shorelife::glam::{Vec2, vec2};
use shorelife::watcher::*;
use shorelife::words::*;
use shorelife::*;

use super::{Cue, Shore};

fn design(name: &str, steps: &[(Name, u8)]) -> Design {
    let (name, steps) = (name.into(), steps.iter().copied().collect());
    Design { name, colour: [0.9, 0.1, 0.4], form: [1, 2, 3], home: Climate::Tundra, steps }
}

fn too_many(refusal: Result<(), Refusal>) -> [u32; 2] {
    let Err(Refusal::TooMany { found, limit, .. }) = refusal else { panic!("{refusal:?}") };
    [found, limit]
}

#[test]
fn treats_come_once_a_minute_and_are_eaten() {
    let mut shore = Shore::new();
    let at = shore.at(shore.glim(0));
    for nowhere in [vec2(-5.0, 9.0), vec2(f32::NAN, 9.0), vec2(9.0, 1e30), Vec2::ONE] {
        assert!(matches!(shore.wish(Wish::Treat { at: nowhere }), Err(Refusal::Invalid(_))));
    }
    let covered = shore.0.context().larder.get(at);
    shore.cue(Cue::Set(FOOD, 0.1));
    shore.wish(Wish::Treat { at }).unwrap();
    shore.wait(20.2);
    assert_eq!(shore.wish(Wish::Treat { at }), Err(Refusal::TooSoon { seconds: 40 }));
    assert!(shore.0.census().times_with(ATE, TREAT) >= 3);
    assert!(shore.card(shore.glim(0)).stat(FOOD) > Some(0.5));
    shore.wait(39.8);
    shore.wish(Wish::Treat { at }).unwrap();
    shore.wait(182.0);
    let food = |morsel: Option<Morsel>| morsel.map(|morsel| (morsel.food, morsel.at));
    assert!(covered.is_some() && food(shore.0.context().larder.get(at)) == food(covered));
}

#[test]
fn a_poke_pleases_the_bold_until_it_is_one_too_many() {
    let mut shore = Shore::new();
    let glim = shore.glim(0);
    let mut thoughts = Vec::new();
    for boldness in [0.9, 0.1, 0.9] {
        shore.cue(Cue::Set(BOLDNESS, boldness));
        shore.wish(Wish::Poke { glim }).unwrap();
        assert_eq!(shore.wish(Wish::Poke { glim }), Err(Refusal::TooSoon { seconds: 2 }));
        shore.0.tick();
        thoughts.push(shore.card(glim).thought);
        shore.wait(5.0);
        assert_eq!(shore.card(glim).stat(POKED), Some(0.0));
    }
    assert_eq!(thoughts, ["Hee hee! That tickles.", "Eek! What was that?", "Stop that."]);
    shore.cue(Cue::Kill(glim, None));
    assert_eq!(shore.wish(Wish::Poke { glim }), Err(Refusal::Gone));
}

#[test]
fn three_are_adopted_and_their_lives_are_told() {
    let mut shore = Shore::new();
    let glims = [0, 1, 2, 3].map(|index| shore.glim(index));
    let adopt = |index: usize, name: &str| Wish::Adopt { glim: glims[index], name: name.into() };
    for bad in ["", " \r\n", "a\u{7}b", "a\u{202e}b"] {
        assert!(matches!(shore.wish(adopt(0, bad)), Err(Refusal::Invalid(_))), "{bad:?}");
    }
    assert_eq!(too_many(shore.wish(adopt(0, &"é".repeat(21)))), [21, 20]);
    let names = ["\u{feff} Sir\t\"Pip\"  {0}\r\n", &"é".repeat(20), "iPod"];
    (0..3).for_each(|index| shore.wish(adopt(index, names[index])).unwrap());
    assert_eq!(shore.card(glims[0]).look.name, "Sir \"Pip\" {0}");
    assert_eq!(too_many(shore.wish(adopt(3, "Dot"))), [4, 3]);
    shore.wish(adopt(1, "Bo")).unwrap();
    assert_eq!(shore.of::<Adoption>().pets()[1], Pet { glim: glims[1], name: "Bo".into() });

    let last = |shore: &Shore| shore.of::<Adoption>().notices().last().unwrap().clone();
    shore.tell(Event::about(name!("sneezed"), glims[3]).other(glims[2]).told(0.1, "Atishoo."));
    shore.tell(Event::about(name!("sneezed"), glims[3]).told(0.1, "Nobody's business."));
    assert_eq!((last(&shore).glim, &*last(&shore).text), (glims[2], "Atishoo."));
    shore.cue(Cue::Kill(glims[1], None));
    assert!(last(&shore).text.starts_with("Bo "), "{:?}", last(&shore));
    shore.0.tick();
    shore.wish(adopt(3, "Dot")).unwrap();
    shore.wish(Wish::Release { glim: glims[0] }).unwrap();
    let marks = [0, 2, 3].map(|index| shore.card(glims[index]).stat(ADOPTED).unwrap());
    assert_eq!((marks, shore.of::<Adoption>().pets().len()), ([0.0, 1.0, 1.0], 2));
}

#[test]
fn each_prank_shows_and_wears_off() {
    for prank in Prank::ALL {
        let mut shore = Shore::new();
        let glim = shore.glim(0);
        let at = shore.at(glim) + 0.5;
        let nobody = Wish::Prank { prank, at: Vec2::ONE };
        assert_eq!(shore.wish(nobody), Err(Refusal::Invalid("no glim is near enough".into())));
        shore.wish(Wish::Prank { prank, at }).unwrap();
        assert_eq!(shore.wish(Wish::Prank { prank, at }), Err(Refusal::TooSoon { seconds: 30 }));
        shore.wait(4.0);
        let Card { body, .. } = shore.card(glim);
        assert_eq!((shore.card(glim).stat(prank.mark()), body.action), (Some(1.0), name!("caper")));
        match prank {
            Prank::Dance => assert!(body.at.distance(at) < 2.0),
            Prank::Float => assert!(body.altitude > 1.5),
            Prank::Boo => assert!(body.at.distance(at) > 6.0),
            Prank::Puff | Prank::Dye => {}
        }
        shore.wait(15.0);
        let card = shore.card(glim);
        assert_eq!((card.stat(prank.mark()), card.body.altitude), (Some(0.0), 0.0));
        assert_ne!(card.body.action, name!("caper"));
    }
}

#[test]
fn floating_glims_come_down_if_pranks_are_switched_off() {
    let mut shore = Shore::new();
    let glim = shore.glim(0);
    shore.wish(Wish::Prank { prank: Prank::Float, at: shore.at(glim) }).unwrap();
    shore.wait(5.0);
    shore.0.command(&Command::Switch { module: name!("pranks"), is_on: false }).unwrap();
    shore.wait(3.0);
    assert_eq!(shore.card(glim).body.altitude, 0.0);
}

#[test]
fn a_design_of_ten_points_lands_as_five_and_enters_the_encyclopedia() {
    let mut shore = Shore::new();
    let wish = |name, steps: &[_]| Wish::Design(design(name, steps));
    let ten = [(SWIMMING, 4), (name!("glow"), 1), (BOLDNESS, 3)];
    assert_eq!(too_many(shore.wish(wish("Nib", &[&ten[..], &[(GREED, 1)]].concat()))), [11, 10]);
    assert_eq!(too_many(shore.wish(wish("Nib", &[(SWIMMING, 5)]))), [5, 4]);
    let glaring = Wish::Design(Design { colour: [2.0; 3], ..design("Nib", &[]) });
    for bad in [wish("Nib", &[(SPEED, 1)]), wish("Nib", &[(name!("tundra"), 1)]), glaring] {
        assert!(matches!(shore.wish(bad), Err(Refusal::Invalid(_))));
    }
    shore.wish(wish("Nib", &ten)).unwrap();
    assert_eq!(shore.wish(wish("Nob", &ten)), Err(Refusal::TooSoon { seconds: 300 }));
    assert!(matches!(shore.wish(wish(" nIB ", &ten)), Err(Refusal::Invalid(_))));

    let nibs = |shore: &Shore| {
        let articles = shore.of::<Encyclopedia>().articles(shore.0.context());
        let counted: u32 = articles.iter().map(|article| article.count).sum();
        assert_eq!(counted, shore.0.census().count(GLIM));
        articles.into_iter().find(|article| article.species.name == "Nib")
    };
    let Article { species, count, home, gifts, character, .. } = nibs(&shore).unwrap();
    assert_eq!((species.colour, species.form), ([0.9, 0.1, 0.4], [1, 2, 3]));
    assert_eq!((species.founded, species.forebear, count, home), (2, None, 5, Climate::Tundra));
    assert!(gifts == [SWIMMING, name!("glow")] && character.starts_with("Bold"), "{gifts:?}");

    while let Some(article) = nibs(&shore) {
        shore.cue(Cue::Kill(article.eldest, None));
    }
    shore.wait(11.0);
    assert_eq!(shore.of::<Encyclopedia>().extinct, 1);
}

#[test]
fn a_snapshot_in_the_midst_of_it_all_goes_on_the_same() {
    let mut shore = Shore::new();
    let (glim, at) = (shore.glim(0), shore.at(shore.glim(0)));
    for wish in [
        Wish::Adopt { glim, name: "Pip".into() },
        Wish::Treat { at },
        Wish::Prank { prank: Prank::Dance, at },
        Wish::Poke { glim },
        Wish::Design(design("Nib", &[])),
    ] {
        let sent = serde_json::to_string(&Command::from(wish)).unwrap();
        shore.0.command(&serde_json::from_str(&sent).unwrap()).unwrap();
    }
    assert_eq!(shore.of::<SharedTide>().points, 15 + 10 + 8 + 1 + 30);
    shore.wait(2.0);
    let snapshot = Snapshot::from_bytes(&shore.0.snapshot().to_bytes()).unwrap();
    let mut twin =
        World::restore(&snapshot, shore.0.habitat().fork(), &shore.0.blueprints()).unwrap();
    shore.wait(60.0);
    twin.run(ticks(60.0));
    assert_eq!(twin.hash(), shore.0.hash());
}
