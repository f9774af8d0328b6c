use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::battle::{Mark, MarkKind};
use crate::sim::UnitId;

const FIRST: Seat = Seat::Vehicle(UnitId(0));
const HOUR: u32 = 216_000;

fn slider(present: u32) -> Slider {
    slider_until(present, present)
}

fn slider_until(present: u32, end: u32) -> Slider {
    let seats = [FIRST, Seat::Vehicle(UnitId(1)), Seat::God];
    Slider::open(Tick(present), Tick(end), seats.map(Lane::empty).into(), FIRST, false)
}

fn drag(slider: &mut Slider, by: [f32; 2], times: usize) {
    (0..times).for_each(|_| slider.drag(by.into()));
}

#[test]
fn a_drag_moves_only_along_its_larger_axis() {
    let mut slider = slider(6000);
    drag(&mut slider, [-10.0, 9.0], 10);
    assert_eq!((slider.tick(), slider.seat()), (Tick(5820), FIRST));
    drag(&mut slider, [-9.0, 10.0], 4);
    assert_eq!((slider.tick(), slider.seat()), (Tick(5820), Seat::Vehicle(UnitId(1))));
    drag(&mut slider, [0.0, 50.0], 40);
    assert_eq!(slider.seat(), Seat::God);
}

#[test]
fn a_hundred_pixels_are_three_seconds_and_one_sweep_reaches_the_start() {
    for present in [200, 1620, 5400, HOUR, 24 * HOUR] {
        let mut slider = slider(present);
        drag(&mut slider, [-10.0, 0.0], 10);
        assert_eq!(slider.tick(), Tick(present - 180));
        drag(&mut slider, [-10.0, 0.0], 80);
        assert_eq!(slider.tick(), Tick::START);
    }
}

#[test]
fn motion_past_either_end_is_not_owed_back() {
    let mut slider = slider(600);
    drag(&mut slider, [-500.0, 0.0], 9);
    drag(&mut slider, [10.0, 0.0], 1);
    assert_eq!(slider.tick(), Tick(18));
}

#[test]
fn zooming_reaches_single_ticks_at_the_far_end_of_an_hour() {
    let mut slider = slider(HOUR);
    drag(&mut slider, [-890.0, 0.0], 1);
    let coarse = slider.tick();
    slider.zoom(20);
    assert_eq!(slider.tick(), coarse);
    let mut seen = vec![coarse];
    for _ in 0..200 {
        drag(&mut slider, [1.0, 0.0], 1);
        seen.push(slider.tick());
    }
    assert!(seen.windows(2).all(|pair| pair[1].since(pair[0]) <= 1) && seen[200] > coarse + 20);
}

#[test]
fn jitter_never_changes_the_vehicle() {
    let mut rng = Pcg32::seed_from_u64(2);
    let mut slider = slider(6000);
    for _ in 0..2000 {
        // A slow sideways drag by a hand that shakes and sags.
        drag(&mut slider, [-1.0, 0.0], 2);
        drag(&mut slider, [rng.random_range(-1.0..1.0), rng.random_range(-3.0..5.0)], 1);
        assert_eq!(slider.seat(), FIRST);
    }
}

#[test]
fn a_click_that_wobbles_is_not_a_drag() {
    let mut slider = slider(6000);
    for by in [[-2.0, 1.0], [-3.0, 0.0], [1.0, 3.0], [2.0, -1.0]] {
        drag(&mut slider, by, 1);
        assert_eq!((slider.tick(), slider.seat()), (Tick(6000), FIRST));
    }
}

#[test]
fn the_thumb_rests_just_before_an_event_and_still_passes_it() {
    let mut slider = slider(1500);
    slider.lanes[0].marks.push(Mark { tick: Tick(1000), kind: MarkKind::Death });
    let ticks: Vec<Tick> = (0..840)
        .map(|_| {
            drag(&mut slider, [-1.0, 0.0], 1);
            slider.tick()
        })
        .collect();
    assert!(ticks.iter().filter(|&&tick| tick == Tick(880)).count() >= 14);
    assert!(ticks[6..].windows(2).all(|pair| pair[0] >= pair[1] && pair[0].since(pair[1]) <= 4));
}

#[test]
fn it_is_as_fine_on_both_sides_of_the_present_and_one_sweep_reaches_the_end() {
    for (present, end) in [(200, 400), (200, HOUR), (HOUR, HOUR + 200), (HOUR, 24 * HOUR)] {
        let mut slider = slider_until(present, end);
        assert_eq!(slider.tick(), Tick(present));
        drag(&mut slider, [-10.0, 0.0], 10);
        assert_eq!(slider.tick(), Tick(present - 180));
        drag(&mut slider, [10.0, 0.0], 20);
        assert_eq!(slider.tick(), Tick(present + 180));
        drag(&mut slider, [10.0, 0.0], 80);
        assert_eq!(slider.tick(), Tick(end));
    }
}

#[test]
fn the_thumb_rests_at_the_present_on_its_way_past() {
    let mut slider = slider_until(600, 1200);
    drag(&mut slider, [-50.0, 0.0], 1);
    drag(&mut slider, [55.0, 0.0], 1);
    assert_eq!(slider.tick(), Tick(600));
    let skips = [true, false, false, true].map(|onwards| {
        slider.skip(onwards);
        slider.tick().0
    });
    assert_eq!(skips, [1200, 600, 0, 600]);
}
