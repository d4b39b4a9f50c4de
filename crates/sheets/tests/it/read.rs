use std::io::Write;

use proptest::prelude::*;
use repliq_core::ErrorCode;
use repliq_sheets::{Hints, Source, Table};

pub fn read(file: impl Into<Vec<u8>>) -> repliq_core::Result<Table> {
    Table::read(Source::bytes(file), &Hints::columns(&["p", "beta", "se", "result"]))
}

pub fn texts(table: &Table) -> Vec<Vec<String>> {
    let cells = |row: repliq_sheets::Row<'_>| {
        (0..table.header().len()).map(|column| row.cell(column).to_text().into_owned()).collect()
    };
    table.rows().map(cells).collect()
}

fn numbers(table: &Table, column: usize) -> Vec<Option<f64>> {
    table.rows().map(|row| row.number(column).unwrap()).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_numbers() {
    let files = [
        "study,beta,se\nA,0.25,0.1\nB,-1234.5,NA\n",
        "study,beta,se\r\nA,0.25,0.1\r\nB,-1234.5,",
        "study,beta,se\rA,0.25,0.1\rB,-1234.5\r\r",
        "\u{feff}Study;BETA ;S.E.\nA;0,25;0,1\n\n;;\nB;-1.234,5;#N/A\n",
        "sep=;\nstudy;beta;se\nA;0,25;0,1\nB;-1234,5;.\n",
        "study\tbeta\tse\nA b\t0.25\t0.1\nB c\t-1,234.5\t-\n",
        "  study    beta   se \n      A    0.25  0.1 \n      B -1234.5   NA \n",
        "Table 2: beta and se, by study\n\nstudy,beta,se\nA,0.25,0.1\nB,-1234.5,n/a\n",
        "Exported,2024\nRows,2\n,Effect,Effect\nstudy,beta,se\nA,0.25,0.1\nB,-1234.5,\n",
        "##source=x\n# beta, se and p\n#study,beta,se\nA,0.25,0.1\n# a remark\nB,-1234.5,\n",
        "\"study\", \"beta\", \"se\"\n\"A, 1\", \"0,25\", \"0,1\"\n\"B\", \"-1234,5\", \"\"\n",
        "beta\tse\ngene1\t0.25\t0.1\ngene2\t-1234.5\tNA\n",
        "study,beta,se,2019\nA,0.25,0.1,3\nB,-1234.5,,4\n",
        "study,beta,se\n5\" tall,0.25,0.1\n6\" tall,-1234.5,\n",
        "study,beta,se\n\"5 tall,0.25,0.1\n6 tall\",-1234.5,\n",
        "study,beta,se\n\",0.25,0.1\n\",-1234.5,\n",
        "study,beta,se\n\"open,0.25,0.1\n\"B\",-1234.5,\n",
        "study,beta,se\n\"say \\\"a\\\", b\",0.25,0.1\n\"C:\\\",-1234.5,\n",
        "```csv\nstudy|beta|se\nA|0.25|0.1\nB|-1234.5|\n```\n",
    ];
    for file in files {
        let table = read(file).unwrap_or_else(|error| panic!("{file}: {error}"));
        let column = |name| table.column(&[name]).unwrap().expect(file);
        assert_eq!(numbers(&table, column("beta")), [Some(0.25), Some(-1234.5)], "{file}");
        assert_eq!(numbers(&table, column("se")), [Some(0.1), None], "{file}");
    }
}

#[test]
fn encodings_and_compression_keep_names_intact() {
    let text = "name,p\nMüller’s,0.5\n";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();
    for file in [utf16, b"name,p\nM\xfcller\x92s,0.5\n".to_vec(), gzip.finish().unwrap()] {
        assert_eq!(texts(&read(file).unwrap()), [["Müller’s", "0.5"]]);
    }
}

#[test]
fn a_bare_list_of_numbers_has_no_header() {
    for (file, width) in [
        ("1.5\n2\n-3\n", 1),
        ("1,5\n2\n-3\n", 1),
        ("1.5,7\n2,8\n-3,9\n", 2),
        ("1,5;7\n2;8\n-3;9\n", 2),
        ("1,5 7,5\n2,0 8,5\n-3,0 9,5\n", 2),
        ("1.5\t\n2\t8\n-3\t9\n", 2),
        ("Weights\n1.5,7\n2,8\n-3,9\n", 2),
    ] {
        let table = read(file).unwrap();
        assert_eq!((table.has_header(), table.header().len()), (false, width), "{file}");
        assert_eq!(numbers(&table, 0), [Some(1.5), Some(2.0), Some(-3.0)], "{file}");
    }
}

#[test]
fn one_line_of_numbers_is_a_row() {
    for file in ["1 2 3 5\n", "1, 2, 3, 5", "1\t2\t3\t5"] {
        assert_eq!(read(file).unwrap().rows().next().expect(file).number(3), Ok(Some(5.0)));
    }
}

#[test]
fn unknown_headers_are_found_by_their_shape() {
    for (file, header) in [
        ("before,after\n1,5\n2,6\n", &["before", "after"][..]),
        ("weight\n1,5\n2,6\n", &["weight"]),
        ("Trial 7\n\nweight gain\n1.5\n2.6\n", &["weight gain"]),
        ("My data\narm;change\nA;1,5\nB;2,6\n", &["arm", "change"]),
        ("arm change\nA 1.5\nB 2.6\n", &["arm", "change"]),
        ("paper,finding\nLee,p < .05\nChan,z = 2\n", &["paper", "finding"]),
        ("result\nF(1, 28) = 4.8, p = .04\nt(9) = 2, p = .08\n", &["result"]),
        ("p value\np < 0.05\n0.03\n", &["p value"]),
    ] {
        let table = read(file).unwrap();
        assert_eq!(table.header(), header, "{file}");
        assert_eq!(table.rows().count(), 2, "{file}");
    }
}

#[test]
fn what_is_ambiguous_or_broken_is_refused_with_its_cause() {
    let code = |file: &[u8]| read(file).err().map(|error| error.code);
    assert_eq!(code(b"1,5\n2,6\n"), Some(ErrorCode::Ambiguous));
    assert_eq!(code(b" \n\n"), Some(ErrorCode::Incomplete));
    assert_eq!(code(&[0, 1, 2, 3, 0, 0, 0, 0]), Some(ErrorCode::Unreadable));
    assert_eq!(code(b"PK\x03\x04 not a workbook"), Some(ErrorCode::Unreadable));
    assert_eq!(code(b"\x1f\x8b\x08\x00 cut short"), Some(ErrorCode::Io));
    let ragged = read("study,beta\nA,1,96\nB,2,5\n").err().unwrap();
    assert!(ragged.message.starts_with("line 2 has 3 cells"), "{ragged}");
    for file in ["study;beta\nA;1,234\n", "study;beta\nA;1.234\nB;0,5\n"] {
        let error = read(file).unwrap().rows().next().unwrap().number(1).unwrap_err();
        assert!(error.message.starts_with("line 2, column `beta`"), "{error}");
        assert!(error.message.ends_with("could be 1.234 or 1234"), "{error}");
    }
}

#[test]
fn the_sheet_with_known_columns_is_chosen() {
    let workbook = |sheets: &[(&str, &str)]| {
        let mut book = rust_xlsxwriter::Workbook::new();
        for (name, heading) in sheets {
            let sheet = book.add_worksheet().set_name(*name).unwrap();
            sheet.write(0, 1, "A title").unwrap().write_row(2, 1, ["study", heading]).unwrap();
            sheet.write(3, 1, "A").unwrap().write(3, 2, 0.03).unwrap();
        }
        book.save_to_buffer().unwrap()
    };
    let table = read(workbook(&[("Notes", "age"), ("Data", "P")])).unwrap();
    assert_eq!(table.layout().sheet.as_deref(), Some("Data"));
    assert_eq!(table.rows().map(|row| row.line()).collect::<Vec<_>>(), [4]);
    assert_eq!(numbers(&table, 1), [Some(0.03)]);

    let both = workbook(&[("First", "p"), ("Second", "p")]);
    assert!(read(both.clone()).err().unwrap().message.ends_with("`First`, `Second`"));
    for wanted in ["second", "2"] {
        let table = Table::read(Source::bytes(both.clone()), &Hints::default().sheet(Some(wanted)));
        assert_eq!(table.unwrap().layout().sheet.as_deref(), Some("Second"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    /// The rows are repeated until they span several chunks.
    #[test]
    fn what_the_csv_crate_writes_is_read_back(
        cells in prop::collection::vec("([a-z\"\\\\;é]|, |\n|\r\n){0,40}", 1..20),
        crlf: bool,
    ) {
        let end = if crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') };
        let mut writer = csv::WriterBuilder::new().terminator(end).from_writer(Vec::new());
        writer.write_record(["p", "note", "se"]).unwrap();
        let row = |(index, cell): (usize, &String)| vec![index.to_string(), cell.clone(), "1".into()];
        let rows: Vec<_> = cells.iter().cycle().take(9000).enumerate().map(row).collect();
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        let table = read(writer.into_inner().unwrap()).unwrap();
        prop_assert!(texts(&table) == rows);
        let breaks: usize = rows[..8999].iter().map(|row| row[1].matches('\n').count()).sum();
        prop_assert_eq!(table.rows().last().unwrap().line(), 9001 + breaks as u64);
    }
}
