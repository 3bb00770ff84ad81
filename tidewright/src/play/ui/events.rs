//! Puts the game's input into egui's terms.

use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::play::Input;

/// Events that egui has not seen yet.
#[derive(Default)]
pub struct Events {
    pub queued: Vec<Event>,
    pointer: Pos2,
    modifiers: Modifiers,
}

impl Events {
    /// Adds an input. `point_pixels` is the size of one of egui's points.
    pub fn push(&mut self, input: Input, point_pixels: f32) {
        let (pos, modifiers) = (self.pointer, self.modifiers);
        let wheel = |unit, by| Event::MouseWheel {
            unit,
            delta: egui::vec2(0.0, by),
            phase: egui::TouchPhase::Move,
            source: MouseWheelSource::Unknown,
            modifiers: Modifiers::NONE,
        };
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        };
        let event = match input {
            Input::Pointer(pixel) => {
                self.pointer = egui::pos2(pixel.x, pixel.y) / point_pixels;
                Event::PointerMoved(self.pointer)
            }
            Input::PointerLeft => Event::PointerGone,
            Input::Button(MouseButton::Left, pressed) => button(pos, pressed),
            Input::Wheel(notches) => wheel(MouseWheelUnit::Line, notches),
            Input::Scroll(points) => wheel(MouseWheelUnit::Point, points),
            Input::Character(character) if !character.is_control() => Event::Text(character.into()),
            Input::Key(code, pressed) => return self.key(code, pressed),
            Input::FocusLost => {
                self.modifiers = Modifiers::NONE;
                // Far from any control, the release ends a drag and clicks nothing.
                let nowhere = Pos2::new(-1e4, -1e4);
                self.queued
                    .extend([Event::ModifiersChanged(Modifiers::NONE), button(nowhere, false)]);
                Event::PointerGone
            }
            _ => return,
        };
        self.queued.push(event);
    }

    fn key(&mut self, code: KeyCode, pressed: bool) {
        use KeyCode::*;
        let before = self.modifiers;
        match code {
            ShiftLeft | ShiftRight => self.modifiers.shift = pressed,
            ControlLeft | ControlRight | SuperLeft | SuperRight => {
                (self.modifiers.ctrl, self.modifiers.command) = (pressed, pressed);
            }
            _ => {}
        }
        let modifiers = self.modifiers;
        self.queued.extend((modifiers != before).then_some(Event::ModifiersChanged(modifiers)));
        let name = format!("{code:?}");
        let key = Key::from_name(name.trim_start_matches("Key").trim_start_matches("Numpad"));
        let event = |key| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.queued.extend(key.map(event));
    }
}
