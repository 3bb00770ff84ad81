//! The crate, tested through its public API.

mod shoreline;
