//! The colours of each biome's ground and water, from `assets/biomes.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::Vec3;
use serde::Deserialize;

use crate::sim::Biome;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BiomeLook {
    /// The sky and the haze keep `air_colour` of their saturation, and are then tinted by `air`.
    pub air: Vec3,
    pub air_colour: f32,
    /// From the shallows to the open sea.
    pub water: [Vec3; 3],
    pub sand: Vec3,
    /// The sea bed, below the sand.
    pub bed: Vec3,
    pub meadow: Vec3,
    pub forest: Vec3,
    /// The pale and the dark strata.
    pub rock: [Vec3; 2],
    pub snow_m: f32,
    /// How brightly the cracks in high rock glow.
    pub lava: f32,
}

impl BiomeLook {
    pub fn of(biome: Biome) -> &'static Self {
        static LOOKS: LazyLock<BTreeMap<Biome, BiomeLook>> = LazyLock::new(|| {
            let text = include_str!("../../assets/biomes.toml");
            toml::from_str(text).expect("the built-in biomes")
        });
        &LOOKS[&biome]
    }

    /// A colour of the sky as it is seen through this biome's air.
    pub(super) fn through_air(&self, colour: Vec3) -> Vec3 {
        Vec3::splat(colour.element_sum() / 3.0).lerp(colour, self.air_colour) * self.air
    }
}
