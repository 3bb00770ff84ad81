//! The first minute, which teaches by doing, and the record of what has been done.

use glam::Vec2;

use super::{Play, skyline};
use crate::World;
use crate::camera::Orbit;
use crate::clock;
use crate::command::Command;
use crate::content::{TOOLS, Tool};

/// Drips this near the first belong to the same spire.
const SPIRE_RADIUS_M: f32 = 1.0;

/// What the player has done on this beach.
#[derive(Clone, Copy, Default)]
pub struct Deeds {
    /// The ticks that each tool has worked for.
    ticks: [u32; TOOLS.len()],
    pub casts: u32,
    /// Where the spire that is being dripped began, and the ground's height there before it.
    spire: Option<(Vec2, f32)>,
}

impl Deeds {
    /// Takes in a tick's commands.
    pub fn note(&mut self, commands: &[Command], world: &World) {
        for command in commands {
            let Some(tool) = command.tool() else { continue };
            self.ticks[tool as usize] = self.ticks[tool as usize].saturating_add(1);
            match *command {
                Command::Stroke(stroke) if tool == Tool::Drip => {
                    let at = stroke.to.get();
                    self.spire.take_if(|(foot, _)| foot.distance(at) > SPIRE_RADIUS_M);
                    self.spire.get_or_insert_with(|| (at, skyline::top_m(world, at)));
                }
                Command::TurnOut { .. } => (self.casts, self.spire) = (self.casts + 1, None),
                // Fetching more sand does not spoil a spire; adding it in another way does.
                _ if matches!(tool, Tool::Pail | Tool::Rampart | Tool::Level) => self.spire = None,
                _ => {}
            }
        }
    }

    /// How long a tool has been used.
    pub fn seconds(&self, tool: Tool) -> f32 {
        clock::seconds(self.ticks[tool as usize])
    }

    /// The height that has been added by Drip alone.
    pub fn spire_m(&self, world: &World) -> f32 {
        self.spire.map_or(0.0, |(foot, foot_m)| skyline::top_m(world, foot) - foot_m)
    }
}

/// One step of the lesson. It ends when it has been done, in whatever order.
pub struct Step {
    /// The tool that it wants in hand.
    pub tool: Option<Tool>,
    pub text: fn(&Play) -> &'static str,
    /// From 0 to 1.
    pub done: fn(&Play) -> f32,
}

pub static LESSON: [Step; 6] = [
    Step {
        tool: Some(Tool::Mould),
        text: |play| match (play.is_mould_full(), play.world.reach_m()) {
            (false, _) => "Hold the button on damp sand, off to one side, until the mould is full.",
            (true, Some(_)) => "Now click between the red line and the sea, to turn it out.",
            (true, None) => "Now click on the beach, to turn it out.",
        },
        done: |play| 0.7 * play.mould_filled().min(1.0) as f32 + play.deeds.casts as f32,
    },
    Step {
        tool: None,
        text: |_| "Look round it: drag with the right button or Shift, and scroll to come near.",
        done: |play| {
            let (now, first) = (play.orbit(), Orbit::default());
            let moved_m =
                now.target.distance(first.target) + (now.distance_m - first.distance_m).abs();
            (now.yaw - first.yaw).abs() / 25.0 + moved_m / 4.0
        },
    },
    Step {
        tool: Some(Tool::Shovel),
        text: |_| "Drag a ditch between your tower and the sea. The sand goes into your pail.",
        done: |play| play.deeds.seconds(Tool::Shovel) / 2.5,
    },
    Step {
        tool: Some(Tool::Pail),
        text: |_| "Pour that sand into a bank behind the ditch.",
        done: |play| play.deeds.seconds(Tool::Pail) / 2.5,
    },
    Step {
        tool: Some(Tool::Water),
        text: |_| "Sprinkle the bank, just until it is dark.",
        done: |play| play.deeds.seconds(Tool::Water) / 0.6,
    },
    Step {
        tool: Some(Tool::Pat),
        text: |_| "Pat it firm. Packed sand lasts, and counts eight times over.",
        done: |play| play.deeds.seconds(Tool::Pat) / 2.0,
    },
];
