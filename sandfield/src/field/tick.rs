//! Records one tick: edits, the steps, and the weather when it is due.

use super::buffers::SUBSTEP_STRIDE;
use super::{Field, new_state};
use crate::edge::{Edge, MOST_SAMPLES, wave_table};
use crate::edit::{Edit, EditBatch};
use crate::error::Error;
use crate::gpu::dispatch;
use crate::weather::WEATHER_PERIOD;

impl Field {
    /// Makes up to [`MOST_EDITS`](crate::MOST_EDITS) edits, then advances by a sixtieth of a second.
    ///
    /// If an edit is invalid, nothing is recorded. The cost follows the area that is edited or moving.
    pub fn tick(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        edits: &[Edit],
    ) -> Result<(), Error> {
        let batch = EditBatch::new(edits, &self.scale.grid, self.history.account_names.len())?;
        self.move_stowed(encoder);
        self.upload_edits(encoder, &batch);
        self.upload_waves(encoder);
        let epoch = self.next_epoch();
        self.params.awake_since = std::mem::replace(&mut self.last_tick_epoch, epoch);
        self.params.wake_all = (self.wake_all || !self.sleeping).into();
        // An eighth of a metre is braked on every tick, twice that on every second one, and so on.
        let braked_depth = 1 << (18 + self.history.ticks.trailing_zeros().min(12));
        self.params.braked_depth = if self.material.has_friction() { braked_depth } else { 0 };
        self.params.weather_colour = (self.history.ticks / WEATHER_PERIOD % 2) as u32;

        let mut pass = self.begin(encoder, "sandfield.tick");
        self.record_edits(&mut pass, &batch);
        let kernels = &self.solver.0;
        let tiles = self.scale.grid.tiles();
        pass.set_bind_group(1, &self.buffers.halves[1 - self.current].as_next, &[0]);
        for step in 1..=self.scale.steps_per_tick {
            dispatch(
                &mut pass,
                kernels.step(self.params.tile_run),
                [tiles.x.div_ceil(self.params.tile_run), tiles.y | 1],
            );
            let offset = step % self.scale.steps_per_tick * SUBSTEP_STRIDE;
            pass.set_bind_group(1, &self.half().as_next, &[offset]);
            self.current = 1 - self.current;
            pass.set_bind_group(0, &self.half().as_state, &[]);
        }
        self.history.ticks += 1;
        if self.history.ticks.is_multiple_of(WEATHER_PERIOD) {
            dispatch(&mut pass, &kernels.weather, tiles);
        }

        self.history.state = new_state();
        self.wake_all = false;
        Ok(())
    }

    fn upload_edits(&mut self, encoder: &mut wgpu::CommandEncoder, batch: &EditBatch) {
        let sizes = (size_of_val(batch.edits.as_slice()), size_of_val(batch.words.as_slice()));
        self.edit_buffers.reserve(&self.solver.0, sizes.0 as u64, sizes.1 as u64);
        self.uploader.write(encoder, &self.edit_buffers.edits, 0, &batch.edits);
        self.uploader.write(encoder, &self.edit_buffers.words, 0, &batch.words);
        (self.params.edit_tile_first, self.params.edit_tile_count) =
            (batch.tile_first, batch.tile_count);
        (self.params.transfer_first, self.params.transfer_end) =
            (batch.transfer_first, batch.edits.len() as u32);
    }

    fn upload_waves(&mut self, encoder: &mut wgpu::CommandEncoder) {
        for (side, edge) in self.edges.iter().enumerate() {
            let now = edge.surfaces();
            let table = wave_table(&self.history.sea_surfaces[side], &now);
            self.uploader.write(
                encoder,
                &self.buffers.waves,
                (side * MOST_SAMPLES * 16) as u64,
                &table,
            );
            self.params.edge_samples[side] = now.len() as u32;
            let beyond = if matches!(edge, Edge::Sea { .. }) { 1 } else { 8192 };
            self.params.seas[side] =
                [-beyond, self.params.size[side / 2] as i32 + beyond][side % 2];
            self.history.sea_surfaces[side] = now;
        }
    }

    fn record_edits(&self, pass: &mut wgpu::ComputePass, batch: &EditBatch) {
        if batch.edits.is_empty() {
            return;
        }
        let kernels = &self.solver.0;
        let tiles = [batch.tile_count.min(1 << 15), batch.tile_count.div_ceil(1 << 15)];
        pass.set_bind_group(1, &self.edit_buffers.group, &[]);
        dispatch(pass, &kernels.take, tiles);
        dispatch(pass, &kernels.share_out, [1, 1]);
        if batch.lays_sand {
            dispatch(pass, &kernels.give, tiles);
            dispatch(pass, &kernels.settle, [1, 1]);
        }
    }
}
