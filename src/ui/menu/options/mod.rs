//! The settings, a tab for each kind. Every change takes effect at once.

mod rebind;

use egui::Ui;

use super::Form;
use super::rows::Rows;
use crate::files::settings::{
    DEAD_ZONE, FIELD_OF_VIEW_DEG, INTERFACE_SCALE, Quality, QualityChoice, SENSITIVITY, Settings,
    VOLUME,
};
use crate::sim::Replay;
use crate::ui::words::percent;
pub use rebind::Rebinder;

const WIDTH: f32 = 800.0;
/// Every tab has this height, so that the page does not jump.
const BODY_HEIGHT: f32 = 392.0;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Picture,
    Sound,
    Play,
    Bindings,
}

const TABS: [(Tab, &str); 4] = [
    (Tab::Picture, "Picture"),
    (Tab::Sound, "Sound"),
    (Tab::Play, "Play"),
    (Tab::Bindings, "Bindings"),
];

pub struct Options {
    pub rebinder: Rebinder,
    tab: Tab,
    /// The quality that Automatic has settled on so far.
    pub automatic: Quality,
    /// The quality given on the command line, until the player chooses another.
    forced: Option<Quality>,
}

impl Default for Options {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Options {
    pub fn new(forced: Option<Quality>) -> Self {
        Self { rebinder: Rebinder::default(), tab: Tab::Picture, automatic: Quality::Low, forced }
    }

    pub fn quality(&self, settings: &Settings) -> Quality {
        self.forced.unwrap_or(settings.quality.or(self.automatic))
    }

    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings, form: &mut Form) {
        ui.set_width(WIDTH);
        form.tabbed_heading(ui, "Options", &mut self.tab, &TABS);
        ui.add_space(4.0);
        ui.push_id(self.tab as u8, |ui| {
            ui.set_height(BODY_HEIGHT);
            match self.tab {
                Tab::Picture => Rows::show(ui, form, |rows| self.picture(rows, settings)),
                Tab::Sound => Rows::show(ui, form, |rows| sound(rows, settings)),
                Tab::Play => Rows::show(ui, form, |rows| play(rows, settings)),
                Tab::Bindings => self.rebinder.show(ui, settings, form),
            }
        });
        form.back_button(ui);
    }

    fn picture(&mut self, rows: &mut Rows, settings: &mut Settings) {
        let automatic = format!("Automatic ({:?})", self.automatic);
        let forced = self.forced.map(|quality| format!("{quality:?}, for this run"));
        let choices = [
            (QualityChoice::Automatic, automatic.as_str()),
            (QualityChoice::Low, "Low"),
            (QualityChoice::Medium, "Medium"),
            (QualityChoice::High, "High"),
        ];
        let choices = choices.map(|(choice, name)| (choice, forced.as_deref().unwrap_or(name)));
        let row = rows.row("Quality", "Automatic finds the best that runs smoothly here.");
        if row.choice(&mut settings.quality, &choices) {
            self.forced = None;
        }
        rows.row("Full screen", "Fills the screen that the window is on.")
            .switch(&mut settings.full_screen);
        rows.row("Field of view", "From the top of the picture to the bottom.").amount(
            &mut settings.field_of_view_deg,
            FIELD_OF_VIEW_DEG,
            1.0,
            |degrees| format!("{degrees:.0}°"),
        );
        // This row is stepped, because a bar would move under the pointer that drags it.
        rows.row("Interface scale", "The size of the instruments and of these menus.").stepped(
            &mut settings.interface_scale,
            INTERFACE_SCALE,
            0.05,
            percent,
        );
        rows.row("Level horizon", "The cockpit view does not bank with the vehicle.")
            .switch(&mut settings.level_horizon);
        rows.row("Camera shake", "Hits and nearby blasts jolt the view.")
            .switch(&mut settings.shake);
    }
}

fn sound(rows: &mut Rows, settings: &mut Settings) {
    for (name, about, volume) in [
        ("Master volume", "Everything that is heard.", &mut settings.volume),
        ("Effects", "Engines, weapons, warnings, sea and wind.", &mut settings.effects_volume),
        ("Music", "It rises with the fight.", &mut settings.music_volume),
    ] {
        rows.row(name, about).amount(volume, VOLUME, 0.05, percent);
    }
}

fn play(rows: &mut Rows, settings: &mut Settings) {
    for (name, about, sensitivity) in [
        ("Mouse sensitivity", "How far the aim turns with the mouse.", &mut settings.sensitivity),
        ("Stick sensitivity", "How fast the right stick aims.", &mut settings.stick_sensitivity),
    ] {
        rows.row(name, about)
            .amount(sensitivity, SENSITIVITY, 0.05, |times| format!("×{times:.2}"));
    }
    rows.row("Stick dead zone", "Raise it if the vehicle drifts with the sticks let go.").amount(
        &mut settings.dead_zone,
        DEAD_ZONE,
        0.02,
        percent,
    );
    rows.row("Invert aim", "Pushing the mouse or the stick forward aims down.")
        .switch(&mut settings.invert_aim);
    rows.row("Swap mouse buttons", "The left and right buttons change places in battle.")
        .switch(&mut settings.swap_buttons);
    rows.row("Takes, when the past changes", "For new battles. Exact replay is the harder puzzle.")
        .choice(
            &mut settings.replay,
            &[(Replay::Intent, "Keep their intent"), (Replay::Exact, "Replay exactly")],
        );
}
