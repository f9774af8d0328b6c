//! Reports what the game's own readers find in a file of any kind, and changes nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::Path;

use anyhow::{bail, ensure};
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::battle::Snapshot;
use crate::doctrine::{Clash, Doctrine};
use crate::files::bundle::{self, Extras};
use crate::files::progress::{Progress, Win};
use crate::files::save;
use crate::files::settings::Settings;
use crate::files::text::read_toml;
use crate::files::{about, assets, campaign, doctrine, extension, heightmap, model, own, stem};
use crate::missions;
use crate::recipe::Palette;
use crate::sim::{Scenario, TICKS_PER_SECOND, TimeRules};
use crate::terrain::{Archipelago, Terrain};

pub struct Report {
    pub kind: &'static str,
    pub facts: Vec<(&'static str, Value)>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy)]
enum Kind {
    Model,
    Sound,
    Terrain,
    TerrainRecipe,
    Palette,
    Mission,
    Save,
    Settings,
    Progress,
    Doctrine,
}

/// The keys that tell one kind of TOML file from another: several, as one may be misspelt.
const SIGNS: [(Kind, &[&str]); 6] = [
    (Kind::Mission, &["title", "terrain", "units", "skirmish", "objectives", "briefing"]),
    (Kind::Sound, &["layers", "seconds", "peak"]),
    (Kind::TerrainRecipe, &["islands", "terraces", "side"]),
    (Kind::Model, &["parts", "seed"]),
    (Kind::Doctrine, &["examples", "example"]),
    (Kind::Progress, &["wins", "version", "difficulty"]),
];

pub fn check(path: &Path) -> anyhow::Result<Report> {
    let named = |work: fn(&Path) -> anyhow::Result<Report>| about(path.display(), || work(path));
    match about(path.display(), || kind(path))? {
        Kind::Model => named(model),
        Kind::Sound => named(sound),
        Kind::Terrain => named(|path| terrain(heightmap::import(path)?)),
        Kind::TerrainRecipe => named(terrain_recipe),
        Kind::Palette => named(|path| {
            Ok(Report::plain(
                "palette",
                vec![("colours", json!(read_toml::<Palette>(path)?.len()))],
            ))
        }),
        Kind::Settings => named(settings),
        Kind::Mission => mission(path),
        Kind::Progress => Ok(progress(&Progress::read(path)?)),
        Kind::Doctrine => {
            let read = doctrine::read(path)?;
            about(path.display(), || taught(read))
        }
        Kind::Save => Ok(saved(&Snapshot::read(path)?)),
    }
}

fn kind(path: &Path) -> anyhow::Result<Kind> {
    ensure!(path.metadata()?.is_file(), "this is not a file");
    let mut start = Vec::new();
    std::fs::File::open(path)?.take(save::frame::MAGIC.len() as u64).read_to_end(&mut start)?;
    Ok(match extension(path).as_str() {
        // A save is known by its first bytes, because `--save` takes any file name.
        _ if start == save::frame::MAGIC => Kind::Save,
        save::EXTENSION => Kind::Save,
        bundle::EXTENSION => Kind::Mission,
        known if own::MODEL_EXTENSIONS.contains(&known) => Kind::Model,
        known if own::SOUND_EXTENSIONS.contains(&known) => Kind::Sound,
        known if heightmap::EXTENSIONS.contains(&known) => Kind::Terrain,
        "toml" if stem(path) == own::PALETTE => Kind::Palette,
        "toml" => {
            let keys: BTreeMap<String, IgnoredAny> = read_toml(path)?;
            ensure!(!keys.is_empty(), "it has no keys, so it sets nothing");
            let shown = SIGNS.iter().find(|(_, signs)| signs.iter().any(|s| keys.contains_key(*s)));
            shown.map_or(Kind::Settings, |(kind, _)| *kind)
        }
        _ => bail!(
            "the game reads files whose names end in .{}",
            [
                own::MODEL_EXTENSIONS,
                own::SOUND_EXTENSIONS,
                &["toml", save::EXTENSION, bundle::EXTENSION],
                heightmap::EXTENSIONS
            ]
            .concat()
            .join(", .")
        ),
    })
}

impl Report {
    fn plain(kind: &'static str, facts: Vec<(&'static str, Value)>) -> Self {
        Self { kind, facts, warnings: Vec::new() }
    }
}

/// Converts by way of text, as widening 0.1 to `f64` would add digits that the file never had.
fn number(value: f32) -> Value {
    value.to_string().parse().unwrap_or_default()
}

fn model(path: &Path) -> anyhow::Result<Report> {
    let model::Import { meshes, triangles, warnings } = own::model(path)?;
    let facts = vec![
        ("triangles", json!(triangles)),
        ("parts", meshes.iter().map(|mesh| mesh.name.as_str()).collect()),
        ("size", number(model::extent(&meshes).1)),
    ];
    Ok(Report { kind: "model", facts, warnings })
}

fn sound(path: &Path) -> anyhow::Result<Report> {
    let first = own::sound(path)?.swap_remove(0);
    let facts = vec![
        ("rate", json!(first.clip.rate)),
        ("channels", json!(first.channels)),
        ("frames", json!(first.clip.samples.len())),
    ];
    Ok(Report { kind: "sound", facts, warnings: first.warnings })
}

fn terrain(
    heightmap::Import { map, range, size, warnings, .. }: heightmap::Import,
) -> anyhow::Result<Report> {
    let facts = vec![
        ("width", json!(size.x)),
        ("height", json!(size.y)),
        ("min", number(range.0)),
        ("max", number(range.1)),
        ("cell_m", number(map.scale.cell_m)),
        ("low_m", number(map.scale.low_m)),
        ("high_m", number(map.scale.high_m)),
        ("water_m", number(map.scale.water_m)),
    ];
    Terrain::try_from(map)?;
    Ok(Report { kind: "terrain", facts, warnings })
}

fn terrain_recipe(path: &Path) -> anyhow::Result<Report> {
    let map = read_toml::<Archipelago>(path)?.generate()?;
    let ends = [map.samples.iter().min(), map.samples.iter().max()];
    let range = ends.map(|end| end.copied().map_or(0.0, f32::from)).into();
    terrain(heightmap::Import::exact(map, range))
}

fn settings(path: &Path) -> anyhow::Result<Report> {
    let table = |settings| toml::Table::try_from::<Settings>(settings);
    let usual = table(Settings::default())?;
    let mut changed = table(Settings::parse(path)?)?;
    changed.retain(|key, value| usual.get(key) != Some(value));
    Ok(Report::plain("settings", vec![("changed", changed.keys().cloned().collect())]))
}

fn progress(progress: &Progress) -> Report {
    let wins = progress.wins();
    let facts = vec![
        ("difficulty", json!(progress.difficulty)),
        ("wins", json!(wins.len())),
        ("medals", json!(wins.iter().map(|win| win.medals.len()).sum::<usize>())),
    ];
    let unknown = wins
        .iter()
        .filter(|win| !win.is_of_an_own_mission() && campaign::entry(win.mission.trim()).is_none());
    let warning = |win: &Win| format!("{:?} is not in this campaign; its win is kept", win.mission);
    Report { kind: "progress", facts, warnings: unknown.map(warning).collect() }
}

fn taught(doctrine: Doctrine) -> anyhow::Result<Report> {
    let fit = doctrine.solve(&assets::tuning())?;
    let examples = &fit.doctrine().examples;
    let personal = examples.iter().filter(|example| example.audience.scope.is_personal());
    let wingmen: BTreeSet<_> = personal.map(|example| &example.audience.pupil).collect();
    let said = examples.iter().map(|it| format!("{}: {}", it.audience.name(), it.sentence()));
    let facts = vec![
        ("examples", json!(examples.len())),
        ("wingmen", json!(wingmen)),
        ("says", said.collect()),
    ];
    let warning = |&Clash { example, with, parameter }: &Clash| {
        let (example, with, what) = (example + 1, with + 1, parameter.name());
        format!("the {what} of example {example} is not met: it clashes with example {with}")
    };
    Ok(Report { kind: "doctrine", facts, warnings: fit.clashes().iter().map(warning).collect() })
}

fn mission(path: &Path) -> anyhow::Result<Report> {
    let mut facts = battle(&missions::load(path, &Default::default())?);
    let Extras { skin, win } = missions::OwnMission::open(path)?.extras;
    facts.extend(
        (!skin.models.is_empty()).then(|| ("models", skin.models.keys().cloned().collect())),
    );
    facts.extend(
        (!skin.sounds.is_empty()).then(|| ("sounds", skin.sounds.keys().cloned().collect())),
    );
    if let Some(win) = win {
        about(path.display(), || win.snapshot())?;
        facts.push(("par_s", number(win.par.seconds())));
    }
    Ok(Report::plain("mission", facts))
}

fn battle(scenario: &Scenario) -> Vec<(&'static str, Value)> {
    let mut facts = vec![
        ("title", json!(scenario.title)),
        ("units", json!(scenario.units.iter().filter(|unit| unit.echo_of.is_none()).count())),
        ("objectives", json!(scenario.objectives.len())),
    ];
    let TimeRules { wormholes, tokens, fuel, wrap_ticks, .. } = &scenario.time;
    let seconds = |ticks: i64| json!(ticks as f64 / f64::from(TICKS_PER_SECOND));
    let shifts = wormholes.iter().map(|it| format!("{}: {} s", it.name, seconds(it.shift.into())));
    let all_fuel: i64 = tokens.iter().map(|token| token.fuel).chain([*fuel]).map(i64::from).sum();
    facts.extend((!wormholes.is_empty()).then(|| ("wormholes", shifts.collect())));
    facts.extend((!tokens.is_empty()).then(|| ("tokens", json!(tokens.len()))));
    facts.extend((all_fuel > 0).then(|| ("fuel_s", seconds(all_fuel))));
    facts.extend(wrap_ticks.map(|ticks| ("wrap_s", seconds(ticks.into()))));
    facts
}

fn saved(snapshot: &Snapshot) -> Report {
    let history = &snapshot.current.history;
    let mut facts = battle(snapshot.scenario());
    facts.extend([
        ("present", json!(snapshot.current.present.goal.0)),
        ("takes", json!(history.tracks.takes().len())),
        ("branches", json!(snapshot.branches.len())),
    ]);
    Report::plain("save", facts)
}
