//! Works out whether a departure into the past can be answered, and where and when it arrives.

use std::collections::BTreeSet;

use glam::Vec3;

use super::{Battle, Shared, fuel};
use crate::sim::{
    Arrival, DT, Delivery, Passenger, Stepper, Tick, Tracer, UnitId, Warp, WarpKind, WeaponId,
    World, fare,
};
use crate::timeline::{Budget, History, StoredTake};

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

/// Plans the warps that depart from one world.
#[derive(Clone, Copy)]
pub struct WarpPlanner<'a> {
    shared: &'a Shared,
    world: &'a World,
}

impl Battle {
    pub fn warps(&self) -> impl Iterator<Item = &Warp> {
        self.history().tracks.arrivals().map(|arrival| &arrival.warp)
    }

    /// A planner for departures from the shown world.
    pub fn warp_planner(&self) -> WarpPlanner<'_> {
        WarpPlanner::new(&self.shared, self.shown())
    }
}

impl<'a> WarpPlanner<'a> {
    pub(super) fn new(shared: &'a Shared, world: &'a World) -> Self {
        Self { shared, world }
    }

    /// The warp that has already arrived, and is waiting for this departure.
    pub fn awaited(self, unit: UnitId, kind: WarpKind, now: Tick) -> Option<&'a Warp> {
        self.world.warps().iter().find(|warp| warp.awaits(self.shared.scenario(), unit, kind, now))
    }

    /// Whether a unit was shielded at a tick, judging only by the keystates on either side of it.
    pub fn was_shielded(self, id: UnitId, tick: Tick) -> bool {
        let History { scenario, keystates, .. } = &self.shared.history;
        let stored = [tick, tick + Budget::default().every].map(|tick| keystates.floor(tick));
        scenario.placement(id).shielded
            && stored.into_iter().any(|tick| keystates.restore(tick).has_shield(scenario, id))
    }

    /// What stands in the way of departing at a tick, if anything does.
    pub fn refusal(self, unit: UnitId, kind: WarpKind, now: Tick) -> Option<WarpRefusal> {
        let team = self.shared.scenario().team(unit);
        if let Some(warp) = self.awaited(unit, kind, now) {
            let is_too_dear = warp.fare() > self.world.fuel(team);
            return is_too_dear.then_some(WarpRefusal::NoFuel(warp.fare()));
        }
        let most = fare(now.since(self.furthest_back(kind, now)));
        if most > fuel::unpromised(self.shared, self.world, team) {
            return Some(WarpRefusal::NoFuel(most));
        }
        let is_crowded = matches!(kind, WarpKind::Wormhole(_)) && self.echoes_for(unit).is_none();
        is_crowded.then_some(WarpRefusal::Crowded)
    }

    fn furthest_back(self, kind: WarpKind, now: Tick) -> Tick {
        let scenario = self.shared.scenario();
        let tick = match kind {
            WarpKind::Wormhole(n) => scenario.time.wormholes[usize::from(n)].beyond(now),
            WarpKind::Weapon(id) => now - scenario.weapon(id).reach_back().unwrap_or(0),
        };
        tick.max(self.shared.earliest()).min(now)
    }

    /// The first echoes that no arrival has taken, for a vehicle and for its cargo.
    fn echoes_for(self, unit: UnitId) -> Option<(UnitId, Passenger)> {
        let History { scenario, tracks, .. } = &self.shared.history;
        let is_free =
            |id: &UnitId| *id > unit && tracks.arrivals().all(|it| it.warp.traveller != Some(*id));
        let traveller = scenario.selves(scenario.original(unit)).find(is_free)?;
        let passengers = tracks.arrivals().filter_map(|it| it.passenger.as_ref());
        let mut taken: BTreeSet<_> = passengers.flat_map(|it| it.cargo.iter().copied()).collect();
        let cargo = self.world.cargo(unit).map(|thing| {
            scenario.copies(scenario.original_thing(thing)).skip(1).find(|&copy| taken.insert(copy))
        });
        Some((traveller, Passenger::of(&self.world[unit], cargo.collect::<Option<_>>()?)))
    }

    /// Plans the arrival for a take's departure in the tick that has just led to this world.
    pub(super) fn arrival(
        self,
        take: &StoredTake,
        kind: WarpKind,
        from: Vec3,
    ) -> Result<Arrival, WarpRefusal> {
        let scenario = self.shared.scenario();
        let world = self.world;
        let unit = take.unit;
        let departs = world.tick - 1;
        if let Some(refusal) = self.refusal(unit, kind, departs) {
            return Err(refusal);
        }
        let warp = Warp {
            unit,
            means: kind,
            sets_out: take.start,
            departs,
            from,
            arrives: self.furthest_back(kind, departs),
            to: from,
            traveller: None,
            gathered: world.gathered(scenario, scenario.team(unit)),
        };
        Ok(match kind {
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

    /// A shot that flies backwards in time arrives where it first meets something on its way.
    fn traced(self, warp: Warp, weapon: WeaponId) -> Warp {
        let history = &self.shared.history;
        let scenario = &history.scenario;
        let mut shooter = self.world[warp.unit].clone();
        shooter.position = warp.from;
        let mut tracer =
            Tracer::new(scenario, &shooter, scenario.weapon(weapon), (warp.departs, warp.arrives));
        let mut world = history.best_start(None, warp.arrives);
        let mut stepper = Stepper::default();
        while world.tick < warp.departs {
            tracer.look_at(&world);
            history.tracks.play(&mut stepper, scenario, &mut world);
        }
        let (arrives, to) = tracer.end();
        Warp { arrives, to, ..warp }
    }
}
