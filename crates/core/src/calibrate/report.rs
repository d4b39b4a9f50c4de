//! The answer to "how well would each model have forecast these pairs?".

use schemars::JsonSchema;
use serde::Serialize;

use super::Scorecard;
use crate::track::Fit;
use crate::{Alpha, Note};

/// Every model's scores on a set of pairs.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Calibration {
    /// How each table was read.
    pub read: Vec<TableRead>,
    /// The two-sided level at which a repeat counts as significant.
    pub alpha: Alpha,
    /// The name of the track record whose scores the text sets beside Llewelyn's.
    pub track: String,
    /// The scores on all the pairs.
    #[serde(flatten)]
    pub overall: Scorecard,
    /// The scores within each group, if there are two or more, in the order that they first appear.
    pub groups: Vec<Group>,
    /// The track record that was fitted, if one was asked for. It is scored as `fit_held_out`.
    pub fit: Option<Fit>,
    /// What was assumed or noticed.
    pub notes: Vec<Note>,
}

/// The scores within one group.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "CalibrationGroup")]
pub struct Group {
    /// The group's name.
    pub name: String,
    /// Its scores. Their `constant` is the group's own observed rate.
    #[serde(flatten)]
    pub scores: Scorecard,
}

/// How one table was read.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct TableRead {
    /// The file's name.
    pub file: String,
    /// The number of pairs taken from it.
    pub pairs: usize,
    /// The columns that they came from.
    pub columns: ColumnsUsed,
    /// The rows that gave no pair.
    pub left_out: Vec<LeftOut>,
}

/// A row that gave no pair.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct LeftOut {
    /// Its line in the file, or its row in the sheet, counted from 1.
    pub line: u64,
    /// Why.
    pub reason: String,
}

/// The headers of the columns that gave each part of a pair.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct ColumnsUsed {
    /// The original's z.
    pub original: Vec<String>,
    /// The repeat's z.
    pub repeat: Vec<String>,
    /// Whether the two point the same way. With none, their own signs say.
    pub same_sign: Option<String>,
    /// The relative size. With none, each repeat is taken to be as large as its original.
    pub relative_size: Vec<String>,
    /// The cluster. With none, each pair is its own.
    pub cluster: Option<String>,
    /// The group. With none, the file is one.
    pub group: Option<String>,
}
