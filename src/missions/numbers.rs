//! The generators' numbers. `assets/generators.toml` says what each means.

use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use glam::Vec2;
use serde::Deserialize;

use super::skirmish::MOST_TURRETS;
use crate::files::text;

pub static NUMBERS: LazyLock<Numbers> = LazyLock::new(|| {
    text::parse_toml(include_bytes!("../../assets/generators.toml"))
        .expect("the generators' built-in numbers")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Numbers {
    pub hunt: HuntNumbers,
    pub sandbox: SandboxNumbers,
    pub skirmish: SkirmishNumbers,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HuntNumbers {
    pub reach_m: f32,
    pub ports_apart_m: f32,
    pub port_room_m: Range<f32>,
    pub ships_apart_m: f32,
    pub port_calls: usize,
    pub abreast_m: f32,
    pub trader: Ship,
    pub pirate: Ship,
    pub pirate_arrival: Range<f32>,
    pub handovers: RangeInclusive<usize>,
    pub least_sunk: usize,
    pub least_away_m: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ship {
    pub kind: String,
    pub weapons: Vec<String>,
    pub health: Range<u16>,
    pub room_m: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SandboxNumbers {
    pub wing: usize,
    pub start_m: f32,
    pub spacing_m: f32,
    pub wing_lead: f32,
    pub start_scatter_m: f32,
    pub route_scatter_m: Vec<f32>,
    pub height_m: Range<f32>,
    pub field_m: f32,
    pub sea_room_m: f32,
    pub land_room_m: f32,
    pub hulls_apart: f32,
    pub leg_m: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SkirmishNumbers {
    pub least_side_m: f32,
    pub usual_vehicles: [u8; 4],
    pub usual_turrets: u8,
    pub sites: SiteNumbers,
    pub layout: Layout,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SiteNumbers {
    pub reach_m: f32,
    pub margin_m: f32,
    pub homes_apart_m: f32,
    pub least_homes_apart_m: f32,
    pub least_hulls_apart_m: f32,
    pub hulls_ahead_m: f32,
    pub sea_room_m: f32,
    pub land_room_m: f32,
    pub steepest: f32,
    pub plot_worth_m: f32,
    pub road_worth_m: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    pub base: Vec<(String, Vec2)>,
    pub turrets: [Vec2; MOST_TURRETS as usize],
    pub blue_turrets: Vec<String>,
    pub gap_m: f32,
    pub straggle_m: f32,
    pub abreast: u8,
    pub spacing_m: f32,
    pub wing_lead: f32,
    pub flying_m: f32,
}
