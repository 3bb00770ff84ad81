//! The ground as a binary STL: a closed block that stands on the printer's bed, with z up.

use glam::{Vec2, Vec3, vec3};

use super::lattice::Lattice;
use super::mesh;

/// The beach prints 192 mm square, which fits most printers.
const MILLIMETRES_A_METRE: f32 = 4.0;

pub(super) fn encode(lattice: &Lattice) -> Vec<u8> {
    let ground = mesh::surface(lattice, |sample| Vec2::splat(sample.ground_m));
    let plinth = mesh::plinth(lattice, &ground);
    let ([near, far], floor_m) =
        ([lattice.origin, lattice.origin + lattice.extent_m], mesh::floor_m(lattice));
    let on_bed = |point: Vec3| {
        vec3(point.x - near.x, far.y - point.z, point.y - floor_m) * MILLIMETRES_A_METRE
    };

    let count = ground.len() + plinth.len();
    let mut file = format!("{:80}", "Tidewright beach, in millimetres at 1:250").into_bytes();
    file.reserve(4 + 50 * count);
    file.extend((count as u32).to_le_bytes());
    let top = ground.iter().map(|at| at.map(|at| lattice.position(at, lattice.at(at).ground_m)));
    for corners in top.chain(plinth).map(|corners| corners.map(on_bed)) {
        for vector in [mesh::facing(corners).normalize()].into_iter().chain(corners) {
            file.extend(vector.to_array().map(f32::to_le_bytes).as_flattened());
        }
        file.extend([0; 2]);
    }
    file
}
