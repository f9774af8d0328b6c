//! Missions: the built-in and the released ones, changed, then played and opened in the editor.

use std::sync::LazyLock;

use rand::Rng;

use super::mutate::TomlCorpus;
use super::{Case, files, play};
use crate::battle::Battle;
use crate::bot::Demonstration;
use crate::editor::Editor;
use crate::missions;
use crate::sim::Difficulty;

static MISSIONS: LazyLock<TomlCorpus> = LazyLock::new(|| {
    let folders = [("assets/missions", ""), ("tests/released", "mission")];
    TomlCorpus::read(&folders.map(|(folder, prefix)| files(folder, prefix, "toml")).concat())
});

pub fn case(case: &mut Case) {
    let text = MISSIONS.mutant(case);
    let path = case.write("mission.toml", text);
    // The editor takes missions that cannot be played yet.
    if case.one_in(4) {
        Editor::open(&path).ok();
    }
    let verdict = missions::load_with_show(&path, &missions::Options::default());
    let Some((mut scenario, takes)) = case.read(&path, verdict) else { return };
    let difficulty = *case.one_of(&[Difficulty::Easy, Difficulty::Normal, Difficulty::Hard]);
    missions::apply_difficulty(&mut scenario, difficulty);
    if !scenario.objectives.is_empty() && case.one_in(12) {
        scenario.share(scenario.tuning.turns.together);
    }
    let mut battle = Battle::new(scenario);
    let mut show = Demonstration::new(&takes);
    for _ in 0..case.rng.random_range(0..900) {
        let Some(command) = show.next(&battle) else { break };
        battle.apply(command).ok();
        battle.settle();
    }
    play::play_briefly(battle, case);
}
