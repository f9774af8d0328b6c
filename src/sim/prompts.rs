//! A mission's coaching prompts. The rules never read them.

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
    /// If set, the prompt is shown only in the vehicle with this name.
    #[serde(default)]
    pub seat: Option<String>,
    /// The name of a unit, thing or place to mark while the prompt is shown.
    #[serde(default)]
    pub point_at: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    // These cues are things that the player has done or seen, which no travel undoes.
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
    /// Fired after travelling back into another vehicle.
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
    /// A looping battle wrapped round to its start.
    Wrapped,
    OpenedInventory,
    /// Saw the thing that is hunted change hands.
    Traced,
    Rescued,
    Blocked,
    Chord,
    Hooked,
    Strung,
    /// A shot of the player's did no harm, because of a plate, a shell or a generator.
    Deflected,

    // These cues describe what the screen shows.
    GodView,
    /// A vehicle is selected in the god view.
    Selected,
    Sliding,
    /// The slider's thumb is at least half way back to the start.
    DraggedBack,
    /// The thumb is dragged back, and another vehicle is chosen.
    DraggedDown,

    // These cues describe the present, and stop holding if the player travels to before them.
    /// An earlier take is flying another vehicle, or is about to.
    Layered,
    /// The player is flying a ghost.
    Ghost,
    /// Ghosts have done enough damage to destroy all that some open objective names.
    GhostDone,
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
