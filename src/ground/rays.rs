//! Lines against the ground.

use glam::{Vec3, Vec3Swizzles};

use super::skyline::{Hazards, REACH_M};
use super::{FINEST_M, Ground, Layer};

/// Rock's bumps make its distances a little too long, so a walk takes this share of each.
const STRIDE: f32 = 0.85;
const TOUCHING_M: f32 = 0.05;

impl Ground<'_> {
    /// The point along the segment, from 0 to 1, at which it first meets anything solid.
    #[inline]
    pub fn cast(self, from: Vec3, to: Vec3) -> Option<f32> {
        self.cast_within(from, to, 1.0)
    }

    /// Like [`Self::cast`], but it may overlook what lies beyond a share of the segment.
    #[inline]
    pub fn cast_within(self, from: Vec3, to: Vec3, share: f32) -> Option<f32> {
        match is_short(from, to) {
            true if self.is_plainly_clear(from, to) => None,
            true => self.cast_at(Hazards::ALL, from, to),
            false => {
                let Hazards { land, scenery } = self.hazards(from, from.lerp(to, share));
                let land = land.map(|first| first * share);
                let scenery = scenery.map(|(first, last)| (first * share, last * share));
                self.cast_at(Hazards { land, scenery }, from, to)
            }
        }
    }

    fn hazards(self, from: Vec3, to: Vec3) -> Hazards {
        self.scenery.map_or(Hazards::ALL, |scenery| scenery.hazards(self, from, to))
    }

    fn cast_at(self, hazards: Hazards, from: Vec3, to: Vec3) -> Option<f32> {
        let all = [
            self.cast_at_land(hazards, from, to),
            self.cast_at_added(from, to),
            self.cast_at_scenery(hazards, from, to),
        ];
        all.into_iter().flatten().reduce(|first, next| if next < first { next } else { first })
    }

    fn cast_at_scenery(self, hazards: Hazards, from: Vec3, to: Vec3) -> Option<f32> {
        let (scenery, stretch) = self.scenery.zip(hazards.scenery)?;
        if !is_short(from, to) {
            return scenery.cast(self, from, to, stretch);
        }
        let near = scenery.surroundings(self, from.midpoint(to).xz());
        near.columns().iter().filter_map(|column| column.cast(from, to)).reduce(f32::min)
    }

    /// A quick test that a short segment meets nothing. False means that it may or may not.
    #[inline(always)]
    fn is_plainly_clear(self, from: Vec3, to: Vec3) -> bool {
        let middle = from.midpoint(to);
        let lower = middle.with_y(if from.y < to.y { from.y } else { to.y });
        // A region reaches more than a band beyond its shapes, so a short segment cannot meet them.
        if !self.volume.is_near(middle) {
            return self.is_above_all(lower);
        }
        let [hollow_m, bedrock_m, whole_m] = self.volume.distances(from);
        let length_m = from.distance(to);
        length_m < bedrock_m.min(whole_m) && (length_m < -hollow_m || self.is_above_all(lower))
    }

    /// A quick test that a point is higher than all land and scenery within [`REACH_M`] of it, shapes
    /// aside. False means that it may or may not be.
    #[inline(always)]
    pub fn is_above_all(self, at: Vec3) -> bool {
        match self.scenery {
            Some(scenery) => scenery.surroundings(self, at.xz()).is_below(at.y),
            None => self.terrain.highest_near(at.xz()) + FINEST_M < at.y,
        }
    }

    pub fn in_sight(self, from: Vec3, to: Vec3) -> bool {
        let hazards = self.hazards(from, to);
        self.cast_at_land(hazards, from, to).is_none()
            && self.cast_at_added(from, to).is_none()
            && self.cast_at_scenery(hazards, from, to).is_none()
    }

    /// Where the height field is met inside a cave or a pit, the line goes on.
    fn cast_at_land(self, hazards: Hazards, from: Vec3, to: Vec3) -> Option<f32> {
        let mut along = self.terrain.cast_beyond(from, to, hazards.land?)?;
        let share_per_m = (from.distance(to) + 1e-6).recip();
        let mut is_on_the_surface = true;
        while along <= 1.0 {
            let at = from.lerp(to, along);
            let mut room_m = -self.volume.distance(Layer::Hollow, at);
            if room_m <= TOUCHING_M {
                let land_m = self.terrain.height(at.xz());
                if at.y > land_m && !is_on_the_surface {
                    along += (1.0 - along) * self.terrain.cast(at, to)?;
                    is_on_the_surface = true;
                    continue;
                }
                let dip_m = if land_m > 0.0 { self.craters.dip_m(at.xz()) } else { 0.0 };
                room_m = at.y - land_m + dip_m;
                if dip_m == 0.0 || room_m <= TOUCHING_M {
                    return Some(along);
                }
            }
            along += (room_m * STRIDE).max(FINEST_M) * share_per_m;
            is_on_the_surface = false;
        }
        None
    }

    pub(super) fn cast_at_added(self, from: Vec3, to: Vec3) -> Option<f32> {
        let stretches = self.volume.solids().iter().filter_map(|(bounds, _)| bounds.clip(from, to));
        let stretch = stretches.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        march(from, to, stretch, |at| self.distance_to_added(at))
    }

    /// The point along the segment at which it first comes into a cave, through any land above that.
    pub fn way_into_a_cave(self, from: Vec3, to: Vec3) -> Option<f32> {
        let stretches = self.volume.regions().filter_map(|bounds| bounds.clip(from, to));
        let outside_m = |at: Vec3| {
            (self.volume.distance(Layer::Hollow, at) + 1.0).max(self.distance_to_land(at))
        };
        stretches.filter_map(|stretch| march(from, to, stretch, outside_m)).reduce(f32::min)
    }

    /// The point along the segment at which a ball first touches land, rock or wall. A ball that
    /// already touches something only has to get no nearer.
    pub fn sweep(self, from: Vec3, to: Vec3, radius_m: f32) -> Option<f32> {
        let radius_m = radius_m.min(self.distance(from) - 0.5);
        march(from, to, (0.0, 1.0), |at| self.distance(at) - radius_m)
    }

    /// Like [`Self::sweep`], against the obstacles alone.
    pub fn sweep_obstacles(self, from: Vec3, to: Vec3, radius_m: f32) -> Option<f32> {
        let radius_m = radius_m.min(self.distance_to_obstacle(from) - 0.5);
        march(from, to, (0.0, 1.0), |at| self.distance_to_obstacle(at) - radius_m)
    }
}

/// Whether all of a segment is within the skyline's reach of its middle.
fn is_short(from: Vec3, to: Vec3) -> bool {
    from.distance_squared(to) < 4.0 * REACH_M * REACH_M
}

/// Walks a stretch of a segment, by steps as long as the distance allows, until that is zero.
fn march(
    from: Vec3,
    to: Vec3,
    (mut along, end): (f32, f32),
    distance: impl Fn(Vec3) -> f32,
) -> Option<f32> {
    let length_m = from.distance(to) + 1e-6;
    while along <= end {
        let distance_m = distance(from.lerp(to, along));
        if distance_m <= TOUCHING_M {
            return Some(along);
        }
        along += (distance_m * STRIDE).max(FINEST_M) / length_m;
    }
    None
}
