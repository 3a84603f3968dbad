//! Bytes become the right text, and a guess is never silent.

use std::path::Path;

use anyhow::Result;
use encoding_rs::{KOI8_R, UTF_16LE, WINDOWS_1251};
use host::{Encoding, Memory};

const RUSSIAN: &str = "собака\nкошка\nлошадь\nкорова\n";

/// The text, read whole and read line by line, and the warnings of each reading.
fn read(bytes: &[u8], given: Option<&'static Encoding>) -> [Result<(String, Vec<String>)>; 2] {
    let (mut memory, path) = (Memory::with("list.txt", bytes), Path::new("list.txt"));
    memory.encoding = given;
    let by_lines = || {
        let (mut lines, mut text) = (memory.files().lines(path)?, String::new());
        while let Some(batch) = lines.next_batch()? {
            text.extend(batch.iter().flat_map(|line| [line.text, "\n"]));
        }
        Ok(text)
    };
    let whole = memory.files().read_text(path).map(|text| (text, memory.take_warnings()));
    [whole, by_lines().map(|text| (text, memory.take_warnings()))]
}

fn utf_16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_known_encoding_is_read_in_silence() {
    let marked = format!("\u{feff}{RUSSIAN}");
    let cases = [
        (RUSSIAN.into(), None),
        (RUSSIAN.replace('\n', "\r").into(), None),
        (marked.clone().into(), Some(KOI8_R)),
        (utf_16(&marked), None),
        (utf_16(RUSSIAN), Some(UTF_16LE)),
        (KOI8_R.encode(RUSSIAN).0.into_owned(), Some(KOI8_R)),
    ];
    for (bytes, given) in cases {
        for result in read(&bytes, given) {
            assert_eq!(result.unwrap(), (RUSSIAN.into(), Vec::new()), "{given:?}");
        }
    }
}

#[test]
fn a_guess_is_named_with_the_flag_that_settles_it() {
    for result in read(&WINDOWS_1251.encode(RUSSIAN).0, None) {
        let (text, warnings) = result.unwrap();
        assert_eq!((&*text, warnings.len()), (RUSSIAN, 1));
        assert!(["list.txt", "windows-1251", "--encoding"].iter().all(|w| warnings[0].contains(w)));
    }
}

#[test]
fn what_is_no_text_is_refused_with_its_cause() {
    for (bytes, cause) in
        [(utf_16("cat\n"), "--encoding utf-16le"), (b"\x1f\x8b\x08".into(), "gzip")]
    {
        for result in read(&bytes, None) {
            let message = format!("{:#}", result.unwrap_err());
            assert!(message.starts_with("list.txt") && message.contains(cause), "{message}");
        }
    }
}

#[test]
fn a_declared_encoding_holds_unless_the_user_gives_another() {
    let (mut memory, path) = (Memory::default(), Path::new("list.dic"));
    let bytes = || KOI8_R.encode(RUSSIAN).0.into_owned();
    assert_eq!(memory.files().decode(bytes(), path, Some("KOI8-R")).unwrap(), RUSSIAN);
    let refusal = |label| format!("{:#}", memory.files().decode(bytes(), path, label).unwrap_err());
    assert_eq!(refusal(Some("utf-8")), "list.dic: line 1: this is not valid UTF-8");
    assert!(refusal(Some("klingon")).contains("--encoding"));
    memory.encoding = Some(KOI8_R);
    assert_eq!(memory.files().decode(bytes(), path, Some("utf-8")).unwrap(), RUSSIAN);
}

#[test]
fn ron_that_ludic_wrote_is_read_whatever_the_encoding_of_the_other_files() {
    let mut memory = Memory::with("game.ron", host::to_ron(&RUSSIAN).unwrap());
    memory.encoding = Some(KOI8_R);
    assert_eq!(memory.files().read_ron::<String>("game.ron".as_ref()).unwrap(), RUSSIAN);
}
