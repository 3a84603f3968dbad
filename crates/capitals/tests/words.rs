//! The word searches: the worked example, and each against a filter over the whole dictionary.

use capitals::{
    Dictionary, Generator, Letters, Limit, Limits, Trace, WordAlgorithm, WordFinder, check_word,
};

#[test]
fn expanding_c_and_then_co_gives_the_worked_live_nodes() {
    let finder = WordFinder::new(Dictionary::english()).with_pruning(false).with_first_letter('C');
    for algorithm in [WordAlgorithm::Bfs, WordAlgorithm::Dfs] {
        let mut trace = Trace::new(2);
        let limits = Limits::new().with_nodes(100);
        let report = finder.with_algorithm(algorithm).find_traced(
            &"coatrqivnbyo".parse().unwrap(),
            &limits,
            Some(&mut trace),
        );
        assert_eq!(report.outcome.limit(), Some(Limit::Nodes));

        let [c, co] = &trace.steps()[..] else { panic!("two steps were asked for") };
        assert_eq!(
            (&*c.expanded, &*c.generated.join(" "), &*c.note),
            ("C", "O A T R Q I V N B Y", "duplicate: O")
        );
        assert_eq!((&*co.expanded, &*co.generated.join(" ")), ("CO", "A T R Q I V N B Y O"));
        assert_eq!(co.live[0], if algorithm == WordAlgorithm::Bfs { "A(C)" } else { "A(CO)" });
    }
}

#[test]
fn every_algorithm_finds_the_words_that_a_filter_does() {
    let english = Dictionary::english();
    let all: Vec<String> = english.words().filter(|word| word.len() >= 3).collect();
    let mut generator = Generator::new(english, 1);
    for count in [1, 3, 6, 7, 9, 12, 16] {
        let letters: Letters =
            (0..count).map(|_| generator.letter()).collect::<String>().parse().unwrap();
        let mut expected: Vec<_> = all
            .iter()
            .filter(|word| check_word(&letters, english, word).is_ok())
            .cloned()
            .collect();
        expected.sort_by_key(|word| std::cmp::Reverse(word.len()));
        for &algorithm in WordAlgorithm::ALL {
            let finder = WordFinder::new(english).with_algorithm(algorithm).with_pruning(count > 7);
            assert_eq!(
                finder.find(&letters, &Limits::new()).outcome.solved().unwrap(),
                expected,
                "{letters}"
            );
        }
    }
}

#[test]
fn breadth_first_holds_a_level_and_depth_first_a_path() {
    let peak = |algorithm| {
        let finder =
            WordFinder::new(Dictionary::english()).with_algorithm(algorithm).with_pruning(false);
        finder.find(&"trains".parse().unwrap(), &Limits::new()).stats.peak_frontier
    };
    assert_eq!((peak(WordAlgorithm::Bfs), peak(WordAlgorithm::Dfs)), (720, 7));
}

#[test]
fn an_uncut_breadth_first_search_stops_at_the_memory_limit() {
    let finder = WordFinder::new(Dictionary::english())
        .with_algorithm(WordAlgorithm::Bfs)
        .with_pruning(false);
    let report =
        finder.find(&"coatrqivnbyo".parse().unwrap(), &Limits::new().with_memory(5_000_000));
    assert_eq!(report.outcome.limit(), Some(Limit::Memory));
    assert!(report.outcome.best().unwrap().contains(&"cat".to_owned()));
}

#[test]
fn a_letter_is_used_no_more_often_than_it_is_given() {
    let dictionary = Dictionary::from_list("banana ban nab an").unwrap().0;
    for &algorithm in WordAlgorithm::ALL {
        let finder = WordFinder::new(&dictionary).with_algorithm(algorithm);
        let find = |finder: WordFinder<'_>, letters: &str| {
            finder.find(&letters.parse().unwrap(), &Limits::new()).outcome.solved().unwrap()
        };
        assert_eq!(find(finder, "b a a n n"), ["ban", "nab"]);
        assert_eq!(find(finder.with_min_length(2), "NANABA"), ["banana", "ban", "nab", "an"]);
        assert_eq!(find(finder.with_first_letter('n'), "nanaba"), ["nab"]);
        assert!(find(finder.with_first_letter('x'), "nanaba").is_empty());
    }
}
