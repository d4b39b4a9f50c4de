//! Nothing overlaps or leaves the figure, whatever the input and the width.

use repliq::figure::{self, Figure};
use serde_json::{Value, json};

use super::{drawn, pooled, svg};
use crate::support::project_file;

const LONG: &str = "The WOMBAT-MW Collaborative Group's very long multinational trial of 2021, with its open extension and all of its substudies";

fn awkward() -> Vec<Figure> {
    let assess = |result: &str, options: Value| drawn("assess", json!([result]), options);
    let study = |options: Value| drawn("plan_study", json!([]), options);
    vec![
        assess("HR 0.80 (95% CI 0.65 to 0.98)", json!({"range": "0.5..1.25"})),
        assess("P < 0.001", json!({"impeccable": 0.9, "alpha": 5e-8, "relative_size": 0.123456})),
        assess("P > 0.05", json!({"impeccable": 0})),
        assess("P = 1", json!({"relative_size": "inf"})),
        assess("P = 1e-400", json!({"relative_size": 1e-9})),
        assess("z = 1e14", json!({})),
        assess("F(2, 92) = 3.13", json!({"impeccable": 0.5})),
        assess("0/10", json!({"impeccable": 0.8, "grid": 11})),
        assess("0/1000000", json!({"null": 0.000001})),
        assess("0/10 vs 0/12", json!({"contrast": "odds-ratio"})),
        assess("r = .99, n = 4", json!({})),
        assess("mean 3, SD 2, n 2", json!({"range": "-1e9..2.123456789012"})),
        assess("estimate 1234567890.123, SE 0.001", json!({"null": 1234567890.125})),
        assess("estimate -3e-140, SE 1e-140", json!({})),
        assess("OR 1e70 (95% CI 1e10 to 1e130)", json!({})),
        study(
            json!({"design": "parallel", "effect": 0.0001, "sd": 1, "pilot": 10, "known_sd": true}),
        ),
        study(
            json!({"design": "proportion", "effect": 0.7, "null": 0.5, "size": [10, 11, 12, 13, 5000]}),
        ),
        study(json!({"design": "survival", "size": [100, 200, 400]})),
        drawn("plan_replication", json!(["P < 0.001"]), json!({})),
        drawn("plan_replication", json!(["z = 0"]), json!({})),
        drawn("plan_replication", json!(["z = 400"]), json!({"target": 0.999999})),
        assess("HR 0.80 (95% CI 0.65 to 0.98)", json!({"prior": "HR 1 (95% CI 0.001 to 1000)"})),
        drawn("calibrate", json!([{"path": project_file("examples/ab-tests.csv")}]), json!({})),
        pooled(&[
            LONG,
            &"W".repeat(300),
            "李小龍等人的多中心隨機對照試驗二〇二一年",
            "Щербакова ЖШЩ",
        ]),
        pooled(&["A study"; 300]),
        figure::pool(&repliq::pool(&["z = 2.1", "z = -40"], &Default::default()).unwrap()),
        figure::compare(&repliq::compare("0/10", "500000/1000000", &Default::default()).unwrap()),
    ]
}

#[test]
fn text_never_overlaps_or_leaves_the_figure() {
    let meet = |a: (f64, f64), b: (f64, f64)| a.0 < b.1 && b.0 < a.1;
    for figure in awkward() {
        for width in [280.0, 360.0, 720.0] {
            let (drawing, title) = (figure.for_page(width), figure.title());
            assert!(!drawing.svg.contains("NaN"), "{title}");
            let texts = svg::texts(&drawing.svg);
            for (index, text) in texts.iter().enumerate() {
                let inside = text.x.0 >= 0.0
                    && text.x.1 <= width
                    && text.y.0 >= 0.0
                    && text.y.1 <= drawing.height;
                assert!(inside, "{title} at {width}: {text:?} is outside");
                let other = texts[..index]
                    .iter()
                    .find(|other| meet(text.x, other.x) && meet(text.y, other.y));
                assert!(other.is_none(), "{title} at {width}: {text:?} meets {other:?}");
            }
            for axis in drawing.axes {
                let is_number =
                    |text: &&svg::Text| (axis.bottom..axis.bottom + 12.0).contains(&text.y.0);
                assert!(
                    texts.iter().filter(is_number).count() > 0,
                    "{title} at {width} has no ticks"
                );
            }
        }
    }
}
