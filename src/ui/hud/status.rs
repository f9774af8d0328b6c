//! The top of the screen: objectives, who is recording, the clock, coaching and the squad.

use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, FontId, Rect, Stroke, StrokeKind, pos2, vec2};

use super::{Hud, gone_tag, pilot_tag, turns};
use crate::battle::Piloting;
use crate::sim::{Goal, Progress, TICKS_PER_SECOND, Tactic, ThingId, Tick};
use crate::ui::canvas::{Canvas, counted};
use crate::ui::theme::{self, ADJUSTED, BLUE, DIM, GOLD, GREEN, INK, RECORDING, RED};

const MARGIN: f32 = 26.0;
/// The width of the squad's panel, with its margins.
const PANEL: f32 = 292.0;
const MOST_ROWS: usize = 6;
const SHOWING: &str = "{speed keys}: speed · {camera}: camera · {menu}: menu";
const FLYING: &str =
    "{move}, {up}, {down}: fly · {god view}: back to the vehicle · {speed keys}: speed";

/// Returns the bounds of the squad's panel.
pub fn draw(canvas: &Canvas, hud: &Hud) -> Rect {
    let corner = objectives(canvas, hud);
    badge(canvas, hud);
    let squad = squad(canvas, hud);
    let below = canvas.screen.center_top() + vec2(0.0, 146.0);
    if let Some(share) = hud.resimulated {
        canvas.on_plate(vec2(18.0, 12.0), || {
            let text = canvas.label(
                canvas.screen.center(),
                Align2::CENTER_BOTTOM,
                "Replaying history",
                19.0,
                INK,
            );
            let bar =
                Rect::from_center_size(text.center_bottom() + vec2(0.0, 14.0), vec2(280.0, 6.0));
            canvas.bar(bar, share, BLUE);
            text.union(bar)
        });
    } else if let Some(prompt) = hud.prompt {
        let text = hud.keys.fill(prompt);
        // It wraps upwards, and keeps clear of the panels in the corners.
        let width = (canvas.screen.width() - 2.0 * PANEL).max(400.0);
        let mut job = LayoutJob::simple(text, FontId::proportional(20.0), INK, width);
        job.halign = Align::Center;
        let galley = canvas.layout_job(job);
        let mut at = below - vec2(0.0, galley.size().y.min(46.0));
        if at.x - galley.size().x * 0.5 < corner.right() + 22.0 {
            at.y = at.y.max(corner.bottom() + 16.0);
        }
        let plate = canvas.on_plate(vec2(18.0, 9.0), || {
            // Twice, as labels are, to thicken it.
            (0..2).for_each(|_| canvas.galley(at, galley.clone(), INK));
            galley.rect.translate(at.to_vec2())
        });
        canvas.rect_stroke(plate, theme::ROUNDING, Stroke::new(1.5, GOLD), StrokeKind::Inside);
    }
    squad
}

fn objectives(canvas: &Canvas, hud: &Hud) -> Rect {
    let (scenario, world) = (hud.moment.scenario, hud.moment.world);
    let corner = canvas.screen.left_top() + vec2(MARGIN, MARGIN - 4.0);
    canvas.on_plate(vec2(12.0, 8.0), || {
        let mut bounds =
            canvas.label(corner, Align2::LEFT_TOP, scenario.title.to_uppercase(), 12.0, DIM);
        bounds = turns::tally(canvas, hud, bounds);
        for (objective, progress) in world.objectives_shown(scenario).take(MOST_ROWS) {
            let at = pos2(corner.x + 5.0, bounds.bottom() + 12.0);
            let units = || objective.units.iter().map(|&id| (&world[id], scenario.placement(id)));
            let (mark, tally) = match objective.goal {
                Goal::Destroy => {
                    let destroyed = units().filter(|(unit, _)| unit.is_destroyed()).count();
                    (GOLD, format!("{destroyed}/{}", objective.units.len()))
                }
                Goal::Reach => (GOLD, String::new()),
                Goal::Deliver => {
                    let is_safe = |thing: &&ThingId| world.is_delivered(scenario, **thing);
                    (
                        GOLD,
                        format!(
                            "{}/{}",
                            objective.things.iter().filter(is_safe).count(),
                            objective.things.len()
                        ),
                    )
                }
                Goal::Protect | Goal::Escort if objective.spare > 0 => {
                    let (left, all) = (
                        units().filter(|(unit, _)| !unit.is_destroyed()).count(),
                        objective.units.len(),
                    );
                    (
                        BLUE,
                        format!(
                            "{left} left, {} needed",
                            all.saturating_sub(objective.spare.into()).max(1)
                        ),
                    )
                }
                Goal::Protect | Goal::Escort => {
                    let health = units().map(|(unit, at_start)| {
                        u32::from(unit.health) * 100 / u32::from(at_start.health)
                    });
                    (BLUE, format!("{}%", health.min().unwrap_or(0)))
                }
            };
            let (mark, ink) = match progress {
                Progress::Open => (mark, INK),
                Progress::Done => (GREEN, GREEN),
                Progress::Failed => (RED, RED),
            };
            canvas.diamond(at, 5.0, mark);
            let text =
                canvas.label(at + vec2(13.0, 0.0), Align2::LEFT_CENTER, &objective.text, 15.0, ink);
            let tally = canvas.figures(
                text.right_center() + vec2(10.0, 0.0),
                Align2::LEFT_CENTER,
                tally,
                13.0,
                mark,
            );
            bounds = bounds.union(text).union(tally);
        }
        bounds
    })
}

/// The word for what the seat is doing, its colour, and a line on what can be done about it.
fn mode(hud: &Hud) -> (&'static str, Color32, String) {
    let battle = hud.moment.battle;
    let watching = "touch a control to take over · {speed keys}: speed".to_owned();
    match hud.seat.map(|id| (hud.moment.world[id].is_alive(), battle.piloting(id))) {
        _ if hud.slider.is_some() => ("PREVIEW", INK, String::new()),
        _ if hud.is_show => ("SHOW ME", GOLD, SHOWING.into()),
        None => ("GOD VIEW", INK, FLYING.into()),
        Some((false, _)) => (
            if hud.seat.is_some_and(|id| hud.moment.world[id].is_destroyed()) {
                "DESTROYED"
            } else {
                "NOT HERE"
            },
            RED,
            "hold {hold time}: go back in time · {next vehicle}: another vehicle".into(),
        ),
        Some((_, Piloting::Live)) => {
            let over =
                |(take, _)| format!("recording over take {take} · {{hands off}} hands back to it");
            ("REC", RECORDING, battle.overwriting().map(over).unwrap_or_default())
        }
        Some((_, Piloting::Recorded(_))) => ("REPLAY", BLUE, watching),
        Some((_, Piloting::Adjusted(_))) => ("REPLAY", ADJUSTED, watching),
        Some((_, Piloting::Auto)) => ("AUTO", DIM, watching),
    }
}

fn badge(canvas: &Canvas, hud: &Hud) {
    let (word, colour, advice) = turns::mode(hud).unwrap_or_else(|| mode(hud));
    let (now, middle) =
        (hud.moment.world.tick, canvas.screen.center_top() + vec2(0.0, MARGIN + 6.0));
    let plate = canvas.on_plate(vec2(14.0, 6.0), || {
        let word = canvas.label(middle - vec2(26.0, 0.0), Align2::RIGHT_CENTER, word, 18.0, colour);
        let dot = word.left_center() - vec2(12.0, 0.0);
        let dimmed = colour == RECORDING && now.0 % TICKS_PER_SECOND > 40;
        canvas.circle_filled(dot, 5.5, colour.gamma_multiply(if dimmed { 0.35 } else { 1.0 }));
        let mut last =
            canvas.figures(middle - vec2(12.0, 0.0), Align2::LEFT_CENTER, now, 19.0, INK);
        let mut append = |text: String, colour| {
            last = canvas.figures(
                last.right_center() + vec2(9.0, 1.0),
                Align2::LEFT_CENTER,
                text,
                13.0,
                colour,
            );
        };
        if let Some(deadline) = hud.moment.scenario.deadline {
            let pressing = deadline - 15 * TICKS_PER_SECOND..deadline;
            append(format!("of {deadline}"), if pressing.contains(&now) { RED } else { DIM });
        }
        if let Some(end) = hud.moment.battle.wraps_at().filter(|&end| now < end) {
            append(
                format!("wraps at {end}"),
                if now + 5 * TICKS_PER_SECOND > end { GOLD } else { ADJUSTED },
            );
        }
        if hud.speed != 1.0 {
            append(format!("×{}", hud.speed), GOLD);
        }
        word.with_min_x(dot.x - 5.0).union(last)
    });
    let way_back = hud
        .moment
        .battle
        .way_back()
        .filter(|_| hud.slider.is_none() && colour != RECORDING && !hud.is_show);
    let way_back = way_back.map(|(tick, _): (Tick, _)| format!(" · {{return}}: back to {tick}"));
    if !advice.is_empty() {
        let (at, text) = (
            pos2(middle.x, plate.bottom() + 7.0),
            hud.keys.fill(&(advice + &way_back.unwrap_or_default())),
        );
        canvas.on_plate(vec2(9.0, 3.0), || canvas.label(at, Align2::CENTER_TOP, text, 13.0, INK));
    }
}

fn squad(canvas: &Canvas, hud: &Hud) -> Rect {
    let (battle, scenario) = (hud.moment.battle, hud.moment.scenario);
    let mut squad = battle.roster();
    let hidden = squad.len().saturating_sub(MOST_ROWS);
    if hidden > 0 {
        squad.sort_by_cached_key(|&id| {
            (Some(id) != hud.seat, battle.piloting(id) == Piloting::Auto)
        });
        squad.truncate(MOST_ROWS);
        squad.sort();
    }
    let across = canvas.screen.right() - MARGIN - 190.0..=canvas.screen.right() - MARGIN;
    let (left, right, top) = (*across.start(), *across.end(), canvas.screen.top() + MARGIN - 4.0);
    canvas.on_plate(vec2(12.0, 8.0), || {
        let mut y = top;
        for id in squad {
            let (unit, placement) = (&hud.moment.world[id], scenario.placement(id));
            let is_auto = battle.piloting(id) == Piloting::Auto;
            let (tag, colour) = if is_auto && unit.is_alive() && unit.plan.tactic == Tactic::Retreat
            {
                ("falling back".into(), GOLD)
            } else if is_auto && unit.is_alive() && unit.plan.holds_fire {
                ("holding fire".into(), GOLD)
            } else if is_auto && !hud.moment.world.duties_of(id).is_empty() {
                ("under orders".into(), GREEN)
            } else if is_auto
                && unit.is_alive()
                && hud.moment.world.schooling.weights_for(scenario, id).next().is_some()
            {
                ("as taught".into(), GREEN)
            } else if unit.is_alive() {
                pilot_tag(battle, battle.piloting(id))
            } else if let Some(gone) = unit.gone {
                (gone_tag(gone).into(), ADJUSTED)
            } else if unit.is_waiting() {
                ("not here yet".into(), DIM)
            } else {
                ("destroyed".into(), RED)
            };
            let ink = if Some(id) == hud.seat { INK } else { DIM };
            let tag = canvas.label(pos2(right, y + 2.0), Align2::RIGHT_TOP, tag, 12.0, colour);
            canvas.clipped(canvas.screen.with_max_x(tag.left() - 4.0)).label(
                pos2(left, y),
                Align2::LEFT_TOP,
                &placement.label,
                14.0,
                ink,
            );
            let health = f32::from(unit.health) / f32::from(placement.health);
            canvas.bar(Rect::from_x_y_ranges(across.clone(), y + 18.0..=y + 20.0), health, ink);
            y += 25.0;
        }
        if hidden > 0 {
            y = canvas
                .label(pos2(left, y), Align2::LEFT_TOP, format!("and {hidden} more"), 12.0, DIM)
                .bottom()
                + 2.0;
        }
        let keystates = &battle.history().keystates;
        let megabytes = keystates.bytes() as f32 / 1e6;
        let memory = format!("{} · {megabytes:.2} MB", counted(keystates.count(), "keystate"));
        let bottom = canvas.label(pos2(right, y), Align2::RIGHT_TOP, memory, 11.0, DIM).bottom();
        Rect::from_x_y_ranges(across.clone(), top..=bottom)
    })
}
