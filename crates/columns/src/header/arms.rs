//! Pairs the columns of a study's two arms, and sees that no arm is left out.

use std::collections::HashMap;

use repliq_core::Error;
use repliq_sheets::{Block, key};

use super::listed;
use super::quantity::{self, of_arm};
use crate::Role::{self, *};
use crate::Source;
use crate::names::{self, Name, has};

/// The columns that make an arm whole.
const WHOLE: [&[Role]; 3] = [&[Events, N], &[Mean, Sd, N], &[Events, NonEvents1]];
const TREATED: &str = "trt tx treat treated treatment exp experimental intervention int active \
    drug exposed vaccine";
const CONTROL: &str = "ctl ctrl con cont control controls placebo pbo plac sham comparator \
    comparison usual standard soc tau waitlist untreated unexposed reference";
const OVERALL: &str = "total all overall";
/// How many rows are searched for the name of a control arm.
const SAMPLED_ROWS: usize = 24;

/// Columns whose names are the same but for the quantity: `events_drug` and `n_drug`.
struct Arm {
    label: Vec<String>,
    columns: Vec<(Role, usize)>,
}

/// The arms that a table's columns describe.
pub(super) struct Arms {
    arms: Vec<Arm>,
    /// Whether each arm has a row of its own.
    in_rows: bool,
}

impl Arms {
    pub fn new(titles: &[String], names: &[Option<Name>], sample: Option<&Block>) -> Self {
        let (mut arms, mut places, mut repeats) = (Vec::new(), HashMap::new(), HashMap::new());
        let held = quantity::of_columns(titles, names, sample);
        for (column, (title, held)) in titles.iter().zip(held).enumerate() {
            let Some((quantities, label)) = held else { continue };
            // RevMan gives both arms the same names.
            let repeat = *repeats.entry(key(title)).and_modify(|n| *n += 1).or_insert(0);
            let place = *places.entry((label.clone(), repeat)).or_insert(arms.len());
            if place == arms.len() {
                arms.push(Arm { label, columns: Vec::new() });
            }
            arms[place].columns.extend(quantities.into_iter().map(|quantity| (quantity, column)));
        }
        let names_control = |block: &Block| {
            let of_row = |row| (0..titles.len()).map(move |column| block.cell(row, column));
            let mut cells = (0..block.len().min(SAMPLED_ROWS)).flat_map(of_row);
            cells.any(|cell| has("placebo control sham usualcare", &key(&cell.to_text())))
        };
        let in_rows = titles.iter().any(|title| has("arm treatment trt", &key(title)))
            || sample.is_some_and(names_control);
        Self { arms, in_rows }
    }

    /// Names the columns of two arms, where it is clear that one is compared with the other.
    pub fn pair(&self, titles: &[String], names: &mut [Option<Name>]) {
        // Only its name can say that `5.1 (2.0)` has an SD in it, and not an SE or a percentage.
        let is_clear = |arm: &&Arm| {
            let shared = arm.column(Sd).filter(|&column| arm.column(Mean) == Some(column));
            shared
                .is_none_or(|column| names::words(&titles[column]).iter().any(|word| word == "sd"))
        };
        for quantities in WHOLE {
            let pair = self.compared(quantities).filter(|pair| pair.iter().all(is_clear));
            let Some(pair) = pair else { continue };
            for (group, arm) in pair.into_iter().enumerate() {
                let roles: Vec<_> = arm.roles(quantities, group).collect();
                for shared in roles.chunk_by(|a, b| a.1 == b.1) {
                    let ((role, column), second) = (shared[0], shared.get(1).map(|next| next.0));
                    names[column] = Some(Name { second, ..role.into() });
                }
            }
        }
    }

    fn whole(&self, quantities: &[Role]) -> Vec<&Arm> {
        let is_whole = |arm: &&Arm| quantities.iter().all(|&role| arm.column(role).is_some());
        let mut whole: Vec<_> = self.arms.iter().filter(is_whole).collect();
        whole.retain(|arm| !arm.says(OVERALL));
        if whole.iter().filter(|arm| !arm.label.is_empty()).count() == 2 && whole.len() == 3 {
            whole.retain(|arm| !arm.label.is_empty());
        }
        whole
    }

    /// The treated arm and its control. Two other labels may be two outcomes, or two times.
    fn compared(&self, quantities: &[Role]) -> Option<[&Arm; 2]> {
        let [a, b] = self.whole(quantities)[..] else { return None };
        if a.label == b.label || a.label.is_empty() && b.label == ["1"] {
            let alike = self.arms.iter().filter(|arm| arm.label == a.label);
            return (alike.count() <= 2).then_some([a, b]);
        }
        let is_order = |[first, second]: &[&Arm; 2]| {
            !first.is_control()
                && (second.is_control()
                    || first.says(TREATED) && !second.says(TREATED) && !second.label.is_empty())
        };
        [[a, b], [b, a]].into_iter().find(is_order)
    }

    /// Why a source will not do, if it has some of a study's arms and not the rest.
    pub fn objection(&self, source: &Source, titles: &[String]) -> Option<Error> {
        let (lead, own) = source.columns[0];
        let quantities = match lead {
            Events | Events1 => WHOLE[0],
            Mean | Mean1 => WHOLE[1],
            _ => return None,
        };
        let is_left = |arm: &&Arm| {
            arm.columns.iter().all(|&(_, at)| source.columns.iter().all(|used| used.1 != at))
        };
        let is_single = lead == quantities[0];
        let is_rival = |arm: &&Arm| {
            arm.is_control()
                || arm.says(TREATED)
                || arm.column(lead).is_some() && arm.columns.len() > 1
        };
        let left = match is_single {
            true => self.arms.iter().filter(is_left).find(is_rival),
            false => self.whole(quantities).into_iter().find(is_left),
        };
        let cause = match left {
            Some(arm) => format!(
                "`{}` leaves out what may be another arm: {}",
                source.label(),
                listed(arm.columns.iter().map(|&(_, at)| titles[at].trim()))
            ),
            None if is_single && self.in_rows => {
                "each row seems to be one arm of a study, and a row must hold both".into()
            }
            None => return None,
        };
        let mut help = self.advice(quantities, titles);
        if is_single {
            let title = titles[own].trim();
            help += &format!("; to test one group alone, use --column \"{lead}={title}\"");
        }
        Some(Error::ambiguous(cause).help(help))
    }

    /// How to compare two whole arms that were not paired, if there are such.
    pub fn unpaired(&self, titles: &[String]) -> Option<String> {
        let quantities = WHOLE.into_iter().find(|quantities| self.whole(quantities).len() > 1)?;
        Some(self.advice(quantities, titles))
    }

    fn advice(&self, quantities: &[Role], titles: &[String]) -> String {
        let [first, second, ..] = self.whole(quantities)[..] else {
            let roles = (0..2).flat_map(|group| quantities.iter().map(move |&q| of_arm(q, group)));
            return format!("to compare two arms, give each row the columns {}", listed(roles));
        };
        let option = |(role, at): (Role, usize)| match titles
            .iter()
            .filter(|title| **title == titles[at])
            .count()
        {
            1 => format!(" -c \"{role}={}\"", titles[at].trim()),
            _ => format!(" -c {role}={}", at + 1),
        };
        let roles = first.roles(quantities, 0).chain(second.roles(quantities, 1));
        format!("to compare two arms, name them:{}", roles.map(option).collect::<String>())
    }
}

impl Arm {
    /// Its one column for a quantity.
    fn column(&self, quantity: Role) -> Option<usize> {
        let mut found = self.columns.iter().filter(|(role, _)| *role == quantity);
        found.next().filter(|_| found.next().is_none()).map(|&(_, column)| column)
    }

    fn roles(&self, quantities: &[Role], group: usize) -> impl Iterator<Item = (Role, usize)> {
        quantities.iter().filter_map(move |&q| Some((of_arm(q, group), self.column(q)?)))
    }

    fn says(&self, list: &str) -> bool {
        self.label.iter().any(|word| has(list, word))
    }

    fn is_control(&self) -> bool {
        self.says(CONTROL) || has(names::GROUPS[1], &self.label.concat())
    }
}
