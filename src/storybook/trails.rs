//! Samples where a panel's actors were in the seconds that lead up to its moment.

use glam::Vec3;

use super::highlights::Focus;
use crate::battle::{Battle, Command};
use crate::sim::{
    Event, EventKind, Scenario, TICKS_PER_SECOND, Thing, ThingId, Tick, Unit, UnitId, Whereabouts,
    World,
};

const LEAD_UP_TICKS: u32 = 6 * TICKS_PER_SECOND;
const SAMPLE_TICKS: u32 = 6;
/// A picture is taken this long after its event, when a fireball is at its fullest.
const AFTERMATH_TICKS: u32 = 20;
/// A gate needs longer before it can be seen to open.
const GATE_OPENING_TICKS: u32 = 90;
/// A key is shown this far over its gate.
const KEY_HEIGHT_M: f32 = 12.0;
/// Smoke and wakes are drawn from this much of the trace of recent events.
const TRACED_TICKS: u32 = 5 * TICKS_PER_SECOND + 30;
/// When nothing is happening, vehicles this near to the lead are actors too.
const COMPANY_M: f32 = 130.0;
const MOST_COMPANY: usize = 2;
/// A shooter is left out if it is further than this from its victim, as both would be too small.
const MOST_APART_M: f32 = 750.0;

/// Where one actor went.
pub struct Trail {
    pub unit: UnitId,
    /// The oldest comes first.
    pub poses: Vec<(Tick, Unit)>,
    pub death: Option<Event>,
}

/// A thing that a panel is about, and where it is shown.
#[derive(Clone, Copy)]
pub struct ShownThing {
    pub id: ThingId,
    pub at: Vec3,
    /// The gate that it opens in this panel.
    pub gate: Option<UnitId>,
    /// Who handles it, and when.
    pub focus: Focus,
}

/// All that is needed to frame a panel and paint it.
pub struct PanelContents {
    pub focus: Focus,
    pub trails: Vec<Trail>,
    pub thing: Option<ShownThing>,
    /// The world at the tick of the picture, without the actors.
    pub backdrop: World,
}

pub struct TrailSampler {
    focus: Focus,
    picture_tick: Tick,
    state: State,
    /// The ticks that have yet to be sampled, the latest first.
    ticks: Vec<Tick>,
    trails: Vec<Trail>,
}

enum State {
    ChoosingActors,
    Sampling,
    FillingTrace { ticks_left: u32 },
}

impl TrailSampler {
    pub fn new(battle: &mut Battle, focus: Focus) -> Self {
        let delay = match focus.event.map(|event| event.what) {
            Some(EventKind::Passed { to: Whereabouts::Used, .. }) => GATE_OPENING_TICKS,
            // The vehicle has vanished one tick after these events.
            Some(EventKind::Departed { .. } | EventKind::Paradox { .. }) => 0,
            Some(_) => AFTERMATH_TICKS,
            None => 0,
        };
        let picture_tick = focus.tick + delay;
        let last = picture_tick.min(battle.present());
        let first = (picture_tick - LEAD_UP_TICKS).max(battle.scenario().opening).min(last);
        let ticks = (first.0..=last.0).rev().step_by(SAMPLE_TICKS as usize).map(Tick).collect();
        preview(battle, focus.tick);
        Self { focus, picture_tick, state: State::ChoosingActors, ticks, trails: Vec::new() }
    }

    /// Resimulates one tick at most, and returns the result once there is one. The battle is then
    /// left previewing the tick of the picture.
    pub fn work(&mut self, battle: &mut Battle) -> Option<PanelContents> {
        if battle.work() {
            return None;
        }
        match &mut self.state {
            State::ChoosingActors => {
                for unit in actors(battle, self.focus) {
                    self.trails.push(Trail { unit, poses: Vec::new(), death: None });
                }
                self.preview_next_sample(battle);
            }
            State::Sampling => {
                for trail in &mut self.trails {
                    trail.sample(battle.shown());
                }
                self.preview_next_sample(battle);
            }
            State::FillingTrace { ticks_left } => {
                if *ticks_left == 0 || !battle.prepare_picture() {
                    return Some(self.finish(battle));
                }
                *ticks_left -= 1;
            }
        }
        None
    }

    fn preview_next_sample(&mut self, battle: &mut Battle) {
        match self.ticks.pop() {
            Some(tick) => {
                preview(battle, tick);
                self.state = State::Sampling;
            }
            None => self.state = State::FillingTrace { ticks_left: TRACED_TICKS },
        }
    }

    fn finish(&mut self, battle: &Battle) -> PanelContents {
        let mut trails = std::mem::take(&mut self.trails);
        let mut backdrop = battle.shown().clone();
        // The world shown may be earlier, if the past is anchored or the battle stops short.
        backdrop.tick = self.picture_tick;
        let events = battle.journal().during(self.focus.tick..self.picture_tick);
        for trail in &mut trails {
            trail.death = events.iter().find(|event| event.destroys(trail.unit)).copied();
            let unit = &mut backdrop[trail.unit];
            if trail.death.is_none() && !unit.is_alive() {
                // This shooter was destroyed before its shot landed, so it is left out.
                trail.poses.clear();
                continue;
            }
            // The view draws a building's ruin from the tick at which it was last hurt.
            unit.hurt = trail.death.as_ref().and_then(Focus::of_death).map(|it| (it.tick, it.lead));
            unit.health = 0;
        }
        trails.retain(|trail| trail.death.is_some() || !trail.poses.is_empty());
        let thing = ShownThing::take_from(&mut backdrop, battle.scenario(), self.focus);
        PanelContents { focus: self.focus, trails, thing, backdrop }
    }
}

fn preview(battle: &mut Battle, tick: Tick) {
    battle.apply(Command::Preview(tick.min(battle.present()))).ok();
}

/// The units to draw as figures. The battle must be showing the focus's tick.
fn actors(battle: &Battle, focus: Focus) -> Vec<UnitId> {
    let world = battle.shown();
    let lead = focus.lead;
    let from_lead_m = |at: Vec3| at.distance(world[lead].position);
    match focus.event.map(|event| event.what) {
        Some(EventKind::Destroyed { target, at, .. }) => {
            let shows_shooter = target != lead && from_lead_m(at) < MOST_APART_M;
            if shows_shooter { vec![lead, target] } else { vec![target] }
        }
        Some(EventKind::Passed { from: Some(giver), .. }) if giver != lead => vec![lead, giver],
        Some(EventKind::Passed { .. }) => vec![lead],
        _ => {
            let is_company = |unit: &&Unit| {
                unit.id != lead
                    && from_lead_m(unit.position) < COMPANY_M
                    && battle.scenario().kind(unit.id).is_vehicle()
            };
            let mut company: Vec<&Unit> = world.living().filter(is_company).collect();
            company.sort_by(|a, b| from_lead_m(a.position).total_cmp(&from_lead_m(b.position)));
            let nearest = company.iter().take(MOST_COMPANY).map(|unit| unit.id);
            std::iter::once(lead).chain(nearest).collect()
        }
    }
}

impl ShownThing {
    /// Also hides the thing in the backdrop, because a figure will take its place.
    fn take_from(backdrop: &mut World, scenario: &Scenario, focus: Focus) -> Option<Self> {
        let EventKind::Passed { thing: id, to, at, .. } = focus.event?.what else { return None };
        if let Some(gate) = scenario.thing(id).opens.filter(|_| to == Whereabouts::Used) {
            let [tower, end] = scenario.span(gate);
            let middle = tower.midpoint(end);
            let at = scenario.unbroken_ground().open_air(middle) + Vec3::Y * KEY_HEIGHT_M;
            return Some(Self { id, at, gate: Some(gate), focus });
        }
        let far_underground = at.with_y(f32::from(i16::MIN));
        backdrop.things[id.slot()] = Thing { position: far_underground, ..Thing::default() };
        Some(Self { id, at, gate: None, focus })
    }
}

impl Trail {
    fn sample(&mut self, world: &World) {
        let unit = &world[self.unit];
        // In an anchored past, several previews in a row show the same world.
        let is_new = self.poses.last().is_none_or(|&(tick, _)| tick < world.tick);
        if unit.is_alive() && is_new {
            self.poses.push((world.tick, unit.clone()));
        }
    }
}
