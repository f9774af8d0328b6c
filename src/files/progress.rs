//! What a player has won, kept between runs as TOML. It only ever grows, so two copies can always
//! be merged, and a mission that this build does not know stays in it.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{bail, ensure};
use serde::{Deserialize, Serialize};

use super::campaign::{self, Entry};
use super::{about, folders, text};
use crate::sim::{Difficulty, Tick, ticks};

const VERSION: u32 = 2;
const OWN_PREFIX: &str = "own-";
const MOST_WINS: usize = 3000;
const MOST_NAME_BYTES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Medal {
    Time,
    NoLosses,
    Feat,
}

impl Medal {
    pub const ALL: [Self; 3] = [Self::Time, Self::NoLosses, Self::Feat];
}

/// The best of every victory in one revision of a mission, at one difficulty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Win {
    pub mission: String,
    pub difficulty: Difficulty,
    #[serde(default)]
    pub revision: u8,
    pub best_s: f32,
    #[serde(default)]
    pub medals: BTreeSet<Medal>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    version: u32,
    /// The difficulty that the player last chose.
    #[serde(default)]
    pub difficulty: Difficulty,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    wins: Vec<Win>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { version: VERSION, difficulty: Difficulty::default(), wins: Vec::new() }
    }
}

impl Win {
    pub fn best(&self) -> Tick {
        Tick(ticks(self.best_s))
    }

    pub fn is_of_an_own_mission(&self) -> bool {
        self.mission.starts_with(OWN_PREFIX)
    }

    fn is_of(&self, mission: &str, difficulty: Difficulty) -> bool {
        self.difficulty == difficulty && self.mission.trim().eq_ignore_ascii_case(mission.trim())
    }
}

impl Progress {
    pub fn wins(&self) -> &[Win] {
        &self.wins
    }

    /// The best time in a mission as it now is. One from an earlier revision is kept, and not shown.
    pub fn best(&self, entry: &Entry, difficulty: Difficulty) -> Option<Tick> {
        let mut current = self.wins.iter().filter(|win| win.revision == entry.revision);
        current.find(|win| win.is_of(&entry.name, difficulty)).map(Win::best)
    }

    /// The best time in a mission from outside the campaign, which is known by its fingerprint.
    pub fn own_best(&self, fingerprint: u64) -> Option<Tick> {
        self.wins.iter().find(|win| win.mission == own_name(fingerprint)).map(Win::best)
    }

    pub fn add_own(&mut self, fingerprint: u64, time: Tick) {
        self.add(Win {
            mission: own_name(fingerprint),
            difficulty: Difficulty::Normal,
            revision: 0,
            best_s: time.seconds(),
            medals: BTreeSet::new(),
        });
    }

    /// Whether the player has a medal. A medal earned at a harder difficulty counts too.
    pub fn holds(&self, mission: &str, difficulty: Difficulty, medal: Medal) -> bool {
        let mut as_hard = self.wins.iter().filter(|win| win.difficulty >= difficulty);
        as_hard.any(|win| win.is_of(mission, win.difficulty) && win.medals.contains(&medal))
    }

    /// Counts the medals held in the campaign's missions, at the chosen difficulty.
    pub fn medals_held(&self) -> usize {
        let all = campaign::missions().iter().flat_map(|m| Medal::ALL.map(|medal| (m, medal)));
        all.filter(|(mission, medal)| self.holds(&mission.name, self.difficulty, *medal)).count()
    }

    /// Whether the mission has been won at any difficulty.
    pub fn has_won(&self, mission: &str) -> bool {
        self.wins.iter().any(|win| win.is_of(mission, win.difficulty))
    }

    /// Whether the story has come to a mission: it is the first, or it or the one before it is won.
    pub fn has_reached(&self, entry: &Entry) -> bool {
        let before = campaign::missions()[..entry.number() - 1].last();
        self.has_won(&entry.name) || before.is_none_or(|before| self.has_won(&before.name))
    }

    /// The first mission that has not been won.
    pub fn next(&self) -> Option<&'static Entry> {
        campaign::missions().iter().find(|entry| !self.has_won(&entry.name))
    }

    pub fn add(&mut self, win: Win) {
        let mut alike = self.wins.iter_mut().filter(|old| old.revision == win.revision);
        match alike.find(|old| old.is_of(&win.mission, win.difficulty)) {
            Some(old) => {
                old.best_s = old.best_s.min(win.best_s);
                old.medals.extend(win.medals);
            }
            None => self.wins.push(win),
        }
    }

    /// Reads the player's progress, which is empty if there is no file.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        about(path.display(), || {
            let Self { difficulty, wins, .. } = text::read_versioned(path, VERSION)?;
            let mut progress = Self { difficulty, ..Self::default() };
            check(&wins)?;
            wins.into_iter().for_each(|win| progress.add(win));
            Ok(progress)
        })
    }

    /// Merges in the file's wins, as another running game may have added some, and writes the
    /// result. A damaged file is moved aside first, and the error says where it is.
    pub fn keep(&mut self, path: &Path) -> anyhow::Result<()> {
        let damage = match Self::read(path) {
            Ok(stored) => {
                stored.wins.into_iter().for_each(|win| self.add(win));
                return self.write(path);
            }
            Err(error) if error.is::<text::FromLaterGame>() || error.is::<std::io::Error>() => {
                bail!("{error:#}; it is left as it is, so new progress is not kept")
            }
            Err(damage) => damage,
        };
        let aside = folders::unused_name(path.parent().unwrap_or(path), "progress-broken", "toml");
        about(path.display(), || Ok(std::fs::rename(path, &aside)?))?;
        self.write(path)?;
        bail!("{damage:#}; it is kept as {}, and a new one is begun", aside.display())
    }

    fn write(&self, path: &Path) -> anyhow::Result<()> {
        folders::make_room_for(path)?;
        about(path.display(), || {
            check(&self.wins)?;
            super::write(path, toml::to_string(self)?.as_bytes())
        })
    }
}

fn own_name(fingerprint: u64) -> String {
    format!("{OWN_PREFIX}{fingerprint:016x}")
}

fn check(wins: &[Win]) -> anyhow::Result<()> {
    ensure!(wins.len() <= MOST_WINS, "there are more than {MOST_WINS} wins");
    for Win { mission, best_s, .. } in wins {
        let name = text::excerpt(mission);
        ensure!(
            mission.len() <= MOST_NAME_BYTES,
            "{name}: a name has {MOST_NAME_BYTES} bytes at most"
        );
        ensure!(
            (0.0..=Tick::LAST.seconds()).contains(best_s),
            "{name}: best_s is from 0 to a day, not {best_s}"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const RELEASED: &str = "tests/released/progress-1.toml";

    fn win(mission: &str, best_s: f32, medal: Medal) -> Win {
        Win {
            mission: mission.into(),
            difficulty: Difficulty::Normal,
            revision: 0,
            best_s,
            medals: [medal].into(),
        }
    }

    fn two_fronts(progress: &Progress) -> &Win {
        progress.wins.iter().find(|win| win.is_of("two-fronts", Difficulty::Normal)).unwrap()
    }

    #[test]
    fn a_win_of_an_earlier_revision_is_kept_but_its_time_does_not_stand() {
        let (entry, level) = (campaign::entry("two-fronts").unwrap(), Difficulty::Normal);
        let mut progress = Progress::read(RELEASED.as_ref()).unwrap();
        assert!(progress.has_won(&entry.name) && progress.best(entry, level).is_none());
        progress.add(Win { revision: entry.revision, ..win(&entry.name, 55.0, Medal::Feat) });
        assert_eq!(progress.best(entry, level), Some(Tick(ticks(55.0))));
        assert_eq!(two_fronts(&progress).best_s, 41.5);
        assert_eq!(Progress::read("tests/released/progress-2.toml".as_ref()).unwrap(), progress);
    }

    #[test]
    fn the_first_released_format_opens() {
        let progress = Progress::read(RELEASED.as_ref()).unwrap();
        let best = two_fronts(&progress).best();
        assert_eq!((progress.difficulty, format!("{best:#}")), (Difficulty::Hard, "0:41.5".into()));
        assert!(progress.holds("two-fronts", Difficulty::Normal, Medal::NoLosses));
        assert!(!progress.holds("two-fronts", Difficulty::Hard, Medal::NoLosses));
    }

    #[test]
    fn a_medal_counts_at_every_easier_difficulty() {
        let mut progress = Progress::default();
        progress.add(win("decoy", 50.0, Medal::Feat));
        let held = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard]
            .map(|difficulty| Progress { difficulty, ..progress.clone() }.medals_held());
        assert_eq!(held, [1, 1, 0]);
    }

    #[test]
    fn a_worse_win_takes_nothing_away_and_what_only_the_file_knows_stays_in_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.toml");
        std::fs::copy(RELEASED, &path).unwrap();
        let mut other_game = Progress::default();
        other_game.add(win("two-fronts", 70.0, Medal::Feat));
        other_game.keep(&path).unwrap();

        let kept = Progress::read(&path).unwrap();
        let both = two_fronts(&kept);
        assert_eq!((both.best_s, &both.medals), (41.5, &Medal::ALL.into()));
        assert!(
            campaign::entry("not-in-this-build").is_none() && kept.has_won("not-in-this-build")
        );
    }

    #[test]
    fn a_damaged_file_is_moved_aside_and_a_later_games_is_left_alone() {
        let endless = "version = 1\nwins = [{ mission = 'x', difficulty = 'easy', best_s = inf }]";
        for (text, cause, kept_as) in [
            ("version = 1\nwins = [", "line 2", "progress-broken-1.toml"),
            (endless, "best_s is from 0 to a day", "progress-broken-1.toml"),
            ("version = 3\nranks = 3", "a later Overdub", "progress.toml"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("progress.toml");
            std::fs::write(&path, text).unwrap();
            let mut progress = Progress::default();
            progress.add(win("beachhead", 80.0, Medal::Time));
            let error = format!("{:#}", progress.keep(&path).unwrap_err());
            assert!(error.contains(cause) && error.contains(kept_as), "{error}");
            assert_eq!(std::fs::read_to_string(folder.path().join(kept_as)).unwrap(), text);
            assert_eq!(
                Progress::read(&path).ok(),
                (kept_as != "progress.toml").then_some(progress)
            );
        }
    }
}
