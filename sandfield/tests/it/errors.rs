//! Bad input gives a typed error that names the value, and changes nothing.

use sandfield::glam::{Vec2, Vec3, vec2};
use sandfield::*;

use crate::support::*;

#[track_caller]
fn assert_says<T>(result: Result<T, Error>, message: &str) {
    assert_eq!(result.err().map(|error| error.to_string()).as_deref(), Some(message));
}

#[test]
fn bad_grids_and_columns_are_refused() {
    assert_says(
        Grid::new(7, 8, Metres(0.1)),
        "grid width in cells is 7, but must be from 8 to 4096",
    );
    assert_says(
        Grid::new(8, 4097, Metres(0.1)),
        "grid height in cells is 4097, but must be from 8 to 4096",
    );
    assert_says(
        Grid::new(8, 8, Metres(f64::NAN)),
        "cell size in metres is NaN, but must be from 0.002 to 1",
    );
    let grid = Grid::new(8, 8, Metres(0.5)).unwrap();
    assert_says(
        Headless::from_columns(grid, &[Column::default(); 63]),
        "63 values were given for 64 cells",
    );
    let bad = |column: Column| {
        Headless::new(grid, |point| if point == vec2(-1.25, -0.75) { column } else { flat(point) })
    };
    assert_says(
        bad(Column::sand(Metres(0.0), Metres(-1.0))),
        "cell (1, 2): sand depth in metres is -1, but must be from 0 to 127",
    );
    assert_says(
        bad(Column::rock(Metres(f64::INFINITY)).flooded_to(Metres(1e300))),
        "cell (1, 2): hardpack height in metres is inf, but must be from -128 to 128",
    );
    assert_says(
        bad(Column::default().flooded_to(Metres(f64::NAN))),
        "cell (1, 2): water depth in metres is NaN, but must be from 0 to 32",
    );
    assert_says(
        bad(Column::default().with_skin(Fraction(1.5), Fraction(0.0))),
        "cell (1, 2): moisture is 1.5, but must be from 0 to 1",
    );
    assert_says(
        bad(Column { velocity: Vec2::X * 99.0, ..Column::default() }),
        "cell (1, 2): water speed in metres a second is 99, but must be from -13.125 to 13.125",
    );
}

#[test]
fn every_cell_size_in_the_range_works_with_the_defaults() {
    for cell in [0.002, 1.0] {
        let mut field = Headless::new(Grid::new(8, 8, Metres(cell)).unwrap(), flat).unwrap();
        assert_eq!(run(&mut field, 0.02).ticks(), 1);
    }
    let config =
        Config { deepest_water: Metres(32.0), ..Grid::new(8, 8, Metres(0.002)).unwrap().into() };
    assert_says(
        Headless::new(config, flat),
        "296 steps a tick (use larger cells or shallower water) are more than the limit of 256",
    );
}

#[test]
fn bad_settings_are_refused() {
    let mut field = shallow(8, 8, 0.5, flat);
    assert_says(
        field.set_material(Material { damp_repose: Degrees(20.0), ..Material::SOIL }),
        "damp repose in degrees is 20, but must be from 40 to 89",
    );
    assert_says(
        field.set_weather(Weather { rain: MetresPerSecond(-1.0), ..Weather::default() }),
        "rain in metres a second is -1, but must be from 0 to 0.1",
    );
    assert_says(
        field.set_edge(Side::LowX, Edge::Sea { level: Metres(0.0), waves: vec![0; 257] }),
        "257 wave samples are more than the limit of 256",
    );
    assert_says(
        field.run(Seconds(-1.0)),
        "duration in seconds is -1, but must be from 0 to 31622400",
    );
    assert_eq!((field.material(), field.weather()), Default::default());
    field.open_account("pail", Account::default()).unwrap();
    assert_says(
        field.open_account("pail", Account::default()),
        "an account named \"pail\" is open already",
    );
    assert_says(
        HeightMask::new(2, 1, &[0.5, f32::NAN]),
        "mask value is NaN, but must be from 0 to 1",
    );
    assert_says(
        HeightMask::from_fn(u32::MAX, 1, |_| 0.0),
        "mask width in texels is 4294967295, but must be from 1 to 1024",
    );
}

#[test]
fn one_bad_edit_refuses_its_whole_tick() {
    let mut field = shallow(8, 8, 0.5, flat);
    let into = field.open_account("pail", Account::default()).unwrap();
    let mut other = shallow(9, 8, 0.5, flat);
    let stranger = ["a", "b"].map(|name| other.open_account(name, Account::default()).unwrap())[1];
    let before = field.census().unwrap();
    let dig = |x, radius, depth, into| Edit::Dig {
        brush: Brush::disc(vec2(x, 0.0), Metres(radius)),
        depth: Metres(depth),
        into,
    };
    let good = dig(0.0, 1.0, 0.1, into);
    for (bad, message) in [
        (
            dig(f32::NAN, 1.0, 0.1, into),
            "edit 1: x in metres is NaN, but must be from -500000 to 500000",
        ),
        (
            dig(0.0, -1.0, 0.1, into),
            "edit 1: brush radius in metres is -1, but must be from 0 to 5000",
        ),
        (dig(0.0, 1.0, 300.0, into), "edit 1: depth in metres is 300, but must be from 0 to 256"),
        (dig(0.0, 1.0, 0.1, stranger), "edit 1: account 1 is not one of this field's 1 accounts"),
    ] {
        assert_says(field.edit(&[good.clone(), bad]), message);
    }
    assert_says(
        field.edit(&vec![good; MOST_EDITS + 1]),
        "8193 edits in a tick are more than the limit of 8192",
    );
    assert_says(
        field.restore(&other.snapshot().unwrap()),
        "this snapshot was made for a field with another grid or step",
    );
    let still = Ray { origin: Vec3::Y, direction: Vec3::ZERO };
    assert!(matches!(
        field.ask(|field, encoder| field.cast_rays(encoder, &[still])),
        Err(Error::OutOfRange { .. })
    ));
    assert_eq!(field.census().unwrap(), before);
}
