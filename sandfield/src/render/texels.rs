//! Works out the texels of a texture on every core.

use glam::{IVec2, UVec2};
use rayon::prelude::*;

/// `texel` at each place, row by row.
pub(super) fn fill<T: Clone + Default + Send>(
    size: UVec2,
    texel: impl Fn(IVec2) -> T + Sync,
) -> Vec<T> {
    let mut texels = vec![T::default(); size.element_product() as usize];
    texels.par_chunks_mut(size.x as usize).zip(0..size.y as i32).for_each(|(row, y)| {
        row.iter_mut().zip(0..).for_each(|(value, x)| *value = texel(IVec2::new(x, y)));
    });
    texels
}
