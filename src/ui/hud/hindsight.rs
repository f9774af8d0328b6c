//! Where to aim a weapon that strikes the past.

use egui::Stroke;
use glam::Vec3;

use super::Hud;
use super::messages::{Message, Urgency};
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

/// An enemy as the weapon would find it in the past.
struct Sighting {
    id: UnitId,
    at: Vec3,
    ticks_ago: u32,
    /// Whether a shot would reach it, and whether a shield would then stop that shot.
    is_in_line: bool,
    is_shielded: bool,
}

impl Sighting {
    fn is_hit(&self) -> bool {
        self.is_in_line && !self.is_shielded
    }
}

/// The nearest comes first.
fn sightings(hud: &Hud, unit: &Unit, weapon: &Weapon) -> Vec<Sighting> {
    let (moment, Some(reach)) = (&hud.moment, weapon.reach_back()) else { return Vec::new() };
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
    let sighting = |(id, at): (UnitId, Vec3)| {
        let radius_m = scenario.kind(id).radius_m;
        let is_in_line = match is_a_bomb {
            true => from.with_y(at.y.min(from.y)).distance(at) < radius_m + blast_m * 0.6,
            false => {
                (at - from).dot(hud.aim) > 0.0
                    && (at - from).reject_from_normalized(hud.aim).length()
                        < radius_m + blast_m * 0.3
            }
        };
        let is_shielded =
            is_in_line && moment.battle.warp_planner().was_shielded(id, now - ago(at));
        Sighting { id, at, ticks_ago: ago(at), is_in_line, is_shielded }
    };
    outlines.into_iter().take(MOST_RINGS).map(sighting).collect()
}

/// Draws a ring where the weapon would find each enemy in the past, red if it would hit.
pub fn draw(canvas: &Canvas, hud: &Hud, unit: &Unit, weapon: &Weapon) {
    let moment = &hud.moment;
    for sighting @ Sighting { id, at, .. } in sightings(hud, unit, weapon) {
        let Some(ring) = canvas.project(at) else { continue };
        let colour = if sighting.is_hit() { RED } else { LILAC };
        let radius_m = moment.scenario.kind(id).radius_m;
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
}

/// What firing the selected weapon would do, if it is one that strikes the past.
pub fn advice(hud: &Hud, unit: &Unit) -> Option<Message> {
    let Moment { battle, scenario, world, .. } = hud.moment;
    let weapon = scenario.weapon_of(unit.id, hud.weapon)?;
    let reach = weapon.reach_back()?;
    let means = WarpKind::Weapon(scenario.placement(unit.id).weapons[usize::from(hud.weapon)]);
    let advise = |text: String, colour| Some(Message::new(Urgency::Advice, text, colour));
    if let Some(refusal) = battle.warp_planner().refusal(unit.id, means, world.tick) {
        return advise(capitalised(&refusal.to_string()), RED);
    }
    if battle.warp_planner().awaited(unit.id, means, world.tick).is_some() {
        return advise(hud.keys.fill(KEEPS), GOLD);
    }
    let sightings = sightings(hud, unit, weapon);
    let label = |sighting: &Sighting| &scenario.placement(sighting.id).label;
    let mut doomed = sightings.iter().filter(|sighting| sighting.is_hit());
    if let Some(first) = doomed.next() {
        let whom = match doomed.count() {
            0 => label(first).clone(),
            more => format!("{} and {more} more", label(first)),
        };
        return advise(hud.keys.fill(&format!("{{fire}}: hits {whom} in the past")), RED);
    }
    if let Some(safe) = sightings.iter().find(|sighting| sighting.is_shielded) {
        let (name, ago_s) = (label(safe), safe.ticks_ago as f32 * DT);
        return advise(
            format!("{name} was shielded {ago_s:.1} s ago, when this would arrive"),
            GOLD,
        );
    }
    let text = match weapon.delivery {
        Delivery::Backwards => "Rings show enemies as it will find them. Aim at one.".into(),
        _ => format!("Rings show enemies {} ago. Drop it over one.", seconds(reach as i32)),
    };
    Some(Message::new(Urgency::Status, text, INK))
}
