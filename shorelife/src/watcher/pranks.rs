//! Harmless mischief.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::limits::{Cooldown, in_habitat};
use super::shared_tide::fill;
use crate::words::{FLIGHT, GLIM, MOOD};
use crate::{
    Action, Context, Event, Id, Info, Me, Modifier, Module, Name, Outcome, Plan, Refusal,
    Registrar, Stat, Target, name, seconds,
};

const PRANK: Name = name!("prank");
const POINTS: u32 = 8;
/// It yields to a glim's fear for its life, and to nothing else.
const URGE: f32 = 0.9;

/// Something to do to all the glims about a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Prank {
    /// They dance in a ring.
    #[default]
    Dance,
    /// They rise like balloons.
    Float,
    /// They scatter.
    Boo,
    /// They swell, and waddle.
    Puff,
    /// They turn every colour, and race about.
    Dye,
}

impl Prank {
    /// Every one.
    pub const ALL: [Self; 5] = [Self::Dance, Self::Float, Self::Boo, Self::Puff, Self::Dye];
    /// How far from its point it catches glims, in paces.
    pub const REACH: f32 = 7.0;

    /// The mark of the glims that it has caught, for whoever draws them.
    pub const fn mark(self) -> Name {
        [name!("dancing"), name!("floating"), name!("spooked"), name!("puffed"), name!("dyed")]
            [self as usize]
    }

    /// How long it lasts, in seconds.
    pub const fn seconds(self) -> f32 {
        if matches!(self, Self::Boo) { 5.0 } else { 16.0 }
    }

    fn tell(self, whom: &str) -> String {
        match self {
            Self::Dance => format!("A tune from nowhere sets {whom} dancing."),
            Self::Float => format!("The ground lets go of {whom}."),
            Self::Boo => format!("Something says “boo” to {whom}."),
            Self::Puff => format!("A hiccup blows {whom} up to twice the size."),
            Self::Dye => format!("A rainbow is spilt on {whom}."),
        }
    }
}

/// One [`Prank`] in thirty seconds.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Pranks {
    /// Until the next.
    pub wait: Cooldown,
    playing: Option<Playing>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Playing {
    prank: Prank,
    at: Vec2,
    began: u64,
    caught: Vec<Id>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Which {
    prank: Prank,
    at: Vec2,
}

impl Module for Pranks {
    fn info() -> Info {
        Info::new(name!("pranks"), &[], "A watcher makes glims dance, float, scatter or swell.")
    }

    fn register(to: &mut Registrar<Self>) {
        // The least is longer than any prank, so there is only ever one.
        to.setting(Cooldown::setting("pranks", [20.0, 30.0, 600.0]));
        Prank::ALL.into_iter().for_each(|prank| to.stat(Stat::mark(prank.mark())));
        to.command(PRANK, Self::play);
        to.action(Action::new(name!("caper"), GLIM).replanning(), Self::caper, |_, _, _, _| Ok(()));
    }
}

impl Pranks {
    fn play(&mut self, context: &mut Context, Which { prank, at }: Which) -> Result<(), Refusal> {
        let at = in_habitat(context, at)?;
        let near = context.near(at, Prank::REACH).filter(|seen| seen.kind == GLIM);
        let caught: Vec<_> = near.map(|seen| seen.id).collect();
        let whom = match caught[..] {
            [] => return Err(Refusal::Invalid("no glim is near enough".into())),
            [one] => context.name(one),
            [one, other] => format!("{} and {}", context.name(one), context.name(other)),
            [one, ..] => format!("{} and {} others", context.name(one), caught.len() - 1),
        };
        self.wait.begin(context)?;
        let cheer = if prank == Prank::Boo { -0.1 } else { 0.2 };
        for &glim in &caught {
            context.modify(glim, Modifier::add(prank.mark(), PRANK, 1.0).lasting(prank.seconds()));
            context.modify(glim, Modifier::add(MOOD, PRANK, cheer).lasting(60.0));
            if prank == Prank::Float {
                context.modify(glim, Modifier::add(FLIGHT, PRANK, 0.9).lasting(prank.seconds()));
            }
            context.startle(glim);
        }
        let event = Event::about(PRANK, caught[0]).at(at).label(prank.mark());
        context.emit(event.told(0.4, prank.tell(&whom)));
        self.playing = Some(Playing { prank, at, began: context.tick(), caught });
        fill(context, POINTS);
        Ok(())
    }

    fn caper(&mut self, context: &mut Context, me: &Me) -> Outcome<Option<Plan>> {
        let Some(Playing { prank, at, began, caught }) = &self.playing else { return Ok(None) };
        let since_s = seconds(context.tick().saturating_sub(*began));
        if since_s >= prank.seconds() {
            self.playing = None;
            return Ok(None);
        }
        let Some(place) = caught.iter().position(|&glim| glim == me.id) else { return Ok(None) };
        let here = me.body.at;
        let plan = match prank {
            Prank::Dance => {
                let radius = (0.2 * caught.len() as f32).clamp(1.5, Prank::REACH);
                let turns = place as f32 / caught.len() as f32;
                let angle = std::f32::consts::TAU * turns + 1.6 * since_s / radius;
                let spot = *at + radius * vec2(libm::cosf(angle), libm::sinf(angle));
                Plan::new(URGE, "I can't stop my feet!").target(spot).reach(0.3).haste(1.8)
            }
            // It comes down where it went up, and before its flight ends.
            Prank::Float if since_s > prank.seconds() - 5.0 => {
                Plan::new(2.0, "Coming down. Gently, please.").seconds(1.0)
            }
            Prank::Float => {
                let altitude = context.random.between(1.8, 3.0);
                Plan::new(2.0, "I can see my nest from here!").altitude(altitude).seconds(1.0)
            }
            Prank::Boo => {
                let away = (here - *at).normalize_or(me.body.heading);
                Plan::new(URGE, "Aaah!").target(here + 5.0 * away).haste(2.2)
            }
            Prank::Puff => {
                let spot = here + 2.0 * context.random.direction();
                Plan::new(URGE, "Was it something I ate?").target(spot).haste(0.4)
            }
            Prank::Dye => {
                let spot = *at + 4.0 * context.random.direction();
                Plan::new(URGE, "Look at me! Look at me!").target(spot).haste(2.0)
            }
        };
        let is_safe = plan.place().is_none_or(|spot| context.ground(spot).is_safe());
        Ok(Some(if is_safe { plan } else { plan.target(Target::Here).seconds(1.0) }))
    }
}
