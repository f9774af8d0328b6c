//! A small battle with a wormhole, for the tests of what reads a battle afterwards.

use glam::Vec3;

use super::*;
use crate::sim::testing::{Arena, moving};
use crate::sim::{Team, Wormhole};

/// A mouth ahead of the first helicopter leads five seconds back, to where it starts. Both have a
/// time bomb, and two boats lie under the second.
pub fn rift(edit: impl FnOnce(&mut Arena)) -> Battle {
    let mut arena = Arena::at_sea();
    for (label, x) in [("Hammerheaded", 0.0), ("Osprey", 900.0)] {
        let id = arena.add_armed(Team::Blue, "helicopter", [x, 60.0, 0.0], "gun");
        let bomb = arena.scenario.tuning.weapon_named("time-bomb").unwrap();
        arena.edit(id).weapons.push(bomb);
        (arena.edit(id).label, arena.edit(id).leash_m) = (label.into(), Some(0.0));
    }
    for (label, x) in [("Tug", 880.0), ("Barge", 920.0)] {
        let id = arena.add(Team::Red, "boat", [x, 0.0, 0.0]);
        (arena.edit(id).label, arena.edit(id).health) = (label.into(), 20);
    }
    arena.scenario.tuning.autopilot.sight_m = 1.0;
    arena.scenario.time.fuel = 6000;
    arena.scenario.time.wormholes = vec![Wormhole {
        name: "rift".into(),
        at: Vec3::new(0.0, 60.0, -400.0),
        to: Vec3::new(0.0, 60.0, 0.0),
        shift: -300,
        open: Tick::START..Tick::LAST,
        only_shows: false,
    }];
    edit(&mut arena);
    arena.scenario.make_room_for_travellers();
    Battle::new(arena.scenario)
}

pub fn enter(battle: &mut Battle) {
    let seat = battle.seat();
    while battle.seat() == seat {
        assert!(battle.present() < Tick(9000));
        battle.obey(Command::Step(Some(moving(0.0, 0.0, 1.0))));
    }
}
