//! An order as a bot or a stored win writes it, with names for units.

use anyhow::bail;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::is_default;
use super::script::unit_named;
use crate::sim::{Formation, Order, OrderStyle, Scenario, Task, Tick};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OrderEntry {
    pub vehicles: Vec<String>,
    /// An order has exactly one of `move`, `attack`, `escort` and `hold`.
    #[serde(rename = "move")]
    pub move_to: Option<Vec3>,
    pub attack: Option<String>,
    pub escort: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hold: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub formation: Formation,
    #[serde(default, skip_serializing_if = "is_default")]
    pub together: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub queued: bool,
}

impl OrderEntry {
    pub fn stage(&self, scenario: &Scenario, tick: Tick) -> anyhow::Result<Order> {
        let unit = |name: &String| unit_named(scenario, name);
        let task = match (self.move_to, &self.attack, &self.escort, self.hold) {
            (Some(spot), None, None, false) => Task::Move(spot),
            (None, Some(name), None, false) => Task::Attack(unit(name)?),
            (None, None, Some(name), false) => Task::Escort(unit(name)?),
            (None, None, None, true) => Task::Hold,
            _ => bail!("an order has one of move, attack, escort and hold"),
        };
        let vehicles = self.vehicles.iter().map(unit).collect::<anyhow::Result<_>>()?;
        let Self { formation, together, queued, .. } = *self;
        let order = Order::new(tick, vehicles, task, OrderStyle { formation, together, queued });
        scenario.check_order(&order)?;
        Ok(order)
    }
}
