//! The built-in missions, as the menus and `overdub missions` offer them.

use super::Mission;
use crate::files::{assets, text};

/// The mission that `play` and `headless` start when none is named.
pub const FIRST: &str = "two-fronts";
pub const FIRST_ARENA: &str = "lagoon";
pub const SANDBOX: &str = "sandbox";
/// These missions are short, have work for several vehicles, and need no orders or lessons.
const FOR_PARTNERS: [&str; 5] = [FIRST, "decoy", "convoy", "downbeat", "beachhead"];

pub struct Listing {
    pub name: &'static str,
    pub title: String,
    pub briefing: String,
}

/// Every built-in mission, with [`FIRST`] first and the sandbox last.
pub fn built_in() -> Vec<Listing> {
    listed(|_, _| true)
}

/// The duels, with [`FIRST_ARENA`] first.
pub fn arenas() -> Vec<Listing> {
    let mut arenas = listed(|_, mission| !mission.points.is_empty());
    arenas.sort_by_key(|arena| arena.name != FIRST_ARENA);
    arenas
}

/// The campaign's missions that are offered for playing together.
pub fn for_partners() -> Vec<Listing> {
    listed(|name, _| FOR_PARTNERS.contains(&name))
}

fn listed(is_wanted: fn(&str, &Mission) -> bool) -> Vec<Listing> {
    let listing = |(name, bytes)| {
        let mission: Mission = text::parse_toml(bytes).expect("a built-in mission");
        is_wanted(name, &mission).then_some(Listing {
            name,
            title: mission.title,
            // The ship's name is not known until a hunt is staged.
            briefing: mission.briefing.replace("{ship}", "a trader"),
        })
    };
    let mut listings: Vec<_> = assets::missions().into_iter().filter_map(listing).collect();
    listings.sort_by_key(|listing| (listing.name != FIRST, listing.name == SANDBOX));
    listings
}
