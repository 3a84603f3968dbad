//! A board as a problem of the core.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use wordament::search_core::Search;
use wordament::{Board, Dictionary, Limits, Rules, Solver, WordamentProblem};

#[test]
fn breadth_first_finds_the_words_and_scores_of_the_tuned_solver() {
    let (english, rules) = (Dictionary::english(), Rules::wordament());
    for text in ["pers/late/sind", "t d r -ing, i s e th, sub- a/o u n"] {
        let board: Board = text.parse().unwrap();
        let (problem, mut found) =
            (WordamentProblem::new(&board, &rules, english), BTreeMap::new());
        let report = Search::new(&problem, problem.start()).breadth_first_all(|path, moves| {
            assert_eq!(problem.cells(path).count(), moves.len());
            let best = found.entry(path.letters().to_owned()).or_default();
            *best = problem.score(path).max(*best);
            ControlFlow::Continue(())
        });
        assert!(report.outcome.is_proven() && found.len() > 20);
        let words = Solver::new(english).solve(&board, &Limits::new()).outcome.solved().unwrap();
        let tuned = words.words.iter().map(|word| (word.word.clone(), Some(word.score)));
        assert_eq!(found, tuned.collect(), "{text}");
    }
}
