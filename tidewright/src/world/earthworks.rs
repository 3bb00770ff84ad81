//! Finds ditches and dry courtyards, by sounding the beach on a lattice.

use std::collections::VecDeque;
use std::rc::Rc;

use glam::{IVec2, Vec2, ivec2, vec2};
use sandfield::{Column, Field, MOST_QUERIES};

use super::Answer;
use crate::Result;
use crate::content::{Coast, Tide};

const SPACING_M: f32 = 0.5;
const CORNER: Vec2 = vec2(-23.75, -15.75);
const SIZE: IVec2 = ivec2(96, 64);
/// A hollow is a ditch from this depth.
const DITCH_M: f32 = 0.3;
/// Water is the sea's if it stands this far above both the ditch's floor and the ground water.
const SEA_WATER_M: f32 = 0.12;
/// A courtyard's floor is below this share of high water's height, which no trough lays bare.
const FLOOR: f32 = 0.58;
/// A floor with less water than this has had only a splash.
const DRY_M: f32 = 0.05;

/// The points that are sounded, and the untouched beach's height at each that is not a rock.
pub(super) struct Lattice {
    points: Vec<Vec2>,
    beach_m: Vec<Option<f32>>,
}

impl Lattice {
    pub fn new(coast: &Coast) -> Self {
        let points: Vec<_> = (0..SIZE.element_product())
            .map(|index| CORNER + SPACING_M * place(index as usize).as_vec2())
            .collect();
        let beach_m = points.iter().map(|&point| coast.column(point));
        let beach_m = beach_m.map(|at| (at.sand_m > DITCH_M).then_some(at.hardpack_m + at.sand_m));
        Self { beach_m: beach_m.collect(), points }
    }
}

fn place(index: usize) -> IVec2 {
    ivec2(index as i32 % SIZE.x, index as i32 / SIZE.x)
}

/// A point of the lattice as it was, and as it is.
struct Sounding {
    beach_m: f32,
    ground_m: f32,
    water_m: f32,
}

impl Sounding {
    fn is_ditch(&self, tide: &Tide) -> bool {
        self.beach_m > tide.low_m && self.ground_m < self.beach_m - DITCH_M
    }
}

/// The lattice's soundings at one tick.
pub(super) struct Earthworks {
    lattice: Rc<Lattice>,
    columns: Vec<Column>,
}

impl Earthworks {
    pub fn survey(
        encoder: &mut wgpu::CommandEncoder,
        field: &mut Field,
        lattice: &Rc<Lattice>,
    ) -> Result<Answer<Self>> {
        let (first, rest) = lattice.points.split_at(MOST_QUERIES);
        let first = Answer::new(field.probe(encoder, first)?, |columns| columns);
        let lattice = lattice.clone();
        Ok(first.and(field.probe(encoder, rest)?, move |first, rest| Self {
            lattice: lattice.clone(),
            columns: [first, rest].concat(),
        }))
    }

    fn find(&self, wanted: impl Fn(Sounding) -> bool) -> Vec<bool> {
        let test = |(beach_m, column): (&Option<f32>, &Column)| {
            let (ground_m, water_m) = (column.ground().0 as f32, column.water.0 as f32);
            beach_m.is_some_and(|beach_m| wanted(Sounding { beach_m, ground_m, water_m }))
        };
        self.lattice.beach_m.iter().zip(&self.columns).map(test).collect()
    }

    pub fn ditch_m(&self, tide: &Tide) -> f32 {
        longest_run_m(&self.find(|at| at.is_ditch(tide)))
    }

    pub fn moat_m(&self, tide: &Tide) -> f32 {
        longest_run_m(&self.find(|at| {
            let floor_m = at.ground_m.max(tide.low_m);
            at.is_ditch(tide) && at.ground_m + at.water_m > floor_m + SEA_WATER_M
        }))
    }

    pub fn dry_m2(&self, tide: &Tide) -> f32 {
        let dry = self.find(|at| {
            at.beach_m < tide.reach_m && at.ground_m < FLOOR * tide.high_m && at.water_m < DRY_M
        });
        dry.iter().filter(|&&is_dry| is_dry).count() as f32 * SPACING_M * SPACING_M
    }
}

/// The distance, along it, between the far ends of the longest connected patch.
fn longest_run_m(is_in: &[bool]) -> f32 {
    let mut steps = [vec![None; is_in.len()], vec![None; is_in.len()]];
    let mut longest = 0;
    for start in (0..is_in.len()).filter(|&index| is_in[index]) {
        if steps[0][start].is_none() {
            let (end, _) = farthest(is_in, start, &mut steps[0]);
            longest = longest.max(farthest(is_in, end, &mut steps[1]).1 + 1);
        }
    }
    longest as f32 * SPACING_M
}

/// Marks each point of a patch with its steps from `start`, and gives the last that is reached.
fn farthest(is_in: &[bool], start: usize, steps: &mut [Option<u32>]) -> (usize, u32) {
    let mut last = (start, 0);
    let mut queue = VecDeque::from([last]);
    steps[start] = Some(0);
    while let Some((index, taken)) = queue.pop_front() {
        last = (index, taken);
        let around = (0..9).map(|step| place(index) + ivec2(step % 3 - 1, step / 3 - 1));
        for next in around.filter(|next| next.min_element() >= 0 && next.cmplt(SIZE).all()) {
            let next = (next.y * SIZE.x + next.x) as usize;
            if is_in[next] && steps[next].is_none() {
                steps[next] = Some(taken + 1);
                queue.push_back((next, taken + 1));
            }
        }
    }
    last
}

#[cfg(test)]
mod tests {
    use super::*;

    fn longest_m(is_in: impl Fn(IVec2) -> bool) -> f32 {
        let points = 0..SIZE.element_product() as usize;
        longest_run_m(&points.map(|index| is_in(place(index))).collect::<Vec<_>>())
    }

    #[test]
    fn a_ditch_is_measured_along_its_bends_and_scattered_pits_do_not_add_up() {
        assert_eq!(longest_m(|_| false), 0.0);
        assert_eq!(longest_m(|at| at.y / 2 == 5 && (10..34).contains(&at.x)), 12.0);
        assert_eq!(longest_m(|at| at.max_element() == 20), 20.0);
        assert_eq!(longest_m(|at| at.x % 8 < 4 && at.y % 8 < 4), 2.0);
    }
}
