//! The long fixed texts. Scripts and visualizers depend on every byte of the banner and the usage.

use crate::SYNTAX;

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
    let (usage, ours) = (usage(program), SYNTAX.help());
    format!(
        "{usage}
That is the original referee's usage. This is gridarena's replacement, which adds:

{ours}"
    )
}
