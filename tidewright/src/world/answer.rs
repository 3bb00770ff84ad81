//! Figures that are on their way back from the GPU.

use crate::Result;
use crate::gpu::Gpu;

/// A measurement of the world as it was when it was asked for, however late it arrives.
#[must_use = "the answer is lost unless it is taken"]
pub struct Answer<T>(Box<dyn FnMut() -> Option<Result<T>>>);

impl<T: 'static> Answer<T> {
    pub(super) fn new<Raw: 'static>(
        mut pending: sandfield::Pending<Raw>,
        read: impl Fn(Raw) -> T + 'static,
    ) -> Self {
        Self(Box::new(move || Some(pending.try_take()?.map(&read).map_err(Into::into))))
    }

    pub(super) fn of_both<First: 'static, Second: 'static>(
        mut first: sandfield::Pending<First>,
        mut second: sandfield::Pending<Second>,
        read: impl Fn(First, Second) -> T + 'static,
    ) -> Self {
        let mut arrived = None;
        Self(Box::new(move || {
            arrived = Some(arrived.take().or_else(|| first.try_take())?);
            let (second, first) = (second.try_take()?, arrived.take()?);
            Some(first.and_then(|first| Ok(read(first, second?))).map_err(Into::into))
        }))
    }

    /// The answer, once, if it has arrived. It never waits.
    pub fn try_take(&mut self) -> Result<Option<T>> {
        self.0().transpose()
    }

    /// Blocks until the answer arrives. Its encoder must have been submitted.
    pub fn wait(mut self, gpu: &Gpu) -> Result<T> {
        loop {
            gpu.wait()?;
            if let Some(answer) = self.try_take()? {
                return Ok(answer);
            }
        }
    }
}
