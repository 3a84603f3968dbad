//! The rules on a real move, and the best moves against a plain enumeration.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use capitals::{
    Algorithm, Board, Cell, CheckError, Dictionary, Generator, Limits, Move, Player, Ranking,
    Solver, Status, Tile, WordFinder, check,
};

const BEFORE: &str = "1d2t.y 1Bl2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222";
const AFTER: &str = "c22toy 1e222h2 1le2lt 1aucl22 n2pypb t2222R2 ni2222";

fn best(solver: &Solver<'_>, board: &Board, player: Player) -> Vec<Move> {
    solver.best(board, player, &Limits::new()).unwrap().outcome.solved().unwrap()
}

fn words(moves: &[Move]) -> Vec<&str> {
    moves.iter().map(Move::word).collect()
}

#[test]
fn alibied_changes_all_45_cells_as_in_the_real_game() {
    let dictionary = Dictionary::from_list("alibied").unwrap().0;
    let (before, after): (Board, Board) = (BEFORE.parse().unwrap(), AFTER.parse().unwrap());
    let cells = [(1, 4), (1, 2), (2, 3), (5, 1), (3, 5), (4, 1), (0, 1)]
        .map(|(c, r)| Cell::new(c, r).unwrap());
    let moves = best(
        &Solver::new(&dictionary).with_algorithm(Algorithm::OnePly).with_top(usize::MAX),
        &before,
        Player::Two,
    );
    let mv = moves.into_iter().find(|mv| mv.cells() == cells).unwrap();
    assert_eq!((mv.gained(), mv.razed(), mv.takes_capital(), mv.wins()), (7, 10, true, false));

    let mut count = 0;
    let played = before.play(Player::Two, &mv, |cell| {
        count += 1;
        let Tile::Letter(letter) = after.tile(cell) else {
            panic!("{cell} got no letter in the game")
        };
        letter
    });
    assert_eq!((played.to_string().as_str(), count), (AFTER, 11));

    assert_eq!(check(&before, Player::Two, &dictionary, &mv), Ok(()));
    assert_eq!(
        check(&before, Player::One, &dictionary, &mv),
        Err(CheckError::Effect("alibied".into()))
    );
    let swapped = BEFORE.replace("1d2t", "1t2d").parse().unwrap();
    assert_eq!(
        check(&swapped, Player::Two, &dictionary, &mv),
        Err(CheckError::Spelling("alibied".into()))
    );
}

/// Every set of tiles that spells `word`, by trying each tile for each letter.
fn placements(
    board: &Board,
    word: &str,
    chosen: &BTreeSet<Cell>,
    sets: &mut BTreeSet<BTreeSet<Cell>>,
) {
    let Some(letter) = word.chars().next() else {
        sets.insert(chosen.clone());
        return;
    };
    for cell in Cell::all()
        .filter(|&cell| board.tile(cell) == Tile::Letter(letter) && !chosen.contains(&cell))
    {
        placements(board, &word[1..], &chosen.iter().copied().chain([cell]).collect(), sets);
    }
}

#[test]
fn one_ply_ranks_the_same_sets_as_a_plain_enumeration_through_seeded_games() {
    let list = Dictionary::english().words().step_by(23).collect::<Vec<_>>().join("\n");
    let dictionary = Dictionary::from_list(&list).unwrap().0;
    let mut compared = 0;
    for seed in 0..8 {
        let mut generator = Generator::new(&dictionary, seed);
        let (mut board, mut player) = (generator.opening(), Player::One);
        for &ranking in Ranking::ALL.iter().cycle().take(6) {
            let solver =
                Solver::new(&dictionary).with_algorithm(Algorithm::OnePly).with_ranking(ranking);
            let all = best(&solver.clone().with_top(usize::MAX), &board, player);
            let mut sets = BTreeSet::new();
            for word in WordFinder::new(&dictionary)
                .find(&board.letters(), &Limits::new())
                .outcome
                .solved()
                .unwrap()
            {
                placements(&board, &word, &BTreeSet::new(), &mut sets);
            }
            assert_eq!(all.len(), sets.len(), "{board}");
            assert_eq!(
                all.iter().map(|mv| mv.cells().iter().copied().collect()).collect::<BTreeSet<_>>(),
                sets
            );
            assert!(all.is_sorted_by_key(|mv| {
                let first = [mv.razed(), mv.gained(), mv.word().len()][ranking as usize];
                (
                    Reverse((
                        mv.wins(),
                        first,
                        mv.takes_capital(),
                        mv.razed(),
                        mv.gained(),
                        mv.word().len(),
                    )),
                    mv.word(),
                    mv.cells(),
                )
            }));
            assert_eq!(
                best(&solver.clone().with_top(7), &board, player),
                all[..all.len().min(7)],
                "{board}"
            );

            let longest = best(&solver.clone().with_algorithm(Algorithm::Longest), &board, player);
            let frontier =
                best(&solver.clone().with_algorithm(Algorithm::FrontierFirst), &board, player);
            for mv in all.iter().chain(&longest).chain(&frontier) {
                assert_eq!(check(&board, player, &dictionary, mv), Ok(()), "{board}");
            }
            assert_eq!(
                longest.first().map(|mv| mv.word().len()),
                all.iter().map(|mv| mv.word().len()).max()
            );
            compared += all.len();

            let Some(mv) = all.iter().find(|mv| !mv.wins()) else { break };
            board = board.play(player, mv, |_| generator.letter());
            player = player.opponent();
        }
    }
    assert!(compared > 10_000, "{compared}");
}

#[test]
fn frontier_first_keeps_to_the_enemys_border_and_falls_back_on_all_letters() {
    let board: Board = "tca... sBr.... ...... ....... ....do ....gR. ......".parse().unwrap();
    let chosen = |list: &str, algorithm| {
        let dictionary = Dictionary::from_list(list).unwrap().0;
        best(&Solver::new(&dictionary).with_algorithm(algorithm), &board, Player::One)
    };
    assert_eq!(words(&chosen("carts dog cog", Algorithm::Longest)), ["carts", "cog", "dog"]);
    assert_eq!(words(&chosen("carts dog cog", Algorithm::FrontierFirst)), ["dog"]);
    assert_eq!(
        words(&chosen("carts cog goat", Algorithm::FrontierFirst)),
        ["goat", "cog", "carts"]
    );
    for &algorithm in Algorithm::ALL {
        assert!(chosen("zebra", algorithm).is_empty());
    }
}

#[test]
fn a_word_is_placed_where_it_gains_most() {
    let dictionary = Dictionary::from_list("cat").unwrap().0;
    let board: Board = "tca... .R..... ...... ....... ....ca ....tB. ......".parse().unwrap();
    let moves =
        best(&Solver::new(&dictionary).with_algorithm(Algorithm::Longest), &board, Player::One);
    assert_eq!((moves.len(), moves[0].gained()), (1, 3));
}

#[test]
fn a_budget_that_finds_nothing_is_not_a_pass() {
    let board = AFTER.parse().unwrap();
    for &algorithm in Algorithm::ALL {
        let solver = Solver::new(Dictionary::english()).with_algorithm(algorithm);
        let report = solver.best(&board, Player::Two, &Limits::new().with_nodes(2)).unwrap();
        assert_eq!(report.outcome.status(), Status::Stopped);
    }
    let over = "c22toy .e222h2 .le2lt .aucl22 n2pypb t2222R2 ni2222".parse().unwrap();
    let error =
        Solver::new(Dictionary::english()).best(&over, Player::Two, &Limits::new()).unwrap_err();
    assert_eq!(error.winner, Player::Two);
}

#[test]
fn anagrams_give_way_to_the_commonest_word_that_is_not_excluded() {
    let board: Board = "tea... .B..... ...... ....... ...... .....R. ......".parse().unwrap();
    let mut builder = capitals::dict::Builder::new();
    for (word, rarity) in [("ate", 50), ("eat", 35), ("eta", 80), ("tea", 10)] {
        builder.insert_with_rarity(word, rarity).unwrap();
    }
    let dictionary = builder.build().unwrap();
    for algorithm in [Algorithm::OnePly, Algorithm::Safe, Algorithm::Lookahead] {
        let solver = Solver::new(&dictionary).with_algorithm(algorithm);
        assert_eq!(words(&best(&solver, &board, Player::One)), ["tea"]);
        let solver = solver.with_excluded(["TEA", "eat", "unknown"]);
        assert_eq!(words(&best(&solver, &board, Player::One)), ["ate"]);
        assert!(best(&solver.with_common_only(true), &board, Player::One).is_empty());
    }
    let longest = Solver::new(&dictionary).with_algorithm(Algorithm::Longest);
    let longest = longest.with_common_only(true).with_excluded(["tea"]);
    assert_eq!(words(&best(&longest, &board, Player::One)), ["eat"]);
}

#[test]
fn no_algorithm_suggests_an_offensive_word_unless_allowed() {
    let dictionary = "alibied bid".parse::<Dictionary>().unwrap().with_offensive(["alibied"]);
    let board: Board = BEFORE.parse().unwrap();
    for &algorithm in Algorithm::ALL {
        let solver = Solver::new(&dictionary).with_algorithm(algorithm);
        let moves = best(&solver, &board, Player::Two);
        assert_eq!(BTreeSet::from_iter(words(&moves)), BTreeSet::from(["bid"]), "{algorithm}");
        let moves = best(&solver.with_offensive(true), &board, Player::Two);
        assert!(words(&moves).contains(&"alibied"), "{algorithm}");
    }
}
