//! Every check that a change must pass, cheapest first.

use std::path::PathBuf;

use crate::conda;
use crate::process::{Outcome, cargo, root, run};

pub const LIBRARIES: [&str; 5] = ["sandfield", "seafield", "skylut", "grains", "shorelife"];

pub fn check_all() -> Outcome {
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("clippy --locked --workspace --all-targets --all-features -- -D warnings"))?;
    for library in LIBRARIES {
        check_feature_sets(library)?;
    }
    run(&mut cargo("check -p tidewright --no-default-features"))?;
    run(cargo("doc --workspace --lib --all-features --no-deps").env("RUSTDOCFLAGS", "-D warnings"))?;
    crate::test(&[], quick_lavapipe())?;
    crate::web::check()
}

/// A software adapter several times as fast as Debian's, if micromamba can fetch it and no
/// driver has been chosen.
fn quick_lavapipe() -> Option<PathBuf> {
    if !cfg!(target_os = "linux") || std::env::var_os("VK_ICD_FILENAMES").is_some() {
        return None;
    }
    let installed = conda::install("lavapipe", &["mesa-lavapipe=26.2.3"]);
    let folder =
        installed.inspect_err(|cause| eprintln!("{cause}\nUsing the system's driver.")).ok()?;
    let driver = folder.join(format!("share/vulkan/icd.d/lvp_icd.{}.json", std::env::consts::ARCH));
    driver.is_file().then_some(driver)
}

/// Checks a library alone, as its users build it: with no feature, then with each by itself.
fn check_feature_sets(library: &str) -> Outcome {
    let path = root().join(library).join("Cargo.toml");
    let manifest = std::fs::read_to_string(&path)
        .map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
    let bare = format!("check -p {library} --no-default-features");
    run(&mut cargo(&bare))?;
    features(&manifest).try_for_each(|name| run(cargo(&bare).args(["--features", name])))
}

fn features(manifest: &str) -> impl Iterator<Item = &str> {
    let section = manifest.lines().skip_while(|line| line.trim() != "[features]").skip(1);
    section
        .take_while(|line| !line.starts_with('['))
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| Some(line.split_once('=')?.0.trim()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn features_come_from_their_own_section() {
        let manifest = "[package]\nname = \"a\"\n[features]\ndefault = [\n  \"mesh\",\n]\n\
                        # a = b\nmesh = []\n[lints]\nworkspace = true";
        assert_eq!(super::features(manifest).collect::<Vec<_>>(), ["default", "mesh"]);
        assert_eq!(super::features("[package]\nname = \"a\"").count(), 0);
    }
}
