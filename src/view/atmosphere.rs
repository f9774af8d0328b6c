//! The light and the air: at each time of day, inside a cloud, and under the sea.

use glam::{Vec3, Vec3Swizzles};

use super::{Moment, ramp};
use crate::sim::{Daylight, clouds};
use crate::terrain::Terrain;

#[derive(Clone, Copy)]
pub struct Atmosphere {
    /// The direction towards the sun.
    pub sun: Vec3,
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
    /// The colour of foam and clouds.
    pub white: Vec3,
    /// The haze begins at `clear_m` and hides everything beyond `reach_m`.
    pub clear_m: f32,
    pub reach_m: f32,
    /// From 0 to 1 as the camera enters a cloud.
    pub mist: f32,
}

impl Atmosphere {
    pub(super) const NOON: Self = Self {
        sun: Vec3::new(-0.48, 0.73, 0.487),
        sunlight: Vec3::new(0.57, 0.5, 0.34),
        skylight: Vec3::new(0.5, 0.56, 0.7),
        haze: Vec3::new(0.76, 0.87, 0.95),
        glare: Vec3::new(0.88, 0.93, 0.97),
        sky: Vec3::new(0.45, 0.72, 0.97),
        zenith: Vec3::new(0.16, 0.42, 0.86),
        sea_tint: Vec3::ONE,
        white: Vec3::new(0.96, 0.98, 1.0),
        clear_m: 0.0,
        reach_m: 5200.0,
        mist: 0.0,
    };
    const DAWN: Self = Self {
        sun: Vec3::new(0.93, 0.33, 0.162),
        sunlight: Vec3::new(1.05, 0.76, 0.4),
        skylight: Vec3::new(0.58, 0.6, 0.74),
        haze: Vec3::new(0.93, 0.83, 0.85),
        glare: Vec3::new(1.0, 0.86, 0.6),
        sky: Vec3::new(0.55, 0.71, 0.93),
        zenith: Vec3::new(0.22, 0.42, 0.8),
        sea_tint: Vec3::new(1.0, 0.95, 0.96),
        white: Vec3::new(1.0, 0.93, 0.91),
        ..Self::NOON
    };
    const DUSK: Self = Self {
        sun: Vec3::new(-0.66, 0.2, -0.724),
        sunlight: Vec3::new(1.35, 0.68, 0.24),
        skylight: Vec3::new(0.48, 0.46, 0.66),
        haze: Vec3::new(0.62, 0.5, 0.68),
        glare: Vec3::new(1.0, 0.6, 0.32),
        sky: Vec3::new(0.38, 0.37, 0.67),
        zenith: Vec3::new(0.1, 0.15, 0.42),
        sea_tint: Vec3::new(0.78, 0.62, 0.72),
        white: Vec3::new(0.93, 0.72, 0.72),
        ..Self::NOON
    };

    /// The atmosphere at `eye`, ignoring clouds.
    pub(super) fn clear(daylight: Daylight, eye: Vec3) -> Self {
        let air = match daylight {
            Daylight::Dawn => Self::DAWN,
            Daylight::Noon => Self::NOON,
            Daylight::Dusk => Self::DUSK,
        };
        if eye.y < 0.0 {
            let dim = air.sea_tint.lerp(Vec3::ONE, 0.4) * (1.0 - ramp(eye.y, 0.0, -70.0) * 0.4);
            return Self {
                sunlight: Vec3::new(0.3, 0.52, 0.44) * dim,
                skylight: Vec3::new(0.42, 0.62, 0.7) * dim,
                haze: Vec3::new(0.02, 0.26, 0.46) * dim,
                glare: Vec3::new(0.16, 0.7, 0.78) * dim,
                reach_m: 420.0,
                ..air
            };
        }
        air
    }

    pub(super) fn around(moment: &Moment, eye: Vec3) -> Self {
        let air = Self::clear(moment.scenario.daylight, eye);
        let overhead =
            clouds::over(moment.scenario.seed, moment.seconds(), eye.xz(), eye.xz()).next();
        let mist = overhead.map_or(0.0, |cloud| ramp(cloud.distance_in_radii(eye), 1.45, 1.0));
        let [haze, glare] = [(air.haze, 0.93), (air.glare, 1.0)]
            .map(|(clear, bright)| clear.lerp(air.white * bright, mist));
        Self { haze, glare, mist, ..air }
    }
}

/// From 0 to 1: how much of the sun gets past the hills to a place on the ground.
pub fn sun_reaches(terrain: &Terrain, sun: Vec3, at: Vec3) -> f32 {
    let is_lit = |lift_m: &f32| terrain.in_sight(at + Vec3::Y * *lift_m, at + sun * 260.0 / sun.y);
    // Water scatters the light, and leaves no shadows.
    if at.y < -3.0 {
        1.0
    } else {
        [1.0, 4.0, 9.0].iter().filter(|lift_m| is_lit(lift_m)).count() as f32 / 3.0
    }
}
