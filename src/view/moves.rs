//! Held shields, hooks on their ropes, cables, and chords.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};

use super::effects::chips;
use super::fire::sparks;
use super::units::paint;
use super::{Dice, Instance, Look, Moment, Scene, Sprite, ramp, team_colour};
use crate::sim::{Delivery, EventKind, Pilot, Unit, UnitId};

const ROPE: Vec3 = Vec3::new(0.16, 0.17, 0.2);
const CURRENT: Vec3 = Vec3::new(0.45, 0.95, 1.0);
const STRAIN: Vec3 = Vec3::new(1.0, 0.25, 0.15);
const BELL: Vec3 = Vec3::new(1.0, 0.82, 0.3);
/// A line is drawn from this far under a vehicle's centre, clear of its pilot's eyes.
const WINCH: Vec3 = Vec3::new(0.0, -2.4, 0.0);
/// A line takes this long to shoot out to its partner.
const CAST_S: f32 = 0.2;
/// The rope ends this far above the centre of its load.
const HOOK_EYE_M: f32 = 4.6;
const CHORD_S: f32 = 1.8;

pub(super) fn draw(scene: &mut Scene, moment: &Moment, inside: Option<UnitId>) {
    let Moment { scenario, world, .. } = *moment;
    for unit in world.living() {
        if let Some(facing) = unit.raised_shield(scenario, world.tick) {
            // The shield is turned only a few times a second, so a pilot's own aim is smoother.
            let look =
                if unit.pilot == Pilot::Adjusted { facing.into() } else { moment.pose(unit).aim };
            shield(scene, moment, unit, look, inside == Some(unit.id));
        }
        if let Some(link) = unit.link {
            let from = moment.pose(unit).position + WINCH;
            let partner = moment.pose(&world[link.partner]).position;
            let cast = ramp(moment.age_of(link.since), 0.0, CAST_S);
            match unit.linked_by(scenario, Delivery::Hook) {
                Some(load) => {
                    let eye = from.lerp(partner + Vec3::Y * HOOK_EYE_M, cast);
                    scene.line(from, eye, 0.16, ROPE.extend(1.0));
                    // The hook's fingers would hang in front of the load's own pilot.
                    if inside != Some(load) {
                        scene.model("hook", Instance::new(Affine3A::from_translation(eye), ROPE));
                    }
                }
                None => {
                    let stretch = from.distance(partner) / scenario.tuning.moves.cable_snaps_m;
                    cable(scene, from, from.lerp(partner + WINCH, cast), stretch);
                }
            }
        }
    }
    for (event, age) in moment.events(CHORD_S) {
        let age = age.max(0.0);
        let dice = |at: Vec3| Dice::new([event.tick.0, at.x.to_bits()]);
        match event.what {
            EventKind::Blocked { by, weapon, at, .. } if age < 0.6 => {
                let size_m = (f32::from(scenario.weapon(weapon).damage).sqrt()).clamp(3.0, 14.0);
                let life = age / 0.6;
                let at = at + moment.world[by].velocity * age;
                scene.halo(at, size_m * (0.3 + life), 0.18, Vec3::ONE, 1.0 - life);
                scene.glow(at, size_m * 0.7, paint(moment, by) * (1.0 - life));
                sparks(scene, at, size_m * 2.0, life, dice(at));
            }
            EventKind::Cut { at, .. } if age < 0.35 => {
                scene.glow(at, 9.0, CURRENT * (1.0 - age / 0.35) * 1.4);
                sparks(scene, at, 9.0, age * 2.8, dice(at));
            }
            EventKind::Snapped { ends: [a, b], .. } if age < 0.5 => {
                let left = 0.5 - age;
                let whip = Vec3::Y * (age * 25.0).sin() * 9.0 * left;
                scene.line(a, a.lerp(b, left) + whip, 0.3, STRAIN.extend(0.6));
                scene.line(b, b.lerp(a, left) - whip, 0.3, STRAIN.extend(0.6));
            }
            EventKind::Chord { by, with, target, at } => {
                let radius_m = scenario.kind(target).radius_m;
                chord(scene, at, radius_m, [by, with].map(|id| paint(moment, id)), age);
                chips(
                    scene,
                    at,
                    radius_m * 2.2,
                    26,
                    team_colour(scenario.team(target)),
                    age,
                    dice(at),
                );
            }
            _ => {}
        }
    }
}

/// The line that a hook or a cable in hand would make, once its partner is in reach.
pub fn draw_link_in_reach(scene: &mut Scene, moment: &Moment, id: UnitId) {
    let Moment { scenario, world, .. } = *moment;
    let unit = &world[id];
    let Some(weapon) = scenario.weapon_of(id, unit.controls.weapon) else { return };
    let is_free = unit.is_alive() && unit.link.is_none();
    let Some(partner) = world.link_partner(scenario, unit, weapon).filter(|_| is_free) else {
        return;
    };
    let from = moment.pose(unit).position + WINCH;
    let to = moment.pose(partner).position;
    let radius_m = scenario.kind(partner.id).radius_m * 1.8;
    if unit.position.distance(partner.position) > weapon.range_m {
        scene.halo(to, radius_m, 0.06, Vec3::ONE, 0.5);
        return;
    }
    scene.halo(to, radius_m * (1.0 + (scene.seconds * 8.0).sin() * 0.08), 0.16, CURRENT, 1.0);
    for dot in 1..12 {
        scene.glow(from.lerp(to, dot as f32 / 12.0), 0.9, CURRENT);
    }
}

/// A dome of rings and ribs. From inside it is faint, so that its pilot can see.
fn shield(scene: &mut Scene, moment: &Moment, unit: &Unit, look: Look, is_own: bool) {
    const RIBS: u8 = 10;
    const RINGS: [f32; 5] = [0.2, 0.4, 0.6, 0.8, 1.0];
    let tuning = &moment.scenario.tuning.moves;
    let centre = moment.pose(unit).position;
    let light = paint(moment, unit.id).lerp(Vec3::ONE, 0.25);
    let turn = look.rotation();
    let arc = tuning.shield_arc_deg.to_radians();
    let point = |ring: f32, rib: u8| {
        let around = Quat::from_rotation_z(f32::from(rib) * TAU / f32::from(RIBS) + ring * 1.57);
        centre
            + turn
                * around
                * Quat::from_rotation_x(ring * arc)
                * Vec3::NEG_Z
                * tuning.shield_radius_m
    };
    for (n, ring) in RINGS.into_iter().enumerate() {
        let pulse = 0.6 + (scene.seconds * 6.0 - ring * 7.0).sin() * 0.25;
        let colour = (light * pulse).extend(pulse * 0.6);
        for rib in 0..RIBS {
            scene.ray(point(ring, rib), point(ring, rib + 1), 0.12, colour);
            if let Some(&outer) = RINGS.get(n + 1) {
                scene.ray(point(ring, rib), point(outer, rib), 0.12, colour);
            }
        }
        let (sin, cos) = (ring * arc).sin_cos();
        let middle = centre + look.direction() * cos * tuning.shield_radius_m;
        let alpha = if is_own { 0.015 } else { 0.1 };
        let film =
            Sprite::flat(middle, look.direction(), sin * tuning.shield_radius_m, light, alpha);
        scene.sprite(Sprite { blur: 0.1, ..film });
    }
}

/// A taut line with a current that leaps about it. It reddens as it nears snapping.
fn cable(scene: &mut Scene, from: Vec3, to: Vec3, stretch: f32) {
    const KINKS: u32 = 22;
    let light = CURRENT.lerp(STRAIN, ramp(stretch, 0.72, 0.92));
    scene.line(from, to, 0.3, (light + 0.4).extend(0.9));
    scene.line(from, to, 2.2, (light * 0.22).extend(0.0));
    let kink = |n: u32| {
        let share = n as f32 / KINKS as f32;
        let leap = Dice::new([n, (scene.seconds * 14.0) as u32]).offset();
        from.lerp(to, share) + leap * 6.0 * (share * (1.0 - share) * 8.0).min(1.0)
    };
    let kinks: Vec<_> = (0..=KINKS).map(kink).collect();
    for pair in kinks.windows(2) {
        scene.ray(pair[0], pair[1], 0.12, light.extend(0.3));
    }
}

/// Rings in the colours of both takes spread like the sound of a bell.
fn chord(scene: &mut Scene, at: Vec3, radius_m: f32, colours: [Vec3; 2], age: f32) {
    for (n, colour) in [Vec3::ONE, colours[0], colours[1], BELL].into_iter().enumerate() {
        let life = (age - n as f32 * 0.09) / 1.3;
        if (0.0..1.0).contains(&life) {
            let spread_m = radius_m * (1.0 + 7.0 * (1.0 - (1.0 - life).powi(3)));
            scene.halo(at, spread_m, 0.09, colour, 1.0 - life);
        }
    }
    let left = 1.0 - age / CHORD_S;
    scene.glow(at, radius_m * 4.0, BELL * left.powi(4) * 1.4);
    scene.flash(at, radius_m * 14.0, 2.2 * left.powi(3));
}
