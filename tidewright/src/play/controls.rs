//! What the keys, the pointer and fingers do to the tool and the camera.

use glam::{Vec2, vec2};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::guide::{Course, Guide};
use super::{Input, Play, advice, aim};
use crate::clock;
use crate::command::Command;
use crate::content::Tool;
use crate::settings::Action;
use crate::world::Phase;

const SIZE_PER_NOTCH: f32 = 1.12;
const ZOOM_PER_NOTCH: f32 = 1.11;
/// A trackpad scrolls so many points for one notch of a wheel.
const POINTS_A_NOTCH: f32 = 90.0;
/// No one event counts for more, whatever a driver reports.
const MOST_NOTCHES: f32 = 4.0;
const TURN_DEGREES_PER_S: f32 = 63.0;
const NOTCHES_PER_S: f32 = 9.0;
/// The time in which to call the tide again, when too little has been built.
const DOUBT_S: f32 = 4.0;

/// A button that is held to move the camera.
#[derive(Clone, Copy)]
pub(super) enum Drag {
    Orbit(MouseButton),
    Pan(MouseButton),
}

impl Play {
    /// Takes in one event. What it does to the beach happens in the next frame.
    pub(super) fn input(&mut self, input: Input) {
        match input {
            Input::Pointer(pixel) => self.move_pointer(pixel),
            Input::PointerLeft if self.hand.is_held() || self.drag.is_some() => {}
            Input::PointerLeft => self.pointer = None,
            Input::Button(button, false) => self.release(button),
            Input::Key(key, true) => {
                let is_repeat = !self.held.insert(key);
                if let Some(action) = self.settings.keys.action(key).filter(|_| self.is_hands_on) {
                    self.act(action, is_repeat);
                }
            }
            Input::Key(key, false) => _ = self.held.remove(&key),
            Input::FocusLost => self.let_go(),
            _ if self.is_over_interface => {}
            Input::Button(button, true) => self.press(button),
            Input::Wheel(notches) => self.wheel(notches),
            Input::Scroll(points) => self.wheel(points / POINTS_A_NOTCH),
            Input::Pinch(ratio) => {
                self.steering.zoom(ratio.clamp(0.5, 2.0), self.pointed, &self.world)
            }
            _ => {}
        }
    }

    /// Two fingers hold the beach, which follows them.
    pub(super) fn hold(&mut self, moved: Vec2, spread: f32, about: Vec2, degrees: f32) {
        let [eye, along] = self.ray_through(about);
        self.steering.zoom(spread, aim::meet(self.world.coast(), 0.0, eye, along), &self.world);
        self.steering.pan(moved / self.size.y);
        self.steering.turn(degrees);
    }

    /// Orbits for a drag of so many pixels.
    pub(super) fn swing(&mut self, pixels: Vec2) {
        let sense = vec2(1.0, if self.settings.invert_orbit { -1.0 } else { 1.0 });
        self.steering.orbit(pixels / self.size.y * sense * self.settings.camera_speed);
    }

    /// Moves the camera for the keys that are held, and aims afresh.
    pub(super) fn steer(&mut self, seconds: f32) {
        use Action::*;
        let axis =
            |[more, less]: [Action; 2]| f32::from(self.holds(more)) - f32::from(self.holds(less));
        let [right, ahead, turn, zoom] =
            [[Right, Left], [Ahead, Back], [OrbitLeft, OrbitRight], [ZoomIn, ZoomOut]].map(axis);
        let pace = seconds * self.settings.camera_speed * if self.is_shifted() { 2.4 } else { 1.0 };
        self.steering.walk(vec2(right, ahead).normalize_or_zero() * pace);
        self.steering.turn(turn * TURN_DEGREES_PER_S * pace);
        self.steering.zoom(ZOOM_PER_NOTCH.powf(zoom * NOTCHES_PER_S * pace), None, &self.world);
        self.lead_camera(seconds);
        self.steering.advance(seconds, self.settings.reduced_motion);
        self.take_aim();
    }

    pub(super) fn is_shifted(&self) -> bool {
        self.held.contains(&KeyCode::ShiftLeft) || self.held.contains(&KeyCode::ShiftRight)
    }

    fn holds(&self, action: Action) -> bool {
        self.held.iter().any(|&key| self.settings.keys.action(key) == Some(action))
    }

    /// Ends all that a held key or button keeps going.
    pub(super) fn let_go(&mut self) {
        self.held.clear();
        self.drag = None;
        self.carried = None;
        self.hand.release();
    }

    fn wheel(&mut self, notches: f32) {
        let notches = notches.clamp(-MOST_NOTCHES, MOST_NOTCHES);
        if self.is_shifted() && self.is_hands_on {
            return self.resize_tool(notches);
        }
        let nearer = ZOOM_PER_NOTCH.powf(notches * self.settings.camera_speed);
        self.steering.zoom(nearer, self.pointed, &self.world);
    }

    fn move_pointer(&mut self, pixel: Vec2) {
        let moved = pixel - self.pointer.replace(pixel).unwrap_or(pixel);
        match self.drag {
            Some(Drag::Orbit(_)) => self.swing(moved),
            Some(Drag::Pan(_)) => self.steering.pan(moved / self.size.y),
            None if self.hand.is_held() => self.take_aim(),
            None => {}
        }
    }

    fn press(&mut self, button: MouseButton) {
        let is_alt =
            self.held.contains(&KeyCode::AltLeft) || self.held.contains(&KeyCode::AltRight);
        if let (MouseButton::Left, Some(_), Some(hit)) = (button, self.photo, self.readings.hit) {
            let focus_m = -self.view().view_from_world.transform_point3(hit).z;
            self.photo.iter_mut().for_each(|photo| photo.focus_m = focus_m);
        }
        self.drag = match button {
            MouseButton::Left | MouseButton::Right if is_alt => Some(Drag::Pan(button)),
            MouseButton::Middle => Some(Drag::Pan(button)),
            MouseButton::Left if self.is_hands_on && !self.is_shifted() => {
                if self.press_as_watcher() {
                    return;
                } else if self.means().is_none() {
                    return self.begin_work();
                }
                Some(Drag::Orbit(button))
            }
            MouseButton::Left | MouseButton::Right => Some(Drag::Orbit(button)),
            _ => self.drag,
        };
    }

    fn release(&mut self, button: MouseButton) {
        self.drag.take_if(|(Drag::Orbit(held) | Drag::Pan(held))| *held == button);
        if button == MouseButton::Left {
            self.carry_toy();
            self.carried = None;
            self.hand.release();
        }
    }

    fn begin_work(&mut self) {
        self.take_aim();
        if self.hand.tool == Tool::Adorn && self.hand.removes_toys {
            self.remove_toy();
        } else if self.hand.tool == Tool::Adorn {
            self.take_toy();
        } else if let Some(aim) = self.aim() {
            self.queued.push(Command::Checkpoint);
            self.hand.press(aim, self.guide(), self.is_mould_full());
        }
    }

    /// What a stroke that began now would keep to.
    pub(super) fn course(&self) -> Course {
        match self.hand.course {
            _ if self.holds(Action::Line) => Course::Line,
            _ if self.holds(Action::Ring) => Course::Ring,
            chosen if self.hand.has_course() => chosen,
            _ => Course::Free,
        }
    }

    fn guide(&self) -> Guide {
        match self.course() {
            Course::Free => Guide::Free,
            Course::Line => Guide::Line { heading: None },
            Course::Ring => Guide::Ring { centre: self.orbit().target },
        }
    }

    fn repeat_cast(&mut self) {
        self.take_aim();
        if let Some(aim) = self.aim() {
            self.queued.extend([Command::Checkpoint, Command::Refill(self.hand.cast())]);
            self.hand.press(aim, Guide::Free, true);
        }
    }

    fn resize_tool(&mut self, notches: f32) {
        self.hand.adjust(|settings| settings.radius_m *= SIZE_PER_NOTCH.powf(notches));
    }

    /// Whether the tide has just been called too soon, and will come if it is called again.
    pub(super) fn is_call_doubted(&self) -> bool {
        let is_recent =
            |tick: u64| tick.abs_diff(self.world.ticks()) < clock::ticks(DOUBT_S).into();
        matches!(self.world.phase(), Phase::Ebb { .. }) && self.hasty_call.is_some_and(is_recent)
    }

    /// Does what a key or a button of the interface asks.
    pub(super) fn act(&mut self, action: Action, is_repeat: bool) {
        let turn = if self.is_shifted() { 5.0 } else { 15.0 };
        match action {
            Action::Smaller => self.resize_tool(-1.0),
            Action::Larger => self.resize_tool(1.0),
            Action::TurnLeft => self.hand.turn = (self.hand.turn - turn) % 360.0,
            Action::TurnRight => self.hand.turn = (self.hand.turn + turn) % 360.0,
            _ if is_repeat || self.act_as_watcher(action) => {}
            Action::Undo | Action::Redo => {
                let is_undo = action == Action::Undo && !self.is_shifted();
                self.carried = None;
                self.hand.take_up(self.hand.tool);
                self.queued.push(if is_undo { Command::Undo } else { Command::Redo });
            }
            // Its key lies among the camera's, and a flood cannot be undone.
            Action::CallTide if !self.is_call_doubted() && advice::unmet(self).is_some() => {
                self.hasty_call = Some(self.world.ticks());
            }
            Action::CallTide => self.queued.push(Command::CallTide),
            Action::CastAgain if self.hand.tool == Tool::Mould => self.repeat_cast(),
            Action::RemoveToy => self.remove_toy(),
            Action::Mould if self.hand.tool == Tool::Mould => self.hand.next_shape(),
            Action::Adorn if self.hand.tool == Tool::Adorn => self.hand.next_toy(),
            _ => {
                if let Some(tool) = action.tool().filter(|&tool| self.world.has_tool(tool)) {
                    self.take_up(tool);
                }
            }
        }
    }
}
