//! What both ends of the Gomocup protocol share.

use std::io::BufRead;

/// A longer line is cut into pieces, so that a program that never ends one cannot fill the memory.
const MAX_LINE: usize = 1 << 16;

/// The lines of `input` that are not empty, each as soon as it has ended with CR or LF.
pub fn lines(input: impl BufRead) -> impl Iterator<Item = String> {
    let mut bytes = input.bytes().map_while(Result::ok);
    let is_end = |byte: &u8| matches!(byte, b'\r' | b'\n');
    std::iter::from_fn(move || {
        let line = bytes.by_ref().skip_while(is_end).take(MAX_LINE);
        let line: Vec<_> = line.take_while(|byte| !is_end(byte)).collect();
        (!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned())
    })
}
