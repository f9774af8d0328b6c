//! The state of the battle, as every command's reply gives it.

use glam::Vec3;
use serde::Serialize;

use super::live::LiveReply;
use super::turns::TurnsReply;
use crate::battle::{Battle, Piloting};
use crate::live::Live;
use crate::sim::{
    Difficulty, Event, EventKind, Outcome, Progress, Scenario, TICKS_PER_SECOND, Team, Thing,
    ThingId, ThingKind, Tick, Unit, Warp, Whereabouts,
};

#[derive(Serialize)]
pub struct Reply<'a> {
    tick: Tick,
    present: Tick,
    hash: String,
    selected: Option<&'a str>,
    outcome: Option<Outcome>,
    keystates: KeystatesReply,
    weapons: Vec<WeaponReply<'a>>,
    units: Vec<UnitReply<'a>>,
    events: Vec<EventReply<'a>>,
    bombs: Vec<BombReply<'a>>,
    things: Vec<ThingReply<'a>>,
    opening: Tick,
    objectives: Vec<ObjectiveReply<'a>>,
    takes: Vec<TakeReply<'a>>,
    orders: Vec<OrderReply<'a>>,
    doctrine: Vec<String>,
    fuel: f32,
    #[serde(rename = "trips")]
    warps: Vec<WarpReply<'a>>,
    turns: Option<TurnsReply<'a>>,
    rival: Option<RivalReply>,
    live: Option<LiveReply<'a>>,
    branch: &'a str,
    branches: Vec<&'a str>,
    /// Only the reply to a probe has this, and it is null if the probe met nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    hit: Option<Option<Vec3>>,
}

impl<'a> Reply<'a> {
    pub fn with_live(self, battle: &'a Battle, live: Option<&'a Live>) -> Self {
        Self { live: live.map(|live| LiveReply::new(battle, live)), ..self }
    }

    pub fn with_hit(self, hit: Option<Option<Vec3>>) -> Self {
        Self { hit, ..self }
    }

    pub fn with_rivals_move(self, did: Option<String>) -> Self {
        Self { rival: self.rival.map(|rival| RivalReply { did, ..rival }), ..self }
    }
}

#[derive(Serialize)]
struct RivalReply {
    level: Difficulty,
    rounds_left: Option<usize>,
    /// What its take did, if it has moved since the last reply.
    did: Option<String>,
}

#[derive(Serialize)]
struct KeystatesReply {
    count: usize,
    bytes: usize,
    world_bytes: usize,
}

#[derive(Serialize)]
struct WeaponReply<'a> {
    name: &'a str,
    speed: f32,
    range: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    gravity: Option<f32>,
}

#[derive(Serialize)]
struct UnitReply<'a> {
    id: &'a str,
    kind: &'a str,
    team: Team,
    position: Vec3,
    velocity: Vec3,
    heading: f32,
    health: u16,
    pilot: &'static str,
    ghost: Option<Vec3>,
}

#[derive(Serialize)]
struct EventReply<'a> {
    tick: Tick,
    kind: &'static str,
    by: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<&'a str>,
}

#[derive(Serialize)]
struct BombReply<'a> {
    by: &'a str,
    position: Vec3,
}

#[derive(Serialize)]
struct ThingReply<'a> {
    id: &'a str,
    sort: ThingKind,
    position: Vec3,
    state: &'static str,
    holder: Option<&'a str>,
    found: bool,
}

#[derive(Serialize)]
struct ObjectiveReply<'a> {
    text: &'a str,
    progress: Progress,
}

#[derive(Serialize)]
struct OrderReply<'a> {
    tick: Tick,
    vehicles: Vec<&'a str>,
}

#[derive(Serialize)]
struct WarpReply<'a> {
    by: &'a str,
    means: &'a str,
    departs: Tick,
    arrives: Tick,
    position: Vec3,
    traveller: Option<&'a str>,
    destroyed: Vec<&'a str>,
}

#[derive(Serialize)]
struct TakeReply<'a> {
    vehicle: &'a str,
    from: Tick,
    to: Tick,
}

impl<'a> UnitReply<'a> {
    fn new(battle: &'a Battle, unit: &Unit) -> Self {
        let scenario = battle.scenario();
        Self {
            id: &scenario.placement(unit.id).name,
            kind: &scenario.kind(unit.id).name,
            team: scenario.team(unit.id),
            position: unit.position,
            velocity: unit.velocity,
            heading: unit.heading.to_degrees().rem_euclid(360.0),
            health: unit.health,
            ghost: unit.ghost.as_ref().map(|ghost| ghost.body.position),
            pilot: match battle.piloting(unit.id) {
                Piloting::Live => "live",
                Piloting::Recorded(_) => "recorded",
                Piloting::Adjusted(_) => "adjusted",
                Piloting::Auto => "auto",
            },
        }
    }
}

impl<'a> ThingReply<'a> {
    fn new(scenario: &'a Scenario, id: ThingId, state: &Thing) -> Self {
        Self {
            id: &scenario.thing(id).name,
            sort: scenario.thing(id).sort,
            position: state.position,
            state: match state.whereabouts {
                Whereabouts::Loose => "loose",
                Whereabouts::Held(_) => "held",
                Whereabouts::Used => "used",
                Whereabouts::Absent => "absent",
                Whereabouts::Delivered => "delivered",
            },
            holder: state.whereabouts.holder().map(|id| scenario.placement(id).name.as_str()),
            found: state.found,
        }
    }
}

impl<'a> WarpReply<'a> {
    fn new(battle: &'a Battle, warp: &Warp) -> Self {
        let scenario = battle.scenario();
        let name = |id| scenario.placement(id).name.as_str();
        Self {
            by: name(warp.unit),
            means: warp.means.name(scenario),
            departs: warp.departs,
            arrives: warp.arrives,
            position: warp.to,
            traveller: warp.traveller.map(name),
            destroyed: battle.journal().victims(*warp).map(|(id, _)| name(id)).collect(),
        }
    }
}

impl<'a> EventReply<'a> {
    /// Reports a time weapon's departure as `fired` too, so that a bot sees it like any other shot.
    fn shot(scenario: &'a Scenario, event: &Event) -> Option<Self> {
        let EventKind::Departed { warp } = event.what else { return None };
        let by = &scenario.placement(warp.unit).name;
        warp.traveller.is_none().then_some(Self {
            tick: event.tick,
            kind: "fired",
            by,
            target: None,
        })
    }

    fn new(scenario: &'a Scenario, event: &Event) -> Option<Self> {
        let name = |id| scenario.placement(id).name.as_str();
        let (kind, by, target) = match event.what {
            EventKind::Fired { by, .. } => ("fired", by, None),
            EventKind::Hit { by, target, .. } => ("hit", by, Some(target)),
            EventKind::Destroyed { by, target, .. } => ("destroyed", by, Some(target)),
            EventKind::Arrived { warp } => ("arrived", warp.unit, warp.traveller),
            EventKind::Departed { warp } => ("departed", warp.unit, warp.traveller),
            EventKind::Fizzled { unit, .. } => ("fizzled", unit, None),
            EventKind::Paradox { warp, faded } => ("paradox", warp.unit, faded),
            EventKind::Rescued { unit, .. } => ("rescued", unit, Some(unit)),
            EventKind::Chord { by, target, .. } => ("chord", by, Some(target)),
            EventKind::Blocked { by, shooter, .. } => ("blocked", by, Some(shooter)),
            EventKind::Hooked { by, load } => ("hooked", by, Some(load)),
            EventKind::Cut { by, target, .. } => ("cut", by, target),
            _ => return None,
        };
        Some(Self { tick: event.tick, kind, by: name(by), target: target.map(name) })
    }
}

impl<'a> Reply<'a> {
    pub fn new(battle: &'a Battle, events: &[Event]) -> Self {
        let scenario = battle.scenario();
        let world = battle.shown();
        let history = battle.history();
        let name = |id| scenario.placement(id).name.as_str();
        let selected = battle.seat().vehicle();
        let weapons = selected.into_iter().flat_map(|id| scenario.weapons_of(id));
        let units = world
            .units
            .iter()
            .filter(|unit| battle.has(unit.id))
            .map(|unit| UnitReply::new(battle, unit));
        let objectives = (scenario.objectives.iter().zip(&world.objectives))
            .map(|(objective, &progress)| ObjectiveReply { text: &objective.text, progress });
        let things = world
            .things()
            .filter(|(id, state)| state.found || scenario.thing(*id).echo_of.is_none())
            .map(|(id, state)| ThingReply::new(scenario, id, state));
        let takes = (history.tracks.takes().iter()).map(|take| TakeReply {
            vehicle: name(take.unit),
            from: take.start,
            to: take.span().end,
        });
        // Keystates beyond this tick are left from a future that the player travelled back from,
        // and are not reported.
        let latest = battle.present().max(world.tick);
        Self {
            tick: world.tick,
            present: battle.present(),
            hash: format!("{:016x}", world.hash()),
            selected: selected.map(name),
            outcome: world.outcome.map(|(outcome, _)| outcome),
            keystates: KeystatesReply {
                count: history.keystates.count_until(latest),
                bytes: history.keystates.bytes_until(latest),
                world_bytes: world.to_bytes().len(),
            },
            weapons: weapons
                .map(|w| WeaponReply {
                    name: &w.name,
                    speed: w.speed_mps,
                    range: w.range_m,
                    gravity: Some(w.gravity()).filter(|&gravity| gravity > 0.0),
                })
                .collect(),
            units: units.collect(),
            events: events
                .iter()
                .flat_map(|event| {
                    [EventReply::shot(scenario, event), EventReply::new(scenario, event)]
                })
                .flatten()
                .collect(),
            bombs: (world
                .projectiles
                .iter()
                .filter(|shot| scenario.weapon(shot.weapon).is_dropped()))
            .map(|bomb| BombReply { by: name(bomb.shooter), position: bomb.position })
            .collect(),
            things: things.collect(),
            opening: scenario.opening,
            objectives: objectives.collect(),
            takes: takes.collect(),
            orders: history
                .tracks
                .orders()
                .map(|order| OrderReply {
                    tick: order.tick,
                    vehicles: order.vehicles.iter().map(|&id| name(id)).collect(),
                })
                .collect(),
            doctrine: battle
                .teacher()
                .doctrine()
                .examples
                .iter()
                .map(|it| format!("{}: {}", it.audience.name(), it.sentence()))
                .collect(),
            fuel: battle.fuel(selected.map_or(battle.side(), |id| scenario.team(id))) as f32
                / TICKS_PER_SECOND as f32,
            warps: battle.warps().map(|warp| WarpReply::new(battle, warp)).collect(),
            turns: TurnsReply::new(battle),
            rival: battle.scenario().rival.map(|rival| RivalReply {
                level: rival.level,
                rounds_left: battle.rounds_left(),
                did: None,
            }),
            branch: battle.branches().current_name(),
            live: None,
            hit: None,
            branches: battle
                .branches()
                .others()
                .iter()
                .map(|branch| branch.name.as_str())
                .collect(),
        }
    }
}
