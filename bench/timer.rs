//! Times the library's function for a request, for `bench/work.py`.

use std::hint::black_box;
use std::time::Instant;
use std::{fs, io};

use repliq::arrays::{ArrayFunction, Numbers};
use repliq::request::{Command, Input, Request};
use repliq::{PlotFile, Source, figure};
use serde::Serialize;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let mut request = Request::from_json(&line)?;
    let plot = request.options.remove("plot").and_then(|path| path.as_str().map(PlotFile::new));
    let plot = plot.transpose()?;
    let (mut texts, mut paths, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
    for input in &request.inputs {
        match input {
            Input::Text(text) => texts.push(text.as_str()),
            Input::Path { path } => paths.push(path),
            Input::Number(number) => numbers.push(*number),
            _ => return Err("an input must be a text, a path or a number".into()),
        }
    }
    if let Ok(function) = ArrayFunction::named(&request.command) {
        let (function, bytes) = (function.prepare(&request.options)?, fs::read(paths[0])?);
        let values = Vec::from_iter(bytes.as_chunks().0.iter().map(|&x| f64::from_ne_bytes(x)));
        let (numbers, mut out) =
            (Numbers { values: &values, ..Numbers::default() }, values.clone());
        return serve(|| function.fill(&numbers, &mut out, &|| Ok(())));
    }
    let declared = &Command::named(&request.command)?.options;
    // The options are read once, as a program would build them.
    macro_rules! time {
        ($options:ident => $call:expr) => {{
            let $options = &declared.read(&request.options)?;
            serve(|| $call)
        }};
    }
    let pooled = |options: &_| match paths[..] {
        [path] => repliq::pool_file(Source::open(path)?, options),
        _ => repliq::pool(&texts, options),
    };
    match (request.command.as_str(), plot) {
        ("assess", Some(plot)) => {
            time!(given => plot.save(&figure::assess(&repliq::assess(texts[0], given)?)))
        }
        ("pool", Some(plot)) => time!(given => plot.save(&figure::pool(&pooled(given)?))),
        ("assess", _) => time!(given => repliq::assess(texts[0], given)),
        ("calibrate", _) => time!(given => repliq::calibrate(&paths, given, |_| Ok(()))),
        ("compare", _) => time!(given => repliq::compare(texts[0], texts[1], given)),
        ("diagnose", _) => time!(given => repliq::diagnose(&numbers, given)),
        ("plan_replication", _) => time!(given => repliq::plan_replication(texts[0], given)),
        ("plan_study", _) => time!(given => repliq::plan_study(given)),
        ("pool", _) => time!(given => pooled(given)),
        ("scan", _) => {
            time!(given => repliq::scan(texts[0], given).map(|scan| drop(black_box(scan))))
        }
        ("table", _) => time!(given => repliq::table(paths[0], paths[1], given)),
        ("weigh", _) => time!(given => repliq::weigh_file(Source::open(paths[0])?, given)),
        (other, _) => Err(format!("{other} is not timed").into()),
    }
}

/// Prints the answer, and then the seconds for each count of runs that is asked for.
fn serve<T: Serialize>(mut work: impl FnMut() -> repliq::Result<T>) -> Outcome {
    println!("{}", serde_json::to_string(&work()?)?);
    for runs in io::stdin().lines() {
        let (runs, start) = (runs?.parse()?, Instant::now());
        for _ in 0_u64..runs {
            black_box(work()?);
        }
        println!("{}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
