//! Measures what the tides ask for.

use glam::{Vec2, Vec3, Vec3Swizzles};
use sandfield::Region;
use wgpu::CommandEncoder;

use super::earthworks::Earthworks;
use super::{Adornment, Answer, World, metres};
use crate::Result;
use crate::content::{Objective, Tally, Toy};

/// Remembrance for a cubic metre of loose sand, and of fully packed.
const WORTH: [f64; 2] = [3.1, 25.5];
/// Ground must be raised by this much to count as a peak.
const LEAST_PEAK_M: f32 = 0.12;

impl World {
    /// The score, and all else that objectives ask about. The score is the sand above both the
    /// untouched beach and high water, weighted by its packing. In the Novena, only ground within
    /// the tide's reach counts.
    pub fn tally(&mut self, encoder: &mut CommandEncoder) -> Result<Answer<Tally>> {
        let grid = self.field.grid();
        let water_m = self.high_water_m().unwrap_or(self.sea().level_m);
        let region = Region {
            baseline: Some(&self.untouched),
            above: Some(metres(water_m)),
            reach: self.reach_m().map(metres),
            least_peak: metres(LEAST_PEAK_M),
            ..Region::whole(&grid)
        };
        let mut tally = Answer::new(self.field.survey(encoder, &region)?, move |survey| {
            let (raised_m3, packed_m3) =
                (grid.volume(survey.raised).0, grid.volume(survey.packed).0);
            Tally {
                remembrance: (WORTH[0] * raised_m3 + (WORTH[1] - WORTH[0]) * packed_m3) as f32,
                packing: if raised_m3 > 0.0 { (packed_m3 / raised_m3) as f32 } else { 0.0 },
                peak_m: survey.peak.map_or(0.0, |peak| (peak.0 as f32 - water_m).max(0.0)),
                ..Tally::default()
            }
        });
        let Some(tide) = self.rules.novena().map(|novena| novena.tide) else { return Ok(tally) };
        for objective in tide.objectives {
            tally = match objective {
                Objective::Moat(_) | Objective::Courtyard(_) => {
                    let works = Earthworks::survey(encoder, &mut self.field, &self.lattice)?;
                    tally.join(works, move |tally, works| match objective {
                        Objective::Moat(_) => Tally {
                            ditch_m: works.ditch_m(tide),
                            moat_m: works.moat_m(tide),
                            ..tally
                        },
                        _ => Tally { dry_m2: works.dry_m2(tide), ..tally },
                    })
                }
                Objective::Toys(_) | Objective::Lantern => {
                    let coast = self.coast.clone();
                    tally.join(self.adornments(encoder), move |tally, mut toys| {
                        let beach_m = |toy: &Adornment| coast.height_m(Vec3::from(toy.foot_m).xz());
                        toys.retain(|toy| {
                            toy.standing && !toy.afloat && beach_m(toy) < tide.reach_m
                        });
                        let lanterns =
                            toys.iter().filter(|toy| toy.toy == Toy::Lantern.spec().name);
                        Tally {
                            lanterns: lanterns.count() as u32,
                            toys: toys.len() as u32,
                            ..tally
                        }
                    })
                }
                _ => tally,
            };
        }
        Ok(tally)
    }

    /// Whether sand raised at a point would count toward the [`tally`](Self::tally).
    pub fn is_scored(&self, point: Vec2) -> bool {
        self.reach_m().is_none_or(|reach_m| self.coast.height_m(point) < reach_m)
    }
}
