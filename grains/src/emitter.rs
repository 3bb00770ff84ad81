//! The ways to put sand in the air.

use glam::Vec3;
use sandfield::{AccountId, CubicMetres, Fraction, Grid, Metres, MetresPerSecond, Quanta};

use crate::error::{Error, within};
use crate::mouth::Mouth;
use crate::particle::{
    Kind, MOST_LOAD, SOAKED, checked_speed, checked_velocity, drag_word, height_word, speed_word,
};
use crate::source::{Footing, MOST_PARTICLES, Source};

/// Sand that leaves an account during one tick. For a steady flow, give one on every tick.
///
/// The volume is shared evenly among the grains, each of which can carry 2^30 quanta. Emitters are
/// paid in their order, and an account that cannot pay ends exactly empty. Velocities are in metres
/// a second, up to [`TOP_SPEED`](crate::TOP_SPEED) along each axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Emitter {
    /// A stream, which narrows as it falls and lands loose.
    Pour {
        /// Where the sand comes from.
        from: AccountId,
        /// How much.
        volume: CubicMetres,
        /// How many grains carry it: 1 to 2^22. A thousand a tick make a solid stream.
        grains: u32,
        /// Where it starts.
        mouth: Mouth,
        /// How fast it leaves.
        velocity: Vec3,
    },
    /// Thrown clods, which crumble as they fly and land loose.
    Spoil {
        /// Where the sand comes from.
        from: AccountId,
        /// How much.
        volume: CubicMetres,
        /// How many grains carry it: 1 to 2^22.
        grains: u32,
        /// Where it starts.
        mouth: Mouth,
        /// How fast it leaves.
        velocity: Vec3,
        /// The most by which a clod's velocity differs from that.
        spread: MetresPerSecond,
    },
    /// One wet blob, which holds together. If it is at least 40 % moist it sets where it lands, so
    /// a run of them builds a spire.
    Blob {
        /// Where the sand comes from.
        from: AccountId,
        /// How much.
        volume: CubicMetres,
        /// The disc in which its centre starts, at random.
        mouth: Mouth,
        /// The radius of the blob, and of the knob that it leaves: 0.001 to 1 m.
        radius: Metres,
        /// The moisture added to the account's.
        wetting: Fraction,
    },
}

impl Emitter {
    /// The source, less its account; that account; and what is asked of it.
    pub(crate) fn encode(&self, grid: &Grid) -> Result<(Source, AccountId, Quanta), Error> {
        let (Self::Pour { from, volume, .. }
        | Self::Spoil { from, volume, .. }
        | Self::Blob { from, volume, .. }) = *self;
        let source = match *self {
            Self::Pour { grains, mouth, velocity, .. } => {
                let grain_m = ball_radius_m(volume, grains);
                let width_m = mouth.radius.0.min(1.0);
                Source {
                    velocity: checked_velocity("velocity in metres a second", velocity)?,
                    flare: speed_word(-0.9 * width_m),
                    spread: speed_word(0.25 * width_m),
                    fray: speed_word(0.3 * width_m),
                    drag: drag_word(16.0),
                    depth: height_word(Metres(width_m)),
                    look: Kind::Stream.look(0.38 * grain_m),
                    ..Source::new(grid, &mouth, Footing::Around, grains)?
                }
                .clumped(grid, 8, [0.1 * width_m, 0.3 * width_m])
            }
            Self::Spoil { grains, mouth, velocity, spread, .. } => {
                let source = Source::new(grid, &mouth, Footing::Beneath, grains)?;
                clods(grid, source, velocity, spread, 0.8 * ball_radius_m(volume, grains))?
            }
            Self::Blob { mouth, radius, wetting, .. } => {
                let radius_m = within("blob radius in metres", radius.0, 0.001..=1.0)?;
                // Several grains to each cell under it, so that the knob is smooth on any grid.
                let cells = radius_m / grid.cell().0;
                let grains = (16.0 * cells * cells).clamp(160.0, 65536.0) as u32;
                let wetting = within("wetting", wetting.0, 0.0..=1.0)?;
                Source {
                    velocity: [0, speed_word(-1.0), 0],
                    wetting: (wetting * f64::from(SOAKED)).round() as i32,
                    drag: drag_word(24.0),
                    // `grain_pinch` works the blob's girth out from this.
                    look: Kind::Blob.look(radius_m / 6.0),
                    ..Source::new(grid, &mouth, Footing::Around, grains)?
                }
                .clumped(grid, grains, [1.3 * radius_m, 1.7 * radius_m])
            }
        };
        let count = within("number of grains", source.count, 1.0..=MOST_PARTICLES)? as i64;
        let most = grid.volume(Quanta(count * i64::from(MOST_LOAD - 1)));
        within("volume in cubic metres", volume.0, 0.0..=most.0)?;
        let wanted = grid.quanta(volume);
        let (each, extra) = ((wanted.0 / count) as u32, (wanted.0 % count) as u32);
        // No grain flies empty.
        let count = count.min(wanted.0) as u32;
        Ok((Source { each, extra, count, ..source }, from, wanted))
    }
}

/// Thrown sand, with or without weight.
pub(crate) fn clods(
    grid: &Grid,
    source: Source,
    velocity: Vec3,
    spread: MetresPerSecond,
    grain_m: f64,
) -> Result<Source, Error> {
    let source = Source {
        velocity: checked_velocity("velocity in metres a second", velocity)?,
        spread: checked_speed("spread in metres a second", spread)?,
        fray: speed_word(0.16 * spread.0),
        drag: drag_word(14.0),
        look: Kind::Clod.look(grain_m),
        ..source
    };
    Ok(source.clumped(grid, 24, [(3.0 * grain_m).min(0.25); 2]))
}

/// The radius of each of `count` equal balls.
fn ball_radius_m(volume: CubicMetres, count: u32) -> f64 {
    libm::cbrt(volume.0 / f64::from(count) * 0.75 / std::f64::consts::PI)
}
