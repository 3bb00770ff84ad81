//! Draws a snapshot on the CPU, as a block of ground seen from above one corner.

use image::{Rgb, RgbImage};
use sandfield::glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use sandfield::{Column, Snapshot};

const SUN: Vec3 = vec3(-0.55, 0.72, 0.42);

struct Relief {
    /// Ground and surface height, then moisture, for each cell.
    cells: Vec<Vec3>,
    size: Vec2,
    cell: f32,
    low: f32,
    high: f32,
}

impl Relief {
    fn new(snapshot: &Snapshot) -> Self {
        let values = |column: Column| {
            vec3(column.ground().0 as f32, column.surface().0 as f32, column.moisture.0 as f32)
        };
        let cells: Vec<Vec3> = snapshot.columns().map(values).collect();
        let low = cells.iter().map(|cell| cell.x).fold(f32::MAX, f32::min) - 0.15;
        let high = cells.iter().map(|cell| cell.y).fold(f32::MIN, f32::max);
        Self {
            cells,
            size: snapshot.grid().size().as_vec2(),
            cell: snapshot.grid().cell().0 as f32,
            low,
            high,
        }
    }

    fn contains(&self, point: Vec3) -> bool {
        point.xz().abs().cmple(self.size * self.cell / 2.0).all() && point.y >= self.low
    }

    fn at(&self, point: Vec2) -> Vec3 {
        let at = (point / self.cell + self.size / 2.0 - 0.5).clamp(Vec2::ZERO, self.size - 1.001);
        let (first, share) = (at.y as usize * self.size.x as usize + at.x as usize, at.fract());
        let row = |first: usize| self.cells[first].lerp(self.cells[first + 1], share.x);
        row(first).lerp(row(first + self.size.x as usize), share.y)
    }

    /// Where a ray first goes under the ground (layer 0) or the water's surface (layer 1).
    fn march(&self, from: Vec3, direction: Vec3, layer: usize) -> Option<Vec3> {
        let step = direction * self.cell / 2.0;
        let under = |point: Vec3| self.contains(point) && point.y < self.at(point.xz())[layer];
        let points = std::iter::successors(Some(from), |point| Some(point + step));
        let hit = points
            .take_while(|point| (self.low..=self.high + 0.01).contains(&point.y))
            .find(|&point| under(point))?;
        Some((1..7).fold(hit, |hit, halving| {
            Some(hit - step / (1 << halving) as f32).filter(|&back| under(back)).unwrap_or(hit)
        }))
    }

    fn normal(&self, point: Vec3, layer: usize) -> Vec3 {
        let rise = |axis: Vec2| {
            self.at(point.xz() - axis * self.cell / 2.0)[layer]
                - self.at(point.xz() + axis * self.cell / 2.0)[layer]
        };
        vec3(rise(Vec2::X), self.cell, rise(Vec2::Y)).normalize()
    }

    fn colour(&self, from: Vec3, direction: Vec3) -> Vec3 {
        let Some(top) = self.march(from, direction, 1) else { return Vec3::ONE };
        let cell = self.at(top.xz());
        let on_side = !self.contains(top - direction * self.cell / 32.0) && top.y < cell.x;
        let ground = top.with_y(cell.x);
        let normal = self.normal(ground, 0);
        let lit = self.march(ground + normal * self.cell, SUN, 0).is_none();
        let light = if on_side {
            Vec3::splat(0.45)
        } else {
            vec3(0.28, 0.33, 0.42) + f32::from(lit) * normal.dot(SUN).max(0.0) * 0.9
        };
        let sand = vec3(0.8, 0.62, 0.38) * (1.0 - 0.4 * cell.z) * light;
        let depth = if on_side { 0.0 } else { cell.y - cell.x };
        let water =
            vec3(0.03, 0.3, 0.45) * (0.2 + 1.3 * self.normal(top, 1).dot(SUN).max(0.0).powi(2));
        sand.lerp(water, (depth * 150.0).min(0.3) + 0.65 * (1.0 - (-depth * 6.0).exp()))
    }
}

/// A picture `width` pixels across and two thirds as high, looking along -z and a little along +x.
pub fn draw(snapshot: &Snapshot, width: u32) -> RgbImage {
    let relief = Relief::new(snapshot);
    let forward = vec3(0.3, -0.62, -0.72).normalize();
    let right = forward.cross(Vec3::Y).normalize();
    let up = right.cross(forward);
    let size = Vec2::new(width as f32, (width * 2 / 3) as f32);
    let extent = snapshot.grid().extent();
    let block = vec3(extent.x, relief.high - relief.low, extent.y);
    let pixel = (Vec2::new(block.dot(right.abs()), block.dot(up.abs())) / size).max_element();
    RgbImage::from_fn(size.x as u32, size.y as u32, |x, y| {
        let offset = (Vec2::new(x as f32, y as f32) - size / 2.0) * pixel;
        let through = Vec3::Y * (relief.low + relief.high) / 2.0 + right * offset.x - up * offset.y;
        let from = through + forward * (relief.high - through.y) / forward.y;
        Rgb(relief
            .colour(from, forward)
            .powf(1.0 / 2.2)
            .to_array()
            .map(|channel| (channel * 255.0) as u8))
    })
}

/// Several snapshots side by side.
pub fn draw_strip(snapshots: &[Snapshot], width_each: u32) -> RgbImage {
    let mut strip = RgbImage::new(width_each * snapshots.len() as u32, width_each * 2 / 3);
    for (index, snapshot) in (0..).zip(snapshots) {
        image::imageops::replace(
            &mut strip,
            &draw(snapshot, width_each),
            index * i64::from(width_each),
            0,
        );
    }
    strip
}
