//! Cameras, projection, poses between ticks, and the [`Scene`] that a renderer draws.
//!
//! Every puff of smoke is worked out from an event and its age, so the picture runs backwards under
//! the slider as well as it runs forwards. Scenery and wrecks are cached, which changes no picture.

mod atmosphere;
mod biomes;
mod camera;
mod clearing;
mod clouds;
mod colours;
mod damage;
mod deep;
mod defences;
mod effects;
pub mod figures;
mod fire;
mod footsteps;
mod foresight;
mod free_camera;
mod ghosts;
mod inset;
mod lamps;
mod lightning;
mod models;
mod moment;
mod moves;
mod orbit;
mod parts;
mod paths;
mod points;
mod puffs;
mod ribbons;
mod scene;
mod scenery;
mod shades;
mod shake;
mod shots;
mod soft;
mod spray;
#[cfg(test)]
mod tests;
mod things;
mod threats;
mod trails;
mod underground;
mod units;
mod wakes;
mod warps;
mod wormholes;
mod wrecks;

use glam::Vec3;

pub use crate::ground::{Dice, lushness};
pub use atmosphere::{Atmosphere, sun_reaches};
pub use biomes::BiomeLook;
pub use camera::{Camera, Lens, Look, Mount};
pub use colours::take_colour;
pub use deep::{SONAR_VIEW_M, ping_share};
pub use foresight::draw_foresight;
pub use free_camera::FreeCamera;
pub use inset::Inset;
pub use models::Models;
pub use moment::Moment;
pub use moves::draw_link_in_reach;
pub use orbit::{Orbit, compose_draft};
pub use paths::{PathPoint, motion_path, route_ahead};
pub use scene::{Facet, Instance, SHADOWS_M, Scene, Sprite};
pub use soft::{Pattern, SoftCorner, SoftQuad};
pub use things::PASSING_S;
pub use underground::RockMesh;
pub use units::draw_outlines;
pub use wormholes::{
    PortalView, Rim, WormholeSphere, is_behind_a_wormhole, look_through, times_in_view,
};

use crate::sim::{Team, UnitId};
use clearing::Clearing;

/// A team's colour. Like every colour in `view`, it is sRGB.
pub fn team_colour(team: Team) -> Vec3 {
    match team {
        Team::Blue => Vec3::new(0.13, 0.45, 0.98),
        Team::Red => Vec3::new(0.96, 0.30, 0.12),
    }
}

/// Fills the scene with everything that moves. `inside` is the unit whose cockpit the camera is in.
pub fn compose(scene: &mut Scene, moment: &Moment, camera: Camera, inside: Option<UnitId>) {
    scene.begin(camera, moment.seconds(), Atmosphere::around(moment, camera.position));
    fill(scene, moment, inside);
    wormholes::draw(scene, moment.scenario, moment.world.tick);
}

/// Draws everything but wormhole spheres, because one portal view never shows another.
fn fill(scene: &mut Scene, moment: &Moment, inside: Option<UnitId>) {
    deep::draw(scene, moment, inside);
    clouds::draw(scene, moment);
    lightning::draw(scene, moment);
    shades::draw(scene, moment);
    units::draw(scene, moment, inside);
    things::draw(scene, moment);
    points::draw(scene, moment);
    defences::draw(scene, moment);
    moves::draw(scene, moment, inside);
    ghosts::draw(scene, moment);
    threats::draw(scene, moment);
    wrecks::draw(scene, moment);
    shots::draw(scene, moment, inside);
    trails::draw(scene, moment, inside);
    effects::draw(scene, moment, inside);
    warps::draw(scene, moment);
    underground::draw(scene, moment.scenario, moment.ground());
    scenery::draw(scene, moment.scenario, moment.ground(), &Clearing::of(moment, &scene.camera));
    scene.rank_flashes();
    scene.settle_soft_quads(moment.ground());
}

/// From 0 to 1 as `value` goes from `from` to `to`.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}
