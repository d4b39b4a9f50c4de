//! What a request is about.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::computed::Computed;
use crate::reported::Effect;
use crate::{AsResult, Error, Reported, Result, Source, typed};

/// One input of a request. In JSON it is a string, or an object with the variant's fields.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "an input is neither text nor a file")]
pub enum Input {
    /// A result as it was printed, or the whole text of a table or a document.
    Text(String),
    /// A measurement.
    Number(f64),
    /// A string from Python or R, which may be a text or the name of its file.
    TextOrPath {
        /// It is a name if there is such a file, or if it ends as one does.
        text_or_path: String,
        /// What to call it if it is a text.
        #[serde(default)]
        name: Option<String>,
    },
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
    /// A file of text in memory, or a printed result with a name.
    TextFile {
        /// What to call it.
        name: String,
        /// Its content.
        text: String,
    },
    /// An earlier answer, whose result is to be read again.
    Answered {
        /// Its field of that name.
        read: Map<String, Value>,
    },
    /// A result in numbers, by their names: `estimate`, `se`, `lower`, `upper`, `level`, `r`, `z`, `t`,
    /// `chi_square`, `f`, `df`, `df2`, `p`, `n` and `null`; with any `measure`, `label` and `one_sided`.
    Numbers(Map<String, Value>),
}

impl AsResult for &Input {
    fn to_reported(&self) -> Result<Reported> {
        self.reported()
    }

    fn text_len(&self) -> usize {
        if let Input::Text(text) = self { text.len() } else { 0 }
    }

    fn label(&self) -> Option<String> {
        match self {
            Input::TextFile { name, .. } => Some(name.clone()),
            Input::Numbers(fields) => Some(fields.get("label")?.as_str()?.into()),
            _ => None,
        }
    }
}

impl Input {
    /// What an answer calls an input that has no name.
    pub(super) const UNNAMED: &str = "text";
    /// These end a file's name even if it has spaces.
    const EXTENSIONS: &str =
        "txt md html htm xml docx pdf jsonl csv tsv xlsx xls ods parquet gz toml";
    /// The most that is read of a text that has to be held whole.
    const MOST_BYTES: u64 = 256 << 20;

    /// It as text or as a file, if it could be either.
    pub(super) fn settled(self) -> Self {
        let Self::TextOrPath { text_or_path: given, name } = self else { return self };
        let path = Path::new(&given);
        let extension = path.extension().and_then(|end| end.to_str()).unwrap_or_default();
        let is_word = !given.contains(char::is_whitespace);
        let is_usual =
            Self::EXTENSIONS.split(' ').any(|usual| usual.eq_ignore_ascii_case(extension));
        let looks_like_one = is_word && extension.starts_with(char::is_alphabetic)
            || is_usual && !given.contains(['\n', '=', '<', '>']);
        if looks_like_one || path.exists() {
            Self::Path { path: given.into() }
        } else if let Some(name) = name {
            Self::TextFile { name, text: given }
        } else {
            Self::Text(given)
        }
    }

    pub(super) fn numbers(&self) -> Result<Vec<f64>> {
        match self {
            Self::Number(number) => Ok(vec![*number]),
            Self::Text(text) => typed::numbers(text),
            _ => Err(Error::unreadable("this is not a measurement").help("give a number")),
        }
    }

    pub(super) fn text(&self) -> Result<String> {
        Ok(repliq_sheets::text_of(&self.source()?.bytes_within(Self::MOST_BYTES)?).into_owned())
    }

    pub(super) fn reported(&self) -> Result<Reported> {
        match self {
            Self::Text(text) | Self::TextFile { text, .. } => crate::parse(text),
            Self::Numbers(fields) => Computed(fields).reported(),
            Self::Answered { read } => {
                let field = |name| read.get(name).unwrap_or(&Value::Null);
                let mut reported = crate::parse(field("description").as_str().unwrap_or_default())?;
                if let Some(Effect::TwoCounts(_, _, contrast)) = &mut reported.effect {
                    *contrast =
                        Some(typed::contrast(field("measure").as_str().unwrap_or_default())?);
                }
                Ok(reported)
            }
            _ => Err(Error::unreadable("this is not a result")
                .help("give it as it was printed: \"HR 0.80 (95% CI 0.65 to 0.98)\"")),
        }
    }

    /// The value that it was tested against, if it says.
    pub(super) fn null(&self) -> Result<Option<f64>> {
        let (Self::Numbers(fields) | Self::Answered { read: fields }) = self else {
            return Ok(None);
        };
        Ok(Computed(fields).number("null")?.map(|null| null.value))
    }

    /// What an answer calls it.
    pub(super) fn name(&self) -> String {
        match self {
            Self::Path { path } => path.to_string_lossy().into_owned(),
            Self::File { name, .. } | Self::TextFile { name, .. } => name.clone(),
            _ => Self::UNNAMED.into(),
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
            Self::Path { path } => Source::open(path),
            Self::File { bytes, .. } => Ok(Source::bytes(bytes.as_slice())),
            _ => Err(Error::unreadable("this is neither a text nor a file").help("name a file")),
        }
    }
}
