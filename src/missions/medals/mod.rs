//! What a victory in the campaign has earned. Only the timeline as it now stands is judged, from the
//! opening to the moment of victory: a loss that was travelled away never happened.

#[cfg(test)]
pub mod tests;

use crate::battle::Battle;
use crate::files::campaign::{self, Entry, Rule};
use crate::files::progress::{Medal, Win};
use crate::sim::{Arrival, Difficulty, EventKind, Scenario, Tick, UnitId, ticks};
use crate::timeline::StoredTake;

pub struct Verdict {
    pub mission: &'static Entry,
    pub difficulty: Difficulty,
    /// The revision of the mission that was played, which is an old one in an old save.
    pub revision: u8,
    /// How long the win took from the opening.
    pub time: Tick,
    /// Each medal, and why it was missed if it was.
    pub medals: [(Medal, Result<(), String>); 3],
}

impl Verdict {
    pub fn win(&self) -> Win {
        let earned = self.medals.iter().filter(|(_, result)| result.is_ok());
        Win {
            mission: self.mission.name.clone(),
            difficulty: self.difficulty,
            revision: self.revision,
            best_s: self.time.seconds(),
            medals: earned.map(|&(medal, _)| medal).collect(),
        }
    }
}

struct Kill {
    tick: Tick,
    by: UnitId,
    target: UnitId,
}

struct Victory<'a> {
    battle: &'a Battle,
    scenario: &'a Scenario,
    end: Tick,
    kills: Vec<Kill>,
}

impl Verdict {
    /// Returns `None` unless this is a battle of the campaign, and won.
    pub fn of(battle: &Battle) -> Option<Self> {
        let campaign_slot = battle.scenario().campaign_slot.as_ref()?;
        let mission = campaign::entry(&campaign_slot.mission)?;
        let victory = Victory::of(battle)?;
        let time = Tick(victory.end.since(battle.scenario().opening));
        let par = mission.par();
        let in_time = if time <= par { Ok(()) } else { Err(format!("{time:#}, needs {par}")) };
        Some(Verdict {
            mission,
            difficulty: campaign_slot.difficulty,
            revision: campaign_slot.revision,
            time,
            medals: [
                (Medal::Time, in_time),
                (Medal::NoLosses, victory.survived(battle.scenario().squad())),
                (Medal::Feat, victory.meets(&mission.feat.rule)),
            ],
        })
    }
}

impl<'a> Victory<'a> {
    fn of(battle: &'a Battle) -> Option<Self> {
        let scenario = battle.scenario();
        let end = battle.won_at()?;
        let kills =
            battle.journal().during(scenario.opening..end + 1).iter().filter_map(
                |event| match event.what {
                    EventKind::Destroyed { by, target, .. } => {
                        Some(Kill { tick: event.tick, by, target })
                    }
                    _ => None,
                },
            );
        Some(Self { battle, scenario, end, kills: kills.collect() })
    }

    /// A traveller counts as the vehicle that it was.
    fn is(&self, unit: UnitId, named: UnitId) -> bool {
        unit == named || self.scenario.original(unit) == named
    }

    /// A unit's last death, since some units are rebuilt.
    fn kill_of(&self, unit: UnitId) -> Option<&Kill> {
        self.kills.iter().rfind(|kill| self.is(kill.target, unit))
    }

    fn takes(&self) -> impl Iterator<Item = &StoredTake> {
        let takes = self.battle.history().tracks.takes().iter();
        takes.filter(|take| take.start <= self.end && self.scenario.is_in_squad(take.unit))
    }

    /// Fails if there are any units, and names the first with its fate.
    fn require_none(
        &self,
        mut units: impl Iterator<Item = UnitId>,
        fate: &str,
    ) -> Result<(), String> {
        let Some(first) = units.next() else { return Ok(()) };
        let label = &self.scenario.placement(first).label;
        Err(match units.count() {
            0 => format!("{label} {fate}"),
            more => format!("{label} and {more} more {fate}"),
        })
    }

    /// Whether a take begins just where another of the same vehicle ends, as after a load.
    fn is_continuation(&self, take: &StoredTake) -> bool {
        self.takes().any(|other| other.unit == take.unit && other.span().end == take.start)
    }

    fn survived(&self, units: impl Iterator<Item = UnitId>) -> Result<(), String> {
        self.require_none(units.filter(|&id| self.kill_of(id).is_some()), "lost")
    }

    /// A save may hold an older version of the mission, which lacks a unit that the feat names.
    fn named(&self, names: &[String]) -> Result<std::vec::IntoIter<UnitId>, String> {
        let ids: Option<Vec<_>> = names.iter().map(|name| self.scenario.unit_named(name)).collect();
        Ok(ids.ok_or("Not in this version of the mission")?.into_iter())
    }

    fn destroyed(&self, names: &[String]) -> Result<Vec<&Kill>, String> {
        self.require_none(self.named(names)?.filter(|&id| self.kill_of(id).is_none()), "survived")?;
        Ok(self.named(names)?.filter_map(|id| self.kill_of(id)).collect())
    }

    fn unharmed(&self, names: &[String]) -> Result<(), String> {
        self.survived(self.named(names)?)?;
        // Hits are not in the journal, and shots still land after the victory, so the world at the
        // moment of victory is resimulated.
        let scenario = self.scenario;
        let at_the_win = self.battle.history().world_at(self.end + 1);
        let is_hurt = |id: UnitId| {
            let was_hit = at_the_win[id].hurt.is_some_and(|(tick, _)| tick >= scenario.opening);
            was_hit || self.came_out_hurt(id)
        };
        let damaged = self.named(names)?.filter(|&id| scenario.selves(id).any(is_hurt));
        self.require_none(damaged, "damaged")
    }

    /// A traveller keeps the damage that it had before the wormhole, but not the time of the hit.
    fn came_out_hurt(&self, id: UnitId) -> bool {
        let full_health = self.scenario.placement(id).health;
        self.battle.history().tracks.arrivals().any(|Arrival { warp, passenger }| {
            warp.traveller == Some(id)
                && warp.arrives <= self.end
                && passenger.as_ref().is_some_and(|it| it.health < full_health)
        })
    }

    /// Returns why a feat was missed, if it was.
    fn meets(&self, rule: &Rule) -> Result<(), String> {
        match rule {
            Rule::Takes(most) => {
                match self.takes().filter(|take| !self.is_continuation(take)).count() {
                    count if count > *most => Err(format!("{count} takes, needs {most}")),
                    _ => Ok(()),
                }
            }
            Rule::Destroy(units) => self.destroyed(units).map(drop),
            Rule::DestroyOnly(units) => {
                let allowed: Vec<_> = self.named(units)?.collect();
                let fallen = self.kills.iter().map(|kill| kill.target);
                let enemies = fallen.filter(|&id| self.scenario.team(id) != self.battle.side());
                self.require_none(enemies.filter(|id| !allowed.contains(id)), "destroyed")
            }
            Rule::Survive(units) => self.survived(self.named(units)?),
            Rule::Unharmed(units) => self.unharmed(units),
            Rule::Unpiloted(units) => {
                let is_flown = |&id: &UnitId| self.takes().any(|take| self.is(take.unit, id));
                self.require_none(self.named(units)?.filter(is_flown), "piloted")
            }
            Rule::With(wanted) => match self.battle.moves_until(self.end).contains(wanted) {
                true => Ok(()),
                false => Err(format!("{wanted:?} not used")),
            },
            Rule::Without(barred) => match self.battle.moves_until(self.end).contains(barred) {
                true => Err(format!("{barred:?} used")),
                false => Ok(()),
            },
            Rule::Together { units, within_s } => {
                let kills = self.destroyed(units)?;
                let falls = || kills.iter().map(|kill| kill.tick);
                let apart = falls().max().zip(falls().min()).map_or(0, |(a, b)| a.since(b));
                if apart <= ticks(*within_s) {
                    Ok(())
                } else {
                    Err(format!("{:.2} s apart, needs {within_s}", Tick(apart).seconds()))
                }
            }
            Rule::SingleHanded { units, by } => {
                let hero = self.named(std::slice::from_ref(by))?.next();
                let kills = self.destroyed(units)?.into_iter();
                let others = kills
                    .filter(|kill| !hero.is_some_and(|hero| self.is(kill.by, hero)))
                    .map(|kill| kill.target);
                self.require_none(others, "fell to another")
            }
        }
    }
}
