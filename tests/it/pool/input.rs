//! What a pool is given, typed or in a file.

use super::{has_note, pooled};
use repliq::{PoolOptions, Source};

use crate::support::{assert_close, json, refusal, repliq};

#[test]
fn a_row_called_total_is_left_out_only_if_it_acts_like_one() {
    let studies = |rows: &str| {
        let file = Source::bytes(format!("study,estimate,se\nA,1,1\n{rows}"));
        repliq::pool_file(file, &PoolOptions::default()).map(|pool| pool.studies.len())
    };
    assert_eq!(studies("TOTAL,9,1\nB,3,1\n"), Ok(3));
    assert_eq!(studies("Subtotal,1,1\nB,3,1\nTotal,2,0.7\nOverall,,\n"), Ok(2));
    for label in ["RE Model", "D+L pooled RR", "Random effects model", "All studies"] {
        assert_eq!(studies(&format!("B,3,1\n{label},2,0.7\n")), Ok(2), "{label}");
    }
    assert_eq!(studies("B,3,1\nModel 2,2,0.7\n"), Ok(3));
    for rows in ["TOTAL,2,1\nB,3,1\n", "B,3,1\nTOTAL,9,1\n"] {
        assert!(studies(rows).unwrap_err().message.contains("could be a study"));
    }
}

#[test]
fn a_list_may_name_its_studies() {
    let list =
        "Lee 2019: HR 0.8 (0.7 to 0.9)\nChan 2020\tHR 0.7 (0.5 to 0.98)\nHR: 0.9 (0.7 to 1.2)";
    let pool = repliq::pool_file(Source::bytes(list), &PoolOptions::default()).unwrap();
    let studies = serde_json::to_value(pool.studies).unwrap();
    assert_eq!([&studies[0]["label"], &studies[1]["label"]], ["Lee 2019", "Chan 2020"]);
    assert_ne!(studies[2]["label"], "HR");
}

#[test]
fn a_header_is_not_taken_for_a_result() {
    let file = Source::bytes("mean1,sd1,n1,mean2,sd2,n2\n5,2,20,4,2,20\n6,2,30,4,3,30\n");
    assert_eq!(repliq::pool_file(file, &PoolOptions::default()).unwrap().studies.len(), 2);
}

#[test]
fn rows_that_are_not_separate_studies_of_one_effect_are_not_pooled() {
    let pool = |file: String| repliq::pool_file(Source::bytes(file), &PoolOptions::default());
    for (column, [a, b], cause) in [
        ("outcome", ["death", "bleeding"], "two outcomes"),
        ("subgroup", ["All", "Men"], "its subgroups"),
        ("SNP", ["rs1", "rs2"], "different variants"),
        ("EA", ["A", "G"], "different alleles"),
    ] {
        let error =
            pool(format!("study,{column},estimate,se\nA,{a},1,1\nA,{b},-2,1\n")).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
    assert_eq!(pool("study,estimate,se\nA,1,1\nB,3,1\n,2,0.7\n".into()).unwrap().studies.len(), 2);
}

#[test]
fn unlike_results_are_refused_with_the_reason() {
    let hazard = "HR 0.80 (95% CI 0.65 to 0.98)";
    let cases = [
        (hazard, "OR 0.7 (95% CI 0.5 to 0.9)", "unlike scales"),
        (hazard, "estimate 2, SE 1", "unlike scales"),
        (hazard, "z = 2", "only one says how large"),
        ("9/12", "15/100 vs 28/100", "unlike scales"),
        ("d = 0.5, n1 = 20, n2 = 20", "MD 3, SE 1", "unlike scales"),
        ("2 mmHg (95% CI 1 to 3)", "0.3 kPa (95% CI 0.1 to 0.5)", "different units"),
        ("15/100 vs 28/100", "risk difference -9% (95% CI -15 to -3)", "different units"),
        ("9/12", "estimate 55, SE 8", "unlike scale"),
        ("z = 2", "P = 0.03", "study 2 does not show its direction"),
        ("F(2, 92) = 3.13", "z = 2", "no direction"),
        (hazard, "HR 0.5, P < 0.001", "only a bound"),
        ("9/12", "21/17", "  21/17\n  ^^\n"),
    ];
    for (first, second, reason) in cases {
        let message = refusal(&["pool", first, second]);
        assert!(message.contains(reason) && message.contains("help:"), "{message}");
    }
}

#[test]
fn a_lone_argument_is_a_file_only_if_it_looks_like_one() {
    assert!(refusal(&["pool", "missing.csv"]).contains("cannot open"));
    assert!(refusal(&["pool", "0.03"]).contains("study 1"));
    assert!(refusal(&["pool", "9/12", "--level", "90"]).contains("for a table"));
}

#[test]
fn a_result_may_start_with_a_minus_sign() {
    let answer = json(&["pool", "-0.5 (95% CI -0.9 to -0.1)", "-.3 [-.7, .1]"]);
    assert_close(answer["random"]["estimate"].as_f64().unwrap(), -0.4, 1e-12, "estimate");
}

#[test]
fn a_file_gives_what_its_rows_would() {
    let typed = pooled(&["estimate 0.1, SE 0.1", "estimate 0.9, SE 0.2"]).random;
    let files = [
        "study,estimate,se,p\nA,0.1,0.1,0.3173\nB,0.9,0.2,<0.001\n",
        "Results\n\nAuthor;yi;vi\nA;0,1;0,01\nC;NA;0,5\nB;0,9;0,04\nTotal (95% CI);0,26;0,008\n",
        "\u{feff}# two trials\r\nestimate 0.1, SE 0.1\r\n\r\nestimate 0.9, SE 0.2\r\n",
        "result\n\"estimate 0.1, SE 0.1\"\n\"estimate 0.9, SE 0.2\"\n",
    ];
    for file in files {
        let pool = repliq::pool_file(Source::bytes(file), &PoolOptions::default()).unwrap();
        assert_close(pool.random.estimate, typed.estimate, 1e-12, file);
        assert_close(pool.random.tau2, typed.tau2, 1e-12, file);
        assert_eq!(has_note(&pool, "rows_left_out"), file.contains("Total"));
    }
    let bad = repliq(&["pool", "-"]).write_stdin("estimate,se\n1,1\n2,-1\n").assert().code(2);
    assert!(String::from_utf8_lossy(&bad.get_output().stderr).contains("line 3"));
}

#[test]
fn a_mistyped_first_study_is_not_taken_for_a_title() {
    for first in ["HR 0.8 or so", "Lee: z = 2 wibble", "Lee\t9/12 or so 3"] {
        let file = Source::bytes(format!("{first}\nChan: z = 2\nDiaz: z = 3\n"));
        let error = repliq::pool_file(file, &PoolOptions::default()).unwrap_err();
        assert!(error.message.starts_with("line 1"), "{first}: {error}");
    }
}
