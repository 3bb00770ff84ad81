//! Saving, loading and running on, and what a damaged save is told.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tidewright::World;
use tidewright::camera::Orbit;
use tidewright::headless::Runner;
use tidewright::save::{Fault, Save};

use crate::history::{go_on, reloaded, replayed};
use crate::{assert_near, gpu, runner, script};

/// Saved in a flood, with grains in flight.
pub const FORMAT_1: &[u8] = include_bytes!("../saves/format-1.tide");

/// A save's parts, read as the manual describes them.
fn parts(file: &[u8]) -> Vec<([u8; 4], Vec<u8>)> {
    let (mut rest, mut parts) = (&file[20..], Vec::new());
    while let Some((heading, body)) = rest.split_first_chunk::<16>() {
        let [tag, packed, size, _]: [[u8; 4]; 4] = bytemuck::cast(*heading);
        let (packed, next) = body.split_at(u32::from_le_bytes(packed) as usize);
        parts.push((tag, lz4_flex::decompress(packed, u32::from_le_bytes(size) as usize).unwrap()));
        rest = next;
    }
    parts
}

/// A save with other parts, whose checksums are right.
fn forged(file: &[u8], mut change: impl FnMut(usize, &[u8; 4], &mut Vec<u8>)) -> Vec<u8> {
    let mut out = file[..20].to_vec();
    for (index, (tag, mut bytes)) in parts(file).into_iter().enumerate() {
        change(index, &tag, &mut bytes);
        let packed = lz4_flex::compress(&bytes);
        let [packed_size, size] = [&packed, &bytes].map(|all| (all.len() as u32).to_le_bytes());
        let checksum = crc32fast::hash(&[&tag[..], &packed_size, &size, &packed].concat());
        out.extend([&tag[..], &packed_size, &size, &checksum.to_le_bytes(), &packed].concat());
    }
    out
}

fn replaced(file: &[u8], part: &[u8; 4], old: &str, new: &str) -> Vec<u8> {
    forged(file, |_, tag, bytes| {
        if tag == part {
            *bytes = String::from_utf8_lossy(bytes).replace(old, new).into_bytes();
        }
    })
}

#[test]
fn a_loaded_game_runs_on_as_if_it_had_never_stopped() {
    let mut game = runner(&script("beach = 'stream'"), 64, None);
    go_on(&mut game, "{ pace = 'fast' }, { wave = true }, { use = 'adorn', at = [0, 9] }");
    // An order to the sea is half done, grains are in flight, and a mould is about to be emptied.
    let midway = r#"{ use = 'pail', seconds = 0.2 }, { tape = '''
        {"Sea":{"level":500,"swell":2000,"over":30}}
        {"Refill":{"mould":"Round turret","radius":900,"height":1500}}
        +3
        {"TurnOut":{"cast":{"mould":"Round turret","radius":900,"height":500},"at":[0,0],"base":0,"turn":0}}
        +1''' }"#;
    let saved = go_on(&mut game, midway);
    assert!(saved.sand_m3.air > 0.0 && saved.sand_m3.mould > 0.0);
    let mut loaded = reloaded(&mut game, 64);
    assert_eq!(go_on(&mut loaded, ""), saved);
    let rest = "{ use = 'drip', seconds = 0.2 }, { wait = 0.3 }, { undo = 1 }, { wait = 0.5 }";
    assert_eq!(go_on(&mut loaded, rest), go_on(&mut game, rest));
    assert_eq!(loaded.world().day(), game.world().day());
}

#[test]
fn another_grid_keeps_the_castle_its_volume_and_its_replay() {
    let mut game = runner(&script("beach = 'plain'"), 96, None);
    let build = "{ use = 'mould', fill_at = 'pail', radius = 2, height = 0.4, at = [0, -8] },
        { use = 'adorn' }, { use = 'pail', seconds = 0.1 }, { probe = [0, -8] }";
    let before = go_on(&mut game, build);
    let mut coarse = reloaded(&mut game, 64);
    let after = go_on(&mut coarse, "{ probe = [0, -8] }");
    assert_eq!((after.grid, &after.toys), (64, &before.toys));
    assert_near(after.sand_m3.ground, before.sand_m3.ground, 1e-6);
    assert_near(
        after.sand_m3.air + after.sand_m3.pail,
        before.sand_m3.air + before.sand_m3.pail,
        2e-6,
    );
    assert_near(after.probes[0].ground_m, before.probes[0].ground_m, 0.06);
    assert_near(
        after.remembrance.into(),
        before.remembrance.into(),
        0.25 * f64::from(before.remembrance),
    );
    let end = go_on(&mut coarse, "{ wait = 0.1 }");
    assert_near(end.sand_m3.pail, before.sand_m3.air + before.sand_m3.pail, 2e-6);
    assert_eq!(replayed(&coarse), end);
}

#[test]
fn a_save_of_format_1_holds_the_beach_that_it_was_given() {
    let save = Save::read_from(FORMAT_1).unwrap();
    assert_eq!((save.label.name.as_str(), save.label.grid, save.label.tide), ("format-1", 64, 5));
    assert_eq!(save.label.picture().unwrap().dimensions(), (400, 225));
    assert_eq!(script(&save.script()).ticks(), save.label.ticks);
    let mut game = Runner::new(gpu(), World::restore(gpu(), &save.state).unwrap(), None).unwrap();
    let report = go_on(&mut game, "");
    assert_eq!((report.hash.as_str(), report.ticks), ("5a24b7d625be86ba", 11));
    assert!(report.toys[0].toy == "Lantern" && report.sand_m3.air > 0.0);
    assert!(go_on(&mut game, "{ wait = 0.1 }, { retry = true }").toys.is_empty());
}

#[test]
fn after_a_day_and_after_a_year_the_waves_are_as_smooth_as_at_first() {
    let mut game = runner(&script(""), 64, None);
    let file = Save::new("", game.state().unwrap(), &Orbit::default()).to_bytes();
    for days in [0_u64, 1, 365] {
        let aged = forged(&file, |_, tag, bytes| {
            if tag == b"sand" {
                bytes[16..24].copy_from_slice(&(days * 86_400 * 60).to_le_bytes());
            }
        });
        let state = Save::read_from(&aged[..]).unwrap().state;
        let mut game = Runner::new(gpu(), World::restore(gpu(), &state).unwrap(), None).unwrap();
        // The sea's surface along the edge, which follows the header and the ledger.
        let edge = |_| {
            game.tick(&[], &mut drop).unwrap();
            let sand = game.ask(|world, encoder| Ok(world.snapshot(encoder))).unwrap().to_bytes();
            bytemuck::pod_collect_to_vec::<_, i32>(&sand[56 + 6208..][..4 * 96])
        };
        let edges: Vec<_> = (0..8).map(edge).collect();
        let largest = |weights: [i32; 4]| {
            let at = |ticks: &[Vec<i32>], sample: usize| {
                weights.iter().zip(ticks).map(|(weight, edge)| weight * edge[sample]).sum::<i32>()
            };
            edges.windows(4).flat_map(|ticks| (0..96).map(move |x| at(ticks, x).abs())).max()
        };
        let [speed, jerk] =
            [[-1, 1, 0, 0], [-1, 3, -3, 1]].map(|weights| largest(weights).unwrap());
        assert!(speed > 300 && jerk < speed / 30, "after {days} days: {speed} and {jerk} quanta");
        assert_eq!(
            go_on(&mut game, "{ use = 'pail', seconds = 0.1 }").ticks,
            days * 5_184_000 + 14
        );
    }
}

#[test]
fn a_bad_file_is_told_its_cause() {
    let with = |at: usize, bytes: &[u8]| {
        let mut file = FORMAT_1.to_vec();
        file[at..][..bytes.len()].copy_from_slice(bytes);
        file
    };
    let middle = FORMAT_1.len() / 2;
    for (file, cause) in [
        (Vec::new(), "this file is empty"),
        (b"mode = 'novena'\n".to_vec(), "not a Tidewright save; it is text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".to_vec(), "not a Tidewright save; it is a picture"),
        (FORMAT_1[..7].to_vec(), "cut off (truncated) in its heading"),
        (FORMAT_1[..middle].to_vec(), "cut off (truncated) in its grains"),
        (with(middle, &[!FORMAT_1[middle]]), "corrupt in its grains: the checksum does not match"),
        (with(16, &[2]), "format version 2, from a newer Tidewright"),
        (with(28, &[0xff; 4]), "label would take 4294967295 bytes, and the limit is 4096"),
        ([FORMAT_1, b"\0"].concat(), "more follows the end"),
        (replaced(FORMAT_1, b"labl", "\"grid\":64", "\"grid\":99999"), "not from 64 to 4096"),
        (
            replaced(FORMAT_1, b"labl", "\"grid\":64", "\"grid\":4096"),
            "its grid is not the label's",
        ),
        (replaced(FORMAT_1, b"labl", "Novena", "EndlessSand"), "not those of its mode"),
        (replaced(FORMAT_1, b"tape", "Checkpoint", "'''"), "no script could hold it"),
        (
            forged(FORMAT_1, |part, _, bytes| bytes.resize(bytes.len() << (part / 3), 0)),
            "the limit",
        ),
    ] {
        let said = Save::read_from(&file[..]).err().expect(cause).to_string();
        assert!(said.contains(cause), "{said}");
    }
    let endless = std::io::Read::chain(&FORMAT_1[..20], std::io::repeat(b'x'));
    assert!(matches!(Save::read_from(endless), Err(Fault::Corrupt { .. })));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_damage_to_a_file_goes_unnoticed(at in 0..FORMAT_1.len(), early in 0..400_usize, flip in 1..=255_u8) {
        for at in [at, early] {
            let mut file = FORMAT_1.to_vec();
            file[at] ^= flip;
            prop_assert!(Save::read_from(&file[..]).is_err());
            prop_assert!(Save::read_from(&FORMAT_1[..at]).is_err());
        }
    }

    #[test]
    fn damage_behind_a_right_checksum_is_refused_or_harmless(
        part in 0..13_usize,
        damage in prop::collection::vec((0..400_usize, prop::sample::select(&b"09-e.,\"\x00\x7f\xff"[..])), 1..3),
    ) {
        let file = forged(FORMAT_1, |index, _, bytes| {
            for &(at, byte) in damage.iter().filter(|_| index == part) {
                let length = bytes.len().max(1);
                bytes.resize(length, 0);
                bytes[at % length] = byte;
            }
        });
        if let Ok(save) = Save::read_from(&file[..]) {
            _ = save.label.picture();
            _ = tidewright::script::Script::parse("replay.toml".as_ref(), save.script().as_bytes());
            prop_assert!(Save::read_from(&save.to_bytes()[..]).is_ok());
        }
    }
}
