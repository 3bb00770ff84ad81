//! Plays a recording back on a beach, at the pace that the player chooses or for a time-lapse.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use wgpu::CommandEncoder;

use super::{Outcome, Saves};
use crate::camera::Orbit;
use crate::delivery::deliver;
use crate::gpu::Gpu;
use crate::play::Play;
use crate::replay::{self, Cue, Head, Recording, Tape, Timelapse};
use crate::script::{Script, Step};
use crate::sound::Sound;
use crate::world::Setup;
use crate::{Command, Error, Result, World};

/// However fast it plays, a frame runs no more ticks, so that the camera stays in hand.
const MOST_TICKS: u32 = 32;
/// The frames of a time-lapse that may wait to be written.
const MOST_UNWRITTEN: usize = 4;

/// What a replay can be written out as.
#[derive(Clone, Copy, PartialEq)]
pub enum Export {
    Gif,
    Pictures,
    Script,
}

struct Film {
    timelapse: Arc<Mutex<Option<Timelapse>>>,
    file: PathBuf,
    size: [u32; 2],
    taken: u32,
    is_exposing: bool,
    is_abandoned: bool,
}

/// How far a replay has got.
#[derive(Default)]
struct Position {
    head: Head,
    /// A cue that has been read, and not yet carried out in full.
    cue: Option<Cue>,
    ticks: u64,
    is_over: bool,
}

pub struct Viewer {
    text: String,
    script: Script,
    tape: Tape,
    position: Position,
    film: Option<Film>,
    pub camera: Orbit,
    /// What the player should know before watching.
    pub caveats: Vec<String>,
    pub speed: f32,
    pub is_paused: bool,
    /// Whether it was opened from a game, to which it goes back.
    pub is_from_game: bool,
}

impl Viewer {
    pub fn new(recording: &Recording, setup: &Setup, camera: Orbit) -> Result<Self> {
        let text = recording.to_script(setup, &camera);
        let mut script = Script::parse(Path::new("The replay"), text.as_bytes())?;
        let Some(Step::Tape(tape)) = script.steps.pop() else { unreachable!("it is one tape") };
        let ending = "The game went on for longer than a replay can, so this ends early.";
        let ending = recording.is_cut_short().then(|| ending.into());
        Ok(Self {
            caveats: script.physics.and_then(replay::caveat).into_iter().chain(ending).collect(),
            text,
            script,
            tape,
            position: Position::default(),
            film: None,
            camera,
            speed: 4.0,
            is_paused: false,
            is_from_game: false,
        })
    }

    /// Goes back to the start, and lays out the beach as it then was.
    pub fn rewind(&mut self, gpu: &Gpu) -> Result<World> {
        (self.position, self.is_paused) = (Position::default(), false);
        World::new(gpu, self.script.setup, self.script.grid.unwrap_or(gpu.quality().grid))
    }

    /// The ticks that have been played, and all that there are.
    pub fn progress(&self) -> [u64; 2] {
        [self.position.ticks, self.tape.ticks()]
    }

    pub fn is_over(&self) -> bool {
        self.position.is_over
    }

    pub fn is_playing(&self) -> bool {
        self.is_filming() || !(self.is_paused || self.is_over())
    }

    pub fn is_filming(&self) -> bool {
        self.film.is_some()
    }

    pub fn stop_filming(&mut self) {
        self.film.iter_mut().for_each(|film| film.is_abandoned = true);
        self.is_paused = true;
    }

    /// Plays until so many more `ticks` have passed, or something has to be waited for. The answer
    /// is a grid that the beach must be carried over to first.
    fn play(
        &mut self,
        play: &mut Play,
        encoder: &mut CommandEncoder,
        mut ticks: u64,
        sound: &mut Sound,
    ) -> Result<Option<u32>> {
        let position = &mut self.position;
        while let Some(cue) = position.cue.take().or_else(|| self.tape.next(&mut position.head)) {
            match cue {
                Cue::Grid(cells) => return Ok(Some(cells)),
                Cue::Pass(0) => {}
                Cue::Pass(left) if ticks > 0 => {
                    sound.heed(&std::mem::take(&mut play.queued));
                    play.world.tick(encoder, &[])?;
                    (position.cue, position.ticks) =
                        (Some(Cue::Pass(left - 1)), position.ticks + 1);
                    ticks -= 1;
                }
                Cue::Give(command)
                    if command != Command::NextTide || !play.world.awaits_verdict() =>
                {
                    play.queued.push(command);
                    play.world.obey(encoder, command)?;
                }
                waiting => {
                    position.cue = Some(waiting);
                    return Ok(None);
                }
            }
        }
        position.is_over = true;
        Ok(None)
    }
}

impl Saves {
    /// Records what a frame of `elapsed` brings of the replay. The answer is a grid that the beach
    /// must be carried over to before it can go on.
    pub fn play_back(
        &mut self,
        play: &mut Play,
        encoder: &mut CommandEncoder,
        elapsed: Duration,
        sound: &mut Sound,
    ) -> Result<Option<u32>> {
        let Some(viewer) = &mut self.viewer else { return Ok(None) };
        let [played, all] = viewer.progress();
        viewer.film.take_if(|film| film.is_abandoned && !film.is_exposing);
        let Some(film) = &viewer.film else {
            if !viewer.is_playing() {
                return Ok(None);
            }
            let most = play.gpu.quality().most_ticks * viewer.speed.ceil() as u32;
            let ticks = play.clock.advance(elapsed.mul_f32(viewer.speed), most.min(MOST_TICKS));
            let grid = viewer.play(play, encoder, ticks.into(), sound)?;
            play.listen(encoder, sound);
            return Ok(grid);
        };
        let due = Timelapse::tick_of(film.taken, Timelapse::USUAL_FRAMES, all);
        if played < due || (played == all && !viewer.is_over()) {
            return viewer.play(play, encoder, (due - played).min(MOST_TICKS.into()), sound);
        }
        self.expose(play).map(|()| None)
    }

    /// Takes the time-lapse's next frame, over as many of the window's as that needs.
    fn expose(&mut self, play: &mut Play) -> Result<()> {
        let has_room = self.queue.len() + self.worker.unfinished() < MOST_UNWRITTEN;
        let (Some(viewer), Some(renderer)) = (&mut self.viewer, &mut play.renderer) else {
            return Ok(());
        };
        let Some(film) = viewer.film.as_mut().filter(|_| has_room) else { return Ok(()) };
        if !std::mem::replace(&mut film.is_exposing, true) {
            return renderer.begin_photograph(film.size);
        }
        let Some(picture) = renderer.collect_photograph()? else { return Ok(()) };
        (film.taken, film.is_exposing) = (film.taken + 1, false);
        let (timelapse, file) = (film.timelapse.clone(), film.file.clone());
        let is_last = viewer.film.take_if(|film| film.taken == Timelapse::USUAL_FRAMES).is_some();
        self.queue(None, move |_| {
            let mut timelapse = timelapse.lock().unwrap_or_else(PoisonError::into_inner);
            match timelapse.as_mut().map(|timelapse| timelapse.add(&picture)) {
                Some(Ok(())) if is_last => vec![written(&file, Ok(()))],
                Some(Err(cause)) => {
                    *timelapse = None;
                    vec![written(&file, Err(cause))]
                }
                _ => Vec::new(),
            }
        });
        Ok(())
    }

    /// Writes the replay to the pictures folder. A time-lapse begins once the replay is rewound.
    pub(super) fn export(&mut self, export: Export) {
        let Some(viewer) = &mut self.viewer else { return };
        let now = web_time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let stem = crate::settings::pictures().join(format!("replay-{}", now.as_secs()));
        let (file, size) = match export {
            Export::Gif => (stem.with_extension("gif"), [640, 360]),
            Export::Pictures => (stem.join("frame.png"), [1280, 720]),
            Export::Script => {
                let (file, script) = (stem.with_extension("toml"), viewer.text.clone());
                return self.queue(None, move |_| vec![delivered(&file, script.as_bytes())]);
            }
        };
        viewer.film = Some(Film {
            timelapse: Arc::new(Mutex::new(Some(Timelapse::new(&file, Timelapse::USUAL_FRAMES)))),
            file: if export == Export::Gif { file } else { stem },
            size,
            taken: 0,
            is_exposing: false,
            is_abandoned: false,
        });
        self.wish = Some(super::Wish::Rewind);
    }
}

/// Hands a file over, and says how that went.
pub(super) fn delivered(file: &Path, bytes: &[u8]) -> Outcome {
    written(file, deliver(file, bytes).map_err(|cause| Error::Write { file: file.into(), cause }))
}

fn written(file: &Path, result: Result<()>) -> Outcome {
    match result {
        Ok(()) => Outcome::News(format!("Saved as {}", file.display())),
        Err(cause) => Outcome::Fault(format!("Not saved: {cause}")),
    }
}
