//! The workspace's chores. This crate has no dependencies, so it builds on a bare machine.

mod ci;
mod conda;
mod package;
mod packages;
mod play;
mod process;
mod shots;
mod web;

use std::path::PathBuf;
use std::process::ExitCode;

use process::{Outcome, cargo, run};

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  play [ARGS]    build and start the game; with no display, render the demo scene to a PNG
  test [ARGS]    run every test; ARGS go to `cargo test`
  shots [NAMES]  render the game's set pictures into target/shots; takes --grid and --size
  web [--serve]  build the game for a browser into target/web/site; also takes --port N and --draft
  package        package the libraries, and run their READMEs' programs from outside the workspace
  validate DIR   score the engine crates against the reference data in DIR
  check-web      after `test`, build a draft for the browser and play it in headless Chromium
  ci             check formatting, lints, feature sets and docs, run every test, then check-web
  setup          only install the missing system packages, as the commands above do first";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let chore: &dyn Fn() -> Outcome = match args[..] {
        ["play", ref rest @ ..] => &|| play::play(rest),
        ["test", ref rest @ ..] => &|| test(rest, None),
        ["shots", ref rest @ ..] => &|| shots::render(rest),
        ["validate", data] => &move || validate(data),
        ["web", ref rest @ ..] => &|| web::web(rest),
        ["check-web"] => &web::check,
        ["ci"] => &ci::check_all,
        ["package"] => &package::package,
        ["setup"] => &|| Ok(()),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            return ExitCode::SUCCESS;
        }
        _ => {
            eprintln!("xtask: cannot do `{}`\n\n{USAGE}", args.join(" "));
            return ExitCode::from(2);
        }
    };
    packages::install(&packages::PACKAGES);
    match chore() {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("xtask: {cause}");
            ExitCode::FAILURE
        }
    }
}

fn test(args: &[&str], vulkan_driver: Option<PathBuf>) -> Outcome {
    let mut tests = cargo("test --workspace --all-features --no-fail-fast");
    tests.envs(vulkan_driver.map(|driver| ("VK_ICD_FILENAMES", driver)));
    if args.is_empty() {
        web::gather_shaders(&mut tests)?;
    }
    run(tests.args(args))
}

/// Runs every crate's check, even after one has failed, so that one run gives the whole table.
fn validate(data: &str) -> Outcome {
    if !std::path::Path::new(data).is_dir() {
        return Err(format!("{data} is not a folder of reference data"));
    }
    let plots = process::root().join("docs/plots");
    let failed: Vec<_> = ["sandfield", "seafield", "skylut"]
        .into_iter()
        .filter(|name| {
            let mut check = cargo(&format!("run --release -p validate --bin check-{name} --"));
            run(check.arg(data).arg(&plots)).is_err()
        })
        .collect();
    if failed.is_empty() {
        Ok(())
    } else {
        Err(format!("validation failed: {}", failed.join(", ")))
    }
}
