//! The beach and its rules. The window and the headless runner drive the same [`World`].

mod answer;
mod climate;
mod count;
mod day;
mod earthworks;
mod grains;
mod history;
mod life;
mod measure;
mod novena;
mod rules;
mod sea;
mod state;
mod tally;
mod tools;
mod toys;

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use sandfield::{Account, AccountId, CubicMetres, Field, Fraction, Grid, Metres};
use serde::{Deserialize, Serialize};

pub use self::answer::Answer;
pub use self::day::Day;
use self::earthworks::Lattice;
use self::grains::Air;
pub use self::history::UNDO_DEPTH;
use self::history::{TideStart, Trappings};
pub use self::measure::{Audit, Ground, Store, Stores};
pub use self::novena::Phase;
use self::rules::Rules;
pub(crate) use self::sea::blank_waves;
pub(crate) use self::state::Moment;
pub use self::state::{Capture, State};
pub use self::toys::Adornment;
use self::toys::Toys;
pub(crate) use self::toys::{Snapshot as ToySnapshot, step_kernel as toy_kernel};
use crate::command::Command;
use crate::content::{BEACH_SIDE_M, Beach, Coast, Mode, Sun, TIDES, Tide, Tool};
use crate::gpu::Gpu;
use crate::heightmap::Heightmap;
use crate::life::{Chart, Life, Untouched};
use crate::replay::Recording;
use crate::threads::at_once;
use crate::{Error, Result};

/// The grids that a beach may have, in cells along a side.
pub const GRID: RangeInclusive<u32> = 64..=4096;

/// Everything that decides how a world begins, but for its grid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// The rules.
    pub mode: Mode,
    /// The first tide, in the Novena.
    pub tide: &'static Tide,
    /// The place.
    pub beach: Beach,
    /// Ground to lay over it. It is too large to be serialised with the rest.
    #[serde(skip)]
    pub heightmap: Option<Heightmap>,
    /// Varies the relief, the rocks and the waves.
    pub seed: u32,
    /// The time of day. Without one, it is the tide's own sun or mid-morning.
    pub hour: Option<f32>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            tide: &TIDES[0],
            beach: Beach::default(),
            heightmap: None,
            seed: 1,
            hour: None,
        }
    }
}

/// Where sand is kept when it is not on the ground.
#[derive(Clone, Copy)]
struct Accounts {
    pail: AccountId,
    mould: AccountId,
    /// Holds a scoop for part of a tick, while it is shared between the mould and the pail.
    scoop: AccountId,
    air: AccountId,
}

const ACCOUNT_NAMES: [&str; 4] = ["pail", "mould", "scoop", "air"];

/// What the next tick has to do.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Errands {
    /// The tools' commands.
    commands: Vec<Command>,
    /// Whether what is in the mould goes back to the pail.
    empty_mould: bool,
    /// The same for the air, whose grains have been dropped.
    empty_air: bool,
}

/// A beach in play. Its state is on the GPU, and only commands and ticks change it.
pub struct World {
    setup: Setup,
    coast: Rc<Coast>,
    lattice: Rc<Lattice>,
    field: Field,
    accounts: Accounts,
    pub(crate) air: Air,
    pub(crate) toys: Toys,
    waves: seafield::Sea,
    rules: Rules,
    untouched: sandfield::Baseline,
    errands: Errands,
    undo: sandfield::Undo<Trappings>,
    tide_start: Option<TideStart>,
    recording: Recording,
    deeds: u64,
    life: Life,
    asked: Option<life::Asked>,
}

impl World {
    /// Lays out a beach of `grid` cells along a side.
    pub fn new(gpu: &Gpu, setup: Setup, grid: u32) -> Result<Self> {
        Self::with_ground(gpu, setup, grid, None)
    }

    /// With a `state`, it has that one's life, and no ground: every cell is about to be replaced.
    fn with_ground(gpu: &Gpu, setup: Setup, grid: u32, state: Option<&State>) -> Result<Self> {
        let grid = beach_grid(grid)?;
        let coast = Coast::inlaid(setup.beach, setup.seed, setup.heightmap);
        let rules = Rules::new(&setup);
        let sea = rules.sea();
        let ground = |point| match state {
            None => coast.untouched(point, sea.level_m),
            Some(_) => sandfield::Column::default(),
        };
        at_once! {
            let field = Field::new(gpu.solver(), grid, ground);
            let waves = sea::chart_waves(&coast, sea, setup.seed);
            let lattice = Lattice::new(&coast);
            let plots = Untouched::new(&coast, sea.level_m);
            let flight = gpu.flight();
            let toys = Toys::new(gpu, gpu.toy_kernel());
        }
        let mut field = field?;
        let life = match state.and_then(|state| state.life.as_ref()) {
            Some(kept) => Life::restore(kept, plots)?,
            None => {
                let saved = |point| state?.sand().probe(point).ok();
                let column = |point| saved(point).unwrap_or_else(|| plots.column(point));
                let chart = Arc::new(Chart::new(sea.level_m, column));
                Life::new(setup.seed, chart, plots, life::outlook(&rules, &setup))?
            }
        };
        let pail = match setup.mode {
            Mode::EndlessSand => Account::bottomless(Fraction(0.66)),
            _ => Account { exposure: 0.4, ..Account::holding(CubicMetres(6.0), Fraction(0.42)) },
        };
        let [pail, mould, scoop, air] = ACCOUNT_NAMES.map(|name| {
            field.open_account(name, if name == "pail" { pail } else { Account::default() })
        });
        let accounts = Accounts { pail: pail?, mould: mould?, scoop: scoop?, air: air? };
        let air = Air::new(flight, &mut field, accounts.air, accounts.pail)?;
        let mut encoder = gpu.encoder();
        let untouched = field.baseline(&mut encoder);
        gpu.queue.submit([encoder.finish()]);
        gpu.check()?;
        Ok(Self {
            setup,
            waves: waves?,
            lattice: Rc::new(lattice),
            coast: Rc::new(coast),
            toys,
            undo: history::empty_undo(&mut field)?,
            field,
            accounts,
            air,
            rules,
            untouched,
            errands: Errands::default(),
            tide_start: None,
            deeds: 0,
            life,
            asked: None,
            recording: Recording::new(grid.size().x),
        })
    }

    /// Carries out a command, with no time passing: a tool's work waits for the next tick. A command
    /// that the rules do not allow just now does nothing.
    pub fn obey(&mut self, encoder: &mut wgpu::CommandEncoder, command: Command) -> Result<()> {
        // When a verdict arrives is no part of a replay, so this must leave no trace.
        if command == Command::NextTide && self.awaits_verdict() {
            return Ok(());
        }
        self.recording.command(command);
        let is_formality =
            matches!(command, Command::Forget | Command::Pace(_) | Command::Begin { .. });
        self.deeds += u64::from(!is_formality);
        self.life.heed(command);
        if let Some(tool) = command.tool() {
            if self.can_use(tool) {
                self.undo.forget_redo();
                self.errands.commands.push(command);
            }
            return Ok(());
        }
        match command {
            Command::Checkpoint => return self.checkpoint(encoder),
            Command::Undo | Command::Redo => return self.step(encoder, command == Command::Undo),
            Command::Retry => return self.retry(encoder),
            Command::Forget => self.undo.forget_all(),
            Command::Begin { .. } if self.phase() == Phase::Briefing => {
                self.keep_tide_start(encoder)?
            }
            _ => {}
        }
        self.rules.obey(command);
        if self.phase() == Phase::Briefing {
            self.tide_start = None;
        }
        self.bring_glims()
    }

    /// [Obeys](Self::obey) `commands`, then records a sixtieth of a second.
    pub fn tick(&mut self, encoder: &mut wgpu::CommandEncoder, commands: &[Command]) -> Result<()> {
        commands.iter().try_for_each(|&command| self.obey(encoder, command))?;
        self.recording.tick();
        let mut edits = self.run_errands(encoder);
        self.rules.advance(&self.setup);
        if !self.allows_undo() {
            self.undo.forget_all();
        }
        self.count_if_due(encoder)?;
        self.follow_rules()?;
        edits.extend(self.spring());
        self.field.tick(encoder, &edits)?;
        self.toys.tick(encoder, &mut self.field);
        self.air.tick(encoder, &mut self.field, self.waves.state().wind)?;
        self.tick_life(encoder)
    }

    fn run_errands(&mut self, encoder: &mut wgpu::CommandEncoder) -> Vec<sandfield::Edit> {
        let Errands { commands, empty_mould, empty_air } = std::mem::take(&mut self.errands);
        let emptied = [(empty_mould, self.accounts.mould), (empty_air, self.accounts.air)];
        let emptied = emptied.into_iter().filter(|&(is_emptied, _)| is_emptied);
        let mut edits: Vec<_> = emptied.map(|(_, account)| self.back_to_pail(account)).collect();
        for command in commands {
            match command {
                Command::Stroke(stroke) => {
                    self.air.stroke(&stroke, self.field.ticks());
                    edits.extend(self.stroke(&stroke))
                }
                Command::Merlon { from, to, radius, base } => {
                    edits.push(self.merlon(from, to, radius, base))
                }
                Command::Adorn(adorning) => self.toys.adorn(encoder, adorning),
                Command::Scoop { cast, at } => edits.extend(self.scoop(cast, at)),
                Command::Refill(cast) => edits.extend(self.refill(cast)),
                Command::TurnOut { cast, at, base, turn } => {
                    edits.push(self.turn_out(cast, at, base, turn))
                }
                _ => {}
            }
        }
        edits
    }

    /// Brings the waves, the material and the weather into line with the rules.
    fn follow_rules(&mut self) -> Result<()> {
        sea::drive_edge(&self.rules, &mut self.waves, &mut self.field)?;
        self.set_climate()
    }

    /// How it began.
    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// Every command that it has been given.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// How many commands that make a game worth saving it has had since it was made or restored.
    pub(crate) fn deeds(&self) -> u64 {
        self.deeds + self.life.changes()
    }

    /// The untouched ground.
    pub fn coast(&self) -> &Coast {
        &self.coast
    }

    pub(crate) fn shared_coast(&self) -> Rc<Coast> {
        self.coast.clone()
    }

    /// The ticks that have been recorded.
    pub fn ticks(&self) -> u64 {
        self.field.ticks()
    }

    /// Where the sun is now.
    pub fn sun(&self) -> Sun {
        self.rules.sun(&self.setup)
    }

    /// Whether a tool has been unlocked.
    pub fn has_tool(&self, tool: Tool) -> bool {
        self.rules.novena().is_none_or(|novena| tool.spec().from_tide <= novena.tide.number)
    }

    /// Whether a tool would work now.
    pub fn can_use(&self, tool: Tool) -> bool {
        self.has_tool(tool) && !matches!(self.phase(), Phase::Briefing | Phase::Over)
    }

    /// The sand and water, for drawing and for queries.
    pub fn field(&self) -> &Field {
        &self.field
    }

    pub(crate) fn refresh_surface(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        surface: &mut sandfield::Surface,
    ) -> Result<()> {
        Ok(surface.update(encoder, &mut self.field)?)
    }

    pub(crate) fn waves(&self) -> &seafield::Sea {
        &self.waves
    }
}

/// The beach, in `cells` along a side.
pub(crate) fn beach_grid(cells: u32) -> Result<Grid> {
    if !GRID.contains(&cells) {
        return Err(Error::Grid(cells));
    }
    Ok(Grid::new(cells, cells, Metres(f64::from(BEACH_SIDE_M) / f64::from(cells)))?)
}

fn metres(value: f32) -> Metres {
    Metres(value.into())
}
