//! The panel's fields for what a mission tells its player: hints, and prompts with their cues.

use egui::{Button, CollapsingHeader, ComboBox, RichText, Ui};

use super::choice;
use super::fields::{labelled, text_field};
use crate::files::mission::Mission;
use crate::sim::{Cue, MAX_ROWS, Prompt, Team};
use crate::ui::theme::subheading;

const CUES: [(Cue, &str); 36] = [
    (Cue::Moved, "has moved"),
    (Cue::Fired, "has fired"),
    (Cue::ChangedWeapon, "has changed weapon"),
    (Cue::Strafed, "has strafed"),
    (Cue::ObjectiveDone, "has done an objective"),
    (Cue::WardHit, "has seen a ward hit"),
    (Cue::Lost, "has lost"),
    (Cue::ShotDown, "has been shot down"),
    (Cue::Travelled, "has gone back"),
    (Cue::LayerFired, "has fired in a later take"),
    (Cue::Watched, "has seen an earlier self"),
    (Cue::PickedUp, "has picked something up"),
    (Cue::HandedOver, "has handed something over"),
    (Cue::Emerged, "has come out of a wormhole"),
    (Cue::StruckBack, "has fired into the past"),
    (Cue::Refuelled, "has taken time fuel"),
    (Cue::Paradox, "has made a paradox"),
    (Cue::Wrapped, "has gone round the loop"),
    (Cue::OpenedInventory, "has opened the inventory"),
    (Cue::Traced, "has seen the prize change hands"),
    (Cue::Rescued, "has rescued a ghost"),
    (Cue::Blocked, "has blocked a shot"),
    (Cue::Chord, "has struck a chord"),
    (Cue::Hooked, "has hooked a vehicle"),
    (Cue::Strung, "has strung a wire"),
    (Cue::Deflected, "has had a shot deflected"),
    (Cue::GodView, "is in the god view"),
    (Cue::Selected, "has a vehicle selected"),
    (Cue::Sliding, "has the slider open"),
    (Cue::DraggedBack, "has dragged time back"),
    (Cue::DraggedDown, "has chosen another vehicle"),
    (Cue::Layered, "is beside an earlier take"),
    (Cue::Ghost, "is a ghost"),
    (Cue::GhostDone, "has done the job as a ghost"),
    (Cue::Taught, "has taught the squad"),
    (Cue::Found, "has found every thing"),
];

pub fn hints(ui: &mut Ui, hints: &mut Vec<String>) {
    CollapsingHeader::new(subheading("Hints")).show_unindented(ui, |ui| {
        ui.label(RichText::new("A player who asks gets them one at a time.").small().weak());
        hints.retain_mut(|hint| {
            let row = ui.horizontal(|ui| {
                let is_removed = ui.small_button("×").on_hover_text("Remove").clicked();
                text_field(ui, hint, "The hint");
                !is_removed
            });
            row.inner
        });
        if hints.len() < MAX_ROWS && choice(ui, false, "Add a hint") {
            hints.push(String::new());
        }
    });
}

pub fn prompts(ui: &mut Ui, mission: &mut Mission) {
    CollapsingHeader::new(subheading("Prompts")).show_unindented(ui, |ui| {
        let names = Names::of(mission);
        let mut number = 0;
        mission.prompts.retain_mut(|prompt| {
            number += 1;
            ui.push_id(number, |ui| edit_prompt(ui, prompt, &names)).inner
        });
        if mission.prompts.len() < MAX_ROWS && choice(ui, false, "Add a prompt") {
            mission.prompts.push(Prompt {
                text: String::new(),
                after: Vec::new(),
                given: Vec::new(),
                until: Cue::Moved,
                seat: None,
                point_at: None,
            });
        }
    });
}

/// What a prompt of this mission can refer to.
struct Names {
    cues: Vec<(Cue, String)>,
    seats: Vec<String>,
    pieces: Vec<String>,
}

impl Names {
    fn of(mission: &Mission) -> Self {
        let numbers = |count: usize| 1..=count.min(u8::MAX.into()) as u8;
        let done = numbers(mission.objectives.len())
            .map(|n| (Cue::Done(n), format!("has done objective {n}")));
        let set_off = numbers(mission.triggers.len())
            .map(|n| (Cue::Trigger(n), format!("has set off trigger {n}")));
        let fixed = CUES.into_iter().map(|(cue, words)| (cue, words.to_owned()));
        let ours = mission.units.iter().filter(|unit| unit.team == Team::Blue);
        let pieces = (mission.units.iter().map(|it| &it.name))
            .chain(mission.places.iter().map(|it| &it.name))
            .chain(mission.things.iter().map(|it| &it.name))
            .chain(mission.wormholes.iter().map(|it| &it.name));
        Self {
            cues: done.chain(set_off).chain(fixed).collect(),
            seats: ours.map(|unit| unit.name.clone()).collect(),
            pieces: pieces.cloned().collect(),
        }
    }

    fn words(&self, cue: Cue) -> &str {
        self.cues.iter().find(|(other, _)| *other == cue).map_or("?", |(_, words)| words)
    }

    fn pick_cue(&self, ui: &mut Ui, id: &str, shown: &str) -> Option<Cue> {
        let list = ComboBox::from_id_salt(id).selected_text(shown).width(0.0).truncate();
        let picked = list.show_ui(ui, |ui| {
            let clicked =
                self.cues.iter().filter(|(_, words)| ui.selectable_label(false, words).clicked());
            clicked.fold(None, |_, (cue, _)| Some(*cue))
        });
        picked.inner.flatten()
    }
}

/// Returns false if the prompt is to be removed.
fn edit_prompt(ui: &mut Ui, prompt: &mut Prompt, names: &Names) -> bool {
    text_field(ui, &mut prompt.text, "What the player reads");
    ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
    for (label, cues) in
        [("Once the player, any of", &mut prompt.after), ("And all of", &mut prompt.given)]
    {
        ui.horizontal_wrapped(|ui| {
            ui.weak(label);
            cues.retain(|&cue| {
                !ui.add(Button::new(format!("{} ×", names.words(cue))).small()).clicked()
            });
        });
        cues.extend(names.pick_cue(ui, label, "Add").filter(|cue| !cues.contains(cue)));
    }
    let until = labelled(ui, "Until", |ui| names.pick_cue(ui, "until", names.words(prompt.until)));
    prompt.until = until.unwrap_or(prompt.until);
    pick_name(ui, "Only in", "any vehicle", &mut prompt.seat, &names.seats);
    pick_name(ui, "Points at", "nothing", &mut prompt.point_at, &names.pieces);
    let is_removed = ui.small_button("Remove").clicked();
    ui.separator();
    !is_removed
}

fn pick_name(ui: &mut Ui, label: &str, none: &str, value: &mut Option<String>, names: &[String]) {
    labelled(ui, label, |ui| {
        let list = ComboBox::from_id_salt(label).selected_text(value.as_deref().unwrap_or(none));
        list.truncate().show_ui(ui, |ui| {
            ui.selectable_value(value, None, none);
            names.iter().for_each(|name| _ = ui.selectable_value(value, Some(name.clone()), name));
        });
    });
}
