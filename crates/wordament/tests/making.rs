//! Generated boards, and the search for the best one.

use std::collections::HashSet;

use wordament::{
    Board, Cancel, Dice, Dictionary, Generator, Limit, Limits, Optimizer, Progress, Recipe, Rules,
    Size, Solver, Status, Words,
};

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn words(solver: &Solver<'_>, board: &Board) -> Words {
    solver.solve(board, &Limits::new()).outcome.solved().unwrap()
}

fn boards(rules: &Rules, recipe: &Recipe, seed: u64) -> Vec<Board> {
    let generator = Generator::new(Dictionary::english(), rules, recipe).unwrap();
    let board = |number| generator.board(seed, number, &Limits::new()).outcome.solved().unwrap();
    (0..20).map(board).collect()
}

/// Whether each letter can have a die of its own, by trying every way.
fn can_be_rolled(letters: &[char], dice: &[&str], used: u32, failed: &mut HashSet<u32>) -> bool {
    let Some((&first, rest)) = letters.split_first() else { return true };
    let mut fitting =
        (0..dice.len()).filter(|&die| used >> die & 1 == 0 && dice[die].contains(first));
    failed.insert(used) && fitting.any(|die| can_be_rolled(rest, dice, used | 1 << die, failed))
}

#[test]
fn a_seed_gives_the_same_boards_in_every_release() {
    let (rules, dice) = (Rules::boggle(), Recipe::default().with_dice(Dice::New));
    assert_eq!(boards(&rules, &dice, 1)[0].to_string(), "tljo/ules/spoe/gvtt");
    assert_eq!(boards(&rules, &Recipe::new(size("2x3")), 1)[0].to_string(), "src/ren");
    let all: HashSet<Board> = [1, 2].iter().flat_map(|&seed| boards(&rules, &dice, seed)).collect();
    assert_eq!(all.len(), 40);
}

#[test]
fn boards_have_their_word_and_their_floor_and_are_true_rolls() {
    for rules in [Rules::boggle(), Rules::wordament()] {
        let solver = Solver::new(Dictionary::english()).with_rules(&rules);
        let recipe = Recipe::default().with_dice(Dice::Classic).with_word("Equator");
        for board in boards(&rules, &recipe.with_min_common(200), 3) {
            let words = words(&solver, &board);
            assert!(words.get("equator").is_some(), "{board}");
            assert!(words.words.iter().filter(|word| word.is_common).count() >= 200, "{board}");
            let first = |cell| board.tile(cell)?.to_string().chars().next();
            let letters: Vec<char> = board.cells().filter_map(first).collect();
            assert!(
                can_be_rolled(&letters, Dice::Classic.faces(), 0, &mut HashSet::new()),
                "{board}"
            );
        }
    }
}

#[test]
fn a_word_can_fill_a_board_of_any_shape() {
    let (rules, word) = (Rules::boggle(), "counterrevolutionary");
    let solver = Solver::new(Dictionary::english()).with_rules(&rules);
    for shape in ["1x20", "20x1", "2x10", "4x5"] {
        for board in boards(&rules, &Recipe::new(size(shape)).with_word(word), 4) {
            assert!(words(&solver, &board).get(word).is_some(), "{board}");
        }
    }
}

#[test]
fn a_recipe_that_cannot_be_followed_says_why() {
    let (english, rules) = (Dictionary::english(), Rules::boggle());
    let cases = [
        (Recipe::default().with_word("xqzz"), "is not in the dictionary"),
        (Recipe::default().with_word("an"), "is too short"),
        (Recipe::default().with_word("qat"), "cannot be spelled"),
        (Recipe::default().with_word("pizza").with_dice(Dice::New), "cannot be spelled"),
        (Recipe::new(size("2")).with_word("pizza"), "is too long"),
    ];
    for (recipe, cause) in cases {
        let error = Generator::new(english, &rules, &recipe).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let too_many = Recipe::new(size("2")).with_min_common(1000);
    assert!(Generator::new(&"cat".parse().unwrap(), &rules, &too_many).is_err());
    let generator = Generator::new(english, &rules, &too_many).unwrap();
    assert_eq!(generator.board(0, 0, &Limits::new()).outcome.status(), Status::GaveUp);
    let stopped = generator.board(0, 0, &Limits::new().with_nodes(9));
    assert_eq!(stopped.outcome.limit(), Some(Limit::Nodes));
}

#[test]
fn the_optimizer_finds_what_trying_every_board_does() {
    let letters = ['a', 'e', 'r', 's', 't'];
    let list =
        Dictionary::english().words().filter(|word| word.chars().all(|c| letters.contains(&c)));
    let dictionary: Dictionary = list.collect::<Vec<_>>().join("\n").parse().unwrap();
    let solver = Solver::new(&dictionary);
    let totals = (0..5_usize.pow(6)).map(|number| {
        let text: String = (0..6).map(|place| letters[number / 5_usize.pow(place) % 5]).collect();
        words(&solver, &format!("{}/{}", &text[..3], &text[3..]).parse().unwrap()).total
    });
    let (most, optimizer) = (totals.max().unwrap(), Optimizer::new(&solver, size("2x3")));

    let report = optimizer.run(&Limits::new());
    assert!(!report.outcome.is_proven());
    assert_eq!(report.stats.iterations, 24);
    let best = report.outcome.solved().unwrap();
    assert_eq!((best.total, words(&solver, &best.board).total), (most, most));
    for optimizer in [optimizer, optimizer.with_seed(9).with_target(most)] {
        let [one, many] = [1, 8].map(|threads| optimizer.run(&Limits::new().with_threads(threads)));
        assert_eq!(one.outcome, many.outcome);
    }
}

#[test]
fn the_optimizer_keeps_to_its_limits_and_reports_progress() {
    let solver = Solver::new(Dictionary::english()).with_rules(&Rules::boggle());
    let (optimizer, progress) = (Optimizer::new(&solver, size("3x3")), Progress::new());
    let report = optimizer.run(&Limits::new().with_nodes(5120).with_progress(&progress));
    assert_eq!((report.outcome.status(), report.stats.expanded), (Status::Solved, 5120));
    assert_eq!(Some(progress.done()), progress.total());

    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(
        optimizer.run(&Limits::new().with_cancel(&cancel)).outcome.limit(),
        Some(Limit::Cancelled)
    );
}
