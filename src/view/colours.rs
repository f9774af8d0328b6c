//! Colours.
use glam::Vec3;
pub fn take_colour(number: usize) -> Vec3 {
    [Vec3::new(0.13, 0.45, 0.98), Vec3::new(1.0, 0.85, 0.1), Vec3::new(0.3, 0.9, 0.3)]
        [(number - 1) % 3]
}
