//! Lists with a word on each line, Hunspell's among them, and the title above any list.

use super::table::Table;
use super::{Entry, ListNote, SAMPLE, Sink, is_word, number};
use crate::{Reject, is_letter};

/// The most lines in a title or a notice that ends at a blank line.
const MAX_TITLE: usize = 40;

/// The encoding that a Hunspell `.aff` file names for itself and its `.dic`, as a WHATWG label.
///
/// ```
/// assert_eq!(dict::hunspell_encoding(b"# Polish\nSET ISO8859-2\n").unwrap(), "iso8859-2");
/// ```
pub fn hunspell_encoding(affixes: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(affixes);
    let name = text.trim_start_matches('\u{feff}').split(['\n', '\r']).find_map(|line| {
        let mut fields = line.split_whitespace();
        (fields.next()? == "SET").then(|| fields.next())?
    })?;
    let name = name.to_ascii_lowercase();
    Some(name.trim_start_matches("microsoft-").replace("tis620-2533", "tis-620"))
}

pub(super) fn read(text: &str, sink: Sink<'_>) -> Vec<ListNote> {
    let mut sample: Vec<Line<'_>> = lines(text).take(SAMPLE).collect();
    // Hunspell puts the number of entries first, and takes a line that begins with a tab for a
    // comment.
    let has_count = sample.first().is_some_and(|first| {
        first.text.split('#').next().is_some_and(|count| count.trim().parse::<u64>().is_ok())
    });
    sample.drain(..usize::from(has_count));
    let has_comments = has_count && !sample.iter().all(Line::is_indented);
    let is_comment = |line: &Line<'_>| has_comments && line.is_indented();
    sample.retain(|line| !is_comment(line));

    let skip = |title: &[Line<'_>], sink: Sink<'_>| {
        for line in title {
            sink(Entry::heading(line.number, line.text));
        }
    };
    let (title, mut body) = sample.split_at(title_paragraph(&sample));
    skip(title, sink);
    let Some(first) = body.first() else { return Vec::new() };
    if body.len() == 1 {
        fields(first.text).for_each(|word| sink(Line::new(first.number, word, false).entry(false)));
        return Vec::from_iter(first.has_flags.then_some(ListNote::Affixes));
    }
    let is_hunspell = has_count && body.iter().any(|line| line.has_flags);
    if !is_hunspell {
        let rest = &text[first.raw.as_ptr().addr() - text.as_ptr().addr()..];
        let raw: Vec<_> = body.iter().map(|line| line.raw).collect();
        if let Some(table) = Table::find(rest, first.number, &raw) {
            return table.read(sink);
        }
        let headings;
        (headings, body) = body.split_at(heading_lines(body));
        skip(headings, sink);
    }

    let has_definitions = 2 * body.iter().filter_map(Line::more_words).count() > body.len();
    let (mut has_flags, mut with_more) = (false, None);
    for line in lines(text).filter(|line| line.number >= body[0].number && !is_comment(line)) {
        let entry = line.entry(has_definitions);
        has_flags |= line.has_flags;
        if with_more.is_none() && !is_hunspell && entry.word.is_ok() && line.is_wordy() {
            with_more = Some(ListNote::FirstOfLine(line.number));
        }
        sink(entry);
    }
    has_flags.then_some(ListNote::Affixes).into_iter().chain(with_more).collect()
}

/// How many lines make a title or a notice that a blank line sets off from the list.
fn title_paragraph(sample: &[Line<'_>]) -> usize {
    let mut gaps = (1..sample.len()).filter(|&at| sample[at].follows_gap);
    let (Some(end @ ..=MAX_TITLE), None) = (gaps.next(), gaps.next()) else { return 0 };
    let (head, rest) = sample.split_at(end);
    let is_prose = |line: &&Line<'_>| line.more_words().is_some();
    let is_capitalised = |line: &Line<'_>| line.word.starts_with(char::is_uppercase);
    let is_title = if 2 * rest.iter().filter(is_prose).count() > rest.len() {
        end <= 3 && end < rest.len() && head[0].is_wordy()
    } else {
        let is_text = |line: &&Line<'_>| is_prose(line) || !line.word.contains(is_letter);
        2 * head.iter().filter(is_text).count() >= end
            || (end == 1 && head[0].text.contains(' ') && head[0].is_wordy() && !rest[0].is_wordy())
            || (end == 1
                && head[0].after.is_empty()
                && rest.len() > 1
                && is_capitalised(&head[0])
                && !rest.iter().any(is_capitalised))
    };
    if is_title { end } else { 0 }
}

/// How many lines of several words stand above a list whose lines mostly have one. Never all.
fn heading_lines(sample: &[Line<'_>]) -> usize {
    // One word is a heading if it is underlined, or ends a paragraph of a notice.
    let is_heading = |at: usize| {
        let (line, next) = (&sample[at], sample.get(at + 1));
        line.is_wordy()
            || next.is_some_and(|next| !next.text.contains(char::is_alphanumeric) && at == 0)
            || (at > 1 && !line.follows_gap && next.is_some_and(|next| next.follows_gap))
    };
    let is_above = |&at: &usize| is_heading(at) || !sample[at].word.contains(is_letter);
    let (head, rest) = sample.split_at((0..sample.len()).take_while(is_above).count());
    let wordy = rest.iter().filter(|line| line.is_wordy()).count();
    if rest.len() < 2 || 2 * wordy >= rest.len() || head.len() > MAX_TITLE {
        return 0;
    }
    (0..head.len()).rposition(is_heading).map_or(0, |last| last + 1)
}

/// A line that is neither blank nor a `#` comment.
struct Line<'a> {
    number: usize,
    raw: &'a str,
    /// Without the separators around it.
    text: &'a str,
    /// The field before the word, which is a number, or else empty.
    before: &'a str,
    word: &'a str,
    after: &'a str,
    has_flags: bool,
    /// Whether the line before it is blank.
    follows_gap: bool,
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut was_blank = false;
    (1..).zip(text.lines().flat_map(|line| line.split('\r'))).filter_map(move |(number, raw)| {
        let line = Line::new(number, raw, was_blank);
        was_blank = line.text.is_empty();
        (!was_blank && !line.text.starts_with('#')).then_some(line)
    })
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}')
}

fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|field| !field.is_empty())
}

impl<'a> Line<'a> {
    fn new(line: usize, raw: &'a str, follows_gap: bool) -> Self {
        let text = raw.trim_matches(is_separator);
        let split = |text: &'a str| text.split_at(text.find(is_separator).unwrap_or(text.len()));
        let (before, (field, after)) = match split(text) {
            (first, rest) if !rest.is_empty() && number(first).is_some() => {
                (first, split(rest.trim_start_matches(is_separator)))
            }
            unnumbered => ("", unnumbered),
        };
        let word = &field[..field.bytes().position(|byte| byte == b'/').unwrap_or(field.len())];
        let has_flags = word.len() < field.len() && is_word(word);
        Self { number: line, raw, text, before, word, after, has_flags, follows_gap }
    }

    fn is_indented(&self) -> bool {
        self.raw.starts_with('\t')
    }

    /// Whether more than numbers follow the word.
    fn is_wordy(&self) -> bool {
        fields(self.after).any(|field| number(field).is_none() && field.contains(is_letter))
    }

    /// What follows the word in the same cell of a table, if that begins with a space and a letter.
    fn more_words(&self) -> Option<&'a str> {
        let rest = self.after.strip_prefix(' ').filter(|rest| rest.starts_with(is_letter))?;
        rest.split(['\t', ',', ';', '"', '/']).next()
    }

    fn entry(&self, has_definitions: bool) -> Entry<'a> {
        let is_phrase =
            !has_definitions && self.more_words().is_some_and(|more| is_word(more.trim()));
        Entry {
            line: self.number,
            text: self.text,
            word: if is_phrase { Err(Reject::Phrase) } else { Ok(self.word) },
            number: fields(self.after).chain([self.before]).find_map(number),
            is_annotated: !self.before.is_empty() || !self.after.is_empty(),
        }
    }
}
