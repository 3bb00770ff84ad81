//! All of a world's state that is not on the GPU.

use serde::{Deserialize, Serialize};

use super::Setup;
use super::day::Day;
use super::novena::Novena;
use super::sea::Steering;
use crate::command::Command;
use crate::content::{LivingTide, Mode, SeaState, Sun};

/// The hour when a sandbox opens, unless it is told.
const OPENING_HOUR: f32 = 9.5;

/// Who commands the sun and the sea.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Rules {
    Novena(Novena),
    Sandbox {
        day: Day,
        sea: Steering,
        /// Only a Living Shore has it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        tide: Option<LivingTide>,
    },
}

impl Rules {
    pub fn new(setup: &Setup) -> Self {
        if setup.mode == Mode::Novena {
            return Self::Novena(Novena::new(setup.tide));
        }
        let day = Day::at(setup.hour.unwrap_or(OPENING_HOUR).into());
        let tide = (setup.mode == Mode::LivingShore).then_some(LivingTide::LOW);
        Self::Sandbox { sea: Steering::new(Self::resting_sea(setup, &day, tide)), day, tide }
    }

    /// The sea that nobody commands. Only Slack Water's follows the day.
    fn resting_sea(setup: &Setup, day: &Day, tide: Option<LivingTide>) -> SeaState {
        match (tide, setup.mode) {
            (Some(tide), _) => tide.sea(setup.beach),
            (None, Mode::SlackWater) => setup.beach.soft_tide(day.hour()),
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
            (Self::Sandbox { sea, tide: tide @ None, .. }, Command::BringGlims) => {
                *tide = Some(LivingTide::LOW);
                sea.rest();
            }
            _ => {}
        }
    }

    /// Moves on a tick.
    pub fn advance(&mut self, setup: &Setup) {
        match self {
            Self::Novena(novena) => novena.advance(),
            Self::Sandbox { day, sea, tide } => {
                day.advance();
                *tide = tide.map(|tide| tide.after(1));
                sea.advance(Self::resting_sea(setup, day, *tide));
            }
        }
    }

    pub fn novena(&self) -> Option<&Novena> {
        if let Self::Novena(novena) = self { Some(novena) } else { None }
    }

    pub fn living_tide(&self) -> Option<LivingTide> {
        if let Self::Sandbox { tide, .. } = self { *tide } else { None }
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
