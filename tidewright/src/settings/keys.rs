//! What each key does. A key is a place on the keyboard, named as on a US one, so W A S D lie
//! together on any layout.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use winit::keyboard::KeyCode;

use crate::content::{TOOLS, Tool};

/// Something that a key can be given to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each has its words in `ACTIONS`")]
pub enum Action {
    Shovel,
    Pail,
    Pat,
    Water,
    Mould,
    Rampart,
    Carve,
    Level,
    Drip,
    Adorn,
    Smaller,
    Larger,
    TurnLeft,
    TurnRight,
    Line,
    Ring,
    CastAgain,
    RemoveToy,
    Undo,
    Redo,
    Ahead,
    Back,
    Left,
    Right,
    OrbitLeft,
    OrbitRight,
    ZoomIn,
    ZoomOut,
    CallTide,
    Photo,
    NextLook,
    Fold,
    Hide,
    Help,
    FullScreen,
    Watch,
    Treat,
    Prank,
    Poke,
    Adopt,
    Follow,
    Director,
    Almanac,
}

/// Each action in order, with its name on screen and its usual keys.
const ACTIONS: [(Action, &str, &[KeyCode]); 43] = {
    use KeyCode::*;
    [
        (Action::Shovel, "Shovel", &[Digit1]),
        (Action::Pail, "Pail", &[Digit2]),
        (Action::Pat, "Pat", &[Digit3]),
        (Action::Water, "Water", &[Digit4]),
        (Action::Mould, "Mould", &[Digit5]),
        (Action::Rampart, "Rampart", &[Digit6]),
        (Action::Carve, "Carve", &[Digit7]),
        (Action::Level, "Level", &[Digit8]),
        (Action::Drip, "Drip", &[Digit9]),
        (Action::Adorn, "Adorn", &[Digit0]),
        (Action::Smaller, "Smaller", &[BracketLeft]),
        (Action::Larger, "Larger", &[BracketRight]),
        (Action::TurnLeft, "Turn it left", &[Comma]),
        (Action::TurnRight, "Turn it right", &[Period]),
        (Action::Line, "Keep to a line", &[KeyX]),
        (Action::Ring, "Keep to a ring", &[KeyC]),
        (Action::CastAgain, "Cast from the pail", &[KeyF]),
        (Action::RemoveToy, "Remove a toy", &[Delete, Backspace]),
        (Action::Undo, "Undo", &[KeyZ]),
        (Action::Redo, "Redo", &[KeyY]),
        (Action::Ahead, "Move ahead", &[KeyW, ArrowUp]),
        (Action::Back, "Move back", &[KeyS, ArrowDown]),
        (Action::Left, "Move left", &[KeyA, ArrowLeft]),
        (Action::Right, "Move right", &[KeyD, ArrowRight]),
        (Action::OrbitLeft, "Orbit left", &[KeyQ]),
        (Action::OrbitRight, "Orbit right", &[KeyE]),
        (Action::ZoomIn, "Zoom in", &[Equal]),
        (Action::ZoomOut, "Zoom out", &[Minus]),
        (Action::CallTide, "Call the tide", &[KeyR]),
        (Action::Photo, "Photograph", &[KeyP]),
        (Action::NextLook, "Next look", &[KeyL]),
        (Action::Fold, "Fold tool settings", &[Tab]),
        (Action::Hide, "Hide the interface", &[KeyH]),
        (Action::Help, "How to play", &[F1]),
        (Action::FullScreen, "Full screen", &[F11]),
        (Action::Watch, "Watch, or next glim", &[KeyV]),
        (Action::Treat, "Treats", &[KeyT]),
        (Action::Prank, "Pranks", &[KeyG]),
        (Action::Poke, "Poke a glim", &[KeyK]),
        (Action::Adopt, "Adopt and name", &[KeyN]),
        (Action::Follow, "Follow a glim", &[KeyO]),
        (Action::Director, "The director", &[KeyI]),
        (Action::Almanac, "The almanac", &[KeyB]),
    ]
};

impl Action {
    /// Every action.
    pub fn all() -> impl Iterator<Item = Self> {
        ACTIONS.iter().map(|row| row.0)
    }

    /// Its name on screen.
    pub fn name(self) -> &'static str {
        ACTIONS[self as usize].1
    }

    /// The tool that it takes up, if any.
    pub fn tool(self) -> Option<Tool> {
        TOOLS.get(self as usize).map(|spec| spec.tool)
    }
}

impl From<Tool> for Action {
    fn from(tool: Tool) -> Self {
        ACTIONS[tool as usize].0
    }
}

/// A key that can be bound: any usual one but Escape and the modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(KeyCode);

#[rustfmt::skip]
const BINDABLE: &[KeyCode] = {
    use KeyCode::*;
    &[
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO,
        KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ, Digit0, Digit1, Digit2,
        Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, F1, F2, F3, F4, F5, F6, F7, F8, F9,
        F10, F11, F12, Backquote, Minus, Equal, BracketLeft, BracketRight, Backslash, Semicolon,
        Quote, Comma, Period, Slash, IntlBackslash, Space, Tab, Enter, Backspace, Insert, Delete,
        Home, End, PageUp, PageDown, ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Numpad0, Numpad1,
        Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, NumpadAdd,
        NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadEnter,
    ]
};

impl Key {
    /// The key at a place, if it can be bound.
    pub fn new(code: KeyCode) -> Option<Self> {
        BINDABLE.contains(&code).then_some(Self(code))
    }

    fn named(name: &str) -> Result<Self, String> {
        let is_it = |key: &Self| {
            let spellings = [key.to_string(), format!("{:?}", key.0)];
            spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(name.trim()))
        };
        BINDABLE
            .iter()
            .map(|&code| Self(code))
            .find(is_it)
            .ok_or(format!("no key is called `{name}`"))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let code = format!("{:?}", self.0);
        formatter.write_str(match self.0 {
            KeyCode::Backquote => "`",
            KeyCode::Minus => "-",
            KeyCode::Equal => "=",
            KeyCode::BracketLeft => "[",
            KeyCode::BracketRight => "]",
            KeyCode::Backslash => "\\",
            KeyCode::Semicolon => ";",
            KeyCode::Quote => "'",
            KeyCode::Comma => ",",
            KeyCode::Period => ".",
            KeyCode::Slash => "/",
            _ => ["Key", "Digit", "Arrow"]
                .iter()
                .find_map(|kind| code.strip_prefix(kind))
                .unwrap_or(&code),
        })
    }
}

/// An action's keys as a file may give them.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a key's name in quotes, or a list of them")]
enum Typed {
    Name(String),
    Digit(u8),
    List(Vec<Typed>),
}

impl Typed {
    fn keys(self) -> Result<Vec<Key>, String> {
        match self {
            Self::Name(name) => Ok(vec![Key::named(&name)?]),
            Self::Digit(digit) => Ok(vec![Key::named(&digit.to_string())?]),
            Self::List(list) if list.len() > MOST_KEYS => {
                Err(format!("an action takes at most {MOST_KEYS} keys"))
            }
            Self::List(list) => {
                Ok(list.into_iter().map(Self::keys).collect::<Result<Vec<_>, _>>()?.concat())
            }
        }
    }
}

const MOST_KEYS: usize = 16;

/// The keys of every action. No key has two.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "BTreeMap<Action, Typed>", try_from = "BTreeMap<Action, Typed>")]
pub struct Bindings(Vec<Vec<Key>>);

impl Default for Bindings {
    fn default() -> Self {
        Self(ACTIONS.iter().map(|row| row.2.iter().map(|&code| Key(code)).collect()).collect())
    }
}

impl Bindings {
    /// What a key does.
    pub fn action(&self, code: KeyCode) -> Option<Action> {
        Action::all().find(|&action| self.0[action as usize].contains(&Key(code)))
    }

    /// The name of an action's first key, or a dash if it has none.
    pub fn label(&self, action: Action) -> String {
        self.0[action as usize].first().map_or("–".into(), Key::to_string)
    }

    /// Makes `key` an action's first. An action that this leaves with none gets the key replaced.
    pub fn bind(&mut self, action: Action, key: Key) {
        let (robbed, mut keys) = (self.action(key.0), self.0[action as usize].clone());
        let replaced = (!keys.is_empty()).then(|| keys.remove(0));
        keys.retain(|&other| other != key);
        keys.insert(0, key);
        self.set(action, keys);
        if let Some(robbed) = robbed.filter(|&robbed| self.0[robbed as usize].is_empty()) {
            self.0[robbed as usize].extend(replaced);
        }
    }

    fn set(&mut self, action: Action, keys: Vec<Key>) {
        self.0.iter_mut().for_each(|others| others.retain(|key| !keys.contains(key)));
        self.0[action as usize] = keys;
    }
}

impl From<Bindings> for BTreeMap<Action, Typed> {
    fn from(bindings: Bindings) -> Self {
        let list = |keys: Vec<Key>| keys.iter().map(|key| Typed::Name(key.to_string())).collect();
        Action::all().zip(bindings.0.into_iter().map(list).map(Typed::List)).collect()
    }
}

impl TryFrom<BTreeMap<Action, Typed>> for Bindings {
    type Error = String;

    fn try_from(typed: BTreeMap<Action, Typed>) -> Result<Self, String> {
        let mut bindings = Self::default();
        for (action, keys) in typed {
            bindings.set(action, keys.keys()?);
        }
        Ok(bindings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_action_finds_its_own_row_tool_and_key() {
        let bindings = Bindings::default();
        for (index, (action, name, keys)) in ACTIONS.into_iter().enumerate() {
            assert_eq!(action as usize, index);
            assert!(action.tool().is_none_or(|tool| tool.spec().name == name));
            assert!(keys.iter().all(|&key| bindings.action(key) == Some(action)));
        }
    }

    #[test]
    fn every_key_is_read_back_from_its_name() {
        assert!(BINDABLE.iter().all(|&code| Key::named(&Key(code).to_string()) == Ok(Key(code))));
    }

    #[test]
    fn taking_a_key_that_is_in_use_swaps_the_two() {
        let mut bindings = Bindings::default();
        bindings.bind(Action::Undo, Key(KeyCode::KeyY));
        assert_eq!([Action::Undo, Action::Redo].map(|action| bindings.label(action)), ["Y", "Z"]);
        bindings.bind(Action::Undo, Key(KeyCode::KeyW));
        assert_eq!([Action::Undo, Action::Ahead].map(|action| bindings.label(action)), ["W", "Up"]);
        assert_eq!(bindings.action(KeyCode::KeyY), None);
    }
}
