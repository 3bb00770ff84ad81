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
