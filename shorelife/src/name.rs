//! The words by which modules meet.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Error;

/// Up to 16 of `a` to `z`, `0` to `9`, `-` and `_`. It is as cheap to copy and compare as a number.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name([u8; Name::LONGEST]);

/// A [`Name`] that is checked as the program compiles.
#[macro_export]
macro_rules! name {
    ($word:literal) => {
        const { $crate::Name::checked($word).expect("a name is up to 16 of a-z, 0-9, - and _") }
    };
}

impl Name {
    /// The most characters in one.
    pub const LONGEST: usize = 16;
    /// The empty name, which stands for none.
    pub const NONE: Self = Self([0; Self::LONGEST]);

    /// The name, in lower case, if the word is one.
    pub const fn checked(word: &str) -> Option<Self> {
        let (word, mut name, mut at) = (word.as_bytes(), Self::NONE, 0);
        while at < word.len() {
            let is_allowed = word[at].is_ascii_alphanumeric() || matches!(word[at], b'-' | b'_');
            if at == Self::LONGEST || !is_allowed {
                return None;
            }
            name.0[at] = word[at].to_ascii_lowercase();
            at += 1;
        }
        Some(name)
    }

    /// The word.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u128(u128::from_le_bytes(self.0));
    }
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        Self::checked(word).ok_or_else(|| Error::BadName(word.chars().take(40).collect()))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        to.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(to)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.as_str().serialize(to)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
