//! What a reply says of a battle for two.

use glam::Vec2;
use serde::Serialize;

use crate::battle::{Battle, Decision, Phase};
use crate::sim::{Outcome, Team, Tick};

#[derive(Serialize)]
pub struct TurnsReply<'a> {
    player: String,
    phase: &'static str,
    played: usize,
    total: usize,
    ticks_left: u32,
    end: Tick,
    points: Vec<PointReply<'a>>,
    /// Blue's and red's.
    score: [usize; 2],
    result: Option<&'static str>,
}

#[derive(Serialize)]
struct PointReply<'a> {
    name: &'a str,
    at: Vec2,
    radius: f32,
    holder: Option<Team>,
    holder_at_end: Option<Team>,
}

impl<'a> TurnsReply<'a> {
    pub fn new(battle: &'a Battle) -> Option<Self> {
        let turns = battle.turns()?;
        let (phase, result) = match turns.phase() {
            Phase::Choosing => ("choosing", None),
            Phase::Running => ("running", None),
            Phase::Decided(Decision::Winner(team)) => ("decided", Some(team.name())),
            Phase::Decided(Decision::Draw) => ("decided", Some("draw")),
            Phase::Decided(Decision::Shared(Outcome::Won)) => ("decided", Some("won")),
            Phase::Decided(Decision::Shared(Outcome::Lost)) => ("decided", Some("lost")),
        };
        let points = battle.scenario().points.iter().enumerate().map(|(n, point)| PointReply {
            name: &point.name,
            at: point.at,
            radius: battle.scenario().tuning.objectives.point_m,
            holder: battle.shown().points[n],
            holder_at_end: turns.standing.points[n],
        });
        Some(Self {
            player: turns.player().name().to_lowercase(),
            phase,
            played: turns.played(),
            total: turns.total(),
            ticks_left: turns.unspent_ticks(),
            end: turns.end,
            points: points.collect(),
            score: [Team::Blue, Team::Red].map(|team| turns.score(team)),
            result,
        })
    }
}
