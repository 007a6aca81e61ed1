//! The long fixed texts.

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
    let usage = usage(program);
    format!(
        "{usage}
That is the usage of 01-edu's engine. This is gridarena's replacement, which adds:

  -f -                 read the map from stdin
  --commands           take -p1 and -p2 as command lines, which may have arguments
  --move-time SECONDS  like -t, with fractions (0 for no limit)
  --startup SECONDS    extra time for a player's first answer
  --json               print one result line and nothing else
  --record FILE        write the whole transcript there, even with -q or --json
  --from GAME          play on from that transcript, in place of a map...
  --turn N             ...with the players taking over on this turn
  --version

Example:
  {program} -f maps/anfield/map00 -p1 ./filler_player -p2 ./filler_player -s 42 -q
"
    )
}
