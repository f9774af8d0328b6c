//! Living units: their moving parts, shadows and cockpits, and outlines of where takes will lead.

use glam::{Affine3A, Quat, Vec3};

use super::moment::Pose;
use super::puffs::SOOT;
use super::{
    Camera, Instance, Look, Models, Moment, Scene, Sprite, damage, lamps, parts, ramp, take_colour,
    team_colour, warps,
};
use crate::files::settings::Quality;
use crate::sim::{
    Daylight, Kind, Motion, Pilot, Scenario, Take, Team, Tick, Unit, UnitId, ticks, turn_between,
};

const ROTOR_RADIUS_M: f32 = 6.2;
/// Nearer the camera than this, a helicopter would fill the picture, and so fades away.
const BLINDING_M: f32 = 15.0;
/// Beyond this distance at medium quality, wheels and the links of tracks are left out.
const DETAILS_M: f32 = 220.0;
/// The radians by which a tank rocks back as it fires.
const ROCKING: f32 = 0.05;
/// How far ahead of a teammate its outline flies.
pub(super) const OUTLINE_LEAD_S: f32 = 3.0;
const OVERWRITTEN: Vec3 = Vec3::new(1.0, 0.75, 0.25);

pub(super) fn draw(scene: &mut Scene, moment: &Moment, inside: Option<UnitId>) {
    for unit in moment.world.living() {
        if !scene.shows(unit.position, 60.0 + unit.position.y.abs()) {
            continue;
        }
        let (kind, pose) = (moment.scenario.kind(unit.id), moment.pose(unit));
        let (flies, is_own) = (kind.motion.flies(), inside == Some(unit.id));
        shadow(scene, moment, kind, &pose);
        if is_own {
            cockpit(scene, moment, unit, &pose);
        }
        let sea_hides = if scene.camera.is_submerged() {
            pose.position.y > 12.0
        } else {
            pose.position.y < -24.0
        };
        if is_own && flies || sea_hides || !scene.shows(pose.position, kind.radius_m * 2.5) {
            continue;
        }
        if !is_own && warps::flickers(moment, unit.id) {
            outline(scene, moment.scenario, unit.id, &pose, warps::PALE);
            continue;
        }
        let gap_m = pose.position.distance(scene.camera.position);
        if flies && gap_m < BLINDING_M {
            let tint = outline_colour(moment.scenario.team(unit.id));
            let strength = ramp(gap_m, ROTOR_RADIUS_M * 1.5, BLINDING_M);
            outline(scene, moment.scenario, unit.id, &pose, tint * strength);
            continue;
        }
        let struck = unit.hurt.map_or(0.0, |(tick, _)| 1.0 - moment.age_of(tick) / 0.12);
        // A near unit flashes less, as the hit itself can be seen.
        let flash = 0.2 + ramp(gap_m, 30.0, 120.0) * 0.6;
        let glow = if is_own { 0.0 } else { struck.clamp(0.0, 1.0) * flash };
        let tint = paint(moment, unit.id);
        let finish = Finish { tint, glow, ..Finish::worn(moment.scenario, unit) };
        body(scene, moment.scenario, unit.id, &pose, scene.seconds, finish);
        if flies && !moment.scenario.is_drone(unit.id) {
            let (up, dark) = (pose.rotation() * Vec3::Y, Vec3::splat(0.15));
            let disc = Sprite::flat(pose.position + up * 2.3, up, ROTOR_RADIUS_M, dark, 0.16);
            scene.sprite(Sprite { blur: 0.08, ..disc });
        }
    }
}

/// The colour of the take that flies a unit, or else of its team. In a duel the side matters more.
pub(super) fn paint(moment: &Moment, id: UnitId) -> Vec3 {
    let Moment { battle, scenario, world, .. } = *moment;
    // When the battle is over, each vehicle keeps the colour in which it ended.
    let (is_flown, tick) = match world.outcome {
        Some((_, ended)) => (true, ended),
        None => (world[id].pilot != Pilot::Auto, world.tick),
    };
    let has_own_colour = is_flown && scenario.player_teams == [scenario.team(id)];
    let take = has_own_colour.then(|| battle.take_at(id, tick - 1)).flatten();
    take.map_or(team_colour(scenario.team(id)), |(number, _)| take_colour(number))
}

/// Where a unit's model is in a pose.
fn placed(scenario: &Scenario, id: UnitId, pose: &Pose) -> Affine3A {
    let drives = matches!(scenario.kind(id).motion, Motion::Drives(_));
    let rocking = if drives { pose.recoil * pose.recoil * ROCKING } else { 0.0 };
    let rocked = Quat::from_axis_angle(pose.aim.rotation() * Vec3::X, rocking);
    Affine3A::from_rotation_translation(rocked * pose.rotation(), pose.position)
}

/// Where each of the main parts of a unit is in a pose.
pub(super) fn assemble(
    models: &Models,
    scenario: &Scenario,
    id: UnitId,
    pose: &Pose,
    seconds: f32,
) -> Vec<(usize, Affine3A)> {
    let (body, seconds) = (placed(scenario, id, pose), seconds + f32::from(id.0));
    let meshes = models.of(&scenario.kind(id).name, scenario.team(id));
    let main = meshes.filter(|&mesh| parts::is_main(&models.meshes[mesh]));
    main.map(|mesh| (mesh, body * parts::joint(&models.meshes[mesh], pose, seconds))).collect()
}

/// Draws a shadow straight below a unit, which tells a pilot how high they are. For a submarine, it
/// draws the hull's shape seen through the water.
fn shadow(scene: &mut Scene, moment: &Moment, kind: &Kind, pose: &Pose) {
    let ground = pose.position.with_y(moment.ground().surface(pose.position) + 0.3);
    let height_m = pose.position.y - ground.y;
    let dark = Vec3::new(0.02, 0.06, 0.14);
    let (size, alpha) = match kind.motion {
        Motion::Dives(_) if !scene.camera.is_submerged() => {
            let disc = Sprite::flat(ground, Vec3::Y, 1.0, dark, ramp(height_m, -12.0, -3.0) * 0.55);
            let axes = [Vec3::Z * 1.9, Vec3::X * 0.5]
                .map(|axis| Quat::from_rotation_y(-pose.heading) * axis * kind.radius_m);
            scene.sprite(Sprite { axes, ..disc });
            return;
        }
        Motion::Dives(_) | Motion::Sails(_) => return,
        Motion::Flies(_) => (0.9, 0.42 / (1.0 + height_m / 120.0)),
        Motion::Fixed | Motion::Drives(_) => (1.5, 0.42),
    };
    // Higher qualities draw real shadows too, so this one is kept faint.
    let alpha = if scene.quality == Quality::Low { alpha } else { alpha * 0.45 };
    scene.sprite(Sprite::flat(
        ground,
        moment.ground().normal(pose.position),
        kind.radius_m * size,
        dark,
        alpha,
    ));
}

/// Draws the cockpit. A part named `hull` turns with the vehicle. The other parts follow the camera
/// with a slight sway, so that they never hide the aim.
fn cockpit(scene: &mut Scene, moment: &Moment, unit: &Unit, pose: &Pose) {
    let kind = moment.scenario.kind(unit.id);
    let lag = if kind.motion.flies() {
        turn_between(pose.aim.yaw, pose.heading).clamp(-0.6, 0.6)
    } else {
        0.0
    };
    let sway = Look { yaw: lag * 0.12, pitch: pose.pitch * 0.06 }.rotation()
        * Quat::from_rotation_z(-pose.roll * 0.1);
    // The cockpit is scaled to fill the same share of the picture at any field of view.
    let zoom = scene.camera.half_height() / Camera::default().half_height();
    for mesh in scene.models.named(&format!("{}-cockpit", kind.name)) {
        let (scale, turn) = match scene.models.meshes[mesh].name.as_str() {
            "hull" => (Vec3::ONE, pose.rotation()),
            _ => (Vec3::new(zoom, zoom, 1.0), scene.camera.rotation * sway),
        };
        let transform =
            Affine3A::from_scale_rotation_translation(scale, turn, scene.camera.position);
        scene.cockpit[mesh].push(Instance::new(transform, paint(moment, unit.id)));
    }
}

/// How a unit's model is painted and worn.
pub(super) struct Finish {
    tint: Vec3,
    glow: f32,
    /// The share of its health that the unit has lost.
    damage: f32,
    /// A chord has taken off its part named `shell`.
    is_cracked: bool,
}

impl Finish {
    pub fn plain(team: Team) -> Self {
        Self { tint: team_colour(team), glow: 0.0, damage: 0.0, is_cracked: false }
    }

    pub fn worn(scenario: &Scenario, unit: &Unit) -> Self {
        let damage = damage::of(scenario, unit);
        Self { damage, is_cracked: unit.is_cracked, ..Self::plain(scenario.team(unit.id)) }
    }
}

/// A unit's model, with its moving parts as they are at `seconds`.
pub(super) fn body(
    scene: &mut Scene,
    scenario: &Scenario,
    id: UnitId,
    pose: &Pose,
    seconds: f32,
    Finish { tint, glow, damage, is_cracked }: Finish,
) {
    let (models, body) = (scene.models.clone(), placed(scenario, id, pose));
    let is_far = pose.position.distance(scene.camera.position) > DETAILS_M * scene.detail();
    let tint = tint.lerp(SOOT, ramp(damage, damage::SCARRED, 1.0) * 0.35);
    for mesh in models.of(&scenario.kind(id).name, scenario.team(id)) {
        let part = &models.meshes[mesh];
        let is_off = is_cracked && part.name == "shell" || is_far && parts::is_detail(part);
        if is_off || !parts::is_fitted(part, damage) {
            continue;
        }
        for copy in parts::copies(part, pose, seconds + f32::from(id.0)) {
            scene.solids[mesh].push(Instance { glow, ..Instance::new(body * copy, tint) });
            if scenario.daylight != Daylight::Noon {
                lamps::draw(scene, mesh, body * copy);
            }
        }
    }
}

pub(super) fn outline(scene: &mut Scene, scenario: &Scenario, id: UnitId, pose: &Pose, tint: Vec3) {
    for (mesh, transform) in assemble(&scene.models, scenario, id, pose, 0.0) {
        scene.outlines[mesh].push(Instance::new(transform, tint));
    }
}

/// An outline is translucent, so its colour is paler than the team's paint.
fn outline_colour(team: Team) -> Vec3 {
    match team {
        Team::Blue => Vec3::new(0.35, 0.75, 1.0),
        Team::Red => Vec3::new(1.0, 0.36, 0.26),
    }
}

/// Outlines of where other vehicles' takes are about to be, and of the take being recorded over.
pub fn draw_outlines(scene: &mut Scene, moment: &Moment, seat: Option<UnitId>) {
    let mut outline = |take: &Take, tick: Tick, tint: Vec3| {
        let point = take.route_at(tick);
        let pose = Pose::level(point.position, point.heading);
        let apart_m = pose.position.distance(moment.world[take.unit].position);
        let clear_m = apart_m.min(pose.position.distance(scene.camera.position));
        let strength = ramp(clear_m, 12.0, 27.0);
        outline(scene, moment.scenario, take.unit, &pose, tint * strength);
    };
    let now = moment.world.tick;
    let soon = moment.world.tick + ticks(OUTLINE_LEAD_S);
    for take in moment.battle.history().tracks.winning_at(now) {
        if Some(take.unit) != seat
            && moment.world[take.unit].is_alive()
            && take.span().contains(&soon)
        {
            outline(take, soon, paint(moment, take.unit) * 0.6);
        }
    }
    if let Some((_, take)) = moment.battle.overwriting().filter(|_| now == moment.battle.present())
    {
        outline(take.take(), now, OVERWRITTEN);
    }
}
