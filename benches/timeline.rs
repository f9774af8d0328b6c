//! An hour of history, against the other ways of keeping one. `docs/performance.md` has the method.
//! `cargo bench --bench timeline -- 24` runs only the hour with that many vehicles, and `-- 0` no hour.

mod hour;

use std::hint::black_box;
use std::time::{Duration, Instant};

use hour::{HOUR, MINUTE, record_a_tick, sandbox};
use overdub::internals::*;
use rand::{Rng, SeedableRng};

const PREVIEWS: usize = 2000;

fn main() -> anyhow::Result<()> {
    let chosen = std::env::args().find_map(|argument| argument.parse().ok());
    for units in
        chosen.map_or(vec![24, 200], |units| vec![units]).into_iter().filter(|&units| units > 0)
    {
        report_an_hour(units)?;
    }
    if chosen.is_none_or(|units| units == 0) {
        let [few, many] = [time_a_tick(200)?, time_a_tick(2000)?];
        println!(
            "\na tick of 200 vehicles {few:.1?}, of 2,000 {many:.1?}: {:.1}×",
            many.div_duration_f64(few)
        );
    }
    Ok(())
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = black_box(work());
    *total += start.elapsed();
    result
}

fn resident_bytes() -> f64 {
    memory_stats::memory_stats().map_or(f64::NAN, |stats| stats.physical_mem as f64)
}

/// One way of keeping the past.
#[derive(Default)]
struct Method {
    bytes: usize,
    capture: Duration,
    previews: Vec<Duration>,
}

impl Method {
    fn percentile(&self, percent: usize) -> Duration {
        let mut sorted = self.previews.clone();
        sorted.sort();
        sorted[sorted.len() * percent / 100]
    }
}

/// The simulation's own time over the hour, and its cost up to each of the sorted `ticks`.
fn replay_from_the_start(battle: &Battle, ticks: &[Tick]) -> (Duration, Method) {
    let (scenario, tracks) = (battle.scenario(), &battle.history().tracks);
    let mut world = World::at_start(scenario);
    let mut stepper = Stepper::default();
    let start = Instant::now();
    let mut run_to = |tick: &Tick| {
        while world.tick < *tick {
            let takes = tracks.winning_at(world.tick);
            stepper.step(scenario, &mut world, &takes, &[]);
        }
        start.elapsed()
    };
    let previews = ticks.iter().map(&mut run_to).collect();
    let whole = run_to(&battle.present());
    assert_eq!(world.hash(), battle.present_world().hash(), "the methods saw different worlds");
    (whole, Method { bytes: tracks.bytes(), capture: Duration::ZERO, previews })
}

/// What it costs to show every world of the hour to our keystates.
fn capture_ours(battle: &Battle) -> Duration {
    let (scenario, budget) = (battle.scenario(), Budget::for_battle(battle.scenario()));
    let mut keystates = History::new(battle.history().scenario.clone(), budget).keystates;
    let mut world = World::at_start(scenario);
    let (mut stepper, mut capture) = (Stepper::default(), Duration::ZERO);
    while world.tick < battle.present() {
        let takes = battle.history().tracks.winning_at(world.tick);
        stepper.step(scenario, &mut world, &takes, &[]);
        // On any other tick it returns at once, and only the reading of the clock would be counted.
        if world.tick.0.is_multiple_of(budget.every) {
            timed(&mut capture, || keystates.offer(&world, [world.tick; 2]));
        }
    }
    capture
}

/// The same for a world every tick, whole and as a delta. Their bytes are counted and dropped.
fn capture_baselines(battle: &Battle, ticks: &[Tick]) -> anyhow::Result<(Method, Method)> {
    let scenario = battle.scenario();
    let mut world = World::at_start(scenario);
    let (mut whole, mut delta) = (Method::default(), Method::default());
    let mut packer = zstd::bulk::Compressor::new(1)?;
    let mut unpacker = zstd::bulk::Decompressor::new()?;
    let xor = |bytes: &[u8], last: &[u8]| -> Vec<u8> {
        let mut changed = bytes.to_vec();
        changed.iter_mut().zip(last).for_each(|(byte, last)| *byte ^= last);
        changed
    };
    let mut stepper = Stepper::default();
    let mut last = Vec::new();
    let mut chain = Duration::ZERO;
    while world.tick < battle.present() {
        let takes = battle.history().tracks.winning_at(world.tick);
        stepper.step(scenario, &mut world, &takes, &[]);

        let bytes = timed(&mut whole.capture, || world.to_bytes());
        let packed = timed(&mut delta.capture, || packer.compress(&xor(&bytes, &last)))?;
        timed(&mut chain, || {
            unpacker.decompress(&packed, bytes.len()).map(|changed| xor(&changed, &last))
        })?;
        whole.bytes += bytes.len();
        delta.bytes += packed.len();
        if ticks.binary_search(&world.tick).is_ok() {
            let mut decoding = Duration::ZERO;
            timed(&mut decoding, || postcard::from_bytes::<World>(&bytes))?;
            whole.previews.push(decoding);
            delta.previews.push(chain + decoding);
        }
        last = bytes;
    }
    delta.capture += whole.capture;
    Ok((whole, delta))
}

fn report_an_hour(units: usize) -> anyhow::Result<()> {
    let mut battle = sandbox(units)?;
    // As in the window, which also keeps what the picture needs.
    battle.prepare_picture();
    (0..6 * MINUTE).try_for_each(|_| record_a_tick(&mut battle))?;
    let at_minute_6 = resident_bytes();
    (6 * MINUTE..HOUR).try_for_each(|_| record_a_tick(&mut battle))?;
    let growth_mb = (resident_bytes() - at_minute_6) / 1e6;

    let mut ours = Method { bytes: battle.history().bytes(), ..Method::default() };
    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
    let mut ticks: Vec<Tick> = (0..PREVIEWS).map(|_| Tick(rng.random_range(1..HOUR))).collect();
    for &tick in &ticks {
        let start = Instant::now();
        battle.apply(Command::Preview(tick))?;
        battle.settle();
        ours.previews.push(start.elapsed());
        battle.apply(Command::ClosePreview)?;
    }
    ticks.sort();
    let (simulation, replay) = replay_from_the_start(&battle, &ticks);
    let (whole, delta) = capture_baselines(&battle, &ticks)?;
    ours.capture = capture_ours(&battle);

    let folder = tempfile::tempdir()?;
    let path = folder.path().join("hour.overdub");
    let mut snapping = Duration::ZERO;
    let mut opening = Duration::ZERO;
    timed(&mut snapping, || battle.snapshot()).write(&path)?;
    let opened = timed(&mut opening, || Snapshot::read(&path).map(Battle::resume))?;
    assert_eq!(opened.shown(), battle.shown());

    println!("\nAn hour of {units} vehicles, in {} takes", battle.history().tracks.takes().len());
    println!(
        "{:<22}{:>11}{:>10}{:>17}{:>12}",
        "", "memory, MB", "capture", "preview, median", "99th"
    );
    for (name, method) in [
        ("ours", &ours),
        ("every tick", &whole),
        ("every tick, as deltas", &delta),
        ("replay from tick 0", &replay),
    ] {
        let megabytes = method.bytes as f64 / 1e6;
        let share = method.capture.div_duration_f64(simulation) * 100.0;
        println!(
            "{name:<22}{megabytes:>11.1}{share:>9.1}%{:>17.2?}{:>12.2?}",
            method.percentile(50),
            method.percentile(99)
        );
    }
    println!("smaller than every tick: {:.0}×", whole.bytes as f64 / ours.bytes as f64);
    println!(
        "99th percentile preview, faster than replay: {:.0}×",
        replay.percentile(99).div_duration_f64(ours.percentile(99))
    );
    println!(
        "a tick: {:.1?}, {:.0}× real time",
        simulation / HOUR,
        3600.0 / simulation.as_secs_f64()
    );
    println!("the process, from minute 6 to minute 60: {growth_mb:+.1} MB");
    println!(
        "the save: {:.1} MB, which holds up the game for {snapping:.1?}",
        path.metadata()?.len() as f64 / 1e6
    );
    println!(
        "opening it: {opening:.1?}, {:.0}× faster than replaying",
        simulation.div_duration_f64(opening)
    );
    Ok(())
}

/// The mean over the first two minutes, in the best of three runs.
fn time_a_tick(units: usize) -> anyhow::Result<Duration> {
    let mut battle = sandbox(units)?;
    (0..2 * MINUTE).try_for_each(|_| record_a_tick(&mut battle))?;
    Ok((0..3).map(|_| replay_from_the_start(&battle, &[]).0).min().unwrap_or_default()
        / (2 * MINUTE))
}
