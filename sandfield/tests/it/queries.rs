//! Probes, rays, surveys and the drawing surface.

use sandfield::glam::{Vec2, Vec3, vec2, vec3};
use sandfield::*;

use crate::support::*;

fn tilted(point: Vec2) -> Column {
    Column::sand(Metres(f64::from(0.1 * point.x + 0.2 * point.y)), Metres(1.5))
        .with_skin(DAMP, Fraction(0.25))
}

#[test]
fn probes_interpolate_and_keep_their_order() {
    let mut field = shallow(41, 23, 0.25, |point| tilted(point).flooded_to(Metres(0.0)));
    let points: Vec<Vec2> = (0..MOST_QUERIES)
        .map(|index| vec2((index % 64) as f32 * 0.15 - 4.8, (index / 64) as f32 * 0.08 - 2.6))
        .collect();
    let columns = field.ask(|field, encoder| field.probe(encoder, &points)).unwrap();
    for (&point, column) in points.iter().zip(&columns) {
        assert_near(column.ground().0, tilted(point).ground().0, 1e-5);
        assert_near(column.packing.0, 0.25, 1e-4);
    }
    assert_near(columns[0].water.0, 1.0, 1e-5);
    assert_near(field.probe(vec2(90.0, 0.0)).unwrap().ground().0, 0.5, 1e-5);
    assert_eq!(field.ask(|field, encoder| field.probe(encoder, &[])).unwrap(), []);
}

#[test]
fn rays_stop_at_the_first_ground() {
    let mut field = shallow(200, 40, 0.05, |point| {
        if (1.0..1.05).contains(&point.x) { Column::rock(Metres(2.0)) } else { flat(point) }
    });
    let ray = |origin, direction| Ray { origin, direction };
    let rays = [
        ray(vec3(-3.0, 5.0, 0.5), Vec3::NEG_Y),
        ray(vec3(0.0, 1.0, 0.0), Vec3::Y),
        ray(vec3(-9.0, 3.0, -3.0), vec3(6.0, -3.0, 3.0)),
        ray(vec3(-9.0, 1.0, 9.0), Vec3::X),
        ray(vec3(-9.0, 1.0, 0.0), Vec3::X),
    ];
    let hits = field.ask(|field, encoder| field.cast_rays(encoder, &rays)).unwrap();
    let expected = [
        Some(vec3(-3.0, 0.0, 0.5)),
        None,
        Some(vec3(-3.0, 0.0, 0.0)),
        None,
        Some(vec3(1.0, 1.0, 0.0)),
    ];
    for (hit, expected) in hits.into_iter().zip(expected) {
        assert_eq!(hit.is_some(), expected.is_some());
        assert!(
            hit.unwrap_or_default().distance(expected.unwrap_or_default()) < 0.002,
            "{hit:?} is not {expected:?}"
        );
    }
}

#[test]
fn a_ray_finds_a_spike_that_it_only_grazes() {
    let mut field = shallow(41, 41, 0.05, |point| {
        if point == Vec2::ZERO { Column::rock(Metres(2.0)) } else { flat(point) }
    });
    let rays: Vec<Ray> = (0..16)
        .map(|index| Ray {
            origin: vec3(-0.9 + index as f32 * 0.003, 1.4, 0.0),
            direction: Vec3::X,
        })
        .collect();
    let hits = field.ask(|field, encoder| field.cast_rays(encoder, &rays)).unwrap();
    assert!(
        hits.iter().all(|hit| hit.is_some_and(|hit| (hit.x + 0.015).abs() < 0.001)),
        "{hits:?}"
    );
}

#[test]
fn a_survey_measures_what_was_raised_and_dug() {
    let mut field = shallow(40, 35, 0.1, |point| flat(point).with_skin(DAMP, Fraction(1.0)));
    let grid = field.grid();
    let pail = field.open_account("pail", Account::bottomless(DAMP)).unwrap();
    let baseline = field.record(|field, encoder| Ok(field.baseline(encoder))).unwrap();
    let square = |x| HeightMask::new(1, 1, &[1.0]).unwrap().at(vec2(x, 0.05), Vec2::ONE);
    field
        .edit(&[
            Edit::Stamp {
                shape: square(1.0),
                base: Metres(0.0),
                height: Metres(0.8),
                packing: Fraction(0.75),
                from: pail,
            },
            Edit::Imprint {
                shape: square(-1.0),
                base: Metres(0.0),
                depth: Metres(0.3),
                into: pail,
            },
            Edit::Water {
                brush: Brush::disc(vec2(-1.0, 0.0), Metres(0.2)).hard(),
                depth: Metres(0.05),
            },
        ])
        .unwrap();
    let census = field.census().unwrap();

    let region =
        Region { baseline: Some(&baseline), above: Some(Metres(0.2)), ..Region::whole(&grid) };
    let whole = field.survey(&region).unwrap();
    assert_eq!(
        (whole.cells, whole.sand, whole.water, whole.dug_water),
        (1400, census.ground, census.water, census.water)
    );
    assert_near(grid.volume(whole.raised).0, 0.6, 1e-4);
    assert_near(grid.volume(whole.packed).0, 0.45, 1e-3);
    assert_near(grid.volume(whole.dug).0, 0.3, 1e-4);
    assert_near(whole.peak.unwrap().0, 0.8, 1e-5);

    let half = field.survey(&Region { min: vec2(1.0, -9.0), ..region }).unwrap();
    assert_eq!((half.cells, half.raised.0 * 2, half.dug), (350, whole.raised.0, Quanta(0)));
    assert_eq!(field.survey(&Region { least_peak: Metres(0.9), ..region }).unwrap().peak, None);
    assert_eq!(field.survey(&Region { reach: Some(Metres(-0.1)), ..region }).unwrap().cells, 0);
    assert_eq!(field.survey(&Region::between(Vec2::ONE, Vec2::NEG_ONE)).unwrap().cells, 0);
}

#[test]
fn an_answer_describes_the_tick_that_it_was_asked_on() {
    let mut field = shallow(15, 15, 0.2, flat);
    let into = field.open_account("pail", Account::default()).unwrap();
    let dig = [Edit::Dig {
        brush: Brush::disc(Vec2::ZERO, Metres(9.0)).hard(),
        depth: Metres(0.25),
        into,
    }];
    let mut answers = field
        .record(|field, encoder| {
            let ask = |_| {
                field.tick(encoder, &dig)?;
                let mut pending = field.probe(encoder, &[Vec2::ZERO])?;
                assert!(pending.try_take().is_none());
                Ok(pending)
            };
            (0..3).map(ask).collect::<Result<Vec<_>, Error>>()
        })
        .unwrap();
    for expected in [-0.75, -0.5, -0.25] {
        assert_eq!(
            answers.pop().unwrap().wait(field.solver().device()).unwrap()[0].ground(),
            Metres(expected)
        );
    }
}

#[test]
fn the_surface_follows_edits_steps_and_restores() {
    let gpu = testkit::gpu();
    let grid = Grid::new(50, 37, Metres(0.2)).unwrap();
    let mut field =
        Headless::wrap(Field::new(&Solver::new(&gpu.device), grid, tilted).unwrap(), &gpu.queue);
    let into = field.open_account("pail", Account::default()).unwrap();
    let mut surface = Surface::new(&field).unwrap();
    let mut assert_current = |field: &mut Headless| {
        field.record(|field, encoder| surface.update(encoder, field)).unwrap();
        let texels: Vec<[f32; 2]> = gpu.read_texture(surface.heights().texture());
        let cells: Vec<[f32; 2]> = field
            .snapshot()
            .unwrap()
            .columns()
            .map(|column| [column.ground().0 as f32, column.water.0 as f32])
            .collect();
        assert_eq!(texels, cells);
    };
    let start = field.snapshot().unwrap();
    assert_current(&mut field);
    let brush = Brush::disc(vec2(3.0, 2.0), Metres(1.0));
    field
        .edit(&[
            Edit::Dig { brush, depth: Metres(0.3), into },
            Edit::Water { brush, depth: Metres(0.6) },
        ])
        .unwrap();
    assert_current(&mut field);
    field.run(Seconds(1.0)).unwrap();
    assert_current(&mut field);
    field.restore(&start).unwrap();
    assert_current(&mut field);
}
