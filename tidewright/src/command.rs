//! What the mouse and scripts may ask of the [`World`](crate::World).
//!
//! Every number in a command is a whole number of thousandths, so a command can be written down
//! and played again with the same result.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::content::{Merlons, Mould, Pace, Tool, Toy};

/// Thousandths: of a metre, of a degree, of an hour, or of a share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Milli(pub i32);

impl Milli {
    /// The value in whole units.
    pub fn get(self) -> f32 {
        self.0 as f32 / 1000.0
    }
}

impl From<f32> for Milli {
    fn from(value: f32) -> Self {
        Self((value * 1000.0).round() as i32)
    }
}

/// A point on the beach, as x and z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot(pub Milli, pub Milli);

impl Spot {
    /// The point in metres.
    pub fn get(self) -> Vec2 {
        Vec2::new(self.0.get(), self.1.get())
    }
}

impl From<Vec2> for Spot {
    fn from(point: Vec2) -> Self {
        Self(point.x.into(), point.y.into())
    }
}

/// One tick of a tool that is held down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stroke {
    /// The tool. A mould has commands of its own, and does nothing here.
    pub tool: Tool,
    /// Where the tool was at the last tick.
    pub from: Spot,
    /// Where it is now.
    pub to: Spot,
    /// Its radius.
    pub radius: Milli,
    /// Its force, from 0 to 1.
    pub force: Milli,
    /// The height that an [anchored](Tool::is_anchored) tool works toward.
    pub anchor: Milli,
}

/// A mould at a size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cast {
    /// The shape.
    pub mould: &'static Mould,
    /// Half its width.
    pub radius: Milli,
    /// Its height.
    pub height: Milli,
    /// The merlons on its rim, if the mould [takes a number](Mould::takes_merlons).
    #[serde(default, skip_serializing_if = "Merlons::is_usual")]
    pub merlons: Merlons,
}

impl Cast {
    /// A mould at a size, with its usual merlons.
    pub fn new(mould: &'static Mould, radius: Milli, height: Milli) -> Self {
        Self { mould, radius, height, merlons: Merlons::default() }
    }
}

/// What Adorn does. A slot is an [`Adornment`](crate::world::Adornment)'s; an empty one is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Adorning {
    /// Sets a new toy down, unless the beach is full.
    Place {
        /// Which.
        toy: Toy,
        /// Where.
        at: Spot,
        /// Its longest dimension.
        size: Milli,
        /// Degrees about the vertical.
        turn: Milli,
    },
    /// Picks a toy up, and stands it somewhere.
    Move {
        /// Which.
        slot: usize,
        /// Where.
        to: Spot,
        /// Degrees about the vertical.
        turn: Milli,
    },
    /// Takes a toy away.
    Remove {
        /// Which.
        slot: usize,
    },
}

/// Something that happens on one tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Works the sand.
    Stroke(Stroke),
    /// Sets a merlon on the middle of a length of rampart, with sand from the pail. A
    /// [`Battlement`](crate::battlement::Battlement) spaces them.
    Merlon {
        /// Where that length begins.
        from: Spot,
        /// Where it ends.
        to: Spot,
        /// The rampart's radius.
        radius: Milli,
        /// The height of its top.
        base: Milli,
    },
    /// Digs into the mould for a tick. What it cannot hold goes to the pail.
    Scoop {
        /// What the mould is being filled for.
        cast: Cast,
        /// Where to dig.
        at: Spot,
    },
    /// Fills the mould from the pail at once, as far as the pail can.
    Refill(Cast),
    /// Turns the mould out. What the cast does not use goes to the pail.
    TurnOut {
        /// What to cast.
        cast: Cast,
        /// Its centre.
        at: Spot,
        /// The height that it stands on.
        base: Milli,
        /// Degrees about the vertical.
        turn: Milli,
    },
    /// Places, moves or removes a toy.
    Adorn(Adorning),
    /// Steers the sea, outside the Novena, and makes it erode. What is `None` stays as it is.
    Sea {
        /// The level to reach.
        level: Option<Milli>,
        /// The swell to reach.
        swell: Option<Milli>,
        /// How many ticks the change takes.
        over: u32,
    },
    /// Sends one great wave, outside the Novena.
    GreatWave,
    /// Lets a steered sea go back to rest.
    RestSea,
    /// Sets the time of day and holds it there, outside the Novena.
    Hour(Milli),
    /// Sets how fast the day passes, outside the Novena.
    Pace(Pace),
    /// Makes a sandbox a Living Shore: glims land, and the sea follows their tide.
    BringGlims,
    /// Ends a tide's briefing, and begins its ebb.
    Begin {
        /// Whether the flood comes by itself, or waits to be called.
        is_timed: bool,
    },
    /// Ends the ebb.
    CallTide,
    /// Goes on to the next tide's briefing, once this tide's verdict is known to be a pass.
    NextTide,
    /// Goes back to this tide's briefing, with the beach as it then was.
    Retry,
    /// Marks the start of something that one [`Undo`](Self::Undo) takes back.
    Checkpoint,
    /// Goes back to the last checkpoint.
    Undo,
    /// Takes back an undo.
    Redo,
    /// Drops all that could be undone and redone.
    Forget,
}

impl Command {
    /// The tool that gives it, if any does.
    pub fn tool(&self) -> Option<Tool> {
        match self {
            Self::Stroke(stroke) => Some(stroke.tool),
            Self::Merlon { .. } => Some(Tool::Rampart),
            Self::Scoop { .. } | Self::Refill(_) | Self::TurnOut { .. } => Some(Tool::Mould),
            Self::Adorn(_) => Some(Tool::Adorn),
            _ => None,
        }
    }
}
