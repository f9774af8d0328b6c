//! What live play costs: bytes, the time for a wave to land, and frames. `docs/performance.md` has
//! the method. It needs a display.

#[path = "../tests/live/line.rs"]
mod line;
#[path = "hour/sandbox.rs"]
mod sandbox;

use std::sync::atomic::Ordering::Relaxed;
use std::thread::sleep;
use std::time::{Duration, Instant};

use line::{Faults, GUEST_SOCKET, HOST_SOCKET, Line};
use overdub::internals::*;
use sandbox::{MINUTE, sandbox};

const FRAME_S: f32 = 1.0 / 60.0;
const PERFECT: Faults = Faults { delay: Duration::ZERO, loss: 0.0 };
const FLOWN_S: u32 = 20;
const WAVES: usize = 20;
const FRAMES: u32 = 150;

struct Machine {
    battle: Battle,
    live: Live,
}

fn profile() -> Profile {
    Profile { name: String::new(), delivery: Delivery::Smooth }
}

fn reach(socket: &str) -> anyhow::Result<Reach> {
    Ok(Reach { listen: Some(socket.parse()?), relay: Relay::None })
}

impl Machine {
    fn host(mut battle: Battle) -> anyhow::Result<Self> {
        let live = Live::host(
            &mut battle,
            &profile(),
            network::for_host(&reach(HOST_SOCKET)?, None)?,
            None,
        )?;
        let mut host = Self { battle, live };
        while host.live.code().is_none() {
            host.serve();
        }
        Ok(host)
    }

    fn guest(&mut self) -> anyhow::Result<(Self, Line)> {
        let line = Line::to(self.live.code().expect("a host has a code"), PERFECT, 0);
        let Code { address, secret } = line.code.clone();
        let transport = network::for_guest(&reach(GUEST_SOCKET)?, &address)?;
        let mut joining = Joining::start(transport, address, Some(secret), profile());
        loop {
            self.serve();
            if let Some((battle, live)) = joining.poll()? {
                return Ok((Self { battle, live }, line));
            }
        }
    }

    fn serve(&mut self) {
        self.live.update(&mut self.battle, FRAME_S);
        self.battle.settle();
    }

    /// Records a tick in which the stick and the aim both move, and the gun fires.
    fn fly(&mut self) -> anyhow::Result<()> {
        let seconds = self.battle.present().seconds();
        let aim = Aim::from_radians(seconds.sin(), (seconds * 1.7).sin() * 0.1);
        let controls = Controls { aim, fire: true, ghost: true, ..Controls::default() };
        self.battle
            .apply(Command::Step(Some(controls.moving([seconds.cos(), 0.2, 0.5].into()))))?;
        Ok(())
    }

    /// Records a second at the start of the battle, over its last.
    fn change_the_start(&mut self) -> anyhow::Result<()> {
        self.battle.apply(Command::Travel(Tick::START, self.battle.seat()))?;
        (0..60).try_for_each(|_| self.fly())?;
        self.battle.apply(Command::HandsOff)?;
        Ok(())
    }
}

fn bytes() -> anyhow::Result<()> {
    let mut machines = vec![Machine::host(sandbox(24)?)?];
    let mut lines = Vec::new();
    for _ in 0..3 {
        let (guest, line) = machines[0].guest()?;
        machines.push(guest);
        lines.push(line);
        (0..20).for_each(|_| machines.iter_mut().for_each(Machine::serve));
        sleep(Duration::from_millis(200));
    }
    let count = |line: &Line| line.state.bytes.each_ref().map(|bytes| bytes.swap(0, Relaxed));
    let joining = lines.iter().map(|line| count(line)[1]).max().unwrap_or(0);
    let start = Instant::now();
    for frame in 1..=FLOWN_S * 60 {
        for machine in &mut machines {
            machine.serve();
            machine.fly()?;
        }
        sleep(Duration::from_secs_f32(frame as f32 * FRAME_S).saturating_sub(start.elapsed()));
    }
    println!("joining takes {} KB", joining / 1000);
    for line in &lines {
        let [up, down] = count(line).map(|bytes| bytes as f32 / 1000.0 / FLOWN_S as f32);
        println!("with four flying, a guest sends {up:.1} KB/s and receives {down:.1} KB/s");
    }
    Ok(())
}

fn a_minute_in(units: usize) -> anyhow::Result<(Machine, Machine, Line)> {
    let mut host = Machine::host(sandbox(units)?)?;
    let (guest, line) = host.guest()?;
    (0..MINUTE).try_for_each(|_| host.fly())?;
    Ok((host, guest, line))
}

fn waves(units: usize) -> anyhow::Result<()> {
    let (mut host, mut guest, _line) = a_minute_in(units)?;
    let mut times = Vec::new();
    for _ in 0..WAVES {
        guest.change_the_start()?;
        let (heard, start) = (host.live.feed().waves_heard, Instant::now());
        while host.live.feed().waves_heard == heard {
            guest.serve();
            host.serve();
            host.fly()?;
            sleep(Duration::from_secs_f32(FRAME_S));
        }
        times.push(start.elapsed());
        host.battle.apply(Command::Travel(Tick(MINUTE), host.battle.seat()))?;
    }
    times.sort();
    println!(
        "with {units} vehicles, a change a minute back lands in {:.0?}, and at worst {:.0?}",
        times[WAVES / 2],
        times[WAVES - 1]
    );
    Ok(())
}

fn frames() -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let mut game = ScriptedGame::open(home.path())?;
    let (host, mut guest, _line) = a_minute_in(24)?;
    game.begin_live(host.battle, host.live, Quality::Low);
    let mut totals = [Duration::ZERO; 2];
    // Quiet and rippling stretches alternate, and the first pair only warms up.
    for stretch in 0..8 {
        let has_waves = stretch % 2 == 1;
        game.order(Command::Travel(Tick(MINUTE - 300), game.battle().seat()));
        game.hold(Action::Up, true);
        for frame in 0..FRAMES {
            if has_waves && frame % 30 == 0 && frame < FRAMES - 60 {
                guest.change_the_start()?;
            }
            guest.serve();
            let start = Instant::now();
            game.draw(FRAME_S);
            game.show()?;
            totals[usize::from(has_waves)] += start.elapsed() * u32::from(stretch >= 2);
        }
    }
    let [quiet, rippling] = totals.map(|total| total / (FRAMES * 3));
    println!(
        "a quiet frame {quiet:.1?}, one during ripples {rippling:.1?}: {:.2}×",
        rippling.div_duration_f64(quiet)
    );
    Ok(())
}

fn main() -> anyhow::Result<()> {
    bytes()?;
    [24, 200].into_iter().try_for_each(waves)?;
    frames()
}
