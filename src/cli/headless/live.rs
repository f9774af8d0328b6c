//! A bot in a live battle. It serves the network while it waits for its next line.

use std::io::Write;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::bail;
use serde::Serialize;

use super::{answer_live, read_line, write_reply};
use crate::battle::{Battle, Decision};
use crate::files::complain;
use crate::files::folders::Folders;
use crate::live::{Live, Member, Status};
use crate::sim::{Team, Tick};

const POLL_EVERY: Duration = Duration::from_millis(3);
const SYNC_WITHIN: Duration = Duration::from_secs(30);

#[derive(Serialize)]
pub struct LiveReply<'a> {
    code: Option<String>,
    players: Vec<PlayerReply<'a>>,
    chat: Vec<LineReply<'a>>,
    /// These two are for a live duel.
    set_until: Tick,
    result: Option<&'static str>,
}

#[derive(Serialize)]
struct PlayerReply<'a> {
    name: &'a str,
    team: Team,
    present: Tick,
    vehicle: Option<&'a str>,
    you: bool,
}

#[derive(Serialize)]
struct LineReply<'a> {
    by: &'a str,
    text: &'a str,
}

impl<'a> LiveReply<'a> {
    pub fn new(battle: &'a Battle, live: &'a Live) -> Self {
        let player = |member: &'a Member| {
            let you = member.id == live.me();
            let (present, vehicle) = match you && !battle.is_remote_turn() {
                true => (battle.present(), battle.seat().vehicle()),
                false => (member.presence.present, member.presence.vehicle),
            };
            let vehicle = vehicle.map(|id| battle.scenario().placement(id).name.as_str());
            PlayerReply { name: &member.name, team: member.team, present, vehicle, you }
        };
        let chat = live.feed().lines.iter().filter_map(|line| {
            Some(LineReply { by: &live.member(line.by?)?.name, text: &line.what })
        });
        Self {
            code: live.code().map(ToString::to_string),
            players: live.members().iter().filter(|it| it.is_here()).map(player).collect(),
            chat: chat.collect(),
            set_until: battle.live().map_or(Tick::START, |mode| mode.past.set_until()),
            result: live.decision().map(|decision| match decision {
                Decision::Winner(team) => team.name(),
                _ => "draw",
            }),
        }
    }
}

pub fn serve_live(battle: &mut Battle, live: Live, mut output: impl Write) -> std::io::Result<()> {
    let (sender, lines) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let mut input = std::io::stdin().lock();
        while let Some(line) = read_line(&mut input).transpose()
            && sender.send(line).is_ok()
        {}
    });
    let (mut live, mut served) = (Some(live), Instant::now());
    loop {
        let seconds = std::mem::replace(&mut served, Instant::now()).elapsed().as_secs_f32();
        if let Err(why) = serve_network(battle, &mut live, seconds) {
            complain(format!("{why:#}"));
        }
        match lines.recv_timeout(POLL_EVERY) {
            Ok(line) => {
                write_reply(line?.and_then(|it| answer_live(battle, &mut live, &it)), &mut output)?
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    if let Some(live) = live {
        live.leave(battle);
    }
    Ok(())
}

/// If the host is gone for good, the battle becomes a solo one and the error says why.
fn serve_network(battle: &mut Battle, slot: &mut Option<Live>, seconds: f32) -> anyhow::Result<()> {
    let Some(live) = slot else { return Ok(()) };
    live.update(battle, seconds);
    battle.settle();
    // Nobody is at a bot's machine to give leave.
    for link in live.knocks().into_iter().map(|(link, _)| link).collect::<Vec<_>>() {
        live.answer_knock(battle, link, false);
    }
    if let Some(difference) = live.take_difference() {
        let report = Folders::find().and_then(|folders| difference.report(&folders));
        complain(report.unwrap_or_else(|why| format!("a difference from the host: {why:#}")));
    }
    if let Status::Lost(why) = live.status() {
        slot.take().expect("it was there").leave(battle);
        battle.settle();
        bail!("{why}; the battle goes on as a solo one");
    }
    Ok(())
}

pub fn sync(battle: &mut Battle, slot: &mut Option<Live>) -> anyhow::Result<()> {
    if let Some(live) = slot {
        live.begin_sync(battle);
    }
    let began = Instant::now();
    loop {
        serve_network(battle, slot, POLL_EVERY.as_secs_f32())?;
        if slot.as_ref().is_none_or(Live::is_synced) {
            return Ok(());
        } else if began.elapsed() > SYNC_WITHIN {
            bail!("the host does not answer");
        }
        std::thread::sleep(POLL_EVERY);
    }
}
