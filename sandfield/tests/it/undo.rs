//! Undo and redo while everything moves.

use proptest::prelude::*;
use sandfield::glam::{Vec2, vec2};
use sandfield::testing::{setup, strokes};
use sandfield::*;

use crate::support::*;

/// What a step promises to bring back: the ground and the accounts, then moisture and packing.
type Sand = ((Vec<Metres>, Vec<Balance>), Vec<[Fraction; 2]>);

fn sand(field: &mut Headless) -> Sand {
    let snapshot = field.snapshot().unwrap();
    let ground = snapshot.columns().map(|column| column.ground()).collect();
    let skins = snapshot.columns().map(|column| [column.moisture, column.packing]).collect();
    ((ground, snapshot.ledger().accounts), skins)
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn steps_bring_back_the_sand_and_keep_both_ledgers(
        setup in setup(8..40, Metres(60.0)),
        moves in prop::collection::vec((0..4, strokes(1..3)), 8..20),
        is_roomy: bool,
    ) {
        let (mut field, accounts) = setup.build()?;
        let mut undo = Undo::new(&mut field, 4, if is_roomy { u64::MAX } else { 0 })?;
        let start = field.census()?;
        for (choice, ticks) in moves {
            let (now, [back, forward]) = (sand(&mut field), undo.steps());
            let (expected, depths) = match choice {
                0 => (field.record(|field, encoder| undo.undo(encoder, field, now))?, back),
                1 => (field.record(|field, encoder| undo.redo(encoder, field, now))?, forward),
                _ => {
                    field.record(|field, encoder| undo.checkpoint(encoder, field, now))?;
                    prop_assert_eq!(undo.steps(), [(back + 1).min(4), 0]);
                    (None, 0)
                }
            };
            prop_assert_eq!(expected.is_some(), depths > 0);
            if let Some((exact, skins)) = expected {
                let found = sand(&mut field);
                prop_assert!(found.0 == exact && (!is_roomy || found.1 == skins));
            }
            ticks.iter().try_for_each(|strokes| field.edit(&setup.edits(strokes, accounts)))?;
            let census = field.census()?;
            prop_assert_eq!(census.total_sand(), start.total_sand());
            prop_assert_eq!(census.original_water(), start.original_water());
        }
    }
}

fn shore(point: Vec2) -> Column {
    let ground = Metres(f64::from(-point.y) / 4.0);
    Column::sand(ground, Metres(1.0)).with_skin(DAMP, Fraction(0.5)).flooded_to(Metres(0.0))
}

#[test]
fn a_step_with_too_little_room_loses_only_low_bits() {
    let rough = |point: Vec2| {
        let noise = StateHash(1).with(point.x.to_bits().into()).with(point.y.to_bits().into());
        let [a, b, c, _] = bytemuck::cast::<_, [u16; 4]>(noise.0).map(|n| f64::from(n) / 65535.0);
        Column { sand: Metres(1.0 + 0.001 * a), ..shore(point) }.with_skin(Fraction(b), Fraction(c))
    };
    let mut field = shallow(32, 32, 0.1, rough);
    let mut undo = Undo::new(&mut field, 2, 0).unwrap();
    let (brush, amount) = (Brush::disc(Vec2::ZERO, Metres(9.0)), Fraction(1.0));
    let before = sand(&mut field);
    for _ in 0..2 {
        field.record(|field, encoder| undo.checkpoint(encoder, field, ())).unwrap();
        field.edit(&[Edit::Pack { brush, amount }, Edit::Wet { brush, amount }]).unwrap();
    }
    for _ in 0..2 {
        field.record(|field, encoder| undo.undo(encoder, field, ())).unwrap();
    }
    let after = sand(&mut field);
    assert!(after.0 == before.0);
    let pairs = after.1.as_flattened().iter().zip(before.1.as_flattened());
    let worst = pairs.map(|(a, b)| (a.0 - b.0).abs()).fold(0.0, f64::max);
    assert!(worst > 0.0 && worst < 0.07, "{worst}");
}

#[test]
fn a_pond_goes_back_but_a_risen_sea_stays() {
    let mut field = shallow(32, 32, 0.1, shore);
    let into = field.open_account("pail", Account::default()).unwrap();
    field.set_edge(Side::HighZ, Edge::calm_sea(Metres(0.0))).unwrap();
    let mut undo = Undo::new(&mut field, 2, u64::MAX).unwrap();
    let brush = Brush::disc(vec2(0.0, -1.0), Metres(0.4));
    field.record(|field, encoder| undo.checkpoint(encoder, field, ())).unwrap();
    let depth = Metres(0.2);
    field.edit(&[Edit::Dig { brush, depth, into }, Edit::Water { brush, depth }]).unwrap();
    let pond = field.probe(vec2(0.0, -1.0)).unwrap().water.0;
    assert!(pond > 0.1);
    field.record(|field, encoder| undo.undo(encoder, field, ())).unwrap();
    assert_eq!(field.probe(vec2(0.0, -1.0)).unwrap().water, Metres(0.0));
    field.record(|field, encoder| undo.redo(encoder, field, ())).unwrap();
    assert_near(field.probe(vec2(0.0, -1.0)).unwrap().water.0, pond, 0.001);

    field.set_edge(Side::HighZ, Edge::calm_sea(Metres(0.15))).unwrap();
    let risen = at(&run(&mut field, 3.0), 1.0, -0.2).surface().0;
    assert!(risen > 0.1);
    field.record(|field, encoder| undo.undo(encoder, field, ())).unwrap();
    assert_near(field.probe(vec2(1.0, -0.2)).unwrap().surface().0, risen, 0.01);
}

#[test]
fn steps_do_not_outlive_the_state_that_they_belong_to() {
    let (mut field, mut other) = (shallow(8, 8, 0.1, flat), shallow(8, 8, 0.1, shore));
    let mut undo = Undo::new(&mut field, 2, 0).unwrap();
    field.record(|field, encoder| undo.checkpoint(encoder, field, ())).unwrap();
    let foreign = other.record(|other, encoder| undo.undo(encoder, other, ()));
    assert_eq!(foreign, Err(Error::OtherField));
    field.restore(&other.snapshot().unwrap()).unwrap();
    assert_eq!(field.record(|field, encoder| undo.undo(encoder, field, ())), Ok(None));
}
