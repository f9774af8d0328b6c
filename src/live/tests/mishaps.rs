//! Dropped connections, a host who goes, and battles that differ.

use super::*;
use crate::battle::Snapshot;
use crate::files::folders::{Folders, files_in};
use crate::timeline::History;

#[test]
fn a_guest_flies_on_through_a_drop_and_nothing_of_either_side_is_lost() {
    let mut room = Room::with_guests(squadron(|_| {}), 1);
    room.play(100, |_, _| Some(ahead()));
    room.wire.cut(1);
    room.play(200, |_, _| Some(ahead()));
    room.assert_agreed();
    assert_eq!(room.spans(0), [(UnitId(0), 0, 300), (UnitId(1), 0, 300)]);
}

#[test]
fn a_player_who_comes_back_has_their_seat_their_moment_and_their_takes() {
    let mut room = Room::with_guests(squadron(|_| {}), 0);
    ["Left", "Right"].into_iter().for_each(|name| room.join(name).unwrap());
    room.sync();
    room.fly(2, 70);
    room.sync();
    room.machines.truncate(1);
    room.wait(30);
    room.join("Right").unwrap();
    let Machine { battle, live } = &mut room.machines[1];
    assert_eq!((live.me(), battle.present(), battle.spans().len()), (PlayerId(2), Tick(70), 1));
    battle.obey(Command::Undo);
    room.assert_agreed();
    assert_eq!(room.spans(0), []);
}

#[test]
fn when_the_host_goes_any_guest_can_host_the_whole_battle_on() {
    let mut room = Room::with_guests(squadron(|_| {}), 2);
    room.play(90, |_, _| Some(ahead()));
    room.sync();
    let spans = room.spans(0);
    room.machines.remove(0);
    room.wait(100);
    assert!(room.machines.iter().all(|it| matches!(it.live.status(), Status::Lost(_))));

    room.machines.remove(0);
    let Machine { battle, live } = &mut room.machines[0];
    live.host_on(battle, room.wire.plug()).unwrap();
    room.wait(1);
    room.join("").unwrap();
    assert_eq!((room.spans(1), room.machines[1].live.me()), (spans, PlayerId(1)));
    room.play(30, |_, _| Some(ahead()));
    room.assert_agreed();
}

#[test]
fn a_world_that_differs_is_repaired_from_the_host_and_reported_with_a_file_that_shows_it() {
    let mut room = Room::with_guests(squadron(|_| {}), 1);
    room.play(100, |_, _| Some(ahead()));
    room.sync();
    let guest = &mut room.machines[1].battle;
    let mut history = guest.history().copy_until(Tick(30));
    let mut wrong = history.world_at(Tick(60));
    wrong.units[3].health -= 1;
    history.keystates.keep(&wrong);
    let journal = history.journal_before(Tick(60)).to_vec();
    let History { scenario, tracks, keystates, .. } = history;
    guest.adopt(History::from_parts(scenario, tracks, keystates, journal, Tick(60)), Tick(30));

    room.wait(200);
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    room.machines[1].live.take_difference().unwrap().report(&folders).unwrap();
    room.assert_agreed();
    let report = &files_in(&folders.reports(), "overdub").unwrap()[0];
    let reported = Battle::resume(Snapshot::read(report).unwrap());
    let right = straight_run(&reported, reported.present());
    assert!(
        reported.shown().hash() != right
            && report.to_string_lossy().contains(&format!("{right:016x}"))
    );
}
