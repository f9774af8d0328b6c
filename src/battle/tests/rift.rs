//! The small battle with a wormhole that tests of warps are played in.

use glam::{Vec3, Vec3Swizzles};

use super::*;
use crate::sim::testing::Arena;
use crate::sim::{HOVER_M, Team, Wormhole, approach};

pub const ENTRANCE: Vec3 = Vec3::new(0.0, 60.0, -400.0);
pub const FUEL: i32 = 100 * 60;
pub const TIME_BOMB: u8 = 1;
pub const TACHYON: u8 = 2;

/// Two helicopters with both time weapons. An entrance to the north of the first leads five seconds back,
/// to where it starts.
pub fn rift(edit: impl FnOnce(&mut Arena)) -> Battle {
    let mut arena = Arena::at_sea();
    let weapons = ["gun", "time-bomb", "tachyon"]
        .map(|name| arena.scenario.tuning.weapon_named(name).unwrap());
    for (label, x) in [("Hammerheaded", 0.0), ("Osprey", -800.0)] {
        let id = arena.add(Team::Blue, "helicopter", [x, 60.0, 0.0]);
        let unit = arena.edit(id);
        unit.label = label.into();
        unit.weapons = weapons[..].into();
        unit.leash_m = Some(0.0);
    }
    let (to, open) = (Vec3::new(0.0, 60.0, 0.0), Tick::START..Tick::LAST);
    let rift =
        Wormhole { name: "rift".into(), at: ENTRANCE, to, shift: -300, open, only_shows: false };
    arena.scenario.time.wormholes = vec![rift];
    arena.scenario.time.fuel = FUEL as u32;
    edit(&mut arena);
    // It holds its place wherever it has been put.
    let first = arena.edit(UnitId(0));
    first.route = vec![first.position.xz()];
    arena.scenario.make_room_for_travellers();
    arena.scenario.check().unwrap();
    Battle::new(arena.scenario)
}

/// With two frail boats under the second helicopter, and autopilots that notice nothing.
pub fn moored_rift(edit: impl FnOnce(&mut Arena)) -> Battle {
    rift(|arena| {
        for (label, x) in [("Tug", -820.0), ("Barge", -780.0)] {
            let id = arena.add(Team::Red, "boat", [x, 0.0, 0.0]);
            arena.edit(id).label = label.into();
            arena.edit(id).health = 20;
        }
        arena.scenario.tuning.autopilot.sight_m = 1.0;
        edit(arena);
    })
}

impl Battle {
    pub(super) fn making_for(&self, spot: Vec3) -> Option<Controls> {
        let mut me = self.present_world()[self.seat().vehicle()?].clone();
        Some(Controls::default().moving(approach(
            self.scenario(),
            self.scenario().unbroken_ground(),
            &mut me,
            spot - Vec3::Y * HOVER_M,
            self.present(),
        )))
    }

    /// Flies into the entrance, and returns the tick at which it did.
    pub fn enter(&mut self) -> Tick {
        let seat = self.seat();
        for _ in 0..3000 {
            let now = self.present();
            self.obey(Command::Step(self.making_for(ENTRANCE)));
            if self.seat() != seat {
                return now;
            }
        }
        panic!("it never came out");
    }
}
