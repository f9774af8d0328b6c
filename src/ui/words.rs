//! What more than one screen has to say, said the same way on each.

use egui::Color32;

use super::theme;
use crate::live::{Live, Told};
use crate::sim::{Biome, Daylight, Difficulty, Gone, TICKS_PER_SECOND, Unit};

pub const DIFFICULTIES: [(Difficulty, &str); 3] =
    [(Difficulty::Easy, "Easy"), (Difficulty::Normal, "Normal"), (Difficulty::Hard, "Hard")];
pub const DAYLIGHTS: [(Daylight, &str); 5] = [
    (Daylight::Dawn, "Dawn"),
    (Daylight::Noon, "Noon"),
    (Daylight::Dusk, "Dusk"),
    (Daylight::Night, "Night"),
    (Daylight::Storm, "Storm"),
];
pub const BIOMES: [(Biome, &str); 3] =
    [(Biome::Tropical, "Tropical"), (Biome::Northern, "Northern"), (Biome::Volcanic, "Volcanic")];

pub fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

/// Ticks as whole seconds, rounded towards zero, for an amount that the player has.
pub fn seconds(ticks: i32) -> String {
    format!("{} s", ticks / TICKS_PER_SECOND as i32)
}

/// Ticks as whole seconds, rounded up, for a price or a wait.
pub fn seconds_begun(ticks: i32) -> String {
    seconds(ticks.saturating_add(TICKS_PER_SECOND as i32 - 1))
}

/// Why a unit is not in the battle, if it is not.
pub fn absence(unit: &Unit) -> Option<&'static str> {
    (!unit.is_alive()).then(|| match unit.gone {
        Some(Gone::Became(_)) => "gone back",
        Some(Gone::Faded) => "faded",
        None if unit.is_waiting() => "not here yet",
        None => "destroyed",
    })
}

/// What the rival is like at a level.
pub fn about_level(level: Difficulty) -> &'static str {
    match level {
        Difficulty::Easy => "It tries a few takes, with a shaky hand.",
        Difficulty::Normal => "It tries dozens of takes, and improves on the best.",
        Difficulty::Hard => "It tries hundreds with a steady hand, and weighs your best reply.",
    }
}

/// A line of a live battle's chat or news, and its colour.
pub fn remark(live: &Live, line: &Told<String>) -> (String, Color32) {
    match line.by.and_then(|id| live.member(id)) {
        Some(member) => (format!("{}: {}", member.name, line.what), theme::player(member.id)),
        None => (line.what.clone(), theme::DIM),
    }
}
