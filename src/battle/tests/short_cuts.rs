//! Ways to play a mission without layering takes.

use glam::Vec3;

use crate::battle::{Battle, Command};
use crate::bot::Demonstration;
use crate::files::mission::{OrderEntry, ScriptedTake};
use crate::sim::{Goal, Named, Scenario};

/// The stored win as orders: each vehicle is sent where its takes went, and at what they attacked.
pub fn script_as_orders(scenario: &Scenario, takes: &[ScriptedTake]) -> Vec<OrderEntry> {
    let mut orders = Vec::new();
    for take in takes {
        let order =
            OrderEntry { vehicles: vec![take.vehicle.clone()], queued: true, ..Default::default() };
        orders.extend(take.orders.iter().cloned());
        for step in &take.steps {
            let spot = step.from.or(step.at);
            let move_to = spot.map(|at| Vec3::new(at.x, step.height_m.unwrap_or(0.0), at.y));
            orders.extend(move_to.map(|at| OrderEntry { move_to: Some(at), ..order.clone() }));
            let targets =
                step.of.iter().filter(|it| scenario.named(it).and_then(Named::unit).is_some());
            orders
                .extend(targets.map(|it| OrderEntry { attack: Some(it.clone()), ..order.clone() }));
        }
    }
    orders
}

/// The whole squad is sent at everything that must be destroyed, in turn.
pub fn all_out_attack(scenario: &Scenario) -> Vec<OrderEntry> {
    let name = |id| scenario.placement(id).name.clone();
    let goals = scenario.objectives.iter().filter(|objective| objective.goal == Goal::Destroy);
    let attack = |&target| OrderEntry {
        vehicles: scenario.squad().map(name).collect(),
        attack: Some(name(target)),
        queued: true,
        ..Default::default()
    };
    goals.flat_map(|objective| &objective.units).map(attack).collect()
}

/// An order that is refused is left out. A win counts even before the rival has answered it.
pub fn is_won_by_orders(scenario: &Scenario, orders: &[OrderEntry]) -> bool {
    let mut battle = Battle::new(scenario.clone());
    for order in orders.iter().filter_map(|it| it.stage(scenario, scenario.opening).ok()) {
        _ = battle.apply(Command::Order(order));
    }
    Demonstration::new(&[]).run(&mut battle);
    battle.present_world().won_at().is_some()
}

/// One vehicle flies the steps of all the takes, in one take. Again the rival need not answer.
pub fn is_won_single_handed(scenario: &Scenario, takes: &[ScriptedTake], vehicle: &str) -> bool {
    let steps = takes.iter().flat_map(|take| &take.steps).cloned();
    let steps = steps.filter(|step| !step.of.is_empty()).collect();
    let mut battle = Battle::new(scenario.clone());
    let take = ScriptedTake { vehicle: vehicle.into(), steps, ..Default::default() };
    Demonstration::new(&[take]).run(&mut battle);
    battle.present_world().won_at().is_some()
}
