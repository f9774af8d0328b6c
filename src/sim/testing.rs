//! Tiny scenarios for tests.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Aim, Controls, Event, Placement, Scenario, Stepper, Take, Team, ThingId, ThingKind,
    ThingPlacement, Tuning, UnitId, World,
};
use crate::terrain::Terrain;

/// A battle on a map of 2 km square, built one unit at a time.
pub struct Arena {
    pub scenario: Scenario,
}

impl Arena {
    pub fn at_sea() -> Self {
        Self::on(|_| -30.0)
    }

    pub fn on(height: impl Fn(Vec2) -> f32) -> Self {
        let tuning: Tuning = toml::from_str(include_str!("../../assets/tuning.toml")).unwrap();
        Self { scenario: Scenario::empty(Terrain::shaped(height), tuning) }
    }

    /// An unarmed unit facing north, which holds its place. Only a helicopter's height or a
    /// submarine's depth is used.
    pub fn add(&mut self, team: Team, kind: &str, at: [f32; 3]) -> UnitId {
        let Scenario { tuning, terrain, units, .. } = &mut self.scenario;
        let id = tuning.kind_named(kind).unwrap();
        let mut position = Vec3::from(at);
        let row = &tuning.kinds[usize::from(id.0)];
        if !(row.motion.flies() || position.y < 0.0) {
            position.y = terrain.surface(position.xz()) + row.stand_m;
        }
        let name = format!("{}-{}", team.name(), units.len());
        units.push(Placement {
            label: name.clone(),
            name,
            kind: id,
            team,
            position,
            heading: 0.0,
            health: row.health,
            weapons: Default::default(),
            route: vec![position.xz()],
            ..Placement::default()
        });
        UnitId(units.len() as u16 - 1)
    }

    pub fn add_armed(&mut self, team: Team, kind: &str, at: [f32; 3], weapon: &str) -> UnitId {
        let id = self.add(team, kind, at);
        let weapon = self.scenario.tuning.weapon_named(weapon).unwrap();
        self.edit(id).weapons.push(weapon);
        id
    }

    /// A loose thing, in plain sight.
    pub fn lay(&mut self, sort: ThingKind, at: [f32; 2]) -> ThingId {
        let things = &mut self.scenario.things;
        let name = format!("{}-{}", sort.name(), things.len());
        things.push(ThingPlacement {
            label: name.clone(),
            name,
            sort,
            at: at.into(),
            held_by: None,
            opens: None,
            hidden: false,
            traded: false,
            echo_of: None,
        });
        ThingId(things.len() as u8 - 1)
    }

    pub fn load(&mut self, holder: UnitId, sort: ThingKind) -> ThingId {
        let id = self.lay(sort, self.scenario.placement(holder).position.xz().into());
        self.scenario.things[id.slot()].held_by = Some(holder);
        id
    }

    pub fn edit(&mut self, id: UnitId) -> &mut Placement {
        &mut self.scenario.units[id.slot()]
    }

    /// Plays from the start with some units piloted, oldest take first.
    pub fn play(
        &self,
        ticks: u32,
        piloted: &[UnitId],
        mut pilot: impl FnMut(&World, UnitId) -> Controls,
    ) -> (World, Vec<Event>) {
        let scenario = &self.scenario;
        let mut world = World::at_start(scenario);
        let mut stepper = Stepper::default();
        let (mut takes, mut events) = (Vec::<Take>::new(), Vec::new());
        for _ in 0..ticks {
            for (n, &id) in piloted.iter().enumerate() {
                let controls = pilot(&world, id);
                match takes.get_mut(n) {
                    Some(take) => take.record(scenario, &world, controls),
                    None => takes.push(Take::begin(scenario, &world, id, controls)),
                }
            }
            stepper.step(scenario, &mut world, &takes.iter().collect::<Vec<_>>(), &[]);
            events.extend_from_slice(stepper.events());
        }
        (world, events)
    }

    pub fn hands_off(&self, ticks: u32) -> (World, Vec<Event>) {
        self.play(ticks, &[], |_, _| Controls::default())
    }
}

/// Controls that fire from one unit straight at where another is.
pub fn shooting_at(world: &World, from: UnitId, at: UnitId) -> Controls {
    let aim = Aim::along(world[at].position - world[from].position);
    Controls { aim, fire: true, ..Controls::default() }
}

pub fn moving(right: f32, up: f32, forward: f32) -> Controls {
    Controls::default().moving(Vec3::new(right, up, forward))
}
