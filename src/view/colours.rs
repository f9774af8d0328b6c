//! The colour by which each take is known, on its vehicle, its trail, its lane and its marks.

use glam::Vec3;

/// Blue, lime, pink, yellow, violet and white. None is near the enemy's orange-red, or the
/// turquoise and pale blue of sea and sky.
const TAKE_COLOURS: [Vec3; 6] = [
    Vec3::new(0.13, 0.45, 0.98),
    Vec3::new(0.35, 0.95, 0.12),
    Vec3::new(1.00, 0.25, 0.78),
    Vec3::new(1.00, 0.90, 0.10),
    Vec3::new(0.58, 0.20, 1.00),
    Vec3::new(0.98, 0.97, 0.94),
];

/// The sRGB colour of a take, by its number counted from 1. The colours repeat after six takes.
pub fn take_colour(number: usize) -> Vec3 {
    TAKE_COLOURS[number.saturating_sub(1) % TAKE_COLOURS.len()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Team;
    use crate::view::team_colour;

    #[test]
    fn six_takes_in_a_row_differ_from_each_other_and_from_the_enemy() {
        assert_eq!([take_colour(1), take_colour(7)], [team_colour(Team::Blue); 2]);
        for number in 1..=6 {
            let others = (number + 1..number + 6).map(take_colour);
            for other in others.chain([team_colour(Team::Red)]) {
                assert!(take_colour(number).distance(other) > 0.45, "{number} and {other}");
            }
        }
    }
}
