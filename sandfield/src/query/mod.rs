//! Questions about a field, answered without waiting.

mod census;
mod pending;
mod pool;
mod probe;
mod ray;
mod survey;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

pub use census::{Census, StateHash};
pub use pending::Pending;
pub(crate) use pool::Pool;
pub(crate) use probe::Corners;
pub use ray::Ray;
pub use survey::{Baseline, Region, Survey};

use crate::column::CellWords;
use crate::error::Error;
use crate::field::Field;
use crate::gpu::{self, STORAGE_USAGE, UNIFORM_USAGE};
use crate::ledger::{LEDGER_OFFSET, LedgerWords};
use crate::solver::Kernels;

/// The most points or rays in one query.
pub const MOST_QUERIES: usize = 4096;

/// `Query` of `shaders/query/query.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(crate) struct Query {
    pub low: [u32; 2],
    pub high: [u32; 2],
    pub count: u32,
    pub since: u32,
    pub above: i32,
    pub reach: i32,
    pub has_baseline: u32,
    pub everything: u32,
}

/// The buffers that a field's queries share.
pub(crate) struct Desk {
    query: wgpu::Buffer,
    questions: wgpu::Buffer,
    answers: wgpu::Buffer,
    group: wgpu::BindGroup,
    pool: Pool,
    /// Apart, so that no query has what a snapshot was promised.
    pub snapshots: Readbacks,
}

fn readback_pool() -> Pool {
    Pool::new("sandfield.readback", wgpu::BufferUsages::MAP_READ)
}

impl Desk {
    pub fn new(kernels: &Kernels) -> Self {
        let device = &kernels.device;
        let query =
            gpu::buffer(device, "sandfield.query", size_of::<Query>() as u64, UNIFORM_USAGE);
        let questions =
            gpu::buffer(device, "sandfield.questions", 24 * MOST_QUERIES as u64, STORAGE_USAGE);
        let answers = gpu::buffer(
            device,
            "sandfield.answers",
            (4 * size_of::<CellWords>() * MOST_QUERIES) as u64,
            STORAGE_USAGE,
        );
        let group = gpu::bind_buffers(
            device,
            "sandfield.query",
            &kernels.layouts.query,
            &[&query, &questions, &answers],
        );
        Self {
            query,
            questions,
            answers,
            group,
            pool: readback_pool(),
            snapshots: Readbacks(readback_pool()),
        }
    }

    /// A bind group with other buffers in place of the shared ones.
    pub fn group_with(
        &self,
        kernels: &Kernels,
        questions: Option<&wgpu::Buffer>,
        answers: Option<&wgpu::Buffer>,
    ) -> wgpu::BindGroup {
        let buffers =
            [&self.query, questions.unwrap_or(&self.questions), answers.unwrap_or(&self.answers)];
        gpu::bind_buffers(&kernels.device, "sandfield.query", &kernels.layouts.query, &buffers)
    }
}

/// Main memory that is [kept for read-backs](Field::prepare_read_backs) whose size varies.
#[derive(Clone)]
pub struct Readbacks(Pool);

impl Readbacks {
    /// As [`Field::read_back`]. It makes a buffer only for a range that none of its own is free for.
    pub fn read<T>(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        field: &Field,
        sources: &[(&wgpu::Buffer, Range<u64>)],
        decode: impl FnOnce(&[&[u8]]) -> Result<T, Error> + Send + Sync + 'static,
    ) -> Pending<T> {
        Pending::new(field.solver.device(), &self.0, encoder, sources, decode)
    }
}

/// One run of a query kernel.
pub(crate) struct Job<'a> {
    pub kernel: fn(&Kernels) -> &wgpu::ComputePipeline,
    pub groups: [u32; 2],
    pub query: Query,
    /// The bindings, if not the desk's own.
    pub bindings: Option<&'a wgpu::BindGroup>,
}

impl Field {
    pub(crate) fn run_job(&mut self, encoder: &mut wgpu::CommandEncoder, job: Job) {
        self.uploader.write(encoder, &self.desk.query, 0, &[job.query]);
        let mut pass = self.begin(encoder, "sandfield.query");
        pass.set_bind_group(1, job.bindings.unwrap_or(&self.desk.group), &[]);
        gpu::dispatch(&mut pass, (job.kernel)(&self.solver.0), job.groups);
    }

    /// Reads byte ranges of your own buffers back, such as the state of an [`exchange`](Self::exchange)
    /// kernel. They need `COPY_SRC`, and `decode` gets them in the same order.
    pub fn read_back<T>(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        sources: &[(&wgpu::Buffer, Range<u64>)],
        decode: impl FnOnce(&[&[u8]]) -> Result<T, Error> + Send + Sync + 'static,
    ) -> Pending<T> {
        Pending::new(&self.solver.0.device, &self.desk.pool, encoder, sources, decode)
    }

    /// Makes now, and keeps, the main memory that a [`snapshot`](Self::snapshot) and a
    /// [baseline's](Self::snapshot_of_baseline) come back through: 48 bytes a cell. A driver can take
    /// longer than a frame to find it.
    pub fn prepare_snapshots(&mut self) {
        let (device, Readbacks(pool)) = (self.solver.device(), &mut self.desk.snapshots);
        pool.reserve(device, 1, size_of::<LedgerWords>() as u64);
        pool.reserve(device, 6, self.buffers.strata.size());
    }

    /// Makes now the main memory to read back `count` ranges at once, of up to so many bytes each.
    pub fn prepare_read_backs(&self, count: usize, bytes: u64) -> Readbacks {
        Readbacks(self.desk.pool.of_one_size(self.solver.device(), count, bytes))
    }

    pub(crate) fn ledger_range(&self) -> (&wgpu::Buffer, Range<u64>) {
        (&self.buffers.books, LEDGER_OFFSET..LEDGER_OFFSET + size_of::<LedgerWords>() as u64)
    }
}
