//! Does several slow jobs at once, where there are threads.

/// Binds each name to its job's result. The first job stays on this thread, and need not be `Send`.
macro_rules! at_once {
    ($(let $name:ident = $job:expr;)+) => {
        let at_once!(@names $($name)+) = at_once!(@jobs $($job),+);
    };
    (@names $name:ident) => { $name };
    (@names $name:ident $($rest:ident)+) => { ($name, at_once!(@names $($rest)+)) };
    (@jobs $job:expr) => { $job };
    (@jobs $job:expr, $($rest:expr),+) => {
        sandfield::gpu::both(|| $job, || at_once!(@jobs $($rest),+))
    };
}

pub(crate) use at_once;

/// Has a short job done on another thread, if there is a core to spare. It may begin late or never,
/// so whoever needs it done must be able to do it too.
pub(crate) fn offer(job: impl FnOnce() + wgpu::WasmNotSend + 'static) {
    #[cfg(target_arch = "wasm32")]
    drop(job);
    #[cfg(not(target_arch = "wasm32"))]
    {
        const MOST_HELPERS: usize = 4;
        // Not rayon's own pool, where a save's long jobs may be ahead.
        static HELPERS: std::sync::LazyLock<Option<rayon::ThreadPool>> =
            std::sync::LazyLock::new(|| {
                let spare = std::thread::available_parallelism().ok()?.get() - 1;
                let pool = rayon::ThreadPoolBuilder::new().num_threads(spare.min(MOST_HELPERS));
                (spare > 0).then(|| pool.build().ok())?
            });
        if let Some(helpers) = &*HELPERS {
            helpers.spawn_fifo(job);
        }
    }
}

/// A slow job that has a head start on a thread of its own. Dropping it waits for its end,
/// since a program that exits while a driver is compiling may crash.
pub(crate) struct Begun<T>(Option<std::thread::JoinHandle<T>>);

impl<T: wgpu::WasmNotSend + 'static> Begun<T> {
    /// Begins the job, unless no thread can be had.
    pub fn new(job: impl FnOnce() -> T + wgpu::WasmNotSend + 'static) -> Option<Self> {
        #[cfg(target_arch = "wasm32")]
        return Some(job).and(None);
        #[cfg(not(target_arch = "wasm32"))]
        std::thread::Builder::new().spawn(job).ok().map(|thread| Self(Some(thread)))
    }

    pub fn wait(mut self) -> T {
        let thread = self.0.take().expect("only waiting or dropping takes it");
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl<T> Drop for Begun<T> {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(|thread| _ = thread.join());
    }
}
