//! Advice that names flags, put as a function's arguments: `--track trials` is `track="trials"`.

use repliq_present::Block;

use super::{Kind, commands};
use crate::{Error, Report};

/// How a language writes an argument.
#[derive(Debug, Clone, Copy)]
pub struct Spelling {
    equals: &'static str,
    yes: &'static str,
}

impl Spelling {
    /// `known_sd=True`.
    pub const PYTHON: Self = Self { equals: "=", yes: "True" };
    /// `known_sd = TRUE`.
    pub const R: Self = Self { equals: " = ", yes: "TRUE" };

    /// `report` with its flags as arguments.
    pub fn report(self, mut report: Report) -> Report {
        for block in &mut report.blocks {
            if let Block::Paragraph(text) | Block::Note(text) | Block::Footnote(text) = block {
                *text = self.text(text);
            }
        }
        report
    }

    /// `error` with the flags of its help as arguments, and as one message that names its option.
    pub fn error(self, error: Error) -> (Error, String) {
        let error = Error { help: error.help.as_deref().map(|help| self.text(help)), ..error };
        let field = error.field.map(|field| format!("{field}: ")).unwrap_or_default();
        let message = format!("{field}{error}");
        (error, message)
    }

    /// `text` with its flags as arguments.
    pub fn text(self, text: &str) -> String {
        let mut text = text.to_owned();
        for command in commands().iter().map(|command| command.name) {
            text = text.replace(&format!("repliq {}", command.replace('_', " ")), command);
        }
        let mut pieces = text.split("--");
        let (mut done, mut follows_one) = (pieces.next().unwrap_or_default().to_owned(), false);
        for piece in pieces {
            let Some((argument, rest)) = self.argument(piece) else {
                (done, follows_one) = (format!("{done}--{piece}"), false);
                continue;
            };
            if follows_one {
                done.insert(done.len() - 1, ',');
            }
            (done, follows_one) = (done + &argument + rest, rest == " ");
        }
        done
    }

    /// What follows two hyphens, if it starts with the name of an option: the argument, and the rest.
    fn argument(self, piece: &str) -> Option<(String, &str)> {
        let end = piece.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(piece.len());
        let (name, rest) = (piece[..end].replace('-', "_"), &piece[end..]);
        let option = commands().iter().find_map(|command| command.options.described(&name))?;
        let Self { equals, yes } = self;
        let word = rest.strip_prefix(' ').and_then(|rest| rest.split(' ').next());
        let value = word.unwrap_or_default().trim_end_matches(['.', ',', ';', ':', ')']);
        // The next word may only go on with the sentence, as in "--decimal gives the mark".
        let is_a_choice =
            value.len() > 3 && option.help.split([' ', ',']).any(|choice| choice == value);
        let is_value = is_a_choice || value.contains(|c: char| !c.is_lowercase());
        Some(match option.kind {
            Kind::Flag => (format!("{name}{equals}{yes}"), rest),
            _ if !is_value => (name, rest),
            _ if value.starts_with('"') || value.parse::<f64>().is_ok_and(f64::is_finite) => {
                (format!("{name}{equals}{value}"), &rest[1 + value.len()..])
            }
            _ => (format!("{name}{equals}\"{value}\""), &rest[1 + value.len()..]),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_become_arguments() {
        let cases = [
            ("add --track trials.", r#"add track="trials"."#),
            ("use --columns A,B with --paired, or", r#"use columns="A,B" with paired=True, or"#),
            (
                "--design parallel --effect 5 --known-sd",
                r#"design="parallel", effect=5, known_sd=True"#,
            ),
            ("use repliq plan study.", "use plan_study."),
            ("--decimal gives it; --impeccable 0.9", "decimal gives it; impeccable=0.9"),
            ("--range ..0.9 or --null−1 -- a--b --fit", r#"range="..0.9" or null−1 -- a--b fit"#),
        ];
        for (flags, arguments) in cases {
            assert_eq!(Spelling::PYTHON.text(flags), arguments);
        }
    }
}
