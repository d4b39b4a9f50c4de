//! The columns that can be added.

use repliq_core::assess::Questions;
use repliq_core::forecast::Model;
use repliq_core::{Error, Result};
use repliq_sheets::key;

/// One of Llewelyn's probabilities.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Probability {
    TrueDirection,
    SameSign,
    Significant,
    InRange,
}

impl Probability {
    const ALL: [Self; 4] = [Self::TrueDirection, Self::SameSign, Self::Significant, Self::InRange];

    fn name(self) -> &'static str {
        match self {
            Self::TrueDirection => "true_direction",
            Self::SameSign => "same_sign",
            Self::Significant => "significant",
            Self::InRange => "in_range",
        }
    }
}

/// Who makes a forecast.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum By {
    Model(Model),
    Track,
}

impl By {
    fn all() -> impl Iterator<Item = Self> {
        Model::ALL.into_iter().map(Self::Model).chain([Self::Track])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Model(model) => model.name(),
            Self::Track => "track",
        }
    }
}

/// A column that can be added to a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Output(pub(crate) Kind);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Llewelyn(Probability),
    SameSign(By),
    Significant(By),
    Realistic {
        of: Probability,
        high: bool,
    },
    /// The size of the repeat that reaches the target, as a multiple of the original's.
    RelativeSize(By),
    /// The same in subjects.
    SampleSize(By),
    /// The most that a repeat of any size reaches.
    Ceiling(By),
    /// A limit of the central interval for the true value.
    Interval {
        high: bool,
    },
    Z,
    P,
    Source,
    Status,
}

impl Output {
    /// Its header.
    pub fn name(self) -> String {
        match self.0 {
            Kind::Llewelyn(of) => format!("prob_{}", of.name()),
            Kind::SameSign(by) => format!("{}_same_sign", by.name()),
            Kind::Significant(by) => format!("{}_significant", by.name()),
            Kind::Realistic { of, high } => {
                format!("realistic_{}_{}", of.name(), end(high))
            }
            Kind::RelativeSize(by) => format!("{}_relative_size", by.name()),
            Kind::SampleSize(by) => format!("{}_sample_size", by.name()),
            Kind::Ceiling(by) => format!("{}_ceiling", by.name()),
            Kind::Interval { high } => format!("interval_{}", end(high)),
            Kind::Z => "repliq_z".into(),
            Kind::P => "repliq_p".into(),
            Kind::Source => "repliq_source".into(),
            Kind::Status => "repliq_status".into(),
        }
    }

    /// The columns with these names. `default` stands for the usual ones for `questions`.
    pub fn select(names: &[String], questions: &Questions) -> Result<Vec<Self>> {
        let mut outputs = Vec::new();
        for name in names.iter() {
            for output in named(name, questions)?.into_iter().map(Self) {
                output.check(questions)?;
                if !outputs.contains(&output) {
                    outputs.push(output);
                }
            }
        }
        Ok(outputs)
    }

    fn check(self, questions: &Questions) -> Result<()> {
        let needed = match self.0 {
            Kind::Realistic { .. } if questions.impeccable.is_none() => "--impeccable 0.9",
            _ if self.is_of_range() && questions.range.is_none() => "--range 0.8..1.25",
            _ => return Ok(()),
        };
        let option = needed.split(' ').next().unwrap_or_default();
        Err(Error::incomplete(format!("{} needs {option}", self.name()))
            .help(format!("for example: {needed}"))
            .field("add"))
    }

    fn is_of_range(self) -> bool {
        matches!(
            self.0,
            Kind::Llewelyn(Probability::InRange) | Kind::Realistic { of: Probability::InRange, .. }
        )
    }

    pub(crate) fn is_text(self) -> bool {
        matches!(self.0, Kind::Source | Kind::Status)
    }
}

const INTERVAL: [Kind; 2] = [Kind::Interval { high: false }, Kind::Interval { high: true }];

fn end(high: bool) -> &'static str {
    if high { "high" } else { "low" }
}

fn realistic(of: Probability) -> [Kind; 2] {
    [false, true].map(|high| Kind::Realistic { of, high })
}

fn all() -> impl Iterator<Item = Kind> {
    let by_forecaster =
        [Kind::SameSign, Kind::Significant, Kind::RelativeSize, Kind::SampleSize, Kind::Ceiling];
    (Probability::ALL.into_iter().map(Kind::Llewelyn))
        .chain(Probability::ALL.into_iter().flat_map(realistic))
        .chain(By::all().flat_map(move |by| by_forecaster.map(|kind| kind(by))))
        .chain(INTERVAL)
        .chain([Kind::Z, Kind::P, Kind::Source, Kind::Status])
}

fn usual(questions: &Questions) -> Vec<Kind> {
    let asked = || {
        Probability::ALL
            .into_iter()
            .filter(|&of| of != Probability::InRange || questions.range.is_some())
    };
    (asked().map(Kind::Llewelyn))
        .chain(asked().filter(|_| questions.impeccable.is_some()).flat_map(realistic))
        .chain([Kind::SameSign(By::Track), Kind::Significant(By::Track), Kind::Status])
        .collect()
}

/// The column of this name, which may lack its `prob` or `repliq`, or the group of columns.
fn named(name: &str, questions: &Questions) -> Result<Vec<Kind>> {
    let wanted = key(name);
    let is_called = |&kind: &Kind| {
        let own = key(&Output(kind).name());
        ["", "prob", "repliq", "llewelyn"]
            .iter()
            .any(|prefix| own.strip_prefix(prefix) == Some(&wanted))
            || own.strip_suffix("significant") == Some(&wanted)
    };
    match wanted.as_str() {
        "default" => Ok(usual(questions)),
        "interval" => Ok(INTERVAL.into()),
        "models" => Ok(Model::ALL.map(|model| Kind::Significant(By::Model(model))).into()),
        _ => all().find(is_called).map(|kind| vec![kind]).ok_or_else(|| {
            let models: Vec<_> = By::all().map(By::name).collect();
            Error::unreadable(format!("there is no column `{name}` to add"))
                .help(format!(
                    "use default, models, interval, prob_true_direction, prob_same_sign, prob_significant, \
                     prob_in_range, repliq_z, repliq_p, repliq_source or repliq_status, or one of {} \
                     with _significant, _same_sign, _relative_size, _sample_size or _ceiling",
                    models.join(", ")
                ))
                .field("add")
        }),
    }
}
