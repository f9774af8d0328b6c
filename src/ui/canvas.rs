//! Drawing over the battle: legible text, plates, bars, glyphs, and where the world falls on
//! screen.
//!
//! All text goes through [`Canvas::lettered`] or [`Canvas::galley`], which count it against the
//! canvas's limit of labels, if it has one.

use std::cell::RefCell;
use std::f32::consts::TAU;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use egui::{
    Align2, Color32, FontId, Galley, LayerId, Order, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2,
};
use glam::Vec3;

use super::labels::Labels;
use super::theme;
pub use crate::files::text::capitalised;
use crate::sim::{Team, forward};
use crate::view::Camera;

#[derive(Clone)]
pub struct Canvas {
    painter: Painter,
    pub screen: Rect,
    pub camera: Camera,
    /// These are shared with every canvas that is made from this one.
    labels: Rc<RefCell<Labels>>,
}

impl Deref for Canvas {
    type Target = Painter;

    fn deref(&self) -> &Painter {
        &self.painter
    }
}

impl Canvas {
    pub fn new(painter: Painter, camera: Camera) -> Self {
        Self { screen: painter.clip_rect(), painter, camera, labels: Rc::default() }
    }

    /// A canvas for a drawing with no 3D world behind it.
    pub fn flat(painter: Painter) -> Self {
        Self::new(painter, Camera::default())
    }

    pub fn clipped(&self, rect: Rect) -> Self {
        Self { painter: self.painter.with_clip_rect(rect), ..self.clone() }
    }

    /// A canvas whose drawing covers this one's, whichever is drawn on first.
    pub fn above(&self) -> Self {
        let layer = LayerId::new(Order::Foreground, self.layer_id().id.with("above"));
        Self { painter: Painter::new(self.ctx().clone(), layer, self.clip_rect()), ..self.clone() }
    }

    pub fn faded(&self, opacity: f32) -> Self {
        let mut faded = self.clone();
        faded.painter.multiply_opacity(opacity);
        faded
    }

    /// From now on only this many labels are written, first come first served, and none where its
    /// place is taken. A label that is refused is left out together with its plate.
    pub fn limit_labels(&self, most: usize) {
        self.labels.borrow_mut().limit(most);
    }

    /// Whether labels are limited, so that only what is urgent should ask for one.
    pub fn is_quiet(&self) -> bool {
        self.labels.borrow().is_limited()
    }

    pub fn has_labels_left(&self) -> bool {
        !self.labels.borrow().is_spent()
    }

    /// Whether no label, plate or reserved place is there.
    pub fn has_room(&self, rect: Rect) -> bool {
        self.labels.borrow().has_room(rect)
    }

    /// Keeps later labels off something that has no words.
    pub fn reserve(&self, rect: Rect) {
        self.labels.borrow_mut().reserve(rect);
    }

    /// The screen position of an offset, given right and up from the centre in half screen heights.
    pub fn place(&self, offset: glam::Vec2) -> Pos2 {
        self.screen.center() + vec2(offset.x, -offset.y) * self.screen.height() * 0.5
    }

    /// The inverse of [`Self::place`].
    pub fn offset(&self, at: Pos2) -> glam::Vec2 {
        let offset = (at - self.screen.center()) / (self.screen.height() * 0.5);
        glam::vec2(offset.x, -offset.y)
    }

    /// A world point's screen position, or `None` if it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        self.camera.project(point).map(|offset| self.place(offset))
    }

    pub fn on_screen(&self, point: Vec3) -> Option<Pos2> {
        self.project(point).filter(|at| self.screen.contains(*at))
    }

    /// Projects a line through the world. Each run is a stretch that is in front of the camera and
    /// no further than `margin` off the screen.
    pub fn runs(&self, points: impl IntoIterator<Item = Vec3>, margin: f32) -> Vec<Vec<Pos2>> {
        let near = self.screen.expand(margin);
        let project = |point| self.project(point).filter(|at| near.contains(*at));
        let places: Vec<_> = points.into_iter().map(project).collect();
        let runs = places.split(Option::is_none).filter(|run| run.len() > 1);
        runs.map(|run| run.iter().flatten().copied().collect()).collect()
    }

    /// The size on screen, in points, of a length at `point`.
    pub fn apparent(&self, point: Vec3, metres: f32) -> f32 {
        self.camera.apparent(point, metres) * self.screen.height() * 0.5
    }

    /// Text with a shadow, so that it reads against sky and sea alike.
    pub fn label(
        &self,
        at: Pos2,
        align: Align2,
        text: impl ToString,
        size: f32,
        colour: Color32,
    ) -> Rect {
        self.lettered(at, align, text.to_string(), FontId::proportional(size), colour)
    }

    /// Figures that keep their width as they change.
    pub fn figures(
        &self,
        at: Pos2,
        align: Align2,
        text: impl ToString,
        size: f32,
        colour: Color32,
    ) -> Rect {
        self.lettered(at, align, text.to_string(), FontId::monospace(size), colour)
    }

    pub fn lettered(
        &self,
        at: Pos2,
        align: Align2,
        text: String,
        font: FontId,
        colour: Color32,
    ) -> Rect {
        // The proportional face is a light one, and is thickened by drawing it twice.
        let strikes = if font.family == egui::FontFamily::Monospace { 1 } else { 2 };
        let galley = self.layout_no_wrap(text, font, Color32::PLACEHOLDER);
        let rect = align.anchor_size(at, galley.size());
        if self.labels.borrow_mut().admit(rect) {
            let shadow = theme::NIGHT.gamma_multiply(f32::from(colour.a()) / 255.0 * 0.7);
            self.painter.galley(rect.min + vec2(1.0, 1.0), galley.clone(), shadow);
            (0..strikes).for_each(|_| self.painter.galley(rect.min, galley.clone(), colour));
        }
        rect
    }

    /// Draws text that is already laid out, and returns whether it was allowed. It hides the
    /// painter's method of this name, which would not count the label.
    pub fn galley(&self, at: Pos2, galley: Arc<Galley>, colour: Color32) -> bool {
        let is_admitted = self.labels.borrow_mut().admit(galley.rect.translate(at.to_vec2()));
        if is_admitted {
            self.painter.galley(at, galley, colour);
        }
        is_admitted
    }

    /// Plain text. It hides the painter's method of this name, which would not count the label.
    pub fn text(
        &self,
        at: Pos2,
        align: Align2,
        text: impl ToString,
        font: FontId,
        colour: Color32,
    ) {
        let galley = self.layout_no_wrap(text.to_string(), font, colour);
        self.galley(align.anchor_size(at, galley.size()).min, galley, colour);
    }

    /// Draws text that is already laid out, thickened like a label.
    pub fn paragraph(&self, at: Pos2, galley: Arc<Galley>) -> Rect {
        if self.galley(at, galley.clone(), theme::INK) {
            self.painter.galley(at, galley.clone(), theme::INK);
        }
        galley.rect.translate(at.to_vec2())
    }

    /// Calls `draw`, which returns its bounds, and puts a dark plate behind what it drew.
    pub fn on_plate(&self, margin: Vec2, draw: impl FnOnce() -> Rect) -> Rect {
        let behind = self.add(Shape::Noop);
        let refused = self.labels.borrow().refused();
        let rect = draw().expand2(margin);
        if self.labels.borrow().refused() == refused {
            self.set(behind, Shape::rect_filled(rect, theme::ROUNDING, theme::plate()));
            self.reserve(rect);
        }
        rect
    }

    /// A label on a plate of its own. Returns the plate.
    pub fn plated(
        &self,
        margin: Vec2,
        at: Pos2,
        align: Align2,
        text: impl ToString,
        size: f32,
        colour: Color32,
    ) -> Rect {
        self.on_plate(margin, || self.label(at, align, text, size, colour))
    }

    pub fn bar(&self, rect: Rect, share: f32, colour: Color32) {
        self.rect_filled(rect, 1, theme::NIGHT.gamma_multiply(0.6));
        self.rect_filled(
            rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0)),
            1,
            colour,
        );
    }

    /// An open line with a dark edge.
    pub fn stroke(&self, points: &[Pos2], width: f32, colour: Color32) {
        let edge = theme::NIGHT.gamma_multiply(f32::from(colour.a()) / 255.0 * 0.5);
        self.line(points.to_vec(), Stroke::new(width + 1.8, edge));
        self.line(points.to_vec(), Stroke::new(width, colour));
    }

    pub fn dot(&self, at: Pos2, radius: f32, colour: Color32) {
        self.circle(at, radius, colour, Stroke::new(1.0, theme::plate()));
    }

    pub fn diamond(&self, at: Pos2, size: f32, colour: Color32) {
        let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|out| at + out * size);
        self.add(Shape::convex_polygon(corners.into(), colour, Stroke::new(1.0, theme::plate())));
    }

    /// Blue's mark is round and red's a diamond, so that colour is never the only sign.
    pub fn team_mark(&self, at: Pos2, radius: f32, team: Team, colour: Color32) {
        match team {
            Team::Blue => self.dot(at, radius, colour),
            Team::Red => self.diamond(at, radius * 1.4, colour),
        }
    }

    pub fn square(&self, at: Pos2, size: f32, colour: Color32) {
        let rect = Rect::from_center_size(at, Vec2::splat(size * 2.0));
        let edge = Stroke::new(1.0, theme::plate());
        self.rect(rect, 1, colour, edge, egui::StrokeKind::Outside);
    }

    pub fn arrow(&self, at: Pos2, towards: Vec2, size: f32, colour: Color32) {
        let (ahead, aside) = (towards * size, towards.rot90() * size * 0.75);
        let corners = vec![at + ahead, at - ahead * 0.7 - aside, at - ahead * 0.7 + aside];
        self.add(Shape::convex_polygon(corners, colour, Stroke::new(1.0, theme::plate())));
    }

    /// Four diagonal strokes, from `inner` to `outer` away from the centre.
    pub fn cross(&self, at: Pos2, inner: f32, outer: f32, colour: Color32) {
        for out in DIAGONALS {
            self.stroke(&[at + out * inner, at + out * outer], 2.0, colour);
        }
    }

    pub fn brackets(&self, at: Pos2, size: f32, colour: Color32) {
        for out in DIAGONALS {
            let (corner, arm) = (at + out * size, out * (size * 0.45).min(9.0));
            self.stroke(
                &[corner - vec2(arm.x, 0.0), corner, corner - vec2(0.0, arm.y)],
                1.6,
                colour,
            );
        }
    }

    /// Colour that creeps in from the edges of the screen.
    pub fn vignette(&self, colour: Color32) {
        let mut mesh = egui::Mesh::default();
        let inner = self.screen.shrink(self.screen.height() * 0.1);
        for corner in
            [Align2::LEFT_TOP, Align2::RIGHT_TOP, Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM]
        {
            let first = mesh.vertices.len() as u32;
            mesh.colored_vertex(corner.pos_in_rect(&self.screen), colour);
            mesh.colored_vertex(corner.pos_in_rect(&inner), Color32::TRANSPARENT);
            mesh.add_triangle(first, first + 1, (first + 2) % 8);
            mesh.add_triangle(first + 1, (first + 3) % 8, (first + 2) % 8);
        }
        self.add(mesh);
    }
}

/// Map positions on a circle round `centre`. The last repeats the first.
pub fn circle(centre: glam::Vec2, radius_m: f32) -> impl Iterator<Item = glam::Vec2> {
    (0..=64).map(move |n| centre + forward(n as f32 / 64.0 * TAU) * radius_m)
}

const DIAGONALS: [Vec2; 4] = [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0)];

pub fn counted(count: impl TryInto<u64>, thing: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {thing}"),
        count => format!("{count} {thing}s"),
    }
}
