//! A thing falls, floats or sinks; is winched aboard; or swings on a helicopter's rope.

use glam::{Vec3, Vec3Swizzles};

use super::{RESTS_M, Thing, ThingKind, Whereabouts};
use crate::ground::Ground;
use crate::sim::{DT, Scenario, ThingId, Unit, World};

const FASTEST_MPS: f32 = 200.0;
/// A helicopter's loads hang this far below each other.
const SPACING_M: f32 = 4.0;
/// A floating thing rides this high above the sea.
const AFLOAT_M: f32 = 1.2;

/// Where a thing would come to rest under a point.
pub fn resting_place(ground: Ground, sort: ThingKind, at: Vec3) -> Vec3 {
    let ground_m = ground.floor(at) + RESTS_M;
    let floats = sort != ThingKind::Relic && ground_m < AFLOAT_M;
    at.with_y(if floats { AFLOAT_M } else { ground_m })
}

/// The thing's state one tick later. Its holder must have moved already.
pub fn moved(scenario: &Scenario, world: &World, id: ThingId) -> Thing {
    let (state, sort) = (world[id], scenario.thing(id).sort);
    let ground = scenario.ground(world);
    let position = match state.whereabouts {
        Whereabouts::Held(by) if scenario.kind(by).motion.flies() && sort.hangs() => {
            let hangs = |other: &ThingId| *other < id && scenario.thing(*other).sort.hangs();
            let above = world.cargo(by).filter(hangs).count() as f32;
            swung(
                scenario,
                ground,
                &state,
                &world[by],
                scenario.tuning.cargo.rope_m + above * SPACING_M,
            )
        }
        Whereabouts::Held(by) => {
            let holder = &world[by];
            let length_m = paid_out(scenario, &state, &world[by], 0.0);
            let position = holder.position + offset(&state, holder).clamp_length_max(length_m);
            return Thing { position, velocity: holder.velocity, ..state };
        }
        Whereabouts::Loose => return fallen(scenario, ground, state, sort),
        Whereabouts::Used | Whereabouts::Delivered | Whereabouts::Absent => return state,
    };
    let velocity = ((position - state.position) / DT).clamp_length_max(FASTEST_MPS);
    Thing { position, velocity, ..state }
}

/// The thing's offset from its holder, as it was a tick ago.
fn offset(state: &Thing, holder: &Unit) -> Vec3 {
    state.position - (holder.position - holder.velocity * DT)
}

/// The length of the rope, which the winch shortens to `least_m`.
fn paid_out(scenario: &Scenario, state: &Thing, holder: &Unit, least_m: f32) -> f32 {
    let length_m = offset(state, holder).length();
    let wound_m = length_m - (scenario.tuning.cargo.winch_mps + length_m * 0.2) * DT;
    if wound_m > least_m { wound_m } else { least_m }
}

/// Moves a hanging load as a pendulum: the load falls freely, and is then put back within the
/// rope's reach.
fn swung(scenario: &Scenario, ground: Ground, state: &Thing, holder: &Unit, rope_m: f32) -> Vec3 {
    let tuning = &scenario.tuning.cargo;
    let drag = (state.velocity * 0.3 + state.velocity - holder.velocity) * tuning.sway_hz;
    let free = state.position + (state.velocity - (drag + Vec3::Y * tuning.gravity_mps2) * DT) * DT;
    let length_m = paid_out(scenario, state, holder, rope_m);
    let hung = holder.position + (free - holder.position).clamp_length_max(length_m);
    let hung = short_of_walls(ground, holder.position, hung);
    let lowest = resting_place(ground, ThingKind::Crate, hung);
    if hung.y < lowest.y { lowest } else { hung }
}

fn fallen(scenario: &Scenario, ground: Ground, state: Thing, sort: ThingKind) -> Thing {
    let tuning = &scenario.tuning.cargo;
    let velocity = match state.position.y < 0.0 {
        true if sort == ThingKind::Relic => Vec3::NEG_Y * tuning.sink_mps,
        true => Vec3::Y * tuning.sink_mps,
        false => {
            state.velocity - (state.velocity * tuning.sway_hz + Vec3::Y * tuning.gravity_mps2) * DT
        }
    };
    let position = short_of_walls(ground, state.position, state.position + velocity * DT);
    let half = scenario.terrain.half_size();
    let rest =
        resting_place(ground, sort, position.xz().clamp(-half, half).extend(position.y).xzy());
    match position.y <= rest.y && velocity.y <= 0.0 {
        true => Thing { position: rest, velocity: Vec3::ZERO, ..state },
        false => Thing { position: rest.with_y(position.y), velocity, ..state },
    }
}

/// A thing that entered a cave's side would be lifted to the hilltop, so it stays over where it was.
fn short_of_walls(ground: Ground, from: Vec3, to: Vec3) -> Vec3 {
    let is_in_a_wall = ground.volume.is_near(to) && ground.floor(to) > from.y + SPACING_M;
    if is_in_a_wall { from.with_y(to.y.min(from.y)) } else { to }
}
