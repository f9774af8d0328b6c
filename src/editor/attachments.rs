//! What goes with the mission and is no step of undo: its models, its sounds and its maker's win.

use std::sync::Arc;

use super::Editor;
use crate::battle::Battle;
use crate::files::bundle::{self, Extras, RecordedWin};
use crate::files::own::Skin;
use crate::missions::OwnMission;
use crate::sim::Tick;

#[derive(Clone, Default)]
pub struct Attachments {
    pub extras: Extras,
    /// The text that the mission was read from, for its comments.
    pub source: String,
}

impl Editor {
    pub fn skin(&self) -> &Arc<Skin> {
        &self.attachments.extras.skin
    }

    pub fn set_skin(&mut self, skin: Arc<Skin>) {
        if *self.skin() != skin {
            self.attachments.extras.skin = skin;
            self.revision += 1;
        }
    }

    fn fingerprint(&self) -> u64 {
        bundle::fingerprint(&self.mission, self.terrain().map())
    }

    /// Makes a test that has been won the mission's "Show me". A duel has none.
    pub fn keep_win(&mut self, test: &Battle) -> anyhow::Result<()> {
        if test.turns().is_none() {
            self.attachments.extras.win = Some(RecordedWin::new(test, self.fingerprint())?.into());
            self.revision += 1;
        }
        Ok(())
    }

    /// The time of the maker's win, unless the mission has changed since.
    pub fn par(&self) -> Option<Tick> {
        let win = self.attachments.extras.win.as_ref()?;
        (win.fingerprint == self.fingerprint()).then_some(win.par)
    }

    pub fn as_own_mission(&self) -> OwnMission {
        let fingerprint = self.fingerprint();
        OwnMission {
            mission: self.mission.clone(),
            terrain: self.terrain().clone(),
            extras: self.attachments.extras.for_form(fingerprint),
            fingerprint,
            source: self.attachments.source.clone(),
        }
    }
}
