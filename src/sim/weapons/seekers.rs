//! Missiles and torpedoes that steer.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::sim::check::{ANGLE, Checked, DURATION, LENGTH, TURN, ranges};
use crate::sim::{DT, Projectile, Scenario, UnitId, World, lead_point};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seeker {
    pub lock_s: f32,
    pub lock_cone_deg: f32,
    pub turn_dps: f32,
    pub view_deg: f32,
    pub commit_m: f32,
}

impl Seeker {
    pub(super) fn check(&self) -> Checked {
        ranges!(self; lock_s in DURATION, lock_cone_deg in ANGLE, turn_dps in TURN,
            view_deg in ANGLE, commit_m in LENGTH);
        Ok(())
    }
}

pub fn steer(scenario: &Scenario, world: &mut World, shot: &mut Projectile, seeker: &Seeker) {
    let speed_mps = scenario.weapon(shot.weapon).speed_mps;
    let nose = shot.velocity / speed_mps;
    let is_fooled = |id: &mut UnitId| {
        scenario.weapon(shot.weapon).warns_s.is_none()
            && world[*id].is_flaring(scenario, world.tick)
    };
    if let Some(id) = shot.target.take_if(is_fooled) {
        // Flares fall behind their vehicle, or beside one that is not crossing.
        let behind = (-world[id].velocity).reject_from_normalized(nose);
        let aside = behind + nose.cross(Vec3::Y) * 3.0;
        let decoy_m = scenario.tuning.ordnance.decoy_m;
        shot.decoy = Some(world[id].position + aside.normalize_or(Vec3::X) * decoy_m);
    }
    let Some(goal) = shot.target.map(|id| world[id].position).or(shot.decoy) else { return };
    let (sight, range_m) = (goal - shot.position).normalize_and_length();
    let is_gone = shot.target.is_some_and(|id| !world[id].is_alive());
    if is_gone || sight.dot(nose) < libm::cosf(seeker.view_deg.to_radians()) {
        shot.target = None;
        shot.decoy = None;
        return;
    }
    let goal = match shot.target {
        None => goal,
        Some(id) => {
            world[id].hunted = Some(world.tick);
            let flown_m = world.tick.since(shot.fired) as f32 * DT * speed_mps;
            if range_m < seeker.commit_m && flown_m > seeker.commit_m {
                return;
            }
            lead_point(shot.position, &world[id], speed_mps)
        }
    };
    let wanted = (goal - shot.position).normalize_or(nose);
    let turn = (wanted - nose).clamp_length_max(seeker.turn_dps.to_radians() * DT);
    shot.velocity = (nose + turn).normalize_or(sight) * speed_mps;
}
