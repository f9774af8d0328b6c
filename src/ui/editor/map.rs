//! The pointer and the keys over the map.

use egui::{Event, InputState, Key, PointerButton, Pos2, Rect, Sense, Ui};
use glam::{Vec2, Vec3Swizzles};

use super::{EditorScreen, Tool, overlay};
use crate::editor::{self, Brush, Editor, Effect, Link, Piece, RADIUS_CELLS};
use crate::sim::{bearing, meet_surface};
use crate::terrain::Terrain;
use crate::ui::canvas::Canvas;
use crate::view::Lens;

const GRAB_POINTS: f32 = 18.0;
const RADIANS_PER_POINT: f32 = 0.006;
const RAY_M: f32 = 9000.0;
/// Frame time is capped at this, so that a stall does not leave a spike under the brush.
const LONGEST_FRAME_S: f32 = 0.25;

#[derive(Default)]
pub struct Gesture {
    /// Where the pointer last was, on the screen and on the map.
    pointed: Option<(Pos2, Vec2)>,
    grip: Option<Grip>,
}

#[derive(Clone, Copy)]
enum Grip {
    /// A dragged piece, with its offset on the map from where the pointer grabbed it.
    Moving(Piece, Vec2),
    /// A unit that has just been put down turns to face the drag.
    Turning(usize),
}

/// The map position under a screen point. The ray stops at the sea's surface unless `to_the_bed` is
/// set, as it is for sculpting.
fn pick(canvas: &Canvas, terrain: &Terrain, at: Pos2, to_the_bed: bool) -> Option<Vec2> {
    let camera = canvas.camera;
    let ray = canvas.camera.ray(canvas.offset(at)) * RAY_M;
    let sea = Some(-camera.position.y / ray.y)
        .filter(|&along| along > 0.0 && !to_the_bed && !camera.is_submerged());
    let along = terrain
        .cast(camera.position, camera.position + ray)
        .into_iter()
        .chain(sea)
        .reduce(f32::min)?;
    Some((camera.position + ray * along).xz().clamp(-terrain.half_size(), terrain.half_size()))
}

fn held_effect(input: &InputState, chosen: Effect, pressed: bool, keys: bool) -> Option<Effect> {
    let by_key = [(Key::S, Effect::Smooth), (Key::R, Effect::Roughen), (Key::F, Effect::Flatten)];
    let by_key =
        by_key.into_iter().find(|&(key, _)| keys && input.key_down(key)).map(|(_, effect)| effect);
    by_key.or(
        match (pressed && input.pointer.primary_down(), pressed && input.pointer.middle_down()) {
            (true, _) if !input.modifiers.shift => Some(chosen),
            (true, _) | (_, true) => Some(Effect::Lower),
            _ => None,
        },
    )
}

/// Whether a key was pressed in this frame, and not as part of a shortcut.
fn is_pressed_alone(input: &InputState, wanted: Key) -> bool {
    input.events.iter().any(|event| {
        matches!(event, Event::Key { key, pressed: true, modifiers, .. } if *key == wanted && !modifiers.command)
    })
}

impl EditorScreen {
    pub(super) fn map(
        &mut self,
        ui: &mut Ui,
        screen: Rect,
        editor: &mut Editor,
        lens: Lens,
        seconds: f32,
    ) {
        self.drop_orphaned_tool();
        let area = ui.available_rect_before_wrap();
        let seconds = seconds.min(LONGEST_FRAME_S);
        let response = ui.interact(area, "map".into(), Sense::CLICK | Sense::DRAG);
        let input = ui.input(InputState::clone);
        let pressed = response.is_pointer_button_down_on();
        if pressed {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        let keys = ui.is_enabled() && !ui.ctx().text_edit_focused();
        let is_over = ui.is_enabled() && (response.hovered() || pressed);
        if response.dragged_by(PointerButton::Secondary) {
            let by = Vec2::new(response.drag_delta().x, -response.drag_delta().y);
            match input.modifiers.shift {
                true => self.orbit.pan(editor.terrain(), -by / screen.height() * 1.3),
                false => self.orbit.turn(by * RADIANS_PER_POINT),
            }
        }
        let axis = |more, less| {
            f32::from(keys && input.key_down(more)) - f32::from(keys && input.key_down(less))
        };
        self.orbit.pan(
            editor.terrain(),
            Vec2::new(axis(Key::ArrowRight, Key::ArrowLeft), axis(Key::ArrowUp, Key::ArrowDown))
                * seconds
                * 0.7,
        );
        if is_over {
            let factor = (input.smooth_scroll_delta.y * 0.005).exp() * input.zoom_delta();
            if factor < 1.0 && self.orbit.is_furthest() {
                self.overview.enlarge();
            }
            self.orbit.zoom(factor);
        }

        let mut canvas = Canvas::new(
            ui.painter().with_clip_rect(area),
            self.orbit.camera(editor.terrain(), lens),
        );
        canvas.screen = screen;
        let pointer = input.pointer.latest_pos().filter(|_| is_over);
        let sculpting = self.tool == Tool::Sculpt;
        let effect =
            held_effect(&input, self.brush.effect, pressed, keys).filter(|_| sculpting && is_over);
        // A still brush keeps its place, or it would creep towards the eye as the ground rose.
        let kept =
            self.gesture.pointed.filter(|&(was, _)| Some(was) == pointer && effect.is_some());
        self.gesture.pointed = kept.or_else(|| {
            let in_a_shape =
                self.pick_among_shapes(&canvas, editor, pointer?).filter(|_| !sculpting);
            Some((
                pointer?,
                in_a_shape.or_else(|| pick(&canvas, editor.terrain(), pointer?, sculpting))?,
            ))
        });
        let spot = self.gesture.pointed.map(|(_, spot)| spot);

        if let Some((effect, spot)) = effect.zip(spot) {
            editor.brush(Brush { effect, ..self.brush }, spot, seconds);
        } else {
            editor.end_stroke();
            self.orbit.settle(editor.terrain(), seconds);
        }
        if sculpting {
            let radius_cells =
                self.brush.radius_cells * (axis(Key::E, Key::Q) * seconds * 1.5).exp();
            self.brush.radius_cells =
                radius_cells.clamp(*RADIUS_CELLS.start(), *RADIUS_CELLS.end());
            if let Some(spot) = spot {
                overlay::rings(
                    &canvas,
                    editor.terrain(),
                    spot,
                    self.brush.radius_m(editor.terrain()),
                );
            }
        } else {
            if let Some((pointer, spot)) = self.gesture.pointed {
                self.arrange(&canvas, editor, &input, pointer, spot);
            }
            self.gesture.grip.take_if(|_| !input.pointer.primary_down());
            self.obey_keys(editor, |key| keys && is_pressed_alone(&input, key));
        }
        self.drop_orphaned_tool();
        editor.refresh();
        overlay::pieces(&canvas, editor, self.selected, &self.tool);
        overlay::hint(&canvas, area, &self.tool);
        if let Some(piece) = overlay::problems(ui, area, editor) {
            self.go_to(editor, piece);
        }
    }

    /// A shape's point is dragged at its own height, and a cave is picked through its roof.
    fn pick_among_shapes(&self, canvas: &Canvas, editor: &Editor, pointer: Pos2) -> Option<Vec2> {
        let (eye, ray) =
            (canvas.camera.position, canvas.camera.ray(canvas.offset(pointer)) * RAY_M);
        if let Some(Grip::Moving(Piece::Shape { shape, point }, _)) = self.gesture.grip {
            let along = (editor.mission.shapes.get(shape)?.points.get(point)?.y - eye.y) / ray.y;
            return (0.0..1.0).contains(&along).then(|| (eye + ray * along).xz());
        }
        let ground = editor.draft().unbroken_ground();
        let from = eye + ray * ground.way_into_a_cave(eye, eye + ray)?;
        Some(from.lerp(eye + ray, meet_surface(ground, from, eye + ray)?.0).xz())
    }

    /// Drawing a route or picking for a link ends when its piece is no longer selected.
    fn drop_orphaned_tool(&mut self) {
        let owner = self.selected.map(Piece::owner);
        let is_orphaned = match self.tool {
            Tool::Route => !matches!(owner, Some(Piece::Unit(_))),
            Tool::Link(link) => owner != Some(link.owner()),
            _ => false,
        };
        if is_orphaned {
            self.tool = Tool::Select;
        }
    }

    fn arrange(
        &mut self,
        canvas: &Canvas,
        editor: &mut Editor,
        input: &InputState,
        pointer: Pos2,
        spot: Vec2,
    ) {
        if input.pointer.primary_pressed() {
            let mut near = overlay::handles(canvas, editor, self.selected);
            near.retain(|handle| handle.at.distance(pointer) < GRAB_POINTS);
            near.sort_by(|a, b| a.at.distance(pointer).total_cmp(&b.at.distance(pointer)));
            let mut under = near.into_iter().map(|handle| handle.piece);
            match self.tool {
                Tool::Link(link) => {
                    let Some(piece) = under.find(|&piece| link.can_name(editor, piece)) else {
                        return;
                    };
                    let name = piece.name(&editor.mission);
                    link.toggle(&mut editor.mission, &name);
                    if !link.is_list() {
                        self.tool = Tool::Select;
                    }
                }
                _ => (self.selected, self.gesture.grip) = self.press(editor, under.next(), spot),
            }
            // These pieces are edited next, and the open tool list would push their fields off the
            // screen.
            if matches!(self.tool, Tool::Trigger | Tool::Wormhole | Tool::Portal | Tool::Shape(_)) {
                self.tool = Tool::Select;
            }
        }
        match self.gesture.grip.filter(|_| {
            input.pointer.press_origin().is_some_and(|origin| origin.distance(pointer) > 6.0)
        }) {
            Some(Grip::Moving(piece, offset)) => {
                let half = editor.terrain().half_size().floor();
                piece.move_to(&mut editor.mission, (spot + offset).clamp(-half, half));
            }
            Some(Grip::Turning(n)) => {
                if let Some(unit) = editor.mission.units.get_mut(n) {
                    unit.heading_deg = bearing(spot - unit.at).to_degrees().round();
                }
            }
            None => {}
        }
    }

    /// What a press on the map selects, and what dragging on will do.
    fn press(
        &self,
        editor: &mut Editor,
        under: Option<Piece>,
        spot: Vec2,
    ) -> (Option<Piece>, Option<Grip>) {
        let held = |piece| (Some(piece), Some(Grip::Moving(piece, Vec2::ZERO)));
        match (&self.tool, under, self.selected.and_then(Piece::unit)) {
            (Tool::Route, _, Some(unit)) => {
                let route = &mut editor.mission.units[unit].route;
                route.push(spot.round());
                held(Piece::Waypoint { unit, point: route.len() - 1 })
            }
            (&Tool::Thing(sort), Some(Piece::Unit(holder)), _) => {
                let thing = editor.add_thing(sort, spot);
                if let Some(Piece::Thing(n)) = thing
                    && Link::HeldBy(n).can_name(editor, Piece::Unit(holder))
                {
                    let name = Piece::Unit(holder).name(&editor.mission);
                    Link::HeldBy(n).toggle(&mut editor.mission, &name);
                }
                (thing, None)
            }
            (_, Some(piece @ Piece::Shape { .. }), _) if self.tool == Tool::Select => held(piece),
            (_, Some(piece), _) if !matches!(piece, Piece::Shape { .. }) => {
                (under, piece.position(&editor.mission).map(|at| Grip::Moving(piece, at - spot)))
            }
            (Tool::Unit(kind), ..) => {
                let piece = editor.add_unit(kind, self.team, spot);
                let grip = |unit| match editor.is_gate(unit) {
                    true => Grip::Moving(Piece::Waypoint { unit, point: 0 }, Vec2::ZERO),
                    false => Grip::Turning(unit),
                };
                (piece, piece.and_then(Piece::unit).map(grip))
            }
            (Tool::ControlPoint, ..) => editor.add_control_point(spot).map_or((None, None), held),
            (Tool::Place, ..) => editor.add_place(spot).map_or((None, None), held),
            (&Tool::Thing(sort), ..) => editor.add_thing(sort, spot).map_or((None, None), held),
            (Tool::Wormhole, ..) => match editor.add_wormhole(spot) {
                Some(piece @ Piece::Wormhole(n)) => {
                    (Some(piece), Some(Grip::Moving(Piece::Exit(n), Vec2::ZERO)))
                }
                _ => (None, None),
            },
            (&Tool::Shape(tool), ..) => editor.add_shape(tool, spot).map_or((None, None), held),
            (Tool::Portal, ..) => editor.add_portal(spot).map_or((None, None), held),
            (Tool::Token, ..) => editor.add_token(spot).map_or((None, None), held),
            (Tool::Trigger, ..) => editor.add_trigger(spot).map_or((None, None), held),
            _ => (None, None),
        }
    }

    fn obey_keys(&mut self, editor: &mut Editor, pressed: impl Fn(Key) -> bool) {
        if pressed(Key::Escape) {
            self.selected.take_if(|_| self.tool == Tool::Select);
            self.tool = Tool::Select;
        }
        if let Some(n) = self.selected.and_then(Piece::unit) {
            let turn = f32::from(pressed(Key::E)) - f32::from(pressed(Key::Q));
            editor.mission.units[n].heading_deg += turn * 15.0;
        }
        if let Some(piece) =
            self.selected.take_if(|_| pressed(Key::Delete) || pressed(Key::Backspace))
        {
            editor::delete(editor, piece);
        }
    }
}
