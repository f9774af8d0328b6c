//! Fits each scope's weights on top of the wider ones.

use std::collections::BTreeMap;

use super::program::{self, Row};
use super::{Audience, Doctrine, Example, Scope};
use crate::sim::{Conduct, Context, Invalid, Parameter, Profile, Scenario, Tuning, Weight};

/// A doctrine, solved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fit {
    doctrine: Doctrine,
    weights: BTreeMap<Audience, Vec<Weight>>,
    clashes: Vec<Clash>,
}

/// An example that could not be met in one parameter. `example` and `with` are indices into the
/// doctrine's examples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    pub example: usize,
    pub with: usize,
    pub parameter: Parameter,
}

impl Doctrine {
    /// Fits weights to the examples. This may take longer than a frame.
    pub fn solve(self, tuning: &Tuning) -> Result<Fit, Invalid> {
        self.check()?;
        let mut classes = BTreeMap::<Audience, Vec<usize>>::new();
        for (n, example) in self.examples.iter().enumerate() {
            let Audience { scope, pupil } = &example.audience;
            classes.entry(Audience::new(*scope, pupil)).or_default().push(n);
        }
        let mut fit = Fit::default();
        for (class, members) in classes {
            let mut weights = Vec::new();
            for parameter in Parameter::ALL {
                // A later example for the whole battle sets aside what a wingman was taught before
                // it.
                let is_for_battle = |it: &Example| {
                    it.audience.scope == Scope::Battle && it.wanted.contains_key(&parameter)
                };
                let since = self
                    .examples
                    .iter()
                    .rposition(is_for_battle)
                    .filter(|_| class.scope == Scope::Wingman);
                let row = |&n: &usize| {
                    let example = Some(&self.examples[n]).filter(|_| Some(n) > since)?;
                    let context = &example.context;
                    let wanted = *example.wanted.get(&parameter)?;
                    let given = fit.conduct(&example.audience, context).sum(parameter, tuning);
                    Some((n, Row { context, wanted, given }))
                };
                let (places, rows): (Vec<_>, Vec<_>) = members.iter().filter_map(row).unzip();
                if rows.is_empty() {
                    continue;
                }
                let answer = program::solve(parameter, &rows)?;
                weights.extend(answer.weights);
                let clash = |(n, m): (usize, usize)| Clash {
                    example: places[n],
                    with: places[m],
                    parameter,
                };
                fit.clashes.extend(answer.clashes.into_iter().map(clash));
            }
            fit.weights.insert(class, weights);
        }
        Ok(Fit { doctrine: self, ..fit })
    }
}

impl Fit {
    pub fn doctrine(&self) -> &Doctrine {
        &self.doctrine
    }

    pub fn clashes(&self) -> &[Clash] {
        &self.clashes
    }

    /// The weights of the audience's own scope and of the wider ones.
    pub fn weights_for(&self, audience: &Audience) -> impl Iterator<Item = &Weight> {
        let applies =
            |class: &Audience| class.scope <= audience.scope && class.covers(&audience.pupil);
        self.weights
            .iter()
            .filter(move |(class, _)| applies(class))
            .flat_map(|(_, weights)| weights)
    }

    pub fn conduct(&self, audience: &Audience, context: &Context) -> Conduct {
        Conduct::of(self.weights_for(audience), context)
    }

    /// The weights as profiles for the vehicles of one battle.
    pub fn profiles(&self, scenario: &Scenario) -> Vec<Profile> {
        let mut profiles = Vec::new();
        for (class, weights) in &self.weights {
            let for_order = class.scope == Scope::Order;
            let profile = |vehicle| Profile { vehicle, for_order, weights: weights.clone() };
            if class.scope.is_personal() {
                let pupils = scenario
                    .ids()
                    .filter(|&id| scenario.is_in_squad(id) && scenario.callsign(id) == class.pupil);
                profiles.extend(pupils.map(Some).map(profile));
            } else {
                profiles.push(profile(None));
            }
        }
        profiles
    }
}
