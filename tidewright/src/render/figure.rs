//! Builds the mesh of a toy or a creature out of curved sheets.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3, Vec4, vec2, vec3, vec4};

/// `Corner` of `toys/draw.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Corner {
    pub point: Vec3,
    normal: Vec3,
    colour: Vec3,
    finish: [f32; 4],
    lever: Vec3,
    motion: u32,
}

pub const CORNERS: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Corner>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x4, 4 => Float32x3, 5 => Uint32
    ],
};

/// How a part moves, and what each corner's lever means. `toys/draw.wgsl` has the same numbers.
#[derive(Clone, Copy)]
pub enum Motion {
    /// Swings downwind about the y axis. x: the share of the way to its tip.
    Streams = 1,
    /// Turns about z. The lever is the hub.
    Spins,
    /// Bends downwind. x: how far; y: its phase; z: how far it flaps.
    Sways,
    /// Bellies along z. x: how far.
    Billows,
    /// Moves by the lever as the toy goes over.
    Tumbles,
    /// A leg. x: the share of the way to its tip; y: its phase.
    Strides,
    /// A wing. The lever is where it folds to.
    Beats,
    /// The lever is where it is kept in flight.
    Tucks,
}

/// An albedo, with gloss, the share of the pose's own paint, translucency and glow.
#[derive(Clone, Copy)]
pub struct Coat(pub Vec3, pub Vec4);

impl Coat {
    pub const fn matte(red: f32, green: f32, blue: f32) -> Self {
        Self(vec3(red, green, blue), Vec4::ZERO)
    }

    pub const fn glossy(red: f32, green: f32, blue: f32) -> Self {
        Self(vec3(red, green, blue), vec4(0.55, 0.0, 0.0, 0.0))
    }

    /// Lets the sun through.
    pub fn thin(self) -> Self {
        Self(self.0, self.1.with_z(0.5))
    }

    pub fn times(self, brightness: f32) -> Self {
        Self(self.0 * brightness, self.1)
    }
}

/// The colour that each pose chooses for itself.
pub const PAINT: Coat = Coat(Vec3::ONE, vec4(0.3, 1.0, 0.0, 0.0));
pub const WHITE: Coat = Coat::matte(0.88, 0.86, 0.8);
pub const YELLOW: Coat = Coat::glossy(0.92, 0.6, 0.03);
pub const BLACK: Coat = Coat::glossy(0.025, 0.025, 0.03);

/// The level direction that is a share of a turn from +x.
pub fn round(share: f32) -> Vec3 {
    vec3((TAU * share).cos(), 0.0, (TAU * share).sin())
}

/// The point that is a share of the way along a chain, counting links and not lengths.
fn along<T: Copy + std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>>(
    chain: &[T],
    share: f32,
) -> T {
    let place = share * (chain.len() - 1) as f32;
    let link = (place.max(0.0) as usize).min(chain.len() - 2);
    chain[link] * (link as f32 + 1.0 - place) + chain[link + 1] * (place - link as f32)
}

/// Triangles in metres, with the foot at the origin and the front toward -z.
#[derive(Default)]
pub struct Figure {
    pub corners: Vec<Corner>,
    pub indices: Vec<u32>,
}

/// Adds a model to a figure.
pub type Build = fn(&mut Figure);

/// The corners that have just been added.
pub struct Part<'f>(&'f mut [Corner]);

impl Part<'_> {
    pub fn put(self, place: Affine3A) -> Self {
        for corner in self.0.iter_mut() {
            corner.point = place.transform_point3(corner.point);
            corner.normal = place.transform_vector3(corner.normal);
        }
        self
    }

    pub fn moving(self, motion: Motion, lever: impl Fn(Vec3) -> Vec3) {
        for corner in self.0 {
            (corner.motion, corner.lever) = (motion as u32, lever(corner.point));
        }
    }
}

impl Figure {
    /// Adds a whole model, and gives its indices.
    pub fn add(&mut self, build: impl FnOnce(&mut Self)) -> Range<u32> {
        let first = self.indices.len() as u32;
        build(self);
        first..self.indices.len() as u32
    }

    /// Several parts as one.
    pub fn group(&mut self, build: impl FnOnce(&mut Self)) -> Part<'_> {
        let first = self.corners.len();
        build(self);
        Part(&mut self.corners[first..])
    }

    /// A surface over the unit square, in so many patches of one coat each.
    pub fn sheet(
        &mut self,
        [columns, rows]: [u32; 2],
        point: impl Fn(f32, f32) -> Vec3,
        coat: impl Fn(u32, u32) -> Coat,
    ) -> Part<'_> {
        let first = self.corners.len();
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |at| (row, at))) {
            let (u, v) = (column as f32 / columns as f32, row as f32 / rows as f32);
            // A little inside the edge, where a sheet may come to a point.
            let (s, t, step) = (u.clamp(0.004, 0.996), v.clamp(0.004, 0.996), 0.003);
            let across = (point(s + step, t) - point(s - step, t)).normalize_or_zero();
            let onward = (point(s, t + step) - point(s, t - step)).normalize_or_zero();
            let Coat(colour, finish) = coat(column, row);
            if column < columns && row < rows {
                // Both triangles begin at the corner that holds the patch's coat.
                let (here, next) = (self.corners.len() as u32, columns + 1);
                self.indices.extend([0, 1, next + 1, 0, next + 1, next].map(|step| here + step));
            }
            self.corners.push(Corner {
                point: point(u, v),
                normal: onward.cross(across).normalize_or(Vec3::Y),
                colour,
                finish: finish.into(),
                lever: Vec3::ZERO,
                motion: 0,
            });
        }
        Part(&mut self.corners[first..])
    }

    /// A profile of radii and heights, turned about y. `coat` is given the side and the link.
    pub fn lathe(
        &mut self,
        sides: u32,
        profile: &[[f32; 2]],
        coat: impl Fn(u32, u32) -> Coat,
    ) -> Part<'_> {
        let profile: Vec<_> = profile.iter().copied().map(Vec2::from).collect();
        let point = |u, v| {
            let at = along(&profile, v);
            round(u) * at.x + Vec3::Y * at.y
        };
        self.sheet([sides, profile.len() as u32 - 1], point, coat)
    }

    /// A tube through points, each with its radius.
    pub fn limb(
        &mut self,
        sides: u32,
        spine: &[[f32; 4]],
        coat: impl Fn(u32, u32) -> Coat,
    ) -> Part<'_> {
        let spine: Vec<_> = spine.iter().copied().map(Vec4::from).collect();
        let (aside, _) =
            (spine[spine.len() - 1] - spine[0]).truncate().normalize().any_orthonormal_pair();
        let point = |u: f32, v: f32| {
            let onward = (along(&spine, v + 0.02) - along(&spine, v - 0.02)).truncate().normalize();
            let (at, first) = (along(&spine, v), aside.reject_from(onward).normalize());
            let out = vec2((TAU * u).cos(), (TAU * u).sin()) * at.w;
            at.truncate() + first * out.x + first.cross(onward) * out.y
        };
        self.sheet([sides, spine.len() as u32 - 1], point, coat)
    }

    /// A straight rod, in enough lengths to bend.
    pub fn rod(&mut self, from: Vec3, to: Vec3, radius: f32, coat: Coat) -> Part<'_> {
        let spine = [0.0, 0.33, 0.67, 1.0].map(|share| from.lerp(to, share).extend(radius).into());
        self.limb(6, &spine, |_, _| coat)
    }

    pub fn egg(&mut self, centre: Vec3, radii: Vec3, coat: Coat) -> Part<'_> {
        let point =
            |u, v: f32| centre + radii * (round(u) * (PI * v).sin() - Vec3::Y * (PI * v).cos());
        let patches = if radii.max_element() > 0.04 { [12, 6] } else { [6, 4] };
        self.sheet(patches, point, |_, _| coat)
    }
}
