//! Turning the bytes of a text file into text, however it was saved.

use std::borrow::Cow;
use std::io::{self, Read};

use anyhow::{Result, ensure};
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Drops a BOM and recodes UTF-16, which is known by its BOM or by the zero byte of its first
/// character. All else passes unchanged, for [`text`] to read.
pub(super) fn reader(mut source: impl Read) -> io::Result<impl Read> {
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

/// Reads UTF-8. A line that is not valid as such is read as Windows-1252, which covers Latin-1.
pub(super) fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    ensure!(!bytes.contains(&0), "this is not a text file");
    let line = |line| {
        str::from_utf8(line)
            .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::Borrowed)
    };
    Ok(str::from_utf8(bytes).map_or_else(
        |_| Cow::Owned(bytes.split_inclusive(|&byte| byte == b'\n').map(line).collect()),
        Cow::Borrowed,
    ))
}

/// Decodes a whole file. A lone CR becomes LF, so that every parser counts the same lines.
pub(super) fn whole(bytes: &[u8]) -> Result<String> {
    let mut recoded = Vec::with_capacity(bytes.len());
    reader(bytes)?.read_to_end(&mut recoded)?;
    let text = text(&recoded)?;
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    })
}
