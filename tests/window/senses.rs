//! What is on the screen, and what comes out of the sound card.

use std::process::{Command, Stdio};

use crate::common::Running;
use crate::game::{eventually, xdotool};

/// The middle of the screen, clear of the HUD's panels, as RGB bytes.
pub fn picture() -> Vec<u8> {
    xdotool("sleep 1");
    let arguments = ["-window", "root", "-crop", "1000x280+140+220", "-depth", "8", "rgb:-"];
    Command::new("import").args(arguments).output().unwrap().stdout
}

/// Smoke and scenery are filled in over the first frames after a jump.
pub fn still_picture() -> Vec<u8> {
    let mut last = picture();
    let is_still = (0..6).any(|_| {
        let earlier = std::mem::replace(&mut last, picture());
        changed_pixels(&earlier, &last) < 20
    });
    assert!(is_still, "the picture keeps changing");
    last
}

pub fn changed_pixels(a: &[u8], b: &[u8]) -> usize {
    let differs = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 24);
    a.chunks(3).zip(b.chunks(3)).filter(differs).count()
}

pub fn colourfulness(picture: &[u8]) -> usize {
    let spread =
        |pixel: &[u8]| usize::from(pixel.iter().max().unwrap() - pixel.iter().min().unwrap());
    picture.chunks(3).map(spread).sum::<usize>() / (picture.len() / 3)
}

/// How much the share of red differs across a picture: next to nothing for any tint of grey.
pub fn variety(picture: &[u8]) -> f32 {
    let red =
        |pixel: &[u8]| f32::from(pixel[0]) / pixel.iter().map(|&c| f32::from(c) + 1.0).sum::<f32>();
    let shares: Vec<_> = picture.chunks(3).map(red).collect();
    let mean = shares.iter().sum::<f32>() / shares.len() as f32;
    shares.iter().map(|share| (share - mean).abs()).sum::<f32>() / shares.len() as f32
}

/// The loudest sample, out of 32,768, while something is done.
pub fn loudest_during(action: impl FnOnce()) -> u16 {
    loudest_on(&std::env::var("PULSE_SERVER").unwrap(), action)
}

pub fn loudest_on(server: &str, action: impl FnOnce()) -> u16 {
    let recording = tempfile::NamedTempFile::new().unwrap();
    let mut parec = Command::new("parec");
    parec
        .args(["--latency-msec=50", "--format=s16le", "--server", server])
        .stdout(Stdio::from(recording.reopen().unwrap()));
    let recorder = Running(parec.spawn().unwrap());
    // On a busy machine the recorder starts late, and is some way behind.
    let recorded = || recording.as_file().metadata().unwrap().len();
    let record_past = |bytes| eventually("the recorder", || (recorded() > bytes).then_some(()));
    record_past(0);
    action();
    record_past(recorded() + 40_000);
    drop(recorder);
    let bytes = std::fs::read(recording.path()).unwrap();
    bytes
        .chunks_exact(2)
        .map(|pair| i16::from_le_bytes([pair[0], pair[1]]).unsigned_abs())
        .max()
        .unwrap_or(0)
}
