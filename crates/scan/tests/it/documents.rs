//! Files as real software writes them. `paper.md` is the source: pandoc made the HTML and the JATS
//! from it, and LibreOffice the docx and the PDF. R made `picture.pdf`.

use std::fs;
use std::path::{Path, PathBuf};

use repliq_core::Result;
use repliq_scan::document::{Document, parcels};
use repliq_scan::find;

use crate::prose::readings;

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

fn open(path: PathBuf) -> Vec<Result<Document>> {
    parcels(&[path]).flat_map(|parcel| parcel.open("text")).collect()
}

fn open_bytes(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Result<Document>> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    open(folder.path().join(name))
}

fn text_of(documents: Vec<Result<Document>>) -> String {
    documents.into_iter().map(|document| document.unwrap().text).collect()
}

const PAPER: &str = "no test | HazardRatio 0.8 [0.65 0.98] @95; p=0.03 | MeanDifference -1.2 [-2.1 -0.3] @95 <points> \
    | no test | t(410)=-2.2; p=0.028 | chi2(1)=4.1; p<0.05; N=412 | F(1,410)=36.2; p=3.9e-9 \
    | OddsRatio 0.74 [0.5 1.1] @95; p=0.04 | RiskRatio 1.5 [1.1 2.05] @95";

#[test]
fn every_format_gives_the_same_results() {
    for extension in ["md", "html", "xml", "docx", "pdf"] {
        let path = data("paper").with_extension(extension);
        let text = text_of(open(path.clone()));
        assert_eq!(readings(&text), PAPER, "{text}");
        // The content shows the format where the name does not.
        assert_eq!(text_of(open_bytes("paper", fs::read(path).unwrap())), text);
    }
}

#[test]
fn text_is_read_in_the_encodings_that_windows_saves() {
    let text = "MD –1.2 (95% CI –2.1 to –0.3)";
    let utf16: Vec<_> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ansi: Vec<_> = text.chars().map(|c| if c == '–' { 0x96 } else { c as u8 }).collect();
    for bytes in [utf16, ansi, format!("\u{feff}{text}").into_bytes()] {
        assert_eq!(text_of(open_bytes("a.txt", bytes)), text);
    }
}

#[test]
fn scripts_and_references_are_no_part_of_the_text() {
    let html = "<html><script>if (a<b) p = 0.5</script><style>p{}</style><p>It fell (<i>P</i>&nbsp;&lt; .01)<p>Next";
    assert_eq!(text_of(open_bytes("a.html", html)), "It fell (P\u{a0}< .01)\n\nNext\n");
    let jats = "<article><title>A <italic>trial</italic></title><ref-list><ref>p = .5</ref></ref-list></article>";
    assert_eq!(text_of(open_bytes("a.nxml", jats)), "A trial\n");
}

#[test]
fn markup_keeps_cdata_and_parts_citations_from_numbers() {
    let xml = "<article><p><![CDATA[P < .05 & more]]>, P = 0.03<xref>12</xref><del>, P = 1</del></p></article>";
    assert_eq!(text_of(open_bytes("a.xml", xml)), "P < .05 & more, P = 0.03 12\n");
}

/// A PDF of one page, which may use the drawing `/X`.
fn pdf(page: &str, drawing: &str) -> Vec<u8> {
    use pdf_extract::{Dictionary, Object, Stream};
    let dictionary = |entries: Vec<(&str, Object)>| Dictionary::from_iter(entries);
    let mut document = pdf_extract::Document::with_version("1.4");
    let mut stream = |entries, content: &str| {
        let mut stream = Stream::new(dictionary(entries), content.into());
        stream.compress().unwrap();
        document.add_object(stream)
    };
    let (page, drawing) = (stream(vec![], page), stream(vec![("Subtype", "Form".into())], drawing));
    let font = dictionary(vec![("Subtype", "Type1".into()), ("BaseFont", "Helvetica".into())]);
    let resources = dictionary(vec![
        ("Font", dictionary(vec![("F", font.into())]).into()),
        ("XObject", dictionary(vec![("X", drawing.into())]).into()),
    ]);
    let page = document.add_object(dictionary(vec![
        ("Type", "Page".into()),
        ("Contents", page.into()),
        ("Resources", resources.into()),
        ("MediaBox", [0, 0, 600, 800].map(Object::from).to_vec().into()),
    ]));
    let pages = document.add_object(dictionary(vec![("Kids", vec![page.into()].into())]));
    let root = document.add_object(dictionary(vec![("Pages", pages.into())]));
    document.trailer.set("Root", root);
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_raised_citation_in_a_pdf_is_no_digit() {
    let text = "BT /F 10 Tf 50 700 Td (P = 0.03) Tj 38 4 Td /F 7 Tf (12) Tj ET";
    assert_eq!(readings(&text_of(open_bytes("a.pdf", pdf("/X Do", text)))), "p=0.03");
}

#[test]
fn a_pdf_past_its_limits_is_refused() {
    let large = " ".repeat(9 << 20);
    for (page, drawing, cause) in [("/X Do", "/X Do", "nested"), (&large, "", "a page, unpacked")] {
        let error = open_bytes("a.pdf", pdf(page, drawing)).remove(0).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn a_long_text_comes_in_pieces_that_lose_nothing() {
    let text =
        format!("{}It fell (HR 0·80, 95% CI 0·65–0·98).\n\n", "Wörds. ".repeat(200)).repeat(500);
    let pieces: Vec<_> = open_bytes("long.txt", &text).into_iter().map(Result::unwrap).collect();
    assert!(pieces.len() > 2);
    let mut joined = String::new();
    for piece in &pieces {
        assert_eq!(piece.offset, joined.chars().count());
        joined += &piece.text;
    }
    assert!(joined == text);
    assert_eq!(pieces.iter().map(|piece| find(&piece.text).len()).sum::<usize>(), 500);
}

#[test]
fn a_bad_record_does_not_stop_the_others() {
    let records = open_bytes(
        "a.jsonl",
        "{\"text\":\"one\"}\r\n\n{oops\n{\"body\":\"x\"}\n{\"text\":\"five\"}",
    );
    let [Ok(first), Err(broken), Err(unnamed), Ok(last)] = &records[..] else {
        panic!("{records:?}")
    };
    assert_eq!(
        (first.line, &first.text[..], last.line, &last.text[..]),
        (Some(1), "one", Some(5), "five")
    );
    assert!(broken.message.ends_with("line 3 is not a JSON object"));
    assert!(unnamed.help.as_ref().unwrap().ends_with("body"));
}

#[test]
fn a_folder_is_read_in_order_past_files_that_cannot_be() {
    let folder = tempfile::tempdir().unwrap();
    let [pdf, docx, picture] =
        ["paper.pdf", "paper.docx", "picture.pdf"].map(|name| fs::read(data(name)).unwrap());
    fs::create_dir(folder.path().join("f")).unwrap();
    let files: [(&str, &[u8]); 8] = [
        ("a.txt", b"first"),
        ("b.pdf", &pdf[..pdf.len() / 2]),
        ("c.docx", &docx[..docx.len() / 2]),
        ("d.PDF", &picture),
        ("e.txt", b"\x89PNG\0\0"),
        ("f/g.md", b"last"),
        (".hidden.txt", b"no"),
        ("photo.jpg", b"no"),
    ];
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let read: Vec<_> = open(folder.path().into())
        .into_iter()
        .map(|document| document.map_or_else(|error| error.message, |document| document.text))
        .collect();
    let expected = [
        "first",
        "b.pdf: the PDF is damaged",
        "c.docx: the file is not a Word",
        "d.PDF: the PDF has no text layer",
        "e.txt: the file is in no format",
        "last",
    ];
    assert!(
        read.len() == expected.len()
            && read.iter().zip(expected).all(|(read, part)| read.contains(part)),
        "{read:?}"
    );
}
