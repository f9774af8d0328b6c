//! Resimulation on a worker, and what can be done while it is owed.

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::time::flailing;
use super::*;

/// A battle whose first take has just been undone, minutes before its present.
fn owing() -> Battle {
    let mut battle = Battle::new(sandbox(2, 24, Replay::Intent));
    battle.fly(200, flailing(&mut Pcg32::seed_from_u64(2)));
    battle.watch(9000);
    battle.apply(Command::Undo).unwrap();
    assert_eq!(battle.backlog(), 9200);
    battle
}

fn facts(battle: &mut Battle) -> (u64, Vec<Event>, u64) {
    battle.settle();
    let present = battle.shown().hash();
    let journal = battle.journal().events.to_vec();
    battle.obey(Command::Preview(Tick(4321)));
    (present, journal, battle.shown().hash())
}

#[test]
fn a_worker_reaches_the_same_present_journal_and_keystates() {
    let mut battle = owing();
    while battle.work_in_background() {
        std::thread::yield_now();
    }
    assert!(battle.backlog() < 4600, "the worker has done the bulk of it");
    assert_eq!(facts(&mut battle), facts(&mut owing()));
}

#[test]
fn an_edit_while_a_worker_runs_is_not_lost() {
    let (mut interrupted, mut plain) = (owing(), owing());
    assert!(interrupted.work_in_background());
    for battle in [&mut interrupted, &mut plain] {
        battle.apply(Command::Redo).unwrap();
    }
    assert_eq!(facts(&mut interrupted), facts(&mut plain));
}

#[test]
fn a_save_and_a_branch_keep_the_present_that_is_still_owed_without_waiting_for_it() {
    let mut battle = owing();
    battle.apply(Command::KeepBranch("Early".into())).unwrap();
    let mut loaded = battle.reopened().unwrap();
    assert_eq!((battle.backlog(), loaded.backlog(), loaded.present()), (9200, 9200, Tick(9200)));
    let expected = facts(&mut battle);
    assert_eq!(facts(&mut loaded), expected);
    loaded.obey(Command::SwitchBranch("Early".into()));
    assert_eq!(facts(&mut loaded), expected);
}
