//! Numbers as short text, for notes, errors and reports.

use std::f64::consts::LN_10;

/// `x` to `digits` significant figures, with a power of ten only when it is very large or small.
pub fn significant(x: f64, digits: usize) -> String {
    if x == 0.0 || !x.is_finite() {
        return x.abs().copysign(if x == 0.0 { 1.0 } else { x }).to_string();
    }
    let scientific = format!("{x:.*e}", digits.saturating_sub(1));
    match scientific.split_once('e').and_then(|(_, power)| power.parse::<i32>().ok()) {
        Some(power @ -4..=8) => format!("{x:.*}", (digits as i32 - 1 - power).max(0) as usize),
        _ => scientific,
    }
}

/// `x` in the fewest digits that give it back, as a user would have typed it.
pub fn plain(x: f64) -> String {
    if x == 0.0 || (1e-6..1e15).contains(&x.abs()) {
        (x + 0.0).to_string()
    } else {
        format!("{x:e}")
    }
}

/// A P value to two significant figures, from its logarithm, so that it may be below 1e-308.
pub fn p_value(ln_p: f64) -> String {
    if ln_p > -700.0 {
        return significant(ln_p.exp(), 2);
    }
    let log10 = ln_p / LN_10;
    if log10 < -1e12 {
        // The logarithm has no digits left for a mantissa.
        return format!("10^{}", significant(log10, 3));
    }
    // The offset sends a mantissa that would round to 10.0 to the next power.
    let power = (log10 + 0.0022).floor();
    format!("{:.1}e{power}", 10_f64.powf(log10 - power))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn significant_figures_survive_rounding_up() {
        let cases = [(0.0996, "0.10"), (-1234.6, "-1235"), (3.3e-24, "3.3e-24"), (-0.0, "0")];
        for (x, text) in cases {
            assert_eq!(significant(x, 2), text);
        }
    }

    #[test]
    fn p_values_go_below_the_smallest_float() {
        assert_eq!(p_value(-400.0 * LN_10), "1.0e-400");
        assert_eq!(p_value(9.97_f64.ln() - 500.0 * LN_10), "1.0e-499");
        assert_eq!(p_value(-2.5e27 * LN_10), "10^-2.50e27");
        assert_eq!(p_value(0.0331_f64.ln()), "0.033");
    }
}
