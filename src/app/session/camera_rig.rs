//! Where the player looks from: a mount on their vehicle, or the god view's free camera.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::battle::{Battle, Seat};
use crate::sim::{Scenario, Tick, UnitId};
use crate::view::{Camera, FreeCamera, Lens, Look, Moment, Mount};

/// With a larger squad than this, the god view starts higher up.
const SMALL_SQUAD: usize = 6;
/// The god view starts with every unit that is this near to the player's in the clear.
const NEAR_M: f32 = 350.0;
const EASING_HZ: f32 = 5.0;
const BATTLE_MARGIN_M: f32 = 40.0;
const MOST_GLANCE_RADIANS: Vec2 = Vec2::new(3.2, 1.4);

pub struct CameraRig {
    pub mount: Mount,
    pub free: FreeCamera,
    /// How far the head is turned from the aim.
    glance: Vec2,
    /// How far the picture still is from where another player's change has put the vehicle.
    lag: Vec3,
    /// The vehicle that the god view starts over, and goes back to.
    pub last_vehicle: Option<UnitId>,
}

impl CameraRig {
    pub fn new(battle: &Battle) -> Self {
        let mut rig = Self {
            mount: Mount::default(),
            free: FreeCamera::default(),
            glance: Vec2::ZERO,
            lag: Vec3::ZERO,
            last_vehicle: battle.seat().vehicle().or_else(|| battle.scenario().squad().next()),
        };
        rig.lift_free_camera(battle);
        if battle.seat() == Seat::God && battle.scenario().opening > Tick::START {
            rig.free = FreeCamera::surveying();
        }
        rig
    }

    pub fn camera(&self, moment: &Moment, seat: Seat, aim: Look, lens: Lens) -> Camera {
        match seat {
            Seat::God => self.free.camera(lens),
            Seat::Vehicle(id) => {
                let camera = Camera::on(moment, id, self.mount, aim.turned(self.glance), lens);
                Camera { position: camera.position + self.lag, ..camera }
            }
        }
    }

    pub fn ease_from(&mut self, offset: Vec3) {
        self.lag += offset;
    }

    pub fn ease(&mut self, seconds: f32) {
        self.lag *= (-seconds * EASING_HZ).exp();
    }

    pub fn toggle_mount(&mut self) {
        self.mount = if self.mount == Mount::Cockpit { Mount::Chase } else { Mount::Cockpit };
    }

    /// Call this when the player's seat or present has changed.
    pub fn follow(&mut self, battle: &Battle) {
        self.look_ahead();
        self.lag = Vec3::ZERO;
        self.last_vehicle = battle.seat().vehicle().or(self.last_vehicle);
    }

    pub fn look_ahead(&mut self) {
        self.glance = Vec2::ZERO;
    }

    pub fn glance(&mut self, by: Vec2) {
        self.glance = (self.glance + by).clamp(-MOST_GLANCE_RADIANS, MOST_GLANCE_RADIANS);
    }

    pub fn ease_glance_back(&mut self, seconds: f32) {
        self.glance *= (-seconds * 14.0).exp();
    }

    /// Puts the god view's camera over the vehicle last sat in.
    pub fn lift_free_camera(&mut self, battle: &Battle) {
        let Some(unit) = self.last_vehicle.map(|id| &battle.shown()[id]) else { return };
        let scenario = battle.scenario();
        let squad = scenario.squad().filter(|&id| scenario.team(id) == battle.side());
        let lift =
            if squad.count() > SMALL_SQUAD { FreeCamera::commanding } else { FreeCamera::over };
        self.free = lift(unit.position, unit.controls.aim.yaw_radians());
        let places = battle.shown().living().map(|other| other.position);
        let near: Vec<_> = places.filter(|place| place.distance(unit.position) < NEAR_M).collect();
        self.free.back_off_to_show(&near);
    }

    /// Puts it where all of a duel's points can be seen. Returns false if there are none.
    pub fn frame_points(&mut self, scenario: &Scenario) -> bool {
        let spots = scenario.points.iter().map(|point| point.at);
        self.frame(spots, scenario.tuning.objectives.point_m)
    }

    /// Puts it over the points and everyone who is left.
    pub fn frame_battle(&mut self, battle: &Battle) {
        let points = battle.scenario().points.iter().map(|point| point.at);
        let units = battle.shown().living().map(|unit| unit.position.xz());
        self.frame(points.chain(units), BATTLE_MARGIN_M);
    }

    fn frame(&mut self, spots: impl Iterator<Item = Vec2>, margin_m: f32) -> bool {
        let corners = spots.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let Some((low, high)) = corners else { return false };
        let radius_m = low.distance(high) * 0.5 + margin_m;
        self.free = FreeCamera::framing(low.midpoint(high).extend(0.0).xzy(), radius_m);
        true
    }
}
