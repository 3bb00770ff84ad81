//! Scripts as people type them, and what they are told when one is wrong.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tidewright::script::{MOST_BYTES, MOST_STEPS, Script, ScriptError};

use crate::{DEMO, script};

fn complaint(bytes: impl AsRef<[u8]>) -> String {
    Script::parse(Path::new("castle.toml"), bytes.as_ref()).unwrap_err().to_string()
}

#[test]
fn every_key_has_a_default() {
    assert_eq!(script(""), Script::default());
    assert_eq!(
        script("step = [{ use = 'shovel' }, { use = 'mould' }, { sea = {} }]").steps.len(),
        3
    );
}

#[test]
fn spelling_that_means_the_same_reads_the_same() {
    let tidy = "mode = 'slack-water'\nseed = 7\n[[step]]\nuse = 'shovel'\npath = [[1.0, -2.0]]\nseconds = 2.0\n\
                [[step]]\nuse = 'mould'\nshape = 'star-fort'\nfill_at = [1.0, 1.0]";
    let typed = "\u{feff}Mode = ' Slack Water'\r\nSEED = 7.0\r\n[[Step]]\r\nUse = 'Shovel'\r\npath = [1, -2]\r\n\
                 seconds = 2\r\n[[Step]]\r\nuse = 'MOULD'\r\nshape = 'star_fort'\r\nfill-at = [1, 1]\r\n";
    assert_eq!(script(typed), script(tidy));
}

#[test]
fn a_fault_names_its_file_line_and_cause() {
    for (text, wanted) in [
        ("\nbech = 'plain'", "2: a script has no key `bech`; did you mean `beach`?"),
        ("[[step]]\nuse = 'shovle'", "2: there is no tool called `shovle`; did you mean `Shovel`?"),
        ("beach = 'moon'", "1: there is no beach called `moon`; the choices are vellamar, "),
        ("[[step]]\nuse = 'pat'\nradius = 9", "3: `radius` has 9, but must be from 0.15 to 4.5"),
        ("[[step]]\nuse = 'pat'\nheight = 1", "3: a Pat step has no key `height`"),
        ("[[step]]\nwait = nan", "2: `wait` has NaN"),
        ("[[step]]\nwait = '5'", "2: `wait` must be a number, not text in quotes"),
        ("[[step]]\nwait = 1\nprobe = [0, 0]", "3: `wait` and `probe` each need a [[step]]"),
        ("[[step]]\nwait = 1\n\n[[step]]\nseconds = 1", "4: a step needs one of"),
        ("[[step]]\nwiat = 1", "2: a step has no key `wiat`; did you mean `wait`?"),
        ("[step]\nwait = 1", "1: `step` must be written [[step]]"),
        ("[[step]]\nwait = 1\n[[Step]]\nwait = 1", "3: `Step` is given twice"),
        (
            "[[step]]\nuse = 'pat'\npath = [\n[0, 0],\n[0, 25]]",
            "5: `path` has 25, but must be from -24 to 24",
        ),
        ("[[step]]\nuse = 'pat'\npath = []", "3: `path` needs at least one point"),
        ("[[step]]\nprobe = [1, 2, 3]", "2: a point in `probe` is two numbers"),
        ("seed = 1.5", "1: `seed` has 1.5, but must be a whole number"),
        ("tide = 2", "1: `tide` needs mode = \"novena\""),
        ("[[step]]\nflood = true", "2: `flood` needs mode = \"novena\""),
        (
            "mode = 'novena'\n[[step]]\nsea = { level = 1 }",
            "3: in the Novena the tide commands the sea",
        ),
        ("mode = 'novena'\n[[step]]\nuse = 'drip'", "3: in the Novena, Drip comes with tide 4"),
        ("[[step]]\nuse = 'adorn'\ntoy = 'lanturn'", "3: there is no toy called `lanturn`"),
        ("[[step]]\nundo = -1", "2: `undo` has -1, but must be from 0"),
        ("[[step]]\nretry = true", "2: `retry` needs mode = \"novena\""),
        ("[[step]]\ntape = '''\n+1\n3,4'''", "2: in line 2 of this tape, `3,4` makes no sense"),
        ("[[step]]\ntape = '\"Dig\"'", "2: in line 1 of this tape, there is no such command"),
        ("[[step]]\ntape = '+4000000000'", "1: this step takes the script past its limit"),
        ("Tidewright save\n", "1: this is a save, not a script"),
        (
            "[[step]]\nwait = 20000\n[[step]]\nwait = 2000",
            "3: this step takes the script past its limit",
        ),
        ("seed = 1\nmode = novena", "2: this is not TOML"),
    ] {
        let said = complaint(text);
        assert!(said.starts_with(&format!("castle.toml:{wanted}")), "{text:?} gave: {said}");
    }
    assert!(complaint(b"seed = 1\n# caf\xe9").starts_with("castle.toml:2: this is not UTF-8"));
    let endless = format!("step = [{}]", "{},".repeat(MOST_STEPS + 1));
    assert!(complaint(endless).ends_with("at most 100000 steps"));
    assert!(complaint(vec![b' '; MOST_BYTES as usize + 1]).ends_with("at most 4 MiB"));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_script_is_read_or_faulted_on_a_line_that_exists(
        damage in prop::collection::vec((0..DEMO.len(), prop::sample::select(&b"0-9e.[],\"\n \xff"[..])), 1..4),
        length in 0..=DEMO.len(),
    ) {
        let mut bytes = DEMO.as_bytes().to_vec();
        damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        bytes.truncate(length);
        if let Err(error) = Script::parse(Path::new("demo.toml"), &bytes) {
            let lines = 1..=bytes.split(|&byte| byte == b'\n').count();
            let is_placed = matches!(error, ScriptError::Invalid { line, .. } if lines.contains(&line));
            prop_assert!(is_placed, "{}", error);
        }
    }
}
