//! Chooses the square patches of the mesh: small near the eye, large far off, none out of sight.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use super::frame::Frame;
use crate::sea::Sea;

/// Cells along a patch's side, as in `mesh.wgsl`.
const CELLS: u16 = 16;
/// `SEA_REACH_M` in `frame.wgsl`.
const REACH_M: f32 = 2048.0;
const WIDEST_M: f32 = 512.0;
const NARROWEST_M: f32 = 0.5;
pub const FINEST_M: f32 = NARROWEST_M / CELLS as f32;
/// More than the finest mesh needs with nothing culled.
pub const MOST_PATCHES: usize = 12_288;
/// How far above the sea simulated water may lie, in a moat or on a tower.
const HIGHEST_POOL_M: f32 = 6.0;

/// The triangles of one patch.
pub fn indices() -> Vec<u16> {
    let row = CELLS + 1;
    let corners = (0..CELLS).flat_map(|z| (0..CELLS).map(move |x| z * row + x));
    corners.flat_map(|at| [at, at + row, at + row + 1, at, at + row + 1, at + 1]).collect()
}

/// Fills `patches` with each patch's corner (x, z) and width. Those within the `inner` bounds of the
/// shore come first, and their number is returned. Each group begins with its nearest.
pub fn choose(
    patches: &mut Vec<Vec3>,
    frame: &Frame,
    sea: &Sea,
    [shore, inner]: [[Vec2; 2]; 2],
) -> usize {
    let rows = frame.clip_from_offset.transpose();
    let trains = sea.moment.swell.iter().chain(&sea.moment.chop);
    let chooser = Chooser {
        frame,
        sides: [rows.x_axis, -rows.x_axis, rows.y_axis, -rows.y_axis].map(|row| rows.w_axis + row),
        level: sea.moment.level,
        tallest: 0.1 + 4.0 * trains.map(|train| train.amplitude).sum::<f32>(),
        shore,
    };
    patches.clear();
    let centre = (frame.eye.xz() / WIDEST_M).floor();
    let reach = (REACH_M / WIDEST_M) as i32;
    for z in -reach..=reach {
        for x in -reach..=reach {
            chooser.visit(patches, (centre + Vec2::new(x as f32, z as f32)) * WIDEST_M, WIDEST_M);
        }
    }
    let distance = |patch: &Vec3| chooser.distance(patch.xy(), patch.z);
    let has_waves = |patch: &Vec3| {
        patch.xy().cmplt(inner[0]).any() || (patch.xy() + patch.z).cmpgt(inner[1]).any()
    };
    // The bits of a positive float sort as it does.
    patches.sort_unstable_by_key(|patch| (has_waves(patch), distance(patch).to_bits()));
    patches.truncate(MOST_PATCHES);
    patches.partition_point(|patch| !has_waves(patch))
}

struct Chooser<'a> {
    frame: &'a Frame,
    /// The planes of the view's four sides, facing in.
    sides: [Vec4; 4],
    level: f32,
    tallest: f32,
    shore: [Vec2; 2],
}

impl Chooser<'_> {
    fn distance(&self, corner: Vec2, width: f32) -> f32 {
        let eye = self.frame.eye;
        (eye.xz().clamp(corner, corner + width) - eye.xz()).extend(eye.y - self.level).length()
    }

    fn is_visible(&self, corner: Vec2, width: f32) -> bool {
        let is_ashore =
            corner.cmplt(self.shore[1]).all() && (corner + width).cmpgt(self.shore[0]).all();
        let top = self.level + self.tallest + if is_ashore { HIGHEST_POOL_M } else { 0.0 };
        let low = Vec3::new(corner.x, self.level - self.tallest, corner.y) - self.frame.eye;
        let high = Vec3::new(corner.x + width, top, corner.y + width) - self.frame.eye;
        self.sides.iter().all(|side| {
            let inmost = Vec3::select(side.truncate().cmpgt(Vec3::ZERO), high, low);
            side.dot(inmost.extend(1.0)) >= 0.0
        })
    }

    fn visit(&self, patches: &mut Vec<Vec3>, corner: Vec2, width: f32) {
        let distance = self.distance(corner, width);
        if distance > REACH_M || !self.is_visible(corner, width) {
            return;
        }
        if width <= NARROWEST_M || distance >= width * self.frame.split_widths {
            return patches.push(corner.extend(width));
        }
        for quarter in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
            self.visit(patches, corner + quarter * (0.5 * width), 0.5 * width);
        }
    }
}
