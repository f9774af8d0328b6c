//! Examples in plain words.

use super::{Audience, Example, Scope, Source};
use crate::sim::{Context, MOST_ENEMIES, Parameter, THRESHOLD, TargetKind};

impl Parameter {
    pub fn name(self) -> &'static str {
        match self {
            Self::Range => "range",
            Self::Height => "height",
            Self::Following => "following distance",
            Self::Speed => "speed",
            Self::Seekers => "use of seekers",
            Self::Retreat => "retreat",
            Self::Share => "sharing of targets",
            Self::Fire => "fire",
        }
    }
}

impl TargetKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Aircraft => "aircraft",
            Self::Ship => "ships",
            Self::Tank => "tanks",
            Self::Flak => "flak",
            Self::Building => "buildings",
        }
    }
}

impl Audience {
    pub fn name(&self) -> String {
        match self.scope {
            Scope::Team => "The whole team".into(),
            Scope::Wingman => self.pupil.clone(),
            Scope::Battle => "The team, for this battle".into(),
            Scope::Order => format!("{}, for this order", self.pupil),
        }
    }
}

/// Joins items as "a, b and c".
fn listed(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

fn verb(parameter: Parameter, value: f32, target: Option<TargetKind>) -> String {
    let either = |on: &str, off: &str| if value > THRESHOLD { on } else { off }.to_owned();
    match parameter {
        Parameter::Range => {
            format!("keeps {value:.0} m from {}", target.map_or("its target", TargetKind::name))
        }
        Parameter::Height => format!("flies {value:.0} m up"),
        Parameter::Following => format!("follows at {value:.0} m"),
        Parameter::Speed => format!("moves at {:.0}% speed", value * 100.0),
        Parameter::Seekers => either("uses seekers", "saves its seekers"),
        Parameter::Retreat => either("falls back", "presses on"),
        Parameter::Share => either("shares the leader's target", "picks its own target"),
        Parameter::Fire => either("fires at will", "holds its fire"),
    }
}

impl Example {
    /// Who has learnt what, a line for each of the first few.
    pub fn report(examples: &[Self]) -> Option<String> {
        const MOST_LINES: usize = 4;
        let lines: Vec<_> = examples.iter().take(MOST_LINES).map(Self::sentence).collect();
        let gap = if lines.len() > 1 { "\n" } else { " " };
        Some(format!("{}:{gap}{}", examples.first()?.audience.name(), lines.join("\n")))
    }

    /// The example in words, such as "keeps 300 m from flak when damaged".
    pub fn sentence(&self) -> String {
        let Context { damage, enemies, target, carrying, under_fire } = self.context;
        // A long sentence omits "fires at will" and "presses on", which go without saying.
        let is_news = |(parameter, value): &(&Parameter, &f32)| {
            self.wanted.len() <= 2
                || !matches!(
                    (parameter, **value > THRESHOLD),
                    (Parameter::Fire, true) | (Parameter::Retreat, false)
                )
        };
        let action_buttons =
            self.wanted.iter().filter(is_news).map(|(&it, &value)| verb(it, value, target));
        let mut sentence = listed(action_buttons.collect());
        if let Some(kind) = target.filter(|_| !self.wanted.contains_key(&Parameter::Range)) {
            sentence += &format!(" against {}", kind.name());
        }
        let hurt = match damage {
            ..0.05 => None,
            ..0.3 => Some("scratched"),
            ..0.65 => Some("damaged"),
            _ => Some("badly damaged"),
        };
        let crowd = match enemies {
            0 | 1 => None,
            MOST_ENEMIES.. => Some("surrounded".into()),
            count => Some(format!("near {count} enemies")),
        };
        let is_alone = target.is_none() && self.source == Source::Take;
        let states = [
            is_alone.then_some("no enemy is near"),
            hurt,
            carrying.then_some("carrying"),
            under_fire.then_some("under fire"),
        ];
        let states: Vec<_> = states.into_iter().flatten().map(String::from).chain(crowd).collect();
        if !states.is_empty() {
            sentence += &format!(" when {}", listed(states));
        }
        sentence
    }
}
