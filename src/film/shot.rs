//! A film as a list of shots.

use std::ops::Range;

use super::angle::Angle;
use super::timing::{Pace, Timing};
use super::track::Track;
use crate::view::Camera;

/// A GIF is at most this long.
const LONGEST_LOOP_S: f32 = 10.0;

/// There is at least one shot.
pub struct Film {
    pub shots: Vec<Shot>,
}

pub struct Shot {
    pub(super) reel: usize,
    pub timing: Timing,
    /// More than one make a split screen.
    pub panes: Vec<Pane>,
}

/// One camera's part of a shot.
pub struct Pane {
    /// The subject comes first.
    pub(super) tracks: Vec<Track>,
    /// The first is in use, and the player can pick another.
    pub angles: Vec<Angle>,
}

impl Film {
    pub fn seconds(&self) -> f32 {
        self.shots.iter().map(|shot| shot.timing.seconds()).sum()
    }

    /// Each shot, with the seconds of the film that it fills.
    pub fn spans(&self) -> impl Iterator<Item = (Range<f32>, &Shot)> {
        self.shots.iter().scan(0.0, |end, shot| {
            let start = std::mem::replace(end, *end + shot.timing.seconds());
            Some((start..*end, shot))
        })
    }

    /// The place of the shot that is on the screen, and its progress.
    pub fn shot_at(&self, seconds: f32) -> (usize, f32) {
        let mut spans = self.spans().map(|(span, _)| span).enumerate();
        spans
            .find(|(_, span)| seconds < span.end)
            .map_or((self.shots.len() - 1, 1.0), |(n, span)| {
                (n, (seconds - span.start).max(0.0) / (span.end - span.start))
            })
    }

    /// The part of `within` that makes the best short loop. It is whole shots, which end with a
    /// rewind if there is one, and so lead back to their own start.
    pub fn best_loop(&self, within: Range<f32>) -> Range<f32> {
        if within.end - within.start <= LONGEST_LOOP_S {
            return within;
        }
        let inside =
            || self.spans().filter(|(it, _)| within.start < it.end && it.end <= within.end);
        let rewind = inside().find(|(_, shot)| shot.timing.pace == Pace::Rewind);
        let end = rewind.map_or(within.end, |(span, _)| span.end);
        let earliest = (end - LONGEST_LOOP_S).max(within.start);
        let cut = inside().map(|(span, _)| span.start).find(|it| (earliest..end).contains(it));
        cut.unwrap_or(earliest)..end
    }
}

impl Shot {
    /// The shape of each pane. They stand side by side in a wide picture, and else one over another.
    pub fn pane_aspect(panes: usize, aspect: f32) -> f32 {
        if aspect >= 1.0 { aspect / panes as f32 } else { aspect * panes as f32 }
    }

    /// A camera for each pane, in a whole picture of this shape.
    pub fn cameras(&self, progress: f32, aspect: f32) -> Vec<Camera> {
        let offset_s = self.timing.offset_at(progress);
        let aspect = Self::pane_aspect(self.panes.len(), aspect);
        let camera = |pane: &Pane| {
            let actors: Vec<_> = pane.tracks.iter().map(|it| it.sphere_at(offset_s)).collect();
            pane.angles[0].camera(&actors, progress, aspect)
        };
        self.panes.iter().map(camera).collect()
    }

    pub fn pick_next_angle(&mut self) {
        self.panes.iter_mut().for_each(|pane| pane.angles.rotate_left(1));
    }

    /// Films the first pane from where the player has put a camera.
    pub fn place_camera(&mut self, camera: Camera) {
        let angles = &mut self.panes[0].angles;
        angles.retain(|angle| !matches!(angle, Angle::Free(_)));
        angles.insert(0, Angle::Free(camera));
    }
}
