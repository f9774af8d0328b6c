//! Warns of a paradox before it comes, and explains one with a picture of its loop.

use egui::{Align2, Color32, FontId, Rect, Stroke, pos2, vec2};

use super::Hud;
use super::messages::{Message, Urgency};
use crate::battle::Piloting;
use crate::sim::{DT, EventKind, Outcome, UnitId, Warp, WarpKind};
use crate::ui::canvas::{Canvas, capitalised};
use crate::ui::slider::arcs::arc;
use crate::ui::theme::{ADJUSTED, BLUE, DIM, GOLD, INK, RED};
use crate::ui::words::seconds;
use crate::view::Moment;

const EXPLAINED_S: f32 = 7.0;
const WIDTH: f32 = 230.0;
/// The aim is near an earlier self within this many of its radii.
const CLOSE: f32 = 3.0;

/// The state of a warp's loop, ordered from least to most urgent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    Due,
    /// The player has taken over the unit that must depart.
    Yours,
    Hurt,
    InTheSights,
    Late,
    Short,
    Doomed,
    Broken,
}

fn state(hud: &Hud, warp: &Warp) -> State {
    let Moment { scenario, world, battle, .. } = hud.moment;
    let (unit, kind) = (&world[warp.unit], scenario.kind(warp.unit));
    let in_the_sights = |seat: UnitId| {
        let line = unit.position - world[seat].position;
        world.is_earlier_self(scenario, warp.unit, seat)
            && line.dot(hud.aim) > 0.0
            && line.reject_from_normalized(hud.aim).length() < kind.radius_m * CLOSE
    };
    let reach_m =
        warp.deadline(scenario).since(world.tick) as f32 * DT * kind.motion.top_speed() * 1.2;
    let diameter_m = scenario.tuning.warps.wormhole_radius_m * 2.0;
    let to_come = warp.gathered.saturating_sub(world.gathered(scenario, scenario.team(warp.unit)));
    let fuel_by_then = world.fuel(scenario.team(warp.unit)).saturating_add_unsigned(to_come);
    match warp.means {
        // An absent unit may yet be launched or redeploy in time to depart.
        _ if !unit.is_alive()
            && world.tick <= warp.sets_out
            && (unit.is_waiting() || scenario.redeploy_ticks.is_some()) =>
        {
            State::Due
        }
        _ if !unit.is_alive() => State::Doomed,
        _ if fuel_by_then < warp.fare() => State::Short,
        WarpKind::Wormhole(_) if unit.position.distance(warp.from) > reach_m + diameter_m => {
            State::Late
        }
        _ if hud.seat.is_some_and(in_the_sights) => State::InTheSights,
        _ if unit.health < scenario.placement(warp.unit).health / 3
            && unit.hurt.is_some_and(|(tick, _)| hud.moment.age_of(tick) < 3.0) =>
        {
            State::Hurt
        }
        _ if battle.piloting(warp.unit) == Piloting::Live => State::Yours,
        _ => State::Due,
    }
}

/// What there is to say about a warp.
struct Explanation {
    warp: Warp,
    state: State,
    heading: &'static str,
    colour: Color32,
    text: String,
}

/// Explains the most urgent warp.
fn explain(hud: &Hud) -> Option<Explanation> {
    let Moment { scenario, world, .. } = hud.moment;
    let broken = hud.moment.journal(EXPLAINED_S).filter_map(|(event, _)| match event.what {
        EventKind::Paradox { warp, .. } => Some((State::Broken, warp)),
        _ => None,
    });
    let is_won = matches!(world.outcome, Some((Outcome::Won, _)));
    let open = world.warps().iter().filter(|_| !is_won).map(|warp| (state(hud, warp), *warp));
    let told =
        open.filter(|(state, warp)| *state > State::Due || warp.traveller.is_some()).chain(broken);
    let (state, warp) =
        told.max_by_key(|(state, warp)| (*state, std::cmp::Reverse(warp.departs)))?;

    let label = |id| scenario.placement(id).label.as_str();
    let who = label(warp.unit);
    let means = warp.means.name(scenario);
    let when = warp.departs;
    let verb = format!("{} {means}", if warp.traveller.is_some() { "enter" } else { "fire the" });
    let price = seconds(warp.paradox_price(scenario));
    let fades = |tense: &str| {
        let traveller =
            warp.traveller.map(|id| world.latest_self(id)).filter(|&id| !world[id].is_destroyed());
        traveller.map_or(String::new(), |id| format!("{} {tense} and ", label(id)))
    };
    let or_else = format!("{}you pay {price} of time fuel", fades("fades"));
    let (heading, colour, text) = match state {
        State::Due => ("A LOOP IN TIME", ADJUSTED, format!("{who} must still {verb} at {when}.")),
        State::Yours => {
            ("KEEP THE LOOP", GOLD, format!("You must {verb} at {when}, or {or_else}."))
        }
        State::Hurt => {
            ("PROTECT YOUR EARLIER SELF", GOLD, format!("If {who} falls before {when}, {or_else}."))
        }
        State::InTheSights => (
            "THAT IS YOU",
            RED,
            format!("Your shots can hit {who}. If it falls before {when}, {or_else}."),
        ),
        State::Late => (
            "PARADOX AHEAD",
            RED,
            format!("{who} is too far off to {verb} at {when}. Then {or_else}."),
        ),
        State::Short => (
            "PARADOX AHEAD",
            RED,
            format!("{who} has too little time fuel to {verb} at {when}. Then {or_else}."),
        ),
        State::Doomed => (
            "PARADOX AHEAD",
            RED,
            format!(
                "{who} is gone, and cannot {verb} at {when}. Drag time back and save it, or {or_else}."
            ),
        ),
        State::Broken => (
            "PARADOX",
            RED,
            format!(
                "{who} did not {verb}. What came of it stands, but {}you paid {price} of time fuel.",
                fades("faded")
            ),
        ),
    };
    Some(Explanation { warp, state, heading, colour, text })
}

/// What takes the panel's place in a fight.
pub fn message(hud: &Hud) -> Option<Message> {
    let Explanation { state, heading, colour, text, .. } = explain(hud)?;
    let urgency = match state {
        State::Due => Urgency::Aside,
        State::InTheSights | State::Broken => Urgency::Warning,
        _ => Urgency::Advice,
    };
    Some(Message::new(urgency, format!("{heading}: {text}"), colour))
}

/// Draws the panel under `squad`, the bounds of the squad's panel.
pub fn draw(canvas: &Canvas, hud: &Hud, squad: Rect) {
    let Some(Explanation { warp, state, heading, colour, text }) = explain(hud) else { return };
    let corner = pos2(squad.right() - 12.0 - WIDTH, squad.bottom() + 16.0);
    canvas.on_plate(vec2(12.0, 8.0), || {
        let heading = canvas.label(corner, Align2::LEFT_TOP, heading, 14.0, colour);
        let picture =
            Rect::from_min_size(heading.left_bottom() + vec2(0.0, 4.0), vec2(WIDTH, 74.0));
        draw_loop(canvas, hud, &warp, picture, (state >= State::Late, colour));
        let galley = canvas.layout(text, FontId::proportional(14.0), INK, WIDTH);
        let bounds = canvas.paragraph(picture.left_bottom() + vec2(0.0, 4.0), galley);
        heading.union(picture).union(bounds)
    });
}

/// Draws a warp as a diagram. The earlier self's life runs along the top to the departure, an arc
/// leads back to the arrival, and the traveller's life runs along below. A broken loop is crossed
/// out, and the traveller's line ends there.
fn draw_loop(
    canvas: &Canvas,
    hud: &Hud,
    warp: &Warp,
    area: Rect,
    (is_broken, colour): (bool, Color32),
) {
    let Moment { scenario, world, .. } = hud.moment;
    let (arrives, departs) = (area.left() + 34.0, area.right() - 50.0);
    let (upper, lower) = (area.top() + 20.0, area.top() + 52.0);
    let share =
        world.tick.since(warp.arrives) as f32 / warp.departs.since(warp.arrives).max(1) as f32;
    let now = egui::lerp(arrives..=departs, share.min(1.2));
    let line =
        |from: f32, to: f32, y: f32, colour| canvas.hline(from..=to, y, Stroke::new(4.0, colour));
    line(area.left(), departs, upper, BLUE.gamma_multiply(0.3));
    line(area.left(), now.min(departs), upper, BLUE);
    if warp.traveller.is_some() {
        line(
            arrives,
            if is_broken { departs } else { area.right() },
            lower,
            BLUE.gamma_multiply(0.3),
        );
        line(arrives, if is_broken { now.min(departs) } else { now }, lower, BLUE);
    }
    arc(canvas, pos2(departs, upper), pos2(arrives, lower), 0.0, colour);
    canvas.dot(pos2(departs, upper), 3.0, colour);
    canvas.vline(now, upper - 6.0..=lower + 6.0, Stroke::new(1.2, INK));
    if is_broken {
        canvas.cross(pos2(departs, upper), 0.0, 7.0, RED);
    }
    let after = warp
        .traveller
        .map_or(capitalised(warp.means.name(scenario)), |id| scenario.placement(id).label.clone());
    canvas.label(
        area.left_top(),
        Align2::LEFT_TOP,
        &scenario.placement(warp.unit).label,
        12.0,
        INK,
    );
    canvas.figures(pos2(departs + 12.0, upper), Align2::LEFT_CENTER, warp.departs, 12.0, DIM);
    canvas.figures(pos2(arrives - 6.0, lower), Align2::RIGHT_CENTER, warp.arrives, 11.0, DIM);
    canvas.label(pos2(arrives, lower + 6.0), Align2::LEFT_TOP, after, 12.0, INK);
}
