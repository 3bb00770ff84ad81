//! naga accepts shaders that Chromium refuses, so each is compiled there too.

use std::fs::read_to_string;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Map;

use super::player::Player;
use crate::bundle::files;

/// Holds the game to having used each of its shaders by now, and compiles those in `linked`, which
/// include the libraries' that it has no use for.
pub fn all_compile(player: &Player, linked: &Path) -> Result<()> {
    let used: Vec<String> = serde_json::from_value(player.read("[...watched.shaders]")?)?;
    let mut unused = Vec::new();
    for file in files(&crate::game_folder().join("shaders"))? {
        let text = read_to_string(&file)?;
        if !used.iter().any(|source| source.contains(text.trim())) {
            unused.push(file);
        }
    }
    ensure!(unused.is_empty(), "these have not been compiled: {unused:#?}");

    let mut sources = Map::new();
    for file in files(linked)? {
        sources.insert(file.display().to_string(), read_to_string(file)?.into());
    }
    ensure!(!sources.is_empty(), "the tests left no shader in {}", linked.display());
    eprintln!("The game compiled {} shaders, and the tests linked {}.", used.len(), sources.len());
    let errors = player.browser.evaluate("watched.compile(argument)", sources.into())?;
    ensure!(errors.as_array().is_some_and(Vec::is_empty), "{errors:#}");
    Ok(())
}
