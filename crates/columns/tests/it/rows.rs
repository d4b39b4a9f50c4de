use crate::{Options, annotate};

fn column(file: &str, name: &str) -> Vec<String> {
    let table = annotate(file, &Options { add: name, ..Options::default() }).unwrap();
    table.rows.iter().map(|row| row[name].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_bad_row_has_its_reason_and_stops_no_other() {
    let file = "id,p\na,0.03\nb,NA\n\nc,abc\nd,1.5\ne,<0.001\nf,>.05\ng,1e-400\nh,0.000\ni,0.5,extra\n# note\nj,.01**\n";
    let statuses = column(file, "repliq_status");
    let words: Vec<_> = statuses.iter().map(|status| status.split(':').next().unwrap()).collect();
    let expected = "ok missing unreadable impossible at_least at_most ok at_least unreadable ok";
    assert_eq!(words.join(" "), expected);
    let table = annotate(file, &Options::default()).unwrap();
    let (tally, answered) =
        (&table.tally, table.rows.iter().filter(|row| row["prob_significant"].is_number()));
    assert_eq!(
        (tally.rows, tally.answered(), tally.bounds, tally.missing, tally.bad),
        (10, 6, 3, 1, 4)
    );
    assert_eq!(answered.count(), 6);
    assert_eq!(tally.first_bad.iter().map(|bad| bad.line).collect::<Vec<_>>(), [3, 5, 6, 11]);
}

#[test]
fn each_row_takes_its_most_precise_source() {
    let rows = [
        ("0.251234,0.100000,0.01", "beta + se", "ok"),
        ("0.5,0.2,0.0124", "beta + se", "ok"),
        ("0.02,0.01,0.0132", "p", "ok"),
        ("4.12,0.1001,0", "beta + se", "ok"),
        ("NA,0.1,0.03", "p", "ok"),
        ("0.250,0.100,0.5", "beta + se", "ok: p_disagrees"),
        ("0.25,-0.1,0.03", "p", "ok: source_skipped"),
    ];
    let file = rows.iter().fold("beta,se,p\n".to_owned(), |file, row| file + row.0 + "\n");
    assert_eq!(column(&file, "repliq_source"), rows.map(|row| row.1));
    assert_eq!(column(&file, "repliq_status"), rows.map(|row| row.2));
}

#[test]
fn a_programs_p_value_outranks_an_estimate_that_is_not_normal() {
    // A t test on 8 degrees of freedom, an odds ratio with a log-scale SE, and a z test.
    let file = "estimate,std.error,statistic,p.value\n\
                2.5001,1.0000,2.5001,0.036937\n1.6487,0.2000,2.5,0.012419\n2.5000,1.0000,2.5,0.012419\n";
    assert_eq!(
        column(file, "repliq_source"),
        ["p.value", "estimate + std.error", "estimate + std.error"]
    );
}

#[test]
fn printed_results_are_found_in_a_column_of_any_name() {
    let file =
        "paper,date,what they wrote\nLee,7/25,\"t(28) = 2.2\"\nChan,8/30,\"F(2, 92) = 3.13\"\n";
    assert_eq!(column(file, "repliq_status"), ["ok", "ok: no_direction"]);
}

#[test]
fn a_short_row_is_answered_only_where_its_numbers_cannot_have_moved() {
    let statuses = |file| column(file, "repliq_status");
    assert_eq!(statuses("id,beta,se,note\nA,0.5,0.1,large\nB,0.5,0.1\n"), ["ok", "ok"]);
    let moved = ["ok", "unreadable: the row has 3 cells and the header 4", "missing"];
    assert_eq!(statuses("id,beta,se,n\nA,0.5,0.1,100\n0.5,0.1,100\n# 3,,,7\n"), moved);
}

#[test]
fn a_z_is_never_in_the_thousands() {
    for file in ["id;z\nA;1,960\n", "id;z\nA;1,960\nB;2.5\n", "id;z\nA;1.960\nB;2,5\n"] {
        let table = annotate(file, &Options { add: "z", ..Options::default() }).unwrap();
        assert_eq!(table.rows[0]["repliq_z"], 1.96, "{file}");
    }
}

#[test]
fn flags_and_patient_numbers_are_not_p_values() {
    let file = "pt,beta,se,z,sig\n1,0.500,0.200,2.5,1\n2,0.100,0.200,0.5,0\n";
    assert_eq!(annotate(file, &Options::default()).unwrap().sources, ["beta + se", "z"]);
}

#[test]
fn a_name_that_is_taken_gets_a_number() {
    let table = annotate("p,prob_significant\n0.05,old\n", &Options::default()).unwrap();
    assert_eq!(table.rows[0]["prob_significant"], "old");
    assert!(table.rows[0]["prob_significant_2"].is_number());
}

#[test]
fn sample_sizes_are_empty_where_no_size_is_enough() {
    let options = Options {
        add: "predictive_sample_size,llewelyn_relative_size,llewelyn_ceiling",
        ..Options::default()
    };
    let row = &annotate("z,n\n1.959964,100\n", &options).unwrap().rows[0];
    assert_eq!(row["predictive_sample_size"], 375);
    assert!(row["llewelyn_relative_size"].is_null());
    assert!((row["llewelyn_ceiling"].as_f64().unwrap() - 0.5).abs() < 1e-6);
}

#[test]
fn a_sum_of_other_rows_gets_no_answer_and_a_pooled_result_does() {
    for (last, status) in [
        ("Total,0.9,0.3", "total"),
        ("Mean,0.45,0.15", "total"),
        ("TOTAL,,", "total"),
        ("Total (95% CI),0.48,0.09", "ok: summary_row"),
        ("Overall,,", "missing"),
    ] {
        let file = format!("study,beta,se\nA,0.5,0.1\nB,0.4,0.2\n{last}\n");
        assert_eq!(column(&file, "repliq_status"), ["ok", "ok", status], "{last}");
    }
    let long = format!("id,z\n{}Total,4000\n", format!("{},2\n", "x".repeat(200)).repeat(2000));
    let tally = annotate(&long, &Options::default()).unwrap().tally;
    assert_eq!((tally.rows, tally.totals, tally.bad), (2000, 1, 0));
}

#[test]
fn a_reference_level_is_no_fault() {
    let file = "dose,HR,95% CI\na,0.80,0.65 to 0.98\nb,1.00 (ref),\nc,1,Reference\nd,NE,NE\n";
    assert_eq!(column(file, "repliq_status"), ["ok", "missing", "missing", "missing"]);
}

#[test]
fn an_anova_term_on_several_degrees_of_freedom_has_no_direction() {
    let file = "Source,Df,F value,Pr(>F)\nA,1,6.5,0.017\nB,3,4.0,0.017\n";
    assert_eq!(column(file, "repliq_status"), ["ok", "ok: no_direction"]);
}
