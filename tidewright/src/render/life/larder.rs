//! Plants, fish and treats, as they are drawn.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, Vec4, Vec4Swizzles, vec3};
use shorelife::{Climate, Morsel};

use super::role::{Footing, Goal, JUST_COME, Playbill, Role, Thing};
use crate::life::{Life, to_metres};
use crate::noise::{Random, fractal, lerp, smoothstep};
use crate::render::Shot;
use crate::render::sighting::Moment;

/// Three for each of the beach's patches. Past this, those furthest out to sea are not drawn.
pub const MOST_MORSELS: usize = 3072;
/// About the distance from one bed of plants to the next.
const BED_M: f32 = 5.0;
/// A helping this far outside the picture may still swim, leap or throw a shadow into it.
const MARGIN_M: f32 = 2.0;
const BED_SEED: u32 = 31;

const PETALS: [Vec3; 4] =
    [vec3(0.9, 0.25, 0.5), vec3(0.95, 0.7, 0.08), vec3(0.45, 0.25, 0.85), vec3(0.9, 0.88, 0.8)];
const FRUITS: [Vec3; 3] = [vec3(0.75, 0.03, 0.04), vec3(0.95, 0.35, 0.02), vec3(0.15, 0.06, 0.45)];
const WEEDS: [Vec3; 2] = [vec3(0.1, 0.3, 0.05), vec3(0.25, 0.34, 0.24)];
const SCALES: [Vec3; 2] = [vec3(1.0, 0.25, 0.02), vec3(1.0, 0.55, 0.05)];

/// One plant, fish or treat.
struct Helping {
    thing: Thing,
    at: Vec2,
    /// About how high its ground is.
    floor_m: f32,
    paint: Vec3,
    radius_m: f32,
    /// From 0 to 1, and its own for as long as it stays.
    chance: f32,
}

#[derive(Default)]
pub struct Larder {
    /// The tick of life that `helpings` are from.
    tick: Option<u64>,
    helpings: Vec<Helping>,
    roles: Vec<Role>,
}

impl Larder {
    /// Adds a goal for each helping.
    pub fn follow(&mut self, life: &Life, moment: &Moment, goals: &mut Vec<Goal>) {
        let shore = life.shore();
        if self.tick.replace(shore.ticks()) != Some(shore.ticks()) {
            let registry = shore.context().registry();
            let serve = |morsel: Morsel| {
                let food = registry.foods.iter().find(|food| food.name == morsel.food);
                helpings(
                    morsel,
                    food.and_then(|food| food.climate),
                    life.ground_m(to_metres(morsel.at)),
                )
            };
            self.helpings =
                shore.morsels().into_iter().flat_map(serve).take(MOST_MORSELS).collect();
        }
        self.roles.clear();
        for helping in &self.helpings {
            let (at, footing, role) = helping.pose(goals.len() as u32, moment);
            let (radius_m, footing) = (helping.radius_m, footing as u32);
            goals.push(Goal { at, radius_m, footing, step_s: JUST_COME, ..Goal::default() });
            self.roles.push(role);
        }
    }

    /// Adds those that can be seen.
    pub fn bill(&self, shot: &Shot, playbill: &mut Playbill) {
        let clip_from_world = shot.view.clip_from_world();
        let zoom = Vec2::new(shot.view.clip_from_view.x_axis.x, shot.view.clip_from_view.y_axis.y);
        for (it, &role) in self.helpings.iter().zip(&self.roles) {
            let clip = clip_from_world * Vec4::new(it.at.x, it.floor_m, it.at.y, 1.0);
            let is_framed = clip.xy().abs().cmplt(clip.w + MARGIN_M * zoom).all();
            let pixels = it.radius_m * zoom.y * shot.size[1] as f32 / clip.w.max(0.1);
            if is_framed && pixels > 1.5 {
                playbill.thing(it.thing, role);
            }
        }
    }
}

/// A food that is not known here is a plant of its climate, with a colour from its name.
fn helpings(
    morsel: Morsel,
    climate: Option<Climate>,
    floor_m: f32,
) -> impl Iterator<Item = Helping> {
    let grown = morsel.amount.clamp(0.0, 1.5).sqrt();
    let (thing, paints, radius_m): (_, &[Vec3], _) = match (morsel.food.as_str(), climate) {
        ("fish", _) => (Thing::Fish, &SCALES, 0.09),
        ("treat", _) => (Thing::Treat, &PETALS, 0.11),
        ("samphire", _) => (Thing::Succulent, &FRUITS[..1], 0.13 * grown),
        ("sea-pea", _) => (Thing::Flowers, &PETALS[..1], 0.17 * grown),
        ("cloudberry", _) => (Thing::Bush, &FRUITS[1..2], 0.14 * grown),
        ("fig", _) => (Thing::Bush, &FRUITS[2..], 0.22 * grown),
        ("fern", _) => (Thing::Weed, &WEEDS[..1], 0.24 * grown),
        ("saltbush", _) => (Thing::Flowers, &PETALS[1..2], 0.16 * grown),
        (_, Some(Climate::Tundra)) => (Thing::Weed, &WEEDS[1..], 0.16 * grown),
        (_, Some(Climate::Desert)) => (Thing::Succulent, &FRUITS[..2], 0.15 * grown),
        (_, Some(Climate::Plains)) => (Thing::Flowers, &PETALS, 0.17 * grown),
        _ => (Thing::Bush, &FRUITS, 0.2 * grown),
    };
    // Life spreads its plants evenly, which would look like litter. They are drawn in beds: in
    // threes and large where the ground suits them, and as seedlings between.
    let at = to_metres(morsel.at);
    let lushness = smoothstep(0.05, 0.35, fractal(at / BED_M, 2, BED_SEED));
    let (count, radius_m) = match thing {
        Thing::Fish => ((1.5 * morsel.amount).round().min(3.0), radius_m),
        Thing::Treat => (morsel.amount.ceil().min(6.0), radius_m),
        _ if morsel.amount < 0.2 => (0.0, 0.0),
        _ => (1.0 + (2.0 * lushness).round(), radius_m * lerp(0.33, 1.6, lushness)),
    };
    let name = morsel.food.as_str().bytes().map(usize::from).sum::<usize>();
    let mut random = Random(morsel.at.x.to_bits() ^ morsel.at.y.to_bits().rotate_left(13));
    (0..count as usize).map(move |index| {
        let chance = random.next();
        let variety = if thing == Thing::Treat { (8.0 * chance) as usize } else { name };
        let paint = paints[variety % paints.len()] * random.between(0.85, 1.05);
        let radius_m = radius_m * random.between(0.85, 1.1) * (1.0 - 0.1 * index.min(2) as f32);
        let aside = Vec2::from_angle(2.4 * index as f32 + 9.0 * at.x)
            * 1.7
            * radius_m
            * (index as f32).sqrt();
        Helping { thing, at: at + aside, floor_m, paint, radius_m, chance }
    })
}

impl Helping {
    fn pose(&self, spot: u32, moment: &Moment) -> (Vec2, Footing, Role) {
        let own = TAU * self.chance;
        let role = |facing| Role { paint: self.paint, ..Role::on(spot, facing, self.radius_m) };
        let still = Role { tilt: 0.6, phase: own, vigour: 1.0, ..role(Vec2::from_angle(own)) };
        match self.thing {
            Thing::Treat => (self.at, Footing::Settles, still),
            Thing::Fish => {
                // It swims in a ring, and leaps now and then.
                let out = Vec2::from_angle(moment.angle(lerp(0.12, 0.2, self.chance)) + 7.0 * own);
                let wag = Vec2::from_angle(0.25 * (moment.angle(3.0) + own).sin());
                let leap = ((moment.angle(0.09) / TAU + self.chance).fract() / 0.06).min(1.0);
                let arc = (PI * leap).sin();
                let mut role = role(wag.rotate(out.perp()));
                role.attitude *=
                    Quat::from_rotation_z((PI * leap).cos() * smoothstep(0.0, 0.3, arc));
                role.offset.y = 0.3 * arc;
                (self.at + out * lerp(0.15, 0.4, self.chance), Footing::Dives, role)
            }
            _ => (self.at, Footing::Grows, still),
        }
    }
}
