//! What the readers of all formats share.

use search_core::notation::excerpt;

use super::{Ending, Record, WarningKind, terms};
use crate::{Colour, MoveError, ParseError, ParseErrorKind, Point, Position, Rule};

/// A point, or `None` for a pass, after the text that gives it.
pub(super) type Turn<'a> = (&'a str, Option<Point>);

/// A text, and what the caller knows about its games. Places are given as slices of the text.
#[derive(Clone, Debug)]
pub(super) struct Reader<'a> {
    pub(super) text: &'a str,
    pub(super) size: Option<usize>,
    pub(super) rule: Option<Rule>,
    /// The first of each kind.
    pub(super) warnings: Vec<(&'a str, WarningKind)>,
}

impl<'a> Reader<'a> {
    pub(super) fn offset(&self, place: &str) -> usize {
        place.as_ptr().addr() - self.text.as_ptr().addr()
    }

    pub(super) fn fault(&self, place: &str, kind: ParseErrorKind) -> ParseError {
        ParseError::new(self.text, self.offset(place), kind)
    }

    pub(super) fn expected(&self, place: &str, what: &'static str) -> ParseError {
        self.fault(place, ParseErrorKind::Expected(what))
    }

    pub(super) fn warn(&mut self, place: &'a str, kind: WarningKind) {
        let variant = std::mem::discriminant;
        if self.warnings.iter().all(|(_, earlier)| variant(earlier) != variant(&kind)) {
            self.warnings.push((place, kind));
        }
    }

    /// Fails at `place` if `count` games have come before it, and so there is no room for another.
    pub(super) fn admit(&self, count: usize, place: &str) -> Result<(), ParseError> {
        if count < 100_000 { Ok(()) } else { Err(self.too_large(place, "100,000 games")) }
    }

    pub(super) fn too_large(&self, place: &str, limit: &'static str) -> ParseError {
        self.fault(place, ParseErrorKind::TooLarge(limit))
    }

    /// The rule that a record names, unless the caller has given one.
    pub(super) fn rule_named(&mut self, name: Option<&'a str>) -> Result<Option<Rule>, ParseError> {
        let Some(name) = name.filter(|name| self.rule.is_none() && !name.is_empty()) else {
            return Ok(None);
        };
        if let Some(rule) = terms::rule(name) {
            Ok(Some(rule))
        } else if terms::is_plain_gomoku(name) {
            self.warn(name, WarningKind::GuessedRule(excerpt(name), Rule::Standard));
            Ok(Some(Rule::Standard))
        } else {
            Err(self.fault(name, ParseErrorKind::UnknownRule(excerpt(name))))
        }
    }

    /// The ending that a record states, after its place.
    pub(super) fn result(&mut self, result: &'a str) -> Option<(&'a str, Ending)> {
        let ending = terms::ending(result);
        if ending.is_none() && !terms::is_no_result(result) {
            self.warn(result, WarningKind::UnknownResult(excerpt(result)));
        }
        Some((result, ending?))
    }

    /// The empty board of a record that gives this size and rule.
    pub(super) fn board(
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

    /// Adds the turns of a word such as `h8`, `h8i9` or `pass`.
    pub(super) fn add_turns(
        &self,
        word: &'a str,
        turns: &mut Vec<Turn<'a>>,
    ) -> Result<(), ParseError> {
        if turns.len() + word.len() > 10_000 {
            return Err(self.too_large(word, "10,000 moves in a game"));
        } else if word == "--" || word.eq_ignore_ascii_case("pass") {
            turns.push((word, None));
            return Ok(());
        }
        let points = Point::parse_list(word)
            .map_err(|_| self.fault(word, ParseErrorKind::NotAPoint(excerpt(word))))?;
        turns.extend(points.into_iter().map(|point| (word, Some(point))));
        Ok(())
    }

    /// The record of `turns`, played from `position`. What the board shows goes before the ending
    /// that is `stated`.
    pub(super) fn replay(
        &mut self,
        mut position: Position,
        turns: &[Turn<'a>],
        stated: Option<(&'a str, Ending)>,
    ) -> Result<Record, ParseError> {
        let (mut through_last_pass, mut foul) = (Vec::new(), None);
        let played =
            turns.iter().rposition(|(_, point)| point.is_some()).map_or(0, |last| last + 1);
        for (number, &(place, point)) in (1..).zip(turns) {
            let Some(point) = point else {
                // The last passes matter only if they change whose turn it is in an open game.
                let is_closed = stated.is_some() || foul.is_some() || position.is_over();
                if number > played && (is_closed || (turns.len() - played).is_multiple_of(2)) {
                    self.warn(place, WarningKind::FinalPass);
                } else {
                    self.warn(place, WarningKind::Pass);
                    through_last_pass.extend(position.moves().iter().map(|&point| Some(point)));
                    through_last_pass.push(None);
                    let next = position.to_move().opponent();
                    position = position.begun_by(next);
                }
                continue;
            };
            match position.play(point) {
                Err(error @ MoveError::Forbidden(..)) if number == played => {
                    self.warn(place, WarningKind::Foul(error));
                    foul = Some(error);
                }
                Err(error) => return Err(self.fault(place, ParseErrorKind::Illegal(number, error))),
                Ok(()) => {}
            }
        }
        let mut record = Record { through_last_pass, ..Record::new(position) };
        if let Some(foul) = foul {
            (record.ending, record.comment) = (Some(Ending::Won(Colour::White)), foul.to_string());
        }
        if let Some((place, stated)) = stated
            && *record.ending.get_or_insert(stated) != stated
        {
            self.warn(place, WarningKind::OtherResult(excerpt(place)));
        }
        Ok(record)
    }
}
