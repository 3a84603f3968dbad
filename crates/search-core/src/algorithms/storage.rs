//! The paths that searches keep, and how much memory their buffers are about to take.

use crate::Problem;

/// The bytes of a buffer of `T`s, counting the doubling that is due when it is nearly full.
#[inline]
pub(crate) fn buffer_bytes<T>(len: usize, capacity: usize) -> usize {
    if len > i32::MAX as usize {
        // Places are kept in 32 bits, so this is as far as any budget goes.
        return usize::MAX / 8;
    }
    capacity * size_of::<T>() * if len > nearly_full(capacity) { 2 } else { 1 }
}

/// The length up to which a growing buffer has the [`buffer_bytes`] that it has now.
pub(crate) fn steady_until(len: usize, capacity: usize) -> usize {
    let until = if len > nearly_full(capacity) { capacity } else { nearly_full(capacity) };
    until.min(i32::MAX as usize)
}

#[inline]
fn nearly_full(capacity: usize) -> usize {
    capacity - capacity / 16
}

/// The moves by which stored nodes were reached, each linked to the one before.
pub(crate) struct Trail<M> {
    /// Blocks of one size, so that growing copies nothing and reserves little.
    full: Vec<Vec<(Link, M)>>,
    open: Vec<(Link, M)>,
    heap_bytes: usize,
}

const BLOCK: usize = 1 << 12;

/// A path in a [`Trail`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Link(usize);

impl Link {
    pub(crate) const START: Self = Self::start(0);

    /// The empty path from the start with this number.
    pub(crate) const fn start(number: usize) -> Self {
        Self(!number)
    }

    #[inline]
    fn is_start(self) -> bool {
        self.0 > usize::MAX / 2
    }
}

impl<M: Clone> Trail<M> {
    pub(crate) fn new() -> Self {
        Self { full: Vec::new(), open: Vec::new(), heap_bytes: 0 }
    }

    #[inline]
    pub(crate) fn extend(&mut self, problem: &impl Problem<Move = M>, path: Link, mv: M) -> Link {
        if self.open.len() == BLOCK {
            self.full.push(std::mem::replace(&mut self.open, Vec::with_capacity(BLOCK)));
        }
        self.heap_bytes += problem.move_heap_bytes(&mv);
        self.open.push((path, mv));
        Link(self.full.len() * BLOCK + self.open.len() - 1)
    }

    pub(crate) fn moves(&self, path: Link) -> Vec<M> {
        self.route(path).1
    }

    /// The number of the start that `path` begins at, and its moves.
    pub(crate) fn route(&self, mut path: Link) -> (usize, Vec<M>) {
        let mut moves = Vec::new();
        while !path.is_start() {
            let (before, mv) = &self.full.get(path.0 / BLOCK).unwrap_or(&self.open)[path.0 % BLOCK];
            moves.push(mv.clone());
            path = *before;
        }
        moves.reverse();
        (!path.0, moves)
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.full.len() * BLOCK * size_of::<(Link, M)>()
            + buffer_bytes::<(Link, M)>(self.open.len(), self.open.capacity())
            + self.heap_bytes
    }
}
