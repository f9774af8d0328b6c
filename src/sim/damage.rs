//! The one place where health goes down.

use glam::Vec3;

use super::{Event, EventKind, Ghost, Tick, Unit, UnitId};

pub fn deal(unit: &mut Unit, amount: u16, by: UnitId, now: Tick, events: &mut Vec<Event>) {
    if unit.is_safe(now) {
        return;
    }
    unit.health = unit.health.saturating_sub(amount);
    unit.hurt = Some((now, by));
    if unit.is_alive() {
        return;
    }
    let Unit { id: target, position: at, velocity, heading, .. } = *unit;
    events.push(
        EventKind::Destroyed { by, target, at, velocity, heading, aim: unit.controls.aim }.at(now),
    );
    unit.ghost = Ghost::leaving(unit);
    unit.velocity = Vec3::ZERO;
    unit.acceleration = Vec3::ZERO;
    unit.turn_rate = 0.0;
    unit.controls = unit.controls.released();
    unit.lock = None;
    unit.link = None;
    unit.owed_link = None;
    unit.sling = None;
}
