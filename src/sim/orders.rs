//! Orders, and the duties that they leave each vehicle with. Only an autopilot heeds a duty, so a
//! take outranks it for as long as the take lasts.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Scenario, Tick, UnitId, World};
use crate::ground::Passages;

/// A vehicle queues at most this many duties, and ignores further orders.
const MOST_QUEUED: usize = 32;
const PACE_TICKS: u32 = 12;

/// A record on the timeline that gives a task to some vehicles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub tick: Tick,
    /// The vehicles ordered, sorted by id and without repeats.
    pub vehicles: Vec<UnitId>,
    pub task: Task,
    #[serde(rename = "manner")]
    pub style: OrderStyle,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    /// An aircraft keeps clear of the ground there. A submarine sent to sea level dives.
    Move(Vec3),
    Attack(UnitId),
    Escort(UnitId),
    Hold,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct OrderStyle {
    pub formation: Formation,
    /// Fast vehicles slow down for slow ones, so that all arrive at once.
    pub together: bool,
    /// The order follows the vehicles' existing orders instead of replacing them.
    pub queued: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Formation {
    #[default]
    Wedge,
    Line,
    Column,
}

/// One vehicle's share of an order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Duty {
    pub unit: UnitId,
    pub task: Task,
    /// The vehicle's own position at the end of a move or a hold.
    pub spot: Vec3,
    /// The vehicle's offset right of and ahead of the formation's head.
    pub offset: Vec2,
    /// Identifies the group that must arrive together, if any, by the order's tick and its number
    /// within that tick.
    pub party: Option<(Tick, u32)>,
    /// The share of top speed at which the vehicle arrives with its party.
    pub pace: f32,
}

impl Task {
    pub fn unit(self) -> Option<UnitId> {
        match self {
            Self::Attack(id) | Self::Escort(id) => Some(id),
            Self::Move(_) | Self::Hold => None,
        }
    }
}

impl Formation {
    pub fn next(self) -> Self {
        match self {
            Self::Wedge => Self::Line,
            Self::Line => Self::Column,
            Self::Column => Self::Wedge,
        }
    }

    /// The offset of the `rank`th vehicle from the left, in units of the formation's spacing.
    fn offset(self, rank: usize, count: usize) -> Vec2 {
        let right = rank as f32 - (count - 1) as f32 * 0.5;
        match self {
            Self::Wedge => Vec2::new(right, right.abs() * -0.8),
            Self::Line => Vec2::new(right, 0.0),
            Self::Column => Vec2::new(0.0, -(rank as f32)),
        }
    }
}

impl Order {
    pub fn new(tick: Tick, mut vehicles: Vec<UnitId>, task: Task, style: OrderStyle) -> Self {
        vehicles.sort();
        vehicles.dedup();
        Self { tick, vehicles, task, style }
    }

    pub(super) fn give(&self, number: u32, scenario: &Scenario, world: &mut World) {
        let OrderStyle { formation, together, queued } = self.style;
        if !queued {
            world.duties.retain(|duty| self.vehicles.binary_search(&duty.unit).is_err());
        }
        let able = |id: &UnitId| world[*id].is_alive() && world.duties_of(*id).len() < MOST_QUEUED;
        let sets_out =
            |id| world.duties_of(id).last().map_or(world[id].position, |duty| duty.goal(world));
        let mut party: Vec<_> =
            self.vehicles.iter().copied().filter(able).map(|id| (id, sets_out(id))).collect();
        let middle = party.iter().map(|&(_, from)| from).sum::<Vec3>() / party.len().max(1) as f32;
        let goal = if let Task::Move(goal) = self.task { goal } else { middle };
        let ahead = (goal - middle).xz().normalize_or(Vec2::NEG_Y);
        // Each vehicle takes the place nearest its own side, so that no two paths cross.
        let across = if formation == Formation::Column { -ahead } else { ahead.perp() };
        party.sort_by_key(|&(id, from)| (from.xz().dot(across) as i32, id));

        let half = scenario.terrain.half_size();
        let spacing_m =
            scenario.tuning.autopilot.spacing_m * scenario.tuning.tactics.order_spacings;
        for (rank, &(unit, from)) in party.iter().enumerate() {
            let offset = formation.offset(rank, party.len()) * spacing_m;
            let placed =
                (goal.xz() + ahead.perp() * offset.x + ahead * offset.y).clamp(-half, half);
            // A cave may have no room for the formation.
            let placed = Some(placed.extend(goal.y).xzy()).filter(|&at| {
                let ground = scenario.ground(world);
                !ground.is_roofed(goal + Vec3::Y)
                    || ground.in_sight(goal + Vec3::Y * 2.0, at + Vec3::Y * 2.0)
            });
            let spot = if let Task::Move(_) = self.task { placed.unwrap_or(goal) } else { from };
            let party = together.then_some((self.tick, number));
            let at = world.duties.partition_point(|duty| duty.unit <= unit);
            world.duties.insert(at, Duty { unit, task: self.task, spot, offset, party, pace: 1.0 });
        }
    }
}

impl Duty {
    pub fn goal(&self, world: &World) -> Vec3 {
        self.task.unit().map_or(self.spot, |id| world[id].position)
    }

    /// The point nearest to the goal that the vehicle can reach.
    pub(super) fn reachable(&self, scenario: &Scenario, world: &World) -> Vec2 {
        let (ground, at, goal) =
            (scenario.ground(world), world[self.unit].position, self.goal(world));
        let is_indoors = ground.is_roofed(at) || ground.is_roofed(goal);
        let hull = scenario.kind(self.unit).motion.hull().filter(|_| !is_indoors);
        hull.map_or(goal.xz(), |(_, realm)| {
            ground.terrain.nearest_reachable(realm, at.xz(), goal.xz())
        })
    }

    /// The points that the vehicle will pass from `from`, ending at the goal, or `None` if it has no
    /// way there.
    pub fn route(&self, scenario: &Scenario, world: &World, from: Vec3) -> Option<Vec<Vec3>> {
        let (ground, goal) = (scenario.ground(world), self.goal(world));
        let motion = &scenario.kind(self.unit).motion;
        let gait = motion.gait()?;
        if Passages::matter(ground, gait, from, goal) {
            return scenario.survey().passages.route(ground, gait, from, goal);
        }
        let Some((_, realm)) = motion.hull() else { return Some(vec![goal]) };
        let end = ground.terrain.nearest_reachable(realm, from.xz(), goal.xz());
        // An attack needs only to come within range.
        if matches!(self.task, Task::Move(_))
            && end.distance(goal.xz()) > scenario.tuning.tactics.waypoint_m
        {
            return None;
        }
        let corners = ground.terrain.corners(realm, from.xz(), end);
        Some(corners.into_iter().map(|at| ground.open_air(at)).chain([goal]).collect())
    }

    /// The time to reach the goal at top speed. An attacker has arrived once it is in range.
    fn time_left_s(&self, scenario: &Scenario, world: &World) -> f32 {
        let attacks = matches!(self.task, Task::Attack(_));
        let short_m = f32::from(attacks) * scenario.tuning.autopilot.standoff_m * 1.5;
        let left_m = self.reachable(scenario, world).distance(world[self.unit].position.xz());
        (left_m - short_m).max(1.0) / scenario.kind(self.unit).motion.top_speed()
    }
}

impl World {
    /// A unit's queue of duties, with the current one first.
    pub fn duties_of(&self, unit: UnitId) -> &[Duty] {
        let from = self.duties.partition_point(|duty| duty.unit < unit);
        &self.duties[from..self.duties.partition_point(|duty| duty.unit <= unit)]
    }
}

/// Moves each vehicle on from a duty that it has finished. After its last duty, a vehicle holds its
/// position.
pub fn carry_out(scenario: &Scenario, world: &mut World, has_news: bool) {
    let duties = std::mem::take(&mut world.duties);
    let waypoint_m = scenario.tuning.tactics.waypoint_m;
    let mut kept = Vec::with_capacity(duties.len());
    for queue in duties.chunk_by(|a, b| a.unit == b.unit) {
        let (duty, rest, unit) = (queue[0], &queue[1..], &world[queue[0].unit]);
        let is_void =
            duty.task.unit().is_some_and(|id| world[id].is_destroyed() || world[id].gone.is_some());
        let gives_way = || match duty.task {
            Task::Move(_) => {
                duty.reachable(scenario, world).distance(unit.position.xz()) < waypoint_m
            }
            Task::Attack(_) => is_void,
            Task::Escort(_) | Task::Hold => true,
        };
        match rest {
            _ if !unit.is_alive() => {}
            [] if is_void => kept.push(Duty {
                task: Task::Hold,
                spot: unit.position,
                party: None,
                pace: 1.0,
                ..duty
            }),
            [_, ..] if gives_way() => kept.extend_from_slice(rest),
            _ => kept.extend_from_slice(queue),
        }
    }
    if world.tick.0.is_multiple_of(PACE_TICKS) || has_news {
        synchronise_arrivals(scenario, world, &mut kept);
    }
    world.duties = kept;
}

/// Slows each vehicle of a party so that it arrives with the slowest.
fn synchronise_arrivals(scenario: &Scenario, world: &World, duties: &mut [Duty]) {
    let in_hand = duties.chunk_by_mut(|a, b| a.unit == b.unit).map(|queue| &mut queue[0]);
    let timed: Vec<_> = in_hand
        .filter(|duty| duty.party.is_some())
        .map(|duty| (duty.time_left_s(scenario, world), duty))
        .collect();
    let mut longest_s = BTreeMap::<_, f32>::new();
    for (left_s, duty) in &timed {
        let longest_s = longest_s.entry(duty.party).or_default();
        *longest_s = longest_s.max(*left_s);
    }
    for (left_s, duty) in timed {
        duty.pace = left_s / longest_s[&duty.party];
    }
}
