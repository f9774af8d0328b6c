//! The layers of a multiple exposure: a scene without its actors, and each of them by itself.

use glam::{Affine3A, Vec3};

use super::moment::Pose;
use super::units::assemble;
use super::{Atmosphere, Camera, Instance, Moment, Scene, compose, team_colour, wrecks};
use crate::sim::{Event, Scenario, Tick, Unit};

/// What one exposure shows.
#[derive(Clone, Debug)]
pub enum Subject {
    /// As it was at a tick, and so many times larger than life.
    Unit { unit: Box<Unit>, tick: Tick, scale: f32 },
    /// What is left of a unit, with its fire.
    Wreck(Event),
}

impl Subject {
    /// Adds it to a scene, with no shadow, glow or firelight, which would blur its edge.
    pub fn expose(&self, scene: &mut Scene, moment: &Moment) {
        match self {
            Self::Unit { unit, tick, scale } => {
                let (scenario, seconds) = (moment.scenario, tick.seconds());
                let pose = Pose::of(scenario, unit, seconds);
                // It grows from its footing, so as not to sink into the ground.
                let foot = pose.position - Vec3::Y * scenario.kind(unit.id).stand_m;
                let grown = Affine3A::from_translation(foot * (1.0 - scale))
                    * Affine3A::from_scale(Vec3::splat(*scale));
                let tint = team_colour(scenario.team(unit.id));
                for (mesh, transform) in assemble(&scene.models, scenario, unit.id, &pose, seconds)
                {
                    scene.solids[mesh].push(Instance::new(grown * transform, tint));
                }
            }
            Self::Wreck(death) => wrecks::draw_one(scene, moment, *death),
        }
        scene.sprites.clear();
        scene.flashes.clear();
    }
}

/// Towards the sun.
pub fn sun(scenario: &Scenario) -> Vec3 {
    Atmosphere::clear(scenario.daylight, Vec3::Y).sun
}

/// Everything that the moment's world holds, in its own colours.
pub fn compose_backdrop(scene: &mut Scene, moment: &Moment, camera: Camera) {
    scene.past = 0.0;
    compose(scene, moment, camera, None);
}

/// Only the land, the sea and the sky, so that no tree or smoke hides a subject.
pub fn compose_bare(scene: &mut Scene, moment: &Moment, camera: Camera) {
    scene.past = 0.0;
    scene.begin(
        camera,
        moment.seconds(),
        Atmosphere::clear(moment.scenario.daylight, camera.position),
    );
}
