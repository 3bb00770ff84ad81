//! Modules for a shore whose sea lies toward +y. They need no others.

mod beachcombing;
mod crabs;
mod gulls;

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

pub use self::beachcombing::Beachcombing;
use crate::{Command, Context, Id, Info, Module, Name, Refusal, Registrar, name};

/// Kind: it dashes, rests, and keeps out of the water.
pub const CRAB: Name = name!("crab");
/// Kind: it wheels over the sea, and lands on towers.
pub const GULL: Name = name!("gull");
/// Action: a gull has landed, or is settling its last inch.
pub const PERCH: Name = name!("perch");

const DISTURB: Name = name!("disturb");
const CLUTTER: Name = name!("clutter");
const MOST_CLUTTER: usize = 1024;
/// Less water than this is only wet sand.
const WET: f32 = 0.01;
/// Six ways, evenly round.
const AROUND: [Vec2; 6] = [
    vec2(1.0, 0.0),
    vec2(0.5, 0.866),
    vec2(-0.5, 0.866),
    vec2(-1.0, 0.0),
    vec2(-0.5, -0.866),
    vec2(0.5, -0.866),
];

/// The module of crabs and gulls.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Shoreline {
    /// Where the sand was last disturbed, and after which tick.
    disturbed: Option<(Vec2, u64)>,
    clutter: Vec<Vec2>,
}

impl Shoreline {
    /// The command that says that something is at work at a point, until the next tick ends.
    pub fn disturb(at: Vec2) -> Command {
        Command::new(DISTURB, at)
    }

    /// The command that lists up to 1,024 points where things stand that no gull can land on.
    pub fn set_clutter(points: &[Vec2]) -> Command {
        Command::new(CLUTTER, points)
    }

    /// The points that it last listed.
    pub fn clutter(&self) -> &[Vec2] {
        &self.clutter
    }

    /// The way from a disturbance to a point, if that is within `reach`.
    fn alarm(&self, context: &Context, at: Vec2, reach: f32) -> Option<Vec2> {
        let (source, _) = self.disturbed.filter(|&(_, tick)| context.tick() <= tick + 1)?;
        Some(at - source).filter(|way| way.length() < reach)
    }
}

/// Makes up the number of a kind. `add` is given the newcomer's number.
fn keep_up(context: &mut Context, kind: Name, count: usize, add: fn(&mut Context, u32) -> Id) {
    (context.all(kind).len()..count).for_each(|number| _ = add(context, number as u32));
}

impl Module for Shoreline {
    fn info() -> Info {
        Info::new(
            name!("shoreline"),
            &[],
            "Crabs keep above the waterline, and gulls land on towers.",
        )
    }

    fn register(to: &mut Registrar<Self>) {
        to.command(DISTURB, |shoreline, context, at: Vec2| {
            shoreline.disturbed = Some((context.inside(at), context.tick()));
            Ok(())
        });
        to.command(CLUTTER, |shoreline, context, points: Vec<Vec2>| {
            if points.len() > MOST_CLUTTER {
                let (what, found) = ("things in the way".into(), points.len() as u32);
                return Err(Refusal::TooMany { what, found, limit: MOST_CLUTTER as u32 });
            }
            shoreline.clutter = points.into_iter().map(|point| context.inside(point)).collect();
            Ok(())
        });
        crabs::register(to);
        gulls::register(to);
    }
}
