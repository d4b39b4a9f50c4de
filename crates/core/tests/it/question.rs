use proptest::prelude::*;
use repliq_core::forecast::{Adjustments, Forecaster, Model, Question, Sizes};
use repliq_core::track::TrackRecord;
use repliq_core::{Alpha, RelativeSize};
use repliq_math::normal;

fn forecasters() -> impl Iterator<Item = Forecaster> {
    let adjusted = Adjustments::new(0.5, 0.25).unwrap();
    let models =
        Model::ALL.into_iter().flat_map(move |m| [m.into(), Forecaster::Model(m, adjusted)]);
    models.chain(TrackRecord::shipped().map(Forecaster::from))
}

#[test]
fn the_ends_of_the_range_and_impossible_values_have_their_limits() {
    for forecaster in forecasters() {
        let question = Question::Significant(forecaster, Alpha::default());
        let mut out = [0.0; 7];
        let p = [0.0, 1.0, 5e-324, f64::NAN, -0.1, 1.5, f64::INFINITY];
        question.of_p(&p, Sizes::All(RelativeSize::SAME), &mut out);
        assert!(
            out[0] == 1.0 && (0.02..0.2).contains(&out[1]) && out[2] > 0.8,
            "{forecaster:?} {out:?}"
        );
        question.of_z(&[2.0; 3], Sizes::Each(&[0.0, -1.0, f64::NAN]), &mut out[..3]);
        assert!(out.iter().all(|chance| chance.is_nan()), "{forecaster:?} {out:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn slices_agree_with_single_answers(
        rows in prop::collection::vec((
            prop_oneof![1e-9..1.0, (-323.0..0.0).prop_map(|power| 10_f64.powf(power))],
            prop_oneof![0.01..100.0, Just(f64::INFINITY)],
        ), 1..300),
        level in 1e-8..0.5,
    ) {
        let (p, sizes): (Vec<f64>, Vec<f64>) = rows.into_iter().unzip();
        let alpha = Alpha::two_sided(level).unwrap();
        let (mut signs, mut again) = (p.clone(), p.clone());
        for forecaster in forecasters() {
            Question::SameSign(forecaster).of_p(&p, Sizes::Each(&sizes), &mut signs);
            Question::Significant(forecaster, alpha).of_p(&p, Sizes::Each(&sizes), &mut again);
            for row in 0..p.len() {
                let (z, size) = (normal::deviate(p[row]), RelativeSize::new(sizes[row]).unwrap());
                let single = match forecaster {
                    Forecaster::Model(model, adjustments) => model.repeat_z(z, size, adjustments),
                    Forecaster::Track(parameters) => parameters.repeat_z(z, size),
                };
                prop_assert!((signs[row] / single.same_sign() - 1.0).abs() < 1e-13);
                prop_assert!((again[row] / single.significant(alpha) - 1.0).abs() < 1e-13);
            }
        }
    }
}
