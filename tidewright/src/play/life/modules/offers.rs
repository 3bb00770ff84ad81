//! The scripts that could be installed: those that ship, the player's own, and dropped ones.

use std::fs::File;
use std::path::{Path, PathBuf};

use shorelife::script::SHIPPED;
use shorelife::{Blueprint, Info, Name};

/// Each is compiled as the page opens.
const MOST_FILES: usize = 64;

pub struct Offer {
    pub file: String,
    /// Or what is wrong with it.
    pub script: Result<(Info, Blueprint), String>,
}

impl Offer {
    fn new(file: String, script: Result<Blueprint, shorelife::Error>) -> Self {
        let script = script.and_then(|script| Ok((script.info()?, script)));
        Self { file, script: script.map_err(|error| error.to_string()) }
    }

    fn read(path: &Path) -> Self {
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match File::open(path) {
            Ok(source) => Self::new(file.clone(), Blueprint::read_script(&file, source)),
            Err(cause) => Self { script: Err(format!("{file}: {cause}")), file },
        }
    }

    /// The module among those `held` that has this very text.
    pub fn installed_as(&self, held: &[Blueprint]) -> Option<Name> {
        let (info, script) = self.script.as_ref().ok()?;
        held.iter().any(|module| module.source() == script.source()).then_some(info.id)
    }
}

pub fn is_script(file: &Path) -> bool {
    file.extension().is_some_and(|end| end.eq_ignore_ascii_case("rhai"))
}

/// `modules`, beside the player's saves. A browser has none.
pub fn folder() -> Option<PathBuf> {
    (!crate::IS_IN_BROWSER).then(|| crate::save::Folder::of_user().0.with_file_name("modules"))
}

/// Of two with the same file name, a dropped one hides the player's, which hides a shipped one.
#[derive(Default)]
pub struct Offers {
    dropped: Vec<Offer>,
    found: Vec<Offer>,
}

impl Offers {
    /// Reads them afresh, so that a script can be edited while the game runs.
    pub fn look(&mut self) {
        self.look_in(folder().as_deref());
    }

    fn look_in(&mut self, folder: Option<&Path>) {
        let entries = folder.and_then(|folder| folder.read_dir().ok()).into_iter().flatten();
        let files = entries.flatten().map(|entry| entry.path());
        let mut files: Vec<_> = files.filter(|file| is_script(file) && file.is_file()).collect();
        files.sort();
        let own = files.iter().take(MOST_FILES).map(|file| Offer::read(file));
        let shipped =
            SHIPPED.map(|(file, text)| Offer::new(file.into(), Blueprint::script(file, text)));
        self.found = own.chain(shipped).collect();
    }

    pub fn take_dropped(&mut self, file: String, script: Blueprint) {
        self.dropped.retain(|offer| offer.file != file);
        self.dropped.insert(0, Offer::new(file, Ok(script)));
    }

    fn all(&self) -> impl Iterator<Item = &Offer> {
        self.dropped.iter().chain(&self.found)
    }

    pub fn find(&self, file: &str) -> Option<&Offer> {
        self.all().find(|offer| offer.file == file)
    }

    /// Those that are neither hidden nor installed.
    pub fn open(&self, held: &[Blueprint]) -> impl Iterator<Item = &Offer> {
        let is_first =
            |offer: &&Offer| self.find(&offer.file).is_some_and(|it| std::ptr::eq(it, *offer));
        self.all().filter(is_first).filter(|offer| offer.installed_as(held).is_none())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_players_scripts_come_before_and_hide_the_shipped_ones() {
        let folder = tempfile::tempdir().unwrap();
        let own = r#"manifest("siesta", #{ version: 2, about: "Mine." });"#;
        for (file, text) in [("siesta.rhai", own), ("BAD.RHAI", "\nlet"), ("notes.txt", "")] {
            std::fs::write(folder.path().join(file), text).unwrap();
        }
        let mut offers = Offers::default();
        offers.look_in(Some(folder.path()));
        let listed = |held| offers.open(held).map(|offer| &offer.file).collect::<Vec<_>>();
        assert_eq!(listed(&[]), ["BAD.RHAI", "siesta.rhai", "disease.rhai"]);
        assert_eq!(listed(&[Blueprint::script("", own).unwrap()]), ["BAD.RHAI", "disease.rhai"]);
        assert!(offers.found[0].script.as_ref().is_err_and(|why| why.starts_with("BAD.RHAI:2: ")));
    }
}
