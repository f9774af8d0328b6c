//! What a victory in the campaign has earned. Only the timeline as it now stands is judged, from the
//! opening to the moment of victory: a loss that was travelled away never happened.

use super::Battle;
use crate::files::campaign::{self, Entry, Rule};
use crate::files::progress::{Medal, Win};
use crate::sim::{
    Arrival, Difficulty, Happening, Outcome, Scenario, Take, Team, Tick, UnitId, ticks,
};
use crate::timeline::Timeline;

pub struct Verdict {
    pub mission: &'static Entry,
    pub difficulty: Difficulty,
    /// From the opening.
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

impl Battle {
    pub fn won_at(&self) -> Option<Tick> {
        let (outcome, tick) = self.history().present.outcome?;
        (outcome == Outcome::Won).then_some(tick)
    }

    /// `None` unless this is a battle of the campaign, and won.
    pub fn verdict(&self) -> Option<Verdict> {
        let posting = self.scenario().posting.as_ref()?;
        let (mission, victory) = (campaign::entry(&posting.mission)?, Victory::of(self)?);
        let (time, par) = (Tick(victory.end.since(self.scenario().opening)), mission.par());
        let in_time = if time <= par { Ok(()) } else { Err(format!("{time:#}, needs {par}")) };
        Some(Verdict {
            mission,
            difficulty: posting.difficulty,
            time,
            medals: [
                (Medal::Time, in_time),
                (Medal::NoLosses, victory.survived(self.scenario().squad())),
                (Medal::Feat, victory.meets(&mission.feat.rule)),
            ],
        })
    }
}

impl<'a> Victory<'a> {
    fn of(battle: &'a Battle) -> Option<Self> {
        let (scenario, end) = (battle.scenario(), battle.won_at()?);
        let kills = battle.history().journal.iter().filter_map(|event| match event.what {
            Happening::Destroyed { by, target, .. } => Some(Kill { tick: event.tick, by, target }),
            _ => None,
        });
        let kills = kills.filter(|kill| (scenario.opening..=end).contains(&kill.tick)).collect();
        Some(Self { battle, scenario, end, kills })
    }

    /// A traveller counts as the vehicle that it was.
    fn is(&self, unit: UnitId, named: UnitId) -> bool {
        unit == named || self.scenario.original(unit) == named
    }

    /// The last, as some units are rebuilt.
    fn kill_of(&self, unit: UnitId) -> Option<&Kill> {
        self.kills.iter().rfind(|kill| self.is(kill.target, unit))
    }

    fn takes(&self) -> impl Iterator<Item = &Take> {
        let takes = self.battle.history().tracks.takes().iter();
        takes.map(|take| &**take).filter(|take| take.start <= self.end)
    }

    /// Fails if there are any, naming the first.
    fn none(&self, mut units: impl Iterator<Item = UnitId>, fate: &str) -> Result<(), String> {
        let Some(first) = units.next() else { return Ok(()) };
        let label = &self.scenario.placement(first).label;
        Err(match units.count() {
            0 => format!("{label} {fate}"),
            more => format!("{label} and {more} more {fate}"),
        })
    }

    fn survived(&self, units: impl Iterator<Item = UnitId>) -> Result<(), String> {
        self.none(units.filter(|&id| self.kill_of(id).is_some()), "lost")
    }

    /// A save may hold an older version of the mission, which lacks a unit that the feat names.
    fn named(&self, names: &[String]) -> Result<std::vec::IntoIter<UnitId>, String> {
        let ids: Option<Vec<_>> = names.iter().map(|name| self.scenario.unit_named(name)).collect();
        Ok(ids.ok_or("Not in this version of the mission")?.into_iter())
    }

    fn destroyed(&self, names: &[String]) -> Result<Vec<&Kill>, String> {
        self.none(self.named(names)?.filter(|&id| self.kill_of(id).is_none()), "survived")?;
        Ok(self.named(names)?.filter_map(|id| self.kill_of(id)).collect())
    }

    fn meets(&self, rule: &Rule) -> Result<(), String> {
        match rule {
            Rule::Takes(most) => match self.takes().count() {
                count if count > *most => Err(format!("{count} takes, needs {most}")),
                _ => Ok(()),
            },
            Rule::Destroy(units) => self.destroyed(units).map(drop),
            Rule::DestroyOnly(units) => {
                let allowed: Vec<_> = self.named(units)?.collect();
                let fallen = self.kills.iter().map(|kill| kill.target);
                let enemies = fallen.filter(|&id| self.scenario.team(id) == Team::Red);
                self.none(enemies.filter(|id| !allowed.contains(id)), "destroyed")
            }
            Rule::Survive(units) => self.survived(self.named(units)?),
            Rule::Unharmed(units) => {
                self.survived(self.named(units)?)?;
                // Hits are not in the journal, and shots still land after the victory.
                let (scenario, history) = (self.battle.timeline.scenario(), self.battle.history());
                let mut timeline = Timeline::new(scenario.clone(), history.clone());
                timeline.preview(self.end + 1);
                while timeline.work() {}
                // A wormhole keeps a vehicle's damage, but not when it was done.
                let came_out_hurt = |id: UnitId| {
                    history.tracks.arrivals().any(|Arrival { trip, passenger }| {
                        let whole = scenario.placement(id).health;
                        trip.traveller == Some(id)
                            && trip.arrives <= self.end
                            && passenger.as_ref().is_some_and(|it| it.health < whole)
                    })
                };
                let is_hurt = |id: UnitId| {
                    timeline.shown()[id].hurt.is_some_and(|(tick, _)| tick >= scenario.opening)
                };
                let was_hit =
                    |&id: &UnitId| scenario.selves(id).any(|it| is_hurt(it) || came_out_hurt(it));
                self.none(self.named(units)?.filter(was_hit), "damaged")
            }
            Rule::Pilot(units) => {
                let is_idle = |&id: &UnitId| self.takes().all(|take| !self.is(take.unit, id));
                self.none(self.named(units)?.filter(is_idle), "never piloted")
            }
            Rule::Together { units, within_s } => {
                let kills = self.destroyed(units)?;
                let falls = || kills.iter().map(|kill| kill.tick);
                let apart = falls().max().zip(falls().min()).map_or(0, |(a, b)| a.since(b));
                match apart <= ticks(*within_s) {
                    true => Ok(()),
                    false => Err(format!("{:.2} s apart, needs {within_s}", Tick(apart).seconds())),
                }
            }
            Rule::SingleHanded { units, by } => {
                let hero = self.named(std::slice::from_ref(by))?.next();
                let kills = self.destroyed(units)?.into_iter();
                let others = kills
                    .filter(|kill| !hero.is_some_and(|hero| self.is(kill.by, hero)))
                    .map(|kill| kill.target);
                self.none(others, "fell to another")
            }
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::battle::tests::rift::{enter, rift};
    use crate::battle::{Command, Seat};
    use crate::sim::testing::{Arena, shooting_at};
    use crate::sim::{Controls, DT, Goal, Objective, Posting};

    /// Two helicopters, `a` and `b`, each face a target, `x` and `y`, which is the objective of the
    /// campaign's first mission. `z` is a bystander.
    pub fn range() -> Scenario {
        let mut arena = Arena::at_sea();
        for x in [0.0, 800.0] {
            arena.add_armed(Team::Blue, "helicopter", [x, 80.0, 500.0], "gun");
        }
        let reds =
            [0.0, 800.0, -800.0].map(|x| arena.add(Team::Red, "helicopter", [x, 80.0, 400.0]));
        let mut scenario = arena.scenario;
        for (unit, name) in scenario.units.iter_mut().zip(["a", "b", "x", "y", "z"]) {
            (unit.name, unit.label, unit.health) = (name.into(), name.to_uppercase(), 10);
        }
        scenario.tuning.autopilot.sight_m = 1.0;
        scenario.tuning.autopilot.evade_s = DT;
        let (text, units) = ("Destroy both".into(), reds[..2].into());
        scenario.objectives.push(Objective {
            text,
            goal: Goal::Destroy,
            units,
            ..Objective::default()
        });
        let mission = campaign::missions()[0].name.clone();
        Scenario { posting: Some(Posting { mission, difficulty: Difficulty::Normal }), ..scenario }
    }

    fn shoot(battle: &mut Battle, unit: u16) {
        battle.obey(Command::Switch(Seat::Vehicle(UnitId(unit))));
        battle.fly(180, |_| Some(Controls { fire: true, ..Controls::default() }));
    }

    /// The second target falls three seconds after the first.
    pub fn won(scenario: Scenario) -> Battle {
        let mut battle = Battle::new(scenario);
        (0..2).for_each(|unit| shoot(&mut battle, unit));
        battle
    }

    fn names(list: &str) -> Vec<String> {
        list.split(' ').map(Into::into).collect()
    }

    fn miss(battle: &Battle, rule: Rule) -> String {
        Victory::of(battle).unwrap().meets(&rule).err().unwrap_or_default()
    }

    #[test]
    fn each_kind_of_feat_is_met_or_says_why_not() {
        let battle = won(range());
        let by = |units, by: &str| Rule::SingleHanded { units: names(units), by: by.into() };
        for (rule, why) in [
            (Rule::Takes(2), ""),
            (Rule::Takes(1), "2 takes, needs 1"),
            (Rule::Destroy(names("x y")), ""),
            (Rule::Destroy(names("x z")), "Z survived"),
            (Rule::DestroyOnly(names("x y")), ""),
            (Rule::DestroyOnly(names("z")), "X and 1 more destroyed"),
            (Rule::Survive(names("a z")), ""),
            (Rule::Survive(names("y")), "Y lost"),
            (Rule::Pilot(names("a b")), ""),
            (Rule::Pilot(names("a z")), "Z never piloted"),
            (Rule::Together { units: names("x y"), within_s: 3.5 }, ""),
            (by("x", "a"), ""),
            (by("x y", "a"), "Y fell to another"),
            (Rule::Survive(names("nobody")), "Not in this version of the mission"),
        ] {
            let name = format!("{rule:?}");
            assert_eq!(miss(&battle, rule), why, "{name}");
        }
        let hasty = Rule::Together { units: names("x y"), within_s: 2.0 };
        assert!(miss(&battle, hasty).ends_with("s apart, needs 2"));
    }

    #[test]
    fn a_traveller_counts_as_the_vehicle_that_it_was() {
        let won = |is_hurt: bool| {
            let mut battle = rift(|arena| {
                (arena.edit(UnitId(0)).name, arena.edit(UnitId(2)).name) = ("a".into(), "x".into());
                arena.edit(UnitId(2)).position = [0.0, 0.0, 150.0].into();
                arena.edit(UnitId(2)).route = vec![[0.0, 150.0].into()];
                arena.edit(UnitId(0)).health = 900;
                if is_hurt {
                    arena.scenario.tuning.autopilot.sight_m = 200.0;
                    arena.add_armed(Team::Red, "turret", [60.0, 0.0, -300.0], "flak");
                }
                let units = vec![UnitId(2)];
                arena.scenario.objectives.push(Objective { units, ..Objective::default() });
            });
            enter(&mut battle);
            let me = battle.seat().vehicle().unwrap();
            battle.fly(400, |_| Some(Controls::default()));
            battle.fly(600, |it| Some(shooting_at(it.shown(), me, UnitId(2))));
            battle
        };
        let (clean, hurt) = (won(false), won(true));
        assert_eq!(miss(&clean, Rule::SingleHanded { units: names("x"), by: "a".into() }), "");
        assert_eq!(miss(&clean, Rule::Unharmed(names("a"))), "");
        assert_eq!(miss(&hurt, Rule::Unharmed(names("a"))), "Hammerheaded damaged");
    }

    #[test]
    fn what_happens_after_the_victory_costs_no_medal() {
        let mut scenario = range();
        scenario.objectives[0].units.pop();
        let late = won(scenario);
        assert!(!late.shown()[UnitId(3)].is_alive());
        for rule in [Rule::Takes(1), Rule::Unharmed(names("y")), Rule::DestroyOnly(names("x"))] {
            assert_eq!(miss(&late, rule), "");
        }

        let mut scenario = range();
        scenario.objectives[0].units.remove(0);
        scenario.units[2].health = 9000;
        assert_eq!(miss(&won(scenario), Rule::Unharmed(names("x"))), "X damaged");
    }

    #[test]
    fn a_slow_win_misses_only_the_time_medal_and_an_unposted_one_has_no_verdict() {
        let par = campaign::missions()[0].par();
        let mut siege = range();
        (siege.objectives[0].goal, siege.deadline) = (Goal::Protect, Some(par + 60));
        let mut slow = Battle::new(siege);
        slow.watch(par.0);
        assert!(slow.verdict().is_none());
        slow.watch(60);
        let [(_, time), (_, losses), _] = slow.verdict().unwrap().medals;
        assert!(time.unwrap_err().ends_with(&format!("needs {par}")) && losses.is_ok());
        assert!(won(range()).verdict().unwrap().win().medals.contains(&Medal::Time));
        assert!(won(Scenario { posting: None, ..range() }).verdict().is_none());
    }
}
