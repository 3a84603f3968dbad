//! The games of a text, in any format that is read.

use search_core::notation;

use super::{Reader, Record, link, pgn, pos, psq, rif, sav, sgf};
use crate::{MoveError, ParseError, Rule};

/// Something that was left out or guessed in reading a game, and where.
pub type Warning = notation::ParseError<WarningKind>;

/// What may be left out or guessed in reading a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WarningKind {
    /// The name of the rule could mean several, and this one was taken.
    #[error("`{0}` does not say whether six in a row win, and is read as the rule {1}")]
    GuessedRule(String, Rule),
    /// This result is not understood.
    #[error("the result `{0}` names no colour and no draw, and is left out")]
    UnknownResult(String),
    /// This result is not the one that the moves lead to.
    #[error("the result `{0}` is left out, since the board shows another")]
    OtherResult(String),
    /// An SGF property of this name is not known, and holds points.
    #[error("the property {0} is not known, and its points are left out")]
    UnknownProperty(String),
    /// An SGF game has more than its main line.
    #[error("variations are left out, and only the main line is read")]
    Variations,
    /// A player passes. See [`Record::moves`].
    #[error("a player passes, so the stones up to the last pass count as set up")]
    Pass,
    /// The game ends with passes.
    #[error("the passes at the end are left out")]
    FinalPass,
    /// The last move is one that renju forbids.
    #[error("the last move is left out, and white wins: {0}")]
    Foul(MoveError),
    /// The players exchanged their colours in the opening.
    #[error("the players swap colours, so the tag Black is taken to name white's player")]
    Swap,
}

/// The games of a text. Each is replayed only when it is asked for, so a database opens quickly, and
/// a faulty game does not keep the others from being read.
///
/// The format is told by the content: SGF, Piskvork's `.psq`, renju.net's `.rif`, Yixin's `.sav`, PGN
/// as playok.com writes it, links that end in moves, or the moves alone.
///
/// ```
/// use gomoku::Collection;
///
/// let games = Collection::new("(;B[hh])(;RU[Gomoku];B[hh];W[ig])", None, None)?;
/// let (record, warnings) = games.game(1).unwrap()?;
/// assert_eq!((games.count(), record.position.to_string(), warnings.len()), (2, "h8i9".into(), 1));
/// # Ok::<(), gomoku::ParseError>(())
/// ```
#[derive(Debug)]
pub struct Collection<'a> {
    reader: Reader<'a>,
    source: Source<'a>,
    games: Vec<&'a str>,
}

#[derive(Debug)]
enum Source<'a> {
    Link,
    Pgn,
    Pos,
    Psq,
    Rif(rif::Tables<'a>),
    Sav,
    Sgf,
}

impl<'a> Collection<'a> {
    /// Finds the games, of which there is at least one.
    ///
    /// A `size` must agree with a record's own, and a `rule` overrides it. Where neither the call nor
    /// the record says, they are 15 and freestyle.
    ///
    /// # Errors
    /// If the text is so malformed that its games cannot be told apart, or has more than 100,000. A
    /// Renju.net database may have a million.
    pub fn new(text: &'a str, size: Option<usize>, rule: Option<Rule>) -> Result<Self, ParseError> {
        let reader = Reader { text, size, rule, warnings: Vec::new() };
        let sgf = sgf::find(text);
        // The comments of one format may hold anything, so the one that begins first counts.
        let before_sgf = &text[..sgf.map_or(text.len(), |games| reader.offset(games))];
        let (source, games) = if let Some(game) = psq::find(text) {
            (Source::Psq, vec![game])
        } else if rif::is_database(before_sgf) {
            let (tables, games) = rif::index(&reader)?;
            (Source::Rif(tables), games)
        } else if let Some(games) = sgf {
            (Source::Sgf, sgf::games(&reader, games)?)
        } else if let Some(games) = pgn::find(text) {
            (Source::Pgn, pgn::games(&reader, games)?)
        } else if let Some(game) = sav::find(text) {
            (Source::Sav, vec![game])
        } else if let Some(links) = link::games(&reader)? {
            (Source::Link, links)
        } else {
            (Source::Pos, pos::games(&reader)?)
        };
        Ok(Self { reader, source, games })
    }

    /// The label of the encoding that a file names for itself near its start: SGF's `CA[gb2312]`, or
    /// that of an XML declaration.
    pub fn declared_encoding(file: &[u8]) -> Option<String> {
        let head = String::from_utf8_lossy(&file[..file.len().min(1 << 16)]);
        rif::encoding(&head).or_else(|| sgf::encoding(&head)).map(String::from)
    }

    /// How many games there are.
    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// The game with this index from 0, if there is one, and the first warning of each kind. It is
    /// an error if the game is malformed or a move is illegal.
    pub fn game(&self, index: usize) -> Option<Result<(Record, Vec<Warning>), ParseError>> {
        let mut reader = self.reader.clone();
        let record = self.read(&mut reader, self.games.get(index)?);
        let located = |(place, kind)| Warning::new(reader.text, self.reader.offset(place), kind);
        Some(record.map(|record| (record, reader.warnings.into_iter().map(located).collect())))
    }

    pub(super) fn records(&self) -> Result<Vec<Record>, ParseError> {
        self.games.iter().map(|game| self.read(&mut self.reader.clone(), game)).collect()
    }

    fn read(&self, reader: &mut Reader<'a>, game: &'a str) -> Result<Record, ParseError> {
        match &self.source {
            Source::Link => link::read(reader, game),
            Source::Pgn => pgn::read(reader, game),
            Source::Pos => pos::read(reader, game),
            Source::Psq => psq::read(reader, game),
            Source::Rif(tables) => rif::read(reader, tables, game),
            Source::Sav => sav::read(reader, game),
            Source::Sgf => sgf::read(reader, game),
        }
    }
}
