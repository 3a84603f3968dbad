//! `ludic capitals`.

use serde_json::json;

use crate::{length, with_enable};

#[test]
fn the_words_and_tile_sets_of_the_capitals_examples() {
    for answer in with_enable("capitals compare", "coatrqivnbyo").lines() {
        assert_eq!((length(&answer["words"]), &answer["words"][0]), (371, &json!("invocatory")));
    }
    let cases = [
        ("1d2t.y 1Bl2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222", 1116, 6458, 0),
        ("c22toy 1e222h2 1le2lt 1aucl22 n2pypb t2222R2 ni2222", 2985, 46_370, 19_881),
    ];
    for (board, words, sets, wins) in cases {
        let letters: String = board.chars().filter(char::is_ascii_lowercase).collect();
        assert_eq!(length(&with_enable("capitals words", &letters).answer()["words"]), words);
        let answer =
            with_enable("capitals best --player 2 --by gained --top 0 --time-limit 1m", board)
                .answer();
        let moves = answer["moves"].as_array().unwrap();
        assert_eq!(
            (moves.len(), moves.iter().filter(|mv| mv["wins"] == true).count()),
            (sets, wins)
        );
        assert!(wins > 0 || moves[0]["gained"] == 11);
    }
}
