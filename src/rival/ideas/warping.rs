//! Ideas that reach into the past.

use glam::Vec3Swizzles;

use super::sketch::Sketch;
use crate::files::mission::{Step, Verb};
use crate::rival::proposal::Waypoint;
use crate::sim::{Delivery, ticks};

impl Sketch<'_> {
    /// Goes through a wormhole. The legs after it are the traveller's.
    pub(super) fn wormhole(&mut self) -> Option<Vec<Step>> {
        let wormholes = self.scenario.time.wormholes.iter().filter(|it| !it.only_shows);
        let (wormhole, at) = self.near_one(&wormholes.map(|it| (it, it.at)).collect::<Vec<_>>())?;
        let enters = self.now.tick + ticks(self.travel_s(at.xz()));
        if enters >= self.until || !wormhole.open.contains(&enters) {
            return None;
        }
        let step = self.step(Verb::Enter, at.xz(), 0.0);
        let tick = wormhole.beyond(enters).max(self.outlook.span.start);
        self.now = Waypoint { at: wormhole.to.xz(), tick };
        Some(vec![Step { to: Some(wormhole.name.clone()), until_s: None, ..step }])
    }

    /// Drops a time bomb where an enemy was when it bursts.
    pub(super) fn time_bomb(&mut self) -> Option<Vec<Step>> {
        let bomb = self.weapon(|it| matches!(it.delivery, Delivery::Past { .. }))?;
        let (id, _) = self.enemy()?;
        let drops =
            self.now.tick + (self.ticks_left() as f32 * self.dice.between(0.1, 0.95)) as u32;
        let was_at = self.outlook.place(id, drops - bomb.reach_back()?)?;
        let over = Step { height_m: Some(was_at.y.max(0.0) + 25.0), ..self.go(was_at.xz()) };
        (self.now.tick <= drops + ticks(1.0)).then(|| vec![over, self.fire_at_tick(bomb, drops)])
    }

    pub(super) fn tachyon(&mut self) -> Option<Vec<Step>> {
        let tachyon = self.tool(Delivery::Backwards)?;
        let (id, at) = self.enemy()?;
        let range_m = tachyon.range_m * self.dice.between(0.15, 0.5);
        let stand = at.xz() + (self.now.at - at.xz()).clamp_length_max(range_m);
        Some(vec![self.go(stand), Step { of: vec![self.name(id)], ..self.fire(tachyon) }])
    }
}
