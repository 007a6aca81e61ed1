//! mapgen's command line. Its maps' properties are tested in its own crate.

use super::desk::Desk;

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
        text("anfield --size 4x12"),
        "............/..@........./.........$../............/"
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
        ("", "fillit, filler, anfield or bomb"),
        ("fillit", "--pieces is needed"),
        ("fillit --pieces 27", "from 1 to 26"),
        ("fillit --pieces 5 --shapes 0", "from 1 to 19"),
        ("filler --size 3x3", "at least 4 rows or 4 columns"),
        ("filler --size 99999999999x99999999999", "from 1 to 1000"),
        ("filler --size 20", "ROWSxCOLS"),
        ("filler --size 9x9 --obstacles NaN", "from 0 to 0.9"),
        ("filler --size 9x9 --players 2", "--players"),
        ("anfield --size 9x9 --obstacles 0.1", "has no obstacles"),
        ("fillit --invalid nonsense", "the kinds are empty, "),
        ("fillit --invalid crlf --pieces 0", "from 1 to 26"),
        ("fillit --pieces 2 --count 0", "from 1 to 100000"),
        ("bomb --size 4x9", "from 5 to 256"),
        ("bomb --size 5x5 --players 5", "from 1 to 4"),
    ] {
        desk.assert_refuses(&format!("./mapgen {arguments}"), 2, cause);
    }
}

#[test]
fn fillit_refuses_every_invalid_file() {
    let desk = Desk::new();
    let kinds = desk.run("./mapgen fillit --invalid list").lines().count();
    for pieces in [1, 3, 26] {
        let count = 4 * kinds;
        let answers = desk.run(&format!(
            "./mapgen fillit --invalid any --pieces {pieces} --count {count} --seed 0 --out {pieces} |
             while read -r file; do ./fillit $file || true; done"
        ));
        assert_eq!(answers, "error\n".repeat(count));
    }
}

#[test]
fn each_kind_of_invalid_file_has_its_sample() {
    Desk::new().run(
        "./mapgen fillit --invalid list | while read -r kind _; do
             ./mapgen fillit --invalid $kind --pieces 2 --seed 1 | cmp - maps/fillit/invalid/$kind.txt
         done",
    );
}

#[test]
fn a_batch_has_consecutive_seeds_and_replaces_no_file() {
    let desk = Desk::new();
    let batch = "./mapgen fillit --pieces 3 --count 2 --seed 7";
    assert_eq!(desk.run(batch), "fillit-3-7.txt\nfillit-3-8.txt\n");
    let second = desk.run("./mapgen fillit --pieces 3 --seed 8");
    assert_eq!(desk.read("fillit-3-8.txt"), second);
    desk.run(batch);
    desk.write("fillit-3-8.txt", "mine");
    desk.assert_refuses(batch, 1, "fillit-3-8.txt: it exists");
    assert_eq!(desk.read("fillit-3-8.txt"), "mine");
}

#[test]
fn piping_into_head_is_quiet() {
    let script = "(./mapgen filler --size 400x400 --seed 1; echo $? >&2) 2> said | head -1 > /dev/null; cat said";
    assert_eq!(Desk::new().run(script), "0\n");
}
