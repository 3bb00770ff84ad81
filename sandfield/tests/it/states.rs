//! Snapshots, stashes and patches.

use proptest::prelude::*;
use sandfield::glam::vec2;
use sandfield::testing::{Setup, Stroke, setup, strokes};
use sandfield::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn a_restored_field_runs_on_as_if_it_had_never_stopped(setup in setup(8..40, Metres(1.0)), first in strokes(1..8), second in strokes(5..12)) {
        let (mut field, accounts) = setup.build()?;
        let play = |field: &mut Headless, ticks: &[Vec<Stroke>]| ticks.iter().try_for_each(|strokes| field.edit(&setup.edits(strokes, accounts)));
        play(&mut field, &first)?;
        let (mut other, _) = Setup { seed: !setup.seed, ..setup.clone() }.build()?;
        let stash = field.record(|field, encoder| Ok(field.stash(encoder)))?;
        let bytes = field.snapshot()?.to_bytes();
        play(&mut field, &second)?;
        let end = field.census()?;
        other.restore(&Snapshot::from_bytes(&bytes)?)?;
        play(&mut other, &second)?;
        prop_assert_eq!(&other.census()?, &end);

        prop_assert!(field.ask(|field, encoder| Ok(field.snapshot_of(encoder, &stash)))?.to_bytes() == bytes);
        field.record(|field, encoder| field.unstash(encoder, &stash))?;
        play(&mut field, &second)?;
        prop_assert_eq!(field.census()?, end);
    }

    #[test]
    fn damaged_bytes_are_refused_or_harmless(setup in setup(8..12, Metres(1.0)), damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 200)) {
        let bytes = setup.build()?.0.snapshot()?.to_bytes();
        for (place, byte) in damage {
            prop_assert!(Snapshot::from_bytes(&bytes[..place.index(bytes.len())]).is_err());
            for within in [56, bytes.len()] {
                let mut damaged = bytes.clone();
                damaged[place.index(within)] = byte;
                if let Ok(snapshot) = Snapshot::from_bytes(&damaged) {
                    prop_assert!(snapshot.columns().all(|column| column.sand.0 >= 0.0 && column.water.0 >= 0.0));
                }
            }
        }
    }

    #[test]
    fn patches_undo_and_redo_exactly(setup in setup(31..64, Metres(1.0)), ticks in strokes(3..10)) {
        let setup = Setup { patch: setup.config.grid.cell().0 as f32 * 8.0, ..setup };
        let (mut field, accounts) = setup.build()?;
        let mut mirror = field.snapshot()?;
        let mut history = Vec::new();
        for strokes in &ticks {
            let before = field.census()?;
            field.edit(&setup.edits(strokes, accounts))?;
            let redo = field.ask(|field, encoder| field.patch(encoder, mirror.mark(), usize::MAX))?;
            history.push((before, mirror.apply(&redo)?, redo));
        }
        let end = field.census()?;
        for (before, undo, _) in history.iter().rev() {
            field.record(|field, encoder| field.apply(encoder, undo))?;
            prop_assert_eq!(&field.census()?, before);
        }
        for (_, _, redo) in &history {
            field.record(|field, encoder| field.apply(encoder, redo))?;
        }
        prop_assert_eq!(&field.census()?, &end);
        field.restore(&mirror)?;
        prop_assert_eq!(field.census()?, end);
    }
}

#[test]
fn a_patch_holds_only_what_changed_and_fits_only_its_own_state() {
    let mut field = shallow(150, 150, 0.1, flat);
    let into = field.open_account("pail", Account::default()).unwrap();
    let mark = field.mark();
    field
        .edit(&[Edit::Dig {
            brush: Brush::disc(vec2(0.0, 0.0), Metres(0.5)),
            depth: Metres(0.1),
            into,
        }])
        .unwrap();
    let patch = field.ask(|field, encoder| field.patch(encoder, mark, 10)).unwrap();
    assert_eq!(patch.tile_count(), 4);
    let too_many = field.ask(|field, encoder| field.patch(encoder, mark, 3));
    assert_eq!(too_many.err(), Some(Error::TooMany { what: "changed tiles", count: 4, limit: 3 }));
    assert_eq!(field.record(|field, encoder| field.apply(encoder, &patch)), Err(Error::OtherState));
    assert_eq!(field.snapshot().unwrap().apply(&patch).err(), Some(Error::OtherState));
}

/// Several jobs read such a grid, and each carries on the sums of those before it.
#[test]
fn a_large_snapshot_comes_back_from_its_bytes() {
    let slope =
        |point: glam::Vec2| Column::sand(Metres(f64::from(point.x + point.y) / 9.0), Metres(1.0));
    let mut field = shallow(401, 331, 0.1, slope);
    let (snapshot, hash) = (field.snapshot().unwrap(), field.census().unwrap().hash);
    let mut other = shallow(401, 331, 0.1, |point| flat(point).with_skin(DAMP, DAMP));
    other.restore(&Snapshot::from_bytes(&snapshot.to_bytes()).unwrap()).unwrap();
    assert_eq!(other.census().unwrap().hash, hash);
}

#[test]
fn a_cell_takes_at_most_64_bytes() {
    let field = shallow(512, 512, 0.1, flat);
    assert!(field.gpu_bytes() <= 64 * 512 * 512);
}

#[test]
fn resampling_keeps_the_shape_and_every_volume() {
    let heap = |point: sandfield::glam::Vec2| {
        let sand = Metres(f64::from((1.0 - 0.5 * point.distance(vec2(0.5, -0.3))).max(0.0)));
        Column { sand, ..Column::rock(Metres(-0.2)) }.with_skin(DAMP, Fraction(0.7))
    };
    let mut field = shallow(60, 60, 0.1, heap);
    let pail = field.open_account("pail", Account::holding(CubicMetres(2.5), DAMP)).unwrap();
    let snapshot = field.snapshot().unwrap();
    for cells in [23, 40, 97, 240] {
        let grid = Grid::new(cells, cells, Metres(6.0 / f64::from(cells))).unwrap();
        let resampled = snapshot.resampled(grid).unwrap();
        assert_eq!(resampled.ground(), grid.quanta(field.grid().volume(snapshot.ground())));
        assert_near(grid.volume(resampled.ledger().sand_in(pail)).0, 2.5, 1e-7);
        let flank = at(&resampled, 1.5, -0.3);
        assert_near(flank.ground().0, 0.3, 0.01);
        assert_near(flank.packing.0, 0.7, 0.001);
    }
}

#[test]
fn stowed_bytes_come_back_from_the_gpu_from_main_memory_and_from_both_at_once() {
    let mut field = shallow(8, 8, 0.1, flat);
    // The first page ends in zeros and the second has nothing else, and neither keeps them.
    let words: Vec<u32> =
        (0..300_000).map(|at| if (100_000..270_000).contains(&at) { 0 } else { at }).collect();
    let (device, all) = (field.solver().device().clone(), 4 * words.len() as u64);
    let source = gpu::buffer_of(&device, "source", &words, gpu::STORAGE_USAGE);
    let ranges = [(&source, 8..all), (&source, 0..8)];
    let stowed = field.record(|field, encoder| Ok(field.stow(encoder, &ranges))).unwrap();
    assert_eq!(stowed.bytes(), all);
    // Each tick sends for one of its four pages, and takes in the one before.
    for _ in 0..=5 {
        let target =
            gpu::buffer_of(&device, "target", &vec![!0_u32; words.len()], gpu::STORAGE_USAGE);
        let put_back = field.ask(|field, encoder| {
            field.unstow(encoder, &stowed, &[(&target, 8), (&target, 0)]);
            Ok(field.read_back(encoder, &[(&target, 0..all)], |read| Ok(read.concat())))
        });
        let swapped = |read: &[&[u8]]| Ok([read[1], read[0]].concat());
        let read = field.ask(|field, encoder| Ok(field.read_stowed(encoder, &stowed, swapped)));
        let wanted: &[u8] = bytemuck::cast_slice(&words);
        assert!(put_back.unwrap() == wanted && read.unwrap() == wanted);
        field.edit(&[]).unwrap();
    }
}
