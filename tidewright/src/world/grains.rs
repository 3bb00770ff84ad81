//! What is in the air: the sand that tools pour and drip, and the weightless spoil, dust and spray.

use glam::{Vec2, Vec3, vec3};
use grains::{Accounts, Config, Effect, Emitter, Kernels, Mouth, Pool};
use sandfield::{AccountId, CubicMetres, Field, Fraction, MetresPerSecond};

use super::metres;
use crate::Result;
use crate::command::Stroke;
use crate::content::Tool;

const POUR_HEIGHT_M: f32 = 1.9;
const GRAINS_A_TICK: u32 = 1000;
/// Drip lets one blob go in this many ticks.
const DRIP_PERIOD: u64 = 2;
const DRIP_WETTING: Fraction = Fraction(0.4);
/// The ticks from one spadeful to the next.
const SPADE_PERIOD: u64 = 14;
/// The breeze among the castles, as a share of the wind over the sea.
const SHELTER: f32 = 0.3;

pub(crate) struct Air {
    pub pool: Pool,
    pail: AccountId,
    emitters: Vec<Emitter>,
    effects: Vec<Effect>,
    /// Spray costs nothing until something draws the surf.
    surf: Option<wgpu::TextureView>,
    /// For drawing the pail: the tick of its last pour, and the lip's x, height above the ground, z
    /// and radius.
    pub poured: Option<(u64, [f32; 4])>,
}

impl Air {
    /// Sand sinks through any water, and what cannot land goes back to the pail.
    pub fn new(
        kernels: &Kernels,
        field: &mut Field,
        air: AccountId,
        pail: AccountId,
    ) -> Result<Self> {
        let config = Config {
            deep_water: sandfield::HEIGHT_LIMIT,
            ..Accounts::returning_to(air, pail).into()
        };
        let pool = Pool::new(kernels, field, config)?;
        let (emitters, effects) = (Vec::new(), Vec::new());
        Ok(Self { pool, pail, emitters, effects, surf: None, poured: None })
    }

    /// Lets spray rise where the sea's `marks` show surf.
    pub fn watch_surf(&mut self, marks: &wgpu::TextureView) {
        if self.surf.replace(marks.clone()).as_ref() != Some(marks) {
            self.pool.set_spray_map(Some(marks));
        }
    }

    /// Adds what a tool puts in the air on tick number `tick`.
    pub fn stroke(&mut self, stroke: &Stroke, tick: u64) {
        let (pail, radius_m, force) = (self.pail, stroke.radius.get(), stroke.force.get());
        let mouth = |height_m, radius_m| {
            Mouth::above(stroke.to.get(), metres(height_m), metres(radius_m))
                .swept_from(stroke.from.get())
        };
        let count = |most: f32| (most * force.clamp(0.0, 1.0)).ceil() as u32;
        match stroke.tool {
            Tool::Pail => {
                let (at, lip_m) = (stroke.to.get(), 0.38 * radius_m);
                self.poured = Some((tick, [at.x, POUR_HEIGHT_M, at.y, lip_m]));
                self.emitters.push(Emitter::Pour {
                    from: pail,
                    volume: CubicMetres(stroke.work()),
                    grains: GRAINS_A_TICK,
                    mouth: mouth(POUR_HEIGHT_M, lip_m),
                    velocity: vec3(0.0, -1.5, 0.0),
                });
                let foot = mouth(0.05, 0.2 + 0.3 * radius_m);
                self.effects.extend([
                    Effect::Dust { like: pail, count: count(3.0), mouth: foot },
                    Effect::Splash {
                        by: Some(pail),
                        count: count(80.0),
                        mouth: foot,
                        speed: MetresPerSecond(2.6),
                    },
                ]);
            }
            Tool::Drip if tick.is_multiple_of(DRIP_PERIOD) => {
                let mouth = mouth(1.2, 0.1 * radius_m);
                let (aside, volume) =
                    (dwelling(tick) * radius_m, stroke.work() * DRIP_PERIOD as f64);
                self.emitters.push(Emitter::Blob {
                    from: pail,
                    volume: CubicMetres(volume),
                    mouth: Mouth { from: mouth.from + aside, to: mouth.to + aside, ..mouth },
                    radius: metres((0.25 * radius_m).clamp(0.08, 0.2)),
                    wetting: DRIP_WETTING,
                });
            }
            Tool::Shovel => self.dig(mouth(0.02, 0.35 * radius_m), stroke, tick, count(900.0)),
            Tool::Carve => self.dig(mouth(0.02, 0.6 * radius_m), stroke, tick, count(100.0)),
            Tool::Pat => {
                let mouth = mouth(0.02, 0.6 * radius_m);
                self.effects.push(Effect::Dust { like: pail, count: count(1.0), mouth });
            }
            Tool::Water => self.effects.push(Effect::Shower {
                count: count(150.0 + 150.0 * radius_m),
                mouth: mouth(1.5, 0.12),
                velocity: vec3(0.0, -0.5, 0.0),
                // They fall for half a second.
                flare: MetresPerSecond((1.8 * radius_m).min(10.0).into()),
            }),
            _ => {}
        }
    }

    /// Spadefuls fly to one side and then another, each in a fan that leaves ever faster.
    fn dig(&mut self, mouth: Mouth, stroke: &Stroke, tick: u64, count: u32) {
        let like = self.pail;
        self.effects.push(Effect::Splash {
            by: None,
            count: count / 6,
            mouth,
            speed: MetresPerSecond(2.8),
        });
        let (spadeful, swing) = (tick / SPADE_PERIOD, (tick % SPADE_PERIOD) as f32 / 7.0);
        if swing < 1.0 {
            let back = (stroke.from.get() - stroke.to.get()).normalize_or_zero();
            let throw =
                (Vec2::from_angle(2.4 * (spadeful % 89) as f32) + 0.7 * back) * (0.8 + swing);
            let (velocity, spread) =
                (vec3(throw.x, 3.4 + 1.2 * swing, throw.y), MetresPerSecond(0.7));
            self.effects.extend([
                Effect::Spoil { like, count, mouth, velocity, spread },
                Effect::Dust { like, count: count.div_ceil(300), mouth },
            ]);
        }
    }

    /// Runs a tick in the sea's wind, with what the strokes since the last one have added.
    pub fn tick(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        field: &mut Field,
        wind: seafield::Wind,
    ) -> Result<()> {
        let (sin, cos) = libm::sincosf(wind.heading.0.to_radians());
        self.pool.set_wind(Vec3::new(sin, 0.0, -cos) * SHELTER * wind.speed.0)?;
        if self.surf.is_some() {
            self.effects.extend([Effect::Spray { count: 720 }, Effect::Mist { count: 64 }]);
        }
        self.emitters.truncate(grains::MOST_SOURCES);
        self.effects.truncate(grains::MOST_SOURCES);
        let (emitters, effects) = (self.emitters.drain(..), self.effects.drain(..));
        Ok(self.pool.tick(encoder, field, emitters.as_slice(), effects.as_slice())?)
    }
}

/// A dripping hand dwells on one spot and then on another, most often near the middle. That is
/// what gives a spire its knobs and shoulders. The spot is within the unit disc.
fn dwelling(tick: u64) -> Vec2 {
    let turn = tick / (4 * DRIP_PERIOD);
    let (sin, cos) = libm::sincosf(2.4 * (turn % 89) as f32);
    Vec2::new(cos, sin) * [0.0, 0.55, 1.0, 0.25, 0.8, 0.4, 0.9][turn as usize % 7]
}
