//! Wormholes, tokens and warps name only what their scenario has.

use super::*;
use crate::sim::{
    Arrival, Gone, Scenario, TICKS_PER_SECOND, Tick, TimeRules, Warp, WarpKind, World, Wormhole,
};

/// The time shift is limited because a portal into the future is simulated ahead all the time, and
/// a warp is resimulated at once.
const SHIFT: RangeInclusive<i32> = -600 * TICKS_PER_SECOND as i32..=60 * TICKS_PER_SECOND as i32;
const MOST_WARPS: usize = 4096;

impl Wormhole {
    /// The most wormholes that one mission may have.
    pub const MOST: usize = 32;
}

impl Scenario {
    pub(super) fn check_time(&self) -> Checked {
        let TimeRules { wormholes, tokens, fuel, slider_cost, wrap_ticks } = &self.time;
        require!(
            wormholes.len() <= Wormhole::MOST,
            "there are more than {} wormholes",
            Wormhole::MOST
        );
        require!(tokens.len() <= MAX_ROWS, "there are more than {MAX_ROWS} tokens");

        for wormhole in wormholes {
            about(format_args!("wormhole {:?}", wormhole.name), self.check_wormhole(wormhole))?;
        }
        require!(tokens.iter().all(|token| self.is_a_spot(token.at)), "a token is off the map");
        let mut amounts = tokens.iter().map(|token| token.fuel).chain([*fuel]);
        require!(amounts.all(|fuel| fuel <= Tick::LAST.0), "there is over a day of time fuel");
        require!((0.0..=10.0).contains(slider_cost), "slider_cost is from 0 to 10");
        require!(wrap_ticks.is_none_or(|ticks| ticks >= TICKS_PER_SECOND), "wrap_s is at least 1");
        let is_an_original = |id| self.has(id) && self.placement(id).echo_of.is_none();
        require!(
            self.units.is_sorted_by_key(|unit| unit.echo_of)
                && self.units.iter().filter_map(|unit| unit.echo_of).all(is_an_original)
                && self
                    .things
                    .iter()
                    .filter_map(|thing| thing.echo_of)
                    .all(|id| self.has_thing(id)),
            "a traveller is of nobody"
        );
        Ok(())
    }

    pub fn check_wormhole(&self, wormhole: &Wormhole) -> Checked {
        let Wormhole { name, at, to, shift, open, only_shows } = wormhole;

        require!(name.len() <= MAX_TEXT_BYTES, "a text is over {MAX_TEXT_BYTES} bytes");
        require!(self.is_a_spot(*at) && self.is_a_spot(*to), "it is off the map");
        require!(SHIFT.contains(shift), "it reaches at most 600 s back or 60 s ahead");
        require!(*shift <= 0 || *only_shows, "it can show the future, but not lead there");
        require!(*shift != 0 || at != to, "it leads to no other place or time");
        require!(!open.is_empty(), "it is never open");
        Ok(())
    }

    pub(super) fn is_a_warp(&self, warp: &Warp) -> bool {
        let is_its_means = match (warp.means, warp.traveller) {
            (WarpKind::Wormhole(n), Some(id)) => {
                usize::from(n) < self.time.wormholes.len() && self.has(id) && id > warp.unit
            }
            (WarpKind::Weapon(id), None) => usize::from(id.0) < self.tuning.weapons.len(),
            _ => false,
        };
        is_its_means
            && self.has(warp.unit)
            && (warp.arrives..=Tick::LAST).contains(&warp.departs)
            && is_sane(warp.from)
            && is_sane(warp.to)
    }

    pub(super) fn is_an_arrival(&self, Arrival { warp, passenger }: &Arrival) -> bool {
        self.is_a_warp(warp)
            && match (passenger, warp.traveller) {
                (Some(it), Some(id)) => {
                    (1..=self.placement(id).health).contains(&it.health)
                        && it.velocity.length() <= FASTEST_MPS
                        && is_heading(it.heading)
                        && it.cargo.iter().all(|&thing| self.has_thing(thing))
                }
                (passenger, traveller) => passenger.is_none() && traveller.is_none(),
            }
    }

    pub(super) fn has_sound_warps(&self, world: &World) -> bool {
        world.warps.len() <= MOST_WARPS
            && world.warps.iter().all(|warp| self.is_a_warp(warp))
            && world.tokens_taken.len() == self.time.tokens.len()
            && world.units.iter().all(|unit| match unit.gone {
                Some(Gone::Became(id)) => self.has(id) && id > unit.id,
                _ => true,
            })
    }
}
