//! A thing falls, floats or sinks; is winched aboard; or swings on a helicopter's rope.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Item, RESTS_M, Sort, Whereabouts};
use crate::sim::{DT, Scenario, ThingId, Unit, World};

const FASTEST_MPS: f32 = 200.0;
/// A helicopter's loads hang this far below each other.
const SPACING_M: f32 = 4.0;
/// What floats rides this high.
const AFLOAT_M: f32 = 1.2;

pub fn resting_place(scenario: &Scenario, sort: Sort, at: Vec2) -> Vec3 {
    let ground_m = scenario.terrain.height(at) + RESTS_M;
    let floats = sort != Sort::Relic && ground_m < AFLOAT_M;
    Vec3::new(at.x, if floats { AFLOAT_M } else { ground_m }, at.y)
}

/// As it is a tick later. Its holder has already moved.
pub fn moved(scenario: &Scenario, world: &World, id: ThingId) -> Item {
    let (item, sort) = (world[id], scenario.thing(id).sort);
    let position = match item.whereabouts {
        Whereabouts::Held(by) if scenario.kind(by).motion.flies() && sort.hangs() => {
            let hangs = |other: &ThingId| *other < id && scenario.thing(*other).sort.hangs();
            let above = world.cargo(by).filter(hangs).count() as f32;
            swung(scenario, &item, &world[by], scenario.tuning.cargo.rope_m + above * SPACING_M)
        }
        Whereabouts::Held(by) => {
            let (holder, length_m) = (&world[by], paid_out(scenario, &item, &world[by], 0.0));
            let position = holder.position + offset(&item, holder).clamp_length_max(length_m);
            return Item { position, velocity: holder.velocity, ..item };
        }
        Whereabouts::Loose => return fallen(scenario, item, sort),
        Whereabouts::Used | Whereabouts::Delivered | Whereabouts::Absent => return item,
    };
    let velocity = ((position - item.position) / DT).clamp_length_max(FASTEST_MPS);
    Item { position, velocity, ..item }
}

/// From its holder, a tick ago.
fn offset(item: &Item, holder: &Unit) -> Vec3 {
    item.position - (holder.position - holder.velocity * DT)
}

/// The length of the rope, which the winch shortens to `least_m`.
fn paid_out(scenario: &Scenario, item: &Item, holder: &Unit, least_m: f32) -> f32 {
    let length_m = offset(item, holder).length();
    let wound_m = length_m - (scenario.tuning.cargo.winch_mps + length_m * 0.2) * DT;
    if wound_m > least_m { wound_m } else { least_m }
}

/// A pendulum: it falls freely, and is then put back within the rope's reach.
fn swung(scenario: &Scenario, item: &Item, holder: &Unit, rope_m: f32) -> Vec3 {
    let tuning = &scenario.tuning.cargo;
    let drag = (item.velocity * 0.3 + item.velocity - holder.velocity) * tuning.sway_hz;
    let free = item.position + (item.velocity - (drag + Vec3::Y * tuning.gravity_mps2) * DT) * DT;
    let length_m = paid_out(scenario, item, holder, rope_m);
    let hung = holder.position + (free - holder.position).clamp_length_max(length_m);
    let lowest = resting_place(scenario, Sort::Crate, hung.xz());
    if hung.y < lowest.y { lowest } else { hung }
}

fn fallen(scenario: &Scenario, item: Item, sort: Sort) -> Item {
    let tuning = &scenario.tuning.cargo;
    let velocity = match item.position.y < 0.0 {
        true if sort == Sort::Relic => Vec3::NEG_Y * tuning.sink_mps,
        true => Vec3::Y * tuning.sink_mps,
        false => {
            item.velocity - (item.velocity * tuning.sway_hz + Vec3::Y * tuning.gravity_mps2) * DT
        }
    };
    let (position, half) = (item.position + velocity * DT, scenario.terrain.half_size());
    let rest = resting_place(scenario, sort, position.xz().clamp(-half, half));
    match position.y <= rest.y && velocity.y <= 0.0 {
        true => Item { position: rest, velocity: Vec3::ZERO, ..item },
        false => Item { position: rest.with_y(position.y), velocity, ..item },
    }
}
