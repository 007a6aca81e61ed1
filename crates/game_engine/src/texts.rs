//! The long fixed texts.

use crate::SYNTAX;

const FLAGS: &str = "  -f string
    \tPath to map
  -file string
    \tPath to map
  -p1 string
    \tPath to AI one
  -p2 string
    \tPath to AI two
  -player1 string
    \tPath to AI one
  -player2 string
    \tPath to AI two
  -q\tQuiet mode
  -quiet
    \tQuiet mode
  -r\tThrottling mode
  -refresh
    \tThrottling mode
  -s int
    \tSet a random seed number (default CLOCK)
  -seed int
    \tUse a random seed number (default CLOCK)
  -t int
    \tSet timeout in seconds (default 10)
  -time int
    \tSet timeout in seconds (default 10)
";

pub fn usage(program: &str) -> String {
    format!("Usage of {program}:\n{FLAGS}")
}

pub fn help(program: &str) -> String {
    let (usage, ours) = (usage(program), SYNTAX.help());
    format!(
        "{usage}
That is the usage of 01-edu's engine. This is gridarena's replacement, which adds:

{ours}"
    )
}
