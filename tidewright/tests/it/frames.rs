//! What a frame may not do, and what a new beach need not do again.

use std::cell::RefCell;

use glam::vec2;
use tidewright::World;
use tidewright::camera::Orbit;
use tidewright::headless::Photographer;
use tidewright::play::{Input, Screen};
use winit::keyboard::KeyCode;

use crate::player::{FORMAT, FRAME, PRESS, Player, RELEASE};
use crate::{gpu, script};

const SIZE: [u32; 2] = [256, 160];

thread_local! {
    static CALLS: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Hears wgpu's own log of its calls, on each thread that listens.
struct Listener;

impl log::Log for Listener {
    fn enabled(&self, about: &log::Metadata) -> bool {
        about.target().starts_with("wgpu_core::device")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            CALLS.with_borrow_mut(|calls| {
                calls.iter_mut().for_each(|calls| calls.push(record.args().to_string()))
            });
        }
    }

    fn flush(&self) {}
}

/// The calls that make an object or wait for the GPU. An encoder does not count, nor does the
/// scratch memory that wgpu finds for each of the queue's writes.
fn costly_calls(work: impl FnOnce()) -> Vec<String> {
    _ = log::set_logger(&Listener);
    log::set_max_level(log::LevelFilter::Trace);
    CALLS.set(Some(Vec::new()));
    work();
    let mut calls = CALLS.take().unwrap();
    calls.retain(|call| call.contains("::create_") || call.starts_with("Device::poll Wait"));
    calls.retain(|call| !call.contains("_command_encoder") && !call.contains("_staging_buffer"));
    calls
}

fn screen() -> wgpu::TextureView {
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
    let descriptor = sandfield::gpu::describe_texture("screen", SIZE, FORMAT, usage);
    gpu().device.create_texture(&descriptor).create_view(&Default::default())
}

/// Pours, undoes, redoes and undoes again, with a frame after each input.
fn pour_and_undo(player: &mut Player, screen: Option<&wgpu::TextureView>) -> Vec<String> {
    let tap = |key| vec![Input::Key(key, true), Input::Key(key, false)];
    let point = |x| vec![Input::Pointer(vec2(x, 88.0))];
    let [undo, redo] = [KeyCode::KeyZ, KeyCode::KeyY].map(tap);
    let acts = [point(124.0), vec![PRESS], point(132.0), vec![RELEASE], undo.clone(), redo, undo];
    let mut calls = Vec::new();
    for inputs in acts {
        inputs.into_iter().for_each(|input| player.app.input(input));
        calls.extend(costly_calls(|| _ = player.app.frame(FRAME, screen).unwrap()));
        gpu().wait().unwrap();
    }
    assert!(player.play().world().can_redo(), "nothing was poured and undone");
    calls
}

#[test]
fn a_frame_makes_nothing_and_never_waits_while_the_player_builds_undoes_and_is_saved() {
    let waits = costly_calls(|| gpu().wait().unwrap());
    assert_eq!(waits.len(), 1, "a wait must be heard");
    let (mut player, screen) = (crate::controls::player("mode = 'endless-sand'", 64), screen());
    player.resize(SIZE, 1.0);
    player.tap(KeyCode::Digit2, 1);
    for _ in 0..3 {
        pour_and_undo(&mut player, None);
    }
    let first_drawn = pour_and_undo(&mut player, Some(&screen));
    assert!(first_drawn.iter().any(|call| call.contains("create_compute_pipeline")));
    assert_eq!(pour_and_undo(&mut player, Some(&screen)), [""; 0]);

    // The first autosave is like any other, however much is in the air.
    player.act(&[PRESS], 14);
    let calls = costly_calls(|| {
        player.app.save_work().unwrap();
        assert!(player.app.is_saving());
    });
    assert_eq!(calls, [""; 0]);
    player.act(&[RELEASE], 1);
    player.settle();
    player.act(&[PRESS], 2);
    assert_eq!(costly_calls(|| assert!(player.app.save_work().unwrap())), [""; 0]);
    player.act(&[RELEASE], 1);

    // The menu's beach takes over the renderer, and compiles nothing.
    player.resize([1280, 720], 1.0);
    player.tap(KeyCode::Escape, 3);
    let calls = costly_calls(|| {
        player.click("Menu");
        player.settle();
        player.resize(SIZE, 1.0);
        player.frame(FRAME, Some(&screen));
    });
    assert_eq!(player.app.screen(), Screen::Menu);
    assert_eq!(calls.iter().find(|call| call.contains("_pipeline ->")), None);
}

#[test]
fn a_renderer_that_turns_to_another_beach_draws_it_as_a_new_one_would() {
    let [mut first, mut second] = ["beach = 'cove'\nhour = 20", "seed = 2"]
        .map(|text| World::new(gpu(), script(text).setup, 64).unwrap());
    let photographer = |world: &_| Photographer::new(gpu(), world, Orbit::default(), SIZE).unwrap();
    let wanted = photographer(&second).film(&mut second).unwrap();
    let mut used = photographer(&first);
    assert!(used.film(&mut first).unwrap() != wanted);
    used.turn_to(&second).unwrap();
    assert!(used.film(&mut second).unwrap() == wanted);
}
