//! What stands on the land, plot by plot. A plot is planted when it is first asked about.

use std::sync::OnceLock;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use prefetch_index::prefetch_index;

use super::planter::{self, Biome, Prop};
use super::skyline::{Hazards, Skyline, Surroundings};
use super::trees::Trees;
use super::{BAND_M, Ground};

pub const PLOT_M: f32 = 240.0;
/// A coast is a square of this many plots a side. It gets one lighthouse, if it has a headland.
pub(super) const COAST_PLOTS: i32 = 7;
/// No solid prop is wider or taller.
const WIDEST_M: f32 = 7.0;
pub const TALLEST_PROP_M: f32 = 35.0;
/// No map reaches this many plots from the origin.
const FAR_PLOTS: i32 = 2048;

/// A line round which the ground is kept clear.
#[derive(Clone, Copy, Debug)]
pub struct Clearance {
    pub ends: [Vec2; 2],
    pub radius_m: f32,
    /// Whether trees and bushes are cleared too, and not only what is solid.
    pub is_bare: bool,
}

impl Clearance {
    pub(super) fn covers(&self, at: Vec2, margin_m: f32) -> bool {
        let (offset, line) = (at - self.ends[0], self.ends[1] - self.ends[0]);
        let along = (offset.dot(line) / (line.length_squared() + 1e-6)).clamp(0.0, 1.0);
        offset.distance(line * along) < self.radius_m + margin_m
    }
}

/// An upright cylinder that goes deep into the ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    pub centre: Vec2,
    pub radius_m: f32,
    pub top_m: f32,
}

impl Column {
    pub fn distance(&self, at: Vec3) -> f32 {
        let outside = Vec2::new(at.xz().distance(self.centre) - self.radius_m, at.y - self.top_m);
        outside.max(Vec2::ZERO).length() + outside.max_element().min(0.0)
    }

    pub fn cast(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let (start, line) = (from.xz() - self.centre, (to - from).xz());
        let length_squared = line.length_squared() + 1e-6;
        let nearest = -start.dot(line) / length_squared;
        let inside = self.radius_m * self.radius_m - (start + line * nearest).length_squared();
        let half = (Some(inside).filter(|&it| it > 0.0)? / length_squared).sqrt();
        let (enter, leave) = ((nearest - half).max(0.0), (nearest + half).min(1.0));
        let over_m = |along: f32| from.y + (to.y - from.y) * along - self.top_m;
        match (over_m(enter), over_m(leave)) {
            _ if enter > leave => None,
            (..=0.0, _) => Some(enter),
            (before, after @ ..=0.0) => Some(enter + (leave - enter) * before / (before - after)),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Plot {
    pub props: Vec<Prop>,
    pub columns: Vec<Column>,
    /// The height of the tallest column.
    pub top_m: f32,
    pub trees: Trees,
}

#[derive(Clone, Debug)]
struct Coast {
    headland: Option<Vec2>,
    plots: Vec<OnceLock<Plot>>,
}

#[derive(Clone, Debug)]
pub struct Scenery {
    pub(super) biome: Biome,
    pub(super) clearances: Vec<Clearance>,
    /// Coasts run from `-reach` up to `reach`.
    reach: IVec2,
    coasts: Vec<OnceLock<Box<Coast>>>,
    skyline: Skyline,
}

fn square_of(at: Vec2) -> IVec2 {
    // Rounding towards zero is far cheaper than `floor`, and the same for a positive number.
    (at / PLOT_M + FAR_PLOTS as f32).as_ivec2() - FAR_PLOTS
}

fn squares(low: Vec2, high: Vec2) -> impl Iterator<Item = IVec2> {
    let (first, last) = (square_of(low), square_of(high));
    (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| IVec2::new(x, z)))
}

impl Scenery {
    pub fn new(half_size: Vec2, biome: Biome, clearances: Vec<Clearance>) -> Self {
        let reach = square_of(half_size) / COAST_PLOTS + 1;
        let coasts = vec![OnceLock::new(); (reach * 2).element_product() as usize];
        Self { biome, clearances, reach, coasts, skyline: Skyline::new(half_size) }
    }

    /// The coast that a plot belongs to, that coast's place, and the plot's place in it.
    fn locate(&self, square: IVec2) -> Option<(IVec2, usize, usize)> {
        let side = IVec2::splat(COAST_PLOTS);
        let (coast, inside) = (square.div_euclid(side), square.rem_euclid(side));
        let from_corner = coast + self.reach;
        let is_on_map = from_corner.min_element() >= 0 && coast.cmplt(self.reach).all();
        is_on_map.then(|| {
            let place = from_corner.y * self.reach.x * 2 + from_corner.x;
            (coast, place as usize, (inside.y * COAST_PLOTS + inside.x) as usize)
        })
    }

    fn plot(&self, ground: Ground, square: IVec2) -> Option<&Plot> {
        let (coast, place, inside) = self.locate(square)?;
        let coast = self.coasts[place].get_or_init(|| {
            let plots = vec![OnceLock::new(); (COAST_PLOTS * COAST_PLOTS) as usize];
            Box::new(Coast { headland: planter::headland(ground.terrain, coast), plots })
        });
        Some(coast.plots[inside].get_or_init(|| {
            let headland = coast.headland.filter(|&at| square_of(at) == square);
            planter::plant(Ground::bare(ground.terrain, ground.volume), self, square, headland)
        }))
    }

    pub(super) fn prefetch_plot(&self, at: Vec2) {
        if let Some((_, place, inside)) = self.locate(square_of(at))
            && let Some(coast) = self.coasts[place].get()
        {
            prefetch_index(&coast.plots, inside);
            // A plot spans cache lines, and ends where the next begins.
            prefetch_index(&coast.plots, inside + 1);
        }
    }

    fn plots_round(&self, ground: Ground, low: Vec2, high: Vec2) -> impl Iterator<Item = &Plot> {
        squares(low, high).filter_map(move |square| self.plot(ground, square))
    }

    /// At least those columns that reach into a rectangle of the map.
    pub(super) fn columns_round(
        &self,
        ground: Ground,
        low: Vec2,
        high: Vec2,
    ) -> impl Iterator<Item = Column> {
        self.plots_round(ground, low - WIDEST_M, high + WIDEST_M)
            .flat_map(|plot| plot.columns.iter().copied())
    }

    #[inline(always)]
    pub(super) fn surroundings(&self, ground: Ground, at: Vec2) -> Surroundings<'_> {
        self.skyline.round(ground, self, at)
    }

    pub(super) fn hazards(&self, ground: Ground, from: Vec3, to: Vec3) -> Hazards {
        self.skyline.hazards(ground, self, from, to)
    }

    pub fn props(&self, ground: Ground, square: IVec2) -> &[Prop] {
        self.plot(ground, square).map_or(&[], |plot| &plot.props)
    }

    /// Drops the plots that touch a rectangle of the map, so that they are planted afresh.
    pub fn forget(&mut self, low: Vec2, high: Vec2) {
        self.skyline.forget(low - PLOT_M * 2.0, high + PLOT_M * 2.0);
        for square in squares(low, high) {
            if let Some((_, place, inside)) = self.locate(square)
                && let Some(coast) = self.coasts[place].get_mut()
            {
                coast.plots[inside] = OnceLock::new();
            }
        }
    }

    /// The feet of the trees that still stand within a distance of a place.
    pub fn trees_near(
        &self,
        ground: Ground,
        at: Vec3,
        within_m: f32,
    ) -> impl Iterator<Item = Vec3> {
        let plots = self.plots_round(ground, at.xz() - within_m, at.xz() + within_m);
        plots
            .flat_map(move |plot| plot.trees.between(at.z - within_m, at.z + within_m))
            .copied()
            .filter(move |&foot| {
                foot.distance_squared(at) < within_m * within_m && !ground.craters.is_felled(foot)
            })
    }

    /// The signed distance to the nearest solid prop, up to [`BAND_M`].
    #[inline]
    pub(super) fn distance(&self, ground: Ground, at: Vec3) -> f32 {
        let near = self.surroundings(ground, at.xz());
        if near.is_plainly_below(at.y - BAND_M) {
            return BAND_M;
        }
        near.columns().iter().map(|column| column.distance(at)).fold(BAND_M, f32::min)
    }

    /// Where a segment first meets a solid prop, which is known to be between two shares of it.
    pub(super) fn cast(
        &self,
        ground: Ground,
        from: Vec3,
        to: Vec3,
        (first, last): (f32, f32),
    ) -> Option<f32> {
        let pieces = (from.xz().distance(to.xz()) / PLOT_M).min(100.0) as u32 + 1;
        (0..pieces).find_map(|piece| {
            let [start, end] = [piece, piece + 1].map(|it| it as f32 / pieces as f32);
            if end < first || start > last {
                return None;
            }
            let [a, b] = [start.max(first), end.min(last)].map(|share| from.lerp(to, share));
            let (low, high) = (a.min(b), a.max(b).min(a.min(b) + PLOT_M * 2.0));
            let plots = self.plots_round(ground, low.xz() - WIDEST_M, high.xz() + WIDEST_M);
            let columns = plots.filter(|plot| low.y < plot.top_m).flat_map(|plot| &plot.columns);
            let (a, b) = (from.lerp(to, start), from.lerp(to, end));
            let along = columns.filter_map(|column| column.cast(a, b)).reduce(f32::min)?;
            Some((piece as f32 + along) / pieces as f32)
        })
    }
}
