//! A mission at a difficulty, and whether it counts for the campaign.

use std::path::Path;

use super::{Options, load};
use crate::files::campaign::{self, Entry, Handicap, handicap};
use crate::sim::{CampaignSlot, Condition, Difficulty, Goal, Scenario, Tick, Trigger};

/// Loads any mission at a difficulty. A mission of the campaign counts for the campaign, unless it
/// is moved to another terrain.
pub fn load_at(name: &Path, difficulty: Difficulty, options: &Options) -> anyhow::Result<Scenario> {
    let mut scenario = load(name, options)?;
    match name.to_str().and_then(campaign::entry).filter(|_| options.terrain.is_none()) {
        Some(entry) => enter_in_campaign(&mut scenario, entry, difficulty),
        None => apply_difficulty(&mut scenario, difficulty),
    }
    Ok(scenario)
}

/// Makes a scenario, fresh from its file, count as this mission of the campaign.
pub fn enter_in_campaign(scenario: &mut Scenario, entry: &Entry, difficulty: Difficulty) {
    apply_handicap(scenario, entry.handicap(difficulty));
    let (mission, revision) = (entry.name.clone(), entry.revision);
    scenario.campaign_slot = Some(CampaignSlot { mission, difficulty, revision });
}

/// Applying it twice would scale everything twice.
pub fn apply_difficulty(scenario: &mut Scenario, difficulty: Difficulty) {
    apply_handicap(scenario, handicap(difficulty));
}

fn apply_handicap(scenario: &mut Scenario, handicap: Handicap) {
    let Handicap { squad_health, enemy_health, time, lead, rest, warning, chord } = handicap;
    let opening = scenario.opening;
    if opening == Tick::START {
        scenario.tuning.moves.chord_s *= chord;
        let gunners = &mut scenario.tuning.autopilot;
        gunners.lead_share = (gunners.lead_share * lead).min(1.0);
        gunners.pause_s *= rest;
        for weapon in &mut scenario.tuning.weapons {
            weapon.warns_s = weapon.warns_s.map(|seconds| seconds * warning);
        }
    }
    for id in scenario.ids() {
        let is_in_squad = scenario.is_in_squad(id);
        let comes_late = |it: &Trigger| {
            let is_late = Tick(it.delay_ticks) >= opening || matches!(it.when, Condition::Taken(_));
            is_late && it.deploy.contains(&id)
        };
        let has_a_past = opening > Tick::START && !scenario.triggers.iter().any(comes_late);
        let unit = &mut scenario.units[id.slot()];
        let is_friend = scenario.player_teams.contains(&unit.team);
        let share = if is_in_squad {
            squad_health
        } else if has_a_past {
            // Any other change would rewrite the history that the mission was built on.
            continue;
        } else if !is_friend {
            enemy_health
        } else if unit.convoy {
            squad_health.max(1.0)
        } else {
            continue;
        };
        unit.health = ((f32::from(unit.health) * share).round() as u16).max(1);
    }
    let stretch = |ticks: u32| (f64::from(time) * f64::from(ticks)) as u32;
    scenario.time.wrap_ticks = scenario.time.wrap_ticks.map(stretch);
    // A deadline is stretched only if reaching it loses the battle.
    if scenario.objectives.iter().any(|objective| objective.goal != Goal::Protect) {
        let stretched = |end: Tick| opening + stretch(end.since(opening));
        scenario.deadline = scenario.deadline.map(|end| stretched(end).min(Tick::LAST));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::campaign::{Rule, missions};
    use crate::sim::ticks;

    fn health(scenario: &Scenario, name: &str) -> u16 {
        scenario.placement(scenario.unit_named(name).unwrap()).health
    }

    #[test]
    fn every_mission_loads_and_has_the_units_that_its_feat_names() {
        for entry in missions() {
            let scenario =
                load_at(entry.name.as_ref(), Difficulty::Hard, &Options::default()).unwrap();
            let names: Vec<_> = match &entry.feat.rule {
                Rule::Takes(_) | Rule::With(_) | Rule::Without(_) => vec![],
                Rule::Destroy(units)
                | Rule::DestroyOnly(units)
                | Rule::Survive(units)
                | Rule::Unharmed(units)
                | Rule::Unpiloted(units)
                | Rule::Together { units, .. } => units.iter().collect(),
                Rule::SingleHanded { units, by } => units.iter().chain([by]).collect(),
            };
            for name in names {
                assert!(scenario.unit_named(name).is_some(), "{}: {name}", entry.name);
            }
            assert_eq!(entry.outline().title, scenario.title);
        }
    }

    #[test]
    fn a_difficulty_changes_the_squad_the_enemies_and_a_deadline_that_loses() {
        let written = load("tests/released/mission-2.toml".as_ref(), &Options::default());
        let written = written.unwrap();
        let at = |difficulty, prepare: fn(&mut Scenario)| {
            let mut scenario = written.clone();
            prepare(&mut scenario);
            apply_difficulty(&mut scenario, difficulty);
            let healths = ["blue-1", "pad", "blockade-1", "radar"].map(|n| health(&scenario, n));
            (healths, scenario.deadline.unwrap().to_string())
        };
        let pad = health(&written, "pad");
        assert_eq!(at(Difficulty::Normal, |_| {}), ([520, pad, 110, 260], "2:00".into()));
        assert_eq!(at(Difficulty::Easy, |_| {}), ([1040, pad, 61, 143], "3:00".into()));
        assert_eq!(at(Difficulty::Hard, |_| {}), ([364, pad, 132, 312], "2:00".into()));

        let late = |scenario: &mut Scenario| scenario.opening = Tick(ticks(60.0));
        assert_eq!(at(Difficulty::Easy, late).1, "2:30");
        assert_eq!(at(Difficulty::Hard, late).0[2], 110);
        let siege = |scenario: &mut Scenario| {
            scenario.objectives.iter_mut().for_each(|objective| objective.goal = Goal::Protect)
        };
        assert_eq!(at(Difficulty::Easy, siege).1, "2:00");
    }

    #[test]
    fn only_the_built_in_mission_on_its_own_terrain_counts() {
        let counts = |name: &str, terrain: Option<&str>| {
            let options = Options { terrain: terrain.map(Into::into), ..Options::default() };
            load_at(name.as_ref(), Difficulty::Easy, &options).unwrap().campaign_slot.is_some()
        };
        assert!(counts("Two-Fronts", None));
        assert!(!counts("assets/missions/two-fronts.toml", None) && !counts("sandbox", None));
        assert!(!counts("two-fronts", Some("terrains/archipelago.png")));
    }
}
