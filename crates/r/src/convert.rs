//! R's values, in both directions.

use std::borrow::Cow;
use std::sync::Arc;

use arrow_array::{ArrayRef, Float64Array, LargeStringArray};
use extendr_api::prelude::*;
use repliq::request::{Options, Request, Spelling};
use repliq::{Error, Result};
use serde_json::{Value, json};

/// A value, or its refusal as a condition.
pub fn returned(outcome: Result<Robj>) -> Robj {
    outcome.unwrap_or_else(|error| {
        let (Error { code, help, field, .. }, message) = Spelling::R.error(error);
        let details = json!({"message": message, "code": code, "help": help, "field": field});
        let mut condition = from_json(&details.to_string());
        condition.set_class(["repliq_error", "error", "condition"]).expect("a list takes a class");
        condition
    })
}

/// Objects and arrays become lists, and null becomes NULL.
pub fn from_json(json: &str) -> Robj {
    // R's strings cannot hold NUL, and it would say so by jumping over Rust's destructors.
    let pieces: Vec<_> = json.split(r"\\").map(|own| own.replace(r"\u0000", r"\ufffd")).collect();
    serde_json::from_str(&pieces.join(r"\\")).expect("the library's JSON is valid")
}

pub fn request(given: &Robj) -> Result<Request> {
    Request::from_json(&to_json(given).to_string())
}

pub fn options(given: &Robj) -> Result<Options> {
    let read = serde_json::from_value(to_json(given)).map(Option::unwrap_or_default);
    read.map_err(|cause| Error::unreadable(cause.to_string()))
}

/// Names make an object, and a vector of one element is that element.
fn to_json(value: &Robj) -> Value {
    let items: Vec<Value> = if let Some(list) = value.as_list().filter(|_| !value.is_null()) {
        list.values().map(|item| to_json(&item)).collect()
    } else if let Some(numbers) = value.as_real_slice() {
        numbers.iter().map(|&x| number(x)).collect()
    } else if let Some(truths) = value.as_logical_slice() {
        truths.iter().map(|truth| json!((!truth.is_na()).then(|| truth.is_true()))).collect()
    } else if let Some(texts) = value.as_str_iter() {
        texts.map(|own| json!(string(own))).collect()
    } else {
        return Value::Null;
    };
    match (value.names(), items.as_slice()) {
        (Some(names), _) => names.map(|name| string(name).unwrap_or_default()).zip(items).collect(),
        (None, [only]) if !value.is_list() => only.clone(),
        _ => items.into(),
    }
}

/// JSON has no infinity, and the library reads numbers from text too. NA is null; NaN is refused.
fn number(x: f64) -> Value {
    if x.is_finite() || x.is_na() { x.into() } else { x.to_string().into() }
}

/// A string unless it is NA. Neither R nor extendr checks that what is marked as UTF-8 is so.
pub fn string(own: &str) -> Option<Cow<'_, str>> {
    (!own.is_na()).then(|| String::from_utf8_lossy(own.as_bytes()))
}

/// A vector of doubles or of text as an Arrow array.
pub fn column(values: &Robj) -> ArrayRef {
    if let Some(numbers) = values.as_real_slice() {
        return Arc::new(Float64Array::from(numbers.to_vec()));
    }
    let texts = values.as_str_iter().into_iter().flatten();
    Arc::new(texts.map(string).collect::<LargeStringArray>())
}

/// Room for `len` doubles, all of which are still to be written.
pub fn doubles(len: usize) -> Robj {
    Doubles::new(len).into()
}

/// Turns NaN into R's NA.
pub fn mark_missing(numbers: &mut [f64]) {
    let na = f64::na();
    numbers.iter_mut().for_each(|x| *x = if x.is_nan() { na } else { *x });
}
