//! Feeds the readers damaged files and commands, and plays whatever they accept.
//!
//! A case follows from its seed alone. `cargo test` runs the first few of each target. With
//! `OVERDUB_FUZZ_SECONDS` a target runs that long from `OVERDUB_FUZZ_SEED`, and at least one case.

mod downloads;
mod messages;
mod missions;
mod mutate;
mod play;
mod saves;
mod terrains;

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tempfile::TempDir;

/// Only a long run enforces these two limits, because in `cargo test` other tests share the processor and the memory.
const SLOW: Duration = Duration::from_secs(10);
const MOST_MEMORY: usize = 2 << 30;

type Target = fn(&mut Case);

struct Case {
    rng: Pcg32,
    folder: TempDir,
    /// Whether it prints what it does.
    is_verbose: bool,
    tally: Tally,
}

/// How many files or lines were accepted and refused.
#[derive(Clone, Copy, Default)]
struct Tally {
    accepted: u32,
    refused: u32,
}

impl Case {
    fn new(seed: u64, is_verbose: bool) -> Self {
        // If the process is killed, the folder that is left names the seed.
        let folder = TempDir::with_prefix(format!("overdub-fuzz-{seed}-")).unwrap();
        Self { rng: Pcg32::seed_from_u64(seed), folder, is_verbose, tally: Tally::default() }
    }

    fn log(&self, what: impl Display) {
        if self.is_verbose {
            println!("{:.300}", what.to_string());
        }
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.rng.random_ratio(1, times)
    }

    fn one_of<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        choices.choose(&mut self.rng).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        path
    }

    /// Counts a reader's verdict. A refusal must name the file.
    fn read<T>(&mut self, path: &Path, verdict: anyhow::Result<T>) -> Option<T> {
        self.tally.count(verdict.is_ok());
        if let Err(error) = &verdict {
            let error = format!("{error:#}");
            self.log(&error);
            assert!(error.contains(&*path.to_string_lossy()), "no file is named in: {error}");
        }
        verdict.ok()
    }
}

impl Tally {
    fn count(&mut self, is_accepted: bool) {
        self.accepted += u32::from(is_accepted);
        self.refused += u32::from(!is_accepted);
    }

    fn add(&mut self, other: Self) {
        self.accepted += other.accepted;
        self.refused += other.refused;
    }
}

fn fuzz(target: Target, usual_cases: u64) {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    if let Some(seconds) = number("OVERDUB_FUZZ_SECONDS") {
        let first = number("OVERDUB_FUZZ_SEED").unwrap_or(usual_cases);
        return run_long(target, first, Duration::from_secs(seconds));
    }
    let mut tally = Tally::default();
    for seed in 0..usual_cases {
        println!("seed {seed}");
        let mut case = Case::new(seed, true);
        target(&mut case);
        tally.add(case.tally);
    }
    assert!(tally.accepted > 0 && tally.refused > 0, "the cases reach only one side of the checks");
}

/// Carries on past findings, and prints the first of each kind.
fn run_long(target: Target, first: u64, length: Duration) {
    thread_local!(static PANIC: Cell<String> = const { Cell::new(String::new()) });
    // A case's thread has no name, and its panic is reported below and not by the usual hook.
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if length.is_zero() || std::thread::current().name().is_some() {
            usual_hook(panic);
        }
        PANIC.set(panic.to_string().replace('\n', " "));
    }));
    let mut kinds = BTreeSet::new();
    let mut tally = Tally::default();
    let began = Instant::now();
    let mut seeds = first..;
    for seed in &mut seeds {
        let (sender, ending) = mpsc::channel();
        std::thread::spawn(move || {
            let mut case = Case::new(seed, length.is_zero());
            let ran = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| target(&mut case)));
            sender.send((case.tally, ran.err().map(|_| PANIC.take())))
        });
        let (counted, panic) = wait_for_case(seed, &ending, &mut kinds);
        tally.add(counted);
        if let Some(panic) = panic
            && kinds.insert(kind_of(&panic))
        {
            println!("seed {seed}: {panic:.400}");
        }
        if began.elapsed() >= length {
            break;
        }
    }
    let cases = seeds.start - first;
    let Tally { accepted, refused } = tally;
    println!("{cases} cases from seed {first}: {accepted} accepted, {refused} refused");
    assert!(kinds.is_empty(), "{} findings", kinds.len());
}

/// Waits for a case to end. A thread cannot be stopped, so one that runs away ends the run.
fn wait_for_case<T>(seed: u64, ending: &mpsc::Receiver<T>, kinds: &mut BTreeSet<String>) -> T {
    let began = Instant::now();
    loop {
        let ended = ending.recv_timeout(Duration::from_millis(50));
        let memory = memory_stats::memory_stats().map_or(0, |it| it.virtual_mem);
        assert!(memory < MOST_MEMORY, "seed {seed}: it takes {} MiB", memory >> 20);
        assert!(began.elapsed() < SLOW * 20, "seed {seed}: it hangs");
        if let Ok(ended) = ended {
            if began.elapsed() > SLOW {
                println!("seed {seed}: it takes {:.0?}", began.elapsed());
                kinds.insert("slow".into());
            }
            return ended;
        }
    }
}

/// Groups panics by their place in the code and their message without its numbers.
fn kind_of(panic: &str) -> String {
    let (place, words) = panic.split_once(": ").unwrap_or((panic, ""));
    let words = words.split_whitespace().filter(|word| word.chars().all(char::is_alphabetic));
    words.take(16).fold(place.into(), |kind, word| kind + word)
}

/// The files in one of the project's folders that have this prefix and extension.
fn files(folder: &str, prefix: &str, extension: &str) -> Vec<PathBuf> {
    let mut paths = crate::files::folders::files_in(folder.as_ref(), extension).unwrap();
    paths.retain(|path| path.file_name().unwrap().to_string_lossy().starts_with(prefix));
    paths
}

#[test]
fn any_save_is_refused_by_name_or_plays() {
    fuzz(saves::case, 24);
}

#[test]
fn any_mission_is_refused_by_name_or_plays() {
    fuzz(missions::case, 24);
}

#[test]
fn any_terrain_is_refused_by_name_or_plays() {
    fuzz(terrains::case, 32);
}

#[test]
fn any_download_is_refused_by_name_or_read() {
    fuzz(downloads::case, 40);
}

#[test]
fn any_command_is_obeyed_or_changes_nothing() {
    fuzz(play::case, 6);
}

#[test]
fn any_message_is_refused_or_leaves_a_battle_that_plays() {
    fuzz(messages::case, 8);
}
