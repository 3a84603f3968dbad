//! Pattern databases, and their stored form.

use search_core::{DatabaseError, Edge, Limits, PatternDatabase, Search, from_weighted_fn};

use crate::limited::some_limits;
use crate::network::{costs_from, random_graph};

#[test]
fn an_entry_is_the_least_cost_of_its_states_and_never_more() {
    for (seed, limits) in (0..200).flat_map(|seed| some_limits().map(move |limits| (seed, limits)))
    {
        let graph = random_graph(seed, false);
        let costs = costs_from(&graph, &[0, 5], 10);
        let search = || Search::new(&graph, 0).limits(&limits);
        let reports = [
            search().graph().also_from([5]).pattern_database(4, |node| node / 2),
            search().numbered().also_from([5]).pattern_database(4, |node| node / 2),
        ];
        for outcome in reports.map(|report| report.unwrap().outcome) {
            assert!(outcome.is_proven() || limits.nodes().is_some() || limits.cost().is_some());
            let (is_exact, database) = (outcome.is_proven(), outcome.best().unwrap());
            for (entry, pair) in costs.chunks(2).take(4).enumerate() {
                let estimate = database.estimate(entry);
                let holds = |&least: &u32| estimate == least || (!is_exact && estimate < least);
                assert!(pair.iter().flatten().min().is_none_or(holds), "seed {seed}, {limits:?}");
            }
        }
    }
}

fn steps_of(cost: u16, limits: &Limits) -> Option<PatternDatabase<u16>> {
    let line = from_weighted_fn(|&n: &usize| (n < 2).then(|| Edge::new(n + 1, cost)), |_| false);
    Search::new(&line, 0).limits(limits).graph().pattern_database(3, |&n| n).unwrap().outcome.best()
}

#[test]
fn costs_that_overflow_leave_a_lower_bound_and_a_table_too_large_is_not_made() {
    assert_eq!(steps_of(40_000, &Limits::new()).unwrap().estimate(2), 40_000);
    assert_eq!(steps_of(1, &Limits::new().with_memory(5)), None);
}

/// Version 1, frozen: the entries 0, 300 and 600.
const SAMPLE: &[u8] = b"LUDICPDB\x01\x02\x03\x00\x00\x00\x00\x00\x00\x00\x00\x00\x2c\x01\x58\x02\
    \x1d\x5c\x3c\x38\x02\x8b\x71\xb0";

#[test]
fn a_saved_database_reads_back_and_a_damaged_one_does_not() {
    let database = steps_of(300, &Limits::new()).unwrap();
    assert_eq!(
        (database.to_bytes(), PatternDatabase::from_bytes(SAMPLE)),
        (SAMPLE.to_vec(), Ok(database))
    );
    assert_eq!(PatternDatabase::<u8>::from_bytes(SAMPLE), Err(DatabaseError::CostSize(2)));
    for place in 0..SAMPLE.len() {
        let mut changed = SAMPLE.to_vec();
        changed[place] ^= 2;
        let error = match place {
            ..8 => DatabaseError::Foreign,
            8 => DatabaseError::Version(3),
            _ => DatabaseError::Damaged,
        };
        assert_eq!(PatternDatabase::<u16>::from_bytes(&changed), Err(error));
        assert!(PatternDatabase::<u16>::from_bytes(&SAMPLE[..place]).is_err());
    }
}
