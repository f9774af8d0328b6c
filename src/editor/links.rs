//! The fields by which a unit, a thing or a trigger names other pieces.

use super::{Editor, Piece};
use crate::files::mission::{Mission, When};

/// One such field. It holds the place of its unit, thing or trigger in the mission's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Raids(usize),
    PartOf(usize),
    CoveredBy(usize),
    HeldBy(usize),
    Opens(usize),
    Watches(usize),
    Deploys(usize),
    Sends(usize),
}

impl Link {
    /// Whether it can name more than one piece.
    pub fn is_list(self) -> bool {
        matches!(self, Self::CoveredBy(_) | Self::Watches(_) | Self::Deploys(_) | Self::Sends(_))
    }

    pub fn owner(self) -> Piece {
        match self {
            Self::Raids(n) | Self::PartOf(n) | Self::CoveredBy(n) => Piece::Unit(n),
            Self::HeldBy(n) | Self::Opens(n) => Piece::Thing(n),
            Self::Watches(n) | Self::Deploys(n) | Self::Sends(n) => Piece::Trigger(n),
        }
    }

    pub fn names(self, mission: &Mission) -> &[String] {
        match self {
            Self::Raids(n) => mission.units[n].raids.as_slice(),
            Self::PartOf(n) => mission.units[n].part_of.as_slice(),
            Self::CoveredBy(n) => &mission.units[n].covered_by,
            Self::HeldBy(n) => mission.things[n].held_by.as_slice(),
            Self::Opens(n) => mission.things[n].opens.as_slice(),
            Self::Watches(n) => &mission.triggers[n].of,
            Self::Deploys(n) => &mission.triggers[n].deploy,
            Self::Sends(n) => &mission.triggers[n].send,
        }
    }

    pub fn can_name(self, editor: &Editor, piece: Piece) -> bool {
        let mission = &editor.mission;
        let Piece::Unit(unit) = piece else {
            let watches_things =
                matches!(self, Self::Watches(n) if mission.triggers[n].when == When::Taken);
            return watches_things && matches!(piece, Piece::Thing(_));
        };
        match self {
            Self::Raids(n) => mission.units[n].team != mission.units[unit].team,
            Self::PartOf(n) | Self::CoveredBy(n) => {
                n != unit && mission.units[n].team == mission.units[unit].team
            }
            Self::HeldBy(_) => !editor.is_gate(unit),
            Self::Opens(_) => editor.is_gate(unit),
            Self::Watches(n) => match mission.triggers[n].when {
                When::Start | When::Taken => false,
                When::Opened => editor.is_gate(unit),
                _ => !editor.is_gate(unit),
            },
            Self::Deploys(_) => true,
            Self::Sends(_) => editor.is_vehicle(unit),
        }
    }

    /// Adds a name to the field, or removes it if it is already there.
    pub fn toggle(self, mission: &mut Mission, name: &str) {
        match self {
            Self::Raids(n) => toggle_single(&mut mission.units[n].raids, name),
            Self::PartOf(n) => toggle_single(&mut mission.units[n].part_of, name),
            Self::CoveredBy(n) => toggle_name(&mut mission.units[n].covered_by, name),
            Self::Opens(n) => toggle_single(&mut mission.things[n].opens, name),
            Self::HeldBy(n) => {
                // A thing that is let go of lies where its holder is.
                let here = Piece::Thing(n).position(mission);
                let thing = &mut mission.things[n];
                toggle_single(&mut thing.held_by, name);
                thing.at = if thing.held_by.is_some() { None } else { here };
            }
            Self::Watches(n) => toggle_name(&mut mission.triggers[n].of, name),
            Self::Deploys(n) => toggle_name(&mut mission.triggers[n].deploy, name),
            Self::Sends(n) => {
                let trigger = &mut mission.triggers[n];
                toggle_name(&mut trigger.send, name);
                if trigger.send.is_empty() {
                    trigger.to = None;
                }
            }
        }
    }
}

/// Changes a trigger's condition, and stops it watching what the new one cannot be about.
pub fn set_condition(editor: &mut Editor, trigger: usize, when: When) {
    // A trigger may be drawn at a piece that it watches, so it is pinned before it loses that piece.
    editor.mission.triggers[trigger].at = Piece::Trigger(trigger).position(&editor.mission);
    editor.mission.triggers[trigger].when = when;
    let mut watched = std::mem::take(&mut editor.mission.triggers[trigger].of);
    watched.retain(|name| {
        let piece = Piece::named(&editor.mission, name);
        piece.is_some_and(|piece| Link::Watches(trigger).can_name(editor, piece))
    });
    editor.mission.triggers[trigger].of = watched;
}

/// Adds a name to a list, or removes it if it is already there.
pub fn toggle_name(names: &mut Vec<String>, name: &str) {
    let count = names.len();
    names.retain(|other| !other.eq_ignore_ascii_case(name));
    if names.len() == count {
        names.push(name.into());
    }
}

fn toggle_single(field: &mut Option<String>, name: &str) {
    let is_there = field.as_ref().is_some_and(|old| old.eq_ignore_ascii_case(name));
    *field = if is_there { None } else { Some(name.into()) };
}
