//! Putting new pieces on the map. Each `add_` method returns `None` if the mission has no room for
//! another piece of that sort.

use std::sync::LazyLock;

use glam::Vec2;
use serde::Deserialize;

use super::{Editor, Piece};
use crate::files::mission::{ThingEntry, TokenEntry, TriggerEntry, UnitEntry, When, WormholeEntry};
use crate::files::text;
use crate::sim::{MAX_ROWS, MAX_UNITS, Place, Team, ThingKind, Wormhole};

/// `assets/editor.toml` says what each number means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceDefaults {
    gate_length_m: f32,
    exit_offset_m: f32,
    pub shift_s: f32,
    token_fuel_s: f32,
    pub(super) reuse_place_m: f32,
    duel_s: f32,
}

pub static PIECE_DEFAULTS: LazyLock<PieceDefaults> = LazyLock::new(|| {
    text::parse_toml(include_bytes!("../../assets/editor.toml")).expect("the editor's defaults")
});

impl Editor {
    pub fn add_unit(&mut self, kind: &str, team: Team, at: Vec2) -> Option<Piece> {
        let unit = UnitEntry {
            name: self.unused_name(&format!("{}-{kind}", team.name())),
            label: Some(self.unused_label(kind, team)),
            kind: kind.into(),
            team,
            at: at.round(),
            inside: self.is_over_a_cave(at),
            heading_deg: if team == Team::Blue { 0.0 } else { 180.0 },
            leash_m: (!self.mission.points.is_empty()).then_some(0.0),
            ..UnitEntry::default()
        };
        let slot = append(&mut self.mission.units, unit, MAX_UNITS)?;
        if self.is_gate(slot) {
            let end = at + Vec2::X * PIECE_DEFAULTS.gate_length_m;
            let end = end.min(self.terrain().half_size().floor());
            self.mission.units[slot].route.push(end.round());
        }
        Some(Piece::Unit(slot))
    }

    pub fn add_place(&mut self, at: Vec2) -> Option<Piece> {
        let place = Place { name: self.unused_name("place"), at: at.round() };
        append(&mut self.mission.places, place, MAX_ROWS).map(Piece::Place)
    }

    /// The first point makes the mission a duel, which is short, and in which vehicles stay where
    /// their takes leave them.
    pub fn add_control_point(&mut self, at: Vec2) -> Option<Piece> {
        let mission = &mut self.mission;
        if mission.points.is_empty() {
            mission.deadline_s.get_or_insert(PIECE_DEFAULTS.duel_s);
            for unit in mission.units.iter_mut().filter(|unit| unit.route.is_empty()) {
                unit.leash_m.get_or_insert(0.0);
            }
        }
        let mut names = (1..).map(|n: u32| format!("Point {n}"));
        let name = names.find(|name| mission.points.iter().all(|it| it.name != *name))?;
        append(&mut mission.points, Place { name, at: at.round() }, MAX_ROWS)
            .map(Piece::ControlPoint)
    }

    /// A new key opens the nearest gate.
    pub fn add_thing(&mut self, sort: ThingKind, at: Vec2) -> Option<Piece> {
        let thing = ThingEntry {
            name: self.unused_name(sort.name()),
            label: Some(text::capitalised(sort.name())),
            sort,
            at: Some(at.round()),
            opens: if sort == ThingKind::Key { self.nearest_gate(at) } else { None },
            ..ThingEntry::default()
        };
        append(&mut self.mission.things, thing, MAX_ROWS).map(Piece::Thing)
    }

    /// A new trigger waits for any of the squad to come near.
    pub fn add_trigger(&mut self, at: Vec2) -> Option<Piece> {
        let trigger = TriggerEntry {
            when: When::Reached,
            of: self.squad(),
            at: Some(at.round()),
            ..TriggerEntry::default()
        };
        append(&mut self.mission.triggers, trigger, MAX_ROWS).map(Piece::Trigger)
    }

    /// A new wormhole leads back in time, and a little to one side.
    pub fn add_wormhole(&mut self, at: Vec2) -> Option<Piece> {
        let wormhole = WormholeEntry {
            name: self.unused_name("wormhole"),
            at: at.round(),
            to: Some(self.default_exit(at)),
            back_s: Some(PIECE_DEFAULTS.shift_s),
            ..WormholeEntry::default()
        };
        append(&mut self.mission.wormholes, wormhole, Wormhole::MOST).map(Piece::Wormhole)
    }

    /// A new portal shows the future of its own spot.
    pub fn add_portal(&mut self, at: Vec2) -> Option<Piece> {
        let portal = WormholeEntry {
            name: self.unused_name("portal"),
            at: at.round(),
            ahead_s: Some(PIECE_DEFAULTS.shift_s),
            only_shows: true,
            ..WormholeEntry::default()
        };
        append(&mut self.mission.wormholes, portal, Wormhole::MOST).map(Piece::Wormhole)
    }

    pub fn add_token(&mut self, at: Vec2) -> Option<Piece> {
        let fuel_s = PIECE_DEFAULTS.token_fuel_s;
        let token = TokenEntry { at: at.round(), height_m: None, fuel_s };
        append(&mut self.mission.tokens, token, MAX_ROWS).map(Piece::Token)
    }

    /// A wormhole's exit starts east of its entrance, or west of it at the edge of the map.
    pub fn default_exit(&self, entrance: Vec2) -> Vec2 {
        let offset_m = PIECE_DEFAULTS.exit_offset_m;
        let fits_east = entrance.x + offset_m < self.terrain().half_size().x;
        (entrance + Vec2::X * if fits_east { offset_m } else { -offset_m }).round()
    }

    fn nearest_gate(&self, to: Vec2) -> Option<String> {
        let gates = self.mission.units.iter().enumerate().filter(|&(n, _)| self.is_gate(n));
        let (_, gate) = gates.min_by_key(|(_, gate)| gate.at.distance(to) as u32)?;
        Some(gate.name.clone())
    }

    /// "Radar" and then "Radar 2", with "Red" before the enemy's.
    fn unused_label(&self, kind: &str, team: Team) -> String {
        let side = if team == Team::Red { "red " } else { "" };
        let first = text::capitalised(&format!("{side}{}", kind.replace('-', " ")));
        let later = (2..).map(|n: u32| format!("{first} {n}"));
        let is_free =
            |label: &String| self.mission.units.iter().all(|it| it.label.as_ref() != Some(label));
        [first.clone()].into_iter().chain(later).find(is_free).expect("numbers are endless")
    }

    fn unused_name(&self, stem: &str) -> String {
        let mut names = (1..).map(|n: u32| format!("{stem}-{n}"));
        names.find(|name| Piece::named(&self.mission, name).is_none()).expect("numbers are endless")
    }
}

/// Returns the item's place in the list, or `None` if the list is full.
pub(super) fn append<T>(list: &mut Vec<T>, item: T, most: usize) -> Option<usize> {
    if list.len() >= most {
        return None;
    }
    list.push(item);
    Some(list.len() - 1)
}
