//! What the workspace's GPU tests and benchmarks share.
//!
//! Everything here panics on failure: a GPU test that cannot run fails, it never skips.

mod gpu;
mod shader;

pub use gpu::{Gpu, gpu};
pub use shader::Shader;
