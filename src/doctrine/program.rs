//! The linear program for one parameter in one scope: the weights with the least sum that fit its
//! examples, or that miss them by the least in all.

use microlp::{ComparisonOp, OptimizationDirection, Problem, Variable};

use super::unlikeness;
use crate::sim::{Context, Feature, Invalid, Parameter, THRESHOLD, Weight};

/// A switch must clear its threshold by this much, so that a slightly different context agrees.
const MARGIN: f32 = 0.25;
/// Missing an example costs so much more than a weight that it is a last resort.
const MISS_COST: f64 = 1000.0;
/// Tie-breakers between equally good answers: prefer to miss older examples, and then prefer
/// weights that apply in every context.
const NEWER: f64 = 0.1;
const PARTICULAR: f64 = 0.01;
/// A smaller miss, as a share of the parameter's span, is no clash.
const TOLERANCE: f64 = 0.005;

pub struct Row<'a> {
    pub context: &'a Context,
    pub wanted: f32,
    /// The stock value plus the weights of the wider scopes.
    pub given: f32,
}

pub struct Answer {
    /// There is always at least one weight, so that a parameter taught its stock value counts as
    /// taught.
    pub weights: Vec<Weight>,
    /// Each row that is missed, paired with the most similar row that pulls against it.
    pub clashes: Vec<(usize, usize)>,
}

/// A variable of either sign, whose size has a cost.
fn signed(problem: &mut Problem, cost: f64) -> [Variable; 2] {
    [(); 2].map(|()| problem.add_var(cost, (0.0, f64::INFINITY)))
}

pub fn solve(parameter: Parameter, rows: &[Row]) -> Result<Answer, Invalid> {
    let span = parameter.limits().end() - parameter.limits().start();
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let cost = |feature| 1.0 + if feature == Feature::Always { 0.0 } else { PARTICULAR };
    let weights: Vec<_> = Feature::all().map(|it| (it, signed(&mut problem, cost(it)))).collect();
    let mut posed = Vec::new();
    for (n, &Row { context, wanted, given }) in rows.iter().enumerate() {
        let miss = signed(&mut problem, MISS_COST * (1.0 + NEWER * n as f64 / rows.len() as f64));
        let terms = weights.iter().map(|&(it, pair)| (pair, f64::from(context.value(it))));
        let terms = terms.filter(|&(_, value)| value != 0.0).chain([(miss, 1.0)]);
        let sum: Vec<_> = terms.flat_map(|([up, down], x)| [(up, x), (down, -x)]).collect();
        let (comparison, goal) = match parameter.is_switch() {
            false => (ComparisonOp::Eq, wanted),
            true if wanted > THRESHOLD => (ComparisonOp::Ge, THRESHOLD + MARGIN),
            true => (ComparisonOp::Le, THRESHOLD - MARGIN),
        };
        let constraint =
            problem.add_constraint(&*sum, comparison, f64::from((goal - given) / span));
        posed.push((constraint, miss));
    }

    let failed =
        |why: &dyn std::fmt::Debug| Invalid(format!("the examples cannot be solved: {why:?}"));
    let outcome = problem.solve().map_err(|why| failed(&why))?;
    let solution = outcome.into_solution().map_err(|why| failed(&why))?;
    let value = |[up, down]: [Variable; 2]| solution.var_value(up) - solution.var_value(down);
    let pull = |n: usize| solution.dual(posed[n].0).unwrap_or(0.0);
    // A switch that only falls short of its margin still does as it was told.
    let tolerance = if parameter.is_switch() { f64::from(MARGIN) - TOLERANCE } else { TOLERANCE };
    let missed = (0..rows.len()).filter(|&n| value(posed[n].1).abs() > tolerance);
    let clashes = missed.filter_map(|n| {
        let rivals = (0..rows.len()).filter(|&other| pull(other) * pull(n).signum() < -1.0);
        let apart = |&other: &usize| unlikeness(rows[n].context, rows[other].context);
        Some((n, rivals.min_by(|a, b| apart(a).total_cmp(&apart(b)))?))
    });
    let weights = weights
        .iter()
        .map(|&(feature, pair)| Weight { parameter, feature, amount: value(pair) as f32 * span })
        .filter(|weight| weight.feature == Feature::Always || weight.amount.abs() > span * 1e-6);
    Ok(Answer { weights: weights.collect(), clashes: clashes.collect() })
}
