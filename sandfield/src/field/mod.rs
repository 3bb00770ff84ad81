//! A field: its making, its settings, and keeping the GPU up to date with them.

mod buffers;
mod exchange;
mod tick;

use std::sync::atomic::{AtomicU64, Ordering};

use glam::{UVec2, Vec2};

pub(crate) use buffers::Params;
#[cfg(test)]
pub(crate) use buffers::Substep;
use buffers::{Buffers, EditBuffers, Half};
use exchange::Inbox;

use crate::account::{Account, AccountId, AccountWords, MOST_ACCOUNTS};
use crate::column::Column;
use crate::config::{Config, Scale};
use crate::edge::{Edge, Side};
use crate::error::{Error, check_count, check_length};
use crate::gpu::{self, Uploader};
use crate::grid::Grid;
use crate::ledger::LEDGER_OFFSET;
use crate::material::Material;
use crate::query::Desk;
use crate::rules::Rules;
use crate::snapshot::Planes;
use crate::solver::Solver;
use crate::stow::Porter;
use crate::units::{HEIGHT_LIMIT, MetresPerSecond};
use crate::weather::Weather;

/// The most tiles that one workgroup of a step can look after.
const LONGEST_RUN: u32 = 14;

/// Sand and water on the GPU.
///
/// Calls that take an encoder record into it and never wait. One encoder may hold any number of
/// them; submit the encoders in the order of the calls, and drop none.
pub struct Field {
    pub(crate) solver: Solver,
    pub(crate) scale: Scale,
    pub(crate) buffers: Buffers,
    pub(crate) uploader: Uploader,
    pub(crate) desk: Desk,
    pub(crate) porter: Porter,
    pub(crate) history: History,
    /// Tells this field's marks from another's.
    pub(crate) identity: u64,
    /// The epoch in which the whole state was last replaced.
    pub(crate) replaced_in: u32,
    edit_buffers: EditBuffers,
    inbox: Option<Inbox>,
    /// Which half holds the state.
    current: usize,
    sleeping: bool,
    wake_all: bool,
    last_tick_epoch: u32,
    material: Material,
    weather: Weather,
    edges: [Edge; 4],
    params: Params,
    rules: Rules,
    /// What the GPU has of those two.
    uploaded: Option<(Params, Rules)>,
    /// The last accounts opened, until they are uploaded.
    unwritten_accounts: Vec<AccountWords>,
}

/// The part of a field's state that lives on the CPU.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct History {
    /// Names this state among all the states of all fields, so that a patch can tell where it fits.
    pub state: u64,
    pub ticks: u64,
    pub account_names: Vec<String>,
    /// Each side's sea surface at the end of the last tick.
    pub sea_surfaces: [Vec<i32>; 4],
}

pub(crate) fn new_state() -> u64 {
    static STATES: AtomicU64 = AtomicU64::new(0);
    STATES.fetch_add(1, Ordering::Relaxed)
}

impl Field {
    /// A field of beach sand between walls, with `column` asked about the centre of each cell, on
    /// every core.
    ///
    /// It takes 56 bytes of GPU memory a cell, and 8 more once it [exchanges](Self::exchange) sand.
    pub fn new(
        solver: &Solver,
        config: impl Into<Config>,
        column: impl Fn(Vec2) -> Column + Sync,
    ) -> Result<Self, Error> {
        let config = config.into();
        Self::from_cells(solver, &config, &|cell| column(config.grid.centre_of(cell)))
    }

    /// As [`new`](Self::new), from one column for each cell, by rising x within rows of rising z.
    pub fn from_columns(
        solver: &Solver,
        config: impl Into<Config>,
        columns: &[Column],
    ) -> Result<Self, Error> {
        let config = config.into();
        check_length(columns.len(), config.grid.cell_count())?;
        Self::from_cells(solver, &config, &|cell| columns[config.grid.index_of(cell)])
    }

    fn from_cells(
        solver: &Solver,
        config: &Config,
        column: &(dyn Fn(UVec2) -> Column + Sync),
    ) -> Result<Self, Error> {
        let (kernels, grid, scale) = (&solver.0, config.grid, Scale::new(config)?);
        let limits = kernels.device.limits();
        let largest_plane = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        check_count("cells for this device", grid.cell_count(), (largest_plane / 8) as usize)?;
        let tile_run =
            grid.tiles().element_product().div_ceil(kernels.step_groups).min(LONGEST_RUN);
        // The step is compiled now, rather than in the middle of a frame.
        let planes = gpu::both(|| kernels.step(tile_run), || Planes::encode(column, &scale)).1?;
        let (material, weather) = (Material::default(), Weather::default());
        Ok(Self {
            solver: solver.clone(),
            scale,
            buffers: Buffers::new(kernels, &scale, &planes),
            uploader: Uploader::new(&kernels.device),
            desk: Desk::new(kernels),
            porter: Porter::new(&kernels.device),
            history: History { state: new_state(), ..History::default() },
            identity: new_state(),
            replaced_in: 0,
            edit_buffers: EditBuffers::new(kernels, 0, 0),
            inbox: None,
            current: 0,
            sleeping: config.sleeping,
            wake_all: true,
            last_tick_epoch: 1,
            material,
            weather,
            edges: Default::default(),
            params: Params {
                size: grid.size().into(),
                tiles: grid.tiles().into(),
                cell: grid.cell().quanta(),
                epoch: 1,
                tile_run,
                ..Params::default()
            },
            rules: Rules::new(&scale, &material, &weather),
            uploaded: None,
            unwritten_accounts: Vec::new(),
        })
    }

    /// The solver that this field runs on.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The cells.
    pub fn grid(&self) -> Grid {
        self.scale.grid
    }

    /// How many ticks have been recorded.
    pub fn ticks(&self) -> u64 {
        self.history.ticks
    }

    /// How many steps a tick takes, which follows from the cell size and [`Config::deepest_water`].
    pub fn steps_per_tick(&self) -> u32 {
        self.scale.steps_per_tick
    }

    /// The speed along an axis that water cannot pass: 7/16 of a cell a step.
    pub fn top_speed(&self) -> MetresPerSecond {
        MetresPerSecond(self.scale.top_speed())
    }

    /// The GPU memory that the state takes, in bytes.
    pub fn gpu_bytes(&self) -> u64 {
        self.buffers.bytes() + self.inbox.as_ref().map_or(0, Inbox::bytes)
    }

    /// What the ground is made of.
    pub fn material(&self) -> Material {
        self.material
    }

    /// Changes the material from the next tick on.
    pub fn set_material(&mut self, material: Material) -> Result<(), Error> {
        material.validate()?;
        self.wake_all |= material != self.material;
        self.material = material;
        self.rules = Rules::new(&self.scale, &self.material, &self.weather);
        Ok(())
    }

    /// The sun, rain and ground water.
    pub fn weather(&self) -> Weather {
        self.weather
    }

    /// Changes the weather from the next tick on. It is cheap enough to call on every tick.
    pub fn set_weather(&mut self, weather: Weather) -> Result<(), Error> {
        weather.validate()?;
        self.weather = weather;
        self.rules = Rules::new(&self.scale, &self.material, &self.weather);
        Ok(())
    }

    /// Changes one side from the next tick on. To drive waves, call it before every tick.
    pub fn set_edge(&mut self, side: Side, edge: Edge) -> Result<(), Error> {
        edge.validate()?;
        let side = side as usize;
        let (kind, level) = edge.words();
        self.wake_all |= kind != self.params.edge_kinds[side];
        (self.params.edge_kinds[side], self.params.edge_levels[side]) = (kind, level);
        self.edges[side] = edge;
        Ok(())
    }

    /// Opens an account under a new name. What it starts with joins the field's total.
    pub fn open_account(&mut self, name: &str, account: Account) -> Result<AccountId, Error> {
        let index = self.history.account_names.len();
        check_count("accounts", index + 1, MOST_ACCOUNTS)?;
        if self.account_named(name).is_some() {
            return Err(Error::DuplicateAccount(name.to_owned()));
        }
        self.unwritten_accounts.push(AccountWords::encode(&account, &self.scale.grid)?);
        self.history.account_names.push(name.to_owned());
        self.history.state = new_state();
        Ok(AccountId(index as u32))
    }

    /// The account that was opened under `name`.
    pub fn account_named(&self, name: &str) -> Option<AccountId> {
        self.history
            .account_names
            .iter()
            .position(|open| open == name)
            .map(|index| AccountId(index as u32))
    }

    pub(crate) fn half(&self) -> &Half {
        &self.buffers.halves[self.current]
    }

    /// The buffers that hold the state now, in the order of `Planes`.
    pub(crate) fn planes(&self) -> [&wgpu::Buffer; 4] {
        let [columns, faces, skins] = &self.half().planes;
        [columns, faces, skins, &self.buffers.strata]
    }

    /// Starts an epoch: a tile that changes from now on is stamped with it or a later one.
    pub(crate) fn next_epoch(&mut self) -> u32 {
        self.params.epoch = self.params.epoch.wrapping_add(1);
        self.params.epoch
    }

    /// Takes on the CPU's part of a state whose GPU part is being written.
    pub(crate) fn adopt(&mut self, history: &History) {
        self.history.clone_from(history);
        self.unwritten_accounts.clear();
        // Settings are not part of a state, so what was at rest then may not be now.
        self.wake_all = true;
    }

    /// Notes that cells have been written outside a tick.
    pub(crate) fn rewritten(&mut self) {
        (self.history.state, self.wake_all) = (new_state(), true);
    }

    /// The still level of the highest sea; with none, a height below all ground.
    pub(crate) fn sea_level(&self) -> i32 {
        let levels = self.edges.iter().filter_map(|edge| match edge {
            Edge::Sea { level, .. } => Some(level.quanta()),
            Edge::Wall | Edge::Open => None,
        });
        levels.max().unwrap_or(-HEIGHT_LIMIT.quanta())
    }

    /// Uploads whatever has changed on the CPU, and begins a pass with the state as bind group 0.
    pub(crate) fn begin<'a>(
        &mut self,
        encoder: &'a mut wgpu::CommandEncoder,
        label: &str,
    ) -> wgpu::ComputePass<'a> {
        self.flush(encoder);
        let mut pass = gpu::begin(encoder, label);
        pass.set_bind_group(0, &self.half().as_state, &[]);
        pass
    }

    pub(crate) fn flush(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let open = self.history.account_names.len();
        self.params.account_count = open as u32;
        if self.uploaded.is_none_or(|(params, _)| params != self.params) {
            self.uploader.write(encoder, &self.buffers.params, 0, &[self.params]);
        }
        if self.uploaded.is_none_or(|(_, rules)| rules != self.rules) {
            self.uploader.write(encoder, &self.buffers.rules, 0, &[self.rules]);
        }
        self.uploaded = Some((self.params, self.rules));
        let offset = (open - self.unwritten_accounts.len()) * size_of::<AccountWords>();
        self.uploader.write(
            encoder,
            &self.buffers.books,
            LEDGER_OFFSET + offset as u64,
            &self.unwritten_accounts,
        );
        self.unwritten_accounts.clear();
        self.uploader.finish(encoder);
    }
}
