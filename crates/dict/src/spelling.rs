//! What counts as a letter, and the one spelling under which a word is known.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::{Dictionary, LetterBag};

/// The accents of the Latin, Greek and Cyrillic scripts. Text with no character from the first of
/// them on is already composed.
const ACCENTS: std::ops::RangeInclusive<char> = '\u{300}'..='\u{36f}';
const DOT_ABOVE: char = '\u{307}';

/// Whether `c` can be part of a word: a letter of any script, or a mark that goes with one.
#[inline]
pub fn is_letter(c: char) -> bool {
    c.is_alphabetic() || (!c.is_ascii() && is_combining_mark(c))
}

/// The spelling under which a dictionary knows `text`: composed (NFC) and in lower case.
///
/// Accents stay, and a letter stays one letter: `ẞ` becomes `ß`, `İ` becomes `i`, `ς` becomes `σ`.
/// Only a typographic ligature, such as `ĳ` or `ﬁ`, becomes the letters that it joins.
///
/// ```
/// assert_eq!(dict::fold("Abgru\u{308}nde"), "abgründe");
/// ```
#[inline]
pub fn fold(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        Cow::Borrowed(text)
    } else {
        fold_slowly(text)
    }
}

fn fold_slowly(text: &str) -> Cow<'_, str> {
    if text.contains(is_ligature) {
        let mut apart = String::with_capacity(text.len());
        for c in text.chars() {
            if is_ligature(c) { apart.extend(c.nfkc()) } else { apart.push(c) }
        }
        Cow::Owned(fold(&apart).into_owned())
    } else if text.chars().any(|c| c >= *ACCENTS.start()) {
        // The usual lower case of `İ` is an `i` with a second dot, which is dropped here.
        let mut previous = ' ';
        let lowered = text.nfd().map(lower).filter(|&c| {
            let is_second_dot = (previous, c) == ('i', DOT_ABOVE);
            previous = if is_second_dot { previous } else { c };
            !is_second_dot
        });
        Cow::Owned(lowered.nfc().collect())
    } else if text.chars().all(char::is_lowercase) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.chars().map(lower).collect())
    }
}

pub(crate) fn is_ligature(c: char) -> bool {
    matches!(c, 'Ĳ' | 'ĳ' | 'Ǆ'..='ǌ' | 'Ǳ'..='ǳ' | 'ﬀ'..='ﬆ')
}

fn lower(c: char) -> char {
    if c == 'ς' { 'σ' } else { c.to_lowercase().next().unwrap_or(c) }
}

/// [Folded](fold) text in capitals, to show on tiles. Unlike `str::to_uppercase` it loses nothing:
/// a letter whose capital would read as another, such as the Turkish `ı`, stays as it is.
///
/// ```
/// assert_eq!(dict::upper("straße"), "STRAẞE");
/// assert_eq!(dict::fold(&dict::upper("ılık")), "ılık");
/// ```
pub fn upper(text: &str) -> String {
    let capital = |c: char| {
        let capital = if c == 'ß' { Some('ẞ') } else { c.to_uppercase().next() };
        capital.filter(|&capital| lower(capital) == c).unwrap_or(c)
    };
    text.chars().map(capital).collect()
}

/// A [folded](fold) word as people write it: in Greek, with `ς` at its end.
///
/// ```
/// assert_eq!(dict::written(&dict::fold("ΣΟΦΟΣ")), "σοφος");
/// ```
pub fn written(word: &str) -> Cow<'_, str> {
    match word.strip_suffix('σ') {
        Some(start) if !start.is_empty() => Cow::Owned(format!("{start}ς")),
        _ => Cow::Borrowed(word),
    }
}

/// How typed letters are meant, to judge by the words of one dictionary.
///
/// ```
/// use dict::Orthography;
///
/// assert_eq!(Orthography::of(&"kapı iki".parse()?).respell("KAPI İKİ"), "KAPı İKİ");
/// assert_eq!(Orthography::of(&"ete".parse()?).respell("Été"), "ete");
/// assert_eq!(Orthography::of(&"ete déjà".parse()?).respell("Été"), "Été");
/// # Ok::<(), dict::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orthography {
    has_dotless_i: bool,
    has_accents: bool,
}

impl Orthography {
    /// The orthography of the words of `dictionary`.
    pub fn of(dictionary: &Dictionary) -> Self {
        // A few Turkish names in a list of another language do not make it Turkish.
        let has_dotless_i = dictionary.letter('ı').is_some() && {
            let bag = LetterBag::new(dictionary);
            let count = |letter| bag.counts().find(|&(c, _)| c == letter).map_or(0, |(_, n)| n);
            10 * count('ı') >= count('i')
        };
        let letters = String::from_iter(dictionary.alphabet());
        Self { has_dotless_i, has_accents: strip_accents(&letters).nfc().ne(letters.chars()) }
    }

    /// `text` in the dictionary's letters, still to be [folded](fold). In Turkish and its
    /// relatives `I` is the capital of `ı`. If no word has an accent, accents are dropped.
    pub fn respell(self, text: &str) -> Cow<'_, str> {
        if self.has_dotless_i && text.contains('I') {
            Cow::Owned(text.nfc().map(|c| if c == 'I' { 'ı' } else { c }).collect())
        } else if self.has_accents || text.is_ascii() {
            Cow::Borrowed(text)
        } else {
            let folded = fold(text);
            let plain: String = strip_accents(&folded).nfc().collect();
            if plain == folded { Cow::Borrowed(text) } else { Cow::Owned(plain) }
        }
    }
}

/// Folded text without accents, strokes and ligatures.
pub(crate) fn strip_accents(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.nfd().filter(|c| !ACCENTS.contains(c)) {
        match c {
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'đ' => plain.push('d'),
            'ı' => plain.push('i'),
            'ł' => plain.push('l'),
            'ø' => plain.push('o'),
            _ => plain.push(c),
        }
    }
    plain
}
