//! Decides from the words around an estimate whether it is an effect, and what names it.

use repliq_core::reported::Measure;
use repliq_grammar::clause::{Kind, Name};

use super::context::{Context, Previous, is_effect_noun, is_group_noun};

/// What an estimate turns out to be.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    /// An effect. Where it has no name, its scale is still to be settled.
    Effect(Option<Name>),
    /// No effect, for this reason.
    NoNull(&'static str),
}

const OF_A_GROUP: Meaning = Meaning::NoNull("one group's figure, or another that has no null");
const NUMBER_NEEDED: Meaning =
    Meaning::NoNull("a number needed to treat, which restates a risk difference");

impl Context<'_> {
    /// The first of these rules that applies decides. They run from the surest to the least sure.
    pub fn meaning(&self) -> Meaning {
        let meaning = self
            .measured_ratio()
            .or_else(|| self.named_beside())
            .or_else(|| self.without_value())
            .or_else(|| self.index())
            .or_else(|| self.named_in_sentence())
            .or_else(|| self.inherited())
            .or_else(|| self.size_of_a_change())
            .or_else(|| self.shown_by_numbers())
            .unwrap_or_else(|| self.suggested_by_words());
        match meaning {
            Meaning::Effect(name)
                if name.is_none_or(|name| name.measure(false) == Measure::Difference)
                    && self.change_before().is_some_and(|(_, name)| name.is_fall()) =>
            {
                Meaning::Effect(Some(Name::FALL))
            }
            meaning => meaning,
        }
    }

    /// The rise or fall whose size this is, with its place: `reduced weight (2 kg, 95% CI 1 to 3)`,
    /// `a reduction in weight (2 kg, …)`, `a lower weight of 2 kg (…)`.
    fn change_before(&self) -> Option<(usize, Name)> {
        let Self { sentence, figures, .. } = *self;
        let (at, name) = sentence
            .before(figures.clauses.start.saturating_sub(1), 6)
            .take_while(|&at| sentence.is_word(at))
            .find_map(|at| Some((at, sentence.name(at).filter(Name::is_effect)?)))
            .filter(|(_, name)| name.is_direction())?;
        let apart = sentence.is_set_apart(figures);
        let leads_to_it = if name.is_comparative() {
            sentence.says(figures.at - 1, &["of"])
        } else {
            apart && sentence.says(at + 1, &["in", "of"])
        };
        let is_noun =
            leads_to_it && sentence.before(at, 2).any(|at| sentence.says(at, &["a", "an"]));
        let is_its_size = (is_noun || (apart && sentence.spelled(at).ends_with("ed")))
            && figures.name.is_none_or(|name| apart && is_group_noun(&name))
            && figures.number().is_some_and(|value| value.value > 0.0)
            && sentence.has_own_unit(figures)
            && !sentence.is_percent(figures)
            && !sentence.has_plus(figures)
            && !sentence.is_denied(figures);
        is_its_size.then_some((at, name))
    }

    /// `an increase in play (mean 4 min, 95% CI 2 to 6)`.
    fn size_of_a_change(&self) -> Option<Meaning> {
        let Self { sentence, figures, .. } = *self;
        let (at, name) = self.change_before()?;
        let is_noun = !name.is_comparative() && !sentence.spelled(at).ends_with("ed");
        (is_noun && !sentence.is_paired(figures)).then_some(Meaning::Effect(None))
    }

    /// `the PaO2/FiO2 ratio was 103 (71–151)`.
    fn measured_ratio(&self) -> Option<Meaning> {
        let Self { sentence, figures, .. } = *self;
        let is_large = figures.number()?.value > 20.0 && !sentence.is_percent(figures);
        let is_like_a_group = is_large || (!figures.labelled && sentence.is_paired(figures));
        let noun = is_like_a_group
            .then(|| sentence.names_before(figures.at, self.floor()).find(is_effect_noun))??;
        (noun.is_bare_ratio() && !figures.value?.fold && !self.is_signed()).then_some(OF_A_GROUP)
    }

    /// `HR 0.8`, `1.5-fold`, `fell by 3`, `2 days (95% CI 1 to 3) longer`.
    fn named_beside(&self) -> Option<Meaning> {
        let Self { sentence, figures, .. } = *self;
        if sentence.is_lost(figures) {
            return Some(Meaning::Effect(Some(Name::FALL)));
        }
        let direct = figures
            .name
            .filter(|name| name.is_effect() && (!name.is_direction() || figures.value.is_some()));
        if direct.is_some() || figures.value.is_some_and(|value| value.fold) {
            // The rise is the predictor's in `odds ratio for a 1-year increase 0.7`.
            let of_predictor = direct
                .filter(Name::is_direction)
                .filter(|_| !sentence.is_percent(figures) && figures.shape().ratio);
            return Some(Meaning::Effect(
                of_predictor.and_then(|_| self.noun(Name::is_ratio)).or(direct),
            ));
        }
        if sentence.follows_by(figures) {
            return Some(Meaning::Effect(self.verb()));
        }
        if sentence.is_number_needed(figures, self.floor()) {
            return Some(NUMBER_NEEDED);
        }
        let comparison =
            sentence.comparison_after(figures).filter(|_| self.noun(Name::is_ratio).is_none())?;
        Some(Meaning::Effect(sentence.comparison(comparison).or(self.noun(is_effect_noun))))
    }

    /// `85% vs 78% (95% CI 1 to 13)`.
    fn without_value(&self) -> Option<Meaning> {
        let Self { sentence, figures, .. } = *self;
        figures.value.is_none().then_some(())?;
        let near = |reach| sentence.before(figures.at, reach);
        // A name that has a value of its own is not this interval's.
        let free = |&at: &usize| {
            at >= self.floor() && sentence.after(at, 2).all(|at| sentence.value(at).is_none())
        };
        let noun = near(12)
            .filter(free)
            .filter_map(|at| sentence.name(at))
            .find(|name| is_effect_noun(name) && self.suits(name));
        let counted = near(4).any(|at| matches!(sentence.kind(at), Some(Kind::Count(_))));
        let contrasted = near(16).any(|at| matches!(sentence.kind(at), Some(Kind::Versus)));
        let follows_other_group = self.previous.is_some_and(|previous| {
            matches!(previous.meaning, Meaning::NoNull(_))
                && figures.at <= previous.end + 5
                && (previous.end..figures.at)
                    .any(|at| matches!(sentence.kind(at), Some(Kind::Versus)))
        });
        if follows_other_group {
            return Some(OF_A_GROUP);
        }
        // A second interval for the last estimate, or the first of a comparison that prints none.
        let is_second = |previous: &Previous| figures.at <= previous.end + 8 && !counted;
        if let Some(Previous { meaning: meaning @ Meaning::Effect(_), .. }) =
            self.previous.filter(is_second).filter(|_| noun.is_none())
        {
            return Some(meaning);
        }
        let compared = sentence.is_set_apart(figures)
            && near(3).all(|at| sentence.value(at).is_none())
            && self.is_compared()
            && !sentence.could_be_share(figures)
            && self.noun(is_group_noun).is_none();
        let effect = self.is_signed()
            || self.is_tested()
            || sentence.is_difference(figures)
            || (!counted && (contrasted || compared || noun.is_some()));
        Some(if effect { Meaning::Effect(noun) } else { OF_A_GROUP })
    }

    /// `an area under the curve of 0.88 (95% CI 0.79 to 0.97; P < 0.001)`.
    fn index(&self) -> Option<Meaning> {
        let Self { sentence, figures, .. } = *self;
        let is_within_one = figures.interval()?.low.value > 0.0 && figures.number()?.value <= 1.0;
        let is_index = is_within_one
            && sentence.unit(figures).is_none()
            && (self.is_called_a_groups() || !self.is_ratio_shaped())
            && sentence
                .names_before(figures.at, self.floor())
                .find(|name| name.is_share() || is_effect_noun(name))?
                .is_share()
            && (figures.number()?.value >= 0.5 || self.noun(is_effect_noun).is_none())
            && (figures.name.is_some() || self.noun(Name::is_ratio).is_none());
        is_index.then_some(OF_A_GROUP)
    }

    /// `the hazard ratio for death was 0.8`.
    fn named_in_sentence(&self) -> Option<Meaning> {
        let ratio = self.noun(Name::is_ratio).filter(|_| !self.is_called_a_groups())?;
        Some(Meaning::Effect(Some(ratio)))
    }

    /// `HR 0.8 (…) in men and 0.7 (…) in women`, `45% (…) vs 30% (…)`.
    fn inherited(&self) -> Option<Meaning> {
        let Self { sentence, figures, .. } = *self;
        let previous = self.previous?;
        let listed = self.is_listed();
        let alike = listed || previous.percent == sentence.is_percent(figures);
        let renamed = self.noun(is_effect_noun).is_some();
        let holds = match previous.meaning {
            Meaning::Effect(name) => {
                // In `3% (…) for sensitivity and 1% (…) for specificity` the noun is the last one's.
                let runs_on = sentence
                    .before(figures.at, 1)
                    .any(|at| matches!(sentence.kind(at), Some(Kind::And | Kind::Comma)))
                    && sentence.says(previous.end + 1, &["for", "in"]);
                let of_group = !runs_on
                    && !sentence.is_set_apart(figures)
                    && self.noun(is_group_noun).is_some();
                let share =
                    figures.name.is_some_and(|name| name.is_abbreviation() && is_group_noun(&name));
                !renamed
                    && !share
                    && !of_group
                    && !sentence.is_counted(figures)
                    && name.is_none_or(|name| self.suits(&name))
            }
            Meaning::NoNull(_) => {
                let contrast = renamed
                    || sentence.stated_change(figures).is_some()
                    || sentence.is_difference(figures)
                    || ((previous.percent || !listed) && self.could_be_carried_ratio());
                !self.is_signed()
                    && !self.implies_its_p()
                    && (sentence.is_paired(figures) || !contrast)
            }
        };
        // A value with its own sign owes nothing to the word for an earlier fall.
        let signed = matches!(previous.meaning, Meaning::Effect(Some(name)) if name.is_direction())
            && sentence.has_plus(figures);
        (alike && holds).then_some(if signed { Meaning::Effect(None) } else { previous.meaning })
    }

    /// A limit below 0, a P value that the interval implies, or the gap between two figures before it.
    fn shown_by_numbers(&self) -> Option<Meaning> {
        let Self { sentence, figures, .. } = *self;
        let is_level = |name: &Name| is_group_noun(name) && !name.is_chance();
        let is_odds = sentence.says(figures.clauses.start, &["odds"]) && figures.shape().ratio;
        if is_odds && sentence.unit(figures).is_none() && !sentence.is_paired(figures) {
            return Some(Meaning::Effect(Some(Name::RATIO)));
        }
        if self.is_ratio_shaped()
            && self.speaks_of_chance()
            && !sentence.is_paired(figures)
            && self.noun(is_level).is_none()
        {
            return Some(Meaning::Effect(None));
        }
        if self.is_called_a_groups() && !self.is_compared() && !self.implies_its_p() {
            return Some(OF_A_GROUP);
        }
        let agrees = !sentence.is_paired(figures)
            && (self.implies_its_p() || sentence.is_difference(figures));
        let verb = self.verb().filter(|_| self.is_signed() && sentence.is_percent(figures));
        (self.is_signed() || agrees).then(|| Meaning::Effect(self.noun(is_effect_noun).or(verb)))
    }

    fn suggested_by_words(&self) -> Meaning {
        let Self { sentence, figures, .. } = *self;
        let (noun, of_group) = (self.noun(is_effect_noun), self.noun(is_group_noun).is_some());
        let (share, apart) = (sentence.could_be_share(figures), sentence.is_set_apart(figures));
        let of_one_arm = sentence.is_paired(figures) || sentence.is_of_one_arm(figures);
        let after_groups = sentence.follows_groups(figures);
        let tested = self.is_tested() && (!share || self.is_compared());
        let is_listed_with_effects =
            || sentence.precedes_signed(figures) || (apart && self.follows_difference());
        let change = sentence.stated_change(figures).filter(|_| !(share && of_group));
        let effect = match noun {
            Some(noun) if noun.is_complement() => true,
            _ if sentence.is_counted(figures) || (apart && self.belies_a_denial()) => false,
            Some(_) if of_one_arm => !(apart || (of_group && share)),
            Some(_) => {
                !(share && apart) || self.is_tested() || after_groups || is_listed_with_effects()
            }
            None if change.is_some() => true,
            None if of_one_arm
                || sentence.before(figures.at, 1).any(|at| sentence.says(at, &["from", "to"])) =>
            {
                false
            }
            None if self.is_called_a_groups() => tested && apart,
            None if sentence.is_relative(figures) && self.is_ratio_shaped() => true,
            None if !of_group && sentence.looks_like_a_contrast(figures) => true,
            None if is_listed_with_effects()
                || (self.could_be_carried_ratio() && (apart || !of_group)) =>
            {
                true
            }
            None if apart => {
                tested
                    || after_groups
                    || (self.is_compared() && !share)
                    || (!of_group && figures.labelled && self.is_ratio_shaped())
            }
            None => !of_group && (tested || (!share && sentence.is_associated(figures))),
        };
        let change = change.and_then(|at| sentence.name(at)).filter(Name::is_direction);
        if effect { Meaning::Effect(noun.or(change)) } else { OF_A_GROUP }
    }

    /// Whether the estimate before it is an effect on a linear scale.
    fn follows_difference(&self) -> bool {
        self.previous.is_some_and(|previous| previous.linear) && self.is_compared()
    }
}
