//! The stored forms of rules and games, which carry a version and are checked as they are read.

use search_core::__private::Version;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Board, Cell, Move, NewCapital, Player, Record, Rules, RulesError, Stuck, Turn};

/// As 1 or 2.
impl Serialize for Player {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u8(self.number())
    }
}

impl<'de> Deserialize<'de> for Player {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let number = u8::deserialize(from)?;
        Self::from_number(number)
            .ok_or_else(|| D::Error::custom(format!("the player is 1 or 2, not {number}")))
    }
}

/// As the pair of its column and row.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (self.column(), self.row()).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (column, row) = Deserialize::deserialize(from)?;
        Self::new(column, row)
            .ok_or_else(|| D::Error::custom(crate::ParseErrorKind::NoSuchCell(column, row)))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
struct StoredRules {
    version: Version<1>,
    #[serde(default = "min_length")]
    min_length: usize,
    #[serde(default = "repeats")]
    repeats: bool,
    #[serde(default)]
    new_capital: NewCapital,
    #[serde(default)]
    stuck: Stuck,
    #[serde(default = "max_moves")]
    max_moves: usize,
    /// Empty if the dictionary decides.
    #[serde(default)]
    letters: Vec<(char, u32)>,
}

fn min_length() -> usize {
    Rules::new().min_length()
}

fn repeats() -> bool {
    Rules::new().repeats()
}

fn max_moves() -> usize {
    Rules::new().max_moves()
}

impl StoredRules {
    fn check(self) -> Result<Rules, RulesError> {
        let rules = Rules::new()
            .with_min_length(self.min_length)?
            .with_repeats(self.repeats)
            .with_new_capital(self.new_capital)
            .with_stuck(self.stuck)
            .with_max_moves(self.max_moves)?;
        if self.letters.is_empty() { Ok(rules) } else { rules.with_letters(self.letters) }
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let stored = StoredRules {
            version: Version,
            min_length: self.min_length(),
            repeats: self.repeats(),
            new_capital: self.new_capital(),
            stuck: self.stuck(),
            max_moves: self.max_moves(),
            letters: self.letters().unwrap_or_default().to_vec(),
        };
        stored.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        StoredRules::deserialize(from)?.check().map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Turn", deny_unknown_fields)]
struct StoredTurn {
    board: Board,
    player: Player,
    /// Empty for a pass, as are the cells.
    word: String,
    cells: Vec<Cell>,
}

impl Serialize for Turn {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (word, cells) =
            self.played().map(|mv| (mv.word().into(), mv.cells().into())).unwrap_or_default();
        StoredTurn { board: self.board.clone(), player: self.player, word, cells }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Turn {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let StoredTurn { board, player, word, cells } = StoredTurn::deserialize(from)?;
        let is_move = !(word.is_empty() && cells.is_empty());
        let played = is_move.then(|| Move::spelling(&board, player, &word, &cells));
        Ok(Self { played: played.transpose().map_err(D::Error::custom)?, board, player })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
struct StoredGame {
    version: Version<1>,
    board: Board,
    player: Player,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    rules: Rules,
    #[serde(default)]
    history: Vec<Turn>,
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { board, player, rules, seed, history } = self.clone();
        StoredGame { version: Version, board, player, seed, rules, history }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let StoredGame { board, player, seed, rules, history, .. } = StoredGame::deserialize(from)?;
        Ok(Self { board, player, rules, seed, history })
    }
}
