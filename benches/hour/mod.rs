//! The long sandbox battle that the benchmarks of history record.

mod sandbox;

use glam::{Vec3, Vec3Swizzles};
use overdub::internals::*;
pub use sandbox::{MINUTE, sandbox};

pub const HOUR: u32 = 60 * MINUTE;

/// Records one tick: chases the nearest enemy with an aim that never rests, and changes vehicle
/// every half minute and on being destroyed.
pub fn record_a_tick(battle: &mut Battle) -> anyhow::Result<()> {
    let dead = battle.seat().vehicle().is_none_or(|id| !battle.shown()[id].is_alive());
    if let Some(next) =
        battle.next_vehicle().filter(|_| dead || battle.present().0.is_multiple_of(MINUTE / 2))
    {
        battle.apply(Command::Switch(Seat::Vehicle(next)))?;
    }
    let (scenario, world) = (battle.scenario(), battle.shown());
    let controls = battle.seat().vehicle().map(|id| {
        let (me, seconds) = (&world[id], world.tick.seconds());
        let enemies = world.living().filter(|unit| scenario.team(unit.id) != scenario.team(id));
        let lines = enemies.map(|enemy| enemy.position - me.position);
        let line = lines.min_by_key(|line| line.length() as u32).unwrap_or(Vec3::Z);
        let tremor =
            Vec3::new((seconds * 5.1).sin(), (seconds * 3.7).sin(), (seconds * 4.3).cos()) * 6.0;
        let floor_m = scenario.terrain.peak_near((me.position + me.velocity * 2.0).xz());
        let axes = Vec3::new(
            seconds.sin(),
            (floor_m + 70.0 - me.position.y) * 0.05,
            line.length() / 200.0 - 1.0,
        );
        Controls {
            aim: Aim::along(line + tremor),
            fire: line.length() < 450.0,
            ..Controls::default()
        }
        .moving(axes)
    });
    battle.apply(Command::Step(controls))?;
    Ok(())
}
