//! `ludic dict`.

use serde_json::json;

use crate::{field, ludic, run};

#[test]
fn a_list_is_compiled_with_a_report_and_a_cut_off_copy_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("words.ludict");
    let file = path.to_str().unwrap();
    let list = "4\r\nCafé/S\r\ncafé/M\r\ncat/S\r\ndon't\r\nCAT\r\n";
    let built = ludic("dict build - --json -o", &[file], list).answer();
    let bytes = std::fs::read(&path).unwrap();
    let counts = ["words", "bytes", "skipped", "duplicates"].map(|count| &built[count]);
    assert_eq!(json!(counts), json!([2, bytes.len(), 1, 2]));
    assert_eq!(built["reasons"][0]["line"], 5);

    let checked = ludic("dict check CAFE\u{301} cafe --json --dict", &[file], "");
    assert_eq!((checked.code, field(&checked, "found")), (1, json!([true, false])));
    assert_eq!(field(&checked, "word"), json!(["café", "cafe"]));
    assert!(ludic("dict build", &[file, "-o", file], "").err.contains("overwrite"));

    std::fs::write(&path, &bytes[..bytes.len() - 3]).unwrap();
    let refused = ludic("dict check cat --dict", &[file], "");
    assert!(
        refused.code == 2
            && refused.err.contains("words.ludict: the compiled dictionary is damaged")
    );
}

#[test]
fn common_words_need_a_dictionary_that_knows_them() {
    let (list, common) = ("Paris\ncafé\nzyzzyva\n", "dict match * --common --json --dict");
    assert!(ludic(common, &["-"], list).err.contains("--english-rarities"));
    for (game, board) in [("wordament solve", "cafe"), ("capitals best --player 2", crate::BOARD)] {
        let ran = ludic(game, &[board, "--common", "--dict", "-"], list);
        assert!(ran.code == 2 && ran.err.contains("--english-rarities"), "{game}: {}", ran.err);
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("words.ludict").display().to_string();
    let build = "dict build - --json --drop-names --fold-accents --english-rarities -o";
    assert_eq!(ludic(build, &[&file], list).answer()["words"], 2);
    assert_eq!(ludic(common, &[&file], "").answer()["words"], json!(["cafe"]));
}

#[test]
fn anagrams_and_patterns() {
    let words = |query: &str| {
        let command = format!("dict {query} --json --dict -");
        ludic(&command, &[], "ban\nbanana\nband\nnab\nan\n").answer()["words"].clone()
    };
    assert_eq!(words("anagram B A ?"), json!(["ban", "nab"]));
    assert_eq!(words("anagram bandan --partial"), json!(["band", "ban", "nab", "an"]));
    assert_eq!(words("match *AN? --min-length 5"), json!(["banana"]));
    assert_eq!(words("match x*"), json!([]));
    let bad = run("dict anagram ab3");
    assert!(bad.code == 2 && bad.err.contains("'3', which is not a letter"));
    assert_eq!(run("dict check zebra").out, "zebra: yes, common (rarity 35)\n");
}
