//! The spheres of wormholes, and the scenes that they show.
//!
//! The far side is seen by the same camera, moved as a vehicle would be, so flying in makes no cut.

use glam::{Quat, Vec3};

use super::camera::off_the_waterline;
use super::warps::VIOLET;
use super::{Atmosphere, Camera, Lens, Moment, Scene, Sprite, fill, ramp};
use crate::sim::{Scenario, Tick, UnitId, Wormhole};

/// At most `MOST_LIVE` spheres within `LIVE_M` show the far side. The rest show a swirl.
const MOST_LIVE: usize = 2;
const LIVE_M: f32 = 1600.0;
/// How long a sphere takes to open or shut.
const IRIS_S: f32 = 0.5;
/// The strength of the past's tint in a portal view, as a share of the tint under the slider.
const DRAINED: f32 = 0.8;
/// An eye can be this far ahead of its vehicle's centre.
const EYE_LEAD_M: f32 = 4.5;
const MOTES: u8 = 20;

/// The style of a sphere's edge. The variants match those in `wormhole.glsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rim {
    /// A ring of violet fire, for a wormhole that can be entered.
    Fire,
    /// A clock's bezel, for a wormhole that only shows another time.
    Bezel,
    /// An empty dashed ring, for an exit or for a wormhole that has yet to open.
    Dashes,
}

#[derive(Clone, Copy, Debug)]
pub struct WormholeSphere {
    pub centre: Vec3,
    pub radius_m: f32,
    pub rim: Rim,
    /// -1 for the past, 0 for now and 1 for the future.
    pub tense: f32,
    pub opacity: f32,
    pub view: Option<PortalView>,
    wormhole: usize,
}

/// How a sphere shows the far side.
#[derive(Clone, Copy, Debug)]
pub struct PortalView {
    /// An index into [`Scene::portal_scenes`].
    pub scene: usize,
    /// The camera on this side that corresponds to the far side's camera.
    pub camera: Camera,
    /// The near plane, which cuts away whatever lies between the far camera and the far sphere.
    pub near_m: f32,
    /// `clarity` is how much of the far side shows through the swirl, and `tint` is how strongly it
    /// is coloured as past or future. Both are from 0 to 1.
    pub clarity: f32,
    pub tint: f32,
}

impl WormholeSphere {
    /// The angle from the sphere's centre to its rim as seen from `eye`, in radians.
    pub fn apparent_from(&self, eye: Vec3) -> f32 {
        (self.radius_m / self.centre.distance(eye)).min(1.0).asin()
    }
}

/// How far a wormhole has opened. Both fields are from 0 to 1.
struct Aperture {
    /// The sphere's radius, as a share of its full radius.
    iris: f32,
    /// The opacity of the dashes that mark a wormhole before it opens.
    outline: f32,
}

pub(super) fn draw(scene: &mut Scene, scenario: &Scenario, now: Tick) {
    let seconds = scene.seconds;
    draw_all(scene, scenario, |Wormhole { open, .. }| {
        let age = seconds - open.start.seconds();
        let opened = if open.start == Tick::START { 1.0 } else { ramp(age, 0.0, IRIS_S) };
        let iris = opened.min(ramp(open.end.seconds() - seconds, 0.0, IRIS_S)).sqrt();
        let outline = (1.0 - opened) * (0.35 + ramp(age, -5.0, 0.0) * 0.4);
        (now < open.end).then_some(Aperture { iris, outline })
    });
}

/// Draws every wormhole fully open, whatever its opening times.
pub(super) fn draw_open(scene: &mut Scene, scenario: &Scenario) {
    draw_all(scene, scenario, |_| Some(Aperture { iris: 1.0, outline: 0.0 }));
}

fn draw_all(
    scene: &mut Scene,
    scenario: &Scenario,
    aperture: impl Fn(&Wormhole) -> Option<Aperture>,
) {
    let full_radius_m = scenario.tuning.warps.wormhole_radius_m;
    for (number, wormhole) in scenario.time.wormholes.iter().enumerate() {
        let Some(Aperture { iris, outline }) = aperture(wormhole) else { continue };
        let Wormhole { at, to, only_shows, .. } = *wormhole;
        let mut add = |centre: Vec3, radius_m: f32, rim, opacity: f32| {
            let depth_m = radius_m - centre.distance(scene.camera.position);
            // A sphere that cannot be entered fades before the camera reaches it.
            let melted = match rim {
                Rim::Fire => f32::from(depth_m > EYE_LEAD_M),
                Rim::Bezel => ramp(depth_m, -6.0, 0.0),
                Rim::Dashes => ramp(depth_m, -full_radius_m * 1.5, -6.0),
            };
            let tense = wormhole.shift.signum() as f32;
            let opacity = opacity * (1.0 - melted);
            if opacity > 0.0 && scene.shows(centre, radius_m * 1.6) {
                let sphere = WormholeSphere {
                    centre,
                    radius_m,
                    rim,
                    tense,
                    opacity,
                    view: None,
                    wormhole: number,
                };
                scene.wormholes.push(sphere);
            }
        };
        add(at, full_radius_m, Rim::Dashes, outline);
        add(at, full_radius_m * iris, if only_shows { Rim::Bezel } else { Rim::Fire }, 1.0);
        if !only_shows && at.distance(to) > full_radius_m {
            add(to, full_radius_m, Rim::Dashes, 0.25 + iris * 0.6);
            thread(scene, wormhole, full_radius_m, iris);
        }
        if !only_shows {
            pool(scene, scenario, at, full_radius_m * iris);
        }
    }
    let eye = scene.camera.position;
    scene.wormholes.sort_by(|a, b| b.centre.distance(eye).total_cmp(&a.centre.distance(eye)));
}

/// Motes that drift along an arch from a sphere to where it leads.
fn thread(
    scene: &mut Scene,
    &Wormhole { at, to, .. }: &Wormhole,
    full_radius_m: f32,
    strength: f32,
) {
    for mote in 0..MOTES {
        let part = (f32::from(mote) + (scene.seconds * 0.8).rem_euclid(1.0)) / f32::from(MOTES);
        let lift_m = full_radius_m + at.distance(to) * 0.5 * part * (1.0 - part);
        let centre = at.lerp(to, part) + Vec3::Y * lift_m;
        let radius_m = 0.5 + centre.distance(scene.camera.position) * 0.003;
        scene.sprite(Sprite::flat(centre, scene.camera.ahead(), radius_m, VIOLET, strength * 0.8));
    }
}

/// Light on the ground or the sea beneath, which also tells how high the sphere is.
fn pool(scene: &mut Scene, scenario: &Scenario, at: Vec3, radius_m: f32) {
    let ground = at.with_y(scenario.unbroken_ground().surface(at) + 0.4);
    let strength = ramp((at.y - ground.y).abs(), 260.0, 0.0) * 0.75;
    let normal = if ground.y < 1.0 { Vec3::Y } else { scenario.unbroken_ground().normal(at) };
    scene.sprite(Sprite {
        blur: 0.6,
        ..Sprite::flat(ground, normal, radius_m * 1.6, VIOLET, strength)
    });
}

/// Whether a near sphere stands between the eye and a point, and so shows something else in its
/// place.
pub fn is_behind_a_wormhole(moment: &Moment, eye: Vec3, point: Vec3) -> bool {
    let full_radius_m = moment.scenario.tuning.warps.wormhole_radius_m;
    let (towards, distance_m) = (point - eye).normalize_and_length();
    moment.scenario.time.wormholes.iter().any(|Wormhole { at, open, .. }| {
        let along_m = (at - eye).dot(towards);
        let aside = (at - eye).reject_from_normalized(towards);
        // A point in a sphere or at its rim, such as the sphere's label, is not hidden.
        open.contains(&moment.world.tick)
            && (0.0..distance_m.min(LIVE_M)).contains(&along_m)
            && aside.length() < full_radius_m
            && at.distance(eye) > full_radius_m
            && at.distance(point) > full_radius_m * 1.25
    })
}

/// The time shifts of the wormholes that a camera sees, or would see after a small turn. Those in
/// the picture come first, nearest first.
pub fn times_in_view(moment: &Moment, camera: &Camera) -> Vec<i32> {
    let full_radius_m = moment.scenario.tuning.warps.wormhole_radius_m;
    let distance_m = |it: &Wormhole| it.at.distance(camera.position);
    let is_wanted = |it: &&Wormhole| {
        (it.open.start - 60..it.open.end).contains(&moment.world.tick)
            && distance_m(it) < LIVE_M
            && camera.local(it.at).z < full_radius_m * 2.0
    };
    let mut wanted: Vec<_> = moment.scenario.time.wormholes.iter().filter(is_wanted).collect();
    wanted.sort_by_key(|it| (!camera.sees(it.at, full_radius_m, 2.0), distance_m(it) as u32));
    wanted.iter().map(|it| it.shift).filter(|&shift| shift != 0).take(MOST_LIVE + 1).collect()
}

/// Gives the nearest spheres of a composed scene their far sides.
pub fn look_through(scene: &mut Scene, moment: &Moment, seat: Option<UnitId>) {
    let full_radius_m = moment.scenario.tuning.warps.wormhole_radius_m;
    // A player inside a sphere has come out of it or failed to enter. The sphere is dropped so that
    // they can see their own vehicle.
    let own = seat.map(|id| &moment.world[id]).filter(|unit| unit.is_alive());
    scene.wormholes.retain(|sphere| {
        sphere.rim == Rim::Dashes
            || own.is_none_or(|unit| unit.position.distance(sphere.centre) >= full_radius_m)
    });
    let mut live = 0;
    for n in (0..scene.wormholes.len()).rev() {
        let sphere = scene.wormholes[n];
        let wormhole = &moment.scenario.time.wormholes[sphere.wormhole];
        let shows = live < MOST_LIVE
            && sphere.rim != Rim::Dashes
            && sphere.centre.distance(scene.camera.position) < LIVE_M
            && scene.camera.sees(sphere.centre, sphere.radius_m, scene.aspect);
        if let Some(beyond) = moment.shifted(wormhole.shift).filter(|_| shows) {
            scene.wormholes[n].view =
                Some(compose_portal_view(scene, live, &sphere, wormhole, &beyond));
            live += 1;
        }
    }
}

fn compose_portal_view(
    scene: &mut Scene,
    slot: usize,
    sphere: &WormholeSphere,
    wormhole: &Wormhole,
    moment: &Moment,
) -> PortalView {
    let full_radius_m = moment.scenario.tuning.warps.wormhole_radius_m;
    let eye = scene.camera;
    let (towards, distance_m) = (sphere.centre - eye.position).normalize_and_length();
    let gap_m = distance_m - sphere.radius_m;
    let field_of_view_deg = sphere.apparent_from(eye.position).to_degrees() * 2.0;
    // A camera that frames only the sphere leaves out nearly all of the far side.
    let (camera, aspect, near_m) = if field_of_view_deg < eye.lens.field_of_view_deg {
        let rotation = Quat::from_rotation_arc(eye.ahead(), towards) * eye.rotation;
        (Camera { rotation, lens: Lens { field_of_view_deg, ..eye.lens }, ..eye }, 1.0, gap_m)
    } else {
        (eye, scene.aspect, gap_m * 0.5)
    };

    // The far camera stays on the side of the sea's surface where its line of sight comes out.
    let moved = eye.position + wormhole.to - wormhole.at;
    let exit = moved + towards * gap_m.max(0.0);
    let height_m = if exit.y < 0.0 { moved.y.min(-0.1) } else { moved.y.max(0.1) };
    let position = off_the_waterline(moved.with_y(height_m));
    let tilt = Quat::from_rotation_arc(towards, (wormhole.to - position).normalize_or(towards));
    let far_camera = Camera { position, rotation: tilt * camera.rotation, ..camera };

    if scene.portal_scenes.len() <= slot {
        scene.portal_scenes.push(Scene::sharing(scene.models.clone()));
    }
    // The tint fades as the player flies in, so that the colours do not jump on entry.
    let tint = if sphere.rim == Rim::Fire { ramp(gap_m, 0.0, full_radius_m * 2.0) } else { 1.0 };
    let far = &mut scene.portal_scenes[slot];
    far.quality = scene.quality;
    far.aspect = aspect;
    far.past = scene.past.max(f32::from(wormhole.shift < 0) * DRAINED * tint);
    far.begin(far_camera, moment.seconds(), Atmosphere::around(moment, exit));
    fill(far, moment, None);
    PortalView {
        scene: slot,
        camera,
        near_m,
        clarity: ramp(distance_m, LIVE_M, LIVE_M * 0.8),
        tint,
    }
}
