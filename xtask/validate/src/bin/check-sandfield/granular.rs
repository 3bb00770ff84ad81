//! Angles of repose, collapsing columns, and how high a damp column can stand.

use anyhow::{Context, Result};
use sandfield::glam::{Vec2, vec2};
use sandfield::{Column, Config, Fraction, Grid, Headless, Material, Metres, Seconds, Snapshot};
use validate::{Folders, Scorecard, Table};

/// A cylinder of sand on bare rock, with a radius of `cells` cells, left alone for `seconds`.
struct Cylinder {
    radius: f64,
    height: f64,
    cells: u32,
    moisture: f64,
    packing: f64,
    material: Material,
}

impl Cylinder {
    const DRY: Self = Self {
        radius: 0.4,
        height: 1.2,
        cells: 8,
        moisture: 0.0,
        packing: 0.0,
        material: Material::BEACH_SAND,
    };

    fn settle(&self, seconds: f64) -> Result<Snapshot> {
        let grid =
            Grid::new(8 * self.cells, 8 * self.cells, Metres(self.radius / f64::from(self.cells)))?;
        let mut field =
            Headless::new(Config { deepest_water: Metres(0.8), ..grid.into() }, |point| {
                let height =
                    Metres(if f64::from(point.length()) < self.radius { self.height } else { 0.0 });
                Column::sand(height, height)
                    .with_skin(Fraction(self.moisture), Fraction(self.packing))
            })?;
        field.set_material(self.material)?;
        field.run(Seconds(seconds))?;
        Ok(field.snapshot()?)
    }
}

fn height_at(heap: &Snapshot, radius: f64) -> Result<f64> {
    Ok(heap.probe(vec2(radius as f32, 0.0))?.sand.0)
}

pub fn score(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    repose(folders, card)?;
    collapse(folders, card)?;
    columns(folders, card)
}

fn repose(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    let table = Table::read(&folders.data, "sand_repose_angles.csv")?;
    let (names, least, most) =
        (table.text("material")?, table.numbers("min_deg")?, table.numbers("max_deg")?);
    for (name, moisture) in [("dune slip face", 0.0), ("water-filled sand", 1.0)] {
        let row = names
            .iter()
            .position(|&found| found == name)
            .with_context(|| format!("no angle for {name}"))?;
        // Small, so that saturated sand comes to rest before it drains.
        let heap =
            Cylinder { radius: 0.16, height: 0.48, moisture, ..Cylinder::DRY }.settle(1.5)?;
        let angle = (height_at(&heap, 0.08)? - height_at(&heap, 0.28)?).atan2(0.2).to_degrees();
        let outside = angle - angle.clamp(least[row], most[row]);
        card.check(
            &format!(
                "Repose of {angle:.1}°, beyond the {} to {}° of a {name}",
                least[row], most[row]
            ),
            outside,
            0.0,
            "°",
        );
    }
    Ok(())
}

fn collapse(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    let table = Table::read(&folders.data, "sand_lube_column_collapse.csv")?;
    let (measured, at_rest) =
        (table.numbers("r_final_over_r0")?, table.numbers("r_final_over_r0_static_33deg")?);
    for (row, aspect) in table
        .numbers("a")?
        .into_iter()
        .enumerate()
        .filter(|(_, aspect)| [0.5, 1.0, 3.0].contains(aspect))
    {
        let cylinder = Cylinder { height: aspect * Cylinder::DRY.radius, ..Cylinder::DRY };
        let heap = cylinder.settle(5.0)?;
        let covered =
            heap.columns().filter(|column| column.sand.0 > 0.01 * cylinder.radius).count();
        let radius = (covered as f64 / std::f64::consts::PI).sqrt() / f64::from(cylinder.cells);
        card.check(
            &format!("Collapse of a column of aspect {aspect}, radius against a 33° heap"),
            100.0 * (radius / at_rest[row] - 1.0),
            5.0,
            "%",
        );
        card.note(
            "The same against Lube's experiments",
            100.0 * (radius / measured[row] - 1.0),
            "%",
        );
    }
    Ok(())
}

fn columns(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    let table = Table::read(&folders.data, "sand_pakpour_column_height.csv")?;
    // The preset is stronger, for the sake of play.
    let material = Material { tallest_column: Metres(3.6), ..Material::BEACH_SAND };
    for (radius, measured) in
        table.numbers("radius_m")?.into_iter().zip(table.numbers("max_height_m")?)
    {
        let (mut stands, mut falls) = (0.0, 4.0 * measured);
        for _ in 0..7 {
            let height = (stands + falls) / 2.0;
            let left = Cylinder { radius, height, cells: 4, moisture: 0.6, packing: 1.0, material }
                .settle(0.8)?;
            *(if left.probe(Vec2::ZERO)?.sand.0 > 0.95 * height {
                &mut stands
            } else {
                &mut falls
            }) = height;
        }
        card.note(
            &format!("Tallest damp column of radius {radius} m, against Pakpour's"),
            100.0 * (stands / measured - 1.0),
            "%",
        );
    }
    Ok(())
}
