//! Seeded random openings.

use search_core::Random;

use crate::{Point, Position};

impl Position {
    /// This position after up to `stones` more moves, each on a random empty point within three of
    /// the centre. No move makes five. They depend only on the position and `seed`.
    #[must_use]
    pub fn after_random(&self, stones: usize, seed: u64) -> Self {
        let (mut position, centre) = (self.clone(), self.centre());
        let is_near = |point: &Point| {
            point.column().abs_diff(centre.column()).max(point.row().abs_diff(centre.row())) <= 3
        };
        let mut points: Vec<_> = self.empty_points().filter(is_near).collect();
        Random::new(seed, 0).shuffle(&mut points);
        for point in points {
            let is_done = position.moves().len() - self.moves().len() == stones;
            if is_done
                || (!position.would_win(point, position.to_move()) && position.play(point).is_err())
            {
                break;
            }
        }
        position
    }
}
