//! Worked examples, and each way of solving against the others and the checker.

use wordament::search_core::Random;
use wordament::{
    Algorithm, Backtracking, Board, Cell, CheckError, Dictionary, Direction, Generator, Limit,
    Limits, Rules, Solver, Trace, Words, check,
};

fn dictionary(list: &str) -> Dictionary {
    Dictionary::from_list(list).unwrap().0
}

/// Solves `board` in all three ways, which must agree and pass the checker.
fn solve(dictionary: &Dictionary, rules: &Rules, board: &Board) -> Words {
    let solver = Solver::new(dictionary, rules.clone());
    let words = solver.solve(board, &Limits::new()).outcome.solved().unwrap();
    assert_eq!(check(board, rules, dictionary, &words), Ok(()), "{board}");
    assert_eq!(
        solver.scorer().total(board, &Limits::new()).outcome.solved(),
        Some(words.total),
        "{board}"
    );
    let textbook = solver.with_algorithm(Algorithm::Backtracking).solve(board, &Limits::new());
    assert_eq!(textbook.outcome.solved().as_ref(), Some(&words), "{board}");
    words
}

fn scores(list: &str, rules: &Rules, board: &str) -> Vec<String> {
    let words = solve(&dictionary(list), rules, &board.parse().unwrap()).words;
    words.iter().map(|word| format!("{} {}", word.word, word.score)).collect()
}

#[test]
fn the_first_five_dead_ends_of_the_worked_example() {
    let directions = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
    let options = Backtracking::new()
        .with_pruning(false)
        .with_start(Cell::new(0, 0))
        .with_directions(&directions);
    let solver = Solver::new(Dictionary::english(), Rules::wordament())
        .with_algorithm(Algorithm::Backtracking)
        .with_backtracking(options);
    let mut trace = Trace::new(200);
    let report = solver.solve_traced(
        &"ehci/gdxo/eire/toma".parse().unwrap(),
        &Limits::new(),
        Some(&mut trace),
    );
    assert!(report.outcome.is_proven());
    let dead_ends =
        trace.steps().into_iter().filter(|step| step.note == "dead end").map(|step| step.expanded);
    let expected = [
        "EHCIOEAMRXDIOTEG",
        "EHCIOEAMRXDIEG",
        "EHCIOEAMRXDIETO",
        "EHCIOEAMRXDGEIOT",
        "EHCIOEAMRXDGETOI",
    ];
    assert_eq!(dead_ends.take(5).collect::<Vec<_>>(), expected);
}

#[test]
fn words_count_once_and_a_boggle_q_is_qu() {
    assert_eq!(
        scores("bee fee beef be", &Rules::boggle(), "ebe/efe"),
        ["bee 1", "beef 1", "fee 1"]
    );
    assert_eq!(scores("quite qat qua", &Rules::boggle(), "qia/tae"), ["qua 1"]);
    assert_eq!(scores("quite qat qua", &Rules::boggle(), "qix/etx"), ["quite 2"]);
    assert_eq!(scores("quite qat qua", &Rules::wordament(), "qa/tu"), ["qua 14", "qat 12"]);
}

#[test]
fn special_tiles_keep_their_place_and_value() {
    let rules = Rules::wordament();
    assert_eq!(scores("redo dore", &rules, "re-:7 d, o ."), ["redo 12"]);
    assert_eq!(scores("doing ingod", &rules, "-ing d, o ."), ["doing 19"]);
    assert_eq!(scores("cat bat cab", &rules, "b/c:20 a, t ."), ["bat 24", "cat 24"]);
    assert_eq!(scores("over overt pro", &rules, "over-:12 t, pro ."), ["overt 21", "pro 8"]);
    // Of two paths, the better one counts.
    assert_eq!(scores("the then", &rules, "th:9 e, t h"), ["the 10"]);
}

#[test]
fn all_ways_agree_on_random_boards_with_every_kind_of_tile() {
    let english = Dictionary::english();
    let small = dictionary(&english.words().step_by(9).collect::<Vec<_>>().join("\n"));
    let tiles: Vec<_> =
        "a e e i o r s t n l d q u . qu th:9 a/e u/l:20 s/st re- over-:12 -ing -ed:7"
            .split(' ')
            .collect();
    let (mut random, mut generator) = (Random::new(1, 0), Generator::new(english, 1));
    let mut words = 0;
    for round in 0..200 {
        let rules = if round % 2 == 0 { Rules::wordament() } else { Rules::boggle() };
        let (rows, columns) = (2 + random.below(4), 2 + random.below(4));
        let mut row =
            || (0..columns).map(|_| tiles[random.below(tiles.len())]).collect::<Vec<_>>().join(" ");
        let special: Board =
            (0..rows).map(|_| row()).collect::<Vec<_>>().join(", ").parse().unwrap();
        assert_eq!(special.to_string().parse(), Ok(special.clone()));
        words += solve(&small, &rules, &special).words.len();
        words += solve(&small, &rules, &generator.board(rows, columns).unwrap()).words.len();
    }
    words += solve(english, &Rules::boggle(), &generator.board(8, 16).unwrap()).words.len();
    assert!(words > 5000, "{words}");
}

#[test]
fn letters_beyond_the_first_thirty_are_found() {
    let list = "abcdefghijklmnopqrstuvwxyzàâäçèé\nété\nçà\nêtre\ntête";
    assert_eq!(scores(list, &Rules::boggle(), "Êtr/teé/xét"), ["tête 1", "été 1", "être 1"]);
}

#[test]
fn a_board_of_one_letter_stops_at_its_limit() {
    let list = (3..=16).map(|length| "a".repeat(length)).collect::<Vec<_>>().join("\n");
    let (dictionary, board) = (dictionary(&list), "a".repeat(16).parse().unwrap());
    let solver = Solver::new(&dictionary, Rules::boggle());
    for nodes in [100, 500_000] {
        let limits = Limits::new().with_nodes(nodes);
        assert_eq!(solver.solve(&board, &limits).outcome.limit(), Some(Limit::Nodes));
        assert_eq!(solver.scorer().total(&board, &limits).outcome.limit(), Some(Limit::Nodes));
    }
}

#[test]
fn the_checker_finds_each_kind_of_fault() {
    let (dictionary, rules) = (dictionary("cat act"), Rules::wordament());
    let board = "cat/xxx".parse().unwrap();
    let spoiled = |spoil: fn(&mut Words)| {
        let mut words = solve(&dictionary, &rules, &board);
        spoil(&mut words);
        check(&board, &rules, &dictionary, &words).unwrap_err()
    };
    assert_eq!(spoiled(|words| words.total += 1), CheckError::Total);
    assert_eq!(spoiled(|words| words.words[0].score += 1), CheckError::Score("cat".into()));
    assert_eq!(spoiled(|words| words.words[0].word = "tac".into()), CheckError::Word("tac".into()));
    let jump = |words: &mut Words| {
        words.words[0].word = "act".into();
        words.words[0].path.swap(0, 1);
    };
    assert_eq!(spoiled(jump), CheckError::Path("act".into()));
}
