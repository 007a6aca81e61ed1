//! A graph in one line of text.

use spectator::{Frame, Who};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// A player's chance to win from the first frame to the last, in `width` bars.
pub(crate) fn chance_line(frames: &[Frame], who: Who, width: usize) -> String {
    let bar = |column: usize| {
        let frame = &frames[column * (frames.len() - 1) / (width - 1).max(1)];
        let height = |chance: &f32| (chance * BARS.len() as f32) as usize;
        let chance = frame.moment.chances.get(who);
        chance.map_or(' ', |chance| BARS[height(chance).min(BARS.len() - 1)])
    };
    (0..width).map(bar).collect()
}
