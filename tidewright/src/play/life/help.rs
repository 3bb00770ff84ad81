//! The watcher's side of the help page.

use crate::play::ui::icons::Mark;

use super::icons;

/// A picture, a rule and its reason.
pub const RULES: [(&[Mark], &str, &str); 5] = [
    (
        icons::WATCH,
        "Nobody controls a glim",
        "Click one to read its needs and its thought. You can poke it, follow it or adopt it.",
    ),
    (
        icons::DESIGN,
        "They live on what you build",
        "They fish in your moat, nest behind your walls and climb your towers.",
    ),
    (
        icons::TREAT,
        "Meddling fills the Shared Tide",
        "Treats, pokes, pranks and designs all count. Full, it brings what they need most.",
    ),
    (
        icons::DIRECTOR,
        "The director finds the moment",
        "It flies there and says why. Move the camera, and it is yours again.",
    ),
    (icons::CHRONICLE, "It goes on without you", "The chronicle tells what you missed."),
];
