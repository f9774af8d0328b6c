//! Every control on one page, as it is bound.

use egui::{Label, RichText, Ui};

use super::Form;
use crate::files::bindings::Action::{self, *};
use crate::ui::Keys;
use crate::ui::theme::{GOLD, subheading};

const IDEA: &str = "Everything you do is recorded as a take. Drag time back, choose another vehicle, and \
    your take plays on beside you. Layer takes until the whole team fights like you.";
const KEYS_WIDTH: f32 = 172.0;

type Rows = Vec<(String, &'static str)>;

fn vehicle(keys: Keys) -> Rows {
    let either = |action: Action| keys.keyboard(action).collect::<Vec<_>>().join(", ");
    let (aim, fire, weapons) = if keys.on_pad() {
        (keys.name(AimLeft), keys.name(Fire), keys.names(&[PreviousWeapon, NextWeapon]))
    } else {
        let digits = keys.names(&[0, 1, 2, 3, 4, 5].map(Weapon)).replace("1 2 3 4 5 6", "1–6");
        (keys.fill("Mouse, {aim keys}"), either(Fire), digits + ", wheel")
    };
    vec![
        (aim, "aim"),
        (keys.movement(), "move"),
        (keys.names(&[Left, Right]), "steer a boat, submarine or tank"),
        (keys.names(&[Up, Down]), "up, down; surface, dive"),
        (fire, "fire"),
        (weapons, "weapons, which differ by vehicle"),
        (keys.name(Flares), "flares"),
        (keys.name(Detonate), "detonate bombs"),
        (keys.name(Use), "pick up, use or drop a thing"),
        (keys.name(Inventory), "inventory"),
        (keys.name(NextVehicle), "next vehicle"),
        (keys.fill("{camera}, hold {look around}"), "chase camera, look around"),
        (keys.names(&[GodView, Paths]), "god view and orders, paths"),
    ]
}

fn time(keys: Keys) -> Rows {
    let (back, down, zoom, saves) = if keys.on_pad() {
        (
            "Right stick sideways",
            "Right stick up, down",
            "{zoom out}, {zoom in}",
            (keys.name(Menu), "menu, with saves"),
        )
    } else {
        let saves = (keys.names(&[QuickSave, QuickLoad]), "quick save, quick load");
        ("Drag sideways", "Drag down", "Wheel, {zoom out} {zoom in}", saves)
    };
    vec![
        (keys.fill("Hold {hold time}"), "time slider; let go to travel"),
        (back.into(), "go back in time, or ahead"),
        (down.into(), "choose a vehicle"),
        (keys.fill(zoom), "zoom the slider"),
        (keys.name(LatchTime), "keep the slider open"),
        (keys.name(Return), "back to where you were"),
        (keys.name(HandsOff), "hands off: end the take"),
        (keys.names(&[Slower, Faster]), "slower, faster, while hands off"),
        (keys.name(Undo), "undo a take, order or lesson"),
        (keys.name(Redo), "redo it"),
        (keys.name(Teach), "teach wingmen to fly like you"),
        (keys.fill("{hint}, hold {show all}"), "a hint, show everything"),
        saves,
    ]
}

pub fn show(ui: &mut Ui, form: &mut Form) {
    ui.set_width(860.0);
    ui.heading("How to play");
    ui.label(IDEA);
    ui.add_space(4.0);
    let sides = [("The vehicle", vehicle(form.keys)), ("Time", time(form.keys))];
    ui.columns(2, |columns| {
        for (ui, (heading, rows)) in columns.iter_mut().zip(sides) {
            ui.spacing_mut().item_spacing.y = 6.0;
            ui.label(subheading(heading));
            for (keys, action) in rows {
                ui.horizontal(|ui| {
                    ui.scope(|ui| {
                        ui.set_width(KEYS_WIDTH);
                        ui.add(Label::new(RichText::new(keys).size(16.0).color(GOLD)).truncate());
                    });
                    ui.label(RichText::new(action).size(16.0));
                });
            }
        }
    });
    ui.add_space(6.0);
    form.back_button(ui);
}
