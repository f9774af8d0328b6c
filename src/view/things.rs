//! Things lying, floating, swinging on ropes and crossing between ships, and buoys at named places.

use glam::{Affine3A, Quat, Vec3};

use super::{Instance, Moment, Scene, Sprite, ramp};
use crate::sim::{Named, Progress, Thing, ThingId, ThingKind, Whereabouts};

/// How long a hidden thing stays in view after it changes hands.
pub const PASSING_S: f32 = 10.0;
/// Things are drawn larger than life, and no smaller than `LEAST_RADIANS`, so that the player can
/// find them.
const SCALE: f32 = 1.3;
const LEAST_RADIANS: f32 = 0.0035;
const ABOARD_M: f32 = 3.0;
const ROPE: Vec3 = Vec3::new(0.16, 0.14, 0.12);
const GLINT: Vec3 = Vec3::new(1.0, 0.75, 0.25);

/// Whether the player may see a thing. A hidden thing shows only as it changes hands.
fn is_in_view(moment: &Moment, state: &Thing) -> bool {
    let crosses = state.whereabouts.holder().is_some() && state.since.0 > 0;
    !matches!(state.whereabouts, Whereabouts::Used | Whereabouts::Absent)
        && (state.found || crosses && moment.age_of(state.since) < PASSING_S)
}

pub(super) fn draw(scene: &mut Scene, moment: &Moment) {
    for (id, state) in moment.world.things().filter(|(_, state)| is_in_view(moment, state)) {
        thing(scene, moment, id, state);
    }
    let objectives = || moment.world.objectives_shown(moment.scenario);
    for (n, place) in moment.scenario.places.iter().enumerate() {
        let at = Named::Place(n).position(moment.scenario, moment.world);
        if scene.shows(at, 12.0) {
            scene.model("buoy", Instance::new(Affine3A::from_translation(at), Vec3::ONE));
        }
        let wanting =
            objectives().find(|(o, state)| o.place == Some(place.at) && *state == Progress::Open);
        if let Some((objective, _)) = wanting {
            let pulse = 0.5 + (scene.seconds * 3.0).sin() * 0.15;
            let radius_m = objective.radius_m(&moment.scenario.tuning);
            let ring = Sprite::flat(at + Vec3::Y * 0.6, Vec3::Y, radius_m, GLINT, pulse);
            scene.sprite(Sprite { hole: 0.93, blur: 0.04, ..ring });
            scene.ray(at, at + Vec3::Y * 130.0, 2.5, (GLINT * pulse * 0.7).extend(0.0));
        }
    }
}

fn thing(scene: &mut Scene, moment: &Moment, id: ThingId, state: &Thing) {
    let sort = moment.scenario.thing(id).sort;
    let mut at = moment.position_of(id);
    let swell = scene.seconds + f32::from(id.0) * 1.9;
    let is_afloat = at.y > 0.0 && at.y < 2.0 && moment.ground().floor(at) < 0.0;
    let mut turn =
        Quat::from_rotation_y(if sort == ThingKind::Key { swell * 1.5 } else { f32::from(id.0) });
    let mut shrink = 1.0;
    match state.whereabouts.holder().map(|by| &moment.world[by]) {
        Some(holder) => {
            let hook = moment.pose(holder).position;
            if !holder.is_alive() || hook.distance(at) < ABOARD_M {
                return;
            }
            let up = (hook - at).normalize();
            turn = Quat::from_rotation_arc(Vec3::Y, up.with_y(up.y.max(0.5)).normalize()) * turn;
            scene.streak(at, hook, 0.16, ROPE, 0.3);
            // A load swings forward when its carrier brakes, and must not hide the pilot's target.
            if scene.camera.position.distance(hook) < moment.scenario.kind(holder.id).radius_m {
                let off_the_sights = scene.camera.ahead().angle_between(at - scene.camera.position);
                shrink = ramp(off_the_sights, 0.15, 0.45);
            }
        }
        None if is_afloat => {
            at.y += (swell * 1.6).sin() * 0.25 - 0.2;
            turn = Quat::from_rotation_z((swell * 1.3).sin() * 0.1) * turn;
            scene.sprite(Sprite { hole: 0.6, ..scene.foam(at, 6.0, 0.5) });
        }
        None => {}
    }
    let least = scene.camera.position.distance(at) * LEAST_RADIANS / 1.5;
    let scale = SCALE.max(least).min(6.0) * shrink;
    // A thing very near the camera, such as one just dropped, would fill the cockpit view.
    let is_at_the_lens = scene.camera.position.distance(at) <= scale * 5.0;
    if scale > 0.0 && scene.shows(at, scale * 3.0) && !is_at_the_lens {
        let transform = Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, at);
        let instance = Instance { glow: 0.15, ..Instance::new(transform, Vec3::ONE) };
        scene.model(sort.name(), instance);
        if sort == ThingKind::Crew && is_afloat {
            scene.model("raft", instance);
        }
        if matches!(sort, ThingKind::Key | ThingKind::Relic) {
            scene.glow(at, scale * 5.0, GLINT * (0.4 + (swell * 4.0).sin() * 0.1));
        }
    }
}
