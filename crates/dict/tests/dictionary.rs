//! Dictionaries against plain sets of strings, and their compiled form.

use std::collections::BTreeSet;

use dict::{Dictionary, Error, LetterBag, LetterFilter, Query, Reject};
use search_core::Random;

#[test]
fn holds_exactly_its_words_in_narrow_and_wide_alphabets() {
    for letters in [1, 2, 26, 31, 32, 33, 200] {
        let alphabet: Vec<char> = ('一'..).take(letters).collect();
        // The digits of the squares, written in this alphabet, make words with uneven overlaps.
        let spell = |n: usize| {
            (0..=n % 5).map(|place| alphabet[n * n / letters.pow(place as u32) % letters]).collect()
        };
        let expected: BTreeSet<String> = (0..3000).map(spell).collect();
        let built =
            Dictionary::from_list(&expected.iter().rev().cloned().collect::<Vec<_>>().join("\n"))
                .unwrap()
                .0;
        let dictionary = Dictionary::from_bytes(&built.to_bytes()).unwrap();

        assert!(dictionary.words().eq(expected.iter().cloned()));
        for (number, word) in expected.iter().enumerate() {
            assert_eq!(dictionary.find(word).map(dict::WordId::index), Some(number));
            assert_eq!(dictionary.word(dictionary.word_id(number).unwrap()), *word);
        }
        assert_eq!(dictionary.word_id(expected.len()), None);
        for word in (3000..6000).map(spell) {
            assert_eq!(dictionary.contains(&word), expected.contains(&word));
        }
        for (letter, child) in dictionary.cursor().children() {
            let filter = LetterFilter::default().with(letter);
            assert!(dictionary.cursor().children_in(filter).any(|(passed, _)| passed == letter));
            let completions = child.completions().map(|id| dictionary.word(id));
            let first = dictionary.alphabet()[letter.index()];
            assert!(
                completions.eq(expected.iter().filter(|word| word.starts_with(first)).cloned())
            );
        }
    }
}

#[test]
fn a_word_is_found_in_any_case_and_composition() {
    let dictionary: Dictionary = "caf café straße iki ılık".parse().unwrap();
    for word in ["CAF", "Café", "cafe\u{301}", "STRAẞE", "İKİ", "I\u{307}ki", &"İKİ".to_lowercase()]
    {
        assert!(dictionary.contains(word), "{word}");
    }
    for word in ["", "ca", "cafe", "caf ", "strasse", "ilik"] {
        assert!(!dictionary.contains(word), "{word}");
    }
    for word in dictionary.words() {
        assert_eq!(dict::fold(&dict::upper(&word)), word);
    }
}

#[test]
fn banana_is_not_found_with_two_as() {
    let dictionary: Dictionary = "banana ban nab".parse().unwrap();
    let search = |letters| dictionary.search(&Query::from_letters(letters).unwrap());
    assert_eq!(search("B A N A N X"), ["ban", "nab"]);
    assert_eq!(search("banan?"), ["ban", "banana", "nab"]);
    assert_eq!(Query::anagram("ab*"), Err(Reject::NotALetter('*')));
    assert_eq!(Query::pattern(" "), Err(Reject::Empty));
    assert_eq!(Query::pattern(&"?*".repeat(65)), Err(Reject::TooLong));
}

fn fits_pattern(pattern: &[char], word: &[char]) -> bool {
    match pattern {
        [] => word.is_empty(),
        ['*', rest @ ..] => (0..=word.len()).any(|run| fits_pattern(rest, &word[run..])),
        [first, rest @ ..] => {
            word.first().is_some_and(|c| c == first || *first == '?')
                && fits_pattern(rest, &word[1..])
        }
    }
}

fn fits_rack(rack: &[char], word: &[char]) -> bool {
    let mut left = rack.to_vec();
    word.iter().all(|&c| {
        let place = [c, '?'].iter().find_map(|wanted| left.iter().position(|held| held == wanted));
        place.map(|place| left.remove(place)).is_some()
    })
}

#[test]
fn queries_agree_with_a_filter_over_all_words() {
    let mut random = Random::new(4, 0);
    let mut draw = |letters: &str, most: usize| -> Vec<char> {
        (0..=random.below(most)).map(|_| random.choose(letters.chars()).unwrap()).collect()
    };
    // The long word pushes the last three letters out of the masks.
    let mut words: BTreeSet<Vec<char>> = (0..2000).map(|_| draw("abéłż", 6)).collect();
    words.insert("abcdefghijklmnopqrstuvwxyzàáâãä".chars().collect());
    let list: Vec<String> = words.iter().map(String::from_iter).collect();
    let dictionary: Dictionary = list.join("\n").parse().unwrap();
    let mut found = 0;
    let mut check = |query: Query, fits: &dyn Fn(&[char]) -> bool| {
        let expected: Vec<_> =
            words.iter().filter(|word| fits(word)).map(String::from_iter).collect();
        assert_eq!(dictionary.search(&query), expected, "{query:?}");
        found += expected.len();
    };
    for _ in 0..100 {
        let (rack, pattern) = (draw("abéłżж?", 7), draw("abéłż?**", 6));
        let letters = String::from_iter(&rack);
        check(Query::anagram(&letters).unwrap(), &|word| {
            word.len() == rack.len() && fits_rack(&rack, word)
        });
        check(Query::from_letters(&letters).unwrap().with_min_length(2), &|word| {
            word.len() >= 2 && fits_rack(&rack, word)
        });
        check(Query::pattern(&String::from_iter(&pattern)).unwrap(), &|word| {
            fits_pattern(&pattern, word)
        });
    }
    assert!(found > 10_000, "{found}");
}

const SAMPLE: &[u8] = include_bytes!("frozen/v1.ludict");

#[test]
fn the_frozen_sample_of_version_1_opens_whole() {
    let dictionary = Dictionary::from_bytes(SAMPLE).unwrap();
    let rated = dictionary.words().map(|word| {
        let rarity = dictionary.rarity(dictionary.find(&word).unwrap());
        format!("{word} {rarity:?}")
    });
    assert!(rated.eq([
        "cat Some(10)",
        "cats Some(20)",
        "hat None",
        "hats Some(20)",
        "été Some(80)"
    ]));
}

const SAMPLE_2: &[u8] = include_bytes!("frozen/v2.ludict");

#[test]
fn the_frozen_sample_of_version_2_opens_whole() {
    let dictionary = Dictionary::from_bytes(SAMPLE_2).unwrap();
    let marked = dictionary.words().map(|word| {
        let id = dictionary.find(&word).unwrap();
        format!("{word} {:?} {}", dictionary.rarity(id), dictionary.is_offensive(id))
    });
    assert!(marked.eq([
        "cat Some(10) false",
        "cats Some(20) true",
        "hat None false",
        "hats Some(20) false",
        "été Some(80) true"
    ]));
    let first = Dictionary::from_bytes(SAMPLE).unwrap();
    assert_eq!(first.to_bytes(), SAMPLE, "without marks it is still written as version 1");
    assert_eq!(first.with_offensive(["CATS", "été", "dog"]).to_bytes(), SAMPLE_2);
}

#[test]
fn a_ligature_in_a_file_of_version_1_is_read_as_its_letters() {
    // The sample's last letter, `é`, becomes `ĳ`.
    let mut bytes = SAMPLE[..SAMPLE.len() - 4].to_vec();
    let place = bytes.windows(4).position(|code| code == u32::from('é').to_le_bytes()).unwrap();
    bytes[place..place + 4].copy_from_slice(&u32::from('ĳ').to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let dictionary = Dictionary::from_bytes(&bytes).unwrap();
    assert_eq!(dictionary.word_count(), 5);
    assert_eq!(dictionary.find("ĳtĳ").and_then(|id| dictionary.rarity(id)), Some(80));
}

#[test]
fn a_damaged_or_cut_off_file_is_refused() {
    let places = |sample: &'static [u8]| (0..sample.len()).map(move |place| (sample, place));
    for (sample, place) in places(SAMPLE).chain(places(SAMPLE_2)) {
        assert!(Dictionary::from_bytes(&sample[..place]).is_err());
        for bit in 0..8 {
            let mut bytes = sample.to_vec();
            bytes[place] ^= 1 << bit;
            assert!(Dictionary::from_bytes(&bytes).is_err());

            // With a checksum to match, it may be another dictionary, but a sound one.
            let end = bytes.len() - 4;
            let checksum = crc32fast::hash(&bytes[..end]);
            bytes[end..].copy_from_slice(&checksum.to_le_bytes());
            if let Ok(other) = Dictionary::from_bytes(&bytes) {
                assert!(
                    other.words().all(|word| other
                        .cursor()
                        .follow(&word)
                        .unwrap()
                        .word()
                        .is_some())
                );
            }
        }
    }
    let mut newer = SAMPLE.to_vec();
    newer[8] = 3;
    assert_eq!(Dictionary::from_bytes(&newer).err(), Some(Error::Version(3)));
}

#[test]
fn english_has_the_words_of_each_size() {
    let english = Dictionary::english();
    let rarities: Vec<u8> =
        english.words().map(|word| english.rarity(english.find(&word).unwrap()).unwrap()).collect();
    let up_to = |size| rarities.iter().filter(|&&rarity| rarity <= size).count();
    assert_eq!([35, 50, 70, 80].map(up_to), [40_937, 65_325, 118_357, 255_066]);
}

#[test]
fn english_has_everyday_words_of_every_list_of_scowl() {
    for word in ["app", "bot", "maths", "loch", "leant", "admin", "colourize"] {
        assert!(Dictionary::english().contains(word), "{word}");
    }
    for word in ["blvd", "ioctl", "tbsp"] {
        assert!(!Dictionary::english().contains(word), "{word}");
    }
}

#[test]
fn english_marks_just_the_listed_words_as_offensive_and_none_of_them_as_common() {
    let english = Dictionary::english();
    let listed = search_core::notation::tokens(include_str!("../english/offensive.txt"));
    let listed: BTreeSet<&str> = listed.map(|token| token.text).collect();
    let ids = (0..english.word_count()).filter_map(|number| english.word_id(number));
    let marked: Vec<_> = ids.filter(|&id| english.is_offensive(id)).collect();
    assert!(marked.iter().map(|&id| english.word(id)).eq(listed.iter().copied()));
    assert!(marked.len() > 500 && !marked.iter().any(|&id| english.is_common(id)));
    for word in ["assess", "class", "cocktail", "spices", "title"] {
        assert!(english.is_common(english.find(word).unwrap()), "{word}");
    }
}

#[test]
fn a_bag_gives_each_letter_its_share() {
    let bag = LetterBag::new(&Dictionary::from_list("cat\ncats\nhat\nhats\nah").unwrap().0);
    let drawn: String = (0..16).map(|sixteenth| bag.draw(sixteenth << 60)).collect();
    assert_eq!(drawn, "aaaaacchhhsstttt");
    assert!(bag.counts().eq([('a', 5), ('c', 2), ('h', 3), ('s', 2), ('t', 4)]));
}
