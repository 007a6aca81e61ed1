//! Bounded input, quiet pipes and error reports for small Unix programs.

mod input;
mod output;
mod overwrite;

pub use input::{ReadError, input_name, open_input, read_input};
pub use output::{colour_allowed, print, report, unless_closed};
pub use overwrite::would_overwrite;
