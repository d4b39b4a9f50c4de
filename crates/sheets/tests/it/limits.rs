//! A small file cannot claim much memory.

use std::io::{Cursor, Write};

use repliq_core::ErrorCode;
use zip::write::SimpleFileOptions;

use crate::read::{read, texts};

fn refusal(file: impl Into<Vec<u8>>) -> String {
    let error = read(file).err().expect("it is refused");
    assert_eq!(error.code, ErrorCode::TooLarge, "{error}");
    error.message
}

fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:document-content><table:table table:name="A">{rows}</table:table></office:document-content>"#
    );
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn too_many_columns_are_refused() {
    assert!(refusal(format!("{}p\n", "a,".repeat(16_384))).contains("16384 columns"));
}

#[test]
fn a_sheet_that_spans_too_much_is_refused() {
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write(0, 0, "p").unwrap().write(1_048_575, 16_383, 1).unwrap();
    assert!(refusal(book.save_to_buffer().unwrap()).contains("25 million cells"));

    let repeated = |down: u32, across: u32, value: &str| {
        format!(
            r#"<table:table-row table:number-rows-repeated="{down}"><table:table-cell table:number-columns-repeated="{across}" {value}/></table:table-row>"#
        )
    };
    let one = r#"office:value-type="float" office:value="1""#;
    assert!(refusal(ods(&repeated(90_000, 1000, one))).contains("8 million cells"));
    // Programs fill a sheet up with empty cells.
    let filled_up = ods(&(repeated(2, 1, one) + &repeated(1_048_574, 16_384, "")));
    assert_eq!(texts(&read(filled_up).unwrap()), [["1"], ["1"]]);
}

#[test]
fn a_workbook_that_unpacks_to_too_much_is_refused() {
    let mut file = ods("");
    // An entry of the zip directory has its unpacked size 24 bytes in.
    let size = 24 + file.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    file[size..size + 4].copy_from_slice(&(1_u32 << 28).to_le_bytes());
    assert!(refusal(file.clone()).contains("unpacks to more than 32 MB"));
    file[size..size + 4].copy_from_slice(&9_u32.to_le_bytes());
    assert!(read(file).err().unwrap().message.contains("damaged"));
}
