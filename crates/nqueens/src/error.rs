//! Why a question cannot be asked.

use crate::{CheckpointError, Diagonal, Kernel, Square};

/// Why a question cannot be asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is too large for what is asked of it.
    #[error("a board of {size} is too large for this: the limit is {limit}")]
    TooLarge {
        /// The size asked for.
        size: usize,
        /// The largest size allowed.
        limit: usize,
    },
    /// A square is not on the board.
    #[error("the square {square} is off the {size}×{size} board")]
    OffBoard {
        /// The square.
        square: Square,
        /// The size of the board.
        size: usize,
    },
    /// A diagonal is not on the board.
    #[error("the diagonal {diagonal} is off the {size}×{size} board")]
    NoDiagonal {
        /// The diagonal.
        diagonal: Diagonal,
        /// The size of the board.
        size: usize,
    },
    /// Two given queens attack each other.
    #[error("the queens at {0} and {1} attack each other")]
    Attack(Square, Square),
    /// A given queen is on a blocked square.
    #[error("the queen at {0} is on a blocked square")]
    Blocked(Square),
    /// Symmetry classes were asked of a board with placed queens or blocked squares.
    #[error("symmetry classes are only for a board with no placed queen and no blocked square")]
    NotEmpty,
    /// A shard or a checkpoint was asked of plain backtracking.
    #[error("shards and checkpoints are only for the tuned count")]
    NeedsTuned,
    /// The processor lacks the instructions of a kernel.
    #[error("this processor cannot run the {0} kernel")]
    NoKernel(Kernel),
    /// A checkpoint is of another count.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
}

impl Error {
    pub(crate) fn check_size(size: usize, limit: usize) -> Result<(), Self> {
        if size > limit { Err(Self::TooLarge { size, limit }) } else { Ok(()) }
    }
}
