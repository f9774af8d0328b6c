//! How close and how busy a stored win is. `docs/performance.md` has the method.

use crate::battle::{Battle, Command, Seat};
use crate::bot::{Demonstration, Manner};
use crate::files::mission::ScriptedTake;
use crate::rival;
use crate::sim::{EventKind, Pilot, Stepper, Tick, Unit};

const NEAR_M: f32 = 150.0;
const STEERING_MPS: f32 = 5.0;

#[derive(Default)]
pub struct Closeness {
    pub takes: usize,
    /// The ticks that takes spend beside other takes, and those in which one of them is near.
    pub overlapping: u32,
    pub near: u32,
    pub hits_m: Vec<u32>,
    /// The length of the longest stretch with nothing to do, its end, and the take that it is in.
    pub longest_lull: (Tick, Tick, usize),
    /// The most takes that play at once within `NEAR_M` of one of them.
    pub most_together: usize,
    pub events: Vec<EventKind>,
}

impl Closeness {
    /// Plays a stored win in a fresh battle.
    pub fn of(battle: &mut Battle, takes: &[ScriptedTake]) -> Self {
        let mut closeness = Self::default();
        let mut show = Demonstration::flown(takes, Manner::ONCE);
        let mut lull = 0;
        loop {
            while let Some(command) = show.next(battle) {
                let is_busy = is_busy(battle, &command);
                let Ok(_) = battle.apply(command) else { break };
                battle.settle();
                lull = if is_busy { 0 } else { lull + 1 };
                closeness.longest_lull = closeness.longest_lull.max((
                    Tick(lull),
                    battle.present(),
                    battle.history().tracks.takes().len(),
                ));
            }
            if rival::play_due_moves(battle).is_none() {
                break;
            }
        }
        closeness.measure(battle);
        closeness
    }

    pub fn percent_near(&self) -> u32 {
        (self.near * 100).checked_div(self.overlapping).unwrap_or(0)
    }

    pub fn median_hit_m(&self) -> u32 {
        self.hits_m.get(self.hits_m.len() / 2).copied().unwrap_or(0)
    }

    /// Replays the battle as it finally stands.
    fn measure(&mut self, battle: &Battle) {
        let (scenario, history) = (battle.scenario(), battle.history());
        self.takes =
            history.tracks.takes().iter().filter(|it| scenario.is_in_squad(it.unit)).count();
        let (mut world, mut stepper) = (history.world_at(scenario.opening), Stepper::default());
        let is_flown = |unit: &&Unit| unit.pilot != Pilot::Auto && scenario.is_in_squad(unit.id);
        while world.outcome.is_none() && world.tick <= battle.present() {
            history.tracks.play(&mut stepper, scenario, &mut world);
            self.note_places(&world.living().filter(is_flown).collect::<Vec<_>>());
            self.events.extend(stepper.events().iter().map(|event| event.what));
            self.hits_m.extend(stepper.events().iter().filter_map(|event| match event.what {
                EventKind::Hit { by, target, .. } if is_flown(&&world[by]) => {
                    Some(world[by].position.distance(world[target].position) as u32)
                }
                _ => None,
            }));
        }
        self.hits_m.sort();
    }

    fn note_places(&mut self, flown: &[&Unit]) {
        for unit in flown.iter().filter(|_| flown.len() > 1) {
            let near = flown.iter().filter(|it| it.position.distance(unit.position) <= NEAR_M);
            let together = near.count();
            self.overlapping += 1;
            self.near += u32::from(together > 1);
            self.most_together = self.most_together.max(together);
        }
    }
}

/// A player has something to do while they use the slider, fire, handle a thing, are at either end of
/// a hook or a cable, steer under a roof, or are in sight and range of an enemy's weapon.
fn is_busy(battle: &Battle, command: &Command) -> bool {
    let controls = match command {
        Command::Step(Some(controls)) => controls,
        Command::Step(None) => return false,
        _ => return true,
    };
    let Seat::Vehicle(id) = battle.seat() else { return false };
    let world = battle.present_world();
    let (scenario, me) = (battle.scenario(), world.body(id));
    let ground = scenario.ground(world);
    let threatens = |enemy: &Unit| {
        scenario.team(enemy.id) != scenario.team(id)
            && scenario.weapons_of(enemy.id).any(|weapon| {
                weapon.range_m > enemy.position.distance(me.position)
                    && weapon.can_harm(scenario, me)
            })
            && ground.in_sight(enemy.position, me.position)
    };
    let holds_me = |unit: &Unit| unit.link.is_some_and(|link| link.partner == id);
    controls.fire
        || me.link.is_some()
        || ground.is_roofed(me.position) && me.velocity.length() > STEERING_MPS
        || world.living().any(|unit| holds_me(unit) || threatens(unit))
}
