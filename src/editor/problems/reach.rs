//! Where a vehicle can get to, by itself or through wormholes.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::ground::Ground;
use crate::sim::{Motion, Scenario, Unit, UnitId, Wormhole};

/// How near to `to` a vehicle can get from `from`, without a wormhole.
pub fn gap_from_m(draft: &Scenario, id: UnitId, from: Vec2, to: Vec2) -> f32 {
    if !(draft.is_on_map(from) && draft.is_on_map(to)) {
        return f32::MAX;
    }
    let Some((_, realm)) = draft.kind(id).motion.hull() else { return 0.0 };
    // Whether a way through caves is open depends on what the player breaks.
    let ground = Ground::bare(&draft.terrain, &draft.volume);
    if [from, to].into_iter().any(|at| ground.bottom(at) < ground.top(at) - 1.0) {
        return 0.0;
    }
    let is_stranded = !draft.terrain.connects(realm, from, from);
    let nearest = if is_stranded { from } else { draft.terrain.nearest_reachable(realm, from, to) };
    nearest.distance(to)
}

/// How near to a place a player can take a vehicle.
pub fn gap_m(draft: &Scenario, id: UnitId, to: Vec2) -> f32 {
    let starts = starts(draft, id).into_iter();
    starts.map(|from| gap_from_m(draft, id, from, to)).fold(f32::MAX, f32::min)
}

/// Whether a player can take a vehicle into a sphere, which may be in the air or under water.
pub fn can_touch(draft: &Scenario, id: UnitId, centre: Vec3, radius_m: f32) -> bool {
    gap_m(draft, id, centre.xz()).hypot(climb_m(draft, id, centre)) < radius_m
}

/// Where a vehicle comes out of a wormhole, if it can.
pub fn exit(draft: &Scenario, id: UnitId, wormhole: &Wormhole) -> Option<Vec3> {
    wormhole.exit(draft, &Unit { id, position: wormhole.at, ..Unit::default() })
}

/// How far a point is above or below the heights that a vehicle can be at there.
fn climb_m(draft: &Scenario, id: UnitId, to: Vec3) -> f32 {
    let kind = draft.kind(id);
    let terrain = &draft.terrain;
    let afloat_m = terrain.surface(to.xz()) + kind.stand_m;
    let (low_m, high_m) = match kind.motion {
        Motion::Flies(_) => (afloat_m, f32::MAX),
        Motion::Dives(_) => (terrain.height(to.xz()), afloat_m),
        _ => (afloat_m, afloat_m),
    };
    (low_m - to.y).max(to.y - high_m).max(0.0)
}

/// Where a vehicle stands, and the far side of every wormhole that it can come through.
fn starts(draft: &Scenario, id: UnitId) -> Vec<Vec2> {
    let mut starts = vec![draft.placement(id).position.xz()];
    // Wormholes are ignored for an aircraft, which gets everywhere anyway.
    let helps = |it: &&Wormhole| !it.only_shows && draft.kind(id).motion.hull().is_some();
    let mut untried: Vec<_> = draft.time.wormholes.iter().filter(helps).collect();
    let mut searched = 0;
    while let Some(&from) = starts.get(searched) {
        let entered = untried.extract_if(.., |it| {
            let gap_m = gap_from_m(draft, id, from, it.at.xz());
            gap_m.hypot(climb_m(draft, id, it.at)) < draft.tuning.warps.wormhole_radius_m
        });
        starts.extend(entered.filter_map(|it| Some(exit(draft, id, it)?.xz())));
        searched += 1;
    }
    starts
}
