//! The situation from the side, in which the wingman is dragged to where it should be.

use std::ops::RangeInclusive;

use egui::{
    Align2, Color32, CursorIcon, EventFilter, Key, Pos2, Rect, Response, Sense, Shape, Stroke, Ui,
    WidgetInfo, WidgetType, pos2, vec2,
};
use glam::{BVec2, Vec2};

use crate::ui::canvas::Canvas;
use crate::ui::menu::Form;
use crate::ui::theme::{AUTO, BLUE, DIM, GOLD, INK, NIGHT, RED, ROUNDING};

pub const LABEL: &str = "Where the wingman should be";
/// A drag within this many points of level or upright changes only distance or only height.
const SLACK: f32 = 7.0;
const HANDLE_RADIUS: f32 = 15.0;

/// In the diagram, a spot's x is metres out from the anchor and its y is metres up.
pub struct Diagram<'a> {
    /// The name, height and colour of the unit that distance is measured from.
    pub anchor: (&'a str, f32, Color32),
    /// How far the enemy's longest weapon for aircraft reaches.
    pub reach_m: Option<f32>,
    /// How far the wingman's own gun reaches.
    pub gun_m: Option<f32>,
    pub limits: [RangeInclusive<f32>; 2],
    /// Where the doctrine puts the wingman.
    pub wanted: Vec2,
    /// The wingman's recent spots in the drill, newest last.
    pub trail: &'a [Vec2],
}

/// A hold on the wingman, by the pointer or by the arrows.
#[derive(Clone, Copy)]
pub struct Grip {
    from: Vec2,
    pub to: Vec2,
    by_pointer: bool,
}

impl Grip {
    /// Whether the grip has changed the distance (x) and the height (y).
    pub fn moved(self) -> BVec2 {
        self.from.cmpne(self.to)
    }
}

struct Axes {
    plot: Rect,
    low: Vec2,
    high: Vec2,
    /// Numbers are taught in whole steps.
    step: Vec2,
}

impl Axes {
    fn place(&self, spot: Vec2) -> Pos2 {
        let share = (spot - self.low) / (self.high - self.low);
        self.plot.lerp_inside(vec2(share.x, 1.0 - share.y))
    }

    fn spot(&self, at: Pos2) -> Vec2 {
        let share = (at - self.plot.min) / self.plot.size();
        self.low + Vec2::new(share.x, 1.0 - share.y) * (self.high - self.low)
    }
}

/// The roundest number that cuts a span into at most so many parts.
fn round_step(span: f32, parts: f32) -> f32 {
    let steps = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0];
    steps.into_iter().find(|step| span / step <= parts).unwrap_or(500.0)
}

impl Diagram<'_> {
    /// Shows the diagram. Returns the grip in the frame in which the player lets go.
    pub fn show(&self, ui: &mut Ui, form: &mut Form, grip: &mut Option<Grip>) -> Option<Grip> {
        let (frame, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, LABEL));
        form.enlist(&response);
        let axes = self.axes(frame);
        let released = self.follow(&response, &axes, grip);

        let canvas = Canvas::flat(ui.painter().with_clip_rect(frame));
        canvas.rect_filled(frame, ROUNDING, ui.visuals().extreme_bg_color);
        paint_grid(&canvas, &axes);
        self.paint_reaches(&canvas.clipped(axes.plot), &axes);
        self.paint_anchor(&canvas, &axes);
        let spot = grip.or(released).map_or(self.wanted, |grip| grip.to);
        self.paint_wingman(&canvas, &axes, spot, grip.is_some() || response.hovered());
        let accept = form.keys.accept();
        let hint = match grip {
            Some(Grip { by_pointer: true, .. }) => "Let go to teach it".into(),
            Some(_) => {
                format!("Arrows move it · {accept} teaches · {} cancels", form.keys.cancel())
            }
            None if response.has_focus() => format!("{accept} takes hold of the wingman"),
            None => "Drag the ring to where the wingman should be".into(),
        };
        canvas.label(frame.center_top() + vec2(0.0, 6.0), Align2::CENTER_TOP, hint, 15.0, GOLD);
        response.on_hover_cursor(CursorIcon::Grab);
        released
    }

    fn axes(&self, frame: Rect) -> Axes {
        let [out, up] = &self.limits;
        let low = Vec2::new(0.0, up.start().min(0.0));
        let high = Vec2::new(*out.end(), *up.end());
        let plot = Rect::from_min_max(frame.min + vec2(44.0, 42.0), frame.max - vec2(22.0, 24.0));
        let step = Vec2::new(round_step(high.x, 100.0), round_step(high.y - low.y, 60.0));
        Axes { plot, low, high, step }
    }

    fn within_limits(&self, axes: &Axes, spot: Vec2) -> Vec2 {
        let [out, up] = &self.limits;
        ((spot / axes.step).round() * axes.step)
            .clamp(Vec2::new(*out.start(), *up.start()), Vec2::new(*out.end(), *up.end()))
    }

    fn follow(&self, response: &Response, axes: &Axes, grip: &mut Option<Grip>) -> Option<Grip> {
        let fresh = |by_pointer| Grip { from: self.wanted, to: self.wanted, by_pointer };
        if let Some(at) = response.interact_pointer_pos() {
            grip.take_if(|grip| !grip.by_pointer);
            let held = grip.get_or_insert(fresh(true));
            let off = (at - axes.place(held.from)).abs();
            let moved = BVec2::new(off.x > SLACK, off.y > SLACK) | held.moved();
            held.to = Vec2::select(moved, self.within_limits(axes, axes.spot(at)), held.from);
            return grip.take_if(|_| !response.is_pointer_button_down_on());
        }
        match grip {
            None if response.clicked() => *grip = Some(fresh(false)),
            None => {}
            Some(held) if held.by_pointer || response.clicked() => return grip.take(),
            Some(_) if !response.has_focus() => *grip = None,
            Some(held) => {
                let presses = |key| response.ctx.input(|input| input.num_presses(key)) as f32;
                let steps = Vec2::new(
                    presses(Key::ArrowRight) - presses(Key::ArrowLeft),
                    presses(Key::ArrowUp) - presses(Key::ArrowDown),
                );
                let stepped = self.within_limits(axes, held.to + steps * axes.step * 2.0);
                held.to = Vec2::select(steps.cmpne(Vec2::ZERO), stepped, held.to);
            }
        }
        if grip.is_some() {
            let arrows = EventFilter {
                horizontal_arrows: true,
                vertical_arrows: true,
                escape: true,
                ..Default::default()
            };
            response.ctx.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        }
        None
    }

    /// Paints each weapon's reach as a circle round the anchor, squashed by the axes' unequal
    /// scales.
    fn paint_reaches(&self, canvas: &Canvas, axes: &Axes) {
        let centre = Vec2::new(0.0, self.anchor.1);
        let arc = |radius_m: f32| -> Vec<Pos2> {
            let angles = (-24..=24).map(|n| n as f32 / 48.0 * std::f32::consts::PI);
            angles.map(|angle| axes.place(centre + Vec2::from_angle(angle) * radius_m)).collect()
        };
        if let Some(reach_m) = self.reach_m {
            let (fill, edge) = (RED.gamma_multiply(0.16), Stroke::new(1.5, RED));
            canvas.add(Shape::convex_polygon(arc(reach_m), fill, Stroke::NONE));
            canvas.line(arc(reach_m), edge);
        }
        if let Some(gun_m) = self.gun_m {
            canvas.extend(Shape::dashed_line(&arc(gun_m), Stroke::new(1.2, BLUE), 5.0, 5.0));
            let threat = match self.reach_m {
                Some(reach_m) => format!("The enemy reaches {reach_m:.0} m"),
                None => "The enemy cannot hit aircraft".into(),
            };
            let at = axes.plot.right_top() + vec2(-6.0, 3.0);
            let line = canvas.label(at, Align2::RIGHT_TOP, threat, 13.0, RED);
            let own = format!("Your gun reaches {gun_m:.0} m");
            canvas.label(line.right_bottom(), Align2::RIGHT_TOP, own, 13.0, BLUE);
        }
    }

    fn paint_anchor(&self, canvas: &Canvas, axes: &Axes) {
        let (name, height_m, colour) = self.anchor;
        let at = axes.place(Vec2::new(0.0, height_m));
        canvas.diamond(at, 8.0, colour);
        canvas.label(at + vec2(11.0, -3.0), Align2::LEFT_BOTTOM, name, 14.0, colour);
    }

    fn paint_wingman(&self, canvas: &Canvas, axes: &Axes, spot: Vec2, is_lit: bool) {
        let place = |spot: Vec2| axes.plot.clamp(axes.place(spot));
        let (at, colour) = (place(spot), if is_lit { INK } else { GOLD });
        let guide = Stroke::new(1.0, colour.gamma_multiply(0.5));
        let corners = [pos2(axes.plot.left(), at.y), at, pos2(at.x, axes.plot.bottom())];
        canvas.extend(Shape::dashed_line(&corners, guide, 3.0, 4.0));
        for (n, pair) in self.trail.windows(2).enumerate() {
            let fading = BLUE.gamma_multiply(n as f32 / self.trail.len() as f32 * 0.8);
            canvas.line_segment([place(pair[0]), place(pair[1])], Stroke::new(2.0, fading));
        }
        canvas.circle(at, HANDLE_RADIUS, colour.gamma_multiply(0.16), Stroke::new(2.5, colour));
        if let Some(&live) = self.trail.last() {
            helicopter(canvas, place(live));
        }
        let (align, side) = match at.x > axes.plot.right() - 150.0 {
            true => (Align2::RIGHT_CENTER, -1.0),
            false => (Align2::LEFT_CENTER, 1.0),
        };
        let words = format!("{:.0} m out\n{:.0} m up", spot.x, spot.y);
        canvas.label(at + vec2(side * (HANDLE_RADIUS + 7.0), 0.0), align, words, 14.0, colour);
    }
}

fn paint_grid(canvas: &Canvas, axes: &Axes) {
    let plot = axes.plot;
    let faint = Stroke::new(1.0, AUTO.gamma_multiply(0.28));
    let marks = |low: f32, high: f32, parts: f32| {
        let step = round_step(high - low, parts);
        ((low / step).ceil() as i32..=(high / step) as i32).map(move |n| n as f32 * step)
    };
    for out_m in marks(0.0, axes.high.x, plot.width() / 55.0) {
        let x = axes.place(Vec2::X * out_m).x;
        canvas.vline(x, plot.y_range(), faint);
        canvas.figures(pos2(x, plot.bottom() + 6.0), Align2::CENTER_TOP, out_m, 11.0, DIM);
    }
    for up_m in marks(axes.low.y, axes.high.y, plot.height() / 26.0) {
        let y = axes.place(Vec2::Y * up_m).y;
        canvas.hline(plot.x_range(), y, if up_m == 0.0 { Stroke::new(1.5, AUTO) } else { faint });
        canvas.figures(pos2(plot.left() - 12.0, y), Align2::RIGHT_CENTER, up_m, 11.0, DIM);
    }
}

/// Draws a helicopter from the side, with its nose to the anchor.
fn helicopter(canvas: &Canvas, at: Pos2) {
    let point = |x: f32, y: f32| at + vec2(x, y);
    canvas.stroke(&[point(0.0, 0.0), point(11.0, -1.0), point(12.0, -5.0)], 2.0, BLUE);
    canvas.stroke(&[point(-11.0, -6.0), point(7.0, -6.0)], 1.5, BLUE);
    canvas.add(Shape::ellipse_stroke(point(-2.0, 0.5), vec2(6.0, 4.0), Stroke::new(1.0, NIGHT)));
    canvas.add(Shape::ellipse_filled(point(-2.0, 0.5), vec2(6.0, 4.0), BLUE));
}
