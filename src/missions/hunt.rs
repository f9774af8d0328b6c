//! Fills a mission with ports, convoys, pirates and their cargoes, from its seed. Their history is
//! simulated, and drawn again until it gives the player something to trace.

use anyhow::{Context, bail, ensure};
use glam::{Vec2, Vec3Swizzles};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::files::mission::{Hunt, Mission, ThingEntry, TriggerEntry, UnitEntry};
use crate::sim::{EventKind, Named, Place, Replay, Scenario, Stepper, Team, UnitId, World};
use crate::terrain::{Realm, Terrain};

const ATTEMPTS: usize = 30;
const MOST_NAMES: usize = 24;
const MOST_NAME_BYTES: usize = 60;
/// Everything happens this near the middle of the map.
const REACH_M: f32 = 950.0;
const PORTS_APART_M: f32 = 420.0;
const SHIPS_APART_M: f32 = 110.0;
/// Enough for a ship to sail on for an hour.
const CALLS: usize = 60;
/// How often the quarry changes hands: enough for a trail, and few enough to keep in mind.
const HANDS: std::ops::RangeInclusive<usize> = 3..=7;
const LEAST_SUNK: usize = 3;
/// It ends up at least this far from the squad.
const LEAST_AWAY_M: f32 = 420.0;

impl Hunt {
    pub fn generate(&self, mission: &Mission, terrain: &Terrain) -> anyhow::Result<Mission> {
        let lists = [&self.goods, &self.ports, &self.traders, &self.pirates];
        ensure!(
            lists.iter().all(|list| (2..=MOST_NAMES).contains(&list.len())),
            "each list of a hunt has 2 to {MOST_NAMES} names"
        );
        let mut names = lists.into_iter().flatten();
        ensure!(
            names.all(|name| name.len() <= MOST_NAME_BYTES),
            "a name in a hunt is over {MOST_NAME_BYTES} bytes"
        );
        ensure!(
            mission.units.len() + mission.things.len() + mission.triggers.len() <= MOST_NAMES,
            "a hunt has at most {MOST_NAMES} units, things and triggers of its own"
        );
        let history_s =
            mission.opening_s.context("a hunt needs `opening_s`, its history's length")?;
        let mut rng = Pcg32::seed_from_u64(mission.seed);
        for _ in 0..ATTEMPTS {
            let drawn = self.draw(mission.clone(), terrain, history_s, &mut rng)?;
            if self.is_worth_tracing(&drawn.stage_on(terrain.clone(), Replay::Intent)?) {
                return Ok(drawn);
            }
        }
        bail!("in {ATTEMPTS} histories, {:?} never left a trail worth following", self.quarry.name)
    }

    fn draw(
        &self,
        mut mission: Mission,
        terrain: &Terrain,
        history_s: f32,
        rng: &mut Pcg32,
    ) -> anyhow::Result<Mission> {
        let mut sea = terrain.main_region(Realm::Sea, REACH_M);
        sea.shuffle(rng);
        let mut taken: Vec<Vec2> = mission.places.iter().map(|place| place.at).collect();
        let mut claim = |room_m: std::ops::Range<f32>, apart_m: f32| {
            let is_free = |at: &Vec2| {
                room_m.contains(&terrain.room(Realm::Sea, *at))
                    && taken.iter().all(|other| other.distance(*at) > apart_m)
            };
            let at =
                sea.iter().copied().find(is_free).context("the sea is too small for a hunt")?;
            taken.push(at);
            anyhow::Ok(at)
        };
        let mut ports = Vec::new();
        for name in &self.ports {
            ports.push(claim(60.0..100.0, PORTS_APART_M)?);
            mission.places.push(Place { name: name.clone(), at: ports[ports.len() - 1] });
        }
        let voyage = |rng: &mut Pcg32| -> Vec<Vec2> {
            (0..CALLS).filter_map(|_| ports.choose(rng).copied()).collect()
        };
        let ship = |name: &String, kind: &str, team, at, weapons: &[&str]| UnitEntry {
            name: name.clone(),
            kind: kind.into(),
            team,
            at,
            weapons: Some(weapons.iter().map(|&weapon| weapon.into()).collect()),
            ..UnitEntry::default()
        };

        let mut traders = self.traders.clone();
        traders.shuffle(rng);
        for convoy in traders.chunks(2) {
            let (start, route) = (claim(70.0..f32::MAX, SHIPS_APART_M)?, voyage(rng));
            for (name, aside) in convoy.iter().zip([-22.0, 22.0]) {
                mission.units.push(UnitEntry {
                    convoy: true,
                    route: route.clone(),
                    health: Some(rng.random_range(150..300)),
                    ..ship(name, "freighter", Team::Blue, start + Vec2::X * aside, &["flak"])
                });
            }
        }
        let mut pirates = self.pirates.clone();
        pirates.shuffle(rng);
        for (turn, name) in (0..).zip(&pirates) {
            let start = claim(40.0..f32::MAX, SHIPS_APART_M)?;
            mission.units.push(UnitEntry {
                route: voyage(rng),
                health: Some(rng.random_range(70..170)),
                ..ship(name, "boat", Team::Red, start, &["gun", "rockets"])
            });
            let share = (turn as f32 + rng.random_range(0.4..1.0)) / pirates.len() as f32;
            mission.triggers.push(TriggerEntry {
                delay_s: Some((history_s * share).floor()),
                deploy: vec![name.clone()],
                ..TriggerEntry::default()
            });
        }

        let crates =
            self.goods.iter().map(|name| ThingEntry { name: name.clone(), ..Default::default() });
        for (n, thing) in [self.quarry.clone()].into_iter().chain(crates).enumerate() {
            let held_by = Some(traders[n * 2 % traders.len()].clone());
            mission.things.push(ThingEntry {
                held_by,
                at: None,
                hidden: true,
                traded: true,
                ..thing
            });
        }
        let prompts = mission.prompts.iter_mut().map(|prompt| &mut prompt.text);
        for text in prompts.chain([&mut mission.briefing]) {
            *text = text.replace("{ship}", &traders[0]);
        }
        Ok(mission)
    }

    fn is_worth_tracing(&self, scenario: &Scenario) -> bool {
        let Some(Named::Thing(quarry)) = scenario.named(&self.quarry.name) else { return false };
        let (mut world, mut stepper) = (World::at_start(scenario), Stepper::default());
        let mut hands = 0;
        while world.tick < scenario.opening {
            stepper.step(scenario, &mut world, &[], &[]);
            let passes = |what: EventKind| matches!(what, EventKind::Passed { thing, to, .. } if thing == quarry && to.holder().is_some());
            hands += stepper.events().iter().filter(|event| passes(event.what)).count();
        }
        let away_m = |id: UnitId| world[id].position.xz().distance(world[quarry].position.xz());
        HANDS.contains(&hands)
            && world.units.iter().filter(|unit| unit.is_destroyed()).count() >= LEAST_SUNK
            && scenario.squad().all(|id| away_m(id) > LEAST_AWAY_M)
    }
}
