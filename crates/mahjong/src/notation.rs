//! Reading layouts, and reading and writing deals.

use std::fmt;

use search_core::notation::{self, Token, tokens};

use crate::{Deal, Face, Layout, LayoutError, Position};

/// Why some text is no layout or no deal, and where.
pub type ParseError = notation::ParseError<ParseErrorKind>;

/// What can be wrong with the text of a layout or a deal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// A coordinate is not a whole number from 0 to 65535.
    #[error("`{0}` is not a coordinate: write a whole number of half tiles, from 0")]
    NotACoordinate(String),
    /// A line does not hold whole positions.
    #[error("a position is three numbers, but this line has {0}")]
    NotThreeNumbers(usize),
    /// The positions are no layout.
    #[error(transparent)]
    Layout(LayoutError),
    /// A face is neither a number nor a known name.
    #[error(
        "`{0}` is not a face: write a group number, b1–b9, c1–c9, k1–k9, we ws ww wn, dr dg dw, f1–f4, s1–s4, or a dot"
    )]
    NotAFace(String),
    /// A face is `?`.
    #[error("`?` is a tile not yet seen, but solving needs every face")]
    Unseen,
    /// Some faces are numbers and others names, so it is not known which match.
    #[error("the deal mixes group numbers and names of faces")]
    MixedFaces,
    /// There is not one face for each position.
    #[error("the deal has {found} faces, but the layout has {expected} positions")]
    FaceCount {
        /// The faces given.
        found: usize,
        /// The positions of the layout.
        expected: usize,
    },
    /// A group has an odd number of tiles.
    #[error("the group of `{0}` has an odd number of tiles, {1}")]
    OddGroup(Face, usize),
}

search_core::named_enum! {
    /// The file formats of layouts.
    pub enum Format as "layout format" {
        /// `x y z` a line, after an optional title. Positions are numbered in that order.
        Xyz = "xyz",
        /// `y x z` a line; lines that do not begin with a number are ignored. Positions are
        /// numbered by `z`, then `y`, then `x`.
        Xmahjongg = "xmahjongg",
    }
}

impl Layout {
    /// Reads a layout, under [`Cover::Adjacent`](crate::Cover::Adjacent).
    ///
    /// # Errors
    /// If a line is malformed, or the positions are no layout.
    pub fn parse(text: &str, format: Format) -> Result<Self, ParseError> {
        let fault = |offset, kind| ParseError::new(text, offset, kind);
        let (mut positions, mut offsets) = (Vec::new(), Vec::new());
        let mut tokens = tokens(text).peekable();
        while let Some(first) = tokens.next().filter(|_| positions.len() <= Self::MAX_TILES) {
            let mut line = vec![first];
            line.extend(std::iter::from_fn(|| tokens.next_if(|token| !token.starts_line())));
            let is_words = !first
                .text
                .trim_start_matches(['"', '-'])
                .starts_with(|c: char| c.is_ascii_digit());
            if is_words && (format == Format::Xmahjongg || positions.is_empty()) {
                continue;
            }
            let number = |token: &Token<'_>| {
                let bad =
                    |_| fault(token.offset, ParseErrorKind::NotACoordinate(token.text.into()));
                token.text.trim_matches('"').parse().map_err(bad)
            };
            let numbers = line.iter().map(number).collect::<Result<Vec<u16>, _>>()?;
            let (triples, []) = numbers.as_chunks() else {
                return Err(fault(first.offset, ParseErrorKind::NotThreeNumbers(line.len())));
            };
            offsets.extend(line.iter().step_by(3).map(|token| token.offset));
            positions.extend(triples.iter().map(|&[a, b, z]| match format {
                Format::Xyz => Position::new(a, b, z),
                Format::Xmahjongg => Position::new(b, a, z),
            }));
        }
        let mut placed: Vec<_> = positions.into_iter().zip(offsets).collect();
        if format == Format::Xmahjongg {
            placed.sort_by_key(|(position, _)| (position.z, position.y, position.x));
        }
        Self::new(placed.iter().map(|&(position, _)| position).collect()).map_err(|error| {
            let offset = match error {
                LayoutError::Overlap { index, .. } => placed[index].1,
                _ => placed.iter().map(|&(_, offset)| offset).max().unwrap_or(0),
            };
            fault(offset, ParseErrorKind::Layout(error))
        })
    }
}

impl Deal {
    /// Reads a face for each position of `layout`, in any case: group numbers, or the names `b1`–`b9`
    /// (bamboo), `c1`–`c9` (circles), `k1`–`k9` (characters), `we ws ww wn`, `dr dg dw`, `f1`–`f4`
    /// and `s1`–`s4`. All flowers match, and all seasons. A dot is a tile already removed.
    ///
    /// # Errors
    /// If a face is unknown, there are too few or too many, or a group cannot be paired.
    pub fn parse(text: &str, layout: &Layout) -> Result<Self, ParseError> {
        let fault = |offset, kind| Err(ParseError::new(text, offset, kind));
        let expected = layout.positions().len();
        let offset_of =
            |tile| tokens(text).nth(tile).map_or(text.trim_end().len(), |token| token.offset);
        let mut faces = Vec::with_capacity(expected);
        let mut are_named = None;
        for Token { text: word, offset, .. } in tokens(text).take(expected + 1) {
            faces.push(match read_face(word) {
                Some(face)
                    if *are_named.get_or_insert(face.name.is_some()) == face.name.is_some() =>
                {
                    Some(face)
                }
                Some(_) => return fault(offset, ParseErrorKind::MixedFaces),
                None if word == "." => None,
                None if word == "?" => return fault(offset, ParseErrorKind::Unseen),
                None => return fault(offset, ParseErrorKind::NotAFace(word.into())),
            });
        }
        if faces.len() != expected {
            return fault(
                offset_of(expected),
                ParseErrorKind::FaceCount { found: tokens(text).count(), expected },
            );
        }
        let deal = Self { layout: layout.clone(), faces };
        let odd = deal.groups().into_iter().find(|group| group.len() % 2 == 1);
        match odd.and_then(|group| Some((deal.faces[group[0]]?, group))) {
            Some((face, group)) => {
                fault(offset_of(group[0]), ParseErrorKind::OddGroup(face, group.len()))
            }
            None => Ok(deal),
        }
    }
}

fn read_face(word: &str) -> Option<Face> {
    if let Ok(group) = word.parse() {
        return Some(Face { group, name: None });
    }
    let name = <[u8; 2]>::try_from(word.as_bytes()).ok()?.map(|byte| byte.to_ascii_lowercase());
    let place = |options: &[u8]| options.iter().position(|&option| option == name[1]);
    let group = match name[0] {
        b'b' => place(b"123456789")?,
        b'c' => 9 + place(b"123456789")?,
        b'k' => 18 + place(b"123456789")?,
        b'w' => 27 + place(b"eswn")?,
        b'd' => 31 + place(b"rgw")?,
        b'f' => place(b"1234").map(|_| 34)?,
        b's' => place(b"1234").map(|_| 35)?,
        _ => return None,
    };
    Some(Face { group: group as u16, name: Some(name) })
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Some(name) => f.pad(&String::from_utf8_lossy(&name)),
            None => self.group.fmt(f),
        }
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words =
            self.faces.iter().map(|face| face.map_or_else(|| ".".into(), |face| face.to_string()));
        f.write_str(&words.collect::<Vec<_>>().join(" "))
    }
}
