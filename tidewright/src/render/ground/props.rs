//! The meshes of boulders, marram grass, pebbles, shells and wrack.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, vec2};
use rayon::prelude::*;
use sandfield::render::grid_indices;
use wgpu::BufferUsages;

use crate::content::{Beach, Boulder, Coast};
use crate::noise::{Random, fractal, smoothstep};
use crate::render::parts;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct BoulderVertex {
    point: Vec3,
    normal: Vec3,
    above_base_m: f32,
}

pub const BOULDER_VERTICES: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<BoulderVertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32],
};

/// Tufts and pebbles are each a point and a size.
pub const STREWN: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: 16,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4],
};

const BLADES_IN_A_TUFT: u32 = 28;

/// Things are left out in squares of this side, when a whole square is out of sight.
const PLOT_M: f32 = 8.0;

/// One draw, within a ball.
struct Plot {
    indices: Range<u32>,
    instances: Range<u32>,
    centre: Vec3,
    radius_m: f32,
}

/// Triangles with one vertex or instance buffer.
pub struct Mesh {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    plots: Vec<Plot>,
}

impl Mesh {
    fn new<V: Pod>(
        device: &wgpu::Device,
        label: &str,
        vertices: &[V],
        indices: &[u32],
        plots: Vec<Plot>,
    ) -> Option<Self> {
        (!plots.is_empty()).then(|| Self {
            vertices: parts::buffer(device, label, vertices, BufferUsages::VERTEX),
            indices: parts::buffer(device, label, indices, BufferUsages::INDEX),
            plots,
        })
    }

    /// The same triangles for each thing, which is a point and a size.
    fn strewn(
        device: &wgpu::Device,
        label: &str,
        mut things: Vec<[f32; 4]>,
        indices: &[u32],
    ) -> Option<Self> {
        let square = |&[x, _, z, _]: &[f32; 4]| [x, z].map(|m| (m / PLOT_M).floor() as i32);
        things.sort_by_key(square);
        let mut end = 0;
        let plot = |things: &[[f32; 4]]| {
            let points = things.iter().map(|thing| Vec3::from_slice(thing));
            let centre = points.sum::<Vec3>() / things.len() as f32;
            let reach =
                |thing: &[f32; 4]| centre.distance(Vec3::from_slice(thing)) + 2.0 * thing[3].abs();
            let first = end;
            end += things.len() as u32;
            let radius_m = things.iter().map(reach).fold(0.0, f32::max);
            Plot { indices: 0..indices.len() as u32, instances: first..end, centre, radius_m }
        };
        let plots = things.chunk_by(|a, b| square(a) == square(b)).map(plot).collect();
        Self::new(device, label, &things, indices, plots)
    }

    pub fn boulders(device: &wgpu::Device, coast: &Coast) -> Option<Self> {
        let (mut vertices, mut indices, mut plots) = (Vec::new(), Vec::new(), Vec::new());
        for boulder in coast.boulders() {
            let apparent_size = boulder.radius_m / boulder.centre.length().max(22.0);
            let squares = (8.0 + 400.0 * apparent_size) as u16;
            let (first, first_index) = (vertices.len() as u32, indices.len() as u32);
            indices
                .extend(grid_indices(squares, squares + 1).map(|index| first + u32::from(index)));
            let axis = (0..=squares).map(|n| 2.0 * f32::from(n) / f32::from(squares) - 1.0);
            let points: Vec<_> =
                axis.clone().flat_map(|z| axis.clone().map(move |x| (x, z))).collect();
            vertices.par_extend(points.into_par_iter().map(|(x, z)| boulder_vertex(boulder, x, z)));
            let (centre, own) = (boulder.centre, &vertices[first as usize..]);
            plots.push(Plot {
                indices: first_index..indices.len() as u32,
                instances: 0..1,
                centre,
                radius_m: own
                    .iter()
                    .map(|vertex| vertex.point.distance(centre))
                    .fold(0.0, f32::max),
            });
        }
        Self::new(device, "tidewright.boulders", &vertices, &indices, plots)
    }

    pub fn grass(device: &wgpu::Device, coast: &Coast) -> Option<Self> {
        let mut random = Random(7);
        let sow = |_| {
            // Thickest on the dunes' face, which is all that the camera comes near.
            let along = random.between(-1.0, 1.0);
            let point =
                vec2(along * (40.0 + 50.0 * along * along), -24.0 - 34.0 * random.next().powi(2));
            let height_m = coast.height_m(point);
            let cover = coast.grass(point, height_m);
            (random.next() < cover)
                .then(|| [point.x, height_m - 0.04, point.y, 0.5 + 0.6 * cover * random.next()])
        };
        let tufts: Vec<[f32; 4]> = (0..5000).filter_map(sow).collect();
        Self::strewn(device, "tidewright.grass", tufts, &strips(BLADES_IN_A_TUFT, 5))
    }

    /// Most lie along the old tide lines. A shell has a size below zero.
    pub fn pebbles(device: &wgpu::Device, coast: &Coast) -> Option<Self> {
        let mut random = Random(11);
        let strew = |_| {
            let point = vec2(random.between(-34.0, 34.0), random.between(-20.0, 14.0));
            let height_m = coast.height_m(point);
            let size_m = (0.022 + 0.06 * random.next().powi(5)).copysign(random.next() - 0.55);
            let is_kept = random.next() < 0.025 + 0.6 * tide_line(point, height_m, 0.035);
            (is_kept && coast.beach() != Beach::Plain)
                .then_some([point.x, height_m, point.y, size_m])
        };
        let pebbles: Vec<[f32; 4]> = (0..24_000).filter_map(strew).collect();
        // Vertex 0 is the top; then come rings of eight for the shoulder, the foot and the shadow.
        let sector = |n: u32| {
            let [a, b] = [1 + n, 1 + (n + 1) % 8];
            [a + 16, 25, b + 16, 0, b, a, a, b, a + 8, b, b + 8, a + 8]
        };
        let indices: Vec<u32> = (0..8).flat_map(sector).collect();
        Self::strewn(device, "tidewright.pebbles", pebbles, &indices)
    }

    /// Weed, in broken rows along the old tide lines.
    pub fn wrack(device: &wgpu::Device, coast: &Coast) -> Option<Self> {
        let mut random = Random(13);
        let strand = |_| {
            let point = vec2(random.between(-45.0, 45.0), random.between(-20.0, 0.0));
            let height_m = coast.height_m(point);
            let heaps = smoothstep(-0.3, 0.4, fractal(point / 1.7, 2, 14));
            let is_kept = random.next() < heaps * tide_line(point, height_m, 0.016);
            (is_kept && coast.beach() != Beach::Plain)
                .then(|| [point.x, height_m, point.y, 0.05 + 0.2 * random.next().powi(3)])
        };
        let tangles: Vec<[f32; 4]> = (0..110_000).filter_map(strand).collect();
        Self::strewn(device, "tidewright.wrack", tangles, &strips(5, 9))
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, clip_from_world: Mat4) {
        let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
        let sides = [w + x, w - x, w + y, w - y].map(|side| side / side.truncate().length());
        let is_in_view = |plot: &&Plot| {
            sides.iter().all(|side| side.dot(plot.centre.extend(1.0)) > -plot.radius_m)
        };
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        for plot in self.plots.iter().filter(is_in_view) {
            pass.draw_indexed(plot.indices.clone(), 0, plot.instances.clone());
        }
    }
}

/// 1 on the lines that two old tides left, falling to 0 within `spread_m` of height.
fn tide_line(point: Vec2, height_m: f32, spread_m: f32) -> f32 {
    let ragged_m = height_m + 0.05 * fractal(point / 2.5, 2, 12);
    [0.62, 1.3].map(|level_m| smoothstep(spread_m, 0.0, (ragged_m - level_m).abs())).iter().sum()
}

/// The triangles of `count` strips of `vertices` each.
fn strips(count: u32, vertices: u32) -> Vec<u32> {
    let firsts = (0..count).flat_map(|strip| (0..vertices - 2).map(move |n| strip * vertices + n));
    firsts.flat_map(|first| [first, first + 1, first + 2]).collect()
}

/// Wraps a square from -1 to 1 over the rock, with the square's rim under the sand.
fn boulder_vertex(boulder: &Boulder, x: f32, z: f32) -> BoulderVertex {
    let from_top = 2.3 * x.abs().max(z.abs());
    let out = vec2(x, z).normalize_or_zero() * from_top.sin();
    let direction = Vec3::new(out.x, from_top.cos(), out.y);
    let surface = |direction: Vec3| {
        let point = boulder.centre + direction * boulder.reach_m(direction);
        let wear = |plane, seed| fractal(plane * 1.6 / boulder.radius_m, 3, seed);
        let worn = wear(point.xy(), 1) + wear(point.zy(), 2) + wear(point.xz(), 3);
        // Tilted beds, each of which stands out a little from the one below.
        let bed = (point.y + 0.3 * point.x) * 3.2 / boulder.radius_m + 0.25 * worn;
        let ledge = smoothstep(0.0, 0.25, bed.rem_euclid(1.0)) - bed.rem_euclid(1.0);
        point + direction * boulder.radius_m * (0.018 * worn + 0.06 * ledge)
    };
    let point = surface(direction);
    let (u, v) = direction.any_orthonormal_pair();
    let step = |toward: Vec3| surface((direction + 0.02 * toward).normalize()) - point;
    let normal = step(u).cross(step(v)).normalize();
    let normal = normal * normal.dot(direction).signum();
    BoulderVertex {
        point,
        normal,
        above_base_m: point.y - boulder.centre.y + 0.1 * boulder.radius_m,
    }
}
