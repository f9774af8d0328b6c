//! Flares fired at a seeker, and a detonator pressed with an enemy beside a bomb, follow that
//! seeker or enemy when the past has made it early or late.
//!
//! A take notes what a press would have been worth at every tick. While that is as it was, the
//! buttons play as recorded.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::sim::weapons::blasts;
use crate::sim::{
    Controls, Device, Event, EventKind, Scenario, Take, Tick, Unit, UnitId, World, ticks,
};

/// A press is worth from 0 to 100. One this much poorer than the recorded one will do.
const TOLERANCE: u8 = 12;

/// One device's record in a take.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Presses {
    /// Each tick at which the worth of a press changed, and to what.
    worths: Vec<(Tick, u8)>,
    /// The ticks at which the button was pressed and the press was worth something.
    meant: Vec<Tick>,
}

/// A press that is not happening at its recorded tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Moved {
    /// The press recorded at this tick has been made already.
    Early(Tick),
    Late {
        since: Tick,
        wanted: u8,
        best: u8,
    },
}

fn worth(scenario: &Scenario, world: &World, id: UnitId, device: Device) -> u8 {
    // The take noted this tick's worth before any traveller came out, so one that has is left out.
    let was_there = |unit: &&Unit| !world.has_just_come_out(unit.id);
    let targets = || world.living().filter(was_there);
    let share = match device {
        Device::Flares => f32::from(
            world[id].is_hunted(world.tick)
                && world[id].flares_loaded(scenario, world.tick) == Some(1.0),
        ),
        Device::Detonator => (world.armed_bombs(scenario, scenario.team(id)))
            .flat_map(|bomb| {
                targets().filter_map(|unit| blasts::share(scenario, world, bomb, unit))
            })
            .fold(0.0, f32::max),
    };
    (share * 100.0) as u8
}

impl Presses {
    pub fn note(
        &mut self,
        scenario: &Scenario,
        world: &World,
        id: UnitId,
        device: Device,
        controls: Controls,
    ) {
        let worth = worth(scenario, world, id, device);
        if worth != self.worth_at(world.tick) {
            self.worths.push((world.tick, worth));
        }
        if worth > 0 && device.is_pressed(controls) {
            self.meant.push(world.tick);
        }
    }

    fn worth_at(&self, tick: Tick) -> u8 {
        self.worths[..self.worths.partition_point(|&(from, _)| from <= tick)]
            .last()
            .map_or(0, |&(_, worth)| worth)
    }

    /// The tick and worth of the next meant press before `horizon`, if it is within
    /// `patience_ticks` of `now`.
    fn next(&self, now: Tick, horizon: Tick, patience_ticks: u32) -> Option<(Tick, u8)> {
        let &tick = self.meant.get(self.meant.partition_point(|&tick| tick < now))?;
        (tick < horizon && tick.since(now) <= patience_ticks).then(|| (tick, self.worth_at(tick)))
    }

    pub fn is_meant_from(&self, tick: Tick) -> bool {
        self.meant.last().is_some_and(|&last| last >= tick)
    }

    pub fn during(&self, span: &Range<Tick>) -> Self {
        Self {
            worths: self.worths.iter().copied().filter(|(tick, _)| span.contains(tick)).collect(),
            meant: self.meant.iter().copied().filter(|tick| span.contains(tick)).collect(),
        }
    }

    pub fn extend(&mut self, later: &Self) {
        self.worths.extend_from_slice(&later.worths);
        self.meant.extend_from_slice(&later.meant);
    }

    pub fn is_in_order(&self) -> bool {
        self.worths.is_sorted() && self.meant.is_sorted()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.worths) + size_of_val(&*self.meant)
    }
}

/// Whether a unit presses a device at this tick. A late press can outlive its take, and `take` is
/// then `None`.
pub fn replay_press(
    scenario: &Scenario,
    world: &mut World,
    id: UnitId,
    device: Device,
    take: Option<&Take>,
    events: &mut Vec<Event>,
) -> bool {
    let now = world.tick;
    let moved = world[id].moved_presses[device as usize];
    let patience_ticks = ticks(scenario.tuning.intent.press_patience_s);
    let recorded = take.map(|take| &take.presses[device as usize]);
    let next = take.and_then(|take| {
        take.presses[device as usize].next(now, take.horizon(now), patience_ticks)
    });
    let worth = || worth(scenario, world, id, device);
    let (pressed, moved) = match (moved, next) {
        (Some(Moved::Early(tick)), _) => (false, moved.filter(|_| now < tick)),
        (_, Some((tick, wanted))) if tick == now => {
            let due = worth() >= wanted.saturating_sub(TOLERANCE).max(1);
            (due, (!due).then_some(Moved::Late { since: now, wanted, best: 0 }))
        }
        (Some(Moved::Late { since, wanted, best }), _) => {
            let (worth, is_overdue) = (worth(), now.since(since) >= patience_ticks);
            // A late press settles for less than was recorded once its chance is passing.
            let is_passing = is_overdue || worth.saturating_add(TOLERANCE / 2) < best;
            let due = worth > 0 && (is_passing || worth >= wanted.saturating_sub(TOLERANCE));
            if !due && is_overdue {
                events.push(EventKind::PurposeLost { unit: id }.at(now));
            }
            (
                due,
                (!due && !is_overdue).then_some(Moved::Late {
                    since,
                    wanted,
                    best: best.max(worth),
                }),
            )
        }
        (None, Some((tick, wanted))) => {
            let worth = worth();
            let then = recorded.map_or(0, |presses| presses.worth_at(now));
            let due =
                worth >= wanted.saturating_sub(TOLERANCE) && worth > then.saturating_add(TOLERANCE);
            (due || device.is_pressed(world[id].controls), due.then_some(Moved::Early(tick)))
        }
        (None, None) => return device.is_pressed(world[id].controls),
    };
    world[id].moved_presses[device as usize] = moved;
    if moved.is_some() {
        world[id].reaimed = Some(now);
    }
    pressed
}
