use glam::Vec2;

use super::ideas::{Idea, Imagination};
use super::outlook::Outlook;
use super::*;
use crate::battle::{Decision, Phase, Seat};
use crate::files::mission;
use crate::ground::Dice;
use crate::missions::{self, Options};
use crate::sim::testing::{Arena, moving, shooting_at};
use crate::sim::{
    Controls, Difficulty, EventKind, Goal, Objective, Outcome, Place, RivalRules, Scenario, Team,
    TurnRules, WarpKind,
};

fn arena(name: &str, level: Difficulty) -> Scenario {
    let mut scenario = missions::load(name.as_ref(), &Options::default()).unwrap();
    scenario.add_rival(RivalRules::in_turns(level)).unwrap();
    scenario
}

fn think(battle: &Battle, level: Difficulty) -> Answer {
    Answer::find(battle, battle.local_player().id, Skill::of(level), None)
}

fn after_turns(scenario: Scenario, turns: usize, level: Difficulty) -> Battle {
    let mut battle = Battle::new(scenario);
    for _ in 0..turns {
        think(&battle, level).play(&mut battle);
    }
    battle
}

#[test]
fn a_seed_gives_the_same_move_on_any_number_of_cores_and_after_a_save() {
    let battle = after_turns(arena("stacks", Difficulty::Hard), 1, Difficulty::Easy);
    let answered = |mut battle: Battle, cores| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(cores).build().unwrap();
        pool.install(move || {
            (play_due_moves(&mut battle).unwrap(), battle.spans(), battle.shown().hash())
        })
    };
    let saved = battle.reopened().unwrap();
    assert_eq!(answered(saved, 1), answered(battle, 5));
}

#[test]
fn in_every_arena_it_keeps_to_a_players_limits_and_beats_one_who_passes() {
    assert!(mission::arenas().len() >= 5);
    for listing in mission::arenas() {
        let mut battle = Battle::new(arena(listing.name, Difficulty::Normal));
        while battle.turns().unwrap().phase() == Phase::Choosing {
            battle.obey(Command::EndTurn);
            play_due_moves(&mut battle).unwrap();
            let turns = battle.turns().unwrap();
            let takes = turns.last().unwrap().takes;
            let ticks: u32 = takes.iter().map(|take| take.span().end.since(take.start)).sum();
            assert!(ticks <= turns.rules.take_ticks());
            assert!(takes.iter().all(|take| battle.scenario().team(take.unit) == Team::Red));
        }
        let decision = Phase::Decided(Decision::Winner(Team::Red));
        assert_eq!(battle.turns().unwrap().phase(), decision, "{}", listing.name);
    }
}

/// Whether any of the first few takes that it thinks of with this idea brings the event about.
fn works(battle: &Battle, idea: Idea, is_wanted: fn(&EventKind) -> bool) -> bool {
    let reflexes = Skill::of(Difficulty::Hard).reflexes;
    let search = Search::new(battle, battle.local_player().id, reflexes, None);
    let before = search.outlook();
    let mut imagination = Imagination::new(battle, before, Dice::new([1]), 3);
    let proposals = (0..4000).filter_map(|_| imagination.propose());
    let fitting = proposals.filter(|it| it.legs.iter().any(|leg| leg.idea == idea));
    fitting.take(40).any(|proposal| {
        let after = Outlook::until(&search.fly(&proposal).battle, before.horizon, 0);
        after.events.iter().any(|event| is_wanted(&event.what) && !before.events.contains(event))
    })
}

#[test]
fn each_idea_of_its_repertoire_comes_off_in_some_arena() {
    use EventKind::*;
    type Case = (&'static str, Idea, fn(&EventKind) -> bool);
    let cases: [Case; 10] = [
        ("stacks", Idea::Claim, |it| matches!(it, Claimed { .. })),
        ("stacks", Idea::Hunt, |it| matches!(it, Destroyed { .. })),
        ("stacks", Idea::Shield, |it| matches!(it, Blocked { .. })),
        ("stacks", Idea::Cable, |it| matches!(it, Cut { .. })),
        ("landfall", Idea::Hook, |it| matches!(it, Hooked { .. })),
        ("landfall", Idea::Chord, |it| matches!(it, Chord { .. })),
        ("ruins", Idea::Breach, |it| matches!(it, Breached { .. })),
        (
            "lagoon",
            Idea::Wormhole,
            |it| matches!(it, Departed { warp } if warp.traveller.is_some()),
        ),
        (
            "lagoon",
            Idea::TimeBomb,
            |it| matches!(it, Arrived { warp } if matches!(warp.means, WarpKind::Weapon(_))),
        ),
        ("lagoon", Idea::Tachyon, |it| matches!(it, Arrived { .. })),
    ];
    let failures = cases.into_iter().filter(|&(name, idea, is_wanted)| {
        !(1..=6).any(|seed| {
            let mut battle = Battle::new(Scenario { seed, ..arena(name, Difficulty::Normal) });
            (0..4).any(|_| {
                think(&battle, Difficulty::Normal).play(&mut battle);
                works(&battle, idea, is_wanted)
            })
        })
    });
    assert_eq!(failures.map(|(_, idea, _)| idea).collect::<Vec<_>>(), []);
}

#[test]
fn it_bombs_what_it_has_no_other_way_to_harm() {
    let mut arena = Arena::on(|_| 10.0);
    let tank = arena.add(Team::Blue, "tank", [0.0, 0.0, 0.0]);
    arena.add_armed(Team::Red, "helicopter", [0.0, 50.0, 200.0], "bomb");
    let mut battle = Battle::new(duel_for_the_middle(arena));
    battle.obey(Command::EndTurn);
    let full = battle.scenario().placement(tank).health;
    let answer = think(&battle, Difficulty::Hard);
    answer.play(&mut battle);
    assert!(battle.shown()[tank].health < full && answer.line.contains("bomb"), "{}", answer.line);
}

#[test]
fn it_rescues_its_own_ghost() {
    let mut arena = Arena::at_sea();
    let guard = arena.add_armed(Team::Blue, "helicopter", [0.0, 40.0, 0.0], "gun");
    let runner = arena.add(Team::Red, "helicopter", [0.0, 40.0, 580.0]);
    arena.add_armed(Team::Red, "helicopter", [620.0, 40.0, 0.0], "gun");
    (arena.edit(guard).health, arena.edit(runner).health) = (15, 10);
    let mut battle = Battle::new(duel_for_the_middle(arena));
    battle.obey(Command::EndTurn);
    battle.travel(0, runner);
    battle.fly(899, |_| Some(Controls { ghost: true, ..moving(0.0, 0.0, 1.0) }));
    battle.obey(Command::EndTurn);
    battle.obey(Command::EndTurn);
    assert_eq!(battle.takes()[0].deaths.len(), 1);
    assert!(works(&battle, Idea::Rescue, |it| matches!(it, EventKind::Rescued { .. })));
}

/// Two turns each, for one point at the origin.
fn duel_for_the_middle(arena: Arena) -> Scenario {
    let mut scenario = arena.scenario;
    scenario.units.iter_mut().for_each(|unit| unit.leash_m = Some(0.0));
    scenario.player_teams = vec![Team::Blue, Team::Red];
    scenario.points = vec![Place { name: "Middle".into(), at: Vec2::ZERO }];
    scenario.deadline = Some(Tick(1200));
    scenario.share(TurnRules { turns: 2, take_s: 15, swapped: false, scores_every_turn: false });
    scenario
}

#[test]
fn it_kills_a_take_before_that_does_its_work_and_says_so() {
    let mut arena = Arena::at_sea();
    let blue = arena.add(Team::Blue, "helicopter", [0.0, 40.0, 650.0]);
    arena.edit(blue).health = 30;
    // A boat is too slow to contest the point, and out of range until it moves.
    arena.add_armed(Team::Red, "boat", [480.0, 0.0, 400.0], "gun");
    let mut battle = Battle::new(duel_for_the_middle(arena));
    battle.travel(0, blue);
    battle.fly(899, |_| Some(moving(0.0, 0.0, 1.0)));
    battle.obey(Command::EndTurn);
    assert_eq!(battle.turns().unwrap().standing.points, [Some(Team::Blue)]);

    let answer = think(&battle, Difficulty::Hard);
    answer.play(&mut battle);
    assert!(
        answer.line.starts_with("red-1 destroyed blue-0 before it could take Middle"),
        "{}",
        answer.line
    );
    assert_ne!(battle.turns().unwrap().standing.points, [Some(Team::Blue)]);
}

/// Blue must sink a boat, which a red helicopter leaves to its fate.
fn raid() -> (Scenario, UnitId, UnitId) {
    let mut arena = Arena::at_sea();
    let blue = arena.add_armed(Team::Blue, "helicopter", [0.0, 40.0, 900.0], "gun");
    let boat = arena.add(Team::Red, "boat", [0.0, 0.0, 0.0]);
    arena.add_armed(Team::Red, "helicopter", [-800.0, 40.0, 400.0], "gun");
    let mut scenario = arena.scenario;
    scenario.units.iter_mut().for_each(|unit| unit.leash_m = Some(0.0));
    scenario.objectives =
        vec![Objective { goal: Goal::Destroy, units: vec![boat], ..Objective::default() }];
    (scenario, blue, boat)
}

#[test]
fn in_rounds_it_undoes_a_win_with_one_take_and_then_has_no_answer_left() {
    let (mut scenario, blue, boat) = raid();
    scenario.add_rival(RivalRules { level: Difficulty::Hard, rounds: 1 }).unwrap();
    let mut battle = Battle::new(scenario);
    battle.obey(Command::Switch(Seat::Vehicle(blue)));
    while !battle.is_rivals_move() {
        assert!(battle.present() < Tick(3600));
        battle.fly(1, |it| Some(shooting_at(it.shown(), blue, boat).moving(glam::Vec3::Z * 0.7)));
    }
    assert_eq!((battle.won_at(), battle.rounds_left()), (None, Some(1)));
    let line = play_due_moves(&mut battle).unwrap();
    assert!(line.ends_with("undid your win."), "{line}");
    assert_eq!((battle.won_at(), battle.rounds_left(), battle.spans().len()), (None, Some(0), 2));
    assert_eq!(battle.reopened().unwrap().rounds_left(), Some(0));

    let overview = crate::battle::Lane::all(&battle).pop().unwrap();
    let answer = battle.answers().next().unwrap().span();
    assert!(overview.marks.iter().any(|mark| mark.stop() == answer.start));
    assert_eq!(overview.takes, [(answer, 2)]);

    // Undo reaches only the player's own takes.
    battle.obey(Command::Undo);
    assert_eq!(battle.history().tracks.takes()[0].id.author, RIVAL);
}

#[test]
fn as_a_partner_it_wins_a_mission_that_the_player_leaves_to_it() {
    let (mut scenario, ..) = raid();
    scenario.deadline = Some(Tick(2400));
    scenario.share(TurnRules { turns: 2, take_s: 30, swapped: false, scores_every_turn: false });
    scenario.add_rival(RivalRules::in_turns(Difficulty::Normal)).unwrap();
    let mut battle = Battle::new(scenario);
    while battle.turns().unwrap().phase() == Phase::Choosing {
        battle.obey(Command::EndTurn);
        play_due_moves(&mut battle);
    }
    assert_eq!(battle.turns().unwrap().phase(), Phase::Decided(Decision::Shared(Outcome::Won)));
}
