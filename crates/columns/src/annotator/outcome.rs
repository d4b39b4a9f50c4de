//! What became of one row, and how its status says so.

use std::borrow::Cow;

use repliq_core::evidence::Bound;
use repliq_core::{Error, ErrorCode};

use crate::strength::Strength;

pub(super) enum Outcome {
    NotData,
    /// It adds up other rows.
    Total,
    Missing,
    Refused(Error),
    /// With what went wrong, if some answers could not be given.
    Answered(Strength, Option<Error>),
}

impl Outcome {
    pub fn status(&self) -> Cow<'static, str> {
        match self {
            Self::NotData => "".into(),
            Self::Total => "total".into(),
            Self::Missing => "missing".into(),
            Self::Refused(error) => format!("{}: {}", code(error), error.message).into(),
            Self::Answered(strength, shortfall) => {
                let word = match strength.bound {
                    None => "ok",
                    Some(Bound::AtLeast) => "at_least",
                    Some(Bound::AtMost) => "at_most",
                };
                match (shortfall, strength.remark) {
                    (Some(error), _) if word == "ok" => {
                        format!("partial: {}", error.message).into()
                    }
                    (Some(error), _) => format!("{word}: {}", error.message).into(),
                    (None, Some(remark)) => format!("{word}: {remark}").into(),
                    (None, None) => word.into(),
                }
            }
        }
    }
}

fn code(error: &Error) -> &'static str {
    match error.code {
        ErrorCode::Ambiguous => "ambiguous",
        ErrorCode::Impossible => "impossible",
        ErrorCode::Incomplete => "incomplete",
        ErrorCode::TooLarge => "too_large",
        ErrorCode::Unreadable | ErrorCode::Io => "unreadable",
    }
}
