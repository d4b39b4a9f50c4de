//! Prose, markup, JSON Lines, and the XML of a Word document.
#![no_main]

use std::sync::LazyLock;

use repliq::ScanOptions;
use repliq_fuzz::{sound, zipped};
use tempfile::NamedTempFile;

static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match (bytes, str::from_utf8(bytes)) {
        ([b'<', b'w', ..], _) => scan_file(&zipped(&[("word/document.xml", bytes)])),
        ([b'<' | b'{', ..], _) | (_, Err(_)) => scan_file(bytes),
        (_, Ok(text)) => scan(text),
    }
});

fn scan_file(bytes: &[u8]) {
    std::fs::write(FILE.path(), bytes).unwrap();
    let paths = [FILE.path().to_owned()];
    let documents = repliq_scan::document::parcels(&paths).flat_map(|parcel| parcel.open("text"));
    documents.flatten().for_each(|document| scan(&document.text));
}

fn scan(text: &str) {
    let options = ScanOptions::default();
    let (scan, mut reached) = (repliq::scan(text, &options).unwrap(), 0);
    for entry in &scan.entries {
        let (span, sentence) = (entry.span, entry.sentence);
        assert!(reached <= span.start && span.start < span.end, "{entry:?}");
        assert!(sentence.start <= span.start && span.end <= sentence.end, "{entry:?}");
        let counted: String = text.chars().take(entry.end).skip(entry.start).collect();
        assert_eq!([&text[span.start..span.end], &counted], [entry.text; 2]);
        entry.outcome.answer().into_iter().for_each(sound::answer);
        reached = span.end;
    }
    options.report(&scan).unwrap().to_string();
    assert!(!options.page(&scan).unwrap().contains("<script"));
}
