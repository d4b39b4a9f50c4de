//! Both arms of a study are used, or the table is refused.

use crate::{Options, annotate, assert_same, single};

const COUNTS: &str = "15/100 vs 28/110";
const MEANS: &str = "mean 5, SD 2, n 20 vs mean 3.5, SD 3, n 22";

#[test]
fn two_arms_are_paired_with_the_control_second() {
    let counts = [
        "events_drug,n_drug,events_placebo,n_placebo",
        "events,n,events_control,n_control",
        "events,total,control_events,control_total",
        "events_active,n_active,events_control,n_control",
        "events_aspirin,n_aspirin,events_control,n_control",
        "events_intervention,n_intervention,events_usual_care,n_usual_care",
        "Events,Total,Events,Total",
        "r1,n1,r2,n2",
        "Ee,Ne,Ec,Nc",
        "Events,Total,Events.1,Total.1",
        "Experimental cases,Experimental N,Control cases,Control N",
        "Deaths (surgery),Patients (surgery),Deaths (sham),Patients (sham)",
        "Number of events in CBT group,Total in CBT group,Number of events in TAU group,Total in TAU group",
    ];
    let means = [
        "mean_drug,sd_drug,n_drug,mean_placebo,sd_placebo,n_placebo",
        "mean,sd,n,mean2,sd2,n2",
        "Mean,SD,Total,Mean,SD,Total",
        "mean_cases,sd_cases,n_cases,mean_controls,sd_controls,n_controls",
        "TxMean,TxSD,TxN,WaitlistMean,WaitlistSD,WaitlistN",
    ];
    let files = (counts.map(|header| (header, "15,100,28,110", COUNTS)).into_iter())
        .chain(means.map(|header| (header, "5,2,20,3.5,3,22", MEANS)))
        .chain([
            ("Placebo events,Placebo total,Drug events,Drug total", "28,110,15,100", COUNTS),
            ("Intervention n/N,Control n/N", "15/100,28/110", COUNTS),
            ("Placebo,Aspirin", "28/110 (25.5%),15 / 100 (15%)", COUNTS),
            ("event1,noevent1,event2,noevent2", "15,85,28,82", COUNTS),
            ("Drug events,Drug non-events,Sham events,Sham non-events", "15,85,28,82", COUNTS),
            ("Drug mean (SD),Drug n,Control mean (SD),Control n", "5 (2),20,3.5 ± 3,22", MEANS),
            ("Mean (SD),N,Mean (SD),N", "5 (2),20,3.5 (3),22", MEANS),
            ("events,n,events1,n1,events2,n2", "43,210,15,100,28,110", COUNTS),
        ]);
    let options = Options { add: "z", ..Options::default() };
    for (header, cells, text) in files {
        let table = annotate(&format!("study,{header}\nA,{cells}\nB,{cells}\n"), &options);
        let table = table.unwrap_or_else(|error| panic!("{header}: {error}"));
        assert_same(
            &table.rows[0]["repliq_z"],
            Some(single(text, &options).unwrap().read.z),
            header,
        );
    }
}

#[test]
fn an_arm_that_is_left_over_stops_the_table() {
    for (file, advice) in [
        ("events,n,events_control\n1,9,2", "events=events"),
        ("events,n,ctrl_ev,ctrl_tot\n1,9,2,9", "events=events"),
        ("mean,se,mean_placebo,se_placebo\n1,9,2,3", "mean=mean"),
        ("mean,sd,n,mean_post,sd_post,n_post\n1,2,9,2,3,9", "mean2=mean_post"),
        ("events_warfarin,n_warfarin,events_aspirin,n_aspirin\n1,9,2,9", "n2=n_aspirin"),
        ("events1,n1,events2,n2,events3,n3\n1,9,2,9,3,9", "events1=events1"),
        ("Warfarin,Aspirin\n1/9,2/9", "events2=Aspirin\" -c \"n2=Aspirin"),
        ("Drug,n drug,Control,n control\n5.1 (2.0),20,4.0 (2.2),22", "sd2=Control"),
        ("r1,n1,r2,n2\n0.3,90,0.2,90", "--column"),
        ("Total,Events,Total,Events,Total\n18,1,9,2,9", "--column"),
        ("study,group,events,n\nA,drug,1,9\nA,placebo,2,9", "`events1`, `n1`"),
    ] {
        let error = annotate(file, &Options::default()).err().unwrap_or_else(|| panic!("{file}"));
        assert!(error.help.as_ref().unwrap().contains(advice), "{file}: {error:?}");
    }
}

#[test]
fn a_trials_total_events_do_not_stand_in_for_its_missing_effect() {
    let table = annotate("n,events,HR,lower,upper\n200,30,,,\n", &Options::default()).unwrap();
    assert_eq!(table.rows[0]["repliq_status"], "missing");
}

#[test]
fn one_group_is_still_read_alone() {
    for (file, columns) in [
        ("mean,sd,n,mean_age\n1,2,9,60", &[][..]),
        ("events,n,n_control\n1,9,9", &["events=events"]),
    ] {
        let table = annotate(file, &Options { columns, ..Options::default() }).unwrap();
        assert_eq!(table.tally.answered(), 1, "{file}");
    }
}

#[test]
fn one_column_may_be_named_for_both_of_its_numbers() {
    let columns = &["mean1=A", "sd1=A", "n1=2", "mean2=B", "sd2=B", "n2=4"];
    let options = Options { columns, add: "z", ..Options::default() };
    let table = annotate("A,size,B,size\n5 (2),20,3.5 (3),22\n", &options).unwrap();
    assert_same(&table.rows[0]["repliq_z"], Some(single(MEANS, &options).unwrap().read.z), MEANS);
}
