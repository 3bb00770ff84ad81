//! Decides whether an input is for a screen, for the beach, or for the program itself.

use winit::keyboard::KeyCode;

use super::App;
use crate::play::touch::Gesture;
use crate::play::{Input, Play, Screen, life};
use crate::render::Look;
use crate::settings::{Action, Key};
use crate::world::Phase;

/// Whether menus use a key.
fn is_for_menus(key: KeyCode) -> bool {
    use KeyCode::*;
    matches!(key, ArrowUp | ArrowDown | ArrowLeft | ArrowRight | Tab | Enter | NumpadEnter | Space)
}

impl App {
    /// Takes in one event. What it does shows in the next frame.
    pub fn input(&mut self, input: Input) {
        match input {
            Input::Viewport(viewport) if viewport == self.viewport => return,
            Input::Viewport(viewport) => {
                if viewport.size.contains(&0) {
                    self.input(Input::FocusLost);
                }
                self.viewport = viewport;
            }
            Input::Wheel(by) | Input::Scroll(by) | Input::Pinch(by) if !by.is_finite() => {}
            Input::Pointer(pixel) | Input::Touch(_, _, pixel) if !pixel.is_finite() => {}
            Input::Touch(id, phase, pixel) => {
                let gestures = self.fingers.touch(id, phase, pixel, self.interface.covers(pixel));
                self.follow(gestures);
            }
            Input::Key(key, true) => self.press(key),
            Input::Character(letter) if self.is_commanding() => self.shortcut(letter),
            Input::Character(_) => self.interface.input(input),
            _ => self.pass_on(input),
        }
        self.still_frames = 0;
    }

    pub(super) fn follow(&mut self, gestures: Vec<Gesture>) {
        for gesture in gestures {
            let shows_beach = self.screen().shows_beach();
            match (gesture, self.play.as_mut().filter(|_| shows_beach)) {
                (Gesture::Mouse(input), _) => self.pass_on(input),
                (Gesture::Hold { moved, spread, about, degrees }, Some(play)) => {
                    play.hold(moved, spread, about, degrees);
                }
                (Gesture::Orbit(pixels), Some(play)) => play.swing(pixels),
                (_, None) => {}
            }
        }
    }

    fn pass_on(&mut self, input: Input) {
        let screen = self.screen();
        match input {
            Input::Pointer(pixel) => self.pointer = Some(pixel),
            Input::PointerLeft => self.pointer = None,
            Input::Key(key, _) => _ = self.held.remove(&key),
            Input::Button(_, true) => self.shell.pages.rebinding = None,
            Input::FocusLost => (self.held, self.fingers) = Default::default(),
            _ => {}
        }
        self.interface.input(input);
        let Some(play) = &mut self.play else { return };
        play.is_over_interface =
            !screen.shows_beach() || self.pointer.is_some_and(|pixel| self.interface.covers(pixel));
        play.input(input);
        let is_timed =
            matches!(play.world.phase(), Phase::Ebb { left: Some(_) } | Phase::Flood { .. });
        if input == Input::FocusLost && screen == Screen::Beach && is_timed {
            self.shell.open(Screen::Pause);
        }
    }

    fn press(&mut self, code: KeyCode) {
        let (is_repeat, screen) = (!self.held.insert(code), self.screen());
        if let Some(action) = self.shell.pages.rebinding.filter(|_| !is_repeat) {
            if let Some(key) = Key::new(code) {
                self.shell.settings.keys.bind(action, key);
            } else if code != KeyCode::Escape {
                return;
            }
            self.shell.pages.rebinding = None;
            return;
        }
        let is_for_menu = self.is_commanding()
            || screen != Screen::Beach && (is_for_menus(code) || self.interface.is_typing());
        let action = self.shell.settings.keys.action(code).filter(|_| !is_for_menu);
        if !is_repeat && code == KeyCode::Escape {
            let is_shown = screen == Screen::Beach && !self.shell.is_hidden;
            if !(is_shown && self.play.as_mut().is_some_and(Play::dismiss)) {
                self.shell.escape();
            }
            return;
        } else if !is_repeat && action.is_some_and(|action| self.act(action, screen)) {
            return;
        }
        // A held Enter must not press its way through one screen after another.
        let presses = matches!(code, KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space);
        if screen != Screen::Beach && !(is_repeat && presses) {
            self.interface.input(Input::Key(code, true));
        }
        if let Some(play) = self
            .play
            .as_mut()
            .filter(|_| screen.shows_beach() && (!is_for_menu || Key::new(code).is_none()))
        {
            play.input(Input::Key(code, true));
        }
    }

    fn is_commanding(&self) -> bool {
        use KeyCode::*;
        [ControlLeft, ControlRight, SuperLeft, SuperRight].iter().any(|key| self.held.contains(key))
    }

    /// Ctrl + Z and Ctrl + Y go by their letters, wherever a layout puts them.
    fn shortcut(&mut self, letter: char) {
        match (letter.to_ascii_lowercase(), self.play.as_mut().filter(|play| play.is_hands_on)) {
            ('z' | '\u{1a}', Some(play)) => play.act(Action::Undo, false),
            ('y' | '\u{19}', Some(play)) => play.act(Action::Redo, false),
            _ => {}
        }
    }

    /// Does an action if it is the program's own. The answer is whether it was.
    fn act(&mut self, action: Action, screen: Screen) -> bool {
        let (shell, shore) = (&mut self.shell, self.play.as_mut().filter(|play| play.has_glims()));
        match (action, screen) {
            (Action::FullScreen, _) => shell.settings.full_screen ^= true,
            (Action::Photo, Screen::Photo)
            | (Action::Help, Screen::Help)
            | (Action::Almanac, Screen::Almanac) => shell.escape(),
            _ if !screen.shows_beach() => return false,
            (Action::Photo, _) => shell.open(Screen::Photo),
            (Action::Help, _) => shell.open(Screen::Help),
            (Action::Hide, Screen::Beach | Screen::Photo | Screen::Replay) => {
                shell.is_hidden ^= true;
                if shell.is_hidden {
                    shell
                        .notices
                        .say(format!("{} brings it back.", shell.settings.keys.label(action)));
                }
            }
            (Action::Almanac, Screen::Beach) if shore.is_some() => shell.open(Screen::Almanac),
            (Action::Adopt, Screen::Beach) => {
                shore.into_iter().for_each(|play| life::naming::open(shell, play));
            }
            (Action::Fold, _) => shell.pages.is_tool_folded ^= true,
            (Action::NextLook, _) => {
                let look = crate::play::screens::step(Look::all(), shell.settings.look, 1);
                shell.settings.look = look;
                shell.notices.say(look.name());
            }
            _ => return false,
        }
        true
    }
}
