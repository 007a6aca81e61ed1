//! Parsers for the values of flags.

use std::error::Error;
use std::ffi::OsStr;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};

#[derive(Debug, thiserror::Error)]
#[error("goes from {0} to {1}")]
pub(crate) struct OutOfRange(String, String);

/// A number in `range`.
pub fn within<N>(range: RangeInclusive<N>) -> impl TypedValueParser<Value = N>
where
    N: FromStr + PartialOrd + Display + Clone + Send + Sync + 'static,
{
    move |text: &str| -> Result<N, Box<dyn Error + Send + Sync>> {
        let (least, most) = (range.start(), range.end());
        match text.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            Ok(_) => Err(OutOfRange(least.to_string(), most.to_string()).into()),
            Err(_) => {
                let has_fractions = "0.5".parse::<N>().is_ok();
                let kind = if has_fractions { "a" } else { "a whole" };
                Err(format!("expected {kind} number from {least} to {most}").into())
            }
        }
    }
}

/// What `parser` makes of a word. The help and the completions offer `words`.
pub fn one_of<P: TypedValueParser>(
    words: impl IntoIterator<Item = &'static str>,
    parser: P,
) -> impl TypedValueParser<Value = P::Value> {
    let words = Vec::from_iter(words);
    OneOf { words, parser }
}

#[derive(Clone)]
struct OneOf<P> {
    words: Vec<&'static str>,
    parser: P,
}

impl<P: TypedValueParser> TypedValueParser for OneOf<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        word: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.parser.parse_ref(command, arg, word)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.words.iter().map(PossibleValue::new)))
    }
}
