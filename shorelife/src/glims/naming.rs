//! Made-up names for glims, tribes and species.

use crate::Random;

const OPENINGS: [&str; 24] = [
    "B", "Bl", "Br", "D", "F", "Fl", "G", "Gl", "J", "K", "L", "M", "N", "P", "Pl", "Qu", "S",
    "Sn", "Squ", "T", "Tw", "W", "Y", "Z",
];
const VOWELS: [&str; 7] = ["a", "e", "i", "i", "o", "oo", "u"];
const MIDDLES: [&str; 14] =
    ["b", "bb", "d", "ff", "l", "ll", "m", "mb", "nk", "p", "pp", "sk", "v", "zz"];

fn word(random: &mut Random, parts: &[&[&'static str]]) -> String {
    let word: String = parts.iter().filter_map(|choices| random.pick(choices)).collect();
    word.replace("lll", "ll").replace("bbb", "bb").replace("uu", "ui")
}

pub fn glim(random: &mut Random) -> String {
    let endings = ["", "o", "i", "a", "le", "it", "y", "et", "ins", "um"];
    word(random, &[&OPENINGS, &VOWELS, &MIDDLES, &endings])
}

pub fn tribe(random: &mut Random) -> String {
    let first = [
        "Cockle", "Drift", "Ebb", "Foam", "Kelp", "Limpet", "Marram", "Neap", "Pebble", "Ripple",
        "Salt", "Shingle", "Spray", "Thrift", "Whelk", "Wrack",
    ];
    let second = ["bank", "cove", "dell", "fold", "ford", "hollow", "holm", "mead", "ness", "wick"];
    word(random, &[&first, &second])
}

/// In the singular.
pub fn species(random: &mut Random) -> String {
    let looks = [
        "Bright ", "Common ", "Dainty ", "Dappled ", "Dusky ", "Glassy ", "Greater ", "Hardy ",
        "Lesser ", "Merry ", "Pearly ", "Plump ", "Shy ", "Sleek ", "Velvet ", "Wild ",
    ];
    let endings = ["ling", "kin", "let", "ock", "ander", "et", "le", "on"];
    word(random, &[&looks, &OPENINGS, &VOWELS, &MIDDLES, &endings])
}
