//! Puts a case to the library's own functions, and checks what they answer.

use std::any::TypeId;

use clap::{Arg, Args, value_parser};
use repliq::figure::{self, Figure};
use repliq::reported::{Count, Effect, Number, Sample, Statistic};
use repliq::{
    AsResult, AssessOptions, CalibrateOptions, CompareOptions, DiagnoseOptions, Error,
    Observations, OpenTable, PoolOptions, Range, ReplicationOptions, Report, Reported, Result,
    ScanOptions, Source, StudyOptions, TableOptions, WeighOptions,
};

use super::case::Case;
use super::sound;

/// Checks the answer, and passes on a refusal.
pub fn run(case: &Case) -> Result<()> {
    let results: Vec<_> = case.inputs.iter().map(|text| Swapped(text, case.swap)).collect();
    let numbers = |text: &String| text.split(' ').map(|x| x.parse().unwrap()).collect::<Vec<f64>>();
    let (text, all) = (case.inputs.concat(), [&case.inputs[..], &case.flags].concat().join(" "));
    macro_rules! check {
        ($kind:ty, $options:ident => $answer:expr, $figure:expr) => {{
            let $options: $kind = options(case)?;
            let answer = $answer?;
            sound::answer(&answer);
            ($options.report(&answer), $figure(&answer))
        }};
    }
    let (report, figure): (Report, Figure) = match case.command {
        "assess" => check!(AssessOptions, options =>
            repliq::assess_reported(&results[0].to_reported()?, &options), figure::assess),
        "assess_data" => {
            let observations = match &case.inputs[..] {
                [first, second] => Observations::TwoGroups(numbers(first), numbers(second)),
                _ => Observations::OneSample(numbers(&text)),
            };
            check!(AssessOptions, options =>
                repliq::assess_observations(&observations, &options), figure::assess)
        }
        "calibrate" => {
            let file = tempfile::Builder::new().prefix("pairs-").rand_bytes(9).tempfile().unwrap();
            std::fs::write(&file, &text).unwrap();
            check!(CalibrateOptions, options =>
                repliq::calibrate(&[&file], &options, |_| Ok(())), figure::calibrate)
        }
        "compare" => check!(CompareOptions, options =>
            repliq::compare(results[0], results[1], &options), figure::compare),
        "diagnose" => check!(DiagnoseOptions, options =>
            repliq::diagnose(&numbers(&text), &options), figure::diagnose),
        "plan_replication" => check!(ReplicationOptions, options =>
            repliq::plan_replication_reported(&results[0].to_reported()?, &options),
            figure::plan_replication),
        "plan_study" => {
            check!(StudyOptions, options => repliq::plan_study(&options), figure::plan_study)
        }
        "pool" => check!(PoolOptions, options => repliq::pool(&results, &options), figure::pool),
        "scan" => scan(&text, &options(case)?)?,
        "table" => table(&text, &options(case)?)?,
        "weigh" => check!(WeighOptions, options =>
            repliq::weigh(&text.replace("NaN", "nan"), &options), figure::weigh),
        other => panic!("nothing runs {other}"),
    };
    sound::shown(&report, &figure, &all);
    // What was given or counted may be none or all, but no probability is.
    let is_given = |flag: &String| ["=0", "=1"].iter().any(|end| flag.ends_with(end));
    if !(all.contains('%') || case.flags.iter().any(is_given) || case.command == "calibrate") {
        let text = report.to_string();
        let words: Vec<&str> = text.split_whitespace().collect();
        let is_certain = |three: &&[&str]| {
            let is_share = three.contains(&"I²") || three.contains(&"off");
            !is_share && ["0%", "100%"].iter().any(|all| three[2].starts_with(all))
        };
        assert_eq!(words.windows(3).find(is_certain), None);
    }
    Ok(())
}

fn scan(text: &str, options: &ScanOptions) -> Result<(Report, Figure)> {
    let (scan, mut survey) =
        (repliq::scan(text, options)?, repliq::core::survey::Survey::default());
    for answer in scan.entries.iter().filter_map(|entry| entry.outcome.answer()) {
        sound::answer(answer);
        survey.list(&answer.read.description, answer);
    }
    Ok((options.report(&scan)?, figure::survey(&survey, &options.questions()?)))
}

fn table(text: &str, options: &TableOptions) -> Result<(Report, Figure)> {
    let (table, mut lines) = (OpenTable::new(Source::bytes(text), options)?, Vec::new());
    let summary = table.write(&mut lines, "jsonl".parse()?, |_, _| Ok(()))?;
    sound::rows(&lines, &summary, text);
    Ok((summary.report(), summary.figure()))
}

/// The case's flags, read as Rust reads numbers, so that they can be all that a struct can hold.
fn options<T: Args>(case: &Case) -> Result<T> {
    let range = |text: &str| {
        let (low, high) = text.split_once('~').ok_or("it is no range")?;
        Ok::<_, &str>(Range { low: low.parse().ok(), high: high.parse().ok() })
    };
    let lenient = |arg: Arg| match arg.get_value_parser().type_id() {
        kind if kind == TypeId::of::<f64>() => arg.value_parser(value_parser!(f64)),
        kind if kind == TypeId::of::<Range>() => arg.value_parser(range),
        _ => arg,
    };
    let parser = T::augment_args(clap::Command::new("repliq").no_binary_name(true));
    let matches = parser.mut_args(lenient).try_get_matches_from(&case.flags);
    let options = matches.and_then(|matches| T::from_arg_matches(&matches));
    options.map_err(|mistake| Error::unreadable(mistake.to_string()).help("mend the flags"))
}

/// A result as text, with one of its numbers or their roundings swapped once it has been read.
#[derive(Clone, Copy)]
struct Swapped<'a>(&'a str, Option<(usize, f64)>);

impl AsResult for Swapped<'_> {
    fn to_reported(&self) -> Result<Reported> {
        let mut result = repliq::parse(self.0)?;
        if let Some((place, value)) = self.1 {
            let mut numbers = numbers_of(&mut result);
            let number = numbers.swap_remove(place / 2 % numbers.len());
            *[&mut number.value, &mut number.rounding][place % 2] = value;
        }
        Ok(result)
    }

    fn text_len(&self) -> usize {
        self.0.len()
    }
}

fn numbers_of(result: &mut Reported) -> Vec<&mut Number> {
    fn of_sample(Sample { mean, sd, n, .. }: &mut Sample) -> Vec<&mut Number> {
        vec![mean, sd, n]
    }
    fn of_count(Count { events, total }: &mut Count) -> Vec<&mut Number> {
        vec![events, total]
    }
    let mut numbers = match &mut result.effect {
        None => Vec::new(),
        Some(Effect::Estimate(given)) => {
            let ends = given.interval.iter_mut().flat_map(|own| [&mut own.low, &mut own.high]);
            ends.chain(&mut given.value).chain(&mut given.se).collect()
        }
        Some(Effect::Correlation(given)) => vec![&mut given.r],
        Some(Effect::Standardised(given)) => vec![&mut given.value, &mut given.n1],
        Some(Effect::Mean(sample) | Effect::TwoMeans(_, sample)) => of_sample(sample),
        Some(Effect::Count(count) | Effect::TwoCounts(_, count, _)) => of_count(count),
    };
    if let Some(test) = &mut result.test {
        numbers.push(&mut test.value);
        if let Statistic::T(df) | Statistic::ChiSquare(df) | Statistic::F(_, df) =
            &mut test.statistic
        {
            numbers.push(df);
        }
    }
    numbers.extend(result.p.iter_mut().map(|p| &mut p.mantissa).chain(&mut result.size));
    numbers
}
