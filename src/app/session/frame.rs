//! Spends each frame's time: on resimulation that is owed, on playing, and on the picture.

use std::time::{Duration, Instant};

use super::aftermath::Cause;
use super::{Mode, Notice, Session};
use crate::app::hands::Hands;
use crate::battle::{Command, Refusal};
use crate::sim::{CargoAction, Controls, Cue, DT, Event, EventKind, Tick, UnitId};
use crate::view::{self, Lens};

/// A longer frame slows the battle down, rather than let it jump.
const LONGEST_FRAME_S: f32 = 0.12;
const RESIMULATION: Duration = Duration::from_millis(10);
const PLAYING: Duration = Duration::from_millis(40);
const REWRITING: Duration = Duration::from_millis(30);
const FORECASTING: Duration = Duration::from_millis(2);
const TRACING: Duration = Duration::from_millis(3);
/// The share of a frame that goes to portal views. A slow frame has more ticks for them to follow.
const PORTAL_VIEWS_SHARE: f32 = 0.18;
const EMPTY_HANDED: &str = "There is nothing here to pick up, and nothing aboard.";

/// Repeats some work until there is none left or the time is up.
fn spend(time: Duration, mut work: impl FnMut() -> bool) {
    let start = Instant::now();
    while work() && start.elapsed() < time {}
}

impl Session {
    /// While `paused`, only what is owed gets done.
    pub fn update(&mut self, seconds: f32, paused: bool) {
        self.serve_friends(seconds);
        let seconds = seconds.min(LONGEST_FRAME_S);
        self.camera_rig.ease(seconds);
        self.watch_remote_turn(seconds);
        if let Mode::Backdrop(projector) = &mut self.mode {
            return projector.play_on_a_loop(if paused { 0.0 } else { seconds });
        }
        if !paused {
            self.follow_held_keys(seconds);
            self.follow_rival(seconds);
        }
        self.scrubber.preview(&mut self.battle, seconds);
        self.coach_from_the_screen(seconds);
        self.resimulate(RESIMULATION);
        self.open_awaited_slider();
        let backlog = self.battle.backlog();

        if !paused && self.scrubber.slider().is_none() && backlog == 0 {
            let flying = self.vehicle().map(|(id, _)| id);
            self.play(seconds);
            if self.radio.listen(&self.battle, seconds) {
                self.notices.push(Notice::Radioed);
            }
            // What has just gone back in time should show its result in this very frame.
            self.resimulate(REWRITING);
            if self.battle.backlog() == 0
                && self.battle.turns().is_none()
                && !self.is_watching_the_other()
            {
                self.notice_death(flying);
                self.follow_aftermath(seconds);
                self.follow_replay(seconds);
            }
        }
        self.follow_turns();
        if self.battle.backlog() == 0 {
            spend(TRACING, || self.battle.prepare_picture());
            spend(FORECASTING, || self.battle.prepare_forecast());
            self.count_in();
            self.look_through_wormholes(seconds);
        }
        self.scrubber.fade(backlog > 0, seconds);
        self.clock.end_frame(self.battle.backlog());
    }

    fn resimulate(&mut self, time: Duration) {
        if !self.battle.work_in_background() {
            spend(time, || self.battle.work());
        }
    }

    fn count_in(&mut self) {
        let seat = self.battle.seat().vehicle().filter(|_| self.scrubber.slider().is_none());
        let left_s = seat.and_then(|id| self.moment().count_in(id)).map(|it| it.left_s);
        if self.metronome.follow(left_s) {
            self.notices.push(Notice::Beat);
        }
    }

    fn look_through_wormholes(&mut self, seconds: f32) {
        if !self.battle.scenario().time.wormholes.is_empty() {
            let times = view::times_in_view(&self.moment(), &self.camera(Lens::default()));
            self.battle.look_at(times);
            let time = Duration::from_secs_f32(seconds.max(DT) * PORTAL_VIEWS_SHARE);
            spend(time, || self.battle.prepare_portal_views());
        }
    }

    fn play(&mut self, seconds: f32) {
        if self.hands.grip().is_some() || self.aftermath.is_pending() {
            self.clock.reset_speed();
        }
        if self.is_time_held() {
            if !self.battle.is_remote_turn() {
                self.clock.forget_last_tick();
            }
            return;
        }
        if let Mode::Waiting = self.mode {
            self.mode = Mode::Playing;
        }
        self.clock.pass_time(seconds * self.catch_up_pace());
        spend(PLAYING, || self.play_due_tick());
        self.clock.drop_missed_ticks();
    }

    /// Returns whether another may follow it in this frame.
    fn play_due_tick(&mut self) -> bool {
        if self.is_time_held() || !self.clock.take_tick(self.battle.shown()) {
            return false;
        }
        let command = match self.is_demonstration() {
            true => self.scripted_command(),
            false => Some(self.own_command()),
        };
        command.is_some_and(|command| self.play_tick(command)) && self.battle.backlog() == 0
    }

    fn own_command(&mut self) -> Command {
        let (uses, controls) = (self.hands.uses(), self.hands.controls());
        let Some(((pilot, _), controls)) = self.vehicle().zip(controls).filter(|_| uses) else {
            return Command::Step(controls);
        };
        let (scenario, world) = (self.battle.scenario(), self.battle.shown());
        match CargoAction::obvious(scenario, world, pilot) {
            Some(action) => match action.check(scenario, world, pilot) {
                Ok(()) => return Command::Handle(controls, action),
                Err(why) => self.report(&why.into()),
            },
            None => self.notices.push(Notice::Advised(EMPTY_HANDED)),
        }
        Command::Step(Some(controls))
    }

    /// A cargo action from the inventory. It takes a tick, as anything that is recorded must.
    pub fn handle(&mut self, action: CargoAction) {
        let Some((_, current)) = self.vehicle() else { return self.report(&Refusal::NoPilot) };
        self.hands.take_hold(current);
        self.clock.forget_last_tick();
        self.play_tick(Command::Handle(Controls { fire: false, ..current }, action));
    }

    pub fn note_inventory(&mut self) {
        self.coaching.coach.note(Cue::OpenedInventory);
    }

    /// Returns whether play goes on.
    fn play_tick(&mut self, command: Command) -> bool {
        let controls = match command {
            Command::Step(controls) => controls,
            Command::Handle(controls, _) => Some(controls),
            _ => None,
        };
        let (tick, seat) = (self.battle.present(), self.battle.seat());
        let events = match self.battle.apply(command).map(<[Event]>::to_vec) {
            Ok(events) => events,
            Err(refusal) => {
                self.hands = Hands::off();
                self.report(&refusal);
                return false;
            }
        };
        // The review that follows shows how the take ended.
        if self.has_unreviewed_turn() {
            return false;
        }
        self.coaching.coach.watch(&self.battle, controls, &events);
        if self.battle.present() <= tick || self.battle.seat() != seat {
            self.follow_jump(tick, &events);
        }
        // Slow motion would leave the player behind a friend who is alongside.
        if self.clock.speed() <= 1.0 && self.battle.live().is_none() {
            self.clock.slow_motion.note(self.battle.scenario(), &events, seat.vehicle());
        }
        self.clock.note_events(events);
        true
    }

    /// A wormhole or the end of a loop has moved the player, in the tick just played.
    fn follow_jump(&mut self, from: Tick, events: &[Event]) {
        let seat = self.battle.seat().vehicle();
        let is_through = events.iter().any(|event| match event.what {
            EventKind::Departed { warp } => warp.traveller == seat,
            _ => false,
        });
        let went_back = self.battle.present() <= from;
        self.clock.forget_last_tick();
        self.camera_rig.follow(&self.battle);
        // Whoever has flown through flies on. Any other hands would record over a take unawares.
        if !(is_through && went_back) {
            self.hands = Hands::off();
        }
        if went_back {
            self.notices.push(Notice::Travelled);
        }
        if let Some(id) = seat.filter(|_| !is_through) {
            self.aftermath.forget();
            self.clock.reset_speed();
            self.coaching.coach.note(Cue::Wrapped);
            let label = &self.battle.scenario().placement(id).label;
            self.notices.push(Notice::Said(format!("Time wraps round. You are in {label} now.")));
        }
    }

    /// It reads the world and not the events, since a rewrite of the past can kill too.
    fn notice_death(&mut self, flying: Option<UnitId>) {
        let Some(id) = flying.filter(|&id| self.battle.seat().vehicle() == Some(id)) else {
            return;
        };
        let unit = self.battle.shown().body(id);
        if unit.is_alive() {
            // A ghost's take ends as its vehicle redeploys, and the next needs a fresh touch.
            if self.battle.events().iter().any(|it| it.what == EventKind::Redeployed { unit: id }) {
                self.hands = Hands::off();
            }
            return;
        }
        self.hands = Hands::off();
        // One who has faded in a paradox was never hurt, and is left to read why.
        if let Some((tick, _)) = unit.hurt {
            self.aftermath.note_death(tick);
        }
    }

    fn follow_aftermath(&mut self, seconds: f32) {
        let offers_second_try = self.mode.is_solo_play()
            && !self.coaching.leads_back(&self.battle)
            && self.battle.scenario().wraps_at().is_none();
        // A ghost flies on in a battle that is lost, since a rescue would undo the loss.
        let has_time =
            self.battle.scenario().deadline.is_none_or(|end| self.battle.present() < end);
        let flies_on = self.ghost_since().is_some() && has_time && self.battle.won_at().is_none();
        let is_open = self.battle.live().is_some()
            && self.battle.won_at() != self.battle.present_world().won_at();
        let outcome = self.battle.shown().outcome.filter(|_| !flies_on && !is_open);
        match self.aftermath.pass_time(outcome, seconds) {
            Some(Cause::Ended) if self.let_rival_move() => {}
            Some(Cause::Ended) => self.notices.push(Notice::Ended),
            Some(Cause::Destroyed(tick)) if offers_second_try => self.offer_second_try(tick),
            _ => {}
        }
    }

    fn coach_from_the_screen(&mut self, seconds: f32) {
        let (moment, camera) = (self.moment(), self.camera(Lens::default()));
        let seen =
            self.coaching.look(&moment, &camera, self.scrubber.slider(), &self.commander.cursor);
        self.coaching.note(seen, &mut self.battle, seconds);
    }
}
