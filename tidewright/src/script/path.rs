//! A path that is swept at even speed.

use glam::Vec2;

/// Points joined by straight lines. One point holds still.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    /// Each point with its distance along the path. Never empty.
    points: Vec<(Vec2, f32)>,
}

impl Sweep {
    /// A path from `first` through `rest`.
    pub fn new(first: Vec2, rest: impl IntoIterator<Item = Vec2>) -> Self {
        let mut points = vec![(first, 0.0)];
        for point in rest {
            let (last, along) = points[points.len() - 1];
            points.push((point, along + last.distance(point)));
        }
        Self { points }
    }

    /// The point at `share` of the length, from 0 to 1.
    pub fn at(&self, share: f32) -> Vec2 {
        let (end, length) = self.points[self.points.len() - 1];
        let along = share.max(0.0) * length;
        let next = self.points.partition_point(|&(_, reached)| reached <= along);
        let Some(&(to, arrives)) = self.points.get(next) else { return end };
        let (from, leaves) = self.points[next - 1];
        from + (to - from) * ((along - leaves) / (arrives - leaves))
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::Sweep;

    #[test]
    fn speed_is_even_over_uneven_and_repeated_points() {
        let path = Sweep::new(vec2(0.0, 0.0), [vec2(3.0, 0.0), vec2(3.0, 0.0), vec2(3.0, 1.0)]);
        let wanted = [vec2(0.0, 0.0), vec2(2.0, 0.0), vec2(3.0, 0.5), vec2(3.0, 1.0)];
        assert_eq!([0.0, 0.5, 0.875, 1.0].map(|share| path.at(share)), wanted);
        assert_eq!(Sweep::new(vec2(1.0, 2.0), []).at(0.3), vec2(1.0, 2.0));
    }
}
