//! The code that a host gives to friends: where to find the host, and the secret that lets them in.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use anyhow::{Context, ensure};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

const PREFIX: &str = "overdub-";
const MAX_CODE_BYTES: usize = 2000;
const CHECKSUM_BYTES: usize = 4;

/// A machine's public key, which it proves that it holds whenever it connects.
pub type Key = [u8; 32];
pub type Secret = [u8; 16];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    pub key: Key,
    pub sockets: Vec<SocketAddr>,
    pub relay: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code {
    pub address: Address,
    pub secret: Secret,
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    (xxh3_64(bytes) as u32).to_le_bytes()
}

impl fmt::Display for Code {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        let mut bytes = postcard::to_stdvec(self).expect("a code can be encoded");
        bytes.extend(checksum(&bytes));
        write!(to, "{PREFIX}{}", URL_SAFE_NO_PAD.encode(bytes))
    }
}

impl FromStr for Code {
    type Err = anyhow::Error;

    /// Spaces, line breaks and quotes are ignored, as mail and chat programs add them.
    fn from_str(text: &str) -> anyhow::Result<Self> {
        ensure!(text.len() <= MAX_CODE_BYTES, "that is too long to be a code");
        let is_of_a_code = |letter: &char| letter.is_ascii_alphanumeric() || "-_".contains(*letter);
        let text: String = text.chars().filter(is_of_a_code).collect();
        let start = text.get(..PREFIX.len()).filter(|start| start.eq_ignore_ascii_case(PREFIX));
        start.with_context(|| format!("that is not a code, which begins with {PREFIX}"))?;
        let read = || {
            let bytes = URL_SAFE_NO_PAD.decode(&text[PREFIX.len()..]).ok()?;
            let (bytes, sum) = bytes.split_last_chunk()?;
            postcard::from_bytes(bytes).ok().filter(|_| checksum(bytes) == *sum)
        };
        read().context("the code is mistyped or cut short; copy all of it again")
    }
}
