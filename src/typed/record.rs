//! Choosing a track record by its name or its file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use repliq_core::track::TrackRecord;
use repliq_core::{Error, ErrorCode, Result};

/// Hundreds of times the size of a record. What lies beyond it is not read.
const MOST_BYTES: u64 = 1 << 20;

/// The shipped track record of this name, or else the one that `repliq calibrate --fit` saved in
/// this file. The text of such a file also serves.
///
/// ```
/// let track = Some(repliq::typed::track("trials")?);
/// let answer = repliq::assess("P = 0.01", &repliq::AssessOptions { track, ..Default::default() })?;
/// assert_eq!(answer.track_record.pairs, 1444);
/// # Ok::<(), repliq::Error>(())
/// ```
pub fn track(name_or_file: &str) -> Result<Arc<TrackRecord>> {
    let record = match name_or_file.trim() {
        json if json.starts_with('{') && json.ends_with('}') => TrackRecord::from_json(json),
        name => TrackRecord::named(name).cloned().map_or_else(|| open(name_or_file), Ok),
    };
    record.map(Arc::new).map_err(|error| error.field("track"))
}

fn open(file: &str) -> Result<TrackRecord> {
    let text = text_of(file.as_ref()).map_err(|cause| {
        let names =
            TrackRecord::shipped().map(|record| record.summary().name.as_str()).join(" or ");
        let cause = match cause.kind() {
            io::ErrorKind::NotFound => format!("no track record or file is called {file}"),
            _ => format!("cannot read {file}: {cause}"),
        };
        Error::new(ErrorCode::Io, cause)
            .help(format!("use {names}, or a file made by repliq calibrate --fit"))
    })?;
    TrackRecord::from_json(&text)
}

/// The start of a file that may be a record, as text.
pub(crate) fn text_of(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
