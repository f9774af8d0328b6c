//! Ghosts, their pale shots and the pale damage that they do, and the moment of a rescue.

use glam::{Affine3A, Vec3};

use super::moment::Pose;
use super::units::{assemble, outline, paint};
use super::{Dice, Instance, Moment, Scene, Sprite, ramp};
use crate::sim::{EventKind, Unit, UnitId};

const PALE: Vec3 = Vec3::new(0.78, 0.95, 1.0);
const GOLD: Vec3 = Vec3::new(1.0, 0.8, 0.3);
const RESCUE_S: f32 = 2.0;

pub(super) fn draw(scene: &mut Scene, moment: &Moment) {
    let Moment { scenario, world, .. } = *moment;
    for ghost in world.ghosts() {
        let pose = moment.pose(&ghost.body);
        let parts = assemble(&scene.models, scenario, ghost.body.id, &pose, scene.seconds);
        for (mesh, transform) in parts {
            scene.outlines[mesh].push(Instance::new(transform, PALE));
        }
        scene.glow(pose.position, scenario.kind(ghost.body.id).radius_m * 1.5, PALE * 0.22);
        for shot in &ghost.shots {
            let head = shot.position + shot.velocity * moment.age_of(world.tick);
            let tail = head - shot.velocity * moment.age_of(shot.fired).clamp(0.0, 0.04);
            scene.ray(tail, head, 0.25, PALE.extend(0.4));
            if scenario.weapon(shot.weapon).is_heavy() {
                scene.glow(head, 3.0, PALE);
            }
        }
    }
    if world.ghosts().next().is_some() {
        for unit in world.living() {
            pale_damage(scene, moment, unit);
        }
    }
    for (event, age) in moment.events(RESCUE_S) {
        match event.what {
            EventKind::GhostHit { target, .. } if age < 0.15 => {
                let radius_m = scenario.kind(target).radius_m;
                let at = world[target].position;
                let facing = (scene.camera.position - at).normalize_or_zero();
                let spot = at + (facing + Dice::new([event.tick.0]).offset() * 0.45) * radius_m;
                scene.glow(spot, 5.0 * (1.0 - age / 0.15), PALE);
            }
            EventKind::Rescued { unit, .. } => rescue(scene, moment, unit, age.max(0.0)),
            _ => {}
        }
    }
}

/// A pale skin thickens on a ghost's target. Once that would be destroyed, the skin lifts away in waves.
fn pale_damage(scene: &mut Scene, moment: &Moment, unit: &Unit) {
    let share = f32::from(moment.world.ghost_harm(unit.id)) / f32::from(unit.health);
    if share == 0.0 {
        return;
    }
    let pose = moment.pose(unit);
    let wave = (scene.seconds * 1.1).rem_euclid(1.0);
    let skins = match share < 1.0 {
        true => vec![(1.03, 0.15 + share * 0.7)],
        false => vec![(1.03, 1.5), (1.05, 1.0), (1.05 + wave * 0.7, 1.0 - wave)],
    };
    for (scale, strength) in skins {
        let grown = Affine3A::from_translation(pose.position * (1.0 - scale))
            * Affine3A::from_scale(Vec3::splat(scale));
        for (mesh, transform) in
            assemble(&scene.models, moment.scenario, unit.id, &pose, scene.seconds)
        {
            scene.outlines[mesh].push(Instance::new(grown * transform, PALE * strength));
        }
    }
}

/// The ghost's pale shapes rush back into the vehicle, and light bursts out of it.
fn rescue(scene: &mut Scene, moment: &Moment, id: UnitId, age: f32) {
    let pose = moment.pose(&moment.world[id]);
    let at = pose.position;
    let radius_m = moment.scenario.kind(id).radius_m;
    let left = 1.0 - age / RESCUE_S;
    let colour = paint(moment, id);

    let gathering = 1.0 - ramp(age, 0.0, 0.22);
    let mut dice = Dice::new([u32::from(id.0)]);
    for _ in 0..if gathering > 0.0 { 5 } else { 0 } {
        let position = at + dice.offset().normalize_or_zero() * radius_m * 3.5 * gathering;
        outline(scene, moment.scenario, id, &Pose { position, ..pose }, PALE);
    }
    for (delay_s, tint) in [(0.0, Vec3::ONE), (0.1, GOLD), (0.22, colour)] {
        let life = ramp(age - delay_s, 0.0, 1.0);
        let spread_m = radius_m * (1.0 + 13.0 * (1.0 - (1.0 - life).powi(3)));
        let alpha = f32::from(age >= delay_s) * (1.0 - life);
        scene.halo(at, spread_m * 0.55, 0.1, tint, alpha);
        let wave = Sprite::flat(at, Vec3::Y, spread_m, tint, alpha * 0.8);
        scene.sprite(Sprite { hole: 0.9, blur: 0.08, ..wave });
    }
    for _ in 0..18 {
        let out = dice.offset().normalize_or_zero() * radius_m;
        let reach = 1.0 + dice.between(3.0, 8.0) * (1.0 - (-age * 4.0).exp());
        scene.ray(
            at + out * reach * 0.7,
            at + out * reach,
            0.3,
            (GOLD * left * left * 1.5).extend(0.0),
        );
    }
    scene.glow(at, radius_m * 4.0, GOLD * left * left * 0.7);
    scene.flash(at, 160.0, 2.0 * left * left);
    // The thin ring stays for as long as the vehicle cannot be hurt.
    scene.halo(at, radius_m * 1.5, 0.1, GOLD, left.min(0.25) * 3.2);
}
