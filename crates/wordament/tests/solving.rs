//! Worked examples, and each way of solving against the others and the checker.

use wordament::search_core::Random;
use wordament::{
    Algorithm, Backtracking, Board, Cell, CheckError, Dictionary, Direction, Generator, Limit,
    Limits, Recipe, Rules, Size, Solver, Trace, Words, check,
};

fn dictionary(list: &str) -> Dictionary {
    Dictionary::from_list(list).unwrap().0
}

/// Solves `board` in all three ways, which must agree and pass the checker.
fn solve(dictionary: &Dictionary, rules: &Rules, board: &Board) -> Words {
    let solver = Solver::new(dictionary).with_rules(rules);
    let words = solve_by(&solver, dictionary, rules, board);
    let total = solver.scorer().total(board, &Limits::new()).outcome.solved();
    assert_eq!(total, Some(words.total), "{board}");
    words
}

fn solve_by(tuned: &Solver<'_>, dictionary: &Dictionary, rules: &Rules, board: &Board) -> Words {
    let words = tuned.solve(board, &Limits::new()).outcome.solved().unwrap();
    assert_eq!(check(board, rules, dictionary, &words), Ok(()), "{board}");
    let textbook =
        Solver::new(dictionary).with_rules(rules).with_algorithm(Algorithm::Backtracking);
    let expected = textbook.solve(board, &Limits::new()).outcome.solved();
    assert_eq!(expected.as_ref(), Some(&words), "{board}");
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
    let solver = Solver::new(Dictionary::english())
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
    assert_eq!(scores("doing ingod", &rules, "-ing d, o ."), ["doing 25"]);
    assert_eq!(scores("cat bat cab", &rules, "b/c:20 a, t ."), ["bat 24", "cat 24"]);
    assert_eq!(
        scores("over overt pro", &rules, "over-:12 t, pro ."),
        ["overt 21", "over 12", "pro 8"]
    );
    // A prefix by itself is a word, but a suffix is not.
    assert_eq!(scores("sub able", &rules, "sub- -able, x ."), ["sub 12"]);
    assert_eq!(scores("cat", &rules, "b/c a, t ."), ["cat 24"]);
    // Of two paths, the better one counts.
    assert_eq!(scores("the then", &rules, "th:9 e, t h"), ["the 10"]);
}

#[test]
fn a_common_word_through_a_tile_of_two_letters_can_earn_a_bonus() {
    let dictionary = dictionary("the het eth").with_rarities_of(Dictionary::english());
    let scores = |rules: Rules, board: &str| {
        let words = solve(&dictionary, &rules, &board.parse().unwrap()).words;
        words.into_iter().map(|word| format!("{} {}", word.word, word.score)).collect::<Vec<_>>()
    };
    let rules = Rules::wordament().with_digram_bonus(5);
    assert_eq!(scores(rules.clone(), "th:3 e, t h"), ["the 9", "eth 7", "het 7"]);
    assert_eq!(scores(rules.with_common_only(true), "t e, h ."), ["the 7"]);
}

#[test]
fn all_ways_agree_on_random_boards_with_every_kind_of_tile() {
    let english = Dictionary::english();
    let tiles =
        "a e e i o r s t n l d q u . qu th:9 a/e u/l:20 s/st re- over-:12 -ing -ed:7 ж e:0 -s/es";
    let small = dictionary(&english.words().step_by(9).collect::<Vec<_>>().join("\n"));
    assert!(agree_on_random_boards(&small.with_rarities_of(english), tiles) > 5000);
}

/// The alphabet is wider than any mask, and its last letters are the frequent ones.
#[test]
fn all_ways_agree_in_a_wide_alphabet() {
    let mut random = Random::new(2, 0);
    let mut word = |letters: &str| -> String {
        (0..=random.below(5)).map(|_| random.choose(letters.chars()).unwrap()).collect()
    };
    let mut list: Vec<String> = (0..3000).map(|_| word("aequßéüąłż")).collect();
    list.extend((0..2000).map(|_| word("abcdefghijklmnopqrstuvwxyzàáâãäåæçж")));
    let tiles = "a e q u ẞ É ü ą ł ż ż ж ç . łą é/ü:7 ż/że ße- -ął:3";
    assert!(agree_on_random_boards(&dictionary(&list.join("\n")), tiles) > 5000);
}

/// Returns the number of words found.
fn agree_on_random_boards(dictionary: &Dictionary, tiles: &str) -> usize {
    let (tiles, mut random) = (tiles.split(' ').collect::<Vec<_>>(), Random::new(1, 0));
    let variants = [
        Rules::wordament(),
        Rules::boggle(),
        Rules::boggle().with_q_is_qu(false).with_min_length(1),
        Rules::wordament().with_q_is_qu(true).with_digram_bonus(5),
        Rules::wordament().with_common_only(true).with_min_length(4),
    ];
    let mut words = 0;
    for rules in variants {
        // One scorer serves boards of all sizes and kinds in turn.
        let solver = Solver::new(dictionary).with_rules(&rules);
        let mut scorer = solver.scorer();
        for number in 0..60 {
            let (rows, columns) = (2 + random.below(5), 2 + random.below(5));
            let mut row = || {
                (0..columns).map(|_| tiles[random.below(tiles.len())]).collect::<Vec<_>>().join(" ")
            };
            let special = (0..rows).map(|_| row()).collect::<Vec<_>>().join(", ").parse().unwrap();
            for board in [special, plain_board(dictionary, rows, columns, number)] {
                let found = solve_by(&solver, dictionary, &rules, &board);
                let total = scorer.total(&board, &Limits::new()).outcome.solved();
                assert_eq!(total, Some(found.total), "{board}");
                words += found.words.len();
            }
        }
    }
    words
}

fn plain_board(dictionary: &Dictionary, rows: usize, columns: usize, number: u64) -> Board {
    let recipe = Recipe::new(Size::new(rows, columns).unwrap());
    let generator = Generator::new(dictionary, &Rules::boggle(), &recipe).unwrap();
    generator.board(1, number, &Limits::new()).outcome.solved().unwrap()
}

#[test]
fn large_boards_are_the_same_on_any_number_of_threads() {
    let (english, rules) = (Dictionary::english(), Rules::wordament());
    for (rows, columns) in [(10, 10), (8, 16), (1, 128)] {
        let board = plain_board(english, rows, columns, 0);
        let alone =
            Solver::new(english).with_rules(&rules).solve(&board, &Limits::new().with_threads(1));
        assert_eq!(alone.outcome.solved(), Some(solve(english, &rules, &board)));
    }
    let (solver, board) =
        (Solver::new(english).with_rules(&rules), plain_board(english, 10, 10, 0));
    let stopped = solver.solve(&board, &Limits::new().with_nodes(50)).outcome;
    assert_eq!(stopped.limit(), Some(Limit::Nodes));
    let some = stopped.best().unwrap();
    assert!(some.total > 0 && check(&board, &rules, english, &some).is_ok());
}

#[test]
fn letters_beyond_the_first_thirty_are_found() {
    let list = "abcdefghijklmnopqrstuvwxyzàâäçèé\nété\nçà\nêtre\ntête";
    assert_eq!(scores(list, &Rules::boggle(), "Êtr/teé/xét"), ["tête 1", "été 1", "être 1"]);
}

#[test]
fn letters_survive_a_change_of_case_or_of_composition() {
    let rules = Rules::boggle();
    for board in ["süß/iki", "SÜẞ/İKİ", "Su\u{308}ß/I\u{307}ki"] {
        assert_eq!(scores("SÜẞ\r\nİKİ\r\nsüss\r\n", &rules, board), ["iki 1", "süß 1"]);
    }
    assert_eq!(scores("banana nana", &rules, "ban/xna"), ["nana 1"]);
}

#[test]
fn a_board_of_one_letter_finishes_or_stops_at_its_limit() {
    // The paths of the longer words are more than the sweep has room for.
    assert_eq!(scores("aaa aaaaaaa", &Rules::boggle(), &"a".repeat(16)), ["aaaaaaa 5", "aaa 1"]);
    let short = dictionary("aaaaaaaa");
    let report = Solver::new(&short)
        .with_rules(&Rules::boggle())
        .scorer()
        .total(&"a".repeat(25).parse().unwrap(), &Limits::new());
    assert_eq!(report.outcome.solved(), Some(11));

    let list = (3..=16).map(|length| "a".repeat(length)).collect::<Vec<_>>().join("\n");
    let (dictionary, board) = (dictionary(&list), "a".repeat(16).parse().unwrap());
    let solver = Solver::new(&dictionary).with_rules(&Rules::boggle());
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

#[test]
fn an_offensive_word_scores_but_is_not_common_and_is_never_planted() {
    let dictionary =
        dictionary("bee beef").with_rarities_of(Dictionary::english()).with_offensive(["beef"]);
    let (rules, board) = (Rules::boggle(), "ebe/efe".parse().unwrap());
    let words = solve(&dictionary, &rules, &board);
    let marks: Vec<_> =
        words.words.iter().map(|word| (word.is_common, word.is_offensive)).collect();
    assert_eq!((words.total, marks), (2, vec![(true, false), (false, true)]));
    assert_eq!(solve(&dictionary, &rules.clone().with_common_only(true), &board).total, 1);
    let planting = Generator::new(&dictionary, &rules, &Recipe::default().with_word("BEEF"));
    assert_eq!(planting.err(), Some(wordament::RecipeError::Offensive));
}
