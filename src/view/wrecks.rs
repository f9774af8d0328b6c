//! The destroyed: they blow up, fall, burn and sink.

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};

use super::effects::{GRAVITY, WIND_MPS, cooling, fireball, splash, swell, tumble};
use super::moment::Pose;
use super::units::{assemble, plain};
use super::{Dice, Instance, Look, Moment, Scene, Sprite};
use crate::sim::{Happening, Motion, UnitId};
use crate::terrain::Terrain;

/// How long a vehicle's wreck lasts. A building's ruin stays.
const WRECK_S: f32 = 14.0;
const BURN_S: f32 = 7.0;
/// How fast a wreck loses its level speed.
const DRAG_HZ: f32 = 0.6;

struct Wreck {
    id: UnitId,
    at: Vec3,
    velocity: Vec3,
    heading: f32,
    age: f32,
    key: [u32; 2],
}

pub(super) fn draw(scene: &mut Scene, moment: &Moment) {
    let is_vehicle = |id| moment.scenario.kind(id).is_vehicle();
    for (event, age) in moment.journal(WRECK_S) {
        if let Happening::Destroyed { target: id, at, velocity, heading, .. } = event.what
            && is_vehicle(id)
        {
            Wreck { id, at, velocity, heading, age, key: [event.tick.0, id.0.into()] }
                .draw(scene, moment);
        }
    }
    for unit in moment.world.units.iter().filter(|unit| !unit.is_alive() && !is_vehicle(unit.id)) {
        let Some((tick, _)) = unit.hurt else { continue };
        let (id, at, heading, age) = (unit.id, unit.position, unit.heading, moment.age_of(tick));
        Wreck { id, at, velocity: Vec3::ZERO, heading, age, key: [tick.0, id.0.into()] }
            .draw(scene, moment);
    }
}

/// Where something thrown is after a while.
fn thrown(from: Vec3, velocity: Vec3, seconds: f32) -> Vec3 {
    from + velocity * (1.0 - (-seconds * DRAG_HZ).exp()) / DRAG_HZ
        + GRAVITY * seconds * seconds * 0.5
}

/// When it comes down.
fn landing_s(terrain: &Terrain, from: Vec3, velocity: Vec3) -> f32 {
    let height_m = |seconds| {
        let at = thrown(from, velocity, seconds);
        at.y - terrain.surface(at.xz())
    };
    let mut times = (1..120).map(|step| step as f32 * 0.1);
    let Some(under) = times.find(|&seconds| height_m(seconds) < 0.0) else { return WRECK_S };
    under - 0.1 * (height_m(under) / (height_m(under) - height_m(under - 0.1))).clamp(0.0, 1.0)
}

impl Wreck {
    fn dice(&self, purpose: u32) -> Dice {
        Dice::new([self.key[0], self.key[1], purpose])
    }

    fn draw(&self, scene: &mut Scene, moment: &Moment) {
        if !scene.shows(self.at, 260.0) || self.at.distance(scene.camera.position) > 2600.0 {
            return;
        }
        let (terrain, kind, age) =
            (&moment.scenario.terrain, moment.scenario.kind(self.id), self.age);
        let landed_s = match kind.motion {
            Motion::Flies(_) => landing_s(terrain, self.at, self.velocity),
            _ => 0.0,
        };
        let place = |age: f32| match kind.motion {
            Motion::Fixed => self.at - Vec3::Y * kind.stand_m * 0.62 * (age / 1.4).min(1.0).powi(2),
            Motion::Sails(_) | Motion::Dives(_) | Motion::Drives(_) => {
                self.at + self.velocity * (1.0 - (-age * 1.5).exp()) / 1.5
                    - Vec3::Y * age * age * 0.12
            }
            Motion::Flies(_) => {
                let at = thrown(self.at, self.velocity, age.min(landed_s));
                let afloat = terrain.height(at.xz()) < 0.0;
                let sunk_m =
                    if afloat { (age - landed_s) * 2.0 } else { (age - WRECK_S + 3.0) * 2.0 };
                at + Vec3::Y * (0.8 - sunk_m.max(0.0))
            }
        };

        let lean = self.dice(0).offset();
        let (spin, squash) = match kind.motion {
            Motion::Fixed => (lean * 0.12 * age.min(1.4), 1.0 - 0.6 * (age / 1.4).min(1.0).powi(2)),
            Motion::Sails(_) | Motion::Dives(_) | Motion::Drives(_) => {
                (Vec3::new(0.11, lean.y * 0.05, lean.z * 0.12) * age.min(9.0), 1.0)
            }
            Motion::Flies(_) => {
                (Vec3::new(-0.2, 3.0f32.copysign(lean.y), lean.z * 0.7) * age.min(landed_s), 1.0)
            }
        };
        let heading = self.heading + spin.y;
        let aim = Look { yaw: heading + 0.5, pitch: -0.3 };
        let pose = Pose { position: place(age), heading, pitch: spin.x, roll: spin.z, aim };
        let transform = Affine3A::from_scale(Vec3::new(1.0, squash, 1.0));
        let look = Instance {
            transform,
            burn: (0.1 + age).min(0.8),
            ..plain(moment.scenario.team(self.id))
        };
        for (mesh, instance) in assemble(scene, moment, self.id, &pose, look) {
            scene.solids[mesh].push(instance);
        }

        let coasted = self.velocity * (1.0 - (-age * 2.5).exp()) / 2.5;
        fireball(scene, self.at + coasted, kind.radius_m * 1.35, age * 0.85, self.dice(1));
        self.debris(scene, terrain, kind.radius_m, look.tint);
        self.plume(scene, kind.radius_m, kind.is_vehicle(), place);
        if age > landed_s {
            let rest = place(landed_s).xz();
            let ground = rest.extend(terrain.surface(rest) + 0.2).xzy();
            if terrain.height(rest) < 0.0 {
                splash(scene, ground, kind.radius_m * 1.4, age - landed_s, self.dice(2));
            } else {
                let fade = if kind.is_vehicle() { (WRECK_S - age).min(1.0) } else { 1.0 };
                let alpha = ((age - landed_s) * 3.0).min(1.0) * fade * 0.7;
                scene.sprite(Sprite::flat(
                    ground,
                    terrain.normal(rest),
                    kind.radius_m * 1.9,
                    Vec3::splat(0.06),
                    alpha,
                ));
            }
        }
    }

    fn debris(&self, scene: &mut Scene, terrain: &Terrain, radius_m: f32, paint: Vec3) {
        let mut dice = self.dice(3);
        for shard in 0..if self.age < 6.0 { 12 } else { 0 } {
            let velocity =
                self.velocity * 0.7 + (dice.offset() + Vec3::Y * 0.7) * (16.0 + radius_m);
            let (axis, length_m) = (dice.offset() * 9.0, radius_m * dice.between(0.1, 0.26));
            let at = thrown(self.at, velocity, self.age);
            if at.y > terrain.surface(at.xz()) {
                let half = Quat::from_scaled_axis(axis * (1.0 + self.age)) * Vec3::Z * length_m;
                let tint = if shard % 2 == 0 { paint } else { Vec3::splat(0.2) };
                scene.streak(at - half, at + half, length_m * 0.4, tint, 0.0);
            }
        }
    }

    /// Fire that cools to smoke as it rises from wherever the wreck was at the time.
    fn plume(
        &self,
        scene: &mut Scene,
        radius_m: f32,
        burns_out: bool,
        place: impl Fn(f32) -> Vec3,
    ) {
        let (every_s, life_s) = if burns_out { (0.11, 2.4) } else { (0.3, 7.0) };
        let newest = if burns_out { self.age.min(BURN_S) } else { self.age } / every_s;
        for number in ((self.age - life_s) / every_s).max(0.0) as u32..=newest as u32 {
            let born_s = number as f32 * every_s;
            let (source, age, mut dice) = (place(born_s), self.age - born_s, self.dice(4 + number));
            if source.y > -1.0 {
                let drift =
                    (Vec3::Y * (3.0 + radius_m * 0.5) + WIND_MPS + dice.offset() * 1.6) * age;
                let centre = source + dice.offset() * radius_m * 0.25 + drift;
                let size_m = radius_m * (0.3 + age / life_s * 0.55) * swell(age / life_s);
                let (tint, glow) = cooling(0.25 + age / life_s * 5.0);
                let pale = tint + Vec3::splat(age / life_s * 0.3);
                scene.puff(centre, Vec3::splat(size_m), tumble(&mut dice, age), pale, glow);
            }
        }
    }
}
