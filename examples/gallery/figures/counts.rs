//! The figures about proportions: Figures 1 to 7 of the 2019 paper.

use repliq::core::assess::GridRow;
use repliq::figure::{Axis, Figure, Ink, Look, Marker, Panel, Point};
use repliq::{Answer, AssessOptions, Result};
use repliq_math::{Binomial, normal};

use super::decimal;

type Mass = fn(&GridRow) -> f64;

/// `count` on the paper's usual grid of 101 true proportions.
fn on_grid(count: &str, options: AssessOptions) -> Result<Answer> {
    repliq::assess(count, &AssessOptions { grid: options.grid.or(Some(101)), ..options })
}

fn masses(count: &str, points: usize, mass: Mass) -> Result<Vec<Point>> {
    let answer = on_grid(count, AssessOptions { grid: Some(points), ..Default::default() })?;
    let rows = answer.grid.iter().flat_map(|grid| &grid.rows);
    Ok(rows.map(|row| (row.value, mass(row))).collect())
}

fn posterior(count: &str) -> Result<Vec<Point>> {
    masses(count, 101, |row| row.posterior)
}

/// The exact one-sided P value of `count`, and the posterior probability at `null` or beyond it.
fn p_and_non_replication(count: &str, null: f64) -> Result<[f64; 2]> {
    let answer = on_grid(count, AssessOptions { null: Some(null), ..Default::default() })?;
    let p = answer.counts.and_then(|counts| counts.p_one_sided).expect("one count has a P value");
    Ok([p, 1.0 - answer.llewelyn.true_direction.expect("a count has a direction")])
}

/// The chance of each result from 0/100 to 100/100.
fn results(chance: impl Fn(f64) -> f64) -> Vec<Point> {
    (0..=100).map(|events| (f64::from(events) / 100.0, chance(events.into()))).collect()
}

fn binomial(p: f64) -> Vec<Point> {
    results(|events| Binomial { total: 100.0, p }.ln_mass(events).exp())
}

/// The points that stand clear of the axis.
fn seen(points: Vec<Point>) -> impl Iterator<Item = Point> {
    points.into_iter().filter(|point| point.1 > 2e-5)
}

fn dots(ink: Ink, marker: Marker) -> Look {
    Look::Points(ink, marker, 3.0)
}

fn plot(low: f64, high: f64, tallest: f64) -> Panel {
    let x = Axis::linear("Proportion with the marker", low, high).in_percent();
    Panel::plot(x, Axis::linear("Probability", 0.0, tallest))
}

pub fn boxes() -> Result<Figure> {
    let column = |(x, height): Point| {
        let (left, right) = (x - 0.0036, x + 0.0036);
        [(left, 0.0), (left, height), (right, height), (right, 0.0), (f64::NAN, 0.0)]
    };
    let regions = masses("1/3", 101, |row| row.likelihood)?;
    let x = Axis::linear("Proportion with the marker in the region", -0.01, 1.01).in_percent();
    let mut panel = Panel::plot(x, Axis::linear("", -0.15, 0.46).unnumbered());
    let people = regions.iter().copied().flat_map(column);
    panel.series("Above: the people in each region", Look::Fill(Ink::Blue, 0.9), people);
    let cards = regions.iter().flat_map(|(x, _)| column((*x, -0.13)));
    panel.series("Below: the 100,000 cards drawn from each", Look::Fill(Ink::Ochre, 0.6), cards);
    panel.mark(Look::thin(Ink::Text), [(-0.01, 0.0), (1.01, 0.0)]);
    Ok(Figure::new("Regions differ in size, but their ideal samples do not").panel(panel))
}

pub fn grids() -> Result<Figure> {
    let mut panel = plot(0.2, 0.8, 0.09).columns(["Peak"]);
    let (likelihood, mass): (Mass, Mass) = (|row| row.likelihood, |row| row.posterior);
    for (label, count, points, mass, look) in [
        ("Likelihood", "40/99", 1001, likelihood, Look::line(Ink::Blue)),
        ("Posterior", "40/99", 1001, mass, Look::line(Ink::Vermilion)),
        ("Likelihood", "60/99", 101, likelihood, Look::line(Ink::Green)),
        ("Posterior", "60/99", 101, mass, dots(Ink::Purple, Marker::Diamond)),
    ] {
        let masses = masses(count, points, mass)?;
        let peak = masses.iter().map(|point| point.1).fold(0.0, f64::max);
        panel.mark(look, seen(masses).filter(|point| (0.2..=0.8).contains(&point.0)));
        panel.key(format!("{label} for {count}, on {points} points"), look, [format!("{peak:.5}")]);
    }
    Ok(Figure::new("A finer grid divides the posterior, but not the likelihood").panel(panel))
}

pub fn symmetry() -> Result<Figure> {
    let gaussian = results(|events| normal::ln_pdf((events - 20.0) / 4.0).exp() / 4.0);
    let mut panel = plot(0.0, 1.0, 0.11);
    panel.series("Posterior for 50/100", Look::line(Ink::Blue), seen(posterior("50/100")?));
    for (label, look, points) in [
        ("Binomial, for a true 50%", dots(Ink::Text, Marker::Dot), binomial(0.5)),
        ("Gaussian, for a true 20%", Look::line(Ink::Green), gaussian),
        ("Binomial, for a true 80%", dots(Ink::Vermilion, Marker::Triangle), binomial(0.8)),
    ] {
        panel.series(label, look, seen(points));
    }
    Ok(Figure::new("At 50% the posterior and the binomial coincide; at 80% the binomial is skewed")
        .panel(panel))
}

pub fn tails() -> Result<Figure> {
    let mut panel = plot(0.2, 0.7, 0.09).columns(["One-sided P of 45/100", "Non-replication"]);
    let shown = |points| seen(points).filter(|point| (0.2..=0.7).contains(&point.0));
    panel.series("Posterior for 50/100", Look::line(Ink::Blue), shown(posterior("50/100")?));
    panel.series("Posterior for 45/100", Look::line(Ink::Vermilion), shown(posterior("45/100")?));
    for (null, look) in
        [(0.5, dots(Ink::Text, Marker::Dot)), (0.4, dots(Ink::Green, Marker::Triangle))]
    {
        let label = format!("Binomial, for a null of {}%", 100.0 * null);
        panel.rule(null, format!("null: {}%", 100.0 * null));
        panel.mark(look, shown(binomial(null)));
        panel.key(label, look, p_and_non_replication("45/100", null)?.map(decimal));
    }
    Ok(Figure::new("The posterior's tail beyond the null is close to the one-sided P value")
        .panel(panel))
}

pub fn p_values() -> Result<Figure> {
    let x = Axis::linear("Observed number in 100", 34.0, 66.0);
    let mut both = Panel::plot(x.clone(), Axis::linear("Probability", 0.0, 0.6)).height(220.0);
    let y = Axis::linear("Non-replication less the P value", -0.012, 0.012);
    let mut gap = Panel::plot(x, y).height(160.0);
    for (null, ink) in [(0.5, Ink::Blue), (0.4, Ink::Vermilion)] {
        let pair = |r: u8| Ok((f64::from(r), p_and_non_replication(&format!("{r}/100"), null)?));
        let pairs = (34..=66).map(pair).collect::<Result<Vec<_>>>()?;
        let of = |value: fn([f64; 2]) -> f64| pairs.iter().map(move |(r, two)| (*r, value(*two)));
        let null = format!("null {}%", 100.0 * null);
        both.series(format!("One-sided P, {null}"), Look::line(ink), of(|[p, _]| p));
        both.series(format!("Non-replication, {null}"), Look::points(ink), of(|[_, non]| non));
        gap.series(null, Look::points(ink), of(|[p, non]| non - p));
    }
    Ok(Figure::new("The two agree best where the null's distribution is symmetrical")
        .panel(both)
        .panel(gap))
}

pub fn updating() -> Result<Figure> {
    let mut panel = plot(0.2, 1.0, 0.065);
    for (label, count, ink) in [
        ("Prior", "9/12", Ink::Vermilion),
        ("Normalised likelihood", "21/37", Ink::Green),
        ("Posterior", "30/49", Ink::Blue),
    ] {
        let shown = posterior(count)?.into_iter().filter(|point| point.0 >= 0.2);
        panel.series(format!("{label}, from {count}"), Look::line(ink), shown);
    }
    Ok(Figure::new("Prior times likelihood is the posterior of the pooled counts").panel(panel))
}

pub fn reproducibility() -> Result<Figure> {
    /// 1.96 standard errors below 50%.
    const LIMIT: f64 = 0.402;
    let options = AssessOptions { impeccable: Some(0.9), ..Default::default() };
    let events = on_grid("50/100", options)?.realistic.expect("it was asked for").events[0];
    let mut panel = plot(0.25, 0.75, 0.09).columns(["Above 40.2%"]);
    panel.rule(LIMIT, "40.2%");
    for (label, events, ink) in [
        ("Biased down", events.low, Ink::Purple),
        ("Idealistic", 50.0, Ink::Blue),
        ("Biased up", events.high, Ink::Ochre),
    ] {
        let count = format!("{}/100", events.round());
        let shown = posterior(&count)?.into_iter().filter(|at| (0.25..=0.75).contains(&at.0));
        let above =
            repliq::assess(&count, &Default::default())?.evidence.probability((LIMIT..).into())?;
        panel.mark(Look::line(ink), shown);
        panel.key(format!("{label}: {count}"), Look::line(ink), [decimal(above)]);
    }
    Ok(Figure::new("50/100, if the study is 90% sure to be impeccably reproducible").panel(panel))
}
