//! The cameras that follow units, and where a point falls on the screen.

use std::sync::LazyLock;

use glam::{EulerRot, Mat4, Quat, Vec2, Vec3, Vec3Swizzles};

use super::{Moment, ramp, shake};
use crate::files::settings::Settings;
use crate::ground::{Ground, gradient};
use crate::sim::{Aim, Delivery, Motion, UnitId, bearing, turn_between};

const NEAR_M: f32 = 1.0;
const EYE_ROOM_M: f32 = NEAR_M * 2.2;
const FAR_M: f32 = 9000.0;
const STEEPEST: f32 = 1.45;

/// A direction as a heading and a pitch, in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub yaw: f32,
    pub pitch: f32,
}

impl From<Aim> for Look {
    fn from(aim: Aim) -> Self {
        Self { yaw: aim.yaw_radians(), pitch: aim.pitch_radians() }
    }
}

impl Look {
    /// Turned right by `by.x` and up by `by.y`.
    pub fn turned(self, by: Vec2) -> Self {
        let yaw = turn_between(0.0, (self.yaw + by.x) % std::f32::consts::TAU);
        Self { yaw, pitch: (self.pitch + by.y).clamp(-STEEPEST, STEEPEST) }
    }

    pub fn rotation(self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, -self.yaw, self.pitch, 0.0)
    }

    pub fn direction(self) -> Vec3 {
        self.rotation() * Vec3::NEG_Z
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mount {
    #[default]
    Cockpit,
    Chase,
}

/// The player's settings that apply to every camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// The vertical field of view.
    pub field_of_view_deg: f32,
    pub level_horizon: bool,
    pub shake: bool,
}

impl From<&Settings> for Lens {
    fn from(&Settings { field_of_view_deg, level_horizon, shake, .. }: &Settings) -> Self {
        Self { field_of_view_deg, level_horizon, shake }
    }
}

impl Default for Lens {
    fn default() -> Self {
        // Cached, because this runs every frame and building `Settings` parses every key binding.
        static USUAL: LazyLock<Lens> = LazyLock::new(|| Lens::from(&Settings::default()));
        *USUAL
    }
}

/// A camera looks along its own -z axis.
#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    pub position: Vec3,
    pub rotation: Quat,
    pub lens: Lens,
}

impl Camera {
    /// A camera that rides with a unit. A ghost or a wreck is watched from outside.
    pub fn on(moment: &Moment, id: UnitId, mount: Mount, look: Look, lens: Lens) -> Self {
        let (unit, kind) = (moment.world.body(id), moment.scenario.kind(id));
        let died = moment.world[id].hurt.filter(|_| moment.world[id].ghost.is_some());
        let pose = moment.pose(unit);
        let jolt = if lens.shake { shake::jolt(moment, id) } else { Vec3::ZERO };
        // Shake only shifts and rolls the eye, so that it never disturbs the aim.
        let shift = look.rotation() * jolt.with_z(0.0) * 0.45;
        let mut roll = jolt.z * 0.022;
        let position = if mount == Mount::Cockpit && moment.world[id].is_alive() {
            // Shots leave from the unit's centre, so the eye stays near that point.
            let eye = match kind.motion {
                Motion::Sails(_) => Vec3::new(0.0, 1.3, -0.6),
                Motion::Dives(_) => Vec3::new(0.0, 4.2, -0.2),
                Motion::Drives(_) => Vec3::new(0.0, 1.9, 0.0),
                Motion::Flies(_) | Motion::Fixed => Vec3::ZERO,
            };
            let across = turn_between(pose.heading, look.yaw);
            let bank = (pose.roll * across.cos() + pose.pitch * across.sin()) * 0.3;
            roll -= if lens.level_horizon { 0.0 } else { bank };
            let ground = Ground { is_for_a_ghost: unit.is_a_ghost(), ..moment.ground() };
            clear_of(ground, pose.position + pose.rotation() * eye)
        } else {
            // The chase camera draws back and down to show a load on the rope.
            let slung = moment.world.cargo(id).filter(|_| kind.motion.flies()).map(|thing| {
                let hangs = moment.scenario.thing(thing).sort.hangs();
                f32::from(hangs) * ramp(moment.age_of(moment.world[thing].since), 0.0, 1.5)
            });
            let load =
                unit.link.filter(|_| unit.linked_by(moment.scenario, Delivery::Hook).is_some());
            let load = load.map(|link| ramp(moment.age_of(link.since), 0.0, 1.5));
            let slung = slung.chain(load).fold(0.0, f32::max);
            let distance_m = kind.radius_m * if unit.is_alive() { 4.2 + slung * 4.5 } else { 9.0 };
            // A pilot's view slides out of the cockpit as they become a ghost.
            let out = died
                .filter(|_| mount == Mount::Cockpit)
                .map_or(1.0, |(tick, _)| 1.0 - (-moment.age_of(tick) * 6.0).exp());
            let distance_m = distance_m * out;
            let lag = (unit.velocity * -0.06).clamp_length_max(4.0);
            let wanted = pose.position
                + lag
                + look.rotation() * Vec3::new(0.0, 0.34 - slung * 0.28, 1.0) * distance_m;
            // The camera follows a deep submarine under water, and otherwise stays above the sea.
            let side =
                if unit.is_deep(moment.scenario) { wanted.y.min(-2.0) } else { wanted.y.max(3.5) };
            in_view_of(moment, id, wanted.with_y(side))
        };
        let rotation = look.rotation() * Quat::from_rotation_z(roll);
        Self { position: off_the_waterline(position + shift), rotation, lens }
    }

    pub fn is_submerged(&self) -> bool {
        self.position.y < 0.0
    }

    /// A view from behind the first unit that puts the two units on either side of `focus`. `focus`
    /// is measured right and up from the screen's centre, in half screen heights.
    pub fn over_the_shoulder(moment: &Moment, units: [UnitId; 2], focus: Vec2, lens: Lens) -> Self {
        let [near, far] = units.map(|id| moment.pose(&moment.world[id]).position);
        let along =
            |line: Vec3| Look { yaw: bearing(line.xz()), pitch: line.y.atan2(line.xz().length()) };
        let position = near + along(far - near).rotation() * Vec3::new(13.0, 8.0, 50.0);
        let position = in_view_of(moment, units[0], position.with_y(position.y.max(3.5)));
        let between = (near - position).normalize_or_zero() + (far - position).normalize_or_zero();
        let line = along(between);
        let camera = Self { position, rotation: line.rotation(), lens };
        let aside = focus * camera.half_height();
        Self { rotation: line.turned(-aside.map(f32::atan)).rotation(), ..camera }
    }

    /// Swings from ahead of a rescued vehicle to behind it as `progress` goes from 0 to 1, and so
    /// ends on whatever it was facing.
    pub fn round_a_rescue(moment: &Moment, id: UnitId, progress: f32, lens: Lens) -> Self {
        let pose = moment.pose(moment.world.body(id));
        let eased = progress * progress * (3.0 - 2.0 * progress);
        let look = Look { yaw: pose.aim.yaw - 2.3 + eased * 1.95, pitch: -0.14 };
        let distance_m = moment.scenario.kind(id).radius_m * (3.2 + eased * 2.0);
        let position = pose.position - look.direction() * distance_m;
        let position = in_view_of(moment, id, position.with_y(position.y.max(3.5)));
        Self { position, rotation: look.rotation(), lens }
    }

    pub fn ahead(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// A point as (right, up, behind) from the camera.
    pub fn local(&self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.position)
    }

    /// Half the screen's height at one metre.
    pub fn half_height(&self) -> f32 {
        (self.lens.field_of_view_deg.to_radians() * 0.5).tan()
    }

    /// A point's screen position, right and up from the centre in half screen heights. Returns
    /// `None` behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let local = self.local(point);
        (local.z < -NEAR_M).then(|| local.xy() / (-local.z * self.half_height()))
    }

    /// The direction in which a place on the screen lies. It undoes [`Self::project`].
    pub fn ray(&self, place: Vec2) -> Vec3 {
        self.rotation * (place * self.half_height()).extend(-1.0).normalize()
    }

    /// The apparent size of a length at `point`, in half screen heights.
    pub fn apparent(&self, point: Vec3, metres: f32) -> f32 {
        metres / (self.position.distance(point).max(NEAR_M) * self.half_height())
    }

    /// Whether any part of a sphere can be in a picture of this aspect ratio.
    pub fn sees(&self, centre: Vec3, radius_m: f32, aspect: f32) -> bool {
        let local = self.local(centre);
        let within =
            |offset: f32, slope: f32| offset.abs() + local.z * slope < radius_m * slope.hypot(1.0);
        within(local.x, self.half_height() * aspect) && within(local.y, self.half_height())
    }

    /// The matrix from camera-relative offsets to clip space. Offsets keep their precision on a
    /// large map, where positions would not.
    pub fn clip_from_offset(&self, aspect: f32) -> Mat4 {
        self.clip_beyond(NEAR_M, aspect)
    }

    /// Like [`Self::clip_from_offset`], with the near plane at `near_m`.
    pub fn clip_beyond(&self, near_m: f32, aspect: f32) -> Mat4 {
        let field_of_view = self.lens.field_of_view_deg.to_radians();
        Mat4::perspective_rh_gl(field_of_view, aspect, near_m.max(NEAR_M), FAR_M)
            * Mat4::from_quat(self.rotation.inverse())
    }
}

pub(super) fn above_ground(ground: Ground, position: Vec3) -> Vec3 {
    position.with_y(position.y.max(ground.floor(position) + 3.5))
}

/// A helicopter keeps its height over the land straight below it, so a steep slope at its side can
/// come nearer than the corners of the near plane.
fn clear_of(ground: Ground, eye: Vec3) -> Vec3 {
    let short_m = EYE_ROOM_M - ground.distance(eye);
    if short_m > 0.0 { eye + gradient(eye, |at| ground.distance(at)) * short_m } else { eye }
}

/// A place for a camera that watches a unit. In the open it rises over the land, and among caves
/// and walls it draws in towards the unit.
pub(super) fn in_view_of(moment: &Moment, id: UnitId, wanted: Vec3) -> Vec3 {
    let unit = moment.world.body(id);
    let ground = Ground { is_for_a_ghost: unit.is_a_ghost(), ..moment.ground() };
    let from = moment.pose(unit).position + Vec3::Y;
    match ground.volume.is_near(from) || ground.volume.is_near(wanted) {
        true => from.lerp(wanted, ground.sweep(from, wanted, NEAR_M * 2.5).unwrap_or(1.0)),
        false => above_ground(ground, wanted),
    }
}

/// Keeps a camera `NEAR_M` from the sea's surface, which the near plane would otherwise cut open.
pub(super) fn off_the_waterline(position: Vec3) -> Vec3 {
    position.with_y(position.y.abs().max(NEAR_M).copysign(position.y))
}
