//! Borrows a font from the system when a player's text has letters that the built-in fonts lack.

use std::collections::BTreeSet;
use std::thread::JoinHandle;

use egui::epaint::ClippedShape;
use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{FontData, FontFamily, FontId, Shape};
use fontdb::Database;
use skrifa::{FontRef, MetadataProvider};

/// Each added font stays in memory, and one for Chinese, Japanese and Korean is about 20 MB.
const MOST_FONTS: usize = 8;

pub struct SystemFonts {
    load: fn(&mut Database),
    /// Every letter beyond ASCII that has been on the screen.
    seen: BTreeSet<char>,
    /// The letters that cannot be drawn, and that no font has been sought for yet.
    missing: BTreeSet<char>,
    /// Reading the system's fonts can take a second, so it is done on another thread.
    search: Option<JoinHandle<Vec<FontInsert>>>,
    added: BTreeSet<String>,
}

impl SystemFonts {
    /// `load` puts the fonts to choose from into a database.
    pub fn new(load: fn(&mut Database)) -> Self {
        let (seen, missing, added) = Default::default();
        Self { load, seen, missing, search: None, added }
    }

    /// Looks for missing letters in a frame's shapes, and adds the fonts that a search has found.
    pub fn supply(&mut self, context: &egui::Context, shapes: &[ClippedShape]) {
        shapes.iter().for_each(|clipped| self.look_at(context, &clipped.shape));
        if let Some(search) = self.search.take_if(|search| search.is_finished()) {
            // If a bad font made the search panic, the game goes on without that search's fonts.
            for font in search.join().unwrap_or_default() {
                if self.added.len() < MOST_FONTS && self.added.insert(font.name.clone()) {
                    context.add_font(font);
                }
            }
        }
        if self.search.is_none() && !self.missing.is_empty() {
            let (letters, load) = (std::mem::take(&mut self.missing), self.load);
            self.search = Some(std::thread::spawn(move || fonts_for(letters, load)));
        }
    }

    fn look_at(&mut self, context: &egui::Context, shape: &Shape) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| self.look_at(context, shape)),
            Shape::Text(text) => {
                let is_drawn =
                    |letter| context.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), letter));
                for letter in text.galley.text().chars().filter(|letter| !letter.is_ascii()) {
                    if self.seen.insert(letter) && !is_drawn(letter) {
                        self.missing.insert(letter);
                    }
                }
            }
            _ => {}
        }
    }
}

/// Which of some letters a font can draw. egui draws only outlines, and not pictures.
fn covered(bytes: &[u8], index: u32, letters: &BTreeSet<char>) -> BTreeSet<char> {
    let Ok(font) = FontRef::from_index(bytes, index) else { return BTreeSet::new() };
    let (charmap, outlines) = (font.charmap(), font.outline_glyphs());
    let has =
        |letter: &char| charmap.map(*letter).is_some_and(|glyph| outlines.get(glyph).is_some());
    letters.iter().copied().filter(has).collect()
}

/// Picks few fonts that cover these letters, preferring the plainest where coverage is equal.
fn fonts_for(mut letters: BTreeSet<char>, load: fn(&mut Database)) -> Vec<FontInsert> {
    let mut system = Database::new();
    load(&mut system);
    let mut faces: Vec<_> = system.faces().collect();
    // macOS has a font that draws a box for every letter there is.
    faces.retain(|face| !face.post_script_name.contains("LastResort"));
    faces.sort_by_key(|face| {
        let name = &face.post_script_name;
        let weight = face.weight.0.abs_diff(fontdb::Weight::NORMAL.0);
        (face.style != fontdb::Style::Normal, weight, face.monospaced, name.contains("Serif"), name)
    });
    let mut fonts = Vec::new();
    loop {
        let coverage = faces.iter().filter_map(|face| {
            Some((
                face,
                system.with_face_data(face.id, |bytes, index| covered(bytes, index, &letters))?,
            ))
        });
        let best = coverage.min_by_key(|(_, covered)| letters.len() - covered.len());
        let Some((face, covered)) = best.filter(|(_, covered)| !covered.is_empty()) else {
            return fonts;
        };
        letters = &letters - &covered;
        fonts.extend(system.with_face_data(face.id, |bytes, index| {
            let data = FontData { index, ..FontData::from_owned(bytes.to_vec()) };
            let families = [FontFamily::Proportional, FontFamily::Monospace]
                .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
            FontInsert::new(&face.post_script_name, data, families.into())
        }));
    }
}

#[cfg(test)]
mod tests {
    use egui::FontDefinitions;

    use super::*;

    #[test]
    fn a_letter_on_the_screen_that_no_built_in_font_has_is_found_among_the_systems() {
        // Here the game has only its Latin font, and the system has all of egui's.
        let context = egui::Context::default();
        let mut latin = FontDefinitions::default();
        latin.families.values_mut().for_each(|family| *family = vec!["Ubuntu-Light".into()]);
        context.set_fonts(latin);
        let mut fonts = SystemFonts::new(|system| {
            let all = FontDefinitions::default().font_data;
            all.values().for_each(|data| system.load_font_data(data.font.to_vec()));
        });
        let mut draw = || {
            let output = context.run_ui(Default::default(), |ui| _ = ui.label("é 🎲 \u{10ffff}"));
            while fonts.search.as_ref().is_some_and(|search| !search.is_finished()) {
                std::thread::yield_now();
            }
            fonts.supply(&context, &output.shapes);
            context.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), '🎲'))
        };
        assert_eq!([draw(), draw(), draw()], [false, false, true]);
        assert_eq!((fonts.added.len(), fonts.search.is_none()), (1, true));
    }
}
