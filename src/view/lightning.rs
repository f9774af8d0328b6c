//! A storm's lightning. It follows from the seed and the time alone, and strikes nothing.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Dice, Moment, Scene};
use crate::sim::{Daylight, Scenario};

/// There is one strike in each period, at a random time in its first half.
const PERIOD_S: f32 = 7.0;
/// A strike fades once and does not flicker, for the sake of players whom flicker harms.
const FADE_S: f32 = 0.55;
const CLOUD_BASE_M: f32 = 620.0;
const KINKS: u32 = 14;
const LIGHT: Vec3 = Vec3::new(1.5, 1.6, 2.2);

pub(super) struct Strike {
    at: Vec2,
    period: u32,
    /// It falls from 1 to 0.
    pub brightness: f32,
}

impl Strike {
    pub fn at(scenario: &Scenario, seconds: f32) -> Option<Self> {
        let period = (seconds / PERIOD_S) as u32;
        let mut dice = Dice::new([scenario.seed as u32, period]);
        let age_s = seconds - (period as f32 + dice.between(0.1, 0.5)) * PERIOD_S;
        let at = dice.offset().xz() * scenario.terrain.half_size();
        let is_lit = scenario.daylight == Daylight::Storm && (0.0..FADE_S).contains(&age_s);
        is_lit.then(|| Self { at, period, brightness: (1.0 - age_s / FADE_S).powi(2) })
    }
}

pub(super) fn draw(scene: &mut Scene, moment: &Moment) {
    let Some(strike) = Strike::at(moment.scenario, scene.seconds) else { return };
    if scene.camera.is_submerged() {
        return;
    }
    let mut dice = Dice::new([strike.period]);
    let colour = (LIGHT * strike.brightness).extend(0.0);
    let rise_m = CLOUD_BASE_M / KINKS as f32;
    let mut low = moment.ground().open_air(strike.at);
    for kink in 0..KINKS {
        let high = low + dice.offset() * rise_m * 0.55 + Vec3::Y * rise_m;
        scene.line(low, high, 0.8, colour);
        if kink > KINKS / 3 && dice.chance(0.4) {
            let fork = high + (dice.offset() - Vec3::Y * 1.2) * rise_m * 1.2;
            scene.line(high, fork, 0.1, colour * 0.35);
        }
        low = high;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::testing::Arena;

    #[test]
    fn lightning_strikes_once_a_period_and_only_in_a_storm() {
        let mut scenario = Arena::at_sea().scenario;
        for (daylight, expected) in [(Daylight::Night, 0), (Daylight::Storm, 10)] {
            scenario.daylight = daylight;
            let brightness =
                |tick| Strike::at(&scenario, tick as f32 / 60.0).map_or(0.0, |it| it.brightness);
            let rises = (1..70 * 60).filter(|&tick| brightness(tick) > brightness(tick - 1));
            assert_eq!(rises.count(), expected);
        }
    }
}
