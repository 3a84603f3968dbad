//! `ludic mahjong`.

use mahjong::{Deal, Format, Layout, Play};

use crate::{ludic, path, read, stems};

#[test]
fn every_mahjong_verdict_and_a_replay_of_every_solution() {
    let layout_of = |name: &str| Layout::parse(&read(name), Format::Xyz).unwrap();
    assert_eq!(layout_of("mahjong/turtle.xyz"), Layout::turtle());
    for stem in stems("mahjong", ".deals") {
        let (xyz, deals) =
            (format!("{}.xyz", stem.trim_end_matches("-hard")), format!("{stem}.deals"));
        let ran =
            ludic("mahjong solve --json --layout", &[&path(&xyz), "--deals", &path(&deals)], "");
        let (layout, lines, verdicts) =
            (layout_of(&xyz), ran.lines(), read(&format!("{stem}.verdicts")));
        assert_eq!((ran.code, lines.len()), (0, verdicts.lines().count()));
        for ((line, verdict), deal) in lines.iter().zip(verdicts.lines()).zip(read(&deals).lines())
        {
            assert_eq!(
                line["status"],
                if verdict == "solvable" { "solved" } else { verdict },
                "{stem}: {line}"
            );
            if verdict == "solvable" {
                let (deal, mut play) = (Deal::parse(deal, &layout).unwrap(), Play::default());
                play.moves = serde_json::from_value(line["moves"].clone()).unwrap();
                assert_eq!(mahjong::check(&deal, &play), Ok(()), "{stem}: {line}");
            }
        }
    }
}
