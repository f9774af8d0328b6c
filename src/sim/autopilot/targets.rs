//! Whom an autopilot shoots at.

use super::gunner;
use super::tactics::Situation;
use crate::sim::chance::{self, Purpose};
use crate::sim::grid::{Best, Grid};
use crate::sim::senses::{self, Contact};
use crate::sim::{Parameter, Unit, UnitId, ticks};

/// How many plans go by between searches for a better target.
const PLANS_PER_SEARCH: u32 = 4;

impl Situation<'_> {
    /// How the unit senses the enemy `id`. `None` if that enemy is undetected or cannot be harmed
    /// by the unit's weapons.
    pub fn contact(&self, id: UnitId) -> Option<Contact> {
        let Self { scenario, world, unit, .. } = *self;
        let mut weapons = scenario.weapons_of(unit.id);
        (world[id].is_alive()
            && !world.is_immune(scenario, id)
            && weapons.any(|weapon| gunner::suits(scenario, weapon, &world[id])))
        .then(|| senses::contact(scenario, world, unit, &world[id]))?
    }

    /// The leader's target, or else the unit that this one was sent to destroy, if within reach.
    pub fn ordered_target(&self, leader: Option<&Unit>) -> Option<UnitId> {
        let shared_ticks = ticks(self.scenario.tuning.tactics.shared_target_s);
        let shared = leader
            .filter(|_| self.does(Parameter::Share))
            .filter(|leader| self.world.tick.since(leader.plan.sighted) < shared_ticks)
            .and_then(|leader| leader.plan.target);
        self.within_reach(shared.or(self.scenario.placement(self.unit.id).raids)?)
    }

    pub fn within_reach(&self, ordered: UnitId) -> Option<UnitId> {
        let range_m = self.scenario.weapon_of(self.unit.id, 0)?.range_m;
        let in_range = self.world[ordered].position.distance(self.unit.position) < range_m;
        (in_range && self.contact(ordered) == Some(Contact::Seen)).then_some(ordered)
    }

    /// In close quarters: whoever drew the unit's attention, or else its target, while still seen.
    fn kept_target(&self) -> Option<UnitId> {
        self.scenario.tuning.attention.as_ref()?;
        let candidates = [self.unit.drawn_by.map(|(_, by)| by), self.unit.plan.target];
        candidates.into_iter().flatten().find(|&id| self.contact(id) == Some(Contact::Seen))
    }

    /// The nearest known enemy, favouring the current target and those that can shoot back. The
    /// flag is true if that enemy is only heard.
    pub fn chosen_target(&self, grid: &Grid) -> Option<(UnitId, bool)> {
        let Self { scenario, world, unit, .. } = *self;
        if let Some(id) = self.kept_target() {
            return Some((id, false));
        }
        let pacing = &scenario.tuning.pacing;
        if !pacing.is_due(unit.id, world.tick, PLANS_PER_SEARCH * pacing.plan_ticks) {
            return unit
                .plan
                .target
                .filter(|&id| world[id].is_alive())
                .map(|id| (id, unit.plan.blind));
        }
        let (mut best, mut blind) = (Best::default(), false);
        grid.near_in_any_order(unit.position, senses::reach_m(scenario, unit), |id| {
            if scenario.team(id) == scenario.team(unit.id) {
                return;
            }
            let favour = match () {
                () if unit.plan.target == Some(id) => 0.6,
                () if scenario.placement(id).weapons.is_empty() => 2.0,
                () => 1.0,
            };
            // Each unit has a random bias per enemy, or a whole side would attack the nearest one.
            let grudge = 1.0 + chance::towards(scenario.seed, unit.id, id, Purpose::Grudge) * 0.3;
            let score = unit.position.distance(world[id].position) * favour * grudge;
            if best.would_take(score, id)
                && let Some(contact) = self.contact(id)
            {
                let heard_penalty_m = self.scenario.tuning.tactics.heard_penalty_m;
                let is_heard = contact == Contact::Heard;
                let score = if is_heard { score + heard_penalty_m } else { score };
                if best.would_take(score, id) {
                    blind = is_heard;
                    best.offer(score, id);
                }
            }
        });
        best.id().map(|id| (id, blind))
    }
}
