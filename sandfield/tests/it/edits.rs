//! What each edit does to the ground and to the accounts.

use sandfield::glam::{Vec2, vec2};
use sandfield::*;

use crate::support::*;

/// Damp, packed sand, which keeps whatever shape it is given.
fn firm(height: impl Fn(Vec2) -> f32 + Sync) -> Headless {
    shallow(64, 50, 0.06, |point| {
        Column::sand(Metres(height(point).into()), Metres(1.0)).with_skin(DAMP, Fraction(1.0))
    })
}

fn open(field: &mut Headless, name: &str, volume: f64) -> AccountId {
    field.open_account(name, Account::holding(CubicMetres(volume), DAMP)).unwrap()
}

fn cubic_metres(field: &mut Headless, account: AccountId) -> f64 {
    let sand = held(field, account).sand;
    field.grid().volume(sand).0
}

fn after(field: &mut Headless, edits: &[Edit]) -> Snapshot {
    field.edit(edits).unwrap();
    field.snapshot().unwrap()
}

#[test]
fn a_dig_moves_the_volume_that_its_brush_promises() {
    for brush in [
        Brush::disc(vec2(0.1, 0.2), Metres(1.0)),
        Brush::line(vec2(-1.0, -0.6), vec2(1.1, 0.7), Metres(0.5)).hard(),
    ] {
        let mut field = firm(|_| 0.0);
        let into = open(&mut field, "pail", 0.0);
        field.edit(&[Edit::Dig { brush, depth: brush.depth_for(CubicMetres(0.2)), into }]).unwrap();
        assert_near(cubic_metres(&mut field, into), 0.2, 0.002);
    }
}

#[test]
fn a_dig_stops_at_the_hardpack_and_the_pail_mixes_moisture_by_volume() {
    let mut field =
        shallow(10, 10, 0.2, |point| flat(point).with_skin(Fraction(0.2), Fraction(0.0)));
    let into =
        field.open_account("pail", Account::holding(CubicMetres(1.0), Fraction(0.7))).unwrap();
    let bare = after(
        &mut field,
        &[Edit::Dig {
            brush: Brush::disc(Vec2::ZERO, Metres(9.0)).hard(),
            depth: Metres(5.0),
            into,
        }],
    );
    assert_eq!(bare.ground(), Quanta(0));
    assert_near(cubic_metres(&mut field, into), 5.0, 1e-6);
    assert_near(held(&mut field, into).moisture.0, 0.3, 0.001);
}

#[test]
fn a_short_account_is_shared_evenly_and_ends_exactly_empty() {
    let mut field = firm(|_| 0.0);
    let from = open(&mut field, "pail", 0.1);
    let add = |x, depth| Edit::Add {
        brush: Brush::disc(vec2(x, 0.0), Metres(0.6)).hard(),
        depth: Metres(depth),
        packing: Fraction(1.0),
        from,
    };
    let snapshot = after(&mut field, &[add(-0.9, 0.3), add(0.9, 0.1)]);
    assert_eq!(held(&mut field, from).sand, Quanta(0));
    assert_near(
        at(&snapshot, -0.9, 0.0).ground().0 / at(&snapshot, 0.9, 0.0).ground().0,
        3.0,
        0.001,
    );
    assert_eq!(after(&mut field, &[add(0.0, 0.3)]).ground(), snapshot.ground());
}

#[test]
fn a_bottomless_account_records_what_it_issues() {
    let mut field = firm(|_| 0.0);
    let from = field.open_account("quarry", Account::bottomless(Fraction(0.3))).unwrap();
    let before = field.snapshot().unwrap();
    let brush = Brush::disc(Vec2::ZERO, Metres(1.0));
    let snapshot =
        after(&mut field, &[Edit::Add { brush, depth: Metres(0.3), packing: Fraction(0.5), from }]);
    assert_eq!(held(&mut field, from).sand, before.ground() - snapshot.ground());
    let laid = at(&snapshot, 0.0, 0.0);
    assert_near(laid.ground().0, 0.3, 1e-5);
    assert_near(laid.moisture.0, 0.3, 0.001);
    assert_near(laid.packing.0, 0.5, 0.001);
}

#[test]
fn level_pays_for_its_hollows_from_its_humps() {
    let mut field = firm(|point| point.x * 0.2);
    let account = open(&mut field, "pail", 0.0);
    let level = |to| Edit::Level {
        brush: Brush::disc(Vec2::ZERO, Metres(1.0)).hard(),
        to: Metres(to),
        most: Metres(1.0),
        account,
    };
    let snapshot = after(&mut field, &[level(0.0)]);
    for x in [-0.6, 0.0, 0.6] {
        assert_near(at(&snapshot, x, 0.0).ground().0, 0.0, 1e-4);
    }
    // With nothing in the pail, it cannot raise the ground.
    assert_near(at(&after(&mut field, &[level(0.5)]), 0.0, 0.0).ground().0, 0.0, 1e-4);
}

#[test]
fn carve_only_cuts_and_raise_only_fills() {
    let brush = Brush::line(vec2(-1.5, 0.0), vec2(1.5, 0.0), Metres(0.4)).hard();
    let (to, most) = (Metres(0.0), Metres(0.15));
    let heights = |edit: &dyn Fn(AccountId) -> Edit| {
        let mut field = firm(|point| point.x * 0.2);
        let pail = open(&mut field, "pail", 5.0);
        let snapshot = after(&mut field, &[edit(pail)]);
        [-1.2, -0.5, 0.5, 1.2].map(|x| (at(&snapshot, x, 0.0).ground().0 * 100.0).round())
    };
    assert_eq!(heights(&|into| Edit::Carve { brush, to, most, into }), [-24.0, -10.0, 0.0, 9.0]);
    assert_eq!(
        heights(&|from| Edit::Raise { brush, to, most, packing: Fraction(1.0), from }),
        [-9.0, 0.0, 10.0, 24.0]
    );
}

#[test]
fn a_stamp_and_an_imprint_follow_their_turned_mask() {
    let ramp = HeightMask::from_fn(32, 4, |at| (at.x + 1.0) / 2.0).unwrap();
    let shape = PlacedMask { turn: Degrees(90.0), ..ramp.at(vec2(0.5, 0.0), vec2(2.0, 1.0)) };
    for sign in [1.0, -1.0] {
        let mut field = firm(|_| 0.0);
        let pail = open(&mut field, "pail", 1.0);
        let (shape, base, size) = (shape.clone(), Metres(0.0), Metres(0.4));
        let edit = match sign > 0.0 {
            true => Edit::Stamp { shape, base, height: size, packing: Fraction(1.0), from: pail },
            false => Edit::Imprint { shape, base, depth: size, into: pail },
        };
        let snapshot = after(&mut field, &[edit]);
        assert_near(at(&snapshot, 0.5, -0.5).ground().0, sign * 0.1, 0.002);
        assert_near(at(&snapshot, 0.5, 0.5).ground().0, sign * 0.3, 0.002);
        assert_eq!(at(&snapshot, -0.3, 0.5).ground(), Metres(0.0));
        assert_near(cubic_metres(&mut field, pail), 1.0 - sign * 0.4, 0.02);
    }
}

#[test]
fn what_is_dug_can_be_transferred_and_cast_in_the_same_tick() {
    let mut field = firm(|_| 0.0);
    let (pail, mould) = (open(&mut field, "pail", 0.0), open(&mut field, "mould", 0.0));
    let block = HeightMask::new(1, 1, &[1.0]).unwrap();
    let snapshot = after(
        &mut field,
        &[
            Edit::Stamp {
                shape: block.at(vec2(0.9, 0.0), Vec2::splat(0.6)),
                base: Metres(0.0),
                height: Metres(2.0),
                packing: Fraction(1.0),
                from: mould,
            },
            Edit::Transfer { from: pail, into: mould, volume: CubicMetres(0.18) },
            Edit::Dig {
                brush: Brush::disc(vec2(-0.9, 0.0), Metres(0.8)),
                depth: Metres(0.4),
                into: pail,
            },
        ],
    );
    assert_eq!(held(&mut field, mould).sand, Quanta(0));
    assert_near(at(&snapshot, 0.9, 0.0).ground().0, 0.5, 0.001);
}

#[test]
fn wetting_and_pouring_water_move_no_sand() {
    let mut field = shallow(30, 30, 0.1, flat);
    let before = field.snapshot().unwrap();
    let brush = Brush::disc(Vec2::ZERO, Metres(1.0));
    let wetted = after(&mut field, &[Edit::Wet { brush, amount: Fraction(0.4) }]);
    assert_near(at(&wetted, 0.0, 0.0).moisture.0, 0.4, 0.001);
    assert_eq!((at(&wetted, 1.2, 0.0).moisture, wetted.water()), (Fraction(0.0), Quanta(0)));
    let poured =
        after(&mut field, &[Edit::Water { brush, depth: brush.depth_for(CubicMetres(0.05)) }]);
    assert_near(field.grid().volume(poured.water()).0, 0.05, 0.0005);
    let drained = after(
        &mut field,
        &[Edit::Water { brush: Brush::disc(Vec2::ZERO, Metres(9.0)).hard(), depth: Metres(-1.0) }],
    );
    assert_eq!((drained.water(), drained.ledger().water.drained), (Quanta(0), poured.water()));
    assert!(before.columns().zip(drained.columns()).all(|(a, b)| a.sand == b.sand));
}

#[test]
fn the_most_edits_and_accounts_all_act_in_one_tick() {
    let mut field = shallow(128, 64, 0.5, flat);
    let grid = field.grid();
    let accounts: Vec<AccountId> =
        (0..MOST_ACCOUNTS).map(|index| open(&mut field, &format!("digger {index}"), 0.0)).collect();
    // The smallest brush covers the one cell under it.
    let dig = |(cell, &into)| Edit::Dig {
        brush: Brush::disc(grid.centre_of(cell), Metres(0.0)).hard(),
        depth: Metres(0.125),
        into,
    };
    let edits: Vec<Edit> = grid.cells().zip(accounts.iter().cycle()).map(dig).collect();
    assert_eq!(edits.len(), MOST_EDITS);
    let snapshot = after(&mut field, &edits);
    assert!(snapshot.columns().all(|column| column.ground() == Metres(-0.125)));
    assert!(
        snapshot
            .ledger()
            .accounts
            .iter()
            .all(|account| grid.volume(account.sand) == CubicMetres(1.0))
    );
}

#[test]
fn edits_off_the_grid_do_nothing() {
    let mut field = shallow(20, 20, 0.1, flat);
    let into = open(&mut field, "pail", 0.0);
    let far = [vec2(3.0, 0.0), vec2(-900.0, 0.0), vec2(9e4, -9e4)];
    field
        .edit(&far.map(|centre| Edit::Dig {
            brush: Brush::disc(centre, Metres(1.0)),
            depth: Metres(1.0),
            into,
        }))
        .unwrap();
    assert_eq!(held(&mut field, into).sand, Quanta(0));
}
