//! Playing, from key presses to takes, with no window.

mod commanding;
mod doctrine_page;
mod friends;
mod hints;
mod inventory;
mod keeping;
mod sharing;
mod storybook;
mod turns;
mod watching;

use glam::Vec2;

use super::input::Action::{self, *};
use super::input::Input;
use super::screens::Screens;
use super::{Launch, Opening};
use crate::battle::{Battle, Piloting, Seat};
use crate::files::campaign;
use crate::files::folders::Folders;
use crate::missions::medals;
use crate::sim::testing::Arena;
use crate::sim::{CampaignSlot, DT, Difficulty, Goal, Objective, Team, Tick, UnitId};
use crate::ui::Request;

pub const FIRST: UnitId = UnitId(0);
pub const SECOND: UnitId = UnitId(1);

pub struct Player {
    pub screens: Screens,
    pub home: tempfile::TempDir,
}

impl Player {
    pub fn with(prepare: impl FnOnce(&mut Arena)) -> Self {
        let mut arena = Arena::at_sea();
        for x in [0.0, 800.0] {
            arena.add_armed(Team::Blue, "helicopter", [x, 80.0, 500.0], "gun");
        }
        prepare(&mut arena);
        Self::launched(Battle::new(arena.scenario))
    }

    fn launched(battle: Battle) -> Self {
        let home = tempfile::tempdir().unwrap();
        Self { screens: open(Opening::Resume(battle.into(), None).into(), &home), home }
    }

    /// Has flown the first helicopter for ten seconds, and still holds W.
    fn flying() -> Self {
        let mut player = Self::with(|_| {});
        player.send([Input::Press(Forward)]).wait(600);
        player
    }

    fn send<const N: usize>(&mut self, inputs: [Input; N]) -> &mut Self {
        inputs.into_iter().for_each(|input| self.screens.input(input));
        self.screens.update(0.0);
        self.screens.session.battle.settle();
        self
    }

    fn tap(&mut self, action: Action) -> &mut Self {
        self.send([Input::Press(action), Input::Release(action)])
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.screens.update(DT));
        self
    }

    pub fn battle(&self) -> &Battle {
        &self.screens.session.battle
    }
}

fn open(launch: Launch, home: &tempfile::TempDir) -> Screens {
    Screens::new(launch, Folders::under(home.path())).unwrap()
}

fn mouse(x: f32, y: f32) -> Input {
    Input::Motion(Vec2::new(x, y))
}

#[test]
fn holding_dragging_and_letting_go_previews_and_then_travels() {
    let mut player = Player::flying();
    player.send([Input::Press(HoldTime), mouse(-100.0, 3.0), mouse(2.0, 40.0)]).wait(30);
    assert_eq!((player.battle().shown().tick, player.battle().present()), (Tick(420), Tick(600)));
    player.send([Input::Release(HoldTime)]).wait(10);
    assert_eq!(
        (player.battle().present(), player.battle().seat()),
        (Tick(430), Seat::Vehicle(SECOND))
    );
    assert_eq!(
        (player.battle().piloting(FIRST), player.battle().piloting(SECOND)),
        (Piloting::Recorded(1), Piloting::Auto)
    );

    player.tap(Return);
    assert_eq!(
        (player.battle().present(), player.battle().seat()),
        (Tick(600), Seat::Vehicle(FIRST))
    );
}

#[test]
fn the_slider_opens_without_simulating_what_lies_ahead_and_then_travels_there() {
    let mut player = Player::flying();
    player.send([Input::Press(HoldTime), mouse(-900.0, 0.0), mouse(0.0, 40.0)]);
    player.send([Input::Release(HoldTime), Input::Press(Fire)]).wait(10);
    player.screens.input(Input::Press(HoldTime));
    assert!(player.screens.session.has_slider());
    assert_eq!(player.battle().history().frontier(), Tick(10));
    assert_eq!(player.wait(600).battle().history().frontier(), Tick(600));
    player.send([mouse(900.0, 0.0)]).send([Input::Release(HoldTime)]);
    assert_eq!(player.battle().present(), Tick(600));
}

#[test]
fn a_click_or_a_cancelled_drag_changes_nothing_and_the_take_goes_on() {
    let mut straight = Player::flying();
    straight.wait(100);
    let mut player = Player::flying();
    player.send([Input::Press(HoldTime), mouse(2.0, 1.0), Input::Release(HoldTime)]).wait(50);
    player.send([Input::Press(HoldTime), mouse(-200.0, 0.0), mouse(0.0, 40.0)]).wait(20);
    player.tap(Menu).send([Input::Release(HoldTime)]).wait(50);
    assert_eq!(player.battle().spans(), [(FIRST, 0, 700)]);
    assert_eq!(player.battle().shown(), straight.battle().shown());
}

#[test]
fn the_latched_slider_works_from_the_keyboard_alone() {
    let mut player = Player::flying();
    player.tap(LatchTime).send([Input::Press(AimLeft)]).wait(20).send([Input::Release(AimLeft)]);
    player.tap(AimDown).tap(AimDown).tap(Confirm);
    assert_eq!((player.battle().present(), player.battle().seat()), (Tick(420), Seat::God));
}

#[test]
fn after_a_travel_only_a_fresh_press_or_a_real_turn_punches_in() {
    let travel = [Input::Press(HoldTime), mouse(-200.0, 0.0), Input::Release(HoldTime)];
    let mut player = Player::flying();
    player.send(travel).send([mouse(300.0, 0.0)]).wait(30).send([mouse(15.0, 0.0)]).wait(30);
    assert_eq!(
        player.battle().piloting(FIRST),
        Piloting::Recorded(1),
        "W is still down, and the mouse has only twitched"
    );

    let aim = player.battle().shown()[FIRST].controls.aim;
    player.send([Input::Release(Forward), Input::Press(Forward)]).wait(5);
    assert_eq!(
        (player.battle().piloting(FIRST), player.battle().shown()[FIRST].controls.aim),
        (Piloting::Live, aim)
    );

    player.tap(HandsOff).wait(30).send([mouse(30.0, 0.0)]).wait(5);
    assert_eq!(player.battle().spans(), [(FIRST, 0, 600), (FIRST, 300, 305), (FIRST, 335, 340)]);
}

#[test]
fn a_tap_shorter_than_a_tick_still_fires() {
    let mut player = Player::with(|_| {});
    player.tap(Fire).wait(20);
    assert_eq!(player.battle().shown().projectiles.len(), 1);
}

#[test]
fn flares_and_the_detonator_are_on_for_one_tick_of_a_tap_and_for_as_long_as_they_are_held() {
    let mut player = Player::with(|_| {});
    let mut after = |inputs: &[Input], ticks| {
        inputs.iter().for_each(|&input| player.screens.input(input));
        let controls = player.wait(ticks).battle().shown()[FIRST].controls;
        (controls.flares, controls.detonate)
    };
    assert_eq!(after(&[Input::Press(Flares), Input::Release(Flares)], 1), (true, false));
    assert_eq!(after(&[Input::Press(Detonate)], 5), (false, true));
    assert_eq!(after(&[Input::Release(Detonate)], 1), (false, false));
}

#[test]
fn a_destroyed_pilot_flies_on_as_a_ghost_and_one_press_goes_back_to_before_the_death() {
    let mut player = Player::with(|arena| {
        arena.add_armed(Team::Red, "turret", [0.0, 0.0, 400.0], "flak");
    });
    player.tap(Up).wait(4000);
    let (died, _) = player.battle().present_world()[FIRST].hurt.unwrap();
    assert!(player.battle().is_recording() && player.battle().shown()[FIRST].ghost.is_some());
    player.tap(LatchTime).wait(1);
    assert_eq!(player.battle().shown().tick, died - 180);
    player.tap(Confirm);
    assert!(!player.screens.session.has_slider() && player.battle().shown()[FIRST].is_alive());
}

#[test]
fn a_lost_battle_waits_for_its_ghost_and_a_wreck_with_none_cannot_be_boarded() {
    let mut player = Player::with(|arena| {
        let units = vec![arena.add_armed(Team::Red, "turret", [0.0, 0.0, 400.0], "flak")];
        arena.scenario.objectives.push(Objective { units, ..Objective::default() });
        let ward = Objective { goal: Goal::Protect, units: vec![FIRST], ..Objective::default() };
        arena.scenario.objectives.push(ward);
    });
    player.tap(Up).wait(4000);
    assert!(player.battle().shown().outcome.is_some() && !player.screens.has_menu());
    player.tap(HandsOff).wait(600);
    assert_eq!(player.screens.page(), Some(crate::ui::Page::Ending));
    player.tap(LatchTime).send([mouse(-20.0, 0.0)]).tap(Confirm);
    assert!(player.screens.session.has_slider());
}

#[test]
fn time_runs_faster_or_slower_only_while_hands_are_off() {
    let mut player = Player::flying();
    player.tap(Faster).wait(10).tap(HandsOff).tap(Faster).wait(10);
    assert_eq!(player.battle().present(), Tick(630));
    player.tap(Slower).tap(Slower).wait(10).tap(Fire).wait(10);
    assert_eq!(player.battle().present(), Tick(645));
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_every_key() {
    let mut player = Player::flying();
    player.screens.interrupt();
    player.wait(100).tap(Menu).wait(1);
    assert_eq!(
        (player.battle().present(), player.battle().shown()[FIRST].controls.forward),
        (Tick(601), 0)
    );
}

#[test]
fn a_quick_save_does_not_end_the_take_and_a_bad_one_leaves_the_battle_alone() {
    let mut player = Player::flying();
    let saved = player.battle().shown().clone();
    player.tap(QuickSave).wait(100);
    assert_eq!(player.battle().spans(), [(FIRST, 0, 700)]);
    player.tap(QuickLoad);
    assert_eq!(player.battle().shown(), &saved);

    player.screens.close();
    std::fs::write(player.home.path().join("saves/quicksave.overdub"), "junk").unwrap();
    player.tap(HandsOff).wait(5).tap(QuickLoad);
    assert_eq!(player.battle().present(), Tick(605));
}

#[test]
fn quitting_leaves_an_autosave_to_continue_from() {
    let mut player = Player::flying();
    player.screens.close();
    let mut later = title_in(&player.home);
    // Another battle, begun by mistake, must not cost it.
    later.ask(Request::Start("sandbox"));
    later.input(Input::Press(Fire));
    later.update(0.1);
    later.ask(Request::LeaveBattle);
    later.ask(Request::Load(player.home.path().join("saves/autosave-1.overdub")));
    assert!(!later.is_on_title());
    assert_eq!(later.session.battle.shown(), player.battle().shown());
}

#[test]
fn a_win_that_comes_about_in_a_resimulation_is_announced() {
    let mut player = Player::with(|arena| {
        let units = vec![arena.add(Team::Red, "helicopter", [0.0, 80.0, 300.0])];
        arena.scenario.tuning.autopilot.sight_m = 1.0;
        arena.scenario.tuning.autopilot.evade_s = 0.0;
        arena.scenario.objectives.push(Objective {
            text: String::new(),
            goal: Goal::Destroy,
            units,
            ..Objective::default()
        });
    });
    player.send([Input::Press(Fire)]).wait(200).tap(Undo).wait(200);
    assert!(!player.screens.has_menu());
    player.tap(Redo).wait(200);
    assert!(!player.screens.has_menu(), "the explosion is still to be seen");
    player.wait(60);
    assert!(player.screens.has_menu());
}

fn title_in(home: &tempfile::TempDir) -> Screens {
    open(Launch::default(), home)
}

#[test]
fn a_win_reached_in_a_loaded_save_counts_at_once_and_is_kept() {
    let mut player = Player::with(|arena| arena.scenario = medals::tests::range());
    player.send([Input::Press(Fire)]).wait(100).send([Input::Release(Fire)]);
    let saved_at = player.battle().present();
    player.tap(QuickSave).wait(10).tap(QuickLoad).tap(NextVehicle);
    assert_eq!(player.battle().present(), saved_at);
    let first = &campaign::missions()[0];
    assert_eq!(title_in(&player.home).menu.campaign.progress.next(), Some(first));

    player.send([Input::Press(Fire)]).wait(100);
    assert!(!player.screens.has_menu(), "the ending's page is yet to come");
    assert_eq!(title_in(&player.home).menu.campaign.progress.next(), first.following());
}

#[test]
fn the_chosen_difficulty_is_remembered_and_a_demonstration_leads_back_to_it() {
    let home = tempfile::tempdir().unwrap();
    let entry = &campaign::missions()[0];
    title_in(&home).ask(Request::Choose(Difficulty::Hard));
    let mut screens = title_in(&home);
    let mut posting_after = |request| {
        screens.ask(request);
        screens.session.battle.scenario().campaign_slot.clone()
    };
    let hard = Some(CampaignSlot {
        mission: entry.name.clone(),
        difficulty: Difficulty::Hard,
        revision: entry.revision,
    });
    posting_after(Request::Brief(entry));
    assert_eq!(posting_after(Request::Embark), hard);
    assert_eq!(posting_after(Request::ShowMe), None);
    assert_eq!(posting_after(Request::Restart), hard);
    assert_eq!(posting_after(Request::Start("sandbox")), None);
}
