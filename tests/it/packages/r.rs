//! The R package's functions, their help pages and its list of exports.

use repliq::request::{Kind, Spelling};

use super::functions::{Function, Gives};
use super::{NOTICE, wrapped};

const MODELS: &str = "an htest, or a fit by lm, glm, coxph or metafor";
const METHODS: &str = "S3method(as.data.frame, repliq)\nS3method(format, repliq)\nS3method(plot, repliq)\n\
    S3method(print, repliq)\nuseDynLib(repliq, .registration = TRUE)\n";

pub fn files(functions: &[Function]) -> Vec<(String, String)> {
    let definitions: String = functions.iter().map(definition).collect();
    let exports: String = functions.iter().map(|own| format!("export({})\n", name(own))).collect();
    let page = |own: &Function| (format!("r/man/{}.Rd", name(own)), help_page(own));
    let code = [
        ("r/R/functions.R".into(), format!("# {NOTICE}\n{definitions}")),
        ("r/NAMESPACE".into(), format!("# {NOTICE}\n{exports}{METHODS}")),
    ];
    functions.iter().map(page).chain(code).collect()
}

/// A prefix keeps it from masking one of base R's functions.
fn name(function: &Function) -> String {
    let prefix = if matches!(function.name, "table" | "scan") { "repliq_" } else { "" };
    format!("{prefix}{}", function.name)
}

fn parameters(function: &Function) -> String {
    let inputs =
        function.inputs.iter().map(|own| (own.name, if own.required { "" } else { " = NULL" }));
    let options = function.options.iter().map(|own| {
        (own.name.as_str(), if own.kind == Kind::Flag { " = FALSE" } else { " = NULL" })
    });
    let all: Vec<String> =
        inputs.chain(options).map(|(name, default)| format!("  {name}{default}")).collect();
    format!("(\n{}\n)", all.join(",\n"))
}

fn definition(function: &Function) -> String {
    let call = match function.gives {
        Gives::Answer(_) => format!("ask(\"{}\", arguments())", function.name),
        Gives::Numbers(_) => {
            format!("apply_to_each(\"{}\", if (nargs() == 1) p, arguments())", function.name)
        }
        Gives::Frame => "add_columns(arguments())".into(),
    };
    format!("\n{} <- function{} {{\n  {call}\n}}\n", name(function), parameters(function))
}

fn help_page(function: &Function) -> String {
    let prose = |text: &str| wrapped(&text.replace('%', "\\%"), "", "  ");
    let inputs = function.inputs.iter().map(|input| (input.name, input.help(MODELS)));
    let options = function.options.iter().map(|own| {
        let form = if own.kind == Kind::Range { ", as in c(0.8, 1.25) or c(NA, 0.9)" } else { "" };
        (own.name.as_str(), Spelling::R.text(&own.help) + form)
    });
    let item = |(name, help)| prose(&format!("\\item{{{name}}}{{{help}.}}")) + "\n";
    let value = match function.gives {
        Gives::Answer(_) => {
            "A list with the fields of the command line's JSON, and the \\link[=print.repliq]{methods} of an answer."
        }
        Gives::Numbers(_) => "A number for each result, with the arguments recycled. NA gives NA.",
        Gives::Frame => "The data frame, with the added columns after its own.",
    };
    let name = name(function);
    let sections = [
        ("name", name.clone()),
        ("alias", name.clone()),
        ("title", function.about.0.into()),
        ("description", format!("\n{}\n", prose(function.about.1))),
        ("usage", format!("\n{name}{}\n", parameters(function))),
        ("arguments", format!("\n{}", inputs.chain(options).map(item).collect::<String>())),
        ("value", format!("\n{}\n", prose(value))),
        ("examples", format!("\n{}\n", function.example.replace('%', "\\%"))),
    ];
    format!("% {NOTICE}\n{}", sections.map(|(name, text)| format!("\\{name}{{{text}}}\n")).concat())
}
