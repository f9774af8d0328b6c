//! A doctrine as a TOML file of examples, to be kept, shared and edited by hand. It holds no weights,
//! and only what outlasts a battle.

#[cfg(test)]
mod tests;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{about, folders, text};
use crate::doctrine::{Audience, Doctrine, Example, Scope, Source};
use crate::sim::{Context, Parameter, THRESHOLD, TargetKind};

const VERSION: u32 = 1;
const PREFACE: &str = "\
# An Overdub doctrine: what wingmen should do, by example. One with no `wingman` is for the team.
# when:  against (aircraft, ship, tank, flak or building), damage (0 to 1), enemies (0 to 4),
#        carrying, under_fire
# wants: range_m, height_m, following_m, speed (a share of the top speed),
#        seekers, retreat, share, fire
";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    examples: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    wingman: Option<String>,
    #[serde(default)]
    source: Source,
    #[serde(default)]
    when: When,
    wants: Wants,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct When {
    against: Option<TargetKind>,
    damage: Option<f32>,
    enemies: Option<u8>,
    carrying: Option<bool>,
    under_fire: Option<bool>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Wants {
    range_m: Option<f32>,
    height_m: Option<f32>,
    following_m: Option<f32>,
    speed: Option<f32>,
    seekers: Option<bool>,
    retreat: Option<bool>,
    share: Option<bool>,
    fire: Option<bool>,
}

impl From<Entry> for Example {
    fn from(Entry { wingman, source, when, wants }: Entry) -> Self {
        let scope = if wingman.is_some() { Scope::Wingman } else { Scope::Team };
        let wanted = [
            (Parameter::Range, wants.range_m),
            (Parameter::Height, wants.height_m),
            (Parameter::Following, wants.following_m),
            (Parameter::Speed, wants.speed),
            (Parameter::Seekers, wants.seekers.map(f32::from)),
            (Parameter::Retreat, wants.retreat.map(f32::from)),
            (Parameter::Share, wants.share.map(f32::from)),
            (Parameter::Fire, wants.fire.map(f32::from)),
        ];
        Self {
            audience: Audience::new(scope, &wingman.unwrap_or_default()),
            source,
            context: Context {
                target: when.against,
                damage: when.damage.unwrap_or(0.0),
                enemies: when.enemies.unwrap_or(0),
                carrying: when.carrying.unwrap_or(false),
                under_fire: when.under_fire.unwrap_or(false),
            },
            wanted: wanted.into_iter().filter_map(|(it, value)| Some((it, value?))).collect(),
        }
    }
}

impl From<&Example> for Entry {
    fn from(Example { audience, source, context, wanted }: &Example) -> Self {
        let number = |parameter| wanted.get(&parameter).copied();
        let switch = |parameter| number(parameter).map(|value| value > THRESHOLD);
        Self {
            wingman: audience.scope.is_personal().then(|| audience.pupil.clone()),
            source: *source,
            when: When {
                against: context.target,
                damage: (context.damage > 0.0).then_some(context.damage),
                enemies: (context.enemies > 0).then_some(context.enemies),
                carrying: context.carrying.then_some(true),
                under_fire: context.under_fire.then_some(true),
            },
            wants: Wants {
                range_m: number(Parameter::Range),
                height_m: number(Parameter::Height),
                following_m: number(Parameter::Following),
                speed: number(Parameter::Speed),
                seekers: switch(Parameter::Seekers),
                retreat: switch(Parameter::Retreat),
                share: switch(Parameter::Share),
                fire: switch(Parameter::Fire),
            },
        }
    }
}

pub fn read(path: &Path) -> anyhow::Result<Doctrine> {
    about(path.display(), || {
        let File { examples, .. } = text::read_versioned(path, VERSION)?;
        let doctrine = Doctrine { examples: examples.into_iter().map(Example::from).collect() };
        doctrine.check()?;
        Ok(doctrine)
    })
}

/// Reads the kept doctrine, which is empty if there is no file.
pub fn read_kept(path: &Path) -> anyhow::Result<Doctrine> {
    let exists = about(path.display(), || Ok(path.try_exists()?))?;
    if exists { read(path) } else { Ok(Doctrine::default()) }
}

fn line(text: &mut String, key: &str, value: impl Serialize) -> anyhow::Result<()> {
    write!(text, "{key} = ")?;
    value.serialize(toml::ser::ValueSerializer::new(text))?;
    Ok(writeln!(text)?)
}

fn write(path: &Path, doctrine: &Doctrine) -> anyhow::Result<()> {
    folders::make_room_for(path)?;
    about(path.display(), || {
        let kept = doctrine.kept();
        let mut text = format!("{PREFACE}version = {VERSION}\n");
        kept.check()?;
        if kept.examples.is_empty() {
            text += "examples = []\n";
        }
        for example in &kept.examples {
            let Entry { wingman, source, when, wants } = example.into();
            writeln!(text, "\n# {}\n[[examples]]", example.sentence())?;
            if let Some(label) = wingman {
                line(&mut text, "wingman", label)?;
            }
            line(&mut text, "source", source)?;
            line(&mut text, "when", when)?;
            line(&mut text, "wants", wants)?;
        }
        ensure!(text.len() as u64 <= text::MAX_MIB << 20, "it would be too large to read again");
        super::write(path, text.as_bytes())
    })
}

/// Writes the folder's next numbered file, so that none is ever replaced. Returns its path.
pub fn export(folder: &Path, stem: &'static str, doctrine: &Doctrine) -> anyhow::Result<PathBuf> {
    let path = folders::unused_name(folder, stem, "toml");
    write(&path, doctrine).map(|()| path)
}

/// Applies the change from `before` to `after` to the file, and returns the result. The file's
/// other examples stay, as they may come from a later battle, another running game or an edit by
/// hand.
pub fn amend(path: &Path, before: &Doctrine, after: &Doctrine) -> anyhow::Result<Doctrine> {
    let mut kept = read_kept(path).context("what is taught now is not kept")?;
    follow(&mut kept, before, after);
    write(path, &kept).map(|()| kept)
}

/// Removes and adds what `after` has removed from and added to `before`.
pub fn follow(doctrine: &mut Doctrine, before: &Doctrine, after: &Doctrine) {
    let count =
        |of: &Doctrine, it: &Example| of.examples.iter().filter(|&other| other == it).count();
    for example in &before.examples {
        let left = count(after, example);
        if left < count(before, example) && left < count(doctrine, example) {
            let oldest = doctrine.examples.iter().position(|other| other == example);
            if let Some(n) = oldest {
                doctrine.examples.remove(n);
            }
        }
    }
    for example in &after.examples {
        let wanted = count(after, example);
        if wanted > count(before, example) && wanted > count(doctrine, example) {
            doctrine.examples.push(example.clone());
        }
    }
}

/// Lists a folder's doctrine files, each with its number of examples or why it cannot be read.
pub fn in_folder(folder: &Path) -> Vec<(PathBuf, anyhow::Result<usize>)> {
    let paths = folders::files_in(folder, "toml").unwrap_or_default().into_iter();
    paths.map(|path| (path.clone(), read(&path).map(|it| it.examples.len()))).collect()
}
