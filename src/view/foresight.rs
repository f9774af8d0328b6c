//! Marks in the world for what is about to happen to an earlier self: the blow that will kill it, and
//! the count-in to its own heavy blow.

use glam::Vec3;

use super::{Moment, Scene, ramp};
use crate::battle::Fate;
use crate::sim::{DT, Tick, UnitId};

const DANGER: Vec3 = Vec3::new(1.0, 0.16, 0.12);
const SAFETY: Vec3 = Vec3::new(0.35, 1.0, 0.55);
const BEAT: Vec3 = Vec3::new(1.0, 0.82, 0.3);
/// A blow is counted in over this long.
const COUNT_IN_S: f32 = 2.5;
/// A blow can still be answered this long after the best moment to fire.
const LATE_S: f32 = 0.3;
/// A chord is worth counting in against this much armour, as against a plate or a shell.
const THICK_ARMOUR: u16 = 10;

/// A recorded death that is coming.
#[derive(Clone, Copy)]
pub struct Doom {
    pub unit: UnitId,
    pub at: Vec3,
    pub left_s: f32,
    /// There is no killer if the death will be prevented as things stand.
    pub killer: Option<UnitId>,
}

/// An earlier self's heavy blow, and when the player must fire to land one with it.
#[derive(Clone, Copy)]
pub struct CountIn {
    pub target: UnitId,
    pub left_s: f32,
}

impl Moment<'_> {
    fn seconds_until(&self, tick: Tick) -> f32 {
        tick.since(self.world.tick) as f32 * DT - self.age_of(self.world.tick)
    }

    /// The next death of one of the side's earlier selves, other than `seat`, until the battle is over.
    pub fn doom(&self, seat: Option<UnitId>) -> Option<Doom> {
        self.battle.foreseen().filter(|_| self.world.outcome.is_none()).find_map(|foreseen| {
            let (at, killer) = match foreseen.what {
                Fate::Dies { by, at } => (at, Some(by)),
                Fate::IsRescued { at } => (at, None),
                _ => return None,
            };
            let unit = foreseen.unit;
            let is_ours = Some(unit) != seat && self.scenario.team(unit) == self.battle.side();
            is_ours.then(|| Doom { unit, at, left_s: self.seconds_until(foreseen.tick), killer })
        })
    }

    pub fn count_in(&self, seat: UnitId) -> Option<CountIn> {
        let Self { scenario, world, .. } = *self;
        let me = Some(&world[seat]).filter(|me| me.is_alive())?;
        let in_hand = scenario.weapon_of(seat, me.controls.weapon);
        let weapon = in_hand
            .into_iter()
            .chain(scenario.weapons_of(seat))
            .find(|it| it.is_heavy() && it.shoots())?;
        self.battle.foreseen().find_map(|foreseen| {
            let Fate::LandsHeavyBlow { target } = foreseen.what else { return None };
            let kind = scenario.kind(target);
            let is_armoured = kind.shell || kind.plate.is_some() || kind.armour >= THICK_ARMOUR;
            let gap_m = world[target].position.distance(me.position) - kind.radius_m;
            let left_s = self.seconds_until(foreseen.tick) - gap_m / weapon.speed_mps;
            let is_wanted = foreseen.unit != seat
                && scenario.team(foreseen.unit) == scenario.team(seat)
                && is_armoured
                && !world[target].is_cracked
                && gap_m < weapon.range_m
                && (-LATE_S..COUNT_IN_S).contains(&left_s);
            is_wanted.then_some(CountIn { target, left_s })
        })
    }
}

pub fn draw_foresight(scene: &mut Scene, moment: &Moment, seat: Option<UnitId>) {
    if let Some(doom) = moment.doom(seat) {
        mark_doom(scene, moment, doom);
    }
    if let Some(count_in) = seat.and_then(|seat| moment.count_in(seat)) {
        close_ring(scene, moment, count_in);
    }
}

/// Rings close on the spot, and dashes run along the path that the shot will take to it.
fn mark_doom(scene: &mut Scene, moment: &Moment, doom: Doom) {
    let colour = if doom.killer.is_some() { DANGER } else { SAFETY };
    let radius_m = moment.scenario.kind(doom.unit).radius_m * 1.6;
    scene.halo(doom.at, radius_m, 0.14, colour, 0.9);
    scene.halo(
        doom.at,
        radius_m * (1.0 + doom.left_s.fract() * 1.4),
        0.07,
        colour,
        1.0 - doom.left_s.fract(),
    );
    let Some(killer) = doom.killer.filter(|&id| id != doom.unit) else { return };
    let from = moment.world[killer].position;
    let dashes = (from.distance(doom.at) / 12.0).clamp(1.0, 60.0);
    for dash in 0..dashes as u32 {
        let start = (dash as f32 + (scene.seconds * 2.5).rem_euclid(1.0)) / dashes;
        let [a, b] = [start, start + 0.5 / dashes].map(|share| from.lerp(doom.at, share.min(1.0)));
        scene.ray(a, b, 0.35, (DANGER * 1.2).extend(0.8));
    }
}

/// The outer ring meets the inner one at the moment to fire.
fn close_ring(scene: &mut Scene, moment: &Moment, CountIn { target, left_s }: CountIn) {
    let centre = moment.pose(&moment.world[target]).position;
    let radius_m = moment.scenario.kind(target).radius_m * 1.35;
    // The rings stand in front of the target, so that neither it nor its island hides them.
    let (towards_eye, distance_m) = (scene.camera.position - centre).normalize_and_length();
    let scale = (30.0 / distance_m).min(1.0);
    let centre = centre + towards_eye * distance_m * (1.0 - scale);
    let is_now = left_s < LATE_S * 0.5;
    let colour = if is_now { Vec3::ONE } else { BEAT };
    scene.halo(centre, radius_m * scale, if is_now { 0.2 } else { 0.08 }, colour, 1.0);
    let outer_m = radius_m * (1.0 + left_s.max(0.0) * 1.3);
    scene.halo(
        centre,
        outer_m * scale,
        2.4 / outer_m,
        colour,
        ramp(left_s, COUNT_IN_S, COUNT_IN_S - 0.4),
    );
}
