//! Runs egui, and paints what it lays out.

use std::sync::Arc;

use egui::epaint::ClippedShape;
use egui::output::OutputEvent;
use egui::{Context, Id, Order, Rect, Shape, Ui};
use glam::Vec2;

use super::events::Events;
use super::painter::Painter;
use super::theme;
use crate::gpu::Gpu;
use crate::play::{Input, Viewport};
use crate::render::Leg;
use crate::sound::Cue;

const FADE_S: f32 = 0.35;
/// All that moves by itself repeats in this time, so the clock can start again and stay precise.
pub const MOTION_PERIOD_S: f32 = 100.0 * std::f32::consts::TAU;

/// How the interface should behave in this frame.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    /// The time that drives what moves by itself. It stands still under reduced motion.
    pub time_s: f32,
    /// How long this screen has been up.
    pub screen_s: f32,
    pub is_motion_reduced: bool,
    /// Whether the keyboard was used since the pointer was, so that its focus should show.
    pub is_by_keyboard: bool,
}

impl Manner {
    pub fn of(ui: &Ui) -> Self {
        ui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    /// From 0 to 1, for something that fades in `after_s` into the screen.
    pub fn arrived(self, after_s: f32) -> f32 {
        if self.is_motion_reduced {
            1.0
        } else {
            ((self.screen_s - after_s) / FADE_S).clamp(0.0, 1.0)
        }
    }
}

/// Some text that is on screen.
#[derive(Clone, Debug)]
pub struct Words {
    /// What it says.
    pub text: String,
    /// The corners of the box round it, in the window's pixels.
    pub corners: [Vec2; 2],
}

pub struct Interface {
    context: Context,
    painter: Painter,
    events: Events,
    /// The size of a point, in the window's pixels.
    point_pixels: f32,
    time_s: f64,
    is_by_keyboard: bool,
    shapes: Arc<Vec<ClippedShape>>,
    /// Textures that the last frame still drew with.
    spent: Vec<egui::TextureId>,
    pub cursor: egui::CursorIcon,
    /// The sound of what the last frame did to a control.
    pub cue: Option<Cue>,
}

impl Interface {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let context = Context::default();
        theme::dress(&context);
        Self {
            context,
            painter: Painter::new(gpu, format),
            events: Events::default(),
            point_pixels: 1.0,
            time_s: 0.0,
            is_by_keyboard: false,
            shapes: Arc::default(),
            spent: Vec::new(),
            cursor: egui::CursorIcon::Default,
            cue: None,
        }
    }

    pub fn input(&mut self, input: Input) {
        match input {
            Input::Key(_, true) => self.is_by_keyboard = true,
            Input::Button(_, true) => self.is_by_keyboard = false,
            _ => {}
        }
        self.events.push(input, self.point_pixels);
    }

    /// Whether a press on a pixel of the window is the interface's.
    pub fn covers(&self, pixel: Vec2) -> bool {
        let layer = self.context.layer_id_at(self.point(pixel));
        layer.is_some_and(|layer| matches!(layer.order, Order::Middle | Order::Foreground))
    }

    fn point(&self, pixel: Vec2) -> egui::Pos2 {
        egui::pos2(pixel.x, pixel.y) / self.point_pixels
    }

    /// Whether keys are being typed into a field of text.
    pub fn is_typing(&self) -> bool {
        self.context.text_edit_focused()
    }

    pub fn is_dragging(&self) -> bool {
        self.context.dragged_id().is_some()
    }

    /// Whether another frame would differ from the last.
    pub fn is_restless(&self) -> bool {
        self.context.has_requested_repaint()
    }

    /// Lays out a frame that comes `seconds` after the last.
    pub fn lay_out(
        &mut self,
        gpu: &Gpu,
        (viewport, scale): (Viewport, f32),
        (seconds, manner): (f32, Manner),
        mut contents: impl FnMut(&Context),
    ) {
        let limit = gpu.device.limits().max_texture_dimension_2d;
        self.point_pixels = viewport.point_pixels(scale);
        self.time_s += f64::from(seconds);
        let size = viewport.pixels() / self.point_pixels;
        let mut input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(egui::Pos2::ZERO, size.to_array().into())),
            max_texture_side: Some(limit.min(4096) as usize),
            time: Some(self.time_s),
            events: std::mem::take(&mut self.events.queued),
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(self.point_pixels * viewport.shrink(limit));
        let manner = Manner { is_by_keyboard: self.is_by_keyboard, ..manner };
        self.context.data_mut(|data| data.insert_temp(Id::NULL, manner));
        let animation_s = if manner.is_motion_reduced { 0.0 } else { 0.12 };
        self.context.global_style_mut(|style| style.animation_time = animation_s);

        let mut output = self.context.run_ui(input, |ui| contents(ui.ctx()));
        self.spent.drain(..).for_each(|id| self.painter.renderer().free_texture(&id));
        self.spent.extend(output.textures_delta.free.drain());
        for (id, changes) in output.textures_delta.set.drain() {
            for change in changes {
                self.painter.renderer().update_texture(&gpu.device, &gpu.queue, id, &change);
            }
        }
        let cue = |event: &OutputEvent| match event {
            OutputEvent::Clicked(_) => Some(Cue::Click),
            OutputEvent::FocusGained(_) if self.is_by_keyboard => Some(Cue::Hover),
            _ => None,
        };
        let is_over = |cursor| cursor == egui::CursorIcon::PointingHand;
        let has_arrived = is_over(output.platform_output.cursor_icon) && !is_over(self.cursor);
        self.cue = output
            .platform_output
            .events
            .iter()
            .find_map(cue)
            .or(has_arrived.then_some(Cue::Hover));
        self.cursor = output.platform_output.cursor_icon;
        self.shapes = Arc::new(output.shapes);
    }

    /// Begins to draw the last layout over `output`. `night` is from 0 to 1.
    pub fn paint(&self, gpu: &Gpu, output: &wgpu::TextureView, night: f32) -> Leg {
        let (painter, output) = (self.painter.clone(), output.clone());
        let (context, shapes) = (self.context.clone(), self.shapes.clone());
        Leg::begin(gpu, move || painter.paint((&context, &shapes), &output, night))
    }

    /// All the text of the last layout that is not scrolled out of sight.
    pub fn words(&self) -> Vec<Words> {
        let pixel = |point: egui::Pos2| Vec2::new(point.x, point.y) * self.point_pixels;
        let words = |clipped: &ClippedShape| {
            let Shape::Text(text) = &clipped.shape else { return None };
            let rect = text.visual_bounding_rect();
            let corners = [rect.min, rect.max].map(pixel);
            let is_seen = clipped.clip_rect.contains(rect.center());
            is_seen.then(|| Words { text: text.galley.text().into(), corners })
        };
        self.shapes.iter().filter_map(words).collect()
    }
}
