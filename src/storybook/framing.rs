//! Finds where to stand so that every actor of a picture can be made out, and which poses to show.
//!
//! A few hundred bearings, heights and lenses are each fitted round the actors and scored.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::scout::{Prop, Trail};
use crate::sim::{EventKind, Scenario, Tick, UnitId, clouds, forward};
use crate::view::exposure::{self, Subject};
use crate::view::{Camera, Lens, Look};

const BEARINGS: usize = 24;
/// Downwards, in radians.
const PITCHES: [f32; 7] = [-0.04, 0.07, 0.13, 0.2, 0.35, 0.6, 1.35];
const LENSES_DEG: [f32; 3] = [15.0, 24.0, 38.0];
const MOST_POSES: usize = 4;
/// How much of a trail is shown, in its vehicle's radii.
const TRAIL_RADII: f32 = 22.0;
/// A figure's radius, in half heights of the picture: what is aimed for, and the most.
const LEGIBLE: f32 = 0.155;
const LARGEST: f32 = 0.3;
/// Like any illustrator's, a distant vehicle is drawn larger than life.
const MOST_SCALE: f32 = 3.0;
const MOST_THING_SCALE: f32 = 4.0;
const MOST_WRECK_SCALE: f32 = 2.0;
/// Over the tops of the trees.
const CLEARANCE_M: f32 = 22.0;

/// One figure of a picture.
pub struct Exposure {
    pub unit: UnitId,
    pub tick: Tick,
    pub subject: Subject,
    pub scale: f32,
    /// As large as it is drawn.
    pub ball: Ball,
    /// How many of the same actor's figures come after it.
    pub age: usize,
}

pub struct Shot {
    pub camera: Camera,
    pub yaw: f32,
    /// In the order in which they are laid down.
    pub exposures: Vec<Exposure>,
}

#[derive(Clone, Copy)]
pub struct Ball {
    pub centre: Vec3,
    pub radius_m: f32,
}

impl Ball {
    /// Its middle and radius in the picture, in half heights.
    pub fn seen_by(&self, camera: &Camera) -> (Vec2, f32) {
        let local = camera.local(self.centre);
        let half_height_m = (-local.z).max(1.0) * camera.half_height();
        (local.xy() / half_height_m, self.radius_m / half_height_m)
    }

    /// From 0 when they are apart to 1 when one is on the other's middle.
    fn overlap(&self, other: &Self, camera: &Camera) -> f32 {
        let ((a, a_radius), (b, b_radius)) = (self.seen_by(camera), other.seen_by(camera));
        (1.0 - a.distance(b) / (a_radius + b_radius)).max(0.0)
    }
}

/// Everything that could be shown of one actor, newest first.
struct Part {
    unit: UnitId,
    choices: Vec<(Tick, Subject, Ball)>,
    most_scale: f32,
}

impl Part {
    fn of(scenario: &Scenario, trail: &Trail) -> Self {
        let kind = scenario.kind(trail.unit);
        let wreck = trail.death.and_then(|death| {
            let EventKind::Destroyed { at, velocity, .. } = death.what else { return None };
            let ball = Ball { centre: at + velocity * 0.25, radius_m: kind.radius_m * 1.7 };
            Some((death.tick, Subject::Wreck(death), ball))
        });
        let poses = trail.poses.iter().rev().map(|(tick, unit)| {
            let subject = Subject::Unit(Box::new(unit.clone()), *tick);
            (*tick, subject, Ball { centre: unit.position, radius_m: kind.radius_m * 1.2 })
        });
        let mut choices: Vec<_> = wreck.into_iter().chain(poses).collect();
        let reach_m = if kind.is_vehicle() { kind.radius_m * TRAIL_RADII } else { 0.0 };
        let last = choices.first().map_or(Vec3::ZERO, |choice| choice.2.centre);
        let near = choices.iter().take_while(|choice| choice.2.centre.distance(last) < reach_m);
        choices.truncate(near.count().max(1));
        Self {
            unit: trail.unit,
            choices,
            most_scale: if kind.is_vehicle() { MOST_SCALE } else { 1.0 },
        }
    }

    fn of_prop(Prop { thing, at, cast, .. }: Prop) -> Self {
        let ball = Ball { centre: at, radius_m: exposure::THING_RADIUS_M * 1.5 };
        Self {
            unit: cast.lead,
            choices: vec![(cast.tick, Subject::Thing(thing, at), ball)],
            most_scale: MOST_THING_SCALE,
        }
    }

    fn scale(&self, camera: &Camera) -> f32 {
        let mut whole = self.choices.iter().filter(|choice| !matches!(choice.1, Subject::Wreck(_)));
        let radius = whole.next().map(|choice| choice.2.seen_by(camera).1);
        radius.map_or(1.0, |radius| (LEGIBLE / radius).clamp(1.0, self.most_scale))
    }
}

/// A choice of a part, as large as it is drawn.
struct Pick {
    part: usize,
    choice: usize,
    age: usize,
    scale: f32,
    ball: Ball,
}

/// `fallback` is looked at if there are no actors.
pub fn frame(
    scenario: &Scenario,
    trails: &[Trail],
    prop: Option<Prop>,
    fallback: Vec3,
    tick: Tick,
    aspect: f32,
) -> Shot {
    let parts: Vec<Part> = trails
        .iter()
        .map(|trail| Part::of(scenario, trail))
        .chain(prop.map(Part::of_prop))
        .collect();
    let mut balls: Vec<Ball> =
        parts.iter().flat_map(|part| &part.choices).map(|choice| choice.2).collect();
    if let Some(gate) = prop.and_then(|prop| prop.gate) {
        let radius_m = scenario.kind(gate).radius_m;
        balls.extend(
            scenario.span(gate).map(|end| Ball { centre: end.extend(radius_m).xzy(), radius_m }),
        );
    }
    if balls.is_empty() {
        balls.push(Ball { centre: fallback, radius_m: 30.0 });
    }
    let judge = Judge { scenario, parts: &parts, tick, aspect };
    let looks = (0..BEARINGS).flat_map(|n| {
        PITCHES.map(|pitch| Look { yaw: n as f32 * TAU / BEARINGS as f32, pitch: -pitch })
    });
    let views =
        looks.flat_map(|look| LENSES_DEG.map(|lens| (look, fit(&balls, look, lens, aspect))));
    let scored = views.map(|(look, camera)| (judge.score(&camera, look), look, camera));
    let (_, look, mut camera) =
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are bearings");
    if !judge.has_room(camera.position) {
        camera.position.y = scenario.terrain.surface(camera.position.xz()) + CLEARANCE_M;
    }

    let mut picks = judge.picks(&camera);
    let depth_m = |pick: &Pick| -camera.local(pick.ball.centre).z;
    picks.sort_by(|a, b| b.age.cmp(&a.age).then(depth_m(b).total_cmp(&depth_m(a))));
    let exposures = picks.into_iter().map(|Pick { part, choice, age, scale, ball }| {
        let (tick, subject, _) = parts[part].choices[choice].clone();
        Exposure { unit: parts[part].unit, tick, subject, scale, ball, age }
    });
    Shot { camera, yaw: look.yaw, exposures: exposures.collect() }
}

/// The nearest camera that looks this way and has every ball in its picture, with a margin.
fn fit(balls: &[Ball], look: Look, field_of_view_deg: f32, aspect: f32) -> Camera {
    let (rotation, lens) = (look.rotation(), Lens { field_of_view_deg, ..Lens::default() });
    let half_height = Camera { lens, ..Camera::default() }.half_height();
    let furthest = |reach: &dyn Fn(Vec3, f32) -> f32| {
        let reaches =
            balls.iter().map(|ball| reach(rotation.inverse() * ball.centre, ball.radius_m));
        reaches.fold(f32::MIN, f32::max)
    };
    // Two opposite sides of the view are slid in until they touch, and the eye is where they meet.
    let along = |axis: usize, slope: f32| {
        let [high, low] = [1.0, -1.0]
            .map(|side| furthest(&|at, radius_m| side * at[axis] + radius_m + slope * at.z));
        ((high - low) / 2.0, (high + low) / (2.0 * slope))
    };
    let ((x, back_x), (y, back_y)) =
        (along(0, half_height * (aspect - 0.3)), along(1, half_height * 0.66));
    let not_too_close = furthest(&|at, radius_m| at.z + radius_m / (LARGEST * half_height));
    let position = rotation * Vec3::new(x, y, back_x.max(back_y).max(not_too_close));
    Camera { position, rotation, lens }
}

struct Judge<'a> {
    scenario: &'a Scenario,
    parts: &'a [Part],
    tick: Tick,
    aspect: f32,
}

impl Judge<'_> {
    /// Every actor's last pose, and then earlier ones wherever there is room for them.
    fn picks(&self, camera: &Camera) -> Vec<Pick> {
        let pick = |part: usize, choice: usize, age: usize, scale: f32| {
            let (_, subject, ball) = &self.parts[part].choices[choice];
            let scale = if matches!(subject, Subject::Wreck(_)) {
                scale.min(MOST_WRECK_SCALE)
            } else {
                scale
            };
            Pick {
                part,
                choice,
                age,
                scale,
                ball: Ball { radius_m: ball.radius_m * scale, ..*ball },
            }
        };
        let scales: Vec<f32> = self.parts.iter().map(|part| part.scale(camera)).collect();
        let mut picks: Vec<Pick> =
            (0..self.parts.len()).map(|n| pick(n, 0, 0, scales[n])).collect();
        for (n, part) in self.parts.iter().enumerate() {
            let mut age = 1;
            for choice in 1..part.choices.len() {
                let next = pick(n, choice, age, scales[n]);
                if age < MOST_POSES
                    && picks.iter().all(|pick| pick.ball.overlap(&next.ball, camera) == 0.0)
                {
                    picks.push(next);
                    age += 1;
                }
            }
        }
        picks
    }

    fn has_room(&self, eye: Vec3) -> bool {
        let ground_m = self.scenario.terrain.height(eye.xz());
        let is_over = eye.y > if ground_m > 0.0 { ground_m + CLEARANCE_M } else { 6.0 };
        is_over || (ground_m + 3.0..-2.0).contains(&eye.y)
    }

    fn score(&self, camera: &Camera, look: Look) -> f32 {
        let (eye, picks) = (camera.position, self.picks(camera));
        let last = &picks[..self.parts.len()];
        let sizes = last.iter().map(|pick| {
            // True size counts too, or every picture would be taken from afar.
            let radius = pick.ball.seen_by(camera).1;
            radius.min(LEGIBLE * 1.3).ln() - pick.scale.ln() * 0.45
        });
        let crowding = (last.iter().enumerate())
            .flat_map(|(n, a)| last[..n].iter().map(move |b| (a, b)))
            .map(|(a, b)| {
                Ball { radius_m: a.ball.radius_m * 1.8, ..a.ball }.overlap(&b.ball, camera)
            });
        let hidden = picks.iter().filter(|pick| self.is_hidden(eye, pick.ball));
        let poses = (0..self.parts.len())
            .map(|part| (picks.iter().filter(|pick| pick.part == part).count() as f32).ln());
        // A vehicle is known by its profile.
        let profiles = last.iter().map(|pick| match &self.parts[pick.part].choices[0].1 {
            Subject::Unit(unit, _) => forward(unit.heading)
                .perp_dot((unit.position - eye).xz().normalize_or_zero())
                .abs()
                .min(0.7),
            _ => 0.0,
        });
        let setting =
            if camera.is_submerged() { self.depths(eye, last) } else { self.scenery(camera, look) };
        sizes.sum::<f32>() * 1.3 + poses.sum::<f32>() * 0.9 + profiles.sum::<f32>() * 0.9 + setting
            - crowding.sum::<f32>() * 6.0
            - hidden.map(|pick| if pick.age == 0 { 20.0 } else { 3.0 }).sum::<f32>()
            - f32::from(!self.has_room(eye)) * 100.0
    }

    fn is_hidden(&self, eye: Vec3, Ball { centre, radius_m }: Ball) -> bool {
        let terrain = &self.scenario.terrain;
        let is_blocked =
            |at: Vec3| !terrain.in_sight(eye, at.with_y(at.y.max(terrain.height(at.xz()) + 1.5)));
        let aside = (centre - eye).cross(Vec3::Y).normalize_or_zero() * radius_m * 0.6;
        [centre, centre + aside, centre - aside].into_iter().any(is_blocked)
            || clouds::between(self.scenario.seed, self.tick, eye, centre)
    }

    /// Under water is the place for what is all under water, and near enough to see.
    fn depths(&self, eye: Vec3, last: &[Pick]) -> f32 {
        let worth = |pick: &Pick| match pick.ball.centre {
            centre if centre.y > -3.0 => -30.0,
            centre => -centre.distance(eye) / 90.0,
        };
        if last.is_empty() { -30.0 } else { 5.0 + last.iter().map(worth).sum::<f32>() }
    }

    /// Best with the sun behind, a strip of sky, and some land but none of it in the way.
    fn scenery(&self, camera: &Camera, look: Look) -> f32 {
        let (eye, terrain) = (camera.position, &self.scenario.terrain);
        let spots =
            [-0.7, 0.0, 0.7].into_iter().flat_map(|x| [-0.7, -0.1, 0.45].map(|y| Vec2::new(x, y)));
        let (mut land, mut in_the_way) = (0.0f32, 0.0);
        for spot in spots {
            let slope = spot * Vec2::new(self.aspect, 1.0) * camera.half_height();
            let end = eye + camera.rotation * slope.extend(-1.0) * 2500.0;
            let met =
                terrain.cast(eye, end).map(|share| eye.lerp(end, share)).filter(|at| at.y > 0.0);
            land += f32::from(met.is_some());
            in_the_way += f32::from(met.is_some_and(|at| at.distance(eye) < 90.0));
        }
        // Where the horizon lies, in half heights above the middle.
        let horizon = (-look.pitch).tan() / camera.half_height();
        let sunlit = -look.direction().dot(exposure::sun(self.scenario));
        land.min(4.0) * 0.25 - in_the_way * 0.4 - (horizon - 0.5).abs().min(1.0) * 1.2
            + look.pitch * 0.6
            + sunlit * 0.35
    }
}
