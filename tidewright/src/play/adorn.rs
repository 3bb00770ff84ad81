//! Adorn in the player's hand: a press takes hold of the toy under the pointer, or of a new one.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Play;
use crate::command::{Adorning, Command};
use crate::content::{Stance, TOYS, Tool};
use crate::render::Ring;
use crate::world::Adornment;

/// A press that strays no further is a click, which stands a toy up where it is.
const DRAG_PIXELS: f32 = 4.0;

/// A toy that follows the pointer until the button is let go.
#[derive(Clone, Copy)]
pub struct Carried {
    slot: usize,
    /// The pixels from the pointer to its foot, which is what aims while it is carried.
    pub offset: Vec2,
    /// The pointer's pixel and the toy's place at the press, until the press becomes a drag.
    start: Option<[Vec2; 2]>,
    /// Its turn, less the hand's.
    turn: f32,
}

/// How far along a ray it passes through a toy, which is taken as a row of balls.
fn meet(toy: &Adornment, [origin, direction]: [Vec3; 2]) -> Option<f32> {
    let is_planted =
        |name| TOYS.iter().any(|spec| spec.name == name && spec.stance == Stance::Planted);
    let balls: &[[f32; 2]] = if toy.standing && is_planted(toy.toy) {
        &[[0.1, 0.14], [0.3, 0.14], [0.5, 0.14], [0.8, 0.3]]
    } else {
        &[[0.3, 0.5]]
    };
    let through = |&[height, radius]: &[f32; 2]| {
        let to_ball = Vec3::from(toy.foot_m) + Vec3::Y * height * toy.size_m - origin;
        let along = to_ball.dot(direction.normalize());
        let missed_by = to_ball.reject_from(direction).length();
        (along > 0.0 && missed_by < radius * toy.size_m).then_some(along)
    };
    balls.iter().filter_map(through).min_by(f32::total_cmp)
}

impl Play {
    /// The toy that a press of Adorn would take hold of.
    pub(super) fn toy_under_pointer(&self) -> Option<&Adornment> {
        let ray = self.ray().filter(|_| self.hand.tool == Tool::Adorn)?;
        let sand_m = self.readings.hit.map_or(f32::INFINITY, |hit| hit.distance(ray[0]));
        let in_sight = |toy| {
            let along = meet(toy, ray)?;
            (along < sand_m + 0.5 * toy.size_m).then_some((along, toy))
        };
        let met = self.readings.toys.iter().filter_map(in_sight);
        met.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, toy)| toy)
    }

    /// Begins a press of Adorn.
    pub(super) fn take_toy(&mut self) {
        let Some(pointer) = self.pointer else { return };
        if let Some(&Adornment { slot, foot_m, turn, .. }) = self.toy_under_pointer() {
            let foot = Vec3::from(foot_m);
            let offset = self.pixel_of(foot) - pointer;
            self.queued.push(Command::Checkpoint);
            let (start, turn) = (Some([pointer, foot.xz()]), turn - self.hand.turn);
            self.carried = Some(Carried { slot, offset, start, turn });
        } else if let (Some(aim), Some(slot)) = (self.aim(), self.world.free_toy_slot()) {
            self.queued.push(Command::Checkpoint);
            self.queued.push(Command::Adorn(Adorning::Place {
                toy: self.hand.toy,
                at: aim.xz().into(),
                size: self.hand.settings().radius_m.into(),
                turn: self.hand.turn.into(),
            }));
            let start = Some([pointer, aim.xz()]);
            self.carried = Some(Carried { slot, offset: Vec2::ZERO, start, turn: 0.0 });
        }
    }

    /// Brings the carried toy to the pointer, and to the hand's turn.
    pub(super) fn carry_toy(&mut self) {
        let aim = self.aim();
        let (Some(carried), Some(pointer)) = (&mut self.carried, self.pointer) else { return };
        carried.start.take_if(|[pressed, _]| pressed.distance(pointer) > DRAG_PIXELS);
        let to = carried.start.map(|[_, foot]| foot).or(aim.map(|aim| aim.xz()));
        let (slot, turn) = (carried.slot, (self.hand.turn + carried.turn).into());
        self.queued
            .extend(to.map(|to| Command::Adorn(Adorning::Move { slot, to: to.into(), turn })));
    }

    /// Takes away the toy that is carried, or else the one under the pointer.
    pub(super) fn remove_toy(&mut self) {
        let carried = self.carried.take().map(|carried| carried.slot);
        let slot = carried.or(self.toy_under_pointer().map(|toy| toy.slot));
        if let Some(slot) = slot {
            self.queued.extend([Command::Checkpoint, Command::Adorn(Adorning::Remove { slot })]);
        }
    }

    /// A blue ring round the toy that would be taken.
    pub(super) fn toy_ring(&self) -> Option<Ring> {
        self.toy_under_pointer().filter(|_| self.carried.is_none()).map(|toy| Ring {
            centre: Vec3::from(toy.foot_m).xz(),
            radius_m: 0.6 * toy.size_m,
            colour: Vec3::new(0.05, 0.45, 0.8),
        })
    }
}
