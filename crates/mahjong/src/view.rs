//! A game as a player sees it.

use std::collections::BTreeMap;

use search_core::{Outcome, Random};

use crate::deal::pair;
use crate::generate::standard_group;
use crate::{CheckError, Deal, Face, Layout, Pair, Play, check};

/// A game as a player sees it. It holds no face of a hidden tile: only which faces of the set have
/// not been seen yet, which a player can count.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct View {
    layout: Layout,
    tiles: Vec<Option<Tile>>,
    /// Groups that are known to be among the hidden tiles, one entry a tile, sorted.
    owed: Vec<u16>,
    /// Groups of which a further pair may be hidden, or else was removed before the view began.
    spare_pairs: Vec<u16>,
}

/// A tile on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// Its face can be seen.
    Visible(Face),
    /// Its face has not been seen.
    Hidden,
}

impl Tile {
    /// The face, if it can be seen.
    pub fn face(self) -> Option<Face> {
        match self {
            Self::Visible(face) => Some(face),
            Self::Hidden => None,
        }
    }
}

impl Deal {
    /// What a player sees: the faces of the tiles that are free, or of which a corner shows.
    pub fn view(&self) -> View {
        let mut view = View {
            layout: self.layout.clone(),
            tiles: self.faces.iter().map(|face| face.and(Some(Tile::Hidden))).collect(),
            owed: self.faces.iter().flatten().map(|face| face.group).collect(),
            spare_pairs: Vec::new(),
        };
        view.owed.sort_unstable();
        (0..self.faces.len()).for_each(|tile| view.reveal(self, tile));
        view
    }

    /// Plays without peeking and without undoing. `policy` is asked for each move, and is given the
    /// available pairs, of which there is at least one.
    ///
    /// ```
    /// use mahjong::{Deal, Layout};
    ///
    /// let deal = Deal::random(&Layout::turtle(), 1, 0);
    /// let first_pair = deal.play_by(|_view, pairs| pairs[0])?;
    /// assert!(first_pair.best().unwrap().tiles_left < 144);
    /// # Ok::<(), mahjong::CheckError>(())
    /// ```
    ///
    /// # Errors
    /// If the policy makes a move that breaks the rules.
    pub fn play_by(
        &self,
        mut policy: impl FnMut(&View, &[Pair]) -> Pair,
    ) -> Result<Outcome<Play>, CheckError> {
        let (mut view, mut moves) = (self.view(), Vec::new());
        while let pairs @ [_, ..] = &view.pairs()[..] {
            let [first, second] = policy(&view, pairs);
            moves.push(pair(first, second));
            if !pairs.contains(&pair(first, second)) {
                self.after(&moves)?;
            }
            view.remove(self, [first, second]);
        }
        let play = self.play(moves);
        Ok(if play.tiles_left == 0 {
            Outcome::proven(play)
        } else {
            Outcome::GaveUp { reached: play }
        })
    }
}

impl View {
    /// The hidden tiles are taken to come from the set that [`Deal::random`] uses, enlarged by any
    /// other faces that are seen. `None` if they cannot even out the groups.
    pub(crate) fn new(layout: &Layout, tiles: Vec<Option<Tile>>) -> Option<Self> {
        let mut counts = BTreeMap::<u16, (usize, usize)>::new();
        (0..tiles.len()).for_each(|tile| counts.entry(standard_group(tile)).or_default().1 += 1);
        for face in tiles.iter().flatten().filter_map(|tile| tile.face()) {
            counts.entry(face.group).or_insert((0, 4)).0 += 1;
        }
        let mut groups: Vec<_> = counts.into_iter().collect();
        groups.sort_by_key(|&(_, (seen, _))| seen == 0);

        let (mut owed, mut spare_pairs, mut total) = (Vec::new(), Vec::new(), 0);
        for (group, (seen, size)) in groups {
            if seen > 0 || total < tiles.len() {
                owed.extend((seen % 2 == 1).then_some(group));
                spare_pairs.extend(std::iter::repeat_n(group, size.saturating_sub(seen) / 2));
                total += size.max(seen.next_multiple_of(2));
            }
        }
        let view = Self { layout: layout.clone(), tiles, owed, spare_pairs };
        let unexplained = view.hidden().count().checked_sub(view.owed.len())?;
        unexplained.is_multiple_of(2).then_some(view)
    }

    /// The layout.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The tile at each position, or `None` where it is removed.
    pub fn tiles(&self) -> &[Option<Tile>] {
        &self.tiles
    }

    /// Whether there is a tile at that position, and nothing blocks it.
    pub fn is_free(&self, tile: usize) -> bool {
        self.has(tile) && self.layout.shape().is_free(tile, |other| self.has(other))
    }

    /// The moves that can be made now, in the order of their top-left tile and then of the other.
    pub fn pairs(&self) -> Vec<Pair> {
        let shown = |&tile: &usize| Some((tile, self.group(tile).filter(|_| self.is_free(tile))?));
        matching_pairs(
            &self.layout.shape().reading_order.iter().filter_map(shown).collect::<Vec<_>>(),
        )
    }

    /// The view after `moves`. Tiles that were hidden stay so.
    ///
    /// # Errors
    /// The first move that breaks the rules, or takes a hidden tile.
    pub fn after(&self, moves: &[Pair]) -> Result<Self, CheckError> {
        let mut view = self.clone();
        check::replay(&self.layout, &mut view.tiles, moves, |tile| Some(tile.face()?.group))?;
        Ok(view)
    }

    /// A deal that looks like this view: the one with the given `number` among the random ones of
    /// `seed`. The hidden tiles get group numbers for faces.
    pub fn sample(&self, seed: u64, number: u64) -> Deal {
        let mut groups = Vec::new();
        self.draw_hidden(&mut Random::new(seed, number), &mut groups);
        let face =
            |tile: Tile| tile.face().map(Face::group).or_else(|| groups.pop()).map(Face::new);
        let faces = self.tiles.iter().copied().scan(face, |face, tile| Some(tile.and_then(face)));
        Deal { layout: self.layout.clone(), faces: faces.collect() }
    }

    /// Fills `groups` with one for each hidden tile.
    pub(crate) fn draw_hidden(&self, random: &mut Random, groups: &mut Vec<u16>) {
        groups.clone_from(&self.spare_pairs);
        if !groups.is_empty() {
            random.shuffle(groups);
            groups.truncate((self.hidden().count() - self.owed.len()) / 2);
            groups.extend_from_within(..);
        }
        groups.extend(&self.owed);
        random.shuffle(groups);
    }

    pub(crate) fn hidden(&self) -> impl Iterator<Item = usize> {
        (0..self.tiles.len()).filter(|&tile| self.tiles[tile] == Some(Tile::Hidden))
    }

    /// The group of each tile that is on the table, or may be.
    pub(crate) fn possible_groups(&self) -> impl Iterator<Item = u16> {
        let unseen = self.owed.iter().chain(&self.spare_pairs).chain(&self.spare_pairs);
        (0..self.tiles.len()).filter_map(|tile| self.group(tile)).chain(unseen.copied())
    }

    pub(crate) fn has(&self, tile: usize) -> bool {
        self.tiles.get(tile).is_some_and(Option::is_some)
    }

    pub(crate) fn group(&self, tile: usize) -> Option<u16> {
        Some(self.tiles[tile]?.face()?.group)
    }

    /// Makes a trusted move in the view of `deal`, and looks at what it uncovers.
    pub(crate) fn remove(&mut self, deal: &Deal, pair: Pair) {
        (self.tiles[pair[0]], self.tiles[pair[1]]) = (None, None);
        (0..self.tiles.len()).for_each(|tile| self.reveal(deal, tile));
    }

    fn reveal(&mut self, deal: &Deal, tile: usize) {
        if self.tiles[tile] == Some(Tile::Hidden)
            && self.layout.shape().is_visible(tile, |other| self.has(other))
            && let Some(face) = deal.faces[tile]
        {
            self.tiles[tile] = Some(Tile::Visible(face));
            self.owed.remove(self.owed.partition_point(|&group| group < face.group));
        }
    }
}

/// The pairs among tiles that are given with their groups.
pub(crate) fn matching_pairs(free: &[(usize, u16)]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for (place, &(first, group)) in free.iter().enumerate() {
        let partners = free[place + 1..].iter().filter(|other| other.1 == group);
        pairs.extend(partners.map(|&(second, _)| pair(first, second)));
    }
    pairs
}
