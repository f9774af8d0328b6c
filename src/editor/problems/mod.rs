//! Builds the draft of a mission that is being made, and lists what is wrong with it.

mod reach;
mod warps;

use std::fmt::Display;

use anyhow::ensure;
use glam::{Vec2, Vec3Swizzles};

use super::Piece;
use crate::files::mission::{Mission, ObjectiveEntry, ThingEntry, TriggerEntry, UnitEntry, When};
use crate::ground::Ground;
use crate::sim::{Cue, Delivery, Goal, Motion, Placement, Scenario, Team, ThingKind, UnitId};
use reach::{gap_from_m, gap_m};

pub struct Problem {
    pub text: String,
    /// What it is about, if that is on the map.
    pub piece: Option<Piece>,
}

impl Problem {
    fn of(piece: Piece, name: impl Display, why: impl Display) -> Self {
        Self { text: format!("{name}: {why:#}"), piece: Some(piece) }
    }

    fn of_unit(draft: &Scenario, id: UnitId, why: impl Display) -> Self {
        Self::of(Piece::Unit(id.slot()), &draft.placement(id).name, why)
    }
}

/// Puts all that it can of the mission in the draft, well placed or not, and lists the problems.
pub fn fill_draft(mission: &Mission, draft: &mut Scenario) -> Vec<Problem> {
    let refusal = mission.fill(draft).err();
    let mut problems = fill_units(mission, draft);
    for (shape, entry) in mission.shapes.iter().enumerate() {
        let piece = Piece::Shape { shape, point: 0 };
        problems
            .extend(entry.check().err().map(|why| Problem::of(piece, piece.name(mission), why)));
    }
    draft.survey.take();
    draft.daylight = mission.daylight;
    draft.biome = mission.biome;
    draft.things = mission.things.iter().filter_map(|thing| thing.stage(mission).ok()).collect();
    problems.extend(warps::fill_draft(mission, draft));
    for (n, thing) in mission.things.iter().enumerate() {
        let problem = |text| Problem::of(Piece::Thing(n), &thing.name, text);
        problems.extend(check_thing(mission, draft, thing).err().map(problem));
    }
    for (n, trigger) in mission.triggers.iter().enumerate() {
        let problem = |text| Problem::of(Piece::Trigger(n), format!("trigger {}", n + 1), text);
        problems.extend(check_trigger(mission, draft, n, trigger).err().map(problem));
    }
    // The game's own refusal names no piece, so it is shown only if nothing above explains it.
    if problems.is_empty() && (!mission.units.is_empty() || draft.volume.shapes() != mission.shapes)
    {
        problems.extend(refusal.map(|why| Problem { text: format!("{why:#}"), piece: None }));
    }
    for id in draft.ids() {
        if problems.iter().all(|problem| problem.piece != Some(Piece::Unit(id.slot()))) {
            problems.extend(misplacement(draft, id).map(|why| Problem::of_unit(draft, id, why)));
        }
    }
    problems.extend(warps::fuel_and_loop(mission, draft));
    problems.extend(mission.objectives.iter().flat_map(|it| out_of_reach(mission, draft, it)));
    problems
}

fn fill_units(mission: &Mission, draft: &mut Scenario) -> Vec<Problem> {
    let mut problems = Vec::new();
    draft.units.clear();
    for (n, entry) in mission.units.iter().enumerate() {
        let placement =
            match entry.place(Ground::bare(&draft.terrain, &draft.volume), &draft.tuning, None) {
                Ok(placement) => placement,
                Err(why) => {
                    problems.push(Problem::of(Piece::Unit(n), &entry.name, why));
                    stand_in(entry, draft)
                }
            };
        draft.units.push(placement);
    }
    for (n, entry) in mission.units.iter().enumerate() {
        let boss = units_named(draft, &entry.part_of).next();
        draft.units[n].part_of = boss;
    }
    let deployed = mission.triggers.iter().flat_map(|trigger| &trigger.deploy);
    for id in units_named(draft, deployed).collect::<Vec<_>>() {
        draft.units[id.slot()].waits = true;
    }
    problems
}

fn units_named<'a>(
    draft: &Scenario,
    names: impl IntoIterator<Item = &'a String>,
) -> impl Iterator<Item = UnitId> {
    let bears = |id: UnitId, name: &str| draft.placement(id).name.eq_ignore_ascii_case(name);
    names.into_iter().filter_map(move |name| draft.ids().find(|&id| bears(id, name)))
}

fn check_thing(mission: &Mission, draft: &Scenario, entry: &ThingEntry) -> anyhow::Result<()> {
    let thing = entry.stage(mission)?;
    ensure!(draft.is_on_map(thing.at), "it is off the map");
    let fits = thing.opens.is_some_and(|id| draft.is_gate(id));
    ensure!(fits || thing.sort != ThingKind::Key, "it opens no gate");
    let mut wanted = mission.objectives.iter().flat_map(|objective| &objective.things);
    let is_needed = fits || wanted.any(|name| name.eq_ignore_ascii_case(&thing.name));
    let can_fetch =
        |id| draft.kind(id).hold > 0 && gap_m(draft, id, thing.at) < draft.tuning.cargo.reach_m;
    ensure!(
        !is_needed || thing.held_by.is_some() || draft.squad().any(can_fetch),
        "no blue vehicle can get to it"
    );
    Ok(())
}

fn check_trigger(
    mission: &Mission,
    draft: &Scenario,
    n: usize,
    entry: &TriggerEntry,
) -> anyhow::Result<()> {
    let trigger = entry.stage(mission)?;
    ensure!(entry.when == When::Start || !entry.of.is_empty(), "it watches nothing");
    let watched = trigger.when.units();
    ensure!(
        entry.when != When::Opened || watched.iter().all(|&id| draft.is_gate(id)),
        "only a gate can be opened"
    );
    let deployers = |id| {
        let deploys = |other: &&TriggerEntry| units_named(draft, &other.deploy).any(|it| it == id);
        mission.triggers.iter().filter(deploys).count()
    };
    let never_deployed =
        watched.iter().filter(|&&id| trigger.deploy.contains(&id) && deployers(id) == 1).count();
    // `Destroyed` needs all the units that it watches, and the other conditions need any one.
    let needs_those = entry.when == When::Destroyed || never_deployed == watched.len();
    ensure!(never_deployed == 0 || !needs_those, "it waits for a unit that only it deploys");
    let mut cues = mission.prompts.iter().flat_map(|prompt| prompt.cues());
    let is_cue =
        cues.any(|cue| matches!(cue, Cue::Trigger(number) if usize::from(number) == n + 1));
    ensure!(
        is_cue || !(entry.say.is_empty() && entry.deploy.is_empty() && entry.send.is_empty()),
        "it says, deploys and sends nothing"
    );
    Ok(())
}

/// A placement for a unit that the mission cannot place, so that it can still be drawn and moved.
fn stand_in(entry: &UnitEntry, draft: &Scenario) -> Placement {
    let kind = draft.tuning.kind_named(&entry.kind).unwrap_or_default();
    let at = if entry.at.is_finite() { entry.at } else { Vec2::ZERO };
    Placement {
        name: entry.name.clone(),
        label: entry.name.clone(),
        kind,
        team: entry.team,
        position: at
            .extend(draft.terrain.surface(at) + draft.tuning.kinds[usize::from(kind.0)].stand_m)
            .xzy(),
        heading: entry.heading_deg.to_radians(),
        health: 1,
        weapons: Default::default(),
        route: vec![at],
        convoy: entry.convoy,
        ..Placement::default()
    }
}

fn misplacement(draft: &Scenario, id: UnitId) -> Option<&'static str> {
    let unit = draft.placement(id);
    let kind = draft.kind(id);
    let here = unit.position.xz();
    let touches = |other: UnitId| {
        other < id
            && !(unit.waits || draft.placement(other).waits)
            && draft.placement(other).position.distance(unit.position)
                < kind.radius_m + draft.kind(other).radius_m
    };
    let reach_m = draft.tuning.objectives.reach_m;
    let is_unreachable =
        |&point: &Vec2| point != here && gap_from_m(draft, id, here, point) > reach_m;
    // A boss's parts hang on its frame, which may wade.
    let is_of_a_boss =
        unit.part_of.is_some() || draft.units.iter().any(|it| it.part_of == Some(id));
    if draft.is_gate(id) {
        (draft.span(id)[0] == draft.span(id)[1]).then_some("it has no far end, so it bars nothing")
    } else if unit.shielded && draft.generators(unit.team).next().is_none() {
        Some("it is shielded, but its team has no generator")
    } else if matches!(kind.motion, Motion::Fixed)
        && !is_of_a_boss
        && Ground::bare(&draft.terrain, &draft.volume).floor(unit.position) < 0.0
    {
        Some("it stands in the sea")
    } else if unit.part_of.is_none() && draft.ids().any(touches) {
        Some("it overlaps another unit")
    } else if kind.is_vehicle() && unit.route.iter().any(is_unreachable) {
        Some("it cannot get to a point of its route")
    } else {
        None
    }
}

fn can_attack(draft: &Scenario, id: UnitId, target: UnitId) -> bool {
    let floats = draft.kind(target).motion.floats();
    let placement = draft.placement(target);
    let visited = placement.route.iter().copied().chain([placement.position.xz()]);
    let gap_m = visited.map(|at| gap_m(draft, id, at)).fold(f32::MAX, f32::min);
    draft
        .weapons_of(id)
        .any(|weapon| gap_m < weapon.range_m && (floats || weapon.delivery != Delivery::Torpedo))
}

/// What keeps an objective from being done.
fn out_of_reach(mission: &Mission, draft: &Scenario, objective: &ObjectiveEntry) -> Vec<Problem> {
    let mut listed = units_named(draft, &objective.units);
    if objective.goal == Goal::Destroy {
        let is_safe = |&target: &UnitId| {
            draft.team(target) == Team::Blue
                || !draft.squad().any(|id| can_attack(draft, id, target))
        };
        let problem = |id| Problem::of_unit(draft, id, "no blue vehicle can get a shot at it");
        return listed.filter(is_safe).map(problem).collect();
    }

    let is_named =
        |name: &str| objective.place.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(name));
    let Some((n, place)) = mission.places.iter().enumerate().find(|(_, it)| is_named(&it.name))
    else {
        return Vec::new();
    };
    let reach_m = draft.tuning.objectives.reach_m;
    let gets_there = |id| draft.kind(id).is_vehicle() && gap_m(draft, id, place.at) < reach_m;
    let at_the_place = |why| vec![Problem::of(Piece::Place(n), &place.name, why)];
    match objective.goal {
        Goal::Reach if !listed.any(gets_there) => {
            at_the_place("none of those sent there can get to it")
        }
        Goal::Deliver if !draft.squad().any(gets_there) => {
            at_the_place("no blue vehicle can get to it")
        }
        Goal::Escort => {
            let Ok(escort) = objective.stage(mission) else { return Vec::new() };
            let radius_m = escort.radius_m(&draft.tuning);
            let misses = |&id: &UnitId| {
                let unit = draft.placement(id);
                unit.convoy && unit.route.iter().all(|at| at.distance(place.at) > radius_m)
            };
            let why = format!("its route does not lead to {}", place.name);
            listed.filter(misses).map(|id| Problem::of_unit(draft, id, &why)).collect()
        }
        _ => Vec::new(),
    }
}
