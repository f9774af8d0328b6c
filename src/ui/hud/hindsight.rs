//! Where to aim a weapon that strikes the past.

use egui::{Align2, Stroke, vec2};
use glam::Vec3;

use super::Hud;
use crate::sim::{DT, Delivery, Tick, Unit, UnitId, WarpKind, Weapon, ticks};
use crate::ui::canvas::{Canvas, capitalised};
use crate::ui::theme::{self, GOLD, INK, LILAC, RED};
use crate::ui::words::seconds;
use crate::view::Moment;

const KEEPS: &str =
    "This shot has already arrived. {fire} keeps it; {undo} undoes takes, to aim anew.";
const MARKED_M: f32 = 1200.0;
const MOST_RINGS: usize = 12;

/// Where a unit was, if it was alive, between the frames of the trace.
fn where_it_was(moment: &Moment, id: UnitId, tick: Tick) -> Option<Vec3> {
    let mut frames = moment.battle.playhead().trace()?.frames(tick - 9..tick + 11);
    let (before, after) = (frames.next()?, frames.next());
    let from = before.spot(id)?.position;
    let onwards =
        after.and_then(|after| Some((after.spot(id)?.position, after.tick.since(before.tick))));
    Some(
        onwards
            .map_or(from, |(to, span)| from.lerp(to, tick.since(before.tick) as f32 / span as f32)),
    )
}

/// Draws a ring where the weapon would find each enemy in the past, red if it would hit.
pub fn draw(canvas: &Canvas, hud: &Hud, unit: &Unit, weapon: &Weapon) {
    let (moment, Some(reach)) = (&hud.moment, weapon.reach_back()) else { return };
    let scenario = moment.scenario;
    let now = moment.world.tick;
    let from = moment.pose(unit).position;
    let is_a_bomb = weapon.delivery != Delivery::Backwards;
    let ago =
        |at: Vec3| if is_a_bomb { reach } else { ticks(at.distance(from) / weapon.speed_mps) };
    let met = |id: UnitId| {
        // Flight time and the target's past position depend on each other, so this iterates.
        let mut at = moment.world[id].position;
        for _ in 0..3 {
            at = where_it_was(moment, id, (now - ago(at).min(reach)).max(scenario.opening))?;
        }
        (ago(at) <= reach && at.distance(from) < MARKED_M * 0.5 + weapon.range_m)
            .then_some((id, at))
    };
    let enemies = scenario.ids().filter(|&id| scenario.team(id) != scenario.team(unit.id));
    let mut outlines: Vec<_> = enemies
        .filter(|&id| moment.world[id].position.distance(from) < MARKED_M)
        .filter_map(met)
        .collect();
    outlines.sort_by_key(|(_, at)| at.distance(from) as u32);
    let blast_m = weapon.blast_m.unwrap_or(0.0);
    let mut doomed = Vec::new();
    let mut shielded = None;
    for (id, at) in outlines.into_iter().take(MOST_RINGS) {
        let radius_m = scenario.kind(id).radius_m;
        let hits = match is_a_bomb {
            true => from.with_y(at.y.min(from.y)).distance(at) < radius_m + blast_m * 0.6,
            false => {
                (at - from).dot(hud.aim) > 0.0
                    && (at - from).reject_from_normalized(hud.aim).length()
                        < radius_m + blast_m * 0.3
            }
        };
        let is_safe = hits && moment.battle.warp_planner().was_shielded(id, now - ago(at));
        let hits = hits && !is_safe;
        let label = scenario.placement(id).label.as_str();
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
    let means = WarpKind::Weapon(scenario.placement(unit.id).weapons[usize::from(hud.weapon)]);
    let (text, colour) =
        match (moment.battle.warp_planner().refusal(unit.id, means, now), is_a_bomb) {
            (Some(warp_refusal), _) => (capitalised(&warp_refusal.to_string()), RED),
            _ if moment.battle.warp_planner().awaited(unit.id, means, now).is_some() => {
                (hud.keys.fill(KEEPS), GOLD)
            }
            _ if !doomed.is_empty() => {
                let more = (doomed.len() > 1).then(|| format!(" and {} more", doomed.len() - 1));
                let whom = doomed[0].to_owned() + &more.unwrap_or_default();
                (hud.keys.fill(&format!("{{fire}}: hits {whom} in the past")), RED)
            }
            _ if shielded.is_some() => {
                let (label, ago_s) = shielded.unwrap_or_default();
                (format!("{label} was shielded {ago_s:.1} s ago, when this would arrive"), GOLD)
            }
            (_, true) => (
                format!("Rings show enemies {} ago. Drop it over one.", seconds(reach as i32)),
                INK,
            ),
            (_, false) => ("Rings show enemies as it will find them. Aim at one.".into(), INK),
        };
    // A bomb's target is below the sights, so its text goes above them.
    let at = canvas.screen.center() + vec2(0.0, if is_a_bomb { -56.0 } else { 80.0 });
    canvas.plated(vec2(9.0, 3.0), at, Align2::CENTER_CENTER, text, 14.0, colour);
}
