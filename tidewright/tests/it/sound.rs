//! The sound follows the simulated world.

use tidewright::camera::Orbit;
use tidewright::sound::{Listener, Sound, Volumes};
use tidewright::{Command, World};

use crate::{gpu, script};

/// The decibels of each fifth of a second in a scene. With `is_listened_to` off, the sound is told
/// the weather at the start and nothing after.
fn levels(scene: &str, first: &[Command], frames: usize, is_listened_to: bool) -> Vec<f32> {
    let mut world = World::new(gpu(), script(scene).setup, 64).unwrap();
    let (mut sound, mut recorder) = Sound::offline(3);
    sound.set_volumes(Volumes { music: 0.0, ..Volumes::default() });
    recorder.set_rate(16_000);
    let frame = |index| {
        let mut encoder = gpu().encoder();
        if is_listened_to || index == 0 {
            for tick in 0..12 {
                let commands = if index + tick == 0 { first } else { &[] };
                sound.heed(commands);
                world.tick(&mut encoder, commands).unwrap();
            }
            let view = Orbit::default().view(world.coast(), 0.0, 1.6);
            let listener = Listener { view, pail: Default::default(), remembrance: 0.0 };
            sound.update(&mut encoder, &mut world, &listener);
        }
        gpu().queue.submit([encoder.finish()]);
        gpu().wait().unwrap();
        let mut samples = [0.0; 3200];
        recorder.record(&mut samples, 1);
        10.0 * (samples.iter().map(|sample| sample * sample).sum::<f32>() / 3200.0).log10()
    };
    (0..frames).map(frame).collect()
}

fn greatest_rise(from: &[f32], to: &[f32]) -> f32 {
    from.iter().zip(to).map(|(from, to)| to - from).fold(0.0, f32::max)
}

#[test]
fn the_surf_is_heard_when_the_waves_arrive() {
    let swell = [Command::Sea { level: None, swell: Some(1.5.into()), over: 1 }];
    let [unheard, heard] = [false, true].map(|on| levels("beach = 'plain'", &swell, 40, on));
    assert!(greatest_rise(&unheard[..5], &heard[..5]) < 0.5, "{unheard:?} {heard:?}");
    assert!(greatest_rise(&unheard, &heard) > 6.0, "{unheard:?} {heard:?}");
}

#[test]
fn a_tide_begins_with_the_bell() {
    let [sandbox, novena] = ["slack-water", "novena"]
        .map(|mode| levels(&format!("mode = '{mode}'\nbeach = 'plain'"), &[], 2, true));
    assert!(greatest_rise(&sandbox, &novena) > 12.0, "{sandbox:?} {novena:?}");
}
