//! The answer about a patient's measurements.

use repliq_core::assess::Interval;
use repliq_core::diagnose::{
    Diagnosis, MOST_REPEATS, Measured, Outcome, Precision, Settling, Zone,
};
use repliq_core::evidence::{Range, Scale};
use repliq_core::figures::{plain, significant};

use crate::Report;
use crate::words::{self, decimal, percent, percent_span};

/// The diagnosis in plain words.
pub fn report(diagnosis: &Diagnosis, explain: bool) -> Report {
    let mut report = Report::default();
    report.paragraph(format!("Read as: {}", echo(&diagnosis.read)));
    let zones = || diagnosis.threshold.iter().chain(&diagnosis.range);
    for zone in zones() {
        let agrees = if zone.measured_inside { "also" } else { "again not" };
        let rows = vec![
            vec![format!("The true value is {}", place(zone.range)), percent(zone.true_inside)],
            vec![
                format!("A further test is {agrees} {}", place(zone.range)),
                percent(zone.second_test_agrees),
            ],
        ];
        report.table(["", "Probability"], rows);
        report.paragraph(settling(zone.settling, &diagnosis.read));
    }
    // Beside an outcome alone, a flat prior's intervals would be at odds with the prevalence.
    let is_wanted = diagnosis.outcome.is_none() || zones().next().is_some();
    if let Some((true_value, next)) =
        diagnosis.interval.zip(diagnosis.next_test).filter(|_| is_wanted)
    {
        let row =
            |name: &str, interval: Interval| vec![name.into(), words::span(interval.limits, None)];
        let header = [String::new(), format!("{} interval", words::level(true_value.probability))];
        report.table(header, vec![row("The true value", true_value), row("A further test", next)]);
        report.footnote("These rest on the measurements alone, with every true value equally probable beforehand.");
    }
    if let Some(risk) = &diagnosis.outcome {
        outcome(&mut report, risk);
    }
    report.notes(&diagnosis.notes);
    if explain {
        explain_measurements(&mut report, &diagnosis.read, zones());
        if let Some(risk) = &diagnosis.outcome {
            explain_outcome(&mut report, risk, &diagnosis.read);
        }
    }
    report
}

/// The measurements as they were read.
pub fn echo(read: &Measured) -> String {
    let mean = if read.scale == Scale::Log { "geometric mean" } else { "mean" };
    let what = match read.count {
        1.0 => format!("one measurement of {}", plain(read.mean)),
        count => format!("{count} measurements with a {mean} of {}", significant(read.mean, 4)),
    };
    match (read.precision, read.sd) {
        (Some(Precision::Sd(sd)), _) => format!("{what}, from a test with an SD of {}", plain(sd)),
        (Some(Precision::Cv(cv)), _) => {
            format!("{what}, from a test with a CV of {} (log-normal errors)", words::level(cv))
        }
        (None, Some(sd)) => format!(
            "{what}, whose own SD of {} stands for the test's (Student's t)",
            significant(sd, 3)
        ),
        (None, None) => what,
    }
}

/// `above 20`, or `between 3.5 and 5`.
pub fn place(range: Range) -> String {
    match [range.low, range.high].map(|end| end.filter(|end| end.is_finite()).map(plain)) {
        [Some(low), Some(high)] => format!("between {low} and {high}"),
        [Some(low), None] => format!("above {low}"),
        [None, high] => format!("below {}", high.unwrap_or_default()),
    }
}

fn settling(settling: Settling, read: &Measured) -> String {
    let (stays, moves) = match read.precision {
        Some(_) => ("the mean stays where it is", "the mean"),
        None => ("the mean and SD stay where they are", "both"),
    };
    let (certainty, likely) = (words::level(settling.certainty), words::level(settling.likely));
    let tests = |count: u32| format!("{count} more test{}", if count == 1 { "" } else { "s" });
    let if_unmoved = match settling.repeats.zip(settling.chance) {
        _ if settling.repeats == Some(0) => {
            return format!(
                "One answer already has a probability of {certainty} or more, so no repeat is needed for that."
            );
        }
        Some((repeats, chance)) => format!(
            "If {stays}, {} would make one answer {certainty} probable. As {moves} \
             will move, the chance that this is enough is {}.",
            tests(repeats),
            percent(chance)
        ),
        None => format!(
            "If {stays}, not even {MOST_REPEATS} more tests would make one answer {certainty} probable."
        ),
    };
    let needed = settling
        .repeats_likely_enough
        .map_or_else(|| format!("over {MOST_REPEATS} more tests"), tests);
    format!("{if_unmoved} For a chance of {likely} it takes {needed}.")
}

fn outcome(report: &mut Report, outcome: &Outcome) {
    let level = words::level(outcome.interval.probability);
    report.paragraph(format!(
        "The probability of the outcome is {} ({level} interval {}), from {} before the test.",
        percent(outcome.probability),
        percent_span(outcome.interval.limits),
        percent(outcome.prevalence)
    ));
    let sources = [
        ("The prevalence", outcome.from.prevalence),
        ("The two groups' means and SDs", outcome.from.distributions),
        ("This patient's measurement", outcome.from.measurement),
    ];
    let rows = sources.map(|(source, limits)| vec![source.into(), percent_span(limits)]);
    report.table(["Each uncertainty alone".into(), format!("{level} interval")], rows.into());
    report.footnote(
        "The interval is for the risk at this patient's true value, with all three together.",
    );
}

fn explain_measurements<'a>(
    report: &mut Report,
    read: &Measured,
    zones: impl Iterator<Item = &'a Zone>,
) {
    let Some((sd, se)) = read.sd.zip(read.se()) else { return };
    let number = |x: f64| significant(x, 4);
    report.heading("Where is the true value?");
    report.paragraph(
        "The true value is the mean of endless repeats. With every value equally probable beforehand, \
         it lies about the mean so far with the standard error SE (Llewelyn 2019, sections 4.4 to 4.6). A further \
         test adds its own error, so the variances add (2025, section 4).",
    );
    if read.scale == Scale::Log {
        report
            .paragraph("The error grows with the value, so the working is in natural logarithms.");
        report.formula(format!("SD = √ln(1 + CV²) = {}", number(sd)));
    }
    report.formula(format!("SE = SD/√n = {}/√{} = {}", number(sd), read.count, number(se)));
    let (mean, curve) =
        (number(read.working_mean()), if read.precision.is_some() { "Φ" } else { "T" });
    for zone in zones {
        let term =
            |end: f64| format!("{curve}(({mean} - {})/SE)", number(read.scale.to_working(end)));
        let [low, high] = [zone.range.low, zone.range.high]
            .map(|end| end.filter(|end| end.is_finite()).map(term));
        let less = high.map(|high| format!(" - {high}")).unwrap_or_default();
        report.formula(format!(
            "{}: {}{less} = {}",
            place(zone.range),
            low.unwrap_or("1".into()),
            decimal(zone.true_inside)
        ));
    }
    report.paragraph(format!(
        "{curve} is the area under the {} curve. For a further test, √(SE² + SD²) takes the place of \
         SE. Each repeat shrinks SE, and the number needed is the first that reaches the probability \
         asked for.",
        if read.precision.is_some() { "normal" } else { "Student" }
    ));
}

fn explain_outcome(report: &mut Report, outcome: &Outcome, read: &Measured) {
    let curve = if read.scale == Scale::Log { "log-normal" } else { "normal" };
    report.heading("How probable is the outcome?");
    report.paragraph(format!(
        "Here the prior is not flat: it is the prevalence (Llewelyn 2019, section 4.6). A {curve} \
         curve is drawn for each group, and the likelihood ratio is the height of the first over \
         that of the second at this patient's result."
    ));
    let (before, ratio) =
        (decimal(outcome.prevalence), words::ratio(outcome.log10_likelihood_ratio));
    report.formula(format!("odds = {before}/(1 - {before}) × {ratio}"));
    report.formula(format!("probability = odds/(1 + odds) = {}", decimal(outcome.probability)));
    report.paragraph(
        "The interval repeats this for many draws of the prevalence, of each group's mean and SD, \
         and of the patient's true value. The test's own variance is first taken out of each \
         group's, since their results were measured with the same test.",
    );
}
