//! Property tests for your own edits and kernels. This is the feature `testing`.
//!
//! [`setup`] and [`strokes`] are [`proptest`] strategies for fields and edits, and
//! [`check_conservation`] fails if a tick makes or loses a single quantum. For a field that you tick
//! yourself, or that your kernels change, use [`Totals`].
//!
//! ```
//! use sandfield::testing::proptest::prelude::*;
//! use sandfield::testing::{check_conservation, setup};
//! use sandfield::{AccountId, Brush, Edit, Fraction, Metres, glam::vec2};
//!
//! fn plough(x: f32, blade: AccountId) -> [Edit; 2] {
//!     let [here, ahead] = [x, x + 0.3].map(|x| Brush::disc(vec2(x, 0.0), Metres(0.2)));
//!     [
//!         Edit::Dig { brush: here, depth: Metres(0.1), into: blade },
//!         Edit::Add { brush: ahead, depth: Metres(0.2), packing: Fraction(0.0), from: blade },
//!     ]
//! }
//!
//! proptest!(ProptestConfig::with_cases(3), |(setup in setup(8..24, Metres(1.0)), x in -1.0..1.0f32)| {
//!     let (mut field, [pail, ..]) = setup.build()?;
//!     check_conservation(&mut field, (0..5u8).map(|tick| plough(x + 0.1 * f32::from(tick), pail)))?;
//! });
//! ```

mod setup;
mod stroke;
mod totals;

pub use proptest;
pub use setup::{Accounts, Setup, setup};
pub use stroke::{Stroke, strokes};
pub use totals::{Totals, Violation, check_conservation};
