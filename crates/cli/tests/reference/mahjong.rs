//! `ludic mahjong`.

use mahjong::{Deal, Format, Layout, Pair, Play, Position};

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

/// `LUDIC_LAYOUTS` names a folder into which Debian's `kmahjongg`, `gnome-mahjongg` and `xmahjongg`
/// are unpacked, as `.ci/run` does it. Without it they are looked for where they are installed.
#[test]
#[ignore = "it needs three Debian packages, so `.ci/run` runs it in a step of its own"]
fn every_debian_layout_loads_and_is_dealt_and_decided() {
    let share = std::env::var("LUDIC_LAYOUTS").unwrap_or_default() + "/usr/share";
    let mut layouts = 0;
    for folder in ["kmahjongg/layouts", "gnome-mahjongg/maps", "games/xmahjongg/layouts"] {
        for entry in std::fs::read_dir(format!("{share}/{folder}")).expect(folder) {
            let file = entry.unwrap().path().display().to_string();
            let tiles = match file.rsplit_once('.').map(|(_, extension)| extension) {
                Some("desktop") => continue,
                Some("layout") => {
                    let text = std::fs::read_to_string(&file).unwrap();
                    let rows =
                        text.lines().filter(|line| line.starts_with(['.', '1', '2', '3', '4']));
                    rows.flat_map(|row| row.matches('1')).count()
                }
                _ => 144,
            };
            for line in ludic("mahjong layout --json", &[&file], "").lines() {
                let positions: Vec<[u16; 3]> =
                    serde_json::from_value(line["tiles"].clone()).expect(&file);
                assert_eq!(positions.len(), tiles, "{file}");
                let positions = positions.iter().map(|&[x, y, z]| Position::new(x, y, z));
                let layout = Layout::new(positions.collect()).unwrap();
                deal_and_decide(
                    &layout,
                    &["--layout", &file, "--name", line["name"].as_str().unwrap()],
                );
                layouts += 1;
            }
        }
    }
    assert!(layouts >= 105, "{layouts}");
}

/// Every one of these shapes has deals that can be won, so a refusal would be false.
fn deal_and_decide(layout: &Layout, place: &[&str]) {
    let dealt = ludic("mahjong deal --solvable --count 10 --seed 1 --json", place, "");
    assert_eq!((dealt.code, dealt.lines().len()), (0, 10), "{place:?}");
    for line in dealt.lines() {
        let deal = Deal::parse(line["deal"].as_str().unwrap(), layout).unwrap();
        let moves: Vec<Pair> = serde_json::from_value(line["moves"].clone()).unwrap();
        assert_eq!(deal.after(&moves).unwrap().tile_count(), 0, "{place:?}");
    }
    // Two million choices take a few seconds.
    let rate = ludic("mahjong rate --count 100 --node-limit 2000000 --json", place, "").answer();
    assert_eq!((&rate["deals"], &rate["undecided"]), (&100.into(), &0.into()), "{place:?}");
}
