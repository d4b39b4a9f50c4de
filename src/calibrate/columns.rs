//! Which columns of a table hold a pair, and what one row of them says.

use std::f64::consts::{LN_2, LN_10};

use repliq_core::calibrate::ColumnsUsed;
use repliq_core::reported::{PValue, Relation};
use repliq_core::{Error, Result};
use repliq_math::normal;
use repliq_sheets::{Row, Table, key};

const ESTIMATE: &[&str] = &["estimate", "est", "effect", "effect size", "es", "beta", "yi"];
const SE: &[&str] = &["se", "std error", "standard error", "stderr", "sei"];
const Z: &[&str] = &["z", "z value", "z score", "z stat"];
const P: &[&str] = &["p", "p value", "pval"];
const N: &[&str] = &["n", "sample size"];
const RELATIVE_SIZE: &[&str] = &["relative size", "c"];
const SAME_SIGN: &[&str] = &["same sign", "same direction", "sign agreement", "sign agrees"];
const CLUSTER: &[&str] = &["cluster", "cluster id", "paper", "review"];
const ID: &[&str] = &["id"];
const GROUP: &[&str] = &["group", "dataset", "project"];

/// What may stand before or after a quantity's name to say whose it is.
const ORIGINAL: &[&str] = &["original", "orig", "", "o", "1"];
const REPEAT: &[&str] = &["rep", "replication", "repeat", "r", "2"];

const FORMS: &str = "name the columns estimate, se, rep_estimate and rep_se; or z and rep_z; or p, \
                     rep_p and same_sign";

/// Where one study's z comes from.
#[derive(Clone, Copy)]
enum Deviate {
    Estimate {
        estimate: usize,
        se: usize,
    },
    Z(usize),
    /// A two-sided P, with an estimate for its sign if there is one.
    P {
        p: usize,
        estimate: Option<usize>,
    },
}

#[derive(Clone, Copy)]
enum Size {
    Given(usize),
    StandardErrors([usize; 2]),
    SampleSizes([usize; 2]),
    Same,
}

pub(super) struct Columns<'a> {
    header: &'a [String],
    original: Deviate,
    repeat: Deviate,
    same_sign: Option<usize>,
    size: Size,
    cluster: Option<usize>,
    group: Option<usize>,
}

/// Every header that [`Columns::find`] looks for.
pub(super) fn known_names() -> Vec<String> {
    let of_a_study =
        [ESTIMATE, SE, Z, P, N].map(|names| [whose(names, ORIGINAL), whose(names, REPEAT)]);
    let of_a_pair = [RELATIVE_SIZE, SAME_SIGN, CLUSTER, ID, GROUP].concat();
    of_a_study.into_iter().flatten().flatten().chain(of_a_pair.into_iter().map(key)).collect()
}

fn whose(names: &[&str], marks: &[&str]) -> Vec<String> {
    let marked = |name| {
        marks.iter().flat_map(move |mark| [format!("{mark} {name}"), format!("{name} {mark}")])
    };
    // n1 and n2 are more often the two arms of one study.
    let of_a_study = |name: &String| !["n 1", "n 2"].contains(&name.as_str());
    names.iter().flat_map(marked).filter(of_a_study).map(|name| name.trim().to_owned()).collect()
}

fn column(table: &Table, names: &[&str], marks: &[&str]) -> Result<Option<usize>> {
    table.column(&whose(names, marks).iter().map(String::as_str).collect::<Vec<_>>())
}

/// A column that the user has named.
fn named(table: &Table, name: &str, field: &'static str) -> Result<Option<usize>> {
    let missing = || {
        Error::incomplete(format!("there is no column `{name}`"))
            .help(format!("choose from: {}", table.header().join(", ")))
            .field(field)
    };
    table.column(&[name])?.ok_or_else(missing).map(Some)
}

impl<'a> Columns<'a> {
    pub(super) fn find(table: &'a Table, cluster: Option<&str>, by: Option<&str>) -> Result<Self> {
        let original = Deviate::find(table, ORIGINAL, "original")?;
        let repeat = Deviate::find(table, REPEAT, "repeat")?;
        let same_sign = table.column(SAME_SIGN)?;
        if same_sign.is_none() && !(original.is_signed() && repeat.is_signed()) {
            return Err(Error::incomplete(
                "P values do not say whether the repeat points the same way",
            )
            .help("add a column same_sign that holds yes or no"));
        }
        let cluster = match cluster {
            Some(name) => named(table, name, "cluster")?,
            None => table.column(&[CLUSTER, ID].concat())?,
        };
        let group = by.map_or_else(|| table.column(GROUP), |name| named(table, name, "by"))?;
        let size = Size::find(table)?;
        Ok(Self { header: table.header(), original, repeat, same_sign, size, cluster, group })
    }

    pub(super) fn used(&self) -> ColumnsUsed {
        let name = |column: usize| self.header[column].trim().to_owned();
        let names = |columns: Vec<usize>| columns.into_iter().map(name).collect();
        ColumnsUsed {
            original: names(self.original.columns()),
            repeat: names(self.repeat.columns()),
            same_sign: self.same_sign.map(name),
            relative_size: names(self.size.columns()),
            cluster: self.cluster.map(name),
            group: self.group.map(name),
        }
    }

    /// The original's z, the repeat's z and the relative size.
    pub(super) fn numbers(&self, row: Row) -> Result<[f64; 3]> {
        let (z, repeat_z) = (self.deviate(row, self.original)?, self.deviate(row, self.repeat)?);
        let size = match self.size {
            Size::Given(column) => self.positive(row, column)?,
            Size::StandardErrors([se, repeat_se]) => {
                (self.positive(row, se)? / self.positive(row, repeat_se)?).powi(2)
            }
            Size::SampleSizes([n, repeat_n]) => {
                self.positive(row, repeat_n)? / self.positive(row, n)?
            }
            Size::Same => 1.0,
        };
        let Some(column) = self.same_sign else { return Ok([z, repeat_z, size]) };
        let same = match row.text(column).unwrap_or_default().to_lowercase().as_str() {
            "yes" | "y" | "true" | "t" | "same" | "1" | "+1" | "1.0" => true,
            "no" | "n" | "false" | "f" | "opposite" | "0" | "-1" | "0.0" => false,
            _ => return Err(self.refusal(row, column, "it must be yes or no")),
        };
        // Positive numbers may have been stripped of their signs, but a minus sign means what it says.
        let signed = self.original.is_signed() && self.repeat.is_signed();
        if signed && z.min(repeat_z) < 0.0 && z * repeat_z != 0.0 && same != (z * repeat_z > 0.0) {
            return Err(self.refusal(
                row,
                column,
                "it disagrees with the signs of the two results",
            ));
        }
        // A P value rounded to 1 still has the direction that was given for it.
        let strength = repeat_z.abs().max(f64::MIN_POSITIVE);
        Ok([z.abs(), if same { strength } else { -strength }, size])
    }

    /// The row's cluster. In a column `id`, a name such as `smith2010#2` counts up to the `#`.
    pub(super) fn cluster(&self, row: Row) -> Option<String> {
        let (column, text) = (self.cluster?, row.text(self.cluster?)?);
        let numbered = text.rsplit_once('#').filter(|(stem, _)| !stem.is_empty());
        let stem = numbered.filter(|_| ID.contains(&key(&self.header[column]).as_str()));
        Some(stem.map_or(&*text, |(stem, _)| stem).to_owned())
    }

    /// The row's group, if the table has groups.
    pub(super) fn group(&self, row: Row) -> Option<String> {
        self.group.map(|column| row.text(column).unwrap_or("(none)".into()).into_owned())
    }

    fn deviate(&self, row: Row, deviate: Deviate) -> Result<f64> {
        match deviate {
            Deviate::Estimate { estimate, se } => {
                Ok(self.number(row, estimate)? / self.positive(row, se)?)
            }
            Deviate::Z(column) => self.number(row, column),
            Deviate::P { p, estimate } => {
                let sign = estimate.map_or(Ok(1.0), |column| self.number(row, column))?;
                Ok(normal::quantile_from_ln(self.ln_p(row, p)? - LN_2).copysign(sign))
            }
        }
    }

    /// The logarithm of a P value, which may be too small for a float.
    fn ln_p(&self, row: Row, column: usize) -> Result<f64> {
        let printed = || repliq_grammar::parse_p(&row.text(column)?).ok();
        let PValue { mantissa, exponent, relation } = match self.number(row, column) {
            Ok(p) if p >= f64::MIN_POSITIVE => p.into(),
            plain => printed().map_or_else(|| plain.map(PValue::from), Ok)?,
        };
        if relation != Relation::Equal || mantissa.value == 0.0 {
            return Err(self.refusal(row, column, "it is only a bound on the P value"));
        }
        let ln_p = mantissa.value.ln() + f64::from(exponent) * LN_10;
        if ln_p <= 0.0 {
            Ok(ln_p)
        } else {
            Err(self.refusal(row, column, "a P value must lie between 0 and 1"))
        }
    }

    fn number(&self, row: Row, column: usize) -> Result<f64> {
        row.number(column)?.ok_or_else(|| self.refusal(row, column, "it is missing"))
    }

    fn positive(&self, row: Row, column: usize) -> Result<f64> {
        let number = self.number(row, column)?;
        if number > 0.0 { Ok(number) } else { Err(self.refusal(row, column, "it must be above 0")) }
    }

    fn refusal(&self, row: Row, column: usize, cause: &str) -> Error {
        let (line, name) = (row.line(), self.header[column].trim());
        Error::impossible(format!("line {line}, column `{name}`: {cause}"))
    }
}

impl Deviate {
    fn find(table: &Table, marks: &[&str], study: &str) -> Result<Self> {
        let find = |names| column(table, names, marks);
        match (find(ESTIMATE)?, find(SE)?, find(Z)?, find(P)?) {
            (Some(estimate), Some(se), ..) => Ok(Self::Estimate { estimate, se }),
            (_, _, Some(z), _) => Ok(Self::Z(z)),
            (estimate, _, _, Some(p)) => Ok(Self::P { p, estimate }),
            _ => {
                Err(Error::incomplete(format!("no columns give the {study}'s result")).help(FORMS))
            }
        }
    }

    fn is_signed(self) -> bool {
        !matches!(self, Self::P { estimate: None, .. })
    }

    fn columns(self) -> Vec<usize> {
        match self {
            Self::Estimate { estimate, se } => vec![estimate, se],
            Self::Z(z) => vec![z],
            Self::P { p, estimate } => [p].into_iter().chain(estimate).collect(),
        }
    }
}

impl Size {
    fn find(table: &Table) -> Result<Self> {
        let both = |names| -> Result<_> {
            let columns = column(table, names, ORIGINAL)?.zip(column(table, names, REPEAT)?);
            Ok(columns.map(<[usize; 2]>::from))
        };
        let given = table.column(RELATIVE_SIZE)?.map(Self::Given);
        let derived = both(SE)?.map(Self::StandardErrors).or(both(N)?.map(Self::SampleSizes));
        Ok(given.or(derived).unwrap_or(Self::Same))
    }

    fn columns(self) -> Vec<usize> {
        match self {
            Self::Given(column) => vec![column],
            Self::StandardErrors(columns) | Self::SampleSizes(columns) => columns.into(),
            Self::Same => Vec::new(),
        }
    }
}
