//! `overdub film`: exports an encore with no game round it.

use std::path::PathBuf;

use glam::UVec2;

use super::export::{Export, ExportJob};
use crate::app::devices::window::{self, GlWindow};
use crate::audio::Audio;
use crate::battle::Battle;
use crate::files::folders::Folders;
use crate::files::settings::Quality;
use crate::files::video::Format;
use crate::files::{complain, own};
use crate::film::Projector;
use crate::render::Renderer;
use crate::view::{Models, Scene};

/// `report` is told how many frames have been drawn, and how many there are.
pub fn export_film(
    battle: &Battle,
    path: PathBuf,
    size: Option<UVec2>,
    quality: Quality,
    mut report: impl FnMut(usize, usize),
) -> anyhow::Result<()> {
    let size = size.unwrap_or(Format::of(&path)?.usual_size());
    let mut projector = Projector::new(battle)?;
    let job = ExportJob { path, size, quality, span: 0.0..projector.film.seconds() };

    // There is no OpenGL without a window.
    let event_loop = window::event_loop()?;
    let display = GlWindow::open(&event_loop, false)?;
    display.window.set_visible(false);
    let (folders, mut warnings) = (Folders::find()?, Vec::new());
    let models = Models::new(own::models(&folders.models(), &mut warnings));
    let audio = Audio::new(own::sounds(&folders.sounds(), &mut warnings));
    warnings.iter().for_each(complain);
    let mut renderer = Renderer::new(&display.context, &models)?;

    let scene = Scene::new(models);
    let mut export = Export::begin(&job, &mut projector, &display.context, &scene, &audio)?;
    while export.work(&mut projector, &mut renderer) {
        let (drawn, frames) = export.progress();
        report(drawn, frames);
    }
    export.finish()
}
