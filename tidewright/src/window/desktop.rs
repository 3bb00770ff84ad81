//! The desktop's event loop, which may block, and has the user's folders.

use std::fs::File;
use std::io::BufReader;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

use super::{Shown, refused};
use crate::gpu::Gpu;
use crate::play::{Launch, Next};
use crate::save::{self, Library};
use crate::settings::Folder;
use crate::{Error, Result};

/// Plays until the window is closed.
pub fn open(launch: Launch, size: [u32; 2]) -> Result<()> {
    // winit's own message here is a path into its source.
    let events = EventLoop::new().map_err(|_| Error::Window("no display answered".into()))?;
    let mut handler = Handler { launch, size, shown: None, outcome: Ok(()) };
    events.run_app(&mut handler).map_err(refused)?;
    handler.outcome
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
        self.shown.iter().for_each(|shown| shown.wake(events, cause));
    }

    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.shown.is_none() {
            let opened = show(events, self.launch, self.size);
            let next = opened.map(|shown| self.shown = Some(shown)).map(|()| Next::Frame);
            self.follow(events, next);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(next) = self.shown.as_mut().map(|shown| handle(shown, events, &event)) {
            self.follow(events, next);
        }
    }
}

fn show(events: &ActiveEventLoop, launch: Launch, [width, height]: [u32; 2]) -> Result<Shown> {
    let attributes = Window::default_attributes()
        .with_title("Tidewright")
        .with_inner_size(winit::dpi::LogicalSize::new(width, height));
    let window = Arc::new(events.create_window(attributes).map_err(refused)?);
    let display = Box::new(events.owned_display_handle());
    let instance = Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle(display));
    let mut shown = pollster::block_on(Shown::open(instance, window, Folder::of_user(), launch))?;
    shown.app.keep_games_in(Library::new(save::Folder::of_user()));
    shown.app.start_sound();
    Ok(shown)
}

fn handle(shown: &mut Shown, events: &ActiveEventLoop, event: &WindowEvent) -> Result<Next> {
    match event {
        WindowEvent::CloseRequested => shown.app.close(),
        WindowEvent::RedrawRequested => frame_or_recover(shown, events),
        WindowEvent::DroppedFile(file) => {
            shown.app.open_file(file, File::open(file).map(BufReader::new)).map(|()| Next::Frame)
        }
        _ => shown.event(events, event),
    }
}

fn frame_or_recover(shown: &mut Shown, events: &ActiveEventLoop) -> Result<Next> {
    // wgpu panics on some calls to a device that was lost a moment ago.
    let played = panic::catch_unwind(AssertUnwindSafe(|| shown.frame(events)));
    let Err(loss) = shown.gpu().check() else {
        let played = played.unwrap_or_else(|panic| panic::resume_unwind(panic));
        return played.inspect_err(|_| _ = shown.app.close());
    };
    pollster::block_on(shown.recover(loss)).map(|()| Next::Frame)
}
