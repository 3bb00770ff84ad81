//! Frictionless water along a fixed bed between walls, at any scale.
//!
//! Such flow looks the same when depths are stretched by `a`, lengths by `b` and time by `b / √a`,
//! so a 5 mm laboratory flume runs at the size where the solver's integers are finest.

use sandfield::glam::UVec2;
use sandfield::{
    Column, Config, Error, Grid, Headless, Material, Metres, Seconds, TICKS_PER_SECOND,
};

/// Leaves room for a dam break's front, at twice the wave speed, in water stretched to 1 m.
const DESIGN_DEPTH: f64 = 6.0;
/// Just over the smallest cell that takes one step a tick at that depth.
const CELL: f64 = 0.256;

/// The depths after `seconds`, given the bed and the depths at points `spacing` apart.
pub fn run_channel(
    spacing: f64,
    bed: &[f64],
    water: &[f64],
    seconds: f64,
) -> Result<Vec<f64>, Error> {
    let floor = bed.iter().copied().fold(f64::INFINITY, f64::min);
    let wet = bed.iter().zip(water).filter(|&(_, &depth)| depth > 0.0);
    let head = wet.map(|(bed, depth)| bed + depth - floor).fold(0.0, f64::max);
    let stretch = if head > 0.0 { 1.0 / head } else { 1.0 };

    // The cell grows a little, so that the time is a whole number of ticks.
    let ticks = seconds * CELL / spacing / stretch.sqrt() * f64::from(TICKS_PER_SECOND);
    let cell = if ticks > 0.0 { (CELL * ticks.ceil() / ticks).min(1.0) } else { CELL };
    let grid = Grid::new(bed.len() as u32, 8, Metres(cell))?;
    let column = |cell: UVec2| {
        let index = cell.x as usize;
        let bed = ((bed[index] - floor) * stretch).min(100.0);
        let rock = Column::rock(Metres(bed));
        if water[index] == 0.0 {
            rock
        } else {
            rock.flooded_to(Metres(bed + water[index] * stretch))
        }
    };
    let config = Config { deepest_water: Metres(DESIGN_DEPTH), ..grid.into() };
    let mut field = Headless::from_columns(config, &grid.cells().map(column).collect::<Vec<_>>())?;
    field.set_material(Material::default().frictionless())?;
    field.run(Seconds(ticks.ceil() / f64::from(TICKS_PER_SECOND)))?;
    Ok(field.snapshot()?.columns().take(bed.len()).map(|column| column.water.0 / stretch).collect())
}
