//! What a request is about.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Computed;
use crate::{Error, Reported, Result, Source};

/// One input of a request. In JSON it is a string, or an object with the variant's fields.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "an input is neither text nor a file")]
pub enum Input {
    /// A result as it was printed, or the whole text of a table or a document.
    Text(String),
    /// A file on disk.
    Path {
        /// Where it is.
        path: PathBuf,
    },
    /// A file in memory.
    File {
        /// What to call it.
        name: String,
        /// Its content.
        bytes: Vec<u8>,
    },
    /// A file of text in memory.
    TextFile {
        /// What to call it.
        name: String,
        /// Its content.
        text: String,
    },
    /// The fields of a [`Computed`] result.
    Numbers(Map<String, Value>),
}

impl Input {
    pub(super) fn reported(&self) -> Result<Reported> {
        match self {
            Self::Text(text) => crate::parse(text),
            Self::Numbers(fields) => Computed::deserialize(fields)
                .map_err(|cause| {
                    Error::unreadable(format!("the numbers are not a result: {cause}"))
                        .help("give finite numbers, such as an estimate with its se")
                })?
                .reported(),
            _ => Err(Error::unreadable("this is not a result")
                .help("give it as it was printed: \"HR 0.80 (95% CI 0.65 to 0.98)\"")),
        }
    }

    /// What an answer calls it.
    pub(super) fn name(&self) -> String {
        match self {
            Self::Text(_) | Self::Numbers(_) => "text".into(),
            Self::Path { path } => path.to_string_lossy().into_owned(),
            Self::File { name, .. } | Self::TextFile { name, .. } => name.clone(),
        }
    }

    pub(super) fn path(&self) -> Result<&Path> {
        match self {
            Self::Path { path } => Ok(path),
            _ => Err(Error::unreadable("this is not the name of a file")
                .help("give one, such as results.csv")),
        }
    }

    pub(super) fn source(&self) -> Result<Source> {
        match self {
            Self::Text(text) | Self::TextFile { text, .. } => Ok(Source::bytes(text.as_str())),
            Self::Numbers(_) => {
                Err(Error::unreadable("these numbers are not a table").help("name a file"))
            }
            Self::Path { path } => Source::open(path),
            Self::File { bytes, .. } => Ok(Source::bytes(bytes.as_slice())),
        }
    }
}
