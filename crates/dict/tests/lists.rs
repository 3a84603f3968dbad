//! Word lists as people have them.

use dict::{Builder, Dictionary, Error, ListOptions, Reject};
use search_core::Random;

fn words(list: &str, options: ListOptions) -> Vec<String> {
    Dictionary::from_list_with(list, options).unwrap().0.words().collect()
}

const UNTIDY: [&str; 11] = [
    "\u{feff}DOG\r\nCat\r\n\r\ncat\r\nÉTÉ\r\n",
    "dog\rcat\re\u{301}te\u{301}",
    "# animals\ndog 120\ncat\t7\n  été  \n",
    "3\ndog/SM\ncat/S po:noun\nété\n",
    "\"dog\",1\n\"cat\";2\nété,a season\n,,",
    "dog, cat, été\n",
    "    120 dog\n      7 cat\n      1 été\n",
    "My export\nrank,word,count\n1,dog,120\n2,cat,7\n3,été,1\n",
    "My word list\n\ndog\ncat\nété\n",
    "DOG a pet, at times\nCAT feline\nÉTÉ summer [n]\n",
    "dog\nhot dog\ncat\nété a French summer\n",
];

#[test]
fn untidy_lists_read_as_tidy_ones() {
    for list in UNTIDY {
        assert_eq!(words(list, ListOptions::new()), ["cat", "dog", "été"], "{list:?}");
    }
}

#[test]
fn names_and_accents_are_kept_unless_asked() {
    let (list, options) = ("Abgründe\nSTRAẞE\nżółw\nœuf\n한글", ListOptions::new());
    assert_eq!(words(list, options), ["abgründe", "straße", "œuf", "żółw", "한글"]);
    assert_eq!(words(list, options.with_names(false)), ["œuf", "żółw", "한글"]);
    let plain = ["abgrunde", "oeuf", "strasse", "zolw", "한글"];
    assert_eq!(words(list, options.with_accents(false)), plain);
}

#[test]
fn says_what_it_skipped_and_why() {
    let list = "5\r\ncat 3\r\n\r\ndon't\r\nice cream\r\nx-ray\r\nCat\r\nCAT\r\n";
    let (_, report) = Dictionary::from_list(list).unwrap();
    assert_eq!((report.skipped, report.annotated, report.duplicates), (3, 1, 2));
    let reasons = report.reasons.iter().map(|why| (why.count, why.line, &*why.text, why.reason));
    assert!(
        reasons
            .eq([(2, 4, "don't", Reject::NotALetter('\'')), (1, 5, "ice cream", Reject::Phrase)])
    );
    assert_eq!(Builder::new().insert(&"a".repeat(65)), Err(Reject::TooLong));
}

#[test]
fn an_empty_list_is_an_error_that_says_so() {
    for list in ["", "\n# nothing\n", "12\n34"] {
        let error = Dictionary::from_list(list).unwrap_err();
        assert!(error.to_string().starts_with("the dictionary is empty"), "{list:?}");
    }
}

#[test]
fn rarities_come_from_frequencies_or_another_dictionary() {
    let english = Dictionary::english();
    let lines = english.words().take(50_000).enumerate().map(|(n, word)| format!("{word}\t{n}\n"));
    let options = ListOptions::new().with_frequencies(true);
    let (rated, _) = Dictionary::from_list_with(&lines.collect::<String>(), options).unwrap();
    let rarity = |number| rated.rarity(rated.word_id(number).unwrap());
    assert_eq!([0, 9_999, 10_000, 49_999].map(rarity), [50, 50, 35, 10].map(Some));
    assert_eq!(Dictionary::from_list_with("cat\ndog", options).err(), Some(Error::NoFrequencies));

    let own: Dictionary = "cat zzz zyzzyva".parse().unwrap();
    assert!(!own.has_rarities());
    let own = own.with_rarities_of(english);
    assert!(own.words().filter(|word| own.is_common(own.find(word).unwrap())).eq(["cat"]));
}

#[test]
fn every_word_of_a_mutated_list_can_be_found_again() {
    let mut random = Random::new(2, 0);
    for round in 0..5000 {
        let mut list: Vec<char> = UNTIDY[round % UNTIDY.len()].chars().collect();
        for _ in 0..=random.below(6) {
            let place = random.below(list.len());
            list[place] =
                random.choose("\n\r \t,/\"#1İiJẞΣ\u{307}\u{30c}\u{323}\0".chars()).unwrap();
        }
        let options = ListOptions::new().with_accents(round % 2 == 0);
        if let Ok((dictionary, _)) = Dictionary::from_list_with(&String::from_iter(list), options) {
            for word in dictionary.words() {
                assert!(dictionary.contains(&word), "{word:?}");
            }
        }
    }
}
