//! The paths that searches keep, and how much memory their buffers are about to take.

/// The bytes of a buffer of `T`s, counting the doubling that is due when it is nearly full.
#[inline]
pub(crate) fn buffer_bytes<T>(len: usize, capacity: usize) -> usize {
    if len > i32::MAX as usize {
        // Places are kept in 32 bits, so this is as far as any budget goes.
        return usize::MAX / 8;
    }
    capacity * size_of::<T>() * if is_nearly_full(len, capacity) { 2 } else { 1 }
}

#[inline]
fn is_nearly_full(len: usize, capacity: usize) -> bool {
    len > capacity - capacity / 16
}

/// The moves by which stored nodes were reached, each linked to the one before.
pub(crate) struct Trail<M> {
    /// Blocks of one size, so that growing copies nothing and reserves little.
    full: Vec<Vec<(Link, M)>>,
    open: Vec<(Link, M)>,
}

const BLOCK: usize = 1 << 12;

/// A path in a [`Trail`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Link(usize);

impl Link {
    pub(crate) const START: Self = Self(0);
}

impl<M: Clone> Trail<M> {
    pub(crate) fn new() -> Self {
        Self { full: Vec::new(), open: Vec::new() }
    }

    #[inline]
    pub(crate) fn extend(&mut self, path: Link, mv: M) -> Link {
        if self.open.len() == BLOCK {
            self.full.push(std::mem::replace(&mut self.open, Vec::with_capacity(BLOCK)));
        }
        self.open.push((path, mv));
        Link(self.full.len() * BLOCK + self.open.len())
    }

    pub(crate) fn moves(&self, mut path: Link) -> Vec<M> {
        let mut moves = Vec::new();
        while path != Link::START {
            let (before, mv) =
                &self.full.get((path.0 - 1) / BLOCK).unwrap_or(&self.open)[(path.0 - 1) % BLOCK];
            moves.push(mv.clone());
            path = *before;
        }
        moves.reverse();
        moves
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.full.len() * BLOCK * size_of::<(Link, M)>()
            + buffer_bytes::<(Link, M)>(self.open.len(), self.open.capacity())
    }
}
