//! Sorts clauses into the slots of one result.

use repliq_core::Result;
use repliq_core::reported::{Count, Measure, Number, PValue, Sides, Span};

use super::labels::{aside_interval, heading, label, qualifier};
use super::refusal;
use crate::clause::{Clause, Df, Kind, Limits, Name, Printed, Quantity, SizeOf, Spread};

/// What is said of one group, or of the contrast between the groups.
#[derive(Default)]
pub(super) struct Figures {
    pub name: Option<(Name, Span)>,
    pub value: Option<Quantity>,
    pub spread: Option<(Spread, Number)>,
    pub limits: Option<(Limits, Span)>,
    pub count: Option<Count>,
    pub size: Option<(Number, SizeOf)>,
}

impl Figures {
    pub fn has_data(&self) -> bool {
        self.value.is_some() || self.count.is_some() || self.limits.is_some()
    }
}

/// Which figures the coming clauses add to.
#[derive(Clone, Copy, PartialEq, Default)]
enum Target {
    #[default]
    First,
    Second,
    Contrast,
}

#[derive(Default)]
pub(super) struct Parts<'a> {
    pub text: &'a str,
    pub groups: [Figures; 2],
    /// A named effect. Figures that name none go to the first group.
    pub contrast: Figures,
    pub test: Option<(Printed, Span)>,
    pub df: Option<(Df, Span)>,
    pub p: Option<PValue>,
    pub sides: Option<(Sides, Span)>,
    pub level: Option<Number>,
    /// What `mean (SD)` or `mean ± SE` says the spreads are.
    pub legend: Option<Spread>,
    /// A clause that stands where a P value might, such as `ns`.
    pub stand_in: Option<Clause>,
    target: Target,
}

impl<'a> Parts<'a> {
    pub fn gather(text: &'a str, clauses: &[Clause]) -> Result<Self> {
        let mut parts = Self { text, ..Self::default() };
        let mut at = heading(clauses);
        at += qualifier(text, &clauses[at..]);
        while let Some(clause) = clauses.get(at) {
            let before = at.checked_sub(1).map(|last| clauses[last].kind);
            at += 1;
            match clause.kind {
                // The interval of an η² is skipped with it.
                Kind::Aside | Kind::Heterogeneity => at += aside_interval(&clauses[at..]),
                Kind::Name(name) => {
                    parts.name(name, clause.span)?;
                    if !name.is_effect() {
                        at += qualifier(text, &clauses[at..]);
                    }
                    at += label(&clauses[at..], name.is_effect());
                }
                Kind::Value(value) => parts.value(value, before, clause.span)?,
                _ => parts.add(clause)?,
            }
        }
        Ok(parts)
    }

    /// The number of subjects in all, if no group has used the size.
    pub fn total(&self) -> Option<Number> {
        match [&self.contrast, &self.groups[0], &self.groups[1]].map(|figures| figures.size) {
            [Some((size, SizeOf::Unsaid | SizeOf::Pairs)), ..]
            | [None, Some((size, SizeOf::Unsaid | SizeOf::Pairs)), None] => Some(size),
            [Some((size, SizeOf::EachGroup)), ..]
            | [None, Some((size, SizeOf::EachGroup)), None]
            | [None, None, Some((size, SizeOf::EachGroup))] => {
                Some(Number { value: 2.0 * size.value, ..size })
            }
            [None, Some((first, _)), Some((second, _))] => {
                Some(Number { value: first.value + second.value, ..first })
            }
            _ => None,
        }
    }

    fn current(&mut self) -> &mut Figures {
        match self.target {
            Target::First => &mut self.groups[0],
            Target::Second => &mut self.groups[1],
            Target::Contrast => &mut self.contrast,
        }
    }

    fn add(&mut self, clause: &Clause) -> Result<()> {
        let span = clause.span;
        match clause.kind {
            Kind::P(p, sides) => {
                fill(&mut self.p, p, span)?;
                sides.map_or(Ok(()), |sides| self.set_sides(sides, span))
            }
            Kind::Sides(sides) => self.set_sides(sides, span),
            Kind::Test(test) => fill(&mut self.test, (test, span), span),
            Kind::Df(df) => fill(&mut self.df, (df, span), span),
            Kind::AdjustedP(_) | Kind::Prep | Kind::Verdict => {
                self.stand_in.get_or_insert(*clause);
                Ok(())
            }
            Kind::Size(size, of @ SizeOf::Group(group)) => {
                fill(&mut self.groups[group].size, (size, of), span)
            }
            Kind::Size(size, of) => self.size(size, of, span),
            Kind::Sizes(first, second) => {
                fill(&mut self.groups[0].size, (first, SizeOf::Group(0)), span)?;
                fill(&mut self.groups[1].size, (second, SizeOf::Group(1)), span)
            }
            Kind::Interval(limits, level) => {
                self.level = level.or(self.level);
                fill(&mut self.current().limits, (limits, span), span)
            }
            Kind::IntervalName(level) => {
                self.level = level.or(self.level);
                Ok(())
            }
            Kind::Range(limits) => fill(&mut self.current().limits, (limits, span), span),
            Kind::Spread(spread, number) => {
                fill(&mut self.current().spread, (spread, number), span)
            }
            Kind::SpreadName(spread) => fill(&mut self.legend, spread, span)
                .or_else(|error| if self.legend == Some(spread) { Ok(()) } else { Err(error) }),
            Kind::Count(count) => {
                if self.target == Target::Contrast || self.groups[0].count.is_some() {
                    self.target =
                        if self.groups[0].count.is_some() { Target::Second } else { Target::First };
                }
                fill(&mut self.current().count, count, span)
            }
            Kind::Versus => self.versus(span),
            Kind::Doubtful => Err(refusal::doubtful_comma(self.text, span)),
            Kind::RangeName | Kind::Bound(_) | Kind::Unknown => {
                Err(refusal::unread(self.text, clause))
            }
            _ => Ok(()),
        }
    }

    fn set_sides(&mut self, sides: Sides, span: Span) -> Result<()> {
        match self.sides.replace((sides, span)) {
            Some((other, _)) if other != sides => Err(refusal::second(span)),
            _ => Ok(()),
        }
    }

    fn versus(&mut self, span: Span) -> Result<()> {
        if self.groups[1].has_data()
            || (self.target == Target::Contrast && self.contrast.has_data())
        {
            return Err(refusal::second(span));
        }
        if self.groups[0].has_data() {
            self.target = Target::Second;
        }
        Ok(())
    }

    /// A size after a group that already has one opens the second group: `n = 20, n = 22`.
    fn size(&mut self, size: Number, of: SizeOf, span: Span) -> Result<()> {
        if self.target == Target::First && self.groups[0].size.is_some() {
            self.target = Target::Second;
        }
        fill(&mut self.current().size, (size, of), span)
    }

    fn name(&mut self, name: Name, span: Span) -> Result<()> {
        let of_group = name.measure(false) == Measure::Mean || name.is_median();
        if name.is_effect() {
            // What came before is this effect's: `24% reduction`, `adjusted between-group difference`.
            if self.contrast.name.is_none()
                && !self.groups[1].has_data()
                && (self.groups[0].name.is_none() || !self.groups[0].has_data())
                && self.groups[0].count.is_none()
            {
                self.contrast = std::mem::take(&mut self.groups[0]);
            }
            self.target = Target::Contrast;
        } else if of_group && self.target == Target::Contrast && self.contrast.has_data() {
            self.target = Target::First;
        } else if of_group
            && self.target == Target::First
            && self.groups[0].name.is_some()
            && self.groups[0].has_data()
        {
            self.target = Target::Second;
        }
        let slot = &mut self.current().name;
        *slot = Some(match *slot {
            Some((first, start)) => (first.join(name).ok_or_else(|| refusal::second(span))?, start),
            None => (name, span),
        });
        Ok(())
    }

    fn value(&mut self, value: Quantity, before: Option<Kind>, span: Span) -> Result<()> {
        let bracketed = matches!(before, Some(Kind::Open));
        let legend = self.legend;
        let figures = self.current();
        match figures.value {
            // The share that repeats a count: `15/100 (15%)`.
            None if figures.count.is_some() && !value.percent => Err(refusal::stray_number(span)),
            None => fill(&mut figures.value, value, span),
            Some(_) if bracketed && figures.spread.is_none() => {
                fill(&mut figures.spread, (legend.unwrap_or(Spread::Unsaid), value.number), span)
            }
            Some(_) if matches!(before, Some(Kind::Equals | Kind::Name(_))) => {
                Err(refusal::second(span))
            }
            Some(_) => Err(refusal::stray_number(span)),
        }
    }
}

fn fill<T>(slot: &mut Option<T>, value: T, span: Span) -> Result<()> {
    if slot.is_some() {
        return Err(refusal::second(span));
    }
    *slot = Some(value);
    Ok(())
}
