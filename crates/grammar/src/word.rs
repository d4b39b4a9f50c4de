//! The vocabulary.

/// A word that the grammar knows, in any letter case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Word {
    /// Part of a measure's name: a set of the bits in [`part`].
    Name(u32),
    /// A one-letter word, or a longer spelling of one of these symbols, in lower case.
    Letter(u8),
    P,
    /// A P value adjusted for many tests.
    AdjustedP,
    /// Killeen's p-rep.
    Prep,
    Chi,
    Square,
    Df,
    Degrees,
    Freedom,
    Ci,
    Confidence,
    Interval,
    /// `LL`, `UL`.
    Limit,
    Se,
    Sd,
    Standard,
    Error,
    Deviation,
    /// `IQR`, `range`.
    Spread,
    /// A figure that is printed beside a test and adds nothing to it, such as η².
    Aside,
    /// τ, whose square measures heterogeneity.
    Tau,
    /// What is counted beside a result: `trials`, `deaths`.
    Studies,
    /// `low`, `moderate`: a grade of evidence.
    Grade,
    One,
    Two,
    Tailed,
    NotSignificant,
    Significant,
    Not,
    Versus,
    Value,
    Size,
    Subjects,
    Pairs,
    Group,
    Percent,
    Fold,
    Unit,
    Less,
    Greater,
    Than,
    To,
    And,
    /// The `exp` of `Exp(B)`.
    Exp,
    Of,
    Out,
    Per,
    Each,
    /// `was`, `is`, `equals`.
    Is,
    /// A word that opens a label: `for death`, `in women`.
    Preposition,
    /// A word that changes nothing.
    Filler,
    Unknown,
}

/// The parts that the names of measures are made of.
pub(crate) mod part {
    macro_rules! bits {
        ($at:expr;) => {};
        ($at:expr; $name:ident $($rest:ident)*) => {
            pub const $name: u32 = 1 << $at;
            bits!($at + 1; $($rest)*);
        };
    }
    bits!(0; ADJUSTED PLAIN LOG HAZARD ODDS RISK RATE RELATIVE ABSOLUTE MEAN MEDIAN STANDARDISED
        RATIO DIFFERENCE DOWN UP ESTIMATE COEFFICIENT CORRELATION RANK EFFICACY SHARE
        COHEN HEDGES PAIRED PARTIAL SHORT SYMBOL COMPARATIVE INDEX);
}

/// A word's letters in lower-case ASCII, with Greek spelled out.
#[derive(Default, Clone, Copy)]
pub(crate) struct Spelling {
    letters: [u8; 16],
    len: usize,
}

impl Spelling {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn push(&mut self, c: char) {
        if c.is_ascii() { self.push_byte(c as u8 | 0x20) } else { self.push_foreign(c) }
    }

    fn push_foreign(&mut self, c: char) {
        let name = match c {
            // Equation editors set letters in the mathematical alphabets.
            '𝐀'..='𝚣' => return self.push_byte(b'a' + ((c as u32 - '𝐀' as u32) % 26) as u8),
            'χ' | 'Χ' | '𝜒' | '𝛘' | 'ᵡ' => "chi",
            'β' | 'ß' | 'Β' | '𝛽' | 'ϐ' => "beta",
            'ρ' | '𝜌' => "rho",
            'η' | 'ƞ' | '𝜂' => "eta",
            'τ' => "tau",
            'κ' => "kappa",
            'ω' => "omega",
            'ε' => "epsilon",
            'φ' | 'ϕ' | 'Φ' => "phi",
            'Δ' | 'δ' | '∆' => "delta",
            'μ' | 'µ' => "u",
            'ₛ' => "s",
            'ₚ' | 'р' | 'Р' | 'Ρ' | 'ｐ' | 'Ｐ' => "p",
            _ => "?",
        };
        name.bytes().for_each(|byte| self.push_byte(byte));
    }

    #[inline]
    fn push_byte(&mut self, byte: u8) {
        if let Some(slot) = self.letters.get_mut(self.len) {
            *slot = byte;
        }
        self.len += 1;
    }

    pub fn is_minus(&self) -> bool {
        self.letters.get(..self.len) == Some(b"minus")
    }

    pub fn word(&self) -> Word {
        match self.letters.get(..self.len) {
            Some(b"p") => Word::P,
            Some(&[letter @ b'a'..=b'z']) => Word::Letter(letter),
            _ if self.is_labelled_p() => Word::P,
            Some(letters) => name(letters).map_or_else(|| keyword(letters), Word::Name),
            None => Word::Unknown,
        }
    }

    /// Whether it is a P that its subscript has joined: `Ptrend`, `Pfornonlinearity`.
    fn is_labelled_p(&self) -> bool {
        #[rustfmt::skip]
        const LABELS: &[&str] = &[
            "int", "trend", "het", "non", "for", "linear", "diff", "time", "group", "treat", "anova",
            "log", "superior", "between", "within", "val", "overall",
        ];
        let [b'p', label @ ..] = &self.letters else { return false };
        LABELS.iter().any(|known| label.starts_with(known.as_bytes()))
    }
}

/// The parts of an abbreviation that has small letters around it: `uaOR`, `csHR`, `aRRs`, `SMDs`.
pub(crate) fn affixed(spelled: &str) -> Option<u32> {
    let stem = spelled.strip_suffix('s').unwrap_or(spelled);
    stem.ends_with(['R', 'D']).then_some(())?;
    let core = stem.trim_start_matches(|c: char| c.is_ascii_lowercase());
    matches!(core, "OR" | "HR" | "RR" | "IRR" | "RRR" | "MD" | "WMD" | "SMD" | "RD")
        .then_some(())?;
    let adjusted = if stem.starts_with('a') { part::ADJUSTED } else { 0 };
    Some(name(core.to_ascii_lowercase().as_bytes())? | adjusted)
}

#[rustfmt::skip]
fn name(letters: &[u8]) -> Option<u32> {
    use part::*;
    Some(match letters {
        b"adjusted" | b"adj" | b"multivariable" | b"multivariate" => ADJUSTED,
        b"unadjusted" | b"crude" | b"pooled" | b"overall" | b"estimated" | b"weighted" | b"summary"
        | b"stratified" | b"unstandardized" | b"unstandardised" | b"regression" | b"geometric"
        | b"hat" | b"net" => PLAIN,
        b"log" | b"ln" => LOG,
        b"hazard" | b"hazards" | b"subhazard" => HAZARD,
        b"odds" | b"odd" => ODDS,
        b"risk" | b"risks" => RISK,
        b"rate" | b"rates" | b"incidence" => RATE,
        b"relative" => RELATIVE,
        b"absolute" => ABSOLUTE,
        b"mean" | b"means" | b"average" => MEAN,
        b"median" | b"medians" | b"mdn" => MEDIAN,
        b"standardized" | b"standardised" => STANDARDISED,
        b"ratio" | b"ratios" | b"ration" => RATIO,
        b"difference" | b"differences" | b"diff" | b"change" | b"changes" | b"delta" => DIFFERENCE,
        b"reduction" | b"reductions" | b"reduced" | b"decrease" | b"decreased" | b"fell"
        | b"lowered" | b"decline" | b"declined" | b"reduce" | b"reduces" | b"decreases" | b"lowers"
        | b"dropped" | b"shortened" | b"declines" | b"decrement" => DOWN,
        b"increase" | b"increases" | b"increased" | b"rose" | b"raised" | b"increment" => UP,
        b"lower" | b"fewer" | b"shorter" => DOWN | COMPARATIVE,
        b"higher" | b"more" => UP | COMPARATIVE,
        b"estimate" | b"estimates" | b"est" | b"effect" | b"effects" => ESTIMATE,
        b"coefficient" | b"coefficients" | b"coef" | b"coeff" | b"slope" | b"beta" => COEFFICIENT,
        b"correlation" | b"pearson" => CORRELATION,
        b"spearman" | b"rho" => CORRELATION | RANK,
        b"rs" => CORRELATION | RANK | SYMBOL,
        b"pr" => PARTIAL | SHORT,
        b"partial" => PARTIAL,
        b"efficacy" | b"effectiveness" | b"prevented" => EFFICACY,
        b"prevalence" | b"proportion" | b"sensitivity" | b"specificity" | b"accuracy" => SHARE,
        b"kappa" | b"agreement" | b"concordance" | b"reliability" | b"curve" => INDEX,
        b"auc" | b"aucs" | b"auroc" | b"roc" | b"icc" => INDEX | SHORT,
        b"ppv" | b"npv" | b"icer" | b"orr" | b"dcr" => SHARE | SHORT,
        b"cohen" => COHEN,
        b"hedges" | b"hedge" => HEDGES,
        b"dz" => COHEN | PAIRED | SYMBOL,
        b"hr" | b"shr" | b"chr" | b"uhr" => HAZARD | RATIO | SHORT,
        b"ahr" | b"ashr" | b"hradj" => ADJUSTED | HAZARD | RATIO | SHORT,
        b"or" | b"cor" | b"uor" | b"mor" | b"por" => ODDS | RATIO | SHORT,
        b"aor" | b"acor" | b"oradj" => ADJUSTED | ODDS | RATIO | SHORT,
        b"rr" | b"crr" => RISK | RATIO | SHORT,
        b"rradj" => ADJUSTED | RISK | RATIO | SHORT,
        b"irr" => RATE | RATIO | SHORT,
        b"airr" | b"irradj" => ADJUSTED | RATE | RATIO | SHORT,
        b"gmr" | b"gmrs" | b"ror" | b"wr" | b"lr" => RATIO | SHORT,
        b"sir" | b"smr" => STANDARDISED | RATIO | SHORT,
        b"apr" | b"arrr" | b"aror" | b"agmr" => ADJUSTED | RATIO | SHORT,
        b"logor" | b"lnor" | b"loghr" | b"lnhr" | b"logrr" | b"lnrr" => LOG | RATIO | SHORT,
        b"md" | b"wmd" | b"mdiff" | b"lsmd" => MEAN | DIFFERENCE | SHORT,
        b"amd" | b"awmd" => ADJUSTED | MEAN | DIFFERENCE | SHORT,
        b"smd" => STANDARDISED | DIFFERENCE | SHORT,
        b"es" => ESTIMATE | SHORT,
        b"etd" | b"did" => DIFFERENCE | SHORT,
        b"rd" | b"ard" => RISK | DIFFERENCE | SHORT,
        // A risk ratio as `aRR`, an absolute risk reduction as `ARR`: the letter case decides.
        b"arr" => ABSOLUTE | RISK | DOWN | SHORT,
        b"rrr" => RELATIVE | RISK | DOWN | SHORT,
        b"ve" | b"ive" => EFFICACY | SHORT,
        _ => return None,
    })
}

#[rustfmt::skip]
fn keyword(letters: &[u8]) -> Word {
    match letters {
        b"ps" | b"pni" | b"sig" => Word::P,
        b"padj" | b"padjusted" | b"pcorr" | b"pcorrected" | b"pfdr" | b"pfwe" | b"fdr" | b"fwe"
        | b"qvalue" | b"bonferroni" | b"holm" | b"corrected" | b"pbonf" => Word::AdjustedP,
        b"prep" => Word::Prep,
        b"chi" | b"chisq" | b"chisquare" | b"chisquared" | b"deltachi" | b"deltax" => Word::Chi,
        b"square" | b"squared" | b"sq" => Word::Square,
        b"ts" => Word::Letter(b't'),
        b"fs" | b"fchange" | b"deltaf" => Word::Letter(b'f'),
        b"zs" => Word::Letter(b'z'),
        b"df" | b"dfs" | b"dof" => Word::Df,
        b"degrees" | b"degree" => Word::Degrees,
        b"freedom" => Word::Freedom,
        b"ci" | b"cis" | b"cl" | b"ic" | b"cri" | b"cidelta" | b"llci" | b"ui" | b"hdi" | b"hpd"
        | b"hpdi" | b"bci" | b"bootci" => Word::Ci,
        b"confidence" | b"credible" | b"credibility" | b"conf" | b"uncertainty" | b"compatibility" => Word::Confidence,
        b"interval" | b"intervals" | b"limits" | b"bounds" => Word::Interval,
        b"ll" | b"ul" | b"ulci" | b"upper" => Word::Limit,
        b"se" | b"sem" | b"stderr" | b"sed" => Word::Se,
        b"sd" | b"sds" | b"stdev" => Word::Sd,
        b"standard" | b"std" => Word::Standard,
        b"error" | b"errors" | b"err" => Word::Error,
        b"deviation" | b"deviations" | b"dev" => Word::Deviation,
        b"iqr" | b"interquartile" | b"range" | b"ranged" | b"ranging" | b"ranges" => Word::Spread,
        b"eta" | b"etap" | b"etag" | b"peta" | b"np" | b"omega" | b"omegap" | b"epsilon" | b"phi"
        | b"mse" | b"bf" | b"deltar" | b"power" | b"nnt" | b"nnh" | b"wald" | b"cramer" => Word::Aside,
        b"tau" => Word::Tau,
        b"exp" => Word::Exp,
        b"trial" | b"trials" | b"study" | b"studies" | b"rct" | b"rcts" | b"cohorts" | b"deaths" => Word::Studies,
        b"very" | b"low" | b"moderate" | b"high" => Word::Grade,
        b"one" | b"single" => Word::One,
        b"two" => Word::Two,
        b"tailed" | b"sided" | b"tail" | b"tails" => Word::Tailed,
        b"ns" | b"nonsignificant" | b"insignificant" => Word::NotSignificant,
        b"significant" => Word::Significant,
        b"not" | b"non" => Word::Not,
        b"vs" | b"versus" | b"against" | b"compared" => Word::Versus,
        b"value" | b"values" | b"statistic" | b"stat" | b"score" | b"test" => Word::Value,
        b"size" | b"sizes" => Word::Size,
        b"subjects" | b"participants" | b"patients" | b"people" | b"observations" | b"women"
        | b"men" | b"children" | b"adults" | b"students" => Word::Subjects,
        b"pairs" | b"paired" => Word::Pairs,
        b"group" | b"groups" | b"arm" | b"arms" | b"condition" | b"cell" => Word::Group,
        b"percent" | b"pct" => Word::Percent,
        b"fold" | b"times" => Word::Fold,
        b"hg" | b"mmhg" | b"point" | b"points" | b"percentage" | b"pp" | b"unit" | b"units" | b"kg"
        | b"mg" | b"ug" | b"ng" | b"pg" | b"ml" | b"dl" | b"mm" | b"cm" | b"km" | b"mmol" | b"umol"
        | b"nmol" | b"pmol" | b"iu" | b"kcal" | b"kj" | b"bpm" | b"ms" | b"sec" | b"seconds" | b"min"
        | b"minutes" | b"hour" | b"hours" | b"day" | b"days" | b"week" | b"weeks" | b"month"
        | b"months" | b"year" | b"years" | b"lb" | b"lbs" | b"person" | b"letters" | b"steps"
        | b"wk" | b"wks" | b"mo" | b"yr" | b"yrs" | b"mins" | b"grams" | b"meters" | b"metres"
        | b"litres" | b"liters" | b"kpa" | b"db" | b"mcg" | b"meq" => Word::Unit,
        b"less" | b"below" | b"le" | b"leq" => Word::Less,
        b"greater" | b"above" | b"ge" | b"geq" => Word::Greater,
        b"than" => Word::Than,
        b"to" | b"through" => Word::To,
        b"and" => Word::And,
        b"of" => Word::Of,
        b"out" => Word::Out,
        b"per" => Word::Per,
        b"each" => Word::Each,
        b"is" | b"was" | b"were" | b"are" | b"equals" | b"being" => Word::Is,
        b"for" | b"in" | b"with" | b"between" | b"at" | b"from" | b"on" | b"among" | b"after"
        | b"by" | b"over" | b"during" => Word::Preposition,
        b"the" | b"an" | b"welch" | b"student" | b"sample" | b"samples" | b"independent"
        | b"unpaired" | b"exact" | b"fisher" | b"rank" | b"logrank" | b"anova" | b"treatment"
        | b"intervention" | b"control" | b"placebo" | b"total" | b"vaccine" | b"indirect"
        | b"direct" | b"main" | b"interaction" | b"trend" | b"bootstrap" | b"bootstrapped"
        | b"bca" | b"events" | b"successes" | b"cases" | b"ls" | b"least" | b"squares" | b"yates"
        | b"mcnemar" | b"wilcoxon" | b"mann" | b"whitney" | b"kruskal" | b"wallis" | b"sobel"
        | b"mantel" | b"haenszel" | b"cox" | b"fully" | b"itt" | b"primary" | b"combined"
        | b"fixed" | b"random" | b"model" | b"marginal" | b"conditional" | b"matched"
        | b"heterogeneity" | b"noninferiority" | b"superiority" | b"equivalence" => Word::Filler,
        _ => Word::Unknown,
    }
}
