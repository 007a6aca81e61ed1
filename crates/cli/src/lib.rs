//! The manners that gridarena's programs share: flags, input, output and exit statuses.

mod address;
mod arguments;
mod flags;
mod folders;
mod input;
mod output;
mod overwrite;
mod program;
mod seed;
mod values;
mod whole;

pub use address::resolve;
pub use arguments::{Stop, definition, parse};
pub use flags::{Flag, Syntax};
pub use folders::without_folders;
pub use input::{ReadError, input_name, open_input, read_input, read_text};
pub use output::{colour_allowed, print, report, unless_closed};
pub use overwrite::would_overwrite;
pub use program::{Error, Usage, at, run, run_on};
pub use seed::random_seed;
pub use values::{one_of, within};
pub use whole::{Draft, write_whole};
