//! Finds statistical results in running prose, with the grammar that reads a typed result.
//!
//! ```
//! use repliq_scan::{Reading, find};
//!
//! let text = "Fewer died (HR 0.80, 95% CI 0.65–0.98; P = 0.03). P < 0.05 was considered significant.";
//! let found = find(text);
//! assert_eq!(&text[found[0].span.start..found[0].span.end], "HR 0.80, 95% CI 0.65–0.98; P = 0.03");
//! assert!(matches!(found[0].reading, Reading::Result(_)));
//! assert!(matches!(found[1].reading, Reading::NoTest(_)));
//! ```
//!
//! With the feature `formats`, the module `document` takes the text out of files.

#[cfg(feature = "formats")]
pub mod document;
mod find;
mod scan;
mod scanner;

pub use find::{Caution, Finding, Reading, find};
pub use scan::{Entry, Outcome, Scan, Tally};
pub use scanner::Scanner;
