//! Capitals.

use anyhow::{Context, Result, ensure};
use capitals::{
    Algorithm, Board, Dictionary, Generator, Letters, Move, Player, Solver, WordAlgorithm,
    WordFinder,
};
use search_core::{Limits, Trace};
use serde::{Deserialize, Serialize};

use crate::task::{Measures, Merit, Run, Task, measures};

/// Every word in some letters.
#[derive(Debug)]
pub struct Words<'d> {
    dictionary: &'d Dictionary,
    /// The settings, but for the algorithm.
    pub finder: WordFinder<'d>,
}

impl<'d> Words<'d> {
    /// With the default settings.
    pub fn new(dictionary: &'d Dictionary) -> Self {
        Self { dictionary, finder: WordFinder::new(dictionary) }
    }
}

/// An entry of a dataset of letters.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LettersEntry {
    name: String,
    letters: Letters,
}

impl Task for Words<'_> {
    const GAME: &'static str = "capitals";
    const QUESTION: &'static str = "words";
    const ALGORITHMS: &'static [WordAlgorithm] = WordAlgorithm::ALL;
    const EXACT: &'static [&'static str] = &["words", "longest"];

    type Algorithm = WordAlgorithm;
    type Instance = Letters;
    type Entry = LettersEntry;
    type Answer = Vec<String>;

    fn read(entry: LettersEntry) -> Result<Vec<(String, Letters)>> {
        Ok(vec![(entry.name, entry.letters)])
    }

    fn run(
        &self,
        letters: &Letters,
        algorithm: WordAlgorithm,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Run<Vec<String>>> {
        Ok(Run::new(
            self.finder.with_algorithm(algorithm).find_traced(letters, limits, trace),
            Option::unwrap_or_default,
        ))
    }

    fn check(&self, letters: &Letters, words: &Vec<String>) -> Result<()> {
        Ok(words
            .iter()
            .try_for_each(|word| capitals::check_word(letters, self.dictionary, word))?)
    }

    fn fields(&self, _: &Letters, words: &Vec<String>) -> impl Serialize {
        measures! { "words": words }
    }

    fn measures(&self, _: &Letters, words: &Vec<String>) -> Measures {
        measures! { "words": words.len(), "longest": words.first() }
    }
}

/// The best moves of a board.
#[derive(Debug)]
pub struct Best<'d> {
    dictionary: &'d Dictionary,
    /// The settings, but for the algorithm.
    pub solver: Solver<'d>,
    /// Deals the fresh letters of the board after a move. Every move gets the same ones.
    fresh: Generator,
}

impl<'d> Best<'d> {
    /// With the default settings, and fresh letters from `seed`.
    pub fn new(dictionary: &'d Dictionary, seed: u64) -> Self {
        Self {
            dictionary,
            solver: Solver::new(dictionary),
            fresh: Generator::new(dictionary, seed),
        }
    }

    fn after(&self, Turn { board, player }: &Turn, mv: &Move) -> Board {
        let mut fresh = self.fresh.clone();
        board.play(*player, mv, |_| fresh.letter())
    }
}

/// A board, and who is to move.
#[derive(Debug)]
pub struct Turn {
    /// The board.
    pub board: Board,
    /// The mover.
    pub player: Player,
}

/// An entry of a dataset of boards.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoardEntry {
    name: String,
    board: Board,
    player: u8,
}

/// The player with the number 1 or 2.
pub fn player(number: u8) -> Result<Player> {
    Player::from_number(number).with_context(|| format!("the player is 1 or 2, not {number}"))
}

#[derive(Serialize)]
struct MoveFields<'a> {
    word: &'a str,
    cells: Vec<[usize; 2]>,
    gained: usize,
    razed: usize,
    takes_capital: bool,
    wins: bool,
    after: Board,
}

impl Task for Best<'_> {
    const GAME: &'static str = "capitals";
    const QUESTION: &'static str = "best";
    const ALGORITHMS: &'static [Algorithm] = Algorithm::ALL;
    const MERIT: Option<Merit> = Some(Merit { rank: "swing", shown: "swing" });

    type Algorithm = Algorithm;
    type Instance = Turn;
    type Entry = BoardEntry;
    type Answer = Vec<Move>;

    fn read(entry: BoardEntry) -> Result<Vec<(String, Turn)>> {
        ensure!(entry.board.loser().is_none(), "the game is over");
        Ok(vec![(entry.name, Turn { board: entry.board, player: player(entry.player)? })])
    }

    fn run(
        &self,
        turn: &Turn,
        algorithm: Algorithm,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Run<Vec<Move>>> {
        let report = self.solver.with_algorithm(algorithm).best_traced(
            &turn.board,
            turn.player,
            limits,
            trace,
        )?;
        Ok(Run::new(report, Option::unwrap_or_default))
    }

    fn check(&self, turn: &Turn, moves: &Vec<Move>) -> Result<()> {
        Ok(moves.iter().try_for_each(|mv| {
            capitals::check_move(&turn.board, turn.player, self.dictionary, mv)
        })?)
    }

    fn fields(&self, turn: &Turn, moves: &Vec<Move>) -> impl Serialize {
        /// There can be millions of moves, so each is converted only as it is written.
        struct Streamed<I>(I);
        impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.0.clone())
            }
        }
        let moves = moves.iter().map(|mv| {
            let Move { ref word, gained, razed, takes_capital, wins, .. } = *mv;
            let cells = mv.cells.iter().map(|cell| [cell.column(), cell.row()]).collect();
            MoveFields {
                word,
                cells,
                gained,
                razed,
                takes_capital,
                wins,
                after: self.after(turn, mv),
            }
        });
        std::collections::BTreeMap::from([("moves", Streamed(moves))])
    }

    /// The swing is the change in the lead: tiles gained plus tiles razed.
    fn measures(&self, _: &Turn, moves: &Vec<Move>) -> Measures {
        let (gained, razed) = moves.first().map_or((0, 0), |mv| (mv.gained, mv.razed));
        measures! { "word": moves.first().map(|mv| &mv.word), "gained": gained, "razed": razed, "swing": gained + razed }
    }
}
