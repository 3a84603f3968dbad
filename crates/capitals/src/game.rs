//! A whole game: turns, the extra turn, new capitals, passing, the end, and taking moves back.

use std::sync::Arc;

use dict::Dictionary;
use search_core::{Limits, Meter, Random};

use crate::cell::cells;
use crate::generate::Dealer;
use crate::vocabulary::Vocabulary;
use crate::{Board, Cell, Letters, Move, MoveError, Player, Record, Rules, Stuck, Tile, Turn};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// This player razed the other's last tile.
    Won(Player),
    /// The cap on moves was reached, or the players were stuck under [`Stuck::Draw`].
    Drawn,
}

/// A game in progress.
///
/// What chance deals depends only on the seed, the number of the move and the cell. So a move that
/// is taken back and played again brings the same letters, and a saved game goes on as it would have.
///
/// ```
/// use capitals::{Algorithm, Dictionary, Game, Limits, Rules, Solver};
///
/// let english = Dictionary::english();
/// let solver = Solver::new(english).with_algorithm(Algorithm::Safe);
/// let mut game = Game::new(english, &Rules::new(), 7);
/// while game.ending().is_none() {
///     let report = solver.best(game.board(), game.to_move(), &Limits::new())?;
///     match report.outcome.solved().unwrap().first() {
///         Some(mv) => game.play(mv)?,
///         None => game.pass()?,
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game<'d> {
    dictionary: &'d Dictionary,
    dealer: Arc<Dealer>,
    record: Record,
}

impl<'d> Game<'d> {
    /// A game from the opening that `seed` deals, with player 1 to move.
    pub fn new(dictionary: &'d Dictionary, rules: &Rules, seed: u64) -> Self {
        let record = Record::new(Board::default(), Player::One).with_rules(rules);
        Self::resume(dictionary, record).restarted(seed)
    }

    /// Takes up a saved game, or starts from any position.
    pub fn resume(dictionary: &'d Dictionary, record: Record) -> Self {
        Self { dictionary, dealer: Arc::new(Dealer::new(dictionary, &record.rules)), record }
    }

    /// Another game under the same rules, from the opening that `seed` deals.
    #[must_use]
    pub fn restarted(&self, seed: u64) -> Self {
        let board = self.dealer.opening(&mut Random::new(seed, 0));
        let record = Record::new(board, Player::One).with_rules(self.rules()).with_seed(seed);
        Self { record, dealer: self.dealer.clone(), ..*self }
    }

    /// All that is needed to [`resume`](Self::resume) this game.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.record.board
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        self.record.player
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.record.rules
    }

    /// The turns so far, the first first.
    pub fn history(&self) -> &[Turn] {
        &self.record.history
    }

    /// The words that may not be played again: none, unless the rules forbid repeats.
    pub fn spent_words(&self) -> impl Iterator<Item = &str> {
        let turns = if self.rules().repeats() { &[] } else { self.history() };
        turns.iter().filter_map(|turn| turn.played().map(Move::word))
    }

    /// How the game ended, or `None` while it goes on.
    pub fn ending(&self) -> Option<Ending> {
        if let Some(loser) = self.board().loser() {
            return Some(Ending::Won(loser.opponent()));
        }
        let is_drawn = self.history().len() >= self.rules().max_moves()
            || (self.rules().stuck() == Stuck::Draw && self.is_stuck());
        is_drawn.then_some(Ending::Drawn)
    }

    /// Whether the letters make no word that may be played.
    pub fn is_stuck(&self) -> bool {
        let vocabulary = Vocabulary {
            dictionary: self.dictionary,
            min_length: self.rules().min_length(),
            common_only: false,
            allows_offensive: true,
            excluded: self.spent_words().filter_map(|word| self.dictionary.find(word)).collect(),
        };
        let (mut meter, mut has_word) = (Meter::new(&Limits::new()), false);
        vocabulary.each_word(self.board(), &mut meter, |_, _| has_word = true).is_ok() && !has_word
    }

    /// Plays `mv`, and deals the fresh letters. Razing the capital gives an extra turn, after which
    /// the victim gets a new one.
    ///
    /// # Errors
    /// If the game is over, the tiles do not spell the word on this board, or the dictionary or the
    /// rules refuse it. The game is then unchanged.
    pub fn play(&mut self, mv: &Move) -> Result<(), MoveError> {
        let (word, min_length) = (mv.word(), self.rules().min_length());
        if mv.cells().len() < min_length {
            Err(MoveError::TooShort { word: word.into(), min_length })
        } else if !self.dictionary.contains(word) {
            Err(MoveError::NotAWord(word.into()))
        } else if self.spent_words().any(|spent| spent == word) {
            Err(MoveError::Repeated(word.into()))
        } else {
            self.follow(Some(mv), None, None)
        }
    }

    /// Deals all letters afresh and gives up the turn. Under [`Stuck::Redeal`] a player who has no
    /// word keeps the turn.
    ///
    /// # Errors
    /// If the game is over.
    pub fn pass(&mut self) -> Result<(), MoveError> {
        self.follow(None, None, None)
    }

    /// Follows a game that is played elsewhere: plays `mv`, or passes, without judging the word.
    /// `letters` are the fresh ones that the real game showed, in the order of their
    /// [cells](Self::fresh_cells), and `capital` is the new one. What is not given is dealt.
    ///
    /// # Errors
    /// If the game is over, or the move, the letters or the capital do not fit the board. The game
    /// is then unchanged.
    pub fn follow(
        &mut self,
        mv: Option<&Move>,
        letters: Option<&Letters>,
        capital: Option<Cell>,
    ) -> Result<(), MoveError> {
        if self.ending().is_some() {
            return Err(MoveError::GameOver);
        }
        let (board, player) = (self.board(), self.to_move());
        let mv = mv.map(|mv| Move::spelling(board, player, mv.word(), mv.cells())).transpose()?;
        let (mut after, next) = self.preview(mv.as_ref());

        if let Some(letters) = letters.map(Letters::as_slice) {
            let cells = self.fresh_cells(mv.as_ref());
            if cells.len() != letters.len() {
                return Err(MoveError::FreshLetters { cells, found: letters.len() });
            }
            for (cell, &letter) in cells.into_iter().zip(letters) {
                after.set(cell, Tile::Letter(letter));
            }
        }
        if let Some(cell) = capital {
            let is_named = |owner| board.capital(owner).is_none() && after.capital(owner).is_some();
            match after.tile(cell) {
                Tile::Territory(owner) | Tile::Capital(owner) if is_named(owner) => {
                    after.set(cell, Tile::Capital(owner));
                }
                _ => return Err(MoveError::NewCapital(cell)),
            }
        }
        let before = std::mem::replace(&mut self.record.board, after);
        self.record.history.push(Turn { board: before, player, played: mv });
        self.record.player = next;
        Ok(())
    }

    /// The board and the player to move after `mv`, which must be a move of this board, or after a
    /// pass, just as they would be dealt.
    pub fn preview(&self, mv: Option<&Move>) -> (Board, Player) {
        let (mut board, player) = (self.board().clone(), self.to_move());
        let luck = Random::new(self.record.seed, self.history().len() as u64 + 1).next_u64();
        let next = match mv {
            Some(mv) => {
                let effect = board.shape.effect(player, mv.tiles() & board.shape.lettered);
                board.reshape(board.shape.after(player, effect));
                effect.next(player)
            }
            None if self.rules().stuck() == Stuck::Redeal && self.is_stuck() => player,
            None => player.opponent(),
        };
        self.dealer.deal(&mut board, self.refreshed(mv), luck);
        if next != player {
            self.dealer.name_capitals(&mut board, luck);
        }
        (board, next)
    }

    /// The cells that get a new letter after `mv`, or after a pass: by column, each from the top.
    pub fn fresh_cells(&self, mv: Option<&Move>) -> Vec<Cell> {
        cells(self.refreshed(mv)).collect()
    }

    /// Takes back the last turn, and returns it.
    pub fn undo(&mut self) -> Option<Turn> {
        let turn = self.record.history.pop()?;
        (self.record.board, self.record.player) = (turn.board.clone(), turn.player);
        Some(turn)
    }

    fn refreshed(&self, mv: Option<&Move>) -> u64 {
        let shape = &self.board().shape;
        mv.map_or(shape.lettered, |mv| {
            let used = mv.tiles() & shape.lettered;
            shape.refreshed(used, shape.effect(self.to_move(), used))
        })
    }
}
