//! Hosting and joining from the menus.

use std::path::Path;

use anyhow::Context;

use super::Screens;
use crate::app::session::{Friends, Session};
use crate::battle::Command;
use crate::live::network::{self, Browser};
use crate::live::{
    Address, Code, Delivery, Joining, Live, Profile, Reach, Relay, Secret, make_duel_live,
};
use crate::missions::{self, Options};
use crate::sim::Difficulty;
use crate::ui::{Contest, JoinState, LiveRequest, Page};

/// What is on the network only while the page for joining is open.
#[derive(Default)]
pub struct Seeker {
    browser: Option<Browser>,
    joining: Option<Joining>,
}

impl Screens {
    pub(super) fn fulfil_live(&mut self, request: LiveRequest) -> anyhow::Result<()> {
        match request {
            LiveRequest::HostNew(mission, contest) => self.host_new(&mission, contest)?,
            LiveRequest::HostThis => self.host(None)?,
            LiveRequest::Join(code) => {
                let Code { address, secret } = code.parse()?;
                self.join(address, Some(secret))?;
            }
            LiveRequest::Knock(address) => self.join(address, None)?,
            LiveRequest::GoTo(id) => {
                self.pages.clear();
                self.session.go_to_friend(id);
            }
            LiveRequest::GoToMark(mark) => {
                self.pages.clear();
                self.session.go_to_mark(mark);
            }
            LiveRequest::PlayAlone => {
                self.session.leave_friends();
                self.teaching.note_known(&self.session.battle);
                self.pages.retain(|&page| page == Page::Turn);
            }
            LiveRequest::HostOn => {
                let transport = network::for_host(&self.reach(), Some(&self.listing()))?;
                let Session { battle, friends, .. } = &mut self.session;
                friends
                    .as_mut()
                    .context("the battle is not live")?
                    .live
                    .host_on(battle, transport)?;
            }
            request => self.tell_friends(request),
        }
        Ok(())
    }

    fn tell_friends(&mut self, request: LiveRequest) {
        let Session { battle, friends: Some(Friends { live, .. }), .. } = &mut self.session else {
            return;
        };
        match request {
            LiveRequest::Answer(link, lets_in) => live.answer_knock(battle, link, lets_in),
            LiveRequest::GiveLeave(gives) => live.give_leave(gives),
            LiveRequest::FreeTakesOf(id) => live.free_takes_of(id),
            LiveRequest::Say(line) => {
                if !line.trim().is_empty() {
                    live.say(&line);
                }
                self.pages.pop();
            }
            _ => {}
        }
    }

    fn profile(&self) -> Profile {
        Profile { name: self.settings.name.clone(), delivery: Delivery::Smooth }
    }

    fn listing(&self) -> String {
        self.profile().listing(self.session.battle.scenario())
    }

    fn reach(&self) -> Reach {
        let relay = if self.menu.online.is_for_the_internet { Relay::Usual } else { Relay::None };
        Reach { listen: None, relay }
    }

    fn host_new(&mut self, mission: &Path, contest: Contest) -> anyhow::Result<()> {
        let options = Options { replay: self.settings.replay, ..Options::default() };
        let difficulty = match contest {
            Contest::Together => self.menu.campaign.progress.difficulty,
            _ => Difficulty::Normal,
        };
        let mut scenario = missions::load_at(mission, difficulty, &options)?;
        let mut rival = None;
        if let Contest::LiveDuel(level) = contest {
            make_duel_live(&mut scenario)?;
            rival = level;
        }
        self.begin(scenario);
        self.host(rival)
    }

    /// Opens the battle that is being played to guests.
    fn host(&mut self, rival: Option<Difficulty>) -> anyhow::Result<()> {
        self.finish_lesson();
        self.session.cancel_slider();
        let transport = network::for_host(&self.reach(), Some(&self.listing()))?;
        let profile = self.profile();
        let live = Live::host(&mut self.session.battle, &profile, transport, rival)?;
        self.session.friends = Some(Friends::new(live));
        self.session.command(Command::ClosePreview);
        self.session.wait_for_a_control();
        self.pages.retain(|&page| page == Page::Turn);
        self.pages.push(Page::Friends);
        Ok(())
    }

    fn join(&mut self, address: Address, secret: Option<Secret>) -> anyhow::Result<()> {
        let transport = network::for_guest(&Reach::default(), &address)?;
        self.seeker.joining = Some(Joining::start(transport, address, secret, self.profile()));
        Ok(())
    }

    pub(super) fn open_join_page(&mut self) {
        let browser = Browser::start().context("games on this network cannot be listed");
        self.seeker.browser = browser.map_err(|why| self.toasts.check(Err(why))).ok();
    }

    pub(super) fn update_online(&mut self) {
        let difference = self.session.friends.as_mut().and_then(|it| it.live.take_difference());
        match difference.map(|it| it.report(&self.folders)) {
            Some(Ok(news)) => self.toasts.alert(news),
            Some(Err(why)) => self.toasts.check(Err(why)),
            None => {}
        }
        if self.page() != Some(Page::Join) {
            self.seeker = Seeker::default();
            return;
        }
        let Seeker { browser, joining } = &mut self.seeker;
        self.menu.online.games = browser.as_ref().map(Browser::games).unwrap_or_default();
        self.menu.online.state = match joining {
            None => JoinState::Idle,
            Some(joining) if joining.is_asking() => JoinState::Asking,
            Some(_) => JoinState::Dialling,
        };
        match joining.as_mut().map_or(Ok(None), Joining::poll) {
            Ok(None) => {}
            Ok(Some((battle, live))) => {
                _ = self.enter(Session::hosted_or_joined(battle, live), vec![])
            }
            Err(why) => {
                *joining = None;
                self.toasts.check(Err(why));
            }
        }
    }
}
