//! The live nodes of a best-first search.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::buckets::Buckets;
use super::storage::buffer_bytes;
use crate::Cost;

/// Nodes `N`, taken in the order of a rank `R` and then of a tie-breaker `T`.
pub(super) struct Frontier<R, T, N> {
    /// The heap holds only tickets, so that sifting moves few bytes. The nodes stay in their slots.
    heap: BinaryHeap<Ticket<R, T>>,
    /// Whether the top ticket's node has been taken. The next node then takes over ticket and slot,
    /// which is one sift instead of two, and none if it is again the least.
    is_top_spent: bool,
    buckets: Buckets,
    slots: Vec<Option<N>>,
    free: Vec<u32>,
}

impl<R: Cost, T: Ord, N> Frontier<R, T, N> {
    pub(super) fn new() -> Self {
        let (heap, buckets) = (BinaryHeap::new(), Buckets::new());
        Self { heap, is_top_spent: false, buckets, slots: Vec::new(), free: Vec::new() }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.slots.len() - self.free.len() - usize::from(self.is_top_spent)
    }

    /// Without the [buckets](Self::bucket_bytes).
    #[inline]
    pub(super) fn bytes(&self) -> usize {
        buffer_bytes::<(Option<N>, Ticket<R, T>, u32)>(self.slots.len(), self.slots.capacity())
    }

    #[inline]
    pub(super) fn bucket_bytes(&self) -> usize {
        self.buckets.bytes()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, rank: R, tie: T, node: N) {
        if std::mem::take(&mut self.is_top_spent)
            && let Some(mut top) = self.heap.peek_mut()
        {
            self.slots[top.slot as usize] = Some(node);
            (top.rank, top.tie) = (rank, tie);
            return;
        }
        let slot = self.store(node);
        self.heap.push(Ticket { rank, tie, slot });
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<N> {
        if std::mem::take(&mut self.is_top_spent) {
            self.free.push(self.heap.pop()?.slot);
        }
        let slot = self.heap.peek()?.slot;
        self.is_top_spent = true;
        self.slots[slot as usize].take()
    }

    /// As [`push`](Self::push), but into a bucket if there is one for `rank`. A frontier is used
    /// either with this and [`pop_bucketed`](Self::pop_bucketed), or with neither.
    #[inline(always)]
    pub(super) fn push_bucketed(&mut self, rank: R, tie: T, node: N) {
        let slot = self.store(node);
        if !rank.bucket().is_some_and(|rank| self.buckets.push(rank, slot)) {
            self.heap.push(Ticket { rank, tie, slot });
        }
    }

    #[inline(always)]
    pub(super) fn pop_bucketed(&mut self) -> Option<N> {
        let rival = self.heap.peek().and_then(|top| top.rank.bucket());
        let slot = self.buckets.pop(rival).or_else(|| Some(self.heap.pop()?.slot))?;
        self.free.push(slot);
        self.slots[slot as usize].take()
    }

    #[inline(always)]
    fn store(&mut self, node: N) -> u32 {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize] = Some(node);
        slot
    }
}

/// The greatest ticket is that of the least rank and tie.
struct Ticket<R, T> {
    rank: R,
    tie: T,
    slot: u32,
}

impl<R: Cost, T: Ord> Ord for Ticket<R, T> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.rank.compare(self.rank).then_with(|| other.tie.cmp(&self.tie))
    }
}

impl<R: Cost, T: Ord> PartialOrd for Ticket<R, T> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    #[inline]
    #[expect(
        clippy::needless_bitwise_bool,
        reason = "the heap asks only this, and needs no branch"
    )]
    fn le(&self, other: &Self) -> bool {
        let order = other.rank.compare(self.rank);
        order.is_lt() | (order.is_eq() & (other.tie <= self.tie))
    }
}

impl<R: Cost, T: Ord> PartialEq for Ticket<R, T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<R: Cost, T: Ord> Eq for Ticket<R, T> {}
