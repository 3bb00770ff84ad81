//! Reads a TOML file as people type it. One bad line costs that line, and no more.

use std::ops::{Deref, DerefMut};

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::storage::{MOST_BYTES, Storage};
use crate::spelling::{normal, suggest};

/// Something that is kept in a TOML file, any of whose keys may be left out.
pub trait Record: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    /// The file's name, less `.toml`.
    const NAME: &str;

    /// What is wrong with its values, if anything.
    fn check(&self) -> Result<(), String>;
}

/// A record, and what its file holds.
pub struct Kept<T> {
    value: T,
    written: T,
    /// A file that could be neither read nor set aside is not written over.
    is_writable: bool,
}

impl<T: Record> Kept<T> {
    /// Reads the file. One with a fault is set aside, and what can be used of it is kept; the
    /// message then says so.
    pub fn load(storage: &dyn Storage) -> (Self, Option<String>) {
        let name = format!("{}.toml", T::NAME);
        let (value, faults) = match storage.read(&name) {
            Ok(bytes) => read::<T>(&bytes.unwrap_or_default()),
            Err(cause) => (T::default(), vec![cause.to_string()]),
        };
        let mut kept = Self { written: value.clone(), value, is_writable: true };
        let Some(fault) = faults.first() else { return (kept, None) };
        let aside = (1..1000)
            .map(|number| format!("{}-damaged-{number}.toml", T::NAME))
            .find(|aside| matches!(storage.read(aside), Ok(None)))
            .filter(|aside| storage.rename(&name, aside).is_ok());
        kept.is_writable = aside.is_some();
        // If this fails, so will the next save, which reports it.
        _ = kept.write(storage);
        let others = match faults.len() - 1 {
            0 => String::new(),
            count => format!(" (and {count} more)"),
        };
        let fate = aside.map_or("It is left as it is".into(), |to| format!("It is kept as {to}"));
        (kept, Some(format!("{name}: {fault}{others}\n{fate}.")))
    }

    /// Writes the file if the record has changed. A failure is reported once for each change.
    pub fn save(&mut self, storage: &dyn Storage) -> Result<(), String> {
        if self.value == self.written {
            return Ok(());
        }
        self.written = self.value.clone();
        self.write(storage).map_err(|cause| format!("Cannot write {}.toml: {cause}.", T::NAME))
    }

    fn write(&self, storage: &dyn Storage) -> std::io::Result<()> {
        if !self.is_writable {
            return Err(std::io::Error::other("the old file is in the way"));
        }
        let text = toml::to_string(&self.value).map_err(std::io::Error::other)?;
        storage.write(&format!("{}.toml", T::NAME), text.as_bytes())
    }
}

impl<T> Deref for Kept<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Kept<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

/// The record made of the file's sound entries, and the faults of the others.
fn read<T: Record>(bytes: &[u8]) -> (T, Vec<String>) {
    let typed = match parse(bytes) {
        Ok(typed) => typed,
        Err(fault) => return (T::default(), vec![fault]),
    };
    let known: Vec<_> =
        entries(Table::try_from(T::default()).unwrap_or_default()).map(|(path, _)| path).collect();
    let (mut value, mut accepted, mut faults) = (T::default(), Table::new(), Vec::new());
    for (path, entry) in entries(typed) {
        let tried = if known.contains(&path) {
            accept(&mut accepted, &path, entry).map_err(|fault| format!("`{path}`: {fault}"))
        } else {
            // Only the first fault is told in full.
            let candidates = known.iter().map(String::as_str).filter(|_| faults.is_empty());
            let hint =
                suggest(&path, candidates).map(|hint| format!("; {hint}")).unwrap_or_default();
            Err(format!("there is no `{path}`{hint}"))
        };
        match tried {
            Ok(sound) => value = sound,
            Err(fault) => faults.push(fault),
        }
    }
    (value, faults)
}

fn parse(bytes: &[u8]) -> Result<Table, String> {
    if bytes.len() > MOST_BYTES {
        return Err(format!("it is longer than {} kB", MOST_BYTES / 1024));
    }
    let wide = |units: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&units.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>()).ok()
    };
    let text = match bytes {
        [0xFF, 0xFE, units @ ..] => wide(units, u16::from_le_bytes),
        [0xFE, 0xFF, units @ ..] => wide(units, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, text @ ..] | text => String::from_utf8(text.into()).ok(),
    };
    let text = text.ok_or("it is not text")?;
    text.parse().map_err(|fault: toml::de::Error| {
        let before = text.bytes().take(fault.span().map_or(0, |span| span.start));
        format!("line {}: {}", 1 + before.filter(|&byte| byte == b'\n').count(), fault.message())
    })
}

/// Every value with its dotted path, spelt as the game spells them.
fn entries(table: Table) -> impl Iterator<Item = (String, Value)> {
    let spelt = |name: &str| normal(name).chars().take(60).collect::<String>();
    table.into_iter().flat_map(move |(name, value)| {
        let name = spelt(&name);
        match value {
            Value::Table(inner) => inner
                .into_iter()
                .map(|(key, value)| (format!("{name}.{}", spelt(&key)), value))
                .collect(),
            Value::String(text) => vec![(name, text.trim().to_lowercase().into())],
            value => vec![(name, value)],
        }
    })
}

/// Adds an entry to those accepted, if the record is still sound with it.
fn accept<T: Record>(accepted: &mut Table, path: &str, entry: Value) -> Result<T, String> {
    let mut trial = accepted.clone();
    match path.split_once('.') {
        None => _ = trial.insert(path.into(), entry),
        Some((outer, key)) => {
            if let Value::Table(inner) = trial.entry(outer).or_insert(Table::new().into()) {
                inner.insert(key.into(), entry);
            }
        }
    }
    let value: T = trial.clone().try_into().map_err(|fault| fault.message().to_owned())?;
    value.check()?;
    *accepted = trial;
    Ok(value)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use winit::keyboard::KeyCode;

    use super::super::{Action, Folder, Memory, Progress, Settings};
    use super::*;
    use crate::gpu::Preset;

    fn load(bytes: &[u8]) -> (Settings, Option<String>, Memory) {
        let storage = Memory::default();
        storage.write("settings.toml", bytes).unwrap();
        let (kept, report) = Kept::<Settings>::load(&storage);
        (kept.value, report, storage)
    }

    #[test]
    fn a_file_as_people_type_it_reads_as_a_clean_one() {
        let clean = "quality = 'low'\nrender-scale = 2.0\n[keys]\nundo = ['W']\nshovel = ['9']\n";
        let typed = "\u{feff}Quality = \"LOW\"\r\nrender_scale = 2 # sharp\r\n[Keys]\r\nUndo = 'keyw'\r\nshovel = 9";
        let wide: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let (wanted, ..) = load(clean.as_bytes());
        assert_eq!((wanted.quality, wanted.render_scale), (Preset::Low, 2.0));
        assert_eq!(wanted.keys.action(KeyCode::KeyW), Some(Action::Undo));
        for bytes in [typed.as_bytes(), &wide] {
            let (found, report, storage) = load(bytes);
            assert_eq!((found, report), (wanted.clone(), None));
            assert_eq!(storage.read("settings.toml").unwrap().unwrap(), bytes);
        }
    }

    #[test]
    fn a_bad_line_is_named_and_costs_only_itself() {
        for (line, said) in [
            ("feild-of-view = 60", "did you mean `field-of-view`?"),
            ("field-of-view = 600", "`field-of-view`: 600 is not from 35 to 80"),
            ("bloom = nan", "`bloom`: NaN is not from 0 to 1.5"),
            ("quality = 'best'", "`ultra`"),
            ("keys.undo = 'Hyperspace'", "no key is called `Hyperspace`"),
        ] {
            let (found, report, storage) = load(format!("volume = 0.25\n{line}").as_bytes());
            assert_eq!(found, Settings { volume: 0.25, ..Settings::default() });
            assert!(report.as_ref().unwrap().contains(said), "{report:?}");
            let (again, report) = Kept::<Settings>::load(&storage);
            assert_eq!((again.value, report), (found, None));
        }
    }

    #[test]
    fn a_damaged_file_is_set_aside_and_never_over_another() {
        let home = tempfile::tempdir().unwrap();
        let folder = Folder(home.path().join("new"));
        let long = vec![b'#'; 2 * MOST_BYTES];
        let files: [(&[u8], _); 3] =
            [(b"grain = 1\nvolume = ", "line 2"), (b"\xC3\0", "not text"), (&long, "256 kB")];
        for (number, (bytes, said)) in (1..).zip(files) {
            folder.write("settings.toml", bytes).unwrap();
            let (kept, report) = Kept::<Settings>::load(&folder);
            let (report, aside) = (report.unwrap(), format!("settings-damaged-{number}.toml"));
            assert!(report.contains(said) && report.contains(&aside), "{report}");
            assert_eq!(std::fs::read(folder.0.join(aside)).unwrap(), bytes);
            assert_eq!(kept.value, Settings::default());
        }
    }

    #[test]
    fn a_folder_that_cannot_be_written_is_reported_once() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let (mut kept, _) = Kept::<Settings>::load(&Memory::default());
        kept.grain = 0.5;
        let beneath_a_file = Folder(file.path().join("folder"));
        assert!(kept.save(&beneath_a_file).unwrap_err().contains("settings.toml"));
        assert_eq!(kept.save(&beneath_a_file), Ok(()));
    }

    #[test]
    fn progress_comes_back_as_it_was() {
        let storage = Memory::default();
        let (mut kept, _) = Kept::<Progress>::load(&storage);
        kept.record(2, 'B', 612.0);
        kept.record(2, 'C', 300.0);
        kept.open_entry(10);
        kept.save(&storage).unwrap();
        let (again, report) = Kept::<Progress>::load(&storage);
        assert_eq!(report, None);
        assert_eq!(again.best(2).map(|best| (best.grade, best.remembrance)), Some(('B', 612)));
        assert!(again.has_entry(10) && !again.has_entry(3));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_mutated_file_gives_usable_settings(changes: [(prop::sample::Index, u8); 3]) {
            let mut bytes = toml::to_string(&Settings::default()).unwrap().into_bytes();
            for (at, byte) in changes {
                *at.get_mut(&mut bytes) = b'0' + byte % 64;
            }
            let (found, _, storage) = load(&bytes);
            prop_assert_eq!(found.check(), Ok(()));
            prop_assert_eq!(Kept::<Settings>::load(&storage).1, None);
        }
    }
}
