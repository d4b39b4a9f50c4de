//! The words of each step.

use repliq::core::figures::{p_value, plain, significant};
use repliq::figure::Figure;
use repliq::{AssessOptions, Report, Result, typed};
use repliq_present::words::{a_repeat, decimal, percent};

use super::{SD, Trial, figures};

/// One step, about one probability.
pub struct Step {
    pub title: &'static str,
    pub value: String,
    /// What `value` is, to follow it.
    pub meaning: String,
    pub report: Report,
    pub figure: Figure,
}

type Write = fn(&Trial) -> Result<Step>;

/// Each step, with its short name.
pub const STEPS: [(&str, Write); 5] = [
    ("One patient", patient),
    ("The true effect", true_effect),
    ("The same way", same_sign),
    ("Significant again", significant_again),
    ("Real replications", track_record),
];

fn short(value: f64) -> String {
    significant(value, 3)
}

fn repeat(trial: &Trial) -> String {
    a_repeat(trial.answer.repeat.relative_size).to_lowercase()
}

fn patient(trial: &Trial) -> Result<Step> {
    let (mean, share, mut report) = (plain(trial.mean), trial.share_helped(), Report::default());
    let helped = figures::helped(trial);
    report.paragraph(format!(
        "In a cross-over trial, {} patients each take a drug and a placebo in turn. On the drug, \
         blood pressure is lower by {mean} mmHg on average. But patients differ a great deal: the \
         standard deviation (SD) of the fall is {SD} mmHg.",
        plain(trial.patients)
    ));
    report.paragraph(format!(
        "So about {helped} patients in 100 do better on the drug. Pick one at random, and the \
         probability that you have one of them is that share. It is the part of a bell curve that \
         lies above zero, which is written Φ:"
    ));
    report.formula(format!("Φ(mean ÷ SD) = Φ({mean} ÷ {SD}) = {}", decimal(share)));
    Ok(Step {
        title: "Will it help this patient?",
        value: format!("{helped} in 100"),
        meaning: "patients have a lower pressure on the drug".into(),
        report,
        figure: figures::patients(trial),
    })
}

fn true_effect(trial: &Trial) -> Result<Step> {
    let (mean, se, mut report) = (plain(trial.mean), short(trial.se()), Report::default());
    let probability = decimal(trial.answer.llewelyn.true_direction.unwrap_or(f64::NAN));
    let (patients, ln_p) = (plain(trial.patients), trial.answer.evidence.ln_p());
    report.paragraph(format!(
        "An average varies far less than one patient does. Its standard error (SE) is {SD} ÷ \
         √{patients} = {se} mmHg. Imagine that the trial went on for ever: the mean that it would \
         settle on is the true mean. If no value was favoured beforehand and the trial is \
         unbiased, the true mean lies in this narrower curve."
    ));
    report.formula(format!("Φ(mean ÷ SE) = Φ({mean} ÷ {se}) = {probability}"));
    report.paragraph(format!(
        "The rest of the curve, below zero, is {}. That is the trial's one-sided P value; the \
         two-sided P is {}.",
        p_value(ln_p - std::f64::consts::LN_2),
        p_value(ln_p)
    ));
    Ok(Step {
        title: "Does it work on average?",
        value: probability,
        meaning: "is the probability that the true mean fall is above zero".into(),
        report,
        figure: figures::true_mean(trial),
    })
}

fn same_sign(trial: &Trial) -> Result<Step> {
    let (mean, sd, mut report) = (plain(trial.mean), short(trial.repeat_sd()), Report::default());
    let probability = decimal(trial.answer.llewelyn.same_sign.unwrap_or(f64::NAN));
    let own_se = trial.se() / trial.answer.repeat.relative_size.get().sqrt();
    report.paragraph(
        "Now someone repeats the trial, and chance acts twice. We are unsure of the true mean, and \
         the repeat will miss the true mean by an error of its own. The two variances add, so the \
         curve for the repeat's mean is wider:",
    );
    report.formula(format!("√({}² + {}²) = {sd} mmHg", short(trial.se()), short(own_se)));
    report.formula(format!("Φ({mean} ÷ {sd}) = {probability}"));
    report.paragraph(
        "Slide the repeat's size to its far end. The repeat's own error vanishes, and you are back \
         at the last step: the true mean is what an endless repeat would find.",
    );
    Ok(Step {
        title: "Will a repeat point the same way?",
        value: probability,
        meaning: format!("is the probability that {} also finds a fall", repeat(trial)),
        report,
        figure: figures::repeat(
            trial,
            0.0,
            "The repeat also finds a fall",
            trial.answer.llewelyn.same_sign,
        ),
    })
}

fn significant_again(trial: &Trial) -> Result<Step> {
    let (answer, mut report) = (&trial.answer, Report::default());
    let [k, sd, threshold] =
        [answer.repeat.alpha.critical(), trial.repeat_sd(), trial.threshold()].map(short);
    let probability = decimal(answer.llewelyn.significant);
    report.paragraph(format!(
        "To be significant, a result must do more than point the same way: it must lie {k} \
         standard errors from zero. Llewelyn measures that on the wider curve, so the repeat needs \
         a fall of {k} × {sd} = {threshold} mmHg."
    ));
    report.formula(format!("Φ(({} − {threshold}) ÷ {sd}) = {probability}", plain(trial.mean)));
    report.paragraph(format!(
        "That is stricter than the repeat's own test, which uses only its own standard error and \
         would give {}. The lower figure has forecast real replications better, because published \
         results tend to overstate their effects.",
        decimal(answer.models.predictive.significant)
    ));
    let label = "The repeat is significant";
    Ok(Step {
        title: "Will it be significant again?",
        value: probability,
        meaning: format!("is Llewelyn's probability that {} is significant", repeat(trial)),
        report,
        figure: figures::repeat(trial, trial.threshold(), label, Some(answer.llewelyn.significant)),
    })
}

fn track_record(trial: &Trial) -> Result<Step> {
    let options = AssessOptions { track: Some(typed::track("trials")?), ..trial.options.clone() };
    let trials = repliq::assess(&trial.result, &options)?.track_record;
    let (llewelyn, general) = (trial.answer.llewelyn, &trial.answer.track_record);
    let mut report = Report::default();
    report.paragraph(
        "So far we have assumed an unbiased trial, repeated exactly. Real studies are chosen for \
         publication, and no repeat is exact. This is how results as strong as yours have fared:",
    );
    let row = |name: &str, same_sign: Option<f64>, significant| {
        vec![name.into(), same_sign.map(percent).unwrap_or_default(), percent(significant)]
    };
    let rows = vec![
        row("Llewelyn's formulas", llewelyn.same_sign, llewelyn.significant),
        row("Clinical trials", trials.same_sign, trials.significant),
        row("Direct replications", general.same_sign, general.significant),
    ];
    report.table(["", "Same way", "Significant"], rows);
    report.paragraph(
        "For a result that is just significant, the formula for significance is close to what \
         happens. It is too sure of strong results, and the formula for the direction is too sure \
         throughout. That is why repliq shows both.",
    );
    report.footnote(format!(
        "From models fitted to {} {}, and to {} {}.",
        trials.pairs, trials.population, general.pairs, general.population
    ));
    Ok(Step {
        title: "What do real replications show?",
        value: decimal(trials.significant),
        meaning: format!(
            "is the track record in clinical trials for {} being significant",
            repeat(trial)
        ),
        report,
        figure: figures::track_records(trial, trials.significant),
    })
}
