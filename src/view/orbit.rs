//! The editor's camera, which circles a point on the ground, and its picture.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::camera::{above_ground, off_the_waterline};
use super::clearing::Clearing;
use super::moment::Pose;
use super::units::{Finish, body};
use super::{Atmosphere, Camera, Lens, Look, Scene, scenery, underground, wormholes};
use crate::ground::{Ground, Volume};
use crate::sim::{Scenario, Unit, forward};
use crate::terrain::Terrain;

const DISTANCE_M: (f32, f32) = (20.0, 4000.0);
const OVER_PIECES_M: f32 = 700.0;
/// The haze is pushed back as far as the far plane allows.
const CLEAR_M: f32 = 8400.0;
/// The part of the screen that the panels leave free, in half heights from its centre.
const IN_VIEW: Vec2 = Vec2::new(1.0, 0.68);

#[derive(Clone, Copy, Debug)]
pub struct Orbit {
    /// At sea the pivot is on the bed, so that zooming in goes under water.
    pivot: Vec3,
    look: Look,
    distance_m: f32,
}

impl Orbit {
    pub fn over(terrain: &Terrain) -> Self {
        let distance_m =
            (terrain.half_size().max_element() * 1.15).clamp(DISTANCE_M.0, DISTANCE_M.1);
        let centre =
            if is_vast(terrain) { terrain.map().best_coast(DISTANCE_M.1) } else { Vec2::ZERO };
        Self {
            pivot: centre.extend(terrain.height(centre)).xzy(),
            look: Look { yaw: 0.0, pitch: -0.85 },
            distance_m,
        }
    }

    /// Centres on the units, and backs off until each is in the picture, clear of its top and bottom.
    pub fn frame_units(&mut self, draft: &Scenario, lens: Lens) {
        let places = draft.ids().map(|id| draft.placement(id).position.xz());
        let bounds = places.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        if let Some((low, high)) = bounds {
            let centre = low.midpoint(high);
            self.pivot = centre.extend(draft.terrain.height(centre)).xzy();
            self.distance_m = OVER_PIECES_M;
        }
        let sees_all = |camera: Camera| {
            let mut places = draft.ids().map(|id| camera.project(draft.placement(id).position));
            places.all(|place| place.is_some_and(|it| it.abs().cmplt(IN_VIEW).all()))
        };
        while self.distance_m < DISTANCE_M.1 && !sees_all(self.camera(&draft.terrain, lens)) {
            self.zoom(0.95);
        }
    }

    pub fn is_furthest(&self) -> bool {
        self.distance_m >= DISTANCE_M.1
    }

    /// The middle of the view on the map, and about how far it reaches.
    pub fn seen(&self) -> (Vec2, f32) {
        (self.pivot.xz(), self.distance_m * 0.6)
    }

    pub fn turn(&mut self, by: Vec2) {
        self.look = self.look.turned(by);
        self.look.pitch = self.look.pitch.min(0.0);
    }

    pub fn zoom(&mut self, factor: f32) {
        self.distance_m = (self.distance_m / factor).clamp(DISTANCE_M.0, DISTANCE_M.1);
    }

    /// Moves the pivot right and forwards. `by` is in shares of the camera's distance.
    pub fn pan(&mut self, terrain: &Terrain, by: Vec2) {
        let ahead = forward(self.look.yaw);
        self.centre_on(
            terrain,
            self.pivot.xz() + (ahead.perp() * by.x + ahead * by.y) * self.distance_m,
        );
    }

    pub fn centre_on(&mut self, terrain: &Terrain, at: Vec2) {
        self.pivot = at.clamp(-terrain.half_size(), terrain.half_size()).extend(self.pivot.y).xzy();
    }

    /// Eases the pivot onto the ground.
    pub fn settle(&mut self, terrain: &Terrain, seconds: f32) {
        self.pivot.y +=
            (terrain.height(self.pivot.xz()) - self.pivot.y) * (1.0 - (-seconds * 4.0).exp());
    }

    pub fn camera(&self, terrain: &Terrain, lens: Lens) -> Camera {
        let wanted = self.pivot - self.look.direction() * self.distance_m;
        let position = above_ground(Ground::bare(terrain, &Volume::default()), wanted);
        Camera { position: off_the_waterline(position), rotation: self.look.rotation(), lens }
    }
}

/// Whether the map is too large to be seen whole from its middle.
fn is_vast(terrain: &Terrain) -> bool {
    terrain.half_size().max_element() > DISTANCE_M.1
}

/// Fills the scene with a scenario as it stands before its battle, under water that shows the bed.
pub fn compose_draft(scene: &mut Scene, draft: &Scenario, camera: Camera, seconds: f32) {
    let air = Atmosphere::clear(draft, camera.position);
    let (clear_m, reach_m) = if camera.is_submerged() {
        (0.0, air.reach_m * 2.0)
    } else {
        (camera.position.y * 1.5, CLEAR_M)
    };
    scene.begin(
        camera,
        seconds,
        Atmosphere { clear_m: clear_m.min(CLEAR_M * 0.7), reach_m, ..air },
    );
    scene.past = 0.0;
    scene.shows_the_bed = true;
    scene.underground.cuts_roofs = true;
    for id in draft.ids() {
        let placement = draft.placement(id);
        let unit = Unit {
            id,
            position: placement.position,
            heading: placement.heading,
            ..Unit::default()
        };
        let pose =
            Pose { aim: Look { yaw: unit.heading, pitch: 0.0 }, ..Pose::of(draft, &unit, seconds) };
        body(scene, draft, id, &pose, seconds, Finish::plain(draft.team(id)));
    }
    underground::draw(scene, draft, draft.unbroken_ground());
    scenery::draw(scene, draft, draft.unbroken_ground(), &Clearing::round(camera.position));
    wormholes::draw_open(scene, draft);
}
