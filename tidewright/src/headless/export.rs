//! `tidewright export`, which needs no GPU.

use std::fs::canonicalize;

use crate::cli::Export;
use crate::export::Format;
use crate::save::{self, Save};
use crate::{Error, Result};

pub(crate) fn export(Export { save: source, out }: &Export) -> Result<()> {
    let refuse = |cause| Error::Usage(format!("cannot export to {}: {cause}", out.display()));
    let format =
        Format::of(out).ok_or_else(|| refuse("its name must end in .png, .glb or .stl"))?;
    let saved = Save::read(source)?;
    if canonicalize(out).is_ok_and(|out| canonicalize(source).is_ok_and(|source| source == out)) {
        return Err(refuse("that is the save itself"));
    }
    save::write_whole(out, &format.encode(saved.sand()))
        .map_err(|cause| Error::Write { file: out.clone(), cause })
}
