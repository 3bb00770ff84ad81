//! The figures that the interface shows, a few frames behind the world.

use glam::{Vec3, Vec3Swizzles};

use super::cadence::Cadence;
use crate::content::Tally;
use crate::world::{Adornment, Answer, Ground, Stores};
use crate::{Result, World};

/// The score sums the whole beach, so it is counted only this often, in ticks.
const SCORE_PERIOD: u64 = 12;

/// A question that is asked again whenever its last answer has come.
struct Standing<T>(Option<Answer<T>>);

impl<T> Default for Standing<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: 'static> Standing<T> {
    fn take(&mut self) -> Result<Option<T>> {
        let answer = self.0.as_mut().map_or(Ok(None), Answer::try_take)?;
        self.0.take_if(|_| answer.is_some());
        Ok(answer)
    }

    fn renew(&mut self, ask: impl FnOnce() -> Result<Answer<T>>) -> Result<()> {
        if self.0.is_none() {
            self.0 = Some(ask()?);
        }
        Ok(())
    }
}

/// The latest answers from the GPU. Nothing in the simulation depends on them.
#[derive(Default)]
pub struct Readings {
    /// The score, and what else the objectives ask about.
    pub tally: Tally,
    /// The pail and the mould.
    pub stores: Stores,
    /// Where the pointer meets the ground.
    pub hit: Option<Vec3>,
    /// What stands there.
    pub ground: Option<Ground>,
    /// The toys.
    pub toys: Vec<Adornment>,
    scored_tick: Option<u64>,
    cadence: Cadence,
    asked_toys: Standing<Vec<Adornment>>,
    asked_score: Standing<Tally>,
    asked_stores: Standing<Stores>,
    asked_hit: Standing<Option<Vec3>>,
    asked_ground: Standing<Ground>,
}

impl Readings {
    /// Takes in the answers that have come, and asks again. `ray` is the pointer's origin and direction.
    pub(crate) fn update(
        &mut self,
        world: &mut World,
        encoder: &mut wgpu::CommandEncoder,
        ray: Option<[Vec3; 2]>,
    ) -> Result<()> {
        self.tally = self.asked_score.take()?.unwrap_or(self.tally);
        self.stores = self.asked_stores.take()?.unwrap_or(self.stores);
        self.hit = self.asked_hit.take()?.unwrap_or(self.hit).filter(|_| ray.is_some());
        self.ground = self.asked_ground.take()?.or(self.ground).filter(|_| self.hit.is_some());

        if let Some(toys) = self.asked_toys.take()? {
            self.toys = toys;
        }
        if let Some([origin, direction]) = ray {
            self.asked_hit.renew(|| world.pick(encoder, origin, direction))?;
        }
        if !self.cadence.is_due(world.ticks()) {
            return Ok(());
        }
        self.asked_toys.renew(|| Ok(world.adornments(encoder)))?;
        if self.scored_tick.is_none_or(|tick| tick.abs_diff(world.ticks()) >= SCORE_PERIOD) {
            self.scored_tick = Some(world.ticks());
            self.asked_score.renew(|| world.tally(encoder))?;
        }
        self.asked_stores.renew(|| Ok(world.stores(encoder)))?;
        self.hit.map_or(Ok(()), |hit| self.asked_ground.renew(|| world.probe(encoder, hit.xz())))
    }
}
