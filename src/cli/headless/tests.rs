use super::*;
use crate::sim::testing::Arena;
use crate::sim::{Team, ThingKind};

/// Two boats side by side at a gate, whose key floats between them.
fn replies(lines: &[Value]) -> Vec<Value> {
    let mut arena = Arena::at_sea();
    [0.0, 50.0].into_iter().for_each(|x| _ = arena.add(Team::Blue, "boat", [x, 0.0, 0.0]));
    let gate = arena.add(Team::Red, "gate", [0.0, 0.0, -60.0]);
    let key = arena.lay(ThingKind::Key, [20.0, 0.0]);
    arena.scenario.things[key.slot()].opens = Some(gate);
    arena.lay(ThingKind::Crate, [500.0, 0.0]);
    let input = lines.iter().map(Value::to_string).collect::<Vec<_>>();
    let mut output = Vec::new();
    serve(&mut Battle::new(arena.scenario), input.join("\n").as_bytes(), &mut output).unwrap();
    output.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
}

#[test]
fn a_bot_picks_up_drops_gives_and_uses_at_a_tick_each() {
    let plain = |verb: &str| json!({"do": verb, "thing": "key-0"});
    let give = json!({"do": "give", "thing": "key-0", "to": "blue-1"});
    let replies = replies(&[plain("pick_up"), plain("drop"), plain("pick_up"), give, plain("use")]);
    let seen = replies.iter().map(|reply| {
        json!([reply["tick"], reply["things"][0]["state"], reply["things"][0]["holder"]])
    });
    let expected = json!([
        [1, "held", "blue-0"],
        [2, "loose", null],
        [3, "held", "blue-0"],
        [4, "held", "blue-1"],
        [5, "used", null]
    ]);
    assert_eq!(seen.collect::<Value>(), expected);
}

#[test]
fn a_refused_cargo_action_says_why_and_changes_nothing() {
    for (line, why) in [
        (json!({"do": "pick_up", "thing": "crate-1"}), "too far off"),
        (json!({"do": "pick_up", "thing": "blue-1"}), "no thing is named"),
        (json!({"do": "give", "thing": "key-0", "to": "nobody"}), "no unit is named"),
        (json!({"do": "give", "thing": "key-0", "to": "blue-1"}), "nobody on your side has it"),
        (json!({"do": "drop", "thing": "key-0"}), "nobody on your side has it"),
        (json!({"do": "use", "thing": "key-0"}), "nobody on your side has it"),
    ] {
        let replies = replies(&[json!({"do": "state"}), line, json!({"do": "state"})]);
        assert!(replies[1]["error"].as_str().unwrap().contains(why), "{}", replies[1]);
        assert_eq!(replies[0], replies[2]);
    }
}

#[test]
fn a_bot_gives_orders_now_or_in_the_past_and_a_bad_one_changes_nothing() {
    let replies = replies(&[
        json!({"do": "advance", "ticks": 900}),
        json!({"do": "order", "vehicles": ["blue-1"], "move": [400, 0, 300], "tick": 0}),
        json!({"do": "order", "vehicles": ["blue-0"], "escort": "blue-1"}),
        json!({"do": "order", "vehicles": ["blue-0"], "hold": true, "attack": "red-2"}),
        json!({"do": "order", "vehicles": ["nobody"], "hold": true}),
        json!({"do": "order", "vehicles": ["blue-0"], "hold": true, "speed": 1}),
        json!({"do": "undo"}),
    ]);
    let east = |reply: &Value| reply["units"][1]["position"][0].as_f64().unwrap();
    assert!(east(&replies[1]) > east(&replies[0]) + 100.0 && replies[1]["present"] == 900);
    assert_eq!(replies[2]["orders"][1], json!({"tick": 900, "vehicles": ["blue-0"]}));
    assert!(replies[3..6].iter().all(|reply| reply["error"].is_string()));
    assert_eq!(replies[6]["orders"], replies[1]["orders"]);
}

#[test]
fn a_long_advance_stops_with_the_turn_and_bots_play_a_duel_to_its_result() {
    let lines = [
        json!({"do": "preview", "tick": 600}),
        json!({"do": "advance", "ticks": 2000, "controls": {"forward": 1}}),
        json!({"do": "end_turn"}),
    ];
    let input = lines.map(|line| line.to_string()).join("\n");
    let mut output = Vec::new();
    serve(&mut crate::battle::tests::turns::duel(1, 10), input.as_bytes(), &mut output).unwrap();
    let replies: Vec<Value> =
        output.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
    assert_eq!([&replies[0]["tick"], &replies[0]["present"]], [600, 0]);
    assert_eq!(replies[1]["takes"], json!([{"vehicle": "blue-1", "from": 0, "to": 600}]));
    assert_eq!([&replies[1]["turns"]["player"], &replies[1]["selected"]], ["red", "red-1"]);
    assert_eq!(replies[2]["turns"]["result"], "blue");
}

#[test]
fn a_bot_looks_and_travels_ahead_to_the_end_of_the_last_take_but_gives_no_order_there() {
    let replies = replies(&[
        json!({"do": "advance", "ticks": 300, "controls": {"forward": -1}}),
        json!({"do": "travel", "tick": 0}),
        json!({"do": "preview", "tick": 300}),
        json!({"do": "preview", "tick": 301}),
        json!({"do": "order", "vehicles": ["blue-1"], "hold": true, "tick": 1}),
        json!({"do": "travel", "tick": 300}),
    ]);
    assert_eq!([&replies[2]["tick"], &replies[2]["present"]], [300, 0]);
    assert!(replies[3..5].iter().all(|reply| reply["error"].is_string()));
    assert_eq!([&replies[2]["hash"], &replies[5]["hash"]], [&replies[0]["hash"]; 2]);
}

#[test]
fn a_probe_meets_the_wall_in_the_past_and_the_far_side_of_the_cave_once_that_is_breached() {
    let (scenario, takes) =
        crate::missions::load_with_show("grotto".as_ref(), &Default::default()).unwrap();
    let mut battle = Battle::new(scenario);
    crate::bot::Demonstration::new(&takes).run(&mut battle);
    let mut probe = |rest: &str| {
        let reply =
            super::answer(&mut battle, &format!(r#"{{"do":"probe","from":[0,8,300],{rest}}}"#));
        serde_json::from_str::<Value>(&reply.unwrap()).unwrap().get("hit").cloned().unwrap()
    };
    let wall_z = probe(r#""to":[0,8,-200],"tick":0"#)[2].as_f64().unwrap();
    assert!((wall_z - 216.5).abs() < 0.3, "{wall_z}");
    assert!(probe(r#""to":[0,8,-200]"#)[2].as_f64().unwrap() < 50.0);
    assert_eq!(probe(r#""to":[0,-5,330]"#), Value::Null);
}
