//! The audio device: the one place where sound differs between a desktop and a browser.
//!
//! kira's own backend is not used, because it gives up for good when the last device is unplugged.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, ErrorKind, Stream};

use super::Recorder;

struct Shared {
    recorder: Mutex<Recorder>,
    is_playing: AtomicBool,
    /// The buffers that have been filled. A device can stop asking without saying why.
    filled: AtomicU32,
}

/// Discards what ALSA has had to say on this thread, and keeps the rest off the terminal. It would
/// print a page at every try for a device, and a line for every buffer that a lost one refuses.
fn hush() {
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
}

/// Plays on the default device, if there is one.
fn connect(shared: &Arc<Shared>) -> Option<Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    shared.recorder.lock().ok()?.set_rate(config.sample_rate);
    let (playing, failing) = (shared.clone(), shared.clone());
    let mut is_hushed = false;
    let fill = move |samples: &mut [f32], _: &_| {
        if !std::mem::replace(&mut is_hushed, true) {
            hush();
        }
        playing.filled.fetch_add(1, Relaxed);
        match playing.recorder.try_lock() {
            Ok(mut recorder) => recorder.record(samples, config.channels),
            Err(_) => samples.fill(0.0),
        }
    };
    let fail = move |error: cpal::Error| {
        use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        if !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun) {
            failing.is_playing.store(false, Relaxed);
        }
    };
    let stream = device.build_output_stream(config, fill, fail, None).ok()?;
    // Set first, so that a failure in the first buffer is not overwritten.
    shared.is_playing.store(true, Relaxed);
    shared.is_playing.fetch_and(stream.play().is_ok(), Relaxed);
    Some(stream)
}

/// Plays until it is dropped.
pub(super) struct Speakers {
    shared: Arc<Shared>,
    output: platform::Output,
}

impl Speakers {
    pub fn open(recorder: Recorder) -> Self {
        let shared =
            Shared { recorder: recorder.into(), is_playing: false.into(), filled: 0.into() };
        let shared = Arc::new(shared);
        Self { output: platform::Output::open(&shared), shared }
    }

    pub fn are_playing(&self) -> bool {
        self.shared.is_playing.load(Relaxed)
    }

    /// Tries again now, if nothing is playing.
    pub fn wake(&self) {
        self.output.wake();
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod platform {
    use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
    use std::time::Duration;

    use super::{Arc, Relaxed, Shared, connect, hush};

    const CHECK_PERIOD: Duration = Duration::from_millis(250);
    /// The checks between tries for a device. One that fills nothing in as many has gone.
    const PATIENCE: u32 = 12;

    /// A thread that looks after the device, since opening one can take seconds. It ends with this.
    pub struct Output {
        _alive: Sender<()>,
    }

    impl Output {
        pub fn open(shared: &Arc<Shared>) -> Self {
            let (shared, (_alive, ended)) = (shared.clone(), channel());
            let attend = move || {
                let (mut stream, mut filled) = (None, 0);
                for check in (0..PATIENCE).cycle() {
                    if check == 0 {
                        let before = std::mem::replace(&mut filled, shared.filled.load(Relaxed));
                        shared.is_playing.fetch_and(filled != before, Relaxed);
                    }
                    stream.take_if(|_| !shared.is_playing.load(Relaxed));
                    if check == 0 && stream.is_none() {
                        hush();
                        stream = connect(&shared);
                    }
                    if ended.recv_timeout(CHECK_PERIOD) == Err(RecvTimeoutError::Disconnected) {
                        break;
                    }
                }
            };
            // With no thread there is no sound, and no more to be done about it.
            drop(std::thread::Builder::new().name("speakers".into()).spawn(attend));
            Self { _alive }
        }

        /// The thread is always trying.
        pub fn wake(&self) {}
    }
}

#[cfg(target_arch = "wasm32")]
mod platform {
    use super::{Arc, Shared, Stream, StreamTrait, connect};

    /// The page's audio. The browser follows changes of device by itself.
    pub struct Output(Option<Stream>);

    impl Output {
        pub fn open(shared: &Arc<Shared>) -> Self {
            Self(connect(shared))
        }

        /// Not every key counts as a gesture, so the first may have left it suspended.
        pub fn wake(&self) {
            drop(self.0.as_ref().map(Stream::play));
        }
    }
}
