//! Packages the libraries and uses them as a stranger would. Nothing is published.

mod outsider;
mod readme;

use std::path::Path;
use std::process::Command;

use crate::ci::LIBRARIES;
use crate::process::{Outcome, cargo, output, root, run};
use outsider::{Outsider, Source};

/// How the names of windowing, audio and interface crates begin.
const NOT_FOR_LIBRARIES: [&str; 16] = [
    "winit",
    "sdl",
    "glfw",
    "glutin",
    "x11",
    "wayland",
    "smithay",
    "objc2-app-kit",
    "kira",
    "cpal",
    "alsa",
    "rodio",
    "egui",
    "eframe",
    "imgui",
    "iced",
];

pub fn package() -> Outcome {
    let target = std::env::var_os("CARGO_TARGET_DIR").unwrap_or(root().join("target").into());
    let target = std::path::absolute(target).map_err(|cause| cause.to_string())?;
    // The outsider builds them, which proves more than cargo's own verification.
    let mut package = cargo("package --allow-dirty --no-verify --target-dir");
    package.arg(&target);
    for library in LIBRARIES {
        check_dependencies(library)?;
        package.args(["-p", library]);
    }
    run(&mut package)?;

    let outsider = Outsider::new(&target.join("outsider"))?;
    for library in LIBRARIES {
        let archive = format!("package/{library}-{}.crate", env!("CARGO_PKG_VERSION"));
        let folder = outsider.packaged(library);
        std::fs::create_dir_all(&folder).map_err(|cause| cause.to_string())?;
        // An archive's files all have one old date, which cargo would take for unchanged.
        let mut unpack = Command::new("tar");
        unpack.arg("-xzmf").arg(target.join(archive)).arg("--strip-components=1");
        run(unpack.current_dir(&folder))?;
        check_files(&folder)?;
    }
    outsider.build_and_run(&Source::Packages)?;

    let commit = output(Command::new("git").args(["rev-parse", "HEAD"]).current_dir(root()))?;
    outsider.build_and_run(&Source::Git { repository: root(), commit: commit.trim() })?;
    eprintln!("The packages work, and are in {}", target.join("package").display());
    outsider.remove()
}

fn check_dependencies(library: &str) -> Outcome {
    let mut tree = cargo("tree --all-features --target all --edges no-dev --prefix none -p");
    match unwanted(&output(tree.arg(library))?) {
        Some(name) => Err(format!("{library} depends on {name}, which only a game should")),
        None => Ok(()),
    }
}

fn unwanted(tree: &str) -> Option<&str> {
    tree.lines().find(|line| NOT_FOR_LIBRARIES.iter().any(|start| line.starts_with(start)))
}

/// A package must hold the licence, and all that its README points to.
fn check_files(folder: &Path) -> Outcome {
    let text = readme::read(folder)?;
    let mut needed = readme::local_links(&text).chain(["LICENSE"]);
    match needed.find(|link| link.starts_with("..") || !folder.join(link).exists()) {
        Some(link) => Err(format!("{link} is not in the package {}", folder.display())),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use base64::prelude::{BASE64_STANDARD, Engine};

    use super::*;

    #[test]
    fn a_window_is_found_however_deep_it_lies() {
        assert_eq!(unwanted("a v1.0.0\nraw-window-handle v0.6.2\nwindows v0.62.0"), None);
        assert_eq!(unwanted("a v1.0.0\nb v2.0.0\negui-wgpu v0.38.1"), Some("egui-wgpu v0.38.1"));
    }

    #[test]
    fn each_library_stands_alone_with_true_copies() {
        for folder in LIBRARIES.map(|library| root().join(library)) {
            check_files(&folder).unwrap();
            let read = |file| std::fs::read(folder.join(file)).unwrap();
            assert!(read("LICENSE") == read("../LICENSE"), "{folder:?} has another licence");
            assert!(
                BASE64_STANDARD.encode(read("picture.jpg")).into_bytes()
                    == read("src/picture.base64"),
                "in {folder:?}, run `base64 -w0 picture.jpg > src/picture.base64`"
            );
            let version = concat!("Rust ", env!("CARGO_PKG_RUST_VERSION"));
            assert!(readme::read(&folder).unwrap().contains(version), "{folder:?} omits {version}");
        }
    }
}
