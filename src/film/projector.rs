//! Plays a film: for any second of it, the moment of the battle and the cameras.

use anyhow::Context;

use super::director::{self, WIDE};
use super::reels::{self, Reel};
use super::shot::{Film, Shot};
use super::timing::Pace;
use crate::battle::{Battle, Command};
use crate::sim::{Event, World};
use crate::view::{self, Camera, Moment, Scene, ramp};

/// For each frame, at most this many ticks are played to find recent smoke, and as many for wormholes.
const MOST_PREPARED_TICKS: usize = 900;
/// A rewind drains the colours over this share of its length.
const DRAINING: f32 = 0.15;

pub struct Projector {
    pub film: Film,
    reels: Vec<Reel>,
    seconds: f32,
    /// The world one tick before the shown one, and how far the picture is between them.
    blend: Option<(World, f32)>,
    heard: Vec<Event>,
}

impl Projector {
    /// Directs the encore of a battle, and stands at its start.
    pub fn new(battle: &Battle) -> anyhow::Result<Self> {
        let reels = reels::of(battle);
        let film = director::direct(&reels).context("there is nobody in this battle to film")?;
        let mut projector = Self { film, reels, seconds: 0.0, blend: None, heard: Vec::new() };
        projector.seek(0.0);
        Ok(projector)
    }

    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    pub fn shot(&self) -> &Shot {
        &self.film.shots[self.film.shot_at(self.seconds).0]
    }

    pub fn shot_mut(&mut self) -> &mut Shot {
        let (place, _) = self.film.shot_at(self.seconds);
        &mut self.film.shots[place]
    }

    fn progress(&self) -> f32 {
        self.film.shot_at(self.seconds).1
    }

    /// Goes to a second of the film, in silence.
    pub fn seek(&mut self, seconds: f32) {
        self.seconds = seconds.clamp(0.0, self.film.seconds());
        self.heard.clear();
        let &Shot { reel, timing, .. } = self.shot();
        let (tick, share) = timing.tick_after(timing.offset_at(self.progress()));
        let battle = &mut self.reels[reel].battle;
        let mut show = |tick| {
            battle.apply(Command::Preview(tick)).expect("a shot lies within its reel");
            while battle.work() {}
            battle.shown().clone()
        };
        self.blend = Some((show(tick - 1), share));
        show(tick);
        (0..MOST_PREPARED_TICKS).all(|_| battle.prepare_picture());

        let times = view::times_in_view(&self.moment(), &self.cameras(WIDE)[0]);
        let battle = &mut self.reels[reel].battle;
        battle.look_at(times);
        (0..MOST_PREPARED_TICKS).all(|_| battle.prepare_portal_views());
    }

    /// Plays on to a later second. What happens on the way is in [`Self::events`].
    pub fn play_to(&mut self, seconds: f32) {
        let (place, from) = (self.film.shot_at(self.seconds).0, self.moment().world.tick);
        self.seek(seconds);
        let Moment { battle, world, .. } = self.moment();
        let is_unbroken = place == self.film.shot_at(self.seconds).0 && from < world.tick;
        let trace = battle.playhead().trace().filter(|_| is_unbroken);
        self.heard =
            trace.into_iter().flat_map(|it| it.events(from..world.tick)).copied().collect();
    }

    /// Like [`Self::play_to`], by this many seconds, and from the start again after the end.
    pub fn play_on_a_loop(&mut self, seconds: f32) {
        self.play_to((self.seconds + seconds) % self.film.seconds());
    }

    pub fn events(&self) -> &[Event] {
        &self.heard
    }

    pub fn moment(&self) -> Moment<'_> {
        let (before, share) = self.blend.as_ref().map_or((None, 1.0), |it| (Some(&it.0), it.1));
        Moment::new(&self.reels[self.shot().reel].battle, before, share)
    }

    /// A camera for each pane, in a whole picture of this shape.
    pub fn cameras(&self, aspect: f32) -> Vec<Camera> {
        self.shot().cameras(self.progress(), aspect)
    }

    /// In a rewind, the battle's seconds that pass in one of the film's. It is negative.
    pub fn rewind_speed(&self) -> Option<f32> {
        let timing = self.shot().timing;
        let mean = (timing.to_s - timing.from_s) / timing.seconds();
        (timing.pace == Pace::Rewind).then(|| mean * 2.0 * self.progress())
    }

    pub fn compose(&self, scene: &mut Scene, camera: Camera) {
        let moment = self.moment();
        scene.past = self.rewind_speed().map_or(0.0, |_| ramp(self.progress(), 0.0, DRAINING));
        scene.underground.cuts_roofs = false;
        view::compose(scene, &moment, camera, None);
        view::look_through(scene, &moment, None);
    }
}
