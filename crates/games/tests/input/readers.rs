//! Every reader, with valid samples, and what must hold of whatever it accepts. The property test
//! and the fuzz target both go by this table.

use std::fmt::{Debug, Display};
use std::path::Path;
use std::str::FromStr;

use anyhow::Result;
use dict::{Dictionary, ListOptions, Query};
use gomoku::training::Evaluation;
use host::{Files, MAX_FILE, Memory};
use mahjong::{Deal, Layout, View};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A reader of one kind of file.
pub(crate) struct Reader {
    pub(crate) name: &'static str,
    pub(crate) samples: Vec<Vec<u8>>,
    /// Describes what it read, and panics if that is unsound.
    pub(crate) read: fn(&dyn Files, &Path) -> Result<String>,
}

impl Reader {
    pub(crate) fn read(&self, bytes: &[u8]) -> Result<String> {
        (self.read)(&Memory::with("input", bytes), "input".as_ref())
    }
}

const BOARD: &str = "1d2t.y 1Bl2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222";
const DRAWN: &str = "1 1 1\n1 1 1 n\nB 1 b\nd 1 e i\nl 1 2\n2 e p 2\n2 1 2\nt i y 2\na 1 2\n. 1 p 2\nh i R\ny t b 2\n2 2 2\n";
const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,40\nOne\nTwo\n-1\n0,renju\n";
const SGF: &str =
    "(;FF[4]GM[4]SZ[9]RU[4]PB[A\\]]RE[W+]AB[aa][bb]PL[W];W[ee](;B[fe])(;B[dd]))\n(;B[hh])\n";
const PROOF: &str = "(;SZ[7]AB[cd][dd][ed];B[fd]N[1]\n(;W[bd];B[gd]N[2])\n(;W[];B[gd]TO[2]))\n";
const RIF: &str =
    "<games><rule id='1' name='RIF'/><game rule='1' bresult='0'><move>h8 i9</move></game></games>";
const PGN: &str = "[Black \"One\"]\n\n1. h8 i9 2. j8 black 3. g7 0-1\n";
const WORDAMENT_RULES: &str = "(\nversion: 1,\nbase: \"boggle\",\nmin_length: 4,\nvalues: {\"é\": 3, \"qu\": 9},\nlengths: [(from: 3, multiplier: 1.5), (from: 7, points: 50)],\n)\n";
const CAPITALS_RULES: &str =
    "Rules(\nversion: 1,\nmin_length: 4,\nstuck: \"redeal\",\nletters: [('e', 12), ('T', 9)],\n)\n";
const MAHJONG_GAME: &str = "(\nversion: 1, layout: \"row\", positions: \"0 0 0; 2 0 0; 4 0 0; 6 0 0\", cover: \"any\",\ndeal: \"b1 dr dr b1\", moves: \"0+3\", undos_left: 3, hints: 1, shuffles: 0, seconds: 75,\n)\n";
const CHECKPOINT: &str = "(\nversion: 1, scheme: \"halves-1\", size: 19, board: 0, unique: false, shard: \"0/1\",\nbranches: 206763, done: 168580, sum: 4505008496, checksum: 14727622671313616060,\n)\n";

const DATASETS: [&str; 6] = [
    r#"(version: 1, instances: [(name: "a", letters: "coat")])"#,
    r#"(version: 1, instances: [(name: "a", board: "11a... cBr.... 11i... bdn.... ....lu ....cRc ....to", player: 2)])"#,
    r#"(version: 1, instances: [(name: "a", board: "ebe/efe", rules: "boggle")])"#,
    r#"(version: 1, instances: [(name: "a", positions: "0 0 0; 2 0 0", deal: "0 0")])"#,
    r#"(version: 1, instances: [(name: "a", moves: "e5f6", size: 9, rule: "renju")])"#,
    r#"(version: 1, instances: [(name: "a", size: 8, place: [(0, 3)], block: [(1, 5)])])"#,
];

#[expect(clippy::too_many_lines, reason = "it is one table")]
pub(crate) fn readers() -> Vec<Reader> {
    let reader = |name, samples: &[&str], read| Reader {
        name,
        samples: samples.iter().map(|&sample| sample.into()).collect(),
        read,
    };
    let capitals_game = format!(
        "(\nversion: 1, board: {BOARD:?}, player: 2, rules: (version: 1, repeats: false),\nhistory: [(board: {BOARD:?}, player: 1, word: \"ail\", cells: [(1, 4), (2, 3), (1, 2)])],\n)\n"
    );
    let small = Layout::parse("0 0 0; 2 0 0; 5 1 0; 1 0 1", mahjong::Format::Xyz).unwrap();
    let layouts = mahjong::Format::ALL.iter().filter(|&&format| format != mahjong::Format::Xyz);
    let layouts =
        layouts.map(|&format| small.clone().with_name("Hut").to_text(format).unwrap().into());
    let compiled = Dictionary::from_list_with(
        "cat 9\ncats 3\ncafé 1\n",
        ListOptions::new().with_frequencies(true),
    );
    vec![
        reader(
            "word list",
            &[
                "cat\ncafé\ndog\n",
                "word,count\ncat,10\ndog,7\n",
                "2\ncat/S\ndog/MS\n",
                r#"{"words": [{"word": "cat"}, {"word": "dog"}]}"#,
                r#"["cat", "dog"]"#,
            ],
            word_list,
        ),
        Reader {
            name: "compiled dictionary",
            samples: vec![compiled.unwrap().0.to_bytes()],
            read: compiled_dictionary,
        },
        reader("query", &["z?b*a"], query),
        reader("lines", &["pers\n# none\n\n\"late\"\n"], lines),
        reader(
            "wordament board",
            &["pyeo\nsapa\nhytr\ncoeh\n", "re- qu a/b:20\n. e -ing\nx y z\n", "abc/def"],
            text::<wordament::Board>,
        ),
        reader("wordament file", &["2 2\nA Qu\nB C\n", r#"[["a", "b"], ["c", "d"]]"#], board_file),
        reader("wordament size", &["3x4"], text::<wordament::Size>),
        reader("wordament rules", &[WORDAMENT_RULES], ron::<wordament::Rules>),
        reader("capitals letters", &["coat rqiv\nnbyo\n"], text::<capitals::Letters>),
        reader("capitals cell", &["(1, 4)"], text::<capitals::Cell>),
        reader("capitals position", &[BOARD, DRAWN, &capitals_game], capitals_position),
        reader("capitals rules", &[CAPITALS_RULES], ron::<capitals::Rules>),
        Reader {
            name: "mahjong layout",
            samples: layouts.collect(),
            read: |files, path| layout(files, path, None),
        },
        reader("mahjong xyz", &["0 0 0\n2 0 0\n"], |files, path| {
            layout(files, path, Some(mahjong::Format::Xyz))
        }),
        reader(
            "mahjong deal",
            &["b1 f1\nf2 b1\n", "7 . . 7\n", "b1 ? ? b1\n", "{\"faces\":[0,null,null,0]}"],
            deal,
        ),
        reader("mahjong moves", &["0+3\n1+2\n", "{\"moves\":[[0,3],[1,2]]}"], moves),
        reader("mahjong game", &[MAHJONG_GAME], mahjong_game),
        reader(
            "gomoku record",
            &[
                "h8 i9\ng7\n",
                "h8i9g7\nh8g8i9\n",
                PSQ,
                SGF,
                RIF,
                PGN,
                "15\n15\n2\n7 7\n6 8\n",
                "1. h8 2. i9\n",
            ],
            gomoku_record,
        ),
        Reader {
            name: "gomoku weights",
            samples: vec![gomoku::training::built_in(gomoku::Rule::Caro).to_bytes()],
            read: weights,
        },
        Reader {
            name: "gomoku network",
            samples: vec![include_bytes!("../../../gomoku/weights/network.bin").into()],
            read: weights,
        },
        reader(
            "gomoku tuning",
            &["ludic gomoku tuning 2\nrounds = 16\naspiration = 30.5\n"],
            tuning,
        ),
        reader("gomoku proof", &[PROOF], proof),
        reader(
            "gomoku book",
            &["ludic gomoku book 1 9 renju\nstart 1 0 0 0 9 e5 9\ne5 1 0 0 0\n"],
            book,
        ),
        reader("gomoku openings", &["h8i9\n0,0, 1,-1\n"], openings),
        reader(
            "queens puzzle",
            &[
                "letting n = 8\nletting init = [[3,1], [4,3]]\nblocks = [[1,1]]\n",
                "n = 8\nnumdiags = 2\ndiags = [[7,0], [2,1]]\n",
            ],
            puzzle,
        ),
        reader(
            "queens solution",
            &[
                "1 3\n0 2\n",
                "{\"queens\":[1,3,0,2]}",
                ". Q .\nQ . .\n. . Q\n",
                "0 1 0\n1 0 0\n0 0 1\n",
                "row,column\n0,1\n1,0\n",
            ],
            solution,
        ),
        reader("queens shard", &["3/16"], text::<nqueens::Shard>),
        reader("queens checkpoint", &[CHECKPOINT], ron::<nqueens::Checkpoint>),
        reader("dataset", &DATASETS, dataset),
    ]
}

fn text<T>(files: &dyn Files, path: &Path) -> Result<String>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Display + Debug + PartialEq,
{
    let value: T = files.read_text(path)?.parse()?;
    assert_eq!(value.to_string().parse::<T>().unwrap(), value);
    Ok(value.to_string())
}

fn ron<T: Serialize + DeserializeOwned + Debug + PartialEq>(
    files: &dyn Files,
    path: &Path,
) -> Result<String> {
    Ok(stored(&files.read_ron::<T>(path)?))
}

/// The RON of `value`, which reads back as it.
fn stored<T: Serialize + DeserializeOwned + Debug + PartialEq>(value: &T) -> String {
    let text = ron::to_string(value).unwrap();
    assert_eq!(ron::from_str::<T>(&text).unwrap(), *value);
    text
}

/// As a dataset of every question, of which one must take it.
fn dataset(files: &dyn Files, path: &Path) -> Result<String> {
    let mut reads = games::DATASET_READERS.iter().map(|read| read(files, path));
    reads.next().map(|first| reads.fold(first, Result::or)).unwrap()
}

fn word_list(files: &dyn Files, path: &Path) -> Result<String> {
    let (dictionary, _) = games::dict::read_word_list(files, path, ListOptions::new())?;
    if !Dictionary::is_compiled(&files.read_bytes(path, MAX_FILE)?) {
        assert!(dictionary.words().all(|word| dictionary.contains(&word)));
        let options =
            ListOptions::new().with_names(false).with_accents(false).with_frequencies(true);
        if let Ok((plain, _)) = games::dict::read_word_list(files, path, options) {
            assert!(plain.word_count() > 0);
        }
    }
    Ok(words(&dictionary))
}

/// The checksum is mended first, since it would hide all other checks.
fn compiled_dictionary(files: &dyn Files, path: &Path) -> Result<String> {
    let mut bytes = files.read_bytes(path, MAX_FILE)?;
    bytes.truncate(bytes.len().saturating_sub(4));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Ok(words(&Dictionary::from_bytes(&bytes)?))
}

/// The first words of a dictionary, which has them in order and under their numbers.
fn words(dictionary: &Dictionary) -> String {
    let words: Vec<_> = dictionary.words().take(100).collect();
    assert!(words.is_sorted_by(|a, b| a < b));
    for (number, word) in words.iter().enumerate() {
        let id = dictionary.cursor().follow(word).unwrap().word().unwrap();
        assert_eq!((id.index(), &dictionary.word(id)), (number, word));
    }
    assert!(dictionary.alphabet().contains(&dict::LetterBag::new(dictionary).draw(u64::MAX)));
    assert!(
        Dictionary::from_bytes(&dictionary.to_bytes()).unwrap().words().take(100).eq(words.clone())
    );
    words.join(" ")
}

fn board_file(files: &dyn Files, path: &Path) -> Result<String> {
    let reader = wordament::BoardReader::new(Dictionary::english());
    let (board, _) = reader.read(&files.read_text(path)?)?;
    Ok(stored(&board))
}

fn query(files: &dyn Files, path: &Path) -> Result<String> {
    let (text, dictionary) = (files.read_text(path)?, "a zabra zebra zebu".parse::<Dictionary>()?);
    let queries = [Query::pattern(&text)?].into_iter().chain(Query::anagram(&text));
    let found: Vec<_> = queries.flat_map(|query| dictionary.search(&query)).collect();
    assert!(found.iter().all(|word| dictionary.contains(word)));
    Ok(found.join(" "))
}

fn lines(files: &dyn Files, path: &Path) -> Result<String> {
    let (mut lines, mut all, mut latest) = (files.lines(path)?, Vec::new(), 0);
    while let Some(batch) = lines.next_batch()? {
        for line in batch {
            assert!(std::mem::replace(&mut latest, line.number) < line.number);
            assert!(!line.text.contains(['\r', '\n']));
            all.push(line.text.trim().to_lowercase());
        }
    }
    Ok(all.join("|"))
}

fn capitals_position(files: &dyn Files, path: &Path) -> Result<String> {
    Ok(match games::capitals::read_position(files, path)? {
        games::capitals::Position::Board(board) => stored(&board),
        games::capitals::Position::Game(record) => stored(&record),
    })
}

fn layout(files: &dyn Files, path: &Path, format: Option<mahjong::Format>) -> Result<String> {
    let layouts = games::mahjong::LayoutSource { place: path, format, name: None }.all(files)?;
    for layout in layouts.iter().take(3) {
        let sorted = |layout: &Layout| {
            let mut positions: Vec<_> =
                layout.positions().iter().map(|at| [at.z, at.y, at.x]).collect();
            positions.sort_unstable();
            positions
        };
        for &format in mahjong::Format::ALL {
            // Only the grids can be too small.
            let Ok(text) = layout.to_text(format) else { continue };
            assert_eq!(sorted(&Layout::parse(&text, format).unwrap()), sorted(layout), "{format}");
        }
    }
    Ok(layouts.into_iter().map(|layout| stored(&layout.with_name(""))).collect())
}

fn deal(files: &dyn Files, path: &Path) -> Result<String> {
    let row = Layout::parse("0 0 0; 2 0 0; 4 0 0; 6 0 0", mahjong::Format::Xyz)?;
    let text = files.read_text(path)?;
    let faces = games::mahjong::faces_in(&text)?;
    if let Ok(deal) = Deal::parse(&faces, &row) {
        stored(&deal);
    }
    let view = View::parse(&faces, &row)?;
    assert_eq!(View::parse(&view.to_string(), &row).unwrap(), view);
    let guess = view.sample(0, 0);
    assert_eq!(guess.tile_count(), view.tiles().iter().flatten().count());
    stored(&guess);
    Ok(view.to_string())
}

fn moves(files: &dyn Files, path: &Path) -> Result<String> {
    let moves = games::mahjong::read_moves(&files.read_text(path)?)?;
    let text = format!("{moves:?}");
    assert_eq!(mahjong::parse_moves(&text).unwrap(), moves);
    Ok(text)
}

fn mahjong_game(files: &dyn Files, path: &Path) -> Result<String> {
    let game = games::mahjong::Game::load(files, path)?;
    assert_eq!(game.start().after(game.moves()).as_ref(), Ok(game.now()));
    Ok(stored(game.now()))
}

fn gomoku_record(files: &dyn Files, path: &Path) -> Result<String> {
    let records =
        gomoku::Record::parse(&games::gomoku::records::read_text(files, path)?, None, None)?;
    for record in records.iter().take(3) {
        let position = &record.position;
        for &format in gomoku::Format::ALL {
            // Only a set-up cannot be written.
            let Ok(text) = record.to_text(format) else { continue };
            let read = gomoku::Record::parse(&text, Some(position.size()), Some(position.rule()));
            assert_eq!(read.unwrap()[0].position, *position, "{format}");
        }
    }
    Ok(records.iter().map(|record| stored(&record.position)).collect())
}

fn proof(files: &dyn Files, path: &Path) -> Result<String> {
    let text = games::gomoku::records::read_text(files, path)?;
    let (position, proof) = gomoku::Proof::from_sgf(&text)?;
    Ok(format!("{proof:?} {:?}", gomoku::check_proof(&position, &proof)))
}

fn book(files: &dyn Files, path: &Path) -> Result<String> {
    let book = games::gomoku::records::read_book(files, path)?;
    assert_eq!(book.to_string().parse().as_ref(), Ok(&book));
    Ok(format!("{book}{:?}", book.choose(book.board(), 0)))
}

fn openings(files: &dyn Files, path: &Path) -> Result<String> {
    let openings =
        games::gomoku::records::read_openings(files, path, &gomoku::Position::default())?;
    assert!(openings.iter().all(|opening| !opening.is_over()));
    Ok(openings.iter().map(stored).collect())
}

fn weights(files: &dyn Files, path: &Path) -> Result<String> {
    let bytes = match games::gomoku::matches::read_weights(files, path)? {
        Evaluation::Weights(weights) => weights.to_bytes(),
        other => other.network().unwrap().to_bytes(),
    };
    assert!(bytes == files.read_bytes(path, MAX_FILE)?);
    Ok(crc32fast::hash(&bytes).to_string())
}

fn tuning(files: &dyn Files, path: &Path) -> Result<String> {
    Ok(games::gomoku::matches::read_tuning(files, path)?.to_string())
}

fn puzzle(files: &dyn Files, path: &Path) -> Result<String> {
    Ok(stored(&games::nqueens::read_puzzle(files, path, None)?))
}

fn solution(files: &dyn Files, path: &Path) -> Result<String> {
    let candidate = games::nqueens::read_candidate(files, path, false)?;
    let Some(columns) = candidate.columns() else { return Ok(format!("{candidate:?}")) };
    let text = format!("{columns:?}");
    assert_eq!(nqueens::parse_columns(&text).unwrap(), columns);
    if nqueens::check(&nqueens::Puzzle::new(columns.len())?, columns).is_ok() {
        assert!(columns.iter().all(|&column| column < columns.len()));
    }
    Ok(text)
}
