//! Writes films. Frames are encoded on a thread of their own, while the next are being drawn.

mod gif;
mod mp4;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

use anyhow::{anyhow, bail, ensure};
use glam::UVec2;

use super::picture::Picture;
use super::{about, extension};

pub const SAMPLE_RATE: u32 = 48_000;
/// The encoder of H.264 takes no more than 4K, either way up.
const LARGEST: UVec2 = UVec2::new(3840, 2160);
const SHORTEST_SIDE: u32 = 16;
/// Drawing waits once this many frames are queued, so that memory does not grow with the film.
const MOST_QUEUED: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Mp4,
    Gif,
}

impl Format {
    pub fn of(path: &Path) -> anyhow::Result<Self> {
        match extension(path).as_str() {
            "mp4" => Ok(Self::Mp4),
            "gif" => Ok(Self::Gif),
            _ => bail!("{}: a film's name must end in .mp4 or .gif", path.display()),
        }
    }

    pub fn usual_size(self) -> UVec2 {
        match self {
            Self::Mp4 => UVec2::new(1280, 720),
            Self::Gif => UVec2::new(480, 270),
        }
    }

    pub fn frames_per_second(self) -> u32 {
        match self {
            Self::Mp4 => 30,
            Self::Gif => 20,
        }
    }
}

pub struct Frame {
    pub picture: Picture,
    /// Left and right in turn, for as long as the picture shows.
    pub sound: Vec<f32>,
}

/// Nothing reaches the disk before [`Self::finish`], so dropping it leaves no file.
pub struct VideoWriter {
    path: PathBuf,
    queue: SyncSender<Frame>,
    encoder: JoinHandle<anyhow::Result<Vec<u8>>>,
}

impl VideoWriter {
    pub fn begin(path: &Path, size: UVec2) -> anyhow::Result<Self> {
        let format = Format::of(path)?;
        about(path.display(), || {
            ensure!(
                size.min_element() >= SHORTEST_SIDE
                    && size.min_element() <= LARGEST.y
                    && size.max_element() <= LARGEST.x,
                "a film's size is from {SHORTEST_SIDE}x{SHORTEST_SIDE} to {}x{}, either way up",
                LARGEST.x,
                LARGEST.y
            );
            ensure!(
                format == Format::Gif || size % 2 == UVec2::ZERO,
                "an MP4's sides must be even"
            );
            // This is found out now, and not after minutes of drawing.
            let folder = std::path::absolute(path)?.with_file_name("");
            ensure!(folder.is_dir(), "there is no such folder");
            Ok(())
        })?;
        let (queue, frames) = mpsc::sync_channel(MOST_QUEUED);
        let encoder = thread::spawn(move || match format {
            Format::Mp4 => mp4::encode(size, frames.into_iter()),
            Format::Gif => gif::encode(size, frames.into_iter()),
        });
        Ok(Self { path: path.into(), queue, encoder })
    }

    /// Returns false if the encoder has failed. [`Self::finish`] then says why.
    pub fn add(&self, frame: Frame) -> bool {
        self.queue.send(frame).is_ok()
    }

    pub fn finish(self) -> anyhow::Result<()> {
        let Self { path, queue, encoder } = self;
        drop(queue);
        about(path.display(), || {
            let bytes = encoder.join().map_err(|_| anyhow!("the encoder broke down"))??;
            super::write(&path, &bytes)
        })
    }
}
