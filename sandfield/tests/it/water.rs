//! Water against closed forms, and its sources, sinks and edges.

use sandfield::glam::{UVec2, Vec2};
use sandfield::*;

use crate::channel::run_channel;
use crate::support::*;

const G: f64 = 9.81;

fn centres(count: usize, spacing: f64) -> Vec<f64> {
    (0..count).map(|index| (index as f64 + 0.5 - count as f64 / 2.0) * spacing).collect()
}

fn l1_error(pairs: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (error, total) = pairs.fold((0.0, 0.0), |(error, total), (found, exact)| {
        (error + (found - exact).abs(), total + exact)
    });
    error / total
}

/// Stoker's solution for a dam of 1 m at x = 0, and with no water downstream, Ritter's.
fn dam_break(downstream: f64, speed: f64) -> f64 {
    let fan = (2.0 * G.sqrt() - speed).max(0.0).powi(2) / (9.0 * G);
    if downstream == 0.0 {
        return fan.min(1.0);
    }
    let fan_speed = |depth: f64| 2.0 * (G.sqrt() - (G * depth).sqrt());
    let bore_speed = |depth: f64| {
        (depth - downstream) * (G * (depth + downstream) / (2.0 * depth * downstream)).sqrt()
    };
    let (plateau, _) = (0..60).fold((downstream, 1.0), |(low, high), _| {
        let middle = (low + high) / 2.0;
        if fan_speed(middle) > bore_speed(middle) { (middle, high) } else { (low, middle) }
    });
    if speed > plateau * fan_speed(plateau) / (plateau - downstream) {
        downstream
    } else {
        fan.clamp(plateau, 1.0)
    }
}

#[test]
fn dry_and_wet_dam_breaks_are_within_two_percent() {
    for downstream in [0.0, 0.05, 0.4] {
        let x = centres(750, 0.04);
        let start: Vec<f64> = x.iter().map(|&x| if x < 0.0 { 1.0 } else { downstream }).collect();
        let found = run_channel(0.04, &vec![0.0; x.len()], &start, 2.0).unwrap();
        let exact = x.iter().map(|x| dam_break(downstream, x / 2.0));
        let moved =
            found.into_iter().zip(exact).zip(start).filter(|&((_, exact), start)| exact != start);
        let error = l1_error(moved.map(|(pair, _)| pair));
        assert!(error < 0.02, "{error} with {downstream} m downstream");
    }
}

/// Thacker's paraboloid: a lens of water circles the bowl without changing shape.
#[test]
fn water_circles_thackers_bowl_within_five_percent() {
    let (depth, radius, orbit) = (0.5, 4.0, 1.5);
    let frequency = (2.0 * G * depth).sqrt() / radius;
    let lens = |point: Vec2, time: f64| {
        let centre = Vec2::from_angle((frequency * time) as f32) * orbit as f32;
        (depth * (1.0 - f64::from(point.distance_squared(centre)) / (radius * radius))).max(0.0)
    };
    let grid = Grid::new(75, 75, Metres(0.16)).unwrap();
    let mut field =
        Headless::new(Config { deepest_water: Metres(2.0), ..grid.into() }, |point| Column {
            water: Metres(lens(point, 0.0)),
            velocity: Vec2::new(0.0, (orbit * frequency) as f32),
            ..Column::rock(Metres(depth * f64::from(point.length_squared()) / (radius * radius)))
        })
        .unwrap();
    field.set_material(Material::default().frictionless()).unwrap();
    // A quarter of a turn at a time, so that standing still would fail.
    for _ in 0..4 {
        let snapshot = run(&mut field, std::f64::consts::FRAC_PI_2 / frequency);
        let exact =
            grid.cells().map(|cell| lens(grid.centre_of(cell), snapshot.ticks() as f64 / 60.0));
        let error = l1_error(snapshot.columns().map(|column| column.water.0).zip(exact));
        assert!(error < 0.05, "{error} at tick {}", snapshot.ticks());
    }
}

/// Rough rock with cliffs and islands, from a hash of the position.
fn crags(point: Vec2, relief: f64) -> Column {
    let noise = StateHash(point.x.to_bits().into()).with(point.y.to_bits().into()).0 % 1000;
    Column::rock(Metres(relief * (noise as f64 / 1000.0 - 0.7)))
}

#[test]
fn a_lake_at_rest_never_moves_and_soon_costs_nothing() {
    let mut field = shallow(40, 33, 0.1, |point| crags(point, 3.0).flooded_to(Metres(0.1)));
    field
        .set_material(Material { wicking: SquareMetresPerSecond(0.0), ..Material::default() })
        .unwrap();
    field.set_edge(Side::LowX, Edge::calm_sea(Metres(0.1))).unwrap();
    let before = field.snapshot().unwrap();
    let after = run(&mut field, 5.0);
    assert!(
        before
            .columns()
            .zip(after.columns())
            .all(|(a, b)| a.water == b.water && b.velocity == Vec2::ZERO)
    );
    let mark = field.mark();
    field.run(Seconds(1.0)).unwrap();
    assert_eq!(field.ask(|field, encoder| field.patch(encoder, mark, 9)).unwrap().tile_count(), 0);
}

/// The largest share of a chequerboard in the surface of any 4 x 4 block of wet cells, in metres.
fn chequer(snapshot: &Snapshot) -> f64 {
    // A third difference each way, to which waves are all but invisible.
    const WEIGHTS: [f64; 4] = [1.0, -3.0, 3.0, -1.0];
    let block = |corner: UVec2| {
        let cells = (0..16).map(|index| UVec2::new(index % 4, index / 4));
        let signed = |offset: UVec2| {
            let column = snapshot.column(corner + offset).filter(|column| column.water.0 > 0.01)?;
            Some(column.surface().0 * WEIGHTS[offset.x as usize] * WEIGHTS[offset.y as usize])
        };
        cells.map(signed).sum::<Option<f64>>().map(|sum| sum.abs() / 64.0)
    };
    snapshot.grid().cells().filter_map(block).fold(0.0, f64::max)
}

#[test]
fn a_chequerboard_dies_away_at_any_depth_and_current() {
    // The field is made for 0.8 m, so most of these are beyond its design.
    for (depth, current) in
        [(0.2, 0.0), (0.8, 0.0), (0.8, 1.0), (0.8, 2.4), (0.1, 2.4), (20.0, 0.0), (20.0, 2.4)]
    {
        let mut field = shallow(30, 30, 0.094, |point| {
            let odd = (point / 0.094).floor().as_ivec2().element_sum() & 1;
            Column {
                water: Metres(depth + 0.05 * f64::from(odd)),
                velocity: Vec2::splat(current),
                ..Column::default()
            }
        });
        field.set_material(Material::default().frictionless()).unwrap();
        assert_near(chequer(&field.snapshot().unwrap()), 0.025, 1e-5);
        // Long enough for the current's bores to fade, since their crossings have fine detail too.
        let left = chequer(&run(&mut field, 8.0));
        assert!(left < 0.002, "{left} m is left in {depth} m of water at {current} m/s");
    }
}

#[test]
fn a_flood_over_crags_comes_to_rest_without_gaining_height() {
    let mut field = shallow(30, 30, 0.1, |point| {
        crags(point, 8.0).flooded_to(Metres(if point.x < 0.0 { 1.5 } else { -9.0 }))
    });
    for _ in 0..10 {
        let snapshot = run(&mut field, 0.3);
        assert!(snapshot.columns().all(|column| column.ground().0 < 2.0 || column.water.0 == 0.0));
    }
    let settled = run(&mut field, 40.0);
    let pools = || settled.columns().filter(|column| column.water.0 > 0.05);
    assert!(pools().all(|column| column.surface().0 <= 1.5));
    let mean_speed =
        pools().map(|column| column.velocity.length()).sum::<f32>() / pools().count() as f32;
    assert!(mean_speed < 0.02, "{mean_speed} m/s");
}

#[test]
fn a_bore_does_not_climb_a_dry_wall() {
    let mut field = shallow(60, 8, 0.1, |point| match point.x {
        ..-1.0 => Column::default().flooded_to(Metres(0.5)),
        1.5..1.6 => Column::rock(Metres(0.8)),
        _ => Column::default(),
    });
    let mut deepest_at_wall = 0f64;
    for _ in 0..20 {
        let snapshot = run(&mut field, 0.2);
        deepest_at_wall = deepest_at_wall.max(at(&snapshot, 1.4, 0.0).water.0);
        assert!(snapshot.columns().take(60).skip(45).all(|column| column.water.0 == 0.0));
    }
    assert!(deepest_at_wall > 0.4, "{deepest_at_wall}");
}

/// Uniform flow down a slope S has the speed √(g h S / friction).
#[test]
fn friction_balances_a_slope() {
    let mut field = shallow(300, 8, 0.2, |point| Column {
        water: Metres(0.1),
        ..Column::rock(Metres(f64::from(point.x) * -0.02))
    });
    field
        .set_material(Material {
            friction: 0.05,
            viscous_drag: MetresPerSecond(0.0),
            ..Material::default()
        })
        .unwrap();
    assert_near(
        at(&run(&mut field, 12.0), 5.0, 0.0).velocity.x.into(),
        (G * 0.1 * 0.02 / 0.05).sqrt(),
        0.02,
    );
}

/// The wave has its height on the way in, doubles at the far wall, and leaves again.
#[test]
fn a_driven_edge_lets_a_wave_in_and_its_reflection_out_on_every_side() {
    for side in Side::ALL {
        let (width, height) =
            if matches!(side, Side::LowX | Side::HighX) { (90, 8) } else { (8, 90) };
        let mut field =
            shallow(width, height, 0.1, |_| Column::rock(Metres(-0.5)).flooded_to(Metres(0.0)));
        field.set_material(Material::default().frictionless()).unwrap();
        let mut crest_after = |seconds| {
            let drive = |field: &mut Field, _: &mut Vec<Edit>| {
                let pulse = 0.01 * (-((field.ticks() as f64 / 60.0 - 1.5) / 0.6).powi(2)).exp();
                field.set_edge(
                    side,
                    Edge::Sea {
                        level: Metres(0.0),
                        waves: vec![(pulse * f64::from(QUANTA_PER_METRE)) as i32; 3],
                    },
                )
            };
            field.run_with(Seconds(seconds), drive).unwrap();
            field
                .snapshot()
                .unwrap()
                .columns()
                .map(|column| column.surface().0.abs())
                .fold(0.0, f64::max)
        };
        assert_near(crest_after(3.5), 0.01, 0.0005);
        assert_near(crest_after(2.0), 0.02, 0.001);
        assert_near(crest_after(6.5), 0.0, 0.0004);
    }
}

#[test]
fn an_open_edge_drains_the_water_and_keeps_the_sand() {
    // Sand that the water carries piles up at the edge, and holds some of it back.
    for (sand, most_left) in [(0.0, 0.05), (1.0, 0.2)] {
        let mut field = shallow(20, 8, 0.1, |_| {
            Column::sand(Metres(0.0), Metres(sand)).flooded_to(Metres(0.3))
        });
        field
            .set_material(Material { soaking: MetresPerSecond(0.0), ..Material::default() })
            .unwrap();
        field.set_edge(Side::LowX, Edge::Open).unwrap();
        let before = field.census().unwrap();
        field.run(Seconds(25.0)).unwrap();
        let after = field.census().unwrap();
        assert_near(after.water.0 as f64 / before.water.0 as f64, 0.0, most_left);
        assert_eq!(
            after.ledger.water,
            WaterLedger { left: before.water - after.water, ..Default::default() }
        );
        assert_eq!(after.ground, before.ground);
    }
}

#[test]
fn each_source_and_sink_runs_at_its_rate_and_is_on_the_ledger() {
    let change = |column: Column, weather: Weather| {
        let mut field = shallow(15, 15, 0.2, |_| column);
        field.set_weather(weather).unwrap();
        let depth = at(&run(&mut field, 4.0), 0.0, 0.0).water.0 - column.water.0;
        (
            depth / 4.0,
            field.census().unwrap().ledger.water,
            field.grid().quanta(CubicMetres(depth.abs() * 9.0)),
        )
    };
    let (none, pool) = (WaterLedger::default(), Column::default().flooded_to(Metres(0.5)));
    let wet_sand = flat(Vec2::ZERO).with_skin(Fraction(1.0), Fraction(0.0));

    let (rate, ledger, rained) =
        change(pool, Weather { rain: MetresPerSecond(0.003), ..Weather::default() });
    assert_near(rate, 0.003, 1e-5);
    assert_eq!(ledger, WaterLedger { rained, ..none });
    let (rate, ledger, evaporated) =
        change(pool, Weather { evaporation: MetresPerSecond(0.003), ..Weather::default() });
    assert_near(rate, -0.003, 1e-5);
    assert_eq!(ledger, WaterLedger { evaporated, ..none });
    let (rate, ledger, soaked) = change(wet_sand.flooded_to(Metres(0.5)), Weather::default());
    assert_near(rate, -Material::BEACH_SAND.soaking.0 / 8.0, 2e-5);
    assert_eq!(ledger, WaterLedger { soaked, ..none });
    let (rate, ledger, seeped) =
        change(wet_sand, Weather { water_table: Some(Metres(0.5)), ..Weather::default() });
    assert_near(rate, Material::BEACH_SAND.seepage.0, 2e-5);
    assert_eq!(ledger, WaterLedger { seeped, ..none });
}

#[test]
fn a_pit_fills_to_the_water_table_and_no_higher() {
    let mut field = shallow(15, 15, 0.2, |point| {
        Column::sand(Metres(if point.length() < 0.6 { -0.5 } else { 0.0 }), Metres(1.0))
            .with_skin(DAMP, Fraction(1.0))
    });
    field
        .set_material(Material {
            seepage: MetresPerSecond(0.1),
            slaking: PerSecond(0.0),
            ..Material::default()
        })
        .unwrap();
    field.set_weather(Weather { water_table: Some(Metres(-0.2)), ..Weather::default() }).unwrap();
    let snapshot = run(&mut field, 20.0);
    assert_near(at(&snapshot, 0.0, 0.0).surface().0, -0.2, 0.002);
    assert_eq!(at(&snapshot, 1.2, 1.2).water, Metres(0.0));
}
