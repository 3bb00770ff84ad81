//! The desktop window: it feeds a [`Play`] with events and time, and shows its frames.

use std::sync::Arc;
use std::time::Instant;

use glam::dvec2;
use wgpu::CurrentSurfaceTexture;
use winit::application::ApplicationHandler;
use winit::event::{MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Window, WindowId};

use crate::gpu::{Gpu, GpuError};
use crate::play::{self, Input, Play};
use crate::render::{self, Start};
use crate::world::Setup;
use crate::{Error, Result};

/// The interface is laid out for this many points, and scaled to the window.
const LAYOUT_POINTS: [f32; 2] = [1120.0, 740.0];
const PIXELS_A_NOTCH: f64 = 60.0;

/// Plays until the window is closed.
pub fn open(setup: Setup, grid: Option<u32>, size: [u32; 2]) -> Result<()> {
    // winit's own message here is a path into its source.
    let events = EventLoop::new().map_err(|_| Error::Window("no display answered".into()))?;
    let mut app = App { setup, grid, size, game: None, outcome: Ok(()) };
    events.run_app(&mut app).map_err(refused)?;
    app.outcome
}

fn refused(cause: impl ToString) -> Error {
    Error::Window(cause.to_string())
}

struct App {
    setup: Setup,
    grid: Option<u32>,
    size: [u32; 2],
    game: Option<Game>,
    outcome: Result<()>,
}

impl App {
    fn carry_on_if(&mut self, events: &ActiveEventLoop, step: Result<bool>) {
        if !matches!(step, Ok(true)) {
            self.outcome = step.map(drop);
            self.game = None;
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.game.is_none() {
            let opened = Game::open(events, self).map(|game| self.game.replace(game).is_none());
            self.carry_on_if(events, opened);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(step) = self.game.as_mut().map(|game| game.event(&event)) {
            self.carry_on_if(events, step);
        }
    }
}

struct Game {
    play: Play,
    interface: egui_winit::State,
    painter: egui_wgpu::Renderer,
    surface: wgpu::Surface<'static>,
    /// Its size is the surface's, or zero when the surface must be configured again.
    config: wgpu::SurfaceConfiguration,
    instance: wgpu::Instance,
    gpu: Gpu,
    window: Arc<Window>,
    last_frame: Instant,
}

impl Game {
    fn open(events: &ActiveEventLoop, app: &App) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("Tidewright")
            .with_inner_size(winit::dpi::LogicalSize::new(app.size[0], app.size[1]));
        let window = Arc::new(events.create_window(attributes).map_err(refused)?);
        let display = Box::new(events.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = instance.create_surface(window.clone()).map_err(|_| GpuError::NoAdapter)?;
        let gpu = pollster::block_on(Gpu::open(&instance, Some(&surface)))?;
        let mut config =
            surface.get_default_config(&gpu.adapter, 0, 0).ok_or(GpuError::NoAdapter)?;
        // The picture and the interface are both sRGB-encoded already.
        let format = config.format.remove_srgb_suffix();
        config.view_formats = vec![format];
        config.present_mode = wgpu::PresentMode::AutoVsync;
        config.desired_maximum_frame_latency = 1;

        let context = egui::Context::default();
        context.set_fonts(play::fonts());
        let game = Self {
            play: Play::new(&gpu, app.setup, app.grid.unwrap_or(gpu.quality().grid), format)?,
            interface: egui_winit::State::new(
                context,
                egui::ViewportId::ROOT,
                &window,
                None,
                None,
                None,
            ),
            painter: egui_wgpu::Renderer::new(&gpu.device, format, Default::default()),
            surface,
            config,
            instance,
            gpu,
            window,
            last_frame: Instant::now(),
        };
        game.window.request_redraw();
        Ok(game)
    }

    /// The answer is whether to play on.
    fn event(&mut self, event: &WindowEvent) -> Result<bool> {
        match event {
            WindowEvent::CloseRequested => return Ok(false),
            WindowEvent::RedrawRequested => return self.frame(),
            _ => {}
        }
        _ = self.interface.on_window_event(&self.window, event);
        let was_paused = self.play.is_paused();
        input(event).into_iter().for_each(|input| self.play.input(input));
        if was_paused {
            self.last_frame = Instant::now();
        }
        self.window.request_redraw();
        Ok(true)
    }

    /// The texture to draw this frame into, or none while the window cannot be seen.
    fn acquire(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        let [width, height] =
            <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(limit));
        if width == 0 || height == 0 {
            return Ok(None);
        }
        if (width, height) != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = (width, height);
            self.surface.configure(&self.gpu.device, &self.config);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture)
            | CurrentSurfaceTexture::Suboptimal(texture) => return Ok(Some(texture)),
            CurrentSurfaceTexture::Occluded => {
                std::thread::sleep(std::time::Duration::from_millis(50));
            }
            CurrentSurfaceTexture::Timeout => {}
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => {
                self.config.width = 0
            }
            CurrentSurfaceTexture::Lost => {
                self.surface =
                    self.instance.create_surface(self.window.clone()).map_err(refused)?;
                self.config.width = 0;
            }
        }
        self.gpu.check()?;
        self.window.request_redraw();
        Ok(None)
    }

    fn frame(&mut self) -> Result<bool> {
        let Some(texture) = self.acquire()? else { return Ok(true) };
        let format = self.config.view_formats.first().copied();
        let output = texture
            .texture
            .create_view(&wgpu::TextureViewDescriptor { format, ..Default::default() });
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        // Polling only hands over the answers that are ready.
        _ = self.gpu.device.poll(wgpu::PollType::Poll);
        let mut encoder = self.gpu.encoder();
        self.play.advance(&mut encoder, elapsed, [self.config.width, self.config.height])?;
        self.play.draw(&mut encoder, &output)?;
        let plays_on = self.paint_interface(&mut encoder, &output);
        self.gpu.queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        self.gpu.queue.present(texture);
        self.gpu.check()?;
        if !self.play.is_paused() || self.interface.egui_ctx().has_requested_repaint() {
            self.window.request_redraw();
        }
        plays_on
    }

    fn paint_interface(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        output: &wgpu::TextureView,
    ) -> Result<bool> {
        let (context, Gpu { device, queue, .. }) = (self.interface.egui_ctx().clone(), &self.gpu);
        let size_in_pixels = [self.config.width, self.config.height];
        let native = self.window.scale_factor() as f32;
        let fit = (size_in_pixels[0] as f32 / LAYOUT_POINTS[0])
            .min(size_in_pixels[1] as f32 / LAYOUT_POINTS[1])
            / native;
        // Past its layout size it grows more slowly than the window, leaving more of the beach.
        context.set_zoom_factor(((16.0 * fit.min(fit.sqrt())).round() / 16.0).max(0.25));

        let mut plays_on = Ok(true);
        let events = self.interface.take_egui_input(&self.window);
        let mut laid_out = context.run_ui(events, |ui| plays_on = self.play.interface(ui));
        self.interface.handle_platform_output(&self.window, laid_out.platform_output);
        for (id, changes) in laid_out.textures_delta.set.drain() {
            changes
                .iter()
                .for_each(|change| self.painter.update_texture(device, queue, id, change));
        }
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels,
            pixels_per_point: laid_out.pixels_per_point,
        };
        let meshes = context.tessellate(laid_out.shapes, laid_out.pixels_per_point);
        self.painter.update_buffers(device, queue, encoder, &meshes, &screen);
        let mut pass =
            render::begin_pass(encoder, "tidewright.interface", Some(output), None, Start::Keep)
                .forget_lifetime();
        self.painter.render(&mut pass, &meshes, &screen);
        laid_out.textures_delta.free.drain().for_each(|id| self.painter.free_texture(&id));
        plays_on
    }
}

fn input(event: &WindowEvent) -> Option<Input> {
    Some(match *event {
        WindowEvent::CursorMoved { position, .. } => {
            Input::Pointer(dvec2(position.x, position.y).as_vec2())
        }
        WindowEvent::CursorLeft { .. } => Input::PointerLeft,
        WindowEvent::MouseInput { button, state, .. } => Input::Button(button, state.is_pressed()),
        // Some systems turn the wheel sideways while Shift is held.
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(x, y), .. } => {
            Input::Wheel(if y == 0.0 { x } else { y })
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => {
            Input::Wheel((by.y / PIXELS_A_NOTCH) as f32)
        }
        WindowEvent::PinchGesture { delta, .. } if delta.is_finite() => {
            Input::Wheel(10.0 * delta as f32)
        }
        WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
            match event.physical_key {
                PhysicalKey::Code(key) => Input::Key(key, event.state.is_pressed()),
                PhysicalKey::Unidentified(_) => return None,
            }
        }
        WindowEvent::Focused(false) => Input::FocusLost,
        _ => return None,
    })
}
