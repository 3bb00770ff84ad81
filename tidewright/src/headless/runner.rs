//! Turns a script's steps into the commands that a mouse would give, tick by tick.
//!
//! Whatever needs an answer from the GPU is `async`, for a browser's sake. `blocking.rs` waits for it.

use std::time::Duration;

use glam::{Vec2, Vec3};

use super::{LifeReport, Photographer, Report, SandAccounts};
use crate::battlement::Battlement;
use crate::clock::Clock;
use crate::command::{Cast, Command, Stroke};
use crate::gpu::Gpu;
use crate::play::Readings;
use crate::replay::{Cue, Head, Tape, Timelapse};
use crate::script::{Script, Step, Timetable};
use crate::world::{Answer, Audit, Phase, State};
use crate::{Result, World};

/// Frames a second when no rate is asked for: long enough to be cheap, short enough for foam.
const BATCH_RATE: u32 = 10;
/// A mould gives up on thin sand after this many times its usual filling time.
const MOST_FILLINGS: u32 = 5;

/// The ray of an imagined pointer, for the interface's read-backs.
pub(super) const POINTER: [Vec3; 2] = [Vec3::new(0.0, 6.0, -12.0), Vec3::new(0.0, -0.4, 1.0)];

/// Plays scripts in a world, in frames of a fixed rate.
pub struct Runner {
    /// Takes the final picture.
    pub photographer: Option<Photographer>,
    /// Takes the photographer's pictures along the way.
    pub timelapse: Option<Timelapse>,
    /// Whether each use of a tool can be undone, as it can at first. That costs a copy of the sand.
    pub keeps_history: bool,
    gpu: Gpu,
    world: World,
    encoder: wgpu::CommandEncoder,
    last_submitted: Option<wgpu::SubmissionIndex>,
    clock: Clock,
    frame: Duration,
    /// Ticks that the present frame has yet to run.
    due: u32,
    /// With a frame rate, each frame also asks what a window's interface would.
    readings: Option<Readings>,
    /// The ticks that it has run. The world's own count goes back at a retry.
    played: u64,
    /// The count at which the script is expected to end.
    last_tick: u64,
    first_total_quanta: i64,
    /// What was lost or gained on grids that the beach has since left.
    earlier_drift_quanta: i64,
}

pub(super) type Progress<'p> = &'p mut dyn FnMut(u64);

impl Runner {
    /// [`new`](Self::new), without blocking a browser.
    pub(crate) async fn open(gpu: &Gpu, world: World, fps: Option<u32>) -> Result<Self> {
        let mut runner = Self {
            photographer: None,
            timelapse: None,
            keeps_history: true,
            gpu: gpu.clone(),
            world,
            encoder: gpu.encoder(),
            last_submitted: None,
            clock: Clock::default(),
            frame: Duration::from_secs(1) / fps.unwrap_or(BATCH_RATE).max(1),
            due: 0,
            readings: fps.map(|_| Readings::default()),
            played: 0,
            last_tick: 0,
            first_total_quanta: 0,
            earlier_drift_quanta: 0,
        };
        runner.first_total_quanta = runner.count().await?.total_quanta;
        Ok(runner)
    }

    /// The world that it plays in.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// [`play`](Self::play), without blocking a browser.
    pub(crate) async fn perform(
        &mut self,
        script: &Script,
        progress: Progress<'_>,
    ) -> Result<Report> {
        let mut probes = Vec::new();
        let planned_ticks = script.ticks();
        let mut timetable = Timetable::new(script.setup.tide, script.is_untimed);
        let (mut skipped_steps, mut refusals) = (0, Vec::new());
        for (number, step) in (1..).zip(&script.steps) {
            if !self.open_tide(step, !script.is_untimed).await? {
                skipped_steps += 1;
                continue;
            }
            self.last_tick = self.played + planned_ticks - timetable.now;
            timetable.add(step);
            if step.uses_tool() && self.keeps_history {
                self.obey(Command::Checkpoint)?;
            }
            match *step {
                Step::Use { tool, ref path, ticks, radius_m, force, height_m, is_crenellated } => {
                    let mut battlement = is_crenellated.then(Battlement::default);
                    let ground_m =
                        if tool.is_anchored() { self.ground_m(path.at(0.0)).await? } else { 0.0 };
                    let at = |tick: u32| path.at(tick as f32 / ticks as f32).into();
                    let (radius, force, anchor) =
                        (radius_m.into(), force.into(), (ground_m + height_m).into());
                    for tick in 0..ticks {
                        let stroke = Stroke {
                            tool,
                            from: at(tick),
                            to: at(tick + 1),
                            radius,
                            force,
                            anchor,
                        };
                        let mut commands = vec![Command::Stroke(stroke)];
                        commands
                            .extend(battlement.iter_mut().flat_map(|wall| wall.follow(&stroke)));
                        self.advance(&commands, progress).await?;
                    }
                }
                Step::Mould { cast, fill_at, at, turn } => {
                    match fill_at {
                        Some(fill_at) => self.fill(cast, fill_at, progress).await?,
                        None => self.advance(&[Command::Refill(cast)], progress).await?,
                    }
                    let base = self.ground_m(at).await?.into();
                    self.advance(
                        &[Command::TurnOut { cast, at: at.into(), base, turn: turn.into() }],
                        progress,
                    )
                    .await?;
                    self.advance(&[], progress).await?;
                }
                Step::Adorn(step) => {
                    let toys = self.learn(|world, encoder| Ok(world.adornments(encoder))).await?;
                    self.advance(step.among(&toys).map(Command::Adorn).as_slice(), progress)
                        .await?;
                }
                Step::Wait { mut command, ticks } => {
                    for _ in 0..ticks {
                        self.advance(command.take().as_slice(), progress).await?;
                    }
                }
                Step::Probe(point) => {
                    probes.push(self.learn(|world, encoder| world.probe(encoder, point)).await?)
                }
                Step::CallTide => self.advance(&[Command::CallTide], progress).await?,
                Step::Flood => {
                    while matches!(self.world.phase(), Phase::Ebb { .. } | Phase::Flood { .. }) {
                        self.advance(&[Command::CallTide], progress).await?;
                    }
                }
                Step::Undo(steps) | Step::Redo(steps) => {
                    let is_back = matches!(step, Step::Undo(_));
                    let command = if is_back { Command::Undo } else { Command::Redo };
                    let can = if is_back { World::can_undo } else { World::can_redo };
                    let mut left = steps;
                    while left > 0 && can(&self.world) {
                        self.obey(command)?;
                        left -= 1;
                    }
                    skipped_steps += usize::from(left > 0);
                }
                Step::Retry => self.obey(Command::Retry)?,
                Step::Tape(ref tape) => self.play_tape(tape, progress).await?,
                Step::Live(time) => {
                    self.survey().await?;
                    self.world.life_mut().live(time);
                }
                Step::Watch(ref step) => {
                    self.inform_life().await?;
                    let life = self.world.life_mut();
                    let done = step.on(life.shore()).map(|command| life.obey(command));
                    let refusal = done.map_or(Some("there is no such glim".into()), |done| {
                        done.err().map(|cause| cause.to_string())
                    });
                    skipped_steps += usize::from(refusal.is_some());
                    refusals.extend(refusal.map(|cause| format!("step {number}: {cause}")));
                }
            }
        }
        self.film(true)?;
        self.inform_life().await?;
        let remembrance = self.learn(World::tally).await?.remembrance;
        let audit = self.count().await?;
        let (pail, mould) = (audit.stores.pail.volume_m3, audit.stores.mould.volume_m3);
        let tides = self.world.verdicts();
        let (life, seed) = (self.world.life(), self.world.setup().seed.into());
        let life = life.has_glims().then(|| LifeReport::of(life.shore(), seed));
        Ok(Report {
            hash: audit.hash.to_string(),
            ticks: self.world.ticks(),
            grid: self.world.field().grid().size().x,
            adapter: self.gpu.adapter.get_info().name,
            drift_quanta: self.earlier_drift_quanta + audit.total_quanta - self.first_total_quanta,
            sand_m3: SandAccounts { ground: audit.ground_m3, air: audit.air_m3, pail, mould },
            probes,
            toys: self.learn(|world, encoder| Ok(world.adornments(encoder))).await?,
            life,
            remembrance,
            tide: tides.last().cloned(),
            tides,
            skipped_steps,
            refusals,
        })
    }

    /// Begins the tide that a step needs. The answer is false if the step cannot
    /// be played, because the last tide was failed.
    async fn open_tide(&mut self, step: &Step, is_timed: bool) -> Result<bool> {
        match self.world.phase() {
            // A tape begins its own tides.
            _ if matches!(step, Step::Tape(_)) => {}
            Phase::Briefing => self.obey(Command::Begin { is_timed })?,
            Phase::Over if step.opens_tide() => {
                self.await_verdict().await?;
                if self.world.is_won() || !self.world.verdict().is_some_and(|tide| tide.passed) {
                    return Ok(false);
                }
                self.obey(Command::NextTide)?;
                self.obey(Command::Begin { is_timed })?;
            }
            _ => {}
        }
        Ok(true)
    }

    async fn await_verdict(&mut self) -> Result<()> {
        // The verdict's counts were asked for first, so they come back with this one.
        self.learn(World::tally).await.map(drop)
    }

    async fn play_tape(&mut self, tape: &Tape, progress: Progress<'_>) -> Result<()> {
        let mut head = Head::default();
        while let Some(cue) = tape.next(&mut head) {
            match cue {
                Cue::Give(command) => {
                    if command == Command::NextTide {
                        self.await_verdict().await?;
                    }
                    self.obey(command)?
                }
                Cue::Pass(ticks) => {
                    for _ in 0..ticks {
                        self.advance(&[], progress).await?;
                    }
                }
                Cue::Grid(cells) => self.change_grid(cells).await?,
            }
        }
        Ok(())
    }

    async fn change_grid(&mut self, cells: u32) -> Result<()> {
        self.earlier_drift_quanta += self.count().await?.total_quanta - self.first_total_quanta;
        let state = self.capture().await?.on_grid(cells)?;
        self.world = World::restore(&self.gpu, &state)?;
        self.first_total_quanta = self.count().await?.total_quanta;
        self.photographer.iter_mut().try_for_each(|photographer| photographer.turn_to(&self.world))
    }

    /// Adds the frames that are due to the time-lapse. Only the script's end has the last.
    fn film(&mut self, is_over: bool) -> Result<()> {
        let (played, last_tick) = (self.played, self.last_tick);
        let is_due = |timelapse: &mut Timelapse| {
            let is_time = |tick| is_over || (tick <= played && !timelapse.is_at_last_frame());
            timelapse.next_tick(last_tick).is_some_and(is_time)
        };
        while let Some(mut timelapse) = self.timelapse.take_if(is_due) {
            let Some(picture) = self.picture(Photographer::take)? else { break };
            timelapse.add(&picture)?;
            self.timelapse = Some(timelapse);
        }
        Ok(())
    }

    pub(super) async fn count(&mut self) -> Result<Audit> {
        self.learn(|world, encoder| Ok(world.audit(encoder))).await
    }

    pub(super) async fn capture(&mut self) -> Result<State> {
        self.inform_life().await?;
        self.learn(World::capture).await?.into_state()
    }

    /// Gives a command, with no time passing.
    pub fn obey(&mut self, command: Command) -> Result<()> {
        self.world.obey(&mut self.encoder, command)?;
        // Any number of these may come between two ticks, and each can hold memory until it has run.
        if command.tool().is_none() { self.submit() } else { Ok(()) }
    }

    pub(super) async fn learn<T: 'static>(
        &mut self,
        question: impl FnOnce(&mut World, &mut wgpu::CommandEncoder) -> Result<Answer<T>>,
    ) -> Result<T> {
        let answer = question(&mut self.world, &mut self.encoder)?;
        self.submit()?;
        answer.arrival(&self.gpu).await
    }

    /// [`tick`](Self::tick), without blocking a browser.
    pub(super) async fn advance(
        &mut self,
        commands: &[Command],
        progress: Progress<'_>,
    ) -> Result<()> {
        while self.due == 0 {
            self.end_frame()?;
            progress(self.played);
            self.due = self.clock.advance(self.frame, u32::MAX);
        }
        self.film(false)?;
        if self.world.is_life_due() {
            self.inform_life().await?;
        }
        (self.due, self.played) = (self.due - 1, self.played + 1);
        self.world.tick(&mut self.encoder, commands)
    }

    /// Waits for the ground that life has asked about, so that every run lives alike. It has nearly
    /// always come already.
    async fn inform_life(&mut self) -> Result<()> {
        while self.world.inform_life()? {
            self.submit()?;
            self.gpu.finished().await?;
        }
        Ok(())
    }

    /// Reads all of the ground for life, which is about to go on for long without another look.
    async fn survey(&mut self) -> Result<()> {
        self.inform_life().await?;
        self.world.life_mut().chart_mut().doubt_all();
        while self.world.life().chart().has_doubts() {
            self.world.ask_for_life(&mut self.encoder)?;
            self.inform_life().await?;
        }
        Ok(())
    }

    /// Gives the world back.
    pub(super) fn into_world(mut self) -> Result<World> {
        self.submit()?;
        Ok(self.world)
    }

    /// The picture, if there is a [`photographer`](Self::photographer), by one of its methods:
    /// [`Photographer::take`] or [`Photographer::film`].
    pub fn picture(
        &mut self,
        how: fn(&mut Photographer, &mut World) -> Result<image::RgbImage>,
    ) -> Result<Option<image::RgbImage>> {
        self.submit()?;
        self.photographer
            .as_mut()
            .map(|photographer| how(photographer, &mut self.world))
            .transpose()
    }

    async fn ground_m(&mut self, point: Vec2) -> Result<f32> {
        Ok(self.learn(|world, encoder| world.probe(encoder, point)).await?.ground_m as f32)
    }

    /// Scoops for as long as the missing sand should take, then looks again.
    async fn fill(&mut self, cast: Cast, at: Vec2, progress: Progress<'_>) -> Result<()> {
        let mut patience = MOST_FILLINGS * cast.fill_ticks();
        loop {
            let held_m3 =
                self.learn(|world, encoder| Ok(world.stores(encoder))).await?.mould.volume_m3;
            let ticks = ((1.0 - cast.filled(held_m3)) * f64::from(cast.fill_ticks())).ceil() as u32;
            let ticks = ticks.min(patience);
            if ticks == 0 {
                return Ok(());
            }
            for _ in 0..ticks {
                self.advance(&[Command::Scoop { cast, at: at.into() }], progress).await?;
            }
            patience -= ticks;
        }
    }

    fn read(&mut self) -> Result<()> {
        let Some(readings) = &mut self.readings else { return Ok(()) };
        readings.update(&mut self.world, &mut self.encoder, Some(POINTER))
    }

    fn end_frame(&mut self) -> Result<()> {
        self.read()?;
        let next_frame = self.timelapse.as_ref().and_then(|film| film.next_tick(self.last_tick));
        let ticks_left = next_frame.unwrap_or(self.last_tick).saturating_sub(self.played);
        if let Some(photographer) = &mut self.photographer {
            photographer.watch(&mut self.encoder, &mut self.world, ticks_left)?;
        }
        self.submit()
    }

    /// Keeps one submission ahead of the GPU, and no more, so that memory stays flat.
    fn submit(&mut self) -> Result<()> {
        let recorded = std::mem::replace(&mut self.encoder, self.gpu.encoder());
        let submitted = self.gpu.queue.submit([recorded.finish()]);
        match self.last_submitted.replace(submitted) {
            Some(earlier) => Ok(self.gpu.wait_for(Some(earlier))?),
            None => Ok(self.gpu.check()?),
        }
    }
}
