//! Games given as tables of positions, with every hook that a game can have, and their values by
//! brute force.

use search_core::{
    Cancel, Chance, Describe, Ending, Evaluate, Keyed, Problem, Random, Score, Side, TwoPlayer,
};

#[derive(Clone)]
pub(crate) struct Position {
    pub(crate) to_move: Side,
    pub(crate) ending: Option<Ending>,
    pub(crate) value: i32,
    pub(crate) is_chance: bool,
    pub(crate) next: Vec<usize>,
}

/// A move is the position that it leads to. A roll is as likely as that number.
#[derive(Default)]
pub(crate) struct BoardGame {
    pub(crate) positions: Vec<Position>,
    /// Whether moves to odd positions are noisy.
    pub(crate) has_noise: bool,
    /// Whether only `draw` gives the rolls, each as likely as any other.
    pub(crate) hides_rolls: bool,
    /// Whether `is_chance` is left at its default.
    pub(crate) hides_chance: bool,
    /// A move with the only prior, which every playout makes where it can.
    pub(crate) favourite: Option<usize>,
    /// A position whose moves cannot be listed, and the handle that is then triggered.
    pub(crate) outage: Option<(usize, Cancel)>,
}

pub(crate) fn turn(to_move: Side, next: &[usize]) -> Position {
    Position { to_move, ending: None, value: 0, is_chance: false, next: next.to_vec() }
}

pub(crate) fn roll(next: &[usize]) -> Position {
    Position { is_chance: true, ..turn(Side::First, next) }
}

pub(crate) fn end(ending: Ending) -> Position {
    Position { ending: Some(ending), ..turn(Side::First, &[]) }
}

impl BoardGame {
    pub(crate) fn of(positions: &[Position]) -> Self {
        Self { positions: positions.to_vec(), ..Self::default() }
    }

    /// A game of 24 positions, in which about so many in ten are rolls, and of moves lead back.
    pub(crate) fn random(seed: u64, rolls: usize, loops: usize) -> Self {
        let mut random = Random::new(seed, 0);
        let endings = [Ending::Won(Side::First), Ending::Won(Side::Second), Ending::Drawn];
        let positions = (0..24).map(|at: usize| Position {
            to_move: [Side::First, Side::Second][random.below(2)],
            ending: (at >= 18 || (at > 0 && random.below(12) == 0))
                .then(|| endings[random.below(3)]),
            value: random.below(199) as i32 - 99,
            is_chance: random.below(10) < rolls,
            next: (0..=random.below(3))
                .map(|_| {
                    if random.below(10) < loops {
                        random.below(at + 1)
                    } else {
                        at + 1 + random.below(6)
                    }
                })
                .collect(),
        });
        Self::of(&positions.collect::<Vec<_>>())
    }

    /// The value of the last of `path`, `ply` moves from the start. A repetition is a draw.
    pub(crate) fn value(&self, path: &[usize], ply: u16, depth: u16) -> Score {
        let (&at, earlier) = path.split_last().unwrap();
        let position = &self.positions[at];
        let after = |next: usize, depth| self.value_of_move(path, next, ply, depth);
        match position.ending {
            Some(Ending::Won(side)) if side == position.to_move => Score::win_in(ply),
            Some(Ending::Won(_)) => -Score::win_in(ply),
            Some(Ending::Drawn) => Score::DRAW,
            None if ply > 0 && earlier.contains(&at) => Score::DRAW,
            None if depth == 0 => {
                let noisy = self.noisy_moves(&at).into_iter().filter(|_| !position.is_chance);
                noisy.map(|next| after(next, 0)).fold(Score::estimate(position.value), Score::max)
            }
            None if position.is_chance => {
                let share = |&next: &usize| {
                    i64::from(Score::estimate(after(next, depth).value()).value()) * next as i64
                };
                let sum: i64 = position.next.iter().map(share).sum();
                Score::estimate((sum / position.next.iter().sum::<usize>() as i64) as i32)
            }
            None => position.next.iter().map(|&next| after(next, depth - 1)).max().unwrap(),
        }
    }

    pub(crate) fn value_of_move(&self, path: &[usize], next: usize, ply: u16, depth: u16) -> Score {
        let score = self.value(&[path, &[next]].concat(), ply + 1, depth);
        if self.to_move(&next) == self.to_move(&path[path.len() - 1]) { score } else { -score }
    }
}

impl Problem for BoardGame {
    type State = usize;
    type Move = usize;
    type Undo = usize;
    type Moves = Vec<usize>;

    fn moves(&self, &at: &usize) -> Vec<usize> {
        if let Some((_, cancel)) = self.outage.as_ref().filter(|(broken, _)| *broken == at) {
            cancel.cancel();
            return Vec::new();
        }
        let Position { is_chance, next, .. } = &self.positions[at];
        if *is_chance && self.hides_rolls { Vec::new() } else { next.clone() }
    }

    fn make(&self, at: &mut usize, &next: &usize) -> usize {
        assert!(self.positions[*at].next.contains(&next));
        std::mem::replace(at, next)
    }

    fn unmake(&self, at: &mut usize, before: usize) {
        *at = before;
    }
}

impl Keyed for BoardGame {
    type Key = usize;

    fn key(&self, &at: &usize) -> usize {
        at
    }
}

impl TwoPlayer for BoardGame {
    fn to_move(&self, &at: &usize) -> Side {
        self.positions[at].to_move
    }

    fn ending(&self, &at: &usize) -> Option<Ending> {
        self.positions[at].ending
    }

    fn is_chance(&self, &at: &usize) -> bool {
        self.positions[at].is_chance && !self.hides_chance
    }

    fn probability(&self, _: &usize, &next: &usize) -> f64 {
        next as f64
    }

    fn prior(&self, _: &usize, &next: &usize) -> Option<f64> {
        self.favourite.map(|favourite| f64::from(next == favourite))
    }

    fn playout_move(&self, at: &usize, random: &mut Random) -> Option<usize> {
        let favourite = self.favourite?;
        self.draw(at, random).or(self.moves(at).contains(&favourite).then_some(favourite))
    }
}

impl Evaluate for BoardGame {
    fn evaluate(&self, &at: &usize) -> i32 {
        self.positions[at].value
    }

    fn noisy_moves(&self, &at: &usize) -> Vec<usize> {
        self.positions[at]
            .next
            .iter()
            .copied()
            .filter(|next| self.has_noise && next % 2 == 1)
            .collect()
    }
}

impl Chance for BoardGame {
    fn draw(&self, &at: &usize, random: &mut Random) -> Option<usize> {
        let Position { is_chance, next, .. } = &self.positions[at];
        is_chance.then(|| next[random.below(next.len())])
    }
}

impl Describe for BoardGame {
    fn describe(&self, at: &usize) -> String {
        at.to_string()
    }

    fn describe_move(&self, _: &usize, next: &usize) -> String {
        next.to_string()
    }
}
