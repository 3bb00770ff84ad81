//! A script that is on offer, with its trial.

use std::time::Duration;

use egui::Ui;
use shorelife::trial::{Difference, Trial};
use shorelife::{Blueprint, Command, World};
use web_time::Instant;

use super::offers::Offer;
use super::{difference, form};
use crate::play::life::wording::refusal;
use crate::play::ui::*;

/// What a frame spares for a trial that has no thread.
const SLICE: Duration = Duration::from_millis(6);
const LENGTHS: [(&str, u16); 3] = [("10 min", 10), ("30 min", 30), ("2 hours", 120)];

enum Stage {
    Running(Trial),
    Done(Result<Difference, shorelife::Error>),
}

/// The last trial that was asked for.
pub struct Proof {
    minutes: u16,
    of: Option<(Blueprint, Stage)>,
}

impl Default for Proof {
    fn default() -> Self {
        Self { minutes: LENGTHS[1].1, of: None }
    }
}

impl Proof {
    pub fn show(&mut self, ui: &mut Ui, offer: &Offer, shore: &World) -> Option<Command> {
        let (info, script) = match &offer.script {
            Ok(script) => script,
            Err(why) => {
                say(ui, "This script has a mistake", serif(28.0), INK);
                prose(ui, why, sans(14.0), CORAL);
                prose(ui, "Mend it, then open this page again.", italic(17.0), FAINT);
                return None;
            }
        };
        form::heading(ui, info, "Script");
        ui.add_space(4.0);
        let is_installed = ui.columns_const(|[length, trial, install]| {
            length.add_space(4.0);
            segments(length, &mut self.minutes, &LENGTHS);
            self.trial_button(trial, script, shore);
            button(install, "Install").clicked()
        });
        ui.add_space(4.0);
        match self.stage(script) {
            None => prose(ui, EXPLANATION, sans(14.0), FAINT),
            Some(Stage::Running(trial)) => {
                figure(ui, "Two copies of the shore are living on…", &percent(trial.progress()));
                bar(ui, trial.progress(), SEA);
                ui.request_repaint();
            }
            Some(Stage::Done(Ok(found))) => difference::show(ui, found),
            Some(Stage::Done(Err(error))) => prose(ui, &refusal(error), sans(14.0), CORAL),
        }
        if let Some(stage) = self.stage(script) {
            stage.advance();
        }
        let source = script.source().filter(|_| is_installed)?.into();
        self.of = None;
        Some(Command::Install { source })
    }

    fn stage(&mut self, script: &Blueprint) -> Option<&mut Stage> {
        let (tried, stage) = self.of.as_mut()?;
        (tried.source() == script.source()).then_some(stage)
    }

    fn trial_button(&mut self, ui: &mut Ui, script: &Blueprint, shore: &World) {
        let is_running = matches!(self.stage(script), Some(Stage::Running(_)));
        if chief_button(ui, if is_running { "Cancel" } else { "Trial" }).clicked() {
            let ticks = shorelife::ticks(60.0 * f32::from(self.minutes));
            let begin = || Stage::Running(Trial::begin(shore, script.clone(), ticks));
            self.of = (!is_running).then(|| (script.clone(), begin()));
        }
    }
}

impl Stage {
    fn advance(&mut self) {
        let began = Instant::now();
        if let Self::Running(trial) = self
            && let Some(result) = trial.poll(|| began.elapsed() < SLICE)
        {
            *self = Self::Done(result);
        }
    }
}

const EXPLANATION: &str = "A trial lets two copies of this shore live on, one with the module and \
    one without, and shows how they differ. Your own glims know nothing of it.\n\nInstalling keeps \
    the shore as it is now, so that you can go back.";
