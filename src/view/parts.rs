//! The parts of a unit's model. A part's name says how it moves, and when it is there.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec3};

use super::damage::{SCARRED, STRIPPED};
use super::moment::Pose;
use crate::files::Mesh;

/// Slow enough not to strobe at 30 frames a second.
const ROTOR_RADIANS_PER_S: f32 = 17.0;
/// For the same reason, tracks run at this share of their true speed.
const TRACK_PACE: f32 = 0.35;
const WHEELS: u8 = 5;
const LINKS: u8 = 24;
const GUN_RECOIL_M: f32 = 0.3;
const SCAR: &str = "_scar";
const PANEL: &str = "_panel";

/// Whether a unit that has lost this share of its health has a part.
pub(super) fn is_fitted(part: &Mesh, damage: f32) -> bool {
    if part.name.ends_with(SCAR) {
        damage >= SCARRED
    } else {
        damage < STRIPPED || !part.name.ends_with(PANEL)
    }
}

/// Whether a part is too small to be missed from far off.
pub(super) fn is_detail(part: &Mesh) -> bool {
    matches!(part.name.as_str(), "wheel" | "track")
}

/// Whether a part belongs to the unit's outline and to its wreck.
pub(super) fn is_main(part: &Mesh) -> bool {
    !(is_detail(part) || part.name.ends_with(SCAR) || part.name.ends_with(PANEL))
}

/// Where each copy of a part is in its model. Only wheels and the links of a track have several.
pub(super) fn copies(part: &Mesh, pose: &Pose, seconds: f32) -> impl Iterator<Item = Affine3A> {
    let count = match part.name.as_str() {
        "wheel" => WHEELS,
        "track" => LINKS,
        _ => 1,
    };
    (0..count).map(move |copy| match part.name.as_str() {
        "wheel" => wheel(part, pose, copy),
        "track" => link(part, pose, copy),
        _ => joint(part, pose, seconds),
    })
}

fn about_pivot(part: &Mesh, turn: Quat) -> Affine3A {
    Affine3A::from_rotation_translation(turn, part.pivot - turn * part.pivot)
}

/// Where a part with one copy is in its model.
pub(super) fn joint(part: &Mesh, pose: &Pose, seconds: f32) -> Affine3A {
    let turned = |turn| about_pivot(part, turn);
    let aimed = || pose.rotation().inverse() * pose.aim.rotation();
    let local_aim = || aimed() * Vec3::NEG_Z;
    let traverse = || Affine3A::from_rotation_y((-local_aim().x).atan2(-local_aim().z));
    let recoil = |metres: f32| Affine3A::from_translation(Vec3::Z * pose.recoil * metres);
    match part.name.trim_end_matches(SCAR).trim_end_matches(PANEL) {
        "rotor" => turned(Quat::from_rotation_y(seconds * ROTOR_RADIANS_PER_S)),
        "tail_rotor" => turned(Quat::from_rotation_x(seconds * ROTOR_RADIANS_PER_S * 1.2)),
        "screw" => turned(Quat::from_rotation_z(seconds * 9.0)),
        "dish" => turned(Quat::from_rotation_y(seconds * 1.1)),
        "gun" => turned(aimed()) * recoil(GUN_RECOIL_M),
        "mount" => traverse(),
        "barrel" => {
            let elevation = Quat::from_rotation_x(local_aim().y.clamp(-0.3, 1.0).asin());
            traverse() * turned(elevation) * recoil(1.0)
        }
        _ => Affine3A::IDENTITY,
    }
}

/// How far a unit's tracks have run. The rules keep no such distance, so this is a measure of its
/// place that grows as it goes forwards.
fn run_m(pose: &Pose) -> f32 {
    let ahead = Quat::from_rotation_y(-pose.heading) * Vec3::NEG_Z;
    pose.position.dot(ahead.signum().with_y(0.0)) * TRACK_PACE
}

/// How far a part reaches below its pivot.
fn radius_m(part: &Mesh) -> f32 {
    let corners = part.faces.iter().flat_map(|(corners, _)| corners);
    corners.map(|corner| part.pivot.y - corner.y).fold(0.01, f32::max)
}

/// The model has the rearmost pair of wheels, and the rest are spaced out to as far ahead.
fn wheel(part: &Mesh, pose: &Pose, number: u8) -> Affine3A {
    let ahead_m = part.pivot.z * 2.0 * f32::from(number) / f32::from(WHEELS - 1);
    let turn = Quat::from_rotation_x(f32::from(number) - run_m(pose) / radius_m(part));
    Affine3A::from_translation(Vec3::NEG_Z * ahead_m) * about_pivot(part, turn)
}

/// The model has the pair of links under the rearmost wheels. They go up the back, forwards along
/// the top, down the front and back along the ground.
fn link(part: &Mesh, pose: &Pose, number: u8) -> Affine3A {
    let (straight_m, radius_m) = (part.pivot.z.abs() * 2.0, radius_m(part));
    let half_m = straight_m + radius_m * PI;
    let share =
        (run_m(pose) / (half_m * 2.0) + f32::from(number) / f32::from(LINKS)).rem_euclid(1.0);
    let gone_m = (share * 2.0).fract() * half_m;
    let (bend, along_m) = ((gone_m / radius_m).min(PI), (gone_m - radius_m * PI).max(0.0));
    let (turn, ahead_m) =
        if share < 0.5 { (bend, along_m) } else { (bend + PI, straight_m - along_m) };
    Affine3A::from_translation(Vec3::NEG_Z * ahead_m)
        * about_pivot(part, Quat::from_rotation_x(TAU - turn))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Paint;

    /// A link 1 m under an axle that is 4 m behind the middle.
    const LINK: Vec3 = Vec3::new(0.0, -1.0, 4.0);

    fn part(name: &str) -> Mesh {
        Mesh { name: name.into(), pivot: Vec3::Z * 4.0, faces: vec![([LINK; 3], Paint::Team)] }
    }

    fn links(north_m: f32) -> Vec<Vec3> {
        let pose = Pose::level(Vec3::NEG_Z * north_m, 0.0);
        copies(&part("track"), &pose, 0.0).map(|copy| copy.transform_point3(LINK)).collect()
    }

    #[test]
    fn links_go_round_both_axles_forwards_on_top_and_backwards_on_the_ground() {
        let (mut top, mut ground) = (0, 0);
        for (before, after) in links(10.0).into_iter().zip(links(10.1)) {
            let from_axles_m = before.distance(Vec3::Z * before.z.clamp(-4.0, 4.0));
            assert!((from_axles_m - 1.0).abs() < 1e-4, "{before}");
            if before.z.abs() < 3.9 {
                assert!((after.z - before.z + 0.035 * before.y).abs() < 1e-3, "{before} {after}");
                *if before.y > 0.0 { &mut top } else { &mut ground } += 1;
            }
        }
        assert!(top >= 8 && ground >= 8);
    }

    #[test]
    fn damage_first_adds_scars_and_then_takes_off_panels() {
        let fitted = |name| [0.0, 0.3, 0.6].map(|damage| is_fitted(&part(name), damage));
        assert_eq!(fitted("body"), [true, true, true]);
        assert_eq!(fitted("body_scar"), [false, true, true]);
        assert_eq!(fitted("mount_panel"), [true, true, false]);
    }
}
