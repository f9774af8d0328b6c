//! The records that act at one tick, as a take acts over many.

use serde::{Deserialize, Serialize};

use super::{Arrival, Lesson, Order, Scenario, Tick, World};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Note {
    Order(Order),
    Lesson(Lesson),
    /// An arrival is stored in the take that departed, so undo removes both.
    Arrival(Arrival),
}

impl Note {
    pub fn tick(&self) -> Tick {
        match self {
            Self::Order(Order { tick, .. }) | Self::Lesson(Lesson { tick, .. }) => *tick,
            Self::Arrival(arrival) => arrival.warp.arrives,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Order(order) => size_of_val(&*order.vehicles),
                Self::Lesson(lesson) => lesson.training.bytes(),
                Self::Arrival(_) => 0,
            }
    }

    pub fn order(&self) -> Option<&Order> {
        if let Self::Order(order) = self { Some(order) } else { None }
    }

    pub fn arrival(&self) -> Option<&Arrival> {
        if let Self::Arrival(arrival) = self { Some(arrival) } else { None }
    }

    pub fn lesson(&self) -> Option<&Lesson> {
        if let Self::Lesson(lesson) = self { Some(lesson) } else { None }
    }
}

pub fn read(scenario: &Scenario, world: &mut World, notes: &[&Note]) {
    for (number, note) in (0..).zip(notes) {
        world.training.apply(note);
        if let Note::Order(order) = note {
            order.give(number, scenario, world);
        }
    }
}
