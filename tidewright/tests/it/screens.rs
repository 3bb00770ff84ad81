//! The game from its menu onward, and the windows that it must survive.

use std::time::Duration;

use glam::{Vec2, vec2};
use tidewright::content::Mode;
use tidewright::gpu::{Gpu, Preset};
use tidewright::play::{Input, Launch, Next, Screen};
use tidewright::settings::{Action, Memory, Storage};
use tidewright::world::Phase;
use winit::event::MouseButton::Right;
use winit::keyboard::KeyCode;

use crate::controls::player;
use crate::gpu;
use crate::player::{FRAME, PRESS, Player, RELEASE};

const MENU: Launch = Launch { setup: None, grid: Some(64) };

impl Player {
    /// Holds the button down at a point of the beach.
    fn work_at(&mut self, point: [f32; 2], frames: u32) {
        self.point_at(point.into(), 3);
        self.act(&[PRESS], frames);
        self.act(&[RELEASE], 3);
    }

    /// Holds that no text is off the screen or over other text, and returns each text's corners.
    #[track_caller]
    pub fn assert_legible(&self) -> Vec<[Vec2; 2]> {
        let (words, size) = (self.app.words(), glam::UVec2::from(self.viewport.size).as_vec2());
        assert!(words.len() > 3, "{:?} is blank", self.app.screen());
        for (index, one) in words.iter().enumerate() {
            let [low, high] = one.corners;
            assert!(low.min_element() >= 0.0 && high.cmple(size).all(), "{one:?} is cut off");
            for other in &words[..index] {
                let overlap = high.min(other.corners[1]) - low.max(other.corners[0]);
                assert!(overlap.min_element() < 1.0, "{one:?} is over {other:?}");
            }
        }
        words.into_iter().map(|words| words.corners).collect()
    }
}

#[test]
fn a_stranger_follows_the_lesson_from_the_menu_through_the_first_tide() {
    let storage = Memory::default();
    let mut player = Player::new(gpu(), storage.clone(), MENU);
    player.click("The Novena");
    player.click("Go down to the beach");
    player.wait_for_beach();
    assert!(player.find("First Salt").is_some());
    player.assert_legible();
    player.click("Begin");

    assert!(player.find("Choose Mould").is_some());
    player.click("Mould");
    player.work_at([6.0, 2.0], 45);
    player.work_at([0.0, 5.0], 1);
    assert!(player.find("Look round it").is_some());
    for pixels in [120.0, -120.0] {
        let drag = [
            Input::Pointer(vec2(600.0, 300.0)),
            Input::Button(Right, true),
            Input::Pointer(vec2(600.0 + pixels, 300.0)),
            Input::Button(Right, false),
        ];
        player.act(&drag, 8);
    }
    for (tool, frames) in [("Shovel", 52), ("Pail", 52), ("Water", 13), ("Pat", 42)] {
        assert!(player.find(&format!("Choose {tool}")).is_some(), "{tool} is not taught");
        player.click(tool);
        player.work_at(if tool == "Shovel" { [-5.0, 7.0] } else { [-5.0, 4.5] }, frames);
    }
    assert!(player.find("Skip").is_none(), "the lesson did not end");

    // It takes some more towers, and a large spade to dig them.
    player.tap(KeyCode::Digit1, 1);
    (0..7).for_each(|_| _ = player.tap(KeyCode::BracketRight, 0));
    player.work_at([7.0, 1.0], 50);
    player.work_at([-7.0, 1.0], 50);
    player.tap(KeyCode::Digit5, 1);
    for at in [
        [-1.8, 5.0],
        [1.8, 5.0],
        [3.6, 5.0],
        [-2.7, 3.4],
        [-0.9, 3.4],
        [0.9, 3.4],
        [2.7, 3.4],
        [4.5, 3.4],
    ] {
        player.point_at(at.into(), 3);
        player.tap(KeyCode::KeyF, 3);
    }
    player.click("Call the tide");
    while player.play().world().verdict().is_none() {
        player.frame(4 * FRAME, None);
    }
    player.act(&[], 4);
    let verdict = player.play().world().verdict().unwrap();
    assert!(verdict.passed && player.find("The shape is kept").is_some(), "{verdict:?}");
    player.assert_legible();
    player.click("Read it in the Primer");
    assert!(player.find("Vellamar had nine harbours").is_some());
    player.tap(KeyCode::Escape, 4);
    player.tap(KeyCode::Enter, 10);
    assert_eq!((player.app.screen(), player.play().world().tide().number), (Screen::Briefing, 2));
    assert!(player.remembrance() > 100.0, "the castle did not carry over");

    let later = tidewright::play::App::new(gpu(), crate::player::FORMAT, storage, MENU);
    assert_eq!(later.progress().best(1).map(|best| best.grade), Some(verdict.grade));
    assert!(later.progress().has_entry(0) && !later.progress().has_entry(1));
}

#[test]
fn settings_are_changed_by_keyboard_alone_and_outlast_a_damaged_file() {
    use KeyCode::*;
    let storage = Memory::default();
    storage.write("settings.toml", b"volume = 0.5\nblom = 1").unwrap();
    let mut player = Player::new(gpu(), storage.clone(), MENU);
    assert!(player.find("settings.toml: there is no `blom`; did you mean `bloom`?").is_some());
    let press =
        |player: &mut Player, keys: &[KeyCode]| keys.iter().for_each(|&key| _ = player.tap(key, 3));
    let back_tab = |player: &mut Player, times| {
        player.act(&[Input::Key(ShiftLeft, true)], 1);
        press(player, &vec![Tab; times]);
        player.act(&[Input::Key(ShiftLeft, false)], 1);
    };
    press(&mut player, &[ArrowDown, Enter]);
    assert_eq!(player.app.screen(), Screen::NewGame(Mode::SlackWater));
    press(&mut player, &[Escape]);
    back_tab(&mut player, 2);
    press(&mut player, &[Enter]);
    assert_eq!(player.app.screen(), Screen::Settings);
    press(&mut player, &[Tab, Tab, Enter, Tab, ArrowRight, ArrowRight]);
    assert_eq!(player.app.settings().volume, 0.6);
    press(&mut player, &[Tab; 8]);
    press(&mut player, &[Enter, Enter, KeyJ, Escape, Escape]);
    assert_eq!(player.app.screen(), Screen::Menu);

    let later = tidewright::play::App::new(gpu(), crate::player::FORMAT, storage, MENU);
    assert_eq!(later.settings(), player.app.settings());
    let keys = &later.settings().keys;
    assert_eq!([keys.action(KeyJ), keys.action(Digit1)], [Some(Action::Shovel), None]);
}

#[test]
fn every_screen_is_legible_and_the_middle_of_the_beach_is_clear() {
    let mut player = player("mode = 'novena'\ntide = 5", 64);
    player.assert_legible();
    assert!(player.find("Begin").is_some(), "the fullest briefing does not fit");
    player.tap(KeyCode::Enter, 1);
    player.act(&[Input::PointerLeft], 14);
    for (size, scale) in [([1280, 720], 1.0), ([2560, 1440], 1.0), ([1024, 768], 1.5)] {
        player.resize(size, scale);
        let pixels = glam::UVec2::from(size).as_vec2();
        for tool in [KeyCode::Digit5, KeyCode::Digit6, KeyCode::Digit0] {
            player.tap(tool, 3);
            for [low, high] in player.assert_legible() {
                let overlap = high.min(pixels * vec2(0.7, 0.75)) - low.max(pixels * vec2(0.3, 0.0));
                assert!(overlap.min_element() < 0.0, "text at {low} is in the way at {size:?}");
            }
        }
        use Screen::*;
        for screen in
            [Menu, NewGame(Mode::SlackWater), Pause, Retry, Help, Primer, Settings, Keys, Photo]
        {
            player.app.open(screen);
            player.act(&[], 3);
            player.assert_legible();
            player.tap(KeyCode::Escape, 0);
        }
    }
}

#[test]
fn a_window_may_vanish_stall_or_move_to_another_display() {
    let mut player = player("mode = 'novena'", 64);
    player.tap(KeyCode::Enter, 50);
    let (aim, ticks) = (player.aim(), player.play().world().ticks());
    player.frame(Duration::from_secs(86_400), None);
    let after_stall = player.play().world().ticks();
    assert_eq!(after_stall, ticks + u64::from(gpu().quality().most_ticks));
    player.act(&[], 1);
    assert_eq!(player.play().world().ticks(), after_stall + 3, "the stall was caught up");

    let button = player.find("Call the tide").unwrap();
    player.resize([2560, 1440], 2.0);
    player.act(&[Input::Pointer(vec2(1280.0, 800.0))], 3);
    assert!(player.aim().distance(aim) < 0.01, "the same place on the glass picks other sand");
    assert!(player.find("Call the tide").unwrap().distance(2.0 * button) < 8.0);

    player.act(&[PRESS], 2);
    let ticks = player.play().world().ticks();
    assert_eq!(player.resize([0, 0], 2.0), Next::Input);
    assert_eq!(player.resize([1, 1], 2.0), Next::Frame);
    player.resize([2560, 1440], 2.0);
    assert_eq!((player.app.screen(), player.play().world().ticks()), (Screen::Pause, ticks));
    assert_eq!(player.act(&[], 60), Next::Input, "a paused game does not idle");
    player.click("Play on");
    let pail = player.pail_after(&[Input::Pointer(vec2(1280.0, 800.0))], 2);
    assert_eq!(player.pail_after(&[], 3), pail, "the stroke outlived the window");
    player.click("Call the tide");
    player.click("Call it anyway");
    assert!(matches!(player.play().world().phase(), Phase::Flood { .. }));

    player.tap(KeyCode::KeyP, 3);
    let ticks = player.play().world().ticks();
    player.act(&[Input::Pointer(vec2(1280.0, 1400.0))], 3);
    assert!(player.find("15.0 m").is_some());
    assert_eq!(player.pail_after(&[PRESS, RELEASE], 3), pail, "a tool worked in photo mode");
    assert!(player.find("15.0 m").is_none(), "the click did not move the focus");
    assert_eq!(player.play().world().ticks(), ticks, "time ran in photo mode");

    (0..2).for_each(|_| _ = player.tap(KeyCode::Escape, 3));
    player.click("Begin this tide again");
    player.click("Begin again");
    assert_eq!((player.app.screen(), player.pail_after(&[], 3).round()), (Screen::Briefing, 6.0));
}

#[test]
fn a_small_adapter_takes_a_coarser_preset_and_draws_a_window_past_its_limit() {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let limits = wgpu::Limits {
        max_texture_dimension_2d: 2048,
        max_storage_buffer_binding_size: 16 << 20,
        max_buffer_size: 32 << 20,
        ..Default::default()
    };
    let small = pollster::block_on(Gpu::on(adapter, limits)).unwrap();
    assert_eq!(small.with(Preset::Ultra).preset(), Preset::Medium);

    let storage = Memory::default();
    storage.write("settings.toml", b"quality = 'low'\nrender-scale = 0.5").unwrap();
    let mut player = Player::new(&small, storage, MENU);
    player.resize([8192, 640], 1.0);
    player.act(&[], 12);
    let picture = player.look(1);
    assert_eq!(picture.dimensions(), (2048, 160));
    let [paper, beach] = [2, 1024].map(|x| picture.get_pixel(x, 150).0);
    assert!(paper == [250, 244, 231] && beach != paper && beach[0] > 30, "{paper:?}, {beach:?}");
    player.click("Settings");
    assert_eq!(player.app.screen(), Screen::Settings);
}
