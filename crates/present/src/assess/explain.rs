//! The calculation step by step, with the user's own numbers.

use repliq_core::assess::{Answer, Z_PER_DOUBT};
use repliq_core::evidence::{Bound, Scale, Shape};
use repliq_core::figures::{self, plain, significant};
use repliq_core::reading::Source;

use super::Question;
use crate::Report;
use crate::words::{self, decimal};

pub(crate) fn steps(report: &mut Report, answer: &Answer) {
    strength(report, answer);
    true_value(report, answer);
    same_sign(report, answer);
    significant_again(report, answer);
    realistic(report, answer);
    super::prior::explain(report, answer);
    super::track::explain(report, answer);
    report.footnote(
        "Llewelyn (2019): Replacing P-values with frequentist posterior probabilities of \
         replication. Llewelyn (2025): Understanding statistics for biomedical research through \
         the lens of replication.",
    );
}

fn number(x: f64) -> String {
    significant(x, 4)
}

fn z(answer: &Answer) -> String {
    number(answer.read.z.abs())
}

fn strength(report: &mut Report, answer: &Answer) {
    let (read, posterior) = (&answer.read, answer.evidence.posterior());
    report.heading("How strong is the result?");
    match (&posterior.shape, read.quantity.scale) {
        (Shape::Normal | Shape::Student(_), Some(scale)) if read.source != Source::PValue => {
            in_standard_errors(report, answer, scale)
        }
        (Shape::Proportion(_) | Shape::TwoProportions(_), _) => from_counts(report, answer),
        _ => {
            report.paragraph(
                "Strength is measured by z, the number of standard errors between the result and \
                 no effect. Any test can be put in these terms: z is the point of the normal curve \
                 that has the same P value.",
            );
            let p = figures::p_value(answer.evidence.ln_p());
            report.formula(format!("two-sided P = {p}, so z = {}", z(answer)));
        }
    }
    if let Some(bound) = read.bound {
        let side = if bound == Bound::AtLeast { "larger" } else { "smaller" };
        report.paragraph(format!(
            "Only a bound was given, so the real z is {side}, and so is every probability below."
        ));
    }
}

fn in_standard_errors(report: &mut Report, answer: &Answer, scale: Scale) {
    let (read, posterior) = (&answer.read, answer.evidence.posterior());
    let on_scale = match scale {
        Scale::Linear => "",
        Scale::Log => " Ratios are taken as logarithms, on which halving and doubling are alike.",
        Scale::FisherZ => " Correlations are taken as atanh r, which is close to normal.",
    };
    report.paragraph(format!(
        "The standard error (SE) says how much an estimate varies from study to study; here it \
         comes from the reported {}.{on_scale} Strength is the number of standard errors between \
         the estimate and the null, {}.",
        read.source.name(),
        words::value(&answer.evidence, read.null)
    ));
    let null = answer.evidence.working_null();
    let distance = number(((posterior.location - null) / posterior.scale).abs());
    let name = if read.df.is_some() { "t" } else { "z" };
    let (estimate, se) = (number(posterior.location), number(posterior.scale));
    report.formula(format!(
        "{name} = |estimate - null| / SE = |{estimate} - {}| / {se} = {distance}",
        number(null)
    ));
    if let Some(df) = read.df {
        report.paragraph(format!(
            "The SD was estimated, so this is Student's t with {} degrees of freedom. The point of \
             the normal curve with the same P value is z = {}.",
            significant(df, if df.fract() == 0.0 { 1 } else { 3 }),
            z(answer)
        ));
    }
}

fn from_counts(report: &mut Report, answer: &Answer) {
    report.paragraph(
        "Start with every true proportion equally probable, and weigh each by how likely it makes \
         the count that was seen (Llewelyn 2019, Equation 4). The result is a beta distribution:",
    );
    for arm in answer.evidence.posterior().shape.arms() {
        let ((events, total), (a, b)) = (arm.events_and_total(), arm.shapes());
        report.formula(format!(
            "{} of {} gives Beta({}, {})",
            plain(events),
            plain(total),
            plain(a),
            plain(b)
        ));
    }
    report.paragraph(format!(
        "The probability that the true {} lies beyond the null, {}, is worked out exactly. The \
         point of the normal curve with the same tail is z = {}.",
        answer.read.quantity.measure.name(),
        plain(answer.read.null),
        z(answer)
    ));
}

fn true_value(report: &mut Report, answer: &Answer) {
    let Some(probability) = answer.llewelyn.true_direction else { return };
    report.heading("Where is the true value?");
    report.paragraph(
        "The true value is what the study would find if it went on for ever. With every true value \
         equally probable beforehand, the chance that it lies on the observed side is the area \
         under the normal curve up to z, written Φ(z) (Llewelyn 2025, Equation 9).",
    );
    report.formula(match &answer.grid {
        Some(grid) => format!(
            "summed on {} points, without the null itself: {}",
            grid.points,
            decimal(probability)
        ),
        None => format!("Φ({}) = {}", z(answer), decimal(probability)),
    });
    if let Some(probability) = answer.llewelyn.in_range {
        report.paragraph(format!(
            "{} with probability {}, the area of the same distribution over that range \
             (Llewelyn 2019, section 2.5).",
            Question::InRange.label(answer),
            decimal(probability)
        ));
    }
}

fn same_sign(report: &mut Report, answer: &Answer) {
    let size = answer.repeat.relative_size;
    let (c, w) = (plain(size.get()), number(size.widening()));
    report.heading("Will a repeat point the same way?");
    report.paragraph(format!(
        "A repeat is uncertain twice: the true value is not known, and the repeat has its own \
         sampling error. The variances add, so the repeat is spread w times as widely as the true \
         value. Its size over the original's is c = {c}."
    ));
    report.formula(format!("w = √(1 + 1/c) = {w}"));
    if let Some(probability) = answer.llewelyn.same_sign {
        report.formula(format!("Φ(z/w) = Φ({}/{w}) = {}", z(answer), decimal(probability)));
        report.paragraph("At the same size this is Killeen's p-rep (Llewelyn 2025, Equation 8).");
    }
}

fn significant_again(report: &mut Report, answer: &Answer) {
    let (size, alpha) = (answer.repeat.relative_size, answer.repeat.alpha);
    let (k, w) = (number(alpha.critical()), number(size.widening()));
    report.heading("Will a repeat be significant?");
    report.paragraph(format!(
        "A two-sided P below {} needs k = {k} standard errors. Llewelyn (2025), Equation 1 \
         (Equation 5 at the same size), asks the repeat to clear k on the wider spread:",
        plain(alpha.get())
    ));
    report.formula(format!(
        "Φ(z/w - k) = Φ({}/{w} - {k}) = {}",
        z(answer),
        decimal(answer.llewelyn.significant)
    ));
    if let Some(criterion) = answer.prediction.llewelyn_criterion {
        report.paragraph(format!(
            "For that, the repeat's estimate must reach {}.",
            number(criterion)
        ));
    }
    let counted = match size.get() {
        f64::INFINITY => {
            format!("the true value lies over {k} of the original's SEs from the null")
        }
        c => format!(
            "the repeat's own z exceeds k√(1 + c) = {}",
            number(alpha.critical() * (1.0 + c).sqrt())
        ),
    };
    report.paragraph(format!(
        "What Equation 1 counts: it divides the repeat's estimate by the uncertainty of both \
         studies, not by the repeat's own standard error, so it is the chance that {counted}. \
         Under the same assumptions, the chance that the repeat's own test is significant is \
         {} (Equation 14, the predictive model). Equation 1 is nonetheless the closer of the two \
         to real replications, because its strictness offsets the way that published results \
         overstate their effects.",
        decimal(answer.models.predictive.significant)
    ));
}

fn realistic(report: &mut Report, answer: &Answer) {
    let Some(realistic) = &answer.realistic else { return };
    let x = plain(realistic.impeccable);
    report.heading("What if the study is flawed?");
    if realistic.events.is_empty() {
        report.paragraph(format!(
            "Llewelyn (2019), section 3.10, moves z by {Z_PER_DOUBT}(1 - x) each way, where x = {x} \
             is the probability of impeccable reproducibility. It is a rule of thumb: the \
             {Z_PER_DOUBT} is √n in the paper's example."
        ));
    } else {
        report.paragraph(format!(
            "Only the share x = {x} of the observations is relied on; the rest could all be events, \
             or none (Llewelyn 2019, section 2.8)."
        ));
        for events in &realistic.events {
            report.formula(format!(
                "events from x·r to x·r + (1 - x)·n: {}",
                words::span(*events, None)
            ));
        }
    }
    report.formula(format!("z from {} to {}", number(realistic.z.low), number(realistic.z.high)));
}
