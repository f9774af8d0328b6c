//! What moving things leave in the air: a missile's exhaust, and the colour of a vehicle's take.

use std::collections::BTreeMap;

use glam::Vec3;

use super::effects::{eased, swell};
use super::footsteps::{Footstep, runs};
use super::puffs::{Puff, STEAM};
use super::ribbons::{Knot, Ribbon};
use super::shots::sag;
use super::soft::Pattern;
use super::spray::{FOAM_M, bubble};
use super::units::paint;
use super::{Dice, Moment, Scene, damage, ramp, wakes};
use crate::files::settings::Quality;
use crate::sim::clouds::WIND_MPS;
use crate::sim::{DT, Pilot, Unit, UnitId};
use crate::timeline::Exhaust;

const EXHAUST_S: f32 = 1.8;
/// A missile's trail has a knot every so many ticks.
const KNOT_TICKS: u32 = 3;
const STREAMER_S: f32 = 2.5;
const SEEN_M: f32 = 1800.0;

pub(super) fn draw(scene: &mut Scene, moment: &Moment, inside: Option<UnitId>) {
    for flight in flights(moment) {
        if flight[flight.len() - 1].shot.position.y < 0.0 {
            torpedo_track(scene, moment, &flight);
        } else {
            smoke_trail(scene, moment, &flight, inside);
        }
    }
    for unit in &moment.world.units {
        if !scene.is_in_picture(unit.position, 150.0)
            || unit.position.distance(scene.camera.position) > SEEN_M
        {
            continue;
        }
        wakes::draw(scene, moment, unit);
        if unit.is_alive() && inside != Some(unit.id) {
            damage::draw(scene, moment, unit);
            if unit.pilot != Pilot::Auto {
                streamer(scene, moment, unit);
            }
        }
    }
}

/// The recent path of each missile, oldest point first.
fn flights<'a>(moment: &Moment<'a>) -> impl Iterator<Item = Vec<&'a Exhaust>> + use<'a> {
    let mut flights: BTreeMap<_, Vec<&Exhaust>> = BTreeMap::new();
    let is_knot = |exhaust: &Exhaust| exhaust.tick.0.is_multiple_of(KNOT_TICKS);
    for exhaust in moment.trace.into_iter().flat_map(|trace| trace.exhaust(moment.last(EXHAUST_S)))
    {
        let shot = &exhaust.shot;
        let flight = flights.entry((shot.fired, shot.shooter.0, shot.weapon.0)).or_default();
        // The newest point is always kept, so that the trail reaches its missile.
        flight.pop_if(|last| !is_knot(last));
        flight.push(exhaust);
    }
    flights.into_values()
}

fn smoke_trail(scene: &mut Scene, moment: &Moment, flight: &[&Exhaust], inside: Option<UnitId>) {
    let mut knots = Vec::new();
    for &Exhaust { tick, shot } in flight {
        let (age, speed_mps) = (moment.age_of(*tick), shot.velocity.length());
        let life = age / EXHAUST_S;
        let flown_m = tick.since(shot.fired) as f32 * DT * speed_mps;
        let mut dice = Dice::new([tick.0, shot.fired.0, shot.shooter.0.into()]);
        let drift = (dice.offset() * 0.6 + WIND_MPS) * age;
        let at = shot.position + sag(moment, shot, flown_m, inside) + drift;
        // Exhaust is thin near a cockpit, or a pilot's own salvo would hide the target.
        let clear = inside.map_or(1.0, |_| ramp(at.distance(scene.camera.position), -40.0, 220.0));
        let radius_m = 0.35 + eased(age, 5.0) * 0.9 + age * 0.8;
        let opacity = clear * ramp(life, 0.95, 0.2) * ramp(flown_m, 4.0, 20.0) * 0.85;
        let heat = ramp(age, 0.05, 0.0);
        let along = flown_m / 22.0;
        knots.push(Knot { at, radius_m, opacity, erosion: life * 0.4, heat, along });
        // A ribbon seen from its end has no width, so puffs give the trail its body.
        if scene.quality != Quality::Low {
            let puff = Puff::new(at, radius_m * dice.between(0.6, 0.9), STEAM, life, &mut dice);
            let stretch = shot.velocity * DT * ramp(age, 0.0, 0.2);
            scene.puff(Puff { stretch, ..puff.faded(opacity * 0.35) });
        }
    }
    scene.ribbon(Ribbon::smoke(STEAM), &knots);
}

fn torpedo_track(scene: &mut Scene, moment: &Moment, flight: &[&Exhaust]) {
    let mut knots = Vec::new();
    for &Exhaust { tick, shot } in flight {
        let age = moment.age_of(*tick);
        let life = age / EXHAUST_S;
        let mut dice = Dice::new([tick.0, shot.fired.0]);
        for _ in 0..2 {
            let centre = shot.position + (dice.offset() + Vec3::Y * 2.0) * age;
            bubble(scene, centre, dice.between(0.2, 0.7) * swell(life));
        }
        knots.push(Knot {
            at: shot.position.with_y(FOAM_M),
            radius_m: 0.6 + eased(age, 2.0) * 2.0,
            opacity: ramp(life, 0.95, 0.2) * ramp(shot.position.y, -30.0, -2.0),
            erosion: life * 0.6,
            heat: 0.0,
            along: tick.seconds() * 3.0,
        });
    }
    scene.ribbon(Ribbon::flat(Pattern::Foam, STEAM), &knots);
}

/// A band of its take's colour streams behind a vehicle.
fn streamer(scene: &mut Scene, moment: &Moment, unit: &Unit) {
    let eye = scene.camera.position;
    let knot = |step: &Footstep| {
        let life = step.age / STREAMER_S;
        // The band fades near the camera, which in a chase view rides inside it.
        let clear = ramp(step.at.distance(eye), 20.0, 45.0) * ramp(step.speed_mps, 1.0, 6.0);
        let opacity = ramp(life, 0.95, 0.0) * clear * 0.8;
        let radius_m = 0.5 + step.at.distance(eye) * 0.003;
        Knot { at: step.at, radius_m, opacity, erosion: life * 0.4, ..Knot::default() }
    };
    for run in runs(moment, unit, STREAMER_S) {
        let knots: Vec<Knot> = run.iter().map(knot).collect();
        scene.ribbon(Ribbon::light(paint(moment, unit.id)), &knots);
    }
}
