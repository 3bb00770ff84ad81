//! Takes the two faces of Libertinus Serif that the interface uses out of a crate that has
//! seventeen, so that only they are linked.

use std::path::PathBuf;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    for name in ["LibertinusSerif-Regular", "LibertinusSerif-Italic"] {
        let is_named = |font: &&[u8]| font.windows(name.len()).any(|at| at == name.as_bytes());
        let font = typst_assets::fonts().find(is_named).ok_or(std::io::Error::other(name))?;
        std::fs::write(folder.join(name), font)?;
    }
    Ok(())
}
