//! Plays one tick for a player, and records it if they are at the controls.

use std::sync::Arc;

use super::Interpreter;
use crate::battle::play_log::Purpose;
use crate::battle::{Phase, Refusal, Seat, TurnRefusal, WarpPlanner};
use crate::sim::{CargoAction, Controls, Event, EventKind, Take, Tick, UnitId};
use crate::timeline::{Edit, Record, RecordId};

/// A loop that is lost runs on this long before it wraps, so that the player sees why.
const AFTER_LOSS_TICKS: u32 = 90;

impl Interpreter<'_> {
    pub(super) fn step(
        &mut self,
        controls: Option<Controls>,
        cargo_action: Option<CargoAction>,
    ) -> Result<(), Refusal> {
        self.check_step(controls, cargo_action)?;
        self.player.playhead.close_preview();

        let ghost = self.seated_ghost().filter(|_| controls.is_some_and(|it| it.ghost));
        let vehicle = self.living_vehicle().or(ghost);
        let pilot = vehicle.zip(controls);
        let take = pilot.map(|(id, controls)| self.record(id, controls, cargo_action));
        let events = self.player.playhead.step(&mut self.shared.history).to_vec();

        let world = self.player.world();
        // A vehicle that has redeployed is another life, which needs another take.
        let lives_on = |id: UnitId| {
            world[id].is_alive() && ghost.is_none() && !events.iter().any(|it| it.destroys(id))
        };
        let survivor = vehicle.filter(|&id| lives_on(id) || world[id].ghost.is_some());
        let seat = vehicle.map_or(self.player.seat, |id| Seat::Vehicle(world.latest_self(id)));
        self.player.recording = take.filter(|_| survivor.is_some());
        self.player.seat = seat;
        self.player.events = events;

        let came_through = match self.player.recording.zip(vehicle) {
            Some((take, id)) => self.answer_departure(take, id),
            None => false,
        };
        self.wrap_if_due();
        self.end_turn_if_due(came_through)
    }

    fn check_step(
        &mut self,
        controls: Option<Controls>,
        cargo_action: Option<CargoAction>,
    ) -> Result<(), Refusal> {
        let now = self.player.present();
        if now >= Tick::LAST {
            return Err(Refusal::OutOfTime);
        }
        let seated = self.player.seat.vehicle();
        if controls.is_some() && seated.is_some_and(|id| self.is_claimed(id, now)) {
            return Err(Refusal::Claimed);
        }
        let is_theirs = |id| self.shared.scenario().team(id) != self.player.team;
        if controls.is_some()
            && self.shared.rounds_left().is_some()
            && seated.is_some_and(is_theirs)
        {
            return Err(TurnRefusal::NotYours.into());
        }
        self.settle_present();
        if let Some(action) = cargo_action {
            let pilot = self.living_vehicle().ok_or(Refusal::NoPilot)?;
            action.check(self.shared.scenario(), self.player.world(), pilot)?;
        }
        Ok(())
    }

    fn living_vehicle(&self) -> Option<UnitId> {
        self.player.seat.vehicle().filter(|&id| self.player.world()[id].is_alive())
    }

    fn seated_ghost(&self) -> Option<UnitId> {
        self.player.seat.vehicle().filter(|&id| self.player.world()[id].ghost.is_some())
    }

    /// Whether another player has recorded this vehicle at this tick.
    fn is_claimed(&self, unit: UnitId, tick: Tick) -> bool {
        self.others.iter().any(|other| {
            let mut layers = self.shared.history.tracks.layers(unit, tick);
            layers.any(|(_, take)| take.id.author == other.id)
        })
    }

    /// Writes the tick that is about to be played into the running take, or into a new one.
    fn record(
        &mut self,
        unit: UnitId,
        controls: Controls,
        action: Option<CargoAction>,
    ) -> RecordId {
        let id = match self.player.recording {
            Some(id) => {
                let edit = Edit::Extend(id, self.player.world(), controls);
                let changed = self.shared.history.change(edit);
                self.outdate(changed);
                self.shared.play_log.extend_take(unit);
                id
            }
            None => {
                self.shelve_undone();
                let take = Take::begin(self.shared.scenario(), self.player.world(), unit, controls);
                self.shared.play_log.note_take(unit, self.player.present());
                self.add(Record::Take(Arc::new(take)))
            }
        };
        if let Some(action) = action {
            let edit = Edit::AddCargoAction(id, self.player.world(), action);
            let changed = self.shared.history.change(edit);
            self.outdate(changed);
        }
        id
    }

    /// If the pilot departed in the tick just played, adds the arrival and turns the `Fizzled`
    /// event into `Departed`. Only a live departure gets an arrival, so watching the past again
    /// never changes it. Returns whether the player went through a wormhole.
    fn answer_departure(&mut self, take: RecordId, pilot: UnitId) -> bool {
        let unanswered = |(place, event): (usize, &Event)| match event.what {
            EventKind::Fizzled { unit, means, at } if unit == pilot => Some((place, means, at)),
            _ => None,
        };
        // Only one departure a tick is answered. It is the last, as a vehicle leaves after its shot.
        let mut events = self.player.events.iter().enumerate().rev();
        let Some((place, kind, from)) = events.find_map(unanswered) else { return false };
        let planner = WarpPlanner::new(self.shared, self.player.world());
        let stored = self.shared.history.tracks.take(take).expect("the take is being recorded");
        let Ok(arrival) = planner.arrival(stored, kind, from) else { return false };

        let warp = arrival.warp;
        self.player.events[place].what = EventKind::Departed { warp };
        self.change(Edit::AddArrival(take, arrival));
        let Some(traveller) = warp.traveller else { return false };
        let left = self.player.present();
        self.carry_back(warp.arrives + 1, Seat::Vehicle(traveller), Purpose::Wormhole);
        if self.shared.turns().is_none() {
            self.player.notebook.way_back = Some((left, Some(traveller)));
        }
        true
    }

    /// At a loop's end or soon after a loss, unless the battle is won, the player goes to its start in
    /// the next vehicle.
    fn wrap_if_due(&mut self) {
        let Some(end) = self.shared.scenario().wraps_at() else { return };
        let after_outcome = self.player.world().outcome.map(|(_, tick)| tick + AFTER_LOSS_TICKS);
        if self.player.present() < after_outcome.map_or(end, |tick| tick.min(end)) {
            return;
        }
        self.settle_present();
        if self.player.world().won_at().is_some() {
            return;
        }
        let scenario = self.shared.scenario();
        let seated = self.player.seat.vehicle().map(|id| scenario.original(id));
        let ready = || scenario.squad().filter(|&id| !scenario.placement(id).is_reserve());
        let next = ready().find(|&id| Some(id) > seated).or_else(|| ready().next());
        self.carry_back(self.shared.earliest(), next.into(), Purpose::Wrapped);
        self.player.notebook.way_back = None;
    }

    /// Ends the turn if its take has ended or has no room left. After a wormhole, the traveller
    /// goes on with the rest of the turn.
    fn end_turn_if_due(&mut self, came_through: bool) -> Result<(), Refusal> {
        let Some(turns) = self.shared.turns() else { return Ok(()) };
        let has_room = |id| turns.room(id, self.player.present()) > 0;
        let goes_on = (self.player.recording.is_some() || came_through)
            && self.player.seat.vehicle().is_some_and(has_room);
        if turns.phase() == Phase::Running && !goes_on { self.end_turn() } else { Ok(()) }
    }
}
