//! Gathers an estimate from around its interval: the value, and the name that stands beside it.

use std::ops::Range;

use repliq_core::reading::Scales;
use repliq_core::reported::{Interval, Number};
use repliq_grammar::clause::{Kind, Limits, Name, Quantity, Spread};

use super::sentence::Sentence;
use super::value::is_centred;

/// How many clauses may stand between a name and its value.
const REACH: usize = 14;

/// An estimate as it stands in the sentence, before it is known what it measures.
pub(super) struct Figures {
    /// Its clauses.
    pub clauses: Range<usize>,
    /// The place of its value, or else of its interval.
    pub at: usize,
    pub value: Option<Quantity>,
    /// The name directly before or after the value.
    pub name: Option<Name>,
    pub limits: Option<Limits>,
    /// Whether the limits are called a confidence interval.
    pub labelled: bool,
    pub level: Option<Number>,
    pub se: Option<Number>,
}

impl Figures {
    pub fn number(&self) -> Option<Number> {
        self.value.map(|value| value.number)
    }

    /// The scales on which the value lies at the middle of the limits.
    pub fn shape(&self) -> Scales {
        self.number()
            .zip(self.limits)
            .map(|(value, limits)| Scales::by_shape(value, limits.sorted()))
            .unwrap_or_default()
    }

    pub fn is_centred(&self) -> bool {
        self.value.zip(self.limits).is_some_and(|(value, limits)| is_centred(value, &limits))
    }

    /// The limits in order, with their level.
    pub fn interval(&self) -> Option<Interval> {
        let (low, high) = self.limits?.sorted();
        Some(Interval { low, high, level: self.level })
    }
}

impl Sentence<'_> {
    /// The estimate whose limits stand at `at`. No clause before `floor` is part of it.
    pub(super) fn with_limits(&self, at: usize, floor: usize) -> Option<Figures> {
        let (limits, level, labelled) = match *self.kind(at)? {
            Kind::Interval(limits, level) => (limits, level, true),
            Kind::Range(limits) => (limits, None, false),
            _ => return None,
        };
        let is_ratio = (labelled && self.restates_percent(at, floor, &limits))
            || self.is_bioequivalence(at, &limits);
        let value_at = if is_ratio {
            None
        } else if labelled {
            self.value_of_interval(at, floor, &limits)
        } else {
            Some(self.value_of_range(at, floor, &limits)?)
        };
        let mut figures = self.named(value_at.unwrap_or(at), at, floor);
        let limits = figures.number().map_or(limits, |value| limits.unsigned_for(value));
        (figures.limits, figures.level, figures.labelled) = (Some(limits), level, labelled);
        figures.name = if is_ratio { Some(Name::RATIO) } else { figures.name };
        Some(figures)
    }

    /// The estimate whose value stands at `at`, if a name of an effect stands before it.
    pub(super) fn without_limits(&self, at: usize, floor: usize) -> Option<Figures> {
        let name_at = self.before(at, 3).find(|&at| {
            !matches!(self.kind(at), Some(Kind::Equals | Kind::Comma | Kind::Colon | Kind::Close))
                && !self.says(at, &["of"])
        })?;
        let name = self
            .name(name_at)
            .filter(|name| name.is_effect() && !name.is_direction() && name_at >= floor)?;
        let value = self.value(at)?;
        // HR and RR are also the heart rate and the respiratory rate.
        if name.is_ratio()
            && (value.unit.is_some() || value.number.rounding >= 0.5 || value.number.value > 30.0)
        {
            return None;
        }
        let se_at = self.after(at, 3).find(|&at| !self.is_punctuation(at));
        let se_at = se_at.filter(|&at| matches!(self.kind(at), Some(Kind::Spread(Spread::Se, _))));
        let mut figures = self.named(at, se_at.unwrap_or(at), floor);
        figures.name = figures.name.or(Some(name));
        Some(figures)
    }

    /// The figures from `at` to `last`, with the name beside them.
    fn named(&self, at: usize, last: usize, floor: usize) -> Figures {
        let (mut first, mut name) = (at, None::<Name>);
        for place in self.before(at, REACH).take_while(|&place| place >= floor) {
            match *self.clauses.get(place).map_or(&Kind::Unknown, |clause| &clause.kind) {
                Kind::Name(earlier) => {
                    // Only a name and its abbreviation are one: `hazard ratio [HR]`, `OR (odds ratio)`.
                    let joined = match name {
                        None => Some(earlier),
                        // `ratio of means`, `difference in rates`.
                        Some(later)
                            if !later.is_effect() && self.says(place + 1, &["of", "in"]) =>
                        {
                            Some(earlier)
                                .filter(|earlier| earlier.is_effect() && !earlier.is_direction())
                        }
                        Some(later)
                            if !earlier.is_direction()
                                && earlier.is_ratio() == later.is_ratio()
                                && later.is_abbreviation() != earlier.is_abbreviation() =>
                        {
                            earlier.join(later)
                        }
                        Some(_) => None,
                    };
                    // A bracket parts a value from the verb before it: `was lower (0.8, …)`.
                    let parted = matches!(self.kind(place + 1), Some(Kind::Open))
                        && name.is_none()
                        && self.value(place + 2).is_some();
                    let trails = name.is_none()
                        && earlier.is_comparative()
                        && !self.says(place + 1, &["by"]);
                    if joined.is_none()
                        || trails
                        || (parted && !earlier.is_ratio())
                        || self.is_measurement(place)
                    {
                        break;
                    }
                    (first, name) = (place, joined);
                }
                Kind::Open
                | Kind::Close
                | Kind::Comma
                | Kind::Colon
                | Kind::Equals
                | Kind::IntervalName(_) => {}
                Kind::Semicolon | Kind::And
                    if matches!(self.kind(place + 1), Some(Kind::IntervalName(_))) => {}
                Kind::Preposition if name.is_none() && self.says(place, &["of", "by"]) => {}
                Kind::Preposition
                    if self.says(place, &["of", "in"])
                        && self.says(place + 1, &["means", "medians", "rates", "risks"]) => {}
                _ => break,
            }
        }
        let value = self
            .value(at)
            .map(|value| Quantity { fold: value.fold || self.is_multiple(at, last), ..value });
        let trailing = value.and_then(|_| self.name_after(at, last));
        let se = (at..=last).find_map(|at| match self.kind(at) {
            Some(&Kind::Spread(Spread::Se, se)) => Some(se),
            _ => None,
        });
        let name = name.filter(Name::is_effect).or(trailing).or(name);
        Figures {
            clauses: first..last + 1,
            at,
            value,
            name,
            limits: None,
            labelled: false,
            level: None,
            se,
        }
    }

    /// The name in `a 6% reduction` or `15% (95% CI 10 to 20) higher`.
    fn name_after(&self, at: usize, last: usize) -> Option<Name> {
        let fits = |place: usize| {
            self.name(place).filter(|name| {
                let has_own_value =
                    place > at + 1 && self.after(place, 2).any(|at| self.value(at).is_some());
                name.is_effect()
                    && !self.is_verb_of_share(place, at)
                    && (name.is_direction() || !(name.is_ratio() || has_own_value))
            })
        };
        let name = fits(at + 1).or_else(|| fits(self.end_of_bracket(at, last)?))?;
        Some((at..last).filter_map(|at| self.name(at)).fold(name, Name::qualified_by))
    }

    /// The place after limits and the end of their bracket, unless that holds the value too.
    pub(super) fn end_of_bracket(&self, at: usize, last: usize) -> Option<usize> {
        let closed = matches!(self.kind(last + 1), Some(Kind::Close));
        let opened = (at..last).any(|at| matches!(self.kind(at), Some(Kind::Open)));
        (!closed || opened).then_some(last + 1 + usize::from(closed))
    }

    /// `1.8 (1.2 to 2.7) times higher`, `by a factor of 1.8`, but not `2 (1 to 3) times a day`.
    fn is_multiple(&self, at: usize, last: usize) -> bool {
        let next = self.end_of_bracket(at, last).map(|at| at + usize::from(self.is_hyphen(at)));
        let follows = next.is_some_and(|at| {
            self.says(at, &["times", "fold"])
                && !self.says(at + 1, &["a", "per", "daily", "weekly", "each"])
        });
        follows || (at >= 3 && self.says(at - 3, &["a"]) && self.says(at - 2, &["factor"]))
    }
}
