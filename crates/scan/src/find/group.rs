//! Joins the parts that belong to one result, and keeps neighbours apart.

use std::ops::Range;

use repliq_core::reported::{Number, PValue, Sides};
use repliq_grammar::clause::{Df, Hypothesis, Kind, Printed, SizeOf};

use super::figures::Figures;
use super::item::{Item, Part};
use super::sentence::Sentence;

/// The parts of one result.
#[derive(Default)]
pub(super) struct Group<'a> {
    pub clauses: Range<usize>,
    pub figures: Option<&'a Figures>,
    pub test: Option<Printed>,
    pub p: Option<PValue>,
    pub p_is_adjusted: bool,
    /// What it tests, if that may be other than that there is no effect.
    pub other: Option<Hypothesis>,
    pub sides: Sides,
    pub df: Option<Df>,
    pub size: Option<Number>,
}

impl Sentence<'_> {
    /// The result that starts with the first item, and how many items it takes.
    pub(super) fn group<'a>(&self, items: &'a [Item]) -> (Group<'a>, usize) {
        let mut group = Group { clauses: items[0].clauses.clone(), ..Group::default() };
        let mut length = 0;
        while let Some(item) = items.get(length)
            && (length == 0
                || self.adjoins(group.clauses.end, item.clauses.start, group.p.is_some()))
        {
            // A P value leads its result only if the part after it has none of its own.
            let has_own_p = items.get(length + 1).is_some_and(|next| {
                matches!(next.part, Part::P(_, Hypothesis::Effect))
                    && self.adjoins(item.clauses.end, next.clauses.start, false)
                    && !(item.clauses.end..next.clauses.start)
                        .any(|at| matches!(self.kind(at), Some(Kind::Colon)))
            });
            let welcome =
                group.p.is_none() || !has_own_p || self.is_led_by_p(&group, &items[length..]);
            match &item.part {
                Part::Estimate(figures)
                    if welcome && group.figures.is_none() && group.other.is_none() =>
                {
                    group.figures = Some(figures)
                }
                // A second effect size before the P value: `B = 0.2 (0.1 to 0.3), β = 0.4, P = 0.01`.
                Part::Estimate(figures)
                    if figures.limits.is_none()
                        && group.p.is_none()
                        && self.is_restated(&group, figures) => {}
                Part::Test(_)
                    if length > 0
                        && self.hypothesis(item.clauses.start) == Hypothesis::Heterogeneity =>
                {
                    break;
                }
                Part::Test(test) if welcome && group.test.is_none() => {
                    group.test = Some(*test);
                    group.other = Some(self.hypothesis(item.clauses.start))
                        .filter(|&tested| tested == Hypothesis::Heterogeneity);
                }
                Part::P(p, hypothesis)
                    if group.p.is_none()
                        && (*hypothesis == Hypothesis::Effect
                            || length == 0
                            || (group.test.is_some()
                                && (group.figures.is_none()
                                    || *hypothesis == Hypothesis::Other))) =>
                {
                    group.p = Some(*p);
                    group.other = group
                        .other
                        .or(Some(*hypothesis).filter(|&tested| tested != Hypothesis::Effect));
                }
                Part::LoneP(p) if group.p.is_none() && (length == 0 || group.test.is_some()) => {
                    group.p = Some(*p)
                }
                _ => break,
            }
            group.clauses.end = group.clauses.end.max(item.clauses.end);
            length += 1;
            if (group.other.is_some() && group.p.is_some()) || matches!(item.part, Part::LoneP(_)) {
                break;
            }
        }
        self.add_trimmings(&mut group);
        (group, length)
    }

    /// Whether semicolons part results that each start with a P value: `P = 0.01, OR 2 (…); P = 0.2, OR 1 (…)`.
    fn is_led_by_p(&self, group: &Group, items: &[Item]) -> bool {
        let [own, p, next, ..] = items else { return false };
        let parted = |end: usize, item: &Item| {
            (end..item.clauses.start).any(|at| matches!(self.kind(at), Some(Kind::Semicolon)))
        };
        !parted(group.clauses.end, own)
            && parted(own.clauses.end, p)
            && !parted(p.clauses.end, next)
            && matches!(next.part, Part::Estimate(_) | Part::Test(_))
            && self.adjoins(p.clauses.end, next.clauses.start, true)
    }

    /// Whether a bare estimate gives the group's effect again by another measure, and is not the next effect.
    fn is_restated(&self, group: &Group, figures: &Figures) -> bool {
        let symbol = |figures: &Figures| self.spelled(figures.clauses.start);
        let parted = (group.clauses.end..figures.clauses.start)
            .any(|at| !matches!(self.kind(at), Some(Kind::Comma | Kind::Close)));
        group.test.is_some()
            || (!parted
                && !figures.name.is_some_and(|name| name.is_ratio())
                && group.figures.is_some_and(|first| symbol(first) != symbol(figures)))
    }

    /// Whether nothing between two parts separates them. After a P value, more does.
    fn adjoins(&self, end: usize, start: usize, after_p: bool) -> bool {
        use Kind::*;
        let mut words = 0;
        let joins = |at: usize| match self.clauses[at].kind {
            Comma | Semicolon | Open | Df(_) | Size(..) | Aside | Heterogeneity | Sides(_)
            | Spread(..) => true,
            Close => !after_p,
            Filler | Unknown | Name(_) | Colon | And | Preposition => {
                words += 1;
                words <= 3
                    && !after_p
                    && !self.says(at, &["resp*", "but", "whereas", "while", "or"])
            }
            _ => false,
        };
        start <= end + 12 && (end..start).all(joins) && !self.starts_a_statement(end..start)
    }

    /// Whether new words, as in `), and pain fell (`, lead to a bracket of their own.
    fn starts_a_statement(&self, between: Range<usize>) -> bool {
        let is_open = |at: &usize| matches!(self.kind(*at), Some(Kind::Open));
        let Some(open) = between.clone().rfind(is_open) else { return false };
        (between.start..open).any(|at| {
            matches!(self.kind(at), Some(Kind::And | Kind::Comma | Kind::Semicolon))
                && !self.is_hyphen(at)
                && self.is_word(at + 1)
        })
    }

    /// Takes in the sides, size and degrees of freedom that stand within the group or next to it.
    fn add_trimmings(&self, group: &mut Group) {
        let stops =
            |at: &usize| !matches!(self.kind(*at), Some(Kind::Comma | Kind::Open | Kind::Filler));
        let sized =
            group.figures.is_some_and(|figures| figures.limits.is_none()) || group.test.is_some();
        let before = self.before(group.clauses.start, 4).find(stops);
        if let Some(at) = before.filter(|&at| {
            matches!(self.kind(at), Some(Kind::Sides(_))) && !self.is_trailing_sides(at)
        }) {
            group.clauses.start = at;
        }
        let belongs = |&at: &usize| match self.clauses[at].kind {
            Kind::Sides(_) => self.is_trailing_sides(at),
            Kind::Df(_) | Kind::Size(_, SizeOf::Unsaid) => sized,
            _ => false,
        };
        while let Some(at) = self.after(group.clauses.end - 1, 3).find(stops).filter(belongs) {
            group.clauses.end = at + 1;
        }
        for clause in &self.clauses[group.clauses.clone()] {
            match clause.kind {
                Kind::Sides(sides) | Kind::P(_, Some(sides)) => group.sides = sides,
                Kind::AdjustedP(_) => group.p_is_adjusted = true,
                Kind::Df(df) => group.df = Some(df),
                Kind::Size(size, SizeOf::Unsaid) if sized => group.size = Some(size),
                _ => {}
            }
        }
    }

    /// Whether `one-tailed` belongs to the result before it, and not to the one after.
    fn is_trailing_sides(&self, at: usize) -> bool {
        let is_test =
            |at| matches!(self.kind(at), Some(Kind::P(..) | Kind::Test(_) | Kind::Interval(..)));
        let leads = self
            .after(at, 3)
            .find(|&at| !matches!(self.kind(at), Some(Kind::Filler)))
            .is_some_and(is_test);
        let near = self
            .before(at, 3)
            .find(|&at| !matches!(self.kind(at), Some(Kind::Comma | Kind::Open | Kind::Filler)));
        !leads
            && near.is_some_and(|at| {
                is_test(at) || matches!(self.kind(at), Some(Kind::Df(_) | Kind::Size(..)))
            })
    }
}
