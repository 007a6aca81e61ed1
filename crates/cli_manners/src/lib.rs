//! Bounded input, quiet pipes and error reports for small Unix programs.

mod flags;
mod input;
mod output;
mod overwrite;
mod seed;

pub use flags::{Flag, Syntax};
pub use input::{ReadError, input_name, open_input, read_input};
pub use output::{colour_allowed, print, report, unless_closed};
pub use overwrite::would_overwrite;
pub use seed::random_seed;
