//! What the keys and the pointer do.

use glam::{Vec2, Vec3Swizzles};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::Play;
use super::guide::Guide;
use crate::command::Command;
use crate::content::{TOOLS, Tool};

const SIZE_PER_NOTCH: f32 = 1.12;
const TOOL_KEYS: [KeyCode; TOOLS.len()] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0]
};

/// Something that the player did.
#[derive(Clone, Copy, Debug)]
pub enum Input {
    /// The pointer moved to a pixel of the window.
    Pointer(Vec2),
    /// The pointer left the window.
    PointerLeft,
    /// A button went down (`true`) or up.
    Button(MouseButton, bool),
    /// The wheel turned by so many notches, away from the player.
    Wheel(f32),
    /// A key, named by its place on the keyboard, went down (`true`) or up.
    Key(KeyCode, bool),
    /// The window lost the keyboard, so no release will be heard.
    FocusLost,
}

/// A button that is held to move the camera.
#[derive(Clone, Copy)]
pub(super) enum Drag {
    Orbit(MouseButton),
    Pan(MouseButton),
}

impl Play {
    /// Takes in one event. What it does to the beach happens in the next frame.
    pub fn input(&mut self, input: Input) {
        match input {
            Input::Pointer(pixel) => self.move_pointer(pixel),
            Input::PointerLeft if self.hand.is_held() || self.drag.is_some() => {}
            Input::PointerLeft => self.pointer = None,
            Input::Button(button, true) if !self.is_over_hud() => self.press(button),
            Input::Button(_, true) => {}
            Input::Button(button, false) => {
                self.drag.take_if(|(Drag::Orbit(held) | Drag::Pan(held))| *held == button);
                if button == MouseButton::Left {
                    self.carry_toy();
                    self.carried = None;
                    self.hand.release();
                }
            }
            Input::Wheel(_) if self.is_paused => {}
            Input::Wheel(notches) if self.is_shifted() => self.resize_tool(notches),
            Input::Wheel(notches) => self.steering.zoom(notches, self.aim.map(|aim| aim.xz())),
            Input::Key(key, true) => {
                let is_repeat = !self.held.insert(key);
                self.key(key, is_repeat);
            }
            Input::Key(key, false) => _ = self.held.remove(&key),
            Input::FocusLost => self.let_go(),
        }
    }

    pub(super) fn is_shifted(&self) -> bool {
        self.held.contains(&KeyCode::ShiftLeft) || self.held.contains(&KeyCode::ShiftRight)
    }

    pub(super) fn is_over_hud(&self) -> bool {
        let covers = |pixel: Vec2| {
            self.covered.iter().any(|rect| rect.contains(egui::pos2(pixel.x, pixel.y)))
        };
        self.pointer.is_some_and(covers)
    }

    fn let_go(&mut self) {
        self.held.clear();
        self.drag = None;
        self.carried = None;
        self.hand.release();
    }

    fn move_pointer(&mut self, pixel: Vec2) {
        let moved = (pixel - self.pointer.replace(pixel).unwrap_or(pixel)) / self.size.y;
        match self.drag {
            Some(Drag::Orbit(_)) => self.steering.orbit(moved),
            Some(Drag::Pan(_)) => self.steering.pan(moved),
            None if self.hand.is_held() => self.take_aim(),
            None => {}
        }
    }

    fn press(&mut self, button: MouseButton) {
        let is_alt =
            self.held.contains(&KeyCode::AltLeft) || self.held.contains(&KeyCode::AltRight);
        match button {
            MouseButton::Middle => self.drag = Some(Drag::Pan(button)),
            MouseButton::Right if is_alt => self.drag = Some(Drag::Pan(button)),
            MouseButton::Right => self.drag = Some(Drag::Orbit(button)),
            MouseButton::Left if self.is_shifted() => self.drag = Some(Drag::Orbit(button)),
            MouseButton::Left => {
                self.take_aim();
                if self.hand.tool == Tool::Adorn {
                    self.take_toy();
                } else if let Some(aim) = self.aim {
                    self.hand.press(aim, self.guide(), self.is_mould_full());
                }
            }
            _ => {}
        }
    }

    fn guide(&self) -> Guide {
        if self.held.contains(&KeyCode::KeyX) {
            Guide::Line { heading: None }
        } else if self.held.contains(&KeyCode::KeyC) {
            Guide::Ring { centre: self.steering.shown.target }
        } else {
            Guide::Free
        }
    }

    fn repeat_cast(&mut self) {
        self.take_aim();
        if let Some(aim) = self.aim {
            self.queued.push(Command::Refill(self.hand.cast()));
            self.hand.press(aim, Guide::Free, true);
        }
    }

    fn resize_tool(&mut self, notches: f32) {
        self.hand.adjust(|settings| settings.radius_m *= SIZE_PER_NOTCH.powf(notches));
    }

    fn key(&mut self, key: KeyCode, is_repeat: bool) {
        let turn = if self.is_shifted() { 5.0 } else { 15.0 };
        match key {
            KeyCode::Escape if !is_repeat => {
                self.is_paused = !self.is_paused;
                self.hand.release();
            }
            _ if self.is_paused => {}
            KeyCode::BracketLeft => self.resize_tool(-1.0),
            KeyCode::BracketRight => self.resize_tool(1.0),
            KeyCode::Comma => self.hand.turn = (self.hand.turn - turn) % 360.0,
            KeyCode::Period => self.hand.turn = (self.hand.turn + turn) % 360.0,
            _ if is_repeat => {}
            KeyCode::KeyR => self.queued.push(Command::CallTide),
            KeyCode::KeyF if self.hand.tool == Tool::Mould => self.repeat_cast(),
            KeyCode::Delete | KeyCode::Backspace => self.remove_toy(),
            KeyCode::KeyH => self.shows_hud = !self.shows_hud,
            _ => match TOOL_KEYS
                .iter()
                .position(|&known| known == key)
                .map(|index| TOOLS[index].tool)
            {
                Some(Tool::Mould) if self.hand.tool == Tool::Mould => self.hand.next_shape(1),
                Some(Tool::Adorn) if self.hand.tool == Tool::Adorn => self.hand.next_toy(1),
                Some(tool) if self.world.has_tool(tool) => self.hand.take_up(tool),
                _ => {}
            },
        }
    }
}
