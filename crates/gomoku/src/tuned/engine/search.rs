//! Principal variation search below the root, with its pruning and extensions.
//!
//! Depth is fractional. Moves are pruned only once one has been found that does not lose, so a
//! reported loss has tried every candidate.

use arrayvec::ArrayVec;
use search_core::{Limit, Meter};

use super::cache::{MAX_DOUBT, Outlook};
use super::order::{History, Ranked, Stage, take_best};
use super::transposition::{Bound, Entry, TranspositionTable};
use super::tuning::{self, Tuning};
use crate::tuned::network::{Estimate, Judge};
use crate::tuned::{Board, Cell, Evaluation, Threat};

/// The score of a five on the board at the root. Each ply further away is one less.
pub(super) const WIN: i32 = 30_000;
/// Scores beyond this are wins and losses.
pub(super) const DECIDED: i32 = 29_000;
const MAX_VALUE: i32 = 6000;
/// The rise and the fall of every position, where there is no network to tell them.
const USUAL_DOUBT: i32 = 50;
const MAX_PLY: usize = 128;

/// One thread's search.
pub(super) struct Searcher<'a> {
    pub(super) board: Board,
    pub(super) judge: Option<Judge>,
    pub(super) tuning: Tuning,
    pub(super) meter: &'a mut Meter,
    table: &'a TranspositionTable,
    history: History,
    /// The moves still to be tried, of every node on the path.
    pending: Vec<Ranked>,
    /// By ply: the static value, and the best line from there.
    values: [i32; MAX_PLY + 1],
    pub(super) lines: Vec<Vec<Cell>>,
}

/// What a node knows before it tries its moves.
#[derive(Clone, Copy)]
struct Node {
    alpha: i32,
    beta: i32,
    depth: f32,
    /// Whether some move is expected to reach `beta`.
    expects_cut: bool,
    /// Whether the static value has risen since the side's last move.
    is_improving: bool,
    /// The transposition table's entry, if its move is legal.
    table_entry: Option<Entry>,
    /// A move to leave out, to learn whether it is the only good one.
    without: Cell,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(
        board: Board,
        evaluation: &Evaluation,
        tuning: Tuning,
        table: &'a TranspositionTable,
        meter: &'a mut Meter,
    ) -> Self {
        let mut judge = evaluation.judge(&board);
        let values = [outlook(&board, judge.as_mut()).estimate.value; MAX_PLY + 1];
        let (history, lines) = (History::new(&tuning), vec![Vec::new(); MAX_PLY + 2]);
        Self { board, judge, tuning, meter, table, history, pending: Vec::new(), values, lines }
    }

    /// The score of the position, exact if it lies between `alpha` and `beta`. A node that is not
    /// on the principal variation (`PV`) has a window of one.
    pub(super) fn search<const PV: bool>(
        &mut self,
        alpha: i32,
        beta: i32,
        mut depth: f32,
        expects_cut: bool,
    ) -> Result<i32, Limit> {
        let ply = self.board.ply();
        if PV {
            self.lines[ply].clear();
        }
        self.visit()?;
        if let Some(plies) = self.board.plies_to_end() {
            return Ok(ending(ply, plies));
        }
        if ply >= MAX_PLY {
            return Ok(-self.values[ply - 1]);
        }
        let (alpha, beta) = (alpha.max(ending(ply, 2)), beta.min(ending(ply, 3)));
        if alpha >= beta {
            return Ok(alpha);
        }
        if self.board.can_make(self.board.to_move().opponent(), Threat::Five) {
            self.values[ply] = -self.values[ply - 1];
            return self.block::<PV>(alpha, beta, depth, expects_cut);
        }

        let outlook = self.outlook();
        let value = outlook.estimate.value;
        self.values[ply] = value;
        let may_prune = !PV && beta.abs() < DECIDED;
        if may_prune && self.stands_pat(outlook, ply, beta, depth) {
            return Ok(value);
        }
        let is_leaf = self.tuning.is_leaf(depth, outlook.faces_three);
        depth = depth.max(0.0);
        let rise = outlook.estimate.rise;
        if is_leaf || (may_prune && self.tuning.is_razored(alpha - value, depth, rise)) {
            return self.leaf(value, beta);
        }
        let is_improving = self.is_improving(ply, value);
        let entry = self.recall(self.board.hash(), ply);
        if let Some(entry) = entry.filter(|entry| !PV && entry.answers(beta, depth)) {
            return Ok(entry.score);
        }
        let table_entry = entry
            .filter(|entry| self.board.is_empty(entry.best) && self.board.is_legal(entry.best));
        if table_entry.is_none() {
            depth = self.tuning.internal_iterative_reduction(depth);
        }
        // A probe of the table knows nothing of the changes that follow, so its entry leaves them out.
        let asked = depth;
        if may_prune {
            let guess = entry.filter(|entry| entry.settles(value)).map_or(value, |it| it.score);
            depth = self.tuning.reduced_below_beta(depth, beta - guess);
        }
        if outlook.faces_three {
            depth = self.tuning.against_three(depth);
        }
        let node = Node {
            alpha,
            beta,
            depth,
            expects_cut,
            is_improving,
            table_entry,
            without: Cell::NONE,
        };
        let (score, best) = self.try_moves::<PV>(node)?;

        let bound = match score {
            _ if score >= beta => Bound::Lower,
            _ if score > alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        let best = best.or(table_entry.map(|table_entry| table_entry.best)).unwrap_or(Cell::NONE);
        let depth = if score.abs() > DECIDED { asked + tuning::DECIDED_DEPTH } else { asked };
        self.table.put(
            self.board.hash(),
            Entry { best, score: shifted(score, ply as i32), bound, depth },
        );
        Ok(score)
    }

    /// Answers a four. That is no choice, so it costs no depth.
    fn block<const PV: bool>(
        &mut self,
        alpha: i32,
        beta: i32,
        depth: f32,
        expects_cut: bool,
    ) -> Result<i32, Limit> {
        let depth = self.tuning.after_block(depth);
        let mut best = ending(self.board.ply(), 2);
        for cell in self.board.defences(Threat::Five).iter() {
            if best < beta && self.board.is_legal(cell) {
                self.board.play(cell);
                let score =
                    -self.search::<PV>(-beta, -alpha.max(best), depth, !PV && !expects_cut)?;
                self.board.undo();
                if PV && score > best {
                    self.extend_line(cell);
                }
                best = best.max(score);
            }
        }
        Ok(best)
    }

    /// The best score among the node's moves, and the move if it is above `alpha`.
    fn try_moves<const PV: bool>(&mut self, mut node: Node) -> Result<(i32, Option<Cell>), Limit> {
        let Node { beta, depth, .. } = node;
        let (ply, first) = (self.board.ply(), self.pending.len());
        let (mut best_score, mut best) = (-WIN, None);
        let mut tried = ArrayVec::<Cell, 32>::new();
        let (mut count, mut highest, mut stage) = (0, None, Stage::Shortlist);
        let (max_count, max_gap) = self.tuning.late_move_limits(depth, node.is_improving);
        let mut table_move = node.table_entry.map(|table_entry| table_entry.best);
        while best_score < beta {
            let (cell, gap, extension) = if let Some(cell) = table_move.take() {
                (cell, 0.0, self.singular_extension(node)?)
            } else if best_score > -DECIDED && count as f32 >= max_count {
                break;
            } else {
                let highest = *highest.get_or_insert_with(|| self.list(stage, depth));
                let Some(next) = take_best(&mut self.pending, first) else {
                    if best_score > -DECIDED || stage == Stage::Rest {
                        break;
                    }
                    stage = Stage::Rest;
                    self.list(stage, depth);
                    continue;
                };
                let (cell, gap) = (next.cell(), (highest - next.priority()) as f32);
                if best_score > -DECIDED && gap > max_gap {
                    break;
                }
                let is_known = cell == node.without
                    || node.table_entry.is_some_and(|table_entry| table_entry.best == cell);
                if is_known || !self.board.is_legal(cell) {
                    continue;
                }
                (cell, gap, 0.0)
            };
            count += 1;
            let reduction = if count > 1 && depth > 1.5 {
                self.tuning.late_move_reduction(depth, count, gap)
                    + self.tuning.node_type_reduction(PV, node.expects_cut)
            } else {
                0.0
            };
            let score = self.try_move::<PV>(
                cell,
                (node.alpha, beta),
                node.expects_cut,
                count == 1,
                depth - 1.0 + extension,
                reduction,
            )?;
            best_score = best_score.max(score);
            if score > node.alpha {
                (node.alpha, best) = (score, Some(cell));
                if PV {
                    self.extend_line(cell);
                }
            } else if !tried.is_full() {
                tried.push(cell);
            }
        }
        self.pending.truncate(first);
        if let Some(best) = best.filter(|_| best_score >= beta) {
            self.history.reward(&self.board, best, &tried, depth);
        }
        if count == 0 {
            let is_threatened =
                self.board.can_make(self.board.to_move().opponent(), Threat::FourThree);
            best_score =
                if is_threatened || node.without != Cell::NONE { ending(ply, 4) } else { 0 };
        }
        Ok((best_score, best))
    }

    /// Adds the candidates of `stage` to those that are pending, and gives their highest priority.
    #[inline(never)]
    fn list(&mut self, stage: Stage, depth: f32) -> i32 {
        self.history.list(&self.board, self.judge.as_mut(), (stage, depth), &mut self.pending)
    }

    /// The score of a move. A later move must first beat `alpha` in a cheaper search.
    #[inline]
    pub(super) fn try_move<const PV: bool>(
        &mut self,
        cell: Cell,
        window: (i32, i32),
        expects_cut: bool,
        is_first: bool,
        depth: f32,
        reduction: f32,
    ) -> Result<i32, Limit> {
        let reduced = tuning::reduced(depth, reduction).filter(|_| !is_first);
        if !(PV && is_first)
            && let Some(score) = self.known_failure(cell, window.0, reduced.unwrap_or(depth))
        {
            return Ok(score);
        }
        self.board.play(cell);
        let score = self.child::<PV>(window, expects_cut, is_first, depth, reduced)?;
        self.board.undo();
        Ok(score)
    }

    /// The score of a move, if the tables tell that a search of `depth` would not beat `alpha`.
    #[inline]
    fn known_failure(&self, cell: Cell, alpha: i32, depth: f32) -> Option<i32> {
        let (hash, ply) = (self.board.hash_after(cell), self.board.ply() + 1);
        let outlook = self.table.evaluations.get(hash)?;
        if alpha.abs() < DECIDED && self.stands_pat(outlook, ply, -alpha, depth) {
            return Some(-outlook.estimate.value);
        }
        let entry = self.recall(hash, ply).filter(|entry| entry.answers(-alpha, depth))?;
        (-entry.score <= alpha).then_some(-entry.score)
    }

    /// The score of the move just made.
    #[inline]
    fn child<const PV: bool>(
        &mut self,
        (alpha, beta): (i32, i32),
        expects_cut: bool,
        is_first: bool,
        depth: f32,
        reduced: Option<f32>,
    ) -> Result<i32, Limit> {
        if let Some(reduced) = reduced {
            let score = -self.search::<false>(-alpha - 1, -alpha, reduced, true)?;
            if score <= alpha {
                return Ok(score);
            }
        }
        if !(PV && is_first) {
            let score = -self.search::<false>(-alpha - 1, -alpha, depth, !expects_cut)?;
            if !PV || score <= alpha {
                return Ok(score);
            }
        }
        Ok(-self.search::<true>(-beta, -alpha, depth, false)?)
    }

    /// The singular extension: the extra depth for the table's move, if no other comes near its score.
    fn singular_extension(&mut self, node: Node) -> Result<f32, Limit> {
        let is_sure = |table_entry: &Entry| {
            table_entry.bound != Bound::Upper
                && table_entry.depth >= node.depth - 3.0
                && table_entry.score.abs() < DECIDED
        };
        let Some(table_entry) =
            node.table_entry.filter(is_sure).filter(|_| node.depth >= tuning::SINGULAR_DEPTH)
        else {
            return Ok(0.0);
        };
        let beta = table_entry.score - self.tuning.singular_margin(node.depth);
        let others = Node {
            alpha: beta - 1,
            beta,
            depth: node.depth / 2.0,
            table_entry: None,
            without: table_entry.best,
            ..node
        };
        Ok(if self.try_moves::<false>(others)?.0 < beta { 1.0 } else { 0.0 })
    }

    /// Quiescence search: the static `value`, unless there is a win by fours.
    fn leaf(&mut self, value: i32, beta: i32) -> Result<i32, Limit> {
        if value >= beta {
            return Ok(value);
        }
        Ok(self.fours(None, tuning::LEAF_FOURS)?.map_or(value, |end| WIN - end as i32))
    }

    /// The ply at which a run of at most `moves` fours, each in line with the last, makes five.
    fn fours(&mut self, last: Option<Cell>, moves: u32) -> Result<Option<usize>, Limit> {
        let (own, other) = (self.board.to_move(), self.board.to_move().opponent());
        if moves == 0 || !self.board.can_make(own, Threat::FourPlus) {
            return Ok(None);
        }
        let is_forced = self.board.can_make(other, Threat::Five);
        for cell in self.board.cells(own, Threat::FourPlus).iter() {
            let is_apt = if is_forced {
                self.board.makes(cell, other, Threat::Five)
            } else {
                last.is_none_or(|last| last.is_in_line_with(cell))
            };
            if !is_apt || !self.board.is_legal(cell) {
                continue;
            }
            let Some(block) = self.board.five_after(cell, own) else { continue };
            self.board.play(cell);
            self.visit()?;
            let end = match self.board.plies_to_end() {
                Some(plies) => (plies == 2).then(|| self.board.ply() + 2),
                None if !self.board.is_legal(block) => Some(self.board.ply() + 2),
                None => {
                    self.board.play(block);
                    self.visit()?;
                    let end = match self.board.plies_to_end() {
                        Some(plies) => (plies != 2).then(|| self.board.ply() + plies),
                        None => self.fours(Some(cell), moves - 1)?,
                    };
                    self.board.undo();
                    end
                }
            };
            self.board.undo();
            if end.is_some() {
                return Ok(end);
            }
        }
        Ok(None)
    }

    #[inline]
    fn visit(&mut self) -> Result<(), Limit> {
        self.meter.generate(1);
        self.meter.reach(self.board.ply(), self.board.ply());
        self.meter.expand()
    }

    /// Whether the static value of a node at `ply` is far enough above `beta` to end it.
    #[inline]
    fn stands_pat(&self, outlook: Outlook, ply: usize, beta: i32, depth: f32) -> bool {
        let value = outlook.estimate.value;
        self.tuning.is_futile(value - beta, depth, self.is_improving(ply, value), outlook)
    }

    #[inline]
    fn is_improving(&self, ply: usize, value: i32) -> bool {
        ply < 2 || value > self.values[ply - 2]
    }

    /// The transposition table's entry for a position at `ply`.
    #[inline]
    fn recall(&self, hash: u64, ply: usize) -> Option<Entry> {
        let entry = self.table.get(hash)?;
        Some(Entry { score: shifted(entry.score, -(ply as i32)), ..entry })
    }

    #[inline]
    fn outlook(&mut self) -> Outlook {
        let (cache, hash) = (&self.table.evaluations, self.board.hash());
        cache.get(hash).unwrap_or_else(|| {
            let outlook = outlook(&self.board, self.judge.as_mut());
            cache.put(hash, outlook);
            outlook
        })
    }

    /// Makes `cell` and the line of its child the best line of this node.
    pub(super) fn extend_line(&mut self, cell: Cell) {
        let (above, below) = self.lines.split_at_mut(self.board.ply() + 1);
        let line = &mut above[self.board.ply()];
        line.clear();
        line.push(cell);
        line.extend(&below[0]);
    }
}

/// The static evaluation, by the network if there is one.
#[inline]
fn outlook(board: &Board, judge: Option<&mut Judge>) -> Outlook {
    let linear = || Estimate { value: board.value(), rise: USUAL_DOUBT, fall: USUAL_DOUBT };
    let Estimate { value, rise, fall } = judge.map_or_else(linear, |judge| judge.estimate(board));
    let (rise, fall) = (rise.clamp(0, MAX_DOUBT), fall.clamp(0, MAX_DOUBT));
    Outlook {
        estimate: Estimate { value: value.clamp(-MAX_VALUE, MAX_VALUE), rise, fall },
        faces_three: board.can_make(board.to_move().opponent(), Threat::OpenFour),
    }
}

/// The score at `ply` of a game that ends `plies` later: a win if that is odd.
#[inline]
pub(super) fn ending(ply: usize, plies: usize) -> i32 {
    let win = WIN - (ply + plies) as i32;
    if plies % 2 == 1 { win } else { -win }
}

/// A win or a loss as if it were `plies` nearer. The table counts from the node, not the root.
#[inline]
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() > DECIDED { score + score.signum() * plies } else { score }
}
