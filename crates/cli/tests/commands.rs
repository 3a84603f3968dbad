//! The contract of the command: its fields, its exit codes, and what it draws.

mod common;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use common::{Ran, ludic};
use serde_json::{Value, json};

const BOARD: &str = "1d2t.y 1Bl2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222";

fn run(command: &str) -> Ran {
    ludic(command, &[], "")
}

fn field(ran: &Ran, name: &str) -> Value {
    ran.lines().iter().map(|line| line[name].clone()).collect()
}

#[test]
fn wordament_gives_words_with_paths_even_when_a_suffix_begins_the_board() {
    let answer = ludic("wordament solve -ing d, o . --json --dict -", &[], "doing\ngod\n").answer();
    assert_eq!((&answer["status"], &answer["total"]), (&json!("solved"), &json!(19)));
    assert_eq!(
        answer["words"],
        json!([{ "word": "doing", "score": 19, "path": [[0, 1], [1, 0], [0, 0]] }])
    );
    for figure in ["expanded", "generated", "peak_frontier", "seconds"] {
        assert!(answer["stats"][figure].is_number());
    }
}

#[test]
fn a_file_is_answered_in_order_and_a_bad_line_spoils_only_itself() {
    for threads in ["1", "4"] {
        let boards = "ebe/efe\n\n# a comment\nabc\n".to_owned() + &"xxxx\nebe/efe\n".repeat(5000);
        let ran =
            ludic("wordament score --rules boggle --json --file - --threads", &[threads], boards);
        let lines = ran.lines();
        assert_eq!((ran.code, lines.len()), (2, 10_002));
        assert_eq!((&lines[1]["line"], &lines[1]["status"]), (&json!(4), &json!("invalid")));
        assert!(ran.err.contains("standard input, line 4: column 1: 3 tiles do not make a square"));
        for (number, line) in (5..).zip(&lines[2..]) {
            let total = if number % 2 == 0 { &lines[0]["total"] } else { &json!(0) };
            assert_eq!((&line["line"], &line["total"]), (&json!(number), total));
        }
        assert_ne!(lines[0]["total"], 0);
    }
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let text = "étés\r\n\r\n\"SÉTÉ\"\rxxxx";
    let utf16 = |bom: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{bom}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let latin1 = text.chars().map(|c| c as u8).collect();
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("words");
    let saved: [Vec<u8>; 5] = [
        format!("\u{feff}{text}").into(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        latin1,
    ];
    for bytes in saved {
        std::fs::write(&list, &bytes).unwrap();
        let ran = ludic(
            "wordament score --rules boggle --json --file - --dict",
            &[list.to_str().unwrap()],
            bytes,
        );
        assert_eq!(
            (field(&ran, "line"), field(&ran, "total")),
            (json!([1, 3, 4]), json!([2, 2, 1])),
            "{}",
            ran.err
        );
    }
}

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

#[test]
fn mahjong_solves_what_it_deals() {
    let deals = run("mahjong deal --count 4 --seed 1").out;
    let solved = ludic("mahjong solve --deals - --json", &[], deals.clone());
    assert_eq!((solved.code, field(&solved, "tiles_left")), (0, json!([0, 0, 0, 0])));
    assert_eq!(solved.lines()[3]["moves"].as_array().unwrap().len(), 72);
    assert_eq!(ludic("mahjong solve --deals - --algorithm waves", &[], deals).code, 3);

    let fresh = run("mahjong deal --json").answer();
    assert_eq!(run(&format!("mahjong deal --json --seed {}", fresh["seed"])).answer(), fresh);

    let row = "0 0 0\n2 0 0\n4 0 0\n6 0 0";
    let lost = ludic("mahjong solve --layout - --format xyz --json --deal", &["b1 dr b1 dr"], row);
    assert_eq!((lost.code, field(&lost, "status")), (1, json!(["unsolvable"])));
    // As xmahjongg's `y x z`, the same numbers are a column, in which every tile is free.
    assert_eq!(ludic("mahjong solve --layout - --deal", &["b1 dr b1 dr"], row).code, 0);
}

#[test]
fn gomoku_uses_its_budget_and_proves_what_it_can() {
    let quiet = run("gomoku best h8 i9 --node-limit 2000 --json").answer();
    assert_eq!(
        (&quiet["status"], &quiet["proven"], &quiet["pv"][0]),
        (&json!("solved"), &json!(false), &quiet["move"])
    );
    let win = run("gomoku best a8a1b8b1d8c1e8d1 --json").answer();
    assert_eq!((&win["move"], &win["proven"]), (&json!("c8"), &json!(true)));
    assert_eq!(ludic("gomoku best --json", &[""], "").answer()["move"], "h8");
    let stages = run("gomoku best h8c3 --algorithm dp --depth 2 --stages --json").answer();
    assert_eq!(stages["stages"].as_array().unwrap().len(), 2);
}

#[test]
fn nqueens_compare_gives_the_published_figures() {
    let ran = run("nqueens compare 4 --first 1,1 --json");
    assert_eq!(
        (ran.code, field(&ran, "algorithm")),
        (0, json!(["ida-star", "branch-and-bound", "tuned"]))
    );
    assert_eq!(
        (field(&ran, "nodes"), field(&ran, "heuristic")),
        (json!([4, 11, null]), json!([1, 4, null]))
    );
    assert_eq!(run("nqueens solve 4 --first 2,1 --json").answer()["queens"], json!([1, 3, 0, 2]));
    assert_eq!(run("nqueens count 3 --json").answer()["count"], 0);
    assert_eq!(run("nqueens solve 3").code, 1);
}

#[test]
fn a_limit_exits_with_three_and_is_named() {
    let cases = [
        ("nqueens count 30 --time-limit 10ms", "time"),
        ("nqueens solve 4 --first 2,1 --depth-limit 3", "depth"),
        ("wordament solve perslatgsineters --node-limit 5", "nodes"),
        ("capitals words coatrqivnbyo --no-prune --memory-limit 2MB", "memory"),
    ];
    for (command, limit) in cases {
        let ran = ludic(command, &["--json"], "");
        assert_eq!(
            (ran.code, field(&ran, "status"), field(&ran, "limit")),
            (3, json!(["stopped"]), json!([limit]))
        );
    }
}

#[test]
fn every_game_traces_compares_and_draws() {
    let deal = run("mahjong deal --seed 1").out;
    let inputs = [
        ("wordament", "solve", vec!["pyeo/sapa/hytr/coeh"], "  P  Y  E  O"),
        ("capitals", "words", vec!["coatrqivnbyo"], "C O A T R Q"),
        ("capitals", "best", vec![BOARD, "--player", "2"], "  0   1   2   3"),
        ("mahjong", "solve", vec!["--deal", &deal], "level 4"),
        ("gomoku", "best", vec!["h8i9"], " 9 . . . . . . . . O"),
        ("nqueens", "solve", vec!["8", "--first", "2,1"], " . Q . . . . . ."),
    ];
    for (game, question, input, drawn) in inputs {
        let with =
            |command: &str| ludic(&format!("{game} {command} --node-limit 20000"), &input, "");
        let trace =
            with(&format!("{question} --trace --trace-limit 2 --json")).lines().remove(0)["trace"]
                .take();
        assert_eq!((trace.as_array().unwrap().len(), &trace[1]["step"]), (2, &json!(2)), "{game}");
        assert!(with(&format!("{question} --trace")).out.starts_with("step  expanded"), "{game}");

        let (answer, comparison) = (with(question), with("compare"));
        for ran in [&answer, &comparison] {
            assert!(
                ran.code == 0 && ran.out.contains(drawn) && !ran.out.contains('\x1b'),
                "{}",
                ran.out
            );
        }
        assert!(
            comparison.out.lines().last().unwrap().contains(" did best: "),
            "{}",
            comparison.out
        );
    }
}

#[test]
fn bad_input_exits_with_two_and_names_the_place_and_the_cause() {
    let cases = [
        ("wordament solve abc/de", "the board: column 5: the board is ragged"),
        ("wordament solve abcd --start 2,0", "no tile at row,column 2,0"),
        ("wordament solve abcd --dict -", "standard input: the dictionary is empty"),
        ("wordament score --file no-such-file", "no-such-file: "),
        ("wordament solve abcd --algorithm tuned --trace", "--trace needs a textbook algorithm"),
        ("capitals words ab3", "the letters: column 3: '3' is not a letter"),
        ("capitals best 111111 --player 1", "a board has 7 columns"),
        (
            "capitals best ...... 1...... ...... ....... ...... ....... ...... --player 1",
            "the game is over",
        ),
        ("mahjong solve --deal 1 1", "the deal has 2 faces, but the layout has 144"),
        ("mahjong deal --layout tortoise", "neither `turtle` nor a file"),
        ("gomoku best h8h8", "the position: column 3: move 2: h8 already has a stone"),
        ("gomoku best a1a2b1b2c1c2d1d2e1", "the game is over: black has five"),
        ("nqueens solve 8 --first 0,1", "column and row count from 1"),
        ("nqueens count 33", "the limit is 32"),
        (
            "nqueens solve 8 --algorithm best",
            "the known ones are ida-star, branch-and-bound, tuned",
        ),
        ("nqueens count 8 --time-limit soon", "`soon` is not a time"),
    ];
    for (command, cause) in cases {
        let (plain, json) = (run(command), ludic(command, &["--json"], ""));
        assert!(
            plain.code == 2 && plain.out.is_empty() && plain.err.contains(cause),
            "{command}: {}",
            plain.err
        );
        assert_eq!((json.code, field(&json, "status")), (2, json!(["invalid"])), "{command}");
        assert!(
            json.lines()[0]["error"].as_str().unwrap().contains(cause),
            "{command}: {}",
            json.out
        );
    }
}

fn spawn(command: &str) -> std::process::Child {
    let mut ludic = Command::new(env!("CARGO_BIN_EXE_ludic"));
    ludic
        .env_remove("RUST_LOG")
        .args(command.split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    for format in ["", " --json"] {
        let mut child = spawn(&format!("mahjong deal --seed 1 --count 1000000000{format}"));
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_best_so_far() {
    let mut child = spawn("gomoku best h8i9 --time-limit 10m --json -v");
    // The first line of the log shows that the search has begun.
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
    log.next();
    assert!(
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -INT {}", child.id()))
            .status()
            .unwrap()
            .success()
    );
    log.for_each(drop);
    let output = child.wait_with_output().unwrap();
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &answer["limit"]), (Some(3), &json!("cancelled")));
    assert!(answer["move"].is_string());
}
