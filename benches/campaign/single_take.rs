//! The rival's search looks for one take of blue's that wins, with a perfect hand.

use overdub::internals::*;

const MINUTE: u32 = 3600;
const SKILL: &str = "
    reflexes = { reaction_s = 0.0, turn_dps = 360.0, error_deg = 0.0, rest_s = 0.0 }
    search = { first = 240, rounds = 4, each = 40, depth = 6 }";

pub fn wins(name: &str) -> bool {
    let mut scenario = load(name.as_ref(), &Options::default()).expect("a mission");
    // One take has one lap of a loop.
    let end = scenario.wraps_at().or(scenario.deadline).unwrap_or(scenario.opening + MINUTE);
    scenario.deadline = Some(end);
    scenario.time.wrap_ticks = None;
    scenario.time.slider_cost = 0.0;
    let mut battle = Battle::new(scenario);
    play_to_the_end(&mut battle);
    let skill: Skill = toml::from_str(SKILL).expect("a skill");
    Answer::find(&battle, battle.local_player().id, &skill, None).play(&mut battle);
    play_to_the_end(&mut battle);
    // A wormhole begins another take.
    let is_single = battle.history().tracks.takes().len() == 1;
    play_against(Demonstration::new(&[]), &mut battle);
    is_single && battle.won_at().is_some()
}

fn play_to_the_end(battle: &mut Battle) {
    while battle.shown().outcome.is_none() {
        battle.apply(Command::Step(None)).expect("time can pass");
    }
}
