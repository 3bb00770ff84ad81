//! The grid of nodes that the bed and the charts share, and ordered walks over it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};
use glam::{Vec2, Vec4};

/// Evenly spaced nodes, stored in rows of rising x.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    /// The first node, as (x, z).
    pub origin: Vec2,
    /// The distance between nodes, m.
    pub cell: f32,
    /// Nodes along x and along z, at least two of each.
    pub nodes: [usize; 2],
}

/// The four nodes round a point, and their bilinear weights.
pub(crate) struct Stencil {
    /// The first node of the near pair, and of the far pair.
    rows: [usize; 2],
    weights: [f32; 4],
}

impl Grid {
    pub fn len(&self) -> usize {
        self.nodes[0] * self.nodes[1]
    }

    pub fn coordinates(&self, node: usize) -> [usize; 2] {
        [node % self.nodes[0], node / self.nodes[0]]
    }

    pub fn position(&self, node: usize) -> Vec2 {
        self.origin + Vec2::from(self.coordinates(node).map(|index| index as f32)) * self.cell
    }

    /// For each axis, the nodes before and after `node`.
    pub fn neighbours(&self, node: usize) -> [[Option<usize>; 2]; 2] {
        let at = self.coordinates(node);
        [(0, 1), (1, self.nodes[0])].map(|(axis, stride)| {
            [
                (at[axis] > 0).then(|| node - stride),
                (at[axis] + 1 < self.nodes[axis]).then(|| node + stride),
            ]
        })
    }

    /// The stencil at `point`, or at the nearest point of the grid.
    #[inline(always)]
    pub fn stencil(&self, point: Vec2) -> Stencil {
        let last = Vec2::new((self.nodes[0] - 1) as f32, (self.nodes[1] - 1) as f32);
        let at = ((point - self.origin) / self.cell).max(Vec2::ZERO).min(last);
        let corner = at.min(last - 1.0).as_uvec2();
        let Vec2 { x, y } = at - corner.as_vec2();
        let first = corner.y as usize * self.nodes[0] + corner.x as usize;
        Stencil {
            rows: [first, first + self.nodes[0]],
            weights: [(1.0 - x) * (1.0 - y), x * (1.0 - y), (1.0 - x) * y, x * y],
        }
    }
}

impl Stencil {
    #[inline(always)]
    pub fn sample(&self, values: &[Vec4]) -> Vec4 {
        let near = &values[self.rows[0]..][..2];
        let far = &values[self.rows[1]..][..2];
        let [a, b, c, d] = self.weights;
        (near[0] * a + far[0] * c) + (near[1] * b + far[1] * d)
    }
}

/// A [`Stencil`] that reads each pair of nodes as one vector. Its results have the same bits.
#[derive(Clone, Copy)]
pub(crate) struct WideStencil<S: Simd> {
    rows: [usize; 2],
    weights: [f32x8<S>; 2],
}

impl<S: Simd> WideStencil<S> {
    #[inline(always)]
    pub fn new(simd: S, Stencil { rows, weights: [a, b, c, d] }: Stencil) -> Self {
        let near = simd.combine_f32x4(f32x4::splat(simd, a), f32x4::splat(simd, b));
        let far = simd.combine_f32x4(f32x4::splat(simd, c), f32x4::splat(simd, d));
        Self { rows: [4 * rows[0], 4 * rows[1]], weights: [near, far] }
    }

    /// `values` holds four numbers for each node.
    #[inline(always)]
    pub fn sample(&self, values: &[f32]) -> Vec4 {
        let simd = self.weights[0].simd;
        let near = f32x8::from_slice(simd, &values[self.rows[0]..self.rows[0] + 8]);
        let far = f32x8::from_slice(simd, &values[self.rows[1]..self.rows[1] + 8]);
        let (left, right) = simd.split_f32x8(near * self.weights[0] + far * self.weights[1]);
        Vec4::from_array((left + right).into())
    }
}

/// Visits nodes from the lowest value up, each once, as in Dijkstra's algorithm.
pub(crate) struct Front {
    /// The least value offered to each node.
    pub values: Vec<f64>,
    settled: Vec<bool>,
    heap: BinaryHeap<Reverse<(i64, usize)>>,
}

impl Front {
    pub fn new(grid: &Grid) -> Self {
        let values = vec![f64::INFINITY; grid.len()];
        Self { values, settled: vec![false; grid.len()], heap: BinaryHeap::new() }
    }

    pub fn offer(&mut self, node: usize, value: f64) {
        if !self.settled[node] && value < self.values[node] {
            self.values[node] = value;
            // Flipping a negative number's magnitude makes its bits sort as it does.
            let bits = value.to_bits() as i64;
            self.heap.push(Reverse((if bits < 0 { bits ^ i64::MAX } else { bits }, node)));
        }
    }

    pub fn is_settled(&self, node: usize) -> bool {
        self.settled[node]
    }

    /// Fixes the lowest node that is still open, and returns it.
    pub fn settle(&mut self) -> Option<usize> {
        loop {
            let Reverse((_, node)) = self.heap.pop()?;
            if !std::mem::replace(&mut self.settled[node], true) {
                return Some(node);
            }
        }
    }
}
