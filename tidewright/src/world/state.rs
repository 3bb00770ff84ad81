//! A world's whole state, as a value on the CPU.

use sandfield::Pending;
use serde::{Deserialize, Serialize};
use wgpu::CommandEncoder;

use super::rules::Rules;
use super::{Answer, Errands, Phase, Setup, World, beach_grid, toys};
use crate::content::Mode;
use crate::gpu::Gpu;
use crate::life::Kept;
use crate::replay::Recording;
use crate::{Command, Result};

const MOST_PREPARED_CELLS: usize = 1536 * 1536;

/// The part of a moment that was never on the GPU.
#[derive(Serialize, Deserialize)]
struct Affairs {
    rules: Rules,
    errands: Errands,
}

/// Everything that ticks change.
#[derive(Clone)]
pub(crate) struct Moment {
    pub sand: sandfield::Snapshot,
    pub grains: grains::Snapshot,
    pub toys: toys::Snapshot,
    /// [`Affairs`] as JSON, in which form it can cross threads.
    pub affairs: Vec<u8>,
}

impl Moment {
    fn affairs(&self) -> serde_json::Result<Affairs> {
        serde_json::from_slice(&self.affairs)
    }

    /// Whether this could be a moment of a world that was set up so.
    pub fn check(&self, setup: &Setup) -> std::result::Result<(), String> {
        let Affairs { rules, errands } = self.affairs().map_err(|cause| cause.to_string())?;
        let accounts = self.sand.ledger().accounts;
        if rules.novena().is_some() != Rules::new(setup).novena().is_some() {
            Err("its rules are not those of its mode".into())
        } else if !accounts.iter().map(|account| &account.name).eq(super::ACCOUNT_NAMES) {
            Err("its accounts are not the game's".into())
        } else {
            errands.commands.iter().try_for_each(crate::replay::check_command)
        }
    }

    fn resampled(&self, grid: sandfield::Grid) -> Result<Self> {
        let mut affairs = self.affairs()?;
        affairs.errands.empty_air = true;
        Ok(Self {
            sand: self.sand.resampled(grid)?,
            grains: grains::Snapshot::default(),
            toys: self.toys.clone(),
            affairs: serde_json::to_vec(&affairs)?,
        })
    }
}

/// All that a [`World`] is, but for what could be undone. It needs no GPU.
#[derive(Clone)]
pub struct State {
    pub(crate) setup: Setup,
    pub(crate) untouched: sandfield::Snapshot,
    pub(crate) now: Moment,
    /// What a retry goes back to.
    pub(crate) tide_start: Option<Moment>,
    pub(crate) recording: Recording,
    /// Only a Living Shore has it.
    pub(crate) life: Option<Kept>,
}

impl State {
    /// How the world began.
    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// The same, but with the mode that it is in, and the tide that a tool would next be used in.
    pub fn setup_now(&self) -> Setup {
        let rules = self.now.affairs().ok().map(|affairs| affairs.rules);
        let open = rules.as_ref().and_then(Rules::novena).map(|novena| match novena.phase {
            Phase::Over => novena.tide.next().unwrap_or(novena.tide),
            _ => novena.tide,
        });
        let mode = if self.has_glims() { Mode::LivingShore } else { self.setup.mode };
        Setup { mode, tide: open.unwrap_or(self.setup.tide), ..self.setup }
    }

    /// Whether it is a Living Shore.
    pub fn has_glims(&self) -> bool {
        self.life.is_some()
    }

    /// The sand, the water and the accounts.
    pub fn sand(&self) -> &sandfield::Snapshot {
        &self.now.sand
    }

    /// Cells along a side.
    pub fn grid(&self) -> u32 {
        self.sand().grid().size().x
    }

    /// Every command that led here.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// The same beach on a grid of `cells`, with the same volume of sand. On another grid than its
    /// own, what was in flight goes back to the pail.
    pub fn on_grid(mut self, cells: u32) -> Result<Self> {
        if cells != self.grid() {
            let grid = beach_grid(cells)?;
            self.untouched = self.untouched.resampled(grid)?;
            self.now = self.now.resampled(grid)?;
            self.tide_start = self.tide_start.map(|start| start.resampled(grid)).transpose()?;
            self.recording.change_grid(cells);
        }
        Ok(self)
    }
}

/// A moment on its way back from the GPU.
struct AskedMoment {
    sand: Pending<sandfield::Snapshot>,
    grains: Pending<grains::Snapshot>,
    toys: Pending<toys::Snapshot>,
}

impl AskedMoment {
    fn has_arrived(&mut self) -> bool {
        self.sand.has_arrived() && self.grains.has_arrived() && self.toys.has_arrived()
    }

    fn take(self, affairs: Vec<u8>) -> Result<Moment> {
        let Self { sand, grains, toys } = self;
        Ok(Moment { sand: take(sand)?, grains: take(grains)?, toys: take(toys)?, affairs })
    }
}

fn take<T>(mut arrived: Pending<T>) -> Result<T> {
    Ok(arrived.try_take().expect("it has arrived, and is taken only here")?)
}

/// A [`State`] that has come back from the GPU, and has yet to be copied out of its buffers.
pub struct Capture {
    setup: Setup,
    untouched: Pending<sandfield::Snapshot>,
    now: (AskedMoment, Vec<u8>),
    tide_start: Option<(AskedMoment, Vec<u8>)>,
    recording: Recording,
    life: Option<Kept>,
}

impl Capture {
    /// Copies it out. That takes longer than a frame, so a window does it on another thread.
    pub fn into_state(self) -> Result<State> {
        let moment = |(asked, affairs): (AskedMoment, _)| asked.take(affairs);
        Ok(State {
            setup: self.setup,
            untouched: take(self.untouched)?,
            now: moment(self.now)?,
            tide_start: self.tide_start.map(moment).transpose()?,
            recording: self.recording,
            life: self.life,
        })
    }
}

impl World {
    /// Spares the frames that [`capture`](Self::capture) it, unless the grid is so fine that the
    /// memory matters more.
    pub(crate) fn prepare_captures(&mut self) {
        self.air.pool.prepare_snapshots(&self.field);
        if self.field.grid().cell_count() <= MOST_PREPARED_CELLS {
            self.field.prepare_snapshots();
        }
    }

    /// Asks for the whole state, and changes nothing.
    pub fn capture(&mut self, encoder: &mut CommandEncoder) -> Result<Answer<Capture>> {
        let now = AskedMoment {
            sand: self.field.snapshot(encoder),
            grains: self.air.pool.snapshot(encoder, &self.field),
            toys: self.toys.snapshot(encoder, &self.field),
        };
        let mut affairs =
            vec![Affairs { rules: self.rules.clone(), errands: self.errands.clone() }];
        let tide_start = self.tide_start.as_ref().map(|start| {
            let errands = start.trappings.errands.clone();
            affairs.push(Affairs { rules: start.rules.clone(), errands });
            let asked = AskedMoment {
                sand: self.field.snapshot_of(encoder, &start.field),
                grains: self.air.pool.snapshot_of(encoder, &self.field, &start.trappings.grains),
                toys: start.trappings.toys.snapshot(encoder, &self.field),
            };
            (asked, Vec::new())
        });
        let mut asked = Some(Capture {
            setup: self.setup,
            untouched: self.field.snapshot_of_baseline(encoder, &self.untouched)?,
            now: (now, Vec::new()),
            tide_start,
            recording: self.recording.clone(),
            life: self.life.keep(),
        });
        Ok(Answer::polled(move || {
            let Capture { untouched, now, tide_start, .. } = asked.as_mut()?;
            for ((moment, json), affairs) in std::iter::once(now).chain(tide_start).zip(&affairs) {
                // The rules cannot be written while one of their counts is still on its way.
                *json = moment.has_arrived().then(|| serde_json::to_vec(affairs).ok())??;
            }
            untouched.has_arrived().then(|| asked.take())?.map(Ok)
        }))
    }

    /// A world that goes on from `state` exactly as the one that was captured would, except that it
    /// has nothing to undo.
    pub fn restore(gpu: &Gpu, state: &State) -> Result<Self> {
        let mut world = Self::with_ground(gpu, state.setup, state.grid(), Some(state))?;
        let mut encoder = gpu.encoder();
        world.field.restore(&mut encoder, &state.untouched)?;
        world.untouched = world.field.baseline(&mut encoder);
        if let Some(start) = &state.tide_start {
            world.enter(&mut encoder, start)?;
            world.keep_tide_start(&mut encoder)?;
        }
        world.enter(&mut encoder, &state.now)?;
        world.life.follow(world.ticks());
        world.recording.clone_from(&state.recording);
        // So that a replay, which never stops, has nothing to undo here either.
        world.obey(&mut encoder, Command::Forget)?;
        gpu.queue.submit([encoder.finish()]);
        gpu.check()?;
        Ok(world)
    }

    fn enter(&mut self, encoder: &mut CommandEncoder, moment: &Moment) -> Result<()> {
        self.field.restore(encoder, &moment.sand)?;
        self.air.pool.restore(encoder, &moment.grains)?;
        self.toys.restore(encoder, &moment.toys);
        Affairs { rules: self.rules, errands: self.errands } = moment.affairs()?;
        self.follow_rules()
    }
}
