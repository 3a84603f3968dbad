//! Word lists as people have them.

use dict::{Builder, Dictionary, Error, ListNote, ListOptions, Reject};
use search_core::Random;

fn words(list: &str, options: ListOptions) -> Vec<String> {
    Dictionary::from_list_with(list, options).unwrap().0.words().collect()
}

const UNTIDY: [&str; 36] = [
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
    "Club Words (2020). 3 words. No more.\n\nCAT\nDOG\nÉTÉ",
    "Club Words (2020), with definitions\n\nCAT a feline\nDOG a pet\nÉTÉ a summer",
    "Made by the club, 2020\nAll rights are waived\n-----\ncat\ndog\nété",
    "WORDS\n=====\ncat\ndog\nété",
    "By the club\nMade in May\n\nIt is free\nEnjoy\n\ncat\ndog\nété",
    r#"{"meta": {"year": 2020}, "animals": ["cat", "dog", "été"]}"#,
    r#"{"cat": ["feline"], "dog": ["canine", "hound"], "été": ["summer"]}"#,
    "Animals\n\ncat\ndog\nété",
    "3\n\tThese stems are\n\tfree\n\t\nCat/S\nDog/N\nété\n",
    "kind,word\nnoun,cat\nverb,dog\nnoun,été\n",
    "Export of today\nid;Word;gloss\n1;cat;\"purrs; sleeps\nall day\"\n2;dog;barks\n3;été;\n",
    "noun\tcat\nnoun\tdog\nnoun\tété\n",
    "cat|a feline\ndog|a pet\nété|summer\n",
    "cat, dog,\nété\n",
    r#"["cat", "dog", "\u00e9t\u00e9"]"#,
    "[\n  {\"id\": \"a\", \"word\": \"cat\"},\n  {\"word\": \"dog\"}, {\"word\": \"été\"}\n]",
    r#"[{"kind": "noun", "name": "cat"}, {"kind": "noun", "name": "dog"}, {"name": "été"}]"#,
    "{\"word\": \"cat\"}\n{\"word\": \"dog\"}\n{\"word\": \"été\"}\n",
    r#"[["cat", 3], ["dog", 2], ["été", 1]]"#,
    r#"{"animals": ["cat", "dog", "été"]}"#,
    r#"{"name": "mine", "tags": ["small"], "data": {"words": ["cat", "dog", "été"]}}"#,
    r#"{"cat": "feline", "dog": "a pet", "été": "summer"}"#,
    r#"{"cat": ["a feline"], "dog": ["a pet", "follow"], "été": []}"#,
    r#"{"cat": {"kind": "noun"}, "dog": 1, "été": null}"#,
    r#"{"c": ["cat"], "d": ["dog"], "e": ["été"]}"#,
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
fn says_what_it_guessed() {
    let notes = |list: &str| Dictionary::from_list(list).unwrap().1.notes;
    for plain in ["cat\ndog", "cat 3\ndog 2", "cat,3\ndog,2", r#"["cat", "dog"]"#, "2\ncat\ndog"] {
        assert_eq!(notes(plain), [], "{plain:?}");
    }
    assert_eq!(notes("2\ncat/S\ndog/S po:noun"), [ListNote::Affixes]);
    assert_eq!(notes("ant bat cow\ndog eel fox"), [ListNote::FirstOfLine(1)]);
    assert_eq!(notes("cat,chat\ndog,chien"), [ListNote::Column(1)]);
    assert_eq!(notes("ant,bat,cow\ndog,eel,fox"), [ListNote::EveryCell]);
    assert_eq!(notes("word,x\r\n\r\ncat,\"a pet\r\ndog,b\r\n"), [ListNote::LongCell(3)]);
    let part = ListNote::JsonPart("each \"word\" of \"list\"".into());
    assert_eq!(notes(r#"{"size": 1, "list": [{"word": "cat"}]}"#), [part]);
    let broken = Dictionary::from_list("[\"cat\",\n\"dog\"").unwrap_err().to_string();
    assert!(broken.contains("JSON") && broken.contains("line 2"), "{broken}");
}

#[test]
fn frequencies_are_found_in_tables_and_json() {
    // Only the most frequent words are of rarity 10, and a word without a frequency has none.
    let lists = [
        "id,word,count\n1,cat,9\n2,dog,\n",
        r#"{"cat": 9, "dog": null}"#,
        r#"[{"word": "cat", "count": 9}, {"word": "dog"}]"#,
    ];
    for list in lists {
        let options = ListOptions::new().with_frequencies(true);
        let (rated, _) = Dictionary::from_list_with(list, options).unwrap();
        let rarities = ["cat", "dog"].map(|word| rated.rarity(rated.find(word).unwrap()));
        assert_eq!(rarities, [Some(10), None], "{list}");
    }
}

#[test]
fn a_ligature_is_its_letters() {
    assert_eq!(words("Ĳs\nrĳk\nrijk\nﬁets", ListOptions::new()), ["fiets", "ijs", "rijk"]);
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
    for round in 0..15_000 {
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

#[test]
fn json_below_comments_is_still_json() {
    let text = "// exported\r\n# today\r\n[\r\n{\"word\": \"cat\",\r\n\"count\": 2}\r\n]";
    assert!(Dictionary::from_list(text).unwrap().0.words().eq(["cat"]));
}
