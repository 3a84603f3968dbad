//! What wins.

use crate::Colour;

search_core::named_enum! {
    /// What wins. A *run* is an unbroken row of one colour. A full board is a draw.
    #[derive(Default)]
    pub enum Rule as "rule" {
        /// A run of five or more.
        #[default]
        Freestyle = "freestyle",
        /// A run of exactly five. Longer runs are legal, and do nothing.
        Standard = "standard",
        /// Five or more for white. Exactly five for black, who may not commit a
        /// [`Foul`](crate::Foul).
        Renju = "renju",
        /// A run of exactly five that does not have opposing stones at both ends. The edge of the
        /// board does not block.
        Caro = "caro",
        /// As caro, or any run of six or more.
        CaroOverline = "caro-overline",
    }
}

impl Rule {
    /// Its number in the Gomocup protocol, which SGF files use too.
    pub const fn code(self) -> u8 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::CaroOverline => 8,
            Self::Caro => 9,
        }
    }

    /// The rule with this [`code`](Self::code).
    pub fn from_code(code: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.code() == code)
    }

    /// Whether a run wins. It `is_enclosed` if it has an opposing stone at each end.
    pub(crate) fn wins(self, colour: Colour, run: usize, is_enclosed: bool) -> bool {
        match (run, self) {
            (..5, _) => false,
            (5, _) => !(is_enclosed && self.is_caro()),
            (_, Self::Freestyle | Self::CaroOverline) => true,
            (_, Self::Renju) => colour == Colour::White,
            (_, Self::Standard | Self::Caro) => false,
        }
    }

    #[inline]
    pub(crate) fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::CaroOverline)
    }

    /// Whether some points may be forbidden to `colour`.
    #[inline]
    pub(crate) fn restricts(self, colour: Colour) -> bool {
        self == Self::Renju && colour == Colour::Black
    }
}
