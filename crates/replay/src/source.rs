//! The input, unpacked and recognised.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use spectator::Frame;
use spectator::games::{Format, Origin, Wording};

use crate::error::Error;

type Bytes = Box<dyn Read + Send>;

/// A game that has yet to be read.
pub(crate) struct Source {
    pub game: Format,
    pub file: PathBuf,
    text: Box<dyn BufRead + Send>,
}

impl Source {
    pub fn open(file: &Path) -> Result<Self, Error> {
        Self::new(file, cli::open_input(file)?)
    }

    /// `bytes` are the content of `file`, which is only named in errors.
    pub fn new(file: &Path, bytes: Bytes) -> Result<Self, Error> {
        let mut text = as_text(bytes).map_err(|error| Error::input(file, error))?;
        let game = Format::recognise(&mut text).map_err(|fault| Error::input(file, fault))?;
        let file = file.to_owned();
        Ok(Self { game, file, text })
    }

    /// Shows the text to `witness` as it is read.
    pub fn tapped(self, witness: impl FnMut(&[u8]) + Send + 'static) -> Self {
        let text = buffered(Tap(self.text, witness));
        Self { text, ..self }
    }

    /// Hands over each frame as soon as it is known, even of a game that then breaks off.
    pub fn read_frames(self, wording: &Wording, take: impl FnMut(Frame)) -> Result<(), Error> {
        self.read_with_origin(wording, &mut Origin::default(), take)
    }

    /// The same, and it notes how the game was started.
    pub fn read_with_origin(
        self,
        wording: &Wording,
        origin: &mut Origin,
        take: impl FnMut(Frame),
    ) -> Result<(), Error> {
        let read = self.game.read_with_origin(self.text, wording, origin, take);
        read.map_err(|fault| Error::input(&self.file, fault))
    }

    pub fn sent(self, turn: usize, player: Option<usize>) -> Result<Vec<u8>, Error> {
        let sent = self.game.sent(self.text, turn, player);
        sent.map_err(|fault| Error::input(&self.file, fault))
    }
}

fn as_text(bytes: Bytes) -> io::Result<Box<dyn BufRead + Send>> {
    let bytes = plain_text::unpacked(bytes)?;
    // The first few bytes come in reads of their own, and may all be blank.
    let (mut text, mut start) = (plain_text::as_utf8(bytes), Vec::new());
    text.by_ref().take(16).read_to_end(&mut start)?;
    Ok(buffered(Cursor::new(start).chain(text)))
}

fn buffered(input: impl Read + Send + 'static) -> Box<dyn BufRead + Send> {
    Box::new(BufReader::with_capacity(64 << 10, input))
}

struct Tap<R, F>(R, F);

impl<R: Read, F: FnMut(&[u8])> Read for Tap<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        (self.1)(&buffer[..count]);
        Ok(count)
    }
}
