//! Reading the manager's commands.

/// A cell: the column from the left and the row from the top, both from 0.
pub(crate) type Cell = (usize, usize);

#[derive(Debug, PartialEq)]
pub(crate) enum Command {
    Start(usize, usize),
    Restart,
    Begin,
    Turn(Cell),
    /// The stones, each with whether it is the engine's own.
    Board {
        stones: Vec<(Cell, bool)>,
        wants_move: bool,
    },
    Swap2(Vec<Cell>),
    Takeback(Cell),
    Play(Cell),
    Info(String, String),
    About,
    End,
    Stop,
    /// Moves, after showing this many best lines.
    BestLines(usize),
    /// Plays this many moves that even the game.
    Balance(usize),
    ShowForbidden,
    ShowInfo,
    ClearHash,
    Block(Vec<Cell>),
    Unblock(Option<Vec<Cell>>),
    Malformed(String),
    Unknown(String),
}

/// More lines than the largest board has cells.
const MAX_LISTED: usize = 1024;

/// Turns lines into commands, some of which list cells up to a line `DONE`.
#[derive(Default)]
pub(crate) struct Parser {
    /// The keyword of such a command, and the numbers of each line so far.
    open: Option<(String, Vec<Option<Vec<usize>>>)>,
}

impl Parser {
    /// The command that `line` completes, if any.
    pub(crate) fn read(&mut self, line: &str) -> Option<Command> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let keyword = keyword.to_ascii_uppercase();
        if let Some((_, lines)) =
            self.open.as_mut().filter(|_| !matches!(&*keyword, "DONE" | "END"))
        {
            if !line.is_empty() && lines.len() < MAX_LISTED {
                lines.push(numbers(line));
            }
            return None;
        }
        if let Some((keyword, lines)) = self.open.take().filter(|_| keyword == "DONE") {
            let malformed = || Command::Malformed(format!("{keyword} lists x,y or x,y,1 or x,y,2"));
            return Some(listing(&keyword, lines).unwrap_or_else(malformed));
        }
        Some(match (&*keyword, numbers(rest).as_deref()) {
            ("", _) => return None,
            ("BOARD" | "YXBOARD" | "SWAP2BOARD" | "YXBLOCK" | "YXBLOCKUNDO", _) => {
                self.open = Some((keyword, Vec::new()));
                return None;
            }
            ("START", Some(&[size])) => Command::Start(size, size),
            ("RECTSTART", Some(&[width, height])) => Command::Start(width, height),
            ("TURN", Some(&[x, y])) => Command::Turn((x, y)),
            ("TAKEBACK", Some(&[x, y])) => Command::Takeback((x, y)),
            ("PLAY", Some(&[x, y])) => Command::Play((x, y)),
            ("YXNBEST", Some(&[lines])) => Command::BestLines(lines),
            ("START" | "RECTSTART" | "TURN" | "TAKEBACK" | "PLAY" | "YXNBEST", _) => {
                Command::Malformed(format!("{keyword} cannot take {rest:?}"))
            }
            ("INFO", _) => {
                let (key, value) =
                    rest.trim().split_once(char::is_whitespace).unwrap_or((rest, ""));
                Command::Info(key.to_ascii_lowercase(), value.trim().into())
            }
            ("RESTART", _) => Command::Restart,
            ("BEGIN", _) => Command::Begin,
            ("ABOUT", _) => Command::About,
            ("END", _) => Command::End,
            ("STOP" | "YXSTOP", _) => Command::Stop,
            ("YXSEARCHDEFEND", _) => Command::BestLines(MAX_LISTED),
            ("YXBALANCEONE", _) => Command::Balance(1),
            ("YXBALANCETWO", _) => Command::Balance(2),
            ("YXSHOWFORBID", _) => Command::ShowForbidden,
            ("YXSHOWINFO", _) => Command::ShowInfo,
            ("YXHASHCLEAR", _) => Command::ClearHash,
            ("YXBLOCKRESET", _) => Command::Unblock(None),
            _ => Command::Unknown(format!(
                "command {:?}",
                keyword.chars().take(40).collect::<String>()
            )),
        })
    }
}

fn listing(keyword: &str, lines: Vec<Option<Vec<usize>>>) -> Option<Command> {
    let lines: Vec<_> = lines.into_iter().collect::<Option<_>>()?;
    let cells = || {
        let cell = |line: &Vec<usize>| Some((*line.first()?, *line.get(1)?));
        lines.iter().map(cell).collect::<Option<Vec<_>>>()
    };
    let stone = |line: &Vec<usize>| match **line {
        [x, y, owner @ (1 | 2)] => Some(((x, y), owner == 1)),
        _ => None,
    };
    match keyword {
        "SWAP2BOARD" => cells().map(Command::Swap2),
        "YXBLOCK" => cells().map(Command::Block),
        "YXBLOCKUNDO" => Some(Command::Unblock(Some(cells()?))),
        _ => Some(Command::Board {
            stones: lines.iter().map(stone).collect::<Option<_>>()?,
            wants_move: keyword == "BOARD",
        }),
    }
}

fn numbers(text: &str) -> Option<Vec<usize>> {
    let fields =
        text.split(|c: char| c == ',' || c.is_whitespace()).filter(|field| !field.is_empty());
    fields.map(|field| field.parse().ok()).collect()
}
