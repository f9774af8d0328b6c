//! What the host knows of one connection.

use crate::live::code::Key;
use crate::live::message::ToGuest;
use crate::timeline::PlayerId;

pub struct Peer {
    pub key: Key,
    pub stage: Stage,
    pub age_s: f32,
    pub outbox: Vec<ToGuest>,
    /// Lines of chat and marks. Any beyond it are dropped.
    pub remarks: Allowance,
    /// A peer that goes beyond either of these is sent away.
    pub refusals: Allowance,
    pub repairs: Allowance,
}

pub enum Stage {
    Unknown,
    /// It has no code, and has asked under this name to be let in.
    Knocking(String),
    Seated(PlayerId),
}

/// So many at once, and then one in so many seconds.
pub struct Allowance {
    most: f32,
    every_s: f32,
    left: f32,
}

impl Allowance {
    fn new(most: f32, every_s: f32) -> Self {
        Self { most, every_s, left: most }
    }

    pub fn take(&mut self) -> bool {
        let has_one = self.left >= 1.0;
        self.left -= f32::from(has_one);
        has_one
    }
}

impl Peer {
    pub fn new(key: Key) -> Self {
        Self {
            key,
            stage: Stage::Unknown,
            age_s: 0.0,
            outbox: Vec::new(),
            remarks: Allowance::new(6.0, 1.0),
            refusals: Allowance::new(200.0, 0.5),
            repairs: Allowance::new(3.0, 30.0),
        }
    }

    pub fn seat(&self) -> Option<PlayerId> {
        if let Stage::Seated(id) = self.stage { Some(id) } else { None }
    }

    pub fn pass_time(&mut self, seconds: f32) {
        self.age_s += seconds;
        for it in [&mut self.remarks, &mut self.refusals, &mut self.repairs] {
            it.left = (it.left + seconds / it.every_s).min(it.most);
        }
    }
}
