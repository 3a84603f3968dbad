//! `ludic capitals`.

use serde_json::json;

use crate::{BOARD, field, ludic, run};

const AFTER: &str = "c22toy 1e222h2 1le2lt 1aucl22 n2pypb t2222R2 ni2222";
const ALIBIED: &str = "--cells 1,4 1,2 2,3 5,1 3,5 4,1 0,1";

#[test]
fn capitals_gives_words_and_moves() {
    let words =
        ludic("capitals words tac --json --min-length 2 --dict -", &[], "at\ncat\nact\ndon't");
    assert_eq!(words.answer()["words"], json!(["act", "cat", "at"]));
    assert!(words.err.contains("skipped 1 line; the first is line 4"), "{}", words.err);

    let best = ludic(
        "capitals best --player 2 --by gained --top 0 --json --dict -",
        &[BOARD, "--time-limit=10m"],
        "alibied",
    )
    .answer();
    let cells = json!([[1, 4], [1, 2], [2, 3], [5, 1], [3, 5], [4, 1], [0, 1]]);
    let real = best["moves"].as_array().unwrap().iter().find(|mv| mv["cells"] == cells).unwrap();
    let claims = ["gained", "razed", "takes_capital", "wins"].map(|name| real[name].clone());
    assert_eq!(json!(claims), json!([7, 10, true, false]));
    let shape = |board: &str| board.replace(char::is_lowercase, "?");
    assert_eq!(shape(real["after"].as_str().unwrap()), shape(AFTER));
}

#[test]
fn the_look_ahead_gives_each_moves_risk_and_keeps_to_the_words_allowed() {
    let best = |more: &str| {
        let command = format!("capitals best {BOARD} --player 1 --json --node-limit 100000 {more}");
        run(command.trim_end()).answer()
    };
    let answer = best("");
    let moves = answer["moves"].as_array().unwrap();
    assert_eq!((&answer["algorithm"], moves.len()), (&json!("lookahead"), 10));
    assert!(moves.iter().all(|mv| (0.0..=1.0).contains(&mv["capital_risk"].as_f64().unwrap())));

    let words = |more: &str| -> Vec<String> {
        let answer = best(&format!("--by length {more}"));
        let moves = answer["moves"].as_array().unwrap();
        moves.iter().map(|mv| mv["word"].as_str().unwrap().into()).collect()
    };
    let first = words("--top 1").remove(0);
    assert!(!words(&format!("--exclude {}", first.to_uppercase())).contains(&first));
    let english = capitals::Dictionary::english();
    let is_common = |word: &String| english.is_common(english.find(word).unwrap());
    assert!(words("--common").iter().all(is_common) && !words("--top 10").iter().all(is_common));
}

#[test]
fn a_live_game_is_followed_through_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let [file, svg] = ["game.ron", "move.svg"].map(|name| folder.path().join(name));
    let (file, picture) = (file.to_str().unwrap(), svg.to_str().unwrap());
    let first = format!("capitals apply {BOARD} --player 2 {ALIBIED} --letters COELLAUCLNT --json");
    let applied = ludic(&first, &["--save", file, "--svg", picture], "").answer();
    assert_eq!((&applied["board"], &applied["to_move"]), (&json!(AFTER), &json!(2)));
    assert_eq!(std::fs::read_to_string(&svg).unwrap().matches("<circle").count(), 7);

    let best = ludic("capitals best --json --top 1 --time-limit 10m", &[file], "").answer();
    assert_eq!((&best["proven"], &best["moves"][0]["wins"]), (&json!(true), &json!(true)));
    let second = "capitals apply --json --cells 0,5 0,4 0,3 --capital 3,0";
    let applied = ludic(second, &[file], "").answer();
    let board = "c22222 1e222h2 1le2lt Baucl22 n2pypb t2222R2 ni2222";
    assert_eq!(
        json!([applied["word"], applied["board"], applied["to_move"]]),
        json!(["toy", board, 1])
    );
}

#[test]
fn what_the_commands_draw_can_be_pasted_back() {
    for command in ["best --by razed", "show"] {
        let drawn = run(&format!("capitals {command} {BOARD} --player 2")).out;
        assert_eq!(ludic("capitals show - --json", &[], drawn).answer()["board"], BOARD);
    }
}

#[test]
fn a_wrong_move_is_an_error_that_names_the_cell() {
    let cases = [
        ("--cells 1,4 1,2 2,2 0,0", "cell 0,0 shows no letter"),
        ("--cells 1,4 1,2 1,4", "cell 1,4 is used twice"),
        ("--cells 1,4 0,6", "there is no cell 0,6"),
        ("--cells 5,1 6,1 6,0 0,3 --word bin", "`bin` does not use the 't' at cell 0,3"),
        ("--cells 5,1 6,1 6,0 4,2", "does not use the"),
        ("--cells 4,2 4,4 5,1", "the cells 4,2 4,4 5,1 show `ppb`, which makes no word"),
        ("--word bin", "could be any of the cells 4,5 5,1"),
        ("--word lad --letters z", "fresh letters, not 1, for the cells"),
    ];
    for (arguments, message) in cases {
        let ran = run(&format!("capitals apply {BOARD} --player 2 {arguments}"));
        assert!(ran.code == 2 && ran.err.contains(message), "{arguments}: {}", ran.err);
    }
}

#[test]
fn a_match_swaps_sides_obeys_the_rules_and_is_the_same_on_any_number_of_threads() {
    let mirror = run("capitals match safe safe --games 6 --time-limit 10m --json").answer();
    assert_eq!((&mirror["score"], &mirror["games"]), (&json!(0.5), &json!(6)));
    let command = "capitals match lookahead one-ply longest --games 4 --node-limit 5000 --json";
    let [one, two] = [1, 2].map(|threads| run(&format!("{command} --threads {threads}")));
    assert_eq!(one.out, two.out);
    let pairs = json!([["lookahead", "one-ply"], ["lookahead", "longest"], ["one-ply", "longest"]]);
    assert_eq!(field(&one, "players"), pairs);

    let capped = "capitals match safe longest --games 4 --time-limit 10m --json --rules -";
    let capped = ludic(capped, &[], "(version: 1, max_moves: 2)").answer();
    assert_eq!((&capped["draws"], &capped["moves"]), (&json!(4), &json!(8)));
}
