//! What to call things.

/// Names and sayings are cut to this many characters.
const LONGEST_TEXT: usize = 80;

/// The user's choice of words.
#[derive(Clone, Debug, Default)]
pub struct Wording {
    /// The players' names by seat, in place of those in the input.
    pub names: Vec<String>,
    /// In place of the map's name.
    pub title: Option<String>,
    /// Who will read the cards and captions.
    pub audience: Audience,
}

/// Who reads the cards and captions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    /// People, who get the fullest account.
    #[default]
    People,
    /// Scripts, which rely on the exact words. They know a Bomb player by its id in the round.
    Scripts,
}

impl Wording {
    pub(super) fn name(&self, seat: usize) -> Option<String> {
        self.names.get(seat).map(shortened)
    }

    pub(super) fn title(&self) -> Option<String> {
        self.title.as_ref().map(shortened)
    }
}

/// Someone else's text, made inert and short. A path keeps its end, which tells the most.
pub(super) fn shortened(text: impl AsRef<[u8]>) -> String {
    let text = plain_text::inert(text);
    let length = text.chars().count();
    if length <= LONGEST_TEXT {
        return text;
    }
    let kept = LONGEST_TEXT / 2 - 1;
    let (start, end) = (text.chars().take(kept), text.chars().skip(length - kept));
    start.chain(['…']).chain(end).collect()
}
