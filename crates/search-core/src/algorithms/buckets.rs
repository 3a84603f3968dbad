//! A bucket queue (Dial's): a ring of stacks, one for each whole rank from the least upwards.

/// The ranks that the ring holds at once. A node further off has to wait elsewhere.
const WIDTH: usize = 1024;
const NONE: u32 = u32::MAX;

/// The stacks are lists of slots, linked through `below`.
pub(super) struct Buckets {
    /// No stored rank is less.
    least: u64,
    len: usize,
    /// The top of each stack. It is empty until the first push.
    tops: Vec<u32>,
    /// A bit for each stack that is not empty.
    occupied: [u64; WIDTH / 64],
    below: Vec<u32>,
}

impl Buckets {
    pub(super) fn new() -> Self {
        Self { least: 0, len: 0, tops: Vec::new(), occupied: [0; _], below: Vec::new() }
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        (self.tops.len() + self.below.capacity()) * size_of::<u32>()
    }

    /// Stores `slot`, unless its rank is outside the ring.
    #[inline(always)]
    pub(super) fn push(&mut self, rank: u64, slot: u32) -> bool {
        if rank < self.least || rank - self.least >= WIDTH as u64 {
            return false;
        }
        if slot as usize >= self.below.len() {
            self.grow(slot);
        }
        let bucket = rank as usize % WIDTH;
        self.below[slot as usize] = std::mem::replace(&mut self.tops[bucket], slot);
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.len += 1;
        true
    }

    /// The newest slot of the least rank, unless the ring is empty or the rank `rival`, which waits
    /// elsewhere, is less. The caller then takes that one.
    #[inline(always)]
    pub(super) fn pop(&mut self, rival: Option<u64>) -> Option<u32> {
        if self.len == 0 {
            self.least = rival.unwrap_or(self.least);
            return None;
        }
        let mut rank = self.least;
        while self.tops[rank as usize % WIDTH] == NONE {
            let ahead = self.occupied[rank as usize % WIDTH / 64] >> (rank % 64);
            rank += if ahead == 0 { 64 - rank % 64 } else { ahead.trailing_zeros().into() };
        }
        if let Some(rival) = rival.filter(|&rival| rival < rank) {
            self.least = self.least.max(rival);
            return None;
        }
        let bucket = rank as usize % WIDTH;
        let slot = self.tops[bucket];
        self.tops[bucket] = self.below[slot as usize];
        if self.tops[bucket] == NONE {
            self.occupied[bucket / 64] &= !(1 << (bucket % 64));
        }
        (self.least, self.len) = (rank, self.len - 1);
        Some(slot)
    }

    #[cold]
    fn grow(&mut self, slot: u32) {
        self.tops.resize(WIDTH, NONE);
        self.below.resize(2 * slot as usize + 16, NONE);
    }
}
