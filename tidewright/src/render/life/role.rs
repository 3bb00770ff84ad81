//! What the shaders are told of each living thing, and the models that they draw it with.

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec2, Vec3, Vec4};

use super::jelly::{CRESTS, TRIMS};
use super::{animals, leavings, signs};
use crate::render::figure::Build;

/// How something meets the ground and the water. `life/walk.wgsl` has the same numbers.
#[derive(Clone, Copy)]
pub enum Footing {
    /// Climbs what is in its way, and floats.
    Walks,
    /// Finds a level place nearby, and floats.
    Settles,
    /// Stays on the ground, unless that is steep.
    Grows,
    /// Keeps under the surface.
    Dives,
}

/// `Goal` of `life/walk.wgsl`, where the fields are described.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Goal {
    pub at: Vec2,
    pub radius_m: f32,
    pub footing: u32,
    pub step_s: f32,
    pub cell_m: f32,
}

/// `Goal::step_s` for what has no past.
pub const JUST_COME: f32 = -1.0;

/// `Role` of `life/role.wgsl`, where the fields are described.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Role {
    pub offset: Vec3,
    pub spot: u32,
    pub attitude: Quat,
    pub paint: Vec3,
    pub scale: f32,
    pub lean: Vec2,
    pub stretch: f32,
    pub phase: f32,
    pub face: Vec4,
    pub build: Vec4,
    pub tilt: f32,
    pub hop_m: f32,
    pub vigour: f32,
    pub glow: f32,
    pub pattern: u32,
    pub eye_size: f32,
    pub rash: f32,
    pub padding: f32,
}

impl Role {
    /// Upright on its spot, and facing along a direction of x and z.
    pub fn on(spot: u32, facing: Vec2, scale: f32) -> Self {
        let attitude = Quat::from_rotation_y(-facing.to_angle());
        Self { spot, attitude, scale, stretch: 1.0, glow: 1.0, ..Self::default() }
    }
}

macro_rules! things {
    ($($name:ident: $build:path,)*) => {
        /// All that is drawn but glims. Those from `Heart` on cast no shadow.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Thing { $($name,)* }

        /// Builds each [`Thing`], in order.
        pub const THINGS: &[Build] = &[$($build,)*];
    };
}

things! {
    Grazer: animals::grazer,
    Stalker: animals::stalker,
    Shark: animals::shark,
    Nest: leavings::nest,
    Ashes: leavings::ashes,
    Treat: leavings::treat,
    Flowers: leavings::flowers,
    Bush: leavings::bush,
    Succulent: leavings::succulent,
    Weed: leavings::weed,
    Rod: signs::rod,
    Heart: signs::heart,
    Tear: signs::tear,
    Star: signs::star,
    Snore: signs::snore,
    Alarm: signs::alarm,
    Speech: signs::speech,
    Fumes: signs::fumes,
    Pointer: signs::pointer,
    Ring: signs::ring,
    Fish: animals::fish,
}

/// How many models are glims: each crest, from afar and from near.
pub const GLIMS: usize = 2 * CRESTS as usize;
/// How many are drawn as jelly: those, and their trims.
pub const JELLIES: usize = GLIMS + TRIMS.len();

/// A frame's roles, by model: the glims, their trims, and then the things.
pub struct Playbill(pub Vec<Vec<Role>>);

impl Default for Playbill {
    fn default() -> Self {
        Self(vec![Vec::new(); JELLIES + THINGS.len()])
    }
}

impl Playbill {
    pub fn glim(&mut self, crest: u8, is_near: bool, role: Role) {
        self.0[usize::from(2 * (crest % CRESTS) + u8::from(is_near))].push(role);
    }

    pub fn trim(&mut self, trim: usize, role: Role) {
        self.0[GLIMS + trim].push(role);
    }

    pub fn thing(&mut self, thing: Thing, role: Role) {
        self.0[JELLIES + thing as usize].push(role);
    }
}
