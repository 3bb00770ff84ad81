//! Random edits.

use std::ops::Range;

use glam::{Vec2, vec2};
use proptest::prelude::*;

use super::{Accounts, Setup};
use crate::*;

/// An edit in shares of a setup's size, so that one strategy fits them all. See [`Setup::edits`].
#[derive(Clone, Debug)]
pub struct Stroke {
    kind: u8,
    ends: [f32; 4],
    radius: f64,
    shares: [f64; 3],
    accounts: [usize; 2],
}

/// Up to four edits of any kind for each of a number of ticks. Some lie partly off the grid.
pub fn strokes(ticks: Range<usize>) -> impl Strategy<Value = Vec<Vec<Stroke>>> {
    let share = || prop_oneof![1 => Just(0.0), 1 => Just(1.0), 4 => 0.0..1.0];
    let stroke = (
        0..11u8,
        prop::array::uniform4(-0.7..0.7f32),
        0.0..0.5,
        prop::array::uniform3(share()),
        [0..3usize, 0..3usize],
    )
        .prop_map(|(kind, ends, radius, shares, accounts)| Stroke {
            kind,
            ends,
            radius,
            shares,
            accounts,
        });
    prop::collection::vec(
        prop::collection::vec(stroke, 0..5),
        ticks.start..ticks.end.max(ticks.start.saturating_add(1)),
    )
}

impl Stroke {
    fn edit(&self, setup: &Setup, accounts: Accounts) -> Edit {
        let extent = setup.config.grid.extent().min(Vec2::splat(setup.patch));
        let (start, end) =
            (vec2(self.ends[0], self.ends[1]) * extent, vec2(self.ends[2], self.ends[3]) * extent);
        let radius = Metres(self.radius * f64::from(extent.min_element()));
        let [size, level, share] = self.shares;
        let brush = Brush { from: start, to: end, radius, softness: Fraction(share) };
        let (depth, to, packing) = (
            Metres(size * setup.relief.0),
            Metres((2.0 * level - 1.0) * setup.relief.0),
            Fraction(level),
        );
        let dome = HeightMask::from_fn(7, 5, |at| (1.0 - at.length()).max(0.0))
            .expect("a dome is from 0 to 1");
        let shape = PlacedMask { turn: Degrees(share * 360.0), ..dome.at(start, end.abs()) };
        let [from, into] = self.accounts.map(|index| accounts[index]);
        match self.kind {
            0 => Edit::Dig { brush, depth, into },
            1 => Edit::Add { brush, depth, packing, from },
            2 => Edit::Raise { brush, to, most: depth, packing, from },
            3 => Edit::Carve { brush, to, most: depth, into },
            4 => Edit::Level { brush, to, most: depth, account: from },
            5 => Edit::Pack { brush, amount: Fraction(size) },
            6 => Edit::Wet { brush, amount: Fraction(size) },
            7 => Edit::Stamp { shape, base: to, height: depth, packing, from },
            8 => Edit::Imprint { shape, base: to, depth, into },
            9 => Edit::Water { brush, depth: Metres(to.0.clamp(-WATER_LIMIT.0, WATER_LIMIT.0)) },
            _ => Edit::Transfer {
                from,
                into,
                volume: CubicMetres(size * f64::from(extent.element_product())),
            },
        }
    }
}

impl Setup {
    /// One tick's strokes as edits that fit this setup, between the accounts that it opened.
    pub fn edits(&self, strokes: &[Stroke], accounts: Accounts) -> Vec<Edit> {
        strokes.iter().map(|stroke| stroke.edit(self, accounts)).collect()
    }
}
