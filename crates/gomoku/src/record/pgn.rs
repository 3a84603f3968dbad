//! Portable Game Notation, as playok.com writes it: tags such as `[Black "name"]`, numbered moves, and
//! the result.
//!
//! The tags and the result go by the two seats, which take turns. In the opening a turn may be the
//! choice of a colour, `black` or `white`, or be skipped, `--`. The stones alternate all the same.

use search_core::notation::tokens;

use super::{Ending, Reader, Record, WarningKind};
use crate::notation::move_number;
use crate::{Colour, ParseError, Rule};

/// Playok.com's number for Gomoku, which it plays to exactly five.
const PLAYOK_GOMOKU: &str = "61";
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];
/// Lines of text may stand above the first tag.
const MAX_TITLE: usize = 50;

/// The text from the first tag on. Without tags, it must have a result or a skipped turn.
pub(super) fn find(text: &str) -> Option<&str> {
    let first = lines(text).take(MAX_TITLE).find(|line| tag(line).is_some());
    let first = first.map(|line| &text[line.as_ptr().addr() - text.as_ptr().addr()..]);
    first.or_else(|| {
        let start = tokens(text).next().filter(|token| token.text.starts_with("1."))?;
        let mut words = tokens(text).take(2000).map(|token| token.text);
        words.any(|word| word == "--" || RESULTS.contains(&word)).then(|| &text[start.offset..])
    })
}

/// A game ends where a tag follows moves.
pub(super) fn games<'a>(reader: &Reader<'a>, text: &'a str) -> Result<Vec<&'a str>, ParseError> {
    let (mut games, mut start, mut has_moves) = (Vec::new(), reader.offset(text), false);
    for line in lines(text) {
        let is_tag = tag(line).is_some();
        if is_tag && has_moves {
            games.push(&reader.text[start..reader.offset(line)]);
            reader.admit(games.len(), line)?;
            start = reader.offset(line);
        }
        has_moves = !is_tag;
    }
    games.push(&reader.text[start..]);
    Ok(games)
}

pub(super) fn read<'a>(reader: &mut Reader<'a>, game: &'a str) -> Result<Record, ParseError> {
    let get = |wanted: &str| {
        lines(game)
            .map_while(tag)
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
            .map(|tag| tag.1)
    };
    let (kind, size) =
        get("GameType").map(|kind| kind.split_once(',').unwrap_or((kind, "15"))).unzip();
    if let Some(kind) = kind.filter(|&kind| kind != PLAYOK_GOMOKU) {
        return Err(reader.expected(kind, "a game of five in a row, GameType 61"));
    }
    let size = size.or(get("Size")).map(|size| {
        let lines = size.split(',').next().and_then(|lines| lines.trim().parse().ok());
        lines.ok_or_else(|| reader.expected(size, "the size of the board"))
    });
    let size = size.transpose()?;
    let rule = reader.rule_named(get("Rule"))?.or(kind.map(|_| Rule::Standard));
    let empty = reader.board(game, size, rule)?;

    let (mut turns, mut result, mut stoneless) = (Vec::new(), None, 0_usize);
    let mut swap = None;
    let moves = lines(game).find(|line| tag(line).is_none()).map(|line| reader.offset(line));
    let moves = moves.map_or("", |start| &game[start - reader.offset(game)..]);
    for word in words(reader, moves)? {
        let word = move_number(word).map_or(word, |(_, rest)| rest);
        if result.is_some() {
            return Err(reader.expected(word, "the tags of another game after a result"));
        } else if RESULTS.contains(&word) {
            result = Some(word);
        } else if word == "--" || (word.len() > 1 && word.parse::<Colour>().is_ok()) {
            stoneless += 1;
        } else if !word.is_empty() {
            reader.add_turns(word, &mut turns)?;
            swap = (!stoneless.is_multiple_of(2)).then(|| swap.unwrap_or(word));
        }
    }
    let result = get("Result").filter(|&result| result != "*").or(result);
    let mut stated = result.and_then(|result| reader.result(result));
    let mut names = ["Black", "White"].map(|name| get(name).unwrap_or_default());
    if let Some(place) = swap {
        reader.warn(place, WarningKind::Swap);
        names.reverse();
        if let Some((_, Ending::Won(colour))) = &mut stated {
            *colour = colour.opponent();
        }
    }
    let [black, white] = names.map(|name| name.replace("\\\"", "\"").replace("\\\\", "\\"));
    Ok(Record { black, white, ..reader.replay(empty, &turns, stated)? })
}

/// The words outside `{comments}`.
fn words<'a>(reader: &Reader<'a>, mut moves: &'a str) -> Result<Vec<&'a str>, ParseError> {
    let mut words = Vec::new();
    loop {
        let (before, comment) = moves.split_at(moves.find('{').unwrap_or(moves.len()));
        for word in tokens(before) {
            if words.len() == 30_000 {
                return Err(reader.too_large(word.text, "10,000 moves in a game"));
            }
            words.push(word.text);
        }
        if comment.is_empty() {
            return Ok(words);
        }
        let end = comment.split_once('}');
        (_, moves) = end.ok_or_else(|| reader.expected(comment, "a `}` to close this comment"))?;
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '\r']).map(|line| line.trim_start_matches('\u{feff}').trim());
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The name and the value of a line such as `[Black "name"]`.
fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix('[')?.strip_suffix(']')?.split_once('"')?;
    Some((name.trim(), value.trim_end().strip_suffix('"')?))
}
