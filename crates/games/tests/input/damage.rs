//! Small random changes to a valid file. The tests of xtask use them too.

use search_core::Random;

#[rustfmt::skip]
const PIECES: [&str; 24] = [
    "0", "1", "9", "-", "a", "B", "é", "İ", " ", "\n", "\r", ",", ";", "#", "\"", "/", ":", ".",
    "[", "]", "(", ")", "65535", "18446744073709551615",
];

pub(crate) fn mutate(bytes: &mut Vec<u8>, random: &mut Random) {
    let start = random.below(bytes.len() + 1);
    let end = bytes.len().min(start + random.below(4));
    match random.below(5) {
        0 => drop(bytes.drain(start..end)),
        1 => bytes[start..end].iter_mut().for_each(|byte| *byte ^= 1 << random.below(8)),
        2 => {
            let copy = bytes[random.below(start)..start].to_vec();
            bytes.splice(start..start, copy);
        }
        _ => drop(bytes.splice(start..end, PIECES[random.below(PIECES.len())].bytes())),
    }
}
