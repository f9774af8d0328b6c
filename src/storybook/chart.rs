//! The last page's picture, as plain shapes that the window and the HTML both draw: the counts,
//! a lane of takes for each vehicle, and an arc for each travel.

use glam::Vec2;

use super::play_report::{Entry, PlayReport};
use super::{FAINT_TEXT_COLOUR, PAGE_COLOUR, TEXT_COLOUR};
use crate::battle::play_log::{PlayLog, Purpose};
use crate::sim::{TICKS_PER_SECOND, Tick};

/// Shapes are placed in this space, from its top left.
pub const SIZE: Vec2 = Vec2::new(1000.0, 500.0);
const PLOT: [Vec2; 2] = [Vec2::new(150.0, 150.0), Vec2::new(965.0, 462.0)];
/// Only the latest steps of a longer log are drawn.
const MOST_STEPS: usize = 60;
/// Further vehicles share the last lane.
const MOST_LANES: usize = 6;
const MOST_ROWS: usize = 4;
const LANE: [u8; 3] = [241, 232, 211];
const RULE: [u8; 3] = [222, 210, 184];
const TAKE: [u8; 3] = [24, 92, 200];

pub enum Shape {
    Bar {
        corners: [Vec2; 2],
        colour: [u8; 3],
    },
    Line {
        points: Vec<Vec2>,
        width: f32,
        colour: [u8; 3],
    },
    Triangle {
        corners: [Vec2; 3],
        colour: [u8; 3],
    },
    /// Text is centred vertically on `at`, and either starts there or is centred on it.
    Text {
        at: Vec2,
        is_centred: bool,
        text: String,
        size: f32,
        colour: [u8; 3],
    },
}

fn colour_of(purpose: Purpose) -> [u8; 3] {
    match purpose {
        Purpose::Mended => [214, 104, 16],
        Purpose::Layered => [16, 138, 84],
        Purpose::Wormhole => [128, 62, 204],
        Purpose::Wrapped => [190, 40, 120],
        Purpose::Watched | Purpose::Replay => [138, 128, 150],
    }
}

fn text(at: Vec2, text: impl Into<String>, size: f32, colour: [u8; 3]) -> Shape {
    Shape::Text { at, is_centred: true, text: text.into(), size, colour }
}

/// Where a take is drawn.
#[derive(Clone, Copy)]
struct Slot {
    lane: usize,
    row: usize,
}

struct Lane<'a> {
    vehicle: &'a str,
    rows: usize,
}

struct Layout<'a> {
    steps: Vec<&'a Entry>,
    /// One for each step; `None` for a travel.
    slots: Vec<Option<Slot>>,
    lanes: Vec<Lane<'a>>,
    /// Whether several vehicles share the last lane.
    is_crowded: bool,
    span: [Tick; 2],
}

impl PlayReport {
    /// Returns the shapes from back to front.
    pub fn chart(&self) -> Vec<Shape> {
        let layout = Layout::of(self);
        let mut shapes = counts(&self.counts);
        layout.draw_lanes(self, &mut shapes);
        layout.draw_clock(&mut shapes);
        layout.draw_takes(self.counts.takes, &mut shapes);
        layout.draw_travels(&mut shapes);
        if layout.lanes.is_empty() {
            shapes.push(text(
                PLOT[0].midpoint(PLOT[1]),
                "No takes in the log yet",
                22.0,
                FAINT_TEXT_COLOUR,
            ));
        } else if layout.steps.len() == MOST_STEPS {
            let note = format!("The last {MOST_STEPS} steps");
            shapes.push(text(
                Vec2::new(PLOT[0].x / 2.0, PLOT[1].y + 18.0),
                note,
                14.0,
                FAINT_TEXT_COLOUR,
            ));
        }
        shapes
    }
}

/// The row of counts at the top. Their colours also serve as the legend of the arcs.
fn counts(play_log: &PlayLog) -> Vec<Shape> {
    let PlayLog { takes, travels, mended, layered, watched, wormholes, wrapped, .. } = *play_log;
    let mut tiles = vec![
        (takes, if takes == 1 { "take" } else { "takes" }, TAKE),
        (travels, if travels == 1 { "travel" } else { "travels" }, TEXT_COLOUR),
        (mended, "mended a mistake", colour_of(Purpose::Mended)),
        (layered, "layered a vehicle", colour_of(Purpose::Layered)),
        (watched, "only watched", colour_of(Purpose::Watched)),
    ];
    let carried = [
        (wormholes, "by wormhole", colour_of(Purpose::Wormhole)),
        (wrapped, "round the loop", colour_of(Purpose::Wrapped)),
    ];
    tiles.extend(carried.into_iter().filter(|&(count, ..)| count > 0));
    let pitch = SIZE.x / tiles.len() as f32;
    let mut shapes = Vec::new();
    for (n, (count, words, colour)) in tiles.into_iter().enumerate() {
        let x = pitch * (n as f32 + 0.5);
        shapes.push(text(Vec2::new(x, 38.0), count.to_string(), 54.0, colour));
        shapes.push(text(Vec2::new(x, 82.0), words, (pitch / 9.0).min(20.0), colour));
    }
    shapes
}

fn cubic_bezier([start, first, second, end]: [Vec2; 4], t: f32) -> Vec2 {
    let [a, b, c] = [start.lerp(first, t), first.lerp(second, t), second.lerp(end, t)];
    a.lerp(b, t).lerp(b.lerp(c, t), t)
}

/// A short last word is kept, as it may be all that tells a traveller from its earlier self.
fn shortened(label: &str) -> String {
    const MOST_LETTERS: usize = 13;
    let last = label.rfind(' ').filter(|&at| label.len() - at <= " VIII".len());
    let (name, numeral) = label.split_at(last.unwrap_or(label.len()));
    name.chars().take(MOST_LETTERS - numeral.len()).chain(numeral.chars()).collect()
}

impl<'a> Layout<'a> {
    fn of(report: &'a PlayReport) -> Self {
        let is_drawn =
            |step: &&Entry| !matches!(step, Entry::Travel { purpose: Purpose::Replay, .. });
        let mut steps: Vec<&Entry> = report.log.iter().filter(is_drawn).collect();
        steps.drain(..steps.len().saturating_sub(MOST_STEPS));

        let mut end = report.end;
        for step in &steps {
            let (Entry::Take { from, to, .. } | Entry::Travel { from, to, .. }) = step;
            end = end.max(*from).max(*to);
        }
        let start = report.opening.min(end);
        let span = [start, end.max(start + TICKS_PER_SECOND)];

        let mut layout =
            Self { steps, slots: Vec::new(), lanes: Vec::new(), is_crowded: false, span };
        for n in 0..layout.steps.len() {
            let slot = match layout.steps[n] {
                Entry::Take { vehicle, from, to } => Some(layout.place_take(vehicle, *from, *to)),
                Entry::Travel { .. } => None,
            };
            layout.slots.push(slot);
        }
        layout
    }

    /// A take goes in its vehicle's lane, one row under the last take that it was recorded over.
    fn place_take(&mut self, vehicle: &'a str, from: Tick, to: Tick) -> Slot {
        let lane = self.lane_for(vehicle);
        let mut row = 0;
        for (step, slot) in self.steps.iter().zip(&self.slots) {
            if let (Entry::Take { from: start, to: end, .. }, Some(slot)) = (step, slot)
                && slot.lane == lane
                && *start < to
                && from < *end
            {
                row = (slot.row + 1) % MOST_ROWS;
            }
        }
        self.lanes[lane].rows = self.lanes[lane].rows.max(row + 1);
        Slot { lane, row }
    }

    fn lane_for(&mut self, vehicle: &'a str) -> usize {
        if let Some(known) = self.lanes.iter().position(|lane| lane.vehicle == vehicle) {
            return known;
        }
        if self.lanes.len() < MOST_LANES {
            self.lanes.push(Lane { vehicle, rows: 1 });
        } else {
            self.is_crowded = true;
        }
        self.lanes.len() - 1
    }

    fn x(&self, tick: Tick) -> f32 {
        let share = tick.since(self.span[0]) as f32 / self.span[1].since(self.span[0]) as f32;
        PLOT[0].x + (PLOT[1].x - PLOT[0].x) * share
    }

    /// Each lane has one row more than its takes need, which leaves room for arcs.
    fn rows_above(&self, lane: usize) -> usize {
        self.lanes[..lane].iter().map(|lane| lane.rows + 1).sum()
    }

    fn row_height(&self) -> f32 {
        (PLOT[1].y - PLOT[0].y) / self.rows_above(self.lanes.len()).max(1) as f32
    }

    fn top(&self, lane: usize) -> f32 {
        PLOT[0].y + self.rows_above(lane) as f32 * self.row_height()
    }

    fn y(&self, Slot { lane, row }: Slot) -> f32 {
        self.top(lane) + (row + 1) as f32 * self.row_height()
    }

    fn draw_lanes(&self, report: &PlayReport, shapes: &mut Vec<Shape>) {
        for (lane, &Lane { vehicle: id, .. }) in self.lanes.iter().enumerate() {
            let top = self.top(lane) + 2.0;
            let bottom = self.top(lane + 1) - 2.0;
            shapes.push(Shape::Bar {
                corners: [Vec2::new(12.0, top), Vec2::new(SIZE.x - 12.0, bottom)],
                colour: LANE,
            });
            let vehicle = report.vehicles.iter().find(|vehicle| vehicle.id == id);
            let label = match vehicle {
                Some(vehicle) if !self.is_crowded || lane + 1 < MOST_LANES => &vehicle.label,
                _ => "Others",
            };
            let at = Vec2::new(24.0, top.midpoint(bottom));
            let text = shortened(label);
            shapes.push(Shape::Text {
                at,
                is_centred: false,
                text,
                size: 18.0,
                colour: TEXT_COLOUR,
            });
        }
    }

    fn draw_clock(&self, shapes: &mut Vec<Shape>) {
        let length_s = self.span[1].since(self.span[0]) / TICKS_PER_SECOND;
        let steps_s = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];
        let every = steps_s.into_iter().find(|step| length_s / step < 9).unwrap_or(14_400)
            * TICKS_PER_SECOND;
        let first = self.span[0].0.next_multiple_of(every);
        for tick in (first..=self.span[1].0).step_by(every as usize).map(Tick) {
            let points = [PLOT[0].y, PLOT[1].y + 4.0].map(|y| Vec2::new(self.x(tick), y)).into();
            shapes.push(Shape::Line { points, width: 1.0, colour: RULE });
            shapes.push(text(
                Vec2::new(self.x(tick), PLOT[1].y + 18.0),
                tick.to_string(),
                16.0,
                FAINT_TEXT_COLOUR,
            ));
        }
    }

    fn half_bar(&self) -> f32 {
        (self.row_height() * 0.42).min(15.0)
    }

    fn draw_takes(&self, total: u64, shapes: &mut Vec<Shape>) {
        let mut number = total.saturating_sub(self.slots.iter().flatten().count() as u64);
        for (step, slot) in self.steps.iter().zip(&self.slots) {
            let (&&Entry::Take { from, to, .. }, &Some(slot)) = (step, slot) else { continue };
            number += 1;
            let y = self.y(slot);
            let half = self.half_bar();
            let left = self.x(from);
            let right = (self.x(to) - 1.0).max(left + 3.0);
            shapes.push(Shape::Bar {
                corners: [Vec2::new(left, y - half), Vec2::new(right, y + half)],
                colour: TAKE,
            });
            if half >= 7.0 && right - left > 24.0 {
                let words =
                    if right - left > 80.0 { format!("take {number}") } else { number.to_string() };
                shapes.push(text(
                    Vec2::new(left.midpoint(right), y),
                    words,
                    (half * 1.5).min(17.0),
                    PAGE_COLOUR,
                ));
            }
        }
    }

    /// An arc leads from the row of the take before a travel to that of the take after it. With only
    /// one of those, it returns to the same row.
    fn draw_travels(&self, shapes: &mut Vec<Shape>) {
        for (n, step) in self.steps.iter().enumerate() {
            let Entry::Travel { from, to, purpose, .. } = **step else { continue };
            let before = self.slots[..n].iter().flatten().next_back().copied();
            let after =
                self.slots.get(n + 1).copied().flatten().filter(|_| purpose != Purpose::Watched);
            let y = |slot: Option<Slot>| slot.map_or(PLOT[0].y, |slot| self.y(slot));
            let start_y = y(before.or(after));
            let end_y = y(after.or(before));
            // An arc that goes down leaves from under its take, and any other arches over.
            let leaving = if end_y > start_y { 1.0 } else { -1.0 };
            let start = Vec2::new(self.x(from), start_y + leaving * self.half_bar());
            let tip = Vec2::new(self.x(to), end_y - self.half_bar());
            let lift = match end_y > start_y {
                true => ((tip.y - start.y) * 0.75).max(16.0),
                false => (22.0 + (start.x - tip.x) * 0.05).min(50.0),
            };
            let end = tip - Vec2::Y * 10.0;
            let curve = [start, start + Vec2::Y * leaving * lift, end - Vec2::Y * lift, end];
            let points = (0..=32).map(|n| cubic_bezier(curve, n as f32 / 32.0));
            let colour = colour_of(purpose);
            shapes.push(Shape::Line { points: points.collect(), width: 3.0, colour });
            shapes.push(Shape::Triangle {
                corners: [tip, end + Vec2::new(-7.0, -2.0), end + Vec2::new(7.0, -2.0)],
                colour,
            });
        }
    }
}
