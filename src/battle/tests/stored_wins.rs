//! The proof that each mission of the campaign needs its idea, and can be won with it.

use std::collections::BTreeSet;

use super::*;
use crate::battle::Move;
use crate::bot::{Demonstration, Manner};
use crate::files::bundle::RecordedWin;
use crate::files::campaign::{self, Entry};
use crate::files::mission::{Mission, ScriptedTake};
use crate::files::progress::Medal;
use crate::missions::medals::Verdict;
use crate::sim::{Difficulty, EventKind, Named, Outcome, TICKS_PER_SECOND};
use crate::{missions, rival};

const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

fn begin(name: &str, difficulty: Difficulty, seed: Option<u64>) -> Battle {
    Battle::new(
        missions::load_at(name.as_ref(), difficulty, &Options { seed, ..Options::default() })
            .unwrap(),
    )
}

fn played(mut battle: Battle, takes: &[ScriptedTake]) -> Battle {
    rival::play_against(Demonstration::new(takes), &mut battle);
    battle
}

/// Plays the mission's script from a folder of `tests`, if it has one there.
fn played_from(folder: &str, entry: &Entry) -> Option<Battle> {
    let script = std::fs::read_to_string(format!("tests/{folder}/{}.toml", entry.name)).ok()?;
    let script: Mission = toml::from_str(&format!("title = ''\nterrain = ''\n{script}")).unwrap();
    let battle = begin(&entry.name, Difficulty::Normal, None);
    script.show.iter().for_each(|take| take.check(battle.scenario()).unwrap());
    Some(played(battle, &script.show))
}

/// Plays the stored win as "Show me" does.
fn shown(entry: &Entry, difficulty: Difficulty, seed: Option<u64>) -> Battle {
    let mut battle = begin(&entry.name, difficulty, seed);
    rival::play_against(Demonstration::flown(&entry.outline().show, Manner::MENDING), &mut battle);
    battle
}

#[test]
fn a_win_that_is_recorded_is_shown_again_with_the_same_end() {
    for entry in campaign::missions() {
        let won = shown(entry, Difficulty::Normal, None);
        let win = RecordedWin::new(&won, 0).unwrap();
        let mut again = Battle::all_undone(win.snapshot().unwrap());
        Demonstration::of_a_recording().run(&mut again);
        assert_eq!((again.won_at(), again.spans()), (won.won_at(), won.spans()), "{}", entry.name);
    }
}

#[test]
fn no_mission_is_won_hands_off() {
    for (entry, difficulty) in
        campaign::missions().iter().flat_map(|e| DIFFICULTIES.map(|d| (e, d)))
    {
        let battle = played(begin(&entry.name, difficulty, None), &[]);
        assert_eq!(battle.won_at(), None, "{} on {difficulty:?}", entry.name);
    }
}

#[test]
fn every_mission_is_won_by_its_stored_win_unmended_and_within_its_par() {
    for entry in campaign::missions() {
        let battle = played(begin(&entry.name, Difficulty::Normal, None), &entry.outline().show);
        let won = battle.won_at().unwrap_or_else(|| panic!("{}", entry.name));
        let took = Tick(won.since(battle.scenario().opening));
        assert!(took <= entry.par(), "{} took {took}", entry.name);
        assert!(shown(entry, Difficulty::Easy, None).won_at().is_some(), "{} on easy", entry.name);
    }
}

#[test]
fn a_lost_battle_is_mended_three_times_at_most() {
    let entry = campaign::entry("downbeat").unwrap();
    let mut battle = begin(&entry.name, Difficulty::Normal, None);
    Demonstration::flown(&entry.outline().show[..1], Manner::MENDING).run(&mut battle);
    assert_eq!((battle.won_at(), battle.history().tracks.takes().len()), (None, 4));
}

#[test]
fn a_win_in_the_third_act_is_undone_by_the_rival_and_won_back() {
    let entry = campaign::entry("convoy").unwrap();
    let mut battle = begin(&entry.name, Difficulty::Normal, None);
    let mut show = Demonstration::new(&entry.outline().show);
    show.run(&mut battle);
    assert!(battle.is_rivals_move() && battle.won_at().is_none());
    rival::play_due_moves(&mut battle);
    assert_eq!(battle.present_world().won_at(), None);
    show.run(&mut battle);
    assert!(battle.won_at().is_some() && Verdict::of(&battle).is_some());
}

#[test]
fn a_stored_win_does_not_hang_on_one_roll_of_the_dice() {
    for (entry, seed) in campaign::missions().iter().flat_map(|entry| [(entry, 2), (entry, 3)]) {
        assert!(
            shown(entry, Difficulty::Normal, Some(seed)).won_at().is_some(),
            "{} {seed}",
            entry.name
        );
    }
}

/// Each file of `tests/foils` is the same pilot playing a mission without its idea.
#[test]
fn no_mission_is_won_by_ignoring_its_idea() {
    for entry in campaign::missions().iter().filter(|entry| !entry.fresh_seed) {
        let battle = played_from("foils", entry).unwrap();
        assert!(battle.won_at().is_none() && !battle.spans().is_empty(), "{}", entry.name);
    }
}

/// The moves that a win uses, and the vehicles that it flies.
fn plan_of(battle: &Battle) -> (BTreeSet<Move>, BTreeSet<UnitId>) {
    let scenario = battle.scenario();
    let flown = battle.history().tracks.takes().iter().map(|take| scenario.original(take.unit));
    let moves = battle.moves_until(battle.won_at().expect("a win"));
    (moves, flown.filter(|&id| scenario.is_in_squad(id)).collect())
}

#[test]
fn most_missions_have_a_second_plan_and_every_star_can_be_earned() {
    let has_star =
        |battle: &Battle| Verdict::of(battle).unwrap().win().medals.contains(&Medal::Feat);
    let mut other_plans = 0;
    for entry in campaign::missions() {
        let stored = played(begin(&entry.name, Difficulty::Normal, None), &entry.outline().show);
        let Some(second) = played_from("second-wins", entry) else {
            assert!(has_star(&stored), "{}", entry.name);
            continue;
        };
        assert!(second.won_at().is_some(), "{}", entry.name);
        assert_ne!(
            has_star(&stored),
            has_star(&second),
            "{}: only the bolder earns it",
            entry.name
        );
        other_plans += usize::from(plan_of(&stored) != plan_of(&second));
    }
    assert!(other_plans * 2 > campaign::missions().len(), "{other_plans}");
}

#[test]
fn every_mission_has_first_contact_within_ten_seconds() {
    for entry in campaign::missions() {
        let mut battle = begin(&entry.name, Difficulty::Normal, None);
        let mut show = Demonstration::new(&entry.outline().show);
        let soon = battle.present() + 10 * TICKS_PER_SECOND;
        let mut has_contact = false;
        while battle.present() < soon && !has_contact {
            let command = show.next(&battle).unwrap();
            has_contact = battle.apply(command).unwrap().iter().any(|event| {
                matches!(event.what, EventKind::Fired { .. } | EventKind::Objective { .. })
            });
        }
        assert!(has_contact, "{}", entry.name);
    }
}

#[test]
fn the_campaign_is_fought_on_at_least_four_terrains() {
    let terrains: BTreeSet<_> = campaign::missions().iter().map(|e| e.outline().terrain).collect();
    assert!(terrains.len() >= 4, "{terrains:?}");
}

#[test]
fn a_seed_with_no_good_trail_still_gives_a_hunt() {
    let battle = begin("hunt", Difficulty::Normal, Some(29));
    let is_a_deal = |what| matches!(what, EventKind::Passed { .. });
    assert!(battle.journal().events.iter().any(|event| is_a_deal(event.what)));
}

#[test]
fn every_hunt_has_its_own_trail_and_can_be_solved() {
    let entry = campaign::entry("hunt").unwrap();
    let mut trails = BTreeSet::new();
    for seed in 10..16 {
        let battle = shown(entry, Difficulty::Normal, Some(seed));
        assert!(battle.won_at().is_some(), "seed {seed}");
        let scenario = battle.scenario();
        let history = battle.journal().events.iter().filter(|event| event.tick < scenario.opening);
        let trail: Vec<_> = history
            .filter_map(|event| match event.what {
                EventKind::Passed { thing, to, .. }
                    if scenario.named("idol") == Some(Named::Thing(thing)) =>
                {
                    Some((event.tick, to.holder()?))
                }
                _ => None,
            })
            .collect();
        assert!(trail.len() >= 3 && trails.insert(trail), "seed {seed}");
    }
}

#[test]
fn a_later_take_is_told_when_an_earlier_one_fells_its_generator() {
    let path = "tests/missions/generators.toml";
    let (scenario, show) = missions::load_with_show(path.as_ref(), &Options::default()).unwrap();
    let mut battle = played(Battle::new(scenario), &show[..1]);
    assert_eq!(battle.shown().outcome.map(|(outcome, _)| outcome), Some(Outcome::Lost));
    battle.travel(0, UnitId(1));
    let (tick, by, generator) = battle.next_generator_kill().unwrap();
    assert_eq!(by, UnitId(0));
    battle.watch(tick.0);
    assert!(battle.watch(1).iter().any(|event| event.destroys(generator)));
}
