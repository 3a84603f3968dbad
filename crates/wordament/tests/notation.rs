//! Boards as people type them.

use wordament::search_core::Random;
use wordament::{Board, BoardNote, BoardReader, Size};

fn read(text: &str) -> String {
    text.parse::<Board>().map_or_else(|error| error.to_string(), |board| board.to_string())
}

#[test]
fn every_way_to_write_a_board_gives_the_same_one() {
    let texts = [
        "pyeosapahytrcoeh",
        "PYEO/SAPA/HYTR/COEH",
        "pyeo sapa hytr coeh",
        "pyeo, sapa, hytr, coeh",
        "pyeo / sapa / hytr / coeh",
        "\u{feff}# a board\r\npyeo\r\nsapa\r\n\r\nhytr\r\ncoeh\r\n",
        "p y e o s a p a h y t r c o e h",
        "p y e o, s a p a; h y t r\nc o e h",
        "p y e o / s a p a / h y t r / c o e h",
        "p,y,e,o\ns,a,p,a\nh,y,t,r\nc,o,e,h",
        "p;y;e;o\ns;a;p;a\nh;y;t;r\nc;o;e;h",
        "p,y,e,o;s,a,p,a;h,y,t,r;c,o,e,h",
        "p,y,e,o,s,a,p,a,h,y,t,r,c,o,e,h",
        "4 4\nP  Y  E  O\nS  A  P  A\nH  Y  T  R\nC  O  E  H\n",
        "p y e o\ns\ta\tp\ta\nh\ty\tt\tr\nc\to\te\th",
        "4x4\npyeo\nsapa\nhytr\ncoeh",
        "4\npyeosapahytrcoeh",
        r#"["pyeo", "sapa", "hytr", "coeh"]"#,
        r#"{"board": "pyeo/sapa/hytr/coeh", "seed": 1}"#,
    ];
    for text in texts {
        assert_eq!(read(text), "pyeo/sapa/hytr/coeh", "{text:?}");
    }
    assert_eq!(read("pers late sind"), "pers/late/sind");
    assert_eq!(read("ab cd"), "ab/cd");
    assert_eq!(read("th qu er in"), "th: qu, er in");
    assert_eq!(read("-ING a/B:3 RE- ."), "-ing a/b:3, re- .");
    assert_eq!(read("e\u{301}t/e."), "ét/e.");
}

#[test]
fn a_tile_of_two_letters_is_found_in_rows_and_in_json() {
    let texts = [
        "2 3\nQu A T\nE  .  S",
        "2 3 qu a t e . s",
        "QuAT/E.S",
        "2x3\nQuATE.S",
        "quat e.s",
        r#"[["Qu", "a", "t"], ["e", null, "s"]]"#,
        r#"{"tiles": [[{"text": "qu"}, "a", "t"], ["e", "", "s"]]}"#,
    ];
    for text in texts {
        assert_eq!(read(text), "qu a t, e . s", "{text:?}");
    }
    assert_eq!(read("QuAT/EQuS/ITQu"), "qu a t, e qu s, i t qu");
    assert_eq!(read("ThAT/EGS/ITO"), "th a t, e g s, i t o");
    assert_eq!(read("Quat/Eggs"), "quat/eggs");
    assert_eq!(read("tĳ/de"), "t ij, d e");
    assert_eq!(read(r#"[[{"text": "u/m", "value": 7}, "a"]]"#), "u/m:7 a /");
}

#[test]
fn a_reader_says_what_it_guessed() {
    let check = |words: &str, text: &str, board: &str, notes: &[BoardNote]| {
        let read = BoardReader::new(&words.parse().unwrap()).read(text).unwrap();
        assert_eq!((&*read.0.to_string(), &*read.1), (board, notes), "{text}");
    };
    let runs = [BoardNote::RunsAreTiles(Size::new(2, 2).unwrap())];
    check("cat", "AB/CD", "ab/cd", &[]);
    check("cat", "abcd efgh ij/kl mnop", "abcd efgh, ij/kl mnop", &runs);
    check("cat", "th: qu er in", "th: qu, er in", &[]);
    check("cat", "qua/be", "qu a, b e", &[BoardNote::QuIsOneTile]);
    check("cat", "My board:\nabc\ndef\nghi", "abc/def/ghi", &[BoardNote::Title]);
    check("cat", "a,b,\n,c,d\ne,,f", "ab./.cd/e.f", &[BoardNote::EmptyCells]);
    check("cat", "\u{feff}a\t\t\"qu\"\r\n\tc\td\r\n", "a . qu, . c d", &[BoardNote::EmptyCells]);
    check("cat", "a;;b\nc;;d", "ab/cd", &[BoardNote::EmptyCells]);
    check("cat", ",,,\n,a,b,\n,c,d,", "ab/cd", &[]);
    check("cat", "Monday,\na,b\nc,", "ab/c.", &[BoardNote::Title, BoardNote::EmptyCells]);
    check("ışık iki", "IŞ/İK", "ış/ik", &[BoardNote::Respelled('I', "ı".into())]);
    check("oeuf", "ŒU/FS", "oe u, f s", &[BoardNote::Respelled('Œ', "oe".into())]);
    check("café", "ÑU/ES", "ñu/es", &[BoardNote::NotInDictionary('ñ')]);
    check("кот", "kota", "ko/ta", &[BoardNote::NotInDictionary('k')]);
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let cases = [
        ("", "column 1: the board has no tiles"),
        ("abc/d3f", "column 6: '3' is not a letter"),
        ("abcde", "column 1: 5 tiles do not make a square"),
        ("abc/de/fgh", "column 5: the board is ragged: row 2 has 2 tiles, but the first has 3"),
        ("pyeo sap hytr coeh", "column 6: the board is ragged: row 2 has 3 tiles"),
        ("a b\r\nc d:x", "line 2, column 5: \"x\" is not a tile value"),
        ("a b, c -d-", "column 8: \"-d-\" is not a tile"),
        ("a b, c d/", "column 8: \"d/\" is not a tile"),
        ("2 3\na b\nc d", "column 1: the first line gives the size 2x3"),
        (r#"[["a", "b"], ["c"]]"#, "column 1: the board is ragged"),
        (r#"[["a", 1]]"#, "column 1: \"1\" is not a tile"),
        (r#"[["a""#, "column 1: the board cannot be read as JSON: EOF"),
        (&"a".repeat(144), "column 1: the board has more than 128 cells"),
    ];
    for (text, error) in cases {
        assert!(read(text).starts_with(error), "{text:?}: {}", read(text));
    }
}

#[test]
fn whatever_is_read_is_written_so_that_it_reads_back() {
    let texts = [
        "pyeo/sapa/hytr/coeh",
        "abcd/",
        "a/b/c/d",
        "th qu er in",
        "qu / a / th:1",
        "re- É/ü:20, . -ing",
    ];
    let (mut random, mut boards) = (Random::new(3, 0), 0);
    for round in 0..60_000 {
        let mut text: Vec<char> = texts[round % texts.len()].chars().collect();
        for _ in 0..random.below(4) {
            let place = random.below(text.len());
            let c = random.choose("ae /,;.-:7\n#İß\u{301}\u{feff}".chars());
            text.splice(place..place + random.below(2), c.filter(|_| random.below(4) > 0));
        }
        let text = String::from_iter(text);
        if let Ok(board) = text.parse::<Board>() {
            assert_eq!(board.to_string().parse(), Ok(board), "{text:?}");
            boards += 1;
        }
    }
    assert!(boards > 20_000, "{boards}");
}
