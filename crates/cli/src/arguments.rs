//! Reads a command line with clap, by the conventions that all of gridarena's programs share.
//!
//! The last of a repeated flag wins, a value may start with a hyphen, and a mistake is one line.

use std::error::Error as _;
use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, CommandFactory, Parser};

use crate::values::OutOfRange;

/// Help is wrapped at this column, so that it is the same in a terminal and in a pipe.
const HELP_WIDTH: usize = 100;

/// Why a command line leaves no job to do.
#[derive(Debug, PartialEq)]
pub enum Stop {
    /// It asks for this help or version.
    Print(String),
    /// It is wrong.
    Mistake(String),
}

/// The command line that `A` describes, from which its help, manual page and completions are made.
pub fn definition<A: CommandFactory>() -> Command {
    let needs_value = |arg: &Arg| {
        let is_optional = arg.get_num_args().is_some_and(|it| it.min_values() == 0);
        !arg.is_positional() && arg.get_action().takes_values() && !is_optional
    };
    A::command()
        .args_override_self(true)
        .term_width(HELP_WIDTH)
        .mut_args(|arg| {
            let needs_value = needs_value(&arg);
            arg.allow_hyphen_values(needs_value)
        })
}

/// Reads the arguments that follow the program's name.
pub fn parse<A: Parser>(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
) -> Result<A, Stop> {
    let command = definition::<A>();
    let name = OsString::from(command.get_name());
    let words = [name]
        .into_iter()
        .chain(arguments.into_iter().map(Into::into));
    let matches = command.try_get_matches_from(words);
    let args = matches.and_then(|mut matches| A::from_arg_matches_mut(&mut matches));
    args.map_err(|stop| match stop.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => Stop::Print(stop.to_string()),
        _ => Stop::Mistake(in_one_line(&stop)),
    })
}

fn in_one_line(mistake: &clap::Error) -> String {
    let [argument, value] = [ContextKind::InvalidArg, ContextKind::InvalidValue].map(|kind| {
        mistake
            .get(kind)
            .map(ToString::to_string)
            .unwrap_or_default()
    });
    let flag = argument.split([' ', '[']).next().unwrap_or_default();
    match (mistake.kind(), mistake.source()) {
        (ErrorKind::UnknownArgument, _) => format!("unexpected argument {argument:?}"),
        (_, Some(cause)) if cause.is::<OutOfRange>() => format!("{flag} {cause}, not {value}"),
        (_, Some(cause)) if flag.starts_with('-') => format!("{flag} {value}: {cause}"),
        (_, Some(cause)) => format!("{value}: {cause}"),
        (_, None) => {
            let text = mistake.to_string();
            let paragraph = text.lines().take_while(|line| !line.is_empty());
            let line = Vec::from_iter(paragraph.map(str::trim)).join(" ");
            line.trim_start_matches("error: ").to_owned()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Parser, Debug, PartialEq)]
    struct Args {
        #[arg(long, value_parser = crate::within(-9..=9))]
        level: i32,
    }

    #[test]
    fn the_last_of_a_flag_wins_and_a_mistake_is_one_line() {
        assert_eq!(
            parse(["--level", "1", "--level", "-2"]),
            Ok(Args { level: -2 })
        );
        let mistake = Stop::Mistake("--level goes from -9 to 9, not 10".into());
        assert_eq!(parse::<Args>(["--level", "10"]), Err(mistake));
    }
}
