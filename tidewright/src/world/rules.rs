//! All of a world's state that is not on the GPU.

use serde::{Deserialize, Serialize};

use super::Setup;
use super::day::Day;
use super::novena::Novena;
use super::sea::Steering;
use crate::command::Command;
use crate::content::{Mode, SeaState, Sun};

/// The hour when a sandbox opens, unless it is told.
const OPENING_HOUR: f32 = 9.5;

/// Who commands the sun and the sea.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Rules {
    Novena(Novena),
    Sandbox { day: Day, sea: Steering },
}

impl Rules {
    pub fn new(setup: &Setup) -> Self {
        if setup.mode == Mode::Novena {
            return Self::Novena(Novena::new(setup.tide));
        }
        let day = Day::at(setup.hour.unwrap_or(OPENING_HOUR).into());
        Self::Sandbox { sea: Steering::new(Self::resting_sea(setup, &day)), day }
    }

    /// The sea that nobody commands. Only Slack Water's follows the day.
    fn resting_sea(setup: &Setup, day: &Day) -> SeaState {
        match setup.mode {
            Mode::SlackWater => setup.beach.soft_tide(day.hour()),
            _ => setup.beach.resting_sea(),
        }
    }

    /// Carries out a command, if it is one for these rules.
    pub fn obey(&mut self, command: Command) {
        match (self, command) {
            (Self::Novena(novena), Command::Begin { is_timed }) => novena.begin(is_timed),
            (Self::Novena(novena), Command::CallTide) => novena.call_tide(),
            (Self::Novena(novena), Command::NextTide) => novena.go_on(),
            (Self::Sandbox { day, .. }, Command::Hour(hour)) => *day = Day::at(hour),
            (Self::Sandbox { day, .. }, Command::Pace(pace)) => day.pace = pace,
            (Self::Sandbox { sea, .. }, Command::Sea { level, swell, over }) => {
                sea.steer(level, swell, over)
            }
            (Self::Sandbox { sea, .. }, Command::GreatWave) => sea.send_great_wave(),
            (Self::Sandbox { sea, .. }, Command::RestSea) => sea.rest(),
            _ => {}
        }
    }

    /// Moves on a tick.
    pub fn advance(&mut self, setup: &Setup) {
        match self {
            Self::Novena(novena) => novena.advance(),
            Self::Sandbox { day, sea } => {
                day.advance();
                sea.advance(Self::resting_sea(setup, day));
            }
        }
    }

    pub fn novena(&self) -> Option<&Novena> {
        if let Self::Novena(novena) = self { Some(novena) } else { None }
    }

    pub fn sea(&self) -> SeaState {
        match self {
            Self::Novena(novena) => novena.sea(),
            Self::Sandbox { sea, .. } => sea.state(),
        }
    }

    pub fn sun(&self, setup: &Setup) -> Sun {
        match self {
            Self::Novena(novena) => setup.hour.map_or_else(|| novena.sun(), Sun::at_hour),
            Self::Sandbox { day, .. } => Sun::at_hour(day.hour()),
        }
    }
}
