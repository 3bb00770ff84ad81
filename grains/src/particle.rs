//! A particle as the GPU holds it, the units of its words, and its public form.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec3};
use sandfield::{
    Fraction, Grid, Metres, MetresPerSecond, QUANTA_PER_METRE, Quanta, Seconds, TICKS_PER_SECOND,
};

use crate::error::{Error, within};

/// The speed along each axis that no particle, and no wind, may pass.
pub const TOP_SPEED: MetresPerSecond = MetresPerSecond(24.0);

/// The most quanta that one grain carries.
pub(crate) const MOST_LOAD: u32 = (1 << 30) - 1;
/// Units of age in a tick.
pub(crate) const AGE_PER_TICK: u32 = 16;
/// The integer for a moisture of 1.
pub(crate) const SOAKED: u32 = 32767;
/// Units of x and z in a cell.
pub(crate) const PER_CELL: f64 = 65536.0;
/// Units of speed in a metre a second.
const PER_SPEED: f64 = 65536.0 / TICKS_PER_SECOND as f64;

/// Where the kind is in a `look` word.
pub(crate) const KIND_SHIFT: u32 = 29;

/// The kinds of `shaders/shared/particle.wgsl`.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Stream,
    Clod,
    Blob,
    Drop,
    Dust,
    Mist,
}

impl Kind {
    /// The `look` word of a particle that is drawn at this radius.
    pub fn look(self, radius_m: f64) -> u32 {
        let size = ((libm::log2(radius_m) + 14.0) * 16.0).round().clamp(0.0, 255.0);
        ((self as u32) << KIND_SHIFT) | size as u32
    }
}

pub(crate) fn height_word(height: Metres) -> i32 {
    (height.0 * f64::from(QUANTA_PER_METRE)).round() as i32
}

pub(crate) fn speed_word(metres_a_second: f64) -> i32 {
    (metres_a_second * PER_SPEED).round() as i32
}

pub(crate) fn checked_speed(name: &'static str, speed: MetresPerSecond) -> Result<i32, Error> {
    within(name, speed.0, 0.0..=TOP_SPEED.0).map(speed_word)
}

pub(crate) fn checked_velocity(name: &'static str, velocity: Vec3) -> Result<[i32; 3], Error> {
    let word = |speed: f32| within(name, speed, -TOP_SPEED.0..=TOP_SPEED.0).map(speed_word);
    Ok([word(velocity.x)?, word(velocity.y)?, word(velocity.z)?])
}

/// The drag of a body that falls no faster than this in still air.
pub(crate) fn drag_word(terminal_m_s: f64) -> u32 {
    (256.0 * 9.81 / (terminal_m_s * terminal_m_s)).round() as u32
}

/// `GrainParticle` of `shaders/shared/particle.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub(crate) struct Particle {
    pub position: [i32; 3],
    pub load: u32,
    pub drift: u32,
    pub fall: u32,
    pub matter: u32,
    pub look: u32,
}

/// One grain in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grain {
    /// Where it is, in metres.
    pub position: Vec3,
    /// Its velocity, in metres a second.
    pub velocity: Vec3,
    /// The sand that it carries.
    pub volume: Quanta,
    /// That sand's moisture.
    pub moisture: Fraction,
    /// How long it has flown.
    pub age: Seconds,
}

impl Particle {
    pub fn decode(&self, grid: &Grid) -> Grain {
        let [x, y, z] = self.position.map(f64::from);
        let across = grid.origin() + (DVec2::new(x, z) * grid.cell().0 / PER_CELL).as_vec2();
        let speed = |word: u32| (f64::from(word as i16) / PER_SPEED) as f32;
        Grain {
            position: Vec3::new(across.x, (y / f64::from(QUANTA_PER_METRE)) as f32, across.y),
            velocity: [self.drift, self.fall, self.drift >> 16].map(speed).into(),
            volume: Quanta(self.load.into()),
            moisture: Fraction(f64::from(self.matter & SOAKED) / f64::from(SOAKED)),
            age: Seconds(f64::from(self.fall >> 16) / f64::from(AGE_PER_TICK * TICKS_PER_SECOND)),
        }
    }
}
