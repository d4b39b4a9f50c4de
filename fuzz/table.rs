//! Delimited text, and the XML of a workbook's sheet.
#![no_main]

use repliq::{OpenTable, Result, Source, TableOptions, TableSummary};
use repliq_fuzz::{sound, zipped};

const PACKAGE: &[u8] = br#"<Relationships><Relationship Id="w" Target="xl/workbook.xml"
Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>"#;
const WORKBOOK: &[u8] =
    br#"<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
<sheets><sheet name="S" sheetId="1" r:id="s"/></sheets></workbook>"#;
const SHEETS: &[u8] = br#"<Relationships><Relationship Id="s" Target="worksheets/sheet1.xml"
Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = if bytes.starts_with(b"<w") { workbook(bytes) } else { bytes.to_vec() };
    let Ok((lines, summary)) = copy(&file, Some("jsonl"), false) else { return };
    let text = String::from_utf8_lossy(bytes);
    sound::rows(&lines, &summary, &text);
    summary.report().to_string();
    // Written over itself, a table has the same rows.
    if let Ok((_, again)) = copy(&file, None, true) {
        assert_eq!(again.tally.rows, summary.tally.rows);
    }
    if let Ok(answer) =
        repliq::assess_data(Source::bytes(file), &Default::default(), &Default::default())
    {
        sound::answer(&answer);
    }
});

fn workbook(sheet: &[u8]) -> Vec<u8> {
    zipped(&[
        ("_rels/.rels", PACKAGE),
        ("xl/workbook.xml", WORKBOOK),
        ("xl/_rels/workbook.xml.rels", SHEETS),
        ("xl/worksheets/sheet1.xml", sheet),
    ])
}

fn copy(file: &[u8], format: Option<&str>, whole_file: bool) -> Result<(Vec<u8>, TableSummary)> {
    let format = format.map(Into::into);
    let options = TableOptions { format, whole_file, threads: Some(1), ..Default::default() };
    let (table, mut out) = (OpenTable::new(Source::bytes(file), &options)?, Vec::new());
    let format = table.format();
    table.write(&mut out, format, |_, _| Ok(())).map(|summary| (out, summary))
}
