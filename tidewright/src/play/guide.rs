//! Keeps a stroke to a line or a ring.

use glam::Vec2;

/// A line takes its heading once the pointer has gone this far.
const LEAD_M: f32 = 0.6;
const HEADING_STEP_DEGREES: f32 = 15.0;
/// A ring is drawn in chords no longer than this.
const CHORD_M: f32 = 0.15;

/// A kind of [`Guide`], chosen before a stroke begins.
#[derive(Clone, Copy, PartialEq)]
pub enum Course {
    Free,
    Line,
    Ring,
}

/// What a stroke follows, given where the pointer goes.
#[derive(Clone, Copy)]
pub enum Guide {
    /// The pointer itself.
    Free,
    /// A line from the stroke's start, at the nearest 15° to the way that it sets out.
    Line { heading: Option<Vec2> },
    /// The circle about a centre on which the stroke starts.
    Ring { centre: Vec2 },
}

impl Guide {
    /// Extends a trail, which is never empty, toward the pointer.
    pub fn extend(&mut self, trail: &mut Vec<Vec2>, pointer: Vec2) {
        let last = trail[trail.len() - 1];
        match self {
            Self::Free => trail.push(pointer),
            Self::Line { heading } => {
                let moved = pointer - last;
                if heading.is_none() && moved.length() > LEAD_M {
                    let step = HEADING_STEP_DEGREES.to_radians();
                    *heading = Some(Vec2::from_angle((moved.to_angle() / step).round() * step));
                }
                trail.extend(heading.map(|heading| last + heading * moved.dot(heading)));
            }
            Self::Ring { centre } => {
                let (arm, toward) = (last - *centre, pointer - *centre);
                let angle = arm.perp_dot(toward).atan2(arm.dot(toward));
                let chords = (angle.abs() * arm.length() / CHORD_M).ceil() as u32;
                let turned = |chord| Vec2::from_angle(angle * chord as f32 / chords as f32);
                trail.extend((1..=chords).map(|chord| *centre + turned(chord).rotate(arm)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    fn follow(mut guide: Guide, start: Vec2, pointer: &[Vec2]) -> Vec<Vec2> {
        let mut trail = vec![start];
        pointer.iter().for_each(|&point| guide.extend(&mut trail, point));
        trail
    }

    #[test]
    fn a_wobbly_hand_draws_a_straight_line() {
        let pointer = [vec2(1.0, 2.3), vec2(2.0, 2.1), vec2(4.0, 0.5), vec2(6.0, 3.0)];
        let trail = follow(Guide::Line { heading: None }, vec2(1.0, 2.0), &pointer);
        assert_eq!(trail, [1.0, 2.0, 4.0, 6.0].map(|x| vec2(x, 2.0)));
    }

    #[test]
    fn a_flick_round_a_ring_cuts_no_corner() {
        let centre = vec2(1.0, 1.0);
        let trail = follow(
            Guide::Ring { centre },
            vec2(4.0, 1.0),
            &[vec2(1.0, 9.0), centre, vec2(0.0, 1.0)],
        );
        assert!(trail.iter().all(|point| (point.distance(centre) - 3.0).abs() < 1e-4));
        assert!(trail.windows(2).all(|pair| pair[0].distance(pair[1]) <= CHORD_M + 1e-4));
        assert!(trail[trail.len() - 1].distance(vec2(-2.0, 1.0)) < 1e-4);
    }
}
