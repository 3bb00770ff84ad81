//! Lets another crate's kernels move sand between the accounts and the ground.

use super::{Field, new_state};
use crate::account::AccountId;
use crate::error::Error;
use crate::gpu::{self, STORAGE_USAGE, dispatch};

/// Where sand lands until it is laid.
pub(super) struct Inbox {
    buffer: wgpu::Buffer,
    for_absorb: wgpu::BindGroup,
    /// For the caller's kernels, by the half that holds the state.
    for_caller: [wgpu::BindGroup; 2],
}

impl Inbox {
    fn new(field: &Field) -> Self {
        let (device, layouts, buffers) =
            (&field.solver.0.device, &field.solver.0.layouts, &field.buffers);
        let buffer = gpu::buffer(device, "sandfield.inbox", buffers.strata.size(), STORAGE_USAGE);
        let for_caller = buffers.halves.each_ref().map(|half| {
            let bound = [&buffers.params, &half.planes[0], &buffers.books, &buffer];
            gpu::bind_buffers(device, "sandfield.exchange", &layouts.exchange, &bound)
        });
        Self {
            for_absorb: gpu::bind_buffers(device, "sandfield.inbox", &layouts.inbox, &[&buffer]),
            for_caller,
            buffer,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.buffer.size()
    }
}

impl Field {
    /// Allocates the 8 bytes a cell that exchanges need, so that the first one does not have to.
    pub fn prepare_exchange(&mut self) {
        if self.inbox.is_none() {
            self.inbox = Some(Inbox::new(self));
        }
    }

    /// The number by which WGSL knows an account, if it is open on this field.
    pub fn account_index(&self, account: AccountId) -> Result<u32, Error> {
        account.checked(self.history.account_names.len())
    }

    /// As [`exchange`](Self::exchange), for kernels that only read: nothing is laid or settled.
    pub fn observe(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        record: impl FnOnce(&mut wgpu::ComputePass),
    ) {
        record(&mut self.begin_for_caller(encoder, "sandfield.observe").0);
    }

    /// Runs your kernels, which link [`wgsl::EXCHANGE`](crate::wgsl::EXCHANGE), then lays the sand
    /// that they dropped and settles the accounts.
    ///
    /// `record` gets a pass with bind group 1 set. Sand that would rise above
    /// [`HEIGHT_LIMIT`](crate::HEIGHT_LIMIT) goes to `spill`.
    pub fn exchange(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        spill: AccountId,
        record: impl FnOnce(&mut wgpu::ComputePass),
    ) -> Result<(), Error> {
        self.params.spill_account = self.account_index(spill)?;
        let (mut pass, for_absorb) = self.begin_for_caller(encoder, "sandfield.exchange");
        record(&mut pass);

        let kernels = &self.solver.0;
        pass.set_bind_group(0, &self.half().as_state, &[]);
        pass.set_bind_group(1, &for_absorb, &[]);
        dispatch(
            &mut pass,
            &kernels.absorb,
            [self.scale.grid.tiles().element_product().min(kernels.step_groups / 8), 1],
        );
        pass.set_bind_group(1, &self.edit_buffers.group, &[]);
        dispatch(&mut pass, &kernels.settle, [1, 1]);
        self.history.state = new_state();
        Ok(())
    }

    /// A pass with the caller's bind group set, and the group that lays what its kernels drop.
    fn begin_for_caller<'a>(
        &mut self,
        encoder: &'a mut wgpu::CommandEncoder,
        label: &str,
    ) -> (wgpu::ComputePass<'a>, wgpu::BindGroup) {
        self.flush(encoder);
        let inbox = self.inbox.take().unwrap_or_else(|| Inbox::new(self));
        let inbox = self.inbox.insert(inbox);
        let mut pass = gpu::begin(encoder, label);
        pass.set_bind_group(1, &inbox.for_caller[self.current], &[]);
        (pass, inbox.for_absorb.clone())
    }
}
