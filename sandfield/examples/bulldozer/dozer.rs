//! The machine, as edits: snow goes into the blade's account and comes out ahead in the same tick.

use std::collections::HashSet;

use sandfield::glam::{Vec2, vec2};
use sandfield::*;
use winit::keyboard::KeyCode;

/// The length of one link of a track, in metres.
const LINK: f32 = 0.4;

pub struct Controls {
    drive: f32,
    turn: f32,
    lifts: bool,
}

impl Controls {
    pub fn from_keys(keys: &HashSet<KeyCode>) -> Self {
        let held = |key| f32::from(keys.contains(&key));
        Self {
            drive: held(KeyCode::ArrowUp) - held(KeyCode::ArrowDown),
            turn: held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft),
            lifts: keys.contains(&KeyCode::Space),
        }
    }
}

pub struct Dozer {
    pub at: Vec2,
    /// In radians from +x toward +z.
    pub heading: f32,
    /// How far the blade is raised, from 0 to 1.
    pub lift: f32,
    /// How far the tracks have run since they last left a print, in metres.
    run: f32,
    blade: AccountId,
}

impl Dozer {
    pub fn new(field: &mut Field) -> Result<Self, Error> {
        let blade = field.open_account("blade", Account::default())?;
        Ok(Self { at: vec2(-4.0, -4.0), heading: 0.0, lift: 0.0, run: 0.0, blade })
    }

    /// Circles, and lifts the blade for part of the way to leave its load behind.
    pub fn autopilot(&self) -> Controls {
        Controls { drive: 1.0, turn: 0.3, lifts: self.heading.rem_euclid(2.3) > 1.3 }
    }

    pub fn tick(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        field: &mut Field,
        controls: Controls,
    ) -> Result<(), Error> {
        self.heading += 0.018 * controls.turn;
        self.lift = (self.lift + if controls.lifts { 0.02 } else { -0.02 }).clamp(0.0, 1.0);
        let (forward, fence) = (Vec2::from_angle(self.heading), field.grid().extent() / 2.0 - 2.5);
        let from = self.at;
        self.at = (from + 0.03 * controls.drive * forward).clamp(-fence, fence);
        self.run += self.at.distance(from);

        let local = |ahead, right| self.at + forward.rotate(vec2(ahead, right));
        let across = |ahead, half: f32, radius| {
            Brush::line(local(ahead, -half), local(ahead, half), Metres(radius))
        };
        let (to, most) = (Metres(0.2 + 1.5 * f64::from(self.lift)), Metres(2.0));
        let mut edits =
            vec![Edit::Carve { brush: across(1.3, 0.9, 0.14).hard(), to, most, into: self.blade }];
        for side in [-0.62, 0.62] {
            // Soft snow sinks under the tracks for as long as they run.
            let brush = Brush::line(local(-0.6, side), local(0.6, side), Metres(0.3));
            let depth = Metres((0.06 * self.at.distance(from)).into());
            edits.push(Edit::Dig { brush, depth, into: self.blade });
        }
        if self.run >= LINK {
            self.run -= LINK;
            for (inner, outer) in [(-0.45, -0.8), (0.45, 0.8)] {
                let brush = Brush::line(local(-0.7, inner), local(-0.7, outer), Metres(0.16));
                edits.push(Edit::Dig { brush, depth: Metres(0.06), into: self.blade });
            }
        }
        // This asks for more than the account holds, so it gets all of it, and not a crumb more.
        let (brush, packing) = (across(2.0, 0.7, 0.7), Fraction(0.0));
        edits.push(Edit::Add { brush, depth: most, packing, from: self.blade });
        field.tick(encoder, &edits)
    }
}
