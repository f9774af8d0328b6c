//! Bombs fall, sink and lie still until any vehicle of their team sets them off.

use glam::Vec3;

use super::blasts;
use super::projectiles::meet_surface;
use crate::ground::Ground;
use crate::sim::grid::Grid;
use crate::sim::{DT, Event, Projectile, Scenario, Surface, Team, World, ticks};

/// Moves a bomb, whose fall has already been added to its velocity.
pub fn settle(ground: Ground, bomb: &mut Projectile, sink_mps: f32, hangs_m: f32) {
    let from = bomb.position;
    let afloat = from.y > 0.0;
    // Water drags the bomb's velocity towards a steady sinking.
    if !afloat {
        bomb.velocity = bomb.velocity.lerp(Vec3::NEG_Y * sink_mps, 0.25);
    }
    let to = from + bomb.velocity * DT;
    let landed = match afloat {
        true => {
            meet_surface(ground, from, to).filter(|&(_, on)| on == Surface::Ground).map(|met| met.0)
        }
        false => ground.cast(from, to),
    };
    bomb.position = from.lerp(to, landed.unwrap_or(1.0));
    if landed.is_some() || bomb.position.y < -hangs_m {
        bomb.velocity = Vec3::ZERO;
    }
}

impl World {
    /// The bombs that a team's detonator would set off.
    pub fn armed_bombs<'a>(
        &'a self,
        scenario: &'a Scenario,
        team: Team,
    ) -> impl Iterator<Item = &'a Projectile> {
        self.projectiles.iter().filter(move |shot| is_armed(scenario, self, shot, team))
    }
}

fn is_armed(scenario: &Scenario, world: &World, shot: &Projectile, team: Team) -> bool {
    scenario.weapon(shot.weapon).is_dropped()
        && scenario.team(shot.shooter) == team
        && world.tick.since(shot.fired) >= ticks(scenario.tuning.ordnance.arming_s)
}

pub fn detonate(
    scenario: &Scenario,
    world: &mut World,
    team: Team,
    grid: &Grid,
    events: &mut Vec<Event>,
) {
    let mut shots = std::mem::take(&mut world.projectiles);
    shots.retain(|bomb| {
        if !is_armed(scenario, world, bomb, team) {
            return true;
        }
        let on = match bomb.position.y {
            ..=0.0 => Surface::Water,
            _ if bomb.is_at_rest() => Surface::Ground,
            _ => Surface::Air,
        };
        blasts::burst(scenario, world, grid, bomb, (on, None), events);
        false
    });
    world.projectiles = shots;
}

impl Projectile {
    pub fn is_at_rest(&self) -> bool {
        self.velocity == Vec3::ZERO
    }
}
