//! The beach as files for other programs. `docs/exports.md` is the reference.

mod glb;
mod lattice;
mod mesh;
mod stl;

use std::path::Path;

use sandfield::Snapshot;

use crate::heightmap::Raster;

/// The most triangles in a mesh's surface. A rougher beach is followed less closely.
pub const MOST_TRIANGLES: usize = 500_000;

/// A kind of file that the beach can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A 16-bit grey [heightmap](crate::heightmap) with a pixel for each cell, which records its scale.
    Png,
    /// A glTF binary of the coloured ground and its water, in metres.
    Glb,
    /// A watertight block for a 3D printer, in millimetres at 1:250.
    Stl,
}

impl Format {
    /// Its files' extension.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Glb => "glb",
            Self::Stl => "stl",
        }
    }

    /// The format that a file's extension names, in any letter case.
    pub fn of(file: &Path) -> Option<Self> {
        let extension = file.extension()?;
        let is_named = |format: &Self| extension.eq_ignore_ascii_case(format.extension());
        [Self::Png, Self::Glb, Self::Stl].into_iter().find(is_named)
    }

    /// The bytes of the file.
    pub fn encode(self, sand: &Snapshot) -> Vec<u8> {
        match self {
            Self::Png => {
                let heights: Vec<_> = sand.columns().map(|cell| cell.ground().0 as f32).collect();
                Raster::of_heights(sand.grid().size(), &heights).encode()
            }
            Self::Glb => glb::encode(&lattice::Lattice::new(sand)),
            Self::Stl => stl::encode(&lattice::Lattice::new(sand)),
        }
    }
}
