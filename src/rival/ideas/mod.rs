//! What the rival thinks of trying. An idea is offered wherever the vehicle and the outlook allow
//! it, and only its try says whether it was good. So nothing here knows an arena.

mod fighting;
mod goals;
mod helping;
mod sketch;
mod warping;

use glam::Vec3Swizzles;
use sketch::Sketch;

use super::outlook::Outlook;
use super::proposal::{Leg, Proposal, Waypoint};
use crate::battle::Battle;
use crate::ground::Dice;
use crate::sim::{EventKind, TICKS_PER_SECOND, Tick, UnitId};

/// An idea that does not fit the vehicle or the moment is drawn again, this often at most.
const MOST_DRAWS: usize = 24;
/// No leg is begun with less time than this left.
const SHORTEST_LEG_TICKS: u32 = 2 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Idea {
    Claim,
    Objective,
    Hunt,
    Bomb,
    Breach,
    Rescue,
    Shield,
    Chord,
    Cable,
    Hook,
    Wormhole,
    TimeBomb,
    Tachyon,
    /// It ends most takes, and is never drawn.
    Guard,
}

/// How often each idea is drawn.
const ODDS: [(Idea, usize); 13] = [
    (Idea::Claim, 8),
    (Idea::Objective, 8),
    (Idea::Hunt, 7),
    (Idea::Bomb, 2),
    (Idea::Breach, 2),
    (Idea::Rescue, 4),
    (Idea::Shield, 3),
    (Idea::Chord, 2),
    (Idea::Cable, 2),
    (Idea::Hook, 2),
    (Idea::Wormhole, 2),
    (Idea::TimeBomb, 2),
    (Idea::Tachyon, 2),
];

pub struct Imagination<'a> {
    battle: &'a Battle,
    outlook: &'a Outlook,
    /// Those of the local player's team.
    vehicles: Vec<UnitId>,
    dice: Dice,
    most_legs: usize,
}

impl<'a> Imagination<'a> {
    pub fn new(battle: &'a Battle, outlook: &'a Outlook, dice: Dice, most_legs: usize) -> Self {
        let (scenario, team) = (battle.scenario(), battle.local_player().team);
        let is_own = |&id: &UnitId| scenario.team(id) == team && scenario.can_be_piloted(id);
        let vehicles = scenario.ids().filter(is_own).filter(|&id| battle.has(id)).collect();
        Self { battle, outlook, vehicles, dice, most_legs }
    }

    pub fn propose(&mut self) -> Option<Proposal> {
        (0..MOST_DRAWS).find_map(|_| {
            let vehicle = self.dice.pick(self.vehicles.iter().copied())?;
            let start = self.moment_for(vehicle)?;
            self.complete(Proposal { vehicle, start, legs: Vec::new() })
        })
    }

    /// A proposal like this one: begun at another time, flown a little differently, or with another end.
    pub fn vary(&mut self, parent: &Proposal) -> Option<Proposal> {
        (0..MOST_DRAWS).find_map(|_| {
            let mut child = parent.clone();
            match self.dice.one_of(0..4) {
                0 => {
                    let shift = self.dice.between(-240.0, 240.0) as i32;
                    let start =
                        self.outlook.start_by(Tick(child.start.0.saturating_add_signed(shift)));
                    (start != child.start && self.can_start(child.vehicle, start))
                        .then(|| child.starting_at(start))
                }
                1 => Some(child.nudged(self.battle.scenario(), &mut self.dice)),
                _ => {
                    let kept = self.dice.one_of(0..child.legs.len());
                    child.legs.truncate(kept.max(usize::from(self.dice.chance(0.7))));
                    self.complete(child)
                }
            }
        })
    }

    /// A take that can always be recorded, if any can: a vehicle holds its ground from the opening.
    pub fn plainest(&mut self) -> Option<Proposal> {
        let start = self.outlook.span.start;
        let vehicle = self.vehicles.iter().copied().find(|&id| self.can_start(id, start))?;
        let mut proposal = Proposal { vehicle, start, legs: Vec::new() };
        let guard = self.sketch(&proposal)?.leg(Idea::Guard)?;
        proposal.legs.push(guard);
        Some(proposal)
    }

    fn can_start(&self, vehicle: UnitId, start: Tick) -> bool {
        self.outlook.place(vehicle, start).is_some()
            && self.battle.turns().is_none_or(|turns| !turns.is_claimed(vehicle, start))
    }

    /// The opening, the end of the vehicle's last take, the last moment, or before something happens.
    fn moment_for(&mut self, vehicle: UnitId) -> Option<Tick> {
        let Outlook { span, take_ticks, events, .. } = self.outlook;
        let lead = self.dice.between(0.25, 1.0) * *take_ticks as f32;
        let tick = match self.dice.one_of(0..8) {
            0 | 1 => span.start,
            2 => {
                let takes = self.battle.history().tracks.takes().iter();
                takes.filter(|take| take.unit == vehicle).map(|take| take.span().end).max()?
            }
            3 | 4 => span.end - lead as u32,
            5 | 6 => {
                let turning_points = events.iter().filter(|event| {
                    matches!(event.what, EventKind::Destroyed { .. } | EventKind::Claimed { .. })
                });
                self.dice.pick(turning_points)?.tick - lead as u32
            }
            _ => Tick(self.dice.between(span.start.0 as f32, span.end.0 as f32) as u32),
        };
        Some(self.outlook.start_by(tick)).filter(|&start| self.can_start(vehicle, start))
    }

    /// Adds legs for as long as the take has room, and then mostly one that guards where it ends.
    fn complete(&mut self, mut proposal: Proposal) -> Option<Proposal> {
        proposal.legs.pop_if(|leg| leg.idea == Idea::Guard);
        while proposal.legs.len() < self.most_legs {
            let is_enough = proposal.legs.last().is_some_and(|leg| {
                matches!(leg.idea, Idea::Claim | Idea::Objective) && self.dice.chance(0.4)
            });
            let next = if is_enough { None } else { self.next_leg(&proposal) };
            let Some(leg) = next else { break };
            proposal.legs.push(leg);
        }
        if !proposal.legs.is_empty() && self.dice.chance(0.8) {
            let guard = self.sketch(&proposal)?.leg(Idea::Guard);
            proposal.legs.extend(guard);
        }
        Some(proposal).filter(|it| !it.legs.is_empty())
    }

    fn next_leg(&mut self, proposal: &Proposal) -> Option<Leg> {
        (0..MOST_DRAWS).find_map(|_| {
            let draws = ODDS.iter().flat_map(|&(idea, odds)| std::iter::repeat_n(idea, odds));
            let idea = self.dice.pick(draws)?;
            let sketch = self.sketch(proposal)?;
            (sketch.ticks_left() >= SHORTEST_LEG_TICKS).then(|| sketch.leg(idea))?
        })
    }

    fn sketch(&mut self, proposal: &Proposal) -> Option<Sketch<'_>> {
        let Proposal { vehicle, start, legs } = proposal;
        let mut now = Waypoint { at: self.outlook.place(*vehicle, *start)?.xz(), tick: *start };
        let mut until = *start + self.outlook.take_ticks;
        for leg in legs {
            // A wormhole moves the take's end back with it.
            until = until - now.tick.since(leg.ends.tick);
            now = leg.ends;
        }
        Some(Sketch {
            history: self.battle.history(),
            outlook: self.outlook,
            scenario: self.battle.scenario(),
            dice: &mut self.dice,
            vehicle: *vehicle,
            now,
            until: until.min(self.outlook.horizon),
        })
    }
}
