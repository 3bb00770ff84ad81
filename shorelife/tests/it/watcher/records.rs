//! The director and the chronicle, which know nothing but events.

use shorelife::glam::vec2;
use shorelife::watcher::{Chronicle, Director};
use shorelife::*;

use super::Shore;

fn empty() -> Shore {
    Shore::with(vec![Blueprint::of::<Director>(), Blueprint::of::<Chronicle>()])
}

fn news(kind: &str, interest: f32, text: impl Into<String>) -> Event {
    Event::new(kind.parse().unwrap()).at(vec2(9.0, 7.0)).told(interest, text)
}

fn why(shore: &Shore) -> Option<&str> {
    shore.of::<Director>().moment().map(|moment| &*moment.why)
}

#[test]
fn a_module_installed_in_a_running_world_appears_in_both_at_once() {
    let island = Box::new(Island::sized(3, 96).unwrap());
    let mut shore = Shore(World::new(3, island, &standard_modules()).unwrap());
    shore.wait(60.0);
    shore.0.install(Blueprint::of::<super::Stage>()).unwrap();
    shore.tell(news("comet", 1.0, "A comet falls."));
    assert_eq!(shore.of::<Chronicle>().entries().last().unwrap().text, "A comet falls.");
    let mut within_6_s = (0..6).filter_map(|_| {
        shore.wait(1.0);
        shore.of::<Director>().moment().cloned()
    });
    assert!(within_6_s.any(|it| it.why == "A comet falls." && it.at == vec2(9.0, 7.0)));
}

#[test]
fn the_director_holds_a_moment_yields_to_a_great_one_and_does_not_repeat() {
    let mut shore = empty();
    shore.tell(Event::new(name!("rumour")).told(1.0, "It is nowhere."));
    shore.tell(news("yawn", 0.1, "A yawn."));
    shore.tell(news("birth", 0.3, "A birth."));
    shore.wait(1.0);
    shore.tell(news("duel", 0.5, "A duel."));
    shore.wait(8.0);
    assert_eq!(why(&shore), Some("A birth."));
    shore.wait(2.0);
    assert_eq!(why(&shore), Some("A duel."));
    shore.tell(news("comet", 1.0, "A comet."));
    shore.wait(1.0);
    assert_eq!(why(&shore), Some("A duel."));
    shore.wait(30.0);
    assert_ne!(why(&shore), Some("A duel."));
    shore.wait(30.0);
    shore.tell(news("duel", 0.5, "A duel."));
    shore.wait(2.0);
    assert_eq!(why(&shore), None);
}

#[test]
fn in_a_flood_of_news_the_director_is_calm_and_varied() {
    let (mut shore, mut shown) = (empty(), Vec::new());
    for second in 0..300 {
        (0..4).for_each(|n| shore.tell(news("birth", 0.5, format!("Birth {second}.{n}."))));
        shore.tell(news("catch", 0.2, format!("Catch {second}.")));
        shore.wait(1.0);
        shown.extend(shore.of::<Director>().moment().cloned());
    }
    shown.dedup();
    assert!(shown.windows(2).all(|pair| pair[1].tick - pair[0].tick >= ticks(10.0)));
    let catches = shown.iter().filter(|moment| moment.kind == name!("catch")).count();
    assert!(shown.len() > 25 && (3..shown.len() / 2).contains(&catches), "{catches}");
}

#[test]
fn the_chronicle_is_bounded_and_keeps_landmarks_and_the_latest() {
    let mut shore = empty();
    shore.tell(news("dawn", 1.0, "In the beginning."));
    shore.tell(news("yawn", 0.1, "An early yawn."));
    for step in 0..2000 {
        shore.wait(2.0);
        let interest = [0.1, 0.5, 0.2, -1.0, 0.3][step % 5];
        shore.tell(news(&format!("kind-{}", step % 400), interest, format!("Event {step}.")));
        assert!(shore.of::<Chronicle>().entries().len() <= Chronicle::MOST);
    }
    let entries = shore.of::<Chronicle>().entries();
    let has = |text| entries.iter().any(|entry| entry.text == text);
    assert!(has("In the beginning.") && !has("An early yawn.") && has("Event 1999."));
    assert!(entries.is_sorted_by_key(|entry| entry.tick));
}

#[test]
fn what_was_missed_is_the_best_of_each_sort_in_order() {
    let mut shore = empty();
    shore.tell(news("dawn", 1.0, "Before."));
    let left = shore.0.ticks();
    for (kind, interest, text) in [
        ("birth", 0.2, "A birth."),
        ("birth", 0.3, "a twin\nbirth."),
        ("birth", 0.2, "Another birth."),
        ("death", 0.55, "One death."),
        ("death", 0.5, "Two deaths."),
        ("death", 0.5, "Three deaths."),
        ("yawn", 0.05, "A yawn."),
        ("comet", 0.9, "A comet."),
    ] {
        shore.wait(5.0);
        shore.tell(news(kind, interest, text));
    }
    let told: Vec<_> =
        shore.of::<Chronicle>().since(left, 3).iter().map(|it| it.to_string()).collect();
    assert_eq!(told[0], "A twin birth. (And 2 more like it.)");
    assert_eq!((told.len(), &*told[1], &*told[2]), (3, "One death.", "A comet."));
}
