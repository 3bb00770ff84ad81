//! A finger from the sky.

use serde::{Deserialize, Serialize};

use super::Whom;
use super::limits::{Cooldown, living_glim};
use super::shared_tide::fill;
use crate::words::{BOLDNESS, GLIM, MOOD};
use crate::{
    Action, Context, Event, Id, Info, Me, Modifier, Module, Name, Outcome, Plan, Refusal,
    Registrar, Stat, name, ticks,
};

/// The mark of a glim that has just been poked, and the event.
pub const POKED: Name = name!("poked");

const WOBBLE_S: f32 = 3.0;
/// So many pokes running are too many for anyone.
const PATIENCE: u32 = 3;
const FORGIVEN_S: f32 = 20.0;
const POINTS: u32 = 1;

/// A bold glim giggles at a poke and a timid one darts off. None likes three running.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Pokes {
    /// Until the next.
    pub wait: Cooldown,
    last: Option<Poke>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Poke {
    glim: Id,
    tick: u64,
    running: u32,
}

impl Module for Pokes {
    fn info() -> Info {
        Info::new(name!("pokes"), &[], "A watcher pokes a glim, which giggles or darts off.")
    }

    fn register(to: &mut Registrar<Self>) {
        to.setting(Cooldown::setting("pokes", [0.2, 2.0, 60.0]));
        to.stat(Stat::mark(POKED));
        to.command(name!("poke"), Self::poke);
        to.action(Action::new(name!("wobble"), GLIM), Self::wobble, |_, _, _, _| Ok(()));
    }
}

impl Pokes {
    fn poke(&mut self, context: &mut Context, Whom { glim }: Whom) -> Result<(), Refusal> {
        living_glim(context, glim)?;
        self.wait.begin(context)?;
        let tick = context.tick();
        let again = self.last.filter(|it| it.glim == glim && tick < it.tick + ticks(FORGIVEN_S));
        let running = again.map_or(1, |last| last.running.saturating_add(1));
        self.last = Some(Poke { glim, tick, running });
        let is_liked = running < PATIENCE && context.stat(glim, BOLDNESS) >= 0.5;
        let cheer = if is_liked { 0.1 } else { -0.1 };
        context.modify(glim, Modifier::add(MOOD, POKED, cheer).lasting(30.0));
        context.modify(glim, Modifier::add(POKED, POKED, 1.0).lasting(WOBBLE_S));
        context.startle(glim);
        let mut event = Event::about(POKED, glim);
        if running == PATIENCE {
            event = event.told(0.2, format!("{} has been poked quite enough.", context.name(glim)));
        }
        context.emit(event);
        fill(context, POINTS);
        Ok(())
    }

    fn wobble(&mut self, context: &mut Context, me: &Me) -> Outcome<Option<Plan>> {
        let Some(poke) = self.last.filter(|poke| poke.glim == me.id && me.is(POKED)) else {
            return Ok(None);
        };
        let away = me.body.at + 4.0 * context.random.direction();
        Ok(Some(match me.is(BOLDNESS) {
            _ if poke.running >= PATIENCE => Plan::new(0.95, "Stop that.").target(away),
            true => Plan::new(0.95, "Hee hee! That tickles.").seconds(WOBBLE_S),
            false => Plan::new(0.95, "Eek! What was that?").target(away).haste(2.0),
        }))
    }
}
