//! Particles that are only for show.

use glam::Vec3;
use sandfield::{AccountId, Field, Metres, MetresPerSecond, TICKS_PER_SECOND};

use crate::emitter::clods;
use crate::error::Error;
use crate::mouth::Mouth;
use crate::particle::{
    AGE_PER_TICK, Kind, SOAKED, checked_speed, checked_velocity, drag_word, speed_word,
};
use crate::source::{Footing, Source};

// As in `shaders/flight/motes.wgsl`.
const NEEDS_LAND: u32 = 1;
const NEEDS_WATER: u32 = 2;
const NEEDS_SAND: u32 = 4;
const NEEDS_DRY: u32 = 8;
pub(crate) const NEEDS_SURF: u32 = 16;

/// Weightless particles made during one tick. They fly as grains do, but in slots of their own,
/// and never touch the ground, the ledger, a snapshot or the hash.
///
/// The GPU decides whether each appears, so a tool can ask for both dust and a splash without
/// knowing what it is over. `count` is up to 2^22.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// Clods as from [`Emitter::Spoil`](crate::Emitter::Spoil), for a tool that digs at once. None come from under water.
    Spoil {
        /// The account whose sand they look like. None appear while it is empty.
        like: AccountId,
        /// How many crumbs, 24 to a clod.
        count: u32,
        /// Where they start.
        mouth: Mouth,
        /// How fast they leave, in metres a second.
        velocity: Vec3,
        /// The most by which a clod's velocity differs from that.
        spread: MetresPerSecond,
    },
    /// Puffs that swell, drift and fade within 2 s. None come from water.
    Dust {
        /// The account whose sand makes them: fewer as it is damper, and none while it is empty.
        like: AccountId,
        /// How many puffs. Two a tick are plenty.
        count: u32,
        /// Where they start. Its radius sets their size.
        mouth: Mouth,
    },
    /// Drops thrown up and outward, where there is water.
    Splash {
        /// The account whose falling sand makes them, if any does. None appear while it is empty.
        by: Option<AccountId>,
        /// How many drops.
        count: u32,
        /// Where they start.
        mouth: Mouth,
        /// How fast they rise.
        speed: MetresPerSecond,
    },
    /// Falling drops, as from a watering can.
    Shower {
        /// How many drops.
        count: u32,
        /// Where they start.
        mouth: Mouth,
        /// How fast they leave, in metres a second.
        velocity: Vec3,
        /// How fast those at the mouth's rim move outward.
        flare: MetresPerSecond,
    },
    /// Drops thrown up by the surf, wherever the [spray map](crate::Pool::set_spray_map) shows any.
    Spray {
        /// The most drops, 12 to a burst. Fewer appear when there is little surf.
        count: u32,
    },
    /// The haze that hangs over the same surf for about a second.
    Mist {
        /// The most puffs, 2 to a burst.
        count: u32,
    },
}

impl Effect {
    pub(crate) fn encode(&self, field: &Field) -> Result<Source, Error> {
        let grid = &field.grid();
        let surf = |count| {
            let anywhere = Mouth::at(Vec3::ZERO, Metres(0.0));
            let source = Source::new(grid, &anywhere, Footing::Beneath, count);
            source.map(|source| Source { needs: NEEDS_SURF, ..source })
        };
        Ok(match *self {
            Self::Spoil { like, count, mouth, velocity, spread } => {
                let source = Source {
                    account: field.account_index(like)?,
                    needs: NEEDS_LAND | NEEDS_SAND,
                    // Sand is damper under its surface.
                    wetting: SOAKED as i32 / 3,
                    each: life(2.0),
                    ..Source::new(grid, &mouth, Footing::Beneath, count)?
                };
                clods(grid, source, velocity, spread, 0.012)?
            }
            Self::Dust { like, count, mouth } => Source {
                account: field.account_index(like)?,
                needs: NEEDS_LAND | NEEDS_SAND | NEEDS_DRY,
                each: life(2.0),
                velocity: [0, speed_word(0.9), 0],
                flare: speed_word(1.6),
                spread: speed_word(0.5),
                drag: drag_word(1.2),
                look: Kind::Dust.look((0.7 * mouth.radius.0).clamp(0.05, 0.5)),
                ..Source::new(grid, &mouth, Footing::Beneath, count)?
            },
            Self::Splash { by, count, mouth, speed } => {
                let rise = checked_speed("speed in metres a second", speed)?;
                Source {
                    account: by.map_or(Ok(0), |by| field.account_index(by))?,
                    needs: NEEDS_WATER | by.map_or(0, |_| NEEDS_SAND),
                    each: life(2.0),
                    velocity: [0, rise * 3 / 4, 0],
                    flare: rise / 2,
                    spread: rise / 3,
                    fray: rise / 8,
                    drag: drag_word(7.0),
                    look: Kind::Drop.look(0.007),
                    ..Source::new(grid, &mouth, Footing::Beneath, count)?
                }
                .clumped(grid, 8, [0.03; 2])
            }
            Self::Shower { count, mouth, velocity, flare } => Source {
                each: life(2.0),
                velocity: checked_velocity("velocity in metres a second", velocity)?,
                flare: checked_speed("flare in metres a second", flare)?,
                fray: speed_word(0.05),
                drag: drag_word(9.0),
                look: Kind::Drop.look(0.0035),
                ..Source::new(grid, &mouth, Footing::Around, count)?
            },
            Self::Spray { count } => Source {
                each: life(1.3),
                fray: speed_word(0.7),
                drag: drag_word(6.0),
                look: Kind::Drop.look(0.008),
                ..surf(count)?
            }
            .clumped(grid, 12, [0.12, 0.06]),
            Self::Mist { count } => Source {
                each: life(1.3),
                fray: speed_word(0.5),
                drag: drag_word(3.2),
                look: Kind::Mist.look(0.14),
                ..surf(count)?
            }
            .clumped(grid, 2, [0.15, 0.05]),
        })
    }
}

/// The load of a weightless particle that lives from half this long to this long.
fn life(seconds: f64) -> u32 {
    (seconds * f64::from(TICKS_PER_SECOND * AGE_PER_TICK)) as u32
}
