//! The kept doctrine, from screen to file to battle and back.

use std::path::Path;

use super::title_in;
use crate::app::Opening;
use crate::app::screens::Screens;
use crate::battle::Command;
use crate::doctrine::{Audience, Doctrine, Example, Scope};
use crate::files::{campaign, doctrine};
use crate::missions;
use crate::sim::Parameter;
use crate::ui::{DoctrineRequest, Page, Request};

const RELEASED: &str = "tests/released/doctrine-1.toml";

fn released() -> Doctrine {
    doctrine::read(RELEASED.as_ref()).unwrap()
}

fn home_with(text: &str) -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("doctrine.toml"), text).unwrap();
    home
}

fn taught_home() -> tempfile::TempDir {
    home_with(&std::fs::read_to_string(RELEASED).unwrap())
}

fn kept(home: &tempfile::TempDir) -> Vec<Example> {
    doctrine::read_kept(&home.path().join("doctrine.toml")).unwrap().examples
}

fn teach(screens: &mut Screens, scope: Scope, parameter: Parameter, value: f32) -> Example {
    let audience = Audience::new(scope, "");
    let wanted = [(parameter, value)].into();
    let example = Example { audience, wanted, ..Example::default() };
    let mut doctrine = screens.session.battle.teacher().doctrine();
    doctrine.examples.push(example.clone());
    let fit = doctrine.solve(&screens.session.battle.scenario().tuning).unwrap();
    screens.ask(Request::Command(Command::Teach(Box::new(fit))));
    screens.update(0.0);
    example
}

#[test]
fn the_players_own_battles_begin_schooled_and_demonstrations_do_not() {
    let home = taught_home();
    let mut screens = title_in(&home);
    let mut is_schooled_after = |request| {
        screens.ask(request);
        let battle = &screens.session.battle;
        assert_eq!(
            battle.teacher().doctrine() == released(),
            !battle.scenario().doctrine.is_empty()
        );
        battle.teacher().doctrine() == released()
    };
    assert!(!is_schooled_after(Request::Brief(&campaign::missions()[0])));
    assert!(is_schooled_after(Request::Embark));
    assert!(!is_schooled_after(Request::ShowMe));
    assert!(is_schooled_after(Request::Restart));
    assert!(is_schooled_after(Request::Start("sandbox")));
    assert!(!is_schooled_after(Request::LeaveBattle));
    assert_eq!(kept(&home), released().examples);
}

#[test]
fn lasting_lessons_and_their_undoing_reach_the_file_and_an_old_save_wipes_nothing() {
    let home = tempfile::tempdir().unwrap();
    let mut screens = title_in(&home);
    screens.ask(Request::Start("sandbox"));
    screens.ask(Request::QuickSave);
    let first = teach(&mut screens, Scope::Team, Parameter::Height, 200.0);
    teach(&mut screens, Scope::Battle, Parameter::Fire, 0.0);
    screens.ask(Request::QuickLoad);
    screens.update(0.0);
    assert_eq!(screens.session.battle.teacher().doctrine(), Doctrine::default());
    let second = teach(&mut screens, Scope::Team, Parameter::Speed, 0.5);
    assert_eq!(kept(&home), [first.clone(), second]);
    screens.ask(Request::Command(Command::Undo));
    screens.close();
    assert_eq!(kept(&home), [first]);
}

#[test]
fn a_kept_file_that_cannot_be_read_is_never_overwritten_and_teaching_lasts_the_run() {
    let home = home_with("version = 1\nexamples = [");
    let mut screens = title_in(&home);
    screens.ask(Request::Start("sandbox"));
    let example = teach(&mut screens, Scope::Team, Parameter::Height, 200.0);
    screens.ask(Request::Restart);
    assert_eq!(screens.session.battle.teacher().doctrine().examples, [example]);
    let text = std::fs::read_to_string(home.path().join("doctrine.toml")).unwrap();
    assert_eq!(text, "version = 1\nexamples = [");
}

#[test]
fn taking_on_a_file_first_keeps_what_was_there_and_a_bad_one_changes_nothing() {
    let home = home_with("version = 1\n[[examples]]\nwants.fire = false");
    let (own, mut screens) = (kept(&home), title_in(&home));
    screens.ask(Request::Open(Page::Doctrine));
    let mut take_on = |path: &Path| {
        screens.ask(Request::Doctrine(DoctrineRequest::TakeOn(path.into())));
        kept(&home)
    };
    assert_eq!(take_on("tests/released/progress-1.toml".as_ref()), own);
    assert_eq!(take_on(RELEASED.as_ref()), released().examples);
    assert_eq!(take_on(&home.path().join("doctrines/earlier-1.toml")), own);
    take_on(RELEASED.as_ref());
    assert_eq!(doctrine::in_folder(&home.path().join("doctrines")).len(), 2, "each is kept once");
}

#[test]
fn a_doctrine_from_the_command_line_holds_for_that_battle_and_is_not_kept() {
    let home = tempfile::tempdir().unwrap();
    let scenario = missions::load("sandbox".as_ref(), &Default::default()).unwrap();
    let mut screens = super::open(Opening::Begin(scenario.into(), Some(released())).into(), &home);
    assert_eq!(screens.session.battle.teacher().doctrine(), released());
    screens.ask(Request::Restart);
    assert_eq!(screens.session.battle.teacher().doctrine(), released());
    screens.ask(Request::Start("sandbox"));
    assert_eq!(
        (screens.session.battle.teacher().doctrine().examples, kept(&home)),
        (vec![], vec![])
    );
}
