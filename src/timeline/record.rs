//! Whatever a player has put on the timeline.

use std::sync::Arc;

use crate::sim::{Order, Take, Tick};

#[derive(Clone, Debug)]
pub enum Record {
    Take(Arc<Take>),
    Order(Arc<Order>),
}

/// Each order, with how many takes come before it in the list.
pub type Orders = Vec<(usize, Arc<Order>)>;

impl Record {
    /// The first tick that it changes.
    pub fn start(&self) -> Tick {
        match self {
            Self::Take(take) => take.start,
            Self::Order(order) => order.tick,
        }
    }

    /// A list as it is stored.
    pub fn unweave(records: Vec<Self>) -> (Vec<Arc<Take>>, Orders) {
        let (mut takes, mut orders) = (Vec::new(), Vec::new());
        for record in records {
            match record {
                Self::Take(take) => takes.push(take),
                Self::Order(order) => orders.push((takes.len(), order)),
            }
        }
        (takes, orders)
    }

    pub fn weave(takes: Vec<Arc<Take>>, orders: Orders) -> Vec<Self> {
        let orders = orders.into_iter().map(|(before, order)| (before, Self::Order(order)));
        let mut records: Vec<_> =
            orders.chain(takes.into_iter().map(Self::Take).enumerate()).collect();
        // Stable, so an order stays ahead of the take that has its number.
        records.sort_by_key(|&(place, _)| place);
        records.into_iter().map(|(_, record)| record).collect()
    }
}
