//! The shore's names and figures, as the player reads them.

use shorelife::{Error, Name, Refusal};

/// With a capital.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Such as "Quiet night".
pub fn title(name: Name) -> String {
    capital(&name.as_str().replace(['-', '_'], " "))
}

/// Such as "Swimming, thick fur".
pub fn list(names: impl IntoIterator<Item = Name>) -> String {
    let words: Vec<_> = names.into_iter().map(|name| title(name).to_lowercase()).collect();
    capital(&words.join(", "))
}

/// How long before the tick `now` something was.
pub fn ago(tick: u64, now: u64) -> String {
    match shorelife::seconds(now.saturating_sub(tick)) as u64 / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

pub fn refusal(error: &Error) -> String {
    match error {
        Error::Refused(Refusal::TooSoon { seconds: seconds @ 100.. }) => {
            format!("Not for another {} minutes.", seconds.div_ceil(60))
        }
        Error::Unknown { what: "command", .. } => "That module is switched off.".into(),
        error => format!("{}.", capital(&error.to_string())),
    }
}
