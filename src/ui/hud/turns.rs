//! A battle for two: whose turn it is, the take's countdown, and who holds which point.

use egui::{Align2, Color32, Rect, pos2, vec2};
use glam::Vec3Swizzles;

use super::Showing;
use super::captions::{Captions, around};
use super::{Hud, MARGIN};
use crate::battle::{Phase, Turns};
use crate::live::Live;
use crate::sim::{DT, TICKS_PER_SECOND, Team};
use crate::ui::canvas::Canvas;
use crate::ui::symbols;
use crate::ui::theme::{self, DIM, GOLD, INK, RECORDING};

const PRESSING_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// The height of a control point's name above its ring.
const CAPTION_M: f32 = 30.0;
const REVIEWING: &str =
    "{travel}: skip · {speed keys} set the speed · {next vehicle}, {god view}: view";
const RUNNING: &str = "{hands off}: end the turn · {undo}: start the take again";
const READY: &str = "touch a control to begin · hold {hold time}: another time or vehicle";
const MOST_POINTS: usize = 9;
const ELSEWHERE: &str = "hold {hold time}: choose a time and a vehicle · {next vehicle}: next";

/// The clock's word, its colour and its advice, in a battle for two.
pub fn mode(hud: &Hud) -> Option<(&'static str, Color32, String)> {
    match hud.showing {
        Showing::Rival => return Some(("RIVAL", GOLD, String::new())),
        Showing::TurnReview => return Some(("RESULT", GOLD, REVIEWING.into())),
        _ => {}
    }
    let turns = hud.moment.battle.turns().filter(|_| hud.slider.is_none())?;
    let now = hud.moment.world.tick;
    let (word, colour, advice) = match hud.vehicle() {
        _ if hud.moment.battle.is_remote_turn() => ("THEIR TURN", GOLD, ""),
        _ if turns.phase() == Phase::Running => ("REC", RECORDING, RUNNING),
        None if hud.seat.is_none() => ("GOD VIEW", INK, ELSEWHERE),
        None => ("NOT HERE", GOLD, ELSEWHERE),
        Some(unit) if turns.is_claimed(unit.id, now) => ("THEIR TAKE", GOLD, ELSEWHERE),
        Some(_) if now >= turns.end => ("THE END", GOLD, ELSEWHERE),
        Some(_) => ("READY", theme::team(turns.player().team()), READY),
    };
    Some((word, colour, advice.into()))
}

/// Under the clock: whose turn it is, and how much of the take is left.
pub fn countdown(canvas: &Canvas, hud: &Hud) {
    let Some(turns) = hud.moment.battle.turns().filter(|_| hud.thoughts.is_none()) else { return };
    let top = canvas.screen.center_top() + vec2(0.0, 54.0);
    canvas.on_plate(vec2(14.0, 6.0), || {
        if let Some(last) = turns.last().filter(|_| hud.showing == Showing::TurnReview) {
            let text = format!("What {}'s turn changed", last.player.name());
            let colour = theme::team(last.player.team());
            return canvas.label(top, Align2::CENTER_TOP, text, 17.0, colour);
        }
        let (player, number) = (turns.player(), turns.played() + 1);
        let colour = theme::team(player.team());
        let text = format!("{} · turn {number} of {}", player.name(), turns.total());
        let name = canvas.label(top, Align2::CENTER_TOP, text, 15.0, colour);
        let left = ticks_left(hud, turns);
        let (text, ink) = seconds_left(turns, left);
        let figures = canvas.figures(name.center_bottom(), Align2::CENTER_TOP, text, 26.0, ink);
        let bar =
            Rect::from_center_size(figures.center_bottom() + vec2(0.0, 4.0), vec2(190.0, 5.0));
        canvas.bar(bar, left as f32 / turns.rules.take_ticks() as f32, colour);
        name.union(bar)
    });
}

/// How much of a running take is left, for the clock to show in a fight.
pub fn time_left(hud: &Hud) -> Option<(String, Color32)> {
    let turns = hud.moment.battle.turns().filter(|turns| turns.phase() == Phase::Running)?;
    let (text, colour) = seconds_left(turns, ticks_left(hud, turns));
    Some((text + " left", colour))
}

fn seconds_left(turns: Turns, ticks: u32) -> (String, Color32) {
    let is_pressing = turns.phase() == Phase::Running && ticks < PRESSING_TICKS;
    (format!("{:.1} s", ticks as f32 * DT), if is_pressing { RECORDING } else { INK })
}

fn ticks_left(hud: &Hud, turns: Turns) -> u32 {
    hud.seat.map_or(turns.unspent_ticks(), |id| turns.room(id, hud.moment.world.tick))
}

/// In a fight, who holds each control point, without words.
pub fn draw_holders(canvas: &Canvas, hud: &Hud) {
    const PITCH: f32 = 24.0;
    let holders = &hud.moment.world.points[..hud.moment.world.points.len().min(MOST_POINTS)];
    if holders.is_empty() {
        return;
    }
    let corner = canvas.screen.left_top() + vec2(MARGIN, MARGIN);
    canvas.on_plate(vec2(8.0, 4.0), || {
        for (n, &holder) in holders.iter().enumerate() {
            symbols::holder(canvas, corner + vec2(n as f32 + 0.5, 0.5) * PITCH, 8.0, holder);
        }
        Rect::from_min_size(corner, vec2(holders.len() as f32, 1.0) * PITCH)
    });
}

/// Lists the control points under the battle's title. Returns the bounds of the title and the list.
pub fn tally(canvas: &Canvas, hud: &Hud, title: Rect) -> Rect {
    let (scenario, world) = (hud.moment.scenario, hud.moment.world);
    if !scenario.is_duel() {
        return title;
    }
    let mut bounds = title;
    let mut at = title.left_bottom() + vec2(0.0, 16.0);
    for (team, name) in [(Team::Blue, "Blue"), (Team::Red, "Red")] {
        let held = world.points.iter().filter(|&&holder| holder == Some(team)).count();
        let text = format!("{name} {held}");
        let score = canvas.label(at, Align2::LEFT_CENTER, text, 21.0, theme::team(team));
        at.x = score.right() + 18.0;
        bounds = bounds.union(score);
    }
    for (point, &holder) in scenario.points.iter().zip(&world.points).take(MOST_POINTS) {
        let at = pos2(title.left() + 6.0, bounds.bottom() + 11.0);
        symbols::holder(canvas, at, 5.0, holder);
        let (note, ink) = match world.sides_in(scenario, point) {
            [true, true] => (" · contested", GOLD),
            _ => ("", INK),
        };
        let at = at + vec2(13.0, 0.0);
        let text = format!("{}{note}", point.name);
        bounds = bounds.union(canvas.label(at, Align2::LEFT_CENTER, text, 14.0, ink));
    }
    let turns = hud.moment.battle.turns();
    let is_busy =
        hud.showing == Showing::TurnReview || turns.is_some_and(|it| it.phase() == Phase::Running);
    let standing = turns.map(|it| it.standing).or(hud.live.and_then(Live::standing));
    let Some(standing) = standing.filter(|_| !is_busy) else { return bounds };
    let [blue, red] = [Team::Blue, Team::Red].map(|team| standing.held_by(team));
    let text = format!("as it stands, it ends {blue} to {red}");
    let below = |bounds: Rect| bounds.left_bottom() + vec2(0.0, 4.0);
    bounds = bounds.union(canvas.label(below(bounds), Align2::LEFT_TOP, text, 12.0, DIM));
    if let Some(turns) = turns.filter(|turns| turns.rules.scores_every_turn) {
        let text = format!("Score: {} to {}", turns.score(Team::Blue), turns.score(Team::Red));
        bounds = bounds.union(canvas.label(below(bounds), Align2::LEFT_TOP, text, 17.0, GOLD));
    }
    bounds
}

/// Marks each point on the world, and leads to the nearest that is still to be taken.
pub fn mark(captions: &Captions, hud: &Hud) {
    let (scenario, side) = (hud.moment.scenario, hud.moment.battle.side());
    let points = || scenario.points.iter().zip(hud.moment.world.points.iter().copied());
    let wanted = points().filter(|&(_, holder)| holder != Some(side) && hud.seat.is_some());
    let nearest = wanted.min_by_key(|(it, _)| it.at.distance(hud.camera.position.xz()) as u32);
    for (point, holder) in points() {
        let position = hud.moment.ground().open_air(point.at) + glam::Vec3::Y * CAPTION_M;
        let caption = match hud.seat {
            Some(_) => captions.with_distance(&point.name, position),
            None => point.name.clone(),
        };
        let colour = holder.map_or(INK, theme::team);
        let leads = nearest == Some((point, holder));
        match captions.in_view(position) {
            Some(at) => {
                symbols::holder(captions.canvas, at, 7.0, holder);
                // From a vehicle only one point is named, or names on the horizon would crowd the
                // sights.
                if leads || hud.seat.is_none() {
                    captions.write(around(at, 10.0), &caption, colour);
                }
            }
            None if leads => captions.point_off_screen(position, Some(&caption), colour),
            None => {}
        }
    }
}
