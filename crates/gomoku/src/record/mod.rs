//! Records of games.

mod pos;
mod psq;
mod sgf;

use crate::{Colour, MoveError, ParseError, ParseErrorKind, Point, Position, Rule};

search_core::named_enum! {
    /// The formats of a record.
    pub enum Format as "format" {
        /// The moves alone, as in `h8i9g7`. Several games are a line each.
        Pos = "pos" | "txt",
        /// Piskvork's and Gomocup's, with the size and the players.
        Psq = "psq",
        /// The Smart Game Format, version 4. It alone holds everything.
        Sgf = "sgf",
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// This colour won, by a five or otherwise.
    Won(Colour),
    /// Neither did.
    Drawn,
}

/// A game, and what is known about it.
///
/// ```
/// use gomoku::{Format, Record};
///
/// let record = Record::parse("(;GM[4]SZ[15]PB[Ludic];B[hh];W[ig])", None, None)?.remove(0);
/// assert_eq!((&*record.black, record.to_text(Format::Pos)?), ("Ludic", "h8i9\n".into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The last position, with the moves to it.
    pub position: Position,
    /// The name of black's player, which may be empty.
    pub black: String,
    /// The name of white's player, which may be empty.
    pub white: String,
    /// How it ended, if it did.
    pub ending: Option<Ending>,
    /// A remark on the game as a whole, which may be empty.
    pub comment: String,
}

/// A game that began with stones on the board cannot be written as moves alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game begins with a set-up, which only SGF can hold")]
#[non_exhaustive]
pub struct WriteError;

impl Record {
    /// The record of a position, with the ending that the board shows.
    pub fn new(position: Position) -> Self {
        let ending =
            position.is_over().then(|| position.winner().map_or(Ending::Drawn, Ending::Won));
        Self {
            position,
            black: String::new(),
            white: String::new(),
            ending,
            comment: String::new(),
        }
    }

    /// The games of a text, at least one, in a format that is told by its content.
    ///
    /// A `size` must agree with the record's own, and a `rule` overrides it. Where neither the call
    /// nor the record says, they are 15 and freestyle. Of an SGF game only the main line is read. A
    /// last move that renju forbids is left out, and makes white the winner.
    ///
    /// # Errors
    /// If the text is malformed, a move is illegal, or there are more than 100,000 games.
    pub fn parse(
        text: &str,
        size: Option<usize>,
        rule: Option<Rule>,
    ) -> Result<Vec<Self>, ParseError> {
        let reader = Reader { text, size, rule };
        if let Some(game) = psq::find(text) {
            Ok(vec![psq::read(&reader, game)?])
        } else if let Some(games) = sgf::find(text) {
            sgf::read(&reader, games)
        } else {
            pos::read(&reader)
        }
    }

    /// The text of a file, which ends with a line end. Texts may be joined into one file, unless
    /// they are `.psq`.
    ///
    /// # Errors
    /// If the game begins with a set-up, and the format is not SGF.
    pub fn to_text(&self, format: Format) -> Result<String, WriteError> {
        let start = self.position.start();
        match format {
            Format::Sgf => Ok(sgf::Sgf(self).to_string()),
            _ if start.stones().next().is_some() || start.to_move() == Colour::White => {
                Err(WriteError)
            }
            Format::Psq => Ok(psq::Psq(self).to_string()),
            Format::Pos => Ok(format!("{}\n", self.position)),
        }
    }
}

/// A text, and what the caller knows about its games. Places are given as slices of the text.
struct Reader<'a> {
    text: &'a str,
    size: Option<usize>,
    rule: Option<Rule>,
}

impl Reader<'_> {
    fn fault(&self, place: &str, kind: ParseErrorKind) -> ParseError {
        ParseError::new(self.text, place.as_ptr().addr() - self.text.as_ptr().addr(), kind)
    }

    fn expected(&self, place: &str, what: &'static str) -> ParseError {
        self.fault(place, ParseErrorKind::Expected(what))
    }

    /// Fails at `place` if `count` games have come before it, and so there is no room for another.
    fn admit(&self, count: usize, place: &str) -> Result<(), ParseError> {
        if count < 100_000 { Ok(()) } else { Err(self.too_large(place, "100,000 games")) }
    }

    fn too_large(&self, place: &str, limit: &'static str) -> ParseError {
        self.fault(place, ParseErrorKind::TooLarge(limit))
    }

    /// The empty board of a record that gives this size and rule.
    fn board(
        &self,
        place: &str,
        size: Option<usize>,
        rule: Option<Rule>,
    ) -> Result<Position, ParseError> {
        if let Some((found, asked)) = size.zip(self.size).filter(|(found, asked)| found != asked) {
            return Err(self.fault(place, ParseErrorKind::OtherSize(found, asked)));
        }
        Position::new(size.or(self.size).unwrap_or(15), self.rule.or(rule).unwrap_or_default())
            .map_err(|error| self.fault(place, ParseErrorKind::Size(error)))
    }

    /// The record of `moves`, each with its place, played from `position`.
    fn replay(
        &self,
        mut position: Position,
        moves: &[(&str, Point)],
    ) -> Result<Record, ParseError> {
        for (number, &(place, point)) in (1..).zip(moves) {
            match position.play_read(point) {
                Err(ParseErrorKind::Illegal(_, foul @ MoveError::Forbidden(..)))
                    if number == moves.len() =>
                {
                    let ending = Some(Ending::Won(Colour::White));
                    return Ok(Record {
                        ending,
                        comment: foul.to_string(),
                        ..Record::new(position)
                    });
                }
                played => played.map_err(|kind| self.fault(place, kind))?,
            }
        }
        Ok(Record::new(position))
    }
}
