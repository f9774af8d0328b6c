//! The velocity that each tactic asks for, ignoring what is in the way.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Tactic;
use super::tactics::Situation;
use crate::sim::chance::Purpose;
use crate::sim::{Motion, Parameter, Unit, forward};

/// How many places a formation has.
const PLACES: u16 = 12;

/// The way across a line to the quarry that leads round behind it, away from where it aims.
fn flanking(towards: Vec2, quarry: &Unit) -> Vec2 {
    let aim = forward(quarry.controls.aim.yaw_radians());
    towards.perp() * -towards.perp().dot(aim).signum() * 0.7
}

impl Situation<'_> {
    /// Adds to a level velocity a climb or dive towards a random height, which changes now and
    /// then.
    pub fn with_height(&self, level: Vec2, spread_m: f32) -> Vec3 {
        let height_m = match self.motion() {
            // A submarine with no leash surfaces now and then, so that aircraft can attack it.
            Motion::Dives(_)
                if self.chance(20.0, Purpose::Depth) > 0.35
                    && self.scenario.placement(self.unit.id).leash_m.is_none() =>
            {
                20.0
            }
            Motion::Dives(diving) => -diving.patrol_depth_m,
            _ => {
                self.scenario.placement(self.unit.id).position.y
                    + self.chance(5.0, Purpose::Altitude) * spread_m
            }
        };
        Vec3::new(level.x, (height_m - self.unit.position.y) * 0.4, level.y)
    }

    /// One of the two ways across a line. A hull keeps to the one that its bow is on, since it
    /// turns too slowly to change its mind.
    fn across(&self, line: Vec2) -> Vec2 {
        let side = match self.motion().hull() {
            Some(_) => line.perp().dot(forward(self.unit.heading)),
            None => self.chance(7.0, Purpose::Circling),
        };
        line.perp() * side.signum()
    }

    /// A level velocity towards `point`, which slows as the unit nears it.
    pub fn towards(&self, point: Vec2, most_mps: f32) -> Vec2 {
        ((point - self.unit.position.xz()) * 0.4).clamp_length_max(most_mps)
    }

    pub fn patrol(&self, point: Vec2) -> Vec3 {
        let speed = self.top_speed() * self.scenario.tuning.autopilot.cruise;
        self.with_height(self.towards(point, speed), 0.0)
    }

    /// Closes to the standoff distance, or until the quarry is in sight, then circles there.
    pub fn engage(&self, quarry: &Unit, blind: bool) -> (Tactic, Vec3) {
        let tuning = &self.scenario.tuning;
        let range_m = self.taught(Parameter::Range).unwrap_or(Parameter::Range.stock(tuning));
        let (towards, distance_m) =
            (quarry.position - self.unit.position).xz().normalize_and_length();
        let closing = ((distance_m - range_m) / tuning.autopilot.standoff_m * 2.0).clamp(-0.6, 1.0);
        let closing = if blind { 1.0 } else { closing };
        let around = match tuning.tactics.flanks && self.motion().flies() {
            true => flanking(towards, quarry) * (1.0 - closing.abs()),
            false => self.across(towards) * (1.0 - closing.abs()) * 0.5,
        };
        let tactic = if closing < 1.0 { Tactic::Attack } else { Tactic::Chase };
        let level =
            (towards * closing + around) * self.top_speed() * Parameter::Speed.stock(tuning);
        (tactic, self.with_height(level, 20.0))
    }

    /// A velocity across the line of fire, at top speed.
    pub fn evade(&self, threat: Vec3) -> Vec3 {
        let across = self.across((threat - self.unit.position).xz().normalize_or(Vec2::X));
        self.with_height(across * self.top_speed(), 35.0)
    }

    /// Follows the leader in a wedge. A unit's place comes from its own id, so the place does not
    /// move when others come or go.
    pub fn follow(&self, leader: &Unit) -> Vec3 {
        let Self { scenario, unit, .. } = *self;
        let place = unit.id.0 % PLACES;
        let side = if place.is_multiple_of(2) { -1.0 } else { 1.0 };
        let row = f32::from(place / 2 + 1);
        let spacing_m = scenario.tuning.autopilot.spacing_m;
        self.keep_station(leader, Vec3::new(side * spacing_m, 2.0, -0.45 * spacing_m) * row)
    }

    /// `offset` is right of, above and ahead of the leader.
    pub fn keep_station(&self, leader: &Unit, offset: Vec3) -> Vec3 {
        let Self { scenario, unit, .. } = *self;
        // The formation follows the leader's course, so it does not whip round as the leader aims.
        let ahead =
            (leader.velocity.xz() + forward(leader.heading) * 6.0).normalize_or(Vec2::NEG_Y);
        let level = ahead.perp() * offset.x + ahead * offset.z;
        let level = level + level.normalize_or_zero() * self.lag_m();
        let gap = leader.position + level.extend(offset.y).xzy() - unit.position;
        let wanted = leader.velocity + gap * 0.5;
        let level = wanted.xz().clamp_length_max(self.top_speed() * 1.1);
        let dives = |id| scenario.kind(id).motion.dives();
        if dives(unit.id) && !dives(leader.id) {
            self.with_height(level, 0.0)
        } else {
            level.extend(wanted.y).xzy()
        }
    }
}
