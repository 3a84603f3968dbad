//! Dictionaries against plain sets of strings, and the lists and files that they come from.

use std::collections::BTreeSet;

use dict::{Builder, Dictionary, Error, LetterBag, LetterFilter, Reject};

fn words(list: &str) -> Vec<String> {
    Dictionary::from_list(list).unwrap().0.words().collect()
}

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
        }
        for word in (3000..6000).map(spell) {
            assert_eq!(dictionary.contains(&word), expected.contains(&word));
        }
        for (letter, _) in dictionary.cursor().children() {
            let filter = LetterFilter::default().with(letter);
            assert!(dictionary.cursor().children_in(filter).any(|(passed, _)| passed == letter));
        }
    }
}

#[test]
fn untidy_lists_read_as_tidy_ones() {
    let lists = [
        "\u{feff}DOG\r\nCat\r\n\r\ncat\r\nÉTÉ\r\n",
        "dog\rcat\re\u{301}te\u{301}",
        "# animals\ndog 120\ncat\t7\n  été  \n",
        "3\ndog/SM\ncat/S\nété\n",
        "\"dog\",1\n\"cat\";2\nété,a season",
        "dog, cat, été\n",
    ];
    for list in lists {
        assert_eq!(words(list), ["cat", "dog", "été"], "{list:?}");
    }
    assert_eq!(words("STRAẞE\nİKİ"), ["iki", "straße"]);
}

#[test]
fn says_what_it_skipped() {
    let (_, report) = Dictionary::from_list("cat\r\n\r\ndon't\r\nice cream\r\nx2\r\n").unwrap();
    let first = report.first_skipped.unwrap();
    assert_eq!((report.skipped, report.annotated), (2, 1));
    assert_eq!(
        (first.line, first.text.as_str(), first.reason),
        (3, "don't", Reject::NotALetter('\''))
    );
    assert_eq!(Builder::new().insert(&"a".repeat(65)), Err(Reject::TooLong));
    for list in ["", "\n# nothing\n", "12\n34"] {
        assert_eq!(Dictionary::from_list(list).err(), Some(Error::Empty));
    }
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

#[test]
fn a_damaged_or_cut_off_file_is_refused() {
    for place in 0..SAMPLE.len() {
        assert!(Dictionary::from_bytes(&SAMPLE[..place]).is_err());
        for bit in 0..8 {
            let mut bytes = SAMPLE.to_vec();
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
    newer[8] = 2;
    assert_eq!(Dictionary::from_bytes(&newer).err(), Some(Error::Version(2)));
}

#[test]
fn english_has_the_words_of_each_size() {
    let english = Dictionary::english();
    let rarities: Vec<u8> =
        english.words().map(|word| english.rarity(english.find(&word).unwrap()).unwrap()).collect();
    let up_to = |size| rarities.iter().filter(|&&rarity| rarity <= size).count();
    assert_eq!([35, 50, 70, 80].map(up_to), [40_933, 64_911, 117_833, 254_614]);
}

#[test]
fn a_bag_gives_each_letter_its_share() {
    let bag = LetterBag::new(&Dictionary::from_list("cat\ncats\nhat\nhats\nah").unwrap().0);
    let drawn: String = (0..16).map(|sixteenth| bag.draw(sixteenth << 60)).collect();
    assert_eq!(drawn, "aaaaacchhhsstttt");
}
