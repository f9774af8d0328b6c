//! What wormholes show of other times.

use super::*;
use crate::sim::testing::moving;

const ME: UnitId = UnitId(0);
const BACK: i32 = -200;
const AHEAD: i32 = 150;

fn skirmish() -> Battle {
    Battle::new(sandbox(3, 8, Replay::Intent))
}

impl Battle {
    fn look(&mut self) {
        self.look_at([BACK, AHEAD]);
        while self.prepare_portal_views() {}
    }

    /// Flies on, and looks after every few ticks as a window would.
    fn fly_looking(&mut self, ticks: u32, controls: Option<Controls>) {
        for _ in 0..ticks / 5 {
            self.fly(5, |_| controls);
            self.look();
        }
    }

    fn seen(&self, shift: i32) -> (Tick, u64) {
        let world = &self.playhead().portal_view(shift).unwrap().world;
        (world.tick, world.hash())
    }

    /// The same records, played from the start.
    fn run_to(&self, tick: u32) -> (Tick, u64) {
        let mut world = World::at_start(self.scenario());
        let mut stepper = Default::default();
        (0..tick)
            .for_each(|_| self.history().tracks.play(&mut stepper, self.scenario(), &mut world));
        (world.tick, world.hash())
    }
}

#[test]
fn the_past_in_a_portal_is_a_fresh_run_to_that_tick_and_never_before_the_start() {
    let mut battle = skirmish();
    battle.fly_looking(100, Some(moving(0.0, 0.0, 1.0)));
    assert_eq!(battle.seen(BACK), battle.run_to(0));
    battle.fly_looking(305, Some(moving(1.0, 0.0, 0.0)));
    assert_eq!(battle.seen(BACK), battle.run_to(205));
    for thumb in [333, 217, 401] {
        battle.obey(Command::Preview(Tick(thumb)));
        battle.look();
        assert_eq!(battle.seen(BACK), battle.run_to(thumb - 200));
        assert_eq!(battle.seen(AHEAD), battle.run_to(thumb + 150));
    }
}

#[test]
fn a_portal_shows_the_timeline_as_it_stands_after_a_rewrite() {
    let mut battle = skirmish();
    battle.fly_looking(400, Some(moving(1.0, 1.0, 0.0)));
    let flown = battle.seen(BACK);
    battle.obey(Command::Undo);
    battle.look();
    assert_ne!(battle.seen(BACK), flown);
    assert_eq!([battle.seen(BACK), battle.seen(AHEAD)], [200, 550].map(|tick| battle.run_to(tick)));
}

#[test]
fn the_future_in_a_portal_follows_the_pilot_and_comes_true_if_nobody_touches_anything() {
    let mut battle = skirmish();
    battle.look();
    let untouched = battle.run_to(300);
    battle.fly_looking(120, Some(moving(1.0, 1.0, 0.0)));
    battle.fly_looking(30, None);
    let foretold = battle.seen(AHEAD);
    assert_ne!(foretold, untouched);
    battle.watch(150);
    assert_eq!((battle.present(), battle.shown().hash()), foretold);
}

#[test]
fn looking_changes_nothing() {
    let [looked, unseen] = [true, false].map(|looks| {
        let mut battle = skirmish();
        for round in 0..40 {
            battle.fly(10, |_| Some(moving(1.0, 0.0, 1.0)));
            if round == 30 {
                battle.travel(250, ME);
            }
            if looks {
                battle.look();
            }
        }
        let present = battle.present_world();
        let keystates = &battle.history().keystates;
        let kept: Vec<_> = keystates.kept().map(|tick| keystates.restore(tick).hash()).collect();
        (
            present.hash(),
            kept,
            keystates.count_until(Tick::LAST),
            battle.journal().events.to_vec(),
            battle.spans(),
        )
    });
    assert_eq!(looked, unseen);
}

#[test]
fn a_time_that_nobody_looks_at_costs_nothing() {
    let mut battle = skirmish();
    battle.look();
    battle.look_at([]);
    battle.watch(10);
    assert!(!battle.prepare_portal_views() && battle.playhead().portal_view(AHEAD).is_none());
}
