//! Control points, which decide a duel. Each belongs to the side that was last alone in it.

use glam::Vec3Swizzles;

use super::{Event, EventKind, Place, Scenario, Team, World};

impl World {
    /// Whether each of blue and red has a vehicle inside the control point.
    pub fn sides_in(&self, scenario: &Scenario, point: &Place) -> [bool; 2] {
        let radius_m = scenario.tuning.objectives.point_m;
        let mut sides = [false; 2];
        for unit in self.living().filter(|unit| unit.position.xz().distance(point.at) < radius_m) {
            sides[scenario.team(unit.id) as usize] |= scenario.kind(unit.id).is_vehicle();
        }
        sides
    }
}

pub fn claim(scenario: &Scenario, world: &mut World, events: &mut Vec<Event>) {
    for (point, place) in (0..=u8::MAX).zip(&scenario.points) {
        let by = match world.sides_in(scenario, place) {
            [true, false] => Team::Blue,
            [false, true] => Team::Red,
            _ => continue,
        };
        if world.points[usize::from(point)].replace(by) != Some(by) {
            events.push(EventKind::Claimed { point, by }.at(world.tick));
        }
    }
}
