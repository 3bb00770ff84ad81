//! Listens to the world, and finds the scene and the events in it.

use glam::{Vec2, Vec3};
use sandfield::Column;

use super::cues::{Event, Peal};
use super::glims::Chatter;
use super::scene::{Scene, Touch, Work};
use super::swash;
use crate::camera::View;
use crate::command::Adorning;
use crate::content::{SandUse, Tool};
use crate::noise::{lerp, smoothstep};
use crate::world::{Answer, Phase, Store};
use crate::{Command, World};

/// The ticks between measurements of the swash.
const PROBE_PERIOD: u64 = 4;
/// The ticks after which an answer is given up, as when its frame was never submitted.
const PATIENCE: u64 = 120;
/// The ticks over which a loss of score counts as one collapse.
const COLLAPSE_PERIOD: u64 = 100;
const FIRST_LATE_TIDE: u8 = 7;

/// Who is listening, and what the interface has already read from the world.
#[derive(Clone, Copy, Debug)]
pub struct Listener {
    /// The camera.
    pub view: View,
    /// The pail, whose sand is heard when it is poured.
    pub pail: Store,
    /// The score. When it drops in a flood, something has fallen.
    pub remembrance: f32,
}

type Deed = fn(Touch) -> Event;

#[derive(Default)]
pub(super) struct Ear {
    /// The tool that has worked since the last frame, and its force.
    stroke: Option<(Tool, f32)>,
    /// What else the hand has done since then.
    deed: Option<(Tool, Deed)>,
    hand: Vec2,
    /// What stands under the hand.
    ground: Column,
    asked: Option<Answer<Vec<Column>>>,
    asked_tick: u64,
    heard_tick: u64,
    /// The last reason for the bell, and the tide that it was rung for.
    peal: Option<(Peal, u8)>,
    /// The score that a collapse is measured from, and when that was.
    standing: (f32, u64),
    chatter: Chatter,
}

impl Ear {
    pub fn heed(&mut self, command: &Command) {
        match command {
            Command::Stroke(stroke) => {
                (self.stroke, self.hand) =
                    (Some((stroke.tool, stroke.force.get())), stroke.to.get())
            }
            Command::Scoop { at, .. } => {
                (self.stroke, self.hand) = (Some((Tool::Mould, 0.7)), at.get())
            }
            Command::TurnOut { at, .. } => {
                self.deed = Some((Tool::Mould, Event::TurnOut));
                self.hand = at.get();
            }
            Command::Adorn(Adorning::Place { at, .. }) => {
                self.deed = Some((Tool::Adorn, Event::ToyDown));
                self.hand = at.get();
            }
            Command::Adorn(Adorning::Remove { .. }) => {
                self.deed = Some((Tool::Adorn, Event::ToyUp))
            }
            _ => {}
        }
    }

    /// Brings `scene` up to date, and says what has happened since the last call.
    pub fn listen(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        world: &mut World,
        listener: &Listener,
        scene: &mut Scene,
    ) -> Vec<Event> {
        if let Some(mut columns) = self.measure(encoder, world) {
            self.ground = columns.pop().unwrap_or_default();
            scene.swash = swash::loudness(&columns, &listener.view);
        }
        scene.swell = world.sea().swell;
        scene.altitude = smoothstep(3.0, 40.0, listener.view.eye.y);
        scene.night = smoothstep(4.0, -8.0, world.sun().elevation);
        scene.is_late = world.phase() != Phase::Untimed && world.tide().number >= FIRST_LATE_TIDE;
        // A fast display has frames with no tick, in which the tool is still held.
        if std::mem::replace(&mut self.heard_tick, world.ticks()) != world.ticks() {
            scene.beat = scene.beat.wrapping_add(1);
            let stroke = self.stroke.take().filter(|&(tool, _)| world.can_use(tool));
            scene.work = stroke.and_then(|(tool, force)| self.work(tool, force, listener));
        }
        let deed = self.deed.take().filter(|&(tool, _)| world.can_use(tool));
        let deed = deed.map(|(_, deed)| deed(self.touch(&listener.view)));
        let is_flood = matches!(world.phase(), Phase::Flood { .. });
        let collapse = self.collapse(is_flood, world.ticks(), listener.remembrance);
        let voice = self.chatter.listen(world.life().views(), &listener.view).map(Event::Glim);
        [deed, self.bell(world), collapse, voice].into_iter().flatten().collect()
    }

    /// The swash's columns and then the hand's, when they come.
    fn measure(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        world: &mut World,
    ) -> Option<Vec<Column>> {
        let columns = self.asked.as_mut().and_then(|asked| asked.try_take().ok()?);
        let waited = world.ticks().abs_diff(self.asked_tick);
        self.asked.take_if(|_| columns.is_some() || waited > PATIENCE);
        if self.asked.is_none() && waited >= PROBE_PERIOD {
            let points: Vec<_> = swash::points().chain([self.hand]).collect();
            (self.asked, self.asked_tick) = (world.columns(encoder, &points).ok(), world.ticks());
        }
        columns
    }

    fn touch(&self, view: &View) -> Touch {
        let place = Vec3::new(self.hand.x, self.ground.ground().0 as f32, self.hand.y);
        let flooded = smoothstep(0.0, 0.02, self.ground.water.0 as f32);
        Touch { wetness: flooded.max(self.ground.moisture.0 as f32), pan: swash::pan(view, place) }
    }

    fn work(&self, tool: Tool, force: f32, Listener { view, pail, .. }: &Listener) -> Option<Work> {
        let mut touch = self.touch(view);
        if tool.spec().sand == SandUse::Adds {
            touch.wetness = pail.moisture as f32;
            if !pail.is_bottomless && pail.volume_m3 < 1e-3 {
                return None;
            }
        }
        Some(Work { tool, effort: lerp(0.55, 1.0, force.clamp(0.0, 1.0)), touch })
    }

    fn bell(&mut self, world: &World) -> Option<Event> {
        let peal = match world.phase() {
            Phase::Briefing | Phase::Ebb { .. } => Some(Peal::Ebb),
            Phase::Flood { .. } => Some(Peal::Flood),
            Phase::Over if world.verdict()?.passed => Some(Peal::Passed),
            Phase::Over => Some(Peal::Failed),
            Phase::Untimed => None,
        };
        let now = peal.map(|peal| (peal, world.tide().number));
        let (peal, tide) = std::mem::replace(&mut self.peal, now).ne(&now).then_some(now)??;
        Some(Event::Peal(peal, tide))
    }

    fn collapse(&mut self, is_flood: bool, now: u64, remembrance: f32) -> Option<Event> {
        let (before, waited) = (self.standing.0, now.abs_diff(self.standing.1));
        if is_flood && waited < COLLAPSE_PERIOD {
            return None;
        }
        self.standing = (remembrance, now);
        let lost = (before - remembrance) / before.max(100.0);
        (is_flood && lost > 0.012).then(|| Event::Collapse(smoothstep(0.012, 0.1, lost)))
    }
}

#[cfg(test)]
mod tests {
    use super::Ear;

    #[test]
    fn a_sudden_loss_in_a_flood_is_heard_once_and_slow_wear_is_not() {
        let falls = |is_flood: bool, score: fn(u64) -> f32| {
            let mut ear = Ear::default();
            (0..900).filter_map(|tick| ear.collapse(is_flood, tick, score(tick))).count()
        };
        let sudden = |tick| if tick < 450 { 500.0 } else { 420.0 };
        assert_eq!([falls(true, sudden), falls(false, sudden)], [1, 0]);
        assert_eq!(falls(true, |tick| 500.0 - 0.03 * tick as f32), 0);
    }
}
