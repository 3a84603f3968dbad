//! Nothing is lost: to a clash of files, to a closed pipe, or to a signal.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::{TempDir, tempdir};

/// A shell in `folder`, in which `$L` is the command.
fn shell(folder: &TempDir, script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).current_dir(folder).env_remove("RUST_LOG");
    shell.env("L", env!("CARGO_BIN_EXE_ludic"));
    shell
}

/// The exit code and standard error.
fn run(folder: &TempDir, script: &str) -> (i32, String) {
    let output = shell(folder, script).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn spawn(folder: &TempDir, script: &str) -> Child {
    let mut shell = shell(folder, &format!("exec {script}"));
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn signal(child: &Child, name: &str) {
    let kill = Command::new("sh").arg("-c").arg(format!("kill -{name} {}", child.id())).status();
    assert!(kill.unwrap().success());
}

fn read(folder: &TempDir, name: impl AsRef<Path>) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn an_output_that_is_also_an_input_is_refused_under_any_name() {
    let hexes = crate::BOARD;
    let cases = [
        ("ab/cd", "$L wordament solve in.txt --svg in.txt"),
        ("ab/cd", "$L wordament solve in.txt --svg new/../in.txt"),
        ("ab/cd", "$L wordament solve - --svg in.txt < in.txt"),
        ("ab/cd", "ln -s in.txt link.svg; $L wordament solve in.txt --tree link.svg"),
        ("ab/cd", "ln in.txt hard.svg; $L wordament solve in.txt --svg hard.svg"),
        ("cab", "$L wordament solve ab/cd --dict in.txt --svg in.txt"),
        ("cab", "$L dict build in.txt -o in.txt"),
        ("cab", &format!("$L capitals show {hexes} --dict in.txt --save in.txt")),
        (hexes, "$L capitals show in.txt --save in.txt"),
        ("x,y,z\n0,0,0\n2,0,0", "$L mahjong layout in.txt --to gnome --output in.txt"),
        (
            "h8i9",
            "ln -s in.txt games.sgf; $L gomoku match dp dp --openings in.txt --save games.sgf",
        ),
        ("n = 4;", "$L nqueens count --file in.txt --checkpoint in.txt"),
    ];
    for (text, script) in cases {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("in.txt"), text).unwrap();
        let (code, error) = run(&folder, script);
        assert!(code == 2 && error.contains("would overwrite it"), "{script}: {error}");
        assert!(error.contains("error: in.txt") || !script.contains("mahjong"), "{error}");
        assert_eq!(read(&folder, "in.txt"), text, "{script}");
    }
}

#[test]
fn outputs_are_checked_before_any_work() {
    // None of these would ever end.
    let cases = [
        ("$L nqueens count 30 --checkpoint c.ron --svg ./c.ron", "would both write"),
        ("$L nqueens solve 99 --tree t.svg --svg t.svg", "would both write"),
        ("$L nqueens count 30 --svg .", "--svg: cannot write .: it is a folder"),
        ("$L gomoku match dp dp --games 100000 --save /dev/null/games.sgf", "--save: cannot write"),
    ];
    for (script, cause) in cases {
        let folder = tempdir().unwrap();
        let (code, error) = run(&folder, script);
        assert!(code == 2 && error.contains(cause), "{script}: {error}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0, "{script}");
    }
}

#[test]
fn a_file_on_standard_output_is_added_to_and_has_it_to_itself() {
    let folder = tempdir().unwrap();
    let script = "echo mine > log.txt; $L nqueens solve 4 --svg /dev/stdout >> log.txt
        echo cat > words.txt; $L dict build words.txt -o plain
        $L dict build words.txt -o /dev/stdout | cmp - plain";
    let (code, error) = run(&folder, script);
    assert!(code == 0 && error.contains("solved"), "{error}");
    let log = read(&folder, "log.txt");
    assert!(log.starts_with("mine\n<svg") && log.ends_with("</svg>\n"), "{log}");
}

#[test]
fn a_link_to_standard_error_is_added_to() {
    let folder = tempdir().unwrap();
    let script = "echo mine > log.txt; ln -s /dev/stderr board.svg
        $L nqueens solve 4 --svg board.svg 2>> log.txt";
    assert_eq!(run(&folder, script).0, 0);
    assert!(read(&folder, "log.txt").starts_with("mine\n<svg"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_ends_with_its_terminal_and_is_still_drawn() {
    use rustix::pty::{OpenptFlags, openpt, ptsname, unlockpt};
    use rustix::termios::{Winsize, tcsetwinsize};

    let terminal = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    unlockpt(&terminal).unwrap();
    tcsetwinsize(&terminal, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
        .unwrap();
    let name = ptsname(&terminal, []).unwrap().into_string().unwrap();
    let folder = tempdir().unwrap();
    let script = format!("$L gomoku play h8i9 --svg board.svg <{name} >{name} 2>{name}");
    let mut child = spawn(&folder, &script);

    // The cursor is hidden after each frame. The terminal is closed after the first.
    let mut codes = BufReader::new(fs::File::from(terminal)).split(b'l');
    assert!(codes.any(|code| code.unwrap().ends_with(b"[?25")));
    drop(codes);
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert!(read(&folder, "board.svg").starts_with("<svg"));
}

#[test]
fn a_closed_pipe_changes_neither_the_files_nor_the_exit_code() {
    let folder = tempdir().unwrap();
    for (script, code) in [("$L nqueens solve 3", 1), ("$L nqueens solve 100 --svg board.svg", 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(shell(&folder, script).stdout(writer).status().unwrap().code(), Some(code));
    }
    assert!(read(&folder, "board.svg").starts_with("<svg"));
    if Path::new("/dev/full").exists() {
        assert_eq!(run(&folder, "$L -v nqueens solve 8 2>/dev/full").0, 0);
    }
}

#[test]
fn each_signal_lets_a_search_save_its_work() {
    for name in ["INT", "TERM", "HUP"] {
        let folder = tempdir().unwrap();
        // Tests that run under `nohup` would hand down that SIGHUP is ignored.
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        if name == "HUP" && ignored.is_none_or(|mask| mask.ends_with(|c| "13579bdf".contains(c))) {
            continue;
        }
        fs::write(folder.path().join("openings.txt"), "h8i9").unwrap();
        let limits = "--games 1000000 --draw-after 4 --openings openings.txt";
        let mut child =
            spawn(&folder, &format!("$L gomoku match dp dp {limits} -v --save games.sgf"));
        // A game logs a few searches, so by this line some are over.
        let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
        log.nth(200);
        signal(&child, name);
        log.for_each(drop);
        assert_eq!(child.wait().unwrap().code(), Some(3), "{name}");
        assert!(read(&folder, "games.sgf").starts_with("(;"), "{name}");
    }
}

#[test]
fn a_signal_ends_a_command_that_has_nothing_to_save() {
    let folder = tempdir().unwrap();
    let mut child = spawn(&folder, "$L dict build - -o words.ludict");
    // More than a pipe holds, so the command has begun to read when this is written.
    let mut input = child.stdin.take().unwrap();
    input.write_all("word\n".repeat(300_000).as_bytes()).unwrap();
    signal(&child, "TERM");
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
