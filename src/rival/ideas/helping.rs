//! Ideas in which a take does something for an earlier one: the moves for two.

use glam::{Vec3, Vec3Swizzles};

use super::sketch::Sketch;
use crate::files::mission::{Step, Verb};
use crate::sim::{Delivery, EventKind, Tick, Unit, UnitId, ticks};

/// A teammate's death that the take is in time to prevent.
#[derive(Clone, Copy)]
struct Death {
    tick: Tick,
    victim: UnitId,
    killer: UnitId,
}

impl Sketch<'_> {
    fn coming_death(&mut self) -> Option<Death> {
        let (scenario, team) = (self.scenario, self.team());
        let deaths = self.coming().filter_map(|event| match event.what {
            EventKind::Destroyed { by, target, .. }
                if scenario.team(target) == team && scenario.team(by) != team =>
            {
                Some(Death { tick: event.tick, victim: target, killer: by })
            }
            _ => None,
        });
        self.dice.pick(deaths)
    }

    /// Gets to a killer before it kills.
    pub(super) fn rescue(&mut self) -> Option<Vec<Step>> {
        let killer = self.coming_death()?.killer;
        Some(self.attack(killer, self.outlook.place(killer, self.now.tick)?))
    }

    pub(super) fn shield(&mut self) -> Option<Vec<Step>> {
        self.tool(Delivery::Shield)?;
        let Death { tick, victim, killer } =
            self.coming_death().filter(|it| it.victim != self.vehicle)?;
        let lasts_s =
            self.seconds(tick) - self.seconds(self.now.tick) + self.dice.between(0.5, 4.0);
        let step = self.step(Verb::Shield, self.outlook.place(victim, tick)?.xz(), lasts_s);
        let range_m = Some(self.dice.between(12.0, 35.0));
        Some(vec![Step {
            of: vec![self.name(killer)],
            to: Some(self.name(victim)),
            range_m,
            ..step
        }])
    }

    /// Lands a heavy blow together with an earlier take's, on what has armour to break.
    pub(super) fn chord(&mut self) -> Option<Vec<Step>> {
        let weapon =
            self.weapon(|it| it.has_motor() && it.blast_m.is_some() && !it.needs_lock())?;
        let blows: Vec<_> = self
            .coming()
            .filter_map(|event| {
                let EventKind::Hit { by, target, .. } = event.what else { return None };
                let kind = self.scenario.kind(target);
                let is_partner = by != self.vehicle && self.scenario.team(by) == self.team();
                let is_armoured = kind.shell || kind.plate.is_some() || kind.armour > 0;
                (is_partner && is_armoured && self.is_flown(by, event.tick))
                    .then_some((event.tick, target))
            })
            .collect();
        let (lands, target) = self.dice.pick(blows)?;
        let at = self.outlook.place(target, lands)?.xz();
        let stand = at + (self.now.at - at).clamp_length_max(weapon.range_m * 0.4);
        let fires = lands - ticks(stand.distance(at) / weapon.speed_mps);
        let until_s = Some(self.seconds(fires - ticks(0.6)));
        let wait = Step { verb: Verb::Wait, until_s, quiet: true, ..self.go(stand) };
        Some(vec![wait, Step { of: vec![self.name(target)], ..self.fire_at_tick(weapon, fires) }])
    }

    /// Strings a cable from a teammate, and drags it past an enemy that flies.
    pub(super) fn cable(&mut self) -> Option<Vec<Step>> {
        let cable = self.tool(Delivery::Cable)?;
        let (partner, anchor) =
            self.teammate(|sketch, id| sketch.scenario.kind(id).is_vehicle())?;
        let near = anchor.xz() + (self.now.at - anchor.xz()).clamp_length_max(cable.range_m * 0.6);
        let mut steps = vec![self.go(near), self.fire(cable)];

        let anchor = self.outlook.place(partner, self.now.tick)?;
        let reach_m = self.scenario.tuning.moves.cable_snaps_m * 0.9;
        let mut prey = self.units_of(self.team().enemy());
        prey.retain(|&(id, at)| {
            let kind = self.scenario.kind(id);
            (kind.motion.flies() || kind.mast) && at.distance(anchor) < reach_m
        });
        let (_, at) = self.near_one(&prey)?;
        let (outwards, apart_m) = (at - anchor).normalize_and_length();
        let beyond = anchor + outwards * (apart_m + 50.0).min(reach_m);
        let side =
            outwards.xz().perp() * (at.xz() - self.now.at).dot(outwards.xz().perp()).signum();
        let height_m = Some(beyond.y - self.scenario.unbroken_ground().open_air(beyond.xz()).y);
        for across_m in [-20.0, 90.0] {
            steps.push(Step { height_m, ..self.go(beyond.xz() + side * across_m) });
        }
        Some(steps)
    }

    /// Lifts a hull, and lets it go over a point or an enemy.
    pub(super) fn hook(&mut self) -> Option<Vec<Step>> {
        let hook = self.tool(Delivery::Hook)?;
        let (load, at) = self.teammate(|sketch, id| {
            let end = &sketch.outlook.end;
            let load = Unit { health: 1, sling: None, ..end[id].clone() };
            end[sketch.vehicle].can_link(sketch.scenario, hook, &load)
        })?;
        let mut steps =
            vec![Step { height_m: Some(26.0), ..self.go_to_unit(load, at) }, self.fire(hook)];
        let goal = match self.dice.chance(0.5) {
            true => self.point()?,
            false => self.enemy()?.1.xz(),
        };
        steps.push(Step { height_m: Some(self.dice.between(45.0, 90.0)), ..self.go(goal) });
        steps.push(self.fire(hook));
        Some(steps)
    }

    fn teammate(&mut self, fits: impl Fn(&Self, UnitId) -> bool) -> Option<(UnitId, Vec3)> {
        let mut teammates = self.units_of(self.team());
        teammates.retain(|&(id, _)| fits(self, id));
        self.near_one(&teammates)
    }
}
