use std::io::Read;
use std::path::Path;

use calamine::Reader as _;
use repliq_core::Error;
use repliq_sheets::{
    Added, Appender, Block, Cell, Column, Format, Hints, Output, Reader, Source, append,
    for_each_in_order, write_rows,
};

use crate::read::{read, texts};

/// Copies a table to the format of `name`, adding each row's line number and a half. A name
/// that starts with `whole` keeps the rest of the file.
fn copy(file: impl Into<Vec<u8>>, name: &str, threads: usize) -> Vec<u8> {
    let (reader, layout) = Reader::open(Source::bytes(file), &Hints::columns(&["p"])).unwrap();
    let format = Format::of_path(Path::new(name), Format::of(&layout)).unwrap();
    let mut out = Vec::new();
    let lines = Lines([Column { name: "line".into(), is_text: false }]);
    let output = Output { format, whole_file: name.starts_with("whole"), threads };
    append((reader, &layout), &lines, &mut out, output, |(), _| Ok(())).unwrap();
    out
}

struct Lines([Column; 1]);

impl Appender for Lines {
    type Tally = ();

    fn columns(&self) -> &[Column] {
        &self.0
    }

    fn reads(&self) -> Vec<usize> {
        vec![0]
    }

    fn cells(&self, block: &Block) -> (Vec<Added>, ()) {
        let lines = (0..block.len()).map(|row| block.line(row) as f64 + 0.5).collect();
        (vec![Added::Numbers(lines)], ())
    }
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_keeps_text_and_gains_columns() {
    let once = copy("id,p\n007,<0.001\n,0.5\n", "out.parquet", 1);
    let twice = copy(once, "out", 2);
    assert!(twice.starts_with(b"PAR1"));
    assert_eq!(
        texts(&read(twice).unwrap()),
        [["007", "<0.001", "2.5", "1.5"], ["", "0.5", "3.5", "2.5"]]
    );
}

#[test]
fn text_is_copied_as_it_was_written() {
    for (file, expected) in [
        ("a,p\r\n\"x\" , 0.50\r\n\r\ny\r\n", "a,p,line\r\n\"x\" , 0.50,2.5\r\n\r\ny,,4.5\r\n"),
        ("\u{feff}a;p\nx;0,5\n", "\u{feff}a;p;line\nx;0,5;2,5\n"),
        ("  a   p \n  x 0.5 \n  y\n", "  a   p line\n  x 0.5 2.5\ny NA 3.5\n"),
        ("a,p\nx,0.5\nLee, 2020,0.1\n", "a,p,line\nx,0.5,2.5\nLee,\" 2020,0.1\",3.5\n"),
        ("p\nt(9) = 2, p = .08\n", "p,line\n\"t(9) = 2, p = .08\",2.5\n"),
    ] {
        assert_eq!(String::from_utf8(copy(file, "out", 1)).unwrap(), expected);
    }
    assert_eq!(copy(b"\xe9,p\n\xfc,1\n", "out.tsv", 1), b"\xe9\tp\tline\n\xfc\t1\t2.5\n");
}

#[test]
fn labels_that_look_like_numbers_stay_distinct() {
    let file = "p,id,part,weight\n0.030,1.10,1e3,70.50\n0.03,2.1,1000,61.25\n";
    let expected = r#"{"p":0.03,"id":"1.10","part":"1e3","weight":70.5,"line":2.5}"#;
    assert!(copy(file, "out.jsonl", 1).starts_with(expected.as_bytes()));
    assert_eq!(texts(&read(copy(file, "out.xlsx", 1)).unwrap())[0][1..3], ["1.10", "1e3"]);
    #[cfg(feature = "parquet")]
    assert_eq!(texts(&read(copy(file, "out.parquet", 1)).unwrap())[0][1..3], ["1.10", "1e3"]);
}

#[test]
fn numbers_become_numbers_unless_that_would_lose_something() {
    let file = "id,p,p,note\n007,0.5,1,=1+1\n12,1e-400,2,\n";
    let expected = r#"{"id":"007","p":0.5,"p_3":1,"note":"=1+1","line":2.5}
{"id":"12","p":"1e-400","p_3":2,"note":"","line":3.5}
"#;
    assert_eq!(String::from_utf8(copy(file, "out.jsonl", 1)).unwrap(), expected);
    let table = read(copy(file, "out.xlsx", 1)).unwrap();
    let first = table.rows().next().unwrap();
    let cells = [0, 1, 3].map(|column| first.cell(column));
    assert_eq!(cells, ["007".into(), Cell::Number(0.5), "=1+1".into()]);
}

#[test]
fn every_kind_of_cell_survives_a_workbook() {
    let row = vec![1.234e-300.into(), Cell::Bool(true), Cell::Date("2024-02-29"), " é ".into()];
    let mut file = Vec::new();
    write_rows(&mut file, Format::Xlsx, &["p", "b", "c", "d"], [row.clone()]).unwrap();
    let table = read(file).unwrap();
    let first = table.rows().next().unwrap();
    assert_eq!((0..4).map(|column| first.cell(column)).collect::<Vec<_>>(), row);
}

#[test]
fn the_rest_of_the_file_can_be_kept() {
    assert_eq!(copy("Title\n\na,p\nx,1\n", "whole", 1), b"Title\n\na,p,line\nx,1,4.5\n");

    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().set_name("Notes").unwrap().write(0, 0, "Kept").unwrap();
    let sheet = book.add_worksheet().set_name("R & D").unwrap();
    sheet.write(0, 1, "Title").unwrap().write_row(2, 1, ["a", "p"]).unwrap();
    let formula = rust_xlsxwriter::Formula::new("=1/4").set_result("0.25");
    sheet.write(3, 1, "x").unwrap().write(3, 2, formula).unwrap();
    sheet.write_blank(3, 3, &rust_xlsxwriter::Format::new().set_bold()).unwrap();
    let file = copy(book.save_to_buffer().unwrap(), "whole.xlsx", 1);

    let table = read(file.clone()).unwrap();
    assert_eq!(
        (table.header().join(" "), texts(&table)[0].join(" ")),
        ("a p line".into(), "x 0.25 4.5".into())
    );
    let mut book = calamine::Xlsx::new(std::io::Cursor::new(file)).unwrap();
    assert_eq!(book.sheet_names(), ["Notes", "R & D"]);
    assert_eq!(book.worksheet_formula("R & D").unwrap().get_value((3, 2)).unwrap(), "1/4");
}

#[test]
fn threads_and_gzip_keep_every_row_in_order() {
    let rows: String = (0..30_000).map(|row| format!("row number {row},0.5\n")).collect();
    let file = format!("a,p\n{rows}");
    let plain = copy(file.clone(), "out.csv", 1);
    assert!(plain.ends_with(b"row number 29999,0.5,30001.5\n"));
    assert!(copy(file.clone(), "out.csv", 5) == plain);
    let (zipped, mut unzipped) = (copy(file, "out.csv.gz", 3), Vec::new());
    flate2::read::MultiGzDecoder::new(&zipped[..]).read_to_end(&mut unzipped).unwrap();
    assert!(unzipped == plain);
    assert!(texts(&read(zipped).unwrap()) == texts(&read(plain).unwrap()));
}

#[test]
fn the_first_error_in_order_stops_the_work() {
    let mut delivered = Vec::new();
    let work =
        |item| if item % 50 == 49 { Err(Error::unreadable(format!("{item}"))) } else { Ok(item) };
    let outcome = for_each_in_order((0..).map(Ok), 4, work, |item: u64| {
        delivered.push(item);
        Ok(())
    });
    assert_eq!(outcome.unwrap_err().message, "49");
    assert_eq!(delivered, (0..49).collect::<Vec<_>>());
}

#[test]
fn labels_are_not_changed_wherever_they_first_appear() {
    let labels = ["1.10", "1.1", "007", "7", "+7", "7.", "12345678901234567891", "2310009E13"];
    let first: String = (0..900).map(|row| format!("0.5,{row},{}\n", "x".repeat(200))).collect();
    let last: String = labels.iter().map(|label| format!("0.5,{label},x\n")).collect();
    let file = format!("p,part,note\n{first}{last}");
    let lines = copy(file.clone(), "out.jsonl", 1);
    let lines = serde_json::Deserializer::from_slice(&lines).into_iter::<serde_json::Value>();
    let parts = lines.skip(900).map(|line| line.unwrap()["part"].to_string().replace('"', ""));
    assert_eq!(parts.collect::<Vec<_>>(), labels);
    let rows = texts(&read(copy(file, "out.xlsx", 1)).unwrap());
    assert_eq!(rows[900..].iter().map(|row| &row[1]).collect::<Vec<_>>(), labels);
}

#[test]
fn a_gzip_file_that_is_cut_short_anywhere_is_refused() {
    let whole = copy("a,p\nx,0.5\ny,0.25\n", "out.csv.gz", 1);
    assert!(read(whole.clone()).is_ok());
    for length in 2..whole.len() {
        assert!(read(&whole[..length]).is_err(), "{length} of {}", whole.len());
    }
}

#[test]
fn what_a_sheet_cannot_hold_is_refused() {
    let long = "x".repeat(32_768);
    let names = vec!["a"; 16_385];
    for (header, row) in [(&names[..1], vec![long.as_str().into()]), (&names[..], Vec::new())] {
        let error = write_rows(Vec::new(), Format::Xlsx, header, [row]).unwrap_err();
        assert_eq!(error.code, repliq_core::ErrorCode::TooLarge);
    }
}
