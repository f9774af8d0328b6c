//! Fills a mission with ports, convoys, pirates and their cargoes, from its seed. Their history is
//! simulated, and generated again until it gives the player something to trace.

use std::ops::Range;

use anyhow::{Context, ensure};
use glam::{Vec2, Vec3Swizzles};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::numbers::{NUMBERS, Ship};
use crate::files::mission::{Hunt, Mission, ThingEntry, TriggerEntry, UnitEntry};
use crate::sim::{EventKind, Named, Place, Replay, Scenario, Stepper, Team, UnitId, World};
use crate::terrain::{Realm, Terrain};

const ATTEMPTS: usize = 100;
const MOST_NAMES: usize = 24;
const MOST_NAME_BYTES: usize = 60;

pub fn generate(hunt: &Hunt, mission: &Mission, terrain: &Terrain) -> anyhow::Result<Mission> {
    check(hunt, mission)?;
    let history_s = mission.opening_s.context("a hunt needs `opening_s`, its history's length")?;
    let mut rng = Pcg32::seed_from_u64(mission.seed);
    let mut second_best = None;
    for _ in 0..ATTEMPTS {
        let attempt =
            Attempt::new(mission.clone(), terrain, scale(hunt), &mut rng).fill(hunt, history_s)?;
        match trail(hunt, &attempt.stage_on(terrain.clone(), Replay::Intent)?) {
            Trail::Good => return Ok(attempt),
            Trail::Thin => second_best = second_best.or(Some(attempt)),
            Trail::Useless => {}
        }
    }
    let quarry = &hunt.quarry.name;
    second_best.with_context(|| {
        format!("in {ATTEMPTS} histories, {quarry:?} never left a trail worth following")
    })
}

/// What a history gives the player to trace.
enum Trail {
    Good,
    /// It can be played, but too little or too much happens, or it ends too far off. It serves a seed that has no better.
    Thin,
    Useless,
}

/// The hunt's size, as a share of the usual.
fn scale(hunt: &Hunt) -> f32 {
    hunt.reach_m.map_or(1.0, |reach_m| reach_m / NUMBERS.hunt.reach_m)
}

fn check(hunt: &Hunt, mission: &Mission) -> anyhow::Result<()> {
    ensure!(
        hunt.reach_m.is_none_or(|m| (200.0..=5000.0).contains(&m)),
        "a hunt's reach_m is from 200 to 5000"
    );
    let lists = [&hunt.goods, &hunt.ports, &hunt.traders, &hunt.pirates];
    ensure!(
        lists.iter().all(|list| (2..=MOST_NAMES).contains(&list.len())),
        "each list of a hunt has 2 to {MOST_NAMES} names"
    );
    ensure!(
        lists.into_iter().flatten().all(|name| name.len() <= MOST_NAME_BYTES),
        "a name in a hunt is over {MOST_NAME_BYTES} bytes"
    );
    ensure!(
        mission.units.len() + mission.things.len() + mission.triggers.len() <= MOST_NAMES,
        "a hunt has at most {MOST_NAMES} units, things and triggers of its own"
    );
    Ok(())
}

/// One random filling of the mission.
struct Attempt<'a> {
    mission: Mission,
    terrain: &'a Terrain,
    scale: f32,
    rng: &'a mut Pcg32,
    /// Every spot of open water, in random order.
    sea: Vec<Vec2>,
    taken: Vec<Vec2>,
    ports: Vec<Vec2>,
}

impl<'a> Attempt<'a> {
    fn new(mission: Mission, terrain: &'a Terrain, scale: f32, rng: &'a mut Pcg32) -> Self {
        let mut sea = terrain.main_region(Realm::Sea, NUMBERS.hunt.reach_m * scale);
        sea.shuffle(rng);
        let taken = mission.places.iter().map(|place| place.at).collect();
        Self { mission, terrain, scale, rng, sea, taken, ports: Vec::new() }
    }

    fn fill(mut self, hunt: &Hunt, history_s: f32) -> anyhow::Result<Mission> {
        self.add_ports(&hunt.ports)?;
        let traders = self.shuffled(&hunt.traders);
        self.add_convoys(&traders)?;
        let pirates = self.shuffled(&hunt.pirates);
        self.add_pirates(&pirates, history_s)?;
        self.add_cargoes(hunt, &traders);

        // The first trader starts with the quarry.
        let prompts = self.mission.prompts.iter_mut().map(|prompt| &mut prompt.text);
        for text in prompts.chain([&mut self.mission.briefing]) {
            *text = text.replace("{ship}", &traders[0]);
        }
        Ok(self.mission)
    }

    fn add_ports(&mut self, names: &[String]) -> anyhow::Result<()> {
        for name in names {
            let at =
                self.take_spot(NUMBERS.hunt.port_room_m.clone(), NUMBERS.hunt.ports_apart_m)?;
            self.ports.push(at);
            self.mission.places.push(Place { name: name.clone(), at });
        }
        Ok(())
    }

    fn add_convoys(&mut self, traders: &[String]) -> anyhow::Result<()> {
        let numbers = &NUMBERS.hunt;
        for convoy in traders.chunks(2) {
            let start = self.take_spot(numbers.trader.room_m..f32::MAX, numbers.ships_apart_m)?;
            let route = self.random_route();
            for (name, side) in convoy.iter().zip([-0.5, 0.5]) {
                let at = start + Vec2::X * (side * numbers.abreast_m);
                let trader = self.ship(name, &numbers.trader, Team::Blue, at);
                self.mission.units.push(UnitEntry { convoy: true, route: route.clone(), ..trader });
            }
        }
        Ok(())
    }

    /// A trigger deploys each pirate, so that they arrive one by one through the history.
    fn add_pirates(&mut self, pirates: &[String], history_s: f32) -> anyhow::Result<()> {
        let numbers = &NUMBERS.hunt;
        for (n, name) in pirates.iter().enumerate() {
            let start = self.take_spot(numbers.pirate.room_m..f32::MAX, numbers.ships_apart_m)?;
            let route = self.random_route();
            let pirate = self.ship(name, &numbers.pirate, Team::Red, start);
            self.mission.units.push(UnitEntry { route, ..pirate });

            let into_its_share = self.rng.random_range(numbers.pirate_arrival.clone());
            let share = (n as f32 + into_its_share) / pirates.len() as f32;
            self.mission.triggers.push(TriggerEntry {
                delay_s: Some((history_s * share).floor()),
                deploy: vec![name.clone()],
                ..TriggerEntry::default()
            });
        }
        Ok(())
    }

    /// Deals the quarry and then the goods to every second trader, so that each convoy has some.
    fn add_cargoes(&mut self, hunt: &Hunt, traders: &[String]) {
        let crates =
            hunt.goods.iter().map(|name| ThingEntry { name: name.clone(), ..Default::default() });
        for (n, thing) in std::iter::once(hunt.quarry.clone()).chain(crates).enumerate() {
            let held_by = Some(traders[n * 2 % traders.len()].clone());
            let cargo = ThingEntry { held_by, at: None, hidden: true, traded: true, ..thing };
            self.mission.things.push(cargo);
        }
    }

    /// Finds a spot whose distance from the shore is in `room_m`, away from all that are taken.
    fn take_spot(&mut self, room_m: Range<f32>, apart_m: f32) -> anyhow::Result<Vec2> {
        let is_free = |at: &Vec2| {
            room_m.contains(&self.terrain.room(Realm::Sea, *at))
                && self.taken.iter().all(|other| other.distance(*at) > apart_m * self.scale)
        };
        let at =
            self.sea.iter().copied().find(is_free).context("the sea is too small for a hunt")?;
        self.taken.push(at);
        Ok(at)
    }

    fn shuffled(&mut self, names: &[String]) -> Vec<String> {
        let mut names = names.to_vec();
        names.shuffle(self.rng);
        names
    }

    fn random_route(&mut self) -> Vec<Vec2> {
        (0..NUMBERS.hunt.port_calls).filter_map(|_| self.ports.choose(self.rng).copied()).collect()
    }

    fn ship(&mut self, name: &str, ship: &Ship, team: Team, at: Vec2) -> UnitEntry {
        UnitEntry {
            name: name.into(),
            kind: ship.kind.clone(),
            team,
            at,
            weapons: Some(ship.weapons.clone()),
            health: Some(self.rng.random_range(ship.health.clone())),
            ..UnitEntry::default()
        }
    }
}

/// Simulates the history before the opening, and judges the trail that the quarry leaves.
fn trail(hunt: &Hunt, scenario: &Scenario) -> Trail {
    let Some(Named::Thing(quarry)) = scenario.named(&hunt.quarry.name) else {
        return Trail::Useless;
    };
    let mut world = World::at_start(scenario);
    let mut stepper = Stepper::default();
    let mut handovers = 0;
    while world.tick < scenario.opening {
        stepper.step(scenario, &mut world, &[], &[]);
        for event in stepper.events() {
            if let EventKind::Passed { thing, to, .. } = event.what
                && thing == quarry
                && to.holder().is_some()
            {
                handovers += 1;
            }
        }
    }
    let numbers = &NUMBERS.hunt;
    let sunk = world.units.iter().filter(|unit| unit.is_destroyed()).count();
    let away_m = |id: UnitId| world[id].position.xz().distance(world[quarry].position.xz());
    let is_playable = handovers > 0
        && !(hunt.sunk && world[quarry].whereabouts.holder().is_some())
        && scenario.squad().all(|id| away_m(id) > numbers.least_away_m * scale(hunt));
    let is_near = |id| hunt.most_away_m.is_none_or(|most_m| away_m(id) <= most_m);
    let is_eventful = numbers.handovers.contains(&handovers) && sunk >= numbers.least_sunk;
    match is_playable {
        true if is_eventful && scenario.squad().all(is_near) => Trail::Good,
        true => Trail::Thin,
        false => Trail::Useless,
    }
}
