//! What is drawn over a battle.

mod captions;
mod cargo;
mod gauges;
mod history;
mod instruments;
mod markers;
mod orders;
mod paradox;
mod paths;
mod radio;
mod rewrite;
mod scope;
mod sights;
mod status;
mod strip;
mod time;
mod turns;
mod warnings;

use egui::{Align2, Color32, LayerId, Order, vec2};
use glam::Vec3;
pub use time::seconds;
pub use turns::sign;

use super::canvas::Canvas;
use super::{Baton, Keys, Slider, slider, theme};
use crate::battle::{Battle, Piloting};
use crate::sim::{Event, Gone, Named, Unit, UnitId};
use crate::view::{Camera, Moment};

pub struct Hud<'a> {
    pub moment: Moment<'a>,
    pub camera: Camera,
    /// The vehicle on screen, which under the slider is the one being chosen.
    pub seat: Option<UnitId>,
    pub aim: Vec3,
    pub weapon: u8,
    pub slider: Option<&'a Slider>,
    /// The god view's pointer, while the player has it.
    pub baton: Option<&'a Baton>,
    /// From 0 to 1, as the picture drains.
    pub past: f32,
    pub paths: bool,
    pub speed: f32,
    pub prompt: Option<&'a str>,
    pub pointed_at: Option<Named>,
    /// The hunted thing's changes of hands that have been seen, in order.
    pub clues: &'a [Event],
    /// A script has the controls.
    pub is_show: bool,
    /// Two players are watching what a turn has changed.
    pub is_review: bool,
    /// Whether the player has yet to use both the trigger and the slider.
    pub newcomer: bool,
    /// Names whatever is bound to an action.
    pub keys: Keys<'a>,
    /// How far a long resimulation has come, from 0 to 1.
    pub resimulated: Option<f32>,
}

impl Hud<'_> {
    pub fn draw(&self, ui: &egui::Ui) {
        let canvas = Canvas::new(ui.painter().clone(), self.camera);
        if self.past > 0.01 {
            canvas.vignette(Color32::from_rgb(10, 36, 84).gamma_multiply(self.past * 0.55));
        }
        paths::draw(&canvas, self);
        orders::draw(&canvas, self);
        markers::draw(&canvas, self);
        rewrite::ripple(&canvas, self);
        let squad = status::draw(&canvas, self);
        turns::countdown(&canvas, self);
        paradox::draw(&canvas, self, squad);
        history::notebook(&canvas, self);
        if let Some(slider) = self.slider {
            return slider::panel::draw(&canvas, slider, &self.moment, self.keys);
        }
        if let Some(unit) = self.vehicle().filter(|_| self.resimulated.is_none()) {
            sights::draw(&canvas, self, unit);
            warnings::draw(&canvas, self, unit);
            gauges::draw(&canvas, self, unit);
            instruments::draw(&canvas, self, unit);
            cargo::draw(&canvas, self, unit);
        }
        time::fuel(&canvas, self);
        radio::draw(&canvas, self);
        scope::draw(&canvas, self);
        strip::draw(&canvas, self);
        self.baton.into_iter().for_each(|baton| orders::draw_baton(&canvas, self, baton));
    }

    /// The vehicle on screen, while it lives.
    fn vehicle(&self) -> Option<&Unit> {
        self.seat.map(|id| &self.moment.world[id]).filter(|unit| unit.is_alive())
    }
}

/// Who has the controls, in a word or two, and that pilot's colour.
fn pilot_tag(battle: &Battle, piloting: Piloting) -> (String, Color32) {
    if let (Some(turns), Piloting::Recorded(take) | Piloting::Adjusted(take)) =
        (battle.turns(), piloting)
    {
        let author = turns.author(take - 1);
        let is_adjusted = piloting == Piloting::Adjusted(take);
        let colour = if is_adjusted { theme::ADJUSTED } else { theme::team(author.team()) };
        return (format!("{}'s take", author.name()), colour);
    }
    match piloting {
        Piloting::Live => ("you".into(), theme::RECORDING),
        Piloting::Recorded(take) => (format!("you, take {take}"), theme::BLUE),
        Piloting::Adjusted(take) => (format!("you, take {take}"), theme::ADJUSTED),
        Piloting::Auto => ("autopilot".into(), theme::DIM),
    }
}

pub fn gone_tag(gone: Gone) -> &'static str {
    match gone {
        Gone::Became(_) => "gone back",
        Gone::Faded => "faded",
    }
}

/// A passing message, above everything else.
pub fn toast(context: &egui::Context, text: &str, is_error: bool, opacity: f32, over_menu: bool) {
    let mut painter = context.layer_painter(LayerId::new(Order::Tooltip, "toast".into()));
    painter.set_opacity(opacity);
    let colour = if is_error { theme::GOLD } else { theme::INK };
    let screen = context.content_rect();
    let galley =
        painter.layout(text.into(), egui::FontId::proportional(17.0), colour, screen.width() * 0.6);
    let rect = Align2::CENTER_TOP.anchor_size(
        screen.center_top() + vec2(0.0, if over_menu { 18.0 } else { 250.0 }),
        galley.size(),
    );
    painter.rect_filled(
        rect.expand2(vec2(16.0, 8.0)),
        theme::ROUNDING,
        theme::NIGHT.gamma_multiply(0.92),
    );
    painter.galley(rect.min, galley, colour);
}
