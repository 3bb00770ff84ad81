//! A window or a canvas: it feeds an [`App`] with events and time, and shows its frames.

mod desktop;
mod events;
mod surface;

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Fullscreen, Window};

pub use self::desktop::open;
use self::surface::{Presenter, Surface};
use crate::gpu::{Gpu, GpuError};
use crate::play::{App, Input, Launch, Next, Viewport};
use crate::settings::Storage;
use crate::{Error, Result};

/// How long a surface that gave no texture is left alone.
const RETRY: Duration = Duration::from_millis(100);

/// A device that is lost more often than this in a minute is given up.
const MOST_LOSSES: usize = 3;

pub fn refused(cause: impl ToString) -> Error {
    Error::Window(cause.to_string())
}

pub struct Shown {
    pub app: App,
    presenter: Presenter<Surface>,
    pub window: Arc<Window>,
    is_occluded: bool,
    is_full_screen: bool,
    /// When the last frame began, unless the game has idled since.
    last_frame: Option<Instant>,
    /// When the device was lost, as far back as matters.
    losses: Vec<Instant>,
}

impl Shown {
    pub async fn open(
        instance: wgpu::Instance,
        window: Arc<Window>,
        storage: impl Storage + 'static,
        launch: Launch,
    ) -> Result<Self> {
        let surface = Surface::open(instance, window.clone()).await?;
        Ok(Self {
            app: App::new(&surface.gpu, surface.format(), storage, launch),
            presenter: Presenter::new(surface),
            window,
            is_occluded: false,
            is_full_screen: false,
            last_frame: None,
            losses: Vec::new(),
        })
    }

    pub fn gpu(&self) -> Gpu {
        self.presenter.swapchain.gpu.clone()
    }

    /// Asks the surface again, if the event loop has woken for that.
    pub fn wake(&self, events: &ActiveEventLoop, cause: StartCause) {
        if let StartCause::ResumeTimeReached { .. } = cause {
            events.set_control_flow(ControlFlow::Wait);
            self.window.request_redraw();
        }
    }

    pub fn event(&mut self, events: &ActiveEventLoop, event: &WindowEvent) -> Result<Next> {
        match *event {
            WindowEvent::RedrawRequested => return self.frame(events),
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            _ => {}
        }
        for input in events::inputs(event, self.window.scale_factor()) {
            self.app.input(input);
        }
        Ok(Next::Frame)
    }

    /// Goes on with a new device, unless too many have been lost.
    pub async fn recover(&mut self, loss: GpuError) -> Result<()> {
        self.losses.retain(|lost| lost.elapsed() < Duration::from_secs(60));
        self.losses.push(Instant::now());
        if self.losses.len() > MOST_LOSSES {
            return Err(loss.into());
        }
        self.presenter = Presenter::new(self.presenter.swapchain.reopen().await?);
        self.app.recover(&self.gpu(), self.presenter.swapchain.format());
        Ok(())
    }

    fn frame(&mut self, events: &ActiveEventLoop) -> Result<Next> {
        let size = if self.is_occluded { [0; 2] } else { self.window.inner_size().into() };
        let viewport = Viewport { size, scale: self.window.scale_factor() as f32 };
        self.app.input(Input::Viewport(viewport));
        let (last_frame, gpu) = (self.last_frame.take(), self.gpu());
        let Some(size) = viewport.drawn_size(gpu.device.limits().max_texture_dimension_2d) else {
            return Ok(Next::Input);
        };
        let Some(texture) = self.presenter.acquire(size)? else {
            events.set_control_flow(ControlFlow::wait_duration(RETRY));
            return Ok(gpu.check().map(|()| Next::Input)?);
        };
        let format = Some(self.presenter.swapchain.format());
        let view = wgpu::TextureViewDescriptor { format, ..Default::default() };
        let now = Instant::now();
        let elapsed = last_frame.map_or(Duration::from_secs(1) / 60, |last| now - last);
        let next = self.app.frame(elapsed, Some(&texture.texture.create_view(&view)))?;
        self.last_frame = (next == Next::Frame).then_some(now);
        self.window.pre_present_notify();
        gpu.queue.present(texture);
        self.window.set_cursor(self.app.cursor());
        let is_wanted = self.app.settings().full_screen;
        if std::mem::replace(&mut self.is_full_screen, is_wanted) != is_wanted {
            self.window.set_fullscreen(is_wanted.then_some(Fullscreen::Borderless(None)));
        }
        Ok(next)
    }
}
