//! A solution for an empty board, with no search.

/// The column of each row: the even columns and then the odd ones, counted from 1, in knight's
/// moves. Where the size leaves 2 or 3 over six, a few are moved. Sizes 2 and 3 have no solution.
pub(crate) fn construct(size: usize) -> Option<Vec<usize>> {
    if size == 2 || size == 3 {
        return None;
    }
    let mut columns: Vec<usize> = (1..size).step_by(2).chain((0..size).step_by(2)).collect();
    let (evens, odds) = columns.split_at_mut(size / 2);
    match size % 6 {
        2 => {
            odds.swap(0, 1);
            odds[2..].rotate_left(1);
        }
        3 => {
            evens.rotate_left(1);
            odds.rotate_left(2);
        }
        _ => {}
    }
    Some(columns)
}
