//! What can be wrong with wormholes, portals, tokens and time weapons.

use anyhow::ensure;
use glam::Vec3Swizzles;

use super::Problem;
use super::reach::{can_touch, exit};
use crate::editor::Piece;
use crate::files::mission::Mission;
use crate::sim::{Scenario, Tick, Token, UnitId, Wormhole, fare, ticks};

/// Puts the valid wormholes and tokens in the draft, and lists the problems of them all.
pub fn fill_draft(mission: &Mission, draft: &mut Scenario) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut wormholes = Vec::new();
    let mut tokens = Vec::new();
    for (n, entry) in mission.wormholes.iter().enumerate() {
        let checked = entry.stage(&draft.terrain).and_then(|it| {
            draft.check_wormhole(&it)?;
            Ok(it)
        });
        match checked {
            Ok(wormhole) => wormholes.push((n, wormhole)),
            Err(why) => problems.push(Problem::of(Piece::Wormhole(n), &entry.name, why)),
        }
    }
    for (n, entry) in mission.tokens.iter().enumerate() {
        match entry.stage(&draft.terrain) {
            Ok(token) => tokens.push((n, token)),
            Err(why) => problems.push(token_problem(n, why)),
        }
    }
    draft.time.wormholes = wormholes.iter().map(|(_, it)| it.clone()).collect();
    draft.time.tokens = tokens.iter().map(|&(_, it)| it).collect();
    for (n, it) in wormholes {
        let problem = |why| Problem::of(Piece::Wormhole(n), &it.name, why);
        problems.extend(check_wormhole(mission, draft, &it).err().map(problem));
    }
    for (n, it) in tokens {
        problems.extend(check_token(draft, it).err().map(|why| token_problem(n, why)));
    }
    problems
}

/// What is wrong with the mission's fuel and its loop.
pub fn fuel_and_loop(mission: &Mission, draft: &Scenario) -> Vec<Problem> {
    let mut problems = Vec::new();
    for id in draft.ids() {
        let unaffordable = draft.weapons_of(id).find_map(|weapon| {
            require_fuel(mission, &format!("its {}", weapon.name), weapon.reach_back()?).err()
        });
        problems.extend(unaffordable.map(|why| Problem::of_unit(draft, id, why)));
    }
    if let (Some(loop_end_s), Some(deadline_s)) = (loop_end_s(mission), mission.deadline_s)
        && loop_end_s > deadline_s
    {
        problems.push(Problem { text: "the loop ends after the deadline".into(), piece: None });
    }
    problems
}

fn token_problem(n: usize, why: anyhow::Error) -> Problem {
    Problem::of(Piece::Token(n), format_args!("token {}", n + 1), why)
}

fn loop_end_s(mission: &Mission) -> Option<f32> {
    Some(mission.opening_s.unwrap_or(0.0) + mission.wrap_s?)
}

fn require_fuel(mission: &Mission, what: &str, back_ticks: u32) -> anyhow::Result<()> {
    let tokens = mission.tokens.iter().map(|token| token.fuel_s);
    let all_s = tokens.fold(mission.fuel_s.unwrap_or(0.0), |sum, fuel_s| sum + fuel_s);
    let fare = Tick(fare(back_ticks) as u32);
    ensure!(all_s > 0.0, "{what} needs time fuel: add a token, or some at the start");
    ensure!(
        ticks(all_s) >= fare.0,
        "{what} takes {:.1} s of time fuel, and there is {all_s:.1} s in all",
        fare.seconds()
    );
    Ok(())
}

fn check_wormhole(mission: &Mission, draft: &Scenario, wormhole: &Wormhole) -> anyhow::Result<()> {
    let mut ends_s = loop_end_s(mission).into_iter().chain(mission.deadline_s);
    let Wormhole { open, at, shift, .. } = wormhole;
    ensure!(ends_s.all(|end_s| open.start.seconds() < end_s), "it opens after the battle ends");
    ensure!(
        open.end.seconds() > mission.opening_s.unwrap_or(0.0),
        "it shuts before the player arrives"
    );
    if wormhole.only_shows || draft.squad().next().is_none() {
        return Ok(());
    }
    let enters = |&id: &UnitId| can_touch(draft, id, *at, draft.tuning.warps.wormhole_radius_m);
    let mut entrants = draft.squad().filter(enters).peekable();
    ensure!(entrants.peek().is_some(), "no blue vehicle can get into it");
    ensure!(
        entrants.any(|id| exit(draft, id, wormhole).is_some()),
        "no vehicle that can get into it can be where it leads"
    );
    if wormhole.leads_back() {
        require_fuel(mission, "a warp", shift.unsigned_abs())?;
    }
    Ok(())
}

fn check_token(draft: &Scenario, token: Token) -> anyhow::Result<()> {
    ensure!(draft.is_on_map(token.at.xz()), "it is off the map");
    let reach_m = draft.tuning.warps.token_reach_m;
    let mut squad = draft.squad().peekable();
    ensure!(
        squad.peek().is_none() || squad.any(|id| can_touch(draft, id, token.at, reach_m)),
        "no blue vehicle can get to it"
    );
    Ok(())
}
