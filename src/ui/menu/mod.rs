//! The title screen and the pages that pause a battle.
//!
//! Every page fits the smallest screen that the interface's scale can leave, 960 by 576 points, and
//! can be worked with arrows and Enter alone, which is how a gamepad works it.

mod branches;
mod campaign;
mod doctrine;
mod ending;
mod form;
mod help;
mod inventory;
mod missions;
mod options;
mod pause;
mod rows;
mod saves;
mod skirmish;
mod storybook;
mod teach;
#[cfg(test)]
mod tests;
mod title;
mod two_players;

use std::collections::BTreeMap;
use std::path::PathBuf;

use egui::{Align2, Area, FocusDirection, Frame, Id, Key, Sense, Stroke, StrokeKind, Ui, vec2};

use super::picker::Picker;
use super::{Devices, EditorRequest, Keys, theme};
use crate::battle::{Battle, Command};
use crate::doctrine::Example;
use crate::files::campaign::Entry;
use crate::files::mission::Mission;
use crate::files::picture::Picture;
use crate::files::save;
use crate::files::settings::{Quality, Settings};
use crate::sim::{CargoAction, Difficulty};
pub use campaign::Briefing;
use campaign::Campaign;
pub use doctrine::{DoctrinePage, DoctrineRequest};
use form::Form;
use inventory::Inventory;
use options::{Options, Rebinder};
use skirmish::Skirmish;
pub use storybook::BookRequest;
use storybook::Storybook;
pub use teach::Teach;
pub use two_players::TurnRequest;

/// What the largest interface scale leaves.
const SMALLEST: egui::Vec2 = vec2(960.0, 576.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Page {
    Title,
    Campaign,
    Briefing,
    Pause,
    Options,
    Help,
    Saves,
    Branches,
    Skirmish,
    Ending,
    Missions,
    Storybook,
    Inventory,
    Teach,
    Doctrine,
    TwoPlayers,
    /// The card between their turns.
    Turn,
    /// Not a menu, but it too frees the pointer.
    Editor,
}

/// What a menu asks of the game.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Open(Page),
    /// To the page underneath, or to the battle.
    Back,
    Start(&'static str),
    StartFile(PathBuf),
    Brief(&'static Entry),
    /// The battle that the briefing shows.
    Embark,
    /// The stored win of the briefing's mission, or else of the battle's.
    ShowMe,
    Choose(Difficulty),
    OpenEditor,
    Editor(EditorRequest),
    /// The battle that the skirmish page shows.
    Fight,
    Restart,
    Load(PathBuf),
    /// For a save, anywhere on the disk.
    Browse,
    SaveAsNew,
    QuickSave,
    QuickLoad,
    Command(Command),
    Handle(CargoAction),
    /// Adds these to the battle's doctrine, and teaches all of it now.
    Learn(Vec<Example>),
    OpenSlider,
    WatchFromStart,
    Book(BookRequest),
    Doctrine(DoctrineRequest),
    Turn(TurnRequest),
    FullScreen,
    Screenshot,
    LeaveBattle,
    Quit,
}

pub struct Menu {
    pub campaign: Campaign,
    pub own_missions: Vec<(PathBuf, anyhow::Result<Mission>)>,
    /// Whether leaving the battle leads to the editor.
    pub is_testing: bool,
    pub is_demonstration: bool,
    /// The autosave of the battle that was left to watch that.
    pub interrupted: Option<PathBuf>,
    pub has_quick_save: bool,
    /// Whether two players are watching a turn's replay.
    pub is_review: bool,
    /// The file last written for the other player.
    pub sent: Option<PathBuf>,
    /// For a save.
    pub picker: Picker,
    /// Made when first shown, as it reads every mission.
    two_players: Option<two_players::Setup>,
    saves: Vec<saves::Card>,
    options: Options,
    pub skirmish: Skirmish,
    pub storybook: Storybook,
    /// Made afresh whenever the Doctrine screen is opened.
    pub doctrine_page: Option<DoctrinePage>,
    pub inventory: Inventory,
    pub teach: Teach,
    branch_name: String,
    /// The branch whose Delete has been pressed once.
    doomed_branch: Option<String>,
    /// For each page that another was opened from, the button that did it.
    openers: BTreeMap<Page, Id>,
}

impl Menu {
    /// `forced` is a quality to use for this run instead of the setting.
    pub fn new(forced: Option<Quality>) -> Self {
        Self {
            campaign: Campaign::default(),
            own_missions: Vec::new(),
            is_testing: false,
            is_demonstration: false,
            interrupted: None,
            has_quick_save: false,
            is_review: false,
            sent: None,
            picker: Picker::default(),
            two_players: None,
            saves: Vec::new(),
            options: Options::new(forced),
            skirmish: Skirmish::default(),
            storybook: Storybook::default(),
            doctrine_page: None,
            inventory: Inventory::default(),
            teach: Teach::default(),
            branch_name: String::new(),
            doomed_branch: None,
            openers: BTreeMap::new(),
        }
    }

    pub fn set_saves(&mut self, entries: Vec<save::Entry>) {
        self.saves = entries.into_iter().map(saves::Card::new).collect();
    }

    pub fn browse_saves(&mut self, folder: PathBuf) {
        self.picker.ask_to_open(folder, "Saved battles", vec![save::EXTENSION]);
    }

    pub fn set_automatic_quality(&mut self, quality: Quality) {
        self.options.automatic = quality;
    }

    /// The quality to draw with now.
    pub fn quality(&self, settings: &Settings) -> Quality {
        self.options.quality(settings)
    }

    pub fn rebinder(&mut self) -> &mut Rebinder {
        &mut self.options.rebinder
    }

    /// Whether the next key or button is to become a binding.
    pub fn is_listening(&self) -> bool {
        self.options.rebinder.is_listening()
    }

    /// `battle` is `None` on the title screen and the pages opened from it.
    pub fn show(
        &mut self,
        ui: &Ui,
        page: Page,
        battle: Option<&Battle>,
        settings: &mut Settings,
        devices: &Devices,
    ) -> Option<Request> {
        if self.picker.is_open() {
            return self.picker.show(ui.ctx()).map(Request::Load);
        }
        // Keys are named by the settings as they were, while the options change them.
        let keys = Keys { settings: &settings.clone(), devices };
        let mut form = Form {
            keys,
            request: None,
            first: None,
            way_out: if self.is_testing { "Back to the editor" } else { "Title screen" },
            is_demonstration: self.is_demonstration,
            way_back: self.interrupted.clone().map(Request::Load),
        };
        if page == Page::Title {
            title::show(ui, &mut self.campaign, &self.saves, &mut form);
        } else if let Some(doctrine_page) =
            self.doctrine_page.as_mut().filter(|_| page == Page::Doctrine)
        {
            doctrine_page.show(ui, &mut form);
        } else {
            ui.painter().rect_filled(ui.clip_rect(), 0, theme::NIGHT.gamma_multiply(0.3));
            let panel = Frame::new().fill(theme::NIGHT.gamma_multiply(0.95)).corner_radius(14);
            let area = Area::new(Id::new(page)).anchor(Align2::CENTER_CENTER, vec2(0.0, 0.0));
            area.sense(Sense::CLICK).show(ui.ctx(), |ui| {
                panel
                    .inner_margin(24)
                    .show(ui, |ui| self.page(ui, page, battle, settings, &mut form))
            });
        }
        self.keep_focus(ui.ctx(), page, &form);
        form.request
    }

    /// What is on the panel in the middle of the screen.
    fn page(
        &mut self,
        ui: &mut Ui,
        page: Page,
        battle: Option<&Battle>,
        settings: &mut Settings,
        form: &mut Form,
    ) {
        match (page, battle) {
            (Page::Pause, Some(battle)) => match battle.turns() {
                Some(turns) => two_players::pause(ui, turns, self.is_review, form),
                None => pause::show(ui, battle, self.has_quick_save, form),
            },
            (Page::Turn, Some(battle)) => battle.turns().into_iter().for_each(|turns| {
                let sent = self.sent.as_deref();
                two_players::card::show(ui, battle.scenario(), turns, sent, form)
            }),
            (Page::TwoPlayers, _) => self.two_players.get_or_insert_default().show(ui, form),
            (Page::Ending, Some(battle)) => ending::show(ui, battle, &self.campaign, form),
            (Page::Campaign, _) => campaign::overview::show(ui, &mut self.campaign, form),
            (Page::Briefing, _) => self.campaign.show_briefing(ui, form),
            (Page::Branches, Some(battle)) => branches::show(ui, battle, self, form),
            (Page::Inventory, Some(battle)) => self.inventory.show(ui, battle, form),
            (Page::Teach, Some(battle)) => self.teach.show(ui, battle, form),
            (Page::Saves, _) => saves::show(ui, &mut self.saves, battle.is_some(), form),
            (Page::Missions, _) => missions::show(ui, &self.own_missions, form),
            (Page::Options, _) => self.options.show(ui, settings, form),
            (Page::Skirmish, _) => self.skirmish.show(ui, form),
            (Page::Storybook, _) => self.storybook.show(ui, form),
            _ => help::show(ui, form),
        }
    }

    /// With a pad something always has the focus; with a keyboard, from the first arrow on.
    fn keep_focus(&mut self, context: &egui::Context, page: Page, form: &Form) {
        let usable = |&id: &Id| context.read_response(id).filter(|response| response.enabled());
        let opener = self.openers.remove(&page);
        let Some(focused) = context.memory(|memory| memory.focused()).as_ref().and_then(usable)
        else {
            let arrows = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
            let asked = context.input(|input| arrows.into_iter().any(|key| input.key_pressed(key)));
            let first = form.first.filter(|_| asked || form.keys.on_pad());
            if let Some(id) = opener.filter(|id| usable(id).is_some()).or(first) {
                context.memory_mut(|memory| {
                    memory.request_focus(id);
                    memory.move_focus(FocusDirection::None);
                });
            }
            return;
        };
        if let Some(Request::Open(_)) = form.request {
            self.openers.insert(page, focused.id);
        }
        if focused.interact_rect.is_positive() {
            let painter = context.layer_painter(focused.layer_id);
            let ring = Stroke::new(2.0, theme::INK);
            painter.rect_stroke(
                focused.interact_rect,
                theme::ROUNDING - 1,
                ring,
                StrokeKind::Inside,
            );
        }
    }
}

/// It leaves the card when the handle is dropped.
fn texture(ui: &Ui, picture: &Picture) -> egui::TextureHandle {
    let size = [picture.width, picture.height()];
    let image = egui::ColorImage::from_rgb(size, picture.pixels.as_flattened());
    ui.ctx().load_texture("picture", image, egui::TextureOptions::LINEAR)
}
