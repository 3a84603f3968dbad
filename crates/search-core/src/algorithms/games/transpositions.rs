//! The transposition table of alpha-beta.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::Score;

/// What an earlier visit found out about a position.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    /// Wins count their plies from this position.
    pub(super) score: Score,
    pub(super) kind: Kind,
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

impl Finding {
    /// The depth of a finding that no evaluation went into.
    pub(super) const TO_THE_END: u8 = u8::MAX;
}

/// The first entry is the one that saves the most work, and the second the latest other one.
type Bucket<K> = [Option<(K, Finding)>; 2];

/// Whole keys are kept, so a collision never gives a wrong value. The table starts small, and
/// doubles up to its budget by adding a segment as large as all before, so it is never held twice.
pub(super) struct Transpositions<K> {
    segments: Vec<Box<[Bucket<K>]>>,
    buckets: usize,
    /// The entries put in since the table last grew.
    added: usize,
    bucket_bytes: usize,
    budget: usize,
}

const FIRST_SEGMENT: usize = 64;

impl<K: Hash + Eq> Transpositions<K> {
    /// A table of at most `budget` bytes, for keys that own `key_bytes` each on the heap.
    pub(super) fn new(budget: usize, key_bytes: usize) -> Self {
        Self {
            segments: Vec::new(),
            buckets: 0,
            added: 0,
            bucket_bytes: size_of::<Bucket<K>>() + 2 * key_bytes,
            budget,
        }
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
    pub(super) fn insert(&mut self, key: K, finding: Finding) {
        self.added += 1;
        if 4 * self.added > self.buckets {
            self.grow();
        }
        self.put((key, finding));
    }

    #[inline]
    fn put(&mut self, new: (K, Finding)) {
        let (segment, place) = self.address(&new.0);
        let Some([first, second]) =
            self.segments.get_mut(segment).map(|buckets| &mut buckets[place])
        else {
            return;
        };
        // A finding is one ply less worth keeping for each pass since it was made.
        let worth = |finding: &Finding| u16::from(finding.depth) + u16::from(finding.pass);
        match first {
            Some((key, _)) if *key == new.0 => *first = Some(new),
            Some((_, finding)) if worth(finding) > worth(&new.1) => *second = Some(new),
            None => *first = Some(new),
            Some(_) => *second = first.replace(new),
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.added = 0;
        let more = self.buckets.max(FIRST_SEGMENT);
        if (self.buckets + more) * self.bucket_bytes > self.budget {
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
