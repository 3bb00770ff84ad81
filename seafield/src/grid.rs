//! The grid of nodes that the bed and the charts share, and ordered walks over it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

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
    first: usize,
    row: usize,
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
        Stencil {
            first: corner.y as usize * self.nodes[0] + corner.x as usize,
            row: self.nodes[0],
            weights: [(1.0 - x) * (1.0 - y), x * (1.0 - y), (1.0 - x) * y, x * y],
        }
    }
}

impl Stencil {
    #[inline(always)]
    pub fn sample(&self, values: &[Vec4]) -> Vec4 {
        let near = &values[self.first..][..2];
        let far = &values[self.first + self.row..][..2];
        let [a, b, c, d] = self.weights;
        (near[0] * a + near[1] * b) + (far[0] * c + far[1] * d)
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
