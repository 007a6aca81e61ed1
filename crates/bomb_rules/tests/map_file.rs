//! Map files: what loads, and what each refusal says.

use bomb_rules::{Map, Tile};
use grid_core::Size;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PLAIN: &str = "120\n2x3\np#_\n+.p\n";

#[test]
fn ordinary_spellings_give_the_same_map() {
    let spellings = [
        "120\n3x2\np#_\n+.p",
        "\u{feff}120\r\n2X3\r\np#_\r\n+.p\r\n",
        "\n120 \n\n2 x 3\t\n  p#_  \n\n  +.p\n\n",
        "120   ticks\n3x2   the size\np#_\n+.p\n\n+   wall\np   spawn\n",
        "+120\n2x3\np#_ the top\n+.p#bottom\nDrawn by me.\n+++\n",
        "120\n2x3\np#_;1\n+.p;2\n......\n",
    ];
    for text in spellings {
        assert_eq!(
            Map::parse(text.as_bytes()).unwrap().to_string(),
            PLAIN,
            "{text:?}"
        );
    }
}

#[test]
fn a_remark_may_be_in_another_encoding() {
    let map = Map::parse(b"120\n2x3\np#_\n+.p\nBj\xf8rn").unwrap();
    assert_eq!(map.to_string(), PLAIN);
}

#[test]
fn a_negative_limit_is_kept() {
    let map = Map::parse(b"-8\n1x1\np\n").unwrap();
    assert_eq!((map.tick_limit(), &*map.to_string()), (0, "-8\n1x1\np\n"));
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let cases: [(&[u8], &str); 15] = [
        (b"", "line 1: expected the number of ticks"),
        (b"--5\n1x1\np", "line 1: expected the number of ticks"),
        (b"1 000\n1x1\np", "line 1: expected the number of ticks"),
        (
            b"99999999999\n1x1\np",
            "line 1: expected the number of ticks",
        ),
        (b"5\n", "line 2: expected the size"),
        (b"5\n1x1x1\np", "line 2: expected the size"),
        (b"5\n257x1\np", "line 2: each side must be from 1 to 256"),
        (b"5\n1x2\n\xff.", "line 3: the text is not UTF-8"),
        (b"5\n1x2\npq", "line 3: 'q' in column 2"),
        (
            b"5\n1x2\np..",
            "line 3: the row has 3 cells, which is neither",
        ),
        (
            b"5\n2x2\np.\n\n.",
            "line 5: the row has 1 cells, but the first has 2",
        ),
        (b"5\n2x2\np.\n", "line 4: the map ends after 1 rows"),
        (b"5\n2x2\np.\n... x", "line 4: the row has 3 cells"),
        (b"5\n1x2\np.\n..", "line 4: the size asks for 1 rows"),
        (
            b"5\n1x2\n..",
            "line 3: the rows that start here have no spawn",
        ),
    ];
    for (bytes, start) in cases {
        let message = Map::parse(bytes).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

fn any_map() -> impl Strategy<Value = Map> {
    (any::<u32>(), 1..9_usize, 1..9_usize, "p[+#._p]{63}").prop_map(|(limit, rows, cols, tiles)| {
        let mut tiles = tiles.chars().filter_map(Tile::from_symbol);
        Map::from_fn(limit, Size::new(rows, cols), |_| tiles.next().unwrap())
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_written_map_reads_back(map in any_map()) {
        prop_assert_eq!(Map::parse(map.to_string().as_bytes()), Ok(map));
    }

    #[test]
    fn a_damaged_file_is_a_map_or_names_one_of_its_lines(
        map in any_map(),
        at: prop::sample::Index,
        junk in prop::collection::vec(any::<u8>(), 1..4),
    ) {
        let mut bytes = map.to_string().into_bytes();
        let at = at.index(bytes.len());
        bytes.splice(at..=at, junk);
        let lines = bytes.split(|byte| b"\r\n".contains(byte)).count();
        match Map::parse(&bytes) {
            Ok(read) => prop_assert_eq!(read.size().area(), map.size().area()),
            Err(error) => prop_assert!((1..=lines + 1).contains(&error.line)),
        }
    }
}
