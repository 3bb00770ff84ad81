//! Puts the compiled game and its page into one folder.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

/// The most that a first visit may download, from a host that uses gzip.
const MOST_BYTES: usize = 4_000_000;

/// Every file in a folder and those inside it, in order.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let path = entry?.path();
        found.extend(if path.is_dir() { files(&path)? } else { vec![path] });
    }
    found.sort();
    Ok(found)
}

pub fn make(site: &Path, wasm: &Path) -> Result<()> {
    if site.exists() {
        fs::remove_dir_all(site)?;
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(false);
    bindgen.demangle(false).remove_name_section(true).generate(site)?;
    let wasm_bytes = fs::metadata(site.join("tidewright_bg.wasm"))?.len().to_string();
    let page = crate::game_folder().join("web");
    for file in files(&page)? {
        let text = fs::read_to_string(&file)?.replace("WASM_BYTES", &wasm_bytes);
        fs::write(site.join(file.strip_prefix(&page)?), text)?;
    }
    Ok(())
}

pub fn weigh(site: &Path) -> Result<()> {
    let (mut plain, mut compressed) = (0, 0);
    for file in files(site)? {
        let (bytes, mut gzip) =
            (fs::read(file)?, GzEncoder::new(Vec::new(), Compression::default()));
        gzip.write_all(&bytes)?;
        plain += bytes.len();
        compressed += gzip.finish()?.len();
    }
    eprintln!("{} has {plain} bytes, or {compressed} with gzip.", site.display());
    ensure!(compressed <= MOST_BYTES, "the limit is {MOST_BYTES} bytes with gzip");
    Ok(())
}
