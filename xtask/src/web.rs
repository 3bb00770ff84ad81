//! Builds the game for a browser. What needs other crates is done by `xtask/web`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::process::{Outcome, cargo, root, run};
use crate::{conda, packages};

const TARGET: &str = "wasm32-unknown-unknown";
/// The oldest Rust that conda-forge has for [`TARGET`] and that builds the game.
const CONDA_RUST: [&str; 2] = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];
/// A browser keeps saves by address, so it is the same every time.
const PORT: &str = "8909";
const BROWSER: [packages::Package; 2] =
    [("chromium", "Chromium"), ("chromium-driver", "ChromeDriver")];

fn folder(name: &str) -> PathBuf {
    root().join("target/web").join(name)
}

pub fn web(args: &[&str]) -> Outcome {
    let (mut is_draft, mut is_served, mut port) = (false, false, PORT);
    let mut args = args.iter();
    while let Some(&arg) = args.next() {
        match arg {
            "--draft" => is_draft = true,
            "--serve" => is_served = true,
            "--port" => (is_served, port) = (true, args.next().ok_or("--port needs a number")?),
            _ => return Err(format!("`web` takes --serve, --port N and --draft, not `{arg}`")),
        }
    }
    build(&mut cargo_for_wasm()?, if is_draft { "web-draft" } else { "web" })?;
    if !is_draft {
        run(&mut site("weigh"))?;
    }
    if is_served { run(site("serve").arg(port)) } else { Ok(()) }
}

/// Lints and builds a draft, and plays it in Chromium.
pub fn check() -> Outcome {
    if !folder("linked").is_dir() {
        return Err(
            "run `cargo xtask test` first: this uses the game and the shaders that it builds"
                .into(),
        );
    }
    packages::install(&BROWSER);
    run(&mut in_site_crate(cargo("fmt --check")))?;
    // Linting while building costs less than one after the other.
    let lint = [("RUSTC_WORKSPACE_WRAPPER", "clippy-driver"), ("CLIPPY_ARGS", "-Dwarnings")];
    run(in_site_crate(cargo("build --locked")).envs(lint))?;
    build(cargo_for_wasm()?.envs(lint), "web-draft")?;
    // The tests have built the desktop game beside this program.
    let own = env::current_exe().map_err(|cause| cause.to_string())?;
    let native = own.with_file_name(format!("tidewright{}", env::consts::EXE_SUFFIX));
    run(site("check").arg(native).arg(folder("linked")))
}

/// Has `tests` leave each shader that they link where [`check`] will compile it.
pub fn gather_shaders(tests: &mut Command) -> Outcome {
    let linked = folder("linked");
    _ = fs::remove_dir_all(&linked);
    tests.env("TESTKIT_LINKED_SHADERS", &linked);
    fs::create_dir_all(&linked)
        .map_err(|cause| format!("cannot make {}: {cause}", linked.display()))
}

fn build(cargo: &mut Command, profile: &str) -> Outcome {
    let words = "rustc --locked -p tidewright --lib --crate-type cdylib --target";
    cargo.args(words.split(' ')).args([TARGET, "--profile", profile]);
    // As much stack as a desktop has, where the default is an eighth of that.
    cargo.args(["--", "-Clink-arg=-zstack-size=8388608"]);
    run(cargo.env("CARGO_TARGET_DIR", folder("build")))?;
    run(site("make").arg(folder("build").join(TARGET).join(profile).join("tidewright.wasm")))
}

fn in_site_crate(mut cargo: Command) -> Command {
    cargo.current_dir(root().join("xtask/web")).env("CARGO_TARGET_DIR", folder("tools"));
    cargo
}

fn site(step: &str) -> Command {
    let mut command = in_site_crate(cargo("run --locked --quiet --"));
    command.arg(step).arg(folder("site"));
    command
}

/// The user's cargo if it has the target or rustup can add it, and else conda-forge's.
fn cargo_for_wasm() -> Result<Command, String> {
    let libraries =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
    let has_target =
        libraries.is_ok_and(|out| Path::new(String::from_utf8_lossy(&out.stdout).trim()).is_dir());
    let adds_target = || run(Command::new("rustup").args(["target", "add", TARGET])).is_ok();
    if has_target || (conda::installed("rust").is_none() && adds_target()) {
        return Ok(Command::new(env::var_os("CARGO").unwrap_or("cargo".into())));
    }
    let conda = conda::install("rust", &CONDA_RUST)
        .map_err(|cause| format!("{cause}\nInstall Rust's {TARGET} target, and try again."))?;
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([conda.join("bin")].into_iter().chain(env::split_paths(&path)));
    let mut cargo = Command::new(conda.join("bin/cargo"));
    cargo.env("PATH", path.map_err(|cause| cause.to_string())?).env_remove("CARGO");
    Ok(cargo)
}
