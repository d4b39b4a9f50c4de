use std::fs;

use repliq::core::Repeat;
use repliq::core::calibrate::{Question, Scores};
use repliq::core::track::HoldOut;
use repliq::{CalibrateOptions, Calibration, TrackRecord, calibrate};
use tempfile::TempDir;

use crate::support::{json, refusal, shared_file};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/ab-tests.csv");
const DIRECT: [&str; 9] =
    ["boyce", "eerp", "eprp", "fred_other", "loopr", "ml2", "rpcb", "rpp", "ssrp"];

fn scores<'a>(question: &'a Question, name: &str) -> &'a Scores {
    question.model(name).unwrap()
}

fn on_text(text: &str, options: &CalibrateOptions) -> repliq::Result<Calibration> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("pairs.csv");
    fs::write(&path, text).unwrap();
    calibrate(&[path], options, |_| Ok(()))
}

/// Refits a shipped record to the real pairs, if they are there, and checks that it is unchanged.
fn refit(shipped: &TrackRecord, projects: &[&str], hold_out: HoldOut) -> Option<Calibration> {
    let pairs = shared_file("pairs")?;
    let files: Vec<_> = projects.iter().map(|name| pairs.join(format!("{name}.csv"))).collect();
    let folder = TempDir::new().unwrap();
    let options = CalibrateOptions {
        fit: Some(folder.path().join("again.json")),
        hold_out: Some(hold_out),
        ..Default::default()
    };
    let answer = calibrate(&files, &options, |_| Ok(())).unwrap();
    let record = &answer.fit.as_ref().unwrap().record;
    assert_eq!(record.summary().covers, shipped.summary().covers);
    for z in [1.0, 2.0, 5.0] {
        let [found, kept] = [record, shipped].map(|record| record.forecast(z, Repeat::default()));
        assert!((found.significant - kept.significant).abs() < 1e-5);
        assert!((found.interval.significant.low - kept.interval.significant.low).abs() < 1e-3);
    }
    Some(answer)
}

/// The expected Brier scores were computed apart from this code.
fn assert_formulas_score(question: &Question, expected: [f64; 6]) {
    let names =
        ["predictive", "empirical_bayes", "constant", "cochrane_prior", "llewelyn", "llewelyn_eq5"];
    for (name, expected) in names.into_iter().zip(expected) {
        assert!((scores(question, name).brier.value - expected).abs() < 0.001, "{name}");
    }
}

#[test]
fn general_beats_the_formulas_with_each_project_left_out() {
    let Some(answer) = refit(TrackRecord::general(), &DIRECT, HoldOut::Groups) else { return };
    let card = answer.overall;
    assert_eq!((card.pairs, card.clusters, answer.groups.len()), (573, 381, 9));
    assert_formulas_score(&card.significant, [0.322, 0.285, 0.250, 0.243, 0.219, 0.216]);
    assert!(scores(&card.significant, "fit_held_out").brier.value <= 0.195);
    assert!(scores(&card.same_sign, "fit_held_out").brier.value <= 0.147);
}

#[test]
fn trials_beats_the_formulas_with_reviews_left_out() {
    let Some(answer) = refit(TrackRecord::trials(), &["cochrane"], HoldOut::Clusters) else {
        return;
    };
    let question = answer.overall.significant;
    assert_formulas_score(&question, [0.224, 0.200, 0.205, 0.195, 0.185, 0.190]);
    let held_out = scores(&question, "fit_held_out");
    assert!(held_out.brier.value <= 0.180 && held_out.excess.value.abs() <= 0.02);
}

#[test]
fn every_way_of_writing_the_same_pairs_scores_the_same() {
    let brier = |text| {
        let card = on_text(text, &CalibrateOptions::default()).unwrap().overall;
        [card.significant, card.same_sign].map(|question| scores(&question, "llewelyn").brier.value)
    };
    let expected = brier("z,rep_z,c\n2,3,4\n-3,1,1\n");
    for text in [
        "estimate,se,rep_estimate,rep_se\n0.4,0.2,0.3,0.1\n-3,1,1,1\n",
        "Our pairs\n\nOriginal Z;Replication Z;Relative size\n2,0;3,0;4\n\n-3,0;1,0;1\n",
        "zo\tzr\tno\tnr\n-2\t-3\t50\t200\n3\t-1\t80\t80\n",
        "HR,lower,upper,rep_HR,rep_lower,rep_upper\n\
         1.491824697641,1.008039346478,2.207791725856,1.349858807576,1.109604451200,1.642133643588\n\
         0.049787068368,0.007013180411,0.353441952355,2.718281828459,0.382906676287,19.297276742690\n",
        "original,replication,c\nz = 2,z = 3,4\nz = -3,z = 1,1\n",
        "z1,z2,same_sign,c\n2,3,TRUE,4\n3,1,FALSE,1\n",
        "p,rep_p,same direction,n,rep_n\n0.0455002639,0.0026997961,yes,10,40\n0.0026997961,0.3173105079,No,5,5\n",
        "effect,p,rep_effect,rep_p,c\n5,0.0455002639,1,0.0026997961,4\n-2,0.0026997961,7,0.3173105079,1\n",
    ] {
        let found = brier(text);
        assert!((found[0] - expected[0]).abs() + (found[1] - expected[1]).abs() < 1e-8, "{text}");
    }
}

#[test]
fn a_bad_row_is_listed_and_the_others_are_scored() {
    let text = "id,z,rep_p,same_sign,c\na#1,2,0.01,yes,1\na#2,NA,0.01,yes,1\nb#1,2,7,yes,1\n\
                b#2,2,1.5,yes,1\nc#1,2,0.5,maybe,1\nc#2,2,0.5,no,0\nA#3,2,0.5,no,2\n";
    let answer = on_text(text, &CalibrateOptions::default()).unwrap();
    assert_eq!((answer.overall.pairs, answer.overall.clusters), (2, 1));
    let left_out = &answer.read[0].left_out;
    assert_eq!(left_out.iter().map(|row| row.line).collect::<Vec<_>>(), [3, 4, 5, 6, 7]);
    assert_eq!(
        left_out[2].reason,
        "line 5, column `rep_p`: P = 1.5 is impossible: a P value lies above 0 and at most at 1"
    );
    assert!(left_out[1].reason.starts_with("line 4, column `rep_p`: "), "{left_out:?}");
}

#[test]
fn p_values_at_either_extreme_keep_their_meaning() {
    let text = "p,rep_p,same_sign\n1e-500,1e-400,yes\n0.03,1,yes\n0.03,0.000,yes\n";
    let card = on_text(text, &CalibrateOptions::default()).unwrap().overall;
    assert_eq!(
        (card.pairs, card.significant.observed.value, card.same_sign.observed.value),
        (3, 2.0 / 3.0, 1.0)
    );
}

#[test]
fn tables_without_pairs_are_refused_with_the_cause() {
    for (text, cause) in [
        ("z,size\n2,1\n", "no columns give the repeat's result"),
        ("p,rep_p\n0.01,0.2\n", "P values do not say"),
        ("z,rep_z\n2,NA\n", "no row gives a pair: line 2, column `rep_z`: it is missing"),
        ("z,rep_z,same_sign\n2,-1,yes\n", "disagrees with the signs"),
    ] {
        let error = on_text(text, &CalibrateOptions::default()).unwrap_err();
        assert!(error.message.contains(cause) && error.help.is_some(), "{error}");
    }
    let options = CalibrateOptions { by: Some("field".into()), ..Default::default() };
    assert_eq!(on_text("z,rep_z\n2,1\n", &options).unwrap_err().field, Some("by"));
}

#[test]
fn pairs_that_seem_to_have_lost_their_signs_get_a_note() {
    let answer =
        on_text(&format!("z,rep_z\n{}", "2,0.4\n".repeat(20)), &Default::default()).unwrap();
    assert_eq!(answer.notes[0].code, "all_same_sign");
}

#[test]
fn a_saved_record_answers_for_assess_and_calibrate() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("ours.json");
    let file = file.to_str().unwrap();
    let fitted = json(&["calibrate", EXAMPLE, "--fit", file, "--population", "A/B tests"]);
    assert_eq!(fitted["fit"]["record"]["pairs"], 149);

    let saved = repliq::typed::track(file).unwrap();
    let answer = &json(&["z = 2.5", "--track", file])["track_record"];
    assert_eq!((&answer["name"], &answer["population"]), (&"ours".into(), &"A/B tests".into()));
    let expected = saved.forecast(2.5, Repeat::default()).significant;
    assert!((answer["significant"].as_f64().unwrap() - expected).abs() < 1e-12);
    assert_eq!(json(&["calibrate", EXAMPLE, "--track", file])["track"], "track_file");
}

#[test]
fn fitting_never_replaces_a_file_of_data() {
    let folder = TempDir::new().unwrap();
    let data = folder.path().join("more.csv");
    fs::write(&data, "z,rep_z\n2,1\n").unwrap();
    let options = CalibrateOptions { fit: Some(data.clone()), ..Default::default() };
    assert!(
        calibrate(&[EXAMPLE], &options, |_| Ok(())).unwrap_err().message.contains("left alone")
    );
    assert_eq!(fs::read_to_string(data).unwrap(), "z,rep_z\n2,1\n");
}

#[test]
fn an_unknown_or_foreign_track_record_exits_2() {
    for (track, cause) in [("trails", "general or trials"), (EXAMPLE, "not a track record")] {
        assert!(refusal(&["z = 2", "--track", track]).contains(cause));
    }
}

#[test]
fn an_answer_names_its_record_and_notes_an_extrapolation() {
    let answer = json(&["z = -2.5"]);
    let track = &answer["track_record"];
    assert_eq!((&track["name"], &track["pairs"]), (&"general".into(), &573.into()));
    assert_eq!(track["significant"], json(&["z = 2.5"])["track_record"]["significant"]);
    assert!(track["interval"]["same_sign"]["low"].as_f64() < track["same_sign"].as_f64());
    assert_eq!(answer["notes"].as_array().unwrap().len(), 0);
    assert_eq!(
        json(&["P = 1e-400", "--track", "trials"])["notes"][0]["code"],
        "outside_track_record"
    );
    assert!(json(&["F(2, 92) = 3.13"])["track_record"]["same_sign"].is_null());
}

#[test]
fn a_repeats_bound_is_scored_by_its_outcome_and_never_left_out() {
    let scored = |repeats: [&str; 3], options: &CalibrateOptions| {
        let rows: String = repeats.iter().map(|p| format!("0.01,{p},yes\n")).collect();
        on_text(&format!("p,rep_p,same_sign\n{rows}0.02,0.3,no\n"), options)
            .map(|answer| answer.overall)
    };
    let (bounds, usual) = (["<.001", "<0.05", "ns"], CalibrateOptions::default());
    assert_eq!(scored(bounds, &usual).unwrap(), scored(["0.0001", "0.04", "0.5"], &usual).unwrap());
    assert!(scored(["<0.1"; 3], &usual).unwrap_err().message.contains("does not say whether"));
    let fit = CalibrateOptions { fit: Some("unwritten.json".into()), ..usual };
    assert!(scored(bounds, &fit).unwrap_err().message.contains("not fitted"));
}

#[test]
fn degrees_of_freedom_give_the_relative_size() {
    let scored = |file| on_text(file, &CalibrateOptions::default()).unwrap().overall;
    assert_eq!(
        scored("t,df,rep_t,rep_df\n2.5,18,3,58\n2.2,28,1,88\n"),
        scored("t,df,rep_t,rep_df,c\n2.5,18,3,58,3\n2.2,28,1,88,3\n")
    );
}
