//! The battle over standard input and output: one JSON command a line in, one reply a line out.
//! `docs/headless.md` is the contract. Commands and fields may be added, never changed.

mod live;
mod reply;
#[cfg(test)]
mod tests;
mod turns;

use std::io::{BufRead, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use glam::{DVec3, Vec3};
pub use live::serve_live;
use reply::Reply;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::battle::{Battle, Command, Refusal, Seat};
use crate::cli::progress;
use crate::doctrine::{Audience, Correction, Scope};
use crate::files::mission::OrderEntry;
use crate::live::Live;
use crate::rival;
use crate::sim::{Aim, CargoAction, CargoVerb, Controls, Event, Named, Tick, UnitId};

const MAX_LINE_BYTES: u64 = 1 << 20;
/// One hour of ticks, which bounds how long a reply can take and how many events it can hold.
const MAX_ADVANCE_TICKS: u32 = 216_000;
const NOT_LIVE: &str = "this battle is not a live one";
const FURTHEST_M: f32 = 1e6;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    State {},
    Switch {
        vehicle: String,
    },
    Advance {
        ticks: u32,
        controls: Option<Input>,
        #[serde(default)]
        ghost: bool,
    },
    PickUp {
        thing: String,
    },
    Give {
        thing: String,
        to: String,
    },
    Drop {
        thing: String,
    },
    Use {
        thing: String,
    },
    Order(OrderEntry),
    Teach {
        correct: Option<Correction>,
        vehicle: Option<String>,
        scope: Option<Scope>,
    },
    Preview {
        tick: Tick,
    },
    Probe {
        from: Vec3,
        to: Vec3,
        tick: Option<Tick>,
    },
    Travel {
        tick: Tick,
    },
    EndTurn {},
    Sync {},
    Say {
        text: String,
    },
    GiveLeave {
        gives: bool,
    },
    Undo {},
    Redo {},
    Save {
        path: PathBuf,
    },
    KeepBranch {
        name: String,
    },
    SwitchBranch {
        name: String,
    },
    DeleteBranch {
        name: String,
    },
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
    battle: &mut Battle,
    mut input: impl BufRead,
    mut output: impl Write,
) -> std::io::Result<()> {
    while let Some(line) = read_line(&mut input)? {
        write_reply(line.and_then(|line| answer(battle, &line)), &mut output)?;
    }
    Ok(())
}

/// `None` at the end of the input, and an error inside for a line that is too long.
fn read_line(input: &mut impl BufRead) -> std::io::Result<Option<anyhow::Result<String>>> {
    let mut line = Vec::new();
    if input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(anyhow::anyhow!("a line is at most {MAX_LINE_BYTES} bytes"))));
    }
    Ok(Some(Ok(encoding_rs::UTF_8.decode(&line).0.into())))
}

fn write_reply(answer: anyhow::Result<String>, output: &mut impl Write) -> std::io::Result<()> {
    let reply = answer.unwrap_or_else(|error| json!({ "error": format!("{error:#}") }).to_string());
    writeln!(output, "{reply}")?;
    output.flush()
}

pub fn answer(battle: &mut Battle, line: &str) -> anyhow::Result<String> {
    answer_live(battle, &mut None, line)
}

fn answer_live(battle: &mut Battle, live: &mut Option<Live>, line: &str) -> anyhow::Result<String> {
    let (mut events, mut probe) = (Vec::new(), None);
    let opening_move = rival::play_due_moves(battle);
    // serde would also read a struct from a bare list.
    let mut request = Value::Object(serde_json::from_str(line)?);
    // `OrderEntry` is shared with missions and has no `tick`, so that field is taken out first.
    let is_order = request["do"] == "order";
    let when =
        request.as_object_mut().filter(|_| is_order).and_then(|fields| fields.remove("tick"));
    ensure!(!request["controls"].is_array(), "controls is an object");
    let command = match serde_json::from_value(request)? {
        Request::State {} => Command::ClosePreview,
        Request::Switch { vehicle } => Command::Switch(Seat::Vehicle(unit(battle, &vehicle)?)),
        Request::PickUp { thing } => handle(battle, &thing, CargoVerb::PickUp)?,
        Request::Give { thing, to } => handle(battle, &thing, CargoVerb::Give(unit(battle, &to)?))?,
        Request::Drop { thing } => handle(battle, &thing, CargoVerb::Drop)?,
        Request::Use { thing } => handle(battle, &thing, CargoVerb::Use)?,
        Request::Advance { ticks, controls, ghost } => {
            let controls = controls.map(|input| input.quantise(battle)).transpose()?;
            advance(battle, ticks, controls.map(|it| Controls { ghost, ..it }), &mut events)?
        }
        Request::Order(entry) => {
            let tick = when.map_or(Ok(battle.present()), serde_json::from_value)?;
            Command::Order(entry.stage(battle.scenario(), tick)?)
        }
        Request::Teach { correct, vehicle, scope } => {
            teach(battle, correct, vehicle.as_deref(), scope.unwrap_or(Scope::Battle))?
        }
        Request::Preview { tick } => Command::Preview(tick),
        Request::Probe { from, to, tick } => {
            ensure!(
                [from, to].iter().all(|end| end.abs().cmple(Vec3::splat(FURTHEST_M)).all()),
                "a probe's ends are within {FURTHEST_M} m of the origin"
            );
            probe = Some((from, to));
            tick.map_or(Command::ClosePreview, Command::Preview)
        }
        Request::Travel { tick } => Command::Travel(tick, battle.seat()),
        Request::EndTurn {} => Command::EndTurn,
        Request::Sync {} => {
            live::sync(battle, live)?;
            Command::ClosePreview
        }
        Request::Say { text } => {
            live.as_mut().context(NOT_LIVE)?.say(&text);
            Command::ClosePreview
        }
        Request::GiveLeave { gives } => {
            live.as_mut().context(NOT_LIVE)?.give_leave(gives);
            Command::ClosePreview
        }
        Request::Undo {} => Command::Undo,
        Request::Redo {} => Command::Redo,
        Request::Save { path } => {
            ensure!(!path.as_os_str().is_empty(), "path is empty");
            battle.snapshot().write(&path)?;
            Command::ClosePreview
        }
        Request::KeepBranch { name } => Command::KeepBranch(name),
        Request::SwitchBranch { name } => Command::SwitchBranch(name),
        Request::DeleteBranch { name } => Command::DeleteBranch(name),
    };
    events.extend_from_slice(battle.apply(command)?);
    settle(battle);
    let rivals_move = rival::play_due_moves(battle).or(opening_move);
    let ground = battle.scenario().ground(battle.shown());
    let hit = probe.map(|(from, to)| ground.cast(from, to).map(|along| from.lerp(to, along)));
    let reply = serde_json::to_string(
        &Reply::new(battle, &events)
            .with_hit(hit)
            .with_rivals_move(rivals_move)
            .with_live(battle, live.as_ref()),
    )?;
    battle.apply(Command::ClosePreview)?;
    battle.settle();
    Ok(reply)
}

fn settle(battle: &mut Battle) {
    let owed = battle.backlog();
    let mut progress = progress::bar("resimulating");
    while battle.work() {
        progress(owed.saturating_sub(battle.backlog()) as usize, owed as usize);
    }
}

/// Plays the ticks, and returns the command that ends them.
fn advance(
    battle: &mut Battle,
    ticks: u32,
    controls: Option<Controls>,
    events: &mut Vec<Event>,
) -> anyhow::Result<Command> {
    ensure!(ticks <= MAX_ADVANCE_TICKS, "one advance is at most {MAX_ADVANCE_TICKS} ticks");
    ensure!(battle.present() + ticks <= Tick::LAST, Refusal::OutOfTime);
    let turn = |battle: &Battle| battle.turns().map(|turns| turns.played());
    let (first, mut progress) = (turn(battle), progress::bar("playing"));
    for played in 0..ticks {
        progress(played as usize, ticks as usize);
        match battle.apply(Command::Step(controls)) {
            // An error reply promises that nothing changed, so a later refusal only stops early.
            Err(_) if played > 0 => break,
            stepped => events.extend_from_slice(stepped?),
        }
        // The remaining ticks must not spill into the other player's turn, or past the end.
        if turn(battle) != first || battle.turns().is_some_and(|it| battle.present() >= it.end) {
            break;
        }
    }
    Ok(if controls.is_some() { Command::ClosePreview } else { Command::HandsOff })
}

fn unit(battle: &Battle, name: &str) -> anyhow::Result<UnitId> {
    battle
        .scenario()
        .unit_named(name)
        .filter(|&id| battle.has(id))
        .with_context(|| format!("no unit is named {name:?}"))
}

/// Builds a lesson from a correction or, without one, from the newest take ("fly like this").
fn teach(
    battle: &Battle,
    correction: Option<Correction>,
    vehicle: Option<&str>,
    scope: Scope,
) -> anyhow::Result<Command> {
    let pupil = vehicle.map(|name| unit(battle, name)).transpose()?;
    let is_taught = |id| battle.scenario().is_in_squad(id) && battle.shown()[id].is_alive();
    ensure!(pupil.is_none_or(is_taught), "only a living vehicle of the squad can be taught");
    let examples = match (correction, pupil) {
        (Some(correction), Some(pupil)) => {
            vec![battle.teacher().correction(correction, pupil, scope)]
        }
        (None, Some(pupil)) => battle.teacher().imitation(&battle.teacher().audience(scope, pupil)),
        (None, None) if !scope.is_personal() => {
            battle.teacher().imitation(&Audience::new(scope, ""))
        }
        _ => anyhow::bail!("that needs a vehicle"),
    };
    ensure!(!examples.is_empty(), "there is no take long enough to learn from");
    let doctrine = battle.teacher().doctrine().with(examples);
    Ok(Command::Teach(Box::new(doctrine.solve(&battle.scenario().tuning)?)))
}

fn handle(battle: &Battle, name: &str, verb: CargoVerb) -> anyhow::Result<Command> {
    let Some(Named::Thing(thing)) = battle.scenario().named(name) else {
        anyhow::bail!("no thing is named {name:?}")
    };
    Ok(Command::Handle(Input::default().quantise(battle)?, CargoAction { thing, verb }))
}

impl Input {
    fn quantise(self, battle: &Battle) -> anyhow::Result<Controls> {
        let id = battle.seat().vehicle().context("no vehicle is selected; switch to one")?;
        let Self { fire, flares, detonate, .. } = self;
        let current = battle.shown().body(id).controls;
        let mut controls = Controls { fire, flares, detonate, ..current.released() };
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
