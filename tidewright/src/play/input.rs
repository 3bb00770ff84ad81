//! What a window tells the game.

use glam::{UVec2, Vec2, vec2};
use winit::event::{MouseButton, TouchPhase};
use winit::keyboard::KeyCode;

/// The interface is drawn at its natural size on a screen of this many points.
const USUAL_POINTS: Vec2 = vec2(1280.0, 720.0);
/// It is never so large that the screen has fewer than this.
const FEWEST_POINTS: Vec2 = vec2(1000.0, 620.0);

/// Something that the player or the system did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// The pointer moved to a pixel of the window.
    Pointer(Vec2),
    /// The pointer left the window.
    PointerLeft,
    /// A button went down (`true`) or up.
    Button(MouseButton, bool),
    /// The wheel turned by so many notches, away from the player.
    Wheel(f32),
    /// A trackpad scrolled the same way, by so many of the display's points.
    Scroll(f32),
    /// Fingers on a trackpad moved apart, to so many times their distance.
    Pinch(f32),
    /// A finger, known by its number, did something at a pixel of the window.
    Touch(u64, TouchPhase, Vec2),
    /// A key, named by its place on the keyboard, went down (`true`) or up.
    Key(KeyCode, bool),
    /// A character was typed.
    Character(char),
    /// The window lost the keyboard, so no release will be heard.
    FocusLost,
    /// The window's size or its display's scale changed.
    Viewport(Viewport),
}

/// The window, as the game sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Its width and height in pixels. One is zero while it is minimised or hidden.
    pub size: [u32; 2],
    /// The pixels to a point of its display.
    pub scale: f32,
}

impl Viewport {
    /// The size of the texture to draw into, on a device whose textures have at most `limit` pixels
    /// along a side. There is none while nothing can be seen.
    pub fn drawn_size(self, limit: u32) -> Option<[u32; 2]> {
        let size = (self.pixels() * self.shrink(limit)).round().as_uvec2();
        (!self.size.contains(&0)).then(|| size.clamp(UVec2::ONE, UVec2::splat(limit)).into())
    }

    /// The drawn size as a share of the window's.
    pub(super) fn shrink(self, limit: u32) -> f32 {
        (limit as f32 / self.pixels().max_element()).min(1.0)
    }

    pub(super) fn pixels(self) -> Vec2 {
        UVec2::from(self.size).max(UVec2::ONE).as_vec2()
    }

    /// The pixels to a point of the interface, at the player's interface scale.
    pub(super) fn point_pixels(self, chosen: f32) -> f32 {
        let display = if self.scale > 0.0 { self.scale } else { 1.0 };
        let roominess = (self.pixels() / USUAL_POINTS).min_element() / display;
        // In a large window it grows more slowly than the window, leaving more of the beach.
        let wanted = chosen * display * roominess.max(1.0).powf(0.75);
        let fitted = wanted.min((self.pixels() / FEWEST_POINTS).min_element());
        // Each new size has its type drawn afresh, so a window being resized passes through few.
        ((16.0 * fitted).floor() / 16.0).clamp(0.25, 12.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_past_the_limit_keeps_its_shape_and_an_empty_one_is_not_drawn() {
        let drawn = |size| Viewport { size, scale: 1.0 }.drawn_size(2048);
        assert_eq!(drawn([1280, 720]), Some([1280, 720]));
        assert_eq!(drawn([7680, 4320]), Some([2048, 1152]));
        assert_eq!(drawn([1, u32::MAX]), Some([1, 2048]));
        assert_eq!([drawn([0, 720]), drawn([1280, 0])], [None; 2]);
    }

    #[test]
    fn the_interface_follows_the_display_and_always_fits() {
        let point = |size, scale, chosen| Viewport { size, scale }.point_pixels(chosen);
        assert_eq!(point([1280, 720], 1.0, 1.0), 1.0);
        assert_eq!(point([2560, 1440], 2.0, 1.0), 2.0);
        assert_eq!(point([2560, 1440], 1.0, 1.0), 1.625);
        assert_eq!(point([1280, 720], 3.0, 1.5), 1.125);
    }
}
