//! The sounds that play once, for the events of ticks played live.

use glam::Vec3;

use super::{AWASH_M, Listener, Sound, audible};
use crate::audio::mixer::Tone;
use crate::sim::{
    Delivery, Event, EventKind, Outcome, Progress, Surface, Tick, UnitId, WarpKind, WeaponId,
    Whereabouts,
};
use crate::view::{Dice, Moment, ramp};

/// More sounds than this in one tick would blur together.
const MOST_IN_A_TICK: usize = 4;
/// A blast of this radius is heard as recorded; a larger one is deeper and carries further.
const USUAL_BLAST_M: f32 = 14.0;
/// A beam hits 20 times a second, so only hits in the first 3 ticks of every 12 are heard.
const BEAM_HITS: (u32, u32) = (3, 12);
/// Light outruns sound, but a bang any later than this would seem to belong to something else.
const LONGEST_TRAVEL_S: f32 = 0.9;
/// A ghost's shots are heard as if through a wall.
const GHOST_HZ: f32 = 1400.0;
/// The length of the sound `charge`.
const CHARGE_S: f32 = 1.2;

/// The one-off sounds for `events`, in tick order.
pub fn all<'a>(
    moment: &Moment<'a>,
    listener: &Listener,
    events: &[Event],
) -> Vec<(Tick, Sound<'a>)> {
    let of_tick = |events: &[Event]| {
        let sounds =
            events.iter().filter_map(|event| Some((event.tick, sound(moment, listener, event)?)));
        let mut sounds = audible(sounds);
        // A blast that hits five units plays one hit sound instead of five at once.
        sounds.dedup_by_key(|(_, sound)| (sound.clip, sound.tone.gains));
        sounds.into_iter().take(MOST_IN_A_TICK)
    };
    events.chunk_by(|a, b| a.tick == b.tick).flat_map(of_tick).collect()
}

fn sound<'a>(moment: &Moment<'a>, listener: &Listener, event: &Event) -> Option<Sound<'a>> {
    let (scenario, seat) = (moment.scenario, listener.seat);
    let placed = |clip, gain, at: Vec3, carry_m| {
        let mut dice = Dice::new([event.tick.0, at.x.to_bits()]);
        let sound =
            Sound::plain(clip, gain * dice.between(0.85, 1.0)).pitched(dice.between(0.94, 1.06));
        let sound = sound.placed(at, carry_m, listener);
        Sound { delay_s: sound.delay_s.min(LONGEST_TRAVEL_S), ..sound }
    };
    // The player's own shot is heard without delay, wherever the camera is.
    let shot = |by: UnitId, sound: Sound<'a>| match Some(by) == seat {
        true => Sound { delay_s: 0.0, ..sound },
        false => sound,
    };
    let is_a_ghost = seat.is_some_and(|id| moment.world[id].ghost.is_some());
    let is_beam = |weapon: WeaponId| scenario.weapon(weapon).delivery == Delivery::Beam;
    // The player's own passage has no position, because they have already left the place.
    let passage = |is_own: bool, at: Vec3| match is_own {
        true => Sound::plain("passage", 0.6),
        false => placed("passage", 0.7, at, 140.0),
    };
    Some(match event.what {
        EventKind::Fired { weapon, .. } | EventKind::Burst { weapon, .. } if is_beam(weapon) => {
            return None;
        }
        EventKind::Hit { weapon, .. }
            if is_beam(weapon) && event.tick.0 % BEAM_HITS.1 >= BEAM_HITS.0 =>
        {
            return None;
        }
        EventKind::Fired { by, weapon, at } => {
            let weapon = scenario.weapon(weapon);
            let is_heavy = matches!(weapon.delivery, Delivery::Arc { .. });
            let (gain, carry_m) = if is_heavy { (0.8, 130.0) } else { (0.5, 45.0) };
            shot(by, placed(&weapon.name, gain, at, carry_m))
        }
        EventKind::Hit { target, .. } if Some(target) == seat => Sound::plain("clang", 0.5),
        EventKind::Hit { by, .. } if Some(by) == seat => Sound::plain("tick", 0.25),
        EventKind::Burst { weapon, at, on, .. } => match scenario.weapon(weapon).blast_m {
            Some(blast_m) => {
                let size = (blast_m / USUAL_BLAST_M).clamp(0.5, 3.0);
                let clip = match on {
                    _ if at.y < -AWASH_M || (at.y < AWASH_M && listener.is_under_water()) => {
                        "depth-blast"
                    }
                    _ if scenario.weapon(weapon).delivery == Delivery::Hook => "slam",
                    _ if size > 2.0 => "explosion",
                    Surface::Water => "splash",
                    _ => "blast",
                };
                placed(clip, 0.8 * size.sqrt(), at, 120.0 * size).pitched(size.powf(-0.25))
            }
            None if on == Surface::Water => placed("splash", 0.22, at, 25.0).pitched(1.3),
            None if on == Surface::Ground => placed("thud", 0.4, at, 25.0),
            None => placed("clang", 0.25, at, 25.0),
        },
        EventKind::Departed { warp } => match warp.means {
            WarpKind::Weapon(weapon) => {
                shot(warp.unit, placed(&scenario.weapon(weapon).name, 0.8, warp.from, 110.0))
            }
            WarpKind::Wormhole(_) => passage(warp.traveller == seat, warp.from),
        },
        EventKind::Arrived { warp } if warp.traveller.is_some() => {
            passage(warp.traveller == seat, warp.to).pitched(1.33)
        }
        EventKind::Jumped { unit, from, to } => {
            let distance_m = |at: Vec3| at.distance(listener.camera.position);
            passage(Some(unit) == seat, if distance_m(from) < distance_m(to) { from } else { to })
        }
        EventKind::Fizzled { at, .. } => placed("fizzle", 0.6, at, 60.0),
        EventKind::Paradox { .. } => Sound::plain("paradox", 0.6),
        EventKind::Refuelled { token, .. } => {
            placed("token", 0.7, scenario.time.tokens[usize::from(token)].at, 200.0)
        }
        EventKind::Deflected { target, at, .. } if moment.world.has_shield(scenario, target) => {
            placed("shield", 0.4, at, 160.0)
        }
        EventKind::Deflected { at, .. } => placed("ricochet", 0.45, at, 160.0),
        EventKind::GhostFired { by, weapon, at } => {
            let sound = placed(&scenario.weapon(weapon).name, 0.35, at, 45.0).pitched(0.8);
            shot(by, Sound { tone: Tone { cutoff_hz: GHOST_HZ, wet: 0.9, ..sound.tone }, ..sound })
        }
        EventKind::GhostHit { by, .. } if Some(by) == seat => {
            Sound::plain("tick", 0.2).pitched(1.5)
        }
        EventKind::Rescued { .. } => Sound::plain("rescue", 1.0),
        EventKind::Chord { .. } => Sound::plain("chord", 0.9),
        EventKind::Blocked { weapon, at, .. } => {
            let force = ramp(f32::from(scenario.weapon(weapon).damage), 0.0, 60.0);
            placed("blocked", 0.5 + force * 0.6, at, 120.0).pitched(1.4 - force * 0.4)
        }
        EventKind::Hooked { load, .. } => placed("hook", 0.9, moment.world[load].position, 120.0),
        EventKind::Strung { by, .. } => placed("cable", 0.8, moment.world[by].position, 120.0),
        EventKind::LetGo { at, .. } => placed("release", 0.7, at, 70.0),
        EventKind::Snapped { ends: [a, b], .. } => placed("snap", 1.0, a.midpoint(b), 200.0),
        EventKind::Cut { at, .. } => placed("cut", 0.6, at, 120.0),
        EventKind::Breached { at, collapses, .. } => {
            placed("rubble", 0.9, at, 160.0).pitched(if collapses { 0.65 } else { 1.0 })
        }
        EventKind::Warned { by, target } => {
            let at = moment.world[by].position;
            let carry_m = if Some(target) == seat { 400.0 } else { 100.0 };
            match scenario.weapon_of(by, moment.world[by].controls.weapon)?.warns_s {
                // The whine is stretched to end as the shot leaves.
                Some(seconds) => Sound {
                    delay_s: 0.0,
                    ..Sound::plain("charge", 0.5)
                        .pitched((CHARGE_S / seconds).clamp(0.25, 4.0))
                        .placed(at, carry_m, listener)
                },
                None => placed("sting", 0.4, at, carry_m * 0.5),
            }
        }
        EventKind::Destroyed { target, .. } if Some(target) == seat && is_a_ghost => {
            Sound::plain("ghost", 0.9)
        }
        EventKind::Destroyed { target, at, .. } if scenario.is_drone(target) => {
            placed("blast", 0.5, at, 90.0).pitched(1.5)
        }
        EventKind::Passed { to: Whereabouts::Held(_), at, .. } => placed("winch", 0.7, at, 90.0),
        EventKind::Passed { to: Whereabouts::Loose, at, .. } => placed("release", 0.7, at, 70.0),
        EventKind::Passed { thing, to: Whereabouts::Used, at, .. }
            if scenario.thing(thing).opens.is_some() =>
        {
            placed("gate", 0.9, at, 300.0)
        }
        EventKind::Passed { to: Whereabouts::Delivered, .. } | EventKind::Found { .. } => {
            Sound::plain("repair", 0.4).pitched(1.4)
        }
        EventKind::Flared { at, .. } => placed("flares", 0.55, at, 45.0),
        EventKind::Repaired { unit, .. } if Some(unit) == seat => {
            let health =
                f32::from(moment.world[unit].health) / f32::from(scenario.placement(unit).health);
            Sound::plain("repair", 0.3).pitched(0.75 + health * 0.25)
        }
        EventKind::Crashed { at, on, speed_mps, .. } => {
            let clip = if on == Surface::Water { "splash" } else { "thud" };
            placed(clip, (speed_mps / 12.0).min(1.2), at, 60.0)
        }
        EventKind::Destroyed { at, .. } => {
            placed(if at.y < -AWASH_M { "depth-blast" } else { "explosion" }, 1.1, at, 220.0)
        }
        EventKind::Objective { progress: Progress::Done, .. } if moment.world.outcome.is_none() => {
            Sound::plain("success", 0.35).pitched(1.5)
        }
        EventKind::Claimed { by, .. } => {
            let clip = if by == moment.battle.side() { "success" } else { "failure" };
            Sound::plain(clip, 0.35).pitched(1.5)
        }
        EventKind::Ended { outcome: Outcome::Won } => Sound::plain("success", 0.7),
        EventKind::Ended { outcome: Outcome::Lost } if !is_a_ghost => Sound::plain("failure", 0.7),
        _ => return None,
    })
}
