//! Whether the player is in a fight, in which the HUD is quiet.
//!
//! The HUD has no memory, so this reads the last few seconds of the battle. A moment's contact
//! therefore counts for a while, and the details fade back in, so that they never flicker.

use glam::Vec3;

use super::{Hud, Showing};
use crate::battle::Phase;
use crate::sim::{DT, EventKind, Tick, UnitId};
use crate::view::{Moment, ramp};

/// An armed enemy this near makes a fight.
const NEAR_M: f32 = 400.0;
/// A fight lasts this long after the last contact.
const LINGER_S: f32 = 4.0;
const FADE_S: f32 = 1.0;

/// The opacity of the HUD's details, or `None` in a fight.
pub fn calm(hud: &Hud) -> Option<f32> {
    // In a battle for two, a player who is not recording is planning, or watching what has changed.
    let is_at_ease = hud.showing == Showing::TurnReview
        || hud.moment.battle.turns().is_some_and(|turns| turns.phase() != Phase::Running);
    let seat = hud.seat.filter(|_| !(hud.slider.is_some() || hud.shows_everything || is_at_ease));
    let Some(contact) = seat.and_then(|seat| last_contact(&hud.moment, seat)) else {
        return Some(1.0);
    };
    let since_s = hud.moment.world.tick.since(contact) as f32 * DT;
    (since_s > LINGER_S).then(|| ramp(since_s, LINGER_S, LINGER_S + FADE_S))
}

/// When a vehicle was last near an armed enemy, fired, or was hit or hunted.
fn last_contact(moment: &Moment, seat: UnitId) -> Option<Tick> {
    let Moment { battle, scenario, world, .. } = *moment;
    let is_a_threat = |&id: &UnitId| {
        scenario.team(id) != scenario.team(seat) && !scenario.placement(id).weapons.is_empty()
    };
    let threats: Vec<_> = scenario.ids().filter(is_a_threat).collect();
    let me = &world[seat];
    let is_near = |here: Vec3, there: Vec3| here.distance(there) < NEAR_M;
    let lately = moment.last(LINGER_S + FADE_S);
    let trace = battle.playhead().trace();
    let frames: Vec<_> = trace.into_iter().flat_map(|it| it.frames(lately.clone())).collect();
    let met = frames.iter().rev().find_map(|frame| {
        let here = frame.spot(seat)?.position;
        let mut spots = threats.iter().filter_map(|&id| frame.spot(id));
        spots.any(|spot| is_near(here, spot.position)).then_some(frame.tick)
    });
    // The world itself counts only until the trace has frames. A graze between two frames would
    // otherwise be forgotten at once.
    let mut living = threats.iter().map(|&id| &world[id]).filter(|unit| unit.is_alive());
    let meets = frames.is_empty() && living.any(|unit| is_near(me.position, unit.position));
    let shots = moment.events(LINGER_S + FADE_S).map(|(event, _)| event);
    let fired = shots.filter(|it| matches!(it.what, EventKind::Fired { by, .. } if by == seat));
    let fired = fired.last().map(|event| event.tick);
    let hurt = me.hurt.map(|(tick, _)| tick);
    [met, meets.then_some(world.tick), fired, hurt, me.hunted].into_iter().flatten().max()
}
