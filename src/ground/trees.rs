//! The trees of one plot, with an index that finds those near a place.

use glam::Vec3;

use super::PLOT_M;

/// The index has this many bands from north to south. They repeat, so it need not know its plot.
const BANDS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Trees {
    feet: Vec<Vec3>,
    /// For each band, the range of `feet` that holds its trees. Trees are planted row by row, so it
    /// holds few others.
    bands: [(u16, u16); BANDS],
}

/// The offset keeps coordinates positive, so that the cast rounds down.
fn band_of(z: f32) -> usize {
    (z * (BANDS as f32 / PLOT_M) + 65_536.0) as usize
}

impl Trees {
    pub fn push(&mut self, foot: Vec3) {
        let (start, end) = &mut self.bands[band_of(foot.z) % BANDS];
        if *end == 0 {
            *start = self.feet.len() as u16;
        }
        self.feet.push(foot);
        *end = self.feet.len() as u16;
    }

    /// At least those trees that stand between two values of z, in the order of planting.
    pub fn between(&self, north: f32, south: f32) -> &[Vec3] {
        let bands = (band_of(north)..=band_of(south)).map(|band| self.bands[band % BANDS]);
        let range = bands.filter(|&(_, end)| end > 0).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        range.map_or(&[], |(start, end)| &self.feet[start.into()..end.into()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ground::Dice;

    #[test]
    fn the_index_leaves_out_no_tree_and_keeps_their_order() {
        let (mut dice, mut trees) = (Dice::new([1]), Trees::default());
        for row in -250..10 {
            trees.push(Vec3::Z * row as f32 + dice.offset() * 5.0);
        }
        for north in (-270..20).map(|z| z as f32) {
            let inside = |feet: &[Vec3]| -> Vec<Vec3> {
                feet.iter().copied().filter(|it| (north..=north + 16.0).contains(&it.z)).collect()
            };
            assert_eq!(inside(trees.between(north, north + 16.0)), inside(&trees.feet));
        }
        assert!(trees.between(-120.0, -104.0).len() < trees.feet.len() / 4);
    }
}
