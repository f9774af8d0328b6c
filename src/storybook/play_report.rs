//! How a battle was played: its play log with the names filled in, as it is shown and exported.

use serde::Serialize;

use crate::battle::Battle;
use crate::battle::play_log::{PlayLog, Purpose, Step};
use crate::sim::{Outcome, TICKS_PER_SECOND, Tick, UnitId};

/// Raise this if a field is ever removed or changes its meaning.
const FORMAT: u32 = 1;

/// `docs/encore.md` describes its JSON.
#[derive(Serialize)]
pub struct PlayReport {
    format: u32,
    title: String,
    ticks_per_second: u32,
    pub(super) opening: Tick,
    pub(super) end: Tick,
    outcome: Option<Outcome>,
    #[serde(serialize_with = "only_counts")]
    pub counts: PlayLog,
    /// The vehicles that the log names.
    pub(super) vehicles: Vec<Vehicle>,
    pub(super) log: Vec<Entry>,
}

fn only_counts<S: serde::Serializer>(play_log: &PlayLog, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(play_log.counts())
}

#[derive(Serialize)]
pub(super) struct Vehicle {
    pub id: String,
    pub label: String,
    kind: String,
}

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "lowercase")]
pub(super) enum Entry {
    Take { vehicle: String, from: Tick, to: Tick },
    Travel { from: Tick, to: Tick, left: Option<String>, entered: Option<String>, purpose: Purpose },
}

impl PlayReport {
    pub fn of(battle: &Battle) -> Self {
        let scenario = battle.scenario();
        let play_log = battle.play_log();
        let mut named = Vec::new();
        let mut name = |unit: UnitId| {
            named.push(unit);
            scenario.placement(unit).name.clone()
        };
        let log = play_log.log.iter().map(|step| match *step {
            Step::Take { vehicle, from, to } => Entry::Take { vehicle: name(vehicle), from, to },
            Step::Travel { from, to, left, entered, purpose } => Entry::Travel {
                from,
                to,
                left: left.map(&mut name),
                entered: entered.map(&mut name),
                purpose,
            },
        });
        let log = log.collect();
        named.sort();
        named.dedup();
        let vehicles = named.into_iter().map(|unit| Vehicle {
            id: scenario.placement(unit).name.clone(),
            label: scenario.placement(unit).label.clone(),
            kind: scenario.kind(unit).name.clone(),
        });
        Self {
            format: FORMAT,
            title: scenario.title.clone(),
            ticks_per_second: TICKS_PER_SECOND,
            opening: scenario.opening,
            end: battle.played_until(),
            outcome: battle.present_world().outcome.map(|(outcome, _)| outcome),
            counts: play_log.clone(),
            vehicles: vehicles.collect(),
            log,
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a log is plain data") + "\n"
    }

    pub const HEADING: &str = "How it was made";

    pub fn caption(&self) -> String {
        let PlayLog { orders, lessons, .. } = self.counts;
        let counted = |(count, word): (u64, &str)| match count {
            0 => None,
            1 => Some(format!("one {word}")),
            _ => Some(format!("{count} {word}s")),
        };
        let given = [(orders, "order"), (lessons, "lesson")].into_iter().filter_map(counted);
        match given.collect::<Vec<_>>().join(" and ").as_str() {
            "" => self.travel_summary().into(),
            given => format!("{} You gave {given}.", self.travel_summary()),
        }
    }

    /// A sentence on how the player used time.
    fn travel_summary(&self) -> &'static str {
        let PlayLog { takes, travels, mended, layered, watched, wormholes, wrapped, .. } =
            self.counts;
        let by_slider = travels.saturating_sub(wormholes + wrapped);
        match (takes, by_slider) {
            (0, _) => "No take was recorded: the autopilots fought this one.",
            (_, 0) if wormholes > 0 && wrapped > 0 => "Only wormholes and the loop took you back.",
            (_, 0) if wormholes > 0 => "You never dragged time back: you went by wormhole.",
            (_, 0) if wrapped > 0 => "You never dragged time back: the loop took you round.",
            (_, 0) => "Played straight through. Drag time back, and you can fight beside yourself.",
            _ if mended + layered + watched < by_slider => {
                "Some travels were made before there was a log, so their purpose is not known."
            }
            _ if mended + layered == 0 => "You dragged time back only to look.",
            _ if layered == 0 => {
                "You went back to mend. Go back into another vehicle, and both takes play."
            }
            _ if mended == 0 => "Whenever you went back to record, it was to add another vehicle.",
            _ => "You went back both to mend mistakes and to add vehicles.",
        }
    }
}
