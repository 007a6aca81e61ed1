//! A game as a web page: one that needs nothing else, or a small one beside a shared [`Viewer`].

mod json;

use crate::Frame;

pub use json::frame_json;

const TEMPLATE: &str = include_str!("page.html");
const STYLES: [&str; 5] = [
    include_str!("layout.css"),
    include_str!("panels.css"),
    include_str!("cards.css"),
    include_str!("timeline.css"),
    include_str!("board.css"),
];
/// Each comes after the modules that it imports.
const MODULES: [&str; 20] = [
    include_str!("dom.js"),
    include_str!("cells.js"),
    include_str!("reel.js"),
    include_str!("ground.js"),
    include_str!("tiles.js"),
    include_str!("board.js"),
    include_str!("readout.js"),
    include_str!("marks.js"),
    include_str!("actors.js"),
    include_str!("asides.js"),
    include_str!("sound.js"),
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

/// The styles and the script that every page has.
pub struct Viewer {
    /// CSS.
    pub styles: String,
    /// JavaScript. It is no module, since a page that was opened as a file may not load one.
    pub script: String,
}

/// A page but for its frames, which go in between, parted by commas.
pub struct Shell {
    before: String,
    after: String,
}

/// A game's frames, as JSON objects parted by commas.
#[derive(Default)]
pub struct Page(String);

impl Default for Viewer {
    fn default() -> Self {
        let script = compact(MODULES).replace("\nexport ", "\n");
        let script = script.strip_prefix("export ").unwrap_or(&script);
        Self {
            styles: compact(STYLES),
            script: format!("(() => {{\n\"use strict\";\n{script}}})();\n"),
        }
    }
}

impl Shell {
    /// For a page that has the viewer in it.
    pub fn whole() -> Self {
        let Viewer { styles, script } = Viewer::default();
        Self::new(
            "'unsafe-inline'",
            &format!("<style>\n{styles}</style>"),
            &format!("<script>\n{script}</script>"),
            "",
        )
    }

    /// For a page beside the files `STEM.css` and `STEM.js`, which hold a [`Viewer`], one folder down in a site.
    pub fn beside(stem: &str) -> Self {
        let styles = format!(r#"<link rel="stylesheet" href="{stem}.css" />"#);
        Self::new(
            "'unsafe-inline' 'self' file:",
            &styles,
            &format!(r#"<script src="{stem}.js"></script>"#),
            r#"<a id="up" href="../index.html" aria-label="Back to the standings">‹</a>"#,
        )
    }

    /// What comes before the frames.
    pub fn opening(&self) -> &str {
        &self.before
    }

    /// What comes after them. A page with a `bookmark` asks its server for the frames that follow it.
    pub fn closing(&self, bookmark: &str) -> String {
        self.after.replacen("the bookmark", bookmark, 1)
    }

    fn new(sources: &str, styles: &str, script: &str, way_back: &str) -> Self {
        let page = compact([TEMPLATE]).replace("'the-sources'", sources);
        let (before, after) = page
            .split_once(r#""the frames""#)
            .expect("the template has a place for them");
        Self {
            before: before
                .replace("<!-- the styles -->", styles)
                .replace("<!-- the way back -->", way_back),
            after: after.replace("<!-- the script -->", script),
        }
    }
}

impl Page {
    /// Appends a frame.
    pub fn add(&mut self, frame: &Frame) {
        self.append(&frame_json(frame));
    }

    /// Appends a frame in as few bytes as may be, for a page that is one of thousands.
    pub fn add_tersely(&mut self, frame: &Frame) {
        self.append(&json::terse_json(frame));
    }

    fn append(&mut self, json: &str) {
        if !self.0.is_empty() {
            self.0.push_str(",\n");
        }
        self.0.push_str(json);
    }

    /// `None` if there is nothing to show.
    pub fn into_html(self, shell: &Shell) -> Option<String> {
        (!self.0.is_empty()).then(|| [shell.opening(), &self.0, &shell.closing("")].concat())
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
