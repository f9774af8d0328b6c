//! Turns a battle's reels into a list of shots. The same battle always gives the same film.

use super::angle::Style;
use super::cameraman::Cameraman;
use super::reels::Reel;
use super::script::{self, Cue};
use super::shot::{Film, Pane, Shot};
use super::track::{self, Track};
use crate::view::Camera;

/// The angles are chosen for a picture of this shape.
pub const WIDE: f32 = 16.0 / 9.0;
/// Actors further apart than this get panes of their own.
const SPLIT_M: f32 = 260.0;
const MOST_PANES: usize = 3;

/// Returns `None` if the battle has no units.
pub fn direct(reels: &[Reel]) -> Option<Film> {
    let mut shots: Vec<Shot> = Vec::new();
    for cue in script::write(reels) {
        let last = shots.last().map(|it| (it.panes[0].angles[0].style(), it.cameras(1.0, WIDE)[0]));
        shots.push(shoot(&reels[cue.reel], &cue, last));
    }
    (!shots.is_empty()).then_some(Film { shots })
}

fn shoot(reel: &Reel, cue: &Cue, last: Option<(Style, Camera)>) -> Shot {
    let (tracks, bystanders) = track::follow(reel, &cue.timing, &cue.cast);
    let groups = group(tracks);
    let aspect = Shot::pane_aspect(groups.len(), WIDE);
    let pane = |tracks: Vec<Track>| {
        let cameraman = Cameraman {
            scenario: reel.battle.scenario(),
            timing: cue.timing,
            tracks: &tracks,
            bystanders: &bystanders,
            aspect,
            wanted: cue.style,
            last,
        };
        Pane { angles: cameraman.angles(), tracks }
    };
    Shot { reel: cue.reel, timing: cue.timing, panes: groups.into_iter().map(pane).collect() }
}

/// Puts each actor with the first subject that is near it at the key tick.
fn group(tracks: Vec<Track>) -> Vec<Vec<Track>> {
    let at_key = |track: &Track| track.sphere_at(0.0).centre;
    let mut groups: Vec<Vec<Track>> = Vec::new();
    for track in tracks {
        match groups.iter_mut().find(|it| at_key(&it[0]).distance(at_key(&track)) < SPLIT_M) {
            Some(group) => group.push(track),
            None => groups.push(vec![track]),
        }
    }
    groups.truncate(MOST_PANES);
    groups
}
