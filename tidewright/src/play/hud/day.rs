//! At the left, in a sandbox: the day's dial, and the sea on command.

use std::sync::LazyLock;

use egui::{Align2, Color32, Sense, Shape, Stroke, Ui, Vec2, vec2};

use crate::content::{LivingTide, Pace, Sun};
use crate::play::Play;
use crate::play::app::Shell;
use crate::play::ui::*;
use crate::world::Day;
use crate::{Command, clock};

const RADIUS: f32 = 37.0;
const NIGHT: Color32 = Color32::from_rgb(44, 62, 104);
/// The time that the sea takes to do as it is told.
const STEERING_S: f32 = 6.0;

pub fn show(ui: &mut Ui, shell: &mut Shell, play: &mut Play, day: Day) {
    ui.spacing_mut().item_spacing.y = 4.0;
    if let Some(hour) = dial(ui, day.hour()) {
        play.queued.push(Command::Hour(hour.into()));
    }
    let mut pace = day.pace;
    let paces = [
        ("Hold", Pace::Held),
        ("Slow", Pace::Slow),
        ("Steady", Pace::Steady),
        ("Fast", Pace::Fast),
    ];
    if segments(ui, &mut pace, &paces) {
        play.queued.push(Command::Pace(pace));
    }
    let state = match play.world.sea_order() {
        _ if play.world.has_great_wave() => "a great wave".into(),
        Some(_) => "on command".into(),
        None => play.world.living_tide().map_or("at rest".into(), next_turn),
    };
    if fold(ui, "The sea", &state, &mut shell.pages.is_sea_open) {
        sea(ui, play);
    }
}

fn next_turn(tide: LivingTide) -> String {
    let [high, low] = [LivingTide::HIGH, LivingTide::LOW].map(|turn| tide.until(turn));
    let which = if high < low { "high" } else { "low" };
    format!("{which} in {}", minutes(clock::seconds(high.min(low))))
}

fn sea(ui: &mut Ui, play: &mut Play) {
    let mut sea = play.world.sea_order().unwrap_or(play.world.sea());
    if slider(ui, "Tide", &mut sea.level_m, -0.6..=1.4, metres)
        | slider(ui, "Swell", &mut sea.swell, 0.0..=2.5, percent)
    {
        let [level, swell] = [sea.level_m, sea.swell].map(|value| Some(value.into()));
        play.queued.push(Command::Sea { level, swell, over: clock::ticks(STEERING_S) });
    }
    let pressed =
        buttons(ui, &[("Great wave", Command::GreatWave), ("Let it rest", Command::RestSea)]);
    play.queued.extend(pressed);
}

/// From the dial's centre to an hour on its ring.
fn hand(hour: f32) -> Vec2 {
    RADIUS * clockwise(hour / 24.0 - 0.5)
}

/// The ends and the colour of each quarter of an hour.
static RING: LazyLock<[([Vec2; 2], Color32); 96]> = LazyLock::new(|| {
    std::array::from_fn(|step| {
        let from = step as f32 / 4.0;
        ([from - 0.1, from + 0.35].map(hand), sky(Sun::at_hour(from + 0.125).elevation))
    })
});

/// The day as a ring with noon at its top. The answer is the hour that it was dragged to.
fn dial(ui: &mut Ui, hour: f32) -> Option<f32> {
    let dial = ui.horizontal(|ui| {
        let Control { response, rect, glow } =
            control(ui, "Time of day", Vec2::splat(2.0 * RADIUS + 20.0), Sense::click_and_drag());
        let (painter, centre) = (ui.painter(), rect.center());
        painter.extend(RING.iter().map(|&(ends, sky)| {
            Shape::line_segment(ends.map(|end| centre + end), Stroke::new(9.0, sky))
        }));
        let is_day = Sun::at_hour(hour).elevation > 0.0;
        painter.circle(
            centre + hand(hour),
            7.0 + glow,
            if is_day { SAND } else { NIGHT },
            Stroke::new(2.5, WHITE),
        );
        let time = format!("{:02}:{:02}", hour as u32, (hour.fract() * 60.0) as u32);
        painter.text(centre, Align2::CENTER_CENTER, time, sans(15.0), INK);
        let beside = rect.right_center() + vec2(10.0, 3.0);
        painter.text(beside, Align2::LEFT_BOTTOM, light(hour), serif(23.0), INK);
        painter.text(beside, Align2::LEFT_TOP, "Drag the sun", sans(13.0), FAINT);
        response.interact_pointer_pos().map(|pointer| pointer - centre)
    });
    dial.inner.map(|arm| (12.0 + arm.x.atan2(-arm.y).to_degrees() / 15.0).rem_euclid(24.0))
}

fn sky(elevation: f32) -> Color32 {
    let share = |range| egui::remap_clamp(elevation, range, 0.0..=1.0);
    let low =
        NIGHT.lerp_to_gamma(CORAL, share(-14.0..=-1.0)).lerp_to_gamma(SAND, share(-1.0..=10.0));
    low.lerp_to_gamma(SHALLOWS, share(12.0..=34.0))
}

fn light(hour: f32) -> &'static str {
    let names = [
        (60.0, ["Noon", "Noon"]),
        (20.0, ["Morning", "Afternoon"]),
        (4.0, ["Early light", "Gold water"]),
        (-1.0, ["Sunrise", "Sunset"]),
        (-10.0, ["Dawn", "Dusk"]),
    ];
    let named = names.into_iter().find(|&(least, _)| Sun::at_hour(hour).elevation > least);
    named.map_or("Night", |(_, names)| names[usize::from(hour > 12.0)])
}
