//! Heavy blows from two takes that land on one target together break its armour for good.

use crate::sim::{Event, EventKind, Projectile, Scenario, Tick, Unit, Weapon, ticks};

impl Weapon {
    /// Whether a hit by this weapon can be part of a chord. A gun or a laser has no blast.
    pub fn is_heavy(&self) -> bool {
        self.blast_m.is_some()
    }
}

/// Notes a blow on its target, and rings a chord if it answers another vehicle's.
pub fn ring(
    scenario: &Scenario,
    target: &mut Unit,
    shot: &Projectile,
    now: Tick,
    events: &mut Vec<Event>,
) {
    let window_ticks = ticks(scenario.tuning.moves.chord_s);
    if window_ticks == 0 || !shot.is_from_a_take || !scenario.weapon(shot.weapon).is_heavy() {
        return;
    }
    let by = shot.shooter;
    let answered = target.heavy_blow.replace((now, by));
    if let Some((tick, with)) = answered
        && with != by
        && now.since(tick) <= window_ticks
    {
        target.heavy_blow = None;
        target.is_cracked = true;
        events.push(EventKind::Chord { by, with, target: target.id, at: target.position }.at(now));
    }
}
