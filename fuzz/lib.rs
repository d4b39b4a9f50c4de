//! What the fuzz targets share.

#[path = "../tests/it/extremes/sound.rs"]
pub mod sound;

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

/// An archive of these parts. Changes to a finished one would only ever break its checksums.
pub fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, content) in parts {
        archive.start_file(*name, stored).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
