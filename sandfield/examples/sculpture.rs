//! Builds a small keep beside a heap, and draws it with the feature `render`.
//!
//! `cargo run --release -p sandfield --features render --example sculpture [OUT.png]`

#[path = "common/photograph.rs"]
mod photograph;

use std::f32::consts::TAU;

use sandfield::glam::camera::rh::proj::directx::perspective_infinite_reverse;
use sandfield::glam::camera::rh::view::look_at_mat4;
use sandfield::glam::{Vec2, Vec3, vec2, vec3};
use sandfield::noise::{fractal, smoothstep};
use sandfield::render::{Landscape, Untouched, View};
use sandfield::{Account, Brush, Column, Edit, Fraction, Grid, Headless, Metres, Seconds};

/// Level where the keep stands, and dunes further off.
fn height(at: Vec2) -> Metres {
    let dunes = smoothstep(6.0, 60.0, at.length()) * 5.0 * fractal(at / 40.0, 3, 1);
    Metres((dunes + 0.06 * fractal(at / 3.0, 2, 2)).into())
}

fn main() -> anyhow::Result<()> {
    let out = std::env::args().nth(1).unwrap_or("sculpture.png".into());
    let grid = Grid::new(256, 192, Metres(0.035))?;
    let mut field = Headless::new(grid, |at| Column::sand(height(at), Metres(1.0)))?;
    let damp = field.open_account("damp", Account::bottomless(Fraction(0.55)))?;
    let dry = field.open_account("dry", Account::bottomless(Fraction(0.0)))?;

    let tower = |centre, radius, to| Edit::Raise {
        brush: Brush::disc(centre, Metres(radius)).hard(),
        to: Metres(to),
        most: Metres(2.0),
        packing: Fraction(1.0),
        from: damp,
    };
    let round = |count: u8, radius: f32| {
        (0..count).map(move |n| Vec2::from_angle(TAU * f32::from(n) / f32::from(count)) * radius)
    };
    let heap = Brush::disc(vec2(2.6, 0.6), Metres(0.8));
    let edits = [
        vec![tower(Vec2::ZERO, 1.45, 0.45), tower(Vec2::ZERO, 0.75, 1.35)],
        round(5, 1.4).map(|at| tower(at, 0.36, 0.8)).collect(),
        round(8, 0.58).map(|at| tower(at, 0.14, 1.55)).collect(),
        vec![Edit::Add { brush: heap, depth: Metres(1.0), packing: Fraction(0.0), from: dry }],
    ];
    edits.iter().try_for_each(|edits| field.edit(edits))?;
    field.run(Seconds(1.0))?;

    let (width, rows) = (1280, 720);
    let view = View::new(
        look_at_mat4(vec3(-0.6, 2.0, 5.6), vec3(0.6, 0.6, 0.0), Vec3::Y),
        perspective_infinite_reverse(0.7, width as f32 / rows as f32, 0.1),
        rows,
    );
    let landscape = Landscape { ground: &|at| Untouched::bare(height(at)), reach: Metres(400.0) };
    photograph::photograph(&mut field, &landscape, &view, width)?.save(&out)?;
    println!("wrote {out}");
    Ok(())
}
