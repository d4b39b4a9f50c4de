//! The columns that hold a table's results.

use repliq_core::reading::{Interpretation, Reading};
use repliq_core::reported::Reported;
use repliq_core::{Error, Result};
use repliq_sheets::{Block, Decimal, Hints};

use crate::annotator::totals;
use crate::form::Form;
use crate::header::{Header, last_cell_is_optional};
use crate::quick::Quick;
use crate::source::Row;
use crate::{Assignment, Role, Source, names};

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
    pub(crate) sources: Vec<(Source, Option<Quick>)>,
    pub(crate) relative_size: Option<usize>,
    /// The column that has labels such as `Total` in it.
    pub(crate) summary_labels: Option<usize>,
    /// Whether a test statistic shows that a program worked out the P value. It then knew what an
    /// estimate and its SE do not say, such as their degrees of freedom or their scale.
    pub(crate) p_is_computed: bool,
    /// Whether the table has a t, but neither its degrees of freedom nor a P value.
    pub(crate) lacks_df: bool,
    /// The degrees of freedom of an F that has only one such column, as in R's `anova`.
    pub(crate) terms: Option<usize>,
    /// Whether a row that stops early has only left out its last cells. Otherwise it may have
    /// lost any cell, which would move the numbers after it.
    pub(crate) rows_may_be_short: bool,
    pub(crate) decimal: Decimal,
    pub(crate) interpretation: Interpretation,
}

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
            source.learn_habit(sample, decimal, header.has_named(&source))?;
            let quick = Quick::of(&source, &choices.interpretation);
            Ok((source, quick))
        };
        let statistics = [Role::Statistic, Role::T, Role::Z, Role::F, Role::ChiSquare];
        // DESeq2 drops its statistic when it shrinks the estimates, and keeps the test's P value.
        let is_deseq = sources.iter().any(|source| source.title(Role::Se) == "lfcSE");
        let lacks_df = header.has(family, Role::T) && !sources.iter().any(Source::is_test);
        Ok(Self {
            terms: (header.column(family, Role::Df).ok().flatten())
                .filter(|_| header.has(family, Role::F) && sources[0].form == Form::Probability),
            lacks_df: lacks_df && sources[0].form == Form::WithError,
            sources: sources.into_iter().map(with_quick).collect::<Result<_>>()?,
            relative_size: header.column("", Role::RelativeSize)?,
            summary_labels: sample.and_then(totals::label_column),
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
        of_sources.chain(self.relative_size).chain(self.terms).chain(self.summary_labels).collect()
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
}
