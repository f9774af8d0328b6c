//! Describes in words how a thing changed hands.

use super::{ThingKind, Whereabouts};
use crate::sim::{EventKind, Scenario};

impl EventKind {
    /// Describes an event about a thing in one short sentence with no full stop.
    pub fn news(self, scenario: &Scenario) -> Option<String> {
        let label = |id| scenario.placement(id).label.as_str();
        let (thing, from, to) = match self {
            Self::Passed { thing, from: None, .. } if scenario.thing(thing).echo_of.is_some() => {
                return None;
            }
            Self::Passed { thing, from, to, .. } => (scenario.thing(thing), from, to),
            Self::Found { thing, by } => {
                return Some(format!("{} finds {}", label(by), scenario.thing(thing).label));
            }
            _ => return None,
        };
        let name = &thing.label;
        Some(match (from, to) {
            (Some(from), Whereabouts::Held(to)) if scenario.team(from) != scenario.team(to) => {
                format!("{} plunders {name} from {}", label(to), label(from))
            }
            (Some(from), Whereabouts::Held(to)) => {
                format!("{} hands {name} to {}", label(from), label(to))
            }
            (None, Whereabouts::Held(to)) => format!("{} picks up {name}", label(to)),
            (Some(from), Whereabouts::Loose) => format!("{name} falls from {}", label(from)),
            (Some(from), Whereabouts::Used) if thing.sort == ThingKind::Key => {
                format!("{} opens the gate", label(from))
            }
            (Some(from), Whereabouts::Used) => format!("{} uses {name}", label(from)),
            (_, Whereabouts::Delivered) => format!("{name} is safe"),
            (None, _) | (_, Whereabouts::Absent) => return None,
        })
    }
}
