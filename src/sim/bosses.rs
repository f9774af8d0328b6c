//! A boss is a machine made of several units. Its *frame* is what nothing harms, and its other *parts*
//! ride on that and come off one by one. When the last is gone, the frame breaks up.

use glam::{Vec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::check::{Checked, ranges};
use super::{DT, Event, EventKind, Scenario, Unit, UnitId, World, damage, turn_between};

/// A part that a trigger deploys rises out of its boss at this speed.
const RISING_MPS: f32 = 16.0;
/// A frame breaks up at one piece in this many ticks.
const BREAKING_TICKS: u32 = 14;

/// How the middle of a boss moves. It goes straight along its route, and stops at the end.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boss {
    pub speed_mps: f32,
    pub spin_dps: f32,
}

impl Boss {
    pub(super) fn check(&self) -> Checked {
        ranges!(self; speed_mps in 0.0..=30.0, spin_dps in -30.0..=30.0);
        Ok(())
    }
}

impl Scenario {
    /// Whether the unit is a piece of a boss that only holds the rest together.
    pub fn is_frame(&self, id: UnitId) -> bool {
        self.kind(id).frame
    }

    pub fn parts_of(&self, boss: UnitId) -> impl Iterator<Item = UnitId> {
        let parts = self.roster().parts.iter().copied();
        parts.filter(move |&id| self.placement(id).part_of == Some(boss))
    }
}

pub fn run(scenario: &Scenario, world: &mut World, events: &mut Vec<Event>) {
    for &boss in &scenario.roster().bosses {
        if !world[boss].is_alive() {
            continue;
        }
        advance(scenario, &mut world[boss]);
        for part in scenario.parts_of(boss) {
            let is_new = events.iter().any(|it| it.what == EventKind::Redeployed { unit: part });
            if world[part].is_alive() || world[part].is_waiting() {
                carry(scenario, world, boss, part, is_new);
            }
        }
        break_up(scenario, world, boss, events);
    }
}

fn advance(scenario: &Scenario, unit: &mut Unit) {
    let Some(boss) = &scenario.kind(unit.id).boss else { return };
    let route = &scenario.placement(unit.id).route;
    let gap = route[usize::from(unit.plan.waypoint)] - unit.position.xz();
    if gap.length() < 1.0 && usize::from(unit.plan.waypoint) + 1 < route.len() {
        unit.plan.waypoint += 1;
    }
    unit.velocity = (gap / DT).clamp_length_max(boss.speed_mps).extend(0.0).xzy();
    unit.position += unit.velocity * DT;
    unit.turn_rate = boss.spin_dps.to_radians();
    unit.heading = turn_between(0.0, unit.heading + unit.turn_rate * DT);
}

/// Keeps a part where the mission placed it on its boss.
fn carry(scenario: &Scenario, world: &mut World, boss: UnitId, id: UnitId, is_new: bool) {
    let Unit { position, velocity, heading, turn_rate, .. } = world[boss];
    let (frame, placement) = (scenario.placement(boss), scenario.placement(id));
    let turned = turn_between(frame.heading, heading);
    let arm = Vec2::from_angle(turned).rotate((placement.position - frame.position).xz());
    let part = &mut world[id];
    let height_m = match is_new && placement.waits {
        true => position.y - scenario.kind(id).radius_m,
        false => part.position.y,
    };
    let height_m = placement.position.y.min(height_m + RISING_MPS * DT);
    part.position = (position.xz() + arm).extend(height_m).xzy();
    part.velocity = velocity + (arm.perp() * turn_rate).extend(0.0).xzy();
    // A plate turns by its own rule.
    if scenario.kind(id).plate.is_none() {
        part.heading = turn_between(0.0, placement.heading + turned);
    }
}

fn break_up(scenario: &Scenario, world: &mut World, boss: UnitId, events: &mut Vec<Event>) {
    let working = || scenario.parts_of(boss).filter(|&id| !scenario.is_frame(id));
    if !world.tick.0.is_multiple_of(BREAKING_TICKS) || working().any(|id| !world[id].is_destroyed())
    {
        return;
    }
    let Some((_, by)) = working().filter_map(|id| world[id].hurt).max() else { return };
    let piece = scenario.parts_of(boss).find(|&id| world[id].is_alive()).unwrap_or(boss);
    let now = world.tick;
    damage::deal(&mut world[piece], u16::MAX, by, now, events);
}
