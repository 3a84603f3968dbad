//! Reading the manager's commands.

/// A cell: the column from the left and the row from the top, both from 0.
pub(crate) type Cell = (usize, usize);

#[derive(Debug, PartialEq)]
pub(crate) enum Command {
    Start(usize, usize),
    /// `START` with a width and a height, as only the original Yixin-Board sends it.
    YixinStart(usize, usize),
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
    Opening(Step, Vec<Cell>),
    /// One that needs no answer, and has nothing to act on.
    Ignored,
    Malformed(String),
    Unknown(String),
}

/// What Yixin-Board asks for in an opening.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    /// Swap2: the first three stones.
    Swap2Stones,
    /// Swap2: a colour, after three stones (1) or after five (2).
    Swap2Colour(u8),
    /// Soosorv: the first three stones.
    SoosorvStones,
    /// Soosorv: a colour, after three stones.
    FirstColour,
    /// Soosorv: the fourth move, and the number of fifth moves.
    Fourth,
    /// Soosorv: a colour, when black is to offer this many fifth moves.
    SecondColour(usize),
    /// Soosorv: this many fifth moves.
    Offer(usize),
    /// Soosorv: one of the fifth moves, which are listed after the four stones.
    Choose,
}

/// The commands that list cells up to a line `DONE`. They come with the database's and the paths',
/// which are not supported but must be read to their end.
const LISTINGS: [&str; 23] = [
    "BOARD",
    "YXBOARD",
    "SWAP2BOARD",
    "YXBLOCK",
    "YXBLOCKUNDO",
    "YXSOOSORVSTEP2",
    "YXSOOSORVSTEP3",
    "YXSOOSORVSTEP4",
    "YXSOOSORVSTEP5",
    "YXSOOSORVSTEP6",
    "YXBLOCKPATH",
    "YXBLOCKPATHUNDO",
    "YXQUERYDATABASEALL",
    "YXQUERYDATABASEALLT",
    "YXQUERYDATABASEONE",
    "YXQUERYDATABASETEXT",
    "YXDELETEDATABASEALL",
    "YXDELETEDATABASEONE",
    "YXEDITLABELDATABASE",
    "YXEDITTEXTDATABASE",
    "YXEDITTVDDATABASE",
    "YXSETBESTMOVEDATABASE",
    "YXCLEARBESTMOVEDATABASE",
];

/// The commands whose next line is the name of a file. None is supported.
const WITH_FILE: [&str; 10] = [
    "YXSETDATABASE",
    "YXHASHDUMP",
    "YXHASHLOAD",
    "YXDBTOPOS",
    "YXDBTOTXT",
    "YXDBTOTXTALL",
    "YXTXTTODB",
    "YXLIBTODB",
    "YXDBMERGE",
    "YXDBSPLIT",
];

/// More lines than the largest board has cells.
const MAX_LISTED: usize = 1024;

/// Turns lines into commands, some of which list cells up to a line `DONE`.
#[derive(Default)]
pub(crate) struct Parser {
    open: Option<Listing>,
    is_file_next: bool,
}

struct Listing {
    keyword: String,
    argument: Option<usize>,
    /// The numbers of each line so far.
    lines: Vec<Option<Vec<usize>>>,
}

impl Parser {
    /// The command that `line` completes, if any.
    pub(crate) fn read(&mut self, line: &str) -> Option<Command> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let keyword = keyword.to_ascii_uppercase();
        if std::mem::take(&mut self.is_file_next) && keyword != "END" {
            return None;
        }
        if let Some(Listing { lines, .. }) =
            self.open.as_mut().filter(|_| !matches!(&*keyword, "DONE" | "END"))
        {
            if !line.is_empty() && lines.len() < MAX_LISTED {
                lines.push(numbers(line));
            }
            return None;
        }
        if let Some(listing) = self.open.take().filter(|_| keyword == "DONE") {
            let malformed =
                || Command::Malformed(format!("{} lists x,y or x,y,1 or x,y,2", listing.keyword));
            return Some(listing.command().unwrap_or_else(malformed));
        }
        self.is_file_next = WITH_FILE.contains(&&*keyword) && rest.is_empty();
        Some(match (&*keyword, numbers(rest).as_deref()) {
            ("", _) => return None,
            (name, _) if LISTINGS.contains(&name) => {
                let argument = rest.trim().parse().ok();
                self.open = Some(Listing { keyword, argument, lines: Vec::new() });
                return None;
            }
            ("START", Some(&[size])) => Command::Start(size, size),
            ("START", Some(&[width, height])) => Command::YixinStart(width, height),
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
            ("YXBLOCKPATHRESET", _) => Command::Ignored,
            ("YXSWAP2STEP1", _) => Command::Opening(Step::Swap2Stones, Vec::new()),
            ("YXSWAP2STEP2", _) => Command::Opening(Step::Swap2Colour(1), Vec::new()),
            ("YXSWAP2STEP3", _) => Command::Opening(Step::Swap2Colour(2), Vec::new()),
            ("YXSOOSORVSTEP1", _) => Command::Opening(Step::SoosorvStones, Vec::new()),
            _ => unknown(&keyword),
        })
    }
}

impl Listing {
    fn command(&self) -> Option<Command> {
        let cells = || {
            let cell =
                |line: &Option<Vec<usize>>| line.as_ref()?.first_chunk().map(|&[x, y]| (x, y));
            self.lines.iter().map(cell).collect::<Option<Vec<_>>>()
        };
        let stone = |line: &Option<Vec<usize>>| match *line.as_deref()? {
            [x, y, owner @ (1 | 2)] => Some(((x, y), owner == 1)),
            _ => None,
        };
        let offers = self.argument.unwrap_or(1).clamp(1, MAX_LISTED);
        Some(match &*self.keyword {
            "BOARD" | "YXBOARD" => Command::Board {
                stones: self.lines.iter().map(stone).collect::<Option<_>>()?,
                wants_move: self.keyword == "BOARD",
            },
            "SWAP2BOARD" => Command::Swap2(cells()?),
            "YXBLOCK" => Command::Block(cells()?),
            "YXBLOCKUNDO" => Command::Unblock(Some(cells()?)),
            "YXSOOSORVSTEP2" => Command::Opening(Step::FirstColour, cells()?),
            "YXSOOSORVSTEP3" => Command::Opening(Step::Fourth, cells()?),
            "YXSOOSORVSTEP4" => Command::Opening(Step::SecondColour(offers), cells()?),
            "YXSOOSORVSTEP5" => Command::Opening(Step::Offer(offers), cells()?),
            "YXSOOSORVSTEP6" => Command::Opening(Step::Choose, cells()?),
            // These follow every move. Without a database, there is nothing to show.
            "YXQUERYDATABASEALL" | "YXQUERYDATABASEALLT" => Command::Ignored,
            keyword => unknown(keyword),
        })
    }
}

fn unknown(keyword: &str) -> Command {
    Command::Unknown(format!("command {:?}", keyword.chars().take(40).collect::<String>()))
}

fn numbers(text: &str) -> Option<Vec<usize>> {
    let fields =
        text.split(|c: char| c == ',' || c.is_whitespace()).filter(|field| !field.is_empty());
    fields.map(|field| field.parse().ok()).collect()
}
