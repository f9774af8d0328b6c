//! Where a vehicle can get to, by itself or through wormholes.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::sim::{Motion, Scenario, Unit, UnitId, Wormhole};

/// How near to a place it can get from another, without a wormhole.
pub fn gap_from_m(stage: &Scenario, id: UnitId, from: Vec2, to: Vec2) -> f32 {
    if !(stage.is_on_map(from) && stage.is_on_map(to)) {
        return f32::MAX;
    }
    let nearest = |(_, realm)| match stage.terrain.connects(realm, from, from) {
        true => stage.terrain.nearest_reachable(realm, from, to),
        false => from,
    };
    stage.kind(id).motion.hull().map_or(to, nearest).distance(to)
}

/// How near to a place a player can take it.
pub fn gap_m(stage: &Scenario, id: UnitId, to: Vec2) -> f32 {
    let starts = starts(stage, id).into_iter();
    starts.map(|from| gap_from_m(stage, id, from, to)).fold(f32::MAX, f32::min)
}

/// Whether a player can take it into a ball, which may be in the air or under water.
pub fn can_touch(stage: &Scenario, id: UnitId, centre: Vec3, radius_m: f32) -> bool {
    gap_m(stage, id, centre.xz()).hypot(climb_m(stage, id, centre)) < radius_m
}

/// Where it comes out, if it can.
pub fn exit(stage: &Scenario, id: UnitId, wormhole: &Wormhole) -> Option<Vec3> {
    wormhole.exit(stage, &Unit { id, position: wormhole.at, ..Unit::default() })
}

/// How far a point is above or below the heights that it can be at there.
fn climb_m(stage: &Scenario, id: UnitId, to: Vec3) -> f32 {
    let (kind, terrain) = (stage.kind(id), &stage.terrain);
    let afloat_m = terrain.surface(to.xz()) + kind.stand_m;
    let (low_m, high_m) = match kind.motion {
        Motion::Flies(_) => (afloat_m, f32::MAX),
        Motion::Dives(_) => (terrain.height(to.xz()), afloat_m),
        _ => (afloat_m, afloat_m),
    };
    (low_m - to.y).max(to.y - high_m).max(0.0)
}

/// Where it stands, and the far side of every wormhole that it can come through.
fn starts(stage: &Scenario, id: UnitId) -> Vec<Vec2> {
    let mut starts = vec![stage.placement(id).position.xz()];
    // What flies gets everywhere anyway.
    let helps = |it: &&Wormhole| !it.only_shows && stage.kind(id).motion.hull().is_some();
    let mut untried: Vec<_> = stage.time.wormholes.iter().filter(helps).collect();
    let mut searched = 0;
    while let Some(&from) = starts.get(searched) {
        let entered = untried.extract_if(.., |it| {
            let gap_m = gap_from_m(stage, id, from, it.at.xz());
            gap_m.hypot(climb_m(stage, id, it.at)) < Wormhole::RADIUS_M
        });
        starts.extend(entered.filter_map(|it| Some(exit(stage, id, it)?.xz())));
        searched += 1;
    }
    starts
}
