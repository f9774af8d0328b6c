//! Records a proposal in a copy of the battle, by the commands that a player gives.

use glam::Vec3;

use super::proposal::Proposal;
use crate::battle::{Battle, Command, Phase, Seat};
use crate::bot::{AfterDeath, Hand, Pilot, Reflexes};
use crate::sim::{Team, Tick};

const TRAIL_TICKS: u32 = 12;

/// Where one try went.
#[derive(Clone, Debug)]
pub struct Trail {
    pub team: Team,
    pub points: Vec<Vec3>,
}

pub struct Flight {
    pub battle: Battle,
    /// Those that were obeyed.
    pub commands: Vec<Command>,
    pub trail: Trail,
    /// How many turns had been played before it.
    turn: Option<usize>,
}

impl Flight {
    /// The take is the local player's, and lasts for `most_ticks` at most.
    pub fn of(battle: Battle, proposal: &Proposal, reflexes: Reflexes, most_ticks: u32) -> Self {
        let hand = Hand::new(reflexes, battle.scenario().seed);
        // In turns it flies on as a ghost, so that a later take can rescue it. In rounds a ghost would
        // only hide that the player has stopped it.
        let after_death = battle.turns().map_or(AfterDeath::Stops, |_| AfterDeath::FliesOn);
        let mut pilot = Pilot::new(proposal.vehicle, proposal.steps(), hand, after_death);
        let trail = Trail { team: battle.local_player().team, points: Vec::new() };
        let turn = battle.turns().map(|turns| turns.played());
        let mut flight = Self { battle, commands: Vec::new(), trail, turn };
        if flight.go_to(proposal.start, Seat::Vehicle(proposal.vehicle)) {
            for tick in 0..most_ticks {
                if !flight.fly(&mut pilot, tick.is_multiple_of(TRAIL_TICKS)) {
                    break;
                }
            }
        }
        if !flight.is_turn_over() {
            flight.give(if turn.is_some() { Command::EndTurn } else { Command::HandsOff });
        }
        flight
    }

    /// Whether anything was recorded.
    pub fn has_a_take(&self) -> bool {
        self.commands.iter().any(|it| matches!(it, Command::Step(Some(_)) | Command::Handle(..)))
    }

    /// Time that no take has reached cannot be travelled to, and is waited for.
    fn go_to(&mut self, start: Tick, seat: Seat) -> bool {
        let mut is_going = self.give(Command::Travel(start.min(self.battle.horizon()), seat));
        while is_going && self.battle.present() < start {
            is_going = self.give(Command::Step(None));
        }
        is_going
    }

    /// Records one tick. Returns false once the take is over.
    fn fly(&mut self, pilot: &mut Pilot, leaves_a_point: bool) -> bool {
        while self.battle.work() {}
        let battle = &self.battle;
        let is_decided = battle.turns().is_some_and(|it| matches!(it.phase(), Phase::Decided(_)));
        if is_decided || !pilot.follow(battle) {
            return false;
        }
        let world = battle.present_world();
        if let Some(id) = battle.seat().vehicle().filter(|_| leaves_a_point) {
            self.trail.points.push(world.body(id).position);
        }
        let (seat, command) =
            (battle.seat(), pilot.fly(battle.scenario(), world, &mut String::new()));
        command.is_some_and(|command| self.give(command))
            && !self.is_turn_over()
            // Only a traveller, in a new seat, may begin a second take.
            && (self.battle.is_recording() || self.battle.seat() != seat)
    }

    /// A take that lasts to the battle's end leaves nothing to play out, and hands over at once.
    fn is_turn_over(&self) -> bool {
        self.battle.is_turn_ending() || self.battle.turns().map(|turns| turns.played()) != self.turn
    }

    fn give(&mut self, command: Command) -> bool {
        let is_obeyed = self.battle.apply(command.clone()).is_ok();
        self.commands.extend(is_obeyed.then_some(command));
        is_obeyed
    }
}
