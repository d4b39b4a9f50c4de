//! Scores on a set of pairs.

use repliq_core::calibrate::{
    Bin, Calibration, ColumnsUsed, Figure, Group, Question, Scorecard, Scores, TableRead,
};
use repliq_core::figures::plain;
use repliq_core::track::{Fit, HoldOut};

use crate::Report;

/// How many of a table's left-out rows are listed before the rest are only counted.
const ROWS_LISTED: usize = 10;

/// The scores in words and tables. `full` gives every table for every model and group.
pub fn report(answer: &Calibration, full: bool) -> Report {
    let mut report = Report::default();
    report.paragraph(format!("Read {}.", size(&answer.overall)));
    for alike in answer.read.chunk_by(|one, other| one.columns == other.columns) {
        let files: Vec<&str> = alike.iter().map(|table| table.file.as_str()).collect();
        report.footnote(format!("{}: {}.", files.join(", "), columns(&alike[0].columns)));
    }
    answer.read.iter().for_each(|table| left_out(&mut report, table, full));
    report.notes(&answer.notes);
    answer.fit.iter().for_each(|fit| fitted(&mut report, fit));
    scorecard(&mut report, answer, &answer.overall, full);
    if full {
        for Group { name, scores } in &answer.groups {
            report.heading(format!("Group {name}: {}", size(scores)));
            scorecard(&mut report, answer, scores, full);
        }
    } else if !answer.groups.is_empty() {
        by_group(&mut report, answer, "significant again", |card| &card.significant);
        by_group(&mut report, answer, "the same sign", |card| &card.same_sign);
    }
    report.footnote(
        "Brier score and log loss: lower is better. Gain: how far the Brier score is below that of \
         the constant, which always forecasts the observed rate. Standard errors, in brackets, \
         allow for clusters. A track record flatters itself on pairs that it was fitted to.",
    );
    report
}

fn columns(used: &ColumnsUsed) -> String {
    let from = |part: &str, names: &[String]| {
        (!names.is_empty()).then(|| format!("{part} from {}", names.join(" and ")))
    };
    let parts = [
        from("original", &used.original),
        from("repeat", &used.repeat),
        from("direction", used.same_sign.as_slice()),
        from("relative size", &used.relative_size)
            .or(Some("each repeat taken to be the same size".into())),
        from("clusters", used.cluster.as_slice()).or(Some("each pair its own cluster".into())),
        from("groups", used.group.as_slice()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

fn left_out(report: &mut Report, table: &TableRead, full: bool) {
    let rows = table.left_out.len();
    if rows == 0 {
        return;
    }
    let listed = if full { rows } else { rows.min(ROWS_LISTED) };
    report.heading(format!("Left out {} of {}", count(rows, "row"), table.file));
    table.left_out[..listed].iter().for_each(|row| report.footnote(&row.reason));
    if listed < rows {
        report.footnote(format!("and {} more, which --full lists", rows - listed));
    }
}

fn fitted(report: &mut Report, fit: &Fit) {
    let (name, found) = (&fit.record.summary().name, fit.record.summary().parameters);
    let left_out = match fit.hold_out {
        HoldOut::Clusters => format!("its cluster ({} folds)", fit.folds),
        HoldOut::Groups => "its group".into(),
    };
    report.paragraph(format!(
        "Fitted and saved the track record \"{name}\": a = {:.2}, b = {:.3}, ρ = {:.2}, τ = {:.2}. \
         Below, fit_held_out forecasts each pair from a fit that left out {left_out}.",
        found.a, found.b, found.rho, found.tau
    ));
}

fn scorecard(report: &mut Report, answer: &Calibration, card: &Scorecard, full: bool) {
    let again =
        format!("Significant again, the same way, at two-sided {}", plain(answer.alpha.get()));
    let shown =
        |scores: &&Scores| full || ["llewelyn", &answer.track].contains(&scores.name.as_str());
    scores(report, &again, &card.significant);
    reliability(report, card.significant.models.iter().filter(shown).collect());
    scores(report, "The same sign", &card.same_sign);
    if full {
        reliability(report, card.same_sign.models.iter().collect());
    }
}

fn scores(report: &mut Report, title: &str, question: &Question) {
    let row = |scores: &Scores| {
        vec![
            scores.name.clone(),
            figure(scores.brier),
            figure(scores.gain),
            figure(scores.log_loss),
            scores.auc.map(figure).unwrap_or_default(),
            forecast(scores.mean_forecast),
        ]
    };
    report.heading(format!("{title}: observed {}", figure(question.observed)));
    report.table(
        ["", "Brier", "Gain", "Log loss", "AUC", "Mean"],
        question.models.iter().map(row).collect(),
    );
}

/// Forecasts against outcomes, two models to a table.
fn reliability(report: &mut Report, models: Vec<&Scores>) {
    report.heading("Reliability: mean forecasts against what was observed");
    for models in models.chunks(2) {
        let bins = models.iter().flat_map(|scores| &scores.reliability);
        let mut edges: Vec<(f64, f64)> = bins.map(|bin| (bin.from, bin.to)).collect();
        edges.sort_by(|one, other| one.0.total_cmp(&other.0));
        edges.dedup();
        let cells =
            |bin: &Bin| [forecast(bin.mean_forecast), bin.pairs.to_string(), figure(bin.observed)];
        let row = |(from, to): (f64, f64)| {
            let bins =
                models.iter().map(|scores| scores.reliability.iter().find(|bin| bin.from == from));
            let filled = bins.flat_map(|bin| bin.map(cells).unwrap_or_default());
            [format!("{from:.1} to {to:.1}")].into_iter().chain(filled).collect()
        };
        let titles = models.iter().flat_map(|scores| [&scores.name, "Pairs", "Observed"]);
        report.table(["Forecast"].into_iter().chain(titles), edges.into_iter().map(row).collect());
    }
}

fn by_group(
    report: &mut Report,
    answer: &Calibration,
    asked: &str,
    question: fn(&Scorecard) -> &Question,
) {
    let models = ["llewelyn", &answer.track, "constant"];
    let row = |Group { name, scores }: &Group| {
        let question = question(scores);
        let briers = models
            .iter()
            .filter_map(|model| question.model(model))
            .map(|scores| figure(scores.brier));
        let about =
            [name.clone(), scores.pairs.to_string(), format!("{:.3}", question.observed.value)];
        about.into_iter().chain(briers).collect()
    };
    report.heading(format!("Brier score by group, for {asked}"));
    report.table(
        ["", "Pairs", "Observed"].into_iter().chain(models),
        answer.groups.iter().map(row).collect(),
    );
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn size(card: &Scorecard) -> String {
    format!("{} in {}", count(card.pairs, "pair"), count(card.clusters, "cluster"))
}

fn figure(Figure { value, se }: Figure) -> String {
    let se = se.map(|se| format!(" ({})", format!("{se:.3}").trim_start_matches('0')));
    format!("{value:.3}{}", se.unwrap_or_default())
}

fn forecast(probability: f64) -> String {
    match probability {
        ..0.001 => "<0.001".into(),
        ..=0.999 => format!("{probability:.3}"),
        _ => ">0.999".into(),
    }
}
