//! The beach behind the menu: a small castle in the early sun, built while the surf gets up.

use glam::{Vec2, vec2};

use crate::battlement::Battlement;
use crate::camera::Orbit;
use crate::command::{Adorning, Cast, Command, Stroke};
use crate::content::{Coast, MOULDS, Mode, Tool, Toy};
use crate::world::Setup;

const CENTRE: Vec2 = vec2(0.0, 2.0);
const CORNERS: [Vec2; 4] = [vec2(-2.9, -2.6), vec2(-2.9, 2.6), vec2(2.9, 2.6), vec2(2.9, -2.6)];
const TICKS_A_WALL: u16 = 40;

pub const ORBIT: Orbit = Orbit { target: CENTRE, distance_m: 14.5, yaw: 34.0, pitch: 11.0 };

pub fn setup() -> Setup {
    Setup { mode: Mode::EndlessSand, hour: Some(7.7), ..Setup::default() }
}

/// The commands that build it, a list to a tick.
pub fn castle() -> Vec<Vec<Command>> {
    let ground_m = Coast::new(setup().beach, setup().seed).height_m(CENTRE);
    let mut ticks = Vec::new();
    for (&from, &to) in CORNERS.iter().zip(CORNERS.iter().cycle().skip(1)) {
        let along =
            |tick| (CENTRE + from.lerp(to, f32::from(tick) / f32::from(TICKS_A_WALL))).into();
        let mut merlons = Battlement::default();
        ticks.extend((0..TICKS_A_WALL).map(|tick| {
            let [radius, force, anchor] = [0.42, 1.0, ground_m + 0.85].map(Into::into);
            let (from, to) = (along(tick), along(tick + 1));
            let stroke = Stroke { tool: Tool::Rampart, from, to, radius, force, anchor };
            [vec![Command::Stroke(stroke)], merlons.follow(&stroke)].concat()
        }));
    }
    let [turret, keep, gatehouse, .., starfish] = &MOULDS;
    let towers = CORNERS.map(|corner| (turret, corner, [0.85, 1.85, -0.1], 0.0));
    let others = [
        (gatehouse, vec2(0.0, -2.7), [1.35, 1.6, -0.1], 0.0),
        (keep, vec2(0.0, 0.4), [1.45, 2.4, 0.0], 0.0),
        (turret, vec2(0.0, 0.4), [0.75, 1.6, 1.7], 0.0),
        (starfish, vec2(-5.6, -0.8), [0.9, 0.3, -0.1], 20.0),
    ];
    for (mould, at, sizes, turn) in towers.into_iter().chain(others) {
        let [radius, height, base] = [sizes[0], sizes[1], ground_m + sizes[2]].map(Into::into);
        let (cast, at) = (Cast::new(mould, radius, height), (CENTRE + at).into());
        let turn_out = Command::TurnOut { cast, at, base, turn: turn.into() };
        ticks.extend([vec![Command::Refill(cast)], vec![turn_out]]);
    }
    let toys = [
        (Toy::Pennant, vec2(0.0, 0.4), 1.2),
        (Toy::Pinwheel, CORNERS[1], 0.8),
        (Toy::PailAndSpade, vec2(-2.6, -5.4), 0.8),
        (Toy::Boat, vec2(-4.8, 3.6), 0.8),
    ];
    let place = |(toy, at, size): (Toy, Vec2, f32)| {
        let (at, size, turn) = ((CENTRE + at).into(), size.into(), 30.0.into());
        Command::Adorn(Adorning::Place { toy, at, size, turn })
    };
    ticks.push(toys.map(place).into());
    ticks
}
