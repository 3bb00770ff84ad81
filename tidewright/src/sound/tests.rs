//! Renders the sound offline, and measures it.

use realfft::RealFftPlanner;

use super::cues::{Event, Peal};
use super::glims::{Call, Voice};
use super::scene::{Touch, Work};
use super::signal::Stereo;
use super::*;
use crate::content::{TOOLS, Tool};

const RATE_HZ: usize = 48_000;
const NO_MUSIC: Volumes = Volumes { master: 0.8, music: 0.0, effects: 0.8 };

struct Studio(Sound, Recorder);

impl Studio {
    fn new(volumes: Volumes) -> Self {
        let (mut sound, recorder) = Sound::offline(7);
        sound.set_volumes(volumes);
        Self(sound, recorder)
    }

    /// The left ear's samples, while the world moves.
    fn record(&mut self, seconds: f32) -> Vec<f32> {
        let frame = |_| {
            self.0.scene.beat += 1;
            self.0.publish();
            self.record_still(0.02)
        };
        (0..(seconds * 50.0).round() as usize).flat_map(frame).collect()
    }

    fn record_still(&mut self, seconds: f32) -> Vec<f32> {
        let mut samples = vec![0.0; 2 * (seconds * RATE_HZ as f32).round() as usize];
        self.1.record(&mut samples, 2);
        samples.into_iter().step_by(2).collect()
    }

    fn play(&mut self, event: Event) {
        self.0.mixer.as_mut().unwrap().play(event);
    }

    fn hold(&mut self, tool: Tool, wetness: f32) {
        self.0.scene.work = Some(Work { tool, effort: 0.85, touch: Touch { wetness, pan: 0.0 } });
    }
}

/// What a change adds to the sound. The layers draw their own random numbers, so the rest cancels.
fn added(seconds: f32, change: impl Fn(&mut Studio)) -> Vec<f32> {
    let [mut plain, mut changed] = [NO_MUSIC; 2].map(Studio::new);
    assert_eq!(plain.record(0.2), changed.record(0.2));
    change(&mut changed);
    changed.record(seconds).iter().zip(plain.record(seconds)).map(|(a, b)| a - b).collect()
}

fn decibels(samples: &[f32]) -> f32 {
    10.0 * (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32)
        .log10()
}

fn peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|sample| sample.is_finite()));
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The pitch that has half the power below it.
fn middle_hz(samples: &[f32]) -> f32 {
    let transform = RealFftPlanner::new().plan_fft_forward(samples.len());
    let mut bins = transform.make_output_vec();
    transform.process(&mut samples.to_vec(), &mut bins).unwrap();
    let mut left = bins.iter().map(|bin| bin.norm_sqr()).sum::<f32>() / 2.0;
    let middle = bins.iter().position(|bin| {
        left -= bin.norm_sqr();
        left <= 0.0
    });
    (middle.unwrap() * RATE_HZ) as f32 / samples.len() as f32
}

/// The largest fourth difference. Low tones leave next to nothing in it; a step leaves thrice its size.
fn roughness(samples: &[f32]) -> f32 {
    let differences = samples.windows(5).map(|s| s[0] - 4.0 * (s[1] + s[3]) + 6.0 * s[2] + s[4]);
    peak(&differences.collect::<Vec<_>>())
}

fn every_event() -> Vec<Event> {
    use Cue::*;
    let cues = [Hover, Click, Back, Refuse, Notice, Objective, Undo, Redo, Shutter, Ending];
    let peals = [Peal::Ebb, Peal::Flood, Peal::Passed, Peal::Failed];
    let calls = [Call::Giggle, Call::Squeak, Call::Coo, Call::Babble, Call::Munch, Call::Sigh];
    let deeds = [Event::TurnOut, Event::ToyDown, Event::ToyUp];
    (cues.map(Event::Cue).into_iter())
        .chain(peals.map(|peal| Event::Peal(peal, 5)))
        .chain(deeds.map(|deed| deed(Touch { wetness: 0.5, pan: 0.0 })))
        .chain([Event::Collapse(1.0)])
        .chain(calls.map(|call| Event::Glim(Voice { call, pitch: 1.0, gain: 1.0, pan: 0.0 })))
        .collect()
}

#[test]
fn each_band_of_the_swash_sounds_at_its_own_pitch() {
    for (band, wanted_hz) in [(0, 150.0..400.0), (1, 600.0..1300.0), (2, 2100.0..4500.0)] {
        let heard = added(1.0, |studio| studio.0.scene.swash[band] = Stereo::splat(0.8));
        assert!(wanted_hz.contains(&middle_hz(&heard)), "{band}: {} Hz", middle_hz(&heard));
        assert!((-36.0..-16.0).contains(&decibels(&heard)), "{band}: {} dB", decibels(&heard));
    }
}

#[test]
fn every_tool_is_about_as_loud_and_wet_sand_is_duller() {
    for tool in TOOLS.iter().map(|spec| spec.tool).filter(|&tool| tool != Tool::Adorn) {
        let [dry, wet] =
            [0.05, 0.95].map(|wetness| added(1.0, |studio| studio.hold(tool, wetness)));
        let levels = [&dry, &wet].map(|heard| decibels(heard));
        assert!(levels.iter().all(|level| (-33.0..-22.0).contains(level)), "{tool:?}: {levels:?}");
        let pitches = [&dry, &wet].map(|heard| middle_hz(heard));
        assert!(pitches[1] < 0.8 * pitches[0], "{tool:?}: {pitches:?}");
    }
}

#[test]
fn every_event_is_heard_and_begins_from_nothing() {
    for (index, event) in every_event().into_iter().enumerate() {
        let heard = added(0.3, |studio| studio.play(event));
        assert!((0.01..0.6).contains(&peak(&heard)), "{index}: {}", peak(&heard));
        assert!(peak(&heard[..4]) < 0.03 * peak(&heard), "{index}");
    }
}

#[test]
fn music_bells_and_changes_of_volume_have_no_clicks() {
    let bells = added(4.0, |studio| studio.play(Event::Peal(Peal::Passed, 5)));
    assert!(roughness(&bells) < 1e-3, "{}", roughness(&bells));

    let only_music = Volumes { master: 0.8, music: 0.8, effects: 0.0 };
    let mut studio = Studio::new(only_music);
    let mut heard = studio.record(12.0);
    studio.0.set_volumes(Volumes { master: 0.0, ..only_music });
    heard.extend(studio.record(0.3));
    studio.0.set_volumes(only_music);
    studio.0.scene.night = 1.0;
    heard.extend(studio.record(16.0));
    assert!((-33.0..-24.0).contains(&decibels(&heard)), "{} dB", decibels(&heard));
    assert!(roughness(&heard) < 2e-4, "{}", roughness(&heard));
}

#[test]
fn everything_at_once_does_not_clip() {
    let mut studio = Studio::new(Volumes { master: 9.0, music: 1.0, effects: 1.0 });
    (studio.0.scene.swash, studio.0.scene.swell) = ([Stereo::ONE; 3], 3.0);
    studio.hold(Tool::Pat, 1.0);
    let mut heard = Vec::new();
    for _ in 0..4 {
        (0..9).for_each(|_| studio.play(Event::TurnOut(Touch::default())));
        every_event().into_iter().for_each(|event| studio.play(event));
        heard.extend(studio.record(0.3));
    }
    assert!((0.6..0.9).contains(&peak(&heard)), "{}", peak(&heard));
}

#[test]
fn no_volume_is_silence() {
    for master in [0.0, -1.0, f32::NAN] {
        let mut studio = Studio::new(Volumes { master, ..Volumes::default() });
        studio.0.cue(Cue::Click);
        assert!(peak(&studio.record(0.2)) < 1e-9);
    }
}

#[test]
fn a_tool_stops_when_the_world_does() {
    let [mut idle, mut digging] = [NO_MUSIC; 2].map(Studio::new);
    digging.hold(Tool::Shovel, 0.5);
    let [idle, dug] = [&mut idle, &mut digging].map(|studio| {
        studio.record(0.2);
        studio.record_still(2.5)
    });
    let tool: Vec<_> = dug.iter().zip(idle).map(|(a, b)| a - b).collect();
    assert!(decibels(&tool[2 * RATE_HZ..]) < decibels(&tool[..RATE_HZ / 2]) - 40.0);
}

#[test]
fn another_device_plays_the_same_pitch() {
    let heard = added(0.5, |studio| studio.0.cue(Cue::Click));
    let [mut plain, mut clicked] = [NO_MUSIC; 2].map(Studio::new);
    clicked.0.cue(Cue::Click);
    let [plain, clicked] = [&mut plain, &mut clicked].map(|studio| {
        studio.1.set_rate(2 * RATE_HZ as u32);
        studio.record(0.5)
    });
    let fast: Vec<_> = clicked.iter().zip(plain).map(|(a, b)| a - b).collect();
    assert!((2.0 * middle_hz(&fast) / middle_hz(&heard) - 1.0).abs() < 0.03);
}
