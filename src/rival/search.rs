//! Which takes are tried, and which is kept.
//!
//! A batch is thought up on one thread, played on all, and ranked in the order in which it was
//! thought up. So the number of cores changes only how long it takes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use rayon::prelude::*;

use super::flight::{Flight, Trail};
use super::ideas::Imagination;
use super::judge;
use super::outlook::{Outlook, play_out};
use super::proposal::Proposal;
use super::skill::{Effort, Replies, Skill};
use crate::battle::Battle;
use crate::bot::Reflexes;
use crate::ground::Dice;
use crate::sim::{Team, World};
use crate::timeline::PlayerId;

/// A round varies this many of the best tries.
const PARENTS: usize = 4;
/// The share of a take's worth that is its score after the other player's best reply.
const REPLY_SHARE: f32 = 0.5;
/// A battle of more units times ticks than this gets fewer tries, so that the wait stays short.
const FULL_EFFORT_UP_TO: usize = 100_000;
const LEAST_EFFORT_PARTS: usize = 8;

pub struct Search<'a> {
    /// The battle as it stands, with the player who is searching as its local one.
    battle: Battle,
    outlook: Outlook,
    reflexes: Reflexes,
    trails: Option<&'a Sender<Trail>>,
    is_abandoned: AtomicBool,
}

struct Try {
    proposal: Proposal,
    score: f32,
}

impl<'a> Search<'a> {
    pub fn new(
        battle: &Battle,
        player: PlayerId,
        reflexes: Reflexes,
        trails: Option<&'a Sender<Trail>>,
    ) -> Self {
        let (outlook, battle) = (Outlook::of(battle), battle.copy_for(player));
        Self { battle, outlook, reflexes, trails, is_abandoned: AtomicBool::new(false) }
    }

    pub fn outlook(&self) -> &Outlook {
        &self.outlook
    }

    /// Returns the best take, unless passing is better, and how many tries were made.
    pub fn decide(&self, skill: &Skill) -> (Option<Proposal>, usize) {
        let parts = self.effort_parts();
        let mut effort = skill.search.divided_by(parts);
        let replies = skill.replies.map(|it| Replies { search: it.search.divided_by(parts), ..it });
        let reply_tries = replies.map_or(0, |it| it.of * it.search.tries());
        let tries = effort.tries() + reply_tries;
        let replies = replies.filter(|_| self.can_be_answered());
        if replies.is_none() {
            effort.first += reply_tries;
        }
        let mut ranked = self.explore(effort);
        // In rounds a pass would end nothing, so there the best take is played however poor it is.
        if self.battle.turns().is_some() || self.battle.scenario().is_duel() {
            let passing = self.score(&self.outlook.end);
            ranked.retain(|it| it.score >= passing);
        }
        if let Some(replies) = replies {
            ranked = self.weigh_replies(ranked, replies);
        }
        (ranked.into_iter().next().map(|best| best.proposal), tries)
    }

    pub fn fly(&self, proposal: &Proposal) -> Flight {
        let copy = self.battle.copy_for(self.battle.local_player().id);
        Flight::of(copy, proposal, self.reflexes, self.outlook.take_ticks)
    }

    /// Returns every try that recorded a take, best first.
    fn explore(&self, effort: Effort) -> Vec<Try> {
        let scenario = self.battle.scenario();
        let turn = self.battle.turns().map_or(0, |turns| turns.played());
        let takes = self.battle.history().tracks.takes().len();
        let seed = [scenario.seed as u32, (scenario.seed >> 32) as u32, turn as u32, takes as u32];
        let mut imagination =
            Imagination::new(&self.battle, &self.outlook, Dice::new(seed), effort.depth);

        let mut ranked = self.try_all((0..effort.first).filter_map(|_| imagination.propose()));
        for _ in 0..effort.rounds {
            let parents = unlike(&ranked, PARENTS).into_iter().cycle().take(effort.each);
            let varied = self.try_all(parents.filter_map(|it| imagination.vary(&it.proposal)));
            ranked.extend(varied);
            rank(&mut ranked);
        }
        if ranked.is_empty() {
            return self.try_all(imagination.plainest().into_iter());
        }
        ranked
    }

    fn try_all(&self, proposals: impl Iterator<Item = Proposal>) -> Vec<Try> {
        let proposals: Vec<_> = proposals.collect();
        let mut tries: Vec<_> =
            proposals.into_par_iter().with_max_len(1).filter_map(|it| self.try_one(it)).collect();
        rank(&mut tries);
        tries
    }

    fn try_one(&self, proposal: Proposal) -> Option<Try> {
        if self.is_abandoned.load(Ordering::Relaxed) {
            return None;
        }
        let flight = Some(self.fly(&proposal)).filter(Flight::has_a_take)?;
        let score = self.score(&play_out(flight.battle.history(), self.outlook.horizon));
        if self.trails.is_some_and(|trails| trails.send(flight.trail).is_err()) {
            self.is_abandoned.store(true, Ordering::Relaxed);
        }
        Some(Try { proposal, score })
    }

    fn weigh_replies(&self, ranked: Vec<Try>, replies: Replies) -> Vec<Try> {
        let other = PlayerId(1 - self.battle.local_player().id.0);
        let weigh = |&candidate: &&Try| {
            let mut battle = self.fly(&candidate.proposal).battle;
            battle.settle();
            let Outlook { horizon, take_ticks, .. } = self.outlook;
            let reply = Search {
                outlook: Outlook::until(&battle, horizon, take_ticks),
                battle: battle.copy_for(other),
                is_abandoned: self.is_abandoned.load(Ordering::Relaxed).into(),
                ..*self
            };
            let best = reply.explore(replies.search).first().map(|best| -best.score);
            let after = best.map_or(candidate.score, |score| score.min(candidate.score));
            let score = candidate.score + (after - candidate.score) * REPLY_SHARE;
            Try { proposal: candidate.proposal.clone(), score }
        };
        let mut weighed: Vec<_> = unlike(&ranked, replies.of).par_iter().map(weigh).collect();
        rank(&mut weighed);
        weighed
    }

    fn can_be_answered(&self) -> bool {
        let is_opposed = self.battle.scenario().is_duel();
        self.battle.turns().is_none_or(|turns| is_opposed && turns.played() + 1 < turns.total())
    }

    fn effort_parts(&self) -> usize {
        let Outlook { scenario, span, horizon, .. } = &self.outlook;
        let units = scenario.ids().filter(|&id| scenario.original(id) == id).count();
        let work = units * horizon.since(span.start) as usize;
        work.div_ceil(FULL_EFFORT_UP_TO).clamp(1, LEAST_EFFORT_PARTS)
    }

    fn score(&self, end: &World) -> f32 {
        judge::score(self.battle.scenario(), end, self.outlook.horizon, self.team())
    }

    fn team(&self) -> Team {
        self.battle.local_player().team
    }
}

/// Of equal tries, the earlier stays first.
fn rank(tries: &mut [Try]) {
    tries.sort_by(|a, b| b.score.total_cmp(&a.score));
}

/// The best tries of which no two have the same vehicle and the same first idea.
fn unlike(ranked: &[Try], most: usize) -> Vec<&Try> {
    let kind = |it: &Try| (it.proposal.vehicle, it.proposal.legs[0].idea);
    let mut chosen: Vec<&Try> = Vec::new();
    for next in ranked {
        if chosen.len() < most && chosen.iter().all(|&it| kind(it) != kind(next)) {
            chosen.push(next);
        }
    }
    chosen
}
