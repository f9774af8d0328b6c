//! Renaming and deleting pieces, so that whatever mentions one by name or by number stays right.

use std::mem::discriminant;

use super::{Editor, Piece};
use crate::files::mission::{Mission, Step, When};
use crate::sim::{Cue, Prompt, Scenario};

/// Does nothing if the name is empty or taken, or if the piece is known only by its number.
pub fn rename(mission: &mut Mission, piece: Piece, name: &str) {
    let piece = piece.owner();
    if name.trim().is_empty() || Piece::all_named(mission, name).any(|other| other != piece) {
        return;
    }
    let rewrite = Rewrite::of(mission, piece, Some(name));
    let own_name = match piece {
        Piece::Unit(unit) | Piece::Waypoint { unit, .. } => &mut mission.units[unit].name,
        Piece::Place(n) => &mut mission.places[n].name,
        Piece::ControlPoint(n) => &mut mission.points[n].name,
        Piece::Thing(n) => &mut mission.things[n].name,
        Piece::Wormhole(n) | Piece::Exit(n) => &mut mission.wormholes[n].name,
        Piece::Trigger(_) | Piece::Destination(_) | Piece::Token(_) | Piece::Shape { .. } => return,
    };
    name.clone_into(own_name);
    if let Some(rewrite) = rewrite {
        rewrite.apply(mission);
    }
}

/// Removes a piece and every mention of it.
pub fn delete(editor: &mut Editor, piece: Piece) {
    let had_travellers = has_travellers(editor);
    let mission = &mut editor.mission;
    let rewrite = Rewrite::of(mission, piece, None);
    let position = piece.position(mission);
    let had_name = remove_entry(mission, piece);
    if let Some(rewrite) = rewrite.filter(|_| had_name) {
        rewrite.apply(mission);
        // What a deleted unit held is left lying where the unit was.
        for thing in mission.things.iter_mut().filter(|thing| thing.held_by.is_none()) {
            thing.at = thing.at.or(position);
        }
    }
    if had_travellers && !has_travellers(editor) {
        remove_travellers(editor);
    }
}

pub fn remove_objective(mission: &mut Mission, n: usize) {
    mission.objectives.remove(n);
    renumber_cues(&mut mission.prompts, n, |cue| match cue {
        Cue::Done(number) => Some(number),
        _ => None,
    });
}

/// Returns whether the entry had a name, by which others may still mention it.
fn remove_entry(mission: &mut Mission, piece: Piece) -> bool {
    match piece {
        Piece::Unit(n) => {
            mission.units.remove(n);
        }
        Piece::Place(n) => {
            mission.places.remove(n);
        }
        Piece::ControlPoint(n) => {
            mission.points.remove(n);
        }
        Piece::Thing(n) => {
            mission.things.remove(n);
        }
        Piece::Wormhole(n) => {
            mission.wormholes.remove(n);
        }
        Piece::Token(n) => {
            mission.tokens.remove(n);
        }
        Piece::Shape { shape, point: 0 } => {
            mission.shapes.remove(shape);
        }
        Piece::Shape { shape, point } => {
            mission.shapes[shape].points.remove(point);
        }
        Piece::Waypoint { unit, point } => {
            mission.units[unit].route.remove(point);
        }
        Piece::Destination(n) => mission.triggers[n].to = None,
        Piece::Exit(n) => {
            mission.wormholes[n].to = None;
            mission.wormholes[n].to_height_m = None;
        }
        Piece::Trigger(n) => {
            mission.triggers.remove(n);
            renumber_cues(&mut mission.prompts, n, |cue| match cue {
                Cue::Trigger(number) => Some(number),
                _ => None,
            });
        }
    }
    matches!(piece, Piece::Unit(_) | Piece::Place(_) | Piece::Thing(_) | Piece::Wormhole(_))
}

fn has_travellers(editor: &Editor) -> bool {
    let wormholes = editor.mission.wormholes.iter();
    wormholes.filter_map(|it| it.stage(editor.terrain()).ok()).any(|it| it.leads_back())
}

/// Removes every mention of a traveller, such as `blue-1/2`, once no wormhole leads back.
fn remove_travellers(editor: &mut Editor) {
    let mut originals = editor.squad();
    let mission = &mut editor.mission;
    originals.extend(mission.things.iter().map(|thing| thing.name.clone()));
    for old in originals.iter().flat_map(|name| Scenario::echo_names(name)) {
        if Piece::named(mission, &old).is_none() {
            Rewrite { old, new: None, fields: vec![Field::Unit, Field::Thing, Field::Any] }
                .apply(mission);
        }
    }
}

/// Adjusts the numbers in cues, which count from 1, after the entry at index `removed` has gone.
/// `number` picks out the cues that refer to its list. A prompt that depended on the entry goes too.
fn renumber_cues(
    prompts: &mut Vec<Prompt>,
    removed: usize,
    number: fn(&mut Cue) -> Option<&mut u8>,
) {
    let renumber = |cue: &mut Cue| {
        let Some(number) = number(cue) else { return true };
        let old = usize::from(*number);
        if old > removed + 1 {
            *number -= 1;
        }
        old != removed + 1
    };
    prompts.retain_mut(|Prompt { after, given, until, .. }| {
        retain_some(after, renumber) && given.iter_mut().all(renumber) && renumber(until)
    });
}

/// Like `retain_mut`, but returns false if that took the last item out of the list.
fn retain_some<T>(list: &mut Vec<T>, keep: impl FnMut(&mut T) -> bool) -> bool {
    let was_empty = list.is_empty();
    list.retain_mut(keep);
    was_empty || !list.is_empty()
}

/// What a field of a mission can name. Pieces of different sorts may share a name.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Unit,
    Thing,
    Place,
    Any,
}

/// A change to every mention of one piece. Its helper methods return whether the mention survives.
struct Rewrite<'a> {
    old: String,
    /// `None` removes the mentions.
    new: Option<&'a str>,
    /// The fields in which the old name means this piece.
    fields: Vec<Field>,
}

impl<'a> Rewrite<'a> {
    /// Returns `None` if another piece of the same sort has the same name, as after copying a line
    /// of a file. The mentions are then left to that piece.
    fn of(mission: &Mission, piece: Piece, new: Option<&'a str>) -> Option<Self> {
        let old = piece.name(mission);
        let is_twin = |other| other != piece && discriminant(&other) == discriminant(&piece);
        if Piece::all_named(mission, &old).any(is_twin) {
            return None;
        }
        let mut fields = match piece {
            Piece::Unit(_) => vec![Field::Unit],
            Piece::Thing(_) => vec![Field::Thing],
            Piece::Place(_) => vec![Field::Place],
            _ => Vec::new(),
        };
        if Piece::named(mission, &old) == Some(piece) {
            fields.push(Field::Any);
        }
        Some(Self { old, new, fields })
    }

    /// An objective, a prompt or a step that loses its meaning is removed. A trigger stays, so that
    /// the list of problems can point it out.
    fn apply(&self, mission: &mut Mission) {
        use Field::{Any, Place, Thing, Unit};
        for unit in &mut mission.units {
            self.optional(Unit, &mut unit.raids);
            self.optional(Unit, &mut unit.part_of);
            self.list(Unit, &mut unit.covered_by);
        }
        for thing in &mut mission.things {
            self.optional(Unit, &mut thing.held_by);
            self.optional(Unit, &mut thing.opens);
        }
        for trigger in &mut mission.triggers {
            self.list(if trigger.when == When::Taken { Thing } else { Unit }, &mut trigger.of);
            self.list(Unit, &mut trigger.deploy);
            if !self.list(Unit, &mut trigger.send) {
                trigger.to = None;
            }
        }
        mission.prompts.retain_mut(|prompt| {
            self.optional(Any, &mut prompt.point_at);
            self.optional(Unit, &mut prompt.seat)
        });
        mission.show.retain_mut(|take| {
            self.optional(Thing, &mut take.trace);
            take.steps.retain_mut(|Step { verb, of, to, .. }| {
                let field = if verb.is_about_units() { Unit } else { Thing };
                self.list(field, of) && self.optional(Any, to)
            });
            take.orders.retain_mut(|order| {
                self.list(Unit, &mut order.vehicles)
                    && self.optional(Unit, &mut order.attack)
                    && self.optional(Unit, &mut order.escort)
            });
            self.single(Unit, &mut take.vehicle)
        });
        for n in (0..mission.objectives.len()).rev() {
            let objective = &mut mission.objectives[n];
            let survives = self.list(Unit, &mut objective.units)
                && self.list(Thing, &mut objective.things)
                && self.optional(Place, &mut objective.place);
            if !survives {
                remove_objective(mission, n);
            }
        }
    }

    fn single(&self, field: Field, mention: &mut String) -> bool {
        let Some(suffix) = self.suffix(field, mention) else { return true };
        let Some(new) = self.new else { return false };
        *mention = format!("{new}{suffix}");
        true
    }

    fn optional(&self, field: Field, mention: &mut Option<String>) -> bool {
        let survives = mention.as_mut().is_none_or(|name| self.single(field, name));
        if !survives {
            *mention = None;
        }
        survives
    }

    fn list(&self, field: Field, mentions: &mut Vec<String>) -> bool {
        retain_some(mentions, |name| self.single(field, name))
    }

    /// If this is a mention of the piece, returns what follows its name: nothing, or a number such
    /// as `/2` for a hangar's vehicle or a traveller.
    fn suffix<'m>(&self, field: Field, mention: &'m str) -> Option<&'m str> {
        let (start, rest) = mention.split_at_checked(self.old.len())?;
        let is_number = rest.strip_prefix('/').is_some_and(|number| number.parse::<u8>().is_ok());
        let has_copies = self.fields.contains(&Field::Unit) || self.fields.contains(&Field::Thing);
        let is_match = start.eq_ignore_ascii_case(&self.old) && self.fields.contains(&field);
        (is_match && (rest.is_empty() || has_copies && is_number)).then_some(rest)
    }
}
