//! `pbrain-ludic`, as managers talk to it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

/// The answers to a whole script that is sent at once, with `|` for a line end.
fn talk(script: &str) -> Vec<String> {
    let script = format!("INFO max_node 3000|{script}|").replace('|', "\r\n");
    let output =
        assert_cmd::cargo::cargo_bin_cmd!("pbrain-ludic").write_stdin(script).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect()
}

fn first_words(script: &str) -> Vec<String> {
    talk(script).iter().map(|line| line.split([' ', '=']).next().unwrap().into()).collect()
}

/// The engine has three in a row and a gap, with two more beyond it, and the opponent a four.
const OVERLINE: &str = "BOARD|0,0,1|1,0,1|2,0,1|4,0,1|5,0,1|0,5,2|1,5,2|2,5,2|3,5,2|9,9,2|DONE";

#[test]
fn there_is_no_banner_and_no_command_is_fatal() {
    let script = "about||start 4|START 20|RECTSTART 15,20|dance|TURN 20,0|TURN x|INFO colour red|BOARD|1,1,3|DONE|begin|TURN 10,9|END|ABOUT";
    let answers =
        ["name", "ERROR", "OK", "ERROR", "UNKNOWN", "ERROR", "ERROR", "ERROR", "10,9", "ERROR"];
    assert_eq!(first_words(script), answers);
    assert_eq!(first_words("BEGIN"), ["ERROR"]);
}

#[test]
fn start_wipes_the_game_but_keeps_the_settings() {
    assert_eq!(
        talk("START 15|BEGIN|START 15|BEGIN|RESTART|BEGIN|TAKEBACK 7,7|BEGIN"),
        ["OK", "7,7"].repeat(4)
    );
    assert_eq!(talk(&format!("START 15|{OVERLINE}")), ["OK", "3,0"]);
    assert_eq!(
        talk(&format!("INFO rule 1|START 15|{OVERLINE}|RESTART|{OVERLINE}")),
        ["OK", "4,5"].repeat(2)
    );
    assert_eq!(
        talk(&format!("START 15|{OVERLINE}|INFO rule 1|{OVERLINE}|BOARD|DONE")),
        ["OK", "3,0", "4,5", "7,7"]
    );
}

#[test]
fn a_setting_that_cannot_be_kept_is_reported_at_the_next_move() {
    for setting in ["rule 2", "max_memory 1000"] {
        assert_eq!(
            first_words(&format!("INFO {setting}|START 15|ABOUT|BEGIN")),
            ["OK", "name", "ERROR"]
        );
    }
    let extremes =
        "INFO max_memory 99999999999|INFO timeout_turn 0|INFO timeout_match 1000|INFO time_left -5";
    assert_eq!(talk(&format!("START 15|{extremes}|{OVERLINE}")), ["OK", "3,0"]);
}

#[test]
fn there_is_a_legal_move_when_the_only_block_is_forbidden() {
    let stones = "7,7,1|6,9,2|5,9,1|6,10,2|5,8,1|6,11,2|7,8,1|6,12,2|6,13,1|0,14,2|DONE";
    let answers =
        talk(&format!("START 15|INFO rule 4|YXBOARD|{stones}|YXSHOWFORBID|BOARD|{stones}"));
    assert!(
        answers[1].starts_with("FORBID ")
            && answers[1].contains("0608")
            && answers[1].ends_with('.')
    );
    assert!(answers[2] != "6,8" && !stones.contains(&format!("|{},", answers[2])), "{answers:?}");
    assert!(answers[2].split(',').all(|number| number.parse::<u8>().is_ok()), "{answers:?}");
}

#[test]
fn swap2_lays_three_stones_and_takes_the_better_colour() {
    assert_eq!(talk("START 15|SWAP2BOARD|DONE")[1].split(' ').count(), 3);
    assert_eq!(talk("START 15|SWAP2BOARD|7,7|0,0|8,7|DONE")[1], "SWAP");
    assert!(talk("START 15|SWAP2BOARD|0,0|7,7|14,0|8,7|0,14|DONE")[1].contains(','));
}

#[test]
fn yixin_gets_several_lines_and_can_block_points() {
    let board = "START 15|YXBOARD|7,7,1|8,6,2|DONE";
    let answers = talk(&format!("{board}|YXNBEST 3"));
    assert!(answers.len() == 5 && answers[3].starts_with("MESSAGE (3) depth"), "{answers:?}");
    let best = talk(&format!("{board}|YXNBEST 1")).remove(1);
    assert_ne!(talk(&format!("{board}|YXBLOCK|{best}|DONE|YXNBEST 1"))[1], best);
    assert_eq!(
        talk(&format!("{board}|YXBLOCK|{best}|DONE|YXBLOCKRESET|YXHASHCLEAR|YXNBEST 1"))[1],
        best
    );
    assert_eq!(talk(&format!("{board}|YXBALANCETWO 0"))[1].split(' ').count(), 2);
}

#[test]
fn stop_and_end_cut_an_endless_search_short() {
    let mut brain = Command::new(env!("CARGO_BIN_EXE_pbrain-ludic"));
    let mut brain = brain.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (brain.stdin.take().unwrap(), brain.stdout.take().unwrap());
    let mut lines = BufReader::new(output).lines().map(Result::unwrap);
    writeln!(
        input,
        "YXSHOWINFO\nSTART 15\nINFO hash_size 1024\nINFO timeout_turn 999999999\nTURN 7,7"
    )
    .unwrap();
    assert!(lines.any(|line| line.starts_with("MESSAGE")));
    writeln!(input, "YXSTOP").unwrap();
    assert!(lines.any(|line| line.starts_with(|c: char| c.is_ascii_digit())));
    writeln!(input, "TURN 0,0\nEND").unwrap();
    lines.for_each(drop);
    assert!(brain.wait().unwrap().success());
}
