//! A battle played a tick at a time, for tests that meddle between ticks.

use super::*;

pub struct Run {
    pub scenario: Scenario,
    pub world: World,
    pub events: Vec<Event>,
    /// What the first unit's pilot is doing. The others are on autopilot.
    pub controls: Controls,
    take: Option<Take>,
}

pub const PILOT: UnitId = UnitId(0);

impl Run {
    pub fn of(Arena { scenario }: Arena) -> Self {
        let world = World::at_start(&scenario);
        Self { scenario, world, events: Vec::new(), controls: Controls::default(), take: None }
    }

    fn step(&mut self, cargo_action: Option<CargoAction>) {
        let Self { scenario, world, controls, take, events } = self;
        if let Some(take) = take.as_mut() {
            take.record(scenario, world, *controls);
        }
        let take = take.get_or_insert_with(|| Take::begin(scenario, world, PILOT, *controls));
        if let Some(cargo_action) = cargo_action {
            take.note_cargo_action(world, cargo_action);
        }
        let mut stepper = Stepper::default();
        stepper.step(scenario, world, &[take], &[]);
        events.extend_from_slice(stepper.events());
    }

    pub fn wait(&mut self, seconds: f32) {
        for _ in 0..ticks(seconds) {
            self.step(None);
        }
    }

    pub fn handle(&mut self, thing: ThingId, verb: CargoVerb) -> Result<(), CargoRefusal> {
        let cargo_action = CargoAction { thing, verb };
        cargo_action
            .check(&self.scenario, &self.world, PILOT)
            .map(|()| self.step(Some(cargo_action)))
    }

    pub fn hurt(&mut self, id: UnitId, amount: u16) {
        let now = self.world.tick;
        damage::deal(&mut self.world[id], amount, PILOT, now, &mut self.events);
    }

    pub fn destroy(&mut self, id: UnitId) {
        self.hurt(id, u16::MAX);
    }
}
