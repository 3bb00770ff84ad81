//! Starts the game.

fn main() -> std::process::ExitCode {
    tidewright::cli::main()
}
