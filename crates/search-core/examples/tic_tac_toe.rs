//! Solves tic-tac-toe by each game search, and compares their work.

use search_core::{Ending, Evaluate, Keyed, Problem, Search, Side, TwoPlayer};

struct TicTacToe;

/// The squares of each side, as bits 0 to 8.
type Marks = [u16; 2];

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421];

impl Problem for TicTacToe {
    type State = Marks;
    type Move = u8;
    type Undo = Marks;
    type Moves = Vec<u8>;

    fn moves(&self, marks: &Marks) -> Vec<u8> {
        (0..9).filter(|square| (marks[0] | marks[1]) >> square & 1 == 0).collect()
    }

    fn make(&self, marks: &mut Marks, square: &u8) -> Marks {
        let before = *marks;
        marks[self.to_move(&before) as usize] |= 1 << square;
        before
    }

    fn unmake(&self, marks: &mut Marks, before: Marks) {
        *marks = before;
    }
}

impl TwoPlayer for TicTacToe {
    fn to_move(&self, marks: &Marks) -> Side {
        if marks[0].count_ones() == marks[1].count_ones() { Side::First } else { Side::Second }
    }

    fn ending(&self, marks: &Marks) -> Option<Ending> {
        let last = self.to_move(marks).opponent();
        let has_line = LINES.iter().any(|&line| line & !marks[last as usize] == 0);
        has_line
            .then_some(Ending::Won(last))
            .or((marks[0] | marks[1] == 0o777).then_some(Ending::Drawn))
    }
}

/// The game is small enough to search to its end, so nothing needs judging.
impl Evaluate for TicTacToe {
    fn evaluate(&self, _: &Marks) -> i32 {
        0
    }
}

impl Keyed for TicTacToe {
    type Key = Marks;

    fn key(&self, marks: &Marks) -> Marks {
        *marks
    }
}

/// For each search: its name, whether the side to move wins, and the nodes that it expands.
fn solve(marks: Marks) -> [(&'static str, Option<bool>, u64); 5] {
    let search = || Search::new(&TicTacToe, marks);
    let wins = |choice: search_core::Choice<u8>| choice.score.plies_to_win().is_some();
    let proof = search().proof_number();
    let is_won = proof.outcome.limit().is_none().then_some(proof.outcome.is_proven());
    let [minimax, alpha_beta, table, monte_carlo] = [
        ("minimax", search().minimax().map(wins)),
        ("alpha-beta", search().alpha_beta().map(wins)),
        ("alpha-beta with a table", search().graph().alpha_beta().map(wins)),
        ("Monte Carlo", search().monte_carlo().map(|sampled| sampled.value > 0.5)),
    ]
    .map(|(name, report)| (name, report.outcome.solved(), report.stats.expanded));
    [minimax, alpha_beta, table, monte_carlo, ("proof numbers", is_won, proof.stats.expanded)]
}

fn main() {
    for (name, wins, expanded) in solve([0, 0]) {
        let verdict =
            wins.map_or("no verdict", |wins| if wins { "X wins" } else { "X cannot force a win" });
        println!("{name:24} {verdict}, after {expanded:6} nodes");
    }
}

#[test]
fn the_game_is_a_draw_but_an_edge_is_a_losing_reply_to_the_centre() {
    assert_eq!(solve([0, 0]).map(|(_, wins, _)| wins), [Some(false); 5]);
    assert_eq!(solve([0o020, 0o002]).map(|(_, wins, _)| wins), [Some(true); 5]);
}
