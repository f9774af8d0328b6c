//! Writes captions on the world where they do not cover each other. The first to ask wins.

use egui::{Align2, Color32, Pos2, Rect, vec2};
use glam::Vec3;

use super::{Hud, instruments};
use crate::ui::canvas::Canvas;
use crate::ui::slider;
use crate::view::{Moment, is_behind_a_wormhole};

pub struct Captions<'a> {
    pub canvas: &'a Canvas,
    moment: Moment<'a>,
    taken: Vec<Rect>,
    sights: Rect,
    /// Below this, the slider covers the world.
    pub floor: f32,
}

impl<'a> Captions<'a> {
    pub fn new(canvas: &'a Canvas, hud: &Hud<'a>) -> Self {
        let middle = Rect::from_center_size(canvas.screen.center(), egui::Vec2::splat(52.0));
        let has_sights = hud.seat.is_some() && hud.slider.is_none();
        let sights = if has_sights { middle } else { Rect::NOTHING };
        let panel = hud.slider.map(|slider| slider::panel::bounds(canvas.screen, slider));
        let floor = panel.map_or(f32::INFINITY, |panel| panel.top() - 14.0);
        let taken = Vec::from_iter(has_sights.then(|| instruments::stack(canvas.screen, hud)));
        Self { canvas, moment: hud.moment, taken, sights, floor }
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

    fn has_room(&self, rect: Rect) -> bool {
        !self.taken.iter().any(|other| other.intersects(rect))
    }

    /// Moves `rect` down clear of the captions, for text that must be shown even if there is no
    /// room.
    pub fn clear_under(&self, rect: Rect) -> Rect {
        let mut lower = (0..6).map(|step| rect.translate(vec2(0.0, step as f32 * 10.0)));
        lower.find(|&rect| self.has_room(rect)).unwrap_or(rect)
    }

    /// Writes a caption if there is room, and returns whether there was.
    pub fn write(&mut self, at: Pos2, text: &str, colour: Color32) -> bool {
        let size = vec2(text.chars().count() as f32 * 6.4, 16.0);
        let screen = self.canvas.screen;
        let inset = (size.x * 0.5 + 6.0).min(screen.width() * 0.5);
        let mut at = egui::pos2(at.x.max(screen.left() + inset).min(screen.right() - inset), at.y);
        // A caption on the sights is moved aside, not dropped, because the target most needs its
        // name.
        if self.sights.intersects(Align2::CENTER_BOTTOM.anchor_size(at, size)) {
            let is_under = at.y - size.y > self.sights.center().y;
            at.y = if is_under { self.sights.bottom() + size.y } else { self.sights.top() };
        }
        let rect = Align2::CENTER_BOTTOM.anchor_size(at, size);
        let room = self.has_room(rect);
        if room {
            self.canvas.plated(vec2(5.0, 1.0), at, Align2::CENTER_BOTTOM, text, 12.0, colour);
            self.taken.push(rect.expand2(vec2(5.0, 1.0)));
        }
        room
    }

    /// Like [`Self::write`], but tries above and below if the place is taken.
    pub fn squeeze_in(&mut self, at: Pos2, text: &str, colour: Color32) {
        _ = [0.0, -19.0, 38.0, -38.0]
            .iter()
            .any(|&down| self.write(at + vec2(0.0, down), text, colour));
    }

    /// Marks a destination with an arrow over it or towards it, and with its name and distance.
    pub fn lead_to(&mut self, position: Vec3, name: &str, colour: Color32) {
        let caption = self.with_distance(name, position);
        let Some(at) = self.in_view(position) else {
            self.point_off_screen(position, &caption, colour);
            return;
        };
        let above = at - vec2(0.0, 14.0 + self.canvas.apparent(position, 4.0).min(60.0));
        self.canvas.arrow(above, egui::Vec2::DOWN, 6.0, colour);
        self.squeeze_in(above - vec2(0.0, 9.0), &caption, colour);
    }

    /// Points to an off-screen position with an arrow on an oval round the screen's middle, moved
    /// up or down if its place is taken. A position that is on screen but hidden gets no arrow.
    pub fn point_off_screen(&mut self, position: Vec3, caption: &str, colour: Color32) {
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
            .map(|down| egui::pos2(at.x, (at.y.min(self.floor) + down).min(self.floor)));
        let fits = |&at: &Pos2| self.write(at - vec2(0.0, 13.0), caption, colour);
        if let Some(at) = places.into_iter().find(fits) {
            canvas.arrow(at, towards, 10.0, colour);
            self.taken.push(Rect::from_center_size(at, vec2(20.0, 20.0)));
        }
    }
}
