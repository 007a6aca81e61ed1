//! Runs a game of Filler between two programs. `filler_vm` and `game_engine` are both this referee,
//! each with its own school's command line and printed lines.

mod deadline;
mod link;
mod miss;
mod output;
mod overwrite;
mod player;
mod recorded;
mod referee;
mod rules;
mod silence;
mod standing;
mod start;
mod summary;

pub use miss::Miss;
pub use output::{Output, RecordError, Verbosity};
pub use overwrite::{Overwrite, check_output};
pub use recorded::ResumeError;
pub use referee::{Answer, Referee, Turn};
pub use rules::{Rules, parse_seconds};
pub use silence::Silence;
pub use standing::Standing;
pub use start::Start;
