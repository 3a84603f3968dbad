//! Turning the bytes of a text file into text, however it was saved.

use std::borrow::Cow;
use std::io::{self, Read};

use anyhow::{Result, ensure};
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Drops a BOM and recodes UTF-16, which is known by its BOM or by the zero byte of its first
/// character. All else passes unchanged.
pub fn reader(mut source: impl Read) -> io::Result<impl Read> {
    let mut head = Vec::new();
    source.by_ref().take(2).read_to_end(&mut head)?;
    let encoding = match head[..] {
        [1..=255, 0] => Some(UTF_16LE),
        [0, 1..=255] => Some(UTF_16BE),
        _ => None,
    };
    let mut builder = DecodeReaderBytesBuilder::new();
    Ok(builder
        .encoding(encoding)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(io::Cursor::new(head).chain(source)))
}

/// Reads UTF-8. A line that is not valid as such is read as Windows-1252, which covers Latin-1. Every
/// line end becomes LF, so that all parsers count the same lines.
pub(super) fn text(bytes: Vec<u8>) -> Result<String> {
    ensure!(!bytes.contains(&0), "this is not a text file");
    let mut text = String::from_utf8(bytes).unwrap_or_else(|error| {
        let line = |line| {
            str::from_utf8(line)
                .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::Borrowed)
        };
        error.as_bytes().split_inclusive(|&byte| byte == b'\n').map(line).collect()
    });
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    Ok(without_wrapping(text))
}

/// What [`reader`] gives for a whole file, which is copied only if it has to be.
pub(super) fn recoded(bytes: Vec<u8>) -> Result<Vec<u8>> {
    if let [1..0x80, 1..=255, ..] = bytes[..] {
        return Ok(bytes);
    }
    let mut recoded = Vec::with_capacity(bytes.len());
    reader(&bytes[..])?.read_to_end(&mut recoded)?;
    Ok(recoded)
}

/// Blanks the lines that are about a text and no part of it: the `sep=;` by which a spreadsheet names
/// its separator, and the fences of a block that was copied from Markdown.
fn without_wrapping(text: String) -> String {
    let is_wrapping = |line: &str| {
        line.starts_with("```") || (line.starts_with("sep=") && line.trim_end().len() <= 5)
    };
    if !text.starts_with("sep=") && !text.contains('`') {
        return text;
    }
    text.split_inclusive('\n').map(|line| if is_wrapping(line) { "\n" } else { line }).collect()
}
