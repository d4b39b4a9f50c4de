//! Remarks that travel with an answer.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Serialize;

/// Something that was assumed or noticed on the way to an answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Note {
    /// A stable name for programs, such as `p_disagrees`.
    pub code: &'static str,
    /// The remark, in whole sentences.
    pub message: Cow<'static, str>,
}

impl Note {
    /// A note with its stable code and its sentences.
    pub fn new(code: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self { code, message: message.into() }
    }
}
