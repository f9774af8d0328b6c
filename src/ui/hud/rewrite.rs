//! Says what a warp has done: a ripple from a blast in the past to the present, and a line on who
//! has come out of a wormhole or gone into one.

use egui::{Color32, Stroke};
use glam::{Vec3, Vec3Swizzles};

use super::Hud;
use super::captions::{Captions, around};
use super::messages::{Message, Urgency};
use crate::sim::{DT, Event, EventKind};
use crate::ui::canvas::{Canvas, capitalised, circle};
use crate::ui::theme::{ADJUSTED, GOLD, INK, LILAC};
use crate::ui::words::seconds;
use crate::view::Moment;

const RIPPLE_S: f32 = 1.4;
const RIPPLE_M: f32 = 900.0;
const FIZZLE_S: f32 = 2.5;
const TOLD_S: f32 = 4.5;

pub fn ripple(captions: &Captions, hud: &Hud) {
    let canvas = captions.canvas;
    for (event, age_s) in hud.moment.journal(TOLD_S) {
        let EventKind::Departed { warp } = event.what else { continue };
        if warp.traveller.is_some() {
            continue;
        }
        let share = age_s / RIPPLE_S;
        let ago_s = event.tick.since(warp.arrives) as f32 * DT;
        if share < 1.0 {
            canvas.vignette(ADJUSTED.gamma_multiply((1.0 - share) * 0.7));
            (0..3).for_each(|n| wave(canvas, hud, warp.to, share - n as f32 * 0.12, ADJUSTED));
        }
        let colour = LILAC.gamma_multiply((TOLD_S - age_s).min(1.0));
        for (id, at) in hud.moment.battle.journal().victims(warp) {
            let name = &hud.moment.scenario.placement(id).label;
            let Some(at) = canvas.project(at) else { continue };
            canvas.brackets(at, 16.0, colour);
            let text = format!("{name}: destroyed {:.0} s ago", ago_s + age_s);
            captions.write(around(at, 18.0), &text, colour);
        }
    }
}

/// A ring that spreads over the ground and the sea.
pub fn wave(canvas: &Canvas, hud: &Hud, from: Vec3, share: f32, colour: Color32) {
    if share <= 0.0 {
        return;
    }
    let rim = circle(from.xz(), RIPPLE_M * share * share);
    let rim = rim.map(|at| hud.moment.ground().open_air(at));
    let stroke = Stroke::new(2.0 + 7.0 * (1.0 - share), colour.gamma_multiply(1.0 - share));
    canvas.runs(rim, f32::INFINITY).into_iter().for_each(|run| _ = canvas.line(run, stroke));
}

pub fn news(hud: &Hud) -> Option<Message> {
    let moment @ Moment { scenario, .. } = &hud.moment;
    let label = |id| &scenario.placement(id).label;
    moment.journal(TOLD_S).rev().find_map(|(event, _)| {
        let (warp, has_departed) = match event.what {
            EventKind::Arrived { warp } => (warp, false),
            EventKind::Departed { warp } => (warp, true),
            _ => return None,
        };
        let means = warp.means.name(scenario);
        let ago_s = warp.departs.since(warp.arrives) as f32 * DT;
        let text = match (warp.traveller, has_departed) {
            (Some(id), false) if Some(id) == hud.seat => {
                format!("You are {} now, at {}. The fuel is as it was then.", label(id), warp.arrives)
            }
            (Some(id), false) => format!("{} comes out of {means}, from {}", label(id), warp.departs),
            (Some(id), true) => format!("{} enters {means}, and becomes {}", label(warp.unit), label(id)),
            (None, false) => format!("{} bursts: {} fires it at {}", capitalised(means), label(warp.unit), warp.departs),
            (None, true) => {
                let is_its_hit = |it: &&Event| matches!(it.what, EventKind::Hit { by, fired, .. } if by == warp.unit && fired == warp.arrives);
                let trace = moment.battle.playhead().trace();
let then = || trace.into_iter().flat_map(|it| it.events(warp.arrives..warp.arrives + 1));
let hits = then().filter(is_its_hit).count();
                let fallen: Vec<_> = moment.battle.journal().victims(warp).map(|(id, _)| label(id).as_str()).collect();
                let result = match hits {
                    _ if fallen.len() > 2 => format!("destroyed {} enemies", fallen.len()),
_ if !fallen.is_empty() => format!("destroyed {}", fallen.join(", ")),
                    0 if then().any(|it| matches!(it.what, EventKind::Deflected { by, .. } if by == warp.unit)) => "met a shield".into(),
0 => "hit nothing".into(),
                    count => format!("damaged {count}"),
                };
                let is_ours = scenario.team(warp.unit) == moment.battle.side();
                let whose = if is_ours { "your" } else { "their" };
                format!("The past is rewritten: {ago_s:.1} s ago {whose} {means} {result}")
            }
        };
        // What an earlier self does in a wormhole is expected, but a shot into the past has a result.
        let is_own = warp.traveller.map_or(has_departed, |id| Some(id) == hud.seat);
        let urgency = if is_own { Urgency::Radio } else { Urgency::News };
        Some(Message::new(urgency, text, if has_departed { INK } else { LILAC }))
    })
}

/// A line on why the seat's last warp fizzled, or on who has just collected time fuel.
pub fn warp_news(hud: &Hud) -> Option<Message> {
    let Moment { battle, scenario, .. } = hud.moment;
    let told = hud.moment.events(FIZZLE_S).filter_map(|(event, _)| match event.what {
        EventKind::Fizzled { unit, means, .. } if Some(unit) == hud.seat => {
            let why = match battle.warp_planner().refusal(unit, means, event.tick) {
                Some(warp_refusal) => warp_refusal.to_string(),
                None if battle.is_recording() => "there is no way out on the far side".into(),
                None => "only what you do live goes back in time".into(),
            };
            let text = format!("{} fizzles: {why}", capitalised(means.name(scenario)));
            Some(Message::new(Urgency::Reply, text, GOLD))
        }
        EventKind::Refuelled { by, token } => {
            let fuel = seconds(scenario.time.tokens[usize::from(token)].fuel as i32);
            let text = format!("{} takes {fuel} of time fuel", scenario.placement(by).label);
            Some(Message::new(Urgency::News, text, LILAC))
        }
        _ => None,
    });
    told.last()
}
