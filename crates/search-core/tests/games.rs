//! Alpha-beta against plain minimax, on random games with double moves and transpositions.

use search_core::{
    Ending, Evaluate, Keyed, Limit, Limits, Problem, Random, Score, Search, Side, TwoPlayer,
};

struct Position {
    to_move: Side,
    ending: Option<Ending>,
    value: i32,
    next: Vec<usize>,
}

struct RandomGame(Vec<Position>);

impl RandomGame {
    fn new(seed: u64) -> Self {
        let mut random = Random::new(seed, 0);
        let sides = [Side::First, Side::Second];
        let endings = [Ending::Won(Side::First), Ending::Won(Side::Second), Ending::Drawn];
        let positions = (0..40).map(|at| Position {
            to_move: sides[random.below(2)],
            ending: (at >= 32 || (at > 0 && random.below(10) == 0))
                .then(|| endings[random.below(3)]),
            value: random.below(19) as i32 - 9,
            next: (0..=random.below(3)).map(|_| at + 1 + random.below(8)).collect(),
        });
        Self(positions.collect())
    }

    fn minimax(&self, at: usize, ply: u16, depth: u16) -> Score {
        let position = &self.0[at];
        match position.ending {
            Some(Ending::Won(side)) if side == position.to_move => Score::win_in(ply),
            Some(Ending::Won(_)) => -Score::win_in(ply),
            Some(Ending::Drawn) => Score::DRAW,
            None if ply == depth => Score::estimate(position.value),
            None => {
                position.next.iter().map(|&next| self.after(at, next, ply, depth)).max().unwrap()
            }
        }
    }

    fn after(&self, at: usize, next: usize, ply: u16, depth: u16) -> Score {
        let score = self.minimax(next, ply + 1, depth);
        if self.0[next].to_move == self.0[at].to_move { score } else { -score }
    }
}

impl Problem for RandomGame {
    type State = usize;
    type Move = usize;
    type Undo = usize;
    type Moves = Vec<usize>;

    fn moves(&self, &at: &usize) -> Vec<usize> {
        self.0[at].next.clone()
    }

    fn make(&self, at: &mut usize, &next: &usize) -> usize {
        std::mem::replace(at, next)
    }

    fn unmake(&self, at: &mut usize, before: usize) {
        *at = before;
    }
}

impl Keyed for RandomGame {
    type Key = usize;

    fn key(&self, at: &usize) -> usize {
        *at
    }
}

impl TwoPlayer for RandomGame {
    fn to_move(&self, &at: &usize) -> Side {
        self.0[at].to_move
    }

    fn ending(&self, &at: &usize) -> Option<Ending> {
        self.0[at].ending
    }
}

impl Evaluate for RandomGame {
    fn evaluate(&self, &at: &usize) -> i32 {
        self.0[at].value
    }
}

#[test]
fn solves_a_game_with_the_quickest_win_and_a_line_that_reaches_the_end() {
    for seed in 0..1000 {
        let game = RandomGame::new(seed);
        let exact = game.minimax(0, 0, u16::MAX);
        for report in
            [Search::new(&game, 0).alpha_beta(), Search::new(&game, 0).graph().alpha_beta()]
        {
            assert!(report.outcome.is_proven(), "seed {seed}");
            let choice = report.outcome.solved().unwrap();
            assert_eq!(choice.score, exact, "seed {seed}");
            assert_eq!(game.after(0, choice.line[0], 0, u16::MAX), exact, "seed {seed}");
            assert!(game.ending(choice.line.last().unwrap()).is_some(), "seed {seed}");
        }
    }
}

#[test]
fn agrees_with_minimax_at_a_fixed_depth() {
    for (seed, depth) in (0..1000).zip((1..5).cycle()) {
        let game = RandomGame::new(seed);
        let report =
            Search::new(&game, 0).limits(&Limits::new().with_depth(depth.into())).alpha_beta();
        assert_eq!(report.outcome.best().unwrap().score, game.minimax(0, 0, depth), "seed {seed}");
    }
}

#[test]
fn has_a_legal_move_with_no_budget_and_none_once_the_game_is_over() {
    let game = RandomGame::new(1);
    let stopped = Search::new(&game, 0).limits(&Limits::new().with_nodes(0)).alpha_beta().outcome;
    assert_eq!(stopped.limit(), Some(Limit::Nodes));
    assert_eq!(stopped.best().unwrap().line, game.0[0].next[..1]);

    let over = Search::new(&game, 39).alpha_beta().outcome.solved().unwrap();
    assert_eq!((over.line, over.score), (vec![], game.minimax(39, 0, 0)));
}
