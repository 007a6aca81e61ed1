//! A game as one web page, which needs nothing else.

mod json;

use spectator::Frame;

pub(crate) use json::frame_json;

const TEMPLATE: &str = include_str!("page.html");
const STYLES: [&str; 5] = [
    include_str!("layout.css"),
    include_str!("panels.css"),
    include_str!("cards.css"),
    include_str!("timeline.css"),
    include_str!("board.css"),
];
/// Each comes after the modules that it imports.
const MODULES: [&str; 18] = [
    include_str!("dom.js"),
    include_str!("cells.js"),
    include_str!("reel.js"),
    include_str!("ground.js"),
    include_str!("tiles.js"),
    include_str!("board.js"),
    include_str!("readout.js"),
    include_str!("marks.js"),
    include_str!("actors.js"),
    include_str!("cards.js"),
    include_str!("events.js"),
    include_str!("graph.js"),
    include_str!("playback.js"),
    include_str!("address.js"),
    include_str!("controls.js"),
    include_str!("feed.js"),
    include_str!("view.js"),
    include_str!("main.js"),
];

#[derive(Default)]
pub(crate) struct Page {
    /// JSON objects, parted by commas.
    frames: String,
}

/// A page but for its frames, which go in between, parted by commas.
pub(crate) struct Shell {
    before: String,
    after: String,
}

impl Page {
    pub fn add(&mut self, frame: &Frame) {
        if !self.frames.is_empty() {
            self.frames.push_str(",\n");
        }
        self.frames.push_str(&frame_json(frame));
    }

    /// `None` if there is nothing to show.
    pub fn into_html(self) -> Option<String> {
        let shell = Shell::new();
        (!self.frames.is_empty())
            .then(|| [shell.opening(), &self.frames, &shell.closing("")].concat())
    }
}

impl Shell {
    pub fn new() -> Self {
        let page = compact([TEMPLATE])
            .replace("/* the styles */", &compact(STYLES))
            .replace("/* the modules */", &compact(MODULES));
        let (before, after) = page
            .split_once(r#""the frames""#)
            .expect("the template has a place for them");
        Self {
            before: before.to_owned(),
            after: after.to_owned(),
        }
    }

    pub fn opening(&self) -> &str {
        &self.before
    }

    /// A page with a `bookmark` asks its server for the frames that follow it.
    pub fn closing(&self, bookmark: &str) -> String {
        self.after.replacen("the bookmark", bookmark, 1)
    }
}

/// The files as one, which has no need of indents, whole-line comments or imports from itself.
fn compact<const N: usize>(files: [&str; N]) -> String {
    let is_spare = |line: &str| {
        let is_comment = line.starts_with("//") || line.starts_with("/**") && line.ends_with("*/");
        line.is_empty() || is_comment || line.starts_with("import ")
    };
    let (mut text, mut in_block) = (String::new(), false);
    for line in files.iter().flat_map(|file| file.lines()).map(str::trim) {
        in_block |= line == "/**";
        if !in_block && !is_spare(line) {
            text.extend([line, "\n"]);
        }
        in_block &= line != "*/";
    }
    text
}
