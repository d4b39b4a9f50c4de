//! The names that people and programs give to columns, without letter case or punctuation.

use std::collections::HashMap;
use std::sync::LazyLock;

use repliq_core::reported::Measure;
use repliq_sheets::key;

use crate::Role;

const USUAL: &[(Role, &str)] = &[
    (
        Role::P,
        "p pval pvals pvalue pvalues prt prz prf prchi prchisq pt pz probt probz probf unadj sig",
    ),
    (
        Role::NegLog10P,
        "neglog10p neglog10pval neglog10pvalue minuslog10p mlog10p nlog10p mlogp neglogp",
    ),
    (Role::P, "pboltlmm pboltlmminf"),
    (Role::Log10P, "log10p log10pval log10pvalue logp logpval logpvalue"),
    (Role::Z, "z zi zscore zscores zstat zstatistic zval zvalue zratio"),
    (Role::T, "t ti tstat tstatistic tval tvalue tratio tscore"),
    (Role::F, "f fstat fstatistic fval fvalue fratio"),
    (Role::ChiSquare, "chisq chi2 chisquare chisquared χ2 χ² wald"),
    (Role::Statistic, "stat statistic teststatistic torfstat zorfstat chisqboltlmminf"),
    (Role::Df, "df dfi dof degreesoffreedom dftotal dfresidual"),
    (Role::Df1, "df1 numdf dfnum"),
    (Role::Df2, "df2 dendf dfden"),
    (Role::Measure, "measure effectmeasure effecttype effectsizetype metric summarymeasure"),
    (Role::Level, "level cilevel conflevel confidencelevel confidence levelofconfidence"),
    (
        Role::Se,
        "se sei sem stderr stderror standarderror sebeta sete lfcse logorse selogor seloghr",
    ),
    (Role::Variance, "vi variance var"),
    (
        Role::Lower,
        "lower low lo lcl lci ll lb lowerci cilower cilow lowci cilo cilb cil cill lowercl conflow",
    ),
    (Role::Lower, "lowerlimit lowerbound confintlower asymplcl cilowerlimit lowercilimit 25 0025"),
    (
        Role::Upper,
        "upper high hi ucl uci ul ub upperci ciupper cihigh highci cihi ciub cir ciu ciul uppercl",
    ),
    (
        Role::Upper,
        "confhigh upperlimit upperbound confintupper asympucl ciupperlimit uppercilimit 975 0975",
    ),
    (Role::Lower, "x25 cistart llci confidenceintervallower lowerconfidencelimit"),
    (Role::Upper, "x975 ciend ulci confidenceintervalupper upperconfidencelimit"),
    (Role::Interval, "confidenceinterval confint"),
    (Role::R, "r ri cor corr correlation pearsonr pearsonsr rho spearmanrho spearmansrho"),
    (Role::D, "d g cohend cohensd hedgesg smd"),
    (Role::N, "n ni total samplesize ntotal totaln nobs obsct nmiss"),
    (Role::Events, "events event xi successes"),
    (Role::Events1, "ai tpos ee"),
    (Role::NonEvents1, "bi tneg"),
    (Role::Events2, "ci cpos ec"),
    (Role::NonEvents2, "di cneg"),
    (Role::Mean, "mean mi"),
    (Role::Sd, "sd sdi stddev standarddeviation"),
    (Role::Result, "result results"),
    (Role::Alternative, "alternative"),
    (Role::RelativeSize, "relativesize"),
];

const MEASURES: &[(Measure, &str)] = &[
    (Measure::Unnamed, "estimate est effect effectsize effectestimate pointestimate es"),
    (Measure::Coefficient, "beta b β coef coeff coefficient slope"),
    (Measure::Difference, "difference diff yi te"),
    (Measure::MeanDifference, "md wmd meandiff meandifference"),
    (Measure::RiskDifference, "rd riskdifference"),
    (
        Measure::LogRatio,
        "logor lnor logodds logoddsratio loghr lnhr logrr lnrr logfc log2fc log2foldchange",
    ),
    (Measure::OddsRatio, "or aor oddsratio"),
    (Measure::HazardRatio, "hr ahr hazardratio"),
    (Measure::RiskRatio, "rr riskratio relativerisk"),
    (Measure::RateRatio, "irr rateratio incidencerateratio"),
    (Measure::RelativeReduction, "ve vaccineefficacy vaccineeffectiveness"),
    (Measure::Ratio, "ratio expb expcoef"),
];

/// Names that give way to any other for the same thing. In limma's tables `B` is no estimate.
const WEAK: &str =
    "b es effect sig pt pz total var low high lo hi g level confidence metric pboltlmminf";

/// What one group has, and so has no null.
const SHARES: &str = "prevalence proportion incidence sensitivity specificity ppv npv auc";

pub(crate) const GROUPS: [&str; 2] = [
    "1 1i a e t trt treat treated treatment exp experimental intervention",
    "2 2i 0 b c ctl ctrl con control controls placebo",
];
const BY_GROUP: &[(&str, [Role; 2])] = &[
    ("n total size", [Role::N1, Role::N2]),
    ("events event x successes deaths", [Role::Events1, Role::Events2]),
    ("mean m", [Role::Mean1, Role::Mean2]),
    ("sd", [Role::Sd1, Role::Sd2]),
];

/// Words that make a P value one that was adjusted, or that tests something else.
const NOT_THE_P: &str =
    "adj adjust adjusted corr corrected fdr bh bonf bonferroni holm q gc het heterogeneity hwe na";
/// A lone `p` may be a proportion and a `z` a standard score, unless one of these goes with it.
const OF_A_TEST: &str = "original orig o replication rep r discovery meta reported observed test \
    wald lrt score exact raw nominal unadjusted unadj uncorrected unc bolt lmm inf linreg \
    one two 1 2 sided tailed";

/// What a column's name says.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Name {
    pub role: Role,
    /// The role of the second number, in cells such as `15/100`.
    pub second: Option<Role>,
    /// The rest of the name, which columns that belong together share: `original` in
    /// `Original P value`. It is empty for a usual name.
    pub family: String,
    pub weak: bool,
}

impl From<Role> for Name {
    fn from(role: Role) -> Self {
        Self { role, second: None, family: String::new(), weak: false }
    }
}

pub(crate) fn has(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

/// The role that goes by this name and no more.
pub(crate) fn usual(name: &str) -> Option<Role> {
    let key = key(name);
    let negated = name.trim_start().starts_with(['-', '−', '–']);
    match by_key(&key) {
        Some(Role::Log10P) if negated => Some(Role::NegLog10P),
        // Only in metafor's `ai, bi, ci, di` is it a count, which the other names will show.
        Some(Role::Events2) if key == "ci" => Some(Role::Interval),
        None => with_level(name).or_else(|| with_se(name)),
        role => role,
    }
}

fn by_key(key: &str) -> Option<Role> {
    static ROLES: LazyLock<HashMap<&str, Role>> = LazyLock::new(|| index(USUAL));
    let listed = ROLES.get(key).copied();
    let measured =
        || Some(if measure_by_key(key)?.is_ratio() { Role::Ratio } else { Role::Estimate });
    listed.or_else(measured).or_else(|| by_group(&key.replace("group", "")))
}

fn index<T: Copy>(lists: &[(T, &'static str)]) -> HashMap<&'static str, T> {
    let entries =
        |&(value, names): &(T, &'static str)| names.split(' ').map(move |name| (name, value));
    lists.iter().flat_map(entries).collect()
}

fn by_group(key: &str) -> Option<Role> {
    let of_group = |bases: &'static str, group| {
        let mut rests =
            bases.split(' ').flat_map(|base| [key.strip_prefix(base), key.strip_suffix(base)]);
        rests.any(|rest| rest.is_some_and(|rest| has(GROUPS[group], rest)))
    };
    let mut roles =
        BY_GROUP.iter().flat_map(|(bases, roles)| (0..2).map(move |g| (bases, g, roles[g])));
    roles.find(|&(bases, group, _)| of_group(bases, group)).map(|(.., role)| role)
}

/// Names with a confidence level in them: `L95`, `Lower 95% CI`, `HR (95% CI)`.
fn with_level(name: &str) -> Option<Role> {
    let rest = key(&name.replace(level_text(name)?, ""));
    match (rest.as_str(), by_key(&rest)) {
        ("l", _) => Some(Role::Lower),
        ("u", _) => Some(Role::Upper),
        ("ci" | "ic" | "ki", _) => Some(Role::Interval),
        (_, role @ Some(Role::Lower | Role::Upper | Role::Interval)) => role,
        _ => measure_by_key(rest.strip_suffix("ci")?).map(|_| Role::Result),
    }
}

/// The role of the estimate in a name such as `Coefficient (SE)`.
fn with_se(name: &str) -> Option<Role> {
    let (estimate, bracket) = name.split_once('(')?;
    by_key(&key(estimate)).filter(|&role| role == Role::Estimate && key(bracket) == "se")
}

fn level_text(name: &str) -> Option<&str> {
    let numbers = name.split(|c: char| !c.is_ascii_digit() && c != '.');
    let is_level = |text: &&str| text.parse().is_ok_and(|level| (50.0..100.0).contains(&level));
    numbers
        .map(|number| number.trim_matches('.'))
        .find(is_level)
        .filter(|_| !has("975 x975", &key(name)))
}

/// The confidence level in a name, in per cent.
pub(crate) fn level(name: &str) -> Option<f64> {
    level_text(name)?.parse().ok()
}

fn measure_by_key(key: &str) -> Option<Measure> {
    let key = ["adjusted", "adj"].iter().find_map(|word| key.strip_prefix(word)).unwrap_or(key);
    static BY_NAME: LazyLock<HashMap<&str, Measure>> = LazyLock::new(|| index(MEASURES));
    BY_NAME.get(key).copied()
}

/// What a name says that an estimate measures.
pub(crate) fn measure(name: &str) -> Measure {
    let words = words(name);
    let named = spans(&words).find_map(|span| measure_by_key(&words[span].concat()));
    match named.unwrap_or_default() {
        Measure::Unnamed if words.iter().any(|word| has(SHARES, word)) => Measure::Proportion,
        measure => measure,
    }
}

/// What a cell in a column of measures says.
pub(crate) fn measure_in_cell(text: &str) -> Measure {
    match usual(text) {
        Some(Role::D) => Measure::StandardisedDifference,
        Some(Role::R) => Measure::Correlation,
        _ if has("risk rate percent percentage accuracy", &key(text)) => Measure::Proportion,
        _ => measure(text),
    }
}

/// The confidence level in a cell, in per cent: `90`, `90%` or `0.9`.
pub(crate) fn level_in_cell(text: &str) -> Option<f64> {
    let level: f64 = text.trim().trim_end_matches(['%', ' ']).replace(',', ".").parse().ok()?;
    Some(if level < 1.0 { level * 100.0 } else { level })
        .filter(|level| (50.0..100.0).contains(level))
}

/// Whether it names a P value that must not be taken for the test's own.
pub(crate) fn is_adjusted_p(name: &str) -> bool {
    let words = words(name);
    has("padj padjust padjusted adjp adjpval qval qvalue fdr fdrbh bonf holm", &key(name))
        || words.iter().any(|word| has(NOT_THE_P, word))
            && words.iter().any(|word| by_key(word).is_some_and(is_p))
}

pub(crate) fn is_p(role: Role) -> bool {
    matches!(role, Role::P | Role::OneSidedP | Role::NegLog10P | Role::Log10P)
}

/// Reads a name that is a usual one, or has a usual one in it.
pub(crate) fn recognise(name: &str) -> Option<Name> {
    if let Some(role) = usual(name) {
        let second = with_se(name).filter(|&own| own == role).map(|_| Role::Se);
        return Some(Name { second, weak: has(WEAK, &key(name)), ..role.into() });
    }
    let words = words(name);
    if words.len() > 8 || name.contains(['=', '?']) || is_adjusted_p(name) {
        return None;
    }
    let found = spans(&words).filter_map(|span| {
        let part = words[span.clone()].join(" ");
        let role = usual(&part).filter(|_| !has(WEAK, &part) && !has("25 975", &part))?;
        let rest = [&words[..span.start], &words[span.end..]].concat();
        let of_a_test = rest.iter().all(|word| has(OF_A_TEST, word));
        (of_a_test || part != "p" && role != Role::Z).then_some((role, rest, part.len()))
    });
    // In `beta_se` and `OR lower`, the estimate only says whose they are.
    let rank = |(role, _, length): &(Role, _, usize)| {
        (is_p(*role), matches!(role, Role::Se | Role::Lower | Role::Upper), *length)
    };
    let (role, rest, _) = found.min_by_key(|found| std::cmp::Reverse(rank(found)))?;
    let family = rest.concat();
    let without = |phrases: &str| {
        phrases.split(' ').find(|&p| family.contains(p)).map(|p| family.replace(p, ""))
    };
    let (role, family) = match (role, without("onesided onetailed 1sided 1tailed")) {
        (Role::P, Some(family)) => (Role::OneSidedP, family),
        _ => (role, without("twosided twotailed 2sided 2tailed").unwrap_or(family)),
    };
    let of_estimate =
        role != Role::Estimate && role != Role::Ratio && measure_by_key(&family).is_some();
    let family = if of_estimate { String::new() } else { family };
    Some(Name { family, weak: true, ..role.into() })
}

/// The words of a name, in lower case: `HetPVal` is `het`, `pval`.
pub(crate) fn words(name: &str) -> Vec<String> {
    let letters: Vec<_> = name.chars().collect();
    let joined = |a: &char, b: &char| {
        a.is_alphanumeric() && b.is_alphanumeric() && !(a.is_lowercase() && b.is_uppercase())
    };
    let words = letters.chunk_by(joined).map(|word| key(&String::from_iter(word)));
    words.filter(|word| !word.is_empty()).collect()
}

/// Every run of up to five words, longest first.
fn spans(words: &[String]) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
    let count = words.len();
    (1..=count.min(5))
        .rev()
        .flat_map(move |length| (0..=count - length).map(move |at| at..at + length))
}
