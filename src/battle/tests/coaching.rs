//! The tutorial's prompts, for a pupil who follows them and for one who goes back.

use super::*;
use crate::bot::Demonstration;
use crate::missions;
use crate::sim::Cue;

const KESTREL: UnitId = UnitId(0);
const OSPREY: UnitId = UnitId(1);

struct Lesson {
    battle: Battle,
    coach: Coach,
    pupil: Demonstration,
}

impl Lesson {
    fn begin() -> Self {
        let (scenario, takes) =
            missions::load_with_show("first-flight".as_ref(), &Options::default()).unwrap();
        Self {
            battle: Battle::new(scenario),
            coach: Coach::default(),
            pupil: Demonstration::new(&takes),
        }
    }

    fn says(&self, words: &str) -> bool {
        self.coach.prompt(&self.battle).is_some_and(|prompt| prompt.text.contains(words))
    }

    #[track_caller]
    fn play_until(&mut self, words: &str) {
        while !self.says(words) {
            let command =
                self.pupil.next(&self.battle).unwrap_or_else(|| panic!("never {words:?}"));
            let events = self.battle.apply(command).unwrap().to_vec();
            self.battle.settle();
            self.coach.watch(&self.battle, None, &events);
        }
    }
}

#[test]
fn the_tutorial_leads_from_the_fuel_tank_to_a_rescue_and_a_win() {
    let mut lesson = Lesson::begin();
    for words in [
        "fuel tank",
        "up the gorge",
        "your ghost",
        "had you lived",
        "That is you",
        "Save yourself",
        "You live",
    ] {
        lesson.play_until(words);
    }
    lesson.pupil.run(&mut lesson.battle);
    assert!(lesson.battle.won_at().is_some() && lesson.battle.shown()[KESTREL].is_alive());
}

#[test]
fn a_pupil_who_was_slow_to_start_is_not_told_to_go_back_again() {
    let mut lesson = Lesson::begin();
    lesson.battle.watch(600);
    lesson.battle.fly(10, |_| Some(Controls::default()));
    lesson.coach.note(Cue::ShotDown);
    lesson.battle.travel(0, OSPREY);
    assert!(lesson.says("That is you"));
}

#[test]
fn whoever_travels_first_and_changes_vehicle_afterwards_is_led_on_all_the_same() {
    let scenario =
        missions::load("tests/missions/raid.toml".as_ref(), &Options::default()).unwrap();
    let (mut battle, mut coach) = (Battle::new(scenario), Coach::default());
    battle.fly(120, |_| Some(Controls::default()));
    coach.note(Cue::ObjectiveDone);
    battle.travel(0, KESTREL);
    coach.watch(&battle, None, &[]);
    assert!(coach.prompt(&battle).unwrap().text.contains("two places"));
    battle.obey(Command::Switch(Seat::Vehicle(OSPREY)));
    coach.watch(&battle, None, &[]);
    assert!(coach.prompt(&battle).unwrap().text.contains("stop the raiders"));
}

#[test]
fn a_prompt_waits_for_as_long_as_it_takes() {
    let mut lesson = Lesson::begin();
    let events = lesson.battle.watch(7200);
    lesson.coach.watch(&lesson.battle, None, &events);
    assert!(lesson.says("fuel tank"));
}

#[test]
fn a_prompt_comes_back_when_the_player_travels_to_before_it_was_met() {
    let mut lesson = Lesson::begin();
    lesson.play_until("up the gorge");
    lesson.battle.travel(60, KESTREL);
    assert!(lesson.says("fuel tank"));
    lesson.battle.travel(0, OSPREY);
    assert!(lesson.says("back into Kestrel"));
}

#[test]
fn a_drag_teaches_nothing_before_its_time_and_one_that_is_let_go_is_asked_for_again() {
    let mut lesson = Lesson::begin();
    lesson.coach.set(Cue::DraggedBack, true);
    assert!(lesson.says("fuel tank"));
    lesson.play_until("choose Osprey");
    lesson.coach.set(Cue::DraggedBack, false);
    assert!(lesson.says("ghost"));
}

#[test]
fn a_crash_is_not_taken_for_the_lesson_of_being_shot_down() {
    let mut lesson = Lesson::begin();
    let ram = |battle: &Battle| {
        let me = &battle.shown()[KESTREL];
        let up = if me.position.y > 25.0 || me.velocity.y < -1.0 { -127 } else { 127 };
        Some(Controls { up, ..me.controls })
    };
    while lesson.battle.shown()[KESTREL].is_alive() {
        assert!(lesson.battle.present() < Tick(20_000));
        let events = lesson.battle.fly(1, ram);
        lesson.coach.watch(&lesson.battle, None, &events);
    }
    assert!(lesson.says("fuel tank"));
}
