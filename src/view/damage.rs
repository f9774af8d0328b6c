//! How a living unit shows its damage: it is scarred, then smokes and sheds panels, and then burns.

use glam::Vec3;

use super::fire::flames;
use super::footsteps::{Footstep, runs};
use super::puffs::{Puff, SOOT};
use super::ribbons::{Knot, Ribbon};
use super::spray::bubble;
use super::{Dice, Moment, Scene, ramp};
use crate::sim::clouds::WIND_MPS;
use crate::sim::{Scenario, Unit};

/// The shares of its health that a unit has lost when each sign appears.
pub(super) const SCARRED: f32 = 0.25;
pub(super) const STRIPPED: f32 = 0.5;
const BURNING: f32 = 0.75;
const SMOKE_S: f32 = 2.6;

/// The share of its health that a unit has lost.
pub(super) fn of(scenario: &Scenario, unit: &Unit) -> f32 {
    1.0 - f32::from(unit.health) / f32::from(scenario.placement(unit.id).health.max(1))
}

pub(super) fn draw(scene: &mut Scene, moment: &Moment, unit: &Unit) {
    let damage = of(moment.scenario, unit);
    if damage < STRIPPED {
        return;
    }
    let radius_m = moment.scenario.kind(unit.id).radius_m;
    for run in runs(moment, unit, SMOKE_S) {
        smoke(scene, &run, radius_m, ramp(damage, STRIPPED, BURNING));
    }
    let pose = moment.pose(unit);
    let at = pose.position + pose.rotation() * Vec3::new(0.0, 0.15, 0.4) * radius_m;
    if damage >= BURNING && at.y > 0.0 {
        let wind = WIND_MPS * 0.3 - unit.velocity * 0.15;
        flames(scene, at, radius_m * 0.2, wind, Dice::new([unit.id.0.into()]));
        scene.flash(at + Vec3::Y, radius_m * 2.0, 0.35 + (scene.seconds * 19.0).sin() * 0.06);
    }
}

/// Smoke that goes from thin and grey to black as `thickness` goes from 0 to 1.
fn smoke(scene: &mut Scene, run: &[Footstep], unit_m: f32, thickness: f32) {
    let colour = SOOT + (1.0 - thickness) * 0.35;
    let mut knots = Vec::new();
    for step in run {
        let (life, mut dice) = (step.age / SMOKE_S, step.dice());
        let rise = (Vec3::Y * (1.5 + unit_m * 0.35) + WIND_MPS + dice.offset() * 0.7) * step.age;
        let at = step.at + (Vec3::Y * 0.2 - step.ahead * 0.4) * unit_m + rise;
        let radius_m = unit_m * (0.09 + life.max(0.0).sqrt() * 0.36);
        if step.at.y < 0.0 {
            bubble(scene, at, radius_m * 0.4 * (1.0 - life));
            continue;
        }
        let strength = 0.45 + thickness * 0.35;
        let puff = Puff::new(at, radius_m, colour + life * 0.2, life, &mut dice);
        scene.puff(puff.faded(strength * ramp(life, 0.0, 0.06)));
        // A fast unit leaves its puffs far apart, so a ribbon joins them.
        let opacity = strength * ramp(step.speed_mps, 4.0, 16.0) * ramp(life, 0.9, 0.1);
        let along = step.seconds * 1.5;
        knots.push(Knot { at, radius_m, opacity, erosion: life * 0.5, heat: 0.0, along });
    }
    scene.ribbon(Ribbon::smoke(colour + 0.05), &knots);
}
