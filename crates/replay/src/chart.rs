//! A graph in one line of text.

use spectator::{Frame, Who};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// Stands where the game was decided, if the rest is squeezed.
pub(crate) const BEND: char = '┆';
/// The part that was undecided gets at least this many fifths of the width.
const FIFTHS: usize = 4;

/// The frame from which a graph is squeezed, if it is.
pub(crate) fn bend(frames: &[Frame]) -> Option<usize> {
    let decided = frames.partition_point(|frame| !frame.moment.is_decided);
    (decided > 0 && 5 * decided < FIFTHS * frames.len()).then_some(decided)
}

/// A player's chance to win from the first frame to the last, in `width` characters.
pub(crate) fn chance_line(frames: &[Frame], who: Who, width: usize) -> String {
    let Some(bend) = bend(frames).filter(|_| width > 0) else {
        return bars(frames, who, width);
    };
    let wide = width * FIFTHS / 5;
    let (before, after) = (
        bars(&frames[..bend], who, wide),
        bars(&frames[bend..], who, width - wide - 1),
    );
    format!("{before}{BEND}{after}")
}

fn bars(frames: &[Frame], who: Who, width: usize) -> String {
    let bar = |column: usize| {
        let frame = &frames[column * (frames.len() - 1) / (width - 1).max(1)];
        let height = |chance: &f32| (chance * BARS.len() as f32) as usize;
        let chance = frame.moment.chances.get(who);
        chance.map_or(' ', |chance| BARS[height(chance).min(BARS.len() - 1)])
    };
    (0..width).map(bar).collect()
}
