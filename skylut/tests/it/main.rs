//! The crate's promises, tested through its public API and its public WGSL.

mod atmosphere;
mod background;
mod clouds;
mod day_cycle;
mod export;
mod inputs;
mod lighting;
mod night;
mod rig;
