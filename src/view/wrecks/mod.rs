//! The wrecks of destroyed units, which blow up, crumple, break, tumble, burn and sink.

mod shards;
mod springs;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use glam::Vec3;

use super::effects::{dust, eased, scorch};
use super::fire::{dust_ring, explosion, flames};
use super::moment::Pose;
use super::puffs::{Puff, SOOT};
use super::spray::{bubble, depth_charge, splash};
use super::units::assemble;
use super::{Dice, Facet, Moment, Scene, parts, ramp, team_colour};
use crate::files::Mesh;
use crate::files::Paint;
use crate::ground::Ground;
use crate::sim::clouds::WIND_MPS;
use crate::sim::{Controls, Event, EventKind, Motion, Tick, Unit, UnitId};
use shards::{Shard, hung};
use springs::{Collapse, SETTLED_S, Stiffness};

/// How long a vehicle's wreck burns, and its mark lasts. A building's ruin stays, and smokes.
const BURN_S: f32 = 8.0;
const MARK_S: f32 = 90.0;
const SEEN_M: f32 = 2400.0;
/// Beyond this many, collapses that are not in the picture are forgotten.
const MOST_KEPT: usize = 48;
const THREAD: Vec3 = Vec3::new(0.3, 0.5, 0.62);
const THREADS_S: f32 = 6.0;
const KNOT_S: f32 = 0.14;
const CHAR: Vec3 = Vec3::new(0.13, 0.12, 0.12);
const EMBER: Vec3 = Vec3::new(1.0, 0.42, 0.1);

#[derive(Default)]
pub(super) struct Wrecks {
    /// Each model's shards, keyed by the index of its first mesh.
    shards: HashMap<usize, Vec<Shard>>,
    /// Keyed by tick and unit. Each entry keeps its `Destroyed` event, because a changed past may
    /// kill the same unit differently at the same tick.
    collapses: HashMap<(u32, u16), (EventKind, Collapse)>,
}

pub(super) fn draw(scene: &mut Scene, moment: &Moment) {
    let mut wrecks = std::mem::take(&mut scene.wrecks);
    let mut shown = Vec::new();
    let is_vehicle = |id| moment.scenario.kind(id).is_vehicle();
    let of_a_vehicle = |event: &&Event| matches!(event.what, EventKind::Destroyed { target, .. } if is_vehicle(target));
    let ruins = moment.world.units.iter().filter(|unit| !unit.is_alive() && !is_vehicle(unit.id));
    let ruins = ruins.filter_map(|unit| {
        let (tick, by) = unit.hurt?;
        let Unit {
            id: target,
            position: at,
            velocity,
            heading,
            controls: Controls { aim, .. },
            ..
        } = *unit;
        Some(Event { tick, what: EventKind::Destroyed { by, target, at, velocity, heading, aim } })
    });
    for death in
        moment.journal(MARK_S).map(|(event, _)| event).filter(of_a_vehicle).copied().chain(ruins)
    {
        shown.extend(wrecks.draw(scene, moment, death));
    }
    if wrecks.collapses.len() > MOST_KEPT {
        wrecks.collapses.retain(|key, _| shown.contains(key));
    }
    scene.wrecks = wrecks;
}

pub(super) fn draw_one(scene: &mut Scene, moment: &Moment, death: Event) {
    let mut wrecks = std::mem::take(&mut scene.wrecks);
    wrecks.draw(scene, moment, death);
    scene.wrecks = wrecks;
}

fn stiffness(motion: &Motion) -> Stiffness {
    let (kick_mps, squash, crumples_s, floats_s) = match motion {
        Motion::Fixed => (9.0, 0.4, 1.6, 0.5),
        Motion::Flies(_) => (13.0, 0.75, 0.4, 1.5),
        Motion::Sails(_) => (10.0, 0.85, 0.5, 5.0),
        Motion::Dives(_) => (5.0, 0.65, 0.3, 0.3),
        Motion::Drives(_) => (7.5, 0.8, 0.4, 0.2),
    };
    Stiffness { kick_mps, squash, crumples_s, floats_s }
}

impl Wrecks {
    /// Draws one wreck, and returns the key of the cached collapse that it used, if any.
    fn draw(&mut self, scene: &mut Scene, moment: &Moment, death: Event) -> Option<(u32, u16)> {
        let EventKind::Destroyed { target: id, at, velocity, heading, aim, .. } = death.what else {
            return None;
        };
        let (scenario, age) = (moment.scenario, moment.age_of(death.tick + 1));
        // A collapse is cached, so it must not depend on what breaks later.
        let (ground, kind) =
            (Ground { is_for_a_ghost: true, ..scenario.unbroken_ground() }, scenario.kind(id));
        if !(kind.motion.flies() || kind.motion.floats()) {
            let fading = if kind.is_vehicle() { (MARK_S - age) * 0.03 } else { 1.0 };
            scorch(scene, ground, at, kind.radius_m * 1.9, age.min(fading));
        }
        let gone = kind.is_vehicle() && age > SETTLED_S;
        if gone
            || !scene.shows(at, 160.0 + at.y.abs())
            || at.distance(scene.camera.position) > SEEN_M
        {
            return None;
        }

        let (models, key) = (scene.models.clone(), (death.tick.0, id.0));
        let meshes = models.of(&kind.name, scenario.team(id));
        // A unit's shell has come off before the unit can die.
        let is_wrecked = |part: &Mesh| parts::is_main(part) && part.name != "shell";
        let main = || meshes.clone().filter(|&mesh| is_wrecked(&models.meshes[mesh]));
        // A save brings its own tuning, which may have a kind that has no model.
        let shards = self
            .shards
            .entry(main().next()?)
            .or_insert_with(|| shards::cut(&models.meshes, main(), kind.radius_m));
        if self.collapses.get(&key).is_none_or(|(of, _)| *of != death.what) {
            let controls = Controls { aim, ..Controls::default() };
            let last = Unit { id, position: at, velocity, heading, controls, ..Unit::default() };
            let seconds = (death.tick + 1).seconds();
            let pose = Pose::of(scenario, &last, seconds);
            let placed: HashMap<_, _> =
                assemble(&models, scenario, id, &pose, seconds).into_iter().collect();
            let cage =
                |shard: &Shard| shard.cage().map(|node| placed[&shard.mesh].transform_point3(node));
            let cages: Vec<_> = shards.iter().map(cage).collect();
            let collapse = Collapse::new(
                ground,
                shards,
                &cages,
                (at, velocity),
                stiffness(&kind.motion),
                dice(death.tick, id, 0),
            );
            self.collapses.insert(key, (death.what, collapse));
        }
        let (_, collapse) = self.collapses.get_mut(&key)?;
        collapse.reach(ground, age);

        let wreck = Wreck {
            id,
            died: death.tick,
            age,
            radius_m: kind.radius_m,
            lasts: !kind.is_vehicle(),
            shards,
            collapse,
        };
        wreck.skin(scene, team_colour(scenario.team(id)));
        wreck.fires(scene);
        wreck.threads(scene);
        wreck.landings(scene, moment);
        if at.y < -kind.radius_m * 0.5 {
            depth_charge(scene, at, kind.radius_m * 1.3, age, wreck.dice(1));
        } else {
            let coasted = velocity * eased(age, 2.5) / 2.5;
            explosion(scene, at + coasted, kind.radius_m * 1.05, age, wreck.dice(1));
            if !(kind.motion.flies() || kind.motion.floats()) {
                dust_ring(scene, at - Vec3::Y * kind.stand_m, kind.radius_m, age, wreck.dice(499));
            }
        }
        Some(key)
    }
}

fn dice(died: Tick, id: UnitId, purpose: u32) -> Dice {
    Dice::new([died.0, id.0.into(), purpose])
}

struct Wreck<'a> {
    id: UnitId,
    died: Tick,
    age: f32,
    radius_m: f32,
    lasts: bool,
    shards: &'a [Shard],
    collapse: &'a Collapse,
}

impl Wreck<'_> {
    fn dice(&self, purpose: u32) -> Dice {
        dice(self.died, self.id, purpose)
    }

    /// The paint chars in patches, and the torn insides glow until they cool or drown.
    fn skin(&self, scene: &mut Scene, team: Vec3) {
        let (eye, age) = (scene.camera.position, self.age);
        let size = if self.lasts { 1.0 } else { ramp(age, SETTLED_S, SETTLED_S - 1.5) };
        for (n, shard) in self.shards.iter().enumerate() {
            let centre = self.collapse.centre(n, age);
            let hidden_by_the_sea =
                if scene.camera.is_submerged() { centre.y > 12.0 } else { centre.y < -20.0 };
            if hidden_by_the_sea || !scene.shows(centre, shard.size.max_element()) {
                continue;
            }
            let cage = self.collapse.cage(n, age).map(|node| centre.lerp(node, size));
            let heat = ramp(age, BURN_S, 1.0) * ramp(centre.y, -2.0, 1.0);
            let hottest = self.dice(2 + n as u32).offset() * 0.5 + 0.5;
            let soot = ramp(age, 0.0, 1.5);
            scene.facets.extend(shard.faces.iter().map(|&(corners, paint)| {
                let [a, b, c] = corners.map(|corner| hung(&cage, corner));
                if (b - a).cross(c - a).dot(eye - a) < 0.0 {
                    return Facet {
                        corners: [a, c, b],
                        colour: CHAR.lerp(EMBER, heat),
                        glow: heat,
                    };
                }
                let paint = match paint {
                    Paint::Colour(colour) | Paint::Lamp(colour) => colour,
                    Paint::Team => team,
                };
                let burnt = soot * (1.0 - corners[0].distance(hottest) * 0.6).clamp(0.1, 0.85);
                Facet { corners: [a, b, c], colour: paint.lerp(CHAR, burnt), glow: 0.0 }
            }));
        }
    }

    /// Fire that cools to smoke as it rises from wherever a burning shard was at the time.
    fn fires(&self, scene: &mut Scene) {
        let count = self.shards.len();
        for (fire, shard) in [count / 3, 0, count - 1].into_iter().enumerate() {
            let (burns_s, every_s, life_s, size) = match fire {
                0 if self.lasts => (f32::MAX, 0.28, 7.0, 0.7),
                0 => (BURN_S, 0.11, 3.0, 0.7),
                _ => (2.4, 0.05, 1.0, 0.3),
            };
            let every_s = every_s * 10.0 / scene.afford(10) as f32;
            let source = self.collapse.centre(shard, self.age);
            if fire == 0 && source.y > -1.0 {
                let flicker = 0.55 + 0.1 * (self.age * 17.0).sin();
                let left = ramp(self.age, burns_s, burns_s * 0.7);
                scene.flash(source + Vec3::Y * 3.0, self.radius_m * 5.0, flicker * left);
                let size_m = self.radius_m.sqrt() * 0.8 * left * ramp(self.age, 0.5, 1.5);
                flames(scene, source, size_m, WIND_MPS * 0.4, self.dice(498));
            }
            for number in ((self.age - life_s) / every_s).max(0.0) as u32
                ..=(self.age.min(burns_s) / every_s) as u32
            {
                let born_s = number as f32 * every_s;
                let age = self.age - born_s;
                let mut dice = self.dice(1000 + number * 3 + fire as u32);
                let drift =
                    (Vec3::Y * (3.0 + self.radius_m * 0.5) + WIND_MPS + dice.offset() * 1.6)
                        * age
                        * size;
                let source = self.collapse.centre(shard, born_s);
                let centre = source + dice.offset() * self.radius_m * 0.2 * size + drift;
                let life = age / life_s;
                let size_m = self.radius_m * size * (0.22 + life.max(0.0).sqrt() * 0.7);
                if source.y < -1.0 {
                    bubble(scene, centre, size_m * 0.4 * (1.0 - life).max(0.0));
                } else {
                    let colour = SOOT * dice.between(0.8, 1.2) + life * 0.35;
                    let puff = Puff::new(centre, size_m, colour, life, &mut dice).faded(0.75);
                    scene.puff(Puff { heat: ramp(life, 0.2, 0.0), ..puff });
                }
            }
        }
    }

    /// While the slider is held, a thread of light leads each shard back to its place in the model.
    fn threads(&self, scene: &mut Scene) {
        let light = THREAD * scene.past * ramp(self.age, THREADS_S, THREADS_S * 0.6);
        for shard in (0..self.shards.len()).filter(|_| light.z > 0.02) {
            let at = |knot: i32| self.collapse.centre(shard, (knot as f32 * KNOT_S).min(self.age));
            for knot in 0..=(self.age / KNOT_S) as i32 {
                scene.ray(at(knot - 1), at(knot + 1), 0.0, light.extend(0.0));
            }
        }
    }

    fn landings(&self, scene: &mut Scene, moment: &Moment) {
        for (n, landing) in self.collapse.landings.iter().enumerate() {
            let Some(landing) = landing.as_ref().filter(|landing| landing.age < self.age) else {
                continue;
            };
            let (age, dice) = (self.age - landing.age, self.dice(500 + n as u32));
            let size_m = self.shards[n].size.max_element() * ramp(landing.speed_mps, 0.0, 30.0);
            if landing.at.y <= 0.0 {
                splash(scene, landing.at, size_m, age, dice);
            } else {
                dust(scene, landing.at, size_m * 0.5, age * 0.6, dice);
                scorch(
                    scene,
                    moment.ground(),
                    landing.at,
                    size_m.min(6.0),
                    age.min((SETTLED_S - self.age) * 0.1),
                );
            }
        }
    }
}
