//! What each living thing looks like, and the roles that draw it from a camera.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, Vec4, vec3, vec4};
use shorelife::Figure;

use super::actor::Actor;
use super::jelly::TRIMS;
use super::role::{Playbill, Role, Thing};
use crate::noise::smoothstep;
use crate::render::Shot;

/// Of a glim of size 1.
const GLIM_RADIUS_M: f32 = 0.16;
/// A dumpling, a droplet, a bell, a pudding and a bean, as `Role::build`.
const BUILDS: [Vec4; 5] = [
    vec4(0.95, 0.08, 0.0, 0.0),
    vec4(1.0, 0.36, 0.0, 0.0),
    vec4(1.05, 0.15, 0.25, 1.0),
    vec4(0.92, 0.25, 0.9, 0.0),
    vec4(1.28, 0.22, 0.3, 0.0),
];
const BALLOON: Vec4 = vec4(1.15, -0.1, 0.0, 0.0);
/// On a darker glim than this, the face would be lost.
const LEAST_LUMA: f32 = 0.22;
const PATTERNS: u8 = 5;
/// A glim that is wider than this many pixels has the finer mesh.
const NEAR_PIXELS: f32 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Jelly { form: [u8; 3] },
    Thing(Thing),
}

pub struct Costume {
    pub part: Part,
    pub radius_m: f32,
    /// How high it hops, in its radii.
    pub bounce: f32,
    pub paint: Vec3,
    pub glow: f32,
    eye_size: f32,
    is_sick: bool,
    is_dyed: bool,
    is_balloon: bool,
    trims: [bool; TRIMS.len()],
}

pub fn has_mark(figure: &Figure, mark: &str) -> bool {
    figure.marks.iter().any(|its| its.as_str() == mark)
}

impl Costume {
    /// A kind that is not known here is drawn as a glim is, and a mark that is not known is not.
    pub fn of(figure: &Figure) -> Self {
        let has = |mark| has_mark(figure, mark);
        let (part, radius_m) = match figure.body.kind.as_str() {
            "grazer" => (Part::Thing(Thing::Grazer), 0.17),
            "stalker" => (Part::Thing(Thing::Stalker), 0.3),
            "shark" => (Part::Thing(Thing::Shark), 0.55),
            "nest" => (Part::Thing(Thing::Nest), 0.23),
            "ashes" => (Part::Thing(Thing::Ashes), 0.15),
            _ => (Part::Jelly { form: figure.form }, GLIM_RADIUS_M),
        };
        let mut paint = Vec3::from(figure.colour).max(Vec3::splat(0.01)).min(Vec3::splat(0.95));
        if matches!(part, Part::Jelly { .. }) {
            paint += (LEAST_LUMA - paint.dot(vec3(0.21, 0.72, 0.07))).max(0.0) * (1.0 - paint);
        }
        if has("elder") || has("spooked") {
            paint = paint.lerp(Vec3::splat(0.8), 0.3);
        }
        if has("sick") {
            paint = paint.lerp(vec3(0.4, 0.48, 0.16), 0.6);
        }
        let radius_m = radius_m * if has("puffed") { 2.2 } else { 1.0 };
        Self {
            part,
            radius_m: radius_m * if figure.size > 0.1 { figure.size.min(8.0) } else { 0.1 },
            bounce: if has("elder") || has("sick") {
                0.4
            } else if has("dancing") {
                1.8
            } else {
                0.9
            },
            paint,
            glow: if has("glow") { 1.0 } else { 0.2 },
            eye_size: if has("baby") { 1.22 } else { 1.0 },
            is_sick: has("sick"),
            is_dyed: has("dyed"),
            is_balloon: has("floating") || has("puffed"),
            trims: TRIMS.map(|(mark, _)| has(mark)),
        }
    }

    pub fn is_still(&self) -> bool {
        matches!(self.part, Part::Thing(Thing::Nest | Thing::Ashes))
    }
}

impl Actor {
    /// Adds its body, and all that goes with it.
    pub fn bill(&self, spot: u32, shot: &Shot, playbill: &mut Playbill) {
        let (costume, pose) = (&self.costume, &self.pose);
        let to_eye = shot.view.eye - self.place().extend(self.floor_m).xzy();
        let pixel_m =
            2.0 * to_eye.length() / (shot.view.clip_from_view.y_axis.y * shot.size[1] as f32);
        // From afar a glim is drawn a little larger than life, so that its face can be read.
        let afar = smoothstep(5.0, 18.0, to_eye.length()) * f32::from(self.jostles());
        let radius_m = self.radius_m * (1.0 + 0.3 * afar);
        let (ahead, toward) = (Vec2::from_angle(pose.yaw), to_eye.xz().normalize_or(Vec2::X));
        let rainbow =
            (Vec3::splat(pose.drift) + vec3(0.0, 2.1, 4.2)).map(|turn| 0.48 + 0.45 * turn.cos());
        let paint = if costume.is_dyed { rainbow * rainbow } else { costume.paint };
        let on_spot = |facing, scale| Role {
            offset: Vec3::Y * pose.altitude_m,
            paint,
            ..Role::on(spot, facing, scale)
        };
        let body = |facing| Role {
            stretch: pose.stretch,
            phase: pose.stride,
            vigour: pose.vigour,
            hop_m: pose.hop_m,
            tilt: 1.0,
            ..on_spot(facing, radius_m)
        };
        let mut top_m = 1.5 * radius_m;
        match costume.part {
            Part::Thing(thing) => playbill.thing(thing, body(ahead)),
            Part::Jelly { form: [build, crest, pattern] } => {
                // Like any actor, it cheats a little toward the audience.
                let facing = (ahead + toward * (0.55 + 1.2 * pose.attention)).normalize_or(ahead);
                let build = if costume.is_balloon {
                    BALLOON
                } else {
                    BUILDS[usize::from(build) % BUILDS.len()]
                };
                let role = Role {
                    lean: Vec2::new(pose.lean.dot(facing), pose.lean.dot(facing.perp())),
                    face: pose.face,
                    build,
                    glow: costume.glow,
                    pattern: (pattern % PATTERNS).into(),
                    eye_size: costume.eye_size,
                    rash: f32::from(costume.is_sick),
                    ..body(facing)
                };
                playbill.glim(crest, 2.0 * radius_m > NEAR_PIXELS * pixel_m, role);
                top_m = 1.6 * build.x * radius_m;
                let worn = (0..TRIMS.len()).filter(|&trim| costume.trims[trim]);
                worn.for_each(|trim| playbill.trim(trim, role));
            }
        }

        // Signs keep to a size that can be read, until they would crowd the picture.
        let sign_m = (0.4 * radius_m).max(7.0 * pixel_m).min(0.12);
        let floating = |aside_m: f32, height_m: f32, scale| {
            let mut role = on_spot(toward, scale);
            let pitch = to_eye.y.atan2(to_eye.xz().length());
            role.attitude *=
                Quat::from_rotation_z(pitch) * Quat::from_rotation_x(0.2 * pose.drift.cos());
            role.offset +=
                (toward.perp() * -aside_m).extend(height_m + 0.2 * sign_m * pose.drift.sin()).xzy();
            role
        };
        match pose.sign {
            Some((Thing::Rod, grown)) => {
                playbill.thing(Thing::Rod, on_spot(ahead, radius_m * grown))
            }
            Some((sign, grown)) => {
                let scale = sign_m * grown * smoothstep(0.06, 0.035, pixel_m) * self.radius_m
                    / costume.radius_m;
                playbill.thing(sign, floating(0.9 * radius_m, top_m + 1.4 * sign_m, scale));
            }
            None => {}
        }
        if shot.overlay.chosen == Some(self.id) {
            let size_m = sign_m.max(6.0 * pixel_m);
            playbill.thing(Thing::Pointer, floating(0.0, 1.7 * top_m + 2.5 * size_m, size_m));
            playbill
                .thing(Thing::Ring, Role { tilt: 1.0, ..Role::on(spot, ahead, 1.7 * radius_m) });
        }
    }
}
