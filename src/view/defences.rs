//! The domes of shields with the beams that feed them, and the booms of gates.

use glam::{Affine3A, Quat, Vec3};

use super::{Dice, Instance, Moment, Scene, Sprite, ramp, team_colour};
use crate::sim::{EventKind, Unit, bearing};

const SHIELD: Vec3 = Vec3::new(0.25, 0.7, 1.0);
const DOME_RADII: f32 = 2.1;
const MOST_BEAMS: usize = 4;
const RIPPLE_S: f32 = 0.35;
/// The offset from a generator's centre to its orb.
const ORB: Vec3 = Vec3::new(0.0, 9.0, 0.0);
const BOOM_M: f32 = 10.0;
const SINKS: (f32, f32) = (2.5, 40.0);

pub(super) fn draw(scene: &mut Scene, moment: &Moment) {
    let Moment { scenario, world, .. } = *moment;
    for unit in world.living() {
        if world.has_shield(scenario, unit.id) {
            dome(scene, moment, unit);
        } else if scenario.is_gate(unit.id) {
            gate(scene, moment, unit);
        }
    }
    for (event, age_s) in moment.events(RIPPLE_S) {
        let EventKind::Deflected { target, at, .. } = event.what else { continue };
        let spread = ramp(age_s, 0.0, RIPPLE_S);
        if world.has_shield(scenario, target) || scenario.is_gate(target) {
            scene.glow(at, 6.0 + spread * 14.0, SHIELD * (1.0 - spread));
        } else {
            // A white streak glances off, so that a shot on armour never looks like a hit.
            let outwards = (at - world[target].position).normalize_or_zero();
            let away =
                (outwards * 0.5 + Dice::new([event.tick.0]).offset()).normalize_or_zero() * 45.0;
            let light = Vec3::new(0.85, 0.92, 1.0) * (1.0 - spread);
            scene.ray(at + away * spread * 0.6, at + away * spread, 0.2, light.extend(0.3));
            scene.halo(at, 1.5 + spread * 3.0, 0.3, Vec3::ONE, 1.0 - spread);
        }
    }
}

fn dome(scene: &mut Scene, moment: &Moment, unit: &Unit) {
    let Moment { scenario, world, .. } = *moment;
    let centre = moment.pose(unit).position;
    let radius_m = scenario.kind(unit.id).radius_m * DOME_RADII;
    let shimmer = 1.0 + (scene.seconds * 5.0).sin() * 0.12;
    // The dome is a flat sprite in front of the unit, scaled to look as large as a real dome.
    let (nearer, distance_m) = (scene.camera.position - centre).normalize_and_length();
    let scale = (1.0 - radius_m / distance_m).max(0.0);
    let axes = [Vec3::X, Vec3::Y].map(|axis| scene.camera.rotation * axis * radius_m * scale);
    for (hole, strength) in [(-1.0, 0.16), (0.8, 0.45)] {
        let colour = (SHIELD * strength * shimmer).extend(strength * 0.4);
        scene.sprite(Sprite { centre: centre + nearer * radius_m, axes, colour, hole, blur: 0.12 });
    }
    let top = centre + Vec3::Y * radius_m;
    let placement = scenario.placement(unit.id);
    let generators = scenario.generators(placement.team).filter(|_| placement.shielded);
    let sources = generators.chain(placement.covered_by.iter().copied());
    for source in sources.filter(|&id| world[id].is_alive()).take(MOST_BEAMS) {
        // The beam arches, so that the player can follow it over hills.
        let from = world[source].position + ORB;
        let point = |n: u8| {
            let part = f32::from(n) / 16.0;
            from.lerp(top, part) + Vec3::Y * from.distance(top) * 0.6 * part * (1.0 - part)
        };
        for n in 0..16 {
            let pulse = 0.55 + (f32::from(n) * 1.1 - scene.seconds * 7.0).sin() * 0.25;
            scene.ray(point(n), point(n + 1), 1.2, (SHIELD * pulse).extend(pulse * 0.4));
        }
    }
}

fn gate(scene: &mut Scene, moment: &Moment, tower: &Unit) {
    let Moment { scenario, world, .. } = *moment;
    let [from, to] = scenario.span(tower.id);
    let tint = team_colour(scenario.team(tower.id));
    let on_the_ground =
        |at: glam::Vec2, up_m: f32| scenario.unbroken_ground().open_air(at) + Vec3::Y * up_m;
    let far_tower = Affine3A::from_translation(on_the_ground(to, scenario.kind(tower.id).stand_m));
    scene.model("gate", Instance::new(far_tower, tint));

    let open = world
        .opened(scenario, tower.id)
        .map_or(0.0, |tick| ramp(moment.age_of(tick), 0.0, SINKS.0));
    let count = (from.distance(to) / BOOM_M).ceil().min(400.0);
    let scale = Vec3::ONE.with_z(from.distance(to) / count / BOOM_M);
    let turn = Quat::from_rotation_y(-bearing(to - from));
    for n in (0..count as u16).filter(|_| open < 1.0) {
        let at = on_the_ground(from.lerp(to, (f32::from(n) + 0.5) / count), -open * open * SINKS.1);
        scene.model(
            "boom",
            Instance::new(Affine3A::from_scale_rotation_translation(scale, turn, at), tint),
        );
        if open > 0.0 {
            scene.sprite(scene.foam(at, 9.0, 1.0 - open));
        }
    }
}
