//! The light and the air: under each sky of `assets/skies.toml`, inside a cloud, and under the sea.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::{Vec3, Vec3Swizzles};
use serde::Deserialize;

use super::lightning::Strike;
use super::{BiomeLook, Moment, ramp};
use crate::ground::Ground;
use crate::sim::{Biome, Daylight, Scenario, clouds};

/// What a strike of lightning adds to the sky at its brightest.
const LIGHTNING: Vec3 = Vec3::new(0.16, 0.17, 0.24);

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Atmosphere {
    /// The direction towards the sun, or at night the moon.
    pub sun: Vec3,
    /// White has the colour of `skylight` in the shade, and of their sum where it faces the sun.
    pub sunlight: Vec3,
    pub skylight: Vec3,
    /// The horizon's colour away from the sun (`haze`) and towards it (`glare`). Under water, they
    /// are the colours below and above.
    pub haze: Vec3,
    pub glare: Vec3,
    /// The sky's colour part of the way up (`sky`) and overhead (`zenith`).
    pub sky: Vec3,
    pub zenith: Vec3,
    pub sea_tint: Vec3,
    /// The colour of foam and spray.
    pub white: Vec3,
    pub cloud: Vec3,
    /// The haze begins at `clear_m` and hides everything beyond `reach_m`.
    #[serde(skip)]
    pub clear_m: f32,
    pub reach_m: f32,
    /// From 0 to 1 as the camera enters a cloud.
    #[serde(skip)]
    pub mist: f32,
    /// From 0 to 1 as high cloud fills the sky.
    pub overcast: f32,
    /// The height of the waves, which only the picture has.
    pub swell_m: f32,
    /// Each from 0 to 1. With the stars at 1, the sun is drawn as the moon.
    #[serde(default)]
    pub stars: f32,
    #[serde(default)]
    pub rain: f32,
    #[serde(skip)]
    pub biome: Biome,
}

impl Default for Atmosphere {
    fn default() -> Self {
        Self::of(Daylight::Noon, Biome::Tropical)
    }
}

impl Atmosphere {
    fn of(daylight: Daylight, biome: Biome) -> Self {
        static SKIES: LazyLock<BTreeMap<Daylight, Atmosphere>> = LazyLock::new(|| {
            let text = include_str!("../../assets/skies.toml");
            toml::from_str(text).expect("the built-in skies")
        });
        let mut air = Self { biome, ..SKIES[&daylight] };
        for colour in [&mut air.haze, &mut air.sky, &mut air.zenith, &mut air.cloud] {
            *colour = BiomeLook::of(biome).through_air(*colour);
        }
        air
    }

    /// The atmosphere at `eye`, ignoring clouds and lightning.
    pub(super) fn clear(scenario: &Scenario, eye: Vec3) -> Self {
        let air = Self::of(scenario.daylight, scenario.biome);
        if eye.y < 0.0 {
            let dim = air.sea_tint.lerp(Vec3::ONE, 0.4) * (1.0 - ramp(eye.y, 0.0, -70.0) * 0.4);
            return Self {
                sunlight: Vec3::new(0.3, 0.52, 0.44) * dim,
                skylight: Vec3::new(0.42, 0.62, 0.7) * dim,
                haze: Vec3::new(0.02, 0.26, 0.46) * dim,
                glare: Vec3::new(0.16, 0.7, 0.78) * dim,
                reach_m: 420.0,
                rain: 0.0,
                ..air
            };
        }
        air
    }

    pub(super) fn around(moment: &Moment, eye: Vec3) -> Self {
        let mut air = Self::clear(moment.scenario, eye);
        if let Some(strike) = Strike::at(moment.scenario, moment.seconds()) {
            for colour in [&mut air.skylight, &mut air.haze, &mut air.sky, &mut air.cloud] {
                *colour += LIGHTNING * strike.brightness;
            }
        }
        let overhead =
            clouds::over(moment.scenario.seed, moment.seconds(), eye.xz(), eye.xz()).next();
        let mist = overhead.map_or(0.0, |cloud| ramp(cloud.distance_in_radii(eye), 1.45, 1.0));
        let [haze, glare] = [(air.haze, 0.93), (air.glare, 1.0)]
            .map(|(clear, bright)| clear.lerp(air.cloud * bright, mist));
        Self { haze, glare, mist, ..air }
    }
}

/// From 0 to 1: how much of the sun gets past the hills to a place on the ground.
pub fn sun_reaches(ground: Ground, sun: Vec3, at: Vec3) -> f32 {
    let is_lit = |lift_m: &f32| ground.in_sight(at + Vec3::Y * *lift_m, at + sun * 260.0 / sun.y);
    // Water scatters the light, and leaves no shadows.
    if at.y < -3.0 {
        1.0
    } else {
        [1.0, 4.0, 9.0].iter().filter(|lift_m| is_lit(lift_m)).count() as f32 / 3.0
    }
}
