//! A network in memory, whose time is counted in frames.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use crate::live::Address;
use crate::live::transport::{Link, NetworkEvent, Transport};

#[derive(Clone, Default)]
pub struct Wire(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    frame: u32,
    delay_frames: u32,
    /// What is on its way to each machine, with when it arrives.
    inboxes: Vec<VecDeque<(u32, NetworkEvent)>>,
    links: BTreeMap<Link, [usize; 2]>,
    links_made: u64,
    unplugged: Vec<usize>,
}

pub struct Plug {
    wire: Wire,
    machine: usize,
}

pub fn address(machine: usize) -> Address {
    Address { key: [machine as u8; 32], ..Address::default() }
}

impl State {
    fn post(&mut self, to: usize, event: NetworkEvent) {
        self.inboxes[to].push_back((self.frame + self.delay_frames, event));
    }

    fn close(&mut self, link: Link) {
        for machine in self.links.remove(&link).into_iter().flatten() {
            self.post(machine, NetworkEvent::Closed(link));
        }
    }

    fn links_of(&self, machine: usize) -> Vec<Link> {
        self.links
            .iter()
            .filter(|(_, ends)| ends.contains(&machine))
            .map(|(&link, _)| link)
            .collect()
    }
}

impl Wire {
    pub fn with_delay(delay_frames: u32) -> Self {
        Self(Rc::new(State { delay_frames, ..State::default() }.into()))
    }

    /// A new machine. They are numbered from 0.
    pub fn plug(&self) -> Box<Plug> {
        let mut state = self.0.borrow_mut();
        let machine = state.inboxes.len();
        state.inboxes.push([(0, NetworkEvent::Listening(address(machine)))].into());
        Box::new(Plug { wire: self.clone(), machine })
    }

    pub fn pass_a_frame(&self) {
        self.0.borrow_mut().frame += 1;
    }

    /// Drops a machine's connections, and loses all that was on its way over them.
    pub fn cut(&self, machine: usize) {
        let mut state = self.0.borrow_mut();
        for link in state.links_of(machine) {
            for inbox in &mut state.inboxes {
                inbox.retain(
                    |(_, event)| !matches!(event, NetworkEvent::Frame(on, _) if *on == link),
                );
            }
            state.close(link);
        }
    }

    /// Changes the frames that are on their way.
    pub fn tamper(&self, mut change: impl FnMut(&mut Vec<u8>)) {
        for (_, event) in self.0.borrow_mut().inboxes.iter_mut().flatten() {
            if let NetworkEvent::Frame(_, frame) = event {
                change(frame);
            }
        }
    }
}

impl Transport for Plug {
    fn poll(&mut self) -> Option<NetworkEvent> {
        let mut state = self.wire.0.borrow_mut();
        let now = state.frame;
        state.inboxes[self.machine].pop_front_if(|(due, _)| *due <= now).map(|(_, event)| event)
    }

    fn send(&mut self, link: Link, frame: Vec<u8>) {
        let mut state = self.wire.0.borrow_mut();
        if let Some(&[a, b]) = state.links.get(&link) {
            state.post(if a == self.machine { b } else { a }, NetworkEvent::Frame(link, frame));
        }
    }

    fn close(&mut self, link: Link) {
        self.wire.0.borrow_mut().close(link);
    }

    fn dial(&mut self, host: &Address) {
        let mut state = self.wire.0.borrow_mut();
        let (own, host) = (self.machine, usize::from(host.key[0]));
        if state.unplugged.contains(&host) {
            return state.post(own, NetworkEvent::Failed("the host cannot be reached".into()));
        }
        let link = Link(state.links_made);
        state.links_made += 1;
        state.links.insert(link, [own, host]);
        state.post(host, NetworkEvent::Opened(link, address(own).key));
        state.post(own, NetworkEvent::Opened(link, address(host).key));
    }
}

impl Drop for Plug {
    fn drop(&mut self) {
        let mut state = self.wire.0.borrow_mut();
        state.unplugged.push(self.machine);
        state.links_of(self.machine).into_iter().for_each(|link| state.close(link));
    }
}
