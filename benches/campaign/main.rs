//! How hard the campaign is for modelled hands, and whether it has short cuts. `docs/campaign.md`
//! has the method. Name missions to measure only those, or add `hands` or `single` for one part.

use overdub::internals::*;
use rayon::prelude::*;

mod hands;
mod search;

const PARTS: [&str; 2] = ["hands", "single"];

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let is_asked = |word: &str| words.iter().any(|it| it == word);
    let all = || campaign::missions().iter().map(|entry| entry.name.as_str());
    let named: Vec<_> = all().filter(|name| is_asked(name)).collect();
    let missions = if named.is_empty() { all().collect() } else { named };
    let asks_for_a_part = PARTS.into_iter().any(is_asked);
    let is_wanted = |part| is_asked(part) || !asks_for_a_part;
    if is_wanted("hands") {
        hands::report(&missions);
    }
    if is_wanted("single") {
        let won = missions.par_iter().filter(|name| search::wins_with_one_take(name));
        println!("\nwon by the best single take: {:?}", won.collect::<Vec<_>>());
    }
}
