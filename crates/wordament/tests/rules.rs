//! Rules as they are stored.

use wordament::dict::Builder;
use wordament::search_core::Random;
use wordament::{Limits, Rules, Solver};

const SAMPLE: &str = include_str!("frozen/rules-v1.ron");
const SAMPLE_2: &str = include_str!("frozen/rules-v2.ron");

fn read(text: &str) -> Result<Rules, String> {
    ron::from_str(text).map_err(|error| error.to_string())
}

#[test]
fn every_field_of_the_frozen_sample_of_version_1_has_its_effect() {
    let mut builder = Builder::new();
    for word in ["qa", "qua", "añé", "ath", "aths", "sa"] {
        builder.insert_with_rarity(word, 10).unwrap();
    }
    builder.insert_with_rarity("aq", 80).unwrap();
    let (dictionary, board) = (builder.build().unwrap(), "q a th, é ñ -s".parse().unwrap());
    let report =
        Solver::new(&dictionary).with_rules(&read(SAMPLE).unwrap()).solve(&board, &Limits::new());
    let words = report.outcome.solved().unwrap().words;
    let scores: Vec<_> = words.iter().map(|word| (&*word.word, word.score)).collect();
    assert_eq!(scores, [("aths", 1188), ("ath", 140), ("añé", 80), ("qa", 18)]);
}

#[test]
fn special_tiles_have_the_values_of_the_game_but_in_a_file_of_version_1() {
    let values = |rules: Rules| {
        ["a/b", "re-", "-ing", "-s", "th", "a/b:7"].map(|tile| rules.value(&tile.parse().unwrap()))
    };
    assert_eq!(values(Rules::wordament()), [20, 12, 12, 12, 6, 7]);
    assert_eq!(values(read("(version: 1)").unwrap()), [7, 3, 8, 2, 6, 7]);
    assert_eq!(values(read(SAMPLE_2).unwrap()), [100, 1000, 1000, 40, 6, 7]);
}

#[test]
fn what_is_left_out_comes_from_the_base() {
    assert_eq!(read("(version: 2)"), Ok(Rules::wordament()));
    let rules = read(r#"(version: 1, base: "Boggle", min_length: 4)"#);
    assert_eq!(rules, Ok(Rules::boggle().with_min_length(4)));
}

#[test]
fn faults_are_named() {
    let cases = [
        ("(version: 3, wildcards: 3)", "format version 3"),
        ("(version: 1, affix: 3)", "need `version: 2`"),
        ("(min_length: 3)", "version"),
        ("(version: 1, min_lenght: 3)", "min_lenght"),
        ("(version: 1, lengths: [])", "needs an entry"),
        ("(version: 1, lengths: [(from: 5), (from: 5)])", "the lengths must rise"),
        ("(version: 1, lengths: [(from: 3, multiplier: 0.3333)])", "three decimals"),
        ("(version: 1, lengths: [(from: 3, multiplier: NaN)])", "the multiplier NaN"),
        (r#"(version: 1, values: {"a": 1, "A": 2})"#, "two values"),
        (r#"(version: 1, values: {"a b": 1})"#, "is not a tile"),
    ];
    for (text, cause) in cases {
        let error = read(text).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn whatever_is_read_is_written_so_that_it_reads_back() {
    let mut random = Random::new(5, 0);
    let mut mutated = || {
        let mut text: Vec<char> = SAMPLE.chars().collect();
        let place = random.below(text.len());
        text[place] = random.choose("0169 .-/e\"(,".chars()).unwrap();
        read(&String::from_iter(text)).ok()
    };
    let mut all: Vec<Rules> = (0..3000).filter_map(|_| mutated()).collect();
    assert!(all.len() > 300);
    all.extend([Rules::wordament(), Rules::boggle(), read(SAMPLE_2).unwrap()]);
    for rules in all {
        assert_eq!(read(&ron::to_string(&rules).unwrap()), Ok(rules));
    }
}
