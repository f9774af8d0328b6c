//! The HUD, which is drawn over a battle.
//!
//! The HUD keeps nothing from frame to frame, so it can show any tick under the slider just as it
//! shows the present.
//!
//! In a fight it is quiet. The canvas then allows four labels, in the order in which [`Hud::draw`]
//! asks for them, and whatever has to be said competes for one line in `messages`.

mod captions;
mod cargo;
mod clock;
mod fight;
mod foresight;
mod friends;
mod fuel;
mod gauges;
mod hindsight;
mod history;
mod instruments;
mod markers;
mod messages;
mod objectives;
mod orders;
mod paradox;
mod paths;
mod radio;
mod reminders;
mod resimulation;
mod rewrite;
mod rival;
mod scope;
mod sights;
mod squad;
mod strip;

#[cfg(test)]
mod tests;
mod turns;
mod units;
mod warnings;
mod weapons;
mod wormholes;

use egui::Color32;
use glam::Vec3;

use super::canvas::Canvas;
use super::{Keys, OrderCursor, Slider, slider, theme};
use crate::battle::{Piloting, RIVAL};
use crate::live::Live;
use crate::sim::{Named, Unit, UnitId};
use crate::view::{Camera, Inset, Moment};
use captions::Captions;
pub use friends::draw_chat_over_a_page;
pub use rival::{FadingTrail, Thoughts};
pub use squad::listed_at;

/// The gap between the screen's edge and the contents of the corner panels.
const MARGIN: f32 = 26.0;
const LABELS_IN_A_FIGHT: usize = 4;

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
    /// The rival is making its move.
    Rival,
}

/// What the screens round the battle have to say, mostly because the player asked.
#[derive(Clone, Copy, Default)]
pub struct Replies<'a> {
    /// The number of one of the mission's hints, counted from 1.
    pub hint: Option<usize>,
    /// A passing message, and whether it is an error.
    pub toast: Option<(&'a str, bool)>,
}

pub struct Hud<'a> {
    pub moment: Moment<'a>,
    pub camera: Camera,
    /// The vehicle on screen, which under the slider is the one being chosen.
    pub seat: Option<UnitId>,
    pub inset: Option<Inset>,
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
    pub radio: Option<&'a str>,
    pub pointed_at: Option<Named>,
    pub showing: Showing,
    pub live: Option<&'a Live>,
    pub thoughts: Option<&'a Thoughts>,
    /// Whether the player is asking for the whole HUD, even in a fight.
    pub shows_everything: bool,
    pub replies: Replies<'a>,
    /// Whether the player has yet to use both the trigger and the slider.
    pub newcomer: bool,
    /// Names whatever is bound to an action.
    pub keys: Keys<'a>,
    /// How far a long resimulation has come, from 0 to 1.
    pub resimulated: Option<f32>,
}

impl Hud<'_> {
    pub fn draw(&self, ui: &egui::Ui) {
        let world = Canvas::new(ui.painter().clone(), self.camera);
        let panels = world.above();
        let roster = self.moment.battle.roster();
        let vehicle =
            self.vehicle().filter(|_| self.slider.is_none() && self.resimulated.is_none());
        if self.past > 0.01 {
            world.vignette(Color32::from_rgb(10, 36, 84).gamma_multiply(self.past * 0.55));
        }
        paths::draw(&world, self);
        orders::draw(&world, self);
        self.thoughts.into_iter().for_each(|thoughts| rival::draw_trails(&world, thoughts));

        match fight::calm(self) {
            Some(calm) => self.draw_details(&panels.faded(calm), &roster, vehicle),
            None => {
                world.limit_labels(LABELS_IN_A_FIGHT);
                turns::draw_holders(&panels, self);
            }
        }
        foresight::frame_inset(&panels, self);
        clock::draw(&panels, self);
        messages::draw(&panels, self);
        resimulation::draw(&panels, self);
        self.live.into_iter().for_each(|live| friends::draw_chat(&panels, live));
        self.draw_instruments(&panels, &roster, vehicle);

        let captions = Captions::new(&world, self);
        // A mark that outranks every caption is drawn here, while a fight still has a label left.
        foresight::count_down(&captions, self);
        markers::draw(&captions, self);
        if let Some(unit) = vehicle {
            sights::draw(&captions, self, unit);
            warnings::draw_hits(&world, self, unit);
        }
        if let Some(order_cursor) = self.order_cursor {
            orders::draw_order_cursor(&panels, self, order_cursor);
        }
    }

    /// What is always shown along the bottom. In a fight its only word is the weapon's name.
    fn draw_instruments(&self, canvas: &Canvas, roster: &[UnitId], vehicle: Option<&Unit>) {
        if let Some(slider) = self.slider {
            let keys = Some(self.keys).filter(|_| self.showing != Showing::Rival);
            return slider::panel::draw(canvas, slider, &self.moment, keys, self.live);
        }
        if let Some(unit) = vehicle {
            weapons::draw(canvas, self, unit);
            instruments::draw(canvas, self, unit);
            gauges::draw_sounder(canvas, self, unit);
        }
        fuel::draw(canvas, self);
        scope::draw(canvas, self);
        strip::draw(canvas, self, roster);
    }

    /// What is left out in a fight.
    fn draw_details(&self, canvas: &Canvas, roster: &[UnitId], vehicle: Option<&Unit>) {
        let objectives = objectives::draw(canvas, self);
        let squad = squad::draw(canvas, self, roster);
        turns::countdown(canvas, self);
        rival::draw_status(canvas, self);
        paradox::draw(canvas, self, squad);
        history::notebook(canvas, self, objectives);
        if self.slider.is_none() {
            fuel::draw_figures(canvas, self);
        }
        if let Some(unit) = vehicle {
            weapons::draw_keys(canvas, self, unit);
            instruments::draw_words(canvas, self, unit);
            let gauge = gauges::draw(canvas, self, unit);
            cargo::draw_hold(canvas, self, unit, gauge);
            reminders::draw(canvas, self);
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

    /// The vehicle on screen, while it lives, or its ghost.
    fn vehicle(&self) -> Option<&Unit> {
        self.seat.map(|id| self.moment.world.body(id)).filter(|unit| unit.is_alive())
    }

    fn is_a_ghost(&self) -> bool {
        self.seat.is_some_and(|id| self.moment.world[id].ghost.is_some())
    }
}

/// Who has the controls, in a word or two, and the colour of that take.
fn pilot_tag(hud: &Hud, piloting: Piloting) -> (String, Color32) {
    let battle = hud.moment.battle;
    match piloting {
        Piloting::Live if battle.is_remote_turn() => ("the other player".into(), theme::RECORDING),
        Piloting::Live => ("you".into(), theme::RECORDING),
        Piloting::Recorded(take) | Piloting::Adjusted(take) => {
            let author = battle.history().tracks.takes()[take - 1].id.author;
            if let Some(friend) =
                hud.live.filter(|it| it.me() != author).and_then(|it| it.member(author))
            {
                return (friend.name.clone(), theme::player(author));
            }
            let tag = match battle.turns() {
                Some(turns) => format!("{}'s take", turns.role(author).name()),
                None if battle.rounds_left().is_some() && author == RIVAL => {
                    "the rival's take".into()
                }
                None => format!("you, take {take}"),
            };
            (tag, theme::take(battle, take))
        }
        Piloting::Auto => ("autopilot".into(), theme::DIM),
    }
}
