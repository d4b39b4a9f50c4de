//! Solving for the size, or the effect, at which a first study reaches its target.

use repliq_math::{Tail, normal, solve};

use super::enrolment::Groups;
use super::power::Scenario;
use super::{Design, Needed, counts, whole};
use crate::{Error, Result};

/// The exact binomial search takes time in proportion to the root of the expected count.
const MOST_EXPECTED_COUNT: f64 = 1e6;
/// A size at which every probability has reached its limit.
const UNLIMITED: f64 = 1e40;

impl Scenario<'_> {
    pub fn probability(&self, groups: Groups) -> f64 {
        normal::cdf(self.deviate(groups))
    }

    fn target(&self) -> f64 {
        normal::quantile(self.study.aim.target())
    }

    pub fn needed(&self) -> Result<Needed> {
        let study = self.study;
        if self.criterion.has_pilot() {
            let ceiling = self.approximate(study.shares(UNLIMITED));
            if ceiling <= self.target() {
                let probability = normal::cdf(ceiling);
                return Ok(Needed { size: None, probability, unrounded: None, steady_from: None });
            }
        }
        let estimate = self.unrounded_steps();
        let unrounded = study.shares(estimate).total();
        study.check_limit(unrounded)?;
        let (steps, steady) = self.whole_steps(estimate)?;
        let groups = study.groups(steps);
        Ok(Needed {
            size: Some(study.enrol(groups)),
            probability: self.probability(groups),
            unrounded: (!self.is_exact() && estimate > study.fewest_steps()).then_some(unrounded),
            steady_from: steady.and_then(|steps| study.enrol(study.groups(steps)).total),
        })
    }

    /// Where normal theory reaches the target, or the fewest steps if they are enough.
    fn unrounded_steps(&self) -> f64 {
        let excess = |steps: f64| self.approximate(self.study.shares(steps)) - self.target();
        let fewest = self.study.fewest_steps();
        if excess(fewest) >= 0.0 {
            return fewest;
        }
        // The deviate is nearly straight in √steps, which makes the first guess close.
        let (near, far) = (excess(100.0), excess(10_000.0));
        let guess = (10.0 - 90.0 * near / (far - near)).max(fewest.sqrt());
        let guess = guess.min(UNLIMITED.sqrt());
        let root = solve::increasing_root(
            |root| excess(root.max(fewest.sqrt()).powi(2)),
            guess,
            guess / 20.0,
        );
        root * root
    }

    /// The fewest steps that reach the target and, if it is known, those from which all do.
    fn whole_steps(&self, estimate: f64) -> Result<(f64, Option<f64>)> {
        let (study, target) = (self.study, self.target());
        let reaches = |steps| self.deviate(study.groups(steps)) >= target;
        let fewest = study.fewest_steps();
        match study.design {
            Design::Proportion if self.is_exact() => {
                let (null, truth) = (study.boundary(), self.discounted_effect());
                if estimate * null.min(1.0 - null) > MOST_EXPECTED_COUNT {
                    let cause = "the exact binomial search stops at a million expected events";
                    let help = "use --method normal, which agrees closely at such sizes";
                    return Err(Error::too_large(cause).help(help).field("method"));
                }
                let (first, steady) = counts::binomial_sizes(
                    (null, truth),
                    self.level(),
                    study.aim.target(),
                    estimate,
                );
                Ok((first, Some(steady)))
            }
            Design::TwoProportions if self.is_exact() => Ok((self.climb_sawtooth()?, None)),
            design => {
                // Estimating the SD costs about k²/2 subjects in all (Guenther 1981).
                let cost = self.critical().powi(2) / 2.0 / study.shares(1.0).total();
                let guess = estimate + if design.has_sd() && self.is_exact() { cost } else { 0.0 };
                Ok((whole::first(reaches, fewest, guess), None))
            }
        }
    }

    /// The fewest steps at which the exact test of two proportions reaches the target.
    ///
    /// As a deviate, its power follows the effect in standard errors, and saws by less than one event
    /// in each group would add. Sizes are passed over only as far as half of what it lacks beyond that.
    fn climb_sawtooth(&self) -> Result<f64> {
        let (study, effect) = (self.study, self.discounted_effect());
        let mut steps = study.fewest_steps();
        loop {
            let groups = study.groups(steps);
            study.check_limit(groups.total())?;
            let deviate = self.deviate(groups);
            if deviate >= self.target() {
                return Ok(steps);
            }
            let lack = (self.target() - deviate.max(-2.0)) * Self { effect, ..*self }.se(groups);
            let tooth: f64 = groups.0.iter().map(|size| size.recip()).sum();
            let growth = (lack - tooth).max(0.0) / (2.0 * (effect - study.boundary()).abs());
            steps = (steps * (1.0 + growth.min(0.5)).powi(2)).floor() + 1.0;
        }
    }

    /// The effect nearest to the boundary, on this side of it, that reaches the target.
    pub fn smallest_effect(&self, groups: Groups) -> Option<f64> {
        let (study, scale, sign) = (self.study, self.study.design.scale(), self.side.sign());
        let start = scale.to_working(study.boundary());
        let exact_excess = |effect| Scenario { effect, ..*self }.deviate(groups) - self.target();
        if matches!(study.design, Design::Proportion | Design::TwoProportions) {
            let farthest = f64::from(self.side == Tail::Upper) - study.control.unwrap_or(0.0);
            let ends = (start != farthest).then_some((start.min(farthest), start.max(farthest)))?;
            return solve::root(exact_excess, ends.0, ends.1, 0.0);
        }
        let unit = sign * self.se(groups) * study.sd.unwrap_or(1.0);
        let effect = |distance: f64| scale.to_user(start + distance * unit);
        let excess =
            |d| Scenario { effect: effect(d), ..*self }.approximate(groups) - self.target();
        let mut distance = solve::increasing_root(excess, 0.0, 4.0);
        if self.is_exact() && distance.is_finite() {
            distance = solve::increasing_root(|d| exact_excess(effect(d)), distance, 0.25);
        }
        (distance > 0.0 && distance.is_finite()).then(|| effect(distance))
    }
}
