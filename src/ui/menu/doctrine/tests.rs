use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::battle::tests::sandbox;
use crate::doctrine::Scope;
use crate::sim::Replay;
use crate::ui::menu::tests::{Shown, click, fits, open_with, press, with_pad};
use crate::ui::{Page, Request};

type Screen = Harness<'static, Shown>;

fn released() -> Doctrine {
    crate::files::doctrine::read("tests/released/doctrine-1.toml".as_ref()).unwrap()
}

fn open(doctrine: Doctrine, battle: Option<&Scenario>) -> Screen {
    let doctrine_page = DoctrinePage::new(doctrine, battle);
    let mut screen =
        open_with(Page::Doctrine, None, |menu| menu.doctrine_page = Some(doctrine_page));
    settle(&mut screen);
    screen
}

fn doctrine_page(screen: &mut Screen) -> &mut DoctrinePage {
    screen.state_mut().menu.doctrine_page.as_mut().unwrap()
}

fn settle(screen: &mut Screen) {
    doctrine_page(screen).pass_time(0.1).unwrap();
    doctrine_page(screen).solver.finish().unwrap();
    doctrine_page(screen).pass_time(0.1).unwrap();
    screen.run_steps(3);
}

/// The doctrine as the screen last asked for it to be.
fn adopted(screen: &Screen) -> Vec<Example> {
    match screen.state().requests.last() {
        Some(Request::Doctrine(DoctrineRequest::Adopt { after, .. })) => after.examples.clone(),
        other => panic!("{other:?}"),
    }
}

fn pointer(screen: &mut Screen, pos: Pos2, pressed: bool) {
    screen.event(Event::PointerMoved(pos));
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    screen.event(Event::PointerButton { pos, button, pressed, modifiers });
    screen.run_steps(2);
}

#[test]
fn the_screen_fits_the_smallest_display_in_battle_and_out_of_it() {
    let many =
        Doctrine { examples: released().examples.iter().cycle().take(30).cloned().collect() };
    for battle in [None, Some(&sandbox(1, 4, Replay::Intent))] {
        let mut screen = with_pad(open(many.clone(), battle));
        fits(&screen, "examples");
        click(&mut screen, "Files");
        fits(&screen, "files");
    }
}

#[test]
fn a_drag_is_previewed_at_once_and_taught_when_it_is_let_go() {
    let mut screen = open(Doctrine::default(), None);
    let middle = screen.get_by_label(diagram::LABEL).rect().center();
    pointer(&mut screen, middle, true);
    settle(&mut screen);
    for _ in 0..100 {
        doctrine_page(&mut screen).pass_time(0.25).unwrap();
    }
    assert_eq!(screen.state().requests, []);
    pointer(&mut screen, middle, false);

    let [Example { wanted, context, .. }] = &adopted(&screen)[..] else { panic!("not one") };
    let taught = Vec2::new(wanted[&Parameter::Range], wanted[&Parameter::Height]);
    assert!(taught.x > 350.0 && taught.y > 100.0 && context.target == Some(TargetKind::Flak));
    let flown = doctrine_page(&mut screen).drill.spot_of(Drill::WINGMAN);
    assert!(flown.distance(taught) < 30.0, "{flown} and not {taught}");
}

#[test]
fn arrows_and_enter_alone_teach_a_wingman_and_one_situation_makes_one_example() {
    use Key::{ArrowDown as Down, ArrowRight as Right, Enter, PageDown};
    let mut screen = with_pad(open(Doctrine::default(), None));
    press(&mut screen, &[Right, Down, Down, Right, Right, Right, Right]);
    press(&mut screen, &[Down, Down, Down, Down, Down, Down, Enter]);
    press(&mut screen, &[PageDown, Enter, Right, Right, Right, Enter]);
    let [example] = &adopted(&screen)[..] else { panic!("not one") };
    assert_eq!(example.audience, Audience::new(Scope::Wingman, "Kestrel"));
    assert_eq!(example.sentence(), "keeps 290 m from flak and saves its seekers when damaged");
}

#[test]
fn backing_out_of_a_hold_teaches_nothing() {
    let mut screen = with_pad(open(Doctrine::default(), None));
    press(&mut screen, &[Key::PageDown, Key::Enter, Key::ArrowUp]);
    assert!(doctrine_page(&mut screen).back_out());
    screen.run_steps(3);
    assert!(screen.state().requests.is_empty() && !doctrine_page(&mut screen).back_out());
}

#[test]
fn only_a_battle_offers_the_scopes_that_pass_with_it() {
    assert!(open(Doctrine::default(), None).query_by_label("For").is_none());
    let mut screen = open(Doctrine::default(), Some(&sandbox(1, 4, Replay::Intent)));
    for (row, scope) in [("For", Scope::Battle), ("Teach", Scope::Order), ("For", Scope::Wingman)] {
        screen.get_by_label(row).click_accesskit();
        screen.run_steps(3);
        click(&mut screen, "Fall back");
        assert_eq!(adopted(&screen).last().unwrap().audience.scope, scope);
    }
}

#[test]
fn an_example_sets_up_its_situation_and_can_be_deleted_and_brought_back() {
    let (mut screen, all) = (open(released(), None), released().examples);
    click(&mut screen, "Follows at 90 m");
    assert!(doctrine_page(&mut screen).is_set_up(&all[2]));
    click(&mut screen, "Delete example 3");
    assert_eq!(adopted(&screen), all[..2]);
    click(&mut screen, "Undo the last change");
    assert_eq!(adopted(&screen), all);
}

#[test]
fn both_sides_of_a_clash_are_marked_until_one_is_deleted() {
    let mut doctrine = released();
    let wanted = [(Parameter::Range, 600.0)].into();
    doctrine.examples.push(Example { wanted, ..doctrine.examples[1].clone() });
    let mut screen = open(doctrine, None);
    screen.get_by_label_contains("not met. It clashes with example 4, “keeps 600 m from flak”");
    screen.get_by_label_contains("Its range clashes with example 2");
    click(&mut screen, "Delete example 2");
    settle(&mut screen);
    assert!(screen.query_by_label_contains("clashes").is_none());
}
