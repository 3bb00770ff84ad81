//! A coarse copy of the ground's heights as they are now, which keeps the camera out of castles.

use glam::{IVec2, Vec2, ivec2};
use sandfield::Column;

use super::cadence::Cadence;
use crate::command::{Command, Stroke};
use crate::content::BEACH_SIDE_M;
use crate::world::Answer;
use crate::{Result, World};

/// Less than the narrowest thing that a tool builds.
const SPACING_M: f32 = 0.25;
const SIDE: i32 = (BEACH_SIDE_M / SPACING_M) as i32;
/// It is read in square patches of this many samples along a side.
const PATCH: i32 = 16;
const PATCHES: i32 = SIDE / PATCH;
/// The eye keeps this far above all that is this near, and climbs toward it at `RAMP`.
const CLEARANCE_M: f32 = 0.35;
const RAMP: f32 = 3.0;
const LOOKED_ROUND: i32 = 8;

pub struct Skyline {
    heights_m: Vec<f32>,
    /// The patches to read next, the most urgent last.
    stale: Vec<IVec2>,
    /// Waves change the ground too, so every patch has a turn.
    turn: i32,
    cadence: Cadence<1>,
    asked: Option<(Vec<IVec2>, Answer<Vec<Column>>)>,
}

fn square(side: i32) -> impl Iterator<Item = IVec2> {
    (0..side * side).map(move |index| ivec2(index % side, index / side))
}

fn place(sample: IVec2) -> Vec2 {
    (sample.as_vec2() + 0.5) * SPACING_M - 0.5 * BEACH_SIDE_M
}

fn sample_at(point: Vec2) -> IVec2 {
    ((point + 0.5 * BEACH_SIDE_M) / SPACING_M).floor().as_ivec2()
}

fn index(sample: IVec2) -> Option<usize> {
    let is_inside = sample.min_element() >= 0 && sample.max_element() < SIDE;
    is_inside.then(|| (sample.y * SIDE + sample.x) as usize)
}

impl Default for Skyline {
    fn default() -> Self {
        let heights_m = vec![f32::MIN; (SIDE * SIDE) as usize];
        Self {
            heights_m,
            stale: square(PATCHES).collect(),
            turn: 0,
            cadence: Cadence::default(),
            asked: None,
        }
    }
}

impl Skyline {
    /// Has the ground that a tick's commands may change read again soon.
    pub fn heed(&mut self, commands: &[Command]) {
        for &command in commands {
            match command {
                Command::Stroke(Stroke { to, radius, .. }) => self.disturb(to.get(), radius.get()),
                Command::TurnOut { at, cast, .. } => {
                    self.disturb(at.get(), 1.5 * cast.radius.get())
                }
                Command::Undo | Command::Redo | Command::Retry => {
                    self.disturb(Vec2::ZERO, BEACH_SIDE_M)
                }
                _ => {}
            }
        }
    }

    fn disturb(&mut self, centre: Vec2, radius_m: f32) {
        let [low, high] = [-radius_m, radius_m].map(|by| sample_at(centre + by) / PATCH);
        let is_near = |patch: &IVec2| patch.cmpge(low).all() && patch.cmple(high).all();
        self.stale.retain(|patch| !is_near(patch));
        self.stale.extend(square(PATCHES).filter(is_near));
    }

    /// Takes in the patches that have come, and asks for more.
    pub fn update(&mut self, world: &mut World, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        if let Some((samples, pending)) = &mut self.asked {
            let Some(columns) = pending.try_take()? else { return Ok(()) };
            for (at, column) in samples.iter().filter_map(|&at| index(at)).zip(columns) {
                self.heights_m[at] = column.ground().0 as f32;
            }
        }
        self.asked = None;
        if !self.cadence.is_due(world.ticks()) {
            return Ok(());
        }
        self.turn = (self.turn + 1) % (PATCHES * PATCHES);
        let urgent = self.stale.drain(self.stale.len().saturating_sub(12)..);
        let patches = urgent.chain([ivec2(self.turn % PATCHES, self.turn / PATCHES)]);
        let samples: Vec<_> =
            patches.flat_map(|patch| square(PATCH).map(move |at| patch * PATCH + at)).collect();
        let points: Vec<_> = samples.iter().copied().map(place).collect();
        self.asked = Some((samples, world.columns(encoder, &points)?));
        Ok(())
    }

    /// The height of the highest ground at or beside a point.
    pub fn top_m(&self, point: Vec2) -> f32 {
        self.floor_m(point) - CLEARANCE_M
    }

    /// The lowest that an eye may be over a point. It has no steps, so the camera glides.
    pub fn floor_m(&self, point: Vec2) -> f32 {
        let corner = sample_at(point) - LOOKED_ROUND;
        let floor = |sample: IVec2| {
            let beyond_m = (place(sample).distance(point) - CLEARANCE_M).max(0.0);
            Some(self.heights_m[index(sample)?] + CLEARANCE_M - RAMP * beyond_m)
        };
        square(2 * LOOKED_ROUND + 1).filter_map(|at| floor(corner + at)).fold(f32::MIN, f32::max)
    }
}
