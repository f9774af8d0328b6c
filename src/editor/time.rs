//! Wormholes, portals, tokens and time weapons: putting them down, and what can be wrong with them.

use anyhow::ensure;
use glam::{Vec2, Vec3Swizzles};

use super::pieces::append;
use super::reach::{can_touch, exit};
use super::{Editor, Piece, Problem};
use crate::files::mission::{Mission, TokenEntry, WormholeEntry};
use crate::sim::{MAX_ROWS, Scenario, Tick, Token, UnitId, Wormhole, fare, ticks};

/// A new wormhole's far side is this far east, so that both ends can be taken hold of.
const EXIT_M: f32 = 200.0;
pub const USUAL_SHIFT_S: f32 = 10.0;
/// Enough for two warps through a new wormhole.
const USUAL_TOKEN_S: f32 = 2.0 * USUAL_SHIFT_S;

impl Editor {
    /// It leads back, and a little to one side.
    pub fn add_wormhole(&mut self, at: Vec2) -> Option<Piece> {
        let (to, back_s) = (Some(self.beside(at)), Some(USUAL_SHIFT_S));
        self.add_entrance("wormhole", WormholeEntry { at, to, back_s, ..Default::default() })
    }

    /// It shows the future of its own spot.
    pub fn add_portal(&mut self, at: Vec2) -> Option<Piece> {
        let ahead_s = Some(USUAL_SHIFT_S);
        self.add_entrance(
            "portal",
            WormholeEntry { at, ahead_s, only_shows: true, ..Default::default() },
        )
    }

    fn add_entrance(&mut self, stem: &str, entry: WormholeEntry) -> Option<Piece> {
        let (name, at) = (self.unused(stem), entry.at.round());
        let entry = WormholeEntry { name, at, ..entry };
        append(&mut self.mission.wormholes, entry, Wormhole::MOST).map(Piece::Wormhole)
    }

    pub fn add_token(&mut self, at: Vec2) -> Option<Piece> {
        let token = TokenEntry { at: at.round(), height_m: None, fuel_s: USUAL_TOKEN_S };
        append(&mut self.mission.tokens, token, MAX_ROWS).map(Piece::Token)
    }

    /// Where the far side of an entrance is put at first.
    pub fn beside(&self, at: Vec2) -> Vec2 {
        let fits = at.x + EXIT_M < self.terrain().half_size().x;
        (at + Vec2::X * if fits { EXIT_M } else { -EXIT_M }).round()
    }

    pub fn weapons_of(&self, unit: usize) -> &[String] {
        let own = self.mission.units[unit].weapons.as_deref();
        own.or_else(|| Some(&self.kind_of(unit)?.weapons)).unwrap_or_default()
    }

    /// A unit left with just its kind's weapons goes on following the tuning.
    pub fn toggle_weapon(&mut self, unit: usize, weapon: &str) {
        let mut weapons = self.weapons_of(unit).to_vec();
        super::toggle(&mut weapons, weapon);
        let is_usual = self.kind_of(unit).is_some_and(|kind| kind.weapons == weapons);
        self.mission.units[unit].weapons = (!is_usual).then_some(weapons);
    }

    /// Brings entrances and tokens in to the edge of a map that has shrunk.
    pub(super) fn pull_in(&mut self) {
        let half = self.terrain().half_size().floor();
        let Mission { wormholes, tokens, .. } = &mut self.mission;
        let ends =
            wormholes.iter_mut().flat_map(|it| std::iter::once(&mut it.at).chain(&mut it.to));
        for at in ends.chain(tokens.iter_mut().map(|token| &mut token.at)) {
            *at = at.clamp(-half, half);
        }
    }
}

/// Puts those that make sense on the stage, and lists those that do not.
pub fn stage(mission: &Mission, stage: &mut Scenario) -> Vec<Problem> {
    let (mut problems, mut wormholes, mut tokens) = (Vec::new(), Vec::new(), Vec::new());
    for (n, entry) in mission.wormholes.iter().enumerate() {
        let checked = entry.stage(&stage.terrain).and_then(|it| {
            stage.check_wormhole(&it)?;
            Ok(it)
        });
        match checked {
            Ok(wormhole) => wormholes.push((n, wormhole)),
            Err(why) => problems.push(Problem::of(Piece::Wormhole(n), &entry.name, why)),
        }
    }
    for (n, entry) in mission.tokens.iter().enumerate() {
        match entry.stage(&stage.terrain) {
            Ok(token) => tokens.push((n, token)),
            Err(why) => problems.push(token_problem(n, why)),
        }
    }
    stage.time.wormholes = wormholes.iter().map(|(_, it)| it.clone()).collect();
    stage.time.tokens = tokens.iter().map(|&(_, it)| it).collect();
    for (n, it) in wormholes {
        let problem = |why| Problem::of(Piece::Wormhole(n), &it.name, why);
        problems.extend(check_wormhole(mission, stage, &it).err().map(problem));
    }
    for (n, it) in tokens {
        problems.extend(check_token(stage, it).err().map(|why| token_problem(n, why)));
    }
    problems
}

/// What is wrong with the mission's fuel and its loop.
pub fn rules(mission: &Mission, stage: &Scenario) -> Vec<Problem> {
    let unfuelled = stage.ids().filter_map(|id| {
        let why = stage.weapons_of(id).find_map(|weapon| {
            require_fuel(mission, &format!("its {}", weapon.name), weapon.reach_back()?).err()
        })?;
        Some(Problem::of_unit(stage, id, why))
    });
    let is_too_long = loop_end_s(mission).zip(mission.deadline_s).is_some_and(|(a, b)| a > b);
    let text = "the loop ends after the deadline".into();
    unfuelled.chain(is_too_long.then_some(Problem { text, piece: None })).collect()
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

fn check_wormhole(mission: &Mission, stage: &Scenario, wormhole: &Wormhole) -> anyhow::Result<()> {
    let mut ends_s = loop_end_s(mission).into_iter().chain(mission.deadline_s);
    let Wormhole { open, at, shift, .. } = wormhole;
    ensure!(ends_s.all(|end_s| open.start.seconds() < end_s), "it opens after the battle ends");
    ensure!(
        open.end.seconds() > mission.opening_s.unwrap_or(0.0),
        "it shuts before the player arrives"
    );
    if wormhole.only_shows || stage.squad().next().is_none() {
        return Ok(());
    }
    let enters = |&id: &UnitId| can_touch(stage, id, *at, Wormhole::RADIUS_M);
    let mut comers = stage.squad().filter(enters).peekable();
    ensure!(comers.peek().is_some(), "no blue vehicle can get into it");
    ensure!(
        comers.any(|id| exit(stage, id, wormhole).is_some()),
        "no vehicle that can get into it can be where it leads"
    );
    match wormhole.leads_back() {
        true => require_fuel(mission, "a trip", shift.unsigned_abs()),
        false => Ok(()),
    }
}

fn check_token(stage: &Scenario, token: Token) -> anyhow::Result<()> {
    ensure!(stage.is_on_map(token.at.xz()), "it is off the map");
    let mut squad = stage.squad().peekable();
    ensure!(
        squad.peek().is_none() || squad.any(|id| can_touch(stage, id, token.at, Token::REACH_M)),
        "no blue vehicle can get to it"
    );
    Ok(())
}
