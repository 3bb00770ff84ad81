//! The crate, tested through its public API.

#[cfg(feature = "scripts")]
mod sandbox;
#[cfg(feature = "scripts")]
mod scripts;
#[cfg(feature = "scripts")]
mod shipped;
mod shoreline;
#[cfg(feature = "scripts")]
mod trial;
