//! Cells that hold two numbers: `15/100`, or `5.1 (2.0)`.

use repliq_core::{Error, Result};

use crate::Role;

/// The events and the total of `15/100`, which may have its percentage after it.
pub(crate) fn fraction(text: &str) -> Option<[&str; 2]> {
    let (events, rest) = text.split_once('/')?;
    let total = rest.split_once('(').map_or(rest, |(total, _)| total);
    Some([events.trim(), total.trim()]).filter(|parts| parts.iter().all(|part| is_number(part)))
}

/// The mean and the SD of `5.1 (2.0)` or `5.1 ± 2.0`.
pub(crate) fn mean_and_sd(text: &str) -> Option<[&str; 2]> {
    let bracketed = || text.trim_end_matches([' ', '*']).strip_suffix(')')?.split_once('(');
    let (mean, sd) = text.split_once('±').or_else(|| text.split_once("+/-")).or_else(bracketed)?;
    let mean = mean.trim_end_matches(['(', ' ', '*']).trim();
    let sd = sd.trim().trim_end_matches(')').trim_start_matches("SD").trim();
    (is_number(mean.trim_start_matches(['-', '−', '–', '+'])) && is_number(sd))
        .then_some([mean, sd])
}

/// The first or the second number of a cell that holds `role` and its partner.
pub(crate) fn part(text: &str, role: Role, at: usize) -> Result<&str> {
    let (parts, form) = match role {
        Role::Mean1 | Role::Mean2 | Role::Sd1 | Role::Sd2 | Role::Mean | Role::Sd => {
            (mean_and_sd(text), "a mean with its SD, as 5.1 (2.0) is")
        }
        Role::Estimate | Role::Se => {
            (mean_and_sd(text), "an estimate with its SE, as 0.25 (0.10) is")
        }
        _ => (fraction(text), "events out of a total, as 15/100 is"),
    };
    let refusal = || Error::unreadable(format!("`{}` is not {form}", text.trim()));
    Ok(parts.ok_or_else(refusal)?[at])
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte))
}
