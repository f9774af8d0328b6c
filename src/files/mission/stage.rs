//! Turns a mission's names and seconds into a scenario's ids and ticks.

use anyhow::ensure;

use super::{Mission, UnitEntry};
use crate::files::{about, assets};
use crate::ground::Ground;
use crate::sim::{MAX_ROWS, MAX_UNITS, Placement, Replay, Scenario, Team, Tick, UnitId, ticks};
use crate::terrain::Terrain;

impl Mission {
    pub fn stage_on(&self, terrain: Terrain, replay: Replay) -> anyhow::Result<Scenario> {
        let mut scenario = Scenario { replay, ..Scenario::empty(terrain, assets::tuning()) };
        self.fill(&mut scenario)?;
        Ok(scenario)
    }

    /// Fills a scenario with this mission, on its terrain, and checks that it can be played.
    pub fn fill(&self, scenario: &mut Scenario) -> anyhow::Result<()> {
        scenario.tuning = match self.close_quarters {
            true => assets::close_quarters_tuning(),
            false => assets::tuning(),
        };
        scenario.survey.take();
        if scenario.volume.shapes() != self.shapes {
            scenario.volume = self.shapes.clone().try_into()?;
        }
        let (ground, tuning) =
            (Ground::bare(&scenario.terrain, &scenario.volume), &scenario.tuning);
        ensure!(self.units.len() <= MAX_UNITS, "there are more than {MAX_UNITS} units");

        let place = |unit: &UnitEntry| {
            about(format_args!("unit {:?}", unit.name), || {
                let named = |name: &Option<String>| name.as_ref().map(|n| self.unit(n)).transpose();
                let mut placement = unit.place(ground, tuning, named(&unit.raids)?)?;
                placement.covered_by = self.units(&unit.covered_by)?;
                placement.part_of = named(&unit.part_of)?;
                if let Some(boss) = placement.part_of {
                    let deck_m = self.units[boss.slot()].place(ground, tuning, None)?.position.y;
                    let stand_m = tuning.kinds[usize::from(placement.kind.0)].stand_m;
                    placement.position.y = deck_m + unit.height_m.unwrap_or(0.0) + stand_m;
                }
                Ok(placement)
            })
        };
        let mut units = self.units.iter().map(place).collect::<anyhow::Result<Vec<_>>>()?;
        for (slot, hangar) in (0..).map(UnitId).zip(&self.units) {
            let kind = &tuning.kinds[usize::from(units[slot.slot()].kind.0)];
            for entry in hangar.reinforcements(kind.service.as_ref()) {
                units.push(Placement { hangar: Some(slot), ..place(&entry)? });
            }
        }
        let mut swarms = Vec::new();
        for (leader, entry) in (0..).map(UnitId).zip(&self.units) {
            for follower in about(format_args!("unit {:?}", entry.name), || entry.followers())? {
                ensure!(units.len() < MAX_UNITS, "there are more than {MAX_UNITS} units");
                swarms.push((leader, UnitId(units.len() as u16)));
                units.push(place(&follower)?);
            }
        }
        scenario.things = each("thing", &self.things, |entry| entry.stage(self))?;
        scenario.objectives = each("objective", &self.objectives, |entry| entry.stage(self))?;
        scenario.triggers = each("trigger", &self.triggers, |entry| entry.stage(self))?;
        include_followers(scenario, &swarms);
        for id in scenario.triggers.iter().flat_map(|trigger| &trigger.deploy) {
            units[id.slot()].waits = true;
        }
        scenario.opening = Tick(duration("opening_s", self.opening_s)?.unwrap_or(0));
        scenario.deadline = duration("deadline_s", self.deadline_s)?.map(Tick);
        scenario.redeploy_ticks = duration("redeploy_s", self.redeploy_s)?;
        scenario.units = units;
        scenario.daylight = self.daylight;
        scenario.biome = self.biome;
        scenario.seed = self.seed;
        scenario.title = self.title.clone();
        scenario.briefing = self.briefing.clone();
        scenario.prompts = self.prompts.clone();
        scenario.hints = self.hints.clone();
        scenario.places = self.places.clone();
        scenario.time = self.time_rules(&scenario.terrain)?;
        scenario.points = self.points.clone();
        scenario.turn_rules = None;
        scenario.rival = self.rival;
        scenario.is_jammed = self.jammed;
        scenario.player_teams = vec![Team::Blue];
        // A mission's file makes it a duel by giving it control points.
        if !self.points.is_empty() {
            scenario.player_teams.push(Team::Red);
            scenario.share(scenario.tuning.turns.duel);
        }
        scenario.make_room_for_travellers();
        scenario.survey.take();
        scenario.check()?;
        each("shown take", &self.show, |take| take.check(scenario)).map(drop)
    }
}

/// An objective or a trigger that names a swarm's leader means the whole swarm. `swarms` pairs each
/// follower with its leader.
fn include_followers(scenario: &mut Scenario, swarms: &[(UnitId, UnitId)]) {
    let objectives = scenario.objectives.iter_mut().map(|objective| &mut objective.units);
    let triggers = scenario.triggers.iter_mut().flat_map(|trigger| {
        [Some(&mut trigger.deploy), trigger.when.units_mut()].into_iter().flatten()
    });
    for list in objectives.chain(triggers) {
        let followers = swarms.iter().filter(|(leader, _)| list.contains(leader));
        list.extend(followers.map(|&(_, follower)| follower).collect::<Vec<_>>());
    }
}

pub fn duration(key: &str, seconds: Option<f32>) -> anyhow::Result<Option<u32>> {
    ensure!(
        seconds.is_none_or(|s| s > 0.0 && s <= Tick::LAST.seconds()),
        "{key} is from 0 to a day"
    );
    Ok(seconds.map(ticks))
}

/// Converts seconds to ticks like [`duration`], but allows 0 and takes a missing value as 0.
pub fn amount(key: &str, seconds: Option<f32>) -> anyhow::Result<u32> {
    Ok(duration(key, seconds.filter(|&s| s != 0.0))?.unwrap_or(0))
}

/// Stages each entry of a list, and says which one failed.
pub fn each<E, T>(
    what: &str,
    entries: &[E],
    stage: impl Fn(&E) -> anyhow::Result<T>,
) -> anyhow::Result<Vec<T>> {
    ensure!(entries.len() <= MAX_ROWS, "there are more than {MAX_ROWS} {what}s");
    (1..)
        .zip(entries)
        .map(|(n, entry)| about(format_args!("{what} {n}"), || stage(entry)))
        .collect()
}
