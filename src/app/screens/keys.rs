//! The keys that belong to the screens. Any other goes to the battle, unless a menu is up.

use super::Screens;
use crate::app::input::{Action, Input};
use crate::ui::{Page, Request};

impl Screens {
    pub fn input(&mut self, input: Input) {
        let ended = self.pages == [Page::Ending] && !self.session.is_demonstration();
        match input {
            Input::Press(Action::FullScreen) => self.ask(Request::FullScreen),
            Input::Press(Action::Screenshot) => self.ask(Request::Screenshot),
            _ if self.is_editing() => {}
            Input::Press(Action::Menu) if self.has_menu() => self.ask(Request::Back),
            Input::Press(Action::Menu) if self.session.has_slider() => self.session.cancel_slider(),
            Input::Press(Action::Menu) => self.ask(Request::Open(Page::Pause)),
            Input::Press(Action::Help) if self.pages.last() == Some(&Page::Help) => {
                self.ask(Request::Back)
            }
            Input::Press(Action::Help) => self.ask(Request::Open(Page::Help)),
            Input::Press(Action::Chat)
                if self.session.live().is_some()
                    && matches!(
                        self.pages[..],
                        [] | [Page::Turn | Page::Ending | Page::Result | Page::Pause]
                    ) =>
            {
                self.ask(Request::Open(Page::Chat))
            }
            Input::Press(Action::Teach) if self.session.battle.turns().is_some() => {}
            Input::Press(Action::Inventory | Action::Teach)
                if self.session.is_watching_the_other() => {}
            Input::Press(Action::Inventory) => self.toggle(Page::Inventory),
            Input::Press(Action::Teach) => self.toggle(Page::Teach),
            Input::Press(Action::Hint) if self.can_show_a_hint() => self.ask(Request::Hint),
            Input::Press(Action::QuickLoad) => self.ask(Request::QuickLoad),
            Input::Press(Action::QuickSave) if !self.is_on_title() => self.ask(Request::QuickSave),
            Input::Press(Action::Join) if ended && self.session.live().is_some() => {
                self.pages.clear();
                self.session.input(input, &self.settings);
            }
            Input::Press(Action::LatchTime) if ended => self.ask(Request::OpenSlider),
            Input::Press(Action::Undo | Action::Redo) if self.pages == [Page::Pause] => {
                self.session.input(input, &self.settings)
            }
            _ if self.has_menu() => {}
            _ => self.session.input(input, &self.settings),
        }
    }

    /// Whether a hint would be seen, on the message line or on the page that is up.
    fn can_show_a_hint(&self) -> bool {
        let battle = &self.session.battle;
        !self.session.is_demonstration()
            && match self.pages[..] {
                [] => true,
                [Page::Pause] => battle.turns().is_none(),
                [Page::Ending] => battle.won_at().is_none(),
                _ => false,
            }
    }

    /// Opens or closes a page that has a key of its own and acts on the battle.
    fn toggle(&mut self, page: Page) {
        if self.page() == Some(page) {
            return self.ask(Request::Back);
        }
        if self.session.is_demonstration() || !matches!(self.pages[..], [] | [Page::Pause]) {
            return;
        }
        if page == Page::Inventory && self.session.battle.scenario().things.is_empty() {
            self.toasts.say("There is nothing to carry in this battle".into());
        } else {
            self.ask(Request::Open(page));
        }
    }

    /// The player has turned to another window, or lost the gamepad.
    pub fn interrupt(&mut self) {
        self.menu.rebinder().stop_listening();
        if !self.has_menu() {
            self.ask(Request::Open(Page::Pause));
        }
    }
}
