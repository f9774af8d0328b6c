//! What is wrong with a mission, as it is being made.

use std::fmt::Display;

use anyhow::ensure;
use glam::{Vec2, Vec3Swizzles};

use super::reach::{gap_from_m, gap_m};
use super::{Piece, time};
use crate::files::mission::{Mission, ObjectiveEntry, ThingEntry, TriggerEntry, UnitEntry, When};
use crate::sim::{
    Cue, Delivery, Goal, Motion, Placement, REACHED_M, Scenario, Team, ThingKind, UnitId,
};

pub struct Problem {
    pub text: String,
    /// What it is about, if that is on the map.
    pub piece: Option<Piece>,
}

impl Problem {
    pub(super) fn of(piece: Piece, name: impl Display, why: impl Display) -> Self {
        Self { text: format!("{name}: {why:#}"), piece: Some(piece) }
    }

    pub(super) fn of_unit(stage: &Scenario, id: UnitId, why: impl Display) -> Self {
        Self::of(Piece::Unit(id.slot()), &stage.placement(id).name, why)
    }
}

/// Puts every unit on the stage, where it belongs or not, and lists the problems.
pub fn stage(mission: &Mission, stage: &mut Scenario) -> Vec<Problem> {
    let refusal = mission.fill(stage).err();
    let (mut problems, mut units) = (Vec::new(), Vec::new());
    for (n, entry) in mission.units.iter().enumerate() {
        let placed = entry.place(&stage.terrain, &stage.tuning, None);
        units.push(placed.unwrap_or_else(|why| {
            problems.push(Problem::of(Piece::Unit(n), &entry.name, why));
            stand_in(entry, stage)
        }));
    }
    (stage.units, stage.daylight) = (units, mission.daylight);
    let deployed = mission.triggers.iter().flat_map(|trigger| &trigger.deploy);
    for id in units_named(stage, deployed).collect::<Vec<_>>() {
        stage.units[id.slot()].waits = true;
    }
    stage.things = mission.things.iter().filter_map(|thing| thing.stage(mission).ok()).collect();
    problems.extend(time::stage(mission, stage));
    for (n, thing) in mission.things.iter().enumerate() {
        let problem = |text| Problem::of(Piece::Thing(n), &thing.name, text);
        problems.extend(check_thing(mission, stage, thing).err().map(problem));
    }
    for (n, trigger) in mission.triggers.iter().enumerate() {
        let problem = |text| Problem::of(Piece::Trigger(n), format!("trigger {}", n + 1), text);
        problems.extend(check_trigger(mission, stage, n, trigger).err().map(problem));
    }
    if problems.is_empty() && !mission.units.is_empty() {
        problems.extend(refusal.map(|why| Problem { text: format!("{why:#}"), piece: None }));
    }
    for id in stage.ids() {
        if problems.iter().all(|problem| problem.piece != Some(Piece::Unit(id.slot()))) {
            problems.extend(misplacement(stage, id).map(|why| Problem::of_unit(stage, id, why)));
        }
    }
    problems.extend(time::rules(mission, stage));
    problems.extend(mission.objectives.iter().flat_map(|it| out_of_reach(mission, stage, it)));
    problems
}

fn units_named<'a>(
    stage: &Scenario,
    names: impl IntoIterator<Item = &'a String>,
) -> impl Iterator<Item = UnitId> {
    let bears = |id: UnitId, name: &str| stage.placement(id).name.eq_ignore_ascii_case(name);
    names.into_iter().filter_map(move |name| stage.ids().find(|&id| bears(id, name)))
}

fn check_thing(mission: &Mission, stage: &Scenario, entry: &ThingEntry) -> anyhow::Result<()> {
    let thing = entry.stage(mission)?;
    ensure!(stage.is_on_map(thing.at), "it is off the map");
    let fits = thing.opens.is_some_and(|id| stage.is_gate(id));
    ensure!(fits || thing.sort != ThingKind::Key, "it opens no gate");
    let mut wanted = mission.objectives.iter().flat_map(|objective| &objective.things);
    let is_needed = fits || wanted.any(|name| name.eq_ignore_ascii_case(&thing.name));
    let can_fetch =
        |id| stage.kind(id).hold > 0 && gap_m(stage, id, thing.at) < stage.tuning.cargo.reach_m;
    ensure!(
        !is_needed || thing.held_by.is_some() || stage.squad().any(can_fetch),
        "no blue vehicle can get to it"
    );
    Ok(())
}

fn check_trigger(
    mission: &Mission,
    stage: &Scenario,
    n: usize,
    entry: &TriggerEntry,
) -> anyhow::Result<()> {
    let trigger = entry.stage(mission)?;
    ensure!(entry.when == When::Start || !entry.of.is_empty(), "it watches nothing");
    let watched = trigger.when.units();
    ensure!(
        entry.when != When::Opened || watched.iter().all(|&id| stage.is_gate(id)),
        "only a gate can be opened"
    );
    let deployers = |id| {
        let deploys = |other: &&TriggerEntry| units_named(stage, &other.deploy).any(|it| it == id);
        mission.triggers.iter().filter(deploys).count()
    };
    let own =
        watched.iter().filter(|&&id| trigger.deploy.contains(&id) && deployers(id) == 1).count();
    ensure!(
        own == 0 || own < watched.len() && entry.when != When::Destroyed,
        "it waits for a unit that only it deploys"
    );
    let mut cues = mission.prompts.iter().flat_map(|prompt| prompt.cues());
    let is_cue =
        cues.any(|cue| matches!(cue, Cue::Trigger(number) if usize::from(number) == n + 1));
    ensure!(
        is_cue || !(entry.say.is_empty() && entry.deploy.is_empty() && entry.send.is_empty()),
        "it says, deploys and sends nothing"
    );
    Ok(())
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
        convoy: entry.convoy,
        ..Placement::default()
    }
}

fn misplacement(stage: &Scenario, id: UnitId) -> Option<&'static str> {
    let (unit, kind) = (stage.placement(id), stage.kind(id));
    let here = unit.position.xz();
    let touches = |other: UnitId| {
        other < id
            && !(unit.waits || stage.placement(other).waits)
            && stage.placement(other).position.distance(unit.position)
                < kind.radius_m + stage.kind(other).radius_m
    };
    if stage.is_gate(id) {
        (stage.span(id)[0] == stage.span(id)[1]).then_some("it has no far end, so it bars nothing")
    } else if unit.shielded && stage.generators(unit.team).next().is_none() {
        Some("it is shielded, but its team has no generator")
    } else if matches!(kind.motion, Motion::Fixed) && stage.terrain.height(here) < 0.0 {
        Some("it stands in the sea")
    } else if stage.ids().any(touches) {
        Some("it overlaps another unit")
    } else if kind.is_vehicle()
        && unit
            .route
            .iter()
            .any(|&point| point != here && gap_from_m(stage, id, here, point) > REACHED_M)
    {
        Some("it cannot get to a point of its route")
    } else {
        None
    }
}

fn can_attack(stage: &Scenario, id: UnitId, target: UnitId) -> bool {
    let (floats, route) = (stage.kind(target).motion.floats(), &stage.placement(target).route);
    let haunts = route.iter().copied().chain([stage.placement(target).position.xz()]);
    let gap_m = haunts.map(|at| gap_m(stage, id, at)).fold(f32::MAX, f32::min);
    stage
        .weapons_of(id)
        .any(|weapon| gap_m < weapon.range_m && (floats || weapon.delivery != Delivery::Torpedo))
}

/// What keeps an objective from being done.
fn out_of_reach(mission: &Mission, stage: &Scenario, objective: &ObjectiveEntry) -> Vec<Problem> {
    let mut listed = units_named(stage, &objective.units);
    if objective.goal == Goal::Destroy {
        let is_safe = |&target: &UnitId| {
            stage.team(target) == Team::Blue
                || !stage.squad().any(|id| can_attack(stage, id, target))
        };
        let problem = |id| Problem::of_unit(stage, id, "no blue vehicle can get a shot at it");
        return listed.filter(is_safe).map(problem).collect();
    }

    let is_named =
        |name: &str| objective.place.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(name));
    let Some((n, place)) = mission.places.iter().enumerate().find(|(_, it)| is_named(&it.name))
    else {
        return Vec::new();
    };
    let gets_there = |id| stage.kind(id).is_vehicle() && gap_m(stage, id, place.at) < REACHED_M;
    let at_the_place = |why| vec![Problem::of(Piece::Place(n), &place.name, why)];
    match objective.goal {
        Goal::Reach if !listed.any(gets_there) => {
            at_the_place("none of those sent there can get to it")
        }
        Goal::Deliver if !stage.squad().any(gets_there) => {
            at_the_place("no blue vehicle can get to it")
        }
        Goal::Escort => {
            let Ok(staged) = objective.stage(mission) else { return Vec::new() };
            let misses = |&id: &UnitId| {
                let unit = stage.placement(id);
                unit.convoy && unit.route.iter().all(|at| at.distance(place.at) > staged.radius_m())
            };
            let why = format!("its route does not lead to {}", place.name);
            listed.filter(misses).map(|id| Problem::of_unit(stage, id, &why)).collect()
        }
        _ => Vec::new(),
    }
}
