//! Spaces merlons along a rampart as it is drawn.

use glam::Vec2;

use crate::command::{Command, Stroke};

/// Follows one press of the Rampart.
#[derive(Clone, Copy, Debug, Default)]
pub struct Battlement {
    /// Where the last merlon's length of wall ended.
    post: Option<Vec2>,
}

impl Battlement {
    /// A merlon for each whole length of wall that this tick's stroke completes.
    pub fn follow(&mut self, stroke: &Stroke) -> Vec<Command> {
        let Stroke { from, to, radius, anchor, .. } = *stroke;
        let pitch_m = (1.7 * radius.get()).max(0.6);
        let post = self.post.get_or_insert(from.get());
        let next = || {
            let from = *post;
            (from.distance(to.get()) >= pitch_m).then(|| {
                *post = from.move_towards(to.get(), pitch_m);
                Command::Merlon { from: from.into(), to: (*post).into(), radius, base: anchor }
            })
        };
        std::iter::from_fn(next).collect()
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::content::Tool;

    #[test]
    fn merlons_are_as_even_on_a_flick_as_on_a_crawl() {
        let ends_at = |ticks: u32| {
            let mut battlement = Battlement::default();
            let at = |tick: u32| vec2(2.5 * tick as f32 / ticks as f32, 1.0).into();
            let (radius, force, anchor) = (0.3.into(), 1.0.into(), 0.8.into());
            let stroke = |tick| Stroke {
                tool: Tool::Rampart,
                from: at(tick),
                to: at(tick + 1),
                radius,
                force,
                anchor,
            };
            let merlons = (0..ticks).flat_map(|tick| battlement.follow(&stroke(tick)));
            let end = |merlon| if let Command::Merlon { to, .. } = merlon { to.0.0 } else { -1 };
            merlons.map(end).collect::<Vec<_>>()
        };
        assert_eq!([ends_at(1), ends_at(200)], [[600, 1200, 1800, 2400]; 2]);
    }
}
