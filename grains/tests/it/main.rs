//! What the crate promises, tested on the GPU.

mod books;
mod drawing;
mod effects;
mod flight;
mod heaps;
mod refusals;
mod repeatability;
mod rig;
mod studio;
