//! Every part of every model, in one list.

use std::collections::BTreeMap;
use std::ops::Range;

use super::lamps::{self, Lamp};
use crate::files::Mesh;
use crate::sim::Team;

pub struct Models {
    pub meshes: Vec<Mesh>,
    /// The lamps of each mesh.
    pub(super) lamps: Vec<Vec<Lamp>>,
    parts: BTreeMap<&'static str, Range<usize>>,
}

impl Models {
    /// Loads the built-in models.
    #[cfg(test)]
    pub fn load() -> Self {
        Self::new(crate::files::assets::models())
    }

    pub fn new(models: BTreeMap<&'static str, Vec<Mesh>>) -> Self {
        let (mut meshes, mut parts) = (Vec::new(), BTreeMap::new());
        for (name, model) in models {
            parts.insert(name, meshes.len()..meshes.len() + model.len());
            meshes.extend(model);
        }
        Self { lamps: meshes.iter().map(lamps::find).collect(), meshes, parts }
    }

    /// A model's indices in `meshes`. The range is empty if there is no such model.
    pub fn named(&self, name: &str) -> Range<usize> {
        self.parts.get(name).cloned().unwrap_or_default()
    }

    /// A team's own model of this kind of unit if it has one, or else the common one.
    pub fn of(&self, kind: &str, team: Team) -> Range<usize> {
        let own = self.named(&format!("{kind}-{}", team.name()));
        if own.is_empty() { self.named(kind) } else { own }
    }
}
