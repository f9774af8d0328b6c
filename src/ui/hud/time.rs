//! Time fuel, the marks on wormholes and tokens, and where to aim what goes into the past.

use egui::{Align2, Rect, Stroke, vec2};
use glam::{Vec3, Vec3Swizzles};

use super::Hud;
use super::captions::Captions;
use super::instruments::FLOOR;
use crate::sim::{
    DT, Delivery, Happening, Means, TICKS_PER_SECOND, Tick, Unit, UnitId, Weapon, Wormhole, ticks,
};
use crate::ui::canvas::{Canvas, capitalised};
use crate::ui::theme::{self, DIM, GOLD, INK, LILAC, RED};
use crate::view::Moment;

const KEEPS: &str =
    "This shot has already arrived. {fire} keeps it; {undo} undoes takes, to aim anew.";
const FIZZLE_S: f32 = 2.5;
const MARKED_M: f32 = 1200.0;
const MOST_GHOSTS: usize = 12;

pub fn seconds(ticks: i32) -> String {
    format!("{} s", ticks / TICKS_PER_SECOND as i32)
}

/// The height of the fuel's gauge, which shows wherever there is something to spend it on.
pub fn gauge_height(hud: &Hud) -> f32 {
    let (scenario, rules) = (hud.moment.scenario, &hud.moment.scenario.time);
    let is_armed = |id| scenario.weapons_of(id).any(|weapon| weapon.reach_back().is_some());
    let is_of_use = hud.seat.is_some_and(is_armed)
        || rules.slider_cost > 0.0
        || rules.wormholes.iter().any(Wormhole::leads_back);
    f32::from(is_of_use) * 48.0
}

pub fn fuel(canvas: &Canvas, hud: &Hud) {
    let Moment { battle, scenario, .. } = hud.moment;
    let rules = &scenario.time;
    if gauge_height(hud) == 0.0 {
        return;
    }
    let team = hud.seat.map_or(battle.side(), |id| scenario.team(id));
    let fuel = battle.fuel(team);
    // Only a paradox leaves a real debt.
    let fuel = if hud.moment.world.fuel(team) < 0 { fuel } else { fuel.max(0) };
    let most = rules.tokens.iter().fold(rules.fuel as f32, |sum, token| sum + token.fuel as f32);
    let area = Rect::from_min_size(
        canvas.screen.left_bottom() + vec2(26.0, -FLOOR - 204.0),
        vec2(210.0, 28.0),
    );
    canvas.on_plate(vec2(12.0, 7.0), || {
        let colour = if fuel > 0 { LILAC } else { RED };
        let name = canvas.label(area.left_top(), Align2::LEFT_TOP, "Time fuel", 15.0, INK);
        if hud.moment.world.trips().iter().any(|trip| scenario.team(trip.unit) == team) {
            canvas.label(
                name.right_center() + vec2(6.0, 1.0),
                Align2::LEFT_CENTER,
                "to spare",
                12.0,
                DIM,
            );
        }
        canvas.figures(area.right_top(), Align2::RIGHT_TOP, seconds(fuel), 16.0, colour);
        canvas.bar(area.with_min_y(area.bottom() - 5.0), fuel as f32 / most.max(1.0), colour);
        area
    });
}

/// `lived` is how long the battle has run, and nothing leads to before that.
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

pub fn mark(captions: &mut Captions, hud: &Hud) {
    let Moment { scenario, world, .. } = hud.moment;
    let is_near = |at: Vec3| hud.seat.is_none() || at.distance(hud.camera.position) < MARKED_M;
    for wormhole in
        scenario.time.wormholes.iter().filter(|it| world.tick < it.open.end && is_near(it.at))
    {
        let Some(at) = captions.on_screen(wormhole.at + Vec3::Y * Wormhole::MOUTH_M * 1.15) else {
            continue;
        };
        let until = |tick: Tick| seconds(tick.since(world.tick) as i32 + 59);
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
        captions.squeeze_in(at - vec2(0.0, 6.0), &text, colour);
    }
    let in_view = world
        .tokens_left(scenario)
        .filter(|it| is_near(it.at) && captions.on_screen(it.at).is_some());
    // They are all alike, so one name will do.
    if let Some(token) = in_view.min_by_key(|token| token.at.distance(hud.camera.position) as u32) {
        let Some(at) = captions.on_screen(token.at + Vec3::Y * 8.0) else { return };
        captions.write(
            at - vec2(0.0, 8.0),
            &format!("+{} of time fuel", seconds(token.fuel as i32)),
            LILAC,
        );
    }
}

/// Where a unit was, if it was alive, between the frames of the trace.
fn where_it_was(moment: &Moment, id: UnitId, tick: Tick) -> Option<Vec3> {
    let mut frames = moment.battle.timeline().trace()?.frames(tick - 9..tick + 11);
    let (before, after) = (frames.next()?, frames.next());
    let from = before.spot(id)?.position;
    let onwards =
        after.and_then(|after| Some((after.spot(id)?.position, after.tick.since(before.tick))));
    Some(
        onwards
            .map_or(from, |(to, span)| from.lerp(to, tick.since(before.tick) as f32 / span as f32)),
    )
}

/// A ring on each enemy as the weapon would find it, red if it would be hit.
pub fn aim(canvas: &Canvas, hud: &Hud, unit: &Unit, weapon: &Weapon) {
    let (moment, Some(reach)) = (&hud.moment, weapon.reach_back()) else { return };
    let (scenario, now, from) = (moment.scenario, moment.world.tick, moment.pose(unit).position);
    let is_a_bomb = weapon.delivery != Delivery::Backwards;
    let ago =
        |at: Vec3| if is_a_bomb { reach } else { ticks(at.distance(from) / weapon.speed_mps) };
    let met = |id: UnitId| {
        // A few rounds settle how long the way there takes.
        let mut at = moment.world[id].position;
        for _ in 0..3 {
            at = where_it_was(moment, id, (now - ago(at).min(reach)).max(scenario.opening))?;
        }
        (ago(at) <= reach && at.distance(from) < MARKED_M * 0.5 + weapon.range_m)
            .then_some((id, at))
    };
    let enemies = scenario.ids().filter(|&id| scenario.team(id) != scenario.team(unit.id));
    let mut ghosts: Vec<_> = enemies
        .filter(|&id| moment.world[id].position.distance(from) < MARKED_M)
        .filter_map(met)
        .collect();
    ghosts.sort_by_key(|(_, at)| at.distance(from) as u32);
    let (blast_m, mut doomed, mut shielded) = (weapon.blast_m.unwrap_or(0.0), Vec::new(), None);
    for (id, at) in ghosts.into_iter().take(MOST_GHOSTS) {
        let radius_m = scenario.kind(id).radius_m;
        let hits = match is_a_bomb {
            true => from.with_y(at.y.min(from.y)).distance(at) < radius_m + blast_m * 0.6,
            false => {
                (at - from).dot(hud.aim) > 0.0
                    && (at - from).reject_from_normalized(hud.aim).length()
                        < radius_m + blast_m * 0.3
            }
        };
        let is_safe = hits && moment.battle.was_shielded(id, now - ago(at));
        let (hits, label) = (hits && !is_safe, scenario.placement(id).label.as_str());
        doomed.extend(hits.then_some(label));
        shielded = shielded.or(is_safe.then(|| (label, ago(at) as f32 * DT)));
        let (Some(ring), colour) = (canvas.project(at), if hits { RED } else { LILAC }) else {
            continue;
        };
        let size = canvas.apparent(at, radius_m).clamp(7.0, 60.0);
        canvas.circle_stroke(ring, size, Stroke::new(4.0, theme::plate()));
        canvas.circle_stroke(ring, size, Stroke::new(2.2, colour));
        let body =
            canvas.project(moment.world[id].position).filter(|_| moment.world[id].is_alive());
        let line = body.map(|body| {
            egui::Shape::dashed_line(&[ring, body], Stroke::new(1.4, colour), 5.0, 5.0)
        });
        canvas.extend(line.into_iter().flatten());
    }
    let means = Means::Weapon(scenario.placement(unit.id).weapons[usize::from(hud.weapon)]);
    let (text, colour) = match (moment.battle.hitch(unit.id, means, now), is_a_bomb) {
        (Some(hitch), _) => (capitalised(&hitch.to_string()), RED),
        _ if moment.battle.awaited(unit.id, means, now).is_some() => (hud.keys.fill(KEEPS), GOLD),
        _ if !doomed.is_empty() => {
            (hud.keys.fill(&format!("{{fire}}: hits {} in the past", doomed.join(", "))), RED)
        }
        _ if shielded.is_some() => {
            let (label, ago_s) = shielded.unwrap_or_default();
            (format!("{label} was shielded {ago_s:.1} s ago, when this would arrive"), GOLD)
        }
        (_, true) => {
            (format!("Rings show enemies {} ago. Drop it over one.", seconds(reach as i32)), INK)
        }
        (_, false) => ("Rings show enemies as it will find them. Aim at one.".into(), INK),
    };
    let at = canvas.screen.center() + vec2(0.0, 80.0);
    canvas.on_plate(vec2(9.0, 3.0), || canvas.label(at, Align2::CENTER_CENTER, text, 14.0, colour));
}

/// Why the seat's last departure came to nothing, or what it has just taken on.
pub fn news(hud: &Hud) -> Option<(String, egui::Color32)> {
    let Moment { battle, scenario, .. } = hud.moment;
    let told = hud.moment.events(FIZZLE_S).filter_map(|(event, _)| match event.what {
        Happening::Fizzled { unit, means, .. } if Some(unit) == hud.seat => {
            let why = match battle.hitch(unit, means, event.tick) {
                Some(hitch) => hitch.to_string(),
                None if battle.is_recording() => "there is no way out on the far side".into(),
                None => "only what you do live goes back in time".into(),
            };
            Some((format!("{} fizzles: {why}", capitalised(means.name(scenario))), GOLD))
        }
        Happening::Refuelled { by, token } => {
            let fuel = seconds(scenario.time.tokens[usize::from(token)].fuel as i32);
            Some((format!("{} takes {fuel} of time fuel", scenario.placement(by).label), LILAC))
        }
        _ => None,
    });
    told.last()
}
