//! The live nodes of a best-first search.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::storage::buffer_bytes;
use crate::Cost;

/// Nodes `N`, taken in the order of a rank `R` and then of a tie-breaker `T`.
pub(super) struct Frontier<R, T, N> {
    /// The heap holds only tickets, so that sifting moves few bytes. The nodes stay in their slots.
    heap: BinaryHeap<Ticket<R, T>>,
    /// Whether the top ticket's node has been taken. The next node then takes over ticket and slot,
    /// which is one sift instead of two, and none if it is again the least.
    is_top_spent: bool,
    slots: Vec<Option<N>>,
    free: Vec<u32>,
}

impl<R: Cost, T: Ord, N> Frontier<R, T, N> {
    pub(super) fn new() -> Self {
        Self { heap: BinaryHeap::new(), is_top_spent: false, slots: Vec::new(), free: Vec::new() }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.heap.len() - usize::from(self.is_top_spent)
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        buffer_bytes::<(Option<N>, Ticket<R, T>, u32)>(self.slots.len(), self.slots.capacity())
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
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize] = Some(node);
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
