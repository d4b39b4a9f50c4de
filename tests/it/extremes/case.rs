//! An ordinary request with a few of its numbers made extreme.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use repliq::core::figures::plain;
use repliq::request::{Command, Kind};

#[rustfmt::skip]
pub const EXTREMES: [f64; 36] = [
    0.0, -0.0, 5e-324, 1e-310, 1e-308, 3e-308, 1e-300, 1e-200, 1e-150, 1e-100, 1e-30, 1e-16, 1e-9,
    0.5 - 1e-16, 0.5, 0.5 + 2e-16, 1.0 - 1e-9, 1.0 - 1e-16, 1.0, 1.0 + 3e-16, 2.0, 3.0, 4.0, 1e6,
    1e10, 1e12, 1e15, 9007199254740992.0, 1e30, 9e99, 1e150, 1e200, 1e308, f64::MAX, f64::INFINITY,
    f64::NAN,
];
const ORDINARY: [f64; 10] = [0.01, 0.05, 0.2, 0.5, 0.8, 0.95, 1.0, 2.0, 10.0, 100.0];
const COUNTS: [u64; 7] = [0, 1, 2, 3, 4, 101, u64::MAX];

#[derive(Debug, Clone)]
pub struct Case {
    pub command: &'static str,
    pub inputs: Vec<String>,
    pub flags: Vec<String>,
    /// Which number of a result to replace once it has been read, and by what: no text gives NaN.
    pub swap: Option<(usize, f64)>,
}

/// The ordinary requests.
pub fn ordinary() -> impl Iterator<Item = Case> {
    include_str!("requests.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let mut parts = line.split(" | ");
        let command = parts.next().unwrap();
        let (flags, inputs) =
            parts.map(|part| part.replace('¶', "\n")).partition(|part| part.starts_with("--"));
        Case { command, inputs, flags, swap: None }
    })
}

pub fn extreme(rng: &mut StdRng) -> f64 {
    let size = match rng.random_range(0..6) {
        0 => 10_f64.powf(rng.random_range(-20.0..20.0)),
        1 => 10_f64.powf(rng.random_range(0.0..10.0)).round(),
        _ => *EXTREMES.choose(rng).unwrap(),
    };
    if rng.random_bool(0.15) { -size } else { size }
}

impl Case {
    pub fn new(seed: u64) -> Self {
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut case = ordinary().collect::<Vec<_>>().choose(rng).unwrap().clone();
        case.add_options(rng);
        // Each gets the same number half of the time, since extremes that agree get further in.
        let (first, count) = (extreme(rng), case.replace_numbers(|_, _| None));
        for _ in 0..*[1, 1, 1, 2, 2, 3].choose(rng).unwrap() {
            let place = rng.random_range(0..count);
            let by = if rng.random_bool(0.5) { first } else { extreme(rng) };
            let is_factor = rng.random_bool(0.2);
            case.replace_numbers(|at, old| match is_factor {
                true => (at == place || at == place + 1).then_some(old * by),
                false => (at == place).then_some(by),
            });
        }
        case.swap = rng.random_bool(0.1).then(|| (rng.random_range(0..60), extreme(rng)));
        case
    }

    /// Options come from the command's own list, so a new one is tried as soon as it is declared.
    fn add_options(&mut self, rng: &mut StdRng) {
        let options = Command::named(self.command).unwrap().options.describe();
        for option in
            (0..rng.random_range(0..4)).filter_map(|_| options.choose(rng)).collect::<Vec<_>>()
        {
            let flag = format!("--{}", option.name.replace('_', "-"));
            let mut ends = [(); 2].map(|()| *ORDINARY.choose(rng).unwrap());
            ends.sort_by(f64::total_cmp);
            let value = match option.kind {
                _ if self.flags.iter().any(|own| own.split('=').next() == Some(&flag)) => continue,
                Kind::Flag => String::new(),
                Kind::Number => format!("={}", ends.choose(rng).unwrap()),
                Kind::Count => format!("={}", COUNTS.choose(rng).unwrap()),
                Kind::Range if rng.random_bool(0.3) => format!("=~{}", ends[1]),
                Kind::Range => format!("={}~{}", ends[0], ends[1]),
                Kind::Path | Kind::Text => continue,
            };
            self.flags.push(flag + &value);
        }
    }

    /// Replaces each number for which `by` gives another, from its place and value, and counts them.
    fn replace_numbers(&mut self, by: impl Fn(usize, f64) -> Option<f64>) -> usize {
        let mut count = 0;
        for text in self.inputs.iter_mut().chain(&mut self.flags) {
            let is_break = |c: char| !c.is_alphanumeric() && !".-_".contains(c);
            let replace = |piece: &str| {
                let word = piece.trim_end_matches(is_break);
                let Ok(old) = word.parse() else { return piece.to_owned() };
                count += 1;
                by(count - 1, old).map_or(piece.to_owned(), |new| plain(new) + &piece[word.len()..])
            };
            *text = text.split_inclusive(is_break).map(replace).collect();
        }
        count
    }
}
