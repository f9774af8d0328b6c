//! The god view's pointer: what it has selected, and what a click would order. It needs no window.
//!
//! Places on the screen are as [`Camera::project`] gives them.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};

use crate::sim::{Order, OrderStyle, Scenario, Task, Unit, UnitId, World, meet_surface};
use crate::view::Camera;

/// A unit is picked from this near, however small it looks.
const PICKED: f32 = 0.06;
const FURTHEST_M: f32 = 8000.0;

/// The world and the camera that the pointer picks from.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub scenario: &'a Scenario,
    pub world: &'a World,
    pub camera: Camera,
}

#[derive(Default)]
pub struct OrderCursor {
    pub pointer: Vec2,
    /// Where a box that is being dragged began.
    pub anchor: Option<Vec2>,
    pub selected: BTreeSet<UnitId>,
    pub style: OrderStyle,
}

impl OrderCursor {
    /// Moves the pointer, and returns the part of the motion that the screen's edge stopped.
    pub fn slide(&mut self, by: Vec2, aspect: f32) -> Vec2 {
        let (wanted, edge) = (self.pointer + by, Vec2::new(aspect, 1.0) * 0.98);
        self.pointer = wanted.clamp(-edge, edge);
        wanted - self.pointer
    }

    pub fn hovered(
        &self,
        Field { scenario, world, camera }: Field,
        is_wanted: impl Fn(UnitId) -> bool,
    ) -> Option<UnitId> {
        let near = world.living().filter(|unit| is_wanted(unit.id)).filter_map(|unit| {
            let size = camera.apparent(unit.position, scenario.kind(unit.id).radius_m);
            let off = camera.project(unit.position)?.distance(self.pointer);
            (off < size.max(PICKED)).then_some((off, unit.id))
        });
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    /// Selects only what is under the pointer, which may be nothing.
    pub fn click(&mut self, field: Field) {
        self.selected =
            self.hovered(field, |id| field.scenario.is_in_squad(id)).into_iter().collect();
    }

    /// Ends a drag by selecting the vehicles in the box. A tiny box toggles the hovered vehicle.
    pub fn close_box(&mut self, field: Field) {
        let Some(anchor) = self.anchor.take() else { return };
        let is_ours = |id| field.scenario.is_in_squad(id);
        if anchor.distance(self.pointer) < PICKED * 0.5 {
            let hovered = self.hovered(field, is_ours).into_iter().collect();
            self.selected = &self.selected ^ &hovered;
            return;
        }
        let (low, high) = (anchor.min(self.pointer), anchor.max(self.pointer));
        let is_inside = |unit: &&Unit| {
            field.camera.project(unit.position).is_some_and(|at| at.clamp(low, high) == at)
        };
        self.selected = field
            .world
            .living()
            .filter(is_inside)
            .map(|unit| unit.id)
            .filter(|&id| is_ours(id))
            .collect();
    }

    /// The selected vehicles that are alive to obey.
    pub fn ready(&self, world: &World) -> Vec<UnitId> {
        self.selected.iter().copied().filter(|&id| world[id].is_alive()).collect()
    }

    /// The task that a click would order: attack an enemy, escort a friend, or move to a spot. A
    /// click on a selected vehicle orders a hold.
    pub fn task(&self, field: Field) -> Option<Task> {
        let Field { scenario, camera, .. } = field;
        let Some(id) = self.hovered(field, |id| !scenario.is_gate(id) && !scenario.is_frame(id))
        else {
            let far = camera.position + camera.ray(self.pointer) * FURTHEST_M;
            // The god view looks through roofs, and so does its pointer.
            let ground = scenario.ground(field.world);
            let from = camera
                .position
                .lerp(far, ground.way_into_a_cave(camera.position, far).unwrap_or(0.0));
            let spot = from.lerp(far, meet_surface(ground, from, far)?.0);
            let half = scenario.terrain.half_size();
            let edge = Vec3::new(half.x, f32::MAX, half.y);
            return Some(Task::Move(spot.clamp(-edge, edge)));
        };
        Some(if !scenario.player_teams.contains(&scenario.team(id)) {
            Task::Attack(id)
        } else if self.selected.contains(&id) {
            Task::Hold
        } else {
            Task::Escort(id)
        })
    }

    pub fn order(&self, world: &World, task: Task, queued: bool) -> Option<Order> {
        let order =
            Order::new(world.tick, self.ready(world), task, OrderStyle { queued, ..self.style });
        (!order.vehicles.is_empty()).then_some(order)
    }
}
