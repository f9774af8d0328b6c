//! Samples with no data, which are NaN.

use std::collections::VecDeque;

/// Gives `height` to the voids that reach the map's edge, and returns whether there were any.
pub fn flood_margin(values: &mut [f32], width: usize, height: f32) -> bool {
    let length = values.len();
    let on_edge = |&n: &usize| neighbours(n, width, length).count() < 4;
    let margin: VecDeque<_> = (0..length).filter(|&n| values[n].is_nan()).filter(on_edge).collect();
    margin.iter().for_each(|&n| values[n] = height);
    let any = !margin.is_empty();
    spread(values, width, margin);
    any
}

/// Gives every void the height of the nearest sample that has one.
pub fn fill(values: &mut [f32], width: usize) {
    let voids = (0..values.len()).filter(|&n| values[n].is_nan());
    let mut is_rim = vec![false; values.len()];
    for n in voids.flat_map(|n| neighbours(n, width, values.len())) {
        is_rim[n] = !values[n].is_nan();
    }
    spread(values, width, (0..values.len()).filter(|&n| is_rim[n]).collect());
}

fn spread(values: &mut [f32], width: usize, mut front: VecDeque<usize>) {
    while let Some(from) = front.pop_front() {
        for to in neighbours(from, width, values.len()) {
            if values[to].is_nan() {
                values[to] = values[from];
                front.push_back(to);
            }
        }
    }
}

fn neighbours(n: usize, width: usize, length: usize) -> impl Iterator<Item = usize> {
    let west = (!n.is_multiple_of(width)).then(|| n - 1);
    let east = (!(n + 1).is_multiple_of(width)).then_some(n + 1);
    [west, east, n.checked_sub(width), (n + width < length).then_some(n + width)]
        .into_iter()
        .flatten()
}
