use egui::{Event, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::battle::Seat;
use crate::storybook::tests::{KESTREL, finish, layered};
use crate::ui::menu::Page;
use crate::ui::menu::tests::{Shown, click, open, press, with_pad};

fn opened(is_finished: bool) -> Harness<'static, Shown> {
    let mut harness = open(Page::Storybook, None);
    let Shown { menu, requests, .. } = harness.state_mut();
    menu.storybook.open(&layered(None));
    menu.storybook.book.iter_mut().filter(|_| is_finished).for_each(|book| drop(finish(book)));
    requests.clear();
    harness.run_steps(4);
    harness
}

fn area(harness: &Harness<Shown>) -> Rect {
    harness.ctx.memory(|memory| memory.area_rect(Id::new(Page::Storybook))).unwrap()
}

#[test]
fn enter_alone_reads_a_book_to_its_end_and_every_page_fits_the_smallest_screen() {
    let mut harness = with_pad(opened(true));
    for heading in ["Setting out", "Meanwhile", "First blood", "Victory", PlayReport::HEADING] {
        harness.get_by_label(heading);
        assert!(harness.ctx.content_rect().shrink(4.0).contains_rect(area(&harness)));
        assert_eq!(harness.state().requests, []);
        press(&mut harness, &[Key::Enter]);
    }
    assert_eq!(harness.state().requests, [Request::Back]);
}

#[test]
fn arrows_turn_the_pages_and_reach_the_figures_and_the_exports() {
    let mut harness = with_pad(opened(true));
    press(
        &mut harness,
        &[Key::ArrowRight, Key::ArrowLeft, Key::ArrowLeft, Key::ArrowUp, Key::Enter],
    );
    press(&mut harness, &[Key::ArrowDown, Key::ArrowDown, Key::Enter, Key::ArrowDown, Key::Enter]);
    let [Request::Book(BookRequest::Watch(replay)), exports @ ..] = &harness.state().requests[..]
    else {
        panic!("{:?}", harness.state().requests)
    };
    assert_eq!(replay.seat, Seat::Vehicle(KESTREL));
    assert_eq!(
        exports,
        [BookRequest::ExportPicture(0), BookRequest::ExportBook].map(Request::Book)
    );
}

#[test]
fn a_click_on_a_figure_asks_for_its_replay_and_one_beside_it_does_not() {
    let mut harness = opened(true);
    let frame = harness.ctx.read_response(Id::new("storybook picture")).unwrap().rect;
    let figure = harness.state().menu.storybook.book.as_ref().unwrap().pages[0].figures[0].clone();
    let middle = figure.bounds[0].midpoint(figure.bounds[1]);
    let spots: [Pos2; 2] =
        [frame.min + vec2(5.0, 5.0), frame.lerp_inside(vec2(middle.x, middle.y))];
    for (pos, pressed) in spots.into_iter().flat_map(|pos| [(pos, true), (pos, false)]) {
        let (button, modifiers) = (PointerButton::Primary, Default::default());
        harness.event(Event::PointerMoved(pos));
        harness.event(Event::PointerButton { pos, button, pressed, modifiers });
        harness.run_steps(2);
    }
    assert_eq!(harness.state().requests, [Request::Book(BookRequest::Watch(figure.replay))]);
}

#[test]
fn a_book_cannot_be_exported_until_it_is_drawn() {
    let mut harness = opened(false);
    click(&mut harness, "Drawing: ");
    click(&mut harness, "Export the play log");
    assert_eq!(harness.state().requests, [Request::Book(BookRequest::ExportLog)]);
}
