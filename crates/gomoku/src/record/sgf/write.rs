//! Writing a game as SGF, version 4.

use std::fmt;

use crate::{Colour, Ending, Record};

pub(crate) struct Sgf<'a>(pub(crate) &'a Record);

impl fmt::Display for Sgf<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Record { position, black, white, ending, comment, through_last_pass } = self.0;
        let initial = |colour| if colour == Colour::Black { 'B' } else { 'W' };
        let value = |point| {
            let (x, y) = position.coordinates(point);
            format!("[{}{}]", char::from(b'a' + x as u8), char::from(b'a' + y as u8))
        };
        write!(f, "(;FF[4]GM[4]CA[UTF-8]SZ[{}]RU[{}]", position.size(), position.rule().code())?;
        for (name, text) in [("PB", black), ("PW", white), ("GC", comment)] {
            if !text.is_empty() {
                write!(f, "{name}[{}]", text.replace('\\', "\\\\").replace(']', "\\]"))?;
            }
        }
        match ending {
            Some(Ending::Won(colour)) => write!(f, "RE[{}+]", initial(*colour))?,
            Some(Ending::Drawn) => write!(f, "RE[0]")?,
            None => {}
        }
        let start = position.start();
        let is_set_up = |point| !through_last_pass.contains(&Some(point));
        for colour in [Colour::Black, Colour::White] {
            let stones =
                start.stones().filter(|&(point, stone)| stone == colour && is_set_up(point));
            let values: String = stones.map(|(point, _)| value(point)).collect();
            if !values.is_empty() {
                write!(f, "A{}{values}", initial(colour))?;
            }
        }
        let first = through_last_pass.iter().fold(start.to_move(), |colour, _| colour.opponent());
        if first == Colour::White {
            write!(f, "PL[W]")?;
        }
        let turns = through_last_pass
            .iter()
            .copied()
            .chain(position.moves().iter().map(|&point| Some(point)));
        for (colour, turn) in [first, first.opponent()].into_iter().cycle().zip(turns) {
            write!(f, ";{}{}", initial(colour), turn.map_or_else(|| "[]".into(), value))?;
        }
        writeln!(f, ")")
    }
}
