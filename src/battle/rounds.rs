//! When it is the rival's move. In turns it is the second player. Otherwise it plays red, and each
//! *round* is a win of blue's and its answer. Both follow from the history, so neither is stored.

use super::{Battle, Phase, Shared};
use crate::timeline::{PlayerId, StoredTake};

/// The player that the computer is.
pub const RIVAL: PlayerId = PlayerId(1);

impl Shared {
    /// How many more wins the rival will answer, if it plays rounds.
    pub(super) fn rounds_left(&self) -> Option<usize> {
        let rounds = self.scenario().rival.map(|rival| rival.rounds).filter(|&n| n > 0)?;
        Some(usize::from(rounds).saturating_sub(self.answers().count()))
    }

    fn answers(&self) -> impl Iterator<Item = &StoredTake> {
        let tracks = &self.history.tracks;
        let follows_a_wormhole = |take: &StoredTake| {
            let mut warps = tracks.arrivals().map(|arrival| arrival.warp);
            warps.any(|warp| warp.traveller == Some(take.unit) && warp.arrives + 1 == take.start)
        };
        tracks.takes().iter().filter(move |it| it.id.author == RIVAL && !follows_a_wormhole(it))
    }
}

impl Battle {
    pub fn rounds_left(&self) -> Option<usize> {
        self.shared.rounds_left()
    }

    /// The rival's takes, oldest first.
    pub fn answers(&self) -> impl Iterator<Item = &StoredTake> {
        self.shared.answers()
    }

    pub fn is_rivals_move(&self) -> bool {
        match self.turns() {
            _ if self.scenario().rival.is_none() || self.is_turn_ending() => false,
            Some(turns) => turns.whose_turn() == RIVAL && turns.phase() == Phase::Choosing,
            None => self.present_world().won_at().is_some() && self.rounds_left() > Some(0),
        }
    }

    /// Whether a turn's take is over, and has yet to be played out to the battle's end.
    pub fn is_turn_ending(&self) -> bool {
        self.shared.mode.is_ending_turn()
    }
}
