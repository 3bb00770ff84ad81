//! The command line.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};

use crate::content::{Beach, Mode, TIDES};
use crate::heightmap::Heightmap;
use crate::play::Launch;
use crate::render::Look;
use crate::replay::Timelapse;
use crate::world::{GRID, Setup};
use crate::{Error, Result, headless, window};

const LONGEST_SIDE: u32 = 8192;
const MOST_HOURS: f64 = 10_000.0;

/// A sandcastle game of nine tides. With no command, it opens a window and plays.
#[derive(Parser)]
#[command(name = "tidewright", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    play: Play,
}

#[derive(Subcommand)]
enum Action {
    /// Play a scene script with no window
    Run(Run),
    /// Write a saved game out as a script, or a game or a script as a time-lapse
    Replay(Replay),
    /// Write a saved beach as a heightmap, a coloured model or a solid to print
    Export(Export),
    /// Time the frames of a fixed scene, with no window
    Bench(Bench),
    /// Let glims live on an island, with no window and no GPU
    Life(Life),
}

#[derive(Args)]
pub(crate) struct Life {
    /// What makes the island and all its luck
    #[arg(long, default_value_t = 1, value_name = "N")]
    pub seed: u64,
    /// How long they live, from 0 to 10000; a life is about an hour
    #[arg(long, default_value_t = 1.0, value_name = "H", allow_negative_numbers = true, value_parser = hours)]
    pub hours: f64,
    /// The island's side in paces, 64 to 2048; it feeds glims in proportion to its area
    #[arg(long, default_value_t = shorelife::Island::SIDE, value_name = "PACES")]
    pub side: u32,
    /// Install a script first; give it once for each
    #[arg(long = "module", value_name = "FILE.rhai")]
    pub modules: Vec<PathBuf>,
    /// Change a setting first; give it once for each
    #[arg(long = "set", value_name = "MODULE.KEY=VALUE", value_parser = setting)]
    pub settings: Vec<shorelife::Command>,
    /// At the end, run copies of the island with and without a script, and report the difference
    #[arg(long, value_name = "FILE.rhai")]
    pub trial: Option<PathBuf>,
    /// How long those copies run
    #[arg(long, default_value_t = 0.5, value_name = "H", requires = "trial", value_parser = hours)]
    pub trial_hours: f64,
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
    /// Draw a map of the island at the end
    #[arg(long, value_name = "MAP")]
    pub png: Option<PathBuf>,
    /// Save the island at the end; what FILE held is kept as FILE.previous
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Go on from a saved island, with its seed, side and modules
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "side"])]
    pub load: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Export {
    /// The save
    pub save: PathBuf,
    /// NAME.png for a 16-bit heightmap, NAME.glb for glTF, or NAME.stl
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
}

#[derive(Args)]
pub(crate) struct GroundOption {
    /// Lay a PNG over the beach, with brightness as height and the sea at its bottom edge
    #[arg(long, value_name = "FILE.png")]
    heightmap: Option<PathBuf>,
    /// The heights of its darkest and brightest pixels [default: those that it records, or -1 3]
    #[arg(long, requires = "heightmap", num_args = 2, value_names = ["DARK", "BRIGHT"], allow_negative_numbers = true, action = clap::ArgAction::Set)]
    relief: Vec<f32>,
}

impl GroundOption {
    pub fn read(&self) -> Result<Option<Heightmap>> {
        let relief_m = self.relief.first_chunk().copied();
        Ok(self.heightmap.as_ref().map(|file| Heightmap::read(file, relief_m)).transpose()?)
    }
}

#[derive(Args)]
struct Play {
    /// Go past the menu, into novena, slack-water, endless-sand or living-shore
    #[arg(long, value_parser = |name: &str| named(name, &Mode::NAMED))]
    mode: Option<Mode>,
    /// The Novena's first tide
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=TIDES.len() as i64))]
    tide: Option<u8>,
    /// The place: vellamar, cove, stream or plain
    #[arg(long, value_parser = |name: &str| named(name, &Beach::NAMED))]
    beach: Option<Beach>,
    #[command(flatten)]
    ground: GroundOption,
    #[command(flatten)]
    grid: GridOption,
    /// The window's size
    #[arg(long, default_value = "1280x720", value_name = "WxH", value_parser = size)]
    size: [u32; 2],
}

impl Play {
    fn launch(&self) -> Result<Launch> {
        let heightmap = self.ground.read()?;
        // A picture's ground is for playing on freely: the tides are balanced for Vellamar.
        let is_free = heightmap.is_some() && self.tide.is_none();
        let setup = Setup {
            mode: self.mode.unwrap_or(if is_free { Mode::SlackWater } else { Mode::Novena }),
            tide: &TIDES[usize::from(self.tide.unwrap_or(1)) - 1],
            beach: self.beach.unwrap_or_default(),
            heightmap,
            ..Setup::default()
        };
        let is_chosen =
            is_free || self.mode.is_some() || self.tide.is_some() || self.beach.is_some();
        Ok(Launch { setup: is_chosen.then_some(setup), grid: self.grid.cells })
    }
}

/// What the `name=value` pairs of a link ask for. Other sites add their own, which are ignored.
#[cfg(target_arch = "wasm32")]
pub(crate) fn launch_of_link(pairs: &[String]) -> Result<Launch> {
    use clap::FromArgMatches;

    let names = ["mode=", "tide=", "beach=", "grid="];
    let own = pairs.iter().filter(|pair| names.iter().any(|name| pair.starts_with(name)));
    let command = Play::augment_args(clap::Command::new("link")).disable_help_flag(true);
    let matches =
        command.no_binary_name(true).try_get_matches_from(own.map(|pair| format!("--{pair}")));
    let play = matches.and_then(|matches| Play::from_arg_matches(&matches));
    play.map_err(|cause| Error::Usage(cause.to_string().replace("error: ", "").trim().into()))?
        .launch()
}

#[derive(Args)]
pub(crate) struct GridOption {
    /// Cells along a side, 64 to 4096 [default: the save's or the script's; else 1024, or 256 on a software adapter]
    #[arg(long = "grid", value_name = "N", value_parser = value_parser!(u32).range(i64::from(*GRID.start())..=i64::from(*GRID.end())))]
    pub cells: Option<u32>,
}

#[derive(Args)]
pub(crate) struct Run {
    /// The script
    #[arg(value_name = "SCENE.toml")]
    pub scene: PathBuf,
    #[command(flatten)]
    pub ground: GroundOption,
    #[command(flatten)]
    pub grid: GridOption,
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
    /// Write the final ground heights in metres: rows by rising z, columns by rising x
    #[arg(long, value_name = "FILE.csv")]
    pub heights: Option<PathBuf>,
    /// Draw the final frame
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// The picture's size
    #[arg(long, default_value = "1600x900", value_name = "WxH", value_parser = size)]
    pub size: [u32; 2],
    /// The picture's style
    #[arg(long, default_value = "salt", value_name = "ID", ignore_case = true, value_parser = look())]
    pub look: Look,
    /// Run in frames of this rate, as a window would; the result is the same
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1000))]
    pub fps: Option<u32>,
    /// Save the game at the end; what FILE held is kept as FILE.previous
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Go on from a save, whose mode and beach override the script's; another --grid resamples it
    #[arg(long, value_name = "FILE", conflicts_with = "heightmap")]
    pub load: Option<PathBuf>,
    /// Write every command since the game began as a script that gives the same hash
    #[arg(long, value_name = "FILE.toml")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Replay {
    /// A save, or for a time-lapse also a script
    #[arg(value_name = "GAME")]
    pub game: PathBuf,
    /// NAME.toml, NAME.gif, or NAME.png for NAME-0001.png and so on
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// The time-lapse's frames
    #[arg(long, default_value_t = Timelapse::USUAL_FRAMES, value_name = "N", value_parser = value_parser!(u32).range(2..=9999))]
    pub frames: u32,
    /// Their size
    #[arg(long, default_value = "640x360", value_name = "WxH", value_parser = size)]
    pub size: [u32; 2],
    /// Their style
    #[arg(long, default_value = "salt", value_name = "ID", ignore_case = true, value_parser = look())]
    pub look: Look,
    #[command(flatten)]
    pub grid: GridOption,
}

#[derive(Args)]
pub(crate) struct Bench {
    /// What is timed: low-water, flood, lanterns, or building, which is the whole game from its launch
    #[arg(long, default_value = "low-water", value_parser = |name: &str| named(name, &headless::bench::SCENES))]
    pub scene: headless::bench::Scene,
    #[command(flatten)]
    pub grid: GridOption,
    /// The picture's size
    #[arg(long, default_value = "1600x900", value_name = "WxH", value_parser = size)]
    pub size: [u32; 2],
    /// How many frames are timed [default: 600, 2400 when building, or 12 on a software adapter]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    pub frames: Option<u32>,
    /// The picture's style
    #[arg(long, default_value = "salt", value_name = "ID")]
    pub look: crate::render::Look,
    /// Print the figures as JSON
    #[arg(long)]
    pub json: bool,
    /// Keep the last frame
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
}

fn named<T: Copy>(name: &str, choices: &[(&str, T)]) -> std::result::Result<T, String> {
    let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let names = || choices.iter().map(|&(known, _)| known).collect::<Vec<_>>().join(", ");
    found.map(|&(_, choice)| choice).ok_or_else(|| format!("the choices are {}", names()))
}

fn look() -> impl TypedValueParser<Value = Look> {
    let choices = Look::all().map(|look| PossibleValue::new(look.id()).help(look.description()));
    PossibleValuesParser::new(choices).try_map(|id| id.parse::<Look>())
}

fn hours(text: &str) -> std::result::Result<f64, String> {
    let hours = text.trim().parse().ok().filter(|hours| (0.0..=MOST_HOURS).contains(hours));
    hours.ok_or(format!("write a number of hours from 0 to {MOST_HOURS}"))
}

fn setting(text: &str) -> std::result::Result<shorelife::Command, String> {
    let read = || {
        let (name, value) = text.split_once('=')?;
        let (module, key) = name.trim().split_once('.')?;
        let value = value.trim().to_lowercase();
        let value = value.parse::<f64>().map(Into::into).or(value.parse::<bool>().map(Into::into));
        let (module, key) = (module.parse().ok()?, key.parse().ok()?);
        Some(shorelife::Command::Set { module, key, value: value.ok()? })
    };
    read().ok_or("write a setting as disease.contagion=0.5, or with true or false".into())
}

fn size(text: &str) -> std::result::Result<[u32; 2], String> {
    let side =
        |side: &str| side.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or(format!("write a size as 1600x900, with each side from 1 to {LONGEST_SIDE}"))
}

/// Does what the process's arguments ask. The status is 2 for a bad script, module, save,
/// heightmap or command line, and 1 for any other failure.
pub fn main() -> ExitCode {
    let Err(error) = dispatch(Cli::parse()) else { return ExitCode::SUCCESS };
    eprintln!("tidewright: {error}");
    ExitCode::from(
        if matches!(
            error,
            Error::Script(_) | Error::Save(_) | Error::Usage(_) | Error::Heightmap(_)
        ) {
            2
        } else {
            1
        },
    )
}

fn dispatch(Cli { action, play }: Cli) -> Result<()> {
    match action {
        None => window::open(play.launch()?, play.size),
        Some(Action::Replay(replay)) => headless::replay(&replay),
        Some(Action::Run(run)) => headless::run(&run),
        Some(Action::Export(export)) => headless::export(&export),
        Some(Action::Bench(bench)) => headless::bench::run(&bench),
        Some(Action::Life(life)) => headless::life::run(&life),
    }
}
