//! The layers of a storybook picture: a scene without its actors, and each of them by itself.

use glam::{Affine3A, Quat, Vec3};

use super::moment::Pose;
use super::units::{Finish, body};
use super::{Atmosphere, Camera, Instance, Moment, Pattern, Scene, compose, team_colour, wrecks};
use crate::sim::{Event, EventKind, Scenario, Team, ThingId, Tick, Unit};

/// The distance from a thing's centre to its base.
pub const THING_RADIUS_M: f32 = 1.5;
/// The share of its unit's speed that a fresh wreck keeps.
const COASTING: f32 = 0.7;

/// What one figure shows.
#[derive(Clone, Debug)]
pub enum Subject {
    /// A unit as it was at a tick.
    Unit(Box<Unit>, Tick),
    /// A unit's burning wreck, given by its `Destroyed` event.
    Wreck(Event),
    Thing(ThingId, Vec3),
}

impl Subject {
    /// Adds the subject to a bare scene, `scale` times larger than life. Shadows, glows, smoke and
    /// firelight are left out, because they would blur its edge.
    pub fn add_to(&self, scene: &mut Scene, moment: &Moment, scale: f32) {
        let scenario = moment.scenario;
        let land_clearance = |id, at: Vec3| at - Vec3::Y * scenario.kind(id).stand_m;
        let foot = match *self {
            Self::Unit(ref unit, tick) => {
                let pose = Pose::of(scenario, unit, tick.seconds());
                body(scene, scenario, unit.id, &pose, tick.seconds(), Finish::worn(scenario, unit));
                land_clearance(unit.id, pose.position)
            }
            Self::Wreck(death) => {
                let EventKind::Destroyed { target, at, velocity, .. } = death.what else { return };
                wrecks::draw_one(scene, moment, death);
                land_clearance(target, at + velocity * moment.age_of(death.tick) * COASTING)
            }
            Self::Thing(id, at) => {
                let towards = scene.camera.position - at;
                let facing = Quat::from_rotation_y((-towards.x).atan2(-towards.z) + 0.4);
                let placed = Instance::new(
                    Affine3A::from_rotation_translation(facing, at),
                    team_colour(Team::Blue),
                );
                scene.model(scenario.thing(id).sort.name(), placed);
                at - Vec3::Y * THING_RADIUS_M
            }
        };
        // The model is scaled about its base, so that it does not sink into the ground.
        let grown = Affine3A::from_translation(foot * (1.0 - scale))
            * Affine3A::from_scale(Vec3::splat(scale));
        for instance in scene.solids.iter_mut().flatten() {
            instance.transform = grown * instance.transform;
        }
        for facet in &mut scene.facets {
            facet.corners = facet.corners.map(|corner| grown.transform_point3(corner));
        }
        scene
            .soft_quads
            .retain(|quad| quad.pattern == Pattern::Billow && quad.corners[0].heat > 0.0);
        for corner in scene.soft_quads.iter_mut().flat_map(|quad| &mut quad.corners) {
            corner.at = grown.transform_point3(corner.at);
        }
        scene.settle_soft_quads(moment.ground());
        scene.sprites.clear();
        scene.flashes.clear();
    }
}

/// The direction towards the sun.
pub fn sun(scenario: &Scenario) -> Vec3 {
    Atmosphere::clear(scenario, Vec3::Y).sun
}

/// Composes the moment's whole world, without the tint of the past.
pub fn compose_backdrop(scene: &mut Scene, moment: &Moment, camera: Camera) {
    scene.past = 0.0;
    scene.underground.cuts_roofs = false;
    compose(scene, moment, camera, None);
}

/// Composes only the land, sea and sky, so that no tree, smoke or murk hides a subject.
pub fn compose_bare(scene: &mut Scene, moment: &Moment, camera: Camera) {
    let mut air = Atmosphere::clear(moment.scenario, camera.position);
    if camera.is_submerged() {
        let Atmosphere { sunlight, skylight, reach_m, .. } = Atmosphere::default();
        air = Atmosphere { sunlight, skylight: skylight * 1.2, reach_m, ..air };
    }
    scene.past = 0.0;
    scene.begin(camera, moment.seconds(), air);
}
