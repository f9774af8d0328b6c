//! Routes through caves and breaches, and round walls.
//!
//! The waypoints come from the shapes themselves: along each cave, round a wide one, beyond its ends, and beside the
//! ends of each wall. A breach adds one on each side. In the open, vehicles find their own way.

use std::f32::consts::TAU;
use std::sync::OnceLock;

use glam::{Vec2, Vec3, Vec3Swizzles};
use pathfinding::directed::astar::astar;

use super::{Ground, Layer, Segment, ShapeKind, gradient};
use crate::terrain::Realm;

/// A passage must fit a ball of this radius.
const CLEARANCE_M: f32 = 4.2;
const SPACING_M: f32 = 45.0;
/// Two waypoints under a roof are joined only if they are this near.
const LONGEST_LINK_M: f32 = 110.0;
/// How far outside a mouth, a breach or the end of a wall its waypoint lies.
const OUTSIDE_M: f32 = 22.0;
/// A hall has rings of this many waypoints, at this share of its radius.
const RING_POINTS: u8 = 8;
const RING_SHARE: f32 = 0.65;
/// Only the newest breaches are tried.
const MOST_BREACHES: usize = 10;

/// How a vehicle gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Flies,
    Sails,
    Dives,
    Drives,
}

impl Gait {
    fn realm(self) -> Option<Realm> {
        match self {
            Self::Flies => None,
            Self::Sails | Self::Dives => Some(Realm::Sea),
            Self::Drives => Some(Realm::Land),
        }
    }

    /// The nearest point straight above or below at which such a vehicle could be.
    pub fn level(self, ground: Ground, at: Vec3) -> Vec3 {
        let lowest_m = ground.floor(at) + CLEARANCE_M * 1.6;
        at.with_y(match self {
            Self::Flies => at.y.max(lowest_m).max(CLEARANCE_M * 1.6),
            Self::Sails => 2.0,
            Self::Dives => at.y.max(lowest_m).min(1.0),
            Self::Drives => lowest_m,
        })
    }

    fn fits(self, ground: Ground, at: Vec3) -> bool {
        ground.distance(at) > CLEARANCE_M && (self != Self::Drives || ground.floor(at) > 0.0)
    }
}

#[derive(Clone, Copy, Debug)]
struct Waypoint {
    at: Vec3,
    is_roofed: bool,
}

impl Waypoint {
    fn new(ground: Ground, at: Vec3) -> Self {
        Self { at, is_roofed: ground.is_roofed(at) }
    }
}

#[derive(Clone, Debug)]
struct Graph {
    waypoints: Vec<Waypoint>,
    /// For each waypoint, the others that it would reach if nothing that can break were there.
    links: Vec<OnceLock<Vec<usize>>>,
}

/// A cache with a graph for each gait.
#[derive(Clone, Debug, Default)]
pub struct Passages([OnceLock<Graph>; 4]);

impl Passages {
    /// Whether the way between two points may lead under a roof, or round a rock or a wall.
    pub fn matter(ground: Ground, gait: Gait, from: Vec3, to: Vec3) -> bool {
        !ground.volume.is_empty()
            && ([from, to].into_iter().any(|at| ground.is_dug(at) || ground.is_roofed(at))
                || gait != Gait::Flies && ground.cast_at_added(from, to).is_some())
    }

    /// The points to pass, ending with the goal, or `None` if there is no way.
    pub fn route(&self, ground: Ground, gait: Gait, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
        let to = gait.level(ground, to);
        if ground.has_room_along(from, to) {
            return Some(vec![to]);
        }
        let unbroken = Ground { is_for_a_ghost: true, ..ground };
        let graph = self.0[gait as usize].get_or_init(|| Graph::new(unbroken, gait));
        let fixed = graph.waypoints.len();
        let mut all = graph.waypoints.clone();
        let sides = beside_breaches(ground).map(|at| gait.level(ground, at));
        all.extend(sides.filter(|&at| gait.fits(ground, at)).map(|at| Waypoint::new(ground, at)));
        all.extend([from, to].map(|at| Waypoint::new(ground, at)));
        let (start, goal) = (all.len() - 2, all.len() - 1);

        let cost = |a: usize, b: usize| all[a].at.distance(all[b].at) as u32;
        let onward = |&place: &usize| {
            let joins = |other: &usize| are_joined(ground, gait, all[place], all[*other]);
            let is_open = |other: &usize| !meets_breakable(ground, all[place].at, all[*other].at);
            let mut next: Vec<usize> = match place < fixed {
                true => graph.links(unbroken, gait, place).to_vec(),
                false => (0..fixed).filter(joins).collect(),
            };
            next.retain(|other| place >= fixed || is_open(other) || joins(other));
            next.extend((fixed..all.len()).filter(|&it| it != place && it != start).filter(joins));
            next.into_iter().map(move |other| (other, cost(place, other) + 1))
        };
        let (places, _) = astar(&start, onward, |&it| cost(it, goal), |&it| it == goal)?;
        Some(places[1..].iter().map(|&place| all[place].at).collect())
    }
}

impl Ground<'_> {
    /// Whether a vehicle fits along the whole of a straight line.
    pub fn has_room_along(self, from: Vec3, to: Vec3) -> bool {
        // A goal may lie nearer to the ground than a vehicle can get.
        let short_m = (from.distance(to) - CLEARANCE_M * 2.0).max(0.0);
        let short = from + (to - from).clamp_length_max(short_m);
        self.in_sight(from, to) && self.sweep(from, short, CLEARANCE_M).is_none()
    }
}

impl Graph {
    fn new(ground: Ground, gait: Gait) -> Self {
        let points = ground.volume.segments().flat_map(points_of).map(|at| gait.level(ground, at));
        let mut waypoints: Vec<Waypoint> = Vec::new();
        for at in points.filter(|&at| gait.fits(ground, at)) {
            if waypoints.iter().all(|other| other.at.distance(at) > CLEARANCE_M * 2.0) {
                waypoints.push(Waypoint::new(ground, at));
            }
        }
        Self { links: vec![OnceLock::new(); waypoints.len()], waypoints }
    }

    fn links(&self, ground: Ground, gait: Gait, place: usize) -> &[usize] {
        self.links[place].get_or_init(|| {
            let joins = |&other: &usize| {
                other != place
                    && are_joined(ground, gait, self.waypoints[place], self.waypoints[other])
            };
            (0..self.waypoints.len()).filter(joins).collect()
        })
    }
}

fn points_of(segment: &Segment) -> Vec<Vec3> {
    let [from, to] = segment.ends;
    let reach_m = segment.radius_m + OUTSIDE_M;
    let ahead = (to - from).normalize_or(Vec3::X) * reach_m;
    if segment.kind == ShapeKind::Cave {
        let steps = (from.distance(to) / SPACING_M) as u32 + 1;
        let along = (0..=steps).map(|step| from.lerp(to, step as f32 / steps as f32));
        let along: Vec<_> = along.collect();
        // The sides of a hall are too far from its line, and may be hidden by what stands in it.
        let is_a_hall = segment.radius_m > SPACING_M;
        let ring = (0..RING_POINTS).filter(|_| is_a_hall).map(|n| {
            let way = Vec2::from_angle(TAU * f32::from(n) / f32::from(RING_POINTS));
            way.extend(0.0).xzy() * segment.radius_m * RING_SHARE
        });
        let sides = ring.flat_map(|offset| along.iter().step_by(2).map(move |&at| at + offset));
        return along.iter().copied().chain(sides).chain([from - ahead, to + ahead]).collect();
    }
    let level = (to - from).xz().normalize_or(Vec2::X) * reach_m;
    let [ahead, aside] = [level, level.perp()].map(|way| way.extend(0.0).xzy());
    let lift = Vec3::Y * segment.height_m * f32::from(segment.kind == ShapeKind::Wall) * 0.5;
    let corners =
        [from - ahead - aside, from - ahead + aside, to + ahead - aside, to + ahead + aside];
    corners.map(|corner| corner + lift).to_vec()
}

/// A point on each side of each of the newest breaches, on the line straight through it.
fn beside_breaches(ground: Ground<'_>) -> impl Iterator<Item = Vec3> {
    let blasted = ground.craters.breaches().iter().rev().filter(|breach| !breach.fell);
    blasted.take(MOST_BREACHES).flat_map(move |breach| {
        let centre = breach.centre();
        let outwards = gradient(centre, |at| ground.volume.distance(Layer::Breakable, at));
        [centre + outwards * OUTSIDE_M, centre - outwards * OUTSIDE_M]
    })
}

fn meets_breakable(ground: Ground, from: Vec3, to: Vec3) -> bool {
    let solids = ground.volume.solids().iter().filter(|(_, can_break)| *can_break);
    solids.into_iter().any(|(bounds, _)| bounds.widened(CLEARANCE_M).clip(from, to).is_some())
}

fn are_joined(ground: Ground, gait: Gait, a: Waypoint, b: Waypoint) -> bool {
    let ground = Ground { scenery: None, ..ground };
    if a.is_roofed || b.is_roofed {
        return a.at.distance(b.at) < LONGEST_LINK_M && ground.has_room_along(a.at, b.at);
    }
    gait.realm().is_none_or(|realm| {
        let is_near = a.at.distance(b.at) < LONGEST_LINK_M;
        ground.cast_at_added(a.at, b.at).is_none()
            && (ground.terrain.connects(realm, a.at.xz(), b.at.xz())
                || is_near && ground.has_room_along(a.at, b.at))
    })
}
