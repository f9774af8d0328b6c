//! The highest ground near each sample, which settles most questions about the ground with one
//! look.

use super::Field;

/// [`Terrain::peak_near`](super::Terrain::peak_near) knows of all ground within this distance.
pub const PEAK_RADIUS_M: f32 = 20.0;

/// How many samples a peak covers along either axis. This is one more than the radius, because a
/// lookup rounds down.
pub(super) fn reach(heights: &Field) -> usize {
    (PEAK_RADIUS_M / heights.cell_m()).ceil() as usize + 1
}

pub(super) fn of(heights: &Field) -> Field {
    let (width, reach) = (heights.width(), reach(heights));
    let values = heights.values();
    let mut across = values.clone();
    for (row, heights) in across.chunks_mut(width).zip(values.chunks(width)) {
        raise(row, heights, 1, reach);
    }
    let mut peaks = across.clone();
    raise(&mut peaks, &across, width, reach);
    heights.with(peaks)
}

/// Raises each peak to the values up to `reach` strides either side of it.
fn raise(peaks: &mut [f32], values: &[f32], stride: usize, reach: usize) {
    for shift in (1..=reach).map(|n| n * stride).take_while(|&shift| shift < values.len()) {
        for (first_peak, first_value) in [(0, shift), (shift, 0)] {
            for (peak, &value) in peaks[first_peak..].iter_mut().zip(&values[first_value..]) {
                *peak = peak.max(value);
            }
        }
    }
}
