//! A model in a small frame, drawn back to front with the interface's own triangles.

use egui::{Align2, Color32, FontId, Painter, Rect, Shape, Stroke, vec2};
use glam::{Quat, Vec2, Vec3};

use crate::files::{Mesh, Paint, model};
use crate::sim::Team;
use crate::ui::theme::{self, GOLD};

const TO_SUN: Vec3 = Vec3::new(-0.35, 0.8, 0.5);

/// The frame has room for `usual`, the model that is replaced, so that their sizes can be compared.
/// `turn` is the viewer's way round it and above it, in radians.
pub fn paint(painter: &Painter, frame: Rect, meshes: &[Mesh], usual: &[Mesh], turn: Vec2) {
    let (centre, usual_size) = model::extent(usual);
    let rotation = Quat::from_rotation_x(turn.y) * Quat::from_rotation_y(turn.x);
    let scale = frame.height() * 0.7 / usual_size.max(model::extent(meshes).1);
    let seen = |point: Vec3| rotation * (point - centre) * scale;
    let on_screen = |point: Vec3| frame.center() + vec2(point.x, -point.y);

    let foot = centre.with_y(model::bounds(usual).0.y);
    let [behind, ahead] = [0.5, -0.65].map(|z| on_screen(seen(foot + Vec3::Z * usual_size * z)));
    painter.arrow(behind, ahead - behind, Stroke::new(1.5, GOLD));
    painter.text(
        ahead + (ahead - behind).normalized() * 22.0,
        Align2::CENTER_CENTER,
        "front",
        FontId::proportional(13.0),
        GOLD,
    );

    let faces = meshes.iter().flat_map(|mesh| &mesh.faces);
    let mut faces: Vec<_> = faces.map(|(corners, paint)| (corners.map(seen), *paint)).collect();
    let nearness = |corners: &[Vec3; 3]| corners.iter().map(|corner| corner.z).sum::<f32>();
    faces.sort_by(|a, b| nearness(&a.0).total_cmp(&nearness(&b.0)));
    let mut triangles = egui::Mesh::default();
    for (corners @ [a, b, c], paint) in faces {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        if normal.z > 0.0 {
            let first = triangles.vertices.len() as u32;
            let colour = lit(paint, 0.6 + 0.4 * normal.dot(TO_SUN).max(0.0));
            corners
                .into_iter()
                .for_each(|corner| triangles.colored_vertex(on_screen(corner), colour));
            triangles.add_triangle(first, first + 1, first + 2);
        }
    }
    painter.add(Shape::mesh(triangles));
}

fn lit(paint: Paint, light: f32) -> Color32 {
    let team = theme::team(Team::Blue);
    let rgb = match paint {
        Paint::Colour(colour) => colour * 255.0 * light,
        Paint::Lamp(colour) => colour * 255.0,
        Paint::Team => Vec3::from([team.r(), team.g(), team.b()].map(f32::from)) * light,
    };
    Color32::from_rgb(rgb.x as u8, rgb.y as u8, rgb.z as u8)
}
