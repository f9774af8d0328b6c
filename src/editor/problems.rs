//! What is wrong with a mission, as it is being made.

use glam::{Vec2, Vec3Swizzles};

use super::Piece;
use crate::files::mission::{Mission, UnitEntry};
use crate::sim::{Delivery, Goal, Motion, Placement, REACHED_M, Scenario, Team, UnitId};

pub struct Problem {
    pub text: String,
    /// What it is about, if that is on the map.
    pub piece: Option<Piece>,
}

/// Puts every unit on the stage, where it belongs or not, and lists the problems.
pub fn stage(mission: &Mission, stage: &mut Scenario) -> Vec<Problem> {
    let refusal = mission.fill(stage).err();
    let (mut problems, mut units) = (Vec::new(), Vec::new());
    for (n, entry) in mission.units.iter().enumerate() {
        let placed = entry.place(&stage.terrain, &stage.tuning, None);
        units.push(placed.unwrap_or_else(|why| {
            problems.push(Problem {
                text: format!("{}: {why:#}", entry.name),
                piece: Some(Piece::Unit(n)),
            });
            stand_in(entry, stage)
        }));
    }
    (stage.units, stage.daylight) = (units, mission.daylight);
    if problems.is_empty() && !mission.units.is_empty() {
        problems.extend(refusal.map(|why| Problem { text: format!("{why:#}"), piece: None }));
    }
    for id in stage.ids() {
        let name = &stage.placement(id).name;
        let problem =
            |text| Problem { text: format!("{name}: {text}"), piece: Some(Piece::Unit(id.slot())) };
        if problems.iter().all(|problem| problem.piece != Some(Piece::Unit(id.slot()))) {
            problems.extend(misplacement(stage, id).map(problem));
        }
    }
    problems.extend(unreachable_objectives(mission, stage));
    problems
}

/// Where a unit is drawn that cannot be placed.
fn stand_in(entry: &UnitEntry, stage: &Scenario) -> Placement {
    let kind = stage.tuning.kind_named(&entry.kind).unwrap_or_default();
    let at = if entry.at.is_finite() { entry.at } else { Vec2::ZERO };
    Placement {
        name: entry.name.clone(),
        label: entry.name.clone(),
        kind,
        team: entry.team,
        position: at
            .extend(stage.terrain.surface(at) + stage.tuning.kinds[usize::from(kind.0)].stand_m)
            .xzy(),
        heading: entry.heading_deg.to_radians(),
        health: 1,
        weapons: Vec::new(),
        route: vec![at],
        ..Placement::default()
    }
}

fn misplacement(stage: &Scenario, id: UnitId) -> Option<&'static str> {
    let (unit, kind) = (stage.placement(id), stage.kind(id));
    let touches = |other: UnitId| {
        other < id
            && stage.placement(other).position.distance(unit.position)
                < kind.radius_m + stage.kind(other).radius_m
    };
    if matches!(kind.motion, Motion::Fixed) && stage.terrain.height(unit.position.xz()) < 0.0 {
        Some("it stands in the sea")
    } else if stage.ids().any(touches) {
        Some("it overlaps another unit")
    } else if kind.is_vehicle()
        && unit
            .route
            .iter()
            .any(|&point| point != unit.position.xz() && gap_m(stage, id, point) > REACHED_M)
    {
        Some("it cannot get to a point of its route")
    } else {
        None
    }
}

/// How near to a place a vehicle can get.
fn gap_m(stage: &Scenario, id: UnitId, to: Vec2) -> f32 {
    let from = stage.placement(id).position.xz();
    if ![from, to].iter().all(|at| at.abs().cmple(stage.terrain.half_size()).all()) {
        return f32::MAX;
    }
    let nearest = |(_, realm)| match stage.terrain.connects(realm, from, from) {
        true => stage.terrain.nearest_reachable(realm, from, to),
        false => from,
    };
    stage.kind(id).motion.hull().map_or(to, nearest).distance(to)
}

fn can_attack(stage: &Scenario, id: UnitId, target: UnitId) -> bool {
    let (floats, route) = (stage.kind(target).motion.floats(), &stage.placement(target).route);
    let haunts = route.iter().copied().chain([stage.placement(target).position.xz()]);
    let gap_m = haunts.map(|at| gap_m(stage, id, at)).fold(f32::MAX, f32::min);
    stage
        .weapons_of(id)
        .any(|weapon| gap_m < weapon.range_m && (floats || weapon.delivery != Delivery::Torpedo))
}

fn unreachable_objectives(mission: &Mission, stage: &Scenario) -> Vec<Problem> {
    let mut problems = Vec::new();
    for objective in &mission.objectives {
        let is_listed = |id: &UnitId| {
            objective.units.iter().any(|name| name.eq_ignore_ascii_case(&stage.placement(*id).name))
        };
        let mut listed = stage.ids().filter(is_listed);
        let place =
            mission.places.iter().position(|place| Some(&place.name) == objective.place.as_ref());
        match (objective.goal, place) {
            (Goal::Destroy, _) => {
                let is_safe = |&target: &UnitId| {
                    stage.team(target) == Team::Blue
                        || !stage.squad().any(|id| can_attack(stage, id, target))
                };
                problems.extend(listed.filter(is_safe).map(|id| Problem {
                    text: format!(
                        "{}: no blue vehicle can get a shot at it",
                        stage.placement(id).name
                    ),
                    piece: Some(Piece::Unit(id.slot())),
                }));
            }
            (Goal::Reach, Some(n))
                if !listed.any(|id| {
                    stage.kind(id).is_vehicle()
                        && gap_m(stage, id, mission.places[n].at) < REACHED_M
                }) =>
            {
                let text =
                    format!("{}: none of those sent there can get to it", mission.places[n].name);
                problems.push(Problem { text, piece: Some(Piece::Place(n)) });
            }
            _ => {}
        }
    }
    problems
}
