//! Ideas that one vehicle carries out with its own weapons.

use glam::{Vec3, Vec3Swizzles};

use super::sketch::Sketch;
use crate::files::mission::{Step, Verb};
use crate::sim::{UnitId, Weapon};

/// A line that ends this near to chalk or a wall has met it, and not bedrock.
const BREAKABLE_WITHIN_M: f32 = 1.0;

impl Sketch<'_> {
    pub(super) fn hunt(&mut self) -> Option<Vec<Step>> {
        let (id, at) = self.enemy()?;
        Some(self.attack(id, at))
    }

    pub(super) fn attack(&mut self, id: UnitId, at: Vec3) -> Vec<Step> {
        let reach_m = self.scenario.weapon_of(self.vehicle, 0).map_or(0.0, |it| it.range_m);
        let range_m = reach_m * self.dice.between(0.2, 0.75);
        let stand = at.xz() + (self.now.at - at.xz()).clamp_length_max(range_m);
        let lasts_s = self.travel_s(stand) + self.dice.between(2.0, 9.0);
        let step = self.step(Verb::Attack, stand, lasts_s);
        if let Some(then) = self.outlook.place(id, self.now.tick) {
            self.now.at = then.xz() + (stand - then.xz()).clamp_length_max(range_m);
        }
        vec![Step { of: vec![self.name(id)], range_m: Some(range_m), ..step }]
    }

    /// Drops a bomb on an enemy, or lays it where that enemy is going to be.
    pub(super) fn bomb(&mut self) -> Option<Vec<Step>> {
        let bomb = self.weapon(Weapon::is_dropped)?;
        let (id, at) = self.enemy()?;
        let later = self.now.tick + (self.ticks_left() as f32 * self.dice.between(0.3, 1.0)) as u32;
        let (over, wait_s) = match self.dice.chance(0.5) {
            true => (self.go_to_unit(id, at), 4.0),
            false => {
                let go = self.go(self.outlook.place(id, later)?.xz());
                (go, self.seconds(later) - self.seconds(self.now.tick) + 2.0)
            }
        };
        let over = Step { height_m: Some(at.y.max(0.0) + self.dice.between(25.0, 50.0)), ..over };
        let drop = self.fire(bomb);
        let away = self.point().unwrap_or(self.now.at);
        let wait = self.step(Verb::Detonate, away, wait_s.max(2.0));
        Some(vec![over, drop, Step { of: vec![self.name(id)], at: Some(away), ..wait }])
    }

    /// Blasts the first wall on the straight way to a point or an enemy, and goes on there.
    pub(super) fn breach(&mut self) -> Option<Vec<Step>> {
        let weapon = self.weapon(|it| it.digs_m.is_some() && !it.is_dropped())?;
        let goal = self.point().or_else(|| Some(self.enemy()?.1.xz()))?;
        let height_m = if self.flies() { self.dice.between(16.0, 40.0) } else { 4.0 };
        let ground = self.scenario.unbroken_ground();
        let [from, to] = [self.now.at, goal].map(|at| at.extend(height_m).xzy());
        let wall = from.lerp(to, ground.cast(from, to)?);
        if ground.distance_to_breakable(wall) > BREAKABLE_WITHIN_M {
            return None;
        }
        // A step's height is from the floor that is seen from the sky, so it aims just short of the wall.
        let mark = wall.xz() + (from - wall).xz().clamp_length_max(2.0);
        let stand = mark + (self.now.at - mark).clamp_length_max(weapon.range_m * 0.5);
        let over_m = wall.y - ground.open_air(mark).y;
        let height_m = Some(height_m);
        Some(vec![
            Step { height_m, ..self.go(stand) },
            Step { at: Some(mark), height_m: Some(over_m), ..self.fire(weapon) },
            Step { height_m, ..self.go(goal) },
        ])
    }
}
