//! Figures, from the library and from `--plot`.

#[path = "../../../examples/gallery/figures/mod.rs"]
mod gallery;
mod layout;
mod svg;

use std::fs;

use repliq::AssessOptions;
use repliq::figure::{self, Figure};
use repliq::request::Request;
use serde_json::{Value, json};

use crate::support::{project_file, refusal, repliq};

const BLUE: &str = "#1a7fc1";
const VERMILION: &str = "#d55e00";
const TRIAL: &str = "HR 0.80 (95% CI 0.65 to 0.98)";

fn drawn(command: &str, inputs: Value, options: Value) -> Figure {
    let request = json!({"command": command, "inputs": inputs, "options": options, "figure": true});
    let response = Request::from_json(&request.to_string()).unwrap().run();
    response.unwrap_or_else(|error| panic!("{request}: {error}")).figure.unwrap()
}

/// The forest plot of a table of studies with these names.
fn pooled(labels: &[&str]) -> Figure {
    let row = |(index, label): (usize, &&str)| {
        format!("\"{}\",{},0.{}\n", label.replace('"', "\"\""), index % 7, 1 + index % 9)
    };
    let table =
        format!("study,estimate,se\n{}", String::from_iter(labels.iter().enumerate().map(row)));
    figure::pool(&repliq::pool_file(repliq::Source::bytes(table), &Default::default()).unwrap())
}

#[test]
fn a_users_text_stays_text() {
    let labels =
        ["</text><script>alert(1)</script>", "A &amp; \"B\" ]]> <!--", "bell\u{7}\u{ffff}!"];
    let svg = pooled(&labels).for_page(2000.0).svg;
    let words: Vec<String> = svg::texts(&svg).into_iter().map(|text| text.words).collect();
    for label in [labels[0], labels[1], "bell \u{fffd}!"] {
        assert!(words.iter().any(|text| text == label), "{label} is not among {words:?}");
    }
    assert!(!svg.contains("<script"));
}

#[test]
fn shaded_areas_are_the_probabilities_beside_them() {
    let cases = [
        (TRIAL, Some((0.7..0.9).into()), 1.0),
        ("P = 0.05", None, 1.0),
        ("z = -1.2", None, 3.0),
        ("mean 3, SD 6, n 25", Some((2.0..).into()), 0.5),
        ("3/20", Some((..0.2).into()), 1.0),
        ("15/100 vs 28/100", None, 2.0),
        ("r(28) = .40", None, 1.0),
    ];
    for (result, range, size) in cases {
        let options = AssessOptions { range, relative_size: Some(size), ..Default::default() };
        let answer = repliq::assess(result, &options).unwrap();
        let drawing = figure::assess(&answer).for_page(700.0);
        let (stated, axes) = (answer.llewelyn, &drawing.axes);
        // Both panels have one scale, so the area beneath the first curve is 1 in each.
        let whole = svg::area(&svg::paths(&drawing.svg, "stroke", BLUE)[0], axes[0].bottom);
        let repeat = svg::paths(&drawing.svg, "fill", VERMILION);
        for (shade, base, probability) in [
            (
                &svg::paths(&drawing.svg, "fill", BLUE)[0],
                axes[0].bottom,
                stated.in_range.or(stated.true_direction),
            ),
            (&repeat[0], axes[1].bottom, stated.same_sign),
            (&repeat[1], axes[1].bottom, Some(stated.significant)),
        ] {
            let share = svg::area(shade, base) / whole;
            assert!(
                (share - probability.unwrap()).abs() < 0.005,
                "{result}: {share} for {probability:?}"
            );
        }
    }
}

#[test]
fn a_dragged_range_is_shaded_where_it_was_dragged_on_an_axis_that_stays_still() {
    for result in [TRIAL, "2.54 mmHg [-1.45 to 6.54]", "r(28) = .40", "50/100"] {
        let draw = |range| {
            let answer = repliq::assess(result, &AssessOptions { range, ..Default::default() });
            figure::assess(&answer.unwrap()).for_page(360.0)
        };
        let axis = draw(None).axes[0];
        let (low, high) = (axis.value_at(120.0), axis.value_at(1e4));
        assert!(low.to_string().len() <= 6, "{low} is not round");
        assert!((axis.position_of(low) - 120.0).abs() <= 1.0);
        let dragged = draw(Some((low..high).into()));
        assert_eq!(dragged.axes[0], axis);
        let shade = &svg::paths(&dragged.svg, "fill", BLUE)[0];
        assert!((shade[0].0 - axis.position_of(low)).abs() < 0.06, "{result}");
    }
}

#[test]
fn the_description_gives_the_figures() {
    let description = drawn("assess", json!([TRIAL]), json!({})).description();
    assert!(description.contains("Across: Hazard ratio (log scale)."), "{description}");
    assert!(description.contains("is significant again: Llewelyn 33%; Track record 21%."));
}

#[test]
fn plot_saves_a_figure_and_leaves_the_answer_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let (path, pairs) = (folder.path().join("figure.SVG"), project_file("examples/ab-tests.csv"));
    let (pairs, case) = (pairs.to_str().unwrap(), project_file("examples/kidney.toml"));
    let text = project_file("examples/abstract.txt");
    let commands: [&[&str]; 10] = [
        &[TRIAL],
        &["plan", "study", "--design", "survival", "--effect", "0.7"],
        &["plan", "replication", TRIAL, "--json"],
        &["calibrate", pairs],
        &["table", pairs],
        &["scan", text.to_str().unwrap()],
        &["pool", "9/12", "21/37"],
        &["compare", "z = 2.5", "z = 1.1"],
        &["diagnose", "21", "--sd", "4", "--threshold", "20"],
        &["weigh", case.to_str().unwrap()],
    ];
    for args in commands {
        let plain = repliq(args).output().unwrap().stdout;
        repliq(args).arg("--plot").arg(&path).assert().success().stdout(plain);
        assert!(svg::texts(&fs::read_to_string(&path).unwrap()).len() > 10, "{args:?}");
        fs::remove_file(&path).unwrap();
    }
}

#[test]
fn a_png_has_the_figures_text_at_300_dots_an_inch() {
    let file = figure::png(&Figure::new("χ² ≥ 3").svg()).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    assert_eq!((reader.info().width, reader.info().pixel_dims.unwrap().xppu), (2125, 11811));
    let mut dots = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut dots).unwrap();
    assert!(dots.iter().filter(|level| **level < 100).count() > 1000, "the title is not drawn");
}

#[test]
fn a_bad_name_is_refused_before_the_input_is_read() {
    for name in ["figure.pdf", "figure", "svg"] {
        assert!(
            refusal(&["table", "absent.csv", "--plot", name]).contains("must end in .svg or .png")
        );
    }
    assert!(
        refusal(&["table", "absent.csv", "--plot", "absent/a.png"]).contains("no folder absent")
    );
}

#[test]
fn the_gallery_is_current() {
    for (name, draw) in gallery::ALL {
        let kept = fs::read_to_string(project_file("docs/figures").join(name)).unwrap();
        let is_current = kept.lines().eq(draw().unwrap().svg().lines());
        assert!(is_current, "{name} is stale: run `cargo run --example gallery`");
    }
}

#[test]
fn the_gallery_has_the_papers_numbers() {
    let printed: [(usize, &[&str]); 5] = [
        (1, &["0.00815"]),
        (3, &["0.1841", "0.1852", "0.1789", "0.1752"]),
        (7, &["0.1685", "0.0250", "0.0015"]),
        (8, &["0.579", "0.0228"]),
        (9, &["0.283"]),
    ];
    for (index, numbers) in printed {
        let description = gallery::ALL[index].1().unwrap().description();
        assert!(numbers.iter().all(|number| description.contains(number)), "{description}");
    }
}
