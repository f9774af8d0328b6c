//! Changes the models and sounds when a mission brings its own, and back again when it is left.

use std::sync::Arc;

use super::{Game, InsetView};
use crate::files::own::{self, Skin};
use crate::render::Renderer;
use crate::view::{Models, Scene};

impl Game {
    pub(super) fn follow_skin(&mut self) {
        let wanted = self.screens.skin().cloned();
        if wanted.as_ref().map(Arc::as_ptr) != self.skin.as_ref().map(Arc::as_ptr) {
            let worn = self.wear(&wanted.clone().unwrap_or_default());
            self.screens.toasts.check(worn);
            self.skin = wanted;
        }
    }

    fn wear(&mut self, skin: &Skin) -> anyhow::Result<()> {
        // The player's own folders were warned about when the game began.
        let (folders, warnings) = (self.screens.folders(), &mut Vec::new());
        let mut models = own::models(&folders.models(), warnings);
        let mut sounds = own::sounds(&folders.sounds(), warnings);
        skin.replace_models(&mut models);
        skin.replace_sounds(&mut sounds);

        let models = Models::new(models);
        self.renderer = Renderer::new(&self.display.context, &models)?;
        self.scene = Scene::new(models);
        self.inset_view = InsetView::new(&self.scene, &self.display.context);
        self.storybook_view = None;
        self.audio.replace_clips(sounds);
        Ok(())
    }
}
