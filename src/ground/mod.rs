//! The ground as the rules know it: the height field, a mission's caves, rocks and walls, what grows
//! on the land, and what the battle has broken.
//!
//! Everything that flies, drives, looks or falls asks one [`Ground`].
#![deny(clippy::disallowed_methods)]

mod bounds;
mod craters;
mod dice;
mod loose;
mod passages;
mod planter;
mod rays;
mod scatter;
mod scenery;
mod shapes;
mod skyline;
#[cfg(test)]
pub mod tests;
mod trees;
mod volume;

use glam::{Vec2, Vec3, Vec3Swizzles};

pub use bounds::Bounds;
pub use craters::{Crater, Craters, FelledTree, WIDEST_CRATER_M};
pub use dice::Dice;
pub use passages::{Gait, Passages};
pub use planter::{Biome, Prop, lushness};
pub use scatter::caves_and_arches;
pub use scenery::{Clearance, PLOT_M, Scenery, TALLEST_PROP_M};
pub use shapes::{Segment, Shape, ShapeKind};
pub use volume::{BAND_M, Layer, MOST_SHAPES, Volume};

use crate::terrain::{PEAK_RADIUS_M, Terrain};

/// A walk through the distance field takes no shorter step.
const FINEST_M: f32 = 0.25;
/// A floor has at least this much air over it.
const HEADROOM_M: f32 = 4.0;
/// Rock shows on steeper land than this, and no pit is dug in it.
const SOIL_LEVEL: f32 = 0.86;

#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub terrain: &'a Terrain,
    pub volume: &'a Volume,
    pub craters: &'a Craters,
    /// `None` where scenery is only a picture.
    pub scenery: Option<&'a Scenery>,
    /// A ghost passes through whatever can break.
    pub is_for_a_ghost: bool,
}

impl<'a> Ground<'a> {
    /// The ground with no scenery, before anything has broken.
    pub fn bare(terrain: &'a Terrain, volume: &'a Volume) -> Self {
        Self { terrain, volume, craters: Craters::NONE, scenery: None, is_for_a_ghost: false }
    }

    /// The height field, with its pits.
    pub fn land_height(self, at: Vec2) -> f32 {
        let height_m = self.terrain.height(at);
        if height_m > 0.0 { height_m - self.craters.dip_m(at) } else { height_m }
    }

    /// The signed distance to the height field, as if it had no caves.
    pub fn distance_to_land(self, at: Vec3) -> f32 {
        let above_m = at.y - self.terrain.height(at.xz());
        // No slope brings the surface into the band from further than this.
        if above_m.abs() > BAND_M * 5.0 {
            return BAND_M.copysign(above_m);
        }
        (above_m * self.terrain.ground_normal(at.xz()).y).clamp(-BAND_M, BAND_M)
    }

    pub fn distance_to_breakable(self, at: Vec3) -> f32 {
        self.breached(self.volume.distance(Layer::Breakable, at), at)
    }

    /// The distance to what can break, from the distance to it when it was whole.
    fn breached(self, whole_m: f32, at: Vec3) -> f32 {
        if self.is_for_a_ghost || whole_m > BAND_M - 0.1 {
            return BAND_M;
        }
        // Before a hole, the nearest stone is on its rim, and further than either surface.
        let outside = Vec2::new(whole_m, -self.craters.distance_to_a_breach(at));
        outside.max(Vec2::ZERO).length().min(BAND_M) + outside.max_element().min(0.0)
    }

    /// The signed distance to the rocks and walls that shapes have added.
    fn distance_to_added(self, at: Vec3) -> f32 {
        let [bedrock_m, whole_m] = self.volume.distances_to_solids(at);
        bedrock_m.min(self.breached(whole_m, at))
    }

    /// The signed distance to the land that is left round a hollow.
    fn distance_to_dug_land(self, hollow_m: f32, at: Vec3) -> f32 {
        if hollow_m < 0.1 - BAND_M { BAND_M } else { self.distance_to_land(at).max(-hollow_m) }
    }

    /// The signed distance to whatever nothing can break.
    pub fn distance_to_bedrock(self, at: Vec3) -> f32 {
        let [hollow_m, bedrock_m, _] = self.volume.distances(at);
        self.distance_to_dug_land(hollow_m, at).min(bedrock_m)
    }

    /// The signed distance to land, rock or wall, up to [`BAND_M`].
    pub fn distance(self, at: Vec3) -> f32 {
        let [hollow_m, bedrock_m, whole_m] = self.volume.distances(at);
        self.distance_to_dug_land(hollow_m, at).min(bedrock_m).min(self.breached(whole_m, at))
    }

    /// The signed distance to what a vehicle slides along: a cave's sides, rocks, walls and scenery.
    /// Open land is left out, as vehicles land on that and drive over it.
    #[inline]
    pub fn distance_to_obstacle(self, at: Vec3) -> f32 {
        match self.volume.is_near(at) {
            true => self.distance_to_obstacle_among_shapes(at),
            false => self.distance_to_scenery(at),
        }
    }

    #[inline]
    fn distance_to_scenery(self, at: Vec3) -> f32 {
        self.scenery.map_or(BAND_M, |scenery| scenery.distance(self, at))
    }

    fn distance_to_obstacle_among_shapes(self, at: Vec3) -> f32 {
        let [hollow_m, bedrock_m, whole_m] = self.volume.distances(at);
        let other_m = match hollow_m < 0.0 {
            true => self.distance_to_dug_land(hollow_m, at),
            false => self.distance_to_scenery(at),
        };
        other_m.min(bedrock_m).min(self.breached(whole_m, at))
    }

    /// Starts to load what is known of the obstacles at a place into the processor's cache.
    pub fn prefetch_obstacles(self, at: Vec2) {
        if let Some(scenery) = self.scenery {
            scenery.surroundings(self, at).prefetch();
        }
    }

    /// The same, for the trees.
    pub fn prefetch_trees(self, at: Vec2) {
        if let Some(scenery) = self.scenery {
            scenery.prefetch_plot(at);
        }
    }

    /// The direction in which [`Self::distance_to_obstacle`] grows fastest.
    pub fn away_from_obstacle(self, at: Vec3) -> Vec3 {
        let is_dug = self.is_dug(at);
        gradient(at, |at| match is_dug {
            true => self.distance(at).min(self.distance_to_obstacle(at)),
            false => self.distance_to_obstacle(at),
        })
    }

    /// Whether a point is within a cave's shape, which may reach out into the open.
    pub fn is_dug(self, at: Vec3) -> bool {
        self.volume.distance(Layer::Hollow, at) < 0.0
    }

    /// Whether a point is in a cave or a shaft, or has rock or wall over it.
    pub fn is_roofed(self, at: Vec3) -> bool {
        let is_under = |height_m: f32| height_m > at.y + 1.0;
        let is_under_a_solid = || {
            let mut solids = self.volume.solids().iter();
            solids.any(|(bounds, _)| bounds.column().contains(at)) && is_under(self.top(at.xz()))
        };
        self.volume.is_near(at)
            && (is_under(self.terrain.height(at.xz())) || is_under_a_solid())
            && self.distance(at) > -1.0
    }

    /// The height of the ground under a point, which may be the sea bed. From inside the ground, it
    /// is the height at which that ends above.
    pub fn floor(self, at: Vec3) -> f32 {
        let land_m = self.land_height(at.xz());
        let is_over = |bounds: &Bounds| bounds.column().contains(at) && at.y >= bounds.low.y;
        let Some(reach) = self.volume.regions().filter(is_over).reduce(Bounds::union) else {
            return land_m;
        };
        if land_m > reach.high.y && at.y > reach.high.y {
            return land_m;
        }
        let mut point = at.with_y(at.y.min(reach.high.y));
        let is_rising = self.distance_in_column(point, land_m) < 0.0;
        while (reach.low.y..=reach.high.y).contains(&point.y) {
            let distance_m = self.distance_in_column(point, land_m);
            if (distance_m < 0.0) != is_rising || distance_m.abs() < 0.05 {
                return point.y - distance_m;
            }
            point.y -= distance_m.abs().max(FINEST_M).copysign(distance_m);
        }
        land_m
    }

    /// Like [`Self::distance`], with the land measured straight up or down, which is cheaper.
    fn distance_in_column(self, at: Vec3, land_m: f32) -> f32 {
        let [hollow_m, bedrock_m, whole_m] = self.volume.distances(at);
        (at.y - land_m).max(-hollow_m).min(bedrock_m).min(self.breached(whole_m, at))
    }

    /// The height of the floor or the sea under a point, whichever is on top.
    pub fn surface(self, at: Vec3) -> f32 {
        let floor_m = self.floor(at);
        if floor_m > 0.0 { floor_m } else { 0.0 }
    }

    /// The height of the ground that is seen from the sky.
    pub fn top(self, at: Vec2) -> f32 {
        self.floor(at.extend(1e5).xzy())
    }

    /// The height of the lowest floor at a place, which is in a cave if there is one.
    pub fn bottom(self, at: Vec2) -> f32 {
        let columns = self.volume.regions().filter(|it| it.column().contains(at.extend(0.0).xzy()));
        let Some(reach) = columns.reduce(Bounds::union) else { return self.top(at) };
        let steps = 0..(reach.size().y / HEADROOM_M) as u32;
        let mut points = steps.map(|step| at.extend(reach.low.y + step as f32 * HEADROOM_M).xzy());
        let air = points.find(|&point| self.distance(point) > HEADROOM_M * 0.5);
        air.map_or_else(|| self.top(at), |point| self.floor(point))
    }

    /// The point on the ground or the sea that is seen from the sky.
    pub fn open_air(self, at: Vec2) -> Vec3 {
        at.extend(self.surface(at.extend(1e5).xzy())).xzy()
    }

    /// The upward normal of [`Self::surface`].
    pub fn normal(self, at: Vec3) -> Vec3 {
        slope(at, |at| self.surface(at))
    }

    /// The upward normal of [`Self::floor`].
    pub fn floor_normal(self, at: Vec3) -> Vec3 {
        slope(at, |at| self.floor(at))
    }

    /// A cheap height that nothing within [`PEAK_RADIUS_M`] exceeds, but for scenery.
    pub fn peak_near(self, at: Vec2) -> f32 {
        let point = at.extend(0.0).xzy();
        let solids = self.volume.solids().iter().map(|(bounds, _)| bounds);
        let near = solids.filter(|bounds| bounds.widened(PEAK_RADIUS_M).column().contains(point));
        near.map(|bounds| bounds.high.y).fold(self.terrain.peak_near(at), f32::max)
    }

    /// Whether a blast here digs a pit. That takes level soil, well above the sea and away from shapes.
    pub fn is_soil(self, at: Vec3) -> bool {
        let land_m = self.terrain.height(at.xz());
        land_m > craters::DEEPEST_PIT_M + 1.0
            && (at.y - self.land_height(at.xz())).abs() < HEADROOM_M
            && self.terrain.normal(at.xz()).y > SOIL_LEVEL
            && !self.volume.regions().any(|it| it.widened(WIDEST_CRATER_M).contains(at))
    }
}

/// The direction in which a field grows fastest.
pub fn gradient(at: Vec3, field: impl Fn(Vec3) -> f32) -> Vec3 {
    let rise = |axis: Vec3| field(at + axis * 0.75) - field(at - axis * 0.75);
    Vec3::new(rise(Vec3::X), rise(Vec3::Y), rise(Vec3::Z)).normalize_or(Vec3::Y)
}

fn slope(at: Vec3, height: impl Fn(Vec3) -> f32) -> Vec3 {
    let rise = |step: Vec3| height(at + step) - height(at - step);
    Vec3::new(-rise(Vec3::X), 2.0, -rise(Vec3::Z)).normalize()
}
