//! The account of time fuel. The world keeps what each side has. What is promised to later departures,
//! and what the slider has cost, are reckoned here.

use super::{Player, Shared};
use crate::sim::{Scenario, Take, Team, Tick, World};

/// What a team can spend in this world and still pay for every later departure, so that no fuel is
/// spent twice. Tokens that were taken before such a departure are expected to be taken again.
pub(super) fn unpromised(shared: &Shared, world: &World, team: Team) -> i32 {
    let scenario = shared.scenario();
    let warps = shared.history.tracks.arrivals().map(|arrival| &arrival.warp);
    let later = warps.filter(|warp| warp.arrives >= world.tick);
    let mut owed: Vec<_> =
        world.warps().iter().chain(later).filter(|warp| scenario.team(warp.unit) == team).collect();
    owed.sort_by_key(|warp| warp.departs);

    let gathered = world.gathered(scenario, team);
    let mut paid = 0;
    let mut promised = 0;
    for warp in owed {
        paid += i64::from(warp.fare());
        let still_to_gather = i64::from(warp.gathered.saturating_sub(gathered));
        promised = promised.max(paid - still_to_gather);
    }
    let left = i64::from(world.fuel(team)) - promised - i64::from(shared.slider_fuel);
    left.max(i32::MIN.into()) as i32
}

pub(super) fn slider_fare(scenario: &Scenario, from: Tick, to: Tick) -> i32 {
    (from.since(to) as f32 * scenario.time.slider_cost).ceil() as i32
}

pub(super) fn for_the_slider(shared: &Shared, player: &Player) -> i32 {
    let team = player.seat.vehicle().map_or(player.team, |id| shared.scenario().team(id));
    unpromised(shared, player.world(), team)
}

/// Undoing a warp through a wormhole leaves the player in the past, so it costs what the slider would.
pub(super) fn fare_for_undoing(scenario: &Scenario, take: &Take, present: Tick) -> u32 {
    let warps = take.arrivals.iter().map(|arrival| arrival.warp);
    let unspent = warps.filter(|warp| warp.traveller.is_some() && warp.departs > present);
    unspent.map(|warp| warp.fare() as f32 * scenario.time.slider_cost).sum::<f32>() as u32
}
