//! A live battle over the scene: the waves that wash over it, marks, chat, and what is being waited for.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Ui, pos2, vec2};

use super::captions::Captions;
use super::messages::{Message, Urgency};
use super::{Hud, MARGIN, rewrite};
use crate::battle::live::duel_end;
use crate::battle::{Past, Phase};
use crate::live::{Live, Mark, Status, Told};
use crate::ui::canvas::Canvas;
use crate::ui::slider::friends::WAVE_RUN_S;
use crate::ui::theme::{self, GOLD, INK};
use crate::ui::words::remark;

const WASH_S: f32 = 1.3;
const LINE_SHOWN_S: f32 = 9.0;
const MARK_SHOWN_S: f32 = 40.0;
const OWN_MARK_SHOWN_S: f32 = 4.0;
const MOST_LINES: usize = 4;
const CHAT_WIDTH: f32 = 330.0;

pub fn mark(captions: &Captions, hud: &Hud, live: &Live) {
    for wave in live.feed().waves.iter().filter(|wave| wave.age_s < WASH_S) {
        let (share, colour) = (wave.age_s / WASH_S, theme::player(wave.what.author));
        // It crosses the middle of the picture as the wave on the timeline reaches the present.
        wash(captions.canvas, wave.age_s / WAVE_RUN_S * 0.5, colour);
        let from = wave.what.at.unwrap_or(hud.camera.position);
        (0..3).for_each(|n| {
            rewrite::wave(captions.canvas, hud, from, share - n as f32 * 0.12, colour)
        });
    }
    let is_shown = |mark: &&Told<Mark>| {
        mark.age_s < if mark.by == Some(live.me()) { OWN_MARK_SHOWN_S } else { MARK_SHOWN_S }
    };
    for mark in live.feed().marks.iter().filter(is_shown) {
        let Some(member) = mark.by.and_then(|id| live.member(id)) else { continue };
        let name = format!("{}, {} ·", member.name, mark.what.tick);
        captions.lead_to(mark.what.at, &name, theme::player(member.id));
    }
}

/// A band that sweeps from the past's side of the picture. Its crest has come `share` of the way.
fn wash(canvas: &Canvas, share: f32, colour: Color32) {
    let (screen, mut mesh) = (canvas.screen, Mesh::default());
    for (behind, strength) in [(0.4, 0.0), (0.08, 0.16), (0.0, 0.4), (-0.015, 0.0)] {
        let (x, first) =
            (screen.left() + screen.width() * (share - behind), mesh.vertices.len() as u32);
        let lean = screen.height() * 0.1;
        mesh.colored_vertex(pos2(x + lean, screen.top()), colour.gamma_multiply(strength));
        mesh.colored_vertex(pos2(x - lean, screen.bottom()), colour.gamma_multiply(strength));
        if first > 0 {
            mesh.add_triangle(first - 2, first - 1, first);
            mesh.add_triangle(first - 1, first + 1, first);
        }
    }
    canvas.add(mesh);
}

/// The last lines, at the left. They are what friends say, so a fight does not hush them.
pub fn draw_chat(canvas: &Canvas, live: &Live) {
    draw_lines(
        canvas,
        live,
        canvas.screen.left_center() + vec2(MARGIN - 6.0, canvas.screen.height() * 0.18),
    );
}

pub fn draw_chat_over_a_page(ui: &Ui, live: &Live) {
    let canvas = Canvas::flat(ui.painter().clone()).above();
    draw_lines(&canvas, live, canvas.screen.left_bottom() + vec2(12.0, -12.0));
}

/// The newest line stands on `foot`.
fn draw_lines(canvas: &Canvas, live: &Live, mut foot: Pos2) {
    let recent = live.feed().lines.iter().rev().take(MOST_LINES);
    for line in recent.filter(|line| line.age_s < LINE_SHOWN_S) {
        let (text, colour) = remark(live, line);
        let canvas = canvas.faded((LINE_SHOWN_S - line.age_s).min(1.0));
        let galley = canvas.layout(text, FontId::proportional(15.0), colour, CHAT_WIDTH);
        let plate = Align2::LEFT_BOTTOM.anchor_size(foot, galley.size() + vec2(14.0, 4.0));
        canvas.rect_filled(plate, theme::ROUNDING, theme::plate());
        Painter::galley(&canvas, plate.min + vec2(7.0, 2.0), galley, colour);
        foot.y = plate.top() - 3.0;
    }
}

pub fn messages(hud: &Hud, live: &Live) -> Vec<Message> {
    let waves = live.feed().waves.iter().rev().filter_map(|wave| {
        let author = live.member(wave.what.author)?;
        let line = wave.what.line(&author.name, hud.moment.scenario);
        Some(Message::new(Urgency::Radio, line, theme::player(author.id)))
    });
    let fresh_marks =
        live.feed().marks.iter().filter(|it| it.by != Some(live.me()) && it.age_s < LINE_SHOWN_S);
    let marks = fresh_marks.filter_map(|mark| {
        let (author, key) = (live.member(mark.by?)?, hud.keys.fill("{join}"));
        let line = format!(
            "{} has marked a place at {}. {key} goes to that moment.",
            author.name, mark.what.tick
        );
        Some(Message::new(Urgency::Radio, line, theme::player(author.id)))
    });
    waves.chain(marks).chain(wait(hud, live)).collect()
}

/// What holds the player up, or needs their answer.
fn wait(hud: &Hud, live: &Live) -> Option<Message> {
    let battle = hud.moment.battle;
    let advice = |text: String| Some(Message::new(Urgency::Advice, text, GOLD));
    let is_choosing = battle.turns().is_some_and(|turns| turns.phase() == Phase::Choosing);
    let won_at = battle.present_world().won_at().filter(|_| battle.won_at().is_none());
    if live.status() == Status::Rejoining {
        advice("The connection has dropped. Fly on: it is being dialled again.".into())
    } else if !live.knocks().is_empty() {
        advice(hud.keys.fill("Somebody asks to join. {menu} lets them in."))
    } else if battle.live().is_some_and(|mode| mode.past == Past::NotBegun) {
        advice(hud.keys.fill("The duel begins when red has a player. {menu} has the code."))
    } else if let Some(tick) = won_at {
        let earlier = live
            .friends()
            .find(|it| it.presence.recording.is_some() && it.presence.present <= tick);
        advice(match earlier {
            Some(friend) => {
                format!("The win stands once {} stops recording before it.", friend.name)
            }
            None if battle.is_rivals_move() => {
                "The rival is looking for a way to undo this.".into()
            }
            None => return None,
        })
    } else if battle.is_remote_turn() && is_choosing {
        let line = match live.friends().next() {
            Some(friend) => {
                format!("{} is choosing a moment: {}", friend.name, friend.presence.thumb())
            }
            None => hud.keys.fill("The other player is not here. {menu} has the code."),
        };
        Some(Message::new(Urgency::Status, line, INK))
    } else if battle.live().is_some()
        && live.decision().is_none()
        && Some(battle.present()) == duel_end(battle.scenario())
    {
        advice(
            hud.keys.fill(
                "This is the end, for now. Hold {hold time} to go back, before the past sets.",
            ),
        )
    } else {
        None
    }
}
