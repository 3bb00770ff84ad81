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

    /// An answer that `poll` gives once it has arrived.
    pub(super) fn polled(poll: impl FnMut() -> Option<Result<T>> + 'static) -> Self {
        Self(Box::new(poll))
    }

    /// Joins this answer with a question's that the field was asked.
    pub(super) fn and<Raw: 'static, Both>(
        self,
        other: sandfield::Pending<Raw>,
        read: impl Fn(T, Raw) -> Both + 'static,
    ) -> Answer<Both> {
        self.join(Answer::new(other, |raw| raw), read)
    }

    /// Joins this answer with another.
    pub(super) fn join<Other: 'static, Both>(
        mut self,
        mut other: Answer<Other>,
        read: impl Fn(T, Other) -> Both + 'static,
    ) -> Answer<Both> {
        let mut arrived = None;
        Answer(Box::new(move || {
            arrived = Some(arrived.take().or_else(&mut self.0)?);
            let (other, own) = (other.0()?, arrived.take()?);
            Some(own.and_then(|own| Ok(read(own, other?))))
        }))
    }

    /// The answer, once, if it has arrived. It never waits.
    pub fn try_take(&mut self) -> Result<Option<T>> {
        self.0().transpose()
    }

    /// Blocks until the answer arrives. Its encoder must have been submitted.
    pub fn wait(self, gpu: &Gpu) -> Result<T> {
        pollster::block_on(self.arrival(gpu))
    }

    /// The same, in a way that a browser allows.
    pub(crate) async fn arrival(mut self, gpu: &Gpu) -> Result<T> {
        loop {
            gpu.finished().await?;
            if let Some(answer) = self.try_take()? {
                return Ok(answer);
            }
        }
    }
}
