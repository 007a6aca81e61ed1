//! Bounded input, quiet pipes and error reports for small Unix programs.

mod input;
mod output;

pub use input::{ReadError, input_name, open_input, read_input};
pub use output::{colour_allowed, print, report, unless_closed};
