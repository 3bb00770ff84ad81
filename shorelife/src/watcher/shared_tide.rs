//! The gauge that all of a watcher's doings fill.

use serde::{Deserialize, Serialize};

use crate::words::TIDE;
use crate::{Context, Event, Info, Module, Name, Outcome, Registrar, name};

/// Event, which any module may send: its value is added to the [`SharedTide`].
pub const FILLS_TIDE: Name = name!("fills-tide");

/// When it is full, it brings whichever registered tide the world needs most.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct SharedTide {
    /// How full it is. What is over is kept for the next.
    pub points: u32,
    /// The event that told of the last tide.
    pub last: Option<Event>,
}

pub fn fill(context: &mut Context, points: u32) {
    context.emit(Event::new(FILLS_TIDE).value(points as f32));
}

impl Module for SharedTide {
    fn info() -> Info {
        Info::new(name!("shared-tide"), &[], "At 120 points, it brings what the world needs most.")
    }

    fn register(to: &mut Registrar<Self>) {
        to.on(FILLS_TIDE, Self::rise);
        to.on(TIDE, |gauge, _, event| {
            gauge.last = Some(event.clone());
            Ok(())
        });
    }
}

impl SharedTide {
    /// The points that fill it.
    pub const FULL: u32 = 120;

    fn rise(&mut self, context: &mut Context, event: &Event) -> Outcome {
        self.points = self.points.saturating_add((event.value as u32).min(Self::FULL));
        if self.points >= Self::FULL {
            self.points -= Self::FULL;
            context.call_tide();
        }
        Ok(())
    }
}
