//! The art styles. Each is one shader in `shaders/looks`, and one line of [`LOOKS`].

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

macro_rules! looks {
    ($($id:literal $name:literal $description:literal)*) => {
        &[$(Style {
            id: $id,
            name: $name,
            description: $description,
            wgsl: include_str!(concat!("../../shaders/looks/", $id, ".wgsl")),
        }),*]
    };
}

const LOOKS: &[Style] = looks! {
    "salt" "Salt & Light" "A bright coast, as a camera sees it"
    "bucket" "Bucket & Spade" "A cartoon in bold outlines, as small as a model"
    "marram" "Marram" "A railway poster in three inks, a little out of register"
    "ordnance" "Ordnance" "An engraved survey by day, and a blueprint by night"
    "felt" "Felt & Flannel" "Cut from cloth and stitched by hand"
    "rockpool" "Rockpool" "The whole beach, a fathom under green water"
    "tintoy" "Tin Toy" "Bright enamel on pressed tin, worn at the edges"
    "hanga" "Sōsaku Hanga" "A woodcut under a red sun"
    "midwinter" "Midwinter" "Snow on the battlements, and ice along the shore"
};

struct Style {
    id: &'static str,
    name: &'static str,
    description: &'static str,
    wgsl: &'static str,
}

/// An art style. It changes nothing but the picture. The default is Salt & Light.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub struct Look(usize);

impl Look {
    /// Every look, with the default first.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..LOOKS.len()).map(Self)
    }

    /// Its name on the command line and in files.
    pub fn id(self) -> &'static str {
        LOOKS[self.0].id
    }

    /// Its name for players.
    pub fn name(self) -> &'static str {
        LOOKS[self.0].name
    }

    /// What it is like, in one line.
    pub fn description(self) -> &'static str {
        LOOKS[self.0].description
    }

    /// The one before it and the one after it, going round.
    pub(super) fn neighbours(self) -> [Self; 2] {
        [LOOKS.len() - 1, 1].map(|on| Self((self.0 + on) % LOOKS.len()))
    }

    /// Defines `paint` and `finish`.
    pub(super) fn wgsl(self) -> &'static str {
        LOOKS[self.0].wgsl
    }
}

/// A name that no look has.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("there is no look `{0}`; the looks are {ids}", ids = Look::all().map(Look::id).collect::<Vec<_>>().join(", "))]
pub struct UnknownLook(String);

/// Takes an [`id`](Look::id) in any letter case.
impl FromStr for Look {
    type Err = UnknownLook;

    fn from_str(id: &str) -> Result<Self, UnknownLook> {
        let found = Self::all().find(|look| look.id().eq_ignore_ascii_case(id.trim()));
        found.ok_or_else(|| UnknownLook(id.into()))
    }
}

impl TryFrom<String> for Look {
    type Error = UnknownLook;

    fn try_from(id: String) -> Result<Self, UnknownLook> {
        id.parse()
    }
}

impl From<Look> for &str {
    fn from(look: Look) -> Self {
        look.id()
    }
}

impl fmt::Debug for Look {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.id())
    }
}
