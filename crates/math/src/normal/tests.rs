use super::*;
use crate::lanes::{Kernel, Lanes, map};

#[derive(Clone, Copy, Debug)]
enum Function {
    Cdf,
    Deviate,
    Student(f64),
    Exp,
    Ln,
}

impl Kernel<1> for Function {
    #[inline(always)]
    fn apply<L: Lanes>(&self, [x]: [L; 1]) -> L {
        match self {
            Self::Cdf => lanes::cdf(x),
            Self::Deviate => lanes::deviate(x),
            Self::Student(df) => lanes::from_student(x, x.splat(*df)),
            Self::Exp => x.exp(),
            Self::Ln => x.ln(),
        }
    }
}

/// Checks `function` on each case, alone and in a vector.
fn check(function: Function, cases: &[(f64, f64)], tolerance: f64) {
    let inputs: Vec<_> = cases.iter().map(|case| case.0).collect();
    let mut wide = vec![0.0; cases.len()];
    map(&function, [&inputs], &mut wide);
    for (&(x, expected), wide) in cases.iter().zip(wide) {
        for found in [function.apply([x]), wide] {
            let same = found == expected || found.is_nan() && expected.is_nan();
            let close = (found / expected - 1.0).abs() <= tolerance;
            assert!(same || close, "{function:?}({x:e}) is {expected:e}, not {found:e}");
        }
    }
}

#[test]
fn values_agree_with_mpmath() {
    for (name, function) in [("cdf,", Function::Cdf), ("deviate,", Function::Deviate)] {
        let lines = include_str!("values.csv").lines();
        let pairs = lines.filter_map(|line| line.strip_prefix(name)?.split_once(','));
        let cases: Vec<_> = pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).collect();
        assert!(cases.len() >= 300);
        check(function, &cases, 1e-15);
    }
}

#[test]
fn ends_and_impossible_values_are_exact() {
    let (infinity, nan) = (f64::INFINITY, f64::NAN);
    let ends = [(0.0, 0.5), (infinity, 1.0), (-infinity, 0.0), (-38.46, 5e-324), (nan, nan)];
    check(Function::Cdf, &ends, 0.0);
    let ends =
        [(0.0, infinity), (1.0, 0.0), (1.01, nan), (-1e-300, nan), (infinity, nan), (nan, nan)];
    check(Function::Deviate, &ends, 0.0);
    assert_eq!([0.0, 0.5, 1.0].map(quantile), [-infinity, 0.0, infinity]);
    assert!([-0.1, 1.1, nan].map(quantile).iter().all(|x| x.is_nan()));
}

#[test]
fn exp_and_ln_agree_with_the_standard_library() {
    let ends = [0.0, -0.0, 1.0, -1.0, 5e-324, 1e-310, f64::MAX, f64::MIN, f64::INFINITY, f64::NAN];
    let powers = (-2000..2000).map(|step| f64::from(step) * 0.353);
    let exps: Vec<_> = powers.clone().chain(ends).map(|x| (x, x.exp())).collect();
    check(Function::Exp, &exps, 5e-16);
    let spread = powers.flat_map(|x| [x.exp(), (x / 999.0).exp()]);
    check(Function::Ln, &spread.chain(ends).map(|x| (x, x.ln())).collect::<Vec<_>>(), 5e-16);
}

#[test]
fn student_deviates_agree_with_mpmath() {
    let lines = include_str!("values.csv").lines().filter_map(|line| line.strip_prefix("student,"));
    assert_eq!(lines.clone().count(), 300);
    for line in lines {
        let numbers: Vec<f64> = line.split(',').map(|number| number.parse().unwrap()).collect();
        check(
            Function::Student(numbers[1]),
            &[(numbers[0], numbers[2]), (-numbers[0], -numbers[2])],
            1e-15,
        );
    }
    check(Function::Student(f64::INFINITY), &[(0.0, 0.0), (1e-200, 1e-200), (2.5, 2.5)], 1e-15);
    check(Function::Student(2.9), &[(1.0, f64::NAN)], 0.0);
    check(Function::Student(4.0), &[(9.0, f64::NAN), (f64::INFINITY, f64::NAN)], 0.0);
}
