//! A one-line picture of what was read, for tables of cases.

use repliq_core::reported::{Effect, Number, PValue, Relation, Reported, Sample, Sides, Statistic};

fn sign(relation: Relation) -> char {
    match relation {
        Relation::Equal => '=',
        Relation::Below => '<',
        Relation::Above => '>',
    }
}

fn labelled(label: &str, number: Option<Number>) -> String {
    number.map_or(String::new(), |number| format!(" {label}{}", number.value))
}

fn sample(sample: &Sample) -> String {
    let unit = sample.unit.as_ref().map_or(String::new(), |unit| format!(" <{unit}>"));
    format!("mean {} sd {} n {}{unit}", sample.mean.value, sample.sd.value, sample.n.value)
}

fn effect(effect: &Effect) -> String {
    match effect {
        Effect::Estimate(e) => {
            let adjusted = if e.adjusted { "adjusted " } else { "" };
            let interval = e.interval.map_or(String::new(), |i| {
                format!(" [{} {}]{}", i.low.value, i.high.value, labelled("@", i.level))
            });
            let unit = e.unit.as_ref().map_or(String::new(), |unit| format!(" <{unit}>"));
            let (value, se) = (labelled("", e.value), labelled("se ", e.se));
            format!("{adjusted}{:?}{value}{se}{interval}{unit}", e.measure)
        }
        Effect::Correlation(c) => {
            format!("{} {}{}", if c.rank { "rho" } else { "r" }, c.r.value, labelled("df ", c.df))
        }
        Effect::Standardised(d) => {
            let symbol = if d.hedges { "g" } else { "d" };
            format!("{symbol} {} n {}{}", d.value.value, d.n1.value, labelled("", d.n2))
        }
        Effect::Mean(one) => sample(one),
        Effect::TwoMeans(first, second) => format!("{} vs {}", sample(first), sample(second)),
        Effect::Count(count) => format!("{}/{}", count.events.value, count.total.value),
        Effect::TwoCounts(a, b, contrast) => {
            let contrast = contrast.map_or(String::new(), |contrast| format!(" {contrast:?}"));
            let [a, b] =
                [a, b].map(|count| format!("{}/{}", count.events.value, count.total.value));
            format!("{a} vs {b}{contrast}")
        }
    }
}

pub fn p_value(p: &PValue) -> String {
    let power = if p.exponent == 0 { String::new() } else { format!("e{}", p.exponent) };
    format!("p{}{}{power}", sign(p.relation), p.mantissa.value)
}

pub fn reported(result: &Reported) -> String {
    let test = result.test.map(|test| {
        let name = match test.statistic {
            Statistic::Z => "z".to_owned(),
            Statistic::T(df) => format!("t({})", df.value),
            Statistic::F(a, b) => format!("F({},{})", a.value, b.value),
            Statistic::ChiSquare(df) => format!("chi2({})", df.value),
        };
        format!("{name}{}{}", sign(test.relation), test.value.value)
    });
    let parts = [
        result.effect.as_ref().map(effect),
        test,
        result.p.as_ref().map(p_value),
        (result.sides == Sides::One).then(|| "one-sided".to_owned()),
        result.size.map(|size| format!("N={}", size.value)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}
