//! The game on a page. `docs/web.md` is the reference, and `web/` has the page itself.

mod calls;
pub(crate) mod page;
mod shelf;

use std::cell::RefCell;
use std::sync::Arc;

use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlCanvasElement;
use winit::application::ApplicationHandler;
use winit::event::{StartCause, Touch, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowId};

use self::shelf::Shelf;
use crate::play::{App, Next};
use crate::save::Library;
use crate::window::{Shown, refused};
use crate::{Error, Result, cli};

thread_local! {
    /// There is none while a device is being opened, or after a failure.
    static GAME: RefCell<Option<Shown>> = const { RefCell::new(None) };
}

/// Plays on `canvas`. Each of `options` is `name=value`, as on the command line.
#[wasm_bindgen]
pub fn start(canvas: HtmlCanvasElement, options: Vec<String>) {
    std::panic::set_hook(Box::new(|panic| page::stop(&panic.to_string())));
    let handler = Handler { start: Some((canvas, options)), is_revealed: false };
    EventLoop::new().map_or_else(|cause| stop(refused(cause)), |events| events.spawn_app(handler));
}

fn stop(cause: Error) {
    page::stop(&cause.to_string());
}

/// Does something to the game, if there is one. A panic leaves it borrowed, and so out of reach.
fn with_game<T>(act: impl FnOnce(&mut Shown) -> Result<T>) -> Option<T> {
    GAME.with(|game| {
        let mut game = game.try_borrow_mut().ok()?;
        let fault = match act(game.as_mut()?) {
            Ok(outcome) => return Some(outcome),
            Err(fault) => fault,
        };
        resume(recover(game.take()?, fault));
        None
    })
}

/// The same, for what the next frame should show.
fn with_app<T>(act: impl FnOnce(&mut App) -> Result<T>) -> Option<T> {
    with_game(|shown| act(&mut shown.app).inspect(|_| shown.window.request_redraw()))
}

/// Plays a game once it is ready.
fn resume(ready: impl Future<Output = Result<Shown>> + 'static) {
    spawn_local(async {
        match ready.await {
            Ok(shown) => {
                GAME.set(Some(shown));
                with_app(|_| Ok(()));
            }
            Err(fault) => stop(fault),
        }
    });
}

async fn open(window: Window, options: &[String]) -> Result<Shown> {
    let asked = cli::launch_of_link(options);
    let launch = asked.as_ref().copied().unwrap_or_default();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let mut shown = Shown::open(instance, Arc::new(window), Shelf, launch).await?;
    shown.app.keep_games_in(Library::new(Shelf));
    if let Err(fault) = asked {
        shown.app.warn(format!("The link's options were ignored: {fault}"));
    }
    // A page may not fill the screen until it is asked to again.
    shown.app.leave_full_screen();
    Ok(shown)
}

async fn recover(mut shown: Shown, fault: Error) -> Result<Shown> {
    // A read-back may fail before the browser has said that the device is lost.
    let Err(loss) = shown.gpu().finished().await else {
        _ = shown.app.save_work();
        _ = shown.gpu().finished().await;
        _ = shown.app.tend_saves();
        return Err(fault);
    };
    shown.recover(loss).await.map(|()| shown)
}

/// Whether a browser lets sound begin during an event.
fn is_gesture(event: &WindowEvent) -> bool {
    use WindowEvent::{KeyboardInput, MouseInput};
    let is_tap = matches!(event, WindowEvent::Touch(Touch { phase: TouchPhase::Ended, .. }));
    is_tap || matches!(event, MouseInput { .. } | KeyboardInput { is_synthetic: false, .. })
}

struct Handler {
    start: Option<(HtmlCanvasElement, Vec<String>)>,
    is_revealed: bool,
}

impl ApplicationHandler for Handler {
    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        with_game(|shown| {
            shown.wake(events, cause);
            Ok(())
        });
    }

    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some((canvas, options)) = self.start.take() else { return };
        let attributes = Window::default_attributes().with_title("Tidewright");
        let window = events.create_window(attributes.with_canvas(Some(canvas)));
        resume(async move { open(window.map_err(refused)?, &options).await });
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        with_game(|shown| {
            if is_gesture(&event) {
                shown.app.start_sound();
            }
            if shown.event(events, &event)? == Next::Frame {
                shown.window.request_redraw();
            }
            if !self.is_revealed && shown.app.play().is_some() {
                self.is_revealed = true;
                // The first picture waits for every shader to be compiled.
                shown.gpu().queue.on_submitted_work_done(page::reveal);
            }
            Ok(())
        });
    }
}
