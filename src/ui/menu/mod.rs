//! The title screen and the pages that pause a battle.

mod branches;
mod ending;
mod help;
mod options;
mod pause;
mod saves;
#[cfg(test)]
mod tests;
mod title;

use std::path::PathBuf;

use egui::{Align2, Area, Button, Frame, Ui, vec2};

use super::theme;
use crate::battle::{Battle, Command};
use crate::files::mission::{self, Listing};
use crate::files::save;
use crate::files::settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Pause,
    Options,
    Help,
    Saves,
    Branches,
    Ending,
}

/// What a menu asks of the game.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Open(Page),
    /// To the page underneath, or to the battle.
    Back,
    Start(&'static str),
    Restart,
    Load(PathBuf),
    SaveAsNew,
    QuickSave,
    QuickLoad,
    Command(Command),
    OpenSlider,
    WatchFromStart,
    FullScreen,
    Screenshot,
    LeaveBattle,
    Quit,
}

pub struct Menu {
    missions: Vec<Listing>,
    saves: Vec<saves::Card>,
    branch_name: String,
    /// The branch whose Delete has been pressed once.
    doomed_branch: Option<String>,
}

impl Menu {
    pub fn new() -> Self {
        Self {
            missions: mission::built_in(),
            saves: Vec::new(),
            branch_name: String::new(),
            doomed_branch: None,
        }
    }

    pub fn set_saves(&mut self, entries: Vec<save::Entry>) {
        self.saves = entries.into_iter().map(saves::Card::new).collect();
    }

    /// `battle` is `None` on the title screen and the pages opened from it.
    pub fn show(
        &mut self,
        ui: &Ui,
        page: Page,
        battle: Option<&Battle>,
        settings: &mut Settings,
    ) -> Option<Request> {
        let mut asked = Asked(None);
        if page == Page::Title {
            title::show(ui, &self.missions, &self.saves, &mut asked);
            return asked.0;
        }
        let panel =
            Frame::new().fill(theme::NIGHT.gamma_multiply(0.94)).corner_radius(14).inner_margin(26);
        let area = Area::new(egui::Id::new(("menu", page as u8)))
            .anchor(Align2::CENTER_CENTER, vec2(0.0, 0.0));
        area.show(ui.ctx(), |ui| {
            panel.show(ui, |ui| match (page, battle) {
                (Page::Pause, Some(battle)) => pause::show(ui, battle, settings, &mut asked),
                (Page::Ending, Some(battle)) => ending::show(ui, battle, &mut asked),
                (Page::Branches, Some(battle)) => branches::show(ui, battle, self, &mut asked),
                (Page::Saves, _) => saves::show(ui, &mut self.saves, battle.is_some(), &mut asked),
                (Page::Options, _) => options::show(ui, settings, &mut asked),
                _ => help::show(ui, settings, &mut asked),
            })
        });
        asked.0
    }
}

/// Collects the request of whichever button was pressed.
struct Asked(Option<Request>);

impl Asked {
    fn when(&mut self, pressed: bool, request: Request) {
        if pressed {
            self.0 = Some(request);
        }
    }

    /// A button as wide as its column, with the key that does the same.
    fn button(&mut self, ui: &mut Ui, text: &str, key: &str, request: Request) {
        let button = Button::new(text).right_text(egui::RichText::new(key).small().weak());
        self.when(ui.add(button.min_size(vec2(ui.available_width(), 34.0))).clicked(), request);
    }

    /// The one that most players want, which Enter presses too unless another has the focus.
    fn main_button(&mut self, ui: &mut Ui, text: &str, request: Request) {
        let button = Button::new(egui::RichText::new(text).size(21.0))
            .right_text(egui::RichText::new("Enter").small())
            .fill(ui.visuals().selection.bg_fill);
        let entered = ui.memory(|memory| memory.focused().is_none())
            && ui.input(|input| input.key_pressed(egui::Key::Enter));
        self.when(
            ui.add(button.min_size(vec2(ui.available_width(), 44.0))).clicked() || entered,
            request,
        );
    }

    fn back_button(&mut self, ui: &mut Ui) {
        ui.add_space(6.0);
        self.button(ui, "Back", "Esc", Request::Back);
    }
}
