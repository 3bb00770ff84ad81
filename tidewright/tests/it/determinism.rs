//! The same commands give the same state.

use crate::{play, runner, script};

const BUSY: &str = "step = [
    { sea = { level = 0.4, swell = 1.5, over = 0.5 } },
    { use = 'shovel', path = [[-3, 2], [3, 4]], seconds = 0.7 },
    { use = 'pail', path = [[0, -2], [1, -1]], seconds = 0.6 },
    { use = 'rampart', path = [[-4, -3], [0, -4]], seconds = 0.3 },
    { use = 'mould', radius = 0.8, height = 0.4 },
    { use = 'pail', path = [2, -2], seconds = 0.2 },
]";

#[test]
fn the_frame_rate_does_not_change_the_state() {
    let (script, batched) = (script(BUSY), play(BUSY, 64));
    for fps in [30, 60, 144, 240] {
        assert_eq!(
            runner(&script, 64, Some(fps)).play(&script, &mut drop).unwrap(),
            batched,
            "at {fps} frames a second"
        );
    }
    assert_ne!(
        play(&BUSY.replace("[3, 4]", "[3, 4.01]"), 64).hash,
        batched.hash,
        "the hash is blind to a centimetre"
    );
}
