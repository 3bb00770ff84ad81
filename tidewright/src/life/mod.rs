//! What lives on the beach: crabs and gulls everywhere, and glims on a Living Shore.
//! `docs/living-shore.md` is the reference.
//!
//! It reads a coarse copy of the ground and the water, and feeds nothing back.

mod absence;
mod chart;
mod kept;
mod lie;
mod strand;

use std::sync::Arc;

use glam::Vec2;
use shorelife::shoreline::{Beachcombing, Shoreline};
use shorelife::{Blueprint, Command, Error, Snapshot, View, name};

pub use self::absence::{Absence, MOST_AWAY};
pub(crate) use self::chart::{Chart, FINE, Mesh, Sounding};
pub(crate) use self::kept::Kept;
use self::lie::Lie;
pub(crate) use self::lie::Untouched;
use self::strand::Strand;
pub(crate) use self::strand::{Outlook, WARNING_TICKS};
use crate::clock::TICK_RATE;
use crate::content::{BEACH_SIDE_M, Beach};

/// The length of `shorelife`'s unit.
pub const PACE_M: f32 = 0.375;
/// The world's ticks to one of the shore's.
pub const TICKS_A_STEP: u64 = TICK_RATE as u64 / shorelife::TICK_RATE as u64;
/// On so small a shore, the island's numbers of grazers would crowd the glims out.
const WILDLIFE: f32 = 0.4;

/// The x and z of a point of the shore.
pub fn to_metres(paces: Vec2) -> Vec2 {
    paces * PACE_M - 0.5 * BEACH_SIDE_M
}

/// The other way.
pub fn to_paces(metres: Vec2) -> Vec2 {
    (metres + 0.5 * BEACH_SIDE_M) / PACE_M
}

/// The shore's last two ticks, to draw between.
#[derive(Clone, Copy, Debug)]
pub struct Views<'a> {
    /// The earlier.
    pub before: &'a View,
    /// The later.
    pub now: &'a View,
    /// How far the world's time is from one to the other, from 0 to 1.
    pub share: f32,
}

/// The creatures of a [`World`](crate::World), which steps them. Undo does not touch them.
pub struct Life {
    shore: shorelife::World,
    chart: Arc<Chart>,
    untouched: Untouched,
    /// Only glims need it.
    lie: Option<Arc<Lie>>,
    outlook: Outlook,
    /// Where a tool has worked since the last step.
    tool: Option<Vec2>,
    views: [View; 2],
    share: f32,
    fallback: Option<Arc<Snapshot>>,
    absence: Option<Absence>,
    /// How often it has been changed by anything but the world's ticks.
    changes: u64,
}

/// Glims come with their tide. The plain beach is for experiments, and has no crabs or gulls.
fn modules(outlook: &Outlook) -> Vec<Blueprint> {
    let mut modules = Vec::new();
    if outlook.tide.is_some() {
        modules.extend(shorelife::standard_modules());
        modules.push(Blueprint::of::<Beachcombing>());
    }
    modules.extend((outlook.beach != Beach::Plain).then(Blueprint::of::<Shoreline>));
    modules
}

impl Life {
    /// `make` is given the habitat and the modules.
    fn with_shore(
        (chart, untouched, outlook): (Arc<Chart>, Untouched, Outlook),
        tick: u64,
        make: impl FnOnce(Box<Strand>, &[Blueprint]) -> Result<shorelife::World, Error>,
    ) -> Result<Self, Error> {
        let lie = outlook.tide.map(|_| Arc::new(Lie::new(&chart, &untouched, outlook.beach)));
        let strand = Strand::new(chart.clone(), lie.clone(), outlook, tick);
        let shore = make(Box::new(strand), &modules(&outlook))?;
        let (views, share, changes) = ([shore.view(), shore.view()], 0.0, 0);
        let (tool, fallback, absence) = (None, None, None);
        Ok(Self {
            shore,
            chart,
            untouched,
            lie,
            outlook,
            tool,
            views,
            share,
            fallback,
            absence,
            changes,
        })
    }

    pub(crate) fn new(
        seed: u32,
        chart: Arc<Chart>,
        untouched: Untouched,
        outlook: Outlook,
    ) -> Result<Self, Error> {
        Self::with_shore((chart, untouched, outlook), 0, |strand, modules| {
            let mut shore = shorelife::World::new(seed.into(), strand, modules)?;
            if outlook.tide.is_some() {
                let (module, key) = (name!("wildlife"), name!("numbers"));
                shore.command(&Command::Set { module, key, value: WILDLIFE.into() })?;
            }
            Ok(shore)
        })
    }

    /// Begins again on the same ground, with glims if the outlook has their tide.
    pub(crate) fn begin_again(&mut self, seed: u32, outlook: Outlook) -> Result<(), Error> {
        *self = Self::new(seed, self.chart.clone(), self.untouched.clone(), outlook)?;
        Ok(())
    }

    /// The creatures and their rules.
    pub fn shore(&self) -> &shorelife::World {
        &self.shore
    }

    /// The same, to change between two of its ticks.
    pub fn shore_mut(&mut self) -> &mut shorelife::World {
        self.changes += 1;
        self.tell_habitat(self.outlook, self.shore.ticks());
        &mut self.shore
    }

    /// Whether this is a Living Shore.
    pub fn has_glims(&self) -> bool {
        self.lie.is_some()
    }

    /// Carries out a watcher's command. Before an install, it keeps a [fallback](Self::fallback).
    pub fn obey(&mut self, command: Command) -> Result<(), Error> {
        let before = matches!(command, Command::Install { .. }).then(|| self.shore.snapshot());
        self.shore_mut().command(&command)?;
        before.into_iter().for_each(|before| self.keep_fallback(before));
        Ok(())
    }

    /// What to draw.
    pub fn views(&self) -> Views<'_> {
        Views { before: &self.views[0], now: &self.views[1], share: self.share }
    }

    /// The height of the ground at an x and z, as the creatures know it.
    pub fn ground_m(&self, point: Vec2) -> f32 {
        self.chart.ground_m(point)
    }

    /// Keeps the snapshot that was taken before an install, in saves too.
    pub fn keep_fallback(&mut self, snapshot: Snapshot) {
        (self.fallback, self.changes) = (Some(Arc::new(snapshot)), self.changes + 1);
    }

    /// That snapshot.
    pub fn fallback(&self) -> Option<&Snapshot> {
        self.fallback.as_deref()
    }

    /// Goes back to it, if there is one. The sand stays as it is.
    pub fn fall_back(&mut self) -> Result<(), Error> {
        let Some(snapshot) = &self.fallback else { return Ok(()) };
        let strand = Box::new(self.strand(self.outlook, snapshot.tick()));
        self.shore = shorelife::World::restore(snapshot, strand, &modules(&self.outlook))?;
        (self.fallback, self.absence) = (None, None);
        self.cut();
        Ok(())
    }

    pub(crate) fn changes(&self) -> u64 {
        self.changes
    }

    pub(crate) fn chart(&self) -> &Chart {
        &self.chart
    }

    /// Has the ground that a command may change read again soon.
    pub(crate) fn heed(&mut self, command: crate::Command) {
        use crate::Command::{Redo, Retry, Scoop, Stroke, TurnOut, Undo};
        let (at, radius_m) = match command {
            Stroke(stroke) => (stroke.to.get(), stroke.radius.get()),
            Scoop { at, cast } | TurnOut { at, cast, .. } => (at.get(), 1.5 * cast.radius.get()),
            Undo | Redo | Retry => return self.chart_mut().doubt_all_work(),
            _ => return,
        };
        self.chart_mut().disturb(at, radius_m);
        self.tool = Some(at);
    }

    pub(crate) fn chart_mut(&mut self) -> &mut Chart {
        Arc::make_mut(&mut self.chart)
    }

    /// Takes in what stands at a sounding's points.
    pub(crate) fn take_in(&mut self, sounding: &Sounding, columns: &[sandfield::Column]) {
        let has_moved = self.chart_mut().take_in(sounding, columns);
        if let Some(lie) = self.lie.as_mut().filter(|_| has_moved) {
            *lie = Arc::new(Lie::new(&self.chart, &self.untouched, self.outlook.beach));
        }
    }

    /// Tells the gulls where toys stand.
    pub(crate) fn set_toys(&mut self, feet: impl Iterator<Item = Vec2>) {
        let feet: Vec<_> = feet.map(|foot| self.shore.context().inside(to_paces(foot))).collect();
        if self.shore.module::<Shoreline>().is_some_and(|shoreline| shoreline.clutter() != feet) {
            // This and a tool's are refused only where there are no gulls to tell.
            _ = self.shore.command(&Shoreline::set_clutter(&feet));
        }
    }

    /// Takes note of the world's tick. The answer is whether a step is due.
    pub(crate) fn follow(&mut self, tick: u64) -> bool {
        self.share = (tick % TICKS_A_STEP) as f32 / TICKS_A_STEP as f32;
        tick.is_multiple_of(TICKS_A_STEP)
    }

    /// Lets one of the shore's ticks pass, in step with the world.
    pub(crate) fn step(&mut self, outlook: Outlook) {
        if let Some(point) = self.tool.take() {
            _ = self.shore.command(&Shoreline::disturb(to_paces(point)));
        }
        self.outlook = outlook;
        self.tick(outlook);
        self.views.swap(0, 1);
        self.views[1] = self.shore.view();
    }

    fn tick(&mut self, outlook: Outlook) {
        self.tell_habitat(outlook, self.shore.ticks() + 1);
        self.shore.tick();
    }

    /// Shows the shore as it now is, with no motion from how it was.
    fn cut(&mut self) {
        (self.views, self.changes) = ([self.shore.view(), self.shore.view()], self.changes + 1);
    }

    fn strand(&self, outlook: Outlook, tick: u64) -> Strand {
        Strand::new(self.chart.clone(), self.lie.clone(), outlook, tick)
    }

    fn tell_habitat(&mut self, outlook: Outlook, tick: u64) {
        let strand = self.strand(outlook, tick);
        if let Some(habitat) = self.shore.habitat_mut() {
            *habitat = strand;
        }
    }
}
