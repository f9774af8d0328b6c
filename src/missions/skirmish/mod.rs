//! Turns a map and a choice of forces into a mission. Both sides' hulls share one body of water and
//! one stretch of ground, and what a map has no room for is left out of both sides, with a note.

mod deployer;
mod maps;
mod sites;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use anyhow::ensure;
use serde::Deserialize;

use super::numbers::NUMBERS;
use crate::files::mission::{Mission, ObjectiveEntry, UnitEntry};
use crate::files::{assets, text};
use crate::ground::Shape;
use crate::sim::{Daylight, Difficulty, Goal, Replay, Scenario, Team, Tuning};
use crate::terrain::Terrain;
use deployer::Deployer;
pub use maps::MapFile;
use sites::Sites;

/// The kinds that [`Forces::vehicles`] counts.
pub const VEHICLES: [&str; 4] = ["helicopter", "boat", "submarine", "tank"];
pub const MOST_OF_A_KIND: u8 = 8;
pub const MOST_TURRETS: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forces {
    /// How many of each kind the player has. The enemy's numbers follow from these and the difficulty.
    pub vehicles: [u8; 4],
    /// Whether each side has a radar, a hangar and a pad.
    pub bases: bool,
    /// How many turrets guard each base.
    pub turrets: u8,
    pub difficulty: Difficulty,
    pub daylight: Daylight,
}

impl Default for Forces {
    fn default() -> Self {
        Self {
            vehicles: NUMBERS.skirmish.usual_vehicles,
            bases: true,
            turrets: NUMBERS.skirmish.usual_turrets,
            difficulty: Difficulty::Normal,
            daylight: Daylight::Noon,
        }
    }
}

/// A row of `assets/difficulties.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Strengths {
    enemies: f32,
    blue_health: f32,
    red_health: f32,
    turrets: Vec<String>,
}

/// A map that has been surveyed, so that forces can be tried on it quickly.
pub struct SkirmishMap {
    name: String,
    terrain: Terrain,
    shapes: Vec<Shape>,
    sites: Sites,
    tuning: Tuning,
    strengths: BTreeMap<Difficulty, Strengths>,
}

pub struct Deployment {
    pub mission: Mission,
    /// What was asked for and has no room, such as "tanks".
    pub left_out: Vec<String>,
}

impl SkirmishMap {
    pub fn new(name: String, terrain: Terrain) -> anyhow::Result<Self> {
        let least_side_m = NUMBERS.skirmish.least_side_m;
        let side_m = terrain.half_size().min_element() * 2.0;
        ensure!(
            side_m >= least_side_m,
            "{name} is {side_m:.0} m across, and a skirmish needs {least_side_m} m"
        );
        let strengths = text::parse_toml(include_bytes!("../../../assets/difficulties.toml"))?;
        Ok(Self {
            name,
            shapes: Vec::new(),
            sites: Sites::survey(&terrain),
            terrain,
            tuning: assets::tuning(),
            strengths,
        })
    }

    pub fn with_shapes(self, shapes: Vec<Shape>) -> Self {
        Self { shapes, ..self }
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub fn deploy(&self, forces: &Forces) -> Deployment {
        let mut deployer = Deployer::new(self, &self.strengths[&forces.difficulty]);
        let has_bases = forces.bases && deployer.or_leave_out("bases", Deployer::bases);
        if has_bases {
            deployer.or_leave_out("turrets", |deployer| deployer.turrets(forces.turrets));
        }
        for (kind, count) in VEHICLES.into_iter().zip(forces.vehicles).filter(|&(_, n)| n > 0) {
            deployer.or_leave_out(&format!("{kind}s"), |deployer| deployer.vehicles(kind, count));
        }
        let (units, left_out) = deployer.finish();

        let objective = |text: &str, goal, team, kinds: &[&str]| {
            let is_meant = |unit: &&UnitEntry| unit.team == team && kinds.contains(&&*unit.kind);
            let units = units.iter().filter(is_meant).map(|unit| unit.name.clone()).collect();
            ObjectiveEntry { text: text.into(), goal, units, ..Default::default() }
        };
        let (briefing, objectives) = if has_bases {
            let raze = "Raze their radar and hangar";
            let objectives = vec![
                objective(raze, Goal::Destroy, Team::Red, &["radar", "hangar"]),
                objective("Keep your radar standing", Goal::Protect, Team::Blue, &["radar"]),
            ];
            ("Raze their radar and hangar before your radar falls.", objectives)
        } else {
            let destroy_all =
                objective("Destroy their vehicles", Goal::Destroy, Team::Red, &VEHICLES);
            ("Destroy all of their vehicles.", vec![destroy_all])
        };
        let mission = Mission {
            title: format!("Skirmish on {}", self.name),
            briefing: briefing.into(),
            daylight: forces.daylight,
            shapes: self.shapes.clone(),
            units,
            objectives,
            ..Mission::default()
        };
        Deployment { mission, left_out }
    }

    pub fn stage(&self, deployment: &Deployment, replay: Replay) -> anyhow::Result<Scenario> {
        ensure!(deployment.vehicles(Team::Blue) > 0, "choose a vehicle that this map has room for");
        deployment.mission.stage_on(self.terrain.clone(), replay)
    }
}

impl Deployment {
    pub fn vehicles(&self, team: Team) -> usize {
        let counts = |unit: &&UnitEntry| unit.team == team && VEHICLES.contains(&&*unit.kind);
        self.mission.units.iter().filter(counts).count()
    }
}
