//! Chooses a preset by timing the menu's frames.

use crate::gpu::Preset;

/// Frames that are not timed, while shaders compile and tables fill.
const WARM_UP: usize = 6;
const TIMED: usize = 30;
/// A slow machine is judged on as many frames as it draws in this time.
const LONGEST_S: f32 = 2.0;
/// 60 frames a second, with a little to spare for the timer.
const FAST_ENOUGH_S: f32 = 1.0 / 57.0;

/// What a trial has found.
#[derive(Debug, PartialEq)]
pub enum Finding {
    /// This preset should be timed next.
    Try(Preset),
    /// This one should be kept.
    Keep(Preset),
}

#[derive(Default)]
pub struct Trial {
    frames_s: Vec<f32>,
    /// The preset that was too slow, and its median frame.
    finer: Option<(Preset, f32)>,
}

impl Trial {
    /// Takes in the length of a frame at a preset.
    pub fn frame(&mut self, preset: Preset, seconds: f32) -> Option<Finding> {
        self.frames_s.push(seconds);
        let timed = self.frames_s.get_mut(WARM_UP..).filter(|timed| timed.len() >= 5)?;
        if timed.len() < TIMED && timed.iter().sum::<f32>() < LONGEST_S {
            return None;
        }
        timed.sort_by(f32::total_cmp);
        let median_s = timed[timed.len() / 2];
        self.frames_s.clear();
        Some(match (self.finer.replace((preset, median_s)), preset.lower()) {
            _ if median_s <= FAST_ENOUGH_S => Finding::Keep(preset),
            // Asking less gained nothing, so it is the display that sets the pace.
            (Some((finer, finer_s)), _) if median_s > 0.9 * finer_s && median_s < 0.045 => {
                Finding::Keep(finer)
            }
            (_, Some(lower)) => Finding::Try(lower),
            (_, None) => Finding::Keep(preset),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The preset kept by a machine with these frame times at High, Medium and Low, and some stalls.
    fn chosen(frames_ms: [f32; 3]) -> Preset {
        let (mut trial, mut preset) = (Trial::default(), Preset::High);
        for frame in 0..200 {
            let usual_ms = frames_ms[Preset::High as usize - preset as usize];
            match trial.frame(preset, if frame % 17 == 0 { 0.9 } else { usual_ms / 1000.0 }) {
                Some(Finding::Keep(kept)) => return kept,
                Some(Finding::Try(next)) => preset = next,
                None => {}
            }
        }
        panic!("no choice was made")
    }

    #[test]
    fn the_finest_preset_that_keeps_up_is_kept() {
        assert_eq!(chosen([16.7; 3]), Preset::High);
        assert_eq!(chosen([50.0, 16.7, 16.7]), Preset::Medium);
        assert_eq!(chosen([20.0, 16.7, 16.7]), Preset::Medium);
        assert_eq!(chosen([900.0, 300.0, 90.0]), Preset::Low);
        assert_eq!(chosen([33.3; 3]), Preset::High, "a display of 30 Hz is not a slow GPU");
    }
}
