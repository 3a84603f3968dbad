//! The records that `ludic gomoku` takes, as files and as arguments.

use serde_json::json;

use crate::{Ran, ludic};

fn show_file(bytes: &[u8], options: &[&str]) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    ludic("gomoku show --json", &[&[file.path().to_str().unwrap()], options].concat(), "")
}

#[test]
fn a_record_reads_the_same_from_a_file_a_pipe_and_an_argument() {
    for text in [
        "1. g7 h9 2. k10",
        "1.g7 2.h9 3.k10",
        "https://a.example/#/g7h9k10",
        "15\n15\n3\n8 6\n6 7\n5 10\n",
        "[GameType \"61,15\"]\n1. g7 h9 2. k10 white 3. -- 0-1",
        "(;QPR[gi,hg];Black[kf])",
        "<database><game><move>g7 h9 k10</move></game></database>",
    ] {
        let show = |argument, input| ludic("gomoku show --json", &[argument], input);
        for ran in [show_file(text.as_bytes(), &[]), show("-", text), show(text, "")] {
            assert_eq!(
                (&ran.answer()["moves"], &*ran.err),
                (&json!(["g7", "h9", "k10"]), ""),
                "{text}"
            );
        }
    }
    let words = ludic("gomoku show --json 1. g7 h9", &[], "").answer();
    assert_eq!(words["moves"], json!(["g7", "h9"]));
    let missing = ludic("gomoku show 1.sgf", &[], "");
    assert!(missing.code == 2 && missing.err.contains("1.sgf: "), "{}", missing.err);
}

#[test]
fn a_guessed_or_unknown_rule_names_the_flag_that_settles_it() {
    for (text, code) in [("(;RU[Gomoku];B[hh])", 0), ("(;RU[Pente];B[hh])", 2)] {
        let ran = show_file(text.as_bytes(), &[]);
        assert!(ran.code == code && ran.err.contains("--rule"), "{}", ran.err);
        let settled = show_file(text.as_bytes(), &["--rule", "caro"]);
        assert_eq!((&settled.answer()["rule"], &*settled.err), (&json!("caro"), ""));
    }
}

#[test]
fn a_pass_keeps_the_moves_and_warns() {
    let ran = show_file(b"(;RE[0:1];B[hh];W[];B[ii])", &[]);
    let answer = ran.answer();
    assert_eq!(
        [&answer["moves"], &answer["to_move"], &answer["result"]],
        [&json!(["h8", "i7"]), &json!("white"), &json!("white")]
    );
    assert!(ran.err.contains("passes"), "{}", ran.err);
}

#[test]
fn another_format_is_refused_with_those_that_are_read() {
    for bytes in [&b"\xffRenLib\xff\x03\x00\x78\x00"[..], b"{[C5][a][b];B(J,10);W(I,9)}"] {
        let ran = show_file(bytes, &[]);
        let is_listed = ["SGF", ".psq", ".rif", ".sav"].iter().all(|name| ran.err.contains(name));
        assert!(ran.code == 2 && is_listed, "{}", ran.err);
    }
}

#[test]
fn a_record_is_read_in_the_encoding_that_it_names() {
    // In Shift JIS the second byte of this character is a backslash.
    for (record, name) in [
        (&b"(;CA[gb2312]PB[\xba\xda];B[hh])"[..], "黑"),
        (b"(;PB[\x95\x5c]CA[Shift_JIS];B[hh])", "表"),
        (b"(;CA[ANSI]PB[Ann];B[hh])", "Ann"),
    ] {
        let ran = show_file(record, &[]);
        assert_eq!((&ran.answer()["players"][0], &*ran.err), (&json!(name), ""));
    }
}

#[test]
fn one_game_of_a_large_database_is_read() {
    let info = format!("<game><info>{}</info></game>", "x".repeat(1_000_000)).repeat(17);
    let text = format!("<games>{info}<game bresult='0'><move>h8</move></game></games>");
    let answer = show_file(text.as_bytes(), &["--game", "18"]).answer();
    assert_eq!((&answer["moves"], &answer["result"]), (&json!(["h8"]), &json!("white")));
}
