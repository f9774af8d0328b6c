//! A take can go on after its vehicle is destroyed, as a ghost. If a later take prevents that death,
//! the same controls fly the real vehicle, and so all that the ghost did becomes real.
//!
//! A ghost plays each tick in a copy of the world, which is then thrown away. That is why it harms
//! nothing, and why nothing can sense it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{cables, links};
use crate::sim::check::{MAX_PROJECTILES, MAX_UNITS, at_most};
use crate::sim::grid::Grid;
use crate::sim::weapons::{firing, locks, projectiles};
use crate::sim::{
    Event, EventKind, Pilot, Projectile, Scenario, Take, Tick, Unit, UnitId, World, collisions,
    devices, flight, gates, hulls, pilots, ticks,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ghost {
    /// The vehicle as it would be if it had lived.
    pub body: Unit,
    #[serde(deserialize_with = "at_most::<_, _, MAX_PROJECTILES>")]
    pub shots: Vec<Projectile>,
    /// The damage that the ghost would have done to each enemy.
    #[serde(deserialize_with = "at_most::<_, _, MAX_UNITS>")]
    pub(in crate::sim) harm: Vec<(UnitId, u16)>,
}

impl Ghost {
    /// The ghost of a unit that is just being destroyed, if its take goes on.
    pub(in crate::sim) fn leaving(unit: &Unit) -> Option<Box<Self>> {
        (unit.controls.ghost && unit.pilot != Pilot::Auto).then(|| {
            let safe_until = Some(Tick::LAST);
            let body = Unit { health: 1, hurt: None, safe_until, sling: None, ..unit.clone() };
            Box::new(Self { body, shots: Vec::new(), harm: Vec::new() })
        })
    }

    pub fn harm_to(&self, target: UnitId) -> u16 {
        self.harm.iter().find(|&&(id, _)| id == target).map_or(0, |&(_, harm)| harm)
    }

    fn add_harm(&mut self, target: UnitId, amount: u16) {
        match self.harm.iter_mut().find(|(id, _)| *id == target) {
            Some((_, harm)) => *harm = harm.saturating_add(amount),
            None => self.harm.push((target, amount)),
        }
    }
}

impl World {
    pub fn ghosts(&self) -> impl Iterator<Item = &Ghost> {
        self.units.iter().filter_map(|unit| unit.ghost.as_deref())
    }

    /// What a unit's pilot is flying: its ghost's body if it has one, or else the unit.
    pub fn body(&self, id: UnitId) -> &Unit {
        self[id].ghost.as_ref().map_or(&self[id], |ghost| &ghost.body)
    }

    /// The damage that all the ghosts together would have done to a unit.
    pub fn ghost_harm(&self, target: UnitId) -> u16 {
        self.ghosts().map(|ghost| ghost.harm_to(target)).fold(0, u16::saturating_add)
    }

    /// The world in which a unit's pilot acts. For a ghost that is a copy in which it lives, and in
    /// which nobody else presses anything.
    pub(in crate::sim) fn for_pilot(&self, id: UnitId) -> Cow<'_, Self> {
        let Some(ghost) = &self[id].ghost else { return Cow::Borrowed(self) };
        let mut copy = self.clone();
        for unit in &mut copy.units {
            unit.pilot = Pilot::Auto;
            unit.controls = unit.controls.released();
            unit.moved_presses = [None; 2];
            unit.link = None;
            unit.owed_link = None;
        }
        copy[id] = ghost.body.clone();
        copy.projectiles.clone_from(&ghost.shots);
        Cow::Owned(copy)
    }
}

/// Plays a tick for each ghost. A ghost ends when no take goes on with it.
pub fn fly(
    scenario: &Scenario,
    world: &mut World,
    takes: &[&Take],
    grid: &Grid,
    events: &mut Vec<Event>,
) {
    let now = world.tick;
    for id in scenario.ids() {
        if world[id].ghost.is_none() {
            continue;
        }
        match takes.iter().find(|take| take.unit == id && take.controls_at(now).ghost) {
            Some(take) => play_tick(scenario, world, take, grid, events),
            None => world[id].ghost = None,
        }
    }
}

fn play_tick(
    scenario: &Scenario,
    world: &mut World,
    take: &Take,
    grid: &Grid,
    events: &mut Vec<Event>,
) {
    let id = take.unit;
    let now = world.tick;
    let mut copy = world.for_pilot(id).into_owned();
    let mut imagined = Vec::new();
    pilots::read_takes(scenario, &mut copy, &[take], &mut imagined);
    links::press(scenario, &mut copy, &[take], &mut imagined);
    devices::press(scenario, &mut copy, &[take], grid, &mut imagined);
    firing::fire(scenario, &mut copy, &[take], &mut imagined);
    locks::track(scenario, &mut copy, grid, &mut imagined);
    flight::fly(scenario, &mut copy);
    hulls::steer(scenario, &mut copy);
    collisions::with_terrain(scenario, &mut copy, &mut imagined);
    gates::bar_the_way(scenario, &mut copy);
    projectiles::fly(scenario, &mut copy, grid, &mut imagined);
    cables::cut(scenario, &mut copy, grid, &mut imagined);

    let mut ghost = world[id].ghost.take().expect("only ghosts are played");
    for victim in copy.units.iter().filter(|unit| unit.hurt == Some((now, id))) {
        ghost.add_harm(victim.id, world[victim.id].health.saturating_sub(victim.health));
    }
    ghost.body = copy[id].clone();
    ghost.shots = copy.projectiles;
    world[id].ghost = Some(ghost);
    events.extend(imagined.iter().filter_map(|event| match event.what {
        EventKind::Fired { by, weapon, at } => {
            Some(EventKind::GhostFired { by, weapon, at }.at(now))
        }
        EventKind::Hit { by, target, .. } => Some(EventKind::GhostHit { by, target }.at(now)),
        _ => None,
    }));
}

/// Rescues each vehicle that lives through a tick in which its take recorded its death.
pub fn rescue(scenario: &Scenario, world: &mut World, takes: &[&Take], events: &mut Vec<Event>) {
    let tuning = &scenario.tuning.moves;
    let now = world.tick;
    for take in takes.iter().filter(|take| take.deaths.contains(&now)) {
        let unit = &mut world[take.unit];
        if unit.is_alive() {
            let full = scenario.placement(unit.id).health;
            let regained = (f32::from(full) * tuning.rescue_health) as u16;
            unit.health = unit.health.saturating_add(regained).min(full);
            unit.safe_until = Some(now + 1 + ticks(tuning.rescue_safe_s));
            events.push(EventKind::Rescued { unit: unit.id, at: unit.position }.at(now));
        }
    }
}
