//! The Python package's functions.

use repliq::request::{Described, Kind, Spelling};

use super::functions::{Function, Gives};
use super::{NOTICE, wrapped};

const MODELS: &str = "a SciPy test result or a statsmodels fit";
const HEAD: &str = r#"
from __future__ import annotations

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeVar

from . import _frames, answers
from ._json import encode
from ._native import ArrayFunction
from ._requests import ask

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

File = str | PathLike[str]
Frame = TypeVar("Frame")
"#;

pub fn module(functions: &[Function]) -> String {
    let mut names: Vec<_> =
        functions.iter().map(|own| format!("    \"{}\",\n", own.name)).collect();
    names.sort();
    let names = names.concat();
    let definitions: String = functions.iter().map(definition).collect();
    format!(
        "# {NOTICE}\n\"\"\"The package's functions.\"\"\"\n{HEAD}\n__all__ = [\n{names}]\n{definitions}"
    )
}

fn definition(function: &Function) -> String {
    let name = function.name;
    let options: Vec<&str> = function.options.iter().map(|option| option.name.as_str()).collect();
    let (returns, body) = match &function.gives {
        Gives::Answer(class) => (
            format!("answers.{class}"),
            format!("    return ask(answers.{class}, \"{name}\", locals())\n"),
        ),
        Gives::Frame => (
            "Frame".into(),
            "    annotated: Frame = _frames.annotate(**locals())\n    return annotated\n".into(),
        ),
        // The usual call takes well under a microsecond, so it must not read options.
        Gives::Numbers(settings) => {
            let [setting, alpha] = settings.map(|name| name.unwrap_or("None"));
            let given: Vec<String> =
                options.iter().map(|name| format!("        \"{name}\": {name},\n")).collect();
            let (arguments, given) = (format!("p, z, {setting}, {alpha}"), given.concat());
            let body = format!(
                "    if {} is None:\n        return _{name}({arguments})\n    options = {{\n{given}    }}\n    \
                 return ArrayFunction(\"{name}\", encode(options)).apply({arguments})\n\n\n\
                 _{name} = ArrayFunction(\"{name}\", \"{{}}\").apply\n",
                options.join(" is None and ")
            );
            ("Any".into(), body)
        }
    };
    format!(
        "\n\ndef {name}(\n{}) -> {returns}:\n{}{body}",
        parameters(function),
        docstring(function)
    )
}

fn parameters(function: &Function) -> String {
    let inputs = function.inputs.iter().map(|input| {
        let default = if input.required { "" } else { " | None = None" };
        format!("{}: {}{default}", input.name, input.python_type)
    });
    let mut all: Vec<String> = inputs.chain(function.options.iter().map(parameter)).collect();
    let by_place = function.inputs.iter().filter(|input| input.required || input.name == "p");
    all.insert(by_place.count(), "*".into());
    all.iter().map(|parameter| format!("    {parameter},\n")).collect()
}

fn parameter(option: &Described) -> String {
    let one = match option.kind {
        Kind::Flag => return format!("{}: bool = False", option.name),
        Kind::Number => "float | str",
        Kind::Count => "int",
        Kind::Range => "tuple[float | None, float | None] | str",
        Kind::Path => "File",
        Kind::Text if option.name == "track" => "File",
        Kind::Text => "str",
    };
    let many = match (option.many, option.name.as_str()) {
        (true, "column") => " | Sequence[str] | Mapping[str, str]".into(),
        (true, _) => format!(" | Sequence[{one}]"),
        (false, _) => String::new(),
    };
    format!("{}: {one}{many} | None = None", option.name)
}

fn docstring(function: &Function) -> String {
    let inputs = function.inputs.iter().map(|input| (input.name, input.help(MODELS)));
    let options =
        function.options.iter().map(|own| (own.name.as_str(), Spelling::PYTHON.text(&own.help)));
    let line =
        |(name, help)| wrapped(&format!("{name}: {help}."), "        ", "            ") + "\n";
    let arguments: String = inputs.chain(options).map(line).collect();
    let (title, about) = function.about;
    let stop = if title.ends_with('?') { "" } else { "." };
    let returns = match function.gives {
        Gives::Numbers(_) => {
            "\n    Returns:\n        An array of the arguments' broadcast shape, or a float. NaN gives NaN.\n"
        }
        _ => "",
    };
    let about = wrapped(about, "    ", "    ");
    format!("    \"\"\"{title}{stop}\n\n{about}\n\n    Args:\n{arguments}{returns}    \"\"\"\n")
}
