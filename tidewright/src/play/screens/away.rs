//! Coming back to a Living Shore: the glims catch up, and the chronicle tells what was missed.

use std::time::Duration;

use egui::Context;

use crate::life::MOST_AWAY;
use crate::play::Play;
use crate::play::life::chronicle;
use crate::play::ui::*;

/// Such as "2 hours and 5 minutes".
fn in_words(time: Duration) -> String {
    let minutes = (time.as_secs() + 30) / 60;
    let counts = [(minutes / 1440, "day"), (minutes / 60 % 24, "hour"), (minutes % 60, "minute")];
    let named = counts.into_iter().skip_while(|&(count, _)| count == 0).take(2);
    let words = named.filter(|&(count, _)| count > 0).map(|(count, unit)| match count {
        1 => format!("1 {unit}"),
        _ => format!("{count} {unit}s"),
    });
    words.reduce(|first, second| format!("{first} and {second}")).unwrap_or("a moment".into())
}

pub fn show(context: &Context, play: &mut Play) {
    let life = play.world.life_mut();
    let Some(absence) = life.absence() else { return };
    let (lived, owed) = (absence.lived(), absence.owed());
    shore(context, "away", |ui| {
        eyebrow(ui, &format!("You were away for {}", in_words(absence.away())));
        say(ui, if absence.is_over() { "What you missed" } else { "Meanwhile…" }, serif(44.0), INK);
        ripple(ui, 96.0);
        if absence.away() > MOST_AWAY {
            let limit = format!("The shore lives on alone for at most {}.", in_words(MOST_AWAY));
            prose(ui, &limit, italic(16.0), FAINT);
        }
        ui.add_space(6.0);
        if absence.is_over() {
            chronicle::missed(ui, life.shore(), absence.since_tick);
            ui.add_space(8.0);
            if chief_button(ui, "Back to the shore").clicked() {
                life.end_absence();
            }
        } else {
            bar(ui, lived.div_duration_f32(lived + owed), SEA);
            figure(ui, "Lived so far", &in_words(lived));
            ui.add_space(8.0);
            if button(ui, "Skip the rest").clicked() {
                life.stop_catching_up();
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_told_in_its_two_largest_units() {
        let told = [10, 60, 7500, 7200, 90_300].map(|s| in_words(Duration::from_secs(s)));
        assert_eq!(
            told,
            ["a moment", "1 minute", "2 hours and 5 minutes", "2 hours", "1 day and 1 hour"]
        );
    }
}
