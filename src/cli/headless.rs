//! The battle over standard input and output: one JSON command a line in, one reply a line out.
//! `docs/headless.md` is the contract. Commands and fields may be added, never changed.

use std::io::{BufRead, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::battle::{Battle, Command, Piloting, Refusal, Seat};
use crate::sim::{Aim, Controls, Event, Happening, Outcome, Progress, Scenario, Team, Tick};

const MAX_LINE_BYTES: u64 = 1 << 20;
/// An hour. It bounds how long one reply can take and how many events it can hold.
const MAX_ADVANCE_TICKS: u32 = 216_000;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    State {},
    Switch { vehicle: String },
    Advance { ticks: u32, controls: Option<Input> },
    Preview { tick: Tick },
    Travel { tick: Tick },
    Undo {},
    Redo {},
    Save { path: PathBuf },
    KeepBranch { name: String },
    SwitchBranch { name: String },
    DeleteBranch { name: String },
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Input {
    forward: f32,
    right: f32,
    up: f32,
    aim: Option<DVec3>,
    fire: bool,
    flares: bool,
    detonate: bool,
    weapon: Option<String>,
}

pub fn serve(
    mut battle: Battle,
    mut input: impl BufRead,
    mut output: impl Write,
) -> std::io::Result<()> {
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        let answer = if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err(anyhow::anyhow!("a line is at most {MAX_LINE_BYTES} bytes"))
        } else {
            answer(&mut battle, &encoding_rs::UTF_8.decode(&line).0)
        };
        let reply =
            answer.unwrap_or_else(|error| json!({ "error": format!("{error:#}") }).to_string());
        writeln!(output, "{reply}")?;
        output.flush()?;
    }
}

fn answer(battle: &mut Battle, line: &str) -> anyhow::Result<String> {
    let mut events = Vec::new();
    // serde would also read a struct from a bare list.
    let request = Value::Object(serde_json::from_str(line)?);
    ensure!(!request["controls"].is_array(), "controls is an object");
    let command = match serde_json::from_value(request)? {
        Request::State {} => Command::ClosePreview,
        Request::Switch { vehicle } => {
            let id = battle.scenario().unit_named(&vehicle);
            Command::Switch(Seat::Vehicle(
                id.with_context(|| format!("no unit is named {vehicle:?}"))?,
            ))
        }
        Request::Advance { ticks, controls } => {
            ensure!(ticks <= MAX_ADVANCE_TICKS, "one advance is at most {MAX_ADVANCE_TICKS} ticks");
            ensure!(battle.present() + ticks <= Tick::LAST, Refusal::OutOfTime);
            let controls = controls.map(|input| input.quantise(battle)).transpose()?;
            for _ in 0..ticks {
                events.extend_from_slice(battle.apply(Command::Step(controls))?);
            }
            if controls.is_some() { Command::ClosePreview } else { Command::HandsOff }
        }
        Request::Preview { tick } => Command::Preview(tick),
        Request::Travel { tick } => Command::Travel(tick, battle.seat()),
        Request::Undo {} => Command::Undo,
        Request::Redo {} => Command::Redo,
        Request::Save { path } => {
            ensure!(!path.as_os_str().is_empty(), "path is empty");
            battle.snapshot().write(&path, None)?;
            Command::ClosePreview
        }
        Request::KeepBranch { name } => Command::KeepBranch(name),
        Request::SwitchBranch { name } => Command::SwitchBranch(name),
        Request::DeleteBranch { name } => Command::DeleteBranch(name),
    };
    battle.apply(command)?;
    battle.settle();
    let reply = serde_json::to_string(&Reply::new(battle, &events))?;
    battle.apply(Command::ClosePreview)?;
    Ok(reply)
}

impl Input {
    fn quantise(self, battle: &Battle) -> anyhow::Result<Controls> {
        let id = battle.seat().vehicle().context("no vehicle is selected; switch to one")?;
        let Self { fire, flares, detonate, .. } = self;
        let mut controls = Controls { fire, flares, detonate, ..battle.shown()[id].controls };
        if let Some(aim) = self.aim {
            let direction = (aim / aim.abs().max_element()).try_normalize();
            controls.aim = Aim::along(direction.context("aim has no direction")?.as_vec3());
        }
        if let Some(name) = &self.weapon {
            let slot = battle.scenario().weapons_of(id).position(|weapon| weapon.name == *name);
            controls.weapon =
                slot.with_context(|| format!("this unit has no weapon named {name:?}"))? as u8;
        }
        let axes = Vec3::new(self.right, self.up, self.forward);
        ensure!(axes.abs().max_element() <= 1.0, "forward, right and up run from -1 to 1");
        Ok(controls.moving(axes))
    }
}

#[derive(Serialize)]
struct Reply<'a> {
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
    objectives: Vec<ObjectiveReply<'a>>,
    takes: Vec<TakeReply<'a>>,
    branch: &'a str,
    branches: Vec<&'a str>,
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
struct ObjectiveReply<'a> {
    text: &'a str,
    progress: Progress,
}

#[derive(Serialize)]
struct TakeReply<'a> {
    vehicle: &'a str,
    from: Tick,
    to: Tick,
}

impl<'a> EventReply<'a> {
    fn new(scenario: &'a Scenario, event: &Event) -> Option<Self> {
        let name = |id| scenario.placement(id).name.as_str();
        let (kind, by, target) = match event.what {
            Happening::Fired { by, .. } => ("fired", by, None),
            Happening::Hit { by, target, .. } => ("hit", by, Some(target)),
            Happening::Destroyed { by, target, .. } => ("destroyed", by, Some(target)),
            _ => return None,
        };
        Some(Self { tick: event.tick, kind, by: name(by), target: target.map(name) })
    }
}

impl<'a> Reply<'a> {
    fn new(battle: &'a Battle, events: &[Event]) -> Self {
        let (scenario, world, history) = (battle.scenario(), battle.shown(), battle.history());
        let name = |id| scenario.placement(id).name.as_str();
        let selected = battle.seat().vehicle();
        let weapons = selected.into_iter().flat_map(|id| scenario.weapons_of(id));
        let units = world.units.iter().map(|unit| UnitReply {
            id: name(unit.id),
            kind: &scenario.kind(unit.id).name,
            team: scenario.team(unit.id),
            position: unit.position,
            velocity: unit.velocity,
            heading: unit.heading.to_degrees().rem_euclid(360.0),
            health: unit.health,
            pilot: match battle.piloting(unit.id) {
                Piloting::Live => "live",
                Piloting::Recorded(_) => "recorded",
                Piloting::Adjusted(_) => "adjusted",
                Piloting::Auto => "auto",
            },
        });
        let objectives = (scenario.objectives.iter().zip(&world.objectives))
            .map(|(objective, &progress)| ObjectiveReply { text: &objective.text, progress });
        let takes = (history.tracks.takes().iter()).map(|take| TakeReply {
            vehicle: name(take.unit),
            from: take.start,
            to: take.span().end,
        });
        Self {
            tick: world.tick,
            present: battle.present(),
            hash: format!("{:016x}", world.hash()),
            selected: selected.map(name),
            outcome: world.outcome.map(|(outcome, _)| outcome),
            keystates: KeystatesReply {
                count: history.keystates.count(),
                bytes: history.keystates.bytes(),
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
            events: events.iter().filter_map(|event| EventReply::new(scenario, event)).collect(),
            bombs: (world
                .projectiles
                .iter()
                .filter(|shot| scenario.weapon(shot.weapon).is_dropped()))
            .map(|bomb| BombReply { by: name(bomb.shooter), position: bomb.position })
            .collect(),
            objectives: objectives.collect(),
            takes: takes.collect(),
            branch: battle.branch_name(),
            branches: battle.branches().iter().map(|branch| branch.name.as_str()).collect(),
        }
    }
}
