//! The line under the slider: how to work it, or why letting go here would not do.

use egui::Color32;

use super::Slider;
use crate::ui::Keys;
use crate::ui::theme::{DIM, GOLD, RED};
use crate::ui::words::{seconds, seconds_begun};
use crate::view::Moment;

const HISTORY: &str = "This history can be watched, but not changed · {slower} and {faster}: earlier and later deal · {move}: fly · {cancel}: back to the present";

pub fn of(slider: &Slider, moment: &Moment, keys: Keys) -> (String, Color32) {
    let dead = slider.seat().vehicle().is_some_and(|id| !moment.world[id].is_alive());
    let zoom = if slider.zoom > 1.0 { format!("zoom ×{}", slider.zoom) } else { "zoom".into() };
    let (steer, zoomer) = match keys.on_pad() {
        true => ("Right stick or D-pad: time and vehicle", "{zoom out} {zoom in}"),
        false if slider.latched => ("Mouse or {aim keys}: time and vehicle", "wheel"),
        false => ("Sideways: time · down: vehicle", "wheel"),
    };
    let go = if slider.latched { "{travel}" } else { "let go" };
    let fare = moment.battle.slider_fare(slider.tick());
    let fuel = moment.battle.fuel_for_the_slider();
    let (help, colour) = match dead {
        _ if slider.tick() < moment.scenario.opening => (HISTORY.into(), GOLD),
        _ if moment.battle.live().is_some() && slider.tick() < moment.battle.earliest() => {
            (format!("All before {} has set for good", moment.battle.earliest()), GOLD)
        }
        _ if fare > 0 && fare > fuel => (
            format!(
                "That takes {} of time fuel, and you have {}",
                seconds_begun(fare),
                seconds(fuel)
            ),
            RED,
        ),
        true => ("Not there at this time: go elsewhere, or choose another vehicle".into(), GOLD),
        false if fare > 0 => (
            format!(
                "{go}: travel, for {} of your {} of time fuel · {{cancel}}: cancel",
                seconds_begun(fare),
                seconds(fuel)
            ),
            GOLD,
        ),
        false => (format!("{steer} · {go}: travel · {zoomer}: {zoom} · {{cancel}}: cancel"), DIM),
    };
    (keys.fill(&help), colour)
}
