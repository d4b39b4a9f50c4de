//! The compiled part of repliq's R package. It only moves data.
//!
//! A refusal comes back as a list of class `repliq_error`, which R then signals: raising it from
//! here would jump over Rust's destructors.
#![cfg(feature = "extension")]
#![allow(missing_docs, reason = "extendr's macros make public items")]

mod convert;
mod interrupt;

use std::io::Cursor;

use extendr_api::prelude::*;
use repliq::arrays::{ArrayFunction, Numbers, Scale};
use repliq::request::{Response, Spelling};
use repliq::{Checkpoint, Error, Frame, PlotFile, Result};

use self::convert::{column, from_json, options, request, returned};
use self::interrupt::interruptible;

/// The answer to a request, with its words and figure if they are asked for or could not be had later.
#[extendr]
fn native_run(given: Robj, words: bool, figure: bool) -> Robj {
    interruptible(|check| {
        let request = request(&given)?.sparing(words, figure);
        let Response { answer, report, figure } = request.run_until(check)?;
        let text = (!request.brief).then(|| Spelling::R.report(report).to_string());
        let [text, svg] = [text, figure.map(|figure| figure.svg())]
            .map(|text| text.map_or_else(Robj::default, Robj::from));
        Ok(list!(answer = from_json(&answer), text = text, svg = svg).into())
    })
}

/// Saves a figure in a file or, with no `path`, gives it as a native raster.
#[extendr]
fn native_draw(svg: &str, path: Option<&str>) -> Robj {
    returned(match path {
        Some(path) => PlotFile::new(path).and_then(|file| file.save_svg(svg)).map(Robj::from),
        None => raster(svg),
    })
}

fn raster(svg: &str) -> Result<Robj> {
    let decoded = png::Decoder::new(Cursor::new(repliq::figure::png(svg)?)).read_info().and_then(
        |mut reader| {
            let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
            reader.next_frame(&mut bytes).map(|frame| (bytes, frame.height))
        },
    );
    let (bytes, height) = decoded.map_err(|cause| Error::too_large(cause.to_string()))?;
    let dots: Vec<i32> = bytes.as_chunks().0.iter().map(|&rgba| i32::from_le_bytes(rgba)).collect();
    Ok(list!(dots = dots, height = height).into())
}

/// An array function of doubles. `setting` and `alpha` are as long as the values, or have one or none.
#[extendr]
fn native_apply(name: &str, p: Robj, z: Robj, setting: &[f64], alpha: &[f64], given: Robj) -> Robj {
    interruptible(|check| {
        let (scale, values) = Scale::choose(p.as_real_slice(), z.as_real_slice())?;
        let function = ArrayFunction::named(name)?.prepare(&options(&given)?)?;
        let mut answers = convert::doubles(values.len());
        let out = answers.as_real_slice_mut().unwrap_or_default();
        function.fill(&Numbers { scale, values, setting, alpha }, out, check)?;
        convert::mark_missing(out);
        Ok(answers)
    })
}

/// The columns to add to a frame. `columns(at, rows)` gives the first rows of those at these places.
#[extendr]
fn native_annotate(header: Robj, rows: f64, columns: Function, given: Robj) -> Robj {
    let names = header.as_str_iter().into_iter().flatten().map(convert::string);
    let header: Vec<String> = names.map(|name| name.unwrap_or_default().into()).collect();
    let fetch = |places: Vec<usize>, rows: usize| -> Result<Vec<_>> {
        let places: Vec<f64> = places.iter().map(|&at| at as f64 + 1.0).collect();
        let fetched = columns.call(pairlist!(places, rows as f64)).and_then(List::try_from);
        let fetched = fetched.map_err(|cause| Error::unreadable(cause.to_string()))?;
        Ok(fetched.values().map(|values| column(&values)).collect())
    };
    interruptible(|check| {
        let (rows, all) = (rows as usize, (0..header.len()).collect());
        let frame = Frame::new(&header, fetch(all, rows.min(Frame::SAMPLE))?, &options(&given)?)?;
        added(&frame, fetch(frame.reads(), rows)?, rows, check)
    })
}

fn added(
    frame: &Frame,
    read: Vec<arrow_array::ArrayRef>,
    rows: usize,
    check: Checkpoint<'_>,
) -> Result<Robj> {
    let numeric = frame.added().iter().filter(|column| !column.is_text);
    let mut numbers: Vec<Robj> = numeric.map(|_| convert::doubles(rows)).collect();
    let slices = numbers.iter_mut().filter_map(|own| own.as_real_slice_mut()).collect();
    let (labels, tally) = frame.fill(&[read], slices, check)?;
    numbers.iter_mut().filter_map(|own| own.as_real_slice_mut()).for_each(convert::mark_missing);

    let has_faults = tally.bad > tally.missing;
    let summary =
        frame.summarise(tally)?.map(|summary| Spelling::R.report(summary.report()).to_string());
    let mut labels = labels.into_iter().map(|own| {
        let codes: Vec<i32> = own.codes.iter().map(|&code| code as i32 + 1).collect();
        list!(texts = own.texts, codes = codes).into()
    });
    let mut numbers = numbers.into_iter();
    let named = frame.added().iter().filter_map(|column| {
        Some((column.name.as_str(), if column.is_text { labels.next()? } else { numbers.next()? }))
    });
    let columns = List::from_pairs(named.collect::<Vec<_>>());
    Ok(list!(columns = columns, summary = summary.unwrap_or_default(), has_faults = has_faults)
        .into())
}

extendr_module! {
    mod repliq;
    fn native_run;
    fn native_draw;
    fn native_apply;
    fn native_annotate;
}
