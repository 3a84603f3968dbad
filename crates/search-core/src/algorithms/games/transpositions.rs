//! The transposition table of alpha-beta.

use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU8;

use rustc_hash::FxBuildHasher;

use crate::{Limit, Meter, Score};

/// What an earlier visit found out about a position.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    /// Wins count their plies from this position.
    pub(super) score: Score,
    pub(super) stamp: Stamp,
    /// The depth searched, or [`Finding::TO_THE_END`].
    pub(super) depth: u8,
    /// The place of the best move in the position's list of moves.
    pub(super) best: u8,
    /// The pass in which it was found.
    pub(super) pass: u8,
}

/// How a finding's score relates to the true value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    AtLeast,
    Exact,
    AtMost,
}

/// A finding's [`Kind`] in the low two bits, and above them the number of the search that made it.
#[derive(Clone, Copy)]
pub(super) struct Stamp(NonZeroU8);

const GENERATIONS: u8 = 64;

impl Stamp {
    #[inline]
    pub(super) fn is(self, kind: Kind) -> bool {
        self.0.get() & 3 == kind as u8 + 1
    }
}

impl Finding {
    /// The depth of a finding that no evaluation went into.
    pub(super) const TO_THE_END: u8 = u8::MAX;
    /// The depth of a finding of which only the move may be used. No look-up asks for so little.
    pub(super) const HINT: u8 = 0;
}

/// The first entry is the one that saves the most work, and the second the latest other one.
type Bucket<K> = [Option<(K, Finding)>; 2];

/// A transposition table with keys `K`, to keep from one move to the next. Give it to
/// [`Search::alpha_beta_with`](crate::Search::alpha_beta_with), for one game and one evaluation only.
///
/// Whole keys are kept, so a collision never gives a wrong value. The table starts small, and
/// doubles up to the search's memory limit.
#[derive(Clone)]
pub struct Transpositions<K> {
    /// It doubles by adding a segment as large as all before, so it is never held twice.
    segments: Vec<Box<[Bucket<K>]>>,
    buckets: usize,
    /// The entries put in since the table last grew.
    added: usize,
    bucket_bytes: usize,
    budget: usize,
    generation: u8,
    /// Whether any score may rest on luck, or on a null move.
    pub(super) is_in_doubt: bool,
    /// Whether any score may rest on the positions that came before its search's start.
    pub(super) has_history: bool,
    /// Whether the latest pass with repetitions ran out of depth anywhere.
    pub(super) has_reached_horizon: bool,
}

const FIRST_SEGMENT: usize = 64;

impl<K> Transpositions<K> {
    /// An empty table.
    pub fn new() -> Self {
        Self {
            segments: Vec::new(),
            buckets: 0,
            added: 0,
            bucket_bytes: 0,
            budget: 0,
            generation: 0,
            is_in_doubt: false,
            has_history: false,
            has_reached_horizon: false,
        }
    }
}

impl<K> Default for Transpositions<K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K> fmt::Debug for Transpositions<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Transpositions").field("buckets", &self.buckets).finish_non_exhaustive()
    }
}

impl<K: Hash + Eq> Transpositions<K> {
    /// Readies the table for a search that allows it `budget` bytes, and whose keys own `key_bytes`
    /// each on the heap. It is emptied if it is too large, or an old entry could pass for new.
    pub(super) fn begin(&mut self, budget: usize, key_bytes: usize) {
        self.generation += 1;
        if self.generation == GENERATIONS || self.bytes() > budget {
            *self = Self::new();
        }
        if self.buckets == 0 {
            self.bucket_bytes = size_of::<Bucket<K>>() + 2 * key_bytes;
        }
        self.budget = budget;
    }

    #[inline]
    pub(super) fn stamp(&self, kind: Kind) -> Stamp {
        Stamp(NonZeroU8::MIN.saturating_add(self.generation << 2 | kind as u8))
    }

    /// Whether an earlier search made `finding`.
    #[inline]
    pub(super) fn is_old(&self, finding: Finding) -> bool {
        finding.stamp.0.get() >> 2 != self.generation
    }

    pub(super) fn bytes(&self) -> usize {
        self.buckets * self.bucket_bytes
    }

    #[inline]
    pub(super) fn get(&self, key: &K) -> Option<Finding> {
        let (segment, place) = self.address(key);
        let mut entries = self.segments.get(segment)?[place].iter().flatten();
        entries.find(|(stored, _)| stored == key).map(|&(_, finding)| finding)
    }

    #[inline]
    pub(super) fn insert(
        &mut self,
        key: K,
        finding: Finding,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        self.added += 1;
        if 4 * self.added > self.buckets {
            self.grow(meter.room());
            meter.reserve(self.bytes())?;
        }
        self.put((key, finding));
        Ok(())
    }

    #[inline]
    fn put(&mut self, new: (K, Finding)) {
        let ((segment, place), generation) = (self.address(&new.0), self.generation);
        let Some([first, second]) =
            self.segments.get_mut(segment).map(|buckets| &mut buckets[place])
        else {
            return;
        };
        // A finding is one ply less worth keeping for each pass since it was made, and one of an
        // earlier search gives way to any.
        let worth = |finding: &Finding| {
            let is_recent = finding.stamp.0.get() >> 2 == generation;
            (u16::from(finding.depth) + u16::from(finding.pass)) * u16::from(is_recent)
        };
        match first {
            Some((key, _)) if *key == new.0 => *first = Some(new),
            Some((_, finding)) if worth(finding) > worth(&new.1) => *second = Some(new),
            None => *first = Some(new),
            Some(_) => *second = first.replace(new),
        }
    }

    #[cold]
    fn grow(&mut self, room: usize) {
        self.added = 0;
        let more = self.buckets.max(FIRST_SEGMENT);
        if (self.buckets + more) * self.bucket_bytes > self.budget.min(room) {
            return;
        }
        // The next bit of its hash says whether an entry moves to the same place in the new segment.
        let moves = |(key, _): &mut (K, Finding)| hash(key) & more != 0;
        let mut segment = Vec::with_capacity(more);
        segment.extend(
            self.segments
                .iter_mut()
                .flatten()
                .map(|bucket| bucket.each_mut().map(|entry| entry.take_if(moves))),
        );
        segment.resize_with(more, || [None, None]);
        self.segments.push(segment.into());
        self.buckets += more;
    }

    #[inline]
    fn address(&self, key: &K) -> (usize, usize) {
        let bucket = hash(key) & self.buckets.saturating_sub(1);
        match (bucket / FIRST_SEGMENT).checked_ilog2() {
            Some(log) => (log as usize + 1, bucket - (FIRST_SEGMENT << log)),
            None => (0, bucket),
        }
    }
}

/// The hasher has no random seed, so a search under a node limit can be repeated.
#[inline]
fn hash(key: &impl Hash) -> usize {
    FxBuildHasher.hash_one(key) as usize
}
