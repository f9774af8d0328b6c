//! The HUD, which is drawn over a battle.
//!
//! The HUD keeps nothing from frame to frame, so it can show any tick under the slider just as it
//! shows the present.

mod badge;
mod captions;
mod cargo;
mod fuel;
mod gauges;
mod hindsight;
mod history;
mod instruments;
mod markers;
mod notices;
mod objectives;
mod orders;
mod paradox;
mod paths;
mod radio;
mod rewrite;
mod scope;
mod sights;
mod squad;
mod strip;

#[cfg(test)]
mod tests;
mod turns;
mod units;
mod warnings;
mod wormholes;

use egui::Color32;
use glam::Vec3;

use super::canvas::Canvas;
use super::{Keys, OrderCursor, Slider, slider, theme};
use crate::battle::{Battle, Piloting};
use crate::sim::{Named, Unit, UnitId};
use crate::view::{Camera, Moment};

/// The gap between the screen's edge and the contents of the corner panels.
const MARGIN: f32 = 26.0;

/// The kind of play or playback that is under the HUD.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showing {
    Play,
    /// Time stands still until a control is touched.
    Waiting,
    /// The battle is only being watched again.
    Replay,
    /// A script has the controls.
    Demonstration,
    /// Two players are watching what a turn has changed.
    TurnReview,
}

pub struct Hud<'a> {
    pub moment: Moment<'a>,
    pub camera: Camera,
    /// The vehicle on screen, which under the slider is the one being chosen.
    pub seat: Option<UnitId>,
    pub aim: Vec3,
    pub weapon: u8,
    pub slider: Option<&'a Slider>,
    /// The god view's pointer, while the player has it.
    pub order_cursor: Option<&'a OrderCursor>,
    /// The strength of the past's tint on the picture, from 0 to 1.
    pub past: f32,
    pub paths: bool,
    pub speed: f32,
    pub prompt: Option<&'a str>,
    pub pointed_at: Option<Named>,
    pub showing: Showing,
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
        let captions = markers::draw(&canvas, self);
        rewrite::ripple(&canvas, self);
        let roster = self.moment.battle.roster();
        let corner = objectives::draw(&canvas, self);
        badge::draw(&canvas, self);
        let squad = squad::draw(&canvas, self, &roster);
        notices::draw(&canvas, self, corner);
        turns::countdown(&canvas, self);
        paradox::draw(&canvas, self, squad);
        history::notebook(&canvas, self);
        if let Some(slider) = self.slider {
            slider::panel::draw(&canvas, slider, &self.moment, self.keys);
            return;
        }
        if let Some(unit) = self.vehicle().filter(|_| self.resimulated.is_none()) {
            sights::draw(&captions, self, unit);
            warnings::draw(&canvas, self, unit);
            gauges::draw(&canvas, self, unit);
            instruments::draw(&canvas, self, unit);
            cargo::draw(&canvas, self, unit);
        }
        fuel::draw(&canvas, self);
        radio::draw(&canvas, self);
        scope::draw(&canvas, self);
        strip::draw(&canvas, self, &roster);
        if let Some(order_cursor) = self.order_cursor {
            orders::draw_order_cursor(&canvas, self, order_cursor);
        }
    }

    /// At most `most` units of a roster, in id order. The seat is kept first, and then the units
    /// for which `matters` holds.
    fn most_relevant(
        &self,
        roster: &[UnitId],
        most: usize,
        matters: impl Fn(UnitId) -> bool,
    ) -> Vec<UnitId> {
        let mut ids = roster.to_vec();
        if ids.len() > most {
            ids.sort_by_cached_key(|&id| (Some(id) != self.seat, !matters(id)));
            ids.truncate(most);
            ids.sort();
        }
        ids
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
        let author = turns.role(battle.history().tracks.takes()[take - 1].id.author);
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
