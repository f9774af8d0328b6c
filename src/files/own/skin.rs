//! The models and sounds that one mission has in place of the usual ones.

use std::collections::BTreeMap;

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::without_variant;
use crate::files::text::excerpt;
use crate::files::{Clip, Mesh, about, model};

const MOST_OF_EACH: usize = 200;
/// The largest built-in model, at the largest scale that the editor offers, is well under this.
const LARGEST_MODEL_M: f32 = 1000.0;

/// Each is named for the built-in one that it replaces. Any other name is ignored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skin {
    pub models: BTreeMap<String, Vec<Mesh>>,
    pub sounds: BTreeMap<String, Clip>,
}

impl Skin {
    pub fn is_empty(&self) -> bool {
        self.models.is_empty() && self.sounds.is_empty()
    }

    pub fn replace_models(&self, models: &mut BTreeMap<&'static str, Vec<Mesh>>) {
        for (name, meshes) in models {
            if let Some(own) = self.models.get(*name) {
                meshes.clone_from(own);
            }
        }
    }

    pub fn replace_sounds(&self, clips: &mut [(&'static str, Clip)]) {
        for (name, clip) in clips {
            if let Some(own) = self.sounds.get(without_variant(name)) {
                clip.clone_from(own);
            }
        }
    }

    pub fn check(&self) -> anyhow::Result<()> {
        let count = self.models.len().max(self.sounds.len());
        ensure!(count <= MOST_OF_EACH, "it has over {MOST_OF_EACH} models or sounds");
        for (name, meshes) in &self.models {
            about(format_args!("model {}", excerpt(name)), || {
                model::check(meshes)?;
                let (centre, size) = model::extent(meshes);
                ensure!(
                    centre.length() + size <= LARGEST_MODEL_M,
                    "it is over {LARGEST_MODEL_M} m long"
                );
                Ok(())
            })?;
        }
        for (name, clip) in &self.sounds {
            ensure!(clip.is_playable(), "sound {} is damaged", excerpt(name));
        }
        Ok(())
    }
}
