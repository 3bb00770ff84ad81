//! Records a tide's sound, with no window and no speakers: each tool in turn, then the flood.
//!
//! `cargo run --example listen -- FILE.wav [TIDE]`

use std::error::Error;

use glam::vec2;
use tidewright::camera::Orbit;
use tidewright::command::Stroke;
use tidewright::content::{Mode, TIDES, Tool};
use tidewright::gpu::Gpu;
use tidewright::sound::{Listener, Sound};
use tidewright::world::{Phase, Setup};
use tidewright::{Command, World};

const RATE_HZ: u32 = 48_000;
const FRAME_TICKS: u64 = 4;
const TOOLS: [Tool; 8] = {
    use Tool::*;
    [Shovel, Pail, Water, Pat, Drip, Rampart, Carve, Level]
};

/// After ten quiet seconds, each tool works for two and rests for one. Then the tide is called.
fn command(tick: u64) -> Option<Command> {
    if tick == 0 {
        return Some(Command::Begin { is_timed: true });
    }
    let since = tick.checked_sub(600)?;
    let Some(&tool) = TOOLS.get(since as usize / 180) else { return Some(Command::CallTide) };
    let at = vec2((since % 180) as f32 / 40.0 - 1.5, 0.0).into();
    let (radius, force) = (tool.spec().radius_m.into(), tool.spec().force.into());
    let stroke = Stroke { tool, from: at, to: at, radius, force, anchor: 1.0.into() };
    (since % 180 < 120).then_some(Command::Stroke(stroke))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let file = arguments.next().ok_or("name the WAV file to write")?;
    let number: usize = arguments.next().map_or(Ok(5), |number| number.parse())?;
    let tide = TIDES.get(number.wrapping_sub(1)).ok_or("the tides are 1 to 9")?;

    let gpu = Gpu::headless()?;
    let mut world = World::new(&gpu, Setup { mode: Mode::Novena, tide, ..Setup::default() }, 128)?;
    let (mut sound, mut recorder) = Sound::offline(1);
    let mut frame = vec![0.0; 2 * RATE_HZ as usize * FRAME_TICKS as usize / 60];
    let (mut samples, mut frames_after) = (Vec::new(), 0);
    while frames_after < 120 {
        let mut encoder = gpu.encoder();
        for _ in 0..FRAME_TICKS {
            let command = command(world.ticks());
            sound.heed(command.as_slice());
            world.tick(&mut encoder, command.as_slice())?;
        }
        let (stores, score) = (world.stores(&mut encoder), world.tally(&mut encoder)?);
        gpu.queue.submit([encoder.finish()]);
        let listener = Listener {
            view: Orbit::default().view(world.coast(), world.sea().level_m, 1.6),
            pail: stores.wait(&gpu)?.pail,
            remembrance: score.wait(&gpu)?.remembrance,
        };
        let mut encoder = gpu.encoder();
        sound.update(&mut encoder, &mut world, &listener);
        gpu.queue.submit([encoder.finish()]);
        recorder.record(&mut frame, 2);
        samples.extend(frame.iter().flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes()));
        frames_after += u32::from(world.phase() == Phase::Over);
    }
    Ok(std::fs::write(file, [wav_header(samples.len() as u32), samples].concat())?)
}

/// For 16-bit stereo.
fn wav_header(bytes: u32) -> Vec<u8> {
    let tag = |tag: &[u8; 4]| u32::from_le_bytes(*tag);
    let format = [16, 1 | 2 << 16, RATE_HZ, 4 * RATE_HZ, 4 | 16 << 16];
    let head = [tag(b"RIFF"), bytes + 36, tag(b"WAVE"), tag(b"fmt ")];
    let words = head.into_iter().chain(format).chain([tag(b"data"), bytes]);
    words.flat_map(u32::to_le_bytes).collect()
}
