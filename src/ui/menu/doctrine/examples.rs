//! The list of examples in plain words, newest first, and the files' tab beside it.

use egui::text::LayoutJob;
use egui::{
    Button, FontId, Key, Rect, Response, RichText, ScrollArea, Sense, Stroke, StrokeKind,
    TextFormat, Ui, WidgetInfo, WidgetType, vec2,
};

use super::{DoctrinePage, Tab};
use crate::doctrine::{Example, MAX_EXAMPLES, Source};
use crate::ui::canvas::capitalised;
use crate::ui::menu::{Form, Request};
use crate::ui::theme::{BLUE, DIM, GOLD, INK, RED, ROUNDING};

const PADDING: f32 = 8.0;
const DELETE_WIDTH: f32 = 28.0;
const UNDO_HEIGHT: f32 = 34.0;
const UNTAUGHT: &str = "Nothing has been taught yet.\n\nSet up a situation on the left, then drag \
    the wingman to where it should be, or change what it should do.\n\nEach change is an example. \
    Wingmen work out the situations in between for themselves.";
const GENERAL: &str = "An example holds against every target, until another shows an exception.";

impl DoctrinePage {
    pub(super) fn show_list(&mut self, ui: &mut Ui, form: &mut Form) {
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        ui.horizontal(|ui| {
            let examples = format!("Examples ({})", self.doctrine.examples.len());
            for (tab, name) in [(Tab::Examples, &*examples), (Tab::Files, "Files")] {
                let button =
                    ui.add(Button::selectable(tab == self.tab, name).min_size(vec2(0.0, 34.0)));
                form.enlist(&button);
                if button.clicked() {
                    self.tab = tab;
                }
            }
        });
        let body = ui.available_size() - vec2(0.0, UNDO_HEIGHT + 6.0);
        ui.allocate_ui(body, |ui| {
            ui.set_min_size(body);
            match self.tab {
                Tab::Examples => self.show_examples(ui, form),
                Tab::Files => self.shelf.show(ui, form),
            }
        });
        let undo = Button::new("Undo the last change").right_text("");
        let undo = undo.min_size(vec2(ui.available_width(), UNDO_HEIGHT));
        if ui.add_enabled(!self.earlier.is_empty(), undo).clicked() {
            let earlier = self.earlier.pop();
            form.request = earlier.and_then(|it| self.replace(it)).map(Request::Doctrine);
        }
    }

    fn show_examples(&mut self, ui: &mut Ui, form: &mut Form) {
        if self.doctrine.examples.is_empty() {
            ui.label(RichText::new(UNTAUGHT).size(15.0).weak());
            return;
        }
        if self.doctrine.examples.len() >= MAX_EXAMPLES {
            ui.colored_label(GOLD, "The doctrine is full. Delete an example to teach another.");
        }
        ui.label(RichText::new(GENERAL).size(13.0).color(GOLD));
        let (mut chosen, mut doomed) = (None, None);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (n, example) in self.doctrine.examples.iter().enumerate().rev() {
                let clashes = self.clashes_of(n);
                let [card, delete] = card(ui, n, example, &clashes, self.is_set_up(example));
                form.enlist(&card);
                form.enlist(&delete);
                let is_struck =
                    card.has_focus() && ui.input(|input| input.key_pressed(Key::Delete));
                chosen = chosen.or(card.clicked().then_some(n));
                doomed = doomed.or((delete.clicked() || is_struck).then_some(n));
            }
        });
        if let Some(n) = doomed {
            let mut rest = self.doctrine.clone();
            rest.examples.remove(n);
            form.request = self.change(rest).map(Request::Doctrine);
        } else if let Some(example) = chosen.map(|n| &self.doctrine.examples[n]) {
            self.audience = example.audience.clone();
            self.context = example.context;
        }
    }

    /// A line for each clash that example `n` is part of, on either side.
    fn clashes_of(&self, n: usize) -> Vec<String> {
        let mut lines = Vec::new();
        for clash in &self.clashes {
            let what = clash.parameter.name();
            if clash.example == n {
                let rival = self.doctrine.examples[clash.with].sentence();
                lines.push(format!(
                    "Its {what} is not met. It clashes with example {}, “{rival}”.",
                    clash.with + 1
                ));
            } else if clash.with == n {
                lines.push(format!("Its {what} clashes with example {}.", clash.example + 1));
            }
        }
        lines
    }
}

/// Returns the card itself, and its Delete button.
fn card(
    ui: &mut Ui,
    n: usize,
    example: &Example,
    clashes: &[String],
    is_open: bool,
) -> [Response; 2] {
    let source = match example.source {
        Source::Take => "from a take",
        Source::Correction => "a correction",
        Source::Drill => "shown here",
    };
    let sentence = capitalised(&example.sentence());
    let format = |size, colour| TextFormat::simple(FontId::proportional(size), colour);
    let mut job = LayoutJob::default();
    job.append(&format!("{}. {}", n + 1, example.audience.name()), 0.0, format(13.0, BLUE));
    job.append(&format!(" · {source}\n"), 0.0, format(13.0, DIM));
    job.append(&sentence, 0.0, format(15.0, INK));
    clashes.iter().for_each(|line| job.append(&format!("\n{line}"), 0.0, format(13.0, GOLD)));
    job.wrap.max_width = ui.available_width() - DELETE_WIDTH - PADDING * 1.5;
    let galley = ui.painter().layout_job(job);

    let (_, whole) = ui.allocate_space(vec2(ui.available_width(), galley.size().y + PADDING * 1.5));
    let (words, end) = whole.split_left_right_at_x(whole.right() - DELETE_WIDTH);
    let button = |rect: Rect, part: &str, label: &str| {
        let response = ui.interact(rect, ui.id().with((n, part)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
        response
    };
    let card = button(words, "card", galley.text());
    let delete = button(end, "delete", &format!("Delete example {}", n + 1));

    let painter = ui.painter();
    let fill = ui.visuals().widgets.inactive.bg_fill;
    let fill = fill.gamma_multiply(if is_open || card.hovered() { 1.0 } else { 0.45 });
    let edge = match (clashes.is_empty(), is_open) {
        (false, _) => Stroke::new(1.5, GOLD),
        (true, true) => Stroke::new(1.0, BLUE),
        (true, false) => Stroke::NONE,
    };
    painter.rect(whole, ROUNDING, fill, edge, StrokeKind::Inside);
    painter.galley(words.min + vec2(PADDING, PADDING * 0.75), galley, INK);
    let cross = Stroke::new(2.0, if delete.hovered() { RED } else { DIM });
    for arm in [vec2(4.5, 4.5), vec2(4.5, -4.5)] {
        painter.line_segment([end.center() - arm, end.center() + arm], cross);
    }
    [card, delete.on_hover_text("Delete")]
}
