//! What the system lacks, from conda-forge.

use std::path::PathBuf;
use std::process::Command;

use crate::process::{root, run};

/// Where the packages of a `name` go.
fn folder(name: &str) -> PathBuf {
    root().join("target/conda").join(name)
}

/// Their folder, if they are installed.
pub fn installed(name: &str) -> Option<PathBuf> {
    Some(folder(name)).filter(|folder| folder.join("complete").is_file())
}

/// Installs `packages` with micromamba, unless that has been done, and gives their folder.
pub fn install(name: &str, packages: &[&str]) -> Result<PathBuf, String> {
    let folder = folder(name);
    if installed(name).is_none() {
        _ = std::fs::remove_dir_all(&folder);
        let words = "create --yes --quiet --override-channels --channel conda-forge --prefix";
        run(Command::new("micromamba").args(words.split(' ')).arg(&folder).args(packages))?;
        std::fs::write(folder.join("complete"), "").map_err(|cause| cause.to_string())?;
    }
    Ok(folder)
}
