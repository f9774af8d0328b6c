//! The slider while it is open, and how its scrubbing looks and sounds.

use std::time::{Duration, Instant};

use glam::Vec2;

use super::controller::Controller;
use crate::app::input::{Action, Input};
use crate::battle::{Battle, Command, Lane, Seat};
use crate::sim::{DT, Tick};
use crate::ui::Slider;

const ARROWS_PX_PER_S: f32 = 300.0;
const STICK_PX_PER_S: f32 = 600.0;
/// Each frame spends this long on learning what happens further along the lanes.
const EXPLORING: Duration = Duration::from_millis(6);

#[derive(Default)]
pub struct Scrubber {
    state: State,
    /// In seconds of the battle per second, smoothed.
    speed: f32,
    /// From 0 to 1, how far the picture has drained of colour.
    drain: f32,
    /// The part of a turn of the wheel that has not yet zoomed.
    wheel_notches: f32,
}

#[derive(Default)]
enum State {
    #[default]
    Closed,
    /// It was asked for during a resimulation, whose end the lanes must wait for.
    Awaited { latched: bool },
    Open {
        slider: Slider,
        is_after_death: bool,
        /// How far the battle had been simulated when the lanes were made.
        known: Tick,
    },
}

/// Where letting go of the slider leads.
pub enum Destination {
    Here,
    /// The slider says why.
    Unreachable,
    Elsewhere(Tick, Seat),
}

impl Scrubber {
    pub fn slider(&self) -> Option<&Slider> {
        match &self.state {
            State::Open { slider, .. } => Some(slider),
            _ => None,
        }
    }

    pub fn slider_mut(&mut self) -> Option<&mut Slider> {
        match &mut self.state {
            State::Open { slider, .. } => Some(slider),
            _ => None,
        }
    }

    pub fn is_open_after_death(&self) -> bool {
        matches!(self.state, State::Open { is_after_death: true, .. })
    }

    /// `None` while it is closed.
    pub fn speed(&self) -> Option<f32> {
        self.slider().map(|_| self.speed)
    }

    pub fn drain(&self) -> f32 {
        self.drain
    }

    pub fn open_later(&mut self, latched: bool) {
        self.state = State::Awaited { latched };
    }

    /// If it is awaited, returns whether it is to be latched.
    pub fn take_awaited(&mut self) -> Option<bool> {
        let State::Awaited { latched } = self.state else { return None };
        self.state = State::Closed;
        Some(latched)
    }

    /// It simulates nothing, however much lies ahead. The lanes fill in while it is open.
    pub fn open(&mut self, battle: &Battle, latched: bool) {
        let (present, horizon) = (battle.present(), battle.horizon());
        let slider = Slider::open(present, horizon, Lane::all(battle), battle.seat(), latched);
        let known = battle.history().frontier();
        self.state = State::Open { slider, is_after_death: false, known };
        self.speed = 0.0;
    }

    /// Offers a tick shortly before the player's death.
    pub fn offer_second_try(&mut self, tick: Tick) {
        if let State::Open { slider, is_after_death, .. } = &mut self.state {
            slider.move_to(tick);
            *is_after_death = true;
        }
    }

    /// Returns whether it was open. The battle's preview is left as it is.
    pub fn close(&mut self) -> bool {
        matches!(std::mem::take(&mut self.state), State::Open { .. })
    }

    /// Returns whether the player has let go, to travel.
    pub fn input(&mut self, input: Input) -> bool {
        let State::Open { slider, .. } = &mut self.state else { return false };
        match input {
            Input::Motion(px) => slider.drag(px),
            Input::Wheel(notches) => {
                self.wheel_notches += notches;
                slider.zoom(self.wheel_notches as i32);
                self.wheel_notches = self.wheel_notches.fract();
            }
            Input::Press(Action::ZoomIn) => slider.zoom(1),
            Input::Press(Action::ZoomOut) => slider.zoom(-1),
            Input::Press(Action::Slower) => slider.skip(false),
            Input::Press(Action::Faster) => slider.skip(true),
            Input::Press(Action::AimUp) => slider.step_row(-1),
            Input::Press(Action::AimDown | Action::NextVehicle) => slider.step_row(1),
            Input::Press(Action::GodView) => slider.step_row(isize::MAX),
            Input::Press(Action::LatchTime) if !slider.latched => slider.latched = true,
            Input::Press(Action::LatchTime | Action::Confirm) => return true,
            // From here it is as if the button had opened it, so that both a click and a drag work.
            Input::Press(Action::HoldTime) => slider.latched = false,
            Input::Release(Action::HoldTime) => return !slider.latched,
            _ => {}
        }
        false
    }

    /// With the aim's keys or stick. A stick that leans more up or down is choosing a vehicle.
    pub fn scrub(&mut self, controller: &Controller, seconds: f32) {
        let Vec2 { x, y } = controller.sticks.right;
        let pushed = if x.abs() > y.abs() { x * x.abs() } else { 0.0 };
        let right = controller.arrows().x * ARROWS_PX_PER_S + pushed * STICK_PX_PER_S;
        if let Some(slider) = self.slider_mut().filter(|_| right != 0.0) {
            slider.drag(Vec2::X * right * seconds);
        }
    }

    pub fn destination(&self, battle: &Battle) -> Destination {
        let Some(slider) = self.slider() else { return Destination::Here };
        let (seat, opening) = (slider.seat(), battle.scenario().opening);
        let opening = battle.live().map_or(opening, |mode| mode.past.set_until().max(opening));
        // Whoever chooses a vehicle before the opening means to start with it as early as they can.
        let is_early = slider.tick() < opening && seat != Seat::God;
        let tick = if is_early { opening } else { slider.tick() };
        let is_too_dear = battle.slider_fare(tick) > battle.fuel_for_the_slider().max(0);
        if tick == battle.present() && seat == battle.seat() {
            Destination::Here
        } else if !(is_early || slider.is_alive()) || tick < opening || is_too_dear {
            Destination::Unreachable
        } else {
            Destination::Elsewhere(tick, seat)
        }
    }

    /// Asks the battle for the tick under the thumb.
    pub fn preview(&mut self, battle: &mut Battle, seconds: f32) {
        let Some(tick) = self.slider().map(Slider::tick) else { return };
        let previewed = battle.playhead().thumb();
        let moved_s = (f64::from(tick.0) - f64::from(previewed.0)) as f32 * DT;
        self.speed += (moved_s / seconds.max(0.001) - self.speed) * (seconds * 12.0).min(1.0);
        if tick != previewed {
            battle.apply(Command::Preview(tick)).ok();
        }
        self.fill_lanes(battle);
    }

    fn fill_lanes(&mut self, battle: &mut Battle) {
        let State::Open { slider, known, .. } = &mut self.state else { return };
        let start = Instant::now();
        // A preview that is catching up has the first call on the frame's time.
        while battle.backlog() == 0 && battle.explore_ahead() && start.elapsed() < EXPLORING {}
        let frontier = battle.history().frontier();
        if std::mem::replace(known, frontier) != frontier {
            slider.update_lanes(Lane::all(battle));
        }
    }

    /// The picture drains while it shows anything but the present.
    pub fn fade(&mut self, is_resimulating: bool, seconds: f32) {
        let goal = f32::from(self.slider().is_some() || is_resimulating);
        self.drain += (goal - self.drain) * (1.0 - (-seconds * 12.0).exp());
    }
}
