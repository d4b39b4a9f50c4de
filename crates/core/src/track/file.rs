//! A track record as a versioned JSON file.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{Edges, Parameters, Summary, TrackRecord};
use crate::{Error, Result};

const FORMAT: &str = "repliq track record";

/// A version fixes both the fields and the model's form. Every later release must open it.
const VERSION: u64 = 1;

const LONGEST_LABEL: usize = 200;

/// What every version begins with.
#[derive(Serialize, Deserialize)]
struct Stamp {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct File {
    #[serde(flatten)]
    stamp: Stamp,
    #[serde(flatten)]
    summary: Summary,
    edges: Edges,
}

impl TrackRecord {
    /// Opens a record that [`to_json`](Self::to_json) wrote, in this or any earlier release.
    pub fn from_json(json: &str) -> Result<Self> {
        let json = json.trim_start_matches('\u{feff}');
        match serde_json::from_str::<Stamp>(json) {
            Ok(stamp) if stamp.format == FORMAT && stamp.version > VERSION => {
                let cause = format!(
                    "the track record has format version {}, and this release reads up to {VERSION}",
                    stamp.version
                );
                Err(Error::unreadable(cause).help("upgrade repliq, or fit the record again"))
            }
            Ok(stamp) if stamp.format == FORMAT && stamp.version == VERSION => {
                let File { summary, edges, .. } = serde_json::from_str(json).map_err(damaged)?;
                let record = Self { summary, edges };
                record.fault().map(damaged).map_or(Ok(record), Err)
            }
            Ok(stamp) if stamp.format == FORMAT => Err(damaged("its version is 0")),
            Err(cause) if Self::is_named_in(json) => Err(damaged(cause)),
            _ => Err(Error::unreadable("this is not a track record")
                .help("make one from pairs with: repliq calibrate pairs.csv --fit ours.json")),
        }
    }

    /// Whether `text` claims to be a record, even a damaged or newer one.
    pub fn is_named_in(text: &str) -> bool {
        text.trim_start_matches('\u{feff}').trim_start().starts_with('{') && text.contains(FORMAT)
    }

    /// The record as the text of a file.
    pub fn to_json(&self) -> String {
        let stamp = Stamp { format: FORMAT.into(), version: VERSION };
        let file = File { stamp, summary: self.summary.clone(), edges: self.edges };
        serde_json::to_string_pretty(&file).expect("a record holds only text and numbers") + "\n"
    }

    /// The first thing that forecasts rely on and the record lacks.
    fn fault(&self) -> Option<&'static str> {
        let Self { summary, edges } = self;
        if !is_label(&summary.name) || !is_label(&summary.population) {
            Some("its name and population must each be one line of 1 to 200 characters")
        } else if !(1..=summary.pairs).contains(&summary.clusters) || !summary.covers.is_valid() {
            Some("no pairs could have its counts and ranges")
        } else if !edges.iter().chain([&summary.parameters]).all(Parameters::in_range) {
            Some("a must lie within ±100, and b, rho and tau from 1e-9 to 1e6")
        } else {
            None
        }
    }
}

/// Whether `text` can be printed as part of one line.
pub(super) fn is_label(text: &str) -> bool {
    !text.trim().is_empty()
        && text.chars().count() <= LONGEST_LABEL
        && !text.contains(char::is_control)
}

fn damaged(cause: impl Display) -> Error {
    Error::unreadable(format!("the track record is damaged: {cause}"))
        .help("restore the file, or fit it again with: repliq calibrate pairs.csv --fit ours.json")
}
