//! A mission's units, and where each may stand.

use anyhow::{Context, ensure};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::is_default;
use crate::ground::Ground;
use crate::sim::{Motion, Placement, Service, Team, Tuning, UnitId, forward};
use crate::terrain::Realm;

/// A helicopter's height above the ground, unless the mission says.
const USUAL_HEIGHT_M: f32 = 60.0;
const INSIDE_HEIGHT_M: f32 = 14.0;
/// How far in front of a hangar's centre its vehicles start.
const HANGAR_DOOR_M: f32 = 28.0;
pub const LARGEST_SWARM: u8 = 100;
const SWARM_HALF_WIDTH_M: f32 = 55.0;
/// Each unit of a swarm starts this far behind the last.
const SWARM_STEP_M: f32 = 2.0;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitEntry {
    pub name: String,
    pub label: Option<String>,
    pub kind: String,
    pub team: Team,
    pub at: Vec2,
    /// It starts on the lowest floor at its place, under a roof.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inside: bool,
    pub height_m: Option<f32>,
    pub depth_m: Option<f32>,
    #[serde(default)]
    pub heading_deg: f32,
    pub health: Option<u16>,
    pub weapons: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub route: Vec<Vec2>,
    pub raids: Option<String>,
    pub leash_m: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub convoy: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shielded: bool,
    /// The boss that it rides on. Its `height_m` is then that of its foot over the boss's centre.
    pub part_of: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub covered_by: Vec<String>,
    /// The entry stands for this many units, in a cloud around and behind its place.
    pub swarm: Option<u8>,
}

impl UnitEntry {
    /// The vehicles in a hangar. They leave by its door, and follow its route and its orders.
    pub(super) fn reinforcements(&self, service: Option<&Service>) -> Vec<Self> {
        let Some(Service::Hangar { kind, count, .. }) = service else { return Vec::new() };
        let vehicle = |number| Self {
            name: format!("{}/{number}", self.name),
            label: Some(format!("Reserve {number}")),
            kind: kind.clone(),
            at: self.at + forward(self.heading_deg.to_radians()) * HANGAR_DOOR_M,
            height_m: Some(HANGAR_DOOR_M * 0.15),
            health: None,
            weapons: None,
            shielded: false,
            part_of: None,
            covered_by: Vec::new(),
            swarm: None,
            ..self.clone()
        };
        (1..=*count).map(vehicle).collect()
    }

    /// The rest of the swarm that this entry leads.
    pub(super) fn followers(&self) -> anyhow::Result<Vec<Self>> {
        let count = self.swarm.unwrap_or(1);
        ensure!((1..=LARGEST_SWARM).contains(&count), "a swarm has 1 to {LARGEST_SWARM} units");
        let ahead = forward(self.heading_deg.to_radians());
        let follower = |number: u8| {
            // Steps of the golden ratio spread any number evenly, with no two in line.
            let across = (f32::from(number) * 0.618_034).fract() * 2.0 - 1.0;
            let offset = ahead.perp() * across * SWARM_HALF_WIDTH_M
                - ahead * f32::from(number) * SWARM_STEP_M;
            Self { name: format!("{}/{number}", self.name), at: self.at + offset, ..self.clone() }
        };
        Ok((2..=count).map(follower).collect())
    }

    pub fn place(
        &self,
        ground: Ground,
        tuning: &Tuning,
        raids: Option<UnitId>,
    ) -> anyhow::Result<Placement> {
        let kind_id = tuning.kind_named(&self.kind).with_context(|| {
            let kinds: Vec<_> = tuning.kinds.iter().map(|kind| kind.name.as_str()).collect();
            format!("{:?} is not one of the kinds: {}", self.kind, kinds.join(", "))
        })?;
        let kind = &tuning.kinds[usize::from(kind_id.0)];
        ensure!(self.at.is_finite(), "it is off the map");
        let floor_m = if self.inside { ground.bottom(self.at) } else { ground.top(self.at) };
        let foot = self.at.extend(if floor_m > 0.0 { floor_m } else { 0.0 }).xzy();
        ensure!(
            !self.inside || ground.is_roofed(foot + Vec3::Y),
            "it is inside, but has no roof there"
        );
        let has_room = |realm| match self.inside {
            true => (realm == Realm::Sea) == (floor_m < 0.0),
            false => ground.terrain.room(realm, self.at) >= kind.radius_m,
        };
        let above_m = match kind.motion {
            Motion::Flies(_) if self.inside => {
                self.height_m.unwrap_or(INSIDE_HEIGHT_M).max(kind.stand_m)
            }
            Motion::Flies(_) => self.height_m.unwrap_or(USUAL_HEIGHT_M).max(kind.stand_m),
            Motion::Sails(_) | Motion::Dives(_) => {
                ensure!(has_room(Realm::Sea), "it is not on open water");
                let dives = matches!(kind.motion, Motion::Dives(_));
                ensure!(dives || self.depth_m.is_none(), "only a submarine has a depth_m");
                let deepest_m = (-floor_m - kind.radius_m).max(0.0);
                ensure!(
                    self.depth_m.is_none_or(|m| (0.0..=deepest_m).contains(&m)),
                    "its depth_m is from 0 to {deepest_m:.0} here"
                );
                self.depth_m.map_or(kind.stand_m, |m| -m)
            }
            Motion::Drives(_) => {
                ensure!(has_room(Realm::Land), "it is not on dry, level ground");
                kind.stand_m
            }
            Motion::Fixed => kind.stand_m,
        };
        let position = foot.with_y(foot.y + above_m);
        ensure!(!self.inside || ground.distance(position) > 0.0, "it is in the rock");
        let weapon = |name: &String| {
            tuning.weapon_named(name).with_context(|| format!("no weapon is named {name:?}"))
        };
        Ok(Placement {
            name: self.name.clone(),
            label: self.label.clone().unwrap_or_else(|| self.name.clone()),
            kind: kind_id,
            team: self.team,
            position,
            heading: ((self.heading_deg + 180.0).rem_euclid(360.0) - 180.0).to_radians(),
            health: self.health.unwrap_or(kind.health),
            weapons: self
                .weapons
                .as_ref()
                .unwrap_or(&kind.weapons)
                .iter()
                .map(weapon)
                .collect::<anyhow::Result<_>>()?,
            route: if self.route.is_empty() { vec![self.at] } else { self.route.clone() },
            raids,
            hangar: None,
            waits: false,
            convoy: self.convoy,
            shielded: self.shielded,
            leash_m: self.leash_m,
            echo_of: None,
            part_of: None,
            covered_by: Vec::new(),
        })
    }
}
