//! Finds who is near a point, at a cost that does not grow with the population.

use std::ops::Range;

use glam::{UVec2, Vec2};

use super::action::Seen;

const SIDE: f32 = 8.0;

/// A habitat cut into squares, which are numbered row by row.
#[derive(Clone, Copy, Debug)]
pub struct Squares {
    pub size: UVec2,
    per_pace: f32,
}

impl Squares {
    pub fn new(size: Vec2, side: f32) -> Self {
        Self { size: (size / side).ceil().as_uvec2(), per_pace: 1.0 / side }
    }

    pub fn count(&self) -> usize {
        self.size.element_product() as usize
    }

    #[inline]
    fn square(&self, at: Vec2) -> UVec2 {
        (at * self.per_pace).as_uvec2().min(self.size - 1)
    }

    /// A point outside belongs to the nearest square.
    #[inline]
    pub fn index(&self, at: Vec2) -> usize {
        let square = self.square(at);
        (square.y * self.size.x + square.x) as usize
    }

    /// The squares within `reach` of a point along both axes, a run for each row.
    #[inline]
    pub fn rows(&self, at: Vec2, reach: f32) -> impl Iterator<Item = Range<usize>> + use<> {
        let (low, width) = (self.square(at - reach), self.size.x);
        let high = self.square(at + reach).max(low) + 1;
        (low.y..high.y).map(move |y| (y * width + low.x) as usize..(y * width + high.x) as usize)
    }
}

/// Everyone as they stood at the end of the last tick, sorted by square.
pub struct Crowd {
    squares: Squares,
    /// Where each square's entities begin, and then where the last one's end.
    starts: Vec<u32>,
    sorted: Vec<Seen>,
    unsorted: Vec<Seen>,
}

impl Crowd {
    pub fn new(size: Vec2) -> Self {
        let squares = Squares::new(size, SIDE);
        let starts = vec![0; squares.count() + 1];
        Self { squares, starts, sorted: Vec::new(), unsorted: Vec::new() }
    }

    pub fn gather(&mut self, everyone: impl Iterator<Item = Seen>) {
        let Self { squares, starts, sorted, unsorted } = self;
        unsorted.clear();
        unsorted.extend(everyone);
        starts.fill(0);
        unsorted.iter().for_each(|seen| starts[squares.index(seen.at)] += 1);
        let mut end = 0;
        for start in starts.iter_mut() {
            end += *start;
            *start = end;
        }
        sorted.truncate(unsorted.len());
        sorted.extend(&unsorted[sorted.len()..]);
        for seen in unsorted.iter() {
            let start = &mut starts[squares.index(seen.at)];
            *start -= 1;
            sorted[*start as usize] = *seen;
        }
    }

    pub fn near(&self, at: Vec2, radius: f32) -> impl Iterator<Item = Seen> {
        let run = |row: Range<usize>| {
            &self.sorted[self.starts[row.start] as usize..self.starts[row.end] as usize]
        };
        self.squares.rows(at, radius).flat_map(run).filter_map(move |seen| {
            let squared = seen.at.distance_squared(at);
            (squared <= radius * radius).then(|| Seen { distance: squared.sqrt(), ..*seen })
        })
    }
}
