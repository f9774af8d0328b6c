//! The small second picture, which shows an earlier self at a moment that the player would miss.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::camera::in_view_of;
use super::{Camera, Lens, Look, Moment};
use crate::battle::{Fate, fates_of};
use crate::sim::{UnitId, bearing, ticks};

/// The inset opens this long before its moment, and closes this long after.
const BEFORE_S: f32 = 1.8;
const AFTER_S: f32 = 1.6;
const FIELD_OF_VIEW_DEG: f32 = 42.0;

#[derive(Clone, Copy)]
pub struct Inset {
    pub unit: UnitId,
    pub camera: Camera,
}

impl Inset {
    /// The top left corner and the size, as shares of the main picture. Both have the same aspect.
    pub const CORNER: Vec2 = Vec2::new(0.765, 0.25);
    pub const SIZE: f32 = 0.22;

    /// A death or a rescue comes before a kill. `main` is the player's own camera.
    pub fn of(moment: &Moment, seat: UnitId, main: &Camera, aspect: f32) -> Option<Self> {
        let Moment { battle, scenario, world, .. } = *moment;
        let lately = moment.journal(AFTER_S).flat_map(|(event, _)| {
            let is_flown = |&(unit, _): &(UnitId, Fate)| battle.take_at(unit, event.tick).is_some();
            fates_of(scenario, event).into_iter().flatten().filter(is_flown)
        });
        let soon = battle.foreseen().filter(|it| it.tick < world.tick + ticks(BEFORE_S));
        let soon = soon.map(|it| (it.unit, it.what));
        let is_missed = |&(unit, _): &(UnitId, Fate)| {
            unit != seat
                && scenario.team(unit) == scenario.team(seat)
                && !main.sees(world.body(unit).position, 0.0, aspect)
        };
        let ranked = lately.chain(soon).filter(is_missed).filter_map(|(unit, fate)| match fate {
            Fate::IsRescued { .. } => Some((0, unit, None)),
            Fate::Dies { .. } => Some((1, unit, None)),
            Fate::Kills { target } => Some((2, unit, Some(target))),
            Fate::LandsHeavyBlow { .. } => None,
        });
        let (_, unit, target) = ranked.min_by_key(|&(rank, ..)| rank)?;
        Some(Self { unit, camera: frame(moment, unit, target) })
    }
}

/// Looks over the vehicle's shoulder, at its target or along its aim.
fn frame(moment: &Moment, unit: UnitId, target: Option<UnitId>) -> Camera {
    let pose = moment.pose(moment.world.body(unit));
    let ahead = target.map_or(pose.aim.direction(), |id| moment.world[id].position - pose.position);
    let yaw = bearing(ahead.xz());
    let behind = Look { yaw, pitch: 0.0 }.rotation() * Vec3::new(1.3, 0.8, 4.0);
    let position = pose.position + behind * moment.scenario.kind(unit).radius_m;
    let position = in_view_of(moment, unit, position);
    let line = (pose.position - position).normalize() * 1.6 + ahead.normalize_or_zero();
    let look = Look { yaw: bearing(line.xz()), pitch: line.y.atan2(line.xz().length()) };
    let lens = Lens { field_of_view_deg: FIELD_OF_VIEW_DEG, ..Lens::default() };
    Camera { position, rotation: look.rotation(), lens }
}
