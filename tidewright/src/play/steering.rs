//! Moves the camera, and eases it after the player's hand.

use std::collections::HashSet;

use glam::{Vec2, vec2};
use winit::keyboard::KeyCode;

use crate::camera::Orbit;

/// Degrees for a drag as long as the window is high.
const ORBIT_DEGREES: f32 = 200.0;
const TURN_DEGREES_PER_S: f32 = 63.0;
const ZOOM_PER_NOTCH: f32 = 0.9;
/// The time in which the camera closes two thirds of the gap.
const EASE_S: f32 = 0.07;

#[derive(Default)]
pub struct Steering {
    goal: Orbit,
    pub shown: Orbit,
}

impl Steering {
    /// `drag` is in window heights.
    pub fn orbit(&mut self, drag: Vec2) {
        self.goal.yaw -= drag.x * ORBIT_DEGREES;
        self.goal.pitch = (self.goal.pitch + drag.y * ORBIT_DEGREES).clamp(3.0, 83.0);
    }

    /// Pulls the beach along with the pointer. `drag` is in window heights.
    pub fn pan(&mut self, drag: Vec2) {
        let foreshortening = self.goal.pitch.to_radians().sin().max(0.4);
        self.slide(vec2(-drag.x, drag.y / foreshortening) * 0.9 * self.goal.distance_m);
    }

    /// Zooms in, keeping `focus` where it is on screen, or out about the middle.
    pub fn zoom(&mut self, notches: f32, focus: Option<Vec2>) {
        let before = self.goal.distance_m;
        self.goal =
            Orbit { distance_m: before * ZOOM_PER_NOTCH.powf(notches), ..self.goal }.clamped();
        if let Some(focus) = focus.filter(|_| notches > 0.0) {
            self.goal.target = focus.lerp(self.goal.target, self.goal.distance_m / before);
        }
    }

    pub fn advance(&mut self, seconds: f32, held: &HashSet<KeyCode>, hurry: bool) {
        use KeyCode::*;
        let any = |keys: &[KeyCode]| f32::from(keys.iter().any(|key| held.contains(key)));
        let right = any(&[KeyD, ArrowRight]) - any(&[KeyA, ArrowLeft]);
        let ahead = any(&[KeyW, ArrowUp]) - any(&[KeyS, ArrowDown]);
        let speed = (2.0 + 0.5 * self.goal.distance_m) * if hurry { 2.4 } else { 1.0 };
        self.slide(vec2(right, ahead).normalize_or_zero() * speed * seconds);
        self.goal.yaw += (any(&[KeyQ]) - any(&[KeyE])) * TURN_DEGREES_PER_S * seconds;
        self.goal = self.goal.clamped();
        self.shown = self.shown.toward(self.goal, 1.0 - (-seconds / EASE_S).exp());
    }

    /// Moves the target by so many metres to the right and ahead.
    fn slide(&mut self, by: Vec2) {
        let ahead = self.goal.ahead();
        self.goal.target += ahead.perp() * by.x + ahead * by.y;
    }
}
