//! The Python classes of answers, from their JSON Schemas.

use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};

use super::functions::{Function, Gives};
use super::{NOTICE, wrapped};

const HEAD: &str = r#"
from __future__ import annotations

import typing

from ._records import Record, Reply
"#;
/// Fields that Python can reach only as `record["name"]`.
const KEYWORDS: [&str; 6] = ["from", "lambda", "in", "is", "as", "class"];

type Definitions = Map<String, Value>;

pub fn generator() -> SchemaGenerator {
    SchemaSettings::draft2020_12().for_serialize().into_generator()
}

/// The name that a schema refers to.
pub fn class_name(schema: &Value) -> Option<String> {
    Some(schema.get("$ref")?.as_str()?.rsplit('/').next()?.to_owned())
}

pub fn module(schemas: &mut SchemaGenerator, functions: &[Function]) -> String {
    let definitions = schemas.take_definitions(true);
    let is_reply = |name: &str| {
        functions.iter().any(|own| matches!(&own.gives, Gives::Answer(class) if class == name))
    };
    let classes = definitions.iter().filter_map(|(name, schema)| {
        let fields =
            fields(schema).into_iter().filter(|(name, _)| !KEYWORDS.contains(&name.as_str()));
        let field = |(name, own): (String, Value)| {
            format!("    {name}: {}\n{}", annotation(&own, &definitions), docstring(&own))
        };
        let fields: String = fields.map(field).collect();
        let base = if is_reply(name) { "Reply" } else { "Record" };
        (!fields.is_empty())
            .then(|| format!("\n\nclass {name}({base}):\n{}\n{fields}", docstring(schema)))
    });
    let about =
        "The classes of answers. Their attributes are the fields of the command line's JSON.";
    format!("# {NOTICE}\n\"\"\"{about}\"\"\"\n{HEAD}{}", classes.collect::<String>())
}

/// An object's fields, with those of every form that it can take.
fn fields(schema: &Value) -> Map<String, Value> {
    let forms =
        ["oneOf", "anyOf", "allOf"].iter().filter_map(|key| schema[key].as_array()).flatten();
    let own = schema["properties"].as_object().cloned().unwrap_or_default();
    let any = |(name, _)| (name, Value::Null);
    forms.flat_map(fields).map(any).chain(own).collect()
}

fn docstring(schema: &Value) -> String {
    let text = schema["description"].as_str().and_then(|text| text.split("\n\n").next());
    let quoted =
        |text: &str| format!("\"\"\"{}\"\"\"", text.replace('\n', " ").replace(['"', '\\'], "'"));
    text.map(|text| wrapped(&quoted(text), "    ", "    ") + "\n").unwrap_or_default()
}

fn annotation(schema: &Value, definitions: &Definitions) -> String {
    let mut forms = alternatives(schema, definitions);
    forms.dedup();
    let (literals, mut others): (Vec<_>, Vec<_>) =
        forms.into_iter().partition(|form| form.starts_with('"'));
    if !literals.is_empty() {
        others.insert(0, format!("typing.Literal[{}]", literals.join(", ")));
    }
    others.join(" | ")
}

/// Each type that a value can have, or its text in quotes.
fn alternatives(schema: &Value, definitions: &Definitions) -> Vec<String> {
    if let Some(name) = class_name(schema) {
        let named = &definitions[&name];
        return if fields(named).is_empty() {
            alternatives(named, definitions)
        } else {
            vec![name]
        };
    }
    if let Some(forms) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        return forms.iter().flat_map(|form| alternatives(form, definitions)).collect();
    }
    let listed = |value: &Value| value.as_array().cloned().unwrap_or_else(|| vec![value.clone()]);
    if let Some(values) = schema.get("enum").or(schema.get("const")) {
        return listed(values)
            .iter()
            .map(|value| if value.is_null() { "None".into() } else { value.to_string() })
            .collect();
    }
    let python = |kind: &Value| match kind.as_str() {
        Some("number") => "float".into(),
        Some("integer") => "int".into(),
        Some("string") => "str".into(),
        Some("boolean") => "bool".into(),
        Some("null") => "None".into(),
        Some("array") => format!("list[{}]", annotation(&schema["items"], definitions)),
        _ => "typing.Any".into(),
    };
    listed(&schema["type"]).iter().map(python).collect()
}
