//! Intent for aimed shots: which enemy is nearest the line of fire, and how far the shot is off a
//! perfect lead.

use glam::{Vec2, Vec3};

use super::shots::Aiming;
use crate::sim::grid::Best;
use crate::sim::weapons::ballistics;
use crate::sim::{Projectile, Unit, UnitId, aim_point};

/// No lead brings a target within range from further than this many times the range.
const WORTH_LEADING: f32 = 1.5;

/// The line to a perfect lead.
pub struct Sight {
    ahead: Vec3,
    right: Vec3,
    up: Vec3,
    distance_m: f32,
}

impl Sight {
    /// By how much a shot along `aim` passes the lead.
    pub fn error_m(&self, aim: Vec3) -> Vec2 {
        Vec2::new(aim.dot(self.right), aim.dot(self.up)) * self.distance_m
    }

    /// The inverse of [`Self::error_m`]. If the target is too near for such an error, the shot goes
    /// sideways.
    pub fn aim_with(&self, error_m: Vec2) -> Vec3 {
        let along_m = (self.distance_m * self.distance_m - error_m.length_squared()).abs().sqrt();
        let along_m = if error_m.length() < self.distance_m { along_m } else { 0.0 };
        (self.ahead * along_m + self.right * error_m.x + self.up * error_m.y)
            .normalize_or(self.ahead)
    }
}

impl Aiming<'_> {
    pub(super) fn sight(&self, target: &Unit) -> Sight {
        let from = self.shooter.position;
        let (ahead, distance_m) =
            (aim_point(from, target, self.weapon) - from).normalize_and_length();
        let right = ahead.cross(Vec3::Y).normalize_or(Vec3::X);
        Sight { ahead, right, up: right.cross(ahead), distance_m }
    }

    /// The enemy that the shot would strike first, or else pass nearest to within the cone.
    pub(super) fn nearest_the_line(
        &self,
        cone_deg: f32,
        wanted: impl Fn(&Unit) -> bool,
    ) -> Option<UnitId> {
        let Self { scenario, shooter, weapon, aim, .. } = *self;
        let least_cosine = libm::cosf(cone_deg.to_radians());
        let mut best = Best::default();
        for target in self.enemies() {
            if shooter.position.distance(target.position) > weapon.range_m * WORTH_LEADING {
                continue;
            }
            let sight = self.sight(target);
            let cosine = aim.dot(sight.ahead);
            let strikes =
                cosine > 0.0 && sight.error_m(aim).length() < scenario.kind(target.id).radius_m;
            // Any strike, nearest first, scores below any miss.
            let score = if strikes { -1.0 / (1.0 + sight.distance_m) } else { 1.0 - cosine };
            if (strikes || cosine >= least_cosine)
                && best.would_take(score, target.id)
                && self.reachable(target).is_some()
                && wanted(target)
            {
                best.offer(score, target.id);
            }
        }
        best.id()
    }

    /// The shot's target now: the one it was meant for or, if that would waste the shot, another
    /// enemy near its line.
    pub(super) fn retarget(&self, meant: UnitId) -> Option<(UnitId, Sight)> {
        let line_to = |id: UnitId| Some((id, self.reachable(&self.world[id])?));
        let worth_a_shot = |target: &Unit| !self.is_doomed(target);
        let cone_deg = self.scenario.tuning.intent.retarget_cone_deg;
        (line_to(meant).filter(|_| worth_a_shot(&self.world[meant])))
            .or_else(|| line_to(self.nearest_the_line(cone_deg, worth_a_shot)?))
            .or_else(|| line_to(meant))
    }

    /// The nearest enemy that this weapon could hit and harm from here, in any direction.
    pub(super) fn nearest_enemy(&self) -> Option<(UnitId, Sight)> {
        let mut nearest = Best::default();
        for target in self.enemies().filter(|it| !self.world.is_immune(self.scenario, it.id)) {
            let distance_m = target.position.distance(self.shooter.position);
            if nearest.would_take(distance_m, target.id) && self.reachable(target).is_some() {
                nearest.offer(distance_m, target.id);
            }
        }
        nearest.id().map(|id| (id, self.sight(&self.world[id])))
    }

    /// The line to an enemy that this weapon could hit from here.
    pub(super) fn reachable(&self, target: &Unit) -> Option<Sight> {
        let Self { scenario, weapon, .. } = *self;
        let from = self.shooter.position;
        let radius_m = scenario.kind(target.id).radius_m;
        let reach_m = weapon.range_m + radius_m;
        if !target.is_alive()
            || !weapon.can_harm(scenario, target)
            || from.distance(target.position) > reach_m * WORTH_LEADING
        {
            return None;
        }
        let sight = self.sight(target);
        // Test a point short of and above the centre, which a slope may hide while the top shows.
        let top = from + sight.ahead * (sight.distance_m - radius_m) + sight.up * radius_m * 0.5;
        let is_clear = || ballistics::is_clear(scenario.ground(self.world), from, top, weapon);
        (sight.distance_m <= reach_m && is_clear()).then_some(sight)
    }

    /// Whether shots already in the air will finish the target before this one could arrive.
    fn is_doomed(&self, target: &Unit) -> bool {
        let Self { scenario, world, shooter, weapon, .. } = *self;
        let kind = scenario.kind(target.id);
        let flight_s = shooter.position.distance(target.position) / weapon.speed_mps;
        let will_strike = |shot: &&Projectile| {
            let apart = target.position - shot.position;
            let closing = shot.velocity - target.velocity;
            let soon_s = apart.dot(closing) / closing.length_squared();
            let miss = apart - closing * soon_s + target.acceleration * soon_s * soon_s * 0.5;
            scenario.team(shot.shooter) == scenario.team(shooter.id)
                && scenario.weapon(shot.weapon).gravity() == 0.0
                && (0.0..flight_s).contains(&soon_s)
                && miss.length() < kind.radius_m
        };
        let damage =
            |shot: &Projectile| u32::from(kind.harm_from(scenario.weapon(shot.weapon).damage));
        world.projectiles.iter().filter(will_strike).map(damage).sum::<u32>()
            >= target.health.into()
    }
}
