//! Layouts and deals as text.

use mahjong::{Deal, Format, Layout, Position, View, parse_moves};

#[test]
fn both_layout_formats_take_untidy_text() {
    let xyz =
        Layout::parse("\u{feff}x,y,z\r\n\r\n4,2,0\r\n0\t2\t0 # left\r\n", Format::Xyz).unwrap();
    assert_eq!(xyz.positions(), [Position::new(4, 2, 0), Position::new(0, 2, 0)]);
    let xmahjongg = Layout::parse("# two\n2 4 0\nby someone\n2 0 0\n", Format::Xmahjongg).unwrap();
    assert_eq!(xmahjongg.positions(), [Position::new(0, 2, 0), Position::new(4, 2, 0)]);
}

#[test]
fn layout_errors_name_the_place_and_the_cause() {
    let cases = [
        ("0 0 0\n2 0 0\n4 0 0", "line 3, column 1: the layout has an odd number of tiles, 3"),
        ("0 0 0\n1 1 0", "line 2, column 1: the tile at x y z = 1 1 0 overlaps the one at 0 0 0"),
        ("0 0 0\n2 0", "line 2, column 1: a position is three numbers, but this line has 2"),
        ("0 0 0\n2 -1 0", "line 2, column 3: `-1` is not a coordinate"),
        ("0 0 0\nx 0 0", "line 2, column 1: `x` is not a coordinate"),
        ("", "column 1: the layout has no tiles"),
    ];
    for (text, expected) in cases {
        let error = Layout::parse(text, Format::Xyz).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn deal_errors_name_the_place_and_the_cause() {
    let layout = Layout::parse("0 0 0; 2 0 0; 4 0 0; 6 0 0", Format::Xyz).unwrap();
    let cases = [
        ("b1 b1 b0 b0", "column 7: `b0` is not a face"),
        ("1 1 2", "column 6: the deal has 3 faces, but the layout has 4 positions"),
        ("1 1 2 2 3 3", "column 9: the deal has 6 faces"),
        ("1 1 1 2", "column 1: the group of `1` has an odd number of tiles, 3"),
        ("0 0 b1 b1", "column 5: the deal mixes"),
        ("0 0 ? ?", "column 5: `?` is a tile not yet seen"),
    ];
    for (text, expected) in cases {
        let error = Deal::parse(text, &layout).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
    assert_eq!(Deal::parse("S1,.;s4\t.", &layout).unwrap().to_string(), "s1 . s4 .");
}

#[test]
fn a_random_deal_reads_back() {
    let deal = Deal::random(&Layout::turtle(), 1, 2);
    assert_eq!(Deal::parse(&deal.to_string(), deal.layout()), Ok(deal.clone()));
    assert_ne!(deal, Deal::random(deal.layout(), 1, 3));
}

#[test]
fn names_keep_the_groups_and_read_back() {
    let deal = Deal::random(&Layout::turtle(), 1, 2);
    let named = Deal::parse(&deal.clone().with_names().to_string(), deal.layout()).unwrap();
    let groups =
        |deal: &Deal| deal.faces().iter().flatten().map(|face| face.group()).collect::<Vec<_>>();
    assert_eq!(groups(&named), groups(&deal));
    assert!(["f1", "f4", "s2", "dw"].iter().all(|name| named.to_string().contains(name)));
}

#[test]
fn unseen_tiles_must_be_able_to_even_out_the_groups() {
    let row = crate::layout("0 0 0; 2 0 0; 4 0 0; 6 0 0");
    assert_eq!(View::parse("1 ? ? 2", &row).unwrap().to_string(), "1 ? ? 2");
    for line in ["1 ? 2 3", "1 ? . 1"] {
        assert!(View::parse(line, &row).unwrap_err().to_string().starts_with("column 3: no faces"));
    }
}

#[test]
fn moves_read_as_they_are_printed_or_typed() {
    for text in
        ["3+17 40+41", "17 3; 40,41", "[[3,17],[40,41]]", "b3:3+17\r\n7:40-41", "(3, 17) (40, 41)"]
    {
        assert_eq!(parse_moves(text).unwrap(), [[3, 17], [40, 41]], "{text}");
    }
    for (text, expected) in
        [("1+2 3", "column 5: a move is two"), ("1 -2", "column 3: `-2` is not")]
    {
        assert!(parse_moves(text).unwrap_err().to_string().starts_with(expected), "{text}");
    }
}
