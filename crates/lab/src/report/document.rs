//! A report as plain text and pictures, before it is set in HTML or Markdown.

pub(super) struct Document {
    pub(super) title: String,
    /// What a reader must know first.
    pub(super) preface: String,
    /// Wrong answers, panics and contradictions: the first few, and how many more.
    pub(super) faults: Vec<String>,
    pub(super) warnings: Vec<String>,
    pub(super) sections: Vec<Section>,
    /// How the results were made.
    pub(super) record: Table,
}

pub(super) struct Section {
    pub(super) title: String,
    /// The instances and the limits.
    pub(super) setting: String,
    pub(super) verdict: String,
    pub(super) tables: Vec<Table>,
    pub(super) pictures: Vec<Picture>,
}

/// Its first column names the rows.
pub(super) struct Table {
    pub(super) title: String,
    pub(super) note: String,
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
    /// Whether it is a detail, which the page folds away and the summary leaves out.
    pub(super) is_detail: bool,
}

pub(super) struct Picture {
    /// The name of its file in `plots`.
    pub(super) file: String,
    pub(super) title: String,
    pub(super) caption: String,
    pub(super) svg: String,
    pub(super) is_detail: bool,
}

/// How the figures are arrived at.
pub(super) const METHOD: [&str; 4] = [
    "A run is finished if it solved its instance or proved that it has no solution. The game's checker \
     verified every answer, and all finished runs of an instance must agree; a count has no witness, so \
     agreement is its only check.",
    "Repeats make one observation: their median, if most of them finished. Brackets hold 95 % intervals, \
     which take the instances as independent draws and are not corrected for the number of comparisons.",
    "A ratio is the geometric mean over the instances that both algorithms finished, with Student's \
     interval on the logarithms. Pairs with a zero are left out. Shares and win rates have Wilson's interval.",
    "Of two algorithms, the one that finishes more instances is ahead; then the one with more of the better \
     answers, where answers differ in merit; then the one with the lower first figure. The winner is ahead \
     in the most pairs.",
];
