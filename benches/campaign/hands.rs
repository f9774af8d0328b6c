//! Flies each stored win with unsteady hands.

use overdub::internals::*;
use rayon::prelude::*;

const SEEDS: u64 = 30;
/// Each grade is the hand of a level of the rival, with this reaction in seconds and this error of
/// aim in degrees.
const GRADES: [(&str, Difficulty, f32, f32); 3] = [
    ("novice", Difficulty::Easy, 0.4, 3.0),
    ("average", Difficulty::Normal, 0.25, 1.5),
    ("expert", Difficulty::Hard, 0.15, 0.5),
];
const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

pub fn report(missions: &[&str]) {
    println!("percent won by {} hands", GRADES.map(|(name, ..)| name).join(" / "));
    println!("| mission | easy | normal | hard |");
    let mut totals = [[0; 3]; 3];
    for name in missions {
        let won = wins(name);
        print_row(name, won, SEEDS);
        for (total, won) in totals.as_flattened_mut().iter_mut().zip(won.as_flattened()) {
            *total += won;
        }
    }
    print_row("all", totals, SEEDS * missions.len() as u64);
}

fn print_row(name: &str, won: [[u64; 3]; 3], of: u64) {
    let percent = |count: u64| ((count * 100 + of / 2) / of).to_string();
    println!("| {name} | {} |", won.map(|grades| grades.map(percent).join(" / ")).join(" | "));
}

/// How many seeds are won, by difficulty and grade.
fn wins(name: &str) -> [[u64; 3]; 3] {
    let entry = campaign::entry(name).expect("a mission of the campaign");
    let load = |seed| {
        let options = Options { seed: Some(seed), ..Options::default() };
        load_with_show(name.as_ref(), &options).expect("a built-in mission")
    };
    let seeds: Vec<_> = (1..=SEEDS).into_par_iter().map(load).collect();
    DIFFICULTIES.map(|difficulty| {
        GRADES.map(|(_, level, reaction_s, error_deg)| {
            let reflexes = Reflexes { reaction_s, error_deg, ..Skill::of(level).reflexes };
            let won = seeds.par_iter().filter(|(scenario, takes)| {
                let mut scenario = scenario.clone();
                enter_in_campaign(&mut scenario, entry, difficulty);
                let mut battle = Battle::new(scenario);
                let manner = Manner { reflexes, ..Manner::MENDING };
                play_against(Demonstration::flown(takes, manner), &mut battle);
                battle.won_at().is_some()
            });
            won.count() as u64
        })
    })
}
