//! Replaying a choice by the plain rules, with none of the engine's code.

use crate::{Choice, IllegalMove, Position};

/// What is wrong with a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// A move of the line cannot be played.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The line does not begin with the chosen move.
    #[error("the line does not begin with the chosen move")]
    OtherLine,
    /// The score claims a result that the line does not reach.
    #[error("the line does not end as the score says")]
    OtherEnding,
}

/// Checks that the line of `choice` is legal in `position`, and ends in the five that its score
/// claims, if it claims one. It does not try other defences.
///
/// # Errors
/// The first fault found.
pub fn check(position: &Position, choice: &Choice) -> Result<(), CheckError> {
    if choice.line.first() != Some(&choice.point) {
        return Err(CheckError::OtherLine);
    }
    let mut end = position.clone();
    choice.line.iter().try_for_each(|&point| end.play(point))?;
    let mover = position.to_move();
    let (winner, plies) = match (choice.score.plies_to_win(), choice.score.plies_to_loss()) {
        (Some(plies), _) => (mover, plies),
        (_, Some(plies)) => (mover.opponent(), plies),
        _ => return Ok(()),
    };
    if end.winner() == Some(winner) && choice.line.len() == plies.into() {
        Ok(())
    } else {
        Err(CheckError::OtherEnding)
    }
}
