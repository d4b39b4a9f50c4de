//! Forecasts against what real repeats did.

use repliq_core::calibrate::{Bin, Calibration, Question, Scores};
use repliq_core::evidence::Limits;
use repliq_core::figures::plain;
use repliq_core::{Alpha, calibrate};

use super::counted;
use crate::{Axis, Figure, Ink, Look, Marker, Panel, Row};

/// A reliability diagram for each question, and every forecaster's Brier score.
pub fn calibrate(answer: &Calibration) -> Figure {
    let card = &answer.overall;
    let again = format!("Significant again, the same way, at P < {}", plain(answer.alpha.get()));
    Figure::new(format!(
        "Forecasts against what happened in {}",
        counted(card.pairs as u64, "repeat")
    ))
    .panel(reliability(answer, &card.significant).heading(again))
    .panel(reliability(answer, &card.same_sign).heading("Pointing the same way"))
    .panel(brier_scores(&card.significant))
    .note(
        "Each point is the forecasts in one tenth of the scale, and is larger where there are \
             more. A point below the diagonal promised too much. Lines reach 1.96 standard errors \
             each way. A track record flatters itself on pairs that it was fitted to."
            .to_owned(),
    )
}

/// The name, ink and marker of the forecasters that the diagrams show.
fn shown(answer: &Calibration) -> [(&str, String, Ink, Marker); 3] {
    [
        ("llewelyn", "Llewelyn".into(), Ink::Blue, Marker::Dot),
        (&answer.track, format!("Track record ({})", answer.track), Ink::Green, Marker::Square),
        ("fit_held_out", "The new fit, held out".into(), Ink::Vermilion, Marker::Triangle),
    ]
}

fn reliability(answer: &Calibration, question: &Question) -> Panel {
    let (x, y) = (Axis::probability("Forecast"), Axis::probability("Share that came true"));
    let mut panel = Panel::plot(x, y).height(260.0).columns(["Brier score"]);
    panel.mark(Look::line(Ink::Grey), [(0.0, 0.0), (1.0, 1.0)]);
    for (name, label, ink, marker) in shown(answer) {
        let Some(scores) = question.model(name) else { continue };
        for Bin { mean_forecast: x, observed, pairs, .. } in &scores.reliability {
            let Limits { low, high } = interval(*observed);
            let share = *pairs as f64 / answer.overall.pairs as f64;
            panel.mark(Look::thin(ink), [(*x, low), (*x, high)]);
            panel.mark(Look::Points(ink, marker, 2.0 + 6.0 * share.sqrt()), [(*x, observed.value)]);
        }
        panel.key(label, Look::Points(ink, marker, 4.0), [format!("{:.3}", scores.brier.value)]);
    }
    panel.key("Perfect forecasts", Look::line(Ink::Grey), []);
    panel
}

fn brier_scores(question: &Question) -> Panel {
    let row = |Scores { name, brier, .. }: &Scores| {
        let Limits { low, high } = interval(*brier);
        Row::new(name, [format!("{:.3}", brier.value)])
            .mark(Look::thin(Ink::Text), [(low, 0.0), (high, 0.0)])
            .mark(Look::Points(Ink::Text, Marker::Dot, 3.5), [(brier.value, 0.0)])
    };
    let worst =
        question.models.iter().map(|scores| interval(scores.brier).high).fold(0.1, f64::max);
    let x = Axis::linear("Brier score (lower is better)", 0.0, (1.05 * worst).min(1.0));
    Panel::of_rows(x, question.models.iter().map(row).collect())
        .heading("Every forecaster, on significant again")
}

fn interval(figure: calibrate::Figure) -> Limits {
    let reach = Alpha::default().critical() * figure.se.unwrap_or(0.0);
    Limits { low: figure.value - reach, high: figure.value + reach }
}
