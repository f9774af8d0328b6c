//! The account of time fuel. The world keeps what each side has; what is promised to later departures,
//! and what the slider has cost, are reckoned here.

use super::{Battle, Refusal, WarpRefusal};
use crate::sim::{Take, Team, Tick, World};

impl Battle {
    /// What a team can spend at the shown tick and still pay for every later departure, or it could be
    /// spent twice. Tokens that were taken before such a departure are expected to be taken again.
    pub fn fuel(&self, team: Team) -> i32 {
        self.fuel_in(self.shown(), team)
    }

    fn fuel_in(&self, world: &World, team: Team) -> i32 {
        let scenario = self.scenario();
        let later = self.warps().filter(|warp| warp.arrives >= world.tick);
        let mut owed: Vec<_> = world
            .warps()
            .iter()
            .chain(later)
            .filter(|warp| scenario.team(warp.unit) == team)
            .collect();
        owed.sort_by_key(|warp| warp.departs);
        let (gathered, mut paid) = (world.gathered(scenario, team), 0);
        let shortfalls = owed.into_iter().map(|warp| {
            paid += i64::from(warp.fare());
            paid - i64::from(warp.gathered.saturating_sub(gathered))
        });
        let promised = shortfalls.fold(0, i64::max);
        let left = i64::from(world.fuel(team)) - promised - i64::from(self.play_log.slider_fuel);
        left.max(i32::MIN.into()) as i32
    }

    /// What the slider charges for going back to a tick.
    pub fn slider_fare(&self, tick: Tick) -> i32 {
        (self.present().since(tick) as f32 * self.scenario().time.slider_cost).ceil() as i32
    }

    /// What it can be paid from, which is the fuel at the present.
    pub fn fuel_for_the_slider(&self) -> i32 {
        let team = self.seat.vehicle().map_or(Team::Blue, |id| self.scenario().team(id));
        self.fuel_in(&self.history().present, team)
    }

    pub(super) fn require_slider_fare(&mut self, tick: Tick) -> Result<u32, Refusal> {
        let fare = self.slider_fare(tick);
        if fare > 0 {
            self.settle_present();
            if fare > self.fuel_for_the_slider() {
                return Err(WarpRefusal::NoFuel(fare).into());
            }
        }
        Ok(fare as u32)
    }

    /// Undoing a warp through a wormhole leaves the player in the past, as the slider would have.
    pub(super) fn fare_for_undoing(&self, take: &Take) -> u32 {
        let warps = take.arrivals.iter().map(|arrival| arrival.warp);
        let unspent = warps.filter(|it| it.traveller.is_some() && it.departs > self.present());
        unspent.map(|it| it.fare() as f32 * self.scenario().time.slider_cost).sum::<f32>() as u32
    }

    pub(super) fn charge(&mut self, fare: u32) {
        self.play_log.slider_fuel = self.play_log.slider_fuel.saturating_add(fare);
    }
}
