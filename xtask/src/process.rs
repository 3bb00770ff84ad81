//! Running other programs, saying what is run.

use std::path::Path;
use std::process::Command;

/// A chore's result; the error is a sentence for the user.
pub type Outcome = Result<(), String>;

/// The workspace's top folder.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// A cargo command from words with no spaces in them. It keeps the user's working folder, so
/// that relative paths mean what the user meant.
pub fn cargo(words: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(words.split(' '));
    command
}

/// Prints a command, runs it and waits for it.
pub fn run(command: &mut Command) -> Outcome {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
    let words = std::iter::once(program).chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("`{line}` failed ({status})")),
        Err(cause) => Err(format!("cannot start `{line}`: {cause}")),
    }
}
