//! Turns an actor into the roles that draw it from a camera.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, Vec4, vec3, vec4};

use super::actor::Actor;
use super::costume::Part;
use super::jelly::TRIMS;
use super::role::{Playbill, Role, Thing};
use crate::noise::smoothstep;
use crate::render::Shot;

/// A dumpling, a droplet, a bell, a pudding and a bean, as `Role::build`.
const BUILDS: [Vec4; 5] = [
    vec4(0.95, 0.08, 0.0, 0.0),
    vec4(1.0, 0.36, 0.0, 0.0),
    vec4(1.05, 0.15, 0.25, 1.0),
    vec4(0.92, 0.25, 0.9, 0.0),
    vec4(1.28, 0.22, 0.3, 0.0),
];
const BALLOON: Vec4 = vec4(1.15, -0.1, 0.0, 0.0);
const PATTERNS: u8 = 5;
/// A glim that is wider than this many pixels has the finer mesh.
const NEAR_PIXELS: f32 = 64.0;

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
