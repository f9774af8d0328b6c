//! A segment against the height field, in time proportional to the cells it crosses.
//!
//! Between two triangle edges the segment's height above the ground is linear. So the walk visits
//! the edges in order and stops at the first change of sign; no ray slips between two triangles.
//! It reads the ground only along stretches that dip below the peaks, which changes no answer.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Field, PEAK_RADIUS_M};

/// A stretch this long is covered by the peak near its middle, with a little to spare.
const STRETCH_M: f32 = PEAK_RADIUS_M * 1.9;
/// This margin is more than rounding can take off a clearance.
const ROUNDING_M: f32 = 0.25;

/// The segment is known to be clear of the ground up to the share `clear`.
pub(super) fn cast(
    heights: &Field,
    peaks: &Field,
    from: Vec3,
    to: Vec3,
    clear: f32,
) -> Option<f32> {
    let start = heights.to_grid(from.xz());
    let span = heights.to_grid(to.xz()) - start;
    let last = Vec2::new((heights.width() - 1) as f32, (heights.depth() - 1) as f32);
    let (enter, leave) = clip(start.y, span.y, last.y, clip(start.x, span.x, last.x, (0.0, 1.0))?)?;
    let height_at = |t: f32| from.y + (to.y - from.y) * t;
    let clearance = |t: f32| height_at(t) - heights.on_triangles_in_grid(start + span * t);

    let count = ((to - from).xz().abs().max_element() * (leave - enter) / STRETCH_M) as u32 + 1;
    let step = (leave - enter) / count as f32;
    let sag_m = (to.y - from.y).abs() * step * 0.5 + ROUNDING_M;
    let is_low = |&n: &u32| {
        let middle = enter + step * (n as f32 + 0.5);
        height_at(middle) - sag_m <= peaks.at_corner_in_grid(start + span * middle)
    };
    let first = (((clear - enter) / step) as u32).min(count - 1);
    let first_low = (first..count).find(is_low)?;
    if first_low == 0 && clearance(enter) <= 0.0 {
        return Some(enter);
    }

    let mut walk = Walk::new(enter, start, span);
    let bound = |n: u32| if n == count { leave } else { enter + step * n as f32 };
    for n in (first_low..count).filter(is_low) {
        walk.skip_to(bound(n));
        let end = bound(n + 1);
        while walk.t < leave {
            let next_t = walk.next_t(leave);
            if next_t > end {
                break;
            }
            let next_above = clearance(next_t);
            if next_above <= 0.0 {
                let (t, above) = (walk.t, clearance(walk.t));
                return Some(t + (next_t - t) * above / (above - next_above));
            }
            walk.step_to(next_t);
        }
    }
    None
}

/// Narrows a range of t to where `start + span * t` lies from 0 to `last`.
fn clip(start: f32, span: f32, last: f32, (enter, leave): (f32, f32)) -> Option<(f32, f32)> {
    if span == 0.0 {
        return (0.0..=last).contains(&start).then_some((enter, leave));
    }
    let (a, b) = (-start / span, (last - start) / span);
    let (near, far) = if a < b { (a, b) } else { (b, a) };
    let enter = if near > enter { near } else { enter };
    let leave = if far < leave { far } else { leave };
    (enter <= leave).then_some((enter, leave))
}

/// The edges of the triangles, in the order in which a segment crosses them.
struct Walk {
    /// Where the segment crossed the last edge.
    t: f32,
    families: [Edges; 3],
}

impl Walk {
    fn new(t: f32, start: Vec2, span: Vec2) -> Self {
        let families = [
            Edges::after(t, start.x, span.x),
            Edges::after(t, start.y, span.y),
            Edges::after(t, start.x - start.y, span.x - span.y),
        ];
        Self { t, families }
    }

    fn next_t(&self, most: f32) -> f32 {
        self.families
            .iter()
            .fold(most, |least, edges| if edges.t < least { edges.t } else { least })
    }

    fn step_to(&mut self, t: f32) {
        self.t = t;
        self.families.iter_mut().filter(|edges| edges.t <= t).for_each(Edges::pass);
    }

    /// Passes every edge before `t`.
    fn skip_to(&mut self, t: f32) {
        for edges in &mut self.families {
            while edges.t < t {
                self.t = if edges.t > self.t { edges.t } else { self.t };
                edges.pass();
            }
        }
    }
}

/// One family of parallel edges: those where `start + span * t` is a whole number.
struct Edges {
    start: f32,
    span: f32,
    line: f32,
    /// Where the segment crosses `line`.
    t: f32,
}

impl Edges {
    fn after(t: f32, start: f32, span: f32) -> Self {
        let here = start + span * t;
        let line = if span > 0.0 { here.floor() } else { here.ceil() };
        let mut edges = Self { start, span, line, t: f32::INFINITY };
        if span != 0.0 {
            edges.pass();
        }
        edges
    }

    fn pass(&mut self) {
        self.line += self.span.signum();
        self.t = (self.line - self.start) / self.span;
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;
    use crate::terrain::peaks;

    /// Every triangle against the segment, by solving for barycentric coordinates.
    fn brute_force(heights: &Field, from: Vec3, to: Vec3) -> Option<f64> {
        let corner = |i, j| {
            let at = heights.position(i, j);
            Vec3::new(at.x, heights.get(i, j), at.y).as_dvec3()
        };
        let meet = |[a, b, c]: [DVec3; 3]| {
            let basis = glam::DMat3::from_cols(b - a, c - a, (from - to).as_dvec3());
            let [u, v, t] = (basis.inverse() * (from.as_dvec3() - a)).to_array();
            (u >= -1e-9 && v >= -1e-9 && u + v <= 1.0 + 1e-9 && (0.0..=1.0).contains(&t))
                .then_some(t)
        };
        (0..heights.depth() - 1)
            .flat_map(|j| (0..heights.width() - 1).map(move |i| (i, j)))
            .flat_map(|(i, j)| {
                [corner(i + 1, j), corner(i, j + 1)]
                    .map(|c| [corner(i, j), corner(i + 1, j + 1), c])
            })
            .filter_map(meet)
            .min_by(f64::total_cmp)
    }

    #[test]
    fn the_walk_finds_what_testing_every_triangle_finds() {
        let mut rng = Pcg32::seed_from_u64(1);
        let (mut hits, mut misses) = (0, 0);
        for case in 0..4000 {
            let (width, depth) = (rng.random_range(2..14), rng.random_range(2..14));
            let values = (0..width * depth).map(|_| rng.random_range(-20.0..30.0)).collect();
            let heights = Field::new(width, depth, 10.0, values);
            let mut point = |low: f32| {
                let [x, z] = [(); 2].map(|()| rng.random_range(-70.0..70.0));
                Vec3::new(x, rng.random_range(low..50.0), z)
            };
            let (mut from, mut to) = (point(31.0), point(-60.0));
            match case % 5 {
                0 => to.x = from.x,
                1 => (to.x, to.z) = (from.x, from.z),
                // Along grid lines and diagonals, where a walk is likeliest to leak.
                2 => {
                    for p in [&mut from, &mut to] {
                        *p = (*p / 5.0).ceil() * 5.0;
                    }
                }
                _ => {}
            }
            let walked = cast(&heights, &peaks::of(&heights), from, to, 0.0);
            let entry = walked.map(|t| from.lerp(to, t));
            let on_rim = |p: Vec3| (p.xz().abs() - heights.half_size()).max_element() > -1e-3;
            if entry.is_some_and(on_rim) {
                continue; // The map's side is solid to the walk, and has no triangles.
            }
            match (walked, brute_force(&heights, from, to)) {
                (Some(t), Some(truth)) if (f64::from(t) - truth).abs() < 1e-3 => hits += 1,
                (None, None) => misses += 1,
                found => panic!("case {case}: {from} to {to} gave {found:?}"),
            }
        }
        assert!(hits > 400 && misses > 400, "{hits} hits, {misses} misses");
    }

    #[test]
    fn passing_over_the_peaks_changes_no_bit_of_an_answer() {
        let mut rng = Pcg32::seed_from_u64(2);
        for cell_m in [2.0, 10.0, 15.0, 20.0, 200.0] {
            // Lone spikes, which a stretch that is too long for its peak would miss.
            let spike =
                |_| if rng.random_ratio(1, 60) { rng.random_range(0.0..200.0) } else { 0.0 };
            let heights = Field::new(80, 60, cell_m, (0..80 * 60).map(spike).collect());
            let (peaks, sky) =
                (peaks::of(&heights), Field::new(80, 60, cell_m, vec![f32::MAX; 80 * 60]));
            let mut hits = 0;
            for _ in 0..4000 {
                let [from, to] = [(); 2].map(|()| {
                    let [x, z] = [(); 2].map(|()| rng.random_range(-42.0..42.0) * cell_m);
                    Vec3::new(x, rng.random_range(-5.0..120.0), z)
                });
                let met = cast(&heights, &peaks, from, to, 0.0);
                assert_eq!(met, cast(&heights, &sky, from, to, 0.0), "{cell_m} m: {from} to {to}");
                hits += u32::from(met.is_some());
            }
            assert!((400..3600).contains(&hits), "{hits} hits");
        }
    }
}
