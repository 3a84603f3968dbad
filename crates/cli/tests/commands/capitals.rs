//! `ludic capitals`.

use serde_json::json;

use crate::{BOARD, ludic};

#[test]
fn capitals_gives_words_and_moves() {
    let words =
        ludic("capitals words tac --json --min-length 2 --dict -", &[], "at\ncat\nact\ndon't");
    assert_eq!(words.answer()["words"], json!(["act", "cat", "at"]));
    assert!(words.err.contains("skipped 1 line; the first is line 4"), "{}", words.err);

    let best =
        ludic("capitals best --player 2 --by gained --top 0 --json --dict -", &[BOARD], "alibied")
            .answer();
    let cells = json!([[1, 4], [1, 2], [2, 3], [5, 1], [3, 5], [4, 1], [0, 1]]);
    let real = best["moves"].as_array().unwrap().iter().find(|mv| mv["cells"] == cells).unwrap();
    let claims = ["gained", "razed", "takes_capital", "wins"].map(|name| real[name].clone());
    assert_eq!(json!(claims), json!([7, 10, true, false]));
    let shape = |board: &str| board.replace(char::is_lowercase, "?");
    assert_eq!(
        shape(real["after"].as_str().unwrap()),
        shape("c22toy 1e222h2 1le2lt 1aucl22 n2pypb t2222R2 ni2222")
    );
}
