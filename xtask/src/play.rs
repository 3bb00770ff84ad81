//! Starts the game, or renders its demo where no window can open.

use crate::process::{Outcome, cargo, root, run};

pub fn play(args: &[&str]) -> Outcome {
    let mut game = cargo("run --release -p tidewright --");
    let wants_window = args.first().is_none_or(|first| first.starts_with('-'));
    if has_display() || !wants_window {
        return run(game.args(args));
    }
    let picture = root().join("target/demo.png");
    eprintln!("There is no display, so the game cannot open a window.");
    eprintln!("Rendering the demo scene to {} instead.", picture.display());
    std::fs::create_dir_all(root().join("target")).map_err(|cause| cause.to_string())?;
    let picture_options =
        args.windows(2).filter(|pair| matches!(pair[0], "--grid" | "--size")).flatten();
    // Without it, Mesa looks for Wayland and prints an error that means nothing here.
    if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        game.env("XDG_RUNTIME_DIR", std::env::temp_dir());
    }
    let demo = root().join("tidewright/scenes/demo.toml");
    run(game.arg("run").arg(demo).arg("--png").arg(picture).args(picture_options))
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}
