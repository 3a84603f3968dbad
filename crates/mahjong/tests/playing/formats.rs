//! The layout files of other programs.

use mahjong::search_core::Random;
use mahjong::{Deal, Format, Layout, LayoutFile, LayoutWarning, View, parse_moves};

use crate::layout;

const GNOME: &str = r#"<?xml version="1.0"?><!-- <map> -->
<mahjongg>
  <map name="Tom &amp; Jerry" scorename="cat">
    <layer z="1"><row y="0.5" left="1" right="2"/><tile z="2" x="1.5"/></layer>
    <column x="4" bottom="2"/>
    <block z="3" left="0" right="1" top="2" bottom="3"></block>
  </map>
</mahjongg>
<mahjongg><map _name="Odd"><tile/></map></mahjongg>"#;

#[test]
fn gnome_maps_have_halves_layers_and_defaults() {
    let expected = layout("8 0 0; 8 2 0; 8 4 0; 2 1 1; 4 1 1; 3 0 2; 0 4 3; 2 4 3; 0 6 3; 2 6 3");
    for name in ["tom & jerry", "CAT"] {
        let found = Layout::parse_named(GNOME, Format::Gnome, name).unwrap();
        assert_eq!((&found, found.name()), (&expected, "Tom & Jerry"));
    }
    let error = Layout::parse_all(GNOME, Format::Gnome).unwrap_err().to_string();
    assert_eq!(error, r#"line 9, column 28: in "Odd", the layout has an odd number of tiles, 1"#);
    let error = Layout::parse(GNOME, Format::Gnome).unwrap_err().to_string();
    assert!(error.ends_with(r#"one must be named: "Tom & Jerry", "Odd""#), "{error}");
}

#[test]
fn mah_cells_are_a_tile_a_list_or_runs() {
    let count = |cells: &str| {
        let text = format!(r#"[{{"name": "n", "map": [[0, [[0, {cells}], [4, [0, 2]]]]]}}]"#);
        Layout::parse(&text, Format::Mah).unwrap().positions().len() - 2
    };
    assert_eq!([count("[2, 12]"), count("[[2, 12]]"), count("[0, [4, 3]]")], [2, 12, 4]);
    let file = r#"{"boards": [{"map": [[1, [[3, 5]]], [0, [[0, 0]]]]}]}"#;
    assert_eq!(Layout::parse(file, Format::Mah), Ok(layout("0 0 0; 5 3 1")));
}

#[test]
fn grids_trust_only_the_ones() {
    let old = "mahjongg-layout-v1.1\nw4\nh2\nd2\n# low\n13..\n44..\n\n..12\n..4.\n";
    assert_eq!(Layout::parse(old, Format::Kmahjongg), Ok(layout("0 0 0; 2 0 1")));
    let mut digits = vec!["0"; 3400];
    (digits[34 + 2], digits[680 + 5]) = ("1", "1");
    let text = format!("Kyodai 6.0\r\nCafé :: Food\r\n{}\r\n", digits.concat());
    let found = Layout::parse(&text, Format::Kyodai).unwrap();
    assert_eq!((&found, found.name()), (&layout("2 1 0; 5 0 1"), "Café"));
}

#[test]
fn every_format_reads_back_what_it_writes_however_it_is_saved() {
    for name in ["turtle", "pebble", "dunes"] {
        let layout = Layout::built_in(name).unwrap().with_name("<\"a\" & b>\n1 2 3");
        for &format in Format::ALL {
            let text = layout.to_text(format).unwrap();
            let is_plain = matches!(format, Format::Xyz | Format::Xmahjongg);
            for text in [format!("\u{feff}\n{}", text.replace('\n', "\r\n\r\n")), text] {
                assert_eq!(Format::detect(&text), (!is_plain).then_some(format));
                let read = Layout::parse(&text, format).unwrap();
                assert_eq!(read, layout, "{format}");
                assert!(read.name() == layout.name() || is_plain || format == Format::Kmahjongg);
            }
        }
    }
    let error = layout("0 0 0; 0 0 5").to_text(Format::Kyodai).unwrap_err().to_string();
    assert_eq!(error, "the tile at x y z = 0 0 5 is outside the grid of the kyodai format");
    assert!(layout("0 0 0; 60000 60000 9").to_text(Format::Kmahjongg).is_err());
}

#[test]
fn the_order_of_three_numbers_is_told_or_warned_of() {
    use LayoutWarning::{ColumnsSkipped, LinesSkipped, OrderGuessed};
    let cases: [(_, _, &[_]); 12] = [
        ("x,y,z\n4,0,0\n8,2,1", "a.csv", &[]),
        ("\u{feff}Hut\r\n\"Z\";\"X\";\"Y\"\r\n0;4;0\r\n1;8;2", "", &[]),
        ("# (x, y, z) in half tiles\n4 0 0\n8 2 1", "", &[]),
        ("#\trow\tcol\tlev\n0 4 0\n2 8 1", "a.xyz", &[]),
        ("# name: z y x\n4 0 0\n8 2 1", "A.XYZ", &[]),
        ("# for Xmahjongg\n0 4 0\n2 8 1", "", &[]),
        ("id,x,y,z,face\n0,4,0,0,b1\n1,8,2,1,b1", "", &[ColumnsSkipped]),
        (",y,x,z\n0,0,4,0\n1,2,8,1", "", &[ColumnsSkipped]),
        ("face layer col row\nb1 0 4 0\nb1 1 8 2", "", &[ColumnsSkipped]),
        ("0 4 0\n2 8 1", "a.txt", &[OrderGuessed]),
        ("A title\n0 4 0\n2 8 1", "xyz", &[OrderGuessed]),
        ("y x z\no 0 0\n0 4 0\n2 8 1 top\n6 o 0", "", &[LinesSkipped(3)]),
    ];
    for (text, name, warnings) in cases {
        let file = LayoutFile::new(text, name, None);
        assert_eq!(file.layout(None), Ok(layout("4 0 0; 8 2 1")), "{text}");
        assert_eq!(file.warnings(), warnings, "{text}");
    }
}

#[test]
fn a_table_is_read_by_its_cells() {
    use LayoutWarning::{ColumnsSkipped, LinesSkipped};
    let cases: [(_, &[_]); 10] = [
        ("x,y,z,tile width,h,d\n4,0,0,2,2,1\n8,2,1,2,2,1", &[ColumnsSkipped]),
        ("label,x,y,z\n,4,0,0\n\"top, \"\"left\"\"\n7\",8,2,1", &[ColumnsSkipped]),
        ("\tx\ty\tz\r0\t4\t0\t0\r1\t8\t2\t1\r", &[ColumnsSkipped]),
        ("row,x,y,z\n1,4,0,0\n2,8,2,1", &[ColumnsSkipped]),
        ("pos_x;pos_y;pos_z\n4;0;0\n8;2;1", &[]),
        ("\u{feff}Hut,,,,\r\n,x,y,z,\r\n,4,0,0,\r\n,,,,\r\n,8,2,1,\r\n", &[]),
        ("x, y, z\n4, 0, 0 # left, low\n# 6,0,0\n8 2 1", &[]),
        ("x,y,z\n4,0,0\nx,y,z\n8,2,1", &[LinesSkipped(1)]),
        ("x,y,z,note\n4,0,0,\n8,2,1,\"open\n6,6,0,", &[ColumnsSkipped, LinesSkipped(1)]),
        ("x,y,z\n4,0,0\n8,2,1,,", &[]),
    ];
    for (text, warnings) in cases {
        let file = LayoutFile::new(text, "", None);
        assert_eq!(file.layout(None), Ok(layout("4 0 0; 8 2 1")), "{text}");
        assert_eq!(file.warnings(), warnings, "{text}");
    }
    for row in ["4,2,,0", "4,2,0,0,7", "4,2,o,0"] {
        let text = format!("id,x,y,z\r\n1,0,0,0\r\n\r\n{row}");
        let error = LayoutFile::new(&text, "", None).layout(None).unwrap_err().to_string();
        assert!(error.starts_with("line 4, "), "{error}");
    }
    let lacking = LayoutFile::new("x,y,z\n#N/A,0,0\n#N/A,2,0\n4,0,0\n8,2,1", "", None);
    assert!(lacking.layout(None).unwrap_err().to_string().starts_with("line 2, "));
}

#[test]
fn faults_name_their_place() {
    let (deep, many) = ("<a>".repeat(100), "<map/>".repeat(1001));
    let cases = [
        ("kmahjongg-layout-v2.0", "column 1: this is version 2.0"),
        (
            "kmahjongg-layout-v1.1\nw4\nh1\nd1\n11..",
            "line 5, column 2: the tile at x y z = 1 0 0 overlaps",
        ),
        ("kmahjongg-layout-v1.1\nw4\nh1\nd1\n1.1", "line 5, column 1: the row has 3 cells, not 4"),
        ("kmahjongg-layout-v1.1\nw4\nh2\nd1\n1.1.", "line 5, column 5: the file ends after 1 of"),
        ("kmahjongg-layout-v1.1\nw0", "line 2, column 1: `w0` is not a size"),
        ("Kyodai 3.0\nName\n1010", "line 3, column 5: the grid has 4 digits"),
        ("Kyodai 3.0\nName\n10x0", "line 3, column 3: 'x' is none of"),
        ("<map>\n<tile x='0.3'/></map>", "line 2, column 1: `0.3` is not a coordinate"),
        ("<map>\n<tiel/></map>", "line 2, column 1: a map has no <tiel>"),
        ("<map><row right='30000'/></map>", "column 6: the layout has more than 512 tiles"),
        ("<map><row right='1'/>", "column 22: the file ends inside"),
        ("<html></html>", "column 1: the file has no layout"),
        (&deep, "column 193: elements nest more than 64 deep"),
        (&many, "column 6001: a layout file has at most"),
        ("[{\"map\":\n[[0, [[0, -2]]]]}]", "line 2, column 11: `-2` is not a coordinate"),
        ("[{\"map\":\n[[0]]}]", "line 2, column 2: this should be a level"),
        ("[{\"map\":\n[[0, }]", "line 2, column 6: this is not JSON"),
    ];
    for (text, expected) in cases {
        let error = Layout::parse(text, Format::detect(text).unwrap()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn no_reader_panics_on_damaged_text_and_what_it_accepts_reads_back() {
    let pebble = Layout::built_in("pebble").unwrap();
    let mut samples: Vec<_> = Format::ALL.iter().map(|&to| pebble.to_text(to).unwrap()).collect();
    samples.extend([GNOME.into(), Deal::random(&pebble, 1, 0).view().to_string(), "1+2".into()]);
    let pieces =
        ["", "1", "9", "65535", "-", ".5", "\n", "é", "<", "[", "]", "\"", "?", "w", "#", "\0"];
    let mut accepted = 0;
    for seed in 0..6000 {
        let mut random = Random::new(seed, 0);
        let mut text = samples[random.below(samples.len())].clone();
        for _ in 0..=random.below(3) {
            let from = text.floor_char_boundary(random.below(text.len()));
            let to = text.floor_char_boundary(from + random.below(4));
            text.replace_range(from..to, pieces[random.below(pieces.len())]);
        }
        for layout in Format::ALL.iter().filter_map(|&as_| Layout::parse(&text, as_).ok()) {
            let again = Layout::parse(&layout.to_text(Format::Xyz).unwrap(), Format::Xyz);
            assert_eq!(again, Ok(layout));
            accepted += 1;
        }
        if let Ok(view) = View::parse(&text, &pebble) {
            assert!(Deal::new(&pebble, view.sample(seed, 0).faces().to_vec()).is_ok(), "{text}");
        }
        drop((Deal::parse(&text, &pebble), parse_moves(&text)));
    }
    assert!(accepted > 300, "{accepted}");
}
