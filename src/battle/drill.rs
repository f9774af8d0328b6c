//! A rehearsal of one situation by the real rules, for the Doctrine screen. Nobody in it dies, the
//! target stays where it is, and the wingman's context is the chosen one whatever happens.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Battle;
use crate::sim::{
    Aim, Context, Controls, DT, Event, Feature, Note, Order, OrderStyle, Parameter, Placement,
    Profile, Scenario, Stepper, Take, TargetKind, Task, Team, ThingKind, ThingPlacement, Tick,
    UnitId, Weight, World, bearing, forward, suits,
};
use crate::timeline::Trace;

/// A longer frame slows the drill down.
const LONGEST_FRAME_S: f32 = 0.25;
/// Open water beside the islet.
const ANCHORAGE: Vec2 = Vec2::new(60.0, 330.0);
/// The leader flies round the islet this far out, at this share of its speed.
const CIRCUIT_M: f32 = 520.0;
const LEADER_PACE: f32 = 0.45;

pub struct Drill {
    /// A battle that only holds the scenario, and is never played.
    pub stage: Battle,
    pub world: World,
    pub before: World,
    pub trace: Trace,
    /// The share of the next tick that has passed.
    pub owed_ticks: f32,
    /// The events of the ticks played in the last frame.
    pub events: Vec<Event>,
    context: Context,
    stepper: Stepper,
}

impl Drill {
    pub const WINGMAN: UnitId = UnitId(0);
    /// The target or, with none, the leader.
    pub const ANCHOR: UnitId = UnitId(1);

    /// Replaces the scenario's units and things with those of the drill.
    pub fn new(mut scenario: Scenario, context: Context) -> Self {
        cast(&mut scenario, &context);
        let world = World::at_start(&scenario);
        Self {
            stage: Battle::new(scenario),
            before: world.clone(),
            world,
            trace: Trace::default(),
            owed_ticks: 0.0,
            events: Vec::new(),
            context,
            stepper: Stepper::default(),
        }
    }

    pub fn scenario(&self) -> &Scenario {
        self.stage.scenario()
    }

    /// Changes the situation and the weights. The wingman flies on from where it is, unless the
    /// kind of target has changed.
    pub fn set<'a>(&mut self, context: Context, weights: impl Iterator<Item = &'a Weight>) {
        let cast_of = |it: &Context| (it.target, bystanders(it), it.carrying);
        if cast_of(&context) != cast_of(&self.context) {
            let mut next = Self::new(self.scenario().clone(), context);
            if context.target == self.context.target {
                for id in [Self::WINGMAN, Self::ANCHOR] {
                    let (unit, old) = (&mut next.world[id], &self.world[id]);
                    unit.position = old.position;
                    unit.velocity = old.velocity;
                    unit.heading = old.heading;
                    unit.controls = old.controls;
                }
                next.before.clone_from(&next.world);
            }
            *self = next;
        }
        self.context = context;
        // The context is baked into the weights, because the world cannot always reproduce it. For
        // example, a wingman that is sent far out has no enemies near.
        let pinned = weights.map(|&Weight { parameter, feature, amount }| Weight {
            parameter,
            feature: Feature::Always,
            amount: amount * context.value(feature),
        });
        let profile = Profile { vehicle: None, for_order: false, weights: pinned.collect() };
        self.world.training.profiles = vec![profile];
    }

    pub fn pass_time(&mut self, seconds: f32) {
        self.events.clear();
        self.owed_ticks += seconds.min(LONGEST_FRAME_S) / DT;
        while self.owed_ticks >= 1.0 {
            self.owed_ticks -= 1.0;
            self.step();
        }
    }

    fn step(&mut self) {
        let Self { stage, world, before, trace, events, context, stepper, .. } = self;
        let (scenario, now) = (stage.scenario(), world.tick);
        before.clone_from(world);
        for unit in &mut world.units {
            unit.health = u16::MAX;
            if scenario.team(unit.id) == Team::Red && !context.under_fire {
                unit.racks.iter_mut().for_each(|rack| rack.hold_until(now + 1));
            }
        }
        let lead = || Take::begin(scenario, world, Self::ANCHOR, circling(world));
        let take = context.target.is_none().then(lead);
        let task = Task::Attack(Self::ANCHOR);
        let order = (context.target.is_some() && now == Tick::START).then(|| {
            Note::Order(Order::new(now, vec![Self::WINGMAN], task, OrderStyle::default()))
        });
        stepper.step(scenario, world, take.as_ref().as_slice(), order.as_ref().as_slice());

        for unit in &mut world.units {
            let lost = if unit.id == Self::WINGMAN { context.damage } else { 0.0 };
            let whole = f32::from(scenario.placement(unit.id).health);
            unit.health = ((whole * (1.0 - lost)).round() as u16).max(1);
        }
        if context.target.is_some() {
            let target = &mut world[Self::ANCHOR];
            target.position = scenario.placement(Self::ANCHOR).position;
            target.velocity = Vec3::ZERO;
            target.acceleration = Vec3::ZERO;
        }
        trace.note(scenario, world, stepper.events(), [world.tick; 2]);
        events.extend_from_slice(stepper.events());
    }

    /// A unit's horizontal distance from the anchor and its height above the ground, in metres.
    pub fn spot_of(&self, id: UnitId) -> Vec2 {
        let at = self.world[id].position;
        let anchor = self.world[Self::ANCHOR].position;
        Vec2::new(at.xz().distance(anchor.xz()), at.y - self.scenario().terrain.surface(at.xz()))
    }

    /// The longest range among the shooter's weapons that suit the target, if any does.
    pub fn reach_m(&self, shooter: UnitId, at: UnitId) -> Option<f32> {
        let weapons = self.scenario().weapons_of(shooter);
        let suitable = weapons.filter(|weapon| suits(self.scenario(), weapon, &self.world[at]));
        suitable.map(|weapon| weapon.range_m).reduce(f32::max)
    }
}

/// The number of enemies besides the target. Being under fire takes at least one armed enemy.
fn bystanders(context: &Context) -> u8 {
    let is_armed = context.target.is_some_and(|kind| kind != TargetKind::Building);
    context.enemies.max(context.under_fire.into()).saturating_sub(is_armed.into())
}

fn circling(world: &World) -> Controls {
    let (outwards, out_m) = world[Drill::ANCHOR].position.xz().normalize_and_length();
    let course = outwards.perp() + outwards * (CIRCUIT_M - out_m) / CIRCUIT_M * 4.0;
    let aim = Aim::from_radians(bearing(course), 0.0);
    Controls { aim, ..Controls::default() }.moving(Vec3::Z * LEADER_PACE)
}

/// Puts the wingman, the anchor and the bystanders on the drill ground, in that order.
fn cast(scenario: &mut Scenario, context: &Context) {
    let Scenario { tuning, terrain, .. } = &*scenario;
    let place = |team, kind: &str, at: Vec2, heading| {
        let id = tuning.kind_named(kind).expect("a built-in kind");
        let row = &tuning.kinds[usize::from(id.0)];
        let up_m = if row.motion.flies() { Parameter::Height.stock(tuning) } else { row.stand_m };
        Placement {
            kind: id,
            team,
            position: at.extend(terrain.surface(at) + up_m).xzy(),
            heading,
            health: row.health,
            weapons: row.weapons.iter().filter_map(|name| tuning.weapon_named(name)).collect(),
            route: vec![at],
            ..Placement::default()
        }
    };
    let anchor = match context.target {
        None => place(Team::Blue, "helicopter", Vec2::NEG_X * CIRCUIT_M, 0.0),
        Some(TargetKind::Aircraft) => place(Team::Red, "helicopter", ANCHORAGE, 3.0),
        Some(TargetKind::Ship) => place(Team::Red, "boat", ANCHORAGE, 1.5),
        Some(TargetKind::Tank) => place(Team::Red, "tank", Vec2::ZERO, 1.5),
        Some(TargetKind::Flak) => place(Team::Red, "turret", Vec2::ZERO, 3.0),
        Some(TargetKind::Building) => place(Team::Red, "radar", Vec2::ZERO, 0.0),
    };
    let at = anchor.position.xz();
    let behind = if context.target.is_some() { Parameter::Range } else { Parameter::Following };
    let mut wingman = place(Team::Blue, "helicopter", at + Vec2::Y * behind.stock(tuning), 0.0);
    if context.target.is_none() {
        // An armed wingman would find itself a target.
        wingman.weapons.clear();
    }
    let bystanders = (0..bystanders(context)).map(|n| {
        let out = forward(f32::from(n) * 0.9 - 1.2);
        let mut bystander = place(Team::Red, "helicopter", at + out * 150.0, 3.0);
        bystander.weapons.truncate(1);
        Placement { leash_m: Some(f32::MAX), ..bystander }
    });
    scenario.units = [wingman, anchor].into_iter().chain(bystanders).collect();
    scenario.survey.take();
    scenario.things = Vec::from_iter(context.carrying.then(|| ThingPlacement {
        name: "load".into(),
        label: "Load".into(),
        sort: ThingKind::Crate,
        at,
        held_by: Some(Drill::WINGMAN),
        opens: None,
        hidden: false,
        traded: false,
        echo_of: None,
    }));
}
