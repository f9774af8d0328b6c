//! What the player has done, in whatever timeline. The world never sees it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    pub takes: u64,
    pub travels: u64,
}
