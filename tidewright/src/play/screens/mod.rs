//! Each screen: what it shows, and what its buttons ask for.

mod away;
mod briefing;
mod ending;
mod ground;
mod help;
mod menu;
mod notices;
mod pause;
mod photo;
mod primer;
mod settings;
mod summary;
mod tides;

use egui::{Align2, Context, Id, LayerId, Order};

pub use self::menu::mode_name;
pub use self::notices::Notices;
pub use self::photo::Darkroom;
pub use self::tides::{numeral, objective};
use super::app::Shell;
use super::ui::{FAINT, INK, PAPER, italic, serif};
use super::{Play, hud, life, saves};
use crate::content::{Beach, Mode};
use crate::heightmap::Heightmap;
use crate::render::Photo;
use crate::settings::Action;

/// What is on show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    /// A blank sheet, while a beach is laid out.
    Opening,
    /// The title and the ways to play.
    Menu,
    /// The choices before a game of one mode.
    NewGame(Mode),
    /// Offers a beach on a heightmap.
    Ground(Heightmap),
    /// Building.
    Beach,
    /// Coming back to a Living Shore.
    Away,
    /// Before a tide.
    Briefing,
    /// After it.
    Summary,
    /// After the ninth.
    Ending,
    /// The game stands still.
    Pause,
    /// Asks before a tide's work is thrown away.
    Retry,
    /// How to play.
    Help,
    /// The Tidewright's Primer.
    Primer,
    /// The player's settings.
    Settings,
    /// What each key does.
    Keys,
    /// Asks before the player's progress is erased.
    Erase,
    /// Photo mode.
    Photo,
    /// The saved beaches.
    Saves,
    /// Asks before a save is deleted.
    Delete,
    /// Asks before a game that could not be saved is put down.
    Discard,
    /// A Living Shore's chronicle, species, designer and modules.
    Almanac,
    /// Adopting a glim.
    Naming,
    /// A game played back.
    Replay,
}

impl Screen {
    /// Whether the player may move the camera.
    pub(super) fn shows_beach(self) -> bool {
        matches!(
            self,
            Self::Beach
                | Self::Away
                | Self::Briefing
                | Self::Summary
                | Self::Ending
                | Self::Photo
                | Self::Replay
        )
    }
}

/// What each screen remembers while it is closed.
#[derive(Default)]
pub struct Pages {
    /// The action that the next key pressed is for.
    pub rebinding: Option<Action>,
    pub is_tool_folded: bool,
    pub is_sea_open: bool,
    /// Whether help is turned to the Living Shore, if the player has chosen.
    is_help_on_glims: Option<bool>,
    settings: settings::Tab,
    entry: usize,
    /// How far into the ending the player has read.
    ending_s: f32,
    beach: Beach,
}

/// Readies the beach for a screen that has just come up.
pub fn enter(screen: Screen, play: &mut Play) {
    play.let_go();
    play.lens_degrees = None;
    let focus_m = play.orbit().distance_m;
    play.photo = (screen == Screen::Photo).then(|| Photo { focus_m, ..Photo::default() });
}

/// Gives the camera and the hand their parts. A sheet of paper is `covered` pixels wide.
pub fn pose(screen: Screen, play: &mut Play, covered: f32, time_s: f32) {
    use Screen::{Briefing, Ending, Menu, NewGame, Pause, Summary};
    play.is_hands_on = screen == Screen::Beach;
    let half_height = (0.5 * play.settings.field_of_view).to_radians().tan();
    let aside = (covered / play.size.y * half_height).atan().to_degrees();
    let sway = 14.0 * (time_s / 10.0).sin();
    match screen {
        Menu | NewGame(_) | Summary | Ending => play.steering.pose(aside, sway),
        Pause if play.settings.reduced_motion => {}
        Briefing | Pause | Screen::Away | Screen::Naming => play.steering.pose(aside, 0.0),
        Screen::Beach | Screen::Photo | Screen::Replay | Screen::Saves => {
            play.steering.pose(0.0, 0.0)
        }
        _ => {}
    }
}

pub fn show(context: &Context, screen: Screen, shell: &mut Shell, play: Option<&mut Play>) {
    let Some(play) = play else { return curtain(context, 1.0) };
    match screen {
        _ if shell.is_hidden => {}
        Screen::Opening => {}
        Screen::Menu => menu::title(context, shell),
        Screen::NewGame(mode) => menu::new_game(context, shell, mode),
        Screen::Ground(map) => ground::show(context, shell, map),
        Screen::Beach => hud::show(context, shell, play),
        Screen::Away => away::show(context, play),
        Screen::Almanac => life::almanac::show(context, shell, play),
        Screen::Naming => life::naming::show(context, shell, play),
        Screen::Briefing => briefing::show(context, shell, play),
        Screen::Summary => summary::show(context, shell, play),
        Screen::Ending => ending::show(context, shell, play),
        Screen::Pause => pause::show(context, shell, play),
        Screen::Retry => pause::retry(context, shell, play),
        Screen::Help => help::show(context, shell, play),
        Screen::Primer => primer::show(context, shell),
        Screen::Settings => settings::show(context, shell, play),
        Screen::Keys => settings::keys(context, shell),
        Screen::Erase => settings::erase(context, shell),
        Screen::Photo => photo::show(context, shell, play),
        Screen::Saves => saves::screen::show(context, shell),
        Screen::Delete => saves::screen::delete(context, shell),
        Screen::Discard => saves::screen::discard(context, shell),
        Screen::Replay => saves::viewer_bar::show(context, shell),
    }
    if matches!(screen, Screen::Beach | Screen::Almanac | Screen::Naming) {
        life::tidings::tell(shell, play);
    }
    shell.notices.show(context);
    let faded = if shell.settings.reduced_motion {
        1.0
    } else {
        context.input(|input| input.unstable_dt) / 0.6
    };
    shell.curtain = (shell.curtain - faded).max(0.0);
    if shell.curtain > 0.0 {
        curtain(context, shell.curtain);
        context.request_repaint();
    }
}

fn curtain(context: &Context, opacity: f32) {
    let mut painter = context.layer_painter(LayerId::new(Order::Debug, Id::unique("curtain")));
    let screen = context.content_rect();
    painter.set_opacity(opacity);
    painter.rect_filled(screen, 0, PAPER);
    painter.set_opacity(opacity.powi(6));
    painter.text(screen.center(), Align2::CENTER_BOTTOM, "Tidewright", serif(56.0), INK);
    painter.text(
        screen.center(),
        Align2::CENTER_TOP,
        "The water is going out…",
        italic(21.0),
        FAINT,
    );
}

/// The choice that is so many `steps` on from the present one, going round.
pub fn step<T: Copy + PartialEq>(
    choices: impl IntoIterator<Item = T>,
    present: T,
    steps: i32,
) -> T {
    let choices: Vec<_> = choices.into_iter().collect();
    let index = choices.iter().position(|&choice| choice == present).unwrap_or_default();
    choices[(index as i32 + steps).rem_euclid(choices.len() as i32) as usize]
}
