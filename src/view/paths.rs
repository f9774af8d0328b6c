//! Lines through space: where a unit has been and will be, and where its take is about to go.

use glam::Vec3;

use super::Moment;
use super::units::OUTLINE_LEAD_S;
use crate::sim::{Take, Tick, UnitId, ticks};

#[derive(Clone, Copy)]
pub struct PathPoint {
    pub tick: Tick,
    pub position: Vec3,
    pub heading: f32,
}

/// A unit's motion around the shown tick, through where it is now, in one run for each life.
pub fn motion_path(moment: &Moment, id: UnitId) -> Vec<Vec<PathPoint>> {
    let Some(trace) = moment.battle.playhead().trace() else { return Vec::new() };
    let (unit, now) = (&moment.world[id], moment.world.tick);
    let point = |tick, position, heading| PathPoint { tick, position, heading };
    let mut points: Vec<_> = (trace.motion(now).filter(|frame| frame.tick != now))
        .map(|frame| {
            (frame.tick, frame.spot(id).map(|spot| point(frame.tick, spot.position, spot.heading)))
        })
        .collect();
    let pose = moment.pose(unit);
    let here = unit.is_alive().then(|| point(now, pose.position, pose.heading));
    points.insert(points.partition_point(|&(tick, _)| tick < now), (now, here));
    let lives = points.split(|(_, point)| point.is_none());
    lives.map(|life| life.iter().filter_map(|&(_, point)| point).collect()).collect()
}

/// The next few seconds of a take's route, to a little beyond its outline.
pub fn route_ahead(moment: &Moment, take: &Take) -> impl Iterator<Item = Vec3> {
    let now = moment.world.tick;
    let end = take.span().end.min(now + ticks(OUTLINE_LEAD_S * 2.0));
    (now.0.next_multiple_of(15)..end.0).step_by(15).map(|tick| take.route_at(Tick(tick)).position)
}
