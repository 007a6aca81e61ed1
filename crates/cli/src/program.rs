//! The one way from a command line to an exit status.

use std::env;
use std::ffi::OsString;
use std::fmt::Display;
use std::process::{ExitCode, Termination};

use clap::Parser;

use crate::arguments::{Stop, parse};
use crate::output::{print, report};

/// Whatever ends a program early. Its user gets it as one line.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// A wrong command line.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0} (see --help)")]
pub struct Usage(pub String);

impl Usage {
    /// The error for this `mistake`.
    pub fn error(mistake: impl Display) -> Error {
        Self(mistake.to_string()).into()
    }
}

/// An error in the file or folder with this `name`.
pub fn at(name: impl Display, cause: impl Display) -> Error {
    format!("{name}: {cause}").into()
}

/// Gives `job` the program's arguments, unless they ask for the help or the version. An error is
/// reported, and has the status 2 if it is one of [`Usage`], and 1 otherwise.
pub fn run<A: Parser, T: Termination>(job: impl FnOnce(A) -> Result<T, Error>) -> ExitCode {
    run_on(env::args_os().skip(1), job)
}

/// Like [`run`], with these `arguments` after the program's name.
pub fn run_on<A: Parser, T: Termination>(
    arguments: impl IntoIterator<Item = OsString>,
    job: impl FnOnce(A) -> Result<T, Error>,
) -> ExitCode {
    let done = match parse(arguments) {
        Ok(args) => job(args).map(T::report),
        Err(Stop::Print(text)) => print(text).map(<()>::report).map_err(|e| at("stdout", e)),
        Err(Stop::Mistake(mistake)) => Err(Usage::error(mistake)),
    };
    done.unwrap_or_else(|error| {
        report(A::command().get_name(), &error);
        ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
    })
}
