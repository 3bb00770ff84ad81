//! A script's `heightmap` and `relief`.

use std::path::Path;

use super::fields::{Read, Table, Value};
use crate::heightmap::{EMBEDDED, HEIGHT_M, Heightmap, MOST_KEPT_BYTES};

/// The longest that a heightmap can be when it is written out, as in a replay.
pub const MOST_BYTES: u64 = MOST_KEPT_BYTES * 4 / 3;

/// How much of a script is such a heightmap.
pub fn embedded_bytes(script: &[u8]) -> u64 {
    let start = script.windows(EMBEDDED.len()).position(|text| text == EMBEDDED.as_bytes());
    let is_base64 = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    let rest = start.map_or(&[][..], |start| &script[start + EMBEDDED.len()..]);
    (rest.iter().take_while(is_base64).count() as u64).min(MOST_BYTES)
}

fn relief(value: Value) -> Read<[f32; 2]> {
    const WANTED: &str = "two heights, as [darkest, brightest]";
    match value.list(WANTED)?[..] {
        [dark, bright] => Ok([dark.number(HEIGHT_M)?, bright.number(HEIGHT_M)?]),
        _ => Err(value.fault(format!("`relief` must be {WANTED}"))),
    }
}

/// A file is looked for from the script's own `folder`.
pub fn heightmap(top: &Table, folder: &Path) -> Read<Option<Heightmap>> {
    if let Some(value) = top.get("relief").filter(|_| top.get("heightmap").is_none()) {
        return Err(value.fault("`relief` needs a `heightmap`"));
    }
    let relief_m = top.read("relief", relief)?;
    top.read("heightmap", |value| {
        let text = value.text()?;
        match text.strip_prefix(EMBEDDED) {
            Some(data) => Heightmap::from_base64(data, relief_m).map_err(|fault| fault.to_string()),
            None => {
                Heightmap::read(&folder.join(text), relief_m).map_err(|error| error.to_string())
            }
        }
        .map_err(|cause| value.fault(cause))
    })
}
