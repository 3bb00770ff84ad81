//! Wind: a breath that rises in pitch as it gusts, and a faint whistle in a gale.

use super::mixer::Layer;
use super::note::Notes;
use super::scene::Scene;
use super::signal::{Block, Drift, Wash, panned};
use crate::noise::{Random, lerp, smoothstep};

#[derive(Default)]
pub(super) struct Wind {
    strength: f32,
    drifts: [Drift; 4],
    breath: Wash,
    whistle: Wash,
}

impl Layer for Wind {
    fn play(&mut self, scene: &Scene, block: &mut Block, _: &mut Notes, random: &mut Random) {
        let goal = 0.3 + 0.25 * scene.swell.min(2.0) + 0.3 * scene.altitude;
        self.strength = lerp(self.strength, goal, block.closing(2.0));
        let [spell, gust, flurry, side] = std::array::from_fn(|index| {
            self.drifts[index].advance([23.0, 4.5, 0.7, 9.0][index], block, random)
        });
        let speed = self.strength * (0.25 + 0.3 * spell + 0.5 * gust * gust + 0.12 * flurry);
        let ears = panned(side - 0.5);
        self.breath.play([220.0 + 520.0 * speed, 1.1], ears * 0.03 * speed, block, random);
        let whistle = 0.008 * smoothstep(0.4, 1.0, speed);
        self.whistle.play([500.0 + 900.0 * speed, 9.0], ears * whistle, block, random);
    }
}
