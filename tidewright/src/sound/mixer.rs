//! The layers, the reverb and the limiter, as kira's tracks.

use std::convert::Infallible;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use kira::backend::{Backend, Renderer};
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::effect::Effect;
use kira::effect::reverb::ReverbBuilder;
use kira::info::Info;
use kira::sound::SoundData;
use kira::track::{MainTrackBuilder, SendTrackBuilder, SendTrackHandle, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Frame, Mix};

use super::Volumes;
use super::cues::Event;
use super::gulls::Gulls;
use super::note::{MOST_NOTES, Note, Notes};
use super::pad::Pad;
use super::scene::Scene;
use super::signal::{Block, Stereo};
use super::surf::Surf;
use super::tools::Tools;
use super::wind::Wind;
use crate::noise::Random;

const BLOCK_FRAMES: usize = 64;
const FIRST_RATE_HZ: u32 = 48_000;
/// How long the world may stand still before its water and tools fall silent.
const STALE_S: f32 = 0.4;
/// Makes the default volumes a little louder than the gains that the layers are written in.
const MAKE_UP: f32 = 3.0;
/// Inaudible, but it keeps the reverb's tail out of denormal numbers, which are slow.
const FLOOR: f32 = 1e-15;

/// One kind of sound.
pub(super) trait Layer: Send + 'static {
    /// Adds to a block, or begins notes that will.
    fn play(&mut self, scene: &Scene, block: &mut Block, notes: &mut Notes, random: &mut Random);
}

/// Plays the notes that the game's thread sends.
impl Layer for Receiver<Note> {
    fn play(&mut self, _: &Scene, _: &mut Block, notes: &mut Notes, _: &mut Random) {
        self.try_iter().for_each(|note| notes.begin(note));
    }
}

/// A layer as a sound of kira's.
struct Player {
    layer: Box<dyn Layer>,
    volume: fn(Volumes) -> f32,
    scenes: CommandReader<Scene>,
    scene: Scene,
    still_s: f32,
    notes: Notes,
    random: Random,
    gain: f32,
}

impl kira::sound::Sound for Player {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        if let Some(scene) = self.scenes.read() {
            self.still_s = if scene.beat == self.scene.beat { self.still_s } else { 0.0 };
            self.scene = scene;
        }
        let mut frames = [Stereo::ZERO; BLOCK_FRAMES];
        let mut block = Block { frames: &mut frames[..out.len()], rate_hz: dt.recip() as f32 };
        self.still_s += block.seconds();
        if self.still_s > STALE_S {
            (self.scene.swash, self.scene.work) = Default::default();
        }
        self.layer.play(&self.scene, &mut block, &mut self.notes, &mut self.random);
        self.notes.play(&mut block, &mut self.random);

        let loudness = |volume: f32| if volume > 0.0 { volume.min(1.0).powi(2) } else { 0.0 };
        let volumes = self.scene.volumes;
        let goal = MAKE_UP * loudness(volumes.master) * loudness((self.volume)(volumes)) + FLOOR;
        for (out, frame) in out.iter_mut().zip(frames) {
            self.gain += (goal - self.gain) * dt as f32 / 0.05;
            *out = Frame::new(frame.x * self.gain + FLOOR, frame.y * self.gain + FLOOR);
        }
    }

    fn finished(&self) -> bool {
        false
    }
}

impl SoundData for Player {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn kira::sound::Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

/// Turns loud passages down, and rounds off what is left, so no sample reaches full scale.
#[derive(Default)]
struct Limiter {
    peak: f32,
    excess: f32,
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        const KNEE: f32 = 0.6;
        const ROOM: f32 = 0.3;
        let round = |sample: f32| match sample.abs() - KNEE {
            over if over > 0.0 => (KNEE + ROOM * (over / ROOM).tanh()).copysign(sample),
            _ => sample,
        };
        for frame in frames {
            let decayed = self.peak * (1.0 - dt as f32 / 0.3);
            self.peak = decayed.max(frame.left.abs()).max(frame.right.abs()).max(KNEE);
            self.excess += (self.peak / KNEE - 1.0 + FLOOR - self.excess) * dt as f32 / 0.002;
            let lowered = *frame / (1.0 + self.excess);
            *frame = Frame::new(round(lowered.left), round(lowered.right));
        }
    }
}

/// A backend that only hands the renderer over, to the speakers or to whoever records.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), FIRST_RATE_HZ))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// Where the samples come out.
pub struct Recorder(Renderer);

impl Recorder {
    /// Changes the frames in a second, which are 48,000 to begin with.
    pub fn set_rate(&mut self, hz: u32) {
        self.0.on_start_processing();
        self.0.on_change_sample_rate(hz.max(4000));
    }

    /// Plays on, into frames of `channels` samples each.
    pub fn record(&mut self, samples: &mut [f32], channels: u16) {
        let channels = channels.max(1);
        let whole = samples.len() - samples.len() % usize::from(channels);
        self.0.on_start_processing();
        self.0.process(&mut samples[..whole], channels);
    }
}

/// The game's end of the sound.
pub(super) struct Mixer {
    scenes: Vec<CommandWriter<Scene>>,
    /// Notes for close at hand, and for far off in the reverb.
    notes: [SyncSender<Note>; 2],
    random: Random,
    /// A track ends with its handle.
    _tracks: (SendTrackHandle, Vec<TrackHandle>),
}

impl Mixer {
    pub fn new(seed: u32) -> (Self, Recorder) {
        const HAS_ROOM: &str = "a new mixer has room for its few tracks";
        let limiter = Box::new(Limiter::default());
        let Ok(mut manager) = AudioManager::<Handover>::new(AudioManagerSettings {
            main_track_builder: MainTrackBuilder::new().with_built_effect(limiter),
            internal_buffer_size: BLOCK_FRAMES,
            ..AudioManagerSettings::default()
        });
        // This feedback takes 2.9 s to fall by 60 dB.
        let reverb = ReverbBuilder::new().feedback(0.928).damping(0.45).mix(Mix::WET);
        let hall = manager.add_send_track(SendTrackBuilder::new().with_effect(reverb));
        let hall = hall.expect(HAS_ROOM);

        let [(near, near_notes), (far, far_notes)] = [(); 2].map(|()| sync_channel(MOST_NOTES));
        let [music, effects]: [fn(Volumes) -> f32; 2] = [|all| all.music, |all| all.effects];
        // Each layer, its volume, and the decibels of it that go to the reverb.
        let layers: [(Box<dyn Layer>, _, f32); 7] = [
            (Box::new(Surf::default()), effects, -60.0),
            (Box::new(Wind::default()), effects, -60.0),
            (Box::new(Tools::default()), effects, -32.0),
            (Box::new(near_notes), effects, -26.0),
            (Box::new(far_notes), effects, -9.0),
            (Box::new(Gulls::default()), effects, -12.0),
            (Box::new(Pad::default()), music, -6.0),
        ];
        let mut random = Random(seed);
        let (mut scenes, mut tracks) = (Vec::new(), Vec::new());
        for (layer, volume, reverb_db) in layers {
            let (writer, reader) = command_writer_and_reader();
            let track = manager.add_sub_track(TrackBuilder::new().with_send(&hall, reverb_db));
            let mut track = track.expect(HAS_ROOM);
            let player = Player {
                layer,
                volume,
                scenes: reader,
                scene: Scene::default(),
                still_s: 0.0,
                notes: Notes::default(),
                random: Random((random.next() * u32::MAX as f32) as u32),
                gain: 0.0,
            };
            track.play(player).expect(HAS_ROOM);
            scenes.push(writer);
            tracks.push(track);
        }
        let renderer = manager.backend_mut().0.take().expect("the manager starts its backend");
        (Self { scenes, notes: [near, far], random, _tracks: (hall, tracks) }, Recorder(renderer))
    }

    pub fn set_scene(&mut self, scene: Scene) {
        self.scenes.iter_mut().for_each(|writer| writer.write(scene));
    }

    pub fn play(&mut self, event: Event) {
        let queue = &self.notes[usize::from(event.rings())];
        // A full queue means that nothing is playing it.
        event.compose(&mut self.random, &mut |note| _ = queue.try_send(note));
    }
}
