//! Checks that a world, a take or an event is one that its scenario could have produced.

use super::*;
use crate::sim::intent::{Presses, RecordedCargoAction};
use crate::sim::take::SAMPLE_TICKS;
use crate::sim::{
    CargoVerb, Duty, Event, EventKind, Note, Order, Profile, Projectile, Scenario, Sling, Tactic,
    Take, Task, Thing, Tick, Unit, UnitId, Weapon, WeaponId, World,
};

/// This limit is far more than the solver gives, and far too little for a sum to overflow.
const MOST_WEIGHT: f32 = 1e12;

/// Only gravity adds to a shot's speed.
fn fastest(weapon: &Weapon) -> f32 {
    weapon.speed_mps * 1.01 + if weapon.gravity() > 0.0 { FASTEST_MPS } else { 0.0 }
}

impl Scenario {
    pub fn check_world(&self, world: &World) -> Checked {
        let tick = world.tick.0;
        require!(world.tick <= Tick::LAST, "tick {tick} is later than any battle runs");
        require!(
            world.units.iter().map(|unit| unit.id).eq(self.ids())
                && world.objectives.len() == self.objectives.len()
                && world.points.len() == self.points.len()
                && world.things.len() == self.things.len()
                && world.triggers.len() == self.triggers.len(),
            "the world at tick {tick} is not of this mission"
        );
        require!(
            world
                .units
                .iter()
                .all(|unit| self.is_sound(unit) && self.has_sound_ghost(unit, world.tick)),
            "a unit at tick {tick} has an impossible value"
        );
        require!(
            world.projectiles.iter().all(|shot| self.could_fly(shot, world.tick)),
            "a projectile at tick {tick} has an impossible value"
        );
        let is_sound = |state: &Thing| {
            state.whereabouts.holder().iter().chain(&state.came_from).all(|&id| self.has(id))
                && is_sane(state.position)
                && state.velocity.length() <= FASTEST_MPS
        };
        require!(
            world.things.iter().all(is_sound)
                && world.cargo_actions.iter().all(|recorded| self.could_do(recorded)),
            "a thing at tick {tick} has an impossible value"
        );
        let can_be_done = |duty: &Duty| {
            self.has(duty.unit)
                && self.kind(duty.unit).is_vehicle()
                && self.is_a_task(duty.task)
                && SHARE.contains(&duty.pace)
                && is_sane(duty.spot)
                && is_sane(duty.offset.extend(0.0))
        };
        require!(
            world.duties.is_sorted_by_key(|duty| duty.unit) && world.duties.iter().all(can_be_done),
            "an order at tick {tick} has an impossible value"
        );
        require!(self.has_sound_warps(world), "a warp at tick {tick} has an impossible value");
        require!(
            world.craters.is_sound(self.units.len(), tick),
            "a crater at tick {tick} has an impossible value"
        );
        self.check_profiles(&world.training.profiles)
    }

    fn could_fly(&self, shot: &Projectile, now: Tick) -> bool {
        self.has(shot.shooter)
            && shot.target.is_none_or(|id| self.has(id))
            && usize::from(shot.weapon.0) < self.tuning.weapons.len()
            && shot.fired <= now
            && is_sane(shot.position)
            && shot.decoy.is_none_or(is_sane)
            && shot.velocity.length() <= fastest(self.weapon(shot.weapon))
    }

    fn has_sound_ghost(&self, unit: &Unit, now: Tick) -> bool {
        unit.ghost.as_ref().is_none_or(|ghost| {
            let body = &ghost.body;
            unit.is_destroyed()
                && body.id == unit.id
                && body.is_alive()
                && body.is_safe(Tick::LAST - 1)
                && body.ghost.is_none()
                && self.is_sound(body)
                && ghost
                    .shots
                    .iter()
                    .all(|shot| shot.shooter == unit.id && self.could_fly(shot, now))
                && ghost.harm.iter().all(|&(id, _)| self.has(id))
        })
    }

    /// Whether a unit has a hook or a cable in this slot, and the partner exists.
    fn could_link(&self, id: UnitId, slot: u8, partner: Option<UnitId>) -> bool {
        self.weapon_of(id, slot).is_some_and(Weapon::makes_links)
            && partner.is_none_or(|partner| self.has(partner))
    }

    fn has_sound_links(&self, unit: &Unit) -> bool {
        let is_known = |weapon: WeaponId| usize::from(weapon.0) < self.tuning.weapons.len();
        let is_sound_sling = |sling| match sling {
            Sling::Hooked { by, weapon } => self.has(by) && is_known(weapon),
            Sling::Falling { weapon } => is_known(weapon),
            Sling::Landed => true,
        };
        unit.link.is_none_or(|link| self.could_link(unit.id, link.slot, Some(link.partner)))
            && unit.owed_link.is_none_or(|it| self.could_link(unit.id, it.slot, it.partner))
            && unit.sling.is_none_or(|sling| unit.is_alive() && is_sound_sling(sling))
    }

    pub(super) fn check_profiles(&self, profiles: &[Profile]) -> Checked {
        let is_sound = |Profile { vehicle, weights, .. }: &Profile| {
            vehicle.is_none_or(|id| self.has(id))
                && weights.len() <= MAX_ROWS
                && weights.iter().all(|weight| weight.amount.abs() <= MOST_WEIGHT)
        };
        require!(
            profiles.len() <= 3 * MAX_UNITS && profiles.iter().all(is_sound),
            "a doctrine has an impossible weight"
        );
        Ok(())
    }

    pub fn check_note(&self, note: &Note) -> Checked {
        match note {
            Note::Order(order) => self.check_order(order),
            Note::Lesson(lesson) => self.check_profiles(&lesson.training.profiles),
            Note::Arrival(_) => Err(Invalid("an arrival has no take".into())),
        }
    }

    fn is_a_task(&self, task: Task) -> bool {
        match task {
            Task::Move(spot) => self.is_a_spot(spot),
            other => other.unit().is_none_or(|id| self.has(id)),
        }
    }

    pub fn check_order(&self, Order { vehicles, task, .. }: &Order) -> Checked {
        require!(
            !vehicles.is_empty()
                && vehicles.is_sorted_by(|a, b| a < b)
                && vehicles.iter().all(|&id| self.has(id)),
            "an order needs a vehicle"
        );
        require!(self.is_a_task(*task), "that is off the map");
        for &id in vehicles {
            let unit = self.placement(id);
            let is_ours = |other| self.team(other) == self.team(id);
            require!(self.kind(id).is_vehicle() && !unit.convoy, "{} takes no orders", unit.label);
            match *task {
                Task::Attack(other) => {
                    require!(!is_ours(other), "only an enemy can be attacked");
                }
                Task::Escort(other) => {
                    require!(is_ours(other) && other != id, "only another friend can be escorted");
                }
                Task::Move(_) | Task::Hold => {}
            }
        }
        Ok(())
    }

    fn could_do(
        &self,
        RecordedCargoAction { pilot, cargo_action, holder, at, .. }: &RecordedCargoAction,
    ) -> bool {
        let receiver = if let CargoVerb::Give(to) = cargo_action.verb { to } else { *pilot };
        [*pilot, receiver].iter().chain(holder).all(|&id| self.has(id))
            && self.has_thing(cargo_action.thing)
            && is_sane(*at)
    }

    fn is_sound(&self, unit: &Unit) -> bool {
        let leader = if let Tactic::Follow(id) = unit.plan.tactic { Some(id) } else { None };
        let attackers = [unit.hurt, unit.heavy_blow, unit.drawn_by].map(|it| it.map(|(_, id)| id));
        let others = [leader, unit.plan.target, unit.lock.map(|lock| lock.target)];
        let motions = [unit.velocity, unit.acceleration, unit.plan.velocity];
        others.into_iter().chain(attackers).flatten().all(|id| self.has(id))
            && self.has_sound_links(unit)
            && is_sane(unit.position)
            && motions.iter().all(|motion| motion.length() <= FASTEST_MPS)
            && unit.plan.corner.iter().chain(&unit.plan.post).all(|at| is_sane(at.extend(0.0)))
            && unit.plan.passage.is_none_or(|passage| is_sane(passage.next))
            && is_heading(unit.heading)
            && unit.turn_rate.abs() <= 100.0
            && unit.health <= self.placement(unit.id).health
            && usize::from(unit.plan.waypoint) < self.placement(unit.id).route.len()
    }

    pub fn check_take(&self, take: &Take) -> Checked {
        let length = take.controls.len();
        require!(self.has(take.unit), "a take is of an unknown unit");
        require!(length > 0 && take.span().end <= Tick::LAST, "a take has an impossible length");
        require!(
            take.route.len() == length.div_ceil(SAMPLE_TICKS as usize),
            "a take's route does not match its length"
        );
        require!(
            take.shots.is_sorted_by(|a, b| a.tick < b.tick)
                && take.shots.iter().all(
                    |s| take.span().contains(&s.tick) && s.target.is_none_or(|id| self.has(id))
                ),
            "a take has an impossible shot"
        );
        require!(
            take.presses.iter().all(Presses::is_in_order) && take.resumes.is_sorted(),
            "a take's presses are out of order"
        );
        require!(
            take.cargo_actions.is_sorted_by(|a, b| a.tick < b.tick)
                && take
                    .cargo_actions
                    .iter()
                    .all(|recorded| recorded.pilot == take.unit && self.could_do(recorded)),
            "a take has an impossible cargo action"
        );
        require!(
            take.breaches.is_sorted()
                && take.deaths.len() <= MAX_ROWS
                && take.deaths.iter().all(|tick| take.span().contains(tick)),
            "a take has an impossible death"
        );
        require!(
            take.link_presses.is_sorted_by(|a, b| a.tick < b.tick)
                && take
                    .link_presses
                    .iter()
                    .all(|it| self.could_link(take.unit, it.slot, it.partner) && is_sane(it.at)),
            "a take has an impossible press of a hook or a cable"
        );
        require!(
            take.arrivals.iter().all(|it| self.is_an_arrival(it) && it.warp.unit == take.unit),
            "a take has an impossible arrival"
        );
        Ok(())
    }

    /// Only lasting events are ever stored.
    pub fn check_event(&self, event: &Event) -> Checked {
        let sound = match event.what {
            EventKind::Destroyed { by, target, at, velocity, heading, .. } => {
                self.has(by)
                    && self.has(target)
                    && is_sane(at)
                    && is_sane(velocity)
                    && is_heading(heading)
            }
            EventKind::Redeployed { unit }
            | EventKind::PilotChanged { unit, .. }
            | EventKind::PurposeLost { unit } => self.has(unit),
            EventKind::Objective { number, .. } => usize::from(number) < self.objectives.len(),
            EventKind::Passed { thing, from, to, at } => {
                self.has_thing(thing)
                    && is_sane(at)
                    && from.iter().chain(&to.holder()).all(|&id| self.has(id))
            }
            EventKind::Found { thing, by } => self.has_thing(thing) && self.has(by),
            EventKind::Triggered { number } => usize::from(number) < self.triggers.len(),
            EventKind::Arrived { warp } | EventKind::Departed { warp } => self.is_a_warp(&warp),
            EventKind::Paradox { warp, faded } => {
                self.is_a_warp(&warp) && faded.is_none_or(|id| self.has(id))
            }
            EventKind::Refuelled { by, token } => {
                self.has(by) && usize::from(token) < self.time.tokens.len()
            }
            EventKind::Claimed { point, .. } => usize::from(point) < self.points.len(),
            EventKind::Rescued { unit, at } => self.has(unit) && is_sane(at),
            EventKind::Chord { by, with, target, at } => {
                [by, with, target].into_iter().all(|id| self.has(id)) && is_sane(at)
            }
            EventKind::Hooked { by, load } => self.has(by) && self.has(load),
            other => other.is_lasting(),
        };
        require!(sound, "the journal has an impossible entry at tick {}", event.tick.0);
        Ok(())
    }
}
