//! How an enemy warns that it is about to strike: a muzzle that fills with light, a sniper's aiming
//! line, and a diving drone's glare.

use glam::Vec3;

use super::{Moment, Scene};
use crate::sim::{Tactic, Unit, UnitId};

const HOT: Vec3 = Vec3::new(1.0, 0.22, 0.12);
/// An aiming line ends this far under its target's centre, or its pilot would see it end on.
const UNDER: Vec3 = Vec3::new(0.0, -2.2, 0.0);

pub(super) fn draw(scene: &mut Scene, moment: &Moment) {
    let Moment { scenario, world, .. } = *moment;
    for unit in world.living() {
        if let Some((target, progress)) = unit.winding_up(scenario, world.tick) {
            wind_up(scene, moment, unit, target, progress);
        } else if unit.plan.tactic == Tactic::Attack && scenario.is_drone(unit.id) {
            scene.glow(moment.pose(unit).position, 7.0, HOT * 1.2);
        }
    }
}

fn wind_up(scene: &mut Scene, moment: &Moment, unit: &Unit, target: UnitId, progress: f32) {
    let pose = moment.pose(unit);
    let muzzle =
        pose.position + pose.aim.direction() * moment.scenario.kind(unit.id).radius_m * 1.5;
    let light = HOT + Vec3::new(0.3, 0.6, 0.4) * progress.powi(3);
    scene.glow(muzzle, 3.0 + progress * 7.0, light * (0.5 + progress));
    scene.halo(muzzle, 3.0 + (1.0 - progress) * 13.0, 0.12, HOT, progress);

    let weapon = moment.scenario.weapon_of(unit.id, unit.controls.weapon);
    if weapon.is_some_and(|weapon| weapon.seeker.is_some()) {
        // The line blinks faster and faster as the shot nears.
        let blink = 0.75 + (progress * progress * 60.0).sin() * 0.25;
        let end = moment.pose(&moment.world[target]).position + UNDER;
        scene.line(muzzle, end, 0.1 + progress * 0.3, (light * blink).extend(blink * 0.8));
    }
}
