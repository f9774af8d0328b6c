//! A guest at the window, with a host who is only a battle.

use super::*;
use crate::battle::Command;
use crate::battle::tests::turns::duel;
use crate::live::Mark;
use crate::live::tests::{Machine, Room, ahead, squadron};
use crate::ui::{LiveRequest, Page};

fn guest_of(room: &mut Room) -> Player {
    room.join("Guest").unwrap();
    let Machine { battle, live } = room.machines.pop().unwrap();
    let home = tempfile::tempdir().unwrap();
    Player { screens: open(Opening::Live((battle, live).into()).into(), &home), home }
}

fn play(room: &mut Room, guest: &mut Player, frames: u32, hosts_command: Option<Command>) {
    for _ in 0..frames {
        room.play(1, |_, _| hosts_command.clone());
        guest.wait(1);
    }
}

#[test]
fn a_guest_starts_beside_the_host_and_one_key_goes_to_their_moment_or_their_mark() {
    let mut room = Room::with_guests(squadron(|_| {}), 0);
    room.fly(0, 600);
    let mut guest = guest_of(&mut room);
    play(&mut room, &mut guest, 300, Some(ahead()));
    assert_eq!(
        (guest.battle().present(), guest.battle().seat()),
        (Tick(600), Seat::Vehicle(SECOND))
    );

    play(&mut room, &mut guest, 30, None);
    assert_eq!(guest.tap(Join).battle().present(), Tick(900));
    room.machines[0].live.mark(Mark { tick: Tick(120), at: glam::Vec3::ZERO });
    play(&mut room, &mut guest, 30, None);
    assert_eq!(guest.tap(Join).battle().present(), Tick(120));
}

#[test]
fn a_paused_guest_still_hears_the_host_and_chat_goes_back_to_the_battle() {
    let mut room = Room::with_guests(squadron(|_| {}), 0);
    let mut guest = guest_of(&mut room);
    assert_eq!(guest.tap(Chat).screens.page(), Some(Page::Chat));
    play(&mut room, &mut guest, 60, Some(ahead()));
    assert_eq!(guest.battle().spans().len(), 1);
    guest.screens.ask(Request::Live(LiveRequest::Say("ready".into())));
    play(&mut room, &mut guest, 30, None);
    assert_eq!(guest.screens.page(), None);
    assert_eq!(room.machines[0].live.feed().lines.back().unwrap().what, "ready");

    room.machines.clear();
    play(&mut room, &mut guest, 100, None);
    assert_eq!(guest.screens.page(), Some(Page::Friends));
    guest.screens.ask(Request::Live(LiveRequest::PlayAlone));
    assert!(guest.battle().live().is_none() && guest.battle().spans() == [(FIRST, 0, 60)]);
}

#[test]
fn in_turns_the_other_players_take_is_watched_as_it_is_flown_and_no_key_touches_it() {
    let mut room = Room::with_guests(duel(1, 5), 0);
    let mut guest = guest_of(&mut room);
    let first = room.machines[0].battle.turns().unwrap().first_vehicle().unwrap();
    assert_eq!(guest.wait(1).screens.page(), Some(Page::Turn));
    room.obey(0, Command::Travel(Tick(60), Seat::Vehicle(first)));
    play(&mut room, &mut guest, 100, Some(ahead()));
    guest.send([Input::Press(Back), Input::Press(HandsOff), Input::Press(Undo)]);
    assert_eq!((guest.screens.page(), guest.battle().seat()), (None, Seat::Vehicle(first)));
    assert!((130..160).contains(&guest.battle().present().0), "{}", guest.battle().present().0);

    play(&mut room, &mut guest, 200, Some(ahead()));
    play(&mut room, &mut guest, 60, None);
    assert!(guest.screens.session.is_review());
    assert_eq!(guest.battle().takes(), room.machines[0].battle.takes());
}

#[test]
fn a_friends_lesson_reaches_the_battle_and_not_the_guests_kept_doctrine() {
    let mut room = Room::with_guests(squadron(|_| {}), 0);
    let mut guest = guest_of(&mut room);
    let teach = r#"{"do":"teach","vehicle":"blue-2","correct":"higher","scope":"team"}"#;
    crate::cli::answer(&mut room.machines[0].battle, teach).unwrap();
    play(&mut room, &mut guest, 30, None);
    assert_eq!(guest.battle().teacher().doctrine().examples.len(), 1);
    guest.screens.close();
    assert!(!Folders::under(guest.home.path()).doctrine().exists());
}
