//! Running other programs, saying what is run.

use std::path::Path;
use std::process::{Child, Command, Stdio};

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
    finish(command.stdout(Stdio::inherit())).map(drop)
}

/// As [`run`], and gives what the command printed.
pub fn output(command: &mut Command) -> Result<String, String> {
    finish(command.stdout(Stdio::piped()))
}

fn finish(command: &mut Command) -> Result<String, String> {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
    let words = std::iter::once(program).chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    match command.spawn().and_then(Child::wait_with_output) {
        Ok(ended) if ended.status.success() => Ok(String::from_utf8_lossy(&ended.stdout).into()),
        Ok(ended) => Err(format!("`{line}` failed ({})", ended.status)),
        Err(cause) => Err(format!("cannot start `{line}`: {cause}")),
    }
}
