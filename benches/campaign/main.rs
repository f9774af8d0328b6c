//! How hard the campaign is for modelled hands, and whether it has short cuts. `docs/campaign.md`
//! has the method. Name missions to measure only those, or add `hands` or `single` for one half.

use overdub::internals::*;
use rayon::prelude::*;

mod hands;
mod single_take;

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let is_asked = |word: &str| words.iter().any(|it| it == word);
    let all = || campaign::missions().iter().map(|entry| entry.name.as_str());
    let named: Vec<_> = all().filter(|name| is_asked(name)).collect();
    let missions = if named.is_empty() { all().collect() } else { named };
    if !is_asked("single") {
        hands::report(&missions);
    }
    if !is_asked("hands") {
        let won: Vec<_> = missions.par_iter().filter(|name| single_take::wins(name)).collect();
        println!("\nwon by the best single take: {won:?}");
    }
}
