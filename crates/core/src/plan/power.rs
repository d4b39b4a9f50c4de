//! The chance that a study of a given size is significant in the expected direction.
//!
//! Chances are handled as normal deviates, which keep their digits near 0 and 1 and are nearly
//! straight in the effect and in the root of the size.

use repliq_math::{Correlation, Distribution, Noncentrality, Student, Tail, normal, solve};

use super::enrolment::Groups;
use super::{Criterion, Design, Method, Study, counts, log_rank};

/// With more degrees of freedom, Student's t is the normal distribution to a float's precision.
const MOST_DF: f64 = 1e16;
/// Stands in for the standard error of proportions of 0 or 1, so that it can be divided by.
const LEAST_SE: f64 = 1e-100;

/// A study, the true effect, and the probability that is asked for.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scenario<'a> {
    pub study: &'a Study,
    pub effect: f64,
    /// The side of the boundary on which a result counts.
    pub side: Tail,
    pub criterion: Criterion,
}

/// A study's estimate, taken as normal on its working scale.
pub(super) struct Estimate {
    /// How far its mean lies on the right side of the boundary.
    pub distance: f64,
    pub se: f64,
    /// The standard error that its test uses.
    pub null_se: f64,
}

impl Scenario<'_> {
    /// The probability, as a deviate.
    pub fn deviate(&self, groups: Groups) -> f64 {
        let study = self.study;
        match study.design {
            _ if !self.is_exact() => self.approximate(groups),
            Design::Proportion => {
                let proportions = (study.boundary(), self.discounted_effect());
                counts::binomial_power(groups.total(), proportions, self.side, self.level())
            }
            Design::TwoProportions => {
                let proportions = self.proportions(self.discounted_effect());
                let critical = self.critical();
                counts::score_power(groups, proportions, study.boundary(), self.side, critical)
            }
            Design::Correlation => self.exact_correlation(groups.total()),
            _ => {
                let Estimate { distance, se, .. } = self.estimate(groups);
                let (discount, spread) = self.uncertainty(se);
                let df = groups.total() - if study.design.has_two_groups() { 2.0 } else { 1.0 };
                let noncentrality = (distance / (se * discount * spread)).clamp(-1e120, 1e120);
                Noncentrality { t: self.critical_t(df) / spread, df }.deviate(noncentrality)
            }
        }
    }

    /// The probability by normal theory, as a deviate. The groups need not be whole.
    pub fn approximate(&self, groups: Groups) -> f64 {
        let Estimate { distance, se, null_se } = self.estimate(groups);
        let (discount, spread) = self.uncertainty(se);
        let needed = if self.study.design == Design::Correlation {
            self.critical_correlation(groups.total())
        } else {
            self.critical() * null_se
        };
        (distance / discount - needed) / (se * spread)
    }

    /// Whether the test's own distribution is used. Beside a pilot, only Student's has a closed form.
    pub fn is_exact(&self) -> bool {
        self.study.method == Method::Exact
            && (self.study.design.has_sd() || !self.criterion.has_pilot())
    }

    /// The one-sided level.
    pub fn level(&self) -> f64 {
        self.study.aim.floor() / if self.criterion == Criterion::StricterLevel { 10.0 } else { 1.0 }
    }

    pub fn critical(&self) -> f64 {
        -normal::quantile(self.level())
    }

    /// The effect whose classical power is the probability that is asked for.
    pub fn discounted_effect(&self) -> f64 {
        let boundary = self.study.boundary();
        match self.variances() {
            1.0 => self.effect,
            variances => boundary + (self.effect - boundary) / variances.sqrt(),
        }
    }

    /// The standard error on the working scale; for means, in SDs.
    pub fn se(&self, groups: Groups) -> f64 {
        self.estimate(groups).se
    }

    fn variances(&self) -> f64 {
        match self.criterion {
            Criterion::FirstStudy => 2.0,
            Criterion::Replication => 3.0,
            _ => 1.0,
        }
    }

    /// What the effect is divided by, and what the spread of the estimate is multiplied by.
    fn uncertainty(&self, se: f64) -> (f64, f64) {
        let with_pilot = |size| (self.se(self.study.split(size)) / se).hypot(1.0);
        match (self.criterion, self.study.pilot) {
            (Criterion::Pilot, Some(size)) => (with_pilot(size), 1.0),
            (Criterion::Assurance, Some(size)) => (1.0, with_pilot(size)),
            _ => (self.variances().sqrt(), 1.0),
        }
    }

    fn estimate(&self, groups: Groups) -> Estimate {
        let (study, effect, boundary) = (self.study, self.effect, self.study.boundary());
        let (n, arcsine) = (groups.total(), |p: f64| 2.0 * p.sqrt().asin());
        let unit_se = counts::weighted_se([1.0; 2], groups);
        let (distance, se, null_se) = match (study.design, study.method) {
            (Design::Proportion, Method::Arcsine) => {
                (arcsine(effect) - arcsine(boundary), unit_se, unit_se)
            }
            (Design::Proportion, _) => {
                let se = |p| counts::se([p, 0.0], groups);
                (effect - boundary, se(effect), se(boundary))
            }
            (Design::TwoProportions, Method::Arcsine) => {
                let [treated, control] = self.proportions(effect).map(arcsine);
                (treated - control, unit_se, unit_se)
            }
            (Design::TwoProportions, _) => {
                let proportions = self.proportions(effect);
                let null_se = counts::null_se(proportions, groups, boundary);
                (effect - boundary, counts::se(proportions, groups), null_se)
            }
            (Design::Survival, Method::Lakatos) => {
                let allocation = study.allocation.unwrap_or(1.0);
                let own = log_rank::estimate(n, allocation, study.event_rate, [effect, boundary]);
                (own.distance, own.se, own.null_se)
            }
            (Design::Survival, _) => (effect.ln() - boundary.ln(), unit_se, unit_se),
            (Design::Correlation, _) => {
                let (mean, se) =
                    (|r: f64| r.atanh() + r / (2.0 * (n - 1.0)), (n - 3.0).sqrt().recip());
                (mean(effect) - mean(boundary), se, se)
            }
            _ => ((effect - boundary) / study.sd.unwrap_or(1.0), unit_se, unit_se),
        };
        Estimate { distance: self.side.sign() * distance, se: se.max(LEAST_SE), null_se }
    }

    /// The proportions among treated subjects and controls.
    fn proportions(&self, difference: f64) -> [f64; 2] {
        let control = self.study.control.unwrap_or(0.0);
        [(control + difference).clamp(0.0, 1.0), control]
    }

    fn critical_t(&self, df: f64) -> f64 {
        Student { df: df.min(MOST_DF) }.quantile(self.critical())
    }

    /// How far Fisher's z must lie from the boundary's: by the t test where that is 0 (Cohen 1988).
    fn critical_correlation(&self, n: f64) -> f64 {
        if self.study.boundary() == 0.0 {
            (self.critical_t(n - 2.0) / (n - 2.0).sqrt()).asinh()
        } else {
            self.critical() / (n - 3.0).sqrt()
        }
    }

    fn exact_correlation(&self, n: f64) -> f64 {
        let [boundary, effect] =
            [self.study.boundary(), self.effect].map(|r| self.side.sign() * r.atanh());
        // The chance, as a deviate, that Fisher's z exceeds `z` when its true value is `truth`.
        let exceeds =
            |z: f64, truth| Correlation { r: z.clamp(-18.0, 18.0).tanh(), n }.deviate(truth);
        let mut critical = boundary + self.critical_correlation(n);
        if boundary != 0.0 {
            let excess = |z| -exceeds(z, boundary) - self.critical();
            critical = solve::increasing_root(excess, critical, 0.2 / n.sqrt());
        }
        exceeds(critical, boundary + (effect - boundary) / self.variances().sqrt())
    }
}
