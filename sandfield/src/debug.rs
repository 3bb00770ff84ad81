//! `Debug` for the types that hold too much to print.

use std::fmt::{Debug, Formatter, Result};

use crate::*;

/// Shows a type's name, and what some of its methods give.
macro_rules! summarise {
    ($($name:ident $(<$generic:tt>)? { $($method:ident),* })*) => {$(
        impl $(<$generic>)? Debug for $name $(<$generic>)? {
            fn fmt(&self, formatter: &mut Formatter) -> Result {
                let mut summary = formatter.debug_struct(stringify!($name));
                summary$(.field(stringify!($method), &self.$method()))*.finish_non_exhaustive()
            }
        }
    )*};
}

summarise! {
    Field { grid, ticks }
    Snapshot { grid, ticks }
    Undo<T> { steps }
    Baseline {}
    Patch {}
    Pending<T> {}
    Readbacks {}
    Solver {}
    Stash {}
    Stowed { bytes }
    Surface {}
}

#[cfg(feature = "render")]
use crate::render::{Landscape, Renderer, Terrain};
#[cfg(feature = "render")]
summarise! {
    Landscape<'a> {}
    Renderer {}
    Terrain {}
}
