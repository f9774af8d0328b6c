//! The rival's search plays blue, with a perfect hand.

use overdub::internals::*;

const MINUTE: u32 = 3600;
const SKILL: &str = "
    reflexes = { reaction_s = 0.0, turn_dps = 360.0, error_deg = 0.0, rest_s = 0.0 }
    search = { first = 240, rounds = 4, each = 40, depth = 6 }";

pub fn wins_with_one_take(name: &str) -> bool {
    let mut battle = untouched(name);
    add_the_best_take(&mut battle);
    // A wormhole begins another take.
    let is_single = battle.history().tracks.takes().len() == 1;
    play_against(Demonstration::new(&[]), &mut battle);
    is_single && battle.won_at().is_some()
}

fn untouched(name: &str) -> Battle {
    let mut scenario = load(name.as_ref(), &Options::default()).expect("a mission");
    // One take has one lap of a loop.
    let end = scenario.wraps_at().or(scenario.deadline).unwrap_or(scenario.opening + MINUTE);
    scenario.deadline = Some(end);
    scenario.time.wrap_ticks = None;
    scenario.time.slider_cost = 0.0;
    Battle::new(scenario)
}

fn add_the_best_take(battle: &mut Battle) {
    let skill: Skill = toml::from_str(SKILL).expect("a skill");
    play_to_the_end(battle);
    Answer::find(battle, battle.local_player().id, &skill, None).play(battle);
    play_to_the_end(battle);
}

fn play_to_the_end(battle: &mut Battle) {
    battle.settle();
    while battle.shown().outcome.is_none() {
        battle.apply(Command::Step(None)).expect("time can pass");
    }
}
