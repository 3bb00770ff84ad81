//! Renders the fixed list of pictures by which the game's look is judged.

use std::iter::successors;
use std::path::Path;

use crate::process::{Outcome, cargo, root, run};

/// Scripts in `scenes/shots` that go on from the showcase castle.
const OF_THE_CASTLE: [&str; 3] = ["morning", "golden-hour", "night"];

/// The script in `scenes` whose save another goes on from. The rest start afresh.
fn prequel(script: &str) -> Option<&'static str> {
    match script {
        _ if script.starts_with("glims-") => Some("glims"),
        _ if script == "glims" || OF_THE_CASTLE.contains(&script) => Some("castle"),
        _ => None,
    }
}

#[derive(Debug)]
struct Shot {
    name: String,
    script: String,
    look: String,
}

/// The names of the files in one of the game's folders, without their extensions.
fn stems(folder: &str) -> Result<Vec<String>, String> {
    let folder = root().join("tidewright").join(folder);
    let files = std::fs::read_dir(&folder)
        .map_err(|cause| format!("cannot read {}: {cause}", folder.display()))?;
    let files = files.flatten().map(|file| file.path()).filter(|file| file.is_file());
    let mut stems: Vec<_> =
        files.filter_map(|file| Some(file.file_stem()?.to_str()?.into())).collect();
    stems.sort();
    Ok(stems)
}

/// The shots whose names begin with any of `wanted`, or all of them.
fn chosen(wanted: &[&str]) -> Result<Vec<Shot>, String> {
    let scene = |script: String| Shot { name: script.clone(), script, look: "salt".into() };
    let look = |look| Shot { name: format!("look-{look}"), script: OF_THE_CASTLE[0].into(), look };
    let scenes = stems("scenes/shots")?.into_iter().map(scene);
    let looks = stems("shaders/looks")?.into_iter().map(look);
    let mut shots: Vec<_> = scenes.chain(looks).collect();
    let fits = |shot: &Shot, start: &str| shot.name.starts_with(&start.to_lowercase());
    if let Some(unknown) = wanted.iter().find(|name| !shots.iter().any(|shot| fits(shot, name))) {
        let names: Vec<_> = shots.into_iter().map(|shot| shot.name).collect();
        return Err(format!("there is no shot `{unknown}`; there are {}", names.join(", ")));
    }
    shots.retain(|shot| wanted.is_empty() || wanted.iter().any(|name| fits(shot, name)));
    Ok(shots)
}

/// `args` are names of shots, then options for `tidewright run`.
pub fn render(args: &[&str]) -> Outcome {
    let (names, options) = args.split_at(args.iter().take_while(|a| !a.starts_with('-')).count());
    let shots = chosen(names)?;
    let (scenes, folder) = (root().join("tidewright/scenes"), root().join("target/shots"));
    std::fs::create_dir_all(&folder)
        .map_err(|cause| format!("cannot make {}: {cause}", folder.display()))?;
    let save = |script: &str| folder.join(format!("{script}.tide"));
    let play = |within: &Path, script: &str| {
        let mut game = cargo("run --quiet --release -p tidewright -- run");
        game.arg(within.join(format!("{script}.toml"))).args(options);
        if let Some(earlier) = prequel(script) {
            game.arg("--load").arg(save(earlier));
        }
        game
    };
    for earlier in ["castle", "glims"] {
        let needs_it = |shot: &Shot| {
            successors(prequel(&shot.script), |it| prequel(it)).any(|it| it == earlier)
        };
        if shots.iter().any(needs_it) {
            run(play(&scenes, earlier).arg("--save").arg(save(earlier)))?;
        }
    }
    for Shot { name, script, look } in shots {
        let mut game = play(&scenes.join("shots"), &script);
        run(game.args(["--look", &look, "--png"]).arg(folder.join(format!("{name}.png"))))?;
    }
    eprintln!("The pictures are in {}.", folder.display());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_choose_shots_by_their_beginnings() {
        let counts =
            [&[][..], &["LOOK"], &["night", "look-felt"]].map(|names| chosen(names).unwrap().len());
        assert_eq!(counts, [23, 9, 2]);
        assert!(chosen(&["noon"]).unwrap_err().contains("no shot `noon`; there are cove,"));
    }
}
