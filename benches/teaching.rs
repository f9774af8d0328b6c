//! What 200 examples cost to solve, against what they cost the frame that hands them to a thread.

use std::time::{Duration, Instant};

use overdub::internals::*;
use rand::{Rng, SeedableRng};

const EXAMPLES: usize = 200;
const RUNS: usize = 21;
const FRAME: Duration = Duration::from_micros(16_667);

/// It asks something at random of every parameter, so that nearly all clash: the hardest case.
fn any_example(rng: &mut impl Rng) -> Example {
    let context = Context {
        damage: rng.random(),
        enemies: rng.random_range(0..=4),
        target: TargetKind::ALL.get(rng.random_range(0..=TargetKind::ALL.len())).copied(),
        carrying: rng.random(),
        under_fire: rng.random(),
    };
    let wanted = Parameter::ALL.map(|it| (it, it.tidy(rng.random_range(it.limits()))));
    Example { context, wanted: wanted.into(), ..Example::default() }
}

fn main() -> anyhow::Result<()> {
    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
    let mut battle = Battle::new(load(SANDBOX.as_ref(), &Default::default())?);
    let (mut solving, mut framed) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        let doctrine =
            Doctrine { examples: (0..EXAMPLES).map(|_| any_example(&mut rng)).collect() };
        let start = Instant::now();
        let tuning = battle.scenario().tuning.clone();
        let worker = std::thread::spawn(move || doctrine.solve(&tuning));
        let handed_over = start.elapsed();
        let fit = worker.join().expect("the solver does not panic")?;
        solving.push(start.elapsed());
        let start = Instant::now();
        battle.apply(Command::Teach(Box::new(fit)))?;
        battle.apply(Command::Step(None))?;
        framed.push(handed_over + start.elapsed());
    }
    for (what, mut times) in [("solving", solving), ("on the frame's thread", framed)] {
        times.sort();
        let [median, worst] = [RUNS / 2, RUNS - 1].map(|n| times[n].div_duration_f64(FRAME));
        println!("{what}: median {median:.3} frames, worst {worst:.3}");
    }
    Ok(())
}
