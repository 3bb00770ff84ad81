//! Steps what lives on the beach, and reads the ground back for it.

use glam::vec2;
use sandfield::Column;
use wgpu::CommandEncoder;

use super::rules::Rules;
use super::sea::GREAT_WAVE_M;
use super::{Adornment, Answer, Setup, World};
use crate::Result;
use crate::content::Mode;
use crate::life::{Life, Outlook, Sounding, TICKS_A_STEP, WARNING_TICKS};

/// What was asked on one of life's steps, for the next.
pub(super) struct Asked {
    sounding: Sounding,
    answer: Answer<(Vec<Column>, Vec<Adornment>)>,
}

/// The sea and the sun as the rules have them.
pub(super) fn outlook(rules: &Rules, setup: &Setup) -> Outlook {
    let (beach, tide, level_m) = (setup.beach, rules.living_tide(), rules.sea().level_m);
    let (hour, coming_m) = match rules {
        Rules::Novena(_) => (12.0, level_m),
        Rules::Sandbox { day, sea, .. } => {
            let by_tide_m = tide.map(|tide| tide.highest_m(beach, WARNING_TICKS));
            let bound_for_m = sea.order().map(|order| order.level_m).or(by_tide_m);
            let heap_m = if sea.has_great_wave() { GREAT_WAVE_M } else { 0.0 };
            (day.hour(), bound_for_m.unwrap_or(level_m).max(level_m) + heap_m)
        }
    };
    Outlook { beach, tide, level_m, coming_m, hour, is_real: true }
}

impl World {
    /// Where a Living Shore's tide has got to.
    pub fn living_tide(&self) -> Option<crate::content::LivingTide> {
        self.rules.living_tide()
    }

    /// What lives here.
    pub fn life(&self) -> &Life {
        &self.life
    }

    /// The same, to give it commands.
    pub fn life_mut(&mut self) -> &mut Life {
        &mut self.life
    }

    /// The mode that it is in now: a sandbox becomes a Living Shore when glims are brought to it.
    pub fn mode(&self) -> Mode {
        if self.life.has_glims() { Mode::LivingShore } else { self.setup.mode }
    }

    /// Lands glims, if the rules have just been given their tide.
    pub(super) fn bring_glims(&mut self) -> Result<()> {
        if self.rules.living_tide().is_some() && !self.life.has_glims() {
            self.life.begin_again(self.setup.seed, outlook(&self.rules, &self.setup))?;
        }
        Ok(())
    }

    /// Gives life what has come back from the GPU. The answer is whether more is on its way.
    ///
    /// Life is repeatable if nothing is on its way when it is next stepped, commanded or captured.
    /// A script waits for that, and a window does not.
    pub(crate) fn inform_life(&mut self) -> Result<bool> {
        let Some(Asked { sounding, answer }) = &mut self.asked else { return Ok(false) };
        let Some((columns, toys)) = answer.try_take()? else { return Ok(true) };
        self.life.take_in(sounding, &columns);
        self.life.set_toys(toys.iter().map(|toy| vec2(toy.foot_m[0], toy.foot_m[2])));
        self.asked = None;
        Ok(false)
    }

    /// Whether the next tick steps life.
    pub(crate) fn is_life_due(&self) -> bool {
        (self.ticks() + 1).is_multiple_of(TICKS_A_STEP)
    }

    /// Follows a tick of the sand.
    pub(super) fn tick_life(&mut self, encoder: &mut CommandEncoder) -> Result<()> {
        let is_behind = self.inform_life()?;
        if !self.life.follow(self.field.ticks()) {
            return Ok(());
        }
        self.life.step(outlook(&self.rules, &self.setup));
        if is_behind { Ok(()) } else { self.ask_for_life(encoder) }
    }

    /// Asks about the ground that life most needs to know.
    pub(crate) fn ask_for_life(&mut self, encoder: &mut CommandEncoder) -> Result<()> {
        let sounding = self.life.chart_mut().next_sounding(self.waves.state().level.0);
        let answer = self.columns(encoder, &sounding.points())?;
        let answer = answer.join(self.adornments(encoder), |columns, toys| (columns, toys));
        self.asked = Some(Asked { sounding, answer });
        Ok(())
    }
}
