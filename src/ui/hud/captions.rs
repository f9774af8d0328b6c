//! Writes captions on the world where they cover neither each other nor what they name. The first
//! to ask wins.

use egui::{Align2, Color32, FontId, Pos2, Rect, Vec2, pos2, vec2};
use glam::Vec3;

use super::Hud;
use crate::ui::canvas::Canvas;
use crate::ui::slider;
use crate::view::{Moment, is_behind_a_wormhole};

const SIZE: f32 = 12.0;
const PADDING: Vec2 = vec2(5.0, 1.0);
const GAP: f32 = 2.0;

pub struct Captions<'a> {
    pub canvas: &'a Canvas,
    moment: Moment<'a>,
    sights: Rect,
    /// Below this, the slider covers the world.
    floor: f32,
}

/// The square round a subject on the screen.
pub fn around(at: Pos2, radius: f32) -> Rect {
    Rect::from_center_size(at, Vec2::splat(radius * 2.0))
}

impl<'a> Captions<'a> {
    pub fn new(canvas: &'a Canvas, hud: &Hud<'a>) -> Self {
        let has_sights = hud.seat.is_some() && hud.slider.is_none();
        let sights = if has_sights { around(canvas.screen.center(), 26.0) } else { Rect::NOTHING };
        let panel = hud.slider.map(|slider| slider::panel::bounds(canvas.screen, slider));
        let floor = panel.map_or(canvas.screen.bottom(), |panel| panel.top() - 14.0);
        Self { canvas, moment: hud.moment, sights, floor }
    }

    /// A point's screen position, if it is in view. A point behind a wormhole is not, because the
    /// sphere shows another place or time.
    pub fn in_view(&self, position: Vec3) -> Option<Pos2> {
        let eye = self.canvas.camera.position;
        self.canvas
            .on_screen(position)
            .filter(|_| !is_behind_a_wormhole(&self.moment, eye, position))
    }

    pub fn with_distance(&self, name: &str, position: Vec3) -> String {
        let tens = (position.distance(self.canvas.camera.position) / 10.0).round();
        format!("{name} {:.0} m", tens * 10.0)
    }

    /// Writes a caption above its subject or, failing that, below. It is left out if there is no
    /// room, or if the fight's labels are used up.
    pub fn write(&self, subject: Rect, text: &str, colour: Color32) {
        let canvas = self.canvas;
        if !canvas.has_labels_left() {
            return;
        }
        let galley = canvas.layout_no_wrap(text.into(), FontId::proportional(SIZE), colour);
        let size = galley.size() + PADDING * 2.0;
        let screen = canvas.screen.with_max_y(self.floor);
        let inset = (size.x * 0.5 + GAP).min(screen.width() * 0.5);
        let x = subject.center().x.max(screen.left() + inset).min(screen.right() - inset);
        let above = |y: f32| Align2::CENTER_BOTTOM.anchor_size(pos2(x, y - GAP), size);
        let below = |y: f32| Align2::CENTER_TOP.anchor_size(pos2(x, y + GAP), size);
        // A caption on the sights is moved aside, not dropped, because the target most needs its
        // name.
        let mut upper = above(subject.top().min(self.floor));
        if upper.intersects(self.sights) {
            upper = above(self.sights.top());
        }
        let mut lower = below(subject.bottom());
        if lower.intersects(self.sights) {
            lower = below(self.sights.bottom());
        }
        let fits = |rect: &Rect| {
            rect.top() >= screen.top()
                && rect.bottom() <= screen.bottom()
                && !rect.intersects(self.sights)
                && canvas.has_room(*rect)
        };
        if let Some(rect) = [upper, lower, above(upper.top())].into_iter().find(fits) {
            canvas.plated(PADDING, rect.center(), Align2::CENTER_CENTER, text, SIZE, colour);
        }
    }

    /// Like [`Self::write`], for a caption that is not worth a label in a fight.
    pub fn write_when_calm(&self, subject: Rect, text: &str, colour: Color32) {
        if !self.canvas.is_quiet() {
            self.write(subject, text, colour);
        }
    }

    /// Marks a destination with an arrow over it or towards it, and with its name and distance.
    pub fn lead_to(&self, position: Vec3, name: &str, colour: Color32) {
        let caption = self.with_distance(name, position);
        let Some(at) = self.in_view(position) else {
            return self.point_off_screen(position, Some(&caption), colour);
        };
        let radius = 4.0 + self.canvas.apparent(position, 4.0).min(60.0);
        let above = at - vec2(0.0, 10.0 + radius);
        self.canvas.arrow(above, Vec2::DOWN, 6.0, colour);
        self.write(around(at, radius) | around(above, 6.0), &caption, colour);
    }

    /// Points to an off-screen position with an arrow on an oval round the screen's middle, moved
    /// up or down if its place is taken. A position that is on screen but hidden gets no arrow.
    pub fn point_off_screen(&self, position: Vec3, caption: Option<&str>, colour: Color32) {
        let canvas = self.canvas;
        if canvas.on_screen(position).is_some() {
            return;
        }
        let local = canvas.camera.local(position);
        // A target behind the camera gets a sideways arrow, because the player must turn to face
        // it.
        let towards = vec2(local.x + local.z.max(0.0).copysign(local.x), -local.y).normalized();
        let at = canvas.screen.center() + towards * canvas.screen.size() * vec2(0.39, 0.26);
        let places = [0.0, 46.0, -46.0, 92.0, -92.0]
            .map(|down| pos2(at.x, (at.y.min(self.floor) + down).min(self.floor)));
        let mut arrows = places.into_iter().map(|at| around(at, 10.0));
        let Some(arrow) = arrows.find(|&arrow| canvas.has_room(arrow)) else { return };
        canvas.arrow(arrow.center(), towards, 10.0, colour);
        canvas.reserve(arrow);
        if let Some(caption) = caption {
            self.write(arrow, caption, colour);
        }
    }
}
