//! Solves a toy game in which a side can move twice in a row.
//!
//! Players take one, two or three coins from a pile, and whoever takes the last coin wins. Taking
//! two when that leaves a multiple of five earns another move at once.

use std::ops::RangeInclusive;

use search_core::{Choice, Ending, Evaluate, Problem, Search, Side, TwoPlayer};

struct Coins;

#[derive(Clone, Copy)]
struct Pile {
    coins: u32,
    to_move: Side,
}

impl Problem for Coins {
    type State = Pile;
    type Move = u32;
    type Undo = Pile;
    type Moves = RangeInclusive<u32>;

    fn moves(&self, pile: &Pile) -> RangeInclusive<u32> {
        1..=pile.coins.min(3)
    }

    fn make(&self, pile: &mut Pile, &taken: &u32) -> Pile {
        let before = *pile;
        pile.coins -= taken;
        let moves_again = taken == 2 && pile.coins.is_multiple_of(5);
        // The turn also stays once the pile is gone, so that `ending` knows who took the last coin.
        if !moves_again && pile.coins > 0 {
            pile.to_move = pile.to_move.opponent();
        }
        before
    }

    fn unmake(&self, pile: &mut Pile, before: Pile) {
        *pile = before;
    }
}

impl TwoPlayer for Coins {
    fn to_move(&self, pile: &Pile) -> Side {
        pile.to_move
    }

    fn ending(&self, pile: &Pile) -> Option<Ending> {
        (pile.coins == 0).then_some(Ending::Won(pile.to_move))
    }
}

impl Evaluate for Coins {
    fn evaluate(&self, _: &Pile) -> i32 {
        0
    }
}

fn solve(coins: u32) -> Option<Choice<u32>> {
    Search::new(&Coins, Pile { coins, to_move: Side::First }).alpha_beta().outcome.solved()
}

fn main() {
    for (coins, choice) in (1..=16).filter_map(|coins| Some((coins, solve(coins)?))) {
        println!("{coins:2} coins: {}, by taking {:?}", choice.score, choice.line);
    }
}

#[test]
fn the_double_move_wins_a_pile_that_is_lost_without_it() {
    // In the plain game every multiple of four is lost. Here 12 → 10 keeps the turn, and 10 → 8.
    assert!(solve(8).unwrap().score.plies_to_loss().is_some());
    let twelve = solve(12).unwrap();
    assert!(twelve.score.plies_to_win().is_some());
    assert_eq!(twelve.line[..2], [2, 2]);
}
