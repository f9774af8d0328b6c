//! Makes the arrival for a departure of the take being recorded.
//!
//! No other departure gets one, so watching the past again never changes it.

use std::collections::BTreeSet;

use glam::Vec3;

use super::{Battle, Seat};
use crate::files::play_log::Purpose;
use crate::sim::{
    Arrival, DT, Delivery, Event, EventKind, Passenger, Stepper, Tick, Tracer, UnitId, Warp,
    WarpKind, WeaponId, fare,
};
use crate::timeline::{Budget, Edit};

/// Why a departure would fizzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WarpRefusal {
    #[error("that takes {:.0} s of time fuel", *.0 as f32 * DT)]
    NoFuel(i32),
    #[error("this vehicle cannot come out there")]
    NoExit,
    #[error("there is no room in time for another of this vehicle, or of its load")]
    Crowded,
}

impl Battle {
    pub fn warps(&self) -> impl Iterator<Item = &Warp> {
        self.history().tracks.arrivals().map(|arrival| &arrival.warp)
    }

    /// The warp that a departure at this tick would answer.
    pub fn awaited(&self, unit: UnitId, means: WarpKind, now: Tick) -> Option<&Warp> {
        self.shown().warps().iter().find(|warp| warp.awaits(unit, means, now))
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
    pub fn warp_refusal(&self, unit: UnitId, means: WarpKind, now: Tick) -> Option<WarpRefusal> {
        let (scenario, world) = (self.scenario(), self.shown());
        let team = scenario.team(unit);
        if let Some(warp) = self.awaited(unit, means, now) {
            return (warp.fare() > world.fuel(team)).then_some(WarpRefusal::NoFuel(warp.fare()));
        }
        let most = fare(now.since(self.furthest(means, now)));
        match means {
            _ if most > self.fuel(team) => Some(WarpRefusal::NoFuel(most)),
            WarpKind::Wormhole(_) if self.echoes_for(unit).is_none() => Some(WarpRefusal::Crowded),
            _ => None,
        }
    }

    fn furthest(&self, means: WarpKind, now: Tick) -> Tick {
        let tick = match means {
            WarpKind::Wormhole(n) => self.scenario().time.wormholes[usize::from(n)].beyond(now),
            WarpKind::Weapon(id) => now - self.scenario().weapon(id).reach_back().unwrap_or(0),
        };
        tick.max(self.earliest()).min(now)
    }

    /// The first places that no arrival has taken, for a vehicle and for its load.
    fn echoes_for(&self, unit: UnitId) -> Option<(UnitId, Passenger)> {
        let (scenario, world) = (self.scenario(), self.shown());
        let is_free =
            |id: &UnitId| *id > unit && self.warps().all(|warp| warp.traveller != Some(*id));
        let traveller = scenario.selves(scenario.original(unit)).find(is_free)?;
        let passengers = self.history().tracks.arrivals().filter_map(|it| it.passenger.as_ref());
        let mut taken: BTreeSet<_> = passengers.flat_map(|it| it.cargo.iter().copied()).collect();
        let cargo = world.cargo(unit).map(|thing| {
            scenario.copies(scenario.original_thing(thing)).skip(1).find(|&copy| taken.insert(copy))
        });
        Some((traveller, Passenger::of(&world[unit], cargo.collect::<Option<_>>()?)))
    }

    /// For a departure in the tick just played.
    fn arrival(&self, unit: UnitId, means: WarpKind, from: Vec3) -> Result<Arrival, WarpRefusal> {
        let (scenario, world, departs) = (self.scenario(), self.shown(), self.present() - 1);
        self.warp_refusal(unit, means, departs).map_or(Ok(()), Err)?;
        let arrives = self.furthest(means, departs);
        let sets_out = self.history().tracks.takes().last().map_or(departs, |take| take.start);
        let warp = Warp {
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
            WarpKind::Wormhole(n) => {
                let to = scenario.time.wormholes[usize::from(n)].exit(scenario, &world[unit]);
                let (traveller, passenger) = self.echoes_for(unit).ok_or(WarpRefusal::Crowded)?;
                let warp =
                    Warp { to: to.ok_or(WarpRefusal::NoExit)?, traveller: Some(traveller), ..warp };
                Arrival { warp, passenger: Some(passenger) }
            }
            WarpKind::Weapon(id) if scenario.weapon(id).delivery == Delivery::Backwards => {
                Arrival { warp: self.traced(warp, id), passenger: None }
            }
            WarpKind::Weapon(_) => Arrival { warp, passenger: None },
        })
    }

    /// Ended where it first meets something on its way back.
    fn traced(&self, warp: Warp, weapon: WeaponId) -> Warp {
        let (scenario, history) = (self.scenario(), self.history());
        let mut shooter = history.present[warp.unit].clone();
        shooter.position = warp.from;
        let mut tracer =
            Tracer::new(scenario, &shooter, scenario.weapon(weapon), (warp.departs, warp.arrives));
        let mut world = history.keystates.restore(history.keystates.floor(warp.arrives));
        let mut stepper = Stepper::default();
        while world.tick < warp.departs {
            tracer.look_at(&world);
            history.tracks.play(&mut stepper, scenario, &mut world);
        }
        let (arrives, to) = tracer.end();
        Warp { arrives, to, ..warp }
    }

    /// Answers the pilot's departure in the tick just played, if there was one, and has the tick's
    /// events say so. Through a wormhole, the player goes too.
    pub(super) fn send_back(&mut self, pilot: UnitId) {
        let fizzles = |(n, event): (usize, &Event)| match event.what {
            EventKind::Fizzled { unit, means, at } if unit == pilot => Some((n, means, at)),
            _ => None,
        };
        // One history can be rewritten at a time, and a vehicle matters more than its shot.
        let Some((n, means, at)) = self.events.iter().enumerate().rev().find_map(fizzles) else {
            return;
        };
        let Ok(arrival) = self.arrival(pilot, means, at) else { return };
        let warp = arrival.warp;
        self.events[n].what = EventKind::Departed { warp };
        self.timeline.change(Edit::Arrive(arrival));
        if let Some(traveller) = warp.traveller {
            self.go_back(warp.arrives + 1, Seat::Vehicle(traveller), Purpose::Wormhole);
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
            self.play_log.note_travel(from, (tick, seat), purpose);
        }
        self.notebook.way_back = Some((from.0, from.1.vehicle()));
        (self.recording, self.seat) = (false, seat);
    }
}
