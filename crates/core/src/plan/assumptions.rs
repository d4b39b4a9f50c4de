//! What is assumed of a first study, and the checks on it.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Aim, Design, Goal, Method};
use crate::evidence::Direction;
use crate::figures::plain;
use crate::{Alpha, Error, Result};

/// Stricter levels than this put Student's critical value beyond the range of a float's square.
const STRICTEST_LEVEL: f64 = 1e-100;

/// What is assumed of a first study. [`Study`] says what each part means.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
#[expect(missing_docs, reason = "the fields are those of `Study`")]
pub struct Assumptions {
    pub method: Option<Method>,
    pub effect: Option<f64>,
    pub sd: Option<f64>,
    pub control: Option<f64>,
    pub treated: Option<f64>,
    pub null: Option<f64>,
    pub margin: Option<f64>,
    pub allocation: Option<f64>,
    pub event_rate: Option<f64>,
    pub dropout: Option<f64>,
    pub pilot: Option<f64>,
    /// The significance level, on one side if `one_sided` and otherwise on two.
    pub alpha: Alpha,
    pub one_sided: bool,
    pub target: Option<f64>,
}

/// A first study, with its assumptions checked and its defaults filled in.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Study {
    /// What it measures, and in whom.
    pub design: Design,
    /// How its power is worked out.
    pub method: Method,
    /// The assumed mean, difference, proportion, hazard ratio or correlation.
    pub effect: Option<f64>,
    /// The SD within a group; for a cross-over, that of the differences within subjects.
    pub sd: Option<f64>,
    /// The proportion among controls.
    pub control: Option<f64>,
    /// The proportion among treated subjects.
    pub treated: Option<f64>,
    /// The value that means "no effect".
    pub null: f64,
    /// The worst effect that a non-inferiority study must rule out.
    pub margin: Option<f64>,
    /// The side of the margin, or else of the null, on which the study is to show that the effect
    /// lies. Null where neither an effect nor a margin is given.
    pub direction: Option<Direction>,
    /// Treated subjects for each control.
    pub allocation: Option<f64>,
    /// The share of subjects who have the event by the time of the analysis.
    pub event_rate: Option<f64>,
    /// The share of subjects who are lost to the analysis.
    pub dropout: f64,
    /// The size of the real or imagined pilot that the effect comes from, in subjects or events.
    pub pilot: Option<f64>,
    /// The two-sided level, and the target probability.
    #[serde(flatten)]
    pub aim: Aim,
    /// Whether the test is to be reported as one-sided, at half of `alpha`.
    pub one_sided: bool,
}

impl Study {
    /// Checks that the assumptions belong to the design, and that some size could meet them.
    pub fn new(design: Design, given: &Assumptions) -> Result<Self> {
        given.refuse_what_is_foreign_to(design)?;
        given.refuse_what_is_missing_from(design)?;
        given.check_ranges(design)?;
        let difference =
            given.treated.zip(given.control).map(|(treated, control)| tidy(treated - control));
        let mut study = Self {
            design,
            method: given.method.unwrap_or(given.usual_method(design)),
            effect: given.effect.or(difference),
            sd: given.sd,
            control: given.control,
            treated: given.treated,
            null: given.null(design).unwrap_or_default(),
            margin: given.margin,
            direction: None,
            allocation: given.allocation.or(design.has_two_groups().then_some(1.0)),
            event_rate: given.event_rate,
            dropout: given.dropout.unwrap_or(0.0),
            pilot: given.pilot,
            aim: given.aim()?,
            one_sided: given.one_sided,
        };
        study.check_method()?;
        study.direction = study.direction_to_show()?;
        given.pilot.map(|size| study.check_size(size, 1.0, "pilot")).transpose()?;
        Ok(study)
    }

    /// The value that the test must rule out: the margin, or else the null.
    pub fn boundary(&self) -> f64 {
        self.margin.unwrap_or(self.null)
    }

    fn check_method(&self) -> Result<()> {
        let (design, methods) = (self.design.name(), self.design.methods());
        let cause = if !methods.contains(&self.method) {
            format!("the {design} design has no {} method", self.method.name())
        } else if self.method == Method::Arcsine && self.control.is_some() && self.boundary() != 0.0
        {
            "the arcsine method can only test that two proportions are equal".to_owned()
        } else {
            return Ok(());
        };
        Err(Error::impossible(cause).help(format!("use {}", methods[0].name())).field("method"))
    }

    fn direction_to_show(&self) -> Result<Option<Direction>> {
        let distance = self.effect.map(|effect| effect - self.boundary());
        let field = if self.treated.is_some() { "treated" } else { "effect" };
        let (boundary, floor) = (plain(self.boundary()), plain(self.aim.floor()));
        let Some(margin) = self.margin else {
            if distance == Some(0.0) {
                let cause = format!(
                    "the assumed effect is the null, {boundary}, so the chance of a significant \
                     result in either direction stays at {floor} whatever the size"
                );
                let help = "assume the smallest effect that would matter, or give a --margin to \
                            show that there is no important harm";
                return Err(Error::impossible(cause).help(help).field(field));
            }
            let no_effect = f64::from(self.design == Design::Survival);
            let falls_short =
                self.effect.is_some_and(|effect| (effect - no_effect) * (effect - self.null) < 0.0);
            if falls_short && (self.design.has_two_groups() || self.design == Design::Crossover) {
                let cause = format!(
                    "the assumed effect falls short of {boundary}, so no size has more than a \
                     {floor} chance of showing that it goes beyond that"
                );
                let help =
                    "to show that the effect stays short of a value, give that value as --margin";
                return Err(Error::impossible(cause).help(help).field("null"));
            }
            return Ok(distance.map(Direction::of));
        };
        if margin == self.null {
            let cause = format!("a margin of {boundary} is the null, so it allows no loss at all");
            let help = "leave the margin out to plan a test of superiority";
            return Err(Error::impossible(cause).help(help).field("margin"));
        }
        let direction = Direction::of(self.null - margin);
        if distance.is_some_and(|distance| distance * direction.tail().sign() <= 0.0) {
            let side = if direction == Direction::Above { "above" } else { "below" };
            let cause = format!(
                "the study is to show that the effect is {side} the margin, {boundary}, but the \
                 assumed effect is not, so no size has more than a {floor} chance of showing it"
            );
            let help = "the margin is the worst effect that you could accept, such as a difference \
                        of -2 where higher is better; to show that the effect exceeds a value, give \
                        that value as --null";
            return Err(Error::impossible(cause).help(help).field("margin"));
        }
        Ok(Some(direction))
    }
}

impl Assumptions {
    fn usual_method(&self, design: Design) -> Method {
        let is_unequal = self.allocation.is_some_and(|ratio| ratio != 1.0);
        if design == Design::Survival && is_unequal { Method::Lakatos } else { design.methods()[0] }
    }

    /// One proportion has no null of its own, so beside a margin it is the assumed one.
    fn null(&self, design: Design) -> Option<f64> {
        match design {
            Design::Proportion => self.null.or(self.margin.and(self.effect)),
            _ => self.null.or(Some(f64::from(design == Design::Survival))),
        }
    }

    fn refuse_what_is_foreign_to(&self, design: Design) -> Result<()> {
        let proportions = design == Design::TwoProportions;
        let options = [
            ("effect", self.effect.is_some(), !proportions),
            ("sd", self.sd.is_some(), design.has_sd()),
            ("control", self.control.is_some(), proportions),
            ("treated", self.treated.is_some(), proportions),
            ("allocation", self.allocation.is_some(), design.has_two_groups()),
            ("event_rate", self.event_rate.is_some(), design == Design::Survival),
        ];
        options.iter().find(|&&(_, given, belongs)| given && !belongs).map_or(
            Ok(()),
            |&(field, ..)| {
                let cause = format!("the {} design has no use for this option", design.name());
                Err(Error::impossible(cause).help(example(design)).field(field))
            },
        )
    }

    fn refuse_what_is_missing_from(&self, design: Design) -> Result<()> {
        let (field, cause) = match design {
            _ if design.has_sd() && self.sd.is_none() => (
                "sd",
                "a mean needs its SD, which is 1 for a standardised effect such as Cohen's d",
            ),
            Design::Proportion if self.null(design).is_none() => {
                ("null", "one proportion needs the proportion that it is tested against")
            }
            Design::TwoProportions if self.control.is_none() => {
                ("control", "two proportions need the proportion among controls")
            }
            Design::Survival if self.dropout.is_some() && self.event_rate.is_none() => {
                let cause = "drop-out changes the number of subjects, which needs an event rate";
                let help = "add --event-rate 0.4 if 40% of subjects will have the event";
                return Err(Error::incomplete(cause).help(help).field("event_rate"));
            }
            _ => return Ok(()),
        };
        Err(Error::incomplete(cause).help(example(design)).field(field))
    }

    fn check_ranges(&self, design: Design) -> Result<()> {
        let help = example(design);
        let effects = match (design, self.control) {
            (Design::Proportion, _) => (0.0, 1.0),
            (_, Some(control)) => (0.0 - control, tidy(1.0 - control)),
            _ => design.scale().limits(),
        };
        let (open, closed) = ([false; 2], [true; 2]);
        let effect_ends = if design == Design::Proportion { closed } else { open };
        within("sd", self.sd, (0.0, f64::INFINITY), open, &help)?;
        within("control", self.control, (0.0, 1.0), closed, &help)?;
        within("treated", self.treated, (0.0, 1.0), closed, &help)?;
        within("effect", self.effect, effects, effect_ends, &help)?;
        within("null", self.null, effects, open, "give it in the units of the effect")?;
        within("margin", self.margin, effects, open, "give it in the units of the effect")?;
        let two_to_one = "use 2 or 2:1 for two treated subjects to each control";
        within("allocation", self.allocation, (1e-3, 1e3), closed, two_to_one)?;
        within("event_rate", self.event_rate, (0.0, 1.0), [false, true], "use 0.4 for 40%")?;
        within("dropout", self.dropout, (0.0, 0.99), closed, "use 0.1 for 10%")
    }

    fn aim(&self) -> Result<Aim> {
        let sides = if self.one_sided { 2.0 } else { 1.0 };
        let (level, levels) = (self.alpha.get(), (STRICTEST_LEVEL, 1.0 / sides));
        within("alpha", Some(level), levels, [true, false], "use 0.05 for a test at 5%")?;
        let target = self.target.unwrap_or(Aim::USUAL_TARGET);
        Aim::new(Goal::Significant, Alpha::two_sided(level * sides)?, target)
    }
}

/// A difference of proportions without its rounding error, so that 0.2 − 0.3 is −0.1.
fn tidy(difference: f64) -> f64 {
    (difference * 1e15).round() / 1e15
}

pub(super) fn example(design: Design) -> String {
    format!("for example: --design {} {}", design.name(), design.example())
}

/// Checks that `value` lies from `low` to `high`, each of which may be `included`.
fn within(
    field: &'static str,
    value: Option<f64>,
    (low, high): (f64, f64),
    included: [bool; 2],
    help: &str,
) -> Result<()> {
    let inside = |x: &f64| {
        (*x > low || included[0] && *x == low) && (*x < high || included[1] && *x == high)
    };
    let Some(value) = value.filter(|value| !inside(value)) else { return Ok(()) };
    let ends =
        [(low, ["above", "at least"]), (high, ["below", "at most"])].into_iter().zip(included);
    let ends = ends.filter(|((end, _), _)| end.is_finite());
    let ends: Vec<_> = ends
        .map(|((end, words), included)| format!("{} {}", words[usize::from(included)], plain(end)))
        .collect();
    let range = if value.is_finite() { ends.join(" and ") } else { "a finite number".to_owned() };
    let cause = format!("the value must be {range}, not {}", plain(value));
    Err(Error::impossible(cause).help(help).field(field))
}
