//! Each short cut against the plain way.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::quadrature::ln_integral;

fn any_contrast() -> impl Strategy<Value = BetaContrast> {
    let arm = || {
        (0.0..5.0_f64, -7.0..7.0).prop_map(|(digits, logit)| {
            let total = 10_f64.powf(digits).round();
            Beta::posterior((total * Share::from_logit(logit).p).round(), total)
        })
    };
    let link = prop::sample::select(vec![Link::Identity, Link::Log, Link::Logit]);
    (arm(), arm(), link).prop_map(|(first, second, link)| {
        let contrast = BetaContrast { first, second, link };
        if contrast.second_is_narrower() { contrast } else { contrast.swapped() }
    })
}

fn at_deviate(contrast: &BetaContrast, deviate: f64) -> f64 {
    let (centre, spread) = contrast.centre_and_spread();
    let x = centre + deviate * spread;
    if contrast.link == Link::Identity { x.clamp(-0.999, 0.999) } else { x }
}

fn is_close(ours: f64, plain: f64) -> bool {
    ours == plain || (ours - plain).abs() < 2e-12 * (1.0 + plain.abs())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 300, failure_persistence: None, ..Config::default() })]

    #[test]
    fn trapezoids_agree_with_gauss(contrast in any_contrast(), deviate in -9.0..9.0) {
        let BetaContrast { first, second, link } = contrast;
        let x = at_deviate(&contrast, deviate);
        let tail = if deviate < 0.0 { Tail::Lower } else { Tail::Upper };
        let integrand = |logit| {
            let at = Share::from_logit(logit);
            second.ln_logit_density(at) + first.ln_tail_at(link.shift(at, x), tail)
        };
        let (limits, guess, spread) = contrast.layout(x);
        let [ours, plain] = [ln_bell_integral, ln_integral].map(|by| by(&integrand, limits, guess, spread));
        prop_assert!(is_close(ours, plain), "{ours} {plain}");
    }

    #[test]
    fn the_sum_at_zero_is_the_integral(contrast in any_contrast()) {
        for tail in [Tail::Lower, Tail::Upper] {
            let ours = contrast.ln_tail(0.0, tail);
            let plain = contrast.ln_expectation(0.0, |at| contrast.first.ln_tail_at(at, tail));
            prop_assert!(is_close(ours, plain), "{ours} {plain}");
        }
    }

    #[test]
    fn a_quantile_has_its_deviate(contrast in any_contrast(), deviate in -4.0..4.0) {
        for each in [&contrast as &dyn Distribution, &contrast.first] {
            let back = each.deviate(each.quantile(deviate));
            prop_assert!((back - deviate).abs() < 1e-7, "{back}");
        }
    }

    #[test]
    fn no_baseline_beats_the_profile(contrast in any_contrast(), deviate in -30.0..30.0) {
        let x = at_deviate(&contrast, deviate);
        let at_baseline = |logit| {
            let second = Share::from_logit(logit);
            let arms = [(contrast.first, contrast.link.shift(second, x)), (contrast.second, second)];
            let each = arms.map(|(arm, at)| {
                let (events, total) = arm.events_and_total();
                let deviance = stirling::binomial_deviance(events, total - events, at);
                if at.is_inside() { -deviance } else { f64::NEG_INFINITY }
            });
            each[0] + each[1]
        };
        let ((low, high), reach) = (contrast.layout(x).0, 35.0 + x.abs());
        let plain = solve::peak(at_baseline, low.max(-reach), high.min(reach), 1e-13).height;
        let ours = contrast.ln_profile_likelihood(x);
        prop_assert!((ours - plain).abs() < 1e-9 * (1.0 + plain.abs()), "{ours} {plain}");
    }
}
