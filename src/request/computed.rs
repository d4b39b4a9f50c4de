//! A result that a program worked out, such as a test in SciPy or a model's coefficient in R.

use repliq_core::evidence::Posterior;
use repliq_math::{Distribution, normal};
use serde_json::{Map, Value};

use crate::reported::{
    Correlation, Effect, Estimate, Interval, Measure, Number, Reported, Sides, Statistic, Test,
};
use crate::{Error, Result, typed};

/// The names of its numbers. Beside them it may have a `measure`, a `label` and `one_sided`.
const NUMBERS: [&str; 15] = [
    "estimate",
    "se",
    "lower",
    "upper",
    "level",
    "r",
    "z",
    "t",
    "chi_square",
    "f",
    "df",
    "df2",
    "p",
    "n",
    "null",
];
/// A logarithm beyond this, as of a model that did not converge, gives a ratio that is refused.
const LARGEST_LOG: f64 = 300.0;

/// A result in exact numbers, by name. It has the parts of a printed one, and any may be left out.
pub(super) struct Computed<'a>(pub &'a Map<String, Value>);

impl Computed<'_> {
    pub fn reported(&self) -> Result<Reported> {
        let is_known = |name: &str| {
            NUMBERS.contains(&name) || matches!(name, "measure" | "label" | "one_sided")
        };
        if let Some(name) = self.0.keys().find(|name| !is_known(name)) {
            let help = format!(
                "use measure, one_sided, {}; a table's rows are for annotate",
                NUMBERS.join(", ")
            );
            return Err(Error::unreadable(format!("a result has no `{name}`")).help(help));
        }
        let effect = match (self.estimate()?, self.number("r")?) {
            (Some(_), Some(_)) => return Err(two_of("an estimate and a correlation")),
            (None, Some(r)) => {
                Some(Effect::Correlation(Correlation { r, df: self.number("df")?, rank: false }))
            }
            (estimate, None) => estimate.map(Effect::Estimate),
        };
        // R turns TRUE into 1 beside numbers, and into text beside text.
        let one_sided = self
            .0
            .get("one_sided")
            .is_some_and(|flag| flag == true || flag.as_f64() == Some(1.0) || flag == "TRUE");
        Ok(Reported {
            effect,
            test: self.test()?,
            p: self.number("p")?.map(|p| p.value.into()),
            sides: if one_sided { Sides::One } else { Sides::Two },
            size: self.number("n")?,
        })
    }

    pub fn number(&self, name: &str) -> Result<Option<Number>> {
        let given = self.0.get(name).unwrap_or(&Value::Null);
        let number = given.as_f64().or_else(|| typed::number(given.as_str()?).ok());
        match number.filter(|number| number.is_finite()) {
            None if !given.is_null() => {
                Err(Error::unreadable(format!("`{name}` must be one finite number, not {given}"))
                    .help("test one column at a time, and leave out its missing values"))
            }
            number => Ok(number.map(Number::from)),
        }
    }

    /// The measure as the grammar reads its name, and whether the numbers are its logarithms.
    fn measure(&self) -> Result<Option<(Measure, bool)>> {
        let Some(name) = self.0.get("measure").and_then(Value::as_str) else { return Ok(None) };
        let of_log = name.strip_prefix("log ");
        match crate::parse(&format!("{} 1, SE 1", of_log.unwrap_or(name))).map(|read| read.effect) {
            Ok(Some(Effect::Estimate(Estimate { measure, .. })))
                if measure != Measure::Unnamed && (of_log.is_none() || measure.is_ratio()) =>
            {
                Ok(Some((measure, of_log.is_some())))
            }
            _ => Err(Error::unreadable(format!("there is no measure called {name}"))
                .help("name it as a paper would: HR, log OR, difference")),
        }
    }

    fn estimate(&self) -> Result<Option<Estimate>> {
        let (value, se, level) =
            (self.number("estimate")?, self.number("se")?, self.number("level")?);
        let level = level.map(|own| if own.value < 1.0 { (100.0 * own.value).into() } else { own });
        let interval = match (self.number("lower")?, self.number("upper")?) {
            (Some(low), Some(high)) => Some(Interval { low, high, level }),
            (None, None) if value.is_none() => return Ok(None),
            (None, None) => None,
            _ => return Err(Error::incomplete("the interval has one limit").help("give both")),
        };
        let (measure, is_log) = self.measure()?.unwrap_or(match (interval, se) {
            (Some(_), _) => (Measure::Unnamed, false),
            (None, Some(_)) => (Measure::Coefficient, false),
            (None, None) => (Measure::Difference, false),
        });
        let estimate = Estimate { measure, value, se, interval, ..Estimate::default() };
        let df = self.number("df")?.map(|df| df.value);
        Ok(Some(if is_log { exponentiated(estimate, df) } else { estimate }))
    }

    fn test(&self) -> Result<Option<Test>> {
        let needed = |name: &str| {
            self.number(name)?.ok_or_else(|| {
                Error::incomplete("the test statistic has no degrees of freedom")
                    .help(format!("give {name}"))
            })
        };
        let mut given = Vec::new();
        for name in ["z", "t", "chi_square", "f"] {
            given.extend(self.number(name)?.map(|statistic| (name, statistic.value)));
        }
        // Degrees of freedom make an estimate and its standard error a t test.
        let is_ratio =
            self.measure()?.is_some_and(|(measure, is_log)| measure.is_ratio() && !is_log);
        if let (true, Some(_), Some(estimate), Some(se)) =
            (given.is_empty(), self.number("df")?, self.number("estimate")?, self.number("se")?)
        {
            let t = if is_ratio { estimate.value.ln() } else { estimate.value } / se.value;
            given.extend(t.is_finite().then_some(("t", t)));
        }
        let (statistic, value) = match given[..] {
            [] => return Ok(None),
            [("z", z)] => (Statistic::Z, z),
            [("t", t)] => (Statistic::T(needed("df")?), t),
            [("f", f)] => (Statistic::F(needed("df")?, needed("df2")?), f),
            [(_, x)] => (Statistic::ChiSquare(needed("df")?), x),
            _ => return Err(two_of("two test statistics")),
        };
        Ok(Some(Test::new(statistic, value)))
    }
}

/// A logarithm as its ratio, with the 95% interval that a paper would print beside that.
fn exponentiated(log: Estimate, df: Option<f64>) -> Estimate {
    let from_se = log.value.zip(log.se).filter(|(_, se)| se.value > 0.0).map(|(value, se)| {
        let posterior = Posterior::around(value.value, se.value, df.filter(|df| *df >= 1.0));
        let [low, high] = [0.025, 0.975].map(|p| posterior.quantile(normal::quantile(p)).into());
        Interval { low, high, level: Some(95.0.into()) }
    });
    let interval = log.interval.or(from_se);
    if interval.is_some_and(|own| own.low.value.abs().max(own.high.value.abs()) > LARGEST_LOG) {
        return Estimate { measure: Measure::LogRatio, ..log };
    }
    let exp = |number: Number| Number::from(number.value.exp());
    let interval = interval.map(|own| Interval { low: exp(own.low), high: exp(own.high), ..own });
    let se = log.se.filter(|_| interval.is_none());
    Estimate { value: log.value.map(exp), se, interval, ..log }
}

fn two_of(what: &str) -> Error {
    Error::ambiguous(format!("the result has {what}")).help("give one of them")
}
