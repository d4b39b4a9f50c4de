//! A table's sources, and the choice between them in each row.

use repliq_core::evidence::{Bound, Direction};
use repliq_core::reading::{Interpretation, Reading};
use repliq_core::reported::Reported;
use repliq_core::{Error, Result};
use repliq_sheets::{Block, Decimal, Hints};

use crate::form::Form;
use crate::header::{Header, last_cell_is_optional};
use crate::quick::Quick;
use crate::source::Row;
use crate::{Assignment, Role, Source, names};

/// Two sources whose z differ by less than this share of 1 + z are taken to say the same.
const NEGLIGIBLE: f64 = 1e-3;
/// The notes of a single answer that a row's status repeats.
const REMARKS: [&str; 7] = [
    "p_disagrees",
    "statistic_disagrees",
    "no_direction",
    "lopsided_interval",
    "measure_inferred",
    "null_assumed",
    "against_prediction",
];

/// What the user says about a table's columns.
#[derive(Debug, Clone, Default)]
pub struct Choices<'a> {
    /// Columns that are named outright.
    pub columns: &'a [Assignment],
    /// The level of the confidence limits in per cent, where their names do not give it.
    pub level: Option<f64>,
    /// How each row's result is to be taken.
    pub interpretation: Interpretation,
}

/// The columns that hold a table's results.
#[derive(Debug, Clone)]
pub struct Columns {
    sources: Vec<(Source, Option<Quick>)>,
    pub(crate) relative_size: Option<usize>,
    /// Whether a test statistic shows that a program worked out the P value. It then knew what an
    /// estimate and its SE do not say, such as their degrees of freedom or their scale.
    p_is_computed: bool,
    /// Whether a row that stops early has only left out its last cells. Otherwise it may have
    /// lost any cell, which would move the numbers after it.
    pub(crate) rows_may_be_short: bool,
    pub(crate) decimal: Decimal,
    interpretation: Interpretation,
}

/// The strength of one row's result.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Strength {
    pub source: usize,
    pub z: f64,
    pub bound: Option<Bound>,
    pub directed: bool,
    pub remark: Option<&'static str>,
    /// How far rounding could move z, if the row has been read in full.
    slack: Option<f64>,
}

/// Each source's z for the rows of a block, where that is worked out beforehand.
pub(crate) type Deviates = Vec<Option<Vec<f64>>>;

impl Columns {
    /// What a reader needs in order to find a table of results in a file.
    pub fn hints(named: &[Assignment]) -> Hints<'_> {
        let knows = |title: &str| {
            // Cells of data are put to this test too, and `p < 0.05` has a known name in it.
            let is_name = |name: names::Name| {
                names::is_p(name.role) && !title.contains(['<', '>']) && !title.contains(".0")
            };
            names::usual(title).is_some()
                || names::recognise(title).is_some_and(is_name)
                || named.iter().any(|given| given.is_called(title))
        };
        let suits = |titles: &[String]| {
            Header::new(titles, None, named)
                .is_ok_and(|header| !named.is_empty() || header.has_results())
        };
        Hints { knows: Box::new(knows), suits: Some(Box::new(suits)), ..Hints::default() }
    }

    /// Finds the columns by their names. A `sample` of the rows shows which hold printed results.
    pub fn resolve(
        titles: &[String],
        sample: Option<&Block>,
        decimal: Decimal,
        choices: &Choices<'_>,
    ) -> Result<Self> {
        if let Some(level) = choices.level.filter(|level| !(1.0..100.0).contains(level)) {
            return Err(Error::impossible(format!(
                "a confidence level is a percentage below 100, not {level}"
            ))
            .help("use 90 for 90% limits")
            .field("level"));
        }
        Self::of(&Header::new(titles, sample, choices.columns)?, sample, decimal, choices)
    }

    /// The columns of one study in a row that holds several. `plain` gives each of its columns
    /// a usual name, such as `HR` for `rep_HR`, and every other column an empty one.
    pub fn resolve_part(
        titles: &[String],
        plain: &[String],
        sample: Option<&Block>,
        decimal: Decimal,
    ) -> Result<Self> {
        Self::of(&Header::part(titles, plain, sample, &[])?, sample, decimal, &Choices::default())
    }

    /// Whether a name is one of the usual ones, with nothing added.
    pub fn is_usual(title: &str) -> bool {
        names::usual(title).is_some()
    }

    fn of(
        header: &Header<'_>,
        sample: Option<&Block>,
        decimal: Decimal,
        choices: &Choices<'_>,
    ) -> Result<Self> {
        let (family, sources) = header.choose()?;
        let with_quick = |mut source: Source| {
            source.level = choices.level.or(source.level);
            let quick = Quick::of(&source, &choices.interpretation);
            (source, quick)
        };
        let statistics = [Role::Statistic, Role::T, Role::Z, Role::F, Role::ChiSquare];
        // DESeq2 drops its statistic when it shrinks the estimates, and keeps the test's P value.
        let is_deseq = sources.iter().any(|source| source.title(Role::Se) == "lfcSE");
        Ok(Self {
            sources: sources.into_iter().map(with_quick).collect(),
            relative_size: header.column("", Role::RelativeSize)?,
            p_is_computed: is_deseq || statistics.into_iter().any(|role| header.has(family, role)),
            rows_may_be_short: sample
                .is_none_or(|sample| last_cell_is_optional(sample, header.titles.len())),
            decimal,
            interpretation: choices.interpretation,
        })
    }

    /// The sources, in the order in which they are tried.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().map(|(source, _)| source)
    }

    /// Whether a column gives each row's repeat its own size.
    pub fn has_relative_sizes(&self) -> bool {
        self.relative_size.is_some()
    }

    /// Every column that is read.
    pub fn used(&self) -> Vec<usize> {
        let of_sources = self.sources().flat_map(Source::roles).map(|(_, column)| column);
        of_sources.chain(self.relative_size).collect()
    }

    /// A row's result from its most precise source, or `None` if it is missing from all of them.
    pub fn reading(&self, block: &Block, index: usize) -> Result<Option<Reading>> {
        let row = Row { block, index, decimal: self.decimal };
        let strength = self.strength(row, &Vec::new())?;
        strength.map(|strength| self.read(strength.source, row)).transpose()
    }

    /// The sources that give the size of an effect; if there are none, those that give only a test.
    pub fn effect_sources(&self) -> impl Iterator<Item = &Source> {
        let only_tests = self.sources().all(|source| source.form.is_test());
        self.sources().filter(move |source| only_tests || !source.form.is_test())
    }

    /// A row's result from the first of the [`effect_sources`](Self::effect_sources) that it fills.
    /// Pooling needs an effect's size, however precisely a P value gives its strength.
    pub fn effect(&self, block: &Block, index: usize) -> Result<Option<Reported>> {
        let row = Row { block, index, decimal: self.decimal };
        let filled = || self.effect_sources().filter(|source| source.is_filled(row));
        let source = filled().find(|source| !source.is_contradicted(row));
        if let (None, Some(source)) = (source, filled().next()) {
            return Err(source.contradiction());
        }
        source.map(|source| source.reported(row)).transpose()
    }

    pub(crate) fn read(&self, source: usize, row: Row<'_>) -> Result<Reading> {
        let source = &self.sources[source].0;
        let mut reported = source.reported(row)?;
        let is_counts =
            matches!(reported.effect, Some(repliq_core::reported::Effect::TwoCounts(..)));
        let contrast = self.interpretation.contrast.filter(|_| is_counts);
        let how = Interpretation { contrast, ..self.interpretation };
        Reading::new(&reported, &how).or_else(|error| {
            // A test or a P value stands alone, whatever is wrong with the estimate beside it.
            let can_stand_alone = source.form.is_test() && reported.effect.take().is_some();
            if can_stand_alone { Reading::new(&reported, &how).or(Err(error)) } else { Err(error) }
        })
    }

    /// Works out the first source, and those that it is checked against, for a whole block.
    pub(crate) fn deviates(&self, block: &Block) -> Deviates {
        let of = |(at, (source, quick)): (usize, &(Source, Option<Quick>))| {
            let quick = quick.as_ref().filter(|_| at == 0 || source.form.is_test())?;
            Some(quick.deviates(block, self.decimal))
        };
        self.sources.iter().enumerate().map(of).collect()
    }

    /// The first source's z for each row, with NaN where it has none or another source differs.
    pub(crate) fn undisputed(deviates: &Deviates, rows: usize) -> Vec<f64> {
        let mut z = deviates[0].clone().unwrap_or_else(|| vec![f64::NAN; rows]);
        for others in deviates[1..].iter().flatten() {
            for (z, &other) in z.iter_mut().zip(others) {
                *z = if differ(*z, other) { f64::NAN } else { *z };
            }
        }
        z
    }

    /// Takes the first source that a row can fill, unless a later test or P value is better.
    pub(crate) fn strength(&self, row: Row<'_>, deviates: &Deviates) -> Result<Option<Strength>> {
        let (mut best, mut refusal): (Option<Strength>, _) = (None, None);
        let mut is_disputed = false;
        for (at, (source, quick)) in self.sources.iter().enumerate() {
            let settled = best.filter(|best| best.bound.is_none());
            if settled.is_some() && !source.form.is_test() {
                continue;
            }
            let z = match deviates.get(at) {
                Some(Some(deviates)) => deviates[row.index],
                _ => quick.as_ref().map_or(f64::NAN, |quick| quick.deviate(row)),
            };
            let plain = Strength::plain(at, z);
            match settled {
                Some(first) => best = Some(self.better(row, first, plain)),
                None if !z.is_nan() => best = Some(plain),
                None if source.is_filled(row) && source.is_contradicted(row) => {
                    (refusal, is_disputed) = (Some(source.contradiction()), true);
                }
                None if source.is_filled(row) => match self.read(at, row) {
                    Ok(reading) if best.is_none() || reading.evidence.bound().is_none() => {
                        best = Some(Strength::of(at, &reading));
                    }
                    Ok(_) => {}
                    Err(error) => refusal = refusal.or(best.is_none().then_some(error)),
                },
                None => {}
            }
        }
        match (best, refusal) {
            (None, Some(error)) => Err(error),
            (Some(best), Some(_)) => {
                let remark = if is_disputed { "se_disagrees" } else { "source_skipped" };
                Ok(Some(Strength { remark: best.remark.or(Some(remark)), ..best }))
            }
            (best, None) => Ok(best),
        }
    }

    /// Weighs a test or a P value against an earlier source, given how each was rounded.
    fn better(&self, row: Row<'_>, first: Strength, later: Strength) -> Strength {
        let form = self.sources[first.source].0.form;
        let is_estimate = matches!(form, Form::WithError | Form::WithLimits);
        if !differ(first.z, later.z) || !(is_estimate || form.is_test()) {
            return first;
        }
        let slack = |of: Strength| {
            let quick = || Some(self.sources[of.source].1.as_ref()?.slack(row, of.z));
            of.slack.or_else(quick).unwrap_or(0.0)
        };
        let (gap, fine) = ((first.z - later.z).abs(), slack(later));
        if gap <= fine {
            return first;
        }
        let (coarse, is_p) = (slack(first), self.sources[later.source].0.form == Form::Probability);
        let later = Strength { directed: first.directed, ..later };
        if gap <= coarse + fine {
            if fine < coarse { later } else { first }
        } else if is_estimate && self.p_is_computed {
            later
        } else {
            Strength { remark: Some(REMARKS[usize::from(!is_p)]), ..first }
        }
    }
}

impl Strength {
    pub fn plain(source: usize, z: f64) -> Self {
        Self { source, z, bound: None, directed: true, remark: None, slack: None }
    }

    fn of(source: usize, reading: &Reading) -> Self {
        let (evidence, z) = (&reading.evidence, reading.evidence.z().abs());
        let remark =
            REMARKS.into_iter().find(|&code| reading.notes.iter().any(|note| note.code == code));
        let slack = reading.z_limits().map_or(0.0, |limits| (limits.high - z).max(z - limits.low));
        let directed = evidence.direction() != Direction::Undefined;
        Self { source, z, bound: evidence.bound(), directed, remark, slack: Some(slack) }
    }
}

/// False if either is NaN.
#[inline]
fn differ(z: f64, other: f64) -> bool {
    (z - other).abs() > NEGLIGIBLE * (1.0 + z)
}
