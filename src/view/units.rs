//! The living: their moving parts, shadows and cockpits, and ghosts of where takes will lead.

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};

use super::moment::Pose;
use super::{Instance, Look, Moment, Scene, Sprite, team_colour};
use crate::files::Mesh;
use crate::sim::{Motion, Take, Team, Tick, Unit, UnitId, ticks, turn_between};

const ROTOR_RADIUS_M: f32 = 6.2;
/// Slow enough not to strobe at 30 frames a second.
const ROTOR_RADIANS_PER_S: f32 = 17.0;
/// How far ahead of a teammate its ghost flies.
pub(super) const GHOST_LEAD_S: f32 = 3.0;
const OVERWRITTEN: Vec3 = Vec3::new(1.0, 0.75, 0.25);

pub(super) fn draw(scene: &mut Scene, moment: &Moment, inside: Option<UnitId>) {
    for unit in moment.world.living() {
        let (kind, pose) = (moment.scenario.kind(unit.id), moment.pose(unit));
        let flies = matches!(kind.motion, Motion::Flies(_));
        if !matches!(kind.motion, Motion::Sails(_)) {
            shadow(scene, moment, pose.position, kind.radius_m * if flies { 0.9 } else { 1.6 });
        }
        if flies && inside == Some(unit.id) {
            cockpit(scene, moment, unit, &pose);
        } else if scene.shows(pose.position, kind.radius_m * 2.0) {
            let struck = unit.hurt.map_or(0.0, |(tick, _)| 1.0 - moment.age_of(tick) / 0.12);
            let glow = if inside == Some(unit.id) { 0.0 } else { struck.clamp(0.0, 1.0) * 0.8 };
            let look = Instance { glow, ..plain(moment.scenario.team(unit.id)) };
            for (mesh, instance) in assemble(scene, moment, unit.id, &pose, look) {
                scene.solids[mesh].push(instance);
            }
            if flies {
                let (up, dark) = (pose.rotation() * Vec3::Y, Vec3::splat(0.15));
                let disc = Sprite::flat(pose.position + up * 2.3, up, ROTOR_RADIUS_M, dark, 0.16);
                scene.sprite(Sprite { blur: 0.08, ..disc });
            }
        }
    }
}

pub(super) fn plain(team: Team) -> Instance {
    Instance { transform: Affine3A::IDENTITY, tint: team_colour(team), glow: 0.0, burn: 0.0 }
}

/// A unit's parts in a pose. A charred one has stopped turning.
pub(super) fn assemble(
    scene: &Scene,
    moment: &Moment,
    id: UnitId,
    pose: &Pose,
    look: Instance,
) -> Vec<(usize, Instance)> {
    let body = Affine3A::from_rotation_translation(pose.rotation(), pose.position) * look.transform;
    let seconds = f32::from(id.0) + if look.burn > 0.0 { 0.0 } else { moment.seconds() };
    let parts = scene.models.of(&moment.scenario.kind(id).name, moment.scenario.team(id));
    let placed = |mesh| Instance {
        transform: body * joint(&scene.models.meshes[mesh], pose, seconds),
        ..look
    };
    parts.map(|mesh| (mesh, placed(mesh))).collect()
}

/// A part's name says how it moves.
fn joint(part: &Mesh, pose: &Pose, seconds: f32) -> Affine3A {
    let turn = match part.name.as_str() {
        "rotor" => Quat::from_rotation_y(seconds * ROTOR_RADIANS_PER_S),
        "tail_rotor" => Quat::from_rotation_x(seconds * ROTOR_RADIANS_PER_S * 1.2),
        "dish" => Quat::from_rotation_y(seconds * 1.1),
        "mount" => Quat::from_rotation_y(pose.heading - pose.aim.yaw),
        "gun" => pose.rotation().inverse() * pose.aim.rotation(),
        _ => return Affine3A::IDENTITY,
    };
    Affine3A::from_rotation_translation(turn, part.pivot - turn * part.pivot)
}

/// Straight down, so that it tells a pilot how high they are.
fn shadow(scene: &mut Scene, moment: &Moment, position: Vec3, radius_m: f32) {
    let (terrain, at) = (&moment.scenario.terrain, position.xz());
    let ground = position.with_y(terrain.surface(at) + 0.3);
    let height_m = position.y - ground.y;
    let (dark, alpha) = (Vec3::new(0.02, 0.06, 0.14), 0.42 / (1.0 + height_m / 120.0));
    scene.sprite(Sprite::flat(ground, terrain.normal(at), radius_m, dark, alpha));
    if ground.y < 1.0 && (3.0..22.0).contains(&height_m) && radius_m < ROTOR_RADIUS_M {
        for ring in [0.0, 0.5] {
            let spread = (moment.seconds() * 1.3 + ring).fract();
            let alpha = (1.0 - spread) * (1.0 - height_m / 22.0) * 0.7;
            let wash = Sprite::flat(ground, Vec3::Y, 4.0 + spread * 14.0, Vec3::ONE, alpha);
            scene.sprite(Sprite { hole: 0.8, blur: 0.2, ..wash });
        }
    }
}

/// The frame follows the eye, so that it never hides the aim, and sways with the airframe.
fn cockpit(scene: &mut Scene, moment: &Moment, unit: &Unit, pose: &Pose) {
    let lag = turn_between(pose.aim.yaw, pose.heading).clamp(-0.6, 0.6);
    let sway = Look { yaw: lag * 0.12, pitch: pose.pitch * 0.06 }.rotation()
        * Quat::from_rotation_z(-pose.roll * 0.1);
    let transform =
        Affine3A::from_rotation_translation(scene.camera.rotation * sway, scene.camera.position);
    for mesh in scene.models.named(&format!("{}-cockpit", moment.scenario.kind(unit.id).name)) {
        scene.solids[mesh].push(Instance { transform, ..plain(moment.scenario.team(unit.id)) });
    }
}

/// Outlines of where teammates' takes are about to be, and of the take being recorded over.
pub fn draw_ghosts(scene: &mut Scene, moment: &Moment, seat: Option<UnitId>) {
    let mut ghost = |take: &Take, tick: Tick, tint: Vec3| {
        let point = take.route_at(tick);
        let aim = Look { yaw: point.heading, pitch: 0.0 };
        let pose =
            Pose { position: point.position, heading: point.heading, pitch: 0.0, roll: 0.0, aim };
        let apart_m = pose.position.distance(moment.world[take.unit].position);
        let clear_m = apart_m.min(pose.position.distance(scene.camera.position));
        let strength = ((clear_m - 12.0) / 15.0).clamp(0.0, 1.0);
        let look = Instance { tint: tint * strength, burn: 1.0, ..plain(Team::Blue) };
        for (mesh, instance) in assemble(scene, moment, take.unit, &pose, look) {
            scene.ghosts[mesh].push(instance);
        }
    };
    let (now, soon) = (moment.world.tick, moment.world.tick + ticks(GHOST_LEAD_S));
    for take in moment.battle.history().tracks.winning_at(now) {
        if Some(take.unit) != seat
            && moment.world[take.unit].is_alive()
            && take.span().contains(&soon)
        {
            ghost(take, soon, Vec3::new(0.35, 0.75, 1.0));
        }
    }
    if let Some((_, take)) = moment.battle.overwriting().filter(|_| now == moment.battle.present())
    {
        ghost(take, now, OVERWRITTEN);
    }
}
