//! The time bomb and the tachyon missile. Each simply bursts where it arrives.

use glam::Vec3;

use super::Warp;
use crate::sim::grid::{Best, Grid};
use crate::sim::weapons::blasts;
use crate::sim::weapons::projectiles::{enter_sphere, meet_surface};
use crate::sim::{
    DT, Delivery, Event, EventKind, Projectile, Scenario, Surface, Team, Tick, Unit, Weapon,
    WeaponId, World,
};

pub fn burst(
    scenario: &Scenario,
    world: &mut World,
    warp: &Warp,
    weapon: WeaponId,
    grid: &Grid,
    events: &mut Vec<Event>,
) {
    let (by, at, now) = (warp.unit, warp.to, world.tick);
    let shot = Projectile {
        shooter: by,
        fired: now,
        weapon,
        position: at,
        is_from_a_take: true,
        ..Projectile::default()
    };
    let ground_m = scenario.ground(world).surface(at);
    let below = Surface::at_height(ground_m);
    let is_aloft = at.y > ground_m + 8.0;
    let on = if is_aloft { Surface::Air } else { below };
    blasts::burst(scenario, world, grid, &shot, (on, None), events);
    if is_aloft && scenario.weapon(weapon).delivery != Delivery::Backwards {
        events.push(EventKind::Burst { by, weapon, at: at.with_y(ground_m), on: below }.at(now));
    }
}

/// Follows a tachyon missile's path through the worlds of the past, which it is shown oldest first.
pub struct Tracer<'a> {
    scenario: &'a Scenario,
    weapon: &'a Weapon,
    enemy: Team,
    fired: Tick,
    from: Vec3,
    /// The missile's displacement for each tick that it goes back.
    step: Vec3,
    /// The latest impact found so far. The missile flies back in time, so it meets that one first.
    end: (Tick, Vec3),
}

impl<'a> Tracer<'a> {
    /// Starts a trace. The missile ends in the air at `earliest` unless it hits something.
    pub fn new(
        scenario: &'a Scenario,
        shooter: &Unit,
        weapon: &'a Weapon,
        (fired, earliest): (Tick, Tick),
    ) -> Self {
        let from = shooter.position;
        let step = shooter.controls.aim.direction() * weapon.speed_mps * DT;
        let end = (earliest, from + step * fired.since(earliest) as f32);
        Self { scenario, weapon, enemy: scenario.team(shooter.id).enemy(), fired, from, step, end }
    }

    pub fn look_at(&mut self, world: &World) {
        let Self { scenario, weapon, step, .. } = *self;
        if world.tick < self.end.0 || world.tick >= self.fired {
            return;
        }
        let start = self.from + step * (self.fired.since(world.tick) - 1) as f32;
        let mut first = Best::default();
        for unit in world
            .living()
            .filter(|it| scenario.team(it.id) == self.enemy && weapon.can_harm(scenario, it))
        {
            // The missile has a proximity fuse, so a near miss counts as a hit.
            let radius_m = scenario.kind(unit.id).radius_m + weapon.blast_m.unwrap_or(0.0) * 0.3;
            if let Some(along) = enter_sphere(start - unit.position, step, radius_m) {
                first.offer(along, unit.id);
            }
        }
        let struck = first.id().map(|id| world[id].position);
        let landed = meet_surface(scenario.ground(world), start, start + step)
            .map(|(along, _)| start + step * along);
        if let Some(at) = struck.or(landed) {
            self.end = (world.tick, at);
        }
    }

    pub fn end(&self) -> (Tick, Vec3) {
        self.end
    }
}
