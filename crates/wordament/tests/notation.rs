//! Boards as people type them.

use wordament::Board;
use wordament::search_core::Random;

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
