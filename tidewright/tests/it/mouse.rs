//! Playing by injected input, with the interface laid out as in a window.

use std::time::Duration;

use glam::{Vec2, Vec3Swizzles, vec2};
use tidewright::play::{Input, Play};
use tidewright::world::{Phase, Setup};
use winit::event::MouseButton::{Left, Right};
use winit::keyboard::KeyCode;

use crate::{gpu, script};

const SIZE: [u32; 2] = [1280, 720];
const MIDDLE: Vec2 = vec2(640.0, 400.0);

struct Player {
    play: Play,
    interface: egui::Context,
}

impl Player {
    fn new(setup: Setup) -> Self {
        let play = Play::new(gpu(), setup, 96, wgpu::TextureFormat::Rgba8Unorm).unwrap();
        let interface = egui::Context::default();
        interface.set_fonts(tidewright::play::fonts());
        let mut player = Self { play, interface };
        player.act(&[Input::Pointer(MIDDLE)], 3);
        player
    }

    /// Gives the inputs, then plays so many twentieths of a second. Returns the pail's volume.
    fn act(&mut self, inputs: &[Input], frames: u32) -> f64 {
        inputs.iter().for_each(|&input| self.play.input(input));
        for _ in 0..frames {
            let mut encoder = gpu().encoder();
            self.play.advance(&mut encoder, Duration::from_millis(50), SIZE).unwrap();
            gpu().queue.submit([encoder.finish()]);
            gpu().wait().unwrap();
            let screen =
                egui::Rect::from_min_size(egui::Pos2::ZERO, SIZE.map(|side| side as f32).into());
            let events = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
            let mut laid_out =
                self.interface.run_ui(events, |ui| assert!(self.play.interface(ui).unwrap()));
            laid_out.textures_delta.clear();
        }
        self.play.readings().stores.pail.volume_m3
    }

    fn tap(&mut self, key: KeyCode, frames: u32) {
        self.act(&[Input::Key(key, true), Input::Key(key, false)], frames);
    }

    fn aim(&self) -> Vec2 {
        self.play.aim().expect("the pointer is on the beach").xz()
    }
}

#[test]
fn the_mouse_digs_where_it_points_and_stops_when_it_should() {
    let mut player = Player::new(script("mode = 'novena'").setup);
    let (aim, full) = (player.aim(), player.act(&[], 1));
    let digging = player.act(&[Input::Button(Left, true)], 15);
    assert!(digging > full + 0.5, "the pail holds {digging}");
    assert!(player.aim().distance(aim) < 0.001, "the working point crept");

    let stopped = player.act(&[Input::FocusLost], 4);
    assert_eq!(player.act(&[], 4), stopped, "the stroke ran on");
    let on_the_rack =
        [Input::Pointer(vec2(640.0, 670.0)), Input::Button(Left, true), Input::Button(Left, false)];
    assert_eq!(player.act(&on_the_rack, 4), stopped, "a click went through the interface");

    let orbit = [
        Input::Pointer(vec2(300.0, 400.0)),
        Input::Button(Right, true),
        Input::Pointer(vec2(900.0, 400.0)),
    ];
    assert_eq!(player.act(&orbit, 8), stopped, "orbiting dug");
    player.act(&[Input::Button(Right, false), Input::Pointer(MIDDLE)], 3);
    assert!(player.aim().distance(aim) > 2.0, "the camera did not turn");

    player.tap(KeyCode::Escape, 1);
    let ticks = player.play.world().ticks();
    player.tap(KeyCode::KeyR, 2);
    assert_eq!(player.play.world().ticks(), ticks, "time ran in the pause");
    player.tap(KeyCode::Escape, 1);
    assert!(matches!(player.play.world().phase(), Phase::Ebb { .. }));
    player.tap(KeyCode::KeyR, 1);
    assert!(matches!(player.play.world().phase(), Phase::Flood { .. }));
}

#[test]
fn a_ring_wall_closes_round_the_middle_of_the_view() {
    let mut player = Player::new(script("mode = 'endless-sand'").setup);
    let centre = tidewright::camera::Orbit::default().target;
    player.tap(KeyCode::Digit6, 1);
    player.act(&[Input::Pointer(vec2(800.0, 380.0))], 3);
    let radius_m = player.aim().distance(centre);
    player.act(&[Input::Key(KeyCode::KeyC, true), Input::Button(Left, true)], 1);
    // A diamond, much wider than the ring.
    for pixel in [[640.0, 300.0], [200.0, 380.0], [640.0, 560.0], [1100.0, 380.0], [640.0, 300.0]] {
        player.act(&[Input::Pointer(pixel.into())], 4);
    }
    let mut encoder = gpu().encoder();
    let ring = (0..8).map(|n| centre + radius_m * Vec2::from_angle(n as f32 * 0.785));
    let world = player.play.world_mut();
    let probes: Vec<_> = ring
        .map(|at| (world.coast().height_m(at), world.probe(&mut encoder, at).unwrap()))
        .collect();
    gpu().queue.submit([encoder.finish()]);
    for (untouched_m, probe) in probes {
        let ground = probe.wait(gpu()).unwrap();
        assert!(ground.ground_m > f64::from(untouched_m) + 0.25, "{ground:?}");
    }
}

#[test]
fn a_mould_is_held_to_fill_and_clicked_to_cast() {
    let mut player = Player::new(script("mode = 'endless-sand'").setup);
    player.tap(KeyCode::Digit5, 1);
    player.act(&[Input::Button(Left, true)], 30);
    player.act(&[Input::Button(Left, false)], 2);
    assert!(player.play.readings().stores.mould.volume_m3 > 2.0);
    // The surf itself raises a little sand.
    assert!(player.play.readings().tally.remembrance < 2.0);
    player.act(&[Input::Button(Left, true), Input::Button(Left, false)], 8);
    assert_eq!(player.play.readings().stores.mould.volume_m3, 0.0);
    let first = player.play.readings().tally.remembrance;
    assert!(first > 30.0);

    player.act(&[Input::Pointer(vec2(300.0, 400.0))], 3);
    player.tap(KeyCode::KeyF, 8);
    assert!(player.play.readings().tally.remembrance > 1.8 * first, "the cast was not repeated");
}

#[test]
fn a_toy_is_clicked_down_dragged_and_deleted() {
    let mut player = Player::new(script("beach = 'plain'").setup);
    let click = [Input::Button(Left, true), Input::Button(Left, false)];
    let toys = |player: &Player| player.play.readings().toys.clone();
    player.tap(KeyCode::Digit0, 1);
    player.tap(KeyCode::Digit0, 1);
    player.act(&click, 4);
    let [placed] = toys(&player)[..] else { panic!("{:?}", toys(&player)) };
    assert_eq!(placed.toy, "Parasol");
    assert!(glam::Vec3::from(placed.foot_m).xz().distance(player.aim()) < 0.02);

    let canopy = MIDDLE - vec2(0.0, 55.0);
    player.act(&[Input::Pointer(canopy)], 3);
    player.act(&click, 4);
    assert_eq!(toys(&player), [placed], "a click moved it");
    player.act(&[Input::Button(Left, true)], 1);
    player.act(&[Input::Pointer(canopy + vec2(200.0, 0.0))], 4);
    player.act(&[Input::Button(Left, false)], 4);
    let [moved] = toys(&player)[..] else { panic!("a second toy was placed") };
    assert!((moved.foot_m[0] - placed.foot_m[0]).abs() > 2.0, "{moved:?}");
    assert!((moved.foot_m[2] - placed.foot_m[2]).abs() < 0.1, "{moved:?}");

    player.act(&[Input::Pointer(MIDDLE)], 4);
    player.tap(KeyCode::Delete, 4);
    assert_eq!(toys(&player), [moved], "it followed a free pointer, or went unasked");
    player.act(&[Input::Pointer(MIDDLE + vec2(200.0, -50.0))], 4);
    player.tap(KeyCode::Delete, 4);
    assert_eq!(toys(&player), []);
}
