//! Turns a sentence's groups of parts into findings.

use std::ops::Range;

use repliq_core::reading::Scales;
use repliq_core::reported::{Correlation, Effect, Measure, Relation, Reported};
use repliq_grammar::clause::{Hypothesis, Kind, Printed};

use super::context::{Context, Previous, REACH, is_effect_noun};
use super::figures::Figures;
use super::group::Group;
use super::item::{Item, Part};
use super::meaning::Meaning;
use super::sentence::Sentence;
use super::{Carried, Caution, Finding, Reading};

pub(super) fn findings(
    sentence: &Sentence,
    mut items: &[Item],
    carried: &mut Carried,
    findings: &mut Vec<Finding>,
) {
    let mut reader = Reader { sentence, carried, previous: None, seen: 0, findings };
    while let [first, rest @ ..] = items {
        if let Part::Listed(reading) = &first.part {
            reader.push(first.clauses.clone(), reading.clone());
            items = rest;
        } else {
            let (group, length) = sentence.group(items);
            reader.read(&group);
            items = &items[length..];
        }
    }
    reader.note_legends(sentence.clauses.len());
    // A level other than the document's first holds for its own sentence only.
    carried.level = carried.level.filter(|level| Some(level.value) == carried.first_level);
}

/// What becomes of a group's figures.
#[expect(clippy::large_enum_variant, reason = "it is matched at once, and never stored")]
enum Use {
    /// They are the result's effect, or add nothing to it.
    Within(Option<Effect>),
    /// The test beside them is not theirs, so they stand alone, if at all.
    Apart(Option<Reading>),
}

struct Reader<'a> {
    sentence: &'a Sentence<'a>,
    carried: &'a mut Carried,
    previous: Option<Previous>,
    /// The clauses before this one have been looked at for legends.
    seen: usize,
    findings: &'a mut Vec<Finding>,
}

impl Reader<'_> {
    fn push(&mut self, clauses: Range<usize>, reading: Reading) {
        let mut span = self.sentence.span_of(clauses);
        span.start = span.start.max(self.findings.last().map_or(0, |last| last.span.end));
        if span.start < span.end {
            self.findings.push(Finding {
                span,
                sentence: self.sentence.span,
                reading,
                cautions: Vec::new(),
            });
        }
    }

    /// Notes what the text calls its limits, and at what level.
    fn note_legends(&mut self, until: usize) {
        for clause in self.sentence.clauses.get(self.seen..until).unwrap_or_default() {
            match clause.kind {
                Kind::Interval(_, level) | Kind::IntervalName(level) => {
                    self.carried.intervals = true;
                    if level.is_some() {
                        (self.carried.level, self.carried.level_measure) = (level, None);
                    }
                    self.carried.first_level =
                        self.carried.first_level.or(level.map(|level| level.value));
                }
                Kind::RangeName => self.carried.intervals = false,
                Kind::Name(name) if name.is_ratio() && !name.is_bare_ratio() => {
                    self.carried.ratio = true
                }
                _ => {}
            }
        }
        self.seen = self.seen.max(until);
    }

    fn read(&mut self, group: &Group) {
        self.note_legends(group.clauses.end);
        let test = group.test.and_then(|test| Printed { df: test.df.or(group.df), ..test }.test());
        let size = group.test.and_then(|test| test.size).or(group.size);
        let tests = Reported { effect: None, test, p: group.p, sides: group.sides, size };
        let Some(figures) = group.figures else {
            return match self.why_not_of_an_effect(group) {
                Some(reading) => self.push(group.clauses.clone(), reading),
                None => self.push_result(group.clauses.clone(), tests, group),
            };
        };
        let reading = match self.use_of(figures, &tests, group) {
            Use::Within(effect) => {
                return self.push_result(
                    group.clauses.clone(),
                    Reported { effect, ..tests },
                    group,
                );
            }
            Use::Apart(reading) => reading,
        };
        let own = figures.clauses.clone();
        let is_test = |&at: &usize| {
            matches!(
                self.sentence.kind(at),
                Some(Kind::P(..) | Kind::AdjustedP(_) | Kind::Test(_) | Kind::Sides(_))
            )
        };
        let mut places = group.clauses.clone().filter(is_test);
        let rest = places.next().map(|first| first..places.next_back().unwrap_or(first) + 1);
        let (before, after) = if rest.as_ref().is_some_and(|rest| rest.start < own.end) {
            (rest, None)
        } else {
            (None, rest)
        };
        before.into_iter().for_each(|rest| self.push_result(rest, tests.clone(), group));
        reading.into_iter().for_each(|reading| self.push(own.clone(), reading));
        after.into_iter().for_each(|rest| self.push_result(rest, tests.clone(), group));
    }

    /// Why a test with no estimate gets no forecast, if it is or may be of whether studies agree.
    fn why_not_of_an_effect(&self, group: &Group) -> Option<Reading> {
        let sentence = self.sentence;
        match (group.other?, group.p) {
            (Hypothesis::Heterogeneity, _)
                if sentence.is_of_pooling()
                    || (group.test.is_some() && self.previous.is_some()) =>
            {
                Some(Reading::NoTest("a test of heterogeneity between studies"))
            }
            (Hypothesis::Unclear, Some(p)) if group.test.is_none() => {
                let last = self.findings.last().filter(|last| last.sentence == sentence.span);
                let interval = last.and_then(|last| match &last.reading {
                    Reading::Result(result) if result.p.is_none() => match &result.effect {
                        Some(Effect::Estimate(estimate)) => estimate.interval,
                        _ => None,
                    },
                    _ => None,
                });
                let is_the_effects = interval.is_some_and(|i| Scales::by_p(&p, i).any())
                    || sentence.is_too_small_for_its_index(group.clauses.start, p);
                (!is_the_effects)
                    .then_some(Reading::Unread("a P value after an I² may test heterogeneity"))
            }
            _ => None,
        }
    }

    fn push_result(&mut self, clauses: Range<usize>, result: Reported, group: &Group) {
        if result.effect.is_some() || result.test.is_some() || result.p.is_some() {
            self.push(clauses, Reading::Result(Box::new(result)));
            if let Some(finding) = self.findings.last_mut() {
                finding.cautions.extend(group.p_is_adjusted.then_some(Caution::AdjustedP));
                finding.cautions.extend(group.other.map(|_| Caution::OtherHypothesis));
            }
        } else if group.test.is_some() {
            self.push(clauses, Reading::Unread("the statistic lacks its degrees of freedom"));
        }
    }

    fn use_of(&mut self, figures: &Figures, tests: &Reported, group: &Group) -> Use {
        let sentence = self.sentence;
        let context =
            Context { sentence, figures, previous: self.previous, carried: self.carried, tests };
        if figures.limits.is_none() {
            return Use::Within(bare_effect(&context, group));
        }
        if !figures.labelled && !context.is_confidence_interval() {
            return Use::Apart(None);
        }
        let meaning = context.meaning();
        self.previous = Some(Previous {
            meaning,
            percent: sentence.is_percent(figures),
            linear: false,
            ratio: false,
            tested: tests.p.is_some(),
            end: figures.clauses.end,
        });
        let name = match meaning {
            Meaning::Effect(name) => name,
            Meaning::NoNull(reason) => return Use::Apart(Some(Reading::NoTest(reason))),
        };
        let shared = shares_its_p(&context, group);
        let untested = Reported::default();
        let estimate =
            Context { tests: if shared { &untested } else { tests }, ..context }.estimate(name);

        self.carried.linear |= name.is_some_and(|name| is_effect_noun(&name) && !name.is_ratio());
        if let (Ok(estimate), Some(previous)) = (&estimate, &mut self.previous) {
            previous.linear = !estimate.measure.is_ratio();
            previous.ratio = !previous.linear;
            self.carried.ratio |= previous.ratio;
            if figures.level.is_some() {
                self.carried.level_measure = Some(estimate.measure);
            }
        }
        match estimate.map(Effect::Estimate) {
            Ok(effect) if shared => Use::Apart(Some(Reading::Result(Box::new(effect.into())))),
            Ok(effect) => Use::Within(Some(effect)),
            Err(reason) => Use::Apart(Some(Reading::Unread(reason))),
        }
    }
}

/// Whether the P value after an estimate compares it with the one before, and so tests neither.
fn shares_its_p(context: &Context, group: &Group) -> bool {
    let Context { sentence, figures, tests, previous, .. } = *context;
    let (Some(p), None, Some(_)) = (tests.p, tests.test, figures.value) else { return false };
    let between = || (figures.clauses.end..group.clauses.end).filter_map(|at| sentence.kind(at));
    let has_words = between().any(|kind| matches!(kind, Kind::Preposition));
    let is_outside = between().any(|kind| matches!(kind, Kind::Close))
        || sentence.spelled(figures.clauses.end - 1).ends_with([')', ']']);
    let is_listed = previous.is_some_and(|previous| !previous.tested)
        && is_outside
        && figures.name.is_none()
        && (!sentence.is_set_apart(figures) || between().any(|kind| matches!(kind, Kind::Open)));
    // `fell by 2 (…) with gel, while it rose by 1 (…; P = 0.03) with cream`.
    let is_contrasted = previous.is_some_and(|previous| {
        let contrasts = |at| sentence.says(at, &["while", "whereas", "compared*"]);
        let are_changes = previous.linear
            && !figures.name.as_ref().is_some_and(is_effect_noun)
            && p.relation == Relation::Equal
            && (previous.end..figures.at).take(REACH).any(contrasts);
        !previous.tested && (are_changes || sentence.says(previous.end + 1, &["than"]))
    });
    sentence.figure_before_versus(figures.at).is_some()
        || ((has_words || is_listed) && !context.scales_by(&p).any())
        || ((is_contrasted || (has_words && is_listed)) && !context.implies_its_p())
}

/// The effect of a named value without limits, if something gives its precision.
fn bare_effect(context: &Context, group: &Group) -> Option<Effect> {
    let Context { figures, tests, .. } = *context;
    let (name, value) = figures.name.zip(figures.number())?;
    if figures.se.is_some() {
        return context.estimate(Some(name)).ok().map(Effect::Estimate);
    }
    // Beside a statistic, a bare effect size adds nothing, and its sign is often left off.
    tests.test.is_none().then_some(())?;
    if name.measure(false) != Measure::Correlation {
        return tests.p.and_then(|_| context.estimate(Some(name)).ok()).map(Effect::Estimate);
    }
    let df = name.df.or(group.df.map(|df| df.0));
    // The size of a partial correlation does not say how many variables were held fixed.
    let known =
        df.is_some() || if tests.size.is_some() { !name.is_partial() } else { tests.p.is_some() };
    (known && value.value.abs() <= 1.0).then_some(Effect::Correlation(Correlation {
        r: value,
        df,
        rank: name.is_rank(),
    }))
}
