//! Works out the texels of a texture on every core.

use glam::{IVec2, UVec2};

/// `texel` at each place, row by row.
pub(super) fn fill<T: Clone + Default + Send>(
    size: UVec2,
    texel: impl Fn(IVec2) -> T + Sync,
) -> Vec<T> {
    let mut texels = vec![T::default(); size.element_product() as usize];
    let rows = std::sync::Mutex::new(texels.chunks_mut(size.x as usize).zip(0..));
    let fill_rows = || {
        while let Some((row, y)) = rows.lock().ok().and_then(|mut rows| rows.next()) {
            row.iter_mut().zip(0..).for_each(|(value, x)| *value = texel(IVec2::new(x, y)));
        }
    };
    // A browser reports no parallelism, and so starts no thread.
    std::thread::scope(|scope| {
        for _ in 1..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(fill_rows);
        }
        fill_rows();
    });
    texels
}
