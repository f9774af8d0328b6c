//! Renaming and deleting, so that whatever mentions a piece by name or by number stays right.

use std::mem::discriminant;

use super::{Editor, Piece};
use crate::files::mission::{Mission, Step, When};
use crate::sim::{Cue, Prompt, Scenario};

/// Which mentions mean a piece. A file may give pieces of different sorts the same name.
struct Referent {
    name: String,
    is_unit: bool,
    is_thing: bool,
    is_place: bool,
    /// Where any sort may be named.
    comes_first: bool,
}

impl Referent {
    /// What follows its name in a mention of it: nothing or, for a hangar's vehicle or a traveller,
    /// such as `/2`.
    fn suffix<'a>(&self, mention: &'a str) -> Option<&'a str> {
        let (start, rest) = mention.split_at_checked(self.name.len())?;
        let is_numbered = rest.strip_prefix('/').is_some_and(|number| number.parse::<u8>().is_ok());
        (start.eq_ignore_ascii_case(&self.name)
            && (rest.is_empty() || (self.is_unit || self.is_thing) && is_numbered))
            .then_some(rest)
    }

    /// Puts a new name in every mention of it or, with none, removes the mention, and with it
    /// whatever objective, prompt or step has no meaning left. A trigger stays, to be pointed out.
    fn rewrite(&self, mission: &mut Mission, new: Option<&str>) {
        let Self { is_unit, is_thing, is_place, comes_first, .. } = *self;
        // Each of these says whether the mention survives.
        let one = |applies: bool, mention: &mut String| {
            let Some(suffix) = self.suffix(mention).filter(|_| applies) else { return true };
            new.map(|new| format!("{new}{suffix}")).map(|name| *mention = name).is_some()
        };
        let optional = |applies, mention: &mut Option<String>| {
            mention.take_if(|name| !one(applies, name)).is_none()
        };
        let list = |applies, names: &mut Vec<String>| {
            let was_empty = names.is_empty();
            names.retain_mut(|name| one(applies, name));
            was_empty || !names.is_empty()
        };

        for unit in &mut mission.units {
            optional(is_unit, &mut unit.raids);
        }
        for thing in &mut mission.things {
            optional(is_unit, &mut thing.held_by);
            optional(is_unit, &mut thing.opens);
        }
        for trigger in &mut mission.triggers {
            list(if trigger.when == When::Taken { is_thing } else { is_unit }, &mut trigger.of);
            list(is_unit, &mut trigger.deploy);
            if !list(is_unit, &mut trigger.send) {
                trigger.to = None;
            }
        }
        mission.prompts.retain_mut(|prompt| {
            optional(comes_first, &mut prompt.point_at);
            optional(is_unit, &mut prompt.seat)
        });
        mission.show.retain_mut(|take| {
            optional(is_thing, &mut take.trace);
            take.steps.retain_mut(|Step { verb, of, to, .. }| {
                list(if verb.is_about_units() { is_unit } else { is_thing }, of)
                    && optional(comes_first, to)
            });
            take.orders.retain_mut(|order| {
                list(is_unit, &mut order.vehicles)
                    && optional(is_unit, &mut order.attack)
                    && optional(is_unit, &mut order.escort)
            });
            one(is_unit, &mut take.vehicle)
        });
        for n in (0..mission.objectives.len()).rev() {
            let objective = &mut mission.objectives[n];
            let survives = list(is_unit, &mut objective.units)
                && list(is_thing, &mut objective.things)
                && optional(is_place, &mut objective.place);
            if !survives {
                remove_objective(mission, n);
            }
        }
    }
}

fn remove_objective(mission: &mut Mission, n: usize) {
    mission.objectives.remove(n);
    close_up(&mut mission.prompts, n, |cue| if let Cue::Done(n) = cue { Some(n) } else { None });
}

/// After row `gone` of a list that cues count from 1. A prompt that depended on it goes too.
fn close_up(prompts: &mut Vec<Prompt>, gone: usize, number: fn(&mut Cue) -> Option<&mut u8>) {
    let survives = |cue: &mut Cue| {
        let Some(number) = number(cue) else { return true };
        let was = usize::from(*number);
        *number -= u8::from(was > gone + 1);
        was != gone + 1
    };
    prompts.retain_mut(|Prompt { after, given, until, .. }| {
        let waits = !after.is_empty();
        after.retain_mut(survives);
        waits != after.is_empty() && given.iter_mut().chain([until]).all(survives)
    });
}

impl Editor {
    /// In the order in which a name is looked for.
    fn names(&self) -> impl Iterator<Item = (Piece, &String)> {
        let Mission { units, things, places, wormholes, .. } = &self.mission;
        (units.iter().enumerate().map(|(n, unit)| (Piece::Unit(n), &unit.name)))
            .chain(things.iter().enumerate().map(|(n, thing)| (Piece::Thing(n), &thing.name)))
            .chain(places.iter().enumerate().map(|(n, place)| (Piece::Place(n), &place.name)))
            .chain(wormholes.iter().enumerate().map(|(n, it)| (Piece::Wormhole(n), &it.name)))
    }

    fn bearers(&self, name: &str) -> impl Iterator<Item = Piece> {
        self.names().filter(|(_, own)| own.eq_ignore_ascii_case(name)).map(|(piece, _)| piece)
    }

    pub fn named(&self, name: &str) -> Option<Piece> {
        self.bearers(name).next()
    }

    pub fn unit_named(&self, name: &str) -> Option<Piece> {
        self.named(name).filter(|piece| piece.unit().is_some())
    }

    pub fn name(&self, piece: Piece) -> String {
        match piece {
            Piece::Unit(unit) | Piece::Waypoint { unit, .. } => {
                self.mission.units[unit].name.clone()
            }
            Piece::Place(n) => self.mission.places[n].name.clone(),
            Piece::Thing(n) => self.mission.things[n].name.clone(),
            Piece::Trigger(n) | Piece::Post(n) => format!("trigger {}", n + 1),
            Piece::Wormhole(n) | Piece::Exit(n) => self.mission.wormholes[n].name.clone(),
            Piece::Token(n) => format!("token {}", n + 1),
        }
    }

    /// `None` if it has a namesake of its own sort, as a copied line of a file leaves, which keeps
    /// what mentions them.
    fn referent(&self, piece: Piece) -> Option<Referent> {
        let name = self.name(piece);
        let is_twin = |other| other != piece && discriminant(&other) == discriminant(&piece);
        let has_twin = self.bearers(&name).any(is_twin);
        (!has_twin).then(|| Referent {
            is_unit: matches!(piece, Piece::Unit(_)),
            is_thing: matches!(piece, Piece::Thing(_)),
            is_place: matches!(piece, Piece::Place(_)),
            comes_first: self.named(&name) == Some(piece),
            name,
        })
    }

    /// Does nothing if the name is empty or another's. A trigger or a token has only its number.
    pub fn rename(&mut self, piece: Piece, name: &str) {
        let piece = piece.owner();
        if name.trim().is_empty() || self.bearers(name).any(|other| other != piece) {
            return;
        }
        let (referent, mission) = (self.referent(piece), &mut self.mission);
        name.clone_into(match piece {
            Piece::Unit(unit) | Piece::Waypoint { unit, .. } => &mut mission.units[unit].name,
            Piece::Place(n) => &mut mission.places[n].name,
            Piece::Thing(n) => &mut mission.things[n].name,
            Piece::Wormhole(n) | Piece::Exit(n) => &mut mission.wormholes[n].name,
            Piece::Trigger(_) | Piece::Post(_) | Piece::Token(_) => return,
        });
        if let Some(referent) = referent {
            referent.rewrite(mission, Some(name));
        }
    }

    /// What a unit held is left lying where it was.
    pub fn delete(&mut self, piece: Piece) {
        let had_travellers = self.has_travellers();
        self.remove(piece);
        if had_travellers && !self.has_travellers() {
            self.forget_travellers();
        }
    }

    fn has_travellers(&self) -> bool {
        let wormholes = self.mission.wormholes.iter();
        wormholes.filter_map(|it| it.stage(self.terrain()).ok()).any(|it| it.leads_back())
    }

    /// Removes every mention of such as `blue-1/2`, who can no longer come out of anywhere.
    fn forget_travellers(&mut self) {
        let things = self.mission.things.iter().map(|thing| thing.name.clone());
        let originals: Vec<_> = self.squad().into_iter().chain(things).collect();
        let echoes = originals.iter().flat_map(|name| Scenario::echo_names(name));
        for name in echoes.filter(|name| self.named(name).is_none()).collect::<Vec<_>>() {
            Referent { name, is_unit: true, is_thing: true, is_place: false, comes_first: true }
                .rewrite(&mut self.mission, None);
        }
    }

    fn remove(&mut self, piece: Piece) {
        let (referent, mission) = (self.referent(piece), &mut self.mission);
        let at = match piece {
            Piece::Waypoint { unit, point } => {
                mission.units[unit].route.remove(point);
                return;
            }
            Piece::Post(n) => {
                mission.triggers[n].to = None;
                return;
            }
            Piece::Exit(n) => {
                (mission.wormholes[n].to, mission.wormholes[n].to_height_m) = (None, None);
                return;
            }
            Piece::Token(n) => {
                mission.tokens.remove(n);
                return;
            }
            Piece::Trigger(n) => {
                mission.triggers.remove(n);
                return close_up(&mut mission.prompts, n, |cue| match cue {
                    Cue::Trigger(n) => Some(n),
                    _ => None,
                });
            }
            Piece::Unit(n) => Some(mission.units.remove(n).at),
            Piece::Place(n) => Some(mission.places.remove(n).at),
            Piece::Thing(n) => mission.things.remove(n).at,
            Piece::Wormhole(n) => Some(mission.wormholes.remove(n).at),
        };
        if let Some(referent) = referent {
            referent.rewrite(mission, None);
        }
        for thing in mission.things.iter_mut().filter(|thing| thing.held_by.is_none()) {
            thing.at = thing.at.or(at);
        }
    }

    pub fn remove_objective(&mut self, n: usize) {
        remove_objective(&mut self.mission, n);
    }
}
