//! `ludic wordament`.

use serde_json::json;

use crate::{field, ludic};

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
