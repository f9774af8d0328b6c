//! Who gets in, and what a guest cannot do.

use super::*;
use crate::live::message::{self, Change, Hello, ToGuest, ToHost, Version};
use crate::live::transport::{NetworkEvent, Transport};
use crate::sim::Take;
use crate::timeline::RecordId;

/// Speaks to the host by hand, and returns why it was sent away or refused.
fn complaint(room: &mut Room, version: Version, acts: Vec<Act>) -> Option<String> {
    let (Code { address, secret }, mut plug) = (room.code(), room.wire.plug());
    let hello = Hello { version, name: String::new(), secret: Some(secret) };
    let mut frames = message::frames([hello]);
    frames.extend(message::frames(acts.into_iter().map(ToHost::Act)));
    plug.dial(&address);
    for _ in 0..60 {
        room.wait(1);
        while let Some(event) = plug.poll() {
            match event {
                NetworkEvent::Opened(link, _) => {
                    frames.drain(..).for_each(|it| plug.send(link, it))
                }
                NetworkEvent::Frame(_, frame) => {
                    for message in message::read(&frame).unwrap() {
                        if let ToGuest::Farewell(why) | ToGuest::Refused { why, .. } = message {
                            return Some(why);
                        }
                    }
                }
                _ => {}
            }
        }
    }
    None
}

#[test]
fn a_code_survives_being_pasted_and_any_wrong_letter_is_noticed() {
    let address =
        Address { key: [7; 32], sockets: vec!["192.0.2.1:4000".parse().unwrap()], relay: None };
    let code = Code { address, secret: [9; 16] };
    let text = code.to_string();
    let pasted = format!("\u{feff} \"O{}\r\n{}\".\n", &text[1..40], &text[40..]);
    assert_eq!(pasted.parse::<Code>().unwrap(), code);
    for place in 0..text.len() {
        let other = if &text[place..=place] == "A" { "B" } else { "A" };
        assert!(
            format!("{}{other}{}", &text[..place], &text[place + 1..]).parse::<Code>().is_err()
        );
        assert!(text[..place].parse::<Code>().is_err());
    }
}

#[test]
fn a_wrong_secret_another_version_and_a_full_game_are_each_told_why() {
    let mut room = Room::with_guests(squadron(|_| {}), 3);
    let guess = Joining::start(room.wire.plug(), room.code().address, Some([0; 16]), profile(""));
    assert!(room.finish_joining(guess).unwrap_err().to_string().contains("not this game's"));
    let newer = Version { protocol: 99, ..Version::OURS };
    assert!(complaint(&mut room, newer, vec![]).unwrap().contains("older version"));
    assert_eq!(room.join("Fifth").unwrap_err().to_string(), "the game is full");
    assert_eq!(room.machines[0].live.members().len(), 4);
}

#[test]
fn without_the_code_a_player_gets_in_only_by_the_hosts_leave() {
    let mut room = Room::with_guests(squadron(|_| {}), 0);
    for lets_in in [false, true] {
        let mut joining =
            Joining::start(room.wire.plug(), room.code().address, None, profile("Next door"));
        for _ in 0..100 {
            room.wait(1);
            assert!(joining.poll().unwrap().is_none());
        }
        let Machine { battle, live } = &mut room.machines[0];
        let [(link, "Next door")] = live.knocks()[..] else { panic!("nobody is asking") };
        live.answer_knock(battle, link, lets_in);
        assert_eq!(room.finish_joining(joining).is_ok(), lets_in);
    }
}

#[test]
fn a_record_for_another_player_or_team_or_with_impossible_values_never_gets_in() {
    let battle = || squadron(|arena| _ = arena.add(Team::Red, "boat", [0.0, 0.0, -900.0]));
    let flown = |author, unit, part: std::ops::Range<u32>| {
        let battle = battle();
        let take =
            Take::begin(battle.scenario(), battle.shown(), UnitId(unit), Controls::default());
        let id = RecordId { number: 0, author: PlayerId(author) };
        vec![Act::Change(Change::Take(id, take.part(Tick(part.start)..Tick(part.end)).into()))]
    };
    let hosts_own = RecordId { number: 0, author: PlayerId(0) };
    for (acts, why) in [
        (flown(1, 1, 0..1), None),
        (flown(0, 1, 0..1), Some("a record is in another player's name")),
        (
            vec![Act::Change(Change::Remove(hosts_own))],
            Some("a record is in another player's name"),
        ),
        (flown(1, 4, 0..1), Some("that vehicle is not on your side")),
        (flown(1, 1, 0..0), Some("a take has an impossible length")),
        (flown(1, 1, 1..2), Some("a take has no beginning")),
        (vec![Act::Move(TurnMove::End)], Some("only a battle in turns takes moves")),
    ] {
        let mut room = Room::with_guests(battle(), 0);
        assert_eq!(complaint(&mut room, Version::OURS, acts).as_deref(), why);
        assert_eq!(room.spans(0).len(), usize::from(why.is_none()));
    }
}
