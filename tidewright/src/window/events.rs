//! Puts winit's events into the game's terms.

use glam::dvec2;
use winit::event::{Ime, MouseScrollDelta, Touch, WindowEvent};
use winit::keyboard::PhysicalKey;

use crate::play::Input;

/// What an event means to the game, on a display of `scale` pixels to a point.
pub fn inputs(event: &WindowEvent, scale: f64) -> Vec<Input> {
    let pixel = |at: winit::dpi::PhysicalPosition<f64>| dvec2(at.x, at.y).as_vec2();
    // Some systems turn the wheel sideways while Shift is held.
    let either = |x: f32, y: f32| if y == 0.0 { x } else { y };
    vec![match *event {
        WindowEvent::CursorMoved { position, .. } => Input::Pointer(pixel(position)),
        WindowEvent::CursorLeft { .. } => Input::PointerLeft,
        WindowEvent::MouseInput { button, state, .. } => Input::Button(button, state.is_pressed()),
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(x, y), .. } => {
            Input::Wheel(either(x, y))
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => {
            Input::Scroll((by.y / scale) as f32)
        }
        WindowEvent::PinchGesture { delta, .. } => Input::Pinch(delta.exp() as f32),
        WindowEvent::Touch(Touch { id, phase, location, .. }) => {
            Input::Touch(id, phase, pixel(location))
        }
        WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
            let is_pressed = event.state.is_pressed();
            let key = match event.physical_key {
                PhysicalKey::Code(key) => Some(Input::Key(key, is_pressed)),
                PhysicalKey::Unidentified(_) => None,
            };
            let text = event.text.as_deref().filter(|_| is_pressed).unwrap_or_default();
            return key.into_iter().chain(text.chars().map(Input::Character)).collect();
        }
        WindowEvent::Ime(Ime::Commit(ref text)) => {
            return text.chars().map(Input::Character).collect();
        }
        WindowEvent::Focused(false) => Input::FocusLost,
        _ => return Vec::new(),
    }]
}

#[cfg(test)]
mod tests {
    use winit::event::{DeviceId, TouchPhase};

    use super::*;

    #[test]
    fn a_swipe_scrolls_as_far_on_a_fine_display_as_on_a_coarse_one() {
        let swipe = |scale: f64| {
            let delta = MouseScrollDelta::PixelDelta((3.0, 40.0 * scale).into());
            let (device_id, phase) = (DeviceId::dummy(), TouchPhase::Moved);
            inputs(&WindowEvent::MouseWheel { device_id, delta, phase }, scale)
        };
        assert_eq!([swipe(1.0), swipe(2.5)], [[Input::Scroll(40.0)]; 2]);
    }
}
