//! Modules that are each one file of [Rhai](https://rhai.rs).
//!
//! A script has no clock, files or network, and is held to [`limits`]. A call that fails changes
//! nothing.
//!
//! ```
//! use shorelife::{Blueprint, Island, World};
//!
//! let source = r#"
//!     manifest("bell", #{ version: 1, about: "Rings once a minute." });
//!     add_system(#{ run: ring, every: 60 });
//!     fn ring() { emit("rang", #{ text: "A bell rings." }); }
//! "#;
//! let mut world = World::new(1, Box::new(Island::new(1)), &[])?;
//! world.install(Blueprint::script("bell.rhai", source)?)?;
//! world.run(shorelife::ticks(120.0));
//! assert_eq!(world.census().times(shorelife::name!("rang")), 2);
//! # Ok::<(), shorelife::Error>(())
//! ```

mod call;
mod deeds;
pub mod limits;
mod manifest;
mod program;
mod sandbox;
mod senses;
mod values;
mod wiring;

use std::io::Read;
use std::sync::Arc;

use self::program::Program;
use crate::engine::registrar::Parts;
use crate::{Blueprint, Error};

/// The scripts that come with the crate: each one's file name and text.
pub const SHIPPED: [(&str, &str); 2] = [
    ("disease.rhai", include_str!("../../modules/disease.rhai")),
    ("siesta.rhai", include_str!("../../modules/siesta.rhai")),
];

fn mistake(file: &str, line: Option<usize>, cause: impl ToString) -> Error {
    Error::Script { file: file.into(), line, cause: cause.to_string() }
}

fn check_length(file: &str, bytes: usize) -> Result<(), Error> {
    let too_long = || mistake(file, None, format!("it is over {} bytes", limits::FILE_BYTES));
    (bytes <= limits::FILE_BYTES).then_some(()).ok_or_else(too_long)
}

fn load(file: &str, source: &str) -> Result<Parts, Error> {
    let (program, manifest) = Program::load(source).map_err(|error| {
        let (line, cause) = sandbox::explain(*error);
        mistake(file, line, cause)
    })?;
    let missing =
        r#"it needs a line like manifest("id", #{ version: 1, about: "What it does." });"#;
    let (id, header) = manifest.header.ok_or_else(|| mistake(file, None, missing))?;
    Ok(wiring::parts(program, id, header, manifest.declared))
}

impl Blueprint {
    /// That of a script, which is compiled and checked. Errors call it `file`.
    pub fn script(file: &str, source: &str) -> Result<Self, Error> {
        check_length(file, source.len())?;
        // However an editor saved it, it makes the same world with the same hash.
        let source =
            source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let (id, file, text) = (load(file, &source)?.info.id, file.to_owned(), source.clone());
        Ok(Self { id, source: Some(source), make: Arc::new(move || load(&file, &text)) })
    }

    /// The same from UTF-8 or UTF-16. It reads no further than the longest script allowed.
    pub fn read_script(file: &str, from: impl Read) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let read = from.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
        check_length(file, read.map_err(|cause| mistake(file, None, cause))?)?;
        let wide = |unit: fn([u8; 2]) -> u16| {
            let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
            String::from_utf16(&units).ok()
        };
        let text = match bytes[..] {
            [0xff, 0xfe, ..] => wide(u16::from_le_bytes),
            [0xfe, 0xff, ..] => wide(u16::from_be_bytes),
            _ => str::from_utf8(&bytes).ok().map(str::to_owned),
        };
        Self::script(file, &text.ok_or_else(|| mistake(file, None, "it is not Unicode text"))?)
    }
}
