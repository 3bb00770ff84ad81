//! Carries the camera to a place that may be moving, and keeps it there.

use glam::{Vec3, Vec3Swizzles};

use crate::camera::Orbit;
use crate::noise::{lerp, smoothstep};

/// How near it comes.
pub const DISTANCE_M: f32 = 3.6;
/// The time in which it closes two thirds of the gap to what it has reached.
const TRAILING_S: f32 = 0.3;

pub struct Flight {
    from: (Orbit, f32),
    flown_s: f32,
    /// Where it is bound, without the jolts of a hopping creature. `y` is the camera's lift.
    bound: Vec3,
    pitch: f32,
    whole_s: f32,
}

impl Flight {
    /// Sets out from an orbit and its lift. Under reduced motion it is a cut.
    pub fn new(from: (Orbit, f32), to: Vec3, pitch: f32, is_motion_reduced: bool) -> Self {
        let way_m = from.0.target.distance(to.xz()) + (from.0.distance_m - DISTANCE_M).abs();
        let whole_s = if is_motion_reduced { 0.0 } else { 1.0 + 0.35 * way_m.sqrt() };
        Self { from, flown_s: 0.0, bound: to, pitch, whole_s }
    }

    pub fn has_landed(&self) -> bool {
        self.flown_s > self.whole_s
    }

    /// The orbit and the lift that follow `present`. After landing, the angles and the distance are
    /// left as they are.
    pub fn advance(&mut self, present: Orbit, to: Vec3, seconds: f32) -> (Orbit, f32) {
        let has_landed = self.has_landed();
        self.flown_s += seconds;
        self.bound = self.bound.lerp(to, 1.0 - (-seconds / TRAILING_S).exp());
        let (from, target) = (self.from.0, self.bound.xz());
        if has_landed {
            return (Orbit { target, ..present }, self.bound.y);
        }
        let share = smoothstep(0.0, self.whole_s.max(1e-6), self.flown_s);
        let mut orbit =
            from.toward(Orbit { target, distance_m: DISTANCE_M, pitch: self.pitch, ..from }, share);
        // It draws back in mid-flight, so that the ground does not rush by.
        orbit.distance_m += 1.6 * share * (1.0 - share) * from.target.distance(target);
        (orbit, lerp(self.from.1, self.bound.y, share))
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn a_flight_starts_and_ends_gently_and_arrives() {
        let (mut orbit, to) = (Orbit::default(), vec3(12.0, 0.0, -8.0));
        let mut flight = Flight::new((orbit, 0.0), to, 30.0, false);
        let mut last_step = 0.0;
        for _ in 0..300 {
            let next = flight.advance(orbit, to, 1.0 / 60.0).0;
            let step = next.target.distance(orbit.target);
            assert!((step - last_step).abs() < 0.01, "a jolt from {last_step} to {step}");
            (orbit, last_step) = (next, step);
        }
        assert!(orbit.target.distance(to.xz()) < 1e-3 && orbit.distance_m < DISTANCE_M + 1e-3);
    }
}
