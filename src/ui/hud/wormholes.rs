//! The captions on wormholes and on tokens of time fuel.

use glam::{Vec3, Vec3Swizzles};

use super::Hud;
use super::captions::{Captions, around};
use crate::sim::{Tick, Wormhole, ticks};
use crate::ui::canvas::capitalised;
use crate::ui::theme::{DIM, LILAC};
use crate::ui::words::{seconds, seconds_begun};
use crate::view::Moment;

const MARKED_M: f32 = 1200.0;

/// Describes where a wormhole leads. `lived` is the ticks that the battle has run, and no wormhole
/// leads further back than that.
fn leads(wormhole: &Wormhole, lived: u32) -> String {
    let is_elsewhere = wormhole.at.xz() != wormhole.to.xz();
    match (wormhole.only_shows, wormhole.shift) {
        (true, 0) => "only shows another place".into(),
        (true, shift @ ..0) => format!("only shows {} ago", seconds(-shift)),
        (true, shift) => format!("only shows {} from now", seconds(shift)),
        (false, 0) => "to another place".into(),
        (false, shift) if shift.unsigned_abs() > lived => {
            format!("{} back, or to the start", seconds(-shift))
        }
        (false, shift) if is_elsewhere => format!("{} back, elsewhere", seconds(-shift)),
        (false, shift) => format!("{} back", seconds(-shift)),
    }
}

pub fn mark(captions: &Captions, hud: &Hud) {
    let Moment { scenario, world, .. } = hud.moment;
    let above_the_rim = Vec3::Y * scenario.tuning.warps.wormhole_radius_m * 1.15;
    let is_near = |at: Vec3| hud.seat.is_none() || at.distance(hud.camera.position) < MARKED_M;
    for wormhole in
        scenario.time.wormholes.iter().filter(|it| world.tick < it.open.end && is_near(it.at))
    {
        let Some(at) = captions.in_view(wormhole.at + above_the_rim) else {
            continue;
        };
        let until = |tick: Tick| seconds_begun(tick.since(world.tick) as i32);
        let (span, colour) = match &wormhole.open {
            open if world.tick < open.start => (format!(" · opens in {}", until(open.start)), DIM),
            open if open.end < world.tick + ticks(60.0) => {
                (format!(" · shuts in {}", until(open.end)), LILAC)
            }
            _ => (String::new(), LILAC),
        };
        let text = format!(
            "{}: {}{span}",
            capitalised(&wormhole.name),
            leads(wormhole, world.tick.since(scenario.opening))
        );
        let sphere = captions.canvas.project(wormhole.at).unwrap_or(at);
        captions.write(around(sphere, sphere.distance(at)), &text, colour);
    }
    let in_view = world
        .tokens_left(scenario)
        .filter(|it| is_near(it.at) && captions.in_view(it.at).is_some());
    // Tokens are all alike, so only the nearest is named.
    if let Some(token) = in_view.min_by_key(|token| token.at.distance(hud.camera.position) as u32) {
        let Some(at) = captions.in_view(token.at) else { return };
        let subject = around(at, 6.0 + captions.canvas.apparent(token.at, 8.0));
        let text = format!("+{} of time fuel", seconds(token.fuel as i32));
        captions.write_when_calm(subject, &text, LILAC);
    }
}
