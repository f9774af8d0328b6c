//! Puts each side's buildings and vehicles down, one clear of the next, and gives them their routes.

use glam::Vec2;

use super::sites::{self, cheapest};
use super::{SkirmishMap, Strengths};
use crate::files::mission::UnitEntry;
use crate::files::text::capitalised;
use crate::missions::numbers::{Layout, NUMBERS};
use crate::sim::{Kind, Team};

const TEAMS: [Team; 2] = [Team::Blue, Team::Red];
/// A building looks for level ground this many steps either way from home.
const PLOT_STEPS: i32 = 20;
const PLOT_STEP_M: f32 = 12.0;

pub struct Deployer<'a> {
    map: &'a SkirmishMap,
    strengths: &'a Strengths,
    layout: &'static Layout,
    units: Vec<UnitEntry>,
    left_out: Vec<String>,
}

impl<'a> Deployer<'a> {
    pub fn new(map: &'a SkirmishMap, strengths: &'a Strengths) -> Self {
        Self {
            map,
            strengths,
            layout: &NUMBERS.skirmish.layout,
            units: Vec::new(),
            left_out: Vec::new(),
        }
    }

    /// Keeps all that `add` places or, if it runs out of room, none. Returns whether it fitted.
    pub fn or_leave_out(&mut self, what: &str, add: impl FnOnce(&mut Self) -> Option<()>) -> bool {
        let before = self.units.len();
        let fitted = add(self).is_some();
        if !fitted {
            self.units.truncate(before);
            self.left_out.push(what.into());
        }
        fitted
    }

    pub fn finish(self) -> (Vec<UnitEntry>, Vec<String>) {
        (self.units, self.left_out)
    }

    pub fn bases(&mut self) -> Option<()> {
        if !self.map.sites.are_ashore {
            return None;
        }
        for team in TEAMS {
            for (kind, offset) in &self.layout.base {
                self.building(team, kind, *offset)?;
            }
        }
        Some(())
    }

    pub fn turrets(&mut self, count: u8) -> Option<()> {
        let blue = &self.layout.blue_turrets;
        let red = &self.strengths.turrets;
        for (n, offset) in self.layout.turrets.into_iter().take(count.into()).enumerate() {
            self.building(Team::Blue, &blue[n % blue.len()], offset)?;
            self.building(Team::Red, &red[n % red.len()], offset)?;
        }
        Some(())
    }

    /// Blue gets `count` vehicles, and red as many as the difficulty says.
    pub fn vehicles(&mut self, kind: &str, count: u8) -> Option<()> {
        let enemies = (f32::from(count) * self.strengths.enemies).round().max(1.0) as u8;
        (0..count).try_for_each(|n| self.vehicle(Team::Blue, kind, n))?;
        (0..enemies).try_for_each(|n| self.vehicle(Team::Red, kind, n))
    }

    fn building(&mut self, team: Team, kind: &str, offset: Vec2) -> Option<()> {
        let [home, away] = own_first(team, self.map.sites.homes);
        let wanted = towards(home, away, offset);
        let radius_m = self.kind(kind).radius_m;
        let plots = sites::square(-PLOT_STEPS, PLOT_STEPS + 1)
            .map(|step| home + step.as_vec2() * PLOT_STEP_M)
            .filter(|&at| sites::is_level(&self.map.terrain, at, radius_m));
        let at = self.nearest_free(plots, wanted, radius_m)?;
        // A hangar's helicopters follow its route.
        let route = if kind == "hangar" { vec![home.midpoint(away), away] } else { Vec::new() };
        self.add(team, kind, at, away, route);
        Some(())
    }

    /// Every route leads to the middle and on to the enemy's start, so that the sides must meet.
    fn vehicle(&mut self, team: Team, kind: &str, number: u8) -> Option<()> {
        let sites = &self.map.sites;
        let front = match self.kind(kind).motion.hull() {
            Some((_, realm)) => Some(sites.front(realm)?),
            None => None,
        };
        let [start, goal] = own_first(team, front.map_or(sites.homes, |front| front.starts));
        let rank = number / self.layout.abreast;
        let file = number % self.layout.abreast;
        let right = f32::from(file.div_ceil(2)) * if file.is_multiple_of(2) { -1.0 } else { 1.0 };
        let ahead = f32::from(rank) + right.abs() * self.layout.wing_lead;
        let place = Vec2::new(right, ahead) * self.layout.spacing_m;
        let wanted = towards(start, goal, place);
        let aside = wanted - start;
        let mut at = wanted;
        let mut route = vec![start.midpoint(goal) + aside, goal - aside * 0.5];
        if let Some(front) = front {
            let near = front
                .places
                .iter()
                .copied()
                .filter(|at| at.distance(start) < self.layout.straggle_m);
            at = self.nearest_free(near, wanted, self.kind(kind).radius_m)?;
            for point in &mut route {
                *point = front.nearest(*point);
            }
        }
        // A hull faces the way out of its bay, not the hill in front of it.
        let realm = self.kind(kind).motion.hull().map(|(_, realm)| realm);
        let corner = realm.and_then(|realm| self.map.terrain.next_corner(realm, at, route[0], 1.0));
        self.add(team, kind, at, corner.unwrap_or(route[0]), route);
        Some(())
    }

    fn nearest_free(
        &self,
        places: impl Iterator<Item = Vec2>,
        to: Vec2,
        radius_m: f32,
    ) -> Option<Vec2> {
        let taken: Vec<(Vec2, f32)> = (self.units.iter())
            .map(|unit| (unit.at, self.kind(&unit.kind).radius_m + radius_m + self.layout.gap_m))
            .collect();
        let is_free = |at: &Vec2| taken.iter().all(|(other, gap_m)| other.distance(*at) >= *gap_m);
        cheapest(places.filter(is_free), |at| at.distance(to))
    }

    fn add(&mut self, team: Team, kind: &str, at: Vec2, facing: Vec2, route: Vec<Vec2>) {
        let number =
            1 + self.units.iter().filter(|unit| unit.team == team && unit.kind == kind).count();
        let label = capitalised(&kind.replace('-', " "));
        let ahead = facing - at;
        let toughness =
            if team == Team::Blue { self.strengths.blue_health } else { self.strengths.red_health };
        let kind = self.kind(kind);
        self.units.push(UnitEntry {
            name: format!("{}-{}-{number}", team.name(), kind.name),
            label: Some(if kind.is_vehicle() { format!("{label} {number}") } else { label }),
            kind: kind.name.clone(),
            team,
            at,
            height_m: (kind.is_vehicle() && kind.motion.hull().is_none())
                .then_some(self.layout.flying_m),
            heading_deg: libm::atan2f(ahead.x, -ahead.y).to_degrees(),
            health: Some((f32::from(kind.health) * toughness) as u16),
            route,
            ..UnitEntry::default()
        });
    }

    fn kind(&self, name: &str) -> &'a Kind {
        let kinds = &self.map.tuning.kinds;
        kinds.iter().find(|kind| kind.name == name).expect("a built-in kind")
    }
}

fn own_first(team: Team, [blue, red]: [Vec2; 2]) -> [Vec2; 2] {
    if team == Team::Blue { [blue, red] } else { [red, blue] }
}

/// The place that is `offset` to the right of and ahead of one who stands at `from` facing `to`.
fn towards(from: Vec2, to: Vec2, offset: Vec2) -> Vec2 {
    let ahead = (to - from).normalize_or(Vec2::NEG_Y);
    from + ahead.perp() * offset.x + ahead * offset.y
}
