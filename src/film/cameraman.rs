//! Tries many angles on a shot, and keeps the best few.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, Vec3Swizzles};

use super::angle::{Angle, Style};
use super::timing::{Pace, Timing};
use super::track::{Bystanders, Track};
use crate::sim::{Scenario, bearing, forward};
use crate::storybook::{Sphere, is_hidden};
use crate::view::{Camera, Look, figures};

const BEARINGS: usize = 12;
/// These are in radians below the horizon. The steepest is for places where nothing else fits.
const PITCHES: [f32; 5] = [0.04, 0.16, 0.3, 0.55, 1.1];
const TWO_SHOT_TURNS: [f32; 7] = [0.14, 0.28, 0.5, 0.9, PI / 2.0, PI - 0.28, PI - 0.14];
const TWO_SHOT_LENSES_DEG: [f32; 2] = [20.0, 36.0];
/// A camera keeps this far above the land, where rocks and houses stand, and above the waves.
const ABOVE_LAND_M: f32 = 11.0;
const ABOVE_SEA_M: f32 = 3.0;
/// A subject whose radius is this share of half the picture is a tenth of the picture high.
const SMALLEST_RADIUS: f32 = 0.1;
const ROOM_CHECKS: u32 = 30;
const ANGLES_OF_A_STYLE: usize = 2;

pub struct Cameraman<'a> {
    pub scenario: &'a Scenario,
    pub timing: Timing,
    /// The subject comes first.
    pub tracks: &'a [Track],
    pub bystanders: &'a Bystanders,
    pub aspect: f32,
    pub wanted: Style,
    /// The angle of the shot before, from which this one should differ.
    pub last: Option<(Style, Camera)>,
}

impl Cameraman<'_> {
    /// The best comes first, and there is at least one.
    pub fn angles(&self) -> Vec<Angle> {
        let all = [self.tracking_shots(), self.flybys(), self.two_shots()].concat();
        let mut scored: Vec<_> = all.into_iter().map(|it| (self.score(&it), it)).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut kept: Vec<Angle> = Vec::new();
        for (score, angle) in scored {
            let ahead = |angle: &Angle| self.view(angle, 0.5).0.ahead();
            let alike: Vec<_> = kept.iter().filter(|it| it.style() == angle.style()).collect();
            let is_new = alike.len() < ANGLES_OF_A_STYLE
                && alike.iter().all(|other| ahead(other).dot(ahead(&angle)) < 0.3);
            if kept.is_empty() || is_new && score > -50.0 {
                kept.push(angle);
            }
        }
        kept
    }

    fn actors(&self, offset_s: f32) -> Vec<Sphere> {
        self.tracks.iter().map(|track| track.sphere_at(offset_s)).collect()
    }

    /// The camera, the actors and the offset at a point of the shot.
    fn view(&self, angle: &Angle, progress: f32) -> (Camera, Vec<Sphere>, f32) {
        let offset_s = self.timing.offset_at(progress);
        let actors = self.actors(offset_s);
        (angle.camera(&actors, progress, self.aspect), actors, offset_s)
    }

    /// The subject's way from the shot's start to its end.
    fn travel(&self) -> Vec3 {
        let at = |offset_s| self.tracks[0].sphere_at(offset_s).centre;
        at(self.timing.to_s) - at(self.timing.from_s)
    }

    fn tracking_shots(&self) -> Vec<Angle> {
        let radii = if self.timing.pace == Pace::Rewind { 7.5 } else { 5.2 };
        let mut angles = Vec::new();
        for step in 0..BEARINGS {
            let yaw = bearing(self.travel().xz()) + step as f32 * TAU / BEARINGS as f32;
            let swing = if step < BEARINGS / 2 { -0.6 } else { 0.6 };
            let angle =
                |pitch: f32| Angle::Tracking { look: Look { yaw, pitch: -pitch }, swing, radii };
            angles.extend(PITCHES.map(angle));
        }
        angles
    }

    fn flybys(&self) -> Vec<Angle> {
        let Sphere { centre, radius_m } = self.tracks[0].sphere_at(self.timing.offset_at(0.6));
        if self.travel().length() < radius_m * 5.0 || self.timing.pace == Pace::Rewind {
            return Vec::new();
        }
        let aside = forward(bearing(self.travel().xz())).perp().extend(0.0).xzy();
        let mut angles = Vec::new();
        for side in [-4.0, 4.0] {
            let position = |up: f32| centre + (aside * side + Vec3::Y * up) * radius_m;
            angles.extend([-0.5, 0.6, 2.0].map(|up| Angle::Flyby { position: position(up) }));
        }
        angles
    }

    fn two_shots(&self) -> Vec<Angle> {
        let [subject, other, ..] = self.actors(0.0)[..] else { return Vec::new() };
        let along = bearing((other.centre - subject.centre).xz());
        let mut angles = Vec::new();
        for turn in TWO_SHOT_TURNS.into_iter().flat_map(|turn| [turn, -turn]) {
            for pitch in &PITCHES[..4] {
                // Along the line between the actors, a wide swing would lose one of them.
                let swing = 0.1 * turn.signum() + 0.3 * turn.sin();
                let look = Look { yaw: along + turn, pitch: -pitch };
                let angle = |field_of_view_deg| Angle::TwoShot { look, swing, field_of_view_deg };
                angles.extend(TWO_SHOT_LENSES_DEG.map(angle));
            }
        }
        angles
    }

    /// Higher is better. An angle that collides with anything scores under -100.
    fn score(&self, angle: &Angle) -> f32 {
        let collisions = (0..=ROOM_CHECKS).filter(|&step| {
            let (camera, _, offset_s) = self.view(angle, step as f32 / ROOM_CHECKS as f32);
            !self.has_room(camera.position, offset_s)
        });
        match collisions.count() {
            0 => {}
            count => return -100.0 - count as f32,
        }
        let key = self.timing.progress_at_key();
        let samples = [key, key, key, 0.0, 0.25, 0.5, 0.75, 1.0];
        let picture = samples.map(|it| self.picture(angle, it)).iter().sum::<f32>() / 8.0;
        let (opening, ..) = self.view(angle, 0.0);
        let sameness = self.last.map_or(0.0, |(style, last)| {
            // A cut to nearly the same view looks like a stumble.
            let is_a_jump_cut = last.ahead().dot(opening.ahead()) > 0.85
                && last.position.distance(opening.position) < 80.0;
            f32::from(style == angle.style()) * 0.35 + f32::from(is_a_jump_cut) * 1.2
        });
        picture + f32::from(angle.style() == self.wanted) * 0.9 - sameness
    }

    /// How good one frame is: large actors that can be seen, in sunlight, before a horizon.
    fn picture(&self, angle: &Angle, progress: f32) -> f32 {
        let (camera, actors, offset_s) = self.view(angle, progress);
        let size_of = |place: usize| {
            let (middle, radius) = actors[place].seen_by(&camera);
            let is_framed = camera.local(actors[place].centre).z < 0.0
                && middle.x.abs() < self.aspect * 0.92
                && middle.y.abs() < 0.9;
            let is_seen = is_framed && !self.is_blocked(camera.position, place, offset_s);
            if is_seen { radius } else { 0.0 }
        };
        let subject = match size_of(0) {
            0.0 => -12.0,
            radius if radius < SMALLEST_RADIUS * 1.5 => -6.0 + radius * 20.0,
            radius => (radius.min(0.35) / 0.35).ln(),
        };
        let others = (1..actors.len()).map(|place| (size_of(place) / SMALLEST_RADIUS).min(1.3));
        let company = others.sum::<f32>() / (actors.len() - 1).max(1) as f32;
        let sunlit = -camera.ahead().dot(figures::sun(self.scenario));
        let steepness = (-camera.ahead().y - 0.12).abs();
        subject + company * 1.2 + sunlit * 0.4 - steepness * 1.8
    }

    fn is_blocked(&self, eye: Vec3, place: usize, offset_s: f32) -> bool {
        let track = &self.tracks[place];
        let actor = track.sphere_at(offset_s);
        let line = actor.centre - eye;
        let is_in_the_way = |&(id, other): &(_, Sphere)| {
            let share = (other.centre - eye).dot(line) / line.length_squared();
            id != track.unit
                && (0.0..0.95).contains(&share)
                && (eye + line * share).distance(other.centre) < other.radius_m
        };
        // The sea's surface hides what is well beyond it, from either side.
        let is_across = if eye.y < 0.0 { actor.centre.y > -1.0 } else { actor.centre.y < -4.0 };
        is_across
            || self.bystanders.at(offset_s).iter().any(is_in_the_way)
            || is_hidden(self.scenario, self.timing.tick_after(offset_s).0, eye, actor)
    }

    fn has_room(&self, eye: Vec3, offset_s: f32) -> bool {
        let ground = self.scenario.unbroken_ground();
        let ground_m = ground.floor(eye);
        let lowest_in_air_m = if ground_m > 0.0 { ground_m + ABOVE_LAND_M } else { ABOVE_SEA_M };
        let is_clear = |(_, other): &(_, Sphere)| other.centre.distance(eye) > other.radius_m * 2.0;
        (eye.y > lowest_in_air_m || (ground_m + 3.0..-2.0).contains(&eye.y))
            && ground.distance_to_obstacle(eye) > ABOVE_SEA_M
            && self.bystanders.at(offset_s).iter().all(is_clear)
    }
}
