//! Extreme numbers through every public function: an answer is sound, or the input is refused.
//!
//! `REPLIQ_SEEDS=0..100000 cargo test --release --test it extremes` tries more of them.

mod case;
mod parts;
mod run;
mod sound;

use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use repliq::arrays::{Asks, Numbers, Scale, array_functions};
use repliq::core::figures::plain;
use repliq::core::forecast::Model;
use repliq::request::{Kind, Options, commands};

use self::case::{Case, EXTREMES, extreme};

/// Far longer than any case takes, even in a debug build on a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);

fn seeds(usual: u64) -> Range<u64> {
    let Ok(seeds) = env::var("REPLIQ_SEEDS") else { return 0..usual };
    let (first, end) = seeds.split_once("..").expect("seeds are written 0..1000");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Whether a case is answered, once it has neither panicked nor hung.
fn is_answered(case: Case) -> bool {
    let ((sender, receiver), own) = (mpsc::channel(), case.clone());
    thread::spawn(move || sender.send(run::run(&own)));
    match receiver.recv_timeout(PATIENCE) {
        Ok(Ok(())) => true,
        Ok(Err(error)) => {
            assert!(error.help.is_some(), "{case:?} is refused with no help: {error}");
            false
        }
        Err(RecvTimeoutError::Timeout) => panic!("{case:?} hangs"),
        Err(RecvTimeoutError::Disconnected) => panic!("{case:?} is not sound"),
    }
}

#[test]
fn every_command_has_ordinary_requests_to_start_from() {
    for command in commands() {
        assert!(case::ordinary().any(|case| case.command == command.name), "{}", command.name);
    }
    case::ordinary().for_each(|case| assert!(is_answered(case.clone()), "{case:?}"));
}

#[test]
fn commands_answer_soundly_or_refuse() {
    let answered = seeds(600).filter(|seed| is_answered(Case::new(*seed))).count();
    assert!(answered > seeds(600).count() / 5, "only {answered} cases got past the checks");
}

#[test]
fn array_functions_give_nan_only_for_nan() {
    for seed in seeds(3000) {
        let rng = &mut StdRng::seed_from_u64(seed);
        let function = array_functions().choose(rng).unwrap();
        let mut options = Options::new();
        for option in function.options.describe() {
            let value = match option.kind {
                Kind::Number if rng.random_bool(0.3) => plain(extreme(rng)),
                _ if option.name == "model" => Model::ALL.choose(rng).unwrap().name().into(),
                _ => continue,
            };
            options.insert(option.name, value.into());
        }
        let scale = *[Scale::P, Scale::Z].choose(rng).unwrap();
        let is_possible = |x: &f64| scale == Scale::Z || x.is_nan() || *x <= 1.0;
        let values: Vec<f64> = EXTREMES.into_iter().filter(is_possible).collect();
        let [setting, alpha] =
            [(); 2].map(|()| vec![extreme(rng); *[0, 1, values.len()].choose(rng).unwrap()]);
        let numbers = Numbers { scale, values: &values, setting: &setting, alpha: &alpha };
        let mut out = vec![0.0; values.len()];
        let filled =
            function.prepare(&options).and_then(|ready| ready.fill(&numbers, &mut out, &|| Ok(())));
        let most = if function.asks == Asks::RequiredSize { f64::INFINITY } else { 1.0 };
        for (value, answer) in values.iter().zip(out).filter(|_| filled.is_ok()) {
            let is_missing = setting.iter().chain(&alpha).chain([value]).any(|x| x.is_nan());
            assert!(
                if is_missing { answer.is_nan() } else { (0.0..=most).contains(&answer) },
                "{} {options:?} gives {answer:e} for {scale:?} {value:e}, {:?} and {:?}",
                function.name,
                setting.first(),
                alpha.first()
            );
        }
    }
}
