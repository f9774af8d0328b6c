//! The title screen and the pages that pause a battle.
//!
//! Every page fits the smallest screen that the interface's scale can leave, 960 by 576 points, and
//! can be worked with arrows and Enter alone, which is how a gamepad works it.

mod branches;
mod campaign;
mod doctrine;
mod encore;
mod ending;
mod focus;
mod form;
mod help;
mod hints;
mod inventory;
mod missions;
mod more;
mod online;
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
mod warnings;

use std::path::{Path, PathBuf};

use egui::{Align2, Area, Frame, Id, Sense, Ui, vec2};

use super::{Devices, EditorRequest, Keys, theme};
use crate::battle::{Battle, Command};
use crate::doctrine::Example;
use crate::files::campaign::Entry;
use crate::files::picture::Picture;
use crate::files::settings::{Quality, Settings};
use crate::live::Live;
use crate::sim::{CargoAction, Difficulty};
use branches::BranchesPage;
pub use campaign::Briefing;
use campaign::Campaign;
pub use doctrine::{DoctrinePage, DoctrineRequest};
pub use encore::{Encore, ExportState};
use focus::Focus;
use form::Form;
pub use hints::RevealedHints;
use inventory::Inventory;
use missions::MissionsPage;
pub use missions::{MissionRequest, Times};
use online::Online;
pub use online::{Contest, JoinState, LiveRequest};
use options::{Options, Rebinder};
use saves::SavesPage;
use skirmish::Skirmish;
pub use storybook::BookRequest;
use storybook::Storybook;
pub use teach::Teach;
use two_players::Setup;
pub use two_players::TurnRequest;
pub use two_players::card::TurnCard;

/// What the largest interface scale leaves.
const SMALLEST: egui::Vec2 = vec2(960.0, 576.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Page {
    Title,
    More,
    Campaign,
    Briefing,
    Pause,
    Options,
    Help,
    Saves,
    Branches,
    Skirmish,
    Ending,
    Encore,
    Missions,
    Warnings,
    Storybook,
    Inventory,
    Teach,
    Doctrine,
    TwoPlayers,
    /// The same choices, with the rival as the second player.
    Duel,
    /// The card between two players' turns.
    Turn,
    /// The choice between hosting and joining, and then each of those.
    Online,
    Host,
    Join,
    /// Who is in a live battle, or the way to make this one live.
    Friends,
    Chat,
    /// How a live duel ended.
    Result,
    /// Not a menu, but it too frees the pointer.
    Editor,
}

/// What a menu asks of the game.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Open(Page),
    /// Goes to the page underneath, or to the battle.
    Back,
    Start(&'static str),
    Mission(MissionRequest),
    Brief(&'static Entry),
    /// Begins the battle that the briefing shows.
    Embark,
    /// Plays the stored win of the briefing's mission, or else of the battle's.
    ShowMe,
    /// Reveals the mission's next hint.
    Hint,
    Choose(Difficulty),
    OpenEditor,
    Editor(EditorRequest),
    /// Begins the battle that the skirmish page shows.
    Fight,
    Restart,
    Load(PathBuf),
    /// Lets the player pick a save or a shared mission from anywhere on the disk.
    Browse,
    SaveAsNew,
    QuickSave,
    QuickLoad,
    Command(Command),
    Handle(CargoAction),
    /// Adds these to the battle's doctrine, and teaches all of it now.
    Learn(Vec<Example>),
    OpenSlider,
    WatchEncore,
    /// Plays the end of the story, over the player's own wins.
    WatchEnding,
    /// Makes the file that the encore's page describes.
    ExportFilm,
    ShowFolderOf(PathBuf),
    Book(BookRequest),
    Doctrine(DoctrineRequest),
    Turn(TurnRequest),
    Live(LiveRequest),
    FullScreen,
    Screenshot,
    LeaveBattle,
    Quit,
}

/// What the pages are told about the rest of the game, afresh in each frame.
#[derive(Clone, Copy, Default)]
pub struct MenuContext<'a> {
    /// There is no battle on the title screen and the pages that are opened from it.
    pub battle: Option<&'a Battle>,
    pub live: Option<&'a Live>,
    /// Whether leaving the battle leads to the editor.
    pub has_editor: bool,
    pub has_quick_save: bool,
    /// Whether the battle is a stored win that is being shown.
    pub is_demonstration: bool,
    /// The autosave of the battle that was left for that demonstration.
    pub interrupted: Option<&'a Path>,
    /// Whether two players are watching a turn's replay.
    pub is_review: bool,
    /// Whether it is that, or the rival's move. Nothing may then change the battle.
    pub is_watching_the_other: bool,
    pub hints: RevealedHints,
    pub times: Times,
    pub warnings: &'a [String],
}

impl MenuContext<'_> {
    /// Whether "Show me" has a win to show.
    fn can_show(&self, battle: &Battle) -> bool {
        battle.scenario().campaign_slot.is_some() || self.times.par.is_some() && !self.has_editor
    }
}

/// The pages that have state, each of which owns its own.
#[derive(Default)]
pub struct Menu {
    branches: BranchesPage,
    pub campaign: Campaign,
    /// This page is made afresh whenever it is opened.
    pub doctrine_page: Option<DoctrinePage>,
    /// It exists while its page is open.
    pub encore: Option<Encore>,
    pub inventory: Inventory,
    pub missions: MissionsPage,
    pub online: Online,
    options: Options,
    pub saves: SavesPage,
    pub skirmish: Skirmish,
    pub storybook: Storybook,
    pub teach: Teach,
    pub turn_card: TurnCard,
    /// These pages are made when they are first shown, as they read every mission.
    two_players: Option<Setup>,
    duel: Option<Setup>,
    focus: Focus,
}

impl Menu {
    /// The choices on the page for a duel with the rival, or else on that for two players.
    pub fn setup(&mut self, page: Page) -> &mut Setup {
        match page {
            Page::Duel => self.duel.get_or_insert_with(|| Setup::new(Some(Difficulty::Easy))),
            _ => self.two_players.get_or_insert_with(|| Setup::new(None)),
        }
    }

    /// `forced` is a quality to use for this run instead of the setting.
    pub fn new(forced: Option<Quality>) -> Self {
        Self { options: Options::new(forced), ..Self::default() }
    }

    /// Forgets all that belonged to the last battle.
    pub fn enter_battle(&mut self) {
        self.doctrine_page = None;
        self.encore = None;
        self.saves.picker.close();
        self.campaign.forget_victory();
    }

    /// Whether letters are being typed on this page, and so are no shortcuts.
    pub fn takes_text(&self, page: Page) -> bool {
        matches!(
            page,
            Page::Branches
                | Page::Skirmish
                | Page::Online
                | Page::Join
                | Page::Chat
                | Page::Friends
        ) || self.saves.picker.is_open()
            || self.doctrine_page.as_ref().is_some_and(|page| page.shelf.is_browsing())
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

    pub fn show(
        &mut self,
        ui: &Ui,
        page: Page,
        context: MenuContext,
        settings: &mut Settings,
        devices: &Devices,
    ) -> Option<Request> {
        if self.saves.picker.is_open() {
            return self.saves.picker.show(ui.ctx()).map(Request::Load);
        }
        // The keys are named from a copy of the settings, because the options page changes them.
        let keys = Keys { settings: &settings.clone(), devices };
        let mut form = Form {
            keys,
            request: None,
            first: None,
            way_out: if context.has_editor { "Back to the editor" } else { "Title screen" },
            is_demonstration: context.is_demonstration,
            way_back: context.interrupted.map(|path| Request::Load(path.into())),
        };
        match (page, &mut self.doctrine_page) {
            (Page::Title, _) => title::show(ui, &mut self.campaign, &self.saves, &mut form),
            (Page::Encore, _) => self.encore.iter_mut().for_each(|it| it.show(ui, &mut form)),
            (Page::Doctrine, Some(doctrine_page)) => doctrine_page.show(ui, &mut form),
            _ => {
                let panel = Frame::new().fill(theme::NIGHT.gamma_multiply(0.95)).corner_radius(14);
                let area = Area::new(Id::new(page)).sense(Sense::CLICK);
                let (area, margin) = if page == Page::Ending {
                    // The battle's last moment is in the middle of the picture, and stays in view.
                    (area.anchor(Align2::LEFT_CENTER, vec2(10.0, 0.0)), 14)
                } else if page == Page::Chat {
                    (area.anchor(Align2::LEFT_BOTTOM, vec2(10.0, -10.0)), 12)
                } else {
                    ui.painter().rect_filled(ui.clip_rect(), 0, theme::NIGHT.gamma_multiply(0.3));
                    (area.anchor(Align2::CENTER_CENTER, vec2(0.0, 0.0)), 24)
                };
                area.show(ui.ctx(), |ui| {
                    panel
                        .inner_margin(margin)
                        .show(ui, |ui| self.page(ui, page, context, settings, &mut form))
                });
            }
        }
        self.focus.update(ui.ctx(), page, &form);
        form.request
    }

    /// Shows a page on its panel.
    fn page(
        &mut self,
        ui: &mut Ui,
        page: Page,
        context: MenuContext,
        settings: &mut Settings,
        form: &mut Form,
    ) {
        match (page, context.battle) {
            (Page::Pause, Some(battle)) => match battle.turns() {
                None if !context.is_watching_the_other => pause::show(ui, battle, context, form),
                turns => two_players::pause(ui, turns, context, form),
            },
            (Page::Turn, Some(battle)) => self.turn_card.show(ui, battle, context.live, form),
            (Page::TwoPlayers | Page::Duel, _) => self.setup(page).show(ui, form),
            (Page::Ending, Some(battle)) => ending::show(ui, battle, &self.campaign, context, form),
            (Page::Campaign, _) => campaign::overview::show(ui, &mut self.campaign, form),
            (Page::Briefing, _) => self.campaign.show_briefing(ui, form),
            (Page::Branches, Some(battle)) => self.branches.show(ui, battle, form),
            (Page::Inventory, Some(battle)) => self.inventory.show(ui, battle, form),
            (Page::Teach, Some(battle)) => self.teach.show(ui, battle, form),
            (Page::Saves, _) => self.saves.show(ui, context.battle.is_some(), form),
            (Page::Missions, _) => self.missions.show(ui, &self.campaign.progress, form),
            (Page::Warnings, _) => warnings::show(ui, context.warnings, form),
            (Page::Options, _) => self.options.show(ui, settings, form),
            (Page::Skirmish, _) => self.skirmish.show(ui, form),
            (Page::Storybook, _) => self.storybook.show(ui, form),
            (Page::Online, _) => online::choose(ui, &mut settings.name, form),
            (Page::Host, _) => self.online.show_hosting(ui, form),
            (Page::Join, _) => self.online.show_joining(ui, form),
            (Page::Friends, Some(battle)) => match context.live {
                Some(live) => online::friends::show(ui, battle, live, &mut self.online, form),
                None => self.online.show_invitation(ui, &mut settings.name, form),
            },
            (Page::Chat, _) => {
                context.live.into_iter().for_each(|it| self.online.chat.show(ui, it, form))
            }
            (Page::Result, _) => {
                context.live.into_iter().for_each(|it| online::result::show(ui, it, form))
            }
            (Page::More, _) => more::show(ui, context.warnings.len(), form),
            (Page::Help, _) => help::show(ui, form),
            // These are either drawn without a panel, or need a battle.
            (
                Page::Title
                | Page::Doctrine
                | Page::Editor
                | Page::Encore
                | Page::Pause
                | Page::Turn
                | Page::Ending
                | Page::Friends
                | Page::Branches
                | Page::Inventory
                | Page::Teach,
                _,
            ) => {}
        }
    }
}

/// The texture is freed when the handle is dropped.
fn texture(ui: &Ui, picture: &Picture) -> egui::TextureHandle {
    let size = [picture.width, picture.height()];
    let image = egui::ColorImage::from_rgb(size, picture.pixels.as_flattened());
    ui.ctx().load_texture("picture", image, egui::TextureOptions::LINEAR)
}
