//! The desktop window: it feeds an [`App`] with events and time, and shows its frames.

mod events;
mod surface;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowId};

use self::surface::{Presenter, Surface};
use crate::heightmap::Heightmap;
use crate::play::{App, Input, Launch, Next, Viewport};
use crate::save::{self, Library};
use crate::settings::Folder;
use crate::{Error, Result};

/// How long a surface that gave no texture is left alone.
const RETRY: Duration = Duration::from_millis(100);

/// A device that is lost more often than this in a minute is given up.
const MOST_LOSSES: usize = 3;

/// Plays until the window is closed.
pub fn open(launch: Launch, size: [u32; 2]) -> Result<()> {
    // winit's own message here is a path into its source.
    let events = EventLoop::new().map_err(|_| Error::Window("no display answered".into()))?;
    let mut handler = Handler { launch, size, shown: None, outcome: Ok(()) };
    events.run_app(&mut handler).map_err(refused)?;
    handler.outcome
}

fn refused(cause: impl ToString) -> Error {
    Error::Window(cause.to_string())
}

struct Handler {
    launch: Launch,
    size: [u32; 2],
    shown: Option<Shown>,
    outcome: Result<()>,
}

impl Handler {
    fn follow(&mut self, events: &ActiveEventLoop, next: Result<Next>) {
        match (next, &self.shown) {
            (Ok(Next::Frame), Some(shown)) => shown.window.request_redraw(),
            (Ok(Next::Input), _) => {}
            (ended, _) => {
                (self.outcome, self.shown) = (ended.map(drop), None);
                events.exit();
            }
        }
    }
}

impl ApplicationHandler for Handler {
    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(shown)) = (cause, &self.shown) {
            events.set_control_flow(ControlFlow::Wait);
            shown.window.request_redraw();
        }
    }

    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.shown.is_none() {
            let opened = Shown::open(events, self.launch, self.size);
            let next = opened.map(|shown| self.shown = Some(shown)).map(|()| Next::Frame);
            self.follow(events, next);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(next) = self.shown.as_mut().map(|shown| shown.event(events, &event)) {
            self.follow(events, next);
        }
    }
}

struct Shown {
    app: App,
    presenter: Presenter<Surface>,
    window: Arc<Window>,
    is_occluded: bool,
    is_full_screen: bool,
    /// When the last frame began, unless the game has idled since.
    last_frame: Option<Instant>,
    /// When the device was lost, as far back as matters.
    losses: Vec<Instant>,
}

impl Shown {
    fn open(events: &ActiveEventLoop, launch: Launch, [width, height]: [u32; 2]) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("Tidewright")
            .with_inner_size(winit::dpi::LogicalSize::new(width, height));
        let window = Arc::new(events.create_window(attributes).map_err(refused)?);
        let display = Box::new(events.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = pollster::block_on(Surface::open(instance, window.clone()))?;
        let mut app = App::new(&surface.gpu, surface.format(), Folder::of_user(), launch);
        app.keep_games_in(Library::new(save::Folder::of_user()));
        app.start_sound();
        let presenter = Presenter::new(surface);
        Ok(Self {
            app,
            presenter,
            window,
            is_occluded: false,
            is_full_screen: false,
            last_frame: None,
            losses: Vec::new(),
        })
    }

    fn event(&mut self, events: &ActiveEventLoop, event: &WindowEvent) -> Result<Next> {
        match *event {
            WindowEvent::CloseRequested => return self.app.close(),
            WindowEvent::RedrawRequested => return self.frame_or_recover(events),
            WindowEvent::DroppedFile(ref file) => {
                self.app.offer_ground(Heightmap::read(file, None))?
            }
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            _ => {}
        }
        for input in events::inputs(event, self.window.scale_factor()) {
            self.app.input(input);
        }
        Ok(Next::Frame)
    }

    fn frame_or_recover(&mut self, events: &ActiveEventLoop) -> Result<Next> {
        // wgpu panics on some calls to a device that was lost a moment ago.
        let played = panic::catch_unwind(AssertUnwindSafe(|| self.frame(events)));
        let Err(loss) = self.presenter.swapchain.gpu.check() else {
            let played = played.unwrap_or_else(|panic| panic::resume_unwind(panic));
            return played.inspect_err(|_| _ = self.app.close());
        };
        self.losses.retain(|lost| lost.elapsed() < Duration::from_secs(60));
        self.losses.push(Instant::now());
        if self.losses.len() > MOST_LOSSES {
            return Err(loss.into());
        }
        self.presenter = Presenter::new(pollster::block_on(self.presenter.swapchain.reopen())?);
        self.app.recover(&self.presenter.swapchain.gpu, self.presenter.swapchain.format());
        Ok(Next::Frame)
    }

    fn frame(&mut self, events: &ActiveEventLoop) -> Result<Next> {
        let size = if self.is_occluded { [0; 2] } else { self.window.inner_size().into() };
        let viewport = Viewport { size, scale: self.window.scale_factor() as f32 };
        self.app.input(Input::Viewport(viewport));
        let (last_frame, gpu) = (self.last_frame.take(), self.presenter.swapchain.gpu.clone());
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
