//! A project outside the workspace, made from each packaged README's dependencies and first program.

use std::path::{Path, PathBuf};

use super::readme;
use crate::ci::LIBRARIES;
use crate::process::{Outcome, cargo, root, run};

/// Where the project gets the libraries.
pub enum Source<'a> {
    Packages,
    Git { repository: &'a Path, commit: &'a str },
}

pub struct Outsider {
    folder: PathBuf,
    /// Kept from run to run, since wgpu is slow to build.
    target: PathBuf,
}

impl Outsider {
    pub fn new(target: &Path) -> Result<Self, String> {
        let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let folder = std::env::temp_dir().join(format!("tidewright-outsider-{now}"));
        std::fs::create_dir(&folder)
            .map_err(|cause| format!("cannot make {}: {cause}", folder.display()))?;
        Ok(Self { folder, target: target.into() })
    }

    /// Where a library's package is to be unpacked.
    pub fn packaged(&self, library: &str) -> PathBuf {
        self.folder.join("packages").join(library)
    }

    pub fn build_and_run(&self, source: &Source) -> Outcome {
        let mut workspace = "[workspace]\nresolver = \"3\"\nmembers = [\"uses-*\"]\n\
                             [profile.dev]\ndebug = false\n[patch.crates-io]\n"
            .to_string();
        for library in LIBRARIES {
            let origin = match source {
                Source::Packages => {
                    workspace += &format!("{library}.path = {:?}\n", self.packaged(library));
                    format!("version = {:?}", env!("CARGO_PKG_VERSION"))
                }
                Source::Git { repository, commit } => {
                    let path = repository.to_string_lossy().replace('\\', "/");
                    let url = format!("file:///{}", path.trim_start_matches('/'));
                    format!("git = {url:?}, rev = {commit:?}")
                }
            };
            self.add_program(library, &origin)?;
        }
        self.write("Cargo.toml", workspace)?;
        // Everything else is at the versions that the workspace is tested with.
        let lock = std::fs::read(root().join("Cargo.lock")).map_err(|cause| cause.to_string())?;
        self.write("Cargo.lock", lock)?;

        let mut build = cargo("build --features sandfield/render,sandfield/testing --target-dir");
        run(build.arg(&self.target).current_dir(self.folder.join("project")))?;
        LIBRARIES.iter().try_for_each(|library| {
            let program = self.target.join(format!("debug/uses-{library}"));
            run(std::process::Command::new(program).current_dir(&self.folder))
        })
    }

    /// After a failure the project is left, to be looked at.
    pub fn remove(self) -> Outcome {
        std::fs::remove_dir_all(&self.folder).map_err(|cause| cause.to_string())
    }

    fn add_program(&self, library: &str, origin: &str) -> Outcome {
        let text = readme::read(&self.packaged(library))?;
        let [dependencies, program] =
            ["toml", "rust"].map(|language| readme::first_block(&text, language).join("\n"));
        let placeholder = format!("path = \"path/to/{library}\"");
        if !dependencies.contains(&placeholder) {
            return Err(format!("the README of {library} does not say `{placeholder}`"));
        }
        let package = format!("[package]\nname = \"uses-{library}\"\nedition = \"2024\"\n");
        let manifest = package + &dependencies.replace(&placeholder, origin);
        self.write(&format!("uses-{library}/Cargo.toml"), manifest)?;
        self.write(&format!("uses-{library}/src/main.rs"), program)
    }

    fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> Outcome {
        let path = self.folder.join("project").join(file);
        let written = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        written
            .and_then(|()| std::fs::write(&path, contents))
            .map_err(|cause| format!("cannot write {}: {cause}", path.display()))
    }
}
