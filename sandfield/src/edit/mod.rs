//! The ways to change a field by hand.

mod batch;
mod brush;
mod mask;

pub(crate) use batch::EditBatch;
#[cfg(test)]
pub(crate) use batch::EditWords;
pub use batch::MOST_EDITS;
pub use brush::Brush;
pub use mask::{HeightMask, PlacedMask};

use crate::account::AccountId;
use crate::units::{CubicMetres, Fraction, Metres};

/// One change, made at the start of a tick. Amounts are for that tick, where the brush is at full strength.
///
/// A tick first makes, in their order, all the changes that need no sand. Then it makes the
/// transfers. Last it lays sand, in order, so what is dug can be laid in the same tick. An account
/// that cannot meet all that is asked of it meets the same share of every demand, and ends exactly empty.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// Takes sand off, down to the hardpack at most, and loosens what is left.
    Dig {
        /// Where.
        brush: Brush,
        /// How much.
        depth: Metres,
        /// Where the sand goes.
        into: AccountId,
    },
    /// Lays sand on.
    Add {
        /// Where.
        brush: Brush,
        /// How much.
        depth: Metres,
        /// How firmly it is laid, if it is damp.
        packing: Fraction,
        /// Where the sand comes from.
        from: AccountId,
    },
    /// Brings low ground up to a height, as for a wall, and leaves higher ground alone.
    Raise {
        /// Where.
        brush: Brush,
        /// The height to reach.
        to: Metres,
        /// The most that a cell rises.
        most: Metres,
        /// How firmly the sand is laid, if it is damp.
        packing: Fraction,
        /// Where the sand comes from.
        from: AccountId,
    },
    /// Cuts high ground down to a height, and leaves what remains as firm as it was.
    Carve {
        /// Where.
        brush: Brush,
        /// The height to reach.
        to: Metres,
        /// The most that a cell sinks.
        most: Metres,
        /// Where the sand goes.
        into: AccountId,
    },
    /// Carves and raises at once, and settles the difference with an account.
    Level {
        /// Where.
        brush: Brush,
        /// The height to reach.
        to: Metres,
        /// The most that a cell moves.
        most: Metres,
        /// What takes the surplus or makes up the lack.
        account: AccountId,
    },
    /// Packs damp sand. Dry and saturated sand do not take it.
    Pack {
        /// Where.
        brush: Brush,
        /// The share of the gap to full packing that is closed.
        amount: Fraction,
    },
    /// Moistens the sand, leaving no standing water.
    Wet {
        /// Where.
        brush: Brush,
        /// The moisture added.
        amount: Fraction,
    },
    /// Raises the ground to a shape, as a mould does.
    Stamp {
        /// The shape. Where it is above zero, the ground rises to `base` plus its value times `height`.
        shape: PlacedMask,
        /// The height of the shape's foot.
        base: Metres,
        /// The height of its top above that.
        height: Metres,
        /// How firmly the sand is laid, if it is damp.
        packing: Fraction,
        /// Where the sand comes from.
        from: AccountId,
    },
    /// Cuts a shape into the ground, as a foot or a tyre does.
    Imprint {
        /// The shape. Where it is above zero, the ground sinks to `base` less its value times `depth`.
        shape: PlacedMask,
        /// The height of the shape's rim.
        base: Metres,
        /// The depth of its bottom below that.
        depth: Metres,
        /// Where the sand goes.
        into: AccountId,
    },
    /// Pours water on, or drains it off. Made on every tick, it is a spring or a sink.
    Water {
        /// Where.
        brush: Brush,
        /// The depth added, or below zero the depth removed: up to 32 m.
        depth: Metres,
    },
    /// Moves sand between accounts.
    Transfer {
        /// Where the sand comes from.
        from: AccountId,
        /// Where it goes.
        into: AccountId,
        /// The most that moves.
        volume: CubicMetres,
    },
    /// Makes an account's sand as wet as the ground at a point, if the ground is the wetter. It
    /// takes its turn among the transfers. A bottomless account keeps its own moisture.
    Dampen {
        /// Whose sand.
        account: AccountId,
        /// The point. One off the grid is ignored.
        at: glam::Vec2,
    },
}
