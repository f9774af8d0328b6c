//! Makes the arrival for a departure of the take being recorded.
//!
//! No other departure gets one, so watching the past again never changes it.

use std::collections::BTreeSet;

use glam::Vec3;

use super::{Battle, Seat};
use crate::files::ledger::Purpose;
use crate::sim::{
    Arrival, DT, Delivery, Event, Happening, Means, Passenger, Stepper, Tick, Tracer, Trip, UnitId,
    WeaponId, fare,
};
use crate::timeline::{Budget, Edit};

/// Why a departure would fizzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Hitch {
    #[error("that takes {:.0} s of time fuel", *.0 as f32 * DT)]
    NoFuel(i32),
    #[error("this vehicle cannot come out there")]
    NoExit,
    #[error("there is no room in time for another of this vehicle, or of its load")]
    Crowded,
}

impl Battle {
    pub fn trips(&self) -> impl Iterator<Item = &Trip> {
        self.history().tracks.arrivals().map(|arrival| &arrival.trip)
    }

    /// The trip that a departure at this tick would answer.
    pub fn awaited(&self, unit: UnitId, means: Means, now: Tick) -> Option<&Trip> {
        self.shown().trips().iter().find(|trip| trip.awaits(unit, means, now))
    }

    /// As far as the keystates on either side of that tick can tell.
    pub fn was_shielded(&self, id: UnitId, tick: Tick) -> bool {
        let (scenario, keystates) = (self.scenario(), &self.history().keystates);
        let stored = [tick, tick + Budget::default().every].map(|tick| keystates.floor(tick));
        scenario.placement(id).shielded
            && stored.into_iter().any(|tick| keystates.restore(tick).has_shield(scenario, id))
    }

    /// Before this, history cannot be changed.
    pub(super) fn earliest(&self) -> Tick {
        self.scenario().opening.max(self.history().keystates.exact_from())
    }

    /// What stands in the way of departing at a tick, if anything does.
    pub fn hitch(&self, unit: UnitId, means: Means, now: Tick) -> Option<Hitch> {
        let (scenario, world) = (self.scenario(), self.shown());
        let team = scenario.team(unit);
        if let Some(trip) = self.awaited(unit, means, now) {
            return (trip.fare() > world.fuel(team)).then_some(Hitch::NoFuel(trip.fare()));
        }
        let most = fare(now.since(self.furthest(means, now)));
        match means {
            _ if most > self.fuel(team) => Some(Hitch::NoFuel(most)),
            Means::Wormhole(_) if self.echoes_for(unit).is_none() => Some(Hitch::Crowded),
            _ => None,
        }
    }

    fn furthest(&self, means: Means, now: Tick) -> Tick {
        let tick = match means {
            Means::Wormhole(n) => self.scenario().time.wormholes[usize::from(n)].beyond(now),
            Means::Weapon(id) => now - self.scenario().weapon(id).reach_back().unwrap_or(0),
        };
        tick.max(self.earliest()).min(now)
    }

    /// The first places that no arrival has taken, for a vehicle and for its load.
    fn echoes_for(&self, unit: UnitId) -> Option<(UnitId, Passenger)> {
        let (scenario, world) = (self.scenario(), self.shown());
        let is_free =
            |id: &UnitId| *id > unit && self.trips().all(|trip| trip.traveller != Some(*id));
        let traveller = scenario.selves(scenario.original(unit)).find(is_free)?;
        let passengers = self.history().tracks.arrivals().filter_map(|it| it.passenger.as_ref());
        let mut taken: BTreeSet<_> = passengers.flat_map(|it| it.cargo.iter().copied()).collect();
        let cargo = world.cargo(unit).map(|thing| {
            scenario.copies(scenario.original_thing(thing)).skip(1).find(|&copy| taken.insert(copy))
        });
        Some((traveller, Passenger::of(&world[unit], cargo.collect::<Option<_>>()?)))
    }

    /// For a departure in the tick just played.
    fn arrival(&self, unit: UnitId, means: Means, from: Vec3) -> Result<Arrival, Hitch> {
        let (scenario, world, departs) = (self.scenario(), self.shown(), self.present() - 1);
        self.hitch(unit, means, departs).map_or(Ok(()), Err)?;
        let arrives = self.furthest(means, departs);
        let sets_out = self.history().tracks.takes().last().map_or(departs, |take| take.start);
        let trip = Trip {
            unit,
            means,
            sets_out,
            departs,
            from,
            arrives,
            to: from,
            traveller: None,
            gathered: world.gathered(scenario, scenario.team(unit)),
        };
        Ok(match means {
            Means::Wormhole(n) => {
                let to = scenario.time.wormholes[usize::from(n)].exit(scenario, &world[unit]);
                let (traveller, passenger) = self.echoes_for(unit).ok_or(Hitch::Crowded)?;
                let trip =
                    Trip { to: to.ok_or(Hitch::NoExit)?, traveller: Some(traveller), ..trip };
                Arrival { trip, passenger: Some(passenger) }
            }
            Means::Weapon(id) if scenario.weapon(id).delivery == Delivery::Backwards => {
                Arrival { trip: self.traced(trip, id), passenger: None }
            }
            Means::Weapon(_) => Arrival { trip, passenger: None },
        })
    }

    /// Ended where it first meets something on its way back.
    fn traced(&self, trip: Trip, weapon: WeaponId) -> Trip {
        let (scenario, history) = (self.scenario(), self.history());
        let mut shooter = history.present[trip.unit].clone();
        shooter.position = trip.from;
        let mut tracer =
            Tracer::new(scenario, &shooter, scenario.weapon(weapon), (trip.departs, trip.arrives));
        let mut world = history.keystates.restore(history.keystates.floor(trip.arrives));
        let mut stepper = Stepper::default();
        while world.tick < trip.departs {
            tracer.look_at(&world);
            history.tracks.play(&mut stepper, scenario, &mut world);
        }
        let (arrives, to) = tracer.end();
        Trip { arrives, to, ..trip }
    }

    /// Answers the pilot's departure in the tick just played, if there was one, and has the tick's
    /// events say so. Through a wormhole, the player goes too.
    pub(super) fn send_back(&mut self, pilot: UnitId) {
        let fizzles = |(n, event): (usize, &Event)| match event.what {
            Happening::Fizzled { unit, means, at } if unit == pilot => Some((n, means, at)),
            _ => None,
        };
        // One history can be rewritten at a time, and a vehicle matters more than its shot.
        let Some((n, means, at)) = self.events.iter().enumerate().rev().find_map(fizzles) else {
            return;
        };
        let Ok(arrival) = self.arrival(pilot, means, at) else { return };
        let trip = arrival.trip;
        self.events[n].what = Happening::Departed { trip };
        self.timeline.change(Edit::Arrive(arrival));
        if let Some(traveller) = trip.traveller {
            self.go_back(trip.arrives + 1, Seat::Vehicle(traveller), Purpose::Wormhole);
            self.notebook.way_back =
                self.notebook.way_back.map(|(tick, _)| (tick, Some(traveller)));
        }
    }

    /// A travel that the battle makes for the player, which is free and cannot be refused.
    pub(super) fn go_back(&mut self, tick: Tick, seat: Seat, purpose: Purpose) {
        let from = (self.present(), self.seat);
        self.foresee();
        self.timeline.change(Edit::Travel(tick));
        if tick < from.0 {
            self.ledger.note_travel(from, (tick, seat), purpose);
        }
        self.notebook.way_back = Some((from.0, from.1.vehicle()));
        (self.recording, self.seat) = (false, seat);
    }
}
