//! The planning numbers of Llewelyn (2025), section 5.3, and Llewelyn (2019), section 4.8.

use repliq::StudyOptions;

use super::{means, needed, probabilities, size};
use crate::support::assert_close;

fn example(design: &str) -> StudyOptions {
    StudyOptions { known_sd: true, ..means(design, 1.96, 10.0) }
}

#[test]
fn one_two_and_three_variances_need_205_409_and_613() {
    let needed = needed(&example("crossover"));
    let rows = [
        (needed.power, 205, 204.312779424),
        (needed.first_study, 409, 408.625558848),
        (needed.replication, 613, 612.938338272),
    ];
    for (needed, whole, unrounded) in rows {
        assert_eq!(size(&needed), whole);
        assert_close(needed.unrounded.unwrap(), unrounded, 1e-11, whole);
    }
}

#[test]
fn parallel_groups_need_four_times_as_many() {
    let needed = needed(&example("parallel"));
    // Table 2 prints 820, since it rounds 204.3 up before it multiplies by 4.
    assert_eq!(
        [needed.power, needed.first_study, needed.replication].map(|n| size(&n)),
        [818, 1636, 2452]
    );
}

#[test]
fn equation_10_gives_100_for_half_power() {
    let needed = needed(&StudyOptions { target: Some(0.5), ..example("crossover") }).power;
    assert_eq!(size(&needed), 100);
    assert_close(needed.unrounded.unwrap(), 99.9963249868, 1e-11, "Equation 10");
}

#[test]
fn table_2() {
    // The print has 0.207 for 0.204, and 0.029 for 0.929.
    let columns = [
        (100, [0.50001436809, 0.282972162262, 0.203734046144]),
        (205, [0.801315367215, 0.509727153799, 0.367022399655]),
        (409, [0.977459115273, 0.800359084586, 0.628759102773]),
        (613, [0.998090683947, 0.929413341673, 0.800039448912]),
    ];
    for (n, expected) in columns {
        let ours = probabilities(&example("crossover"), n);
        for (ours, expected) in
            [ours.power, ours.first_study, ours.replication].into_iter().zip(expected)
        {
            assert_close(ours, expected, 1e-11, n);
        }
    }
}

#[test]
fn equation_12_with_a_pilot_of_50() {
    let options = StudyOptions { pilot: Some(50.0), ..example("crossover") };
    assert_close(probabilities(&options, 50).pilot.unwrap(), 0.163551948442, 1e-11, "Equation 12");
    // However large the study, Φ(1.96/√2 − k) and Φ(1.96/√2).
    let needed = needed(&StudyOptions { target: Some(0.95), ..options });
    for (needed, ceiling) in
        [(needed.pilot.unwrap(), 0.282972162262), (needed.assurance.unwrap(), 0.917115751)]
    {
        assert_eq!(needed.size, None);
        assert_close(needed.probability, ceiling, 1e-7, "ceiling");
    }
}

#[test]
fn the_rule_of_2019_puts_the_effect_3_65_standard_errors_from_the_null() {
    // The print has 3.66, and 0.955 for the power at the usual level.
    let z = 3.64865500192;
    let unrounded = needed(&example("crossover")).stricter_level.unrounded.unwrap();
    assert_close(0.196 * unrounded.sqrt(), z, 1e-11, "z");
    let chances = probabilities(&StudyOptions { effect: Some(z), ..example("crossover") }, 100);
    assert_close(chances.stricter_level, 0.8, 1e-11, "power at 0.0025");
    assert_close(chances.power, 0.954360671031, 1e-11, "power at 0.025");
}
