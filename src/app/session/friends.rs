//! A session that is live: the network's turn in each frame, and what the player does about friends.

use glam::Vec3;

use super::{Mode, Notice, Session};
use crate::app::hands::Hands;
use crate::battle::live::duel_end;
use crate::battle::{Battle, Command, Past, Seat, TurnMove};
use crate::live::{Feed, Live, Mark, Member, Status};
use crate::sim::{TICKS_PER_SECOND, Tick, UnitId};
use crate::timeline::PlayerId;
use crate::view::{FreeCamera, Lens, Mount};

/// A player who is behind a friend by less than this runs a little fast, until they are level.
const CATCH_UP_TICKS: u32 = 2 * TICKS_PER_SECOND;
const CATCH_UP_PACE: f32 = 1.08;
/// Between turns, more moves than this are waiting only if the watcher has fallen behind.
const MOST_MOVES_BEHIND: usize = 30;
const MARK_RANGE_M: f32 = 1500.0;
/// A mark is what the key for going to a friend leads to, for this long.
const FRESH_MARK_S: f32 = 12.0;

/// The link to the others, and what of their doings the player has been shown.
pub struct Friends {
    pub live: Live,
    was_lost: bool,
    was_decided: bool,
    /// The friend who was last gone to, so that the next press goes to another.
    visited: Option<PlayerId>,
}

impl Friends {
    pub fn new(live: Live) -> Self {
        Self { live, was_lost: false, was_decided: false, visited: None }
    }
}

impl Session {
    /// A guest begins beside the host, unless they have been in this battle before.
    pub fn hosted_or_joined(battle: Battle, live: Live) -> Self {
        let mut session = Self::new(battle);
        let is_new = session.battle.present() == session.battle.scenario().opening;
        let is_together = session.battle.live().is_some() && !session.battle.scenario().is_duel();
        let first = live.friends().next().map(|friend| friend.id);
        session.friends = Some(Friends::new(live));
        if let Some(id) = first.filter(|_| is_new && is_together) {
            session.go_to_friend(id);
        }
        session.wait_for_a_control();
        session
    }

    pub fn live(&self) -> Option<&Live> {
        self.friends.as_ref().map(|friends| &friends.live)
    }

    /// The battle stays, with all that has come.
    pub fn leave_friends(&mut self) {
        if let Some(friends) = self.friends.take() {
            self.cancel_slider();
            friends.live.leave(&mut self.battle);
            self.hands = Hands::off();
        }
    }

    /// This runs whether or not the player has paused.
    pub(super) fn serve_friends(&mut self, seconds: f32) {
        let eye = self.eye();
        let Some(friends) = &mut self.friends else { return };
        let feed = friends.live.feed();
        let counts = |feed: &Feed| (feed.waves_heard, feed.remarks_heard);
        let (waves, remarks) = counts(feed);
        friends.live.update(&mut self.battle, seconds);

        let (waves_now, remarks_now) = counts(friends.live.feed());
        self.notices.extend((waves_now != waves).then_some(Notice::Travelled));
        self.notices.extend((remarks_now != remarks).then_some(Notice::Radioed));
        let is_lost = matches!(friends.live.status(), Status::Lost(_));
        if !std::mem::replace(&mut friends.was_lost, is_lost) && is_lost {
            self.notices.push(Notice::Disconnected);
        }
        let is_decided = friends.live.decision().is_some();
        let is_news = !std::mem::replace(&mut friends.was_decided, is_decided) && is_decided;
        let won_at = friends.live.take_new_win();

        if let Some(((tick, before), (now, after))) = eye.zip(self.eye())
            && tick == now
            && before != after
        {
            self.camera_rig.ease_from(before - after);
            self.clock.forget_last_tick();
        }
        if let Some(tick) = won_at {
            self.share_the_win(tick);
        }
        if let Some(end) = duel_end(self.battle.scenario()).filter(|_| is_news) {
            self.command(Command::Travel(end.max(self.battle.present()), self.battle.seat()));
            self.battle.settle();
            self.notices.push(Notice::DuelDecided);
        }
    }

    /// The shown tick, and where the player's vehicle is in it.
    fn eye(&self) -> Option<(Tick, Vec3)> {
        let (world, id) = (self.battle.shown(), self.battle.seat().vehicle()?);
        (self.friends.is_some() && self.scrubber.slider().is_none())
            .then(|| (world.tick, world.body(id).position))
    }

    /// A player who is earlier than the win is brought to it.
    fn share_the_win(&mut self, tick: Tick) {
        if self.battle.present() <= tick {
            self.command(Command::Travel(tick + 1, self.battle.seat()));
        }
        self.notices.push(Notice::Reviewing);
    }

    pub(super) fn is_held_by_the_duel(&self) -> bool {
        let end = duel_end(self.battle.scenario()).filter(|_| self.battle.turns().is_none());
        end.is_some_and(|end| self.battle.present() >= end)
            || self.battle.live().is_some_and(|mode| mode.past == Past::NotBegun)
    }

    /// How much faster than usual time should run.
    pub(super) fn catch_up_pace(&self) -> f32 {
        let now = self.battle.present();
        let is_just_ahead = |friend: &Member| {
            let presence = friend.presence;
            presence.recording.is_some()
                && (1..CATCH_UP_TICKS).contains(&presence.present.since(now))
        };
        let is_behind = self.live().is_some_and(|live| live.friends().any(is_just_ahead));
        if is_behind { CATCH_UP_PACE } else { 1.0 }
    }

    /// Goes to a fresh mark, or else to each friend in turn.
    pub(super) fn go_to_next_friend(&mut self) {
        let Some(Friends { live, visited, .. }) = &self.friends else { return };
        let marks = live.feed().marks.iter().rev();
        let mut marks = marks.filter(|it| it.by != Some(live.me()) && it.age_s < FRESH_MARK_S);
        if let Some(mark) = marks.find(|it| it.what.tick != self.battle.present()) {
            return self.go_to_mark(mark.what);
        }
        let ids = || live.friends().map(|friend| friend.id);
        let next = ids().find(|&id| Some(id) > *visited).or_else(|| ids().next());
        match next {
            Some(id) => self.go_to_friend(id),
            None => self.notices.push(Notice::Advised("Nobody else is here. {menu} has the code.")),
        }
    }

    pub fn go_to_friend(&mut self, id: PlayerId) {
        let Some(Friends { live, visited, .. }) = &mut self.friends else { return };
        let Some(presence) = live.member(id).map(|friend| friend.presence) else { return };
        *visited = Some(id);
        self.go_to_moment(presence.present, presence.vehicle);
    }

    pub fn go_to_mark(&mut self, mark: Mark) {
        self.go_to_moment(mark.tick, None);
        self.camera_rig.free = FreeCamera::over(mark.at, 0.0);
    }

    /// The player keeps their vehicle, unless a friend has it.
    fn go_to_moment(&mut self, tick: Tick, theirs: Option<UnitId>) {
        let Some(mode) = self.battle.live() else { return };
        let tick =
            tick.clamp(self.battle.earliest().min(self.battle.horizon()), self.battle.horizon());
        let is_free =
            |&id: &_| Some(id) != theirs && mode.permit_over(id, &(tick..tick + 1)).is_ok();
        let scenario = self.battle.scenario();
        let others = self.battle.roster().into_iter().filter(|&id| scenario.is_there_at_first(id));
        let seat = match self.battle.seat() {
            Seat::Vehicle(own) => [own].into_iter().chain(others).find(is_free).into(),
            Seat::God => Seat::God,
        };
        self.command(Command::Travel(tick, seat));
    }

    /// Marks what is in the middle of the picture, at the shown tick.
    pub(super) fn mark_for_friends(&mut self) {
        let (camera, world) = (self.camera(Lens::default()), self.battle.shown());
        let (from, ahead) = (camera.position, camera.ahead());
        let to_the_sea_m = if ahead.y < 0.0 && from.y > 0.0 { from.y / -ahead.y } else { f32::MAX };
        let to = from + ahead * to_the_sea_m.min(MARK_RANGE_M);
        let along = self.battle.scenario().ground(world).cast(from, to).unwrap_or(1.0);
        let mark = Mark { tick: world.tick, at: from.lerp(to, along) };
        if let Some(friends) = &mut self.friends {
            friends.live.mark(mark);
        }
    }

    /// In turns, the other player's take is shown as they fly it.
    pub(super) fn watch_remote_turn(&mut self, seconds: f32) {
        let is_theirs = self.battle.is_remote_turn() && !self.has_unreviewed_turn();
        let Some(friends) = self.friends.as_mut().filter(|_| is_theirs) else { return };
        if !matches!(self.mode, Mode::Turn { .. }) || friends.live.moves_waiting() == 0 {
            return;
        }
        let is_behind = friends.live.moves_waiting() > MOST_MOVES_BEHIND;
        self.clock.pass_time(if is_behind { seconds * 2.0 } else { seconds });
        while self.battle.is_remote_turn()
            && friends.live.moves_waiting() > 0
            && self.clock.take_tick(self.battle.shown())
        {
            match friends.live.make_next_move(&mut self.battle) {
                Some(TurnMove::Begin(..)) => {
                    self.scrubber.close();
                    self.battle.settle();
                    self.camera_rig.mount = Mount::Chase;
                    self.camera_rig.follow(&self.battle);
                    self.notices.push(Notice::Reviewing);
                }
                Some(TurnMove::Step(_) | TurnMove::Handle(..)) => {
                    self.clock.note_events(self.battle.events().to_vec());
                }
                _ => {}
            }
        }
        self.clock.drop_missed_ticks();
    }
}
