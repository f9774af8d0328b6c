mod autopilots;
mod background;
mod campaign;
mod closeness;
mod coaching;
mod devices;
mod doctrine;
mod drill;
mod exactness;
mod ghosts;
mod ground;
mod hooks;
mod intent;
mod looking_ahead;
mod orders;
mod players;
mod portal_views;
pub mod rift;
mod short_cuts;
mod stored_battles;
mod stored_wins;
mod things;
mod time;
pub mod turns;
mod warps;

use super::*;
use crate::files::mission;
use crate::missions;
use crate::missions::Options;
use crate::sim::{CargoAction, Controls, Pilot, Replay, Take, UnitId};

pub fn sandbox(seed: u64, units: usize, replay: Replay) -> Scenario {
    let options = Options { seed: Some(seed), units: Some(units), replay, terrain: None };
    missions::load(mission::SANDBOX.as_ref(), &options).unwrap()
}

impl Battle {
    /// Applies a command that must be accepted, and finishes its resimulation.
    pub fn obey(&mut self, command: Command) {
        self.apply(command).unwrap();
        self.settle();
    }

    /// Plays on, asking the pilot for each tick's controls.
    pub fn fly(
        &mut self,
        ticks: u32,
        mut pilot: impl FnMut(&Self) -> Option<Controls>,
    ) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..ticks {
            let controls = pilot(self);
            events.extend_from_slice(self.apply(Command::Step(controls)).unwrap());
        }
        events
    }

    /// Each take's unit, first tick and end.
    pub fn spans(&self) -> Vec<(UnitId, u32, u32)> {
        let takes = self.history().tracks.takes().iter();
        takes.map(|take| (take.unit, take.start.0, take.span().end.0)).collect()
    }

    pub fn takes(&self) -> Vec<Arc<Take>> {
        self.history().tracks.takes().iter().map(|stored| stored.to_take()).collect()
    }

    /// Through a save.
    pub fn reopened(&self) -> anyhow::Result<Self> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("battle.overdub");
        self.snapshot().write(&path)?;
        Ok(Self::resume(Snapshot::read(&path)?))
    }

    pub fn watch(&mut self, ticks: u32) -> Vec<Event> {
        self.fly(ticks, |_| None)
    }

    pub fn travel(&mut self, tick: u32, unit: UnitId) {
        self.obey(Command::Travel(Tick(tick), Seat::Vehicle(unit)));
    }
}
