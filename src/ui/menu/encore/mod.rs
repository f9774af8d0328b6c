//! The encore's page: the film fills the screen, and a bar at the bottom edits and exports it.

mod export;
mod flying;
#[cfg(test)]
mod tests;
mod timeline;

use std::ops::Range;

use egui::{Align2, Area, Button, Event, Frame, Id, Key, Sense, Ui, vec2};

pub use export::{ExportForm, ExportState};

use super::{Form, Page, Request};
use crate::battle::Battle;
use crate::film::Projector;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{self, INK, NIGHT};
use crate::view::{FreeCamera, ramp};

/// A press this early was meant for the battle, and skips nothing.
const GRACE_S: f32 = 0.6;
/// While the film plays, the bar hides this long after the last touch.
const BAR_S: f32 = 2.5;
/// A memory lasts at least this long, which is enough to read its line.
const MEMORY_S: f32 = 6.0;
const FADE_S: f32 = 0.5;
const BAR_WIDTH: f32 = 900.0;
const SHORTEST_TRIM_S: f32 = 0.5;
/// A frame that takes longer slows the film down, rather than let it jump.
const LONGEST_FRAME_S: f32 = 0.25;

#[derive(Clone, Copy)]
enum Playback {
    /// The film has started by itself after a win. It plays once, and any press skips it.
    Premiere,
    /// A premiere of the film's last shots, under a line of the story's ending.
    Memory(&'static str),
    Playing {
        untouched_s: f32,
    },
    Paused,
    /// The film is paused, and the player flies the shot's camera.
    Flying(FreeCamera),
}

pub struct Encore {
    pub projector: Projector,
    /// The seconds of the film that are played and exported.
    pub trim: Range<f32>,
    pub export: ExportForm,
    playback: Playback,
}

impl Encore {
    pub fn new(battle: &Battle, is_premiere: bool) -> anyhow::Result<Self> {
        let projector = Projector::new(battle)?;
        Ok(Self {
            trim: 0.0..projector.film.seconds(),
            projector,
            export: ExportForm::default(),
            playback: if is_premiere { Playback::Premiere } else { Playback::PLAYING },
        })
    }

    pub fn of_a_memory(battle: &Battle, line: &'static str) -> anyhow::Result<Self> {
        let mut encore = Self { playback: Playback::Memory(line), ..Self::new(battle, true)? };
        let cuts = encore.projector.film.spans().map(|(span, _)| span.start);
        encore.trim.start =
            cuts.filter(|&cut| cut <= encore.trim.end - MEMORY_S).last().unwrap_or(0.0);
        encore.projector.seek(encore.trim.start);
        Ok(encore)
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.playback, Playback::Premiere | Playback::Memory(_) | Playback::Playing { .. })
    }

    /// Returns false once a premiere is over.
    pub fn pass_time(&mut self, seconds: f32) -> bool {
        let next_s = self.projector.seconds() + seconds.min(LONGEST_FRAME_S);
        match &mut self.playback {
            Playback::Premiere | Playback::Memory(_) if next_s >= self.trim.end => return false,
            Playback::Premiere | Playback::Memory(_) => self.projector.play_to(next_s),
            Playback::Playing { untouched_s } => {
                *untouched_s += seconds;
                match self.trim.contains(&next_s) {
                    true => self.projector.play_to(next_s),
                    false => self.projector.seek(self.trim.start),
                }
            }
            Playback::Paused | Playback::Flying(_) => {}
        }
        true
    }

    pub(super) fn show(&mut self, ui: &Ui, form: &mut Form) {
        match &mut self.playback {
            Playback::Premiere => return self.show_premiere(ui, form),
            &mut Playback::Memory(line) => return self.show_memory(ui, line),
            Playback::Playing { untouched_s } => {
                let was_hidden = *untouched_s > BAR_S;
                if ui
                    .input(|input| input.pointer.is_moving() || input.events.iter().any(is_a_press))
                {
                    *untouched_s = 0.0;
                }
                if was_hidden {
                    return ui.ctx().set_cursor_icon(egui::CursorIcon::None);
                }
            }
            Playback::Flying(camera) => flying::fly(ui, camera, &mut self.projector),
            Playback::Paused => {}
        }
        let area = Area::new(Id::new(Page::Encore)).sense(Sense::CLICK);
        area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -10.0)).show(ui.ctx(), |ui| {
            let panel = Frame::new().fill(NIGHT.gamma_multiply(0.88)).corner_radius(12);
            panel.inner_margin(10).show(ui, |ui| {
                ui.set_width(BAR_WIDTH);
                ui.spacing_mut().item_spacing = vec2(5.0, 6.0);
                ui.spacing_mut().button_padding = vec2(10.0, 4.0);
                let font = egui::FontId::proportional(16.0);
                ui.style_mut().text_styles.insert(egui::TextStyle::Button, font);
                self.show_bar(ui, form);
            });
        });
    }

    fn show_premiere(&self, ui: &Ui, form: &mut Form) {
        let seconds = self.projector.seconds();
        let canvas = Canvas::flat(ui.painter().clone()).faded(ramp(seconds, 3.0, 2.0));
        let corner = canvas.screen.right_bottom() - vec2(20.0, 16.0);
        canvas.label(corner, Align2::RIGHT_BOTTOM, "Encore · press anything to skip", 16.0, INK);
        ui.ctx().set_cursor_icon(egui::CursorIcon::None);
        if seconds > GRACE_S && ui.input(|input| input.events.iter().any(is_a_press)) {
            form.request = Some(Request::Back);
        }
    }

    /// Only Escape skips it, so that a finger still on the trigger does not cost the ending.
    fn show_memory(&self, ui: &Ui, line: &str) {
        let (canvas, seconds) = (Canvas::flat(ui.painter().clone()), self.projector.seconds());
        let from_a_cut_s = (seconds - self.trim.start).min(self.trim.end - seconds);
        canvas.rect_filled(canvas.screen, 0, NIGHT.gamma_multiply(ramp(from_a_cut_s, FADE_S, 0.0)));
        let band = canvas.screen.with_min_y(canvas.screen.bottom() - 104.0);
        canvas.rect_filled(band, 0, NIGHT.gamma_multiply(0.85));
        let (font, colour) = (egui::FontId::proportional(24.0), theme::voice(line).unwrap_or(INK));
        let words = canvas.layout(line.into(), font, colour, band.width() * 0.8);
        canvas.galley(band.center() - words.size() * 0.5, words, colour);
        ui.ctx().set_cursor_icon(egui::CursorIcon::None);
    }

    fn show_bar(&mut self, ui: &mut Ui, form: &mut Form) {
        ui.add_enabled_ui(!self.export.is_running(), |ui| {
            if let Some(seconds) = timeline::show(ui, &self.projector, &self.trim) {
                self.pause_at(seconds);
            }
            ui.horizontal(|ui| self.show_controls(ui, form));
        });
        if self.export.is_open {
            self.export.show(ui, form);
        }
        if self.export.is_running() {
            self.playback = Playback::Paused;
        }
    }

    fn show_controls(&mut self, ui: &mut Ui, form: &mut Form) {
        let mut press = |text: &str, is_on: bool| {
            // Each has room for its longest word, so that none moves when another changes.
            let width = if text.starts_with("Camera") { 160.0 } else { 68.0 };
            let response = ui.add(Button::new(text).selected(is_on).min_size(vec2(width, 30.0)));
            form.enlist(&response);
            response.clicked()
        };
        let now_s = self.projector.seconds();
        let length_s = self.projector.film.seconds();
        let cuts: Vec<_> = self.projector.film.spans().map(|(span, _)| span.start).collect();

        let is_playing = self.is_playing();
        let mut toggles = press(if is_playing { "Pause" } else { "Play" }, false);
        if press("Last shot", false) {
            self.pause_at(cuts.iter().copied().rfind(|&cut| cut < now_s - 0.3).unwrap_or(0.0));
        }
        if press("Next shot", false) {
            self.pause_at(cuts.iter().copied().find(|&cut| cut > now_s).unwrap_or(length_s));
        }
        if press(&format!("Camera: {}", self.projector.shot().panes[0].angles[0].name()), false) {
            self.projector.shot_mut().pick_next_angle();
            self.playback = Playback::Paused;
        }
        let is_flying = matches!(self.playback, Playback::Flying(_));
        if press("Fly", is_flying) {
            let camera = FreeCamera::from(self.projector.cameras(1.0)[0]);
            self.playback = if is_flying { Playback::Paused } else { Playback::Flying(camera) };
        }
        let is_cut = [self.trim.start > 0.0, self.trim.end < length_s];
        if press("Start here", is_cut[0]) {
            let start = now_s.min(self.trim.end - SHORTEST_TRIM_S);
            self.trim.start = if start == self.trim.start { 0.0 } else { start };
        }
        if press("End here", is_cut[1]) {
            let end = now_s.max(self.trim.start + SHORTEST_TRIM_S);
            self.trim.end = if end == self.trim.end { length_s } else { end };
        }
        self.export.is_open ^= press("Export", self.export.is_open);
        if press("Back", false) {
            form.request = Some(Request::Back);
        }
        let has_no_focus = ui.memory(|memory| memory.focused().is_none());
        toggles |= has_no_focus && ui.input(|input| input.key_pressed(Key::Space));
        if toggles {
            self.playback = if is_playing { Playback::Paused } else { Playback::PLAYING };
        }
    }

    fn pause_at(&mut self, seconds: f32) {
        self.playback = Playback::Paused;
        self.projector.seek(seconds);
    }
}

impl Playback {
    const PLAYING: Self = Self::Playing { untouched_s: 0.0 };
}

/// Escape closes any page by itself, and the function keys have jobs that leave the film playing.
fn is_a_press(event: &Event) -> bool {
    match *event {
        Event::Key { key, pressed, repeat, .. } => {
            pressed && !repeat && !matches!(key, Key::Escape | Key::F1 | Key::F11 | Key::F12)
        }
        Event::PointerButton { pressed, .. } => pressed,
        _ => false,
    }
}
