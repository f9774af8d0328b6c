//! A mission's coaching. The rules never read it.

use serde::{Deserialize, Serialize};

/// A line of coaching, shown from when any of `after` and all of `given` hold, until `until` does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prompt {
    pub text: String,
    #[serde(default)]
    pub after: Vec<Cue>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<Cue>,
    pub until: Cue,
    /// The name of the only vehicle in which it is shown.
    #[serde(default)]
    pub seat: Option<String>,
    /// The name of a unit, thing or place to mark meanwhile.
    #[serde(default)]
    pub point_at: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    // What a player has done or seen, which no travel takes back.
    Moved,
    Fired,
    ChangedWeapon,
    /// Fired while moving sideways.
    Strafed,
    ObjectiveDone,
    /// Something that must be protected was hit.
    WardHit,
    Lost,
    ShotDown,
    /// Travelled back into another vehicle.
    Travelled,
    /// Fired after that.
    LayerFired,
    /// Looked at an earlier self for a moment.
    Watched,
    PickedUp,
    HandedOver,
    /// Came out of a wormhole in the past.
    Emerged,
    /// Fired a weapon into the past.
    StruckBack,
    Refuelled,
    Paradox,
    /// A loop came round.
    Wrapped,
    OpenedInventory,
    /// Saw the thing that is hunted change hands.
    Traced,

    // What the screen shows.
    GodView,
    /// Some vehicle is selected there.
    Selected,
    Sliding,
    /// The thumb is at least half way to the start.
    DraggedBack,
    /// And another vehicle is chosen.
    DraggedDown,

    // What is so at the present, and is not once the player has travelled to before it.
    /// An earlier take is flying another vehicle, or is about to.
    Layered,
    /// The squad has been given a lesson.
    Taught,
    /// The objective with this number, from 1, is done.
    Done(u8),
    /// The trigger with this number has gone off.
    Trigger(u8),
    /// Every thing that an objective wants has been found.
    Found,
}

impl Prompt {
    pub fn cues(&self) -> impl Iterator<Item = Cue> {
        self.after.iter().chain(&self.given).copied().chain([self.until])
    }
}
