//! Guesses what a battle needs and a file does not say: the cell size, the heights and the sea.

use anyhow::{Context, ensure};
use glam::DVec2;

use super::{Import, Survey, Units, voids};
use crate::terrain::{HeightMap, Scale};

/// The limits of a [`Scale`].
const CELL_M: (f32, f32) = (2.0, 200.0);
const HIGHEST_M: f32 = 10_000.0;
/// A picture is made about as wide as the built-in maps, with hills of this share of its width.
const PICTURE_M: f32 = 3000.0;
const PICTURE_RELIEF: f32 = 0.1;
const FINEST_PICTURE_CELL_M: f32 = 4.0;
/// A narrower map has no room for a battle.
const NARROWEST_M: f32 = 600.0;
/// The share of the map that is flooded where the file does not show a sea.
const SEA_SHARE: f32 = 0.25;
/// The depth of a sea whose floor the file does not give. It is enough for a submarine.
pub(super) const SEA_DEPTH_M: f32 = 40.0;
/// A shore is this far above the water, so that the two never lie in one plane.
pub(super) const FREEBOARD_M: f32 = 1.0;
/// Room to sculpt above the highest ground.
pub(super) const HEADROOM_M: f32 = 200.0;

impl Survey {
    pub(super) fn into_import(mut self) -> anyhow::Result<Import> {
        let range = extremes(&self.values).context("it has no heights, only NODATA")?;
        let (scale, black, white) = match self.units {
            Units::Shades { white, scale: Some(scale) } => (scale, 0.0, white),
            Units::Shades { white, scale: None } => (self.picture_scale(range, white), 0.0, white),
            Units::Metres { cell_m, clipped } => {
                let scale = self.ground_scale(range, cell_m, clipped)?;
                (scale, scale.low_m, scale.high_m)
            }
        };
        let Self { width, depth, values, units, encoding, warnings } = self;
        let stretch = match units {
            Units::Metres { cell_m, .. } => cell_m / (cell_m.x * cell_m.y).sqrt(),
            Units::Shades { .. } => DVec2::ONE,
        };
        let step = f64::from(u16::MAX) / f64::from(white - black);
        let samples = values.iter().map(|v| (f64::from(v - black) * step).round() as u16).collect();
        let exact = Import::exact(HeightMap { width, depth, samples, scale }, range);
        Ok(Import { stretch: stretch.as_vec2(), encoding, warnings, ..exact })
    }

    fn cells_across(&self) -> f32 {
        (self.width.max(self.depth) - 1) as f32
    }

    /// The shades stay as they are, so saving an imported picture loses nothing.
    fn picture_scale(&mut self, (darkest, lightest): (f32, f32), white: f32) -> Scale {
        let cell_m = (PICTURE_M / self.cells_across()).clamp(FINEST_PICTURE_CELL_M, CELL_M.1);
        let relief_m = (cell_m * self.cells_across()).min(PICTURE_M) * PICTURE_RELIEF;
        let used = if lightest > darkest { (lightest - darkest) / white } else { 1.0 };
        let high_m = (relief_m / used).min(HIGHEST_M).round();
        let metres = |shade: f32| shade / white * high_m;
        let water_m = water_m(metres(self.quantile(SEA_SHARE)), metres(darkest), metres(lightest));
        self.warnings.push(format!(
            "it gives no scale, so cells are {cell_m:.1} m, white is {high_m} m high and the sea is at {water_m} m"
        ));
        Scale { cell_m, low_m: 0.0, high_m, water_m }
    }

    /// Leaves `values` in the game's metres, with no voids.
    fn ground_scale(
        &mut self,
        range: (f32, f32),
        cell_m: DVec2,
        clipped: bool,
    ) -> anyhow::Result<Scale> {
        ensure!(
            range.0.abs().max(range.1.abs()) < 1e7,
            "its heights run from {:e} to {:e}; if one of those means no data, give it as NODATA_value",
            range.0,
            range.1
        );
        let (cell_m, shrink) = self.playable_cell_m(cell_m);
        let room_m = HIGHEST_M - HEADROOM_M - SEA_DEPTH_M * 2.0;
        let shrink = shrink.min(room_m / range.0.abs().max(range.1.abs()).max(1.0));
        if shrink < 1.0 {
            self.warnings.push(format!("its heights are multiplied by {shrink:.3} to fit"));
            self.values.iter_mut().for_each(|value| *value *= shrink);
        }
        let (lowest, highest) = (range.0 * shrink, range.1 * shrink);
        let water_m = self.find_sea(lowest, highest, clipped);
        let low_m = lowest.min(water_m - SEA_DEPTH_M).floor();
        Ok(Scale { cell_m, low_m, high_m: (highest.max(water_m) + HEADROOM_M).ceil(), water_m })
    }

    /// Returns a playable cell size, and the factor that shrinks the heights to keep their slopes.
    fn playable_cell_m(&mut self, cell_m: DVec2) -> (f32, f32) {
        let true_m = (cell_m.x * cell_m.y).sqrt() as f32;
        let fitted_m = true_m.max(NARROWEST_M / self.cells_across()).clamp(CELL_M.0, CELL_M.1);
        if (cell_m / f64::from(fitted_m) - 1.0).abs().max_element() > 0.02 {
            self.warnings.push(format!(
                "its cells of {:.1} by {:.1} m become squares of {fitted_m:.1} m",
                cell_m.x, cell_m.y
            ));
        }
        (fitted_m, (fitted_m / true_m).min(1.0))
    }

    /// Returns the sea level. The sea gets a floor where the file has none, and voids are filled.
    fn find_sea(&mut self, lowest: f32, highest: f32, clipped: bool) -> f32 {
        let count = |is: fn(f32) -> bool| self.values.iter().filter(|&&value| is(value)).count();
        let voids = count(f32::is_nan);
        let zeros = count(|m| m == 0.0);
        let below = count(|m| m < 0.0);
        // Radar sees the sea's surface, as a plain at exactly zero.
        let plain = highest > 0.0 && zeros > below.max(self.values.len() / 50).max(self.width);
        let sounded = below > self.values.len() / 50;
        let inland_m = water_m(self.quantile(SEA_SHARE), lowest, highest);
        let shore_m = if plain || sounded { 0.0 } else { (lowest - FREEBOARD_M).floor() };
        if plain {
            self.values.iter_mut().filter(|m| **m == 0.0).for_each(|m| *m = -SEA_DEPTH_M);
            self.warnings.push(format!("its plain at 0 m becomes a sea {SEA_DEPTH_M} m deep"));
        }
        let mut margin = false;
        if voids > 0 {
            margin =
                clipped && voids::flood_margin(&mut self.values, self.width, shore_m - SEA_DEPTH_M);
            voids::fill(&mut self.values, self.width);
            let fate = if margin { "those at the edge become sea, and any others" } else { "they" };
            self.warnings
                .push(format!("{voids} samples have no data: {fate} take the nearest height"));
        }
        // A few voids at the edge are not sea enough to sail on.
        if plain || sounded || margin && voids > self.values.len() / 50 {
            return shore_m;
        }
        self.warnings.push(format!("it shows no sea, so one is put at {inland_m} m"));
        inland_m
    }

    /// The value that this share of the samples lie under.
    fn quantile(&self, share: f32) -> f32 {
        let mut known: Vec<f32> = self.values.iter().copied().filter(|v| !v.is_nan()).collect();
        let place = (known.len() as f32 * share) as usize;
        *known.select_nth_unstable_by(place, f32::total_cmp).1
    }
}

/// A sea level near `wanted_m`. A flat map stays dry, and a flat floor gets water enough to sail
/// on.
fn water_m(wanted_m: f32, lowest_m: f32, highest_m: f32) -> f32 {
    let relief_m = highest_m - lowest_m;
    if relief_m < FREEBOARD_M * 4.0 {
        return (lowest_m - FREEBOARD_M).floor();
    }
    // A survey's plains lie at whole metres, so the water is put halfway between two.
    wanted_m.max(lowest_m + relief_m * 0.08).min(lowest_m + relief_m * 0.5).floor() + 0.5
}

fn extremes(values: &[f32]) -> Option<(f32, f32)> {
    let known = || values.iter().copied().filter(|value| !value.is_nan());
    known().min_by(f32::total_cmp).zip(known().max_by(f32::total_cmp))
}
