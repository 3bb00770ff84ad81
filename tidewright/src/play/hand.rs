//! The tool in the player's hand. It turns presses and pointer moves into commands.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::guide::{Course, Guide};
use crate::battlement::Battlement;
use crate::command::{Cast, Command, Stroke};
use crate::content::{
    HEIGHT_M, MOULDS, Merlons, Mould, RADIUS_M, RAMPART_HEIGHT_M, TOOLS, TOY_SIZE_M, TOYS, Tool,
    Toy,
};
use crate::script::Sweep;

/// The share of its force that a tool has while Shift is held in mid-stroke.
const GENTLE: f32 = 0.35;

/// A tool's adjustable figures.
#[derive(Clone, Copy)]
pub struct Settings {
    pub radius_m: f32,
    pub force: f32,
    pub height_m: f32,
}

/// A press of the button, until its last tick has run.
struct Grip {
    /// The ground's height where it began.
    anchor_m: f32,
    /// Where the tool was at the last tick, then every point passed since.
    trail: Vec<Vec2>,
    guide: Guide,
    battlement: Option<Battlement>,
    /// A click shorter than a tick still acts once.
    is_released: bool,
    turns_out: bool,
}

pub struct Hand {
    pub tool: Tool,
    /// Each tool keeps its own.
    settings: [Settings; TOOLS.len()],
    shape: usize,
    pub merlons: Merlons,
    /// What Adorn places. Its size is the tool's radius.
    pub toy: Toy,
    /// The mould's turn, in degrees.
    pub turn: f32,
    pub course: Course,
    /// Whether a rampart has merlons.
    pub is_crenellated: bool,
    /// Whether a press of Adorn takes a toy away, for those with no Delete key.
    pub removes_toys: bool,
    grip: Option<Grip>,
}

impl Default for Hand {
    fn default() -> Self {
        let settings = TOOLS.each_ref().map(|spec| Settings {
            radius_m: spec.radius_m,
            force: spec.force,
            height_m: if spec.tool == Tool::Mould { MOULDS[0].height_m } else { RAMPART_HEIGHT_M },
        });
        Self {
            tool: Tool::Shovel,
            settings,
            shape: 0,
            merlons: Merlons::default(),
            toy: Toy::Pennant,
            turn: 0.0,
            course: Course::Free,
            is_crenellated: false,
            removes_toys: false,
            grip: None,
        }
    }
}

impl Hand {
    pub fn settings(&self) -> Settings {
        self.settings[self.tool as usize]
    }

    pub fn adjust(&mut self, change: impl FnOnce(&mut Settings)) {
        let clamp =
            |value: f32, range: RangeInclusive<f32>| value.clamp(*range.start(), *range.end());
        let settings = &mut self.settings[self.tool as usize];
        change(settings);
        let sizes = if self.tool == Tool::Adorn { TOY_SIZE_M } else { RADIUS_M };
        settings.radius_m = clamp(settings.radius_m, sizes);
        settings.height_m = clamp(settings.height_m, HEIGHT_M);
    }

    pub fn take_up(&mut self, tool: Tool) {
        (self.tool, self.grip) = (tool, None);
    }

    /// Whether the tool is one that can be set to keep to a line or a ring.
    pub fn has_course(&self) -> bool {
        matches!(self.tool, Tool::Shovel | Tool::Pail | Tool::Rampart | Tool::Carve)
    }

    pub fn choose_shape(&mut self, mould: &Mould) {
        let settings = &mut self.settings[Tool::Mould as usize];
        (self.shape, settings.radius_m, settings.height_m) =
            (mould.index(), mould.radius_m, mould.height_m);
    }

    pub fn next_shape(&mut self) {
        self.choose_shape(&MOULDS[(self.shape + 1) % MOULDS.len()]);
    }

    pub fn choose_toy(&mut self, toy: Toy) {
        self.removes_toys = false;
        (self.toy, self.settings[Tool::Adorn as usize].radius_m) = (toy, toy.spec().size_m);
    }

    pub fn next_toy(&mut self) {
        self.choose_toy(TOYS[(self.toy as usize + 1) % TOYS.len()].toy);
    }

    pub fn cast(&self) -> Cast {
        let Settings { radius_m, height_m, .. } = self.settings[Tool::Mould as usize];
        Cast {
            merlons: self.merlons,
            ..Cast::new(&MOULDS[self.shape], radius_m.into(), height_m.into())
        }
    }

    pub fn is_working(&self) -> bool {
        self.grip.is_some()
    }

    pub fn is_held(&self) -> bool {
        self.grip.as_ref().is_some_and(|grip| !grip.is_released)
    }

    pub fn press(&mut self, point: Vec3, guide: Guide, is_mould_full: bool) {
        let turns_out = self.tool == Tool::Mould && is_mould_full;
        self.grip = Some(Grip {
            anchor_m: point.y,
            trail: vec![point.xz()],
            guide,
            battlement: (self.tool == Tool::Rampart && self.is_crenellated)
                .then(Battlement::default),
            is_released: turns_out,
            turns_out,
        });
    }

    pub fn drag(&mut self, point: Vec2) {
        if let Some(grip) = self.grip.as_mut().filter(|grip| !grip.is_released) {
            grip.guide.extend(&mut grip.trail, point);
        }
    }

    pub fn release(&mut self) {
        if let Some(grip) = &mut self.grip {
            grip.is_released = true;
        }
    }

    /// The commands for each of a frame's ticks, which share the pointer's trail between them.
    pub fn commands(
        &mut self,
        ticks: u32,
        is_gentle: bool,
        is_mould_full: bool,
    ) -> Vec<Vec<Command>> {
        let Some(mut grip) = self.grip.take_if(|_| ticks > 0) else { return Vec::new() };
        let path = Sweep::new(grip.trail[0], grip.trail.drain(1..));
        let at = |tick: u32| path.at(tick as f32 / ticks as f32).into();
        let (tool, cast, settings) = (self.tool, self.cast(), self.settings());
        let rise_m = if tool == Tool::Rampart { settings.height_m } else { 0.0 };
        let stroke = |tick| Stroke {
            tool,
            from: at(tick),
            to: at(tick + 1),
            radius: settings.radius_m.into(),
            force: (settings.force * if is_gentle { GENTLE } else { 1.0 }).into(),
            anchor: (grip.anchor_m + rise_m).into(),
        };
        let commands = match tool {
            _ if grip.turns_out => {
                let (base, turn) = (grip.anchor_m.into(), self.turn.into());
                vec![vec![Command::TurnOut { cast, at: at(0), base, turn }]]
            }
            Tool::Mould if is_mould_full => Vec::new(),
            Tool::Mould => {
                (1..=ticks).map(|tick| vec![Command::Scoop { cast, at: at(tick) }]).collect()
            }
            _ => {
                let with_merlons = |stroke: Stroke| {
                    let merlons = grip.battlement.as_mut().map(|merlons| merlons.follow(&stroke));
                    [vec![Command::Stroke(stroke)], merlons.unwrap_or_default()].concat()
                };
                (0..ticks).map(stroke).map(with_merlons).collect()
            }
        };
        grip.trail[0] = path.at(1.0);
        self.grip = (!grip.is_released).then_some(grip);
        commands
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_flick_between_ticks_leaves_no_gap_and_then_stops() {
        let mut hand = Hand::default();
        hand.press(Vec3::ZERO, Guide::Free, false);
        hand.drag(vec2(4.0, 0.0));
        hand.drag(vec2(4.0, 4.0));
        hand.release();
        assert_eq!(hand.commands(0, false, false).concat(), []);
        let ends = |command: &Command| match command {
            Command::Stroke(stroke) => [stroke.from.get(), stroke.to.get()],
            other => panic!("{other:?}"),
        };
        let swept: Vec<_> = hand.commands(2, false, false).concat().iter().map(ends).collect();
        assert_eq!(swept, [[Vec2::ZERO, vec2(4.0, 0.0)], [vec2(4.0, 0.0), vec2(4.0, 4.0)]]);
        assert_eq!(hand.commands(2, false, false).concat(), []);
    }
}
