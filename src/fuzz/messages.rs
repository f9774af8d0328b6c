//! Live battles whose frames are damaged on their way, in either direction.

use rand::Rng;

use super::{Case, play, saves};
use crate::battle::{Battle, Snapshot};
use crate::live::tests::{Machine, Room};
use crate::live::{Mark, Status};
use crate::sim::Tick;

/// A longer frame is a welcome, which is a save, and those have a target of their own.
const LONGEST_DAMAGED_BYTES: usize = 4000;

pub fn case(case: &mut Case) {
    let file = case.one_of(&saves::FILES);
    let battle = Battle::resume(Snapshot::read(&case.write("sound.overdub", file)).unwrap());
    if battle.history().keystates.exact_from() > Tick::START {
        return;
    }
    let guests = if battle.turns().is_some() { 1 } else { 2 };
    let mut room = Room::with_guests(battle, guests);
    for _ in 0..30 {
        for Machine { battle, live } in &mut room.machines {
            let line = play::any_command(battle, case).to_string();
            case.log(&line);
            crate::cli::answer(battle, &line).ok();
            if case.one_in(6) {
                live.say("over here");
                live.mark(Mark { tick: battle.present(), at: glam::Vec3::ONE });
            }
        }
        room.wait(7);
        room.wire.tamper(|frame| {
            if frame.len() < LONGEST_DAMAGED_BYTES && case.one_in(25) {
                let at = case.rng.random_range(0..frame.len());
                frame[at] = *case.one_of(&[0, 1, 2, 3, 127, 255, frame[at] ^ 1, frame[at] ^ 16]);
            }
        });
        room.wait(7);
    }
    for Machine { mut battle, live } in room.machines {
        case.tally.count(!matches!(live.status(), Status::Lost(_)));
        live.leave(&mut battle);
        play::play_briefly(battle, case);
    }
}
