//! The small voices of glims. Only the nearest that has something to say is heard.

use glam::Vec3Swizzles;
use shorelife::Figure;

use super::note::Note;
use super::signal::pitch_hz;
use super::swash;
use crate::camera::View;
use crate::life::{PACE_M, Views, to_metres};
use crate::noise::{Random, smoothstep};

/// Further from the eye than this, a glim is not heard unless it is poked.
const EARSHOT_M: f32 = 16.0;
/// The ticks of life between two calls, so that a crowd is no louder than a pair.
const HUSH: u64 = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Call {
    Giggle,
    Squeak,
    Coo,
    Babble,
    Munch,
    Sigh,
}

#[derive(Clone, Copy)]
pub(super) struct Voice {
    pub call: Call,
    /// As a multiple of an adult's.
    pub pitch: f32,
    pub gain: f32,
    pub pan: f32,
}

impl Call {
    /// What a glim says on going from one state to the next.
    fn between(was: &Figure, is: &Figure) -> Option<Self> {
        let has = |figure: &Figure, mark| figure.marks.iter().any(|its| its.as_str() == mark);
        let gains = |mark| has(is, mark) && !has(was, mark);
        let is_new = was.body.action != is.body.action;
        let begins = is.body.has_arrived && (is_new || !was.body.has_arrived);
        match is.body.action.as_str() {
            _ if gains("poked") => Some(Self::Giggle),
            "flee" if is_new => Some(Self::Squeak),
            "court" | "cuddle" | "nurse" if begins => Some(Self::Coo),
            "talk" | "play" if begins => Some(Self::Babble),
            "eat" | "feast" if begins => Some(Self::Munch),
            "grieve" if begins => Some(Self::Sigh),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Chatter {
    heard_tick: u64,
    called_tick: u64,
}

impl Chatter {
    pub fn listen(&mut self, Views { before, now, .. }: Views, view: &View) -> Option<Voice> {
        if std::mem::replace(&mut self.heard_tick, now.tick) == now.tick {
            return None;
        }
        let is_hushed = now.tick.abs_diff(self.called_tick) < HUSH;
        let voice = |is: &Figure| {
            let call = Call::between(before.figure(is.id)?, is)?;
            let place = to_metres(is.body.at).extend(is.body.ground.height * PACE_M).xzy();
            let gain = match call {
                Call::Giggle => 1.0,
                _ if is_hushed => 0.0,
                _ => 0.7 * smoothstep(EARSHOT_M, 2.0, place.distance(view.eye)),
            };
            let pitch = is.size.clamp(0.4, 2.0).powf(-0.7);
            (gain > 0.0).then(|| Voice { call, pitch, gain, pan: swash::pan(view, place) })
        };
        let glims = now.figures.iter().filter(|it| it.body.kind == shorelife::words::GLIM);
        let loudest = glims.filter_map(voice).max_by(|a, b| a.gain.total_cmp(&b.gain));
        loudest.inspect(|_| self.called_tick = now.tick)
    }
}

impl Voice {
    pub fn compose(self, random: &mut Random, play: &mut dyn FnMut(Note)) {
        // The syllables in semitones, the seconds of each, and how each bends.
        let (syllables, seconds, [from, to]): (&[i32], f32, _) = match self.call {
            Call::Giggle => (&[24, 31, 29, 27], 0.08, [0.7, 1.15]),
            Call::Squeak => (&[31], 0.16, [0.7, 1.5]),
            Call::Coo => (&[19, 24], 0.2, [0.85, 1.08]),
            Call::Babble => (&[22, 24, 19, 27], 0.09, [1.15, 0.92]),
            Call::Munch => (&[12, 10, 12], 0.12, [1.3, 0.7]),
            Call::Sigh => (&[22, 17], 0.35, [1.0, 0.8]),
        };
        for (count, &semitones) in syllables.iter().enumerate() {
            let hz = self.pitch * pitch_hz(semitones) * random.between(0.96, 1.04);
            let note = Note::tone(hz, 0.06 * self.gain).lasting(0.25 * seconds, 1.6 * seconds);
            let note = note.bent(from, to).after(count as f32 * seconds).toward(self.pan);
            [note, note.scaled(2.0, 0.18)].into_iter().for_each(&mut *play);
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, Vec3, vec3};

    use super::*;
    use crate::render::made_up;

    #[test]
    fn a_near_call_is_heard_once_and_only_a_poke_breaks_the_hush_after_it() {
        let mut chatter = Chatter::default();
        let mut hear = |tick, x_m: f32, action: &str, marks: &[&str]| {
            let was = made_up(0, "glim", Vec2::X * x_m);
            let mut is = was.clone();
            is.body.action = action.parse().unwrap();
            is.marks = marks.iter().map(|mark| mark.parse().unwrap()).collect();
            let [before, now] =
                &[was, is].map(|it| shorelife::View { tick, daylight: 1.0, figures: vec![it] });
            let view = View::new(vec3(0.0, 2.0, -4.0), Vec3::ZERO, 1.0);
            chatter.listen(Views { before, now, share: 0.0 }, &view).map(|voice| voice.call)
        };
        assert_eq!(hear(10, 20.0, "talk", &[]), None);
        assert_eq!([0, 1].map(|_| hear(11, 0.0, "talk", &[])), [Some(Call::Babble), None]);
        assert_eq!(hear(12, 0.0, "flee", &[]), None);
        assert_eq!(hear(13, 20.0, "idle", &["poked"]), Some(Call::Giggle));
        assert_eq!(hear(20, 0.0, "flee", &[]), Some(Call::Squeak));
    }
}
