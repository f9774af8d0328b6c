//! Under the sea: drifting motes, shafts of light, shoals, and what a submarine's sonar shows.

use glam::{Affine3A, IVec3, Quat, Vec3, Vec3Swizzles};

use super::units::outline;
use super::{Dice, Instance, Moment, Scene, Sprite, ramp, team_colour};
use crate::sim::{UnitId, senses};

pub const SONAR_VIEW_M: f32 = 900.0;
const PING_S: f32 = 3.0;
const SHOALS: [Vec3; 3] =
    [Vec3::new(1.0, 0.8, 0.2), Vec3::new(0.9, 0.95, 1.0), Vec3::new(1.0, 0.5, 0.3)];

/// The sonar's phase, from 0 as a ping leaves to 1 as the next one leaves.
pub fn ping_share(seconds: f32) -> f32 {
    (seconds / PING_S).rem_euclid(1.0)
}

pub(super) fn draw(scene: &mut Scene, moment: &Moment, inside: Option<UnitId>) {
    if !scene.camera.is_submerged() {
        return;
    }
    motes(scene);
    shafts(scene);
    shoals(scene, moment);
    if let Some(id) = inside {
        sonar(scene, moment, id);
    }
}

/// A place in each cube of a grid round the camera, with that cube's dice.
fn scattered(eye: Vec3, side_m: f32, reach: IVec3) -> impl Iterator<Item = (Vec3, Dice)> {
    let span = |reach: i32| -reach..=reach;
    let cubes = span(reach.x).flat_map(move |x| {
        span(reach.y).flat_map(move |y| span(reach.z).map(move |z| IVec3::new(x, y, z)))
    });
    cubes.map(move |cube| {
        let cube = cube + (eye / side_m).round().as_ivec3();
        let mut dice = Dice::new(cube.to_array().map(|n| n as u32));
        ((cube.as_vec3() + dice.offset() * 0.5) * side_m, dice)
    })
}

/// Draws drifting specks, which show speed in otherwise empty water.
fn motes(scene: &mut Scene) {
    let eye = scene.camera.position;
    for (at, mut dice) in scattered(eye, 12.0, IVec3::new(4, 2, 4)).filter(|(at, _)| at.y < -1.0) {
        let at = at + dice.offset() * (scene.seconds * 0.4 + dice.between(0.0, 6.0)).sin();
        scene.glow(at, 0.16, Vec3::new(0.5, 0.65, 0.6) * ramp(at.distance(eye), 46.0, 20.0));
    }
}

fn shafts(scene: &mut Scene) {
    let eye = scene.camera.position;
    let down = -(scene.atmosphere.sun + Vec3::Y * 1.6).normalize();
    for (at, mut dice) in scattered(eye.with_y(0.0), 55.0, IVec3::new(3, 0, 3)) {
        let centre = at.with_y(0.0) + down * 12.0;
        let distance_m = at.xz().distance(eye.xz());
        let shimmer = 0.6 + 0.4 * (scene.seconds * 0.7 + dice.between(0.0, 6.0)).sin();
        let light = scene.atmosphere.glare
            * 0.2
            * shimmer
            * ramp(distance_m, 20.0, 60.0)
            * ramp(distance_m, 165.0, 110.0);
        let across = down.cross(centre - eye).normalize_or_zero() * dice.between(2.0, 5.5);
        if light.y > 0.005 {
            scene.sprite(Sprite::soft(centre, [down * 42.0, across], light.extend(0.0)));
        }
    }
}

fn shoals(scene: &mut Scene, moment: &Moment) {
    for (at, mut dice) in scattered(scene.camera.position.with_y(0.0), 95.0, IVec3::new(2, 0, 2)) {
        let bed_m = moment.ground().floor(at);
        let middle = at.with_y(bed_m * dice.between(0.25, 0.75));
        let tint = SHOALS[dice.one_of(0..SHOALS.len())];
        let pace = dice.between(0.25, 0.5);
        let size = ramp(middle.distance(scene.camera.position), 190.0, 140.0);
        for _ in 0..if bed_m < -12.0 && scene.shows(middle, 20.0 * size) { 22 } else { 0 } {
            let circling = Quat::from_rotation_y(scene.seconds * pace + dice.between(0.0, 2.2));
            let place = middle
                + circling * Vec3::new(dice.between(7.0, 14.0), dice.between(-2.5, 2.5), 0.0);
            let turn =
                circling * Quat::from_rotation_y((scene.seconds * 8.0 + place.y * 9.0).sin() * 0.2);
            let transform =
                Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, place);
            scene.model("fish", Instance { glow: 0.4, ..Instance::new(transform, tint) });
        }
    }
}

/// Draws the sea bed's contours and the hulls that the ping finds, far beyond the range of sight.
fn sonar(scene: &mut Scene, moment: &Moment, id: UnitId) {
    let (scenario, own) = (moment.scenario, &moment.world[id]);
    let ping_m = (ping_share(scene.seconds) * SONAR_VIEW_M).max(0.1);
    scene.ping_m = scenario.kind(id).sonar_m.map(|_| ping_m);
    for other in moment
        .world
        .living()
        .filter(|other| other.id != id && scenario.kind(other.id).motion.floats())
    {
        let range_m = other.position.distance(own.position);
        if range_m < SONAR_VIEW_M && senses::has_clear_line(scenario, moment.world, own, other) {
            let echo = 1.0 - ((ping_m - range_m) / SONAR_VIEW_M).rem_euclid(1.0);
            let tint = team_colour(scenario.team(other.id)).lerp(Vec3::ONE, 0.25)
                * (0.8 + 1.6 * echo * echo)
                * ramp(range_m, 60.0, 160.0);
            let mut pose = moment.pose(other);
            // The outline is sunk a little, or the surface would hide all but a boat's keel.
            pose.position.y = pose.position.y.min(-1.0);
            // The outline is also moved towards the camera, or the solid model would hide it.
            pose.position = pose.position.move_towards(scene.camera.position, 0.5);
            outline(scene, scenario, other.id, &pose, tint);
        }
    }
}
