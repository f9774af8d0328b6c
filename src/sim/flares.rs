//! Flares, which under water are noisemakers. While they burn no lock holds, and seekers go for
//! them.

use super::{Event, EventKind, Scenario, Tick, Unit, ticks};

impl Unit {
    pub fn is_flaring(&self, scenario: &Scenario, now: Tick) -> bool {
        let lit = self.flared.zip(scenario.kind(self.id).flares.as_ref());
        lit.is_some_and(|(tick, flares)| now.since(tick) < ticks(flares.burn_s))
    }

    /// The reload's progress from 0 to 1, where 1 is ready to fire. `None` if the unit has no
    /// flares.
    pub fn flares_loaded(&self, scenario: &Scenario, now: Tick) -> Option<f32> {
        let reload = ticks(scenario.kind(self.id).flares.as_ref()?.reload_s);
        Some(self.flared.map_or(1.0, |tick| now.since(tick).min(reload) as f32 / reload as f32))
    }
}

pub fn fire(scenario: &Scenario, unit: &mut Unit, now: Tick, events: &mut Vec<Event>) {
    if unit.flares_loaded(scenario, now) == Some(1.0) {
        unit.flared = Some(now);
        let (at, velocity) = (unit.position, unit.velocity);
        events.push(EventKind::Flared { unit: unit.id, at, velocity }.at(now));
    }
}
