//! Input past a limit is refused, and the message names the limit.

use host::DISK;

use crate::{assert_refused, read};

#[test]
fn a_file_past_its_size_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(16_000_001).unwrap();
    assert!(DISK.read_text(file.path()).unwrap_err().to_string().ends_with("larger than 16 MB"));
    file.as_file().set_len(250_000_001).unwrap();
    let error = games::dict::read_dictionary(DISK, file.path()).unwrap_err();
    assert!(error.to_string().ends_with("larger than 250 MB"));
}

#[test]
fn a_line_may_have_exactly_one_megabyte() {
    let file = |length| format!("a\n{}\nb\n", "x".repeat(length));
    assert!(read("lines", file(1_000_000)).is_ok());
    assert_refused("lines", file(1_000_001), "line 2: the line is longer than 1 MB");
}

#[test]
fn counts_and_nesting_have_limits() {
    let cases = [
        ("wordament board", "a ".repeat(129), "128 cells"),
        ("wordament board", format!("a {} b", "/ ".repeat(400)), "128 cells"),
        ("capitals letters", "a".repeat(65), "1 to 64 letters"),
        ("mahjong layout", "<a>".repeat(65), "64 deep"),
        ("mahjong layout", "<map/>".repeat(1001), "1,000 layouts"),
        ("mahjong layout", "<map><block right='30000' bottom='30000'/></map>".into(), "512 tiles"),
        ("mahjong layout", "[".repeat(100_000), "not JSON"),
        ("gomoku record", "(;)".repeat(100_001), "100,000 games"),
        ("gomoku record", "(;".repeat(1001), "1,000 variations"),
        ("gomoku record", format!("(;C{})", "[]".repeat(100_001)), "100,000 values"),
        ("gomoku record", format!("Piskvorky 15x15\n{}", "x\n".repeat(10_000)), "10,000 lines"),
        ("gomoku record", "(;SZ[1000000000])".into(), "5 to 22 lines"),
        ("queens puzzle", "n=1000000000 init=[]".into(), "the limit is 100000000"),
        ("queens solution", format!("{{\"x\":{}", "[".repeat(64)), "64 deep"),
        ("word list", "a".repeat(16_000_001), "longer than 16 MB"),
        ("capitals rules", "(version: 1, max_moves: 1000000000)".into(), "1 to 10,000"),
    ];
    for (name, text, words) in cases {
        assert_refused(name, text, words);
    }
}
