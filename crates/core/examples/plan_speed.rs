//! Prints the microseconds that one plan of each kind takes. `bench/plan.py` runs it.

use std::hint::black_box;
use std::time::Instant;

use repliq_core::evidence::Evidence;
use repliq_core::forecast::Adjustments;
use repliq_core::plan::{
    self, Aim, Assumptions, Design, Goal, Method, ReplicationQuestions, Study,
};
use repliq_core::reading::Reading;
use repliq_core::track::TrackRecord;
use repliq_core::{Alpha, Result};

const RUNS: usize = 101;

fn time<T>(name: &str, plan: impl Fn() -> Result<T>) -> Result<()> {
    let mut seconds = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        black_box(plan()?);
        seconds.push(start.elapsed().as_secs_f64());
    }
    seconds.sort_by(f64::total_cmp);
    println!("{name}\t{:.1}", 1e6 * seconds[RUNS / 2]);
    Ok(())
}

fn main() -> Result<()> {
    let none = Assumptions::default();
    let effect = |effect| Assumptions { effect: Some(effect), ..none };
    let means = |d| Assumptions { sd: Some(1.0), ..effect(d) };
    let one = |p, null| Assumptions { null: Some(null), ..effect(p) };
    let two = Assumptions { control: Some(0.3), treated: Some(0.2), ..none };
    let exact = |given| Assumptions { method: Some(Method::Exact), ..given };
    let studies: [(&str, Design, Assumptions, &[f64]); _] = [
        ("parallel", Design::Parallel, means(0.5), &[]),
        ("parallel, d = 8", Design::Parallel, means(8.0), &[]),
        ("parallel, d = 0.001", Design::Parallel, means(0.001), &[]),
        (
            "cross-over with a pilot",
            Design::Crossover,
            Assumptions { pilot: Some(80.0), ..means(0.4) },
            &[],
        ),
        ("smallest effect", Design::Parallel, Assumptions { sd: Some(1.0), ..none }, &[100.0]),
        ("proportion", Design::Proportion, one(0.6, 0.5), &[]),
        (
            "proportion, arcsine",
            Design::Proportion,
            Assumptions { method: Some(Method::Arcsine), ..one(0.6, 0.5) },
            &[],
        ),
        ("proportion, rare", Design::Proportion, one(0.002, 0.001), &[]),
        ("proportion, close", Design::Proportion, one(0.51, 0.5), &[]),
        ("two proportions", Design::TwoProportions, two, &[]),
        ("two proportions, exact", Design::TwoProportions, exact(two), &[]),
        ("survival", Design::Survival, effect(0.7), &[]),
        ("correlation", Design::Correlation, effect(0.3), &[]),
        ("correlation, exact", Design::Correlation, exact(effect(0.3)), &[]),
    ];
    for (name, design, given, sizes) in studies {
        time(name, || plan::study(Study::new(design, black_box(&given))?, sizes))?;
    }
    time("replication", || {
        let questions = ReplicationQuestions {
            aim: Aim::new(Goal::Significant, Alpha::default(), Aim::USUAL_TARGET)?,
            pooled: ReplicationQuestions::USUAL_POOLED,
            original: Default::default(),
            adjustments: Adjustments::NONE,
            track: TrackRecord::general(),
        };
        let evidence = Evidence::normal(black_box(2.5), 1.0)?;
        plan::replication(Reading::exact(evidence, String::new()), &questions)
    })
}
