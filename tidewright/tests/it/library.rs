//! Saves on a disk that fails, in a process that dies.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use tidewright::save::{Fault, Folder, Key, Library, Save, Storage, tidy_name};

use crate::saves::FORMAT_1;

fn named(name: &str, saved_ms: u64) -> Save {
    let mut save = Save::read_from(FORMAT_1).unwrap();
    (save.label.name, save.label.saved_ms) = (tidy_name(name), saved_ms);
    save
}

fn names(library: &Library) -> Vec<String> {
    library.list().unwrap().into_iter().map(|entry| entry.label.unwrap().name).collect()
}

fn files_in(folder: &Path) -> usize {
    std::fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_name_is_text_and_never_a_path() {
    let home = tempfile::tempdir().unwrap();
    let library = Library::new(Folder(home.path().join("saves")));
    assert!(names(&library).is_empty());
    let mut given =
        ["../../up", "/etc/x", "C:\\a", "CON", "..", "Keep", "keep", "城", "砂", "a\"b'''"];
    for (time, name) in (0..).zip(given) {
        library.store(&Key::named(name), &named(name, time).to_bytes()).unwrap();
    }
    given.reverse();
    assert_eq!(names(&library), given);
    assert_eq!([home.path(), &home.path().join("saves")].map(files_in), [1, given.len()]);
    assert_eq!([" a\nb ", "\0"].map(tidy_name), ["a b", "Unnamed beach"]);
    assert_eq!(tidy_name(&"é".repeat(9999)).chars().count(), 80);
}

#[test]
fn a_damaged_save_falls_back_on_the_one_before_but_a_newer_one_does_not() {
    let home = tempfile::tempdir().unwrap();
    let (library, key) = (Library::new(Folder(home.path().into())), Key::named("Keep"));
    let file = Folder(home.path().into()).place(&key);
    [1, 2]
        .into_iter()
        .for_each(|time| library.store(&key, &named("Keep", time).to_bytes()).unwrap());
    assert!(matches!(library.load(&key), Ok((save, None)) if save.label.saved_ms == 2));
    std::fs::write(&file, &FORMAT_1[..FORMAT_1.len() - 9]).unwrap();
    let fallen_back = library.load(&key);
    assert!(matches!(fallen_back, Ok((save, Some(Fault::CutOff(_)))) if save.label.saved_ms == 1));
    std::fs::write(&file, [&FORMAT_1[..16], &[9, 0, 0, 0]].concat()).unwrap();
    assert!(matches!(library.load(&key), Err(error) if matches!(error.fault, Fault::Newer(9))));
    library.delete(&key).unwrap();
    assert_eq!(files_in(home.path()), 0);
}

#[test]
fn every_game_keeps_its_autosave_however_many_follow() {
    let home = tempfile::tempdir().unwrap();
    let library = Library::new(Folder(home.path().into()));
    library.store(&Key::named("autosave-1"), &named("autosave-1", 0).to_bytes()).unwrap();
    for game in 1..=30 {
        library.store(&Key::new_autosave(), &named(&game.to_string(), game).to_bytes()).unwrap();
    }
    assert_eq!(names(&library)[28..], ["2", "1", "autosave-1"]);
}

const CHILD_FILE: &str = "TIDEWRIGHT_TEST_SAVE";

/// In a child, saves until that fails or it is killed, and says which. Elsewhere, it does nothing.
fn be_the_child() {
    let Some(file) = std::env::var_os(CHILD_FILE) else { return };
    let save = named("Child", 1);
    println!("saving");
    let error =
        std::iter::repeat_with(|| save.write(file.as_ref())).take(999).find_map(Result::err);
    println!("{}", error.expect("to have been killed"));
    std::process::exit(0);
}

fn child(mut command: Command, test: &str, file: &Path) -> Command {
    command.args([&format!("library::{test}"), "--exact", "--nocapture"]);
    command.env(CHILD_FILE, file).stdout(Stdio::piped());
    command
}

#[test]
fn killed_in_mid_save_a_hundred_times() {
    be_the_child();
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("castle");
    named("First", 0).write(&file).unwrap();
    for round in 0..100 {
        let tests = Command::new(std::env::current_exe().unwrap());
        let mut saver = child(tests, "killed_in_mid_save_a_hundred_times", &file).spawn().unwrap();
        let mut said = BufReader::new(saver.stdout.take().unwrap()).lines();
        assert!(said.any(|line| line.unwrap().ends_with("saving")));
        std::thread::sleep(Duration::from_micros(round * 150));
        saver.kill().and_then(|()| saver.wait()).unwrap();
        Save::read(&file).unwrap_or_else(|error| panic!("in round {round}: {error}"));
    }
    assert_eq!(Save::read(&file).unwrap().label.name, "Child");
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_both_saves_as_they_were() {
    be_the_child();
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("castle");
    ["First", "Second"].into_iter().for_each(|name| named(name, 0).write(&file).unwrap());
    // A limit on the size of files makes a write fail half way, as a full disk does.
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 16; exec \"$0\" \"$@\""]);
    shell.arg(std::env::current_exe().unwrap());
    let output = child(shell, "a_full_disk_leaves_both_saves_as_they_were", &file).output();
    let said = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(said.contains(&format!("cannot write {}: File too large", file.display())), "{said}");
    let kept = [file, home.path().join("castle.previous")].map(|file| Save::read(&file).unwrap());
    assert_eq!(kept.map(|save| save.label.name), ["Second", "First"]);
    assert_eq!(files_in(home.path()), 2);
}

#[cfg(unix)]
#[test]
fn what_is_read_only_is_refused_and_left_alone() {
    use std::os::unix::fs::PermissionsExt;
    let allow = |path: &Path, mode| std::fs::set_permissions(path, PermissionsExt::from_mode(mode));
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("castle");
    named("First", 0).write(&file).unwrap();
    let refusal = |file: &Path| named("Second", 0).write(file).unwrap_err().to_string();
    assert!(refusal(home.path()).ends_with("it is a folder"));
    allow(home.path(), 0o555).unwrap();
    assert!(refusal(&file).ends_with("its folder is read-only"));
    allow(home.path(), 0o755).and_then(|()| allow(&file, 0o444)).unwrap();
    assert!(refusal(&file).ends_with("it is read-only"));
    assert_eq!(
        (Save::read(&file).unwrap().label.name.as_str(), files_in(home.path())),
        ("First", 1)
    );
}
