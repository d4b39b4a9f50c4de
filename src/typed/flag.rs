//! How the values of flags are typed.

use crate::typed;

/// Lets an options struct declare a flag's value as `arg(long, number = "NAME")`.
pub(crate) trait Flag {
    /// A number in any typography, which may start with a minus sign.
    fn number(self, value_name: &'static str) -> Self;

    /// A share or a probability, which may also be in per cent.
    fn share(self, value_name: &'static str) -> Self;

    /// A number of subjects or events, which may have a comma for thousands.
    fn count(self, value_name: &'static str) -> Self;
}

impl Flag for clap::Arg {
    fn number(self, value_name: &'static str) -> Self {
        self.value_name(value_name).value_parser(typed::number).allow_hyphen_values(true)
    }

    fn share(self, value_name: &'static str) -> Self {
        self.number(value_name).value_parser(typed::share)
    }

    fn count(self, value_name: &'static str) -> Self {
        self.number(value_name).value_parser(typed::count)
    }
}
