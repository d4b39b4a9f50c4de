//! `repliq scan`, from the command line.

use std::fs;

use serde_json::Value;

use crate::support::{assert_close, json, refusal, repliq, rows, shared_file};

fn printed(args: &[&str], input: &str) -> (String, String) {
    let output = repliq(&[&["scan"], args].concat())
        .write_stdin(input)
        .assert()
        .success()
        .get_output()
        .clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn lines(args: &[&str], input: &str) -> Vec<Value> {
    let (out, _) = printed(&[&["--json"], args].concat(), input);
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn codes(line: &Value) -> Vec<&str> {
    line["notes"].as_array().unwrap().iter().map(|note| note["code"].as_str().unwrap()).collect()
}

#[test]
fn a_line_is_the_answer_of_assess_with_its_place_in_characters() {
    let text = "Größe fell (MD −1·2 kg, 95% CI −2·1 to −0·3; p = 0·009), t(28) = 2.2, P < 0.05 and P < 0.05.";
    let options = ["--relative-size", "2", "--track", "trials"];
    let found = lines(&options, text);
    assert_eq!(found.len(), 3);
    for line in found {
        let [start, end] = ["start", "end"].map(|key| line[key].as_u64().unwrap() as usize);
        let result: String = text.chars().take(end).skip(start).collect();
        assert_eq!((&line["file"], &line["text"]), (&"-".into(), &result.as_str().into()));
        for (key, value) in json(&[&[result.as_str()][..], &options].concat()).as_object().unwrap()
        {
            assert_eq!(&line[key], value, "{key} of {result}");
        }
    }
}

#[test]
fn equal_p_values_get_equal_lines_and_near_ones_their_own() {
    let texts = ["P = 0.03", "P < 0.03", "P = 0.030", "one-sided P = 0.03", "P = 0.03"];
    let together = lines(&[], &texts.map(|text| format!("It fell ({text}). ")).concat());
    assert_eq!(together.len(), texts.len());
    for (line, text) in together.iter().zip(texts) {
        let alone = &lines(&[], text)[0];
        assert_eq!((&line["read"], &line["rounding"]), (&alone["read"], &alone["rounding"]));
    }
}

#[test]
fn doubts_are_noted() {
    let cases = [
        ("It fell (HR 0.74, 95% CI 0.50 to 1.10; P = 0.04).", vec!["p_disagrees"]),
        ("It fell, t(28) = 2.2, p = .01.", vec!["p_disagrees"]),
        ("It fell, t(28) = 2.2, p = .04.", vec![]),
        ("It was non-inferior (RR 1.1, 95% CI 0.9 to 1.35).", vec!["non_inferiority"]),
        ("It fell (OR 0.2, 95% CI 0.5 to 0.9; P = 0.01).", vec!["estimate_unread"]),
        ("It fell (adjusted P = 0.01).", vec!["p_adjusted"]),
    ];
    for (text, expected) in cases {
        assert_eq!(codes(&lines(&[], text)[0]), expected, "{text}");
    }
}

#[test]
fn what_is_not_read_is_never_dropped_in_silence() {
    let text = "It fell (OR 0.2, 95% CI 0.5 to 0.9). P < 0.05 was considered significant.";
    let (out, err) = printed(&["--json"], text);
    assert!(out.is_empty() && err.contains("OR 0.2, 95% CI 0.5 to 0.9: not read"), "{err}");
    let all = lines(&["--all"], text);
    assert_eq!([&all[0]["status"], &all[1]["status"]], ["unread", "no_test"]);
    for view in [&[][..], &["--table"], &["--annotate"], &["--html"]] {
        assert!(printed(view, text).0.contains("not read"), "{view:?}");
    }
}

#[test]
fn the_documents_text_stays_text() {
    let text = "A <script>alert(1)</script> & \u{1b}[31m<img src=x> fell (P < 0.01).\r\n";
    let (page, _) = printed(&["--html"], text);
    assert!(
        page.contains("A &lt;script&gt;alert(1)&lt;/script&gt; &amp;")
            && page.contains("<mark>P &lt; 0.01</mark>")
    );
    assert!(!page.contains("<script") && !page.contains("<img"));
    assert!(!printed(&[], text).0.contains('\u{1b}'));
    let (annotated, _) = printed(&["--annotate"], text);
    let (before, rest) = annotated.split_once(" [repeat significant: at least ").unwrap();
    assert_eq!(format!("{before}{}", rest.split_once(']').unwrap().1), text);
}

#[test]
fn a_bad_file_stops_neither_the_others_nor_the_table() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::write(path("a.pdf"), "not a PDF").unwrap();
    fs::write(path("b.txt"), "It fell, \"a lot\" (P = 0.05).").unwrap();
    fs::write(path("c.jsonl"), "{\"text\": \"\"}\n{\"text\": \"z = -2.50\"}\n").unwrap();
    let (_, err) = printed(&[&path(""), &path("missing.txt"), "-o", &path("out.csv")], "");
    assert!(err.contains("a.pdf: the PDF") && err.contains("missing.txt: cannot be read"), "{err}");
    let table = rows(&folder.path().join("out.csv"));
    assert_eq!((table.len(), table[0].text("sentence")), (2, "It fell, \"a lot\" (P = 0.05)."));
    assert_close(table[0].number("prob_significant"), 0.283, 1e-3, "Eq 5");
    assert_eq!((table[1].number("line"), table[1].number("z")), (2.0, -2.5));

    assert!(refusal(&["scan", &path("a.pdf"), "--html"]).contains("a.pdf: the PDF"));
    assert!(
        refusal(&["scan", &path("c.jsonl"), "--field", "body"])
            .contains("no text in the field `body`")
    );
    assert!(
        refusal(&["scan", &path("b.txt"), "--annotate", "-o", &path("b.txt")])
            .contains("would replace")
    );
}

/// The statistics of the Reproducibility Project: Psychology, set in sentences of APA style.
#[test]
fn real_statistics_in_prose_get_the_answers_that_they_get_when_typed() {
    let Some(path) = shared_file("files/rpp-master.xlsx") else { return };
    let columns = ["Test.statistic.O", "Reported.P.value.O"];
    let table = repliq_sheets::Table::read(
        repliq::Source::open(path).unwrap(),
        &repliq_sheets::Hints::columns(&columns),
    )
    .unwrap();
    let [statistic, p] = columns.map(|name| table.column(&[name]).unwrap().unwrap());
    let frames = [
        ("As predicted, the effect of condition was reliable, ", ", which supports Hypothesis 2."),
        (
            "Scores differed (M = 4.12, SD = 1.30, vs. M = 3.55, SD = 1.21), ",
            ", ηp² = .08 (see Table 3).",
        ),
        ("In Study 1 (N = 120) the interaction emerged (", "); no other did."),
    ];
    let (mut text, mut expected) = (String::new(), Vec::new());
    for (row, (before, after)) in table.rows().zip(frames.iter().cycle()) {
        let Some(statistic) = row.text(statistic) else { continue };
        let p = row.text(p).and_then(|cell| repliq_grammar::parse_p(&cell).ok());
        let result = p.map_or(statistic.to_string(), |p| {
            format!("{statistic}, {}", p.to_string().to_lowercase())
        });
        if let Ok(answer) = repliq::assess(&result, &Default::default()) {
            text += &format!("{before}{result}{after} ");
            expected.push((result, answer.read.z));
        }
    }
    let scan = repliq::scan(&text, &Default::default()).unwrap();
    assert!(expected.len() > 140);
    eprintln!("{} results in prose", expected.len());
    for (entry, (result, z)) in scan.entries.iter().zip(&expected) {
        assert_eq!(
            entry.outcome.answer().map(|answer| answer.read.z),
            Some(*z),
            "{result} as {}",
            entry.text
        );
    }
    assert_eq!(scan.entries.len(), expected.len());
}
