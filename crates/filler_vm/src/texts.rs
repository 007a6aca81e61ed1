//! The long fixed texts. Scripts and visualizers depend on every byte of the banner and the usage.

pub const BANNER: &str = "\
# -------------- VM  version 1.1 ------------- #
#                                              #
# 42 / filler VM Developped by: Hcao - Abanlin #
#                                              #
# -------------------------------------------- #
";

pub fn usage(program: &str) -> String {
    format!(
        "\
{program}, made by Hcao and Abanlin, version 1.1

Usage: {program} -f path [-i | -p1 path | -p2 path] [-s | -q | -t time]

   -t  --time\t\tset timeout in second
   -q  --quiet\t\tquiet mode
   -i  --interactive\tinteractive mode(default)
   -p1 --player1\tuse filler binary as a first player
   -p2 --player2\tuse filler binary as a second player
   -f  --file\t\tuse a map file (required)
   -s  --seed\t\tuse the seed number (initialization random) (man srand)
"
    )
}

pub fn help(program: &str) -> String {
    let usage = usage(program);
    format!(
        "{usage}
That is the original referee's usage. This is gridarena's replacement, which adds:

   -f -                 read the map from stdin
   -t 0.25              fractions of a second (default 10; 0 for no limit)
   --startup SECONDS    extra time for a player's first answer
   --strict             a star off the board is illegal, and never wraps round
   --json               print one result line and nothing else
   --record FILE        write the whole transcript there, even with -q or --json
   --from GAME          play on from that transcript, in place of a map...
   --turn N             ...with the players taking over on this turn
   --trace PATH         write the trace there, not to filler.trace
   --stop-when-decided  end the game once the winner is certain
   --format LAYOUT      `original` (default), or `subject` as in the school's PDF
   --help, --version

A player is a command line. Without -p1, you play O: type `ROW COL` for each piece.
The player filler_human lets you play on a screen instead.
The exit status is the winner, 1 or 2, or 0 for a tie or a solo game.

Example:
   {program} -f maps/filler/map00 -p1 ./filler_player -p2 './filler_player --level easy' -s 42
"
    )
}
