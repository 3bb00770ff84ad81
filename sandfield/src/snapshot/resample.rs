//! Carries a snapshot over to a finer or a coarser grid.

use glam::{DVec2, Vec2};

use super::{Planes, Snapshot};
use crate::column::{Column, WATER_LIMIT};
use crate::config::{Config, Scale};
use crate::error::Error;
use crate::units::{Fraction, HEIGHT_LIMIT, Metres, Quanta};

/// For each new cell along an axis, the old cells under a tent as wide as the coarser of the two.
fn weights(old: u32, new: u32) -> Vec<Vec<(usize, f64)>> {
    let ratio = f64::from(old) / f64::from(new);
    let reach = ratio.max(1.0);
    let under = |cell: u32| {
        let centre = (f64::from(cell) + 0.5) * ratio - 0.5;
        let tent = ((centre - reach).ceil() as i64..=(centre + reach).floor() as i64)
            .map(|at| (at.clamp(0, i64::from(old) - 1), 1.0 - (at as f64 - centre).abs() / reach));
        let sum: f64 = tent.clone().map(|(_, weight)| weight).sum();
        tent.map(|(at, weight)| (at as usize, weight / sum)).collect()
    };
    (0..new).map(under).collect()
}

fn blend(parts: impl Iterator<Item = (Column, f64)>, top_speed: f64) -> Column {
    let (mut sums, mut flow) = ([0.0; 5], DVec2::ZERO);
    for (Column { bed, sand, moisture, packing, water, velocity }, weight) in parts {
        for (sum, value) in sums.iter_mut().zip([bed.0, sand.0, moisture.0, packing.0, water.0]) {
            *sum += weight * value;
        }
        flow += weight * velocity.as_dvec2();
    }
    let [bed, sand, moisture, packing, water] = sums;
    let bed = bed.clamp(-HEIGHT_LIMIT.0, HEIGHT_LIMIT.0);
    let fastest = Vec2::splat(0.99 * top_speed as f32);
    Column {
        bed: Metres(bed),
        sand: Metres(sand.min(HEIGHT_LIMIT.0 - bed)),
        moisture: Fraction(moisture.min(1.0)),
        packing: Fraction(packing.min(1.0)),
        water: Metres(water.min(WATER_LIMIT.0)),
        velocity: flow.as_vec2().clamp(-fastest, fastest),
    }
}

impl Snapshot {
    /// The same land, stretched over another grid. The ground and each account keep their volume to
    /// the nearest of the new grid's quanta.
    pub fn resampled(&self, config: impl Into<Config>) -> Result<Self, Error> {
        let scale = Scale::new(&config.into())?;
        let (old, new) = (self.grid(), scale.grid);
        let [along_x, along_z] = [0, 1].map(|axis| weights(old.size()[axis], new.size()[axis]));
        let column = |cell: glam::UVec2| {
            let parts = along_z[cell.y as usize].iter().flat_map(|&(z, row_weight)| {
                along_x[cell.x as usize].iter().map(move |&(x, weight)| {
                    let words = self.planes.get(z * old.size().x as usize + x);
                    (words.decode(&self.scale), row_weight * weight)
                })
            });
            blend(parts, scale.top_speed())
        };
        let mut planes = Planes::encode(&column, &scale)?;
        let convert = |volume: Quanta| new.quanta(old.volume(volume));
        planes.scale_sand_to(convert(self.ground()));

        let mut ledger = self.ledger.clone();
        let balances = ledger.accounts.iter_mut().map(|account| &mut account.balance);
        for words in balances.chain(&mut ledger.water) {
            *words = convert(Quanta::from_words(*words)).words();
        }
        Ok(Self::made(scale, planes, ledger, self.history.clone()))
    }
}

impl Planes {
    /// Shares out what blending gained or lost in proportion to depth, carrying each remainder on.
    fn scale_sand_to(&mut self, wanted: Quanta) {
        let [columns, _, _, strata] = &mut self.0;
        let depths = columns.iter().zip(&*strata).map(|(column, strata)| column[0] - strata[0]);
        let found = depths.map(i128::from).sum::<i128>().max(1);
        let (mut passed, mut laid) = (0, 0);
        for ([ground, _], [bed, core]) in columns.iter_mut().zip(strata) {
            passed += i128::from(*ground - *bed);
            let room = HEIGHT_LIMIT.quanta() - *bed;
            let depth = (passed * i128::from(wanted.0) / found - laid).min(room.into());
            laid += depth;
            *ground = *bed + depth as i32;
            if core != bed {
                *core = *ground;
            }
        }
    }
}
