//! Turning the bytes of a text file into text.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The encoding with this label in the WHATWG Encoding Standard, such as `koi8-r`.
pub fn encoding_named(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes()).with_context(|| {
        format!("{label:?} is not an encoding such as utf-8, windows-1251, koi8-r or gbk")
    })
}

/// Recodes a stream to UTF-8 from the encoding of its byte order mark, or else from the one `named`.
/// With neither, it passes unchanged.
pub fn recoded<R: Read>(source: R, named: Option<&'static Encoding>) -> impl Read + use<R> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder
        .encoding(named)
        .bom_override(true)
        .utf8_passthru(named.is_none())
        .strip_bom(true)
        .build(source)
}

/// The text, and its encoding if that had to be guessed. Every line end becomes LF, so that all
/// parsers count the same lines.
pub(crate) fn text(
    bytes: Vec<u8>,
    named: Option<&'static Encoding>,
) -> Result<(String, Option<&'static Encoding>)> {
    ensure!(!bytes.starts_with(b"\x1f\x8b"), "this is a gzip file: unpack it first, with gunzip");
    let (marked, mark_length) = Encoding::for_bom(&bytes).unzip();
    let (mut text, guess) = match marked.or(named) {
        Some(encoding) => (strictly(&bytes[mark_length.unwrap_or(0)..], encoding)?, None),
        None => {
            String::from_utf8(bytes).map_or_else(|not| guessed(not.as_bytes()), |is| (is, None))
        }
    };
    ensure!(
        !text.contains('\0'),
        "this is not a text file; if it is UTF-16, give --encoding utf-16le or utf-16be"
    );
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    Ok((without_wrapping(text), guess))
}

fn strictly(bytes: &[u8], encoding: &'static Encoding) -> Result<String> {
    let (text, is_malformed) = encoding.decode_without_bom_handling(bytes);
    if is_malformed {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        bail!("line {}: this is not valid {}", 1 + before.matches('\n').count(), encoding.name());
    }
    Ok(text.into_owned())
}

fn guessed(bytes: &[u8]) -> (String, Option<&'static Encoding>) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // It reads some megabytes a second, and has seen enough long before the end of a large file.
    let start = Encoding::ascii_valid_up_to(bytes);
    let sample = &bytes[..bytes.len().min(start + 100_000)];
    detector.feed(sample, sample.len() == bytes.len());
    let encoding = detector.guess(None, Utf8Detection::Deny);
    (encoding.decode_without_bom_handling(bytes).0.into_owned(), Some(encoding))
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
