//! All that players send each other, and its limits. A frame is a row of messages in postcard.

use std::sync::Arc;

use anyhow::Context;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::audit::Check;
use super::code::Secret;
use super::feed::Mark;
use super::roster::{Member, Presence};
use crate::battle::{Past, TurnMove};
use crate::doctrine::Doctrine;
use crate::sim::{Note, RULES, TakePart, Tick};
use crate::timeline::{PlayerId, RecordId};

/// Raise it with any change to these types, or to what they hold.
const PROTOCOL: u32 = 1;

pub const MAX_GUEST_FRAME_BYTES: usize = 1 << 20;
/// A welcome holds a whole battle, with its terrain.
pub const MAX_HOST_FRAME_BYTES: usize = 128 << 20;
/// The host reads no faster than this from one guest.
pub const MAX_GUEST_BYTES_PER_S: usize = 512 << 10;
pub const MAX_GUEST_FRAMES_PER_S: u32 = 500;
pub const MAX_NAME_CHARS: usize = 20;
pub const MAX_CHAT_CHARS: usize = 200;
/// Messages are gathered into one frame until it is this long.
const FULL_FRAME_BYTES: usize = 64 << 10;

/// It begins a guest's first frame, in every version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    pub protocol: u32,
    pub rules: u32,
}

impl Version {
    pub const OURS: Self = Self { protocol: PROTOCOL, rules: RULES };
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    pub version: Version,
    pub name: String,
    /// Without it, the guest needs the host's leave.
    pub secret: Option<Secret>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToHost {
    Act(Act),
    Sync(u32),
    /// A check has failed, and the guest wants the host's battle.
    Differs,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToGuest {
    /// This stays the first variant, so that every version can read it.
    Farewell(String),
    /// The host has been asked to let the guest in.
    Asking,
    /// A welcome follows, which may take a while to come.
    Admitted,
    Welcome(Welcome),
    Roster(Vec<Member>),
    Act(PlayerId, Act),
    Refused {
        id: RecordId,
        why: String,
        kept: Kept,
    },
    Past(Past),
    Check(Check),
    Synced(u32),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Welcome {
    pub you: PlayerId,
    pub secret: Secret,
    pub members: Vec<Member>,
    pub past: Past,
    /// The battle as a save holds it.
    pub save: Vec<u8>,
}

/// What the host has of a record, after refusing a change to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Kept {
    Nothing,
    Until(Tick),
    Whole(Vec<Change>),
}

/// What a player does, which the host passes on to the others.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Act {
    Change(Change),
    Move(TurnMove),
    Presence(Presence),
    Chat(String),
    Mark(Mark),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Change {
    Take(RecordId, Box<TakePart>),
    /// A lesson brings its examples.
    Note(RecordId, Arc<Note>, Option<Arc<Doctrine>>),
    Remove(RecordId),
}

impl Change {
    pub fn id(&self) -> RecordId {
        match *self {
            Self::Take(id, _) | Self::Note(id, ..) | Self::Remove(id) => id,
        }
    }
}

pub fn frames<T: Serialize>(messages: impl IntoIterator<Item = T>) -> Vec<Vec<u8>> {
    let mut frames: Vec<Vec<u8>> = Vec::new();
    for message in messages {
        let bytes = postcard::to_stdvec(&message).expect("a message can be encoded");
        match frames.last_mut().filter(|frame| frame.len() + bytes.len() <= FULL_FRAME_BYTES) {
            Some(frame) => frame.extend(bytes),
            None => frames.push(bytes),
        }
    }
    frames
}

pub fn read<T: DeserializeOwned>(mut frame: &[u8]) -> anyhow::Result<Vec<T>> {
    let mut messages = Vec::new();
    while !frame.is_empty() {
        let (message, rest) = postcard::take_from_bytes(frame).context("a message is damaged")?;
        messages.push(message);
        frame = rest;
    }
    Ok(messages)
}

/// One line of text, with nothing that could move a terminal's cursor or turn the writing round.
pub fn plain(text: &str, most_chars: usize) -> String {
    let is_harmless = |letter: &char| {
        !letter.is_control() && !matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let text: String = text.chars().filter(is_harmless).take(most_chars).collect();
    text.trim().into()
}
