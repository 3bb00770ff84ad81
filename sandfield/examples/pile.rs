//! Pours dry sand beside a damp, packed tower, prints the ledger and draws both.
//!
//! `cargo run --release -p sandfield --example pile [OUT.png]`

#[path = "common/picture.rs"]
mod picture;

use sandfield::glam::vec2;
use sandfield::{
    Account, Brush, Column, CubicMetres, Edit, Fraction, Grid, Headless, Metres, Seconds,
};

fn main() -> anyhow::Result<()> {
    let out = std::env::args().nth(1).unwrap_or("pile.png".into());
    let grid = Grid::new(160, 112, Metres(0.05))?;
    let mut field = Headless::new(grid, |_| Column::sand(Metres(0.0), Metres(0.3)))?;
    let dry = field.open_account("dry", Account::holding(CubicMetres(3.0), Fraction(0.0)))?;
    let damp = field.open_account("damp", Account::bottomless(Fraction(0.6)))?;
    let before = field.census()?;

    let tower = Brush::disc(vec2(2.4, 0.0), Metres(0.7)).hard();
    field.edit(&[Edit::Raise {
        brush: tower,
        to: Metres(1.6),
        most: Metres(2.0),
        packing: Fraction(1.0),
        from: damp,
    }])?;
    let stream = Brush::disc(vec2(-1.2, 0.0), Metres(0.3));
    let pour = Edit::Add {
        brush: stream,
        depth: stream.depth_for(CubicMetres(0.6 / 60.0)),
        packing: Fraction(0.0),
        from: dry,
    };
    let mut stages = Vec::new();
    for seconds in [1.0, 9.0] {
        field.run_with(Seconds(seconds), |_, edits| {
            edits.push(pour.clone());
            Ok(())
        })?;
        stages.push(field.snapshot()?);
    }

    let after = field.census()?;
    println!("ground: {:+.6} m³", grid.volume(after.ground - before.ground).0);
    for account in &after.ledger.accounts {
        println!("{}: {:.6} m³", account.name, grid.volume(account.sand).0);
    }
    println!("drift: {} quanta; hash {}", (after.total_sand() - before.total_sand()).0, after.hash);
    picture::draw_strip(&stages, 600).save(&out)?;
    println!("wrote {out}");
    Ok(())
}
