//! Starts the game.

/// wgpu and egui make thousands of small allocations in a frame.
#[cfg(not(target_arch = "wasm32"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    tidewright::cli::main()
}
