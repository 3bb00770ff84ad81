//! Moves the camera, and eases it after the player's hand.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2};

use super::skyline;
use crate::World;
use crate::camera::{Orbit, View};
use crate::noise::lerp;

/// Degrees for a drag as long as the window is high.
const ORBIT_DEGREES: f32 = 200.0;
/// The time in which the camera closes two thirds of the gap.
const EASE_S: f32 = 0.07;
const HIGHEST_LIFT_M: f32 = 8.0;

#[derive(Clone, Copy, Default)]
struct Pose {
    orbit: Orbit,
    /// How far zooming in on something tall has raised the point that is looked at.
    lift_m: f32,
    /// How far the view is turned to the left, in degrees, to make room for a sheet of paper.
    aside: f32,
    /// Degrees of yaw that the player did not ask for.
    sway: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Steering {
    goal: Pose,
    shown: Pose,
}

impl Steering {
    pub fn at(orbit: Orbit) -> Self {
        let pose = Pose { orbit, ..Pose::default() };
        Self { goal: pose, shown: pose }
    }

    pub fn shown(&self) -> Orbit {
        self.shown.orbit
    }

    /// The orbit that it is easing toward, and its lift.
    pub fn goal(&self) -> (Orbit, f32) {
        (self.goal.orbit, self.goal.lift_m)
    }

    pub fn head_for(&mut self, orbit: Orbit, lift_m: f32) {
        (self.goal.orbit, self.goal.lift_m) = (orbit.clamped(), lift_m);
    }

    /// `drag` is in window heights.
    pub fn orbit(&mut self, drag: Vec2) {
        self.turn(-drag.x * ORBIT_DEGREES);
        self.goal.orbit.pitch = (self.goal.orbit.pitch + drag.y * ORBIT_DEGREES).clamp(3.0, 83.0);
    }

    pub fn turn(&mut self, degrees: f32) {
        self.goal.orbit.yaw += degrees;
    }

    /// Pulls the beach along with the pointer. `drag` is in window heights.
    pub fn pan(&mut self, drag: Vec2) {
        let Orbit { pitch, distance_m, .. } = self.goal.orbit;
        self.slide(vec2(-drag.x, drag.y / pitch.to_radians().sin().max(0.4)) * 0.9 * distance_m);
    }

    /// Walks for so many seconds to the right and ahead.
    pub fn walk(&mut self, seconds: Vec2) {
        self.slide(seconds * (2.0 + 0.5 * self.goal.orbit.distance_m));
    }

    /// Comes so many times nearer, keeping `focus` where it is on screen; or draws back from the middle.
    pub fn zoom(&mut self, nearer: f32, focus: Option<Vec3>, world: &World) {
        let height = |pose: &Pose| pose.ends(world)[1].y;
        let (before, goal) = (self.goal, &mut self.goal);
        goal.orbit = Orbit { distance_m: goal.orbit.distance_m / nearer, ..goal.orbit }.clamped();
        let share = goal.orbit.distance_m / before.orbit.distance_m;
        match focus.filter(|_| share < 1.0) {
            Some(focus) => {
                goal.orbit.target = focus.xz().lerp(before.orbit.target, share);
                let rise_m = lerp(focus.y, height(&before), share) - height(goal);
                goal.lift_m = (goal.lift_m + rise_m).clamp(-0.4, HIGHEST_LIFT_M);
            }
            None => goal.lift_m /= share.max(1.0).powi(2),
        }
    }

    /// Poses the camera for a screen, leaving the player's own orbit to come back to.
    pub fn pose(&mut self, aside: f32, sway: f32) {
        (self.goal.aside, self.goal.sway) = (aside, sway);
    }

    /// Follows the goal: at once if motion is reduced.
    pub fn advance(&mut self, seconds: f32, is_motion_reduced: bool) {
        let share =
            |ease_s: f32| if is_motion_reduced { 1.0 } else { 1.0 - (-seconds / ease_s).exp() };
        self.goal.orbit = self.goal.orbit.clamped();
        self.shown = Pose {
            orbit: self.shown.orbit.toward(self.goal.orbit, share(EASE_S)),
            lift_m: lerp(self.shown.lift_m, self.goal.lift_m, share(EASE_S)),
            sway: lerp(self.shown.sway, self.goal.sway, share(3.0 * EASE_S)),
            aside: lerp(self.shown.aside, self.goal.aside, share(3.0 * EASE_S)),
        };
        if self.is_settled() {
            self.shown = self.goal;
        }
    }

    /// Whether what is left of its easing is too little to see.
    pub fn is_settled(&self) -> bool {
        let figures = |Pose { orbit, lift_m, aside, sway }: Pose| {
            [
                orbit.target.x,
                orbit.target.y,
                orbit.distance_m,
                lift_m,
                orbit.yaw,
                orbit.pitch,
                aside,
                sway,
            ]
        };
        figures(self.goal)
            .iter()
            .zip(figures(self.shown))
            .all(|(goal, shown)| (goal - shown).abs() < 1e-3)
    }

    pub fn view(&self, world: &World, aspect: f32) -> View {
        let [mut eye, target] = self.shown.ends(world);
        eye.y = eye.y.max(skyline::floor_m(world, eye.xz()));
        let turned = Quat::from_rotation_y(self.shown.aside.to_radians()) * (target - eye);
        View::new(eye, eye + turned, aspect)
    }

    /// Moves the target by so many metres to the right and ahead.
    fn slide(&mut self, by: Vec2) {
        let ahead = self.goal.orbit.ahead();
        self.goal.orbit.target += ahead.perp() * by.x + ahead * by.y;
    }
}

impl Pose {
    fn ends(&self, world: &World) -> [Vec3; 2] {
        let orbit = Orbit { yaw: self.orbit.yaw + self.sway, ..self.orbit };
        orbit.ends(world.coast(), world.sea().level_m, self.lift_m)
    }
}
