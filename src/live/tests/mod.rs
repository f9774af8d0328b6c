mod admission;
mod duels;
mod mishaps;
mod together;
pub mod wire;

use wire::Wire;

use super::*;
use crate::battle::Command;
use crate::sim::testing::{Arena, moving};
use crate::sim::{Controls, DT, Stepper, Team, UnitId, World};

/// About 150 ms.
const DELAY_FRAMES: u32 = 9;
/// More frames than any answer needs, even one from a worker on a busy machine.
const PATIENCE_FRAMES: u32 = 200_000;

pub struct Machine {
    pub battle: Battle,
    pub live: Live,
}

/// Players at machines of their own, of which the first is the host's.
pub struct Room {
    pub wire: Wire,
    pub machines: Vec<Machine>,
}

pub fn profile(name: &str) -> Profile {
    Profile { name: name.into(), delivery: Delivery::Smooth }
}

/// Four helicopters that stay where they are.
pub fn squadron(prepare: impl FnOnce(&mut Arena)) -> Battle {
    let mut arena = Arena::at_sea();
    for x in [0.0, 100.0, 200.0, 300.0] {
        let id = arena.add_armed(Team::Blue, "helicopter", [x, 60.0, 500.0], "gun");
        arena.edit(id).leash_m = Some(0.0);
    }
    prepare(&mut arena);
    Battle::new(arena.scenario)
}

pub fn ahead() -> Command {
    Command::Step(Some(Controls { ghost: true, ..moving(0.0, 0.0, 1.0) }))
}

/// The hash of a run from the start that uses no keystate.
pub fn straight_run(battle: &Battle, until: Tick) -> u64 {
    let history = battle.history();
    let (mut world, mut stepper) = (World::at_start(&history.scenario), Stepper::default());
    while world.tick < until {
        history.tracks.play(&mut stepper, &history.scenario, &mut world);
    }
    world.hash()
}

impl Room {
    pub fn hosted(mut battle: Battle, rival: Option<Difficulty>) -> Self {
        let wire = Wire::with_delay(DELAY_FRAMES);
        let live = Live::host(&mut battle, &profile("Host"), wire.plug(), rival).unwrap();
        let mut room = Self { wire, machines: vec![Machine { battle, live }] };
        room.wait(1);
        room
    }

    pub fn with_guests(battle: Battle, guests: usize) -> Self {
        let mut room = Self::hosted(battle, None);
        for _ in 0..guests {
            room.join("").unwrap();
            room.sync();
        }
        room
    }

    pub fn code(&self) -> Code {
        self.machines[0].live.code().unwrap().clone()
    }

    pub fn join(&mut self, name: &str) -> anyhow::Result<()> {
        let Code { address, secret } = self.code();
        self.finish_joining(Joining::start(self.wire.plug(), address, Some(secret), profile(name)))
    }

    fn finish_joining(&mut self, mut joining: Joining) -> anyhow::Result<()> {
        loop {
            self.wait(1);
            if let Some((mut battle, live)) = joining.poll()? {
                battle.settle();
                self.machines.push(Machine { battle, live });
                return Ok(());
            }
        }
    }

    /// Plays frames in which each machine may give a command.
    pub fn play(
        &mut self,
        frames: u32,
        mut command: impl FnMut(usize, &Battle) -> Option<Command>,
    ) {
        for _ in 0..frames {
            self.wire.pass_a_frame();
            for (number, Machine { battle, live }) in self.machines.iter_mut().enumerate() {
                live.update(battle, DT);
                battle.settle();
                if let Some(command) = command(number, battle) {
                    battle.apply(command).ok();
                    battle.settle();
                }
            }
        }
    }

    pub fn wait(&mut self, frames: u32) {
        self.play(frames, |_, _| None);
    }

    /// No time passes for the game meanwhile, so that a slow worker changes no result.
    fn wait_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..PATIENCE_FRAMES {
            if is_done(self) {
                return;
            }
            self.wire.pass_a_frame();
            self.machines.iter_mut().for_each(|it| it.live.update(&mut it.battle, 0.0));
            std::thread::sleep(std::time::Duration::from_micros(200));
        }
        panic!("it never happened");
    }

    pub fn fly(&mut self, machine: usize, ticks: u32) {
        self.play(ticks, |number, _| (number == machine).then(ahead));
    }

    pub fn obey(&mut self, machine: usize, command: Command) {
        self.machines[machine].battle.obey(command);
    }

    fn refusal(&mut self, machine: usize, command: Command) -> String {
        self.machines[machine].battle.apply(command).unwrap_err().to_string()
    }

    /// Ends every take, and waits until everyone has all of them.
    pub fn sync(&mut self) {
        for _ in 0..2 {
            for Machine { battle, live } in &mut self.machines {
                if battle.live().is_some() {
                    battle.obey(Command::HandsOff);
                }
                live.begin_sync(battle);
            }
            self.wait_until(|room| {
                room.machines
                    .iter_mut()
                    .for_each(|it| it.live.party.make_all_moves(&mut it.battle));
                room.machines.iter().all(|it| it.live.is_synced())
            });
        }
        self.machines.iter_mut().for_each(|it| it.battle.settle());
    }

    /// Everyone has the host's records, and what they have stored is what a straight run gives.
    fn assert_agreed(&mut self) {
        self.sync();
        let host = &self.machines[0].battle;
        let end = host.history().tracks.end() + 60;
        let hash = straight_run(host, end);
        for Machine { battle, .. } in &self.machines {
            assert_eq!(battle.takes(), host.takes());
            assert_eq!(battle.history().world_at(end).hash(), hash);
            assert_eq!(battle.present_world().hash(), straight_run(host, battle.present()));
        }
    }

    fn spans(&self, machine: usize) -> Vec<(UnitId, u32, u32)> {
        self.machines[machine].battle.spans()
    }
}
