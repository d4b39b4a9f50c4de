//! Gathers an estimate from around its interval: the value, and the name that stands beside it.

use std::ops::Range;

use repliq_core::reading::Scales;
use repliq_core::reported::Number;
use repliq_grammar::clause::{Kind, Limits, Name, Quantity, Spread};

use super::sentence::Sentence;

/// How many clauses may stand between a value and its interval, or a name and its value.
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
}

fn holds(limits: &Limits, value: Number) -> bool {
    let (low, high) = limits.sorted();
    (low.value..=high.value).contains(&value.value)
}

impl Sentence<'_> {
    /// The estimate whose limits stand at `at`. No clause before `floor` is part of it.
    pub(super) fn with_limits(&self, at: usize, floor: usize) -> Option<Figures> {
        let (limits, level, labelled) = match *self.kind(at)? {
            Kind::Interval(limits, level) => (limits, level, true),
            Kind::Range(limits) => (limits, None, false),
            _ => return None,
        };
        let value_at = if labelled {
            self.value_of_interval(at, floor, &limits)
        } else {
            Some(self.value_of_range(at, floor, &limits)?)
        };
        let mut figures = self.named(value_at.unwrap_or(at), at, floor);
        (figures.limits, figures.level, figures.labelled) = (Some(limits), level, labelled);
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

    fn value_of_range(&self, at: usize, floor: usize, limits: &Limits) -> Option<usize> {
        let parts = |&at: &usize| {
            matches!(
                self.kind(at),
                Some(
                    Kind::Comma
                        | Kind::Semicolon
                        | Kind::Colon
                        | Kind::Open
                        | Kind::Close
                        | Kind::IntervalName(_)
                )
            )
        };
        let value_at = self.before(at, 5).find(|at| !parts(at)).filter(|&at| at >= floor)?;
        let set_off = value_at + 1 < at || self.spelled(at).starts_with(['(', '[', '{']);
        self.value(value_at)
            .filter(|value| set_off && holds(limits, value.number))
            .map(|_| value_at)
    }

    /// The value next to the interval, or one further off that lies at its middle.
    fn value_of_interval(&self, at: usize, floor: usize, limits: &Limits) -> Option<usize> {
        let mut values = self
            .before(at, REACH)
            .take_while(|&at| at >= floor)
            .filter(|&at| !self.is_spread_of_data(at))
            .filter_map(|at| Some((at, self.value(at)?.number)));
        let (nearest, number) = values.next()?;
        let words = (nearest + 1..at).filter(|&at| self.is_word(at)).count();
        let centred = |number| Scales::by_shape(number, limits.sorted()).any();
        // `fell by 0.7 (95% CI −1.0 to −0.4)`.
        let unsigned =
            words <= 2 && number.value > 0.0 && centred(Number { value: -number.value, ..number });
        // In `12 vs 9 (95% CI 1 to 5)` the interval is that of a difference which is not printed.
        let compared = self.follows_versus(nearest, floor);
        if centred(number) || unsigned || (!compared && words <= 2 && holds(limits, number)) {
            return Some(nearest);
        }
        let further = values.find(|&(_, number)| centred(number)).map(|(at, _)| at);
        let named = words == 0
            && !compared
            && self.before(nearest, 3).any(|at| self.name(at).is_some() || self.says(at, &["by"]));
        further
            .filter(|&at| !self.follows_versus(at, floor) && !self.precedes_versus(at))
            .or(named.then_some(nearest))
    }

    /// Whether a value is the 4.9 of `IQR 4.9`.
    fn is_spread_of_data(&self, at: usize) -> bool {
        self.before(at, 1).any(|at| matches!(self.kind(at), Some(Kind::RangeName)))
    }

    /// Whether a value is the second of two that are compared.
    pub(super) fn follows_versus(&self, at: usize, floor: usize) -> bool {
        let joint = self
            .before(at, 4)
            .take_while(|&at| at >= floor)
            .find(|&at| !matches!(self.kind(at), Some(Kind::Unknown | Kind::Filler)));
        joint.is_some_and(|joint| {
            let figure_before = || {
                self.before(joint, 8).any(|at| {
                    matches!(
                        self.kind(at),
                        Some(Kind::Value(_) | Kind::Interval(..) | Kind::Range(_))
                    )
                })
            };
            matches!(self.kind(joint), Some(Kind::Versus)) && figure_before()
        })
    }

    /// Whether the figure that ends at `at` is the first of two that are compared.
    pub(super) fn precedes_versus(&self, at: usize) -> bool {
        let joint = self.after(at, 9).find(|&at| {
            !self.is_word(at) && !matches!(self.kind(at), Some(Kind::Close | Kind::Comma))
        });
        joint.is_some_and(|joint| {
            matches!(self.kind(joint), Some(Kind::Versus)) && self.value(joint + 1).is_some()
        })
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
                    if joined.is_none() || (parted && !earlier.is_ratio()) {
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
        let value = self.value(at);
        // `a 6% reduction`, `15% (95% CI 10 to 20) higher`.
        let trailing = [at + 1, last + 1, last + 2].into_iter().find_map(|place| {
            let adjacent = place != last + 2 || matches!(self.kind(last + 1), Some(Kind::Close));
            self.name(place).filter(|name| {
                adjacent
                    && value.is_some()
                    && name.is_effect()
                    && !self.is_verb_of_share(place, at)
                    && (name.is_direction() || !name.is_ratio() && place == at + 1)
            })
        });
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
}
