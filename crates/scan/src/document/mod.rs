//! Takes the text out of files, folders and standard input.
//!
//! [`parcels`] reads bytes, which is quick and must be done in order. [`Parcel::open`] turns them
//! into text, which any thread can do. Long files come as several parcels, so memory stays small.

mod docx;
mod markup;
mod pdf;
mod pdf_limits;
mod records;
mod stream;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use repliq_core::{Error, ErrorCode, Result};

use stream::Pieces;

/// The most bytes in a PDF, docx, HTML or XML file, in the XML within a docx, and in one JSON line.
pub const MAX_DOCUMENT: usize = 256 << 20;

/// The files of a folder that are read.
const EXTENSIONS: &[&str] = &[
    "txt", "text", "md", "markdown", "rmd", "qmd", "tex", "html", "htm", "xhtml", "xml", "nxml",
    "docx", "pdf", "jsonl", "ndjson",
];

/// A folder's files are sorted this many at a time, so that memory does not grow with their number.
const SORTED_FILES: usize = 4096;

/// A document's text, or a piece of a long one.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Document {
    /// The path of its file, or `-` for standard input.
    pub file: String,
    /// Its line, if it is a record of a JSON Lines file.
    pub line: Option<u64>,
    /// How many characters of the document come before this piece.
    pub offset: usize,
    /// The text.
    pub text: String,
}

impl Document {
    /// Its file, and its line if it is a record.
    pub fn name(&self) -> String {
        match self.line {
            Some(line) => format!("{}, line {line}", self.file),
            None => self.file.clone(),
        }
    }
}

/// Bytes that have been read, and are still to be turned into text.
pub struct Parcel {
    file: String,
    content: Result<Content>,
}

enum Content {
    Text { offset: usize, text: String },
    Records { first_line: u64, bytes: Vec<u8> },
    Whole(fn(&[u8]) -> Result<String>, Vec<u8>),
}

impl Parcel {
    /// How many bytes it holds.
    pub fn size(&self) -> usize {
        match &self.content {
            Ok(Content::Text { text, .. }) => text.len(),
            Ok(Content::Records { bytes, .. } | Content::Whole(_, bytes)) => bytes.len(),
            Err(_) => 0,
        }
    }

    /// Its documents. `field` names the text in a JSON record. An error names its file.
    pub fn open(self, field: &str) -> Vec<Result<Document>> {
        let document =
            |line, offset, text| Document { file: self.file.clone(), line, offset, text };
        let named =
            |error: Error| Error { message: format!("{}: {}", self.file, error.message), ..error };
        match self.content {
            Ok(Content::Text { offset, text }) => vec![Ok(document(None, offset, text))],
            Ok(Content::Whole(extract, bytes)) => {
                vec![extract(&bytes).map(|text| document(None, 0, text)).map_err(named)]
            }
            Ok(Content::Records { first_line, bytes }) => records::texts(&bytes, first_line, field)
                .map(|(line, text)| text.map(|text| document(Some(line), 0, text)).map_err(named))
                .collect(),
            Err(error) => vec![Err(named(error))],
        }
    }
}

/// The contents of files and folders, in order; `-` is standard input.
pub fn parcels(paths: &[PathBuf]) -> impl Iterator<Item = Parcel> + Send + '_ {
    paths.iter().flat_map(|path| files(path)).flat_map(|(path, found)| {
        let file = path.to_string_lossy().into_owned();
        let contents = found
            .and_then(|()| contents(&path))
            .unwrap_or_else(|error| Box::new([Err(error)].into_iter()));
        contents.map(move |content| Parcel { file: file.clone(), content })
    })
}

type Items<T> = Box<dyn Iterator<Item = T> + Send>;

/// The path itself, or the documents under it if it is a folder.
fn files(path: &Path) -> Items<(PathBuf, Result<()>)> {
    if !path.is_dir() {
        return Box::new([(path.to_owned(), Ok(()))].into_iter());
    }
    // Word keeps a lock file such as `~$paper.docx` beside an open document.
    let shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with(['.', '~'])
    };
    let root = path.to_owned();
    let mut found = walkdir::WalkDir::new(path)
        .into_iter()
        .filter_entry(shown)
        .filter_map(move |entry| match entry {
            Ok(entry) => {
                let is_file = entry.file_type().is_file()
                    || (entry.path_is_symlink() && !entry.path().is_dir());
                (is_file && has_extension(entry.path(), EXTENSIONS))
                    .then(|| (entry.into_path(), Ok(())))
            }
            Err(cause) => {
                Some((cause.path().unwrap_or(&root).to_owned(), Err(unreadable(cause.into()))))
            }
        })
        .peekable();
    if found.peek().is_none() {
        let error = Error::incomplete("the folder holds no document").help(format!(
            "name the files, or end their names in one of: {}",
            EXTENSIONS.join(", ")
        ));
        return Box::new([(path.to_owned(), Err(error))].into_iter());
    }
    let batches = std::iter::from_fn(move || {
        let mut batch: Vec<_> = found.by_ref().take(SORTED_FILES).collect();
        batch.sort_by(|a, b| a.0.cmp(&b.0));
        (!batch.is_empty()).then_some(batch)
    });
    Box::new(batches.flatten())
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

fn contents(path: &Path) -> Result<Items<Result<Content>>> {
    let source: Box<dyn Read + Send> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(unreadable)?)
    };
    let pieces = Pieces::new(source)?;
    let start = pieces.start().trim_ascii_start();
    let opens = |tags: &[&str]| {
        tags.iter().any(|tag| {
            start.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes()))
        })
    };
    let is_prose = has_extension(path, &["md", "markdown", "rmd", "qmd", "tex"]);
    let extract: fn(&[u8]) -> Result<String> = if opens(&["%PDF-"]) || has_extension(path, &["pdf"])
    {
        pdf::text
    } else if opens(&["PK\x03\x04"]) || has_extension(path, &["docx"]) {
        docx::text
    } else if has_extension(path, &["html", "htm", "xhtml", "xml", "nxml"])
        || (!is_prose
            && opens(&["<?xml", "<!doctype", "<html", "<article", "<body", "<div", "<p>"]))
    {
        |bytes| Ok(markup::text(&decode(bytes)))
    } else if opens(&["{\\rtf"]) || start.contains(&0) {
        return Err(Error::unreadable("the file is in no format that can be scanned")
            .help("save it as plain text, Markdown, HTML, JATS XML, docx, PDF or JSON Lines"));
    } else if has_extension(path, &["jsonl", "ndjson"]) || opens(&["{\""]) {
        return Ok(Box::new(pieces.records()));
    } else {
        return Ok(Box::new(pieces.prose()));
    };
    Ok(Box::new([pieces.whole().map(|bytes| Content::Whole(extract, bytes))].into_iter()))
}

/// UTF-8, or else the Windows-1252 that Word's "plain text" is in.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf8 = encoding_rs::UTF_8.decode_without_bom_handling_and_without_replacement(bytes);
    utf8.unwrap_or_else(|| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0)
}

/// The sign that a character of the Symbol font shows. Word and PDF writers store its code, not the sign.
fn from_symbol_font(c: char) -> char {
    match c {
        '\u{f02d}' => '−',
        '\u{f062}' => 'β',
        '\u{f063}' => 'χ',
        '\u{f068}' => 'η',
        '\u{f072}' => 'ρ',
        '\u{f0a3}' => '≤',
        '\u{f0b1}' => '±',
        '\u{f0b3}' => '≥',
        '\u{f0b4}' => '×',
        '\u{f0d7}' => '·',
        '\u{f020}'..='\u{f03e}' => char::from(c as u8),
        _ => c,
    }
}

fn unreadable(cause: io::Error) -> Error {
    Error::new(ErrorCode::Io, format!("cannot be read: {cause}"))
}

fn too_large(what: &str, most: usize) -> Error {
    Error::too_large(format!("{what} is larger than {} MB", most >> 20))
        .help("split it, or save it as plain text, which may be of any size")
}
