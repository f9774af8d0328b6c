//! The subcommands. An error goes to standard error as one line and exits with 1; a wrong call
//! exits with 2.

mod check;
#[cfg(windows)]
mod console;
mod headless;
mod online;
mod progress;
mod setup;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use glam::UVec2;
use setup::{Setup, one_of};
// The fuzzer feeds these two directly.
#[cfg(test)]
pub use {check::check, headless::answer};

use crate::app::{self, Launch, Start, rescue};
use crate::battle::{Battle, Snapshot};
use crate::editor::{self, Editor, Work};
use crate::files::folders::Folders;
use crate::files::settings::Quality;
use crate::files::{bake, campaign, complain, mission};

const QUALITIES: [(&str, Quality); 3] =
    [("low", Quality::Low), ("medium", Quality::Medium), ("high", Quality::High)];

/// Drag time back and fight beside the recording of yourself. With no command, opens the title screen.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Go straight into a battle
    Play {
        #[command(flatten)]
        setup: Setup,
        /// How much to ask of the graphics card [default: as set in Options]
        #[arg(long, ignore_case = true, value_parser = one_of(QUALITIES))]
        quality: Option<Quality>,
        /// The file for quick saves (F5 and F9)
        #[arg(long, value_name = "FILE")]
        save: Option<PathBuf>,
    },
    /// Play a battle as JSON lines over standard input and output, for bots and tests
    Headless(Setup),
    /// Sculpt a terrain and set a battle on it
    Edit {
        /// A terrain or a mission, built in or a file [default: open sea]
        terrain: Option<PathBuf>,
    },
    /// Export a saved battle's encore as a video or a GIF; it needs a display
    Film {
        save: PathBuf,
        /// The file to write, ending in .mp4 or .gif
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// In pixels [default: 1280x720, or 480x270 for a GIF]
        #[arg(long, value_name = "WxH", value_parser = picture_size)]
        size: Option<UVec2>,
        #[arg(long, ignore_case = true, default_value = "high", value_parser = one_of(QUALITIES))]
        quality: Quality,
    },
    /// List the built-in missions
    Missions {
        /// Print one JSON array, with each mission's name, title and act
        #[arg(long)]
        json: bool,
    },
    /// Say what the game reads from a file, or why it cannot
    Check {
        /// Print one JSON object
        #[arg(long)]
        json: bool,
        /// A model, sound, recipe, terrain, mission, doctrine, save or settings file
        file: PathBuf,
    },
    /// Rebuild the models, sounds and terrains from their recipes, in the project's top folder
    Bake,
}

fn picture_size(text: &str) -> Result<UVec2, &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(x, y)| Some(UVec2::new(x.parse().ok()?, y.parse().ok()?)));
    size.ok_or("a size is written like 1280x720")
}

/// Runs the program with this process's arguments.
pub fn run() -> ExitCode {
    #[cfg(windows)]
    console::attach();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            let text = error.render().to_string();
            let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
            let cause: Vec<_> = cause.split_whitespace().collect();
            return fail(2, &format!("{}; see `overdub --help`", cause.join(" ")));
        }
    };
    match act(cli.action) {
        Ok(()) => ExitCode::SUCCESS,
        // A reader that closes the pipe early, as `head` does, is not an error.
        Err(error)
            if error.downcast_ref().map(std::io::Error::kind)
                == Some(std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => fail(1, &format!("{error:#}")),
    }
}

fn fail(code: u8, why: &str) -> ExitCode {
    complain(why);
    #[cfg(windows)]
    console::alert_if_unheard(why);
    ExitCode::from(code)
}

fn act(action: Option<Action>) -> anyhow::Result<()> {
    let mut out = std::io::stdout();
    match action {
        None => app::run(Launch::default())?,
        Some(Action::Play { setup, quality, save }) => {
            let mission_file = setup.mission_file().map(PathBuf::from);
            app::run(Launch {
                quality,
                quick_save: save,
                mission_file,
                ..setup.opening()?.into()
            })?;
        }
        Some(Action::Headless(setup)) => {
            let (mut battle, live) = setup.headless()?;
            let serve = || match live {
                Some(live) => headless::serve_live(&mut battle, live, out),
                None => headless::serve(&mut battle, std::io::stdin().lock(), out),
            };
            match rescue::guard(serve) {
                Ok(served) => served?,
                Err(bug) => anyhow::bail!("{bug} {}", rescue::keep(&battle, &Folders::find()?)),
            }
        }
        Some(Action::Edit { terrain }) => {
            let open = |path: PathBuf| progress::spin("reading", || Work::open(&path));
            let work =
                terrain.map_or_else(|| Editor::on(editor::open_sea()).map(Work::from), open)?;
            app::run(Launch { start: Start::Editor(work), ..Launch::default() })?;
        }
        Some(Action::Film { save, out, size, quality }) => {
            let battle = Battle::resume(Snapshot::read(&save)?);
            app::export_film(&battle, out, size, quality, progress::bar("filming"))?;
        }
        Some(Action::Missions { json: true }) => {
            let described = |mission::Listing { name, title, .. }| {
                let act = campaign::entry(name).map(|entry| entry.act);
                serde_json::json!({ "name": name, "title": title, "act": act })
            };
            let missions = mission::built_in().into_iter().map(described);
            writeln!(out, "{}", missions.collect::<serde_json::Value>())?;
        }
        Some(Action::Missions { json: false }) => {
            for mission::Listing { name, title, briefing } in mission::built_in() {
                writeln!(out, "{name:<12} {title}: {briefing}")?;
            }
        }
        Some(Action::Check { json, file }) => check::report(&file, json, out)?,
        Some(Action::Bake) => {
            let written = bake::bake(Path::new(""), progress::bar("baking"))?;
            written.iter().try_for_each(|path| writeln!(out, "wrote {}", path.display()))?;
            if written.is_empty() {
                writeln!(out, "every file already matches its recipe")?;
            }
        }
    }
    Ok(())
}
