//! The beach and its rules. The window and the headless runner drive the same [`World`].

mod answer;
mod grains;
mod measure;
mod novena;
mod sea;
mod tools;
mod toys;

use std::ops::RangeInclusive;

use glam::Vec2;
use sandfield::{
    Account, AccountId, Column, CubicMetres, Field, Fraction, Grid, Metres, PerSecond, Solver,
    Weather,
};

pub use self::answer::Answer;
use self::grains::Air;
pub use self::measure::{Audit, Ground, Store, Stores};
use self::novena::Novena;
pub use self::novena::{Phase, Verdict};
use self::sea::Tides;
pub use self::toys::Adornment;
use self::toys::Toys;
use crate::command::{Command, Stroke};
use crate::content::{BEACH_SIDE_M, Beach, Coast, Mode, SeaState, Sun, TIDES, Tide, Tool};
use crate::gpu::Gpu;
use crate::noise::{lerp, smoothstep};
use crate::{Error, Result};

/// The grids that a beach may have, in cells along a side.
pub const GRID: RangeInclusive<u32> = 64..=4096;

/// Everything that decides how a world begins, but for its grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    /// The rules.
    pub mode: Mode,
    /// The first tide, in the Novena.
    pub tide: &'static Tide,
    /// The place.
    pub beach: Beach,
    /// Varies the relief, the rocks and the waves.
    pub seed: u32,
    /// The time of day, which stands still. Without one, it is the tide's own sun or mid-morning.
    pub hour: Option<f32>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            tide: &TIDES[0],
            beach: Beach::default(),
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
}

/// A beach in play. Its state is on the GPU, and only [`tick`](Self::tick) changes it.
pub struct World {
    setup: Setup,
    coast: Coast,
    field: Field,
    accounts: Accounts,
    pub(crate) air: Air,
    pub(crate) toys: Toys,
    /// Where a tool last worked the sand, and on which tick.
    worked: Option<(Vec2, u64)>,
    tides: Tides,
    novena: Option<Novena>,
    untouched: sandfield::Baseline,
    /// Edits that one tick has left for the next.
    carried_over: Vec<sandfield::Edit>,
}

impl World {
    /// Lays out a beach of `grid` cells along a side.
    pub fn new(gpu: &Gpu, setup: Setup, grid: u32) -> Result<Self> {
        if !GRID.contains(&grid) {
            return Err(Error::Grid(grid));
        }
        let coast = Coast::new(setup.beach, setup.seed);
        let novena = (setup.mode == Mode::Novena).then(|| Novena::new(setup.tide));
        let sea = novena.as_ref().map_or(setup.beach.resting_sea(), Novena::sea);
        let grid = Grid::new(grid, grid, Metres(f64::from(BEACH_SIDE_M) / f64::from(grid)))?;
        let mut field = Field::new(&Solver::new(&gpu.device), grid, |point| {
            untouched_column(&coast, point, sea.level_m)
        })?;
        let pail = match setup.mode {
            Mode::EndlessSand => Account::bottomless(Fraction(0.66)),
            _ => Account { exposure: 1.4, ..Account::holding(CubicMetres(6.0), Fraction(0.42)) },
        };
        let accounts = Accounts {
            pail: field.open_account("pail", pail)?,
            mould: field.open_account("mould", Account::default())?,
            scoop: field.open_account("scoop", Account::default())?,
        };
        let in_flight = field.open_account("air", Account::default())?;
        let air = Air::new(&mut field, in_flight, accounts.pail)?;
        let mut encoder = gpu.encoder();
        let untouched = field.baseline(&mut encoder);
        gpu.queue.submit([encoder.finish()]);
        gpu.check()?;
        let tides = Tides::new(&coast, sea, setup.seed)?;
        Ok(Self {
            setup,
            coast,
            toys: Toys::new(&field),
            worked: None,
            field,
            accounts,
            air,
            tides,
            novena,
            untouched,
            carried_over: Vec::new(),
        })
    }

    /// Carries out `commands`, then records a sixtieth of a second. A command that the rules do not
    /// allow just now does nothing.
    pub fn tick(&mut self, encoder: &mut wgpu::CommandEncoder, commands: &[Command]) -> Result<()> {
        let mut edits = std::mem::take(&mut self.carried_over);
        for &command in commands {
            if let Command::Stroke(Stroke { to: at, .. })
            | Command::Scoop { at, .. }
            | Command::TurnOut { at, .. } = command
            {
                self.worked = Some((at.get(), self.ticks()));
            }
            match command {
                Command::Stroke(stroke) if self.has_tool(stroke.tool) => {
                    self.air.stroke(&stroke, self.field.ticks());
                    edits.extend(self.stroke(&stroke))
                }
                Command::Adorn(adorning) if self.has_tool(Tool::Adorn) => {
                    self.toys.adorn(encoder, adorning)
                }
                Command::Stroke(_) | Command::Adorn(_) => {}
                Command::Scoop { cast, at } => edits.extend(self.scoop(cast, at)),
                Command::Refill(cast) => edits.extend(self.refill(cast)),
                Command::TurnOut { cast, at, base, turn } => {
                    edits.push(self.turn_out(cast, at, base, turn))
                }
                Command::Sea { level, swell, over } => self.tides.steer(level, swell, over),
                Command::CallTide => self.novena.iter_mut().for_each(Novena::call_tide),
                Command::BeginTide(tide) => {
                    self.novena.iter_mut().for_each(|novena| novena.begin(tide))
                }
            }
        }
        self.advance_novena(encoder)?;
        self.tides.advance(self.novena.as_ref().map(Novena::sea), &mut self.field)?;
        self.field.set_weather(self.weather())?;
        self.field.tick(encoder, &edits)?;
        self.toys.tick(encoder, &mut self.field);
        self.air.tick(encoder, &mut self.field, self.tides.waves().state().wind)
    }

    fn weather(&self) -> Weather {
        // Ground water lags far behind a flood, or no wall could keep a courtyard dry.
        let low_water_m = self
            .novena
            .as_ref()
            .map_or(self.setup.beach.resting_sea().level_m, |novena| novena.tide.low_m);
        Weather {
            drying: PerSecond(
                lerp(0.002, 0.0085, smoothstep(0.0, 66.0, self.sun().elevation)).into(),
            ),
            water_table: Some(metres(low_water_m.min(self.sea().level_m))),
            ..Weather::default()
        }
    }

    /// How it began.
    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// The untouched ground.
    pub fn coast(&self) -> &Coast {
        &self.coast
    }

    /// The ticks that have been recorded.
    pub fn ticks(&self) -> u64 {
        self.field.ticks()
    }

    /// The sea's level and swell now.
    pub fn sea(&self) -> SeaState {
        self.tides.state()
    }

    /// Where the sun is now.
    pub fn sun(&self) -> Sun {
        match (self.setup.hour, &self.novena) {
            (None, Some(novena)) => novena.sun(),
            (hour, _) => Sun::at_hour(hour.unwrap_or(9.5)),
        }
    }

    /// Whether a tool may be used yet.
    pub fn has_tool(&self, tool: Tool) -> bool {
        self.novena.as_ref().is_none_or(|novena| tool.spec().from_tide <= novena.tide.number)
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

    /// Where a tool has worked in the last so many ticks.
    pub(crate) fn worked_within(&self, ticks: u64) -> Option<Vec2> {
        self.worked.filter(|&(_, tick)| self.ticks().abs_diff(tick) <= ticks).map(|(at, _)| at)
    }

    pub(crate) fn waves(&self) -> &seafield::Sea {
        self.tides.waves()
    }
}

fn metres(value: f32) -> Metres {
    Metres(value.into())
}

/// Loose sand: soaked at the water's edge, damp where the last tide lay, and dry above.
fn untouched_column(coast: &Coast, point: Vec2, sea_level_m: f32) -> Column {
    let ground = coast.column(point);
    let above_sea_m = ground.hardpack_m + ground.sand_m - sea_level_m;
    let damp_m = coast.beach().damp_height_m();
    let moisture = lerp(0.08, 0.62, smoothstep(damp_m, 0.5 * damp_m, above_sea_m))
        + 0.375 * smoothstep(0.16, 0.0, above_sea_m);
    let column =
        Column { bed: metres(ground.hardpack_m), sand: metres(ground.sand_m), ..Column::default() };
    column.with_skin(Fraction(moisture.into()), Fraction(0.0)).flooded_to(metres(sea_level_m))
}
