//! A coarse copy of the ground and the water, which is read back from the GPU piece by piece.

use glam::{IVec2, Vec2, ivec2};
use sandfield::{Column, MOST_QUERIES};
use serde::{Deserialize, Serialize};

use crate::content::BEACH_SIDE_M;

/// Points in rows, each in the middle of its square of the beach.
#[derive(Clone, Copy)]
pub(crate) struct Mesh {
    pub side: i32,
}

/// Its points are closer than the narrowest thing that a tool builds.
pub(crate) const FINE: Mesh = Mesh { side: 192 };
/// Where the sea's edge is followed, wave by wave.
const WASH: Mesh = Mesh { side: 32 };
/// The fine mesh is read in these squares.
const PATCHES: Mesh = Mesh { side: 12 };
const PATCH: Mesh = Mesh { side: FINE.side / PATCHES.side };
/// Waves change the ground too, so every patch has a turn.
const PATCHES_IN_TURN: usize = 3;
const MOST_URGENT: usize = (MOST_QUERIES - WASH.count()) / PATCH.count() - PATCHES_IN_TURN;
/// Waves uncover no ground that is further under the sea's level, and reach none further above.
const SWASH_M: std::ops::Range<f32> = -0.1..0.7;
/// Less water than this is only wet sand.
const WET_MM: i16 = 4;
const DRY: i16 = i16::MIN;

impl Mesh {
    pub const fn count(self) -> usize {
        (self.side * self.side) as usize
    }

    pub fn spacing_m(self) -> f32 {
        BEACH_SIDE_M / self.side as f32
    }

    pub fn node(self, index: usize) -> IVec2 {
        ivec2(index as i32 % self.side, index as i32 / self.side)
    }

    pub fn nodes(self) -> impl Iterator<Item = IVec2> {
        (0..self.count()).map(move |index| self.node(index))
    }

    pub fn place(self, node: IVec2) -> Vec2 {
        (node.as_vec2() + 0.5) * self.spacing_m() - 0.5 * BEACH_SIDE_M
    }

    /// The node whose square holds a point. It may be off the mesh.
    pub fn node_at(self, point: Vec2) -> IVec2 {
        ((point + 0.5 * BEACH_SIDE_M) / self.spacing_m()).floor().as_ivec2()
    }

    pub fn holds(self, node: IVec2) -> bool {
        node.min_element() >= 0 && node.max_element() < self.side
    }

    /// The index of a node, or of the nearest that the mesh has.
    pub fn index(self, node: IVec2) -> usize {
        (node.y.clamp(0, self.side - 1) * self.side + node.x.clamp(0, self.side - 1)) as usize
    }

    pub fn index_at(self, point: Vec2) -> usize {
        self.index(self.node_at(point))
    }
}

fn millimetres(metres: f64) -> i16 {
    (1000.0 * metres).round() as i16
}

fn metres(millimetres: i16) -> f32 {
    0.001 * f32::from(millimetres)
}

/// What to read from the GPU: the nodes of the fine mesh, and then those of the wash.
pub(crate) struct Sounding {
    fine: Vec<usize>,
    wash: Vec<usize>,
}

impl Sounding {
    pub fn points(&self) -> Vec<Vec2> {
        let fine = self.fine.iter().map(|&index| FINE.place(FINE.node(index)));
        fine.chain(self.wash.iter().map(|&index| WASH.place(WASH.node(index)))).collect()
    }
}

/// The beach as it was a moment ago.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Chart {
    ground_mm: Vec<i16>,
    water_mm: Vec<i16>,
    /// The height of the sea's surface, or [`DRY`].
    wash_mm: Vec<i16>,
    /// The patches to read next, the most urgent last.
    stale: Vec<u8>,
    /// The patches that tools have worked in, the latest last.
    worked: Vec<u8>,
    turn: u8,
}

impl Chart {
    /// From what stands at each point, under a sea at `level_m`.
    pub fn new(level_m: f32, column: impl Fn(Vec2) -> Column) -> Self {
        let sound = |node| {
            let column = column(FINE.place(node));
            (millimetres(column.ground().0), millimetres(column.water.0))
        };
        let (ground_mm, water_mm) = FINE.nodes().map(sound).unzip();
        let (wash_mm, stale, worked) = (vec![DRY; WASH.count()], Vec::new(), Vec::new());
        let mut chart = Self { ground_mm, water_mm, wash_mm, stale, worked, turn: 0 };
        chart.settle_wash(level_m);
        chart
    }

    /// Whether it has the shape that any made here has.
    pub fn is_sound(&self) -> bool {
        let is_list = |patches: &Vec<u8>| {
            patches.len() <= PATCHES.count()
                && patches.iter().all(|&patch| usize::from(patch) < PATCHES.count())
        };
        [self.ground_mm.len(), self.water_mm.len()] == [FINE.count(); 2]
            && self.wash_mm.len() == WASH.count()
            && [&self.stale, &self.worked].into_iter().all(is_list)
    }

    /// Has all the ground that tools have worked read again soon.
    pub fn doubt_all_work(&mut self) {
        self.stale.clone_from(&self.worked);
    }

    /// The same for all of the beach.
    pub fn doubt_all(&mut self) {
        self.stale = (0..PATCHES.count() as u8).collect();
    }

    /// Whether any ground is waiting to be read again.
    pub fn has_doubts(&self) -> bool {
        !self.stale.is_empty()
    }

    /// Has a disc where a tool is at work read again soon.
    pub fn disturb(&mut self, centre: Vec2, radius_m: f32) {
        let [low, high] = [-radius_m, radius_m].map(|by| PATCHES.node_at(centre + by));
        let is_near = |&patch: &u8| {
            let patch = PATCHES.node(patch.into());
            patch.cmpge(low).all() && patch.cmple(high).all()
        };
        for patches in [&mut self.stale, &mut self.worked] {
            patches.retain(|patch| !is_near(patch));
            patches.extend((0..PATCHES.count() as u8).filter(is_near));
        }
    }

    /// Takes the sea to be level wherever no wave's edge can be. The answer is the other nodes.
    fn settle_wash(&mut self, level_m: f32) -> Vec<usize> {
        let mut edge = Vec::new();
        for (index, node) in WASH.nodes().enumerate() {
            let fine = FINE.index_at(WASH.place(node));
            match self.node_ground_m(fine) - level_m {
                above_m if SWASH_M.contains(&above_m) => edge.push(index),
                // A pit may be below the sea, and dry.
                above_m if above_m < 0.0 && self.water_mm[fine] >= WET_MM => {
                    self.wash_mm[index] = millimetres(level_m.into())
                }
                _ => self.wash_mm[index] = DRY,
            }
        }
        edge
    }

    /// Chooses what to read next, under a sea at `level_m`.
    pub fn next_sounding(&mut self, level_m: f32) -> Sounding {
        let first = usize::from(self.turn);
        self.turn = ((first + PATCHES_IN_TURN) % PATCHES.count()) as u8;
        let urgent = self.stale.split_off(self.stale.len().saturating_sub(MOST_URGENT));
        let in_turn = (first..first + PATCHES_IN_TURN).map(|patch| patch % PATCHES.count());
        let patches = urgent.into_iter().map(usize::from).chain(in_turn);
        let fine = patches.flat_map(|patch| {
            let corner = PATCHES.node(patch) * PATCH.side;
            PATCH.nodes().map(move |node| FINE.index(corner + node))
        });
        Sounding { fine: fine.collect(), wash: self.settle_wash(level_m) }
    }

    /// Takes in what stands at a sounding's points. The answer is whether any ground has moved.
    pub fn take_in(&mut self, Sounding { fine, wash }: &Sounding, columns: &[Column]) -> bool {
        let mut has_moved = false;
        for (&index, column) in fine.iter().zip(columns) {
            let ground_mm = millimetres(column.ground().0);
            has_moved |= std::mem::replace(&mut self.ground_mm[index], ground_mm) != ground_mm;
            self.water_mm[index] = millimetres(column.water.0);
        }
        for (&index, column) in wash.iter().zip(&columns[fine.len()..]) {
            let is_wet = millimetres(column.water.0) >= WET_MM;
            self.wash_mm[index] = if is_wet { millimetres(column.surface().0) } else { DRY };
        }
        has_moved
    }

    /// The height of the ground at a node of the fine mesh, by its index.
    pub fn node_ground_m(&self, index: usize) -> f32 {
        metres(self.ground_mm[index])
    }

    /// The height of the ground, between the nodes too.
    pub fn ground_m(&self, point: Vec2) -> f32 {
        let at = (point + 0.5 * BEACH_SIDE_M) / FINE.spacing_m() - 0.5;
        let at = at.clamp(Vec2::ZERO, Vec2::splat(FINE.side as f32 - 1.001));
        let (x, y) = (at.x as usize, at.y as usize);
        let row = |y: usize| {
            let [left, right] = [x, x + 1].map(|x| self.node_ground_m(y * FINE.side as usize + x));
            left + (right - left) * (at.x - x as f32)
        };
        let near = row(y);
        near + (row(y + 1) - near) * (at.y - y as f32)
    }

    /// The depth of water that was last read near a point. It may be some seconds old.
    pub fn water_m(&self, point: Vec2) -> f32 {
        let water_mm = self.water_mm[FINE.index_at(point)];
        if water_mm >= WET_MM { metres(water_mm) } else { 0.0 }
    }

    /// The height of the sea's surface near a point, waves and all, if the sea is there.
    pub fn wash_m(&self, point: Vec2) -> Option<f32> {
        Some(self.wash_mm[WASH.index_at(point)]).filter(|&mm| mm != DRY).map(metres)
    }
}
