//! Lets a reservoir loose on three towers of sand, and draws what happens.
//!
//! `cargo run --release -p sandfield --example dam_break [OUT.png]`

#[path = "common/picture.rs"]
mod picture;

use sandfield::glam::vec2;
use sandfield::{Column, Edge, Fraction, Grid, Headless, Metres, Seconds, Side};

fn main() -> anyhow::Result<()> {
    let out = std::env::args().nth(1).unwrap_or("dam_break.png".into());
    let grid = Grid::new(160, 96, Metres(0.07))?;
    let towers = [vec2(0.5, -1.6), vec2(1.5, 0.2), vec2(0.2, 1.9)];
    let mut field = Headless::new(grid, |point| {
        if towers.iter().any(|tower| tower.distance(point) < 0.5) {
            return Column::sand(Metres(0.9), Metres(1.4)).with_skin(Fraction(0.6), Fraction(0.8));
        }
        let floor = Column::sand(Metres(0.0), Metres(0.5));
        if point.x < -2.5 { floor.flooded_to(Metres(0.8)) } else { floor }
    })?;
    field.set_edge(Side::HighX, Edge::Open)?;
    let before = field.census()?;

    let mut stages = Vec::new();
    for seconds in [0.5, 1.0, 3.0] {
        field.run(Seconds(seconds))?;
        stages.push(field.snapshot()?);
    }

    let after = field.census()?;
    let water = after.ledger.water;
    for (name, volume) in [
        ("at the start", before.water),
        ("run off", water.left),
        ("soaked in", water.soaked),
        ("standing", after.water),
    ] {
        println!("water {name}: {:.6} m³", grid.volume(volume).0);
    }
    let drifts = [
        after.total_sand() - before.total_sand(),
        after.original_water() - before.original_water(),
    ];
    println!(
        "drift: {} quanta of sand, {} of water; hash {}",
        drifts[0].0, drifts[1].0, after.hash
    );
    picture::draw_strip(&stages, 480).save(&out)?;
    println!("wrote {out}");
    Ok(())
}
