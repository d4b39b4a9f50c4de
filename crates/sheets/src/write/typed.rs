//! Gives types to the cells of delimited text, for formats that tell numbers from text.
//!
//! A column that is not read for results may hold labels, among which `1.10` is not `1.1`. So it has
//! just one way to write each number, and a cell that is written in another stays text.

use crate::{Block, Cell, Decimal, Layout};

/// A spreadsheet keeps a whole number with this many digits, and a float never needs more than 17.
const WHOLE_DIGITS: usize = 15;
const FLOAT_DIGITS: usize = 17;

/// The last word of a name for labels.
const LABELS: [&str; 9] =
    ["id", "code", "key", "label", "no", "item", "section", "version", "study"];

#[derive(Clone, Copy)]
enum Kind {
    Text,
    /// Quantities, however they are written.
    Results,
    /// Numbers that are filled up with zeros to this many decimals, and no further.
    Padded(usize),
}

pub(super) struct Typing {
    kinds: Vec<Kind>,
    decimal: Decimal,
}

impl Typing {
    /// The first rows decide for each column, apart from those that are `read` for results.
    pub fn new(layout: &Layout, sample: Option<&Block>, read: &[usize]) -> Self {
        let decimal = layout.decimal;
        let kind = |(column, name): (usize, &String)| {
            let Some(block) = sample.filter(|_| layout.text.is_some()) else { return Kind::Text };
            let cells = (0..block.len()).map(|row| block.cell(row, column));
            let cells: Vec<_> = cells.filter(|cell| !cell.is_missing()).collect();
            let numbers: Vec<_> = cells.iter().filter_map(|&c| Numeral::of(c, decimal)).collect();
            match read.contains(&column) {
                _ if 2 * numbers.len() < cells.len() => Kind::Text,
                true if numbers.iter().all(|number| Kind::Results.takes(number)) => Kind::Results,
                _ => Kind::of(&numbers, name),
            }
        };
        Self { kinds: layout.header.iter().enumerate().map(kind).collect(), decimal }
    }

    /// How many decimals each column's numbers are filled up to.
    pub fn paddings(&self) -> impl Iterator<Item = usize> {
        self.kinds.iter().map(|kind| if let Kind::Padded(decimals) = kind { *decimals } else { 0 })
    }

    /// A row's own cells.
    pub fn cells<'a>(&self, block: &'a Block, row: usize) -> impl Iterator<Item = Cell<'a>> {
        self.kinds.iter().enumerate().map(move |(column, &kind)| {
            match (kind, block.kept_cell(row, column)) {
                (Kind::Text, cell) => cell,
                (_, cell) if cell.is_blank() => Cell::Empty,
                (_, cell) => Numeral::of(cell, self.decimal)
                    .filter(|numeral| kind.takes(numeral))
                    .map_or(cell, |numeral| Cell::Number(numeral.value)),
            }
        })
    }
}

impl Kind {
    fn of(numbers: &[Numeral], name: &str) -> Self {
        let fixed = numbers.iter().filter(|number| !number.is_scientific);
        let least = fixed.clone().map(|number| number.decimals).min().unwrap_or(0);
        let kind =
            Self::Padded(if fixed.clone().any(|number| number.is_padded) { least } else { 0 });
        let is_label = names_labels(name) && fixed.clone().any(|number| number.decimals > 0);
        if !is_label && numbers.iter().all(|number| kind.takes(number)) { kind } else { Self::Text }
    }

    fn takes(self, number: &Numeral) -> bool {
        match self {
            Self::Text => false,
            Self::Results => !number.is_code || number.decimals > 0 || number.is_scientific,
            Self::Padded(least) => {
                number.is_scientific
                    || !number.is_code
                        && (number.decimals == least
                            || number.decimals > least && !number.is_padded)
            }
        }
    }
}

/// A number and how it is written.
struct Numeral {
    value: f64,
    decimals: usize,
    /// Whether its decimals end in a zero.
    is_padded: bool,
    /// Whether it has an exponent with a sign, as only a quantity does: `2310009E13` is a gene.
    is_scientific: bool,
    /// Whether it has something else that a number would lose, as `007` and `+44` do.
    is_code: bool,
}

impl Numeral {
    /// `None` for what is no number, and for one that a float cannot hold, as `1e-400`.
    fn of(cell: Cell<'_>, decimal: Decimal) -> Option<Self> {
        let Cell::Text(text) = cell else { return None };
        let (value, text) = (decimal.plain(cell), text.trimmed());
        let mut parts = text.splitn(2, |byte| byte.eq_ignore_ascii_case(&b'e'));
        let (digits, exponent) = (parts.next()?, parts.next());
        let is_zero = value == 0.0 && !digits.iter().any(|byte| (b'1'..=b'9').contains(byte));
        let digits = digits.strip_prefix(b"-").unwrap_or(digits);
        let mark = digits.iter().position(|byte| b".,".contains(byte));
        let decimals = mark.map_or(0, |mark| digits.len() - mark - 1);
        let figures = digits.iter().filter(|b| b.is_ascii_digit()).skip_while(|&&b| b == b'0');
        (value.is_normal() || is_zero).then(|| Self {
            value,
            decimals,
            is_padded: decimals > 0 && digits.ends_with(b"0"),
            is_scientific: matches!(exponent, Some([b'+' | b'-', ..])),
            is_code: exponent.is_some()
                || matches!(digits, [b'0', b'0'..=b'9', ..] | [b'+', ..] | [.., b'.' | b','])
                || figures.count() > if mark.is_some() { FLOAT_DIGITS } else { WHOLE_DIGITS },
        })
    }
}

fn names_labels(name: &str) -> bool {
    let last = name.split(|c: char| !c.is_alphanumeric()).rfind(|word| !word.is_empty());
    last.is_some_and(|last| {
        LABELS.iter().any(|label| last.eq_ignore_ascii_case(label))
            || last.ends_with("ID")
            || last.ends_with("Id")
    })
}
