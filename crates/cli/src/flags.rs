//! The flags of a program whose syntax an original dictates, which rules out a parser such as clap.

/// One flag. `Id` tells the program's parser which it is.
#[derive(Clone, Copy, Debug)]
pub struct Flag<Id> {
    /// What the parser matches on.
    pub id: Id,
    /// Its spellings, and then its value's name if it has one, as in `-s, --seed N`.
    pub synopsis: &'static str,
    /// What it does, in one line.
    pub help: &'static str,
}

impl<Id> Flag<Id> {
    /// A row for a table of flags.
    pub const fn new(id: Id, synopsis: &'static str, help: &'static str) -> Self {
        Self { id, synopsis, help }
    }

    /// The words that give it, with their hyphens.
    pub fn spellings(&self) -> impl Iterator<Item = &'static str> + use<Id> {
        let words = self.synopsis.split([',', ' ']);
        words.filter(|word| word.starts_with('-'))
    }

    /// The name of its value, if it takes one.
    pub fn value(&self) -> Option<&'static str> {
        let last = self.synopsis.rsplit(' ').next();
        last.filter(|word| !word.starts_with('-'))
    }
}

/// All that a program says of its command line. Its parser, help, manual page and completions come from this.
#[derive(Clone, Copy, Debug)]
pub struct Syntax<Id: 'static> {
    /// The program.
    pub name: &'static str,
    /// Its job, in one line.
    pub about: &'static str,
    /// The flags of the original.
    pub original: &'static [Flag<Id>],
    /// Those that we add.
    pub added: &'static [Flag<Id>],
    /// What the help says below the flags.
    pub notes: &'static str,
}

impl<Id: Copy> Syntax<Id> {
    /// Every flag.
    pub fn flags(&self) -> impl Iterator<Item = &'static Flag<Id>> + use<Id> {
        self.original.iter().chain(self.added)
    }

    /// The flag that has a spelling for which `matches` is true.
    pub fn find(&self, matches: impl Fn(&str) -> bool) -> Option<Id> {
        let flag = self.flags().find(|flag| flag.spellings().any(&matches));
        flag.map(|flag| flag.id)
    }

    /// The help for the added flags, and the notes.
    pub fn help(&self) -> String {
        let widest = self.added.iter().map(|flag| flag.synopsis.len()).max();
        let width = widest.unwrap_or(0);
        let line =
            |Flag { synopsis, help, .. }: &Flag<Id>| format!("  {synopsis:width$}  {help}\n");
        String::from_iter(self.added.iter().map(line)) + "\n" + self.notes
    }
}
