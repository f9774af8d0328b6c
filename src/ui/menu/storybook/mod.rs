//! The storybook, a page at a time. Left and right turn pages, and up and down choose what Enter
//! presses.

mod chart;
mod picture;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use egui::{
    Align, Align2, Button, Color32, FocusDirection, FontId, Id, Key, Layout, Rect, Response,
    RichText, Sense, TextureHandle, Ui, UiBuilder, Vec2, pos2, vec2,
};

use super::form::is_entered;
use super::{Form, Request, texture};
use crate::battle::Battle;
use crate::storybook::{self, Book, PICTURE_SIZE, PlayReport, ReplayStart};

/// The margin round the picture, and the heights of the caption and the buttons below it.
const MARGIN: f32 = 10.0;
const WORDS_HEIGHT: f32 = 84.0;
const BUTTONS_HEIGHT: f32 = 44.0;
/// The screen space taken by the menu's panel and its margins.
const SURROUND: Vec2 = vec2(64.0, 60.0);
/// The buttons need this much, so the paper may be wider than its picture.
const LEAST_WIDTH: f32 = 800.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BookRequest {
    Watch(ReplayStart),
    ExportBook,
    ExportPicture(usize),
    ExportLog,
}

#[derive(Default)]
pub struct Storybook {
    pub book: Option<Book>,
    /// The open page. The page after the last picture shows how the battle was made.
    page: usize,
    /// The cached picture, with the number of its page.
    texture: Option<(usize, TextureHandle)>,
    /// The file that the open page's picture has been exported to.
    pub exported: Option<PathBuf>,
}

fn colour([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

impl Storybook {
    /// Opens a battle's storybook. A reader who comes back from a replay finds the page that they
    /// left.
    pub fn open(&mut self, battle: &Battle) {
        let book = self.book.take().map_or_else(|| Book::begin(battle), |book| book.reopen(battle));
        if self.page >= book.pages.len() {
            self.page = 0;
        }
        self.book = Some(book);
        self.texture = None;
        self.exported = None;
    }

    pub(super) fn show(&mut self, ui: &mut Ui, form: &mut Form) {
        let Some(book) = &self.book else {
            form.request = Some(Request::Back);
            return;
        };
        let aspect = PICTURE_SIZE[0] as f32 / PICTURE_SIZE[1] as f32;
        let trimmings = vec2(MARGIN * 2.0, MARGIN + WORDS_HEIGHT + BUTTONS_HEIGHT);
        let room = ui.ctx().content_rect().size() - SURROUND - trimmings;
        let size = vec2(aspect, 1.0) * room.y.min(room.x / aspect).max(50.0).floor();
        let (whole, _) =
            ui.allocate_exact_size((size + trimmings).max(vec2(LEAST_WIDTH, 0.0)), Sense::hover());
        let (paper, buttons) = whole.split_top_bottom_at_y(whole.bottom() - BUTTONS_HEIGHT);
        let frame =
            Rect::from_min_size(pos2(paper.center().x - size.x / 2.0, paper.top() + MARGIN), size);
        let words = Rect::from_x_y_ranges(frame.x_range(), frame.bottom()..=paper.bottom())
            .shrink2(vec2(8.0, 5.0));
        ui.painter().rect_filled(paper, 8, colour(storybook::PAGE_COLOUR));

        // The buttons come first, so that their ids are the same on every page.
        let last = book.picture_count();
        let (mut stops, turn) = self.buttons(ui, buttons, book, form);
        match book.pages.get(self.page) {
            Some(page) => {
                self.texture.take_if(|(of, _)| *of != self.page);
                let (_, texture) =
                    self.texture.get_or_insert_with(|| (self.page, texture(ui, &page.picture)));
                let hint = picture::show(ui, frame, page, texture, form, &mut stops);
                write(ui, words, &page.heading, &page.tick.to_string(), &page.caption, &hint);
            }
            None if self.page >= last => {
                chart::show(ui, frame, &book.report);
                write(
                    ui,
                    words,
                    PlayReport::HEADING,
                    "",
                    &book.report.caption(),
                    "This log stays on your computer",
                );
            }
            None => {
                wait(ui, frame, book.progress().unwrap_or(1.0));
                write(ui, words, book.title(), "", "The pictures are being drawn.", "");
            }
        }
        let turned_to = self.page.saturating_add_signed(turn + steer(ui, &stops)).min(last);
        self.exported.take_if(|_| turned_to != self.page);
        self.page = turned_to;
    }

    /// Shows the buttons. Returns the ids that can take the focus, and how many pages to turn.
    fn buttons(&self, ui: &mut Ui, row: Rect, book: &Book, form: &mut Form) -> (Vec<Id>, isize) {
        let row = row.with_min_y(row.bottom() - 34.0);
        let ui = &mut ui
            .new_child(UiBuilder::new().max_rect(row).layout(Layout::right_to_left(Align::Center)));
        let (last, mut stops) = (book.picture_count(), Vec::new());
        let mut press = |ui: &mut Ui, is_enabled: bool, button: Button| -> Response {
            let response = ui.add_enabled(is_enabled, button.min_size(vec2(84.0, 34.0)));
            stops.extend(is_enabled.then_some(response.id));
            form.enlist(&response);
            response
        };
        let onward = Button::new(if self.page < last { "Next" } else { "Close" });
        let onward = press(ui, true, onward.fill(ui.visuals().selection.bg_fill)).clicked()
            || is_entered(ui);
        ui.label(RichText::new(format!("{} / {}", self.page.min(last) + 1, last + 1)).weak());
        let back = press(ui, self.page > 0, Button::new("Previous")).clicked();
        let mut request = (onward && self.page >= last).then_some(Request::Back);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let book_words = book.progress().map_or("Export the book".into(), |share| {
                format!("Drawing: {:.0}%", share * 100.0)
            });
            let (page_words, of_page) = match &self.exported {
                _ if self.page >= book.pages.len() => {
                    ("Export the play log", Request::Book(BookRequest::ExportLog))
                }
                Some(file) => ("Show the folder", Request::ShowFolderOf(file.clone())),
                None => {
                    ("Export the picture", Request::Book(BookRequest::ExportPicture(self.page)))
                }
            };
            for (words, is_enabled, offered) in [
                ("Back".into(), true, Request::Back),
                (book_words, book.progress().is_none(), Request::Book(BookRequest::ExportBook)),
                (page_words.into(), true, of_page),
            ] {
                if press(ui, is_enabled, Button::new(words)).clicked() {
                    request = Some(offered);
                }
            }
        });
        form.request = request;
        // The stops are put in left-to-right order, so that up from Next leads to the picture's
        // tags.
        let turners = if self.page > 0 { 2 } else { 1 };
        stops[..turners].reverse();
        stops.rotate_left(turners);
        (stops, isize::from(onward) - isize::from(back))
    }
}

/// Moves the focus round `stops`. Returns how many pages the keys turn.
fn steer(ui: &Ui, stops: &[Id]) -> isize {
    let pressed = |keys: &[Key]| {
        isize::from(ui.input(|input| keys.iter().any(|&key| input.key_pressed(key))))
    };
    let step = pressed(&[Key::ArrowDown]) - pressed(&[Key::ArrowUp]);
    let turn = pressed(&[Key::ArrowRight, Key::PageDown]) - pressed(&[Key::ArrowLeft, Key::PageUp]);
    ui.memory_mut(|memory| {
        let at = stops.iter().position(|&id| memory.has_focus(id));
        if let Some(at) = at.filter(|_| step != 0) {
            memory.request_focus(
                stops[(at as isize - step).rem_euclid(stops.len() as isize) as usize],
            );
        }
        if step != 0 || turn != 0 {
            memory.move_focus(FocusDirection::None);
        }
    });
    turn
}

fn write(ui: &mut Ui, rect: Rect, heading: &str, time: &str, caption: &str, hint: &str) {
    let ink = colour(storybook::TEXT_COLOUR);
    let faint = colour(storybook::FAINT_TEXT_COLOUR);
    let ui =
        &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min)));
    ui.set_clip_rect(rect.expand(4.0));
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.horizontal(|ui| {
        ui.add(egui::Label::new(RichText::new(heading).size(25.0).color(ink)).truncate());
        ui.label(RichText::new(time).color(faint));
    });
    ui.painter().text(
        rect.right_top() + vec2(0.0, 15.0),
        Align2::RIGHT_CENTER,
        hint,
        FontId::proportional(14.0),
        faint,
    );
    // A player's mission may have very long names.
    let size = if caption.chars().count() as f32 * 4.2 > rect.width() { 13.0 } else { 17.0 };
    ui.label(RichText::new(caption).size(size).color(ink));
}

fn wait(ui: &Ui, frame: Rect, progress: f32) {
    let faint = colour(storybook::FAINT_TEXT_COLOUR);
    let bar = Rect::from_center_size(frame.center(), vec2(frame.width() * 0.4, 8.0));
    ui.painter().rect_filled(frame, 5, faint.gamma_multiply(0.12));
    ui.painter().rect_filled(bar, 4, faint.gamma_multiply(0.3));
    ui.painter().rect_filled(
        bar.with_max_x(bar.left() + bar.width() * progress),
        4,
        colour(storybook::TEXT_COLOUR),
    );
}
