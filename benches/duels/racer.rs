//! A competent bot that never resimulates. It reads who holds which point at the end, races the
//! vehicle that can get there soonest to those that are not its own, and shoots what is near.

use glam::{Vec2, Vec3Swizzles};
use overdub::internals::*;

const CIRCLE_M: f32 = 50.0;
const HEIGHT_M: f32 = 40.0;

pub fn play_turn(battle: &mut Battle) -> anyhow::Result<()> {
    let Some((vehicle, start, route)) = choose(battle) else {
        battle.apply(Command::EndTurn)?;
        battle.settle();
        return Ok(());
    };
    let step = |verb, at| Step { verb, at: Some(at), height_m: Some(HEIGHT_M), ..Step::default() };
    let mut steps: Vec<_> = route.iter().map(|&at| step(Verb::Go, at)).collect();
    steps.push(Step { circle_m: Some(CIRCLE_M), ..step(Verb::Wait, route[route.len() - 1]) });
    let hand = Hand::new(Skill::of(Difficulty::Normal).reflexes, battle.scenario().seed);
    let mut pilot = Pilot::new(vehicle, steps, hand, AfterDeath::Stops);

    battle.apply(Command::Travel(start, Seat::Vehicle(vehicle)))?;
    battle.settle();
    let player = battle.local_player().id;
    while !battle.is_turn_ending() && battle.local_player().id == player {
        let command = pilot.fly(battle.scenario(), battle.present_world(), &mut String::new());
        battle.apply(command.unwrap_or(Command::EndTurn))?;
    }
    battle.settle();
    Ok(())
}

/// A vehicle, a start, and the two nearest points that are to be taken. Its first turns bring a
/// fresh vehicle from the opening. The last one, and any with none left, is a dash at the end.
fn choose(battle: &Battle) -> Option<(UnitId, Tick, Vec<Vec2>)> {
    let (turns, scenario, history) = (battle.turns()?, battle.scenario(), battle.history());
    let team = turns.player().team();
    let points = scenario.points.iter().zip(&turns.standing.points);
    let wanted: Vec<_> = points.filter(|(_, by)| **by != Some(team)).map(|(it, _)| it.at).collect();
    let wanted = if wanted.is_empty() { vec![scenario.points[0].at] } else { wanted };

    let is_fresh = |id| history.tracks.takes().iter().all(|take| take.unit != id);
    let late = turns.end - turns.rules.take_ticks();
    let is_last = turns.played() + 2 >= turns.total();
    let starts = if is_last { [late, scenario.opening] } else { [scenario.opening, late] };
    starts.into_iter().find_map(|start| {
        let world = history.world_at(start);
        let own = scenario.squad().filter(|&id| scenario.team(id) == team && world[id].is_alive());
        let nearest = |from: Vec2, but: Option<Vec2>| {
            let others = wanted.iter().copied().filter(|&at| Some(at) != but);
            others.min_by_key(|at| at.distance(from) as u32)
        };
        let travel_s = |id: UnitId| {
            let from = world[id].position.xz();
            from.distance(nearest(from, None).unwrap_or(from))
                / scenario.kind(id).motion.top_speed()
        };
        let vehicle =
            own.min_by_key(|&id| (start != late && !is_fresh(id), travel_s(id) as u32))?;
        let first = nearest(world[vehicle].position.xz(), None)?;
        Some((vehicle, start, [first].into_iter().chain(nearest(first, Some(first))).collect()))
    })
}
