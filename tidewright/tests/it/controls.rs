//! The tools and the camera, by mouse, trackpad, finger and key.

use glam::{Vec2, Vec3Swizzles, vec2};
use tidewright::command::Cast;
use tidewright::content::MOULDS;
use tidewright::content::story::{PAIL_ENTRY, SPIRE_ENTRY};
use tidewright::play::{Input, Launch, Screen};
use tidewright::settings::{Memory, Storage};
use tidewright::world::Phase;
use winit::event::MouseButton::Right;
use winit::event::TouchPhase::{Ended, Moved, Started};
use winit::keyboard::KeyCode;

use crate::player::{FRAME, PRESS, Player, RELEASE};
use crate::{assert_near, gpu, script};

const MIDDLE: Vec2 = vec2(640.0, 400.0);

/// A player who has had the lesson, on the beach that a script's first lines describe.
pub fn player(setup: &str, grid: u32) -> Player {
    let storage = Memory::default();
    storage.write("progress.toml", b"lessons = 99").unwrap();
    let launch = Launch { setup: Some(script(setup).setup), grid: Some(grid) };
    let mut player = Player::new(gpu(), storage, launch);
    player.act(&[Input::Pointer(MIDDLE)], 3);
    player
}

impl Player {
    pub fn aim(&self) -> Vec2 {
        self.play().aim().expect("the pointer is on the beach").xz()
    }

    /// Gives the inputs, plays so many frames, and returns the pail's volume.
    pub fn pail_after(&mut self, inputs: &[Input], frames: u32) -> f64 {
        self.act(inputs, frames);
        self.play().readings().stores.pail.volume_m3
    }

    pub fn remembrance(&self) -> f32 {
        self.play().readings().tally.remembrance
    }

    fn ground_m(&mut self, point: Vec2) -> f32 {
        let mut encoder = self.gpu.encoder();
        let probe = self.app.play_mut().unwrap().world_mut().probe(&mut encoder, point).unwrap();
        self.gpu.queue.submit([encoder.finish()]);
        probe.wait(&self.gpu).unwrap().ground_m as f32
    }
}

#[test]
fn the_mouse_digs_where_it_points_and_stops_when_it_should() {
    let mut player = player("mode = 'novena'", 64);
    let full = player.pail_after(&[], 1);
    assert_eq!(player.pail_after(&[PRESS], 4), full, "a tool worked in the briefing");
    player.act(&[RELEASE], 1);
    player.tap(KeyCode::Enter, 40);
    let aim = player.aim();
    let digging = player.pail_after(&[PRESS, Input::Key(KeyCode::KeyX, true)], 15);
    assert!(digging > full + 0.5, "the pail holds {digging}");
    assert!(player.aim().distance(aim) < 0.001, "the working point crept");

    player.act(&[Input::Key(KeyCode::KeyW, true), Input::FocusLost], 2);
    assert_eq!(player.app.screen(), Screen::Pause, "the clock ran on unwatched");
    let (ticks, orbit) = (player.play().world().ticks(), player.play().orbit());
    player.tap(KeyCode::KeyR, 2);
    assert_eq!(player.play().world().ticks(), ticks, "time ran in the pause");
    player.tap(KeyCode::Escape, 4);
    let stopped = player.pail_after(&[], 1);
    assert_eq!(player.pail_after(&[], 4), stopped, "the stroke ran on");
    assert_eq!(player.play().orbit(), orbit, "the camera ran on");
    player.click("Shovel");
    assert_eq!(player.pail_after(&[], 2), stopped, "a click went through the interface");

    let swing = [
        Input::Pointer(vec2(300.0, 400.0)),
        Input::Button(Right, true),
        Input::Pointer(vec2(900.0, 400.0)),
    ];
    assert_eq!(player.pail_after(&swing, 8), stopped, "orbiting dug");
    player.act(&[Input::Button(Right, false), Input::Pointer(MIDDLE)], 3);
    assert!(player.aim().distance(aim) > 2.0, "the camera did not turn");

    player.tap(KeyCode::KeyR, 1);
    assert!(matches!(player.play().world().phase(), Phase::Ebb { .. }), "a slip called the tide");
    player.tap(KeyCode::KeyR, 1);
    assert!(matches!(player.play().world().phase(), Phase::Flood { .. }));
}

#[test]
fn a_ring_wall_closes_round_the_middle_of_the_view() {
    let mut player = player("mode = 'endless-sand'", 96);
    let centre = player.play().orbit().target;
    player.tap(KeyCode::Digit6, 1);
    player.act(&[Input::Pointer(vec2(800.0, 380.0))], 3);
    let radius_m = player.aim().distance(centre);
    player.act(&[Input::Key(KeyCode::KeyC, true), PRESS], 1);
    // A diamond, much wider than the ring.
    for pixel in [[640.0, 300.0], [200.0, 380.0], [640.0, 560.0], [1100.0, 380.0], [640.0, 300.0]] {
        player.act(&[Input::Pointer(pixel.into())], 4);
    }
    for at in (0..8).map(|n| centre + radius_m * Vec2::from_angle(n as f32 * 0.785)) {
        let untouched_m = player.play().world().coast().height_m(at);
        assert!(player.ground_m(at) > untouched_m + 0.25, "there is a gap at {at}");
    }
}

#[test]
fn the_merlons_slider_changes_what_a_turret_holds() {
    let mut player = player("mode = 'endless-sand'", 64);
    player.tap(KeyCode::Digit5, 4);
    let turn_down = player.find("Merlons").expect("the slider") + vec2(43.0, 0.0);
    player.act(&[Input::Pointer(turn_down)], 1);
    player.act(&[PRESS, RELEASE], 4);
    player.click("Fill it");
    player.act(&[], 4);
    let usual = Cast::new(&MOULDS[0], 0.95.into(), 1.55.into());
    let plain = Cast { merlons: 0.try_into().unwrap(), ..usual };
    assert!(plain.volume_m3() > 1.02 * usual.volume_m3());
    assert_near(player.play().readings().stores.mould.volume_m3, plain.volume_m3(), 0.005);
}

#[test]
fn a_mould_is_held_to_fill_and_clicked_to_cast_and_the_camera_climbs_over_it() {
    let mut player = player("mode = 'endless-sand'", 96);
    player.tap(KeyCode::Digit5, 1);
    player.act(&[PRESS], 30);
    player.act(&[RELEASE], 2);
    assert!(player.play().readings().stores.mould.volume_m3 > 2.0);
    // The surf itself raises a little sand.
    assert!(player.remembrance() < 2.0);
    player.act(&[PRESS, RELEASE], 8);
    assert_eq!(player.play().readings().stores.mould.volume_m3, 0.0);
    let first = player.remembrance();
    assert!(first > 30.0);

    let tower = vec2(4.0, 0.0);
    player.point_at(tower, 3);
    player.tap(KeyCode::KeyF, 8);
    assert!(player.remembrance() > 1.8 * first, "the cast was not repeated");

    let low = tidewright::camera::Orbit {
        target: vec2(4.0, -1.0),
        distance_m: 1.0,
        yaw: 0.0,
        pitch: 3.0,
    };
    player.app.play_mut().unwrap().set_orbit(low);
    let mut highest_m = 0.0_f32;
    for _ in 0..34 {
        player.act(&[Input::Key(KeyCode::KeyW, true)], 1);
        let eye = player.play().view().eye;
        assert!(eye.y > player.ground_m(eye.xz()) + 0.2, "the eye is in the sand at {eye}");
        highest_m = highest_m.max(player.ground_m(eye.xz()));
    }
    assert!(highest_m > player.play().world().coast().height_m(tower) + 1.0, "it missed the tower");
}

#[test]
fn a_toy_is_clicked_down_dragged_and_deleted() {
    let mut player = player("beach = 'plain'", 64);
    let click = [PRESS, RELEASE];
    let toys = |player: &Player| player.play().readings().toys.clone();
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
    player.act(&[PRESS], 1);
    player.act(&[Input::Pointer(canopy + vec2(200.0, 0.0))], 4);
    player.act(&[RELEASE], 4);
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

#[test]
fn wheel_trackpad_and_fingers_move_the_camera_as_far_as_a_hand_expects() {
    let mut player = player("beach = 'plain'", 64);
    let start = player.play().orbit();
    let mut nearer = |inputs: &[Input]| {
        player.app.play_mut().unwrap().set_orbit(start);
        player.act(&[Input::Pointer(vec2(900.0, 450.0))], 2);
        let aim = player.aim();
        player.act(inputs, 14);
        assert!(player.aim().distance(aim) < 0.03, "{inputs:?} slid the beach under the pointer");
        f64::from(start.distance_m / player.play().orbit().distance_m)
    };
    assert_near(nearer(&[Input::Wheel(1.0)]), 1.11, 0.01);
    // A long swipe, in the small steps that a trackpad sends.
    assert_near(nearer(&[Input::Scroll(6.0); 100]), 2.0, 0.05);
    assert_near(nearer(&[Input::Pinch(1.02); 35]), 2.0, 0.01);
    assert_near(nearer(&[Input::Wheel(120.0), Input::Pinch(f32::NAN)]), 1.52, 0.01);

    player.app.play_mut().unwrap().set_orbit(start);
    let (full, beside) = (player.pail_after(&[Input::PointerLeft], 1), |x, y| MIDDLE + vec2(x, y));
    player.act(&[Input::Touch(1, Started, MIDDLE)], 1);
    let pinch_and_twist = [
        Input::Touch(2, Started, beside(100.0, 0.0)),
        Input::Touch(2, Moved, beside(160.0, 120.0)),
        Input::Touch(2, Ended, beside(160.0, 120.0)),
    ];
    player.act(&pinch_and_twist, 14);
    assert_eq!(player.pail_after(&[Input::Touch(1, Ended, MIDDLE)], 2), full, "two fingers dug");
    let held = player.play().orbit();
    assert_near((start.distance_m / held.distance_m).into(), 2.0, 0.01);
    assert_near(held.yaw.into(), 36.9, 0.1);
    assert!(held.target.distance(start.target) > 0.5, "they did not pan");

    player.act(&[Input::Touch(3, Started, MIDDLE)], 12);
    let dug = player.pail_after(&[Input::Touch(3, Ended, MIDDLE)], 3);
    assert!(dug > full + 0.3 && player.pail_after(&[], 3) == dug, "one finger left {dug}");
    let pat = player.find("Pat").unwrap();
    player.act(&[Input::Touch(4, Started, pat), Input::Touch(4, Ended, pat)], 4);
    assert!(player.find("Pat damp sand").is_some(), "a tap did not choose the tool");
}

#[test]
fn a_stroke_is_undone_whole_and_the_hidden_pages_are_earned() {
    let mut player = player("beach = 'plain'\nmode = 'slack-water'", 96);
    let full = player.pail_after(&[Input::Pointer(vec2(400.0, 380.0))], 3);
    player.act(&[PRESS], 6);
    let dug = player.pail_after(&[RELEASE], 3);
    player.tap(KeyCode::KeyZ, 3);
    assert_eq!(player.pail_after(&[], 0), full);
    player.tap(KeyCode::KeyY, 3);
    assert!(dug > full && player.pail_after(&[], 0) == dug);
    // On a German keyboard, Z is where a US one has Y.
    let keys = |is_down| [KeyCode::ControlLeft, KeyCode::KeyY].map(|key| Input::Key(key, is_down));
    assert_eq!(
        player.pail_after(&[&keys(true)[..], &[Input::Character('z')], &keys(false)].concat(), 3),
        full
    );

    let found =
        |player: &Player| [SPIRE_ENTRY, PAIL_ENTRY].map(|at| player.app.progress().has_entry(at));
    player.tap(KeyCode::Digit9, 1);
    player.act(&[Input::Pointer(MIDDLE)], 3);
    let (spot, mut frames) = (player.aim(), 0);
    let foot_m = player.ground_m(spot);
    player.act(&[PRESS], 1);
    while found(&player) == [false; 2] && frames < 300 {
        frames += 1;
        player.frame(4 * FRAME, None);
    }
    assert_eq!(found(&player), [true, false], "after {frames} frames");
    assert!(player.ground_m(spot) > foot_m + 1.5, "it opened too soon");

    player.tap(KeyCode::Digit6, 1);
    player.act(&[RELEASE, Input::Pointer(vec2(200.0, 450.0))], 3);
    player
        .act(&[PRESS, Input::Pointer(vec2(1100.0, 450.0)), Input::Pointer(vec2(200.0, 330.0))], 8);
    assert_eq!(found(&player), [true; 2]);
}
