//! The beach as a glTF 2.0 binary: a block of coloured ground, and the water on it.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4, vec2, vec3};
use serde_json::{Value, json};

use super::lattice::{Lattice, Sample};
use super::mesh::{self, Triangle};
use crate::noise::smoothstep;

/// Albedos of dry, damp and soaked sand, of rock and hardpack, and of shallow and deep water.
const SAND: [Vec3; 3] =
    [vec3(0.75, 0.585, 0.37), vec3(0.585, 0.415, 0.228), vec3(0.37, 0.245, 0.125)];
const ROCK: Vec3 = vec3(0.2, 0.18, 0.16);
const WATER: [Vec3; 2] = [vec3(0.12, 0.42, 0.4), vec3(0.015, 0.14, 0.22)];
/// The error in height that is as bad as one of 1 in a colour.
const SHADE_M: f32 = 0.15;
/// Shallower water is left out.
const FILM_M: f32 = 0.005;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Vertex {
    position: Vec3,
    normal: Vec3,
    colour: [u16; 4],
}

impl Vertex {
    fn new(position: Vec3, colour: Vec4) -> Self {
        let colour = (colour * 65535.0).to_array().map(|share| share as u16);
        Self { position, normal: Vec3::ZERO, colour }
    }
}

fn ground_colour(sample: &Sample) -> Vec4 {
    let damp = SAND[0].lerp(SAND[1], smoothstep(0.06, 0.62, sample.moisture));
    let sand = damp.lerp(SAND[2], smoothstep(0.68, 1.0, sample.moisture));
    ROCK.lerp(sand, smoothstep(0.0, 0.03, sample.sand_m)).extend(1.0)
}

fn water_colour(sample: &Sample) -> Vec4 {
    let murk = 1.0 - (-1.6 * sample.water_m).exp();
    let opacity = smoothstep(FILM_M, 0.05, sample.water_m) * (0.35 + 0.55 * murk);
    WATER[0].lerp(WATER[1], murk).extend(opacity)
}

/// One mesh of the file.
#[derive(Default)]
struct Part {
    vertices: Vec<Vertex>,
    triangles: Vec<Triangle>,
}

impl Part {
    /// Takes only the points that the triangles use.
    fn smooth(lattice: &Lattice, triangles: &[Triangle], look: fn(&Sample) -> (f32, Vec4)) -> Self {
        let (mut vertices, mut numbers) = (Vec::new(), vec![None; lattice.samples.len()]);
        let mut number = |at: u32| {
            *numbers[at as usize].get_or_insert_with(|| {
                let (height_m, colour) = look(lattice.at(at));
                vertices.push(Vertex::new(lattice.position(at, height_m), colour));
                vertices.len() as u32 - 1
            })
        };
        let triangles = triangles.iter().map(|triangle| triangle.map(&mut number)).collect();
        Self { vertices, triangles }
    }

    fn add_flat(&mut self, corners: [Vec3; 3], colour: Vec4) {
        self.triangles.push([0, 1, 2].map(|corner| self.vertices.len() as u32 + corner));
        self.vertices.extend(corners.map(|corner| Vertex::new(corner, colour)));
    }

    fn find_normals(&mut self) {
        for triangle in &self.triangles {
            let facing = mesh::facing(triangle.map(|at| self.vertices[at as usize].position));
            triangle.iter().for_each(|&at| self.vertices[at as usize].normal += facing);
        }
        self.vertices.iter_mut().for_each(|vertex| vertex.normal = vertex.normal.normalize());
    }
}

fn ground(lattice: &Lattice) -> Part {
    let surface = mesh::surface(lattice, |at| vec2(at.ground_m, SHADE_M * ground_colour(at).x));
    let mut part = Part::smooth(lattice, &surface, |at| (at.ground_m, ground_colour(at)));
    for corners in mesh::plinth(lattice, &surface) {
        part.add_flat(corners, SAND[2].extend(1.0));
    }
    part
}

fn water(lattice: &Lattice) -> Part {
    // Dry points all measure the same, so that dry hills are given no triangles.
    let is_wet = |at: &Sample| at.water_m > FILM_M;
    let mut surface = mesh::surface(lattice, |at| match is_wet(at) {
        true => vec2(0.5 * (at.ground_m + at.water_m), 1.0 + SHADE_M * water_colour(at).w),
        false => vec2(0.0, 0.0),
    });
    surface.retain(|triangle| triangle.iter().all(|&at| is_wet(lattice.at(at))));
    let mut part =
        Part::smooth(lattice, &surface, |at| (at.ground_m + at.water_m, water_colour(at)));
    // It is cut off square at the block's sides, as in a tank.
    for ends in mesh::rim(lattice, &surface) {
        let [under_a, under_b] = ends.map(|end| lattice.position(end, lattice.at(end).ground_m));
        let [a, b] = [(under_a, ends[0]), (under_b, ends[1])]
            .map(|(bed, end)| bed + Vec3::Y * lattice.at(end).water_m);
        for corners in [[b, a, under_a], [b, under_a, under_b]] {
            part.add_flat(corners, water_colour(lattice.at(ends[0])));
        }
    }
    part
}

pub(super) fn encode(lattice: &Lattice) -> Vec<u8> {
    let material = |name, roughness, alpha| {
        let surface = json!({ "metallicFactor": 0, "roughnessFactor": roughness });
        json!({ "name": name, "pbrMetallicRoughness": surface, "alphaMode": alpha })
    };
    let parts = [
        (ground(lattice), material("Sand", 0.95, "OPAQUE")),
        (water(lattice), material("Water", 0.1, "BLEND")),
    ];
    let mut binary = Vec::new();
    let [mut views, mut accessors, mut materials, mut meshes, mut nodes] =
        [const { Vec::new() }; 5];
    for (mut part, material) in parts.into_iter().filter(|(part, _)| !part.triangles.is_empty()) {
        part.find_normals();
        let (number, first) = (meshes.len(), accessors.len());
        accessors.extend(describe(&part, views.len()));
        let vertices = json!({ "target": 34962, "byteStride": size_of::<Vertex>() });
        let contents: [(&[u8], _); 2] = [
            (bytemuck::cast_slice(&part.vertices), vertices),
            (bytemuck::cast_slice(&part.triangles), json!({ "target": 34963 })),
        ];
        for (bytes, mut view) in contents {
            view["buffer"] = 0.into();
            view["byteOffset"] = binary.len().into();
            view["byteLength"] = bytes.len().into();
            views.push(view);
            binary.extend(bytes);
        }
        let attributes = json!({ "POSITION": first, "NORMAL": first + 1, "COLOR_0": first + 2 });
        let primitive =
            json!({ "attributes": attributes, "indices": first + 3, "material": number });
        meshes.push(json!({ "name": material["name"], "primitives": [primitive] }));
        nodes.push(json!({ "name": material["name"], "mesh": number }));
        materials.push(material);
    }
    let document = json!({
        "asset": { "version": "2.0", "generator": "Tidewright" },
        "scene": 0,
        "scenes": [{ "nodes": Vec::from_iter(0..nodes.len()) }],
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials,
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{ "byteLength": binary.len() }],
    });
    container(document.to_string().into_bytes(), &binary)
}

/// The accessors of a part's positions, normals, colours and indices.
fn describe(part: &Part, view: usize) -> [Value; 4] {
    const FLOAT: u32 = 5126;
    const SHORT: u32 = 5123;
    const INTEGER: u32 = 5125;
    let accessor = |view: usize, offset: usize, number: u32, kind: &str, count: usize| {
        json!({
            "bufferView": view, "byteOffset": offset, "componentType": number, "type": kind,
            "count": count, "normalized": number == SHORT,
        })
    };
    let count = part.vertices.len();
    let mut positions = accessor(view, 0, FLOAT, "VEC3", count);
    let all = || part.vertices.iter().map(|vertex| vertex.position);
    positions["min"] = json!(all().fold(Vec3::MAX, Vec3::min).to_array());
    positions["max"] = json!(all().fold(Vec3::MIN, Vec3::max).to_array());
    [
        positions,
        accessor(view, std::mem::offset_of!(Vertex, normal), FLOAT, "VEC3", count),
        accessor(view, std::mem::offset_of!(Vertex, colour), SHORT, "VEC4", count),
        accessor(view + 1, 0, INTEGER, "SCALAR", 3 * part.triangles.len()),
    ]
}

fn container(mut text: Vec<u8>, binary: &[u8]) -> Vec<u8> {
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let head =
        [*b"glTF", word(2), word(28 + text.len() + binary.len()), word(text.len()), *b"JSON"];
    [head.as_flattened(), &text, &word(binary.len()), b"BIN\0", binary].concat()
}
