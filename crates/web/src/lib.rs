//! The WebAssembly side of repliq's page. It passes requests to the library and hands back JSON;
//! the page only lays that out.

mod highlight;
mod lesson;
mod table;

use repliq::core::track::TrackRecord;
use repliq::figure::{Figure, XAxis};
use repliq::request::{Command, Options, Request, Response, reply};
use repliq::{Error, Result, typed};
use serde_json::json;
use wasm_bindgen::prelude::*;

pub use table::annotate;

/// An answer or a refusal, which keeps its figure so that it can be drawn at any width.
#[wasm_bindgen]
pub struct Reply {
    json: String,
    figure: Option<Figure>,
    axis: Option<XAxis>,
}

impl From<Result<Response>> for Reply {
    fn from(mut outcome: Result<Response>) -> Self {
        let figure = outcome.as_mut().ok().and_then(|response| response.figure.take());
        Self { json: reply(outcome), figure, axis: None }
    }
}

#[wasm_bindgen]
impl Reply {
    /// The answer with its words, or the refusal.
    pub fn json(&self) -> String {
        self.json.clone()
    }

    /// Whether there is anything to draw.
    pub fn has_figure(&self) -> bool {
        self.figure.is_some()
    }

    /// The figure laid out `width` pixels wide, as JSON.
    pub fn draw(&mut self, width: f64) -> Option<String> {
        let drawing = self.figure.as_ref()?.for_page(width);
        self.axis = drawing.axes.first().copied();
        Some(json!(drawing).to_string())
    }

    /// The figure as an SVG file.
    pub fn printable(&self) -> Option<String> {
        self.figure.as_ref().map(Figure::svg)
    }

    /// The value at the pixel `x` of the last drawing's first axis.
    pub fn value_at(&self, x: f64) -> Option<f64> {
        self.axis.map(|axis| axis.value_at(x))
    }

    /// The pixel at which `value` lies on that axis.
    pub fn position_of(&self, value: f64) -> Option<f64> {
        self.axis.map(|axis| axis.position_of(value))
    }
}

/// Answers the JSON of a [`Request`].
#[wasm_bindgen]
pub fn respond(request: &str) -> Reply {
    Request::from_json(request).and_then(|request| request.run()).into()
}

/// One step of the lesson, for settings that are a JSON object of text.
#[wasm_bindgen]
pub fn lesson(settings: &str) -> Reply {
    lesson::step(&serde_json::from_str(settings).unwrap_or_default()).into()
}

/// `text` with its results marked, for options of `scan` as JSON.
#[wasm_bindgen]
pub fn highlight(text: &str, options: &str, chosen: Option<usize>) -> Reply {
    read_options(options).and_then(|options| highlight::highlight(text, &options, chosen)).into()
}

fn read_options(json: &str) -> Result<Options> {
    serde_json::from_str(json)
        .map_err(|cause| Error::unreadable(format!("the options cannot be read: {cause}")))
}

/// The options of a command as JSON; none if there is no such command.
#[wasm_bindgen]
pub fn options(command: &str) -> String {
    let described = Command::named(command).map(|command| command.options.describe());
    json!(described.unwrap_or_default()).to_string()
}

/// The names of the shipped track records, the default first.
#[wasm_bindgen]
pub fn track_records() -> Vec<String> {
    TrackRecord::shipped().map(|record| record.summary().name.clone()).into()
}

/// A number or a count as it was typed, or the refusal, as JSON.
#[wasm_bindgen]
pub fn number(text: &str, is_count: bool) -> String {
    let value = if is_count { typed::count(text) } else { typed::number(text) };
    // JSON has no infinity, so the value goes as the text that JavaScript reads.
    let value = value.map(|value| value.to_string().replace("inf", "Infinity"));
    value.map_or_else(|error| reply(Err(error)), |value| json!({ "value": value }).to_string())
}
