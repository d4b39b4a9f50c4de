//! What a column holds of one arm of a study, and whose it is.

use repliq_sheets::Block;

use super::content::filled;
use crate::Role::{self, *};
use crate::names::{self, Name, has};
use crate::paired;

/// What an arm's column may hold, in the order of the search: `total events` are events.
const QUANTITIES: [(Role, &str); 7] = [
    (NonEvents1, "noevent noevents nonevent nonevents nonresponders failures"),
    (Events, "events event deaths responders successes"),
    (Sd, "sd stdev std"),
    (Se, "se sem"),
    (Mean, "mean m"),
    (Events, "cases"),
    (N, "n total size participants patients"),
];
const FILLERS: &str = "n number of in group arm sample participants patients";

/// The one or two quantities in a column, and the rest of its name.
type Held = (Vec<Role>, Vec<String>);

pub(super) fn of_columns(
    titles: &[String],
    names: &[Option<Name>],
    sample: Option<&Block>,
) -> Vec<Option<Held>> {
    let words: Vec<_> = titles.iter().map(|title| words(title)).collect();
    // Beside `mean_cases`, `n_cases` is the size of a group and no count of events.
    let cases_are_a_group = words.iter().any(|words| says(words, "cases") && says(words, "mean m"));
    let held = |(column, words): (usize, &Vec<String>)| {
        let cells = sample.map(|sample| filled(sample, column)).unwrap_or_default();
        let mostly = |test: fn(&str) -> bool| {
            2 * cells.iter().filter(|cell| test(&cell.to_text())).count() > cells.len()
        };
        let both = |quantities: [Role; 2], own: &str| {
            let label = words.iter().filter(|word| !has(own, word) && !has(FILLERS, word));
            Some((quantities.into(), label.cloned().collect()))
        };
        if mostly(|text| paired::fraction(text).is_some()) {
            both([Events, N], "events event total")
        } else if mostly(|text| paired::mean_and_sd(text).is_some()) {
            both([Mean, Sd], "mean m sd")
        } else {
            let is_open = |&(_, list): &(Role, &str)| list != "cases" || !cases_are_a_group;
            let are_whole = || mostly(|text| text.trim().parse::<u64>().is_ok());
            let mut quantities = QUANTITIES.into_iter().filter(is_open);
            (quantities.find_map(|(quantity, list)| split(words, quantity, list)))
                .or_else(|| numbered(names[column].as_ref()?))
                .or_else(|| split(words, Events, "r e").filter(|_| are_whole()))
                .or_else(|| of_control(words))
        }
    };
    words.iter().enumerate().map(held).collect()
}

/// A quantity's role in the first arm or the second.
pub(super) fn of_arm(quantity: Role, group: usize) -> Role {
    match quantity {
        Events => [Events1, Events2][group],
        NonEvents1 => [NonEvents1, NonEvents2][group],
        Mean => [Mean1, Mean2][group],
        Sd => [Sd1, Sd2][group],
        _ => [N1, N2][group],
    }
}

/// The words of a name, with `non-events` and `no_event` as one. `No events` may be their number.
fn words(title: &str) -> Vec<String> {
    let mut words = names::words(title);
    let negates = |pair: &[String]| {
        pair[0] == "non" || pair[0] == "no" && pair[1].trim_end_matches(char::is_numeric) == "event"
    };
    if let Some(at) = words.windows(2).position(negates) {
        let negated = words.remove(at + 1);
        words[at] += &negated;
    }
    words
}

fn says(words: &[String], list: &str) -> bool {
    words.iter().any(|word| has(list, word))
}

/// The other words of a name that has one of `list` in it, with or without a number.
fn split(words: &[String], quantity: Role, list: &str) -> Option<Held> {
    let stem = |word: &str| word.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let at = words.iter().position(|word| has(list, &word[..stem(word)]))?;
    let mut label = words.to_vec();
    label[at].drain(..stem(&words[at]));
    label.retain(|word| !word.is_empty() && !has(FILLERS, word));
    Some((vec![quantity], label))
}

/// A control arm's column of no known quantity, which can only show that there is such an arm.
fn of_control(words: &[String]) -> Option<Held> {
    says(words, "ctl ctrl control controls placebo").then(|| (vec![Statistic], words.into()))
}

/// The quantity and arm of a name such as `n2i`, which is known only as a whole.
fn numbered(name: &Name) -> Option<Held> {
    let mut all =
        [Events, Mean, Sd, N].into_iter().flat_map(|quantity| [(quantity, 0), (quantity, 1)]);
    let (quantity, group) = all.find(|&(quantity, group)| of_arm(quantity, group) == name.role)?;
    Some((vec![quantity], vec![format!("{}{}", name.family, group + 1)]))
}
