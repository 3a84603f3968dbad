//! Commands as a page would send them: in JSON, with their files in memory.

use games::testing::replies;
use host::Memory;
use serde_json::{Value, json};

#[test]
fn every_game_answers_a_request_that_leaves_out_what_has_a_default() {
    let host = Memory::with("row.xyz", "x,y,z\n0,0,0\n2,0,0");
    let cases = [
        (
            json!({ "capitals": { "words": { "letters": ["cta"] } } }),
            "words",
            json!(["act", "cat"]),
        ),
        (
            json!({ "wordament": { "solve": { "board": ["zo/oz"], "rules": "boggle" } } }),
            "total",
            json!(1),
        ),
        (
            json!({ "mahjong": { "solve": { "layout": "row.xyz", "deal": ["1 1"] } } }),
            "moves",
            json!([[0, 1]]),
        ),
        (json!({ "gomoku": { "show": { "position": ["h8i9"] } } }), "moves", json!(["h8", "i9"])),
        (json!({ "nqueens": { "count": { "size": 6 } } }), "count", json!(4)),
        (json!({ "dict": { "check": { "words": ["zebra"] } } }), "found", json!(true)),
    ];
    for (request, field, value) in cases {
        assert_eq!(replies(&host, request.clone()).unwrap()[0][field], value, "{request}");
    }
}

#[test]
fn files_come_from_the_host_and_go_back_to_it() {
    let host = Memory::with("list.txt", "cab\nr2d2\n");
    host.insert("boards.txt", "ab/cd\nabc/de\n");
    replies(&host, json!({ "dict": { "build": { "list": "list.txt", "output": "built" } } }))
        .unwrap();
    let score = json!({ "file": "boards.txt", "dict": "built", "rules": "boggle" });
    let lines = replies(&host, json!({ "wordament": { "score": score } })).unwrap();
    let field = |name: &str| lines.iter().map(|line| line[name].clone()).collect::<Value>();
    assert_eq!((field("input_line"), field("total")), (json!([1, 2]), json!([1, null])));
    assert!(host.take_warnings()[0].contains("boards.txt, line 2: column 5"));
}

#[test]
fn a_line_of_gomoku_solve_is_the_winning_one() {
    let host = Memory::with("positions", "# Two open threes\nh8a1i8a4h9a7i9a10\nh8h8\n");
    let lines = replies(&host, json!({ "gomoku": { "solve": { "file": "positions" } } })).unwrap();
    assert!(lines[0]["line"].is_array() && lines[1].get("line").is_none());
    assert_eq!([&lines[0]["input_line"], &lines[1]["input_line"]], [2, 3]);
}

#[test]
fn capitals_writes_a_final_sigma_as_the_other_commands_do() {
    let host = Memory::with("list.txt", "φως");
    let ask = |request| replies(&host, json!({ "capitals": request })).unwrap().remove(0);
    let words = ask(json!({ "words": { "letters": ["σωφ"], "dict": "list.txt" } }));
    assert_eq!(words["words"], json!(["φως"]));
    let board = ["φωσ... B...... ...... ....... ...... ......R ......"];
    let game = json!({ "board": board, "player": 1, "dict": "list.txt", "algorithm": "longest", "word": "φως" });
    assert_eq!(ask(json!({ "best": game }))["moves"][0]["word"], "φως");
    assert_eq!(ask(json!({ "apply": game }))["word"], "φως");
}
