//! Saves: the released ones and some of today's battles, changed inside their zstd frames.

use std::sync::LazyLock;

use rmpv::Value;

use super::mutate::{Dictionary, corrupt_bytes};
use super::{Case, files, play};
use crate::battle::Snapshot;
use crate::battle::{Battle, Command};
use crate::bot::Demonstration;
use crate::files::save::Entry;
use crate::missions;
use crate::sim::Tick;
use crate::timeline::Budget;

/// The header holds the magic word and the version.
const HEADER_BYTES: usize = 12;
/// Between them, their stored wins use every kind of record.
const MISSIONS: [&str; 10] = [
    "rescue",
    "hindsight",
    "marshal",
    "round",
    "first-flight",
    "still-life",
    "two-fronts",
    "downbeat",
    "lagoon",
    "sandbox",
];

pub static FILES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let released = files("tests/released", "save", "overdub").into_iter();
    released
        .map(|path| std::fs::read(path).unwrap())
        .chain(MISSIONS.map(save_halfway_through))
        .collect()
});
static DOCUMENTS: LazyLock<Vec<Value>> =
    LazyLock::new(|| FILES.iter().map(|file| unpacked(file)).collect());
static DICTIONARY: LazyLock<Dictionary> = LazyLock::new(|| Dictionary::of(&*DOCUMENTS));

/// The save has few keystates, so that a change to one is likely to be played.
fn save_halfway_through(name: &str) -> Vec<u8> {
    let (scenario, takes) = missions::load_with_show(name.as_ref(), &Default::default()).unwrap();
    let mut battle = Battle::with_budget(scenario, Budget { every: 600, ..Budget::default() });
    if !takes.is_empty() {
        Demonstration::new(&takes).run(&mut battle);
        battle.obey(Command::KeepBranch("Won".into()));
        battle.apply(Command::Travel(Tick(battle.present().0 / 2), battle.seat())).ok();
        battle.settle();
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    battle.snapshot().write(&path).unwrap();
    std::fs::read(path).unwrap()
}

/// A save is a row of MessagePack values, which this returns as one array.
fn unpacked(file: &[u8]) -> Value {
    let bytes = zstd::decode_all(&file[HEADER_BYTES..]).unwrap();
    let mut rest = &bytes[..];
    std::iter::from_fn(|| rmpv::decode::read_value(&mut rest).ok()).collect()
}

pub fn case(case: &mut Case) {
    let mut document = case.one_of(&DOCUMENTS).clone();
    DICTIONARY.mutate(&mut document, case);
    let mut bytes = Vec::new();
    for value in document.as_array().into_iter().flatten() {
        rmpv::encode::write_value(&mut bytes, value).unwrap();
    }
    corrupt_bytes(&mut bytes, case);
    let file = [&FILES[0][..HEADER_BYTES], &zstd::bulk::compress(&bytes, 1).unwrap()].concat();
    let path = case.write("battle.overdub", file);
    Entry::read(path.clone());
    if let Some(snapshot) = case.read(&path, Snapshot::read(&path)) {
        play::play_briefly(Battle::resume(snapshot), case);
    }
}
