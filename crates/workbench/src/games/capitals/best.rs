//! The best moves of a board.

use anyhow::{Result, ensure};
use capitals::{Algorithm, Board, Cell, Dictionary, Forecast, Game, Move, Player, Record, Solver};
use search_core::{Limits, Trace};
use serde::{Deserialize, Serialize};

use crate::picture::Picture;
use crate::task::{Measures, Merit, Run, Task, measures};

/// The deals over which the algorithms' moves are compared.
const DEALS: usize = 200;

/// The best moves of a board.
#[derive(Clone, Debug)]
pub struct Best<'d> {
    pub(super) dictionary: &'d Dictionary,
    /// The settings, but for the algorithm.
    pub solver: Solver<'d>,
    /// Has the rules, the seed and the history by which the board after a move is dealt.
    record: Record,
}

impl<'d> Best<'d> {
    /// With the default settings, and fresh letters from `seed`.
    pub fn new(dictionary: &'d Dictionary, seed: u64) -> Self {
        Self::in_game(dictionary, Record::new(Board::default(), Player::One).with_seed(seed))
    }

    /// With the rules and the seed of a game, and without the words that it has used up.
    pub fn in_game(dictionary: &'d Dictionary, record: Record) -> Self {
        let game = Game::resume(dictionary, record.clone());
        let solver = Solver::new(dictionary).with_rules(game.rules()).with_seed(record.seed());
        Self { dictionary, solver: solver.with_excluded(game.spent_words()), record }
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

impl Turn {
    pub(super) fn new(board: Board, player: Player) -> Result<Self> {
        ensure!(board.loser().is_none(), "the game is over");
        Ok(Self { board, player })
    }
}

/// An entry of a dataset of boards.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoardEntry {
    name: String,
    board: Board,
    player: Player,
}

#[derive(Serialize)]
struct MoveFields<'a> {
    word: &'a str,
    cells: &'a [Cell],
    gained: usize,
    razed: usize,
    takes_capital: bool,
    wins: bool,
    after: Board,
    #[serde(flatten)]
    forecast: Option<ForecastFields>,
}

#[derive(Serialize)]
struct ForecastFields {
    capital_risk: f64,
    win_chance: f64,
    samples: usize,
}

impl ForecastFields {
    fn new(forecast: Forecast) -> Self {
        let [capital_risk, win_chance] =
            [forecast.capital_risk(), forecast.win_chance()].map(|x| (x * 1e4).round() / 1e4);
        Self { capital_risk, win_chance, samples: forecast.samples() }
    }
}

/// There can be millions of moves, so each is converted only as it is written.
struct Streamed<'d, 'm> {
    game: Game<'d>,
    moves: &'m [Move],
}

impl Serialize for Streamed<'_, '_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.moves.iter().map(|mv| MoveFields {
            word: mv.word(),
            cells: mv.cells(),
            gained: mv.gained(),
            razed: mv.razed(),
            takes_capital: mv.takes_capital(),
            wins: mv.wins(),
            after: self.game.preview(Some(mv)).0,
            forecast: mv.forecast().map(ForecastFields::new),
        }))
    }
}

impl Task for Best<'_> {
    const GAME: &'static str = "capitals";
    const QUESTION: &'static str = "best";
    const ALGORITHMS: &'static [Algorithm] = Algorithm::ALL;
    const MERIT: Option<Merit> = Some(Merit { rank: "outlook", shown: "outlook" });

    type Algorithm = Algorithm;
    type Instance = Turn;
    type Entry = BoardEntry;
    type Answer = Vec<Move>;

    fn read(BoardEntry { name, board, player }: BoardEntry) -> Result<(String, Turn)> {
        Ok((name, Turn::new(board, player)?))
    }

    fn run(
        &self,
        turn: &Turn,
        algorithm: Algorithm,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Result<Run<Vec<Move>>> {
        let solver = self.solver.clone().with_algorithm(algorithm);
        let report = solver.best_traced(&turn.board, turn.player, limits, trace)?;
        Ok(Run::new(report, Option::unwrap_or_default))
    }

    fn check(&self, turn: &Turn, moves: &Vec<Move>) -> Result<()> {
        Ok(moves
            .iter()
            .try_for_each(|mv| capitals::check(&turn.board, turn.player, self.dictionary, mv))?)
    }

    fn fields(&self, turn: &Turn, moves: &Vec<Move>) -> impl Serialize {
        let record = self.record.clone().with_position(turn.board.clone(), turn.player);
        let game = Game::resume(self.dictionary, record);
        std::collections::BTreeMap::from([("moves", Streamed { game, moves })])
    }

    /// The swing is the change in the lead: tiles gained plus tiles razed. The outlook is the
    /// chance of winning in percent, under deals that the look-ahead has not seen.
    fn measures(&self, turn: &Turn, moves: &Vec<Move>) -> Measures {
        let (gained, razed) = moves.first().map_or((0, 0), |mv| (mv.gained(), mv.razed()));
        let referee = self.solver.clone().with_seed(!self.record.seed());
        let forecast = |mv| referee.forecast(&turn.board, turn.player, mv, DEALS).win_chance();
        let outlook = moves.first().map_or(0, |mv| (forecast(mv) * 100.0).round() as u32);
        measures! {
            "word": moves.first().map(Move::word),
            "gained": gained,
            "razed": razed,
            "swing": gained + razed,
            "outlook": outlook,
        }
    }

    fn picture(&self, turn: &Turn, moves: &Vec<Move>) -> Option<Picture> {
        let after =
            moves.first().map(|mv| (mv, turn.board.play(turn.player, mv, |_| super::FRESH)));
        Some(super::picture(&turn.board, turn.player, after.as_ref().map(|(mv, to)| (*mv, to))))
    }
}
