//! The one error type.

use std::fmt;

use serde::Serialize;

use crate::reported::Span;

/// The result of anything that can refuse its input.
pub type Result<T> = std::result::Result<T, Error>;

/// Why input was refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    /// It is in no form that repliq reads.
    Unreadable,
    /// It could mean more than one thing.
    Ambiguous,
    /// No study could have produced it, or it is outside an option's range.
    Impossible,
    /// It lacks something that the question needs.
    Incomplete,
    /// It is past a stated limit.
    TooLarge,
    /// A file could not be opened, read or written.
    Io,
}

/// A refusal: its cause, where it lies, and a form that would work.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Error {
    /// The kind of fault.
    pub code: ErrorCode,
    /// The cause, in lower case and without a full stop.
    pub message: String,
    /// A form that works.
    pub help: Option<String>,
    /// The option at fault, by its name in the library.
    pub field: Option<&'static str>,
    /// The place at fault in the text that was read.
    pub span: Option<Span>,
}

impl Error {
    /// A refusal with its cause.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), help: None, field: None, span: None }
    }

    /// An [`ErrorCode::Unreadable`] refusal.
    pub fn unreadable(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Unreadable, message)
    }

    /// An [`ErrorCode::Ambiguous`] refusal.
    pub fn ambiguous(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Ambiguous, message)
    }

    /// An [`ErrorCode::Impossible`] refusal.
    pub fn impossible(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Impossible, message)
    }

    /// An [`ErrorCode::Incomplete`] refusal.
    pub fn incomplete(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Incomplete, message)
    }

    /// An [`ErrorCode::TooLarge`] refusal.
    pub fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::TooLarge, message)
    }

    /// Adds a form that works.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Names the option at fault.
    #[must_use]
    pub fn field(self, field: &'static str) -> Self {
        Self { field: Some(field), ..self }
    }

    /// Points at the place at fault.
    #[must_use]
    pub fn at(self, span: impl Into<Option<Span>>) -> Self {
        Self { span: span.into(), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Error {}
