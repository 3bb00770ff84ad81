//! Reads fingers on a screen. One is the pointer; two pan, pinch and twist; three orbit.

use glam::Vec2;
use winit::event::{MouseButton, TouchPhase};

use super::Input;

/// A finger on the beach waits this long before it works, in case a second follows it. The ground
/// under it is found meanwhile.
const WAIT_S: f32 = 0.12;

/// What fingers mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// What a mouse would have done.
    Mouse(Input),
    /// Two fingers moved so many pixels, spread by a ratio about a pixel, and turned clockwise.
    Hold { moved: Vec2, spread: f32, about: Vec2, degrees: f32 },
    /// Three moved so many pixels.
    Orbit(Vec2),
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    /// One finger has landed, and has not begun to work.
    Waiting {
        left_s: f32,
    },
    Working,
    /// No finger works until all have lifted.
    Steering,
}

#[derive(Default)]
pub struct Fingers {
    down: Vec<(u64, Vec2)>,
    state: State,
}

const fn button(is_down: bool) -> Gesture {
    Gesture::Mouse(Input::Button(MouseButton::Left, is_down))
}

impl Fingers {
    /// Takes in a touch. One that begins `on_interface` presses at once.
    pub fn touch(
        &mut self,
        id: u64,
        phase: TouchPhase,
        at: Vec2,
        on_interface: bool,
    ) -> Vec<Gesture> {
        let (index, point) =
            (self.down.iter().position(|down| down.0 == id), Gesture::Mouse(Input::Pointer(at)));
        match (phase, index) {
            (TouchPhase::Started, None) if self.down.is_empty() => {
                // A tap that is still waiting has its turn first.
                let mut gestures = self.advance(WAIT_S);
                self.down.push((id, at));
                self.state = State::Waiting { left_s: if on_interface { 0.0 } else { WAIT_S } };
                gestures.push(point);
                gestures.extend(self.advance(0.0));
                gestures
            }
            (TouchPhase::Started, None) => {
                self.down.push((id, at));
                self.stop(State::Steering)
            }
            (TouchPhase::Moved, Some(index)) => {
                let before = std::mem::replace(&mut self.down[index].1, at);
                match (&self.state, &self.down[..]) {
                    (State::Working, _) => vec![point],
                    (_, [_, _]) => vec![hold(self.down[1 - index].1, before, at)],
                    (_, [_, _, _]) => vec![Gesture::Orbit((at - before) / 3.0)],
                    _ => Vec::new(),
                }
            }
            (TouchPhase::Ended | TouchPhase::Cancelled, Some(index)) => {
                self.down.remove(index);
                let is_tap =
                    phase == TouchPhase::Ended && matches!(self.state, State::Waiting { .. });
                if is_tap || !self.down.is_empty() { Vec::new() } else { self.stop(State::Idle) }
            }
            _ => Vec::new(),
        }
    }

    /// Lets time pass.
    pub fn advance(&mut self, seconds: f32) -> Vec<Gesture> {
        let State::Waiting { left_s } = &mut self.state else { return Vec::new() };
        *left_s -= seconds;
        if *left_s > 0.0 {
            return Vec::new();
        }
        self.state = State::Working;
        let held = self.down.first().map(|&(_, at)| vec![Gesture::Mouse(Input::Pointer(at))]);
        [vec![button(true)], held.unwrap_or_else(|| self.stop(State::Idle))].concat()
    }

    fn stop(&mut self, next: State) -> Vec<Gesture> {
        let was_working = matches!(std::mem::replace(&mut self.state, next), State::Working);
        let release = was_working.then_some(button(false));
        release.into_iter().chain([Gesture::Mouse(Input::PointerLeft)]).collect()
    }
}

/// One finger went `from` a pixel `to` another, while the other was `still`.
fn hold(still: Vec2, from: Vec2, to: Vec2) -> Gesture {
    let (before, after) = (from - still, to - still);
    Gesture::Hold {
        moved: 0.5 * (to - from),
        spread: after.length().max(10.0) / before.length().max(10.0),
        about: still.midpoint(to),
        degrees: before.perp_dot(after).atan2(before.dot(after)).to_degrees(),
    }
}

#[cfg(test)]
mod tests {
    use TouchPhase::*;
    use glam::vec2;

    use super::*;

    /// Plays touches 0.05 s apart, and lists the presses (`true`) and releases.
    fn buttons(touches: &[(u64, TouchPhase)]) -> Vec<bool> {
        let mut fingers = Fingers::default();
        let mut gestures = Vec::new();
        for &(id, phase) in touches {
            gestures.extend(fingers.touch(id, phase, vec2(100.0 * id as f32, 0.0), false));
            gestures.extend(fingers.advance(0.05));
        }
        gestures.extend(fingers.advance(1.0));
        let press = |gesture| [true, false].into_iter().find(|&down| gesture == button(down));
        gestures.into_iter().filter_map(press).collect()
    }

    #[test]
    fn only_a_lone_finger_works_and_it_always_lets_go() {
        let stroke = [(1, Started), (1, Moved), (1, Moved), (1, Moved)];
        assert_eq!(buttons(&[(1, Started), (1, Ended)]), [true, false]);
        assert_eq!(buttons(&[(1, Started), (1, Cancelled)]), [false; 0]);
        assert_eq!(buttons(&stroke), [true]);
        for end in [(1, Ended), (1, Cancelled), (2, Started)] {
            assert_eq!(buttons(&[&stroke[..], &[end]].concat()), [true, false]);
        }
        let pinch = [(1, Started), (2, Started), (2, Moved), (2, Ended), (1, Moved), (1, Ended)];
        assert_eq!(buttons(&pinch), [false; 0]);
    }

    #[test]
    fn two_fingers_give_their_spread_and_their_twist() {
        let held = hold(Vec2::ZERO, vec2(100.0, 0.0), vec2(0.0, 200.0));
        let (moved, about) = (vec2(-50.0, 100.0), vec2(0.0, 100.0));
        assert_eq!(held, Gesture::Hold { moved, spread: 2.0, about, degrees: 90.0 });
    }
}
