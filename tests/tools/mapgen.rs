//! mapgen's command line. Its maps' properties are tested in its own crate.

use crate::desk::Desk;

#[test]
fn a_seed_keeps_its_text() {
    let desk = Desk::new();
    let text = |recipe| desk.run(&format!("./mapgen {recipe} --seed 1 | tr '\\n' /"));
    assert_eq!(
        text("fillit --pieces 2"),
        ".##./.#../.#../....//..../#.../###./..../"
    );
    assert_eq!(
        text("filler --size 4x12 --obstacles 25%"),
        "#......####./#.O........./.........X.#/.####......#/"
    );
    assert_eq!(
        text("bomb --size 7x9"),
        "128/7x9/+++++++++/+p.###.#+/+..#+.+.+/+###.###+/+.+.+#..+/+#.###.p+/+++++++++/"
    );
}

#[test]
fn a_random_seed_is_reported() {
    let desk = Desk::new();
    let map = desk.run("./mapgen bomb --size 15x15 2> said");
    let flag = desk.read("said").replace("mapgen: using", "");
    assert_eq!(desk.run(&format!("./mapgen bomb --size 15x15 {flag}")), map);
}

#[test]
fn what_cannot_be_made_is_refused_with_its_limit() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("", "fillit, filler or bomb"),
        ("fillit", "--pieces is needed"),
        ("fillit --pieces 27", "from 1 to 26"),
        ("fillit --pieces 5 --shapes 0", "from 1 to 19"),
        ("filler --size 3x3", "at least 4 rows or 4 columns"),
        ("filler --size 99999999999x99999999999", "from 1 to 1000"),
        ("filler --size 20", "ROWSxCOLS"),
        ("filler --size 9x9 --obstacles NaN", "from 0 to 0.9"),
        ("filler --size 9x9 --players 2", "--players"),
        ("bomb --size 4x9", "from 5 to 256"),
        ("bomb --size 5x5 --players 5", "from 1 to 4"),
    ] {
        desk.assert_refuses(&format!("./mapgen {arguments}"), 2, cause);
    }
}

#[test]
fn piping_into_head_is_quiet() {
    let script = "(./mapgen filler --size 400x400 --seed 1; echo $? >&2) 2> said | head -1 > /dev/null; cat said";
    assert_eq!(Desk::new().run(script), "0\n");
}
