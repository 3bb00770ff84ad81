//! Small beaches on which nothing is scripted but the starting ground and the water's arrival.
//! The `emergent` example draws them, and the tests measure them.

use sandfield::glam::{Vec2, vec2};
use sandfield::{
    Brush, Column, Config, CubicMetres, Edge, Edit, Error, Fraction, Grid, Headless, Metres,
    QUANTA_PER_METRE, Region, Seconds, Side, Snapshot, TICKS_PER_SECOND, Weather,
};

/// The still sea's level at the top of the tide.
pub const HIGH_WATER: f64 = 0.25;
const DAMP: Fraction = Fraction(0.6);

/// The untouched beach: a slope of 1 in 16 that falls toward +z.
pub fn beach_height(point: Vec2) -> f64 {
    -f64::from(point.y) / 16.0
}

/// Sand raised to or dug down to a height above the untouched beach.
#[derive(Clone, Copy)]
pub struct Work {
    pub height: f64,
    pub packing: f64,
}

/// A beach under a sea that rises in eight seconds and then stays.
pub struct Shore {
    pub field: Headless,
    /// The waves' amplitude, in metres.
    pub swell: f64,
}

impl Shore {
    /// 12 m along the shore and 18 m across it, with `works` saying what is built where.
    pub fn new(
        cell: f64,
        swell: f64,
        works: impl Fn(Vec2) -> Option<Work> + Sync,
    ) -> Result<Self, Error> {
        let grid = Grid::new((12.0 / cell) as u32, (18.0 / cell) as u32, Metres(cell))?;
        let low_water = Metres(-0.3);
        let mut field = Headless::new(grid, |point| {
            let work = works(point).unwrap_or(Work { height: 0.0, packing: 0.0 });
            let sand =
                Column::sand(Metres(beach_height(point) + work.height), Metres(1.5 + work.height));
            let column = sand.with_skin(DAMP, Fraction(work.packing));
            if work.height == 0.0 { column.flooded_to(low_water) } else { column }
        })?;
        field.set_weather(Weather { water_table: Some(low_water), ..Weather::default() })?;
        Ok(Self { field, swell })
    }

    pub fn run(&mut self, seconds: f64) -> Result<Snapshot, Error> {
        let swell = self.swell;
        self.field.run_with(Seconds(seconds), |field, _| {
            let time = field.ticks() as f64 / f64::from(TICKS_PER_SECOND);
            let risen = (time / 8.0).min(1.0);
            let wave = swell * risen * libm::sin(time * std::f64::consts::TAU / 3.5);
            let level = Metres(-0.3 + (HIGH_WATER + 0.3) * risen);
            field.set_edge(
                Side::HighZ,
                Edge::Sea { level, waves: vec![(wave * f64::from(QUANTA_PER_METRE)) as i32] },
            )
        })?;
        self.field.snapshot()
    }

    /// The sand above high water, in cubic metres, within `reach` of a point.
    pub fn standing(&mut self, centre: Vec2, reach: Vec2) -> Result<f64, Error> {
        let region = Region {
            above: Some(Metres(HIGH_WATER + 0.1)),
            ..Region::between(centre - reach, centre + reach)
        };
        let raised = self.field.survey(&region)?.raised;
        Ok(self.field.grid().volume(raised).0)
    }
}

/// A wall 4 m long, 0.8 m thick and 1.2 m high, which stands far above every wave.
pub fn wall(cell: f64, packing: f64) -> Result<Shore, Error> {
    Shore::new(cell, 0.25, |point| {
        (point.x.abs() < 2.0 && point.y.abs() < 0.4).then_some(Work { height: 1.2, packing })
    })
}

/// A packed ring round a courtyard at the origin, which lies below high water.
pub fn ring_wall(cell: f64) -> Result<Shore, Error> {
    Shore::new(cell, 0.1, |point| {
        (2.2..3.2).contains(&point.length()).then_some(Work { height: 1.0, packing: 0.9 })
    })
}

/// Cuts a slot 0.4 m wide through the seaward side of the ring.
pub fn breach(shore: &mut Shore) -> Result<(), Error> {
    let into = shore.field.open_account("spoil", Default::default())?;
    let brush = Brush::line(vec2(0.0, 2.0), vec2(0.0, 3.6), Metres(0.2)).hard();
    shore.field.edit(&[Edit::Carve { brush, to: Metres(-0.1), most: Metres(2.0), into }])
}

/// The centre of a moat above the sea's reach.
pub const MOAT: Vec2 = vec2(0.0, -6.6);

/// That moat, with or without a channel down to the sea.
pub fn moat(cell: f64, channel: bool) -> Result<Shore, Error> {
    Shore::new(cell, 0.0, move |point| {
        let in_moat = (0.8..1.6).contains(&point.distance(MOAT));
        let in_channel = channel && point.x.abs() < 0.4 && (MOAT.y + 1.0..0.0).contains(&point.y);
        (in_moat || in_channel)
            .then_some(Work { height: -beach_height(point) - 0.05, packing: 0.7 })
    })
}

/// Where the tower of the storm scenes stands.
pub const TOWER: Vec2 = vec2(-2.0, -2.0);

/// How long a storm takes to wear away about half of that tower.
pub const STORM_SECONDS: f64 = 28.0;

/// What is built to protect that tower.
#[derive(Clone, Copy, Debug)]
pub struct Defence {
    pub moat: bool,
    pub bank: bool,
    /// How far along the shore the works are from the tower.
    pub aside: f32,
}

impl Defence {
    pub const NONE: Self = Self { moat: false, bank: false, aside: 0.0 };
    pub const MOAT: Self = Self { moat: true, ..Self::NONE };
    pub const BOTH: Self = Self { moat: true, bank: true, aside: 0.0 };
    pub const ASIDE: Self = Self { aside: 5.4, ..Self::BOTH };
}

/// A lightly packed tower in a storm, with a bank and then a moat on its seaward side.
pub fn storm(cell: f64, defence: Defence) -> Result<Shore, Error> {
    Shore::new(cell, 0.3, move |point| {
        let offset = point - TOWER - vec2(defence.aside, 0.0);
        // The bank's ends turn back round the tower.
        let out = offset.y + 0.35 * offset.x * offset.x;
        match out {
            _ if point.distance(TOWER) < 0.8 => Some(Work { height: 1.3, packing: 0.4 }),
            _ if offset.x.abs() > 2.6 => None,
            1.6..2.9 if defence.bank => Some(Work { height: 1.0, packing: 0.95 }),
            _ if defence.moat && (3.5..5.0).contains(&offset.y) => {
                Some(Work { height: -0.7, packing: 0.0 })
            }
            _ => None,
        }
    })
}

/// A hillside of 1 in 8 above a flat at z > 1, with a spring near its top.
pub fn hillside_height(point: Vec2) -> f64 {
    let valley = 0.15 * f64::from(point.x.abs());
    (f64::from(1.0 - point.y) / 8.0).max(0.0) * (1.0 + valley)
}

pub fn hillside(cell: f64) -> Result<Headless, Error> {
    let grid = Grid::new((6.0 / cell) as u32, (10.0 / cell) as u32, Metres(cell))?;
    let config = Config { deepest_water: Metres(0.8), ..grid.into() };
    let mut field = Headless::new(config, |point| {
        Column::sand(Metres(hillside_height(point)), Metres(1.0)).with_skin(DAMP, Fraction(0.0))
    })?;
    for side in [Side::LowX, Side::HighX, Side::HighZ] {
        field.set_edge(side, Edge::Open)?;
    }
    Ok(field)
}

/// Runs the hillside's spring, at 60 litres a second.
pub fn run_spring(field: &mut Headless, seconds: f64) -> Result<Snapshot, Error> {
    let brush = Brush::disc(vec2(0.0, -4.2), Metres(0.25));
    let spring = Edit::Water {
        brush,
        depth: brush.depth_for(CubicMetres(0.06 / f64::from(TICKS_PER_SECOND))),
    };
    field.run_with(Seconds(seconds), |_, edits| {
        edits.push(spring.clone());
        Ok(())
    })?;
    field.snapshot()
}
