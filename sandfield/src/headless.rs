//! A field that owns its device and blocks, for tests, tools and first programs.

use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use glam::Vec2;

use crate::column::Column;
use crate::config::Config;
use crate::edit::Edit;
use crate::error::{Error, check_range};
use crate::field::Field;
use crate::query::{Census, Pending, Region, Survey};
use crate::snapshot::Snapshot;
use crate::solver::Solver;
use crate::units::{Seconds, TICKS_PER_SECOND};

/// Work is submitted in batches of about this many cell steps: small enough for a desktop's watchdog.
const BATCH_CELL_STEPS: usize = 1 << 26;
const BATCH_TICKS: usize = 64;

/// A [`Field`] that submits its own work and waits for its answers.
///
/// It dereferences to the field, for settings and accounts. All of them share one device, which is
/// opened on first use, on the adapter that wgpu's environment variables choose.
#[derive(Debug)]
pub struct Headless {
    field: Field,
    queue: wgpu::Queue,
}

impl Headless {
    /// As [`Field::new`].
    pub fn new(
        config: impl Into<Config>,
        column: impl Fn(Vec2) -> Column + Sync,
    ) -> Result<Self, Error> {
        let (solver, queue) = shared_device()?;
        Ok(Self { field: Field::new(&solver, config, column)?, queue })
    }

    /// As [`Field::from_columns`].
    pub fn from_columns(config: impl Into<Config>, columns: &[Column]) -> Result<Self, Error> {
        let (solver, queue) = shared_device()?;
        Ok(Self { field: Field::from_columns(&solver, config, columns)?, queue })
    }

    /// Wraps a field on your own device.
    pub fn wrap(field: Field, queue: &wgpu::Queue) -> Self {
        Self { field, queue: queue.clone() }
    }

    /// Makes some edits and runs one tick.
    pub fn edit(&mut self, edits: &[Edit]) -> Result<(), Error> {
        self.record(|field, encoder| field.tick(encoder, edits))
    }

    /// Runs for up to a year, to the nearest tick.
    pub fn run(&mut self, duration: Seconds) -> Result<(), Error> {
        self.run_with(duration, |_, _| Ok(()))
    }

    /// As [`run`](Self::run), calling `prepare` before each tick to change settings and to push that tick's edits.
    pub fn run_with(
        &mut self,
        duration: Seconds,
        mut prepare: impl FnMut(&mut Field, &mut Vec<Edit>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let seconds = check_range("duration in seconds", duration.0, 0.0, 366.0 * 86_400.0)?;
        let mut left = (seconds * f64::from(TICKS_PER_SECOND)).round() as usize;
        let tick_cost = self.grid().cell_count() * self.steps_per_tick() as usize;
        let batch = (BATCH_CELL_STEPS / tick_cost).clamp(1, BATCH_TICKS);
        let mut edits = Vec::new();
        while left > 0 {
            let ticks = left.min(batch);
            left -= ticks;
            self.record(|field, encoder| {
                (0..ticks).try_for_each(|_| {
                    edits.clear();
                    prepare(field, &mut edits)?;
                    field.tick(encoder, &edits)
                })
            })?;
        }
        Ok(())
    }

    /// As [`Field::census`].
    pub fn census(&mut self) -> Result<Census, Error> {
        self.ask(|field, encoder| Ok(field.census(encoder)))
    }

    /// As [`Field::snapshot`].
    pub fn snapshot(&mut self) -> Result<Snapshot, Error> {
        self.ask(|field, encoder| Ok(field.snapshot(encoder)))
    }

    /// As [`Field::restore`].
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        self.record(|field, encoder| field.restore(encoder, snapshot))
    }

    /// As [`Field::probe`], for one point.
    pub fn probe(&mut self, point: Vec2) -> Result<Column, Error> {
        Ok(self.ask(|field, encoder| field.probe(encoder, &[point]))?[0])
    }

    /// As [`Field::survey`].
    pub fn survey(&mut self, region: &Region) -> Result<Survey, Error> {
        self.ask(|field, encoder| field.survey(encoder, region))
    }

    /// Makes any query, and waits for its answer.
    pub fn ask<T>(
        &mut self,
        query: impl FnOnce(&mut Field, &mut wgpu::CommandEncoder) -> Result<Pending<T>, Error>,
    ) -> Result<T, Error> {
        self.record(query)?.wait(self.field.solver.device())
    }

    /// The queue of the field's device, for drawing it.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// Makes any calls that take an encoder, submits them, and waits until they have run.
    pub fn record<T>(
        &mut self,
        calls: impl FnOnce(&mut Field, &mut wgpu::CommandEncoder) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let device = self.field.solver.device().clone();
        let mut encoder = device.create_command_encoder(&Default::default());
        // What was recorded before an error has happened as far as the field knows, so it must run.
        let result = calls(&mut self.field, &mut encoder);
        let submission_index = Some(self.queue.submit([encoder.finish()]));
        device
            .poll(wgpu::PollType::Wait { submission_index, timeout: None })
            .map_err(|error| Error::DeviceLost(error.to_string()))?;
        result
    }
}

impl Deref for Headless {
    type Target = Field;
    fn deref(&self) -> &Field {
        &self.field
    }
}

impl DerefMut for Headless {
    fn deref_mut(&mut self) -> &mut Field {
        &mut self.field
    }
}

fn shared_device() -> Result<(Solver, wgpu::Queue), Error> {
    static SHARED: OnceLock<Result<(Solver, wgpu::Queue), Error>> = OnceLock::new();
    SHARED
        .get_or_init(|| {
            pollster::block_on(open_device()).map_err(|cause| Error::NoAdapter(cause.to_string()))
        })
        .clone()
}

async fn open_device() -> Result<(Solver, wgpu::Queue), Box<dyn std::error::Error>> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let power_preference =
        wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
    let adapter = instance
        .request_adapter(&wgpu::RequestAdapterOptions { power_preference, ..Default::default() })
        .await?;
    let (device, queue) = adapter.request_device(&Default::default()).await?;
    Ok((Solver::new(&device), queue))
}
