//! Clauses over yes-or-no variables: propagation by two watched literals, and learning by the first
//! unique implication point. It knows nothing of tiles.

use std::cmp::Reverse;
use std::ops::{Not, Range};

pub(super) type Variable = u16;

/// A variable, or its negation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(u16);

impl Literal {
    pub(super) fn positive(variable: Variable) -> Self {
        Self(2 * variable)
    }

    pub(super) fn variable(self) -> usize {
        usize::from(self.0 / 2)
    }

    pub(super) fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    fn index(self) -> usize {
        self.0.into()
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The clauses to add after a conflict, and the level to go back to first.
pub(super) struct Lesson {
    pub(super) level: usize,
    /// Its first literal is the only one that is not false at that level.
    asserting: Vec<Literal>,
    /// The clause in conflict, if it is new and differs from that one.
    original: Option<Vec<Literal>>,
}

/// How a variable came by its value.
#[derive(Clone, Default)]
struct Assignment {
    place: u16,
    level: u16,
    /// The clause that forced it, as a range of `literals`. It is empty for a choice.
    reason: Range<u32>,
}

#[derive(Clone)]
struct Watch {
    clause: Range<u32>,
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Literal,
}

/// Each conflict counts for this much more than the one before.
const ACTIVITY_GROWTH: f64 = 1.05;
/// A restart forgets clauses only when it has learned more than this many.
const KEPT_CLAUSES: usize = 2000;

#[derive(Default)]
pub(super) struct Clauses {
    /// All clauses, one after another. The first two literals of each are watched.
    literals: Vec<Literal>,
    given: Vec<Range<u32>>,
    learned: Vec<Range<u32>>,
    /// By literal.
    watches: Vec<Vec<Watch>>,
    is_true: Vec<bool>,
    /// By variable.
    assignments: Vec<Assignment>,
    activities: Vec<f64>,
    is_marked: Vec<bool>,
    /// What the next conflict adds to the activity of its variables.
    bump: f64,
    /// The true literals in order, of which the first `propagated` have been followed up.
    trail: Vec<Literal>,
    propagated: usize,
    /// Where each choice is in the trail.
    choices: Vec<usize>,
}

impl Clauses {
    pub(super) fn add_variable(&mut self) -> Variable {
        self.watches.extend([Vec::new(), Vec::new()]);
        self.is_true.extend([false; 2]);
        self.assignments.push(Assignment::default());
        self.activities.push(0.0);
        self.is_marked.push(false);
        self.bump = 1.0;
        self.assignments.len() as Variable - 1
    }

    /// Must be called before the first choice.
    pub(super) fn require_exactly_one(&mut self, variables: &[Variable]) {
        let literals: Vec<_> = variables.iter().copied().map(Literal::positive).collect();
        if let [only] = literals[..] {
            return self.assign(only, 0..0);
        }
        let clause = self.store(&literals);
        self.given.push(clause);
        for (place, &first) in literals.iter().enumerate() {
            for &second in &literals[place + 1..] {
                let clause = self.store(&[!first, !second]);
                self.given.push(clause);
            }
        }
    }

    pub(super) fn assignments(&self) -> &[Literal] {
        &self.trail
    }

    /// How many assignments rest on the first `level` choices alone.
    pub(super) fn assignments_up_to(&self, level: usize) -> usize {
        self.choices.get(level).copied().unwrap_or(self.trail.len())
    }

    pub(super) fn assigned_at(&self, variable: Variable) -> u16 {
        self.assignments[usize::from(variable)].place
    }

    /// How much `variable` has been in conflicts, the latest counting about 1.
    pub(super) fn activity(&self, variable: Variable) -> f64 {
        self.activities[usize::from(variable)] / self.bump
    }

    pub(super) fn bytes(&self) -> usize {
        self.literals.capacity() * size_of::<Literal>()
            + (self.given.len() + self.learned.len()) * 4 * size_of::<Watch>()
    }

    pub(super) fn choose(&mut self, variable: Variable) {
        self.choices.push(self.trail.len());
        self.assign(Literal::positive(variable), 0..0);
    }

    /// Assigns every literal that a clause forces. Returns a clause that has become false, if any.
    pub(super) fn propagate(&mut self) -> Option<Vec<Literal>> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            let mut watches = std::mem::take(&mut self.watches[(!literal).index()]);
            let mut conflict = None;
            watches.retain_mut(|watch| {
                conflict.is_some()
                    || self.is_true[watch.blocker.index()]
                    || self.revisit(watch, !literal, &mut conflict)
            });
            self.watches[(!literal).index()] = watches;
            if conflict.is_some() {
                return conflict;
            }
        }
        None
    }

    /// Looks at a clause whose watched literal has become false. Returns whether it stays watched.
    #[inline]
    fn revisit(
        &mut self,
        watch: &mut Watch,
        falsified: Literal,
        conflict: &mut Option<Vec<Literal>>,
    ) -> bool {
        let clause = &mut self.literals[span(&watch.clause)];
        if clause[0] == falsified {
            clause.swap(0, 1);
        }
        let other = clause[0];
        watch.blocker = other;
        if self.is_true[other.index()] {
            return true;
        }
        if let Some(place) =
            (2..clause.len()).find(|&place| !self.is_true[(!clause[place]).index()])
        {
            clause.swap(1, place);
            self.watches[clause[1].index()].push(watch.clone());
            return false;
        }
        if self.is_true[(!other).index()] {
            *conflict = Some(clause.to_vec());
        } else {
            self.assign(other, watch.clause.clone());
        }
        true
    }

    /// Resolves a false clause until it has one literal of its latest level. `None` if it rests on
    /// no choice, so that the clauses cannot be satisfied.
    pub(super) fn analyse(&mut self, mut conflict: Vec<Literal>, is_new: bool) -> Option<Lesson> {
        conflict.retain(|&literal| self.level(literal) > 0);
        conflict
            .sort_unstable_by_key(|literal| Reverse(self.assignments[literal.variable()].place));
        let (latest, level) = (*conflict.first()?, self.level(conflict[0]));

        let (mut asserting, mut unresolved) = (vec![latest], 0);
        let mut place = usize::from(self.assignments[latest.variable()].place) + 1;
        let mut joining = conflict.clone();
        loop {
            for literal in joining.drain(..) {
                if self.level(literal) > 0
                    && !std::mem::replace(&mut self.is_marked[literal.variable()], true)
                {
                    if self.level(literal) == level {
                        unresolved += 1;
                    } else {
                        asserting.push(literal);
                    }
                }
            }
            place = self.trail[..place]
                .iter()
                .rposition(|literal| self.is_marked[literal.variable()])?;
            let pivot = self.trail[place];
            self.is_marked[pivot.variable()] = false;
            unresolved -= 1;
            if unresolved == 0 {
                asserting[0] = !pivot;
                break;
            }
            let reason = &self.literals[span(&self.assignments[pivot.variable()].reason)];
            joining.extend(reason.iter().filter(|&&literal| literal != pivot));
        }
        for literal in &asserting {
            self.is_marked[literal.variable()] = false;
        }
        asserting[1..].sort_unstable_by_key(|&literal| Reverse(self.level(literal)));

        let original = (is_new && asserting[0] != latest).then_some(conflict);
        for literal in asserting.iter().chain(original.iter().flatten()) {
            self.activities[literal.variable()] += self.bump;
        }
        self.bump *= ACTIVITY_GROWTH;
        if self.bump > 1e100 {
            self.activities.iter_mut().for_each(|activity| *activity /= self.bump);
            self.bump = 1.0;
        }
        Some(Lesson {
            level: asserting.get(1).map_or(0, |&literal| self.level(literal)),
            asserting,
            original,
        })
    }

    /// Adds a lesson, after a [`rewind`](Self::rewind) to its level.
    pub(super) fn learn(&mut self, lesson: Lesson) {
        let Lesson { asserting, original, .. } = lesson;
        if let Some(original) = original {
            let clause = self.store(&original);
            self.learned.push(clause);
        }
        let reason = if asserting.len() == 1 { 0..0 } else { self.store(&asserting) };
        self.learned.extend((!reason.is_empty()).then_some(reason.clone()));
        self.assign(asserting[0], reason);
    }

    /// Takes back all but the first `level` choices, and what followed from them.
    pub(super) fn rewind(&mut self, level: usize) {
        for literal in self.trail.drain(self.assignments_up_to(level)..) {
            self.is_true[literal.index()] = false;
        }
        self.choices.truncate(level);
        self.propagated = self.propagated.min(self.trail.len());
    }

    /// Drops the longer half of the learned clauses, if there are many. No choice may be in force.
    pub(super) fn forget_long_clauses(&mut self) {
        if self.learned.len() <= KEPT_CLAUSES {
            return;
        }
        self.learned.sort_by_key(ExactSizeIterator::len);
        self.learned.truncate(self.learned.len() / 2);
        self.watches.iter_mut().for_each(Vec::clear);
        let old = std::mem::take(&mut self.literals);
        let [given, learned] = [std::mem::take(&mut self.given), std::mem::take(&mut self.learned)]
            .map(|clauses| clauses.iter().map(|clause| self.store(&old[span(clause)])).collect());
        (self.given, self.learned) = (given, learned);
    }

    fn level(&self, literal: Literal) -> usize {
        self.assignments[literal.variable()].level.into()
    }

    fn assign(&mut self, literal: Literal, reason: Range<u32>) {
        let (place, level) = (self.trail.len() as u16, self.choices.len() as u16);
        self.assignments[literal.variable()] = Assignment { place, level, reason };
        self.is_true[literal.index()] = true;
        self.trail.push(literal);
    }

    fn store(&mut self, literals: &[Literal]) -> Range<u32> {
        let clause = self.literals.len() as u32..(self.literals.len() + literals.len()) as u32;
        self.literals.extend(literals);
        for (watched, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watches[watched.index()].push(Watch { clause: clause.clone(), blocker });
        }
        clause
    }
}

fn span(clause: &Range<u32>) -> Range<usize> {
    clause.start as usize..clause.end as usize
}
