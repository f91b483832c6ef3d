//! `teahouse chat` and `teahouse check`, from a pipe.

use std::{
    io::Write,
    process::{Command, Output, Stdio},
};

use tempfile::TempDir;

use crate::{
    bot::Bot,
    client::{Client, Shown},
};

struct Terminal(Bot);

impl Client for Terminal {
    const PICTURES: bool = false;
    const EDITS: bool = false;

    async fn open(settings: &str, files: &[(&str, &str)]) -> Self {
        Self(Bot::chat(settings, files))
    }

    fn say(&self, text: &str) {
        self.0.type_line(text);
    }

    async fn press(&self, _: &Shown, button: usize) {
        self.say(&(button + 1).to_string());
    }

    /// Each paragraph is a message, and only the last buttons printed can be pressed.
    fn screen(&self) -> Vec<Shown> {
        let (log, mut screen) = (self.0.log(), Vec::<Shown>::new());
        for (paragraph, id) in log.split_inclusive("\n\n").filter(|it| it.ends_with("\n\n")).zip(0..) {
            let (text, keys) = paragraph.split_once("\n[1] ").unwrap_or((paragraph, ""));
            let keys = keys.lines().flat_map(|row| row.split("  [")).filter(|key| !key.is_empty());
            let buttons: Vec<_> =
                keys.map(|key| key.split_once("] ").map_or(key, |it| it.1).into()).collect();
            if !buttons.is_empty() {
                screen.iter_mut().for_each(|shown| shown.buttons.clear());
            }
            screen.push(Shown { id, text: text.into(), buttons, picture: None });
        }
        screen
    }

    async fn finish(self) {
        assert!(!["WARN", "ERROR", "panicked"].iter().any(|word| self.0.log().contains(word)));
    }
}

crate::scenarios::private_chat_tests!(Terminal);

/// A folder in which a test can run the binary several times.
pub struct BotFolder(TempDir);

impl BotFolder {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::create_dir(folder.path().join("config")).unwrap();
        for (name, contents) in files {
            std::fs::write(folder.path().join(name), contents).unwrap();
        }
        Self(folder)
    }

    pub fn run(&self, args: &[&str], env: &[(&str, &str)], input: &[u8]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_teahouse"));
        command.args(args).current_dir(&self.0).env_clear().envs(env.iter().copied());
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A binary that refuses to start closes the pipe.
        let _ = child.stdin.take().unwrap().write_all(input);
        child.wait_with_output().unwrap()
    }

    /// Types these lines into `teahouse chat`, and returns all that it prints.
    pub fn chat(&self, lines: impl AsRef<[u8]>) -> String {
        let output = self.run(&["chat"], &[], lines.as_ref());
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Returns the one-line error of a binary that refuses to start.
    pub fn refusal(&self, args: &[&str], env: &[(&str, &str)]) -> String {
        let output = self.run(args, env, b"");
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), error.lines().count()), (Some(1), 1), "{error}");
        error
    }
}

#[test]
fn both_games_play_with_no_config_and_go_on_in_the_next_run() {
    let folder = BotFolder::new(&[]);
    let first = folder.chat("/start\n/flip\n/handle\n户户素素\n");
    assert!(first.contains("row6(11):") && first.contains("Stock 23") && !first.contains('\x1b'), "{first}");
    let second = folder.chat("/handle\n1 呼天天天\n1\n天天天呼\n/solitaire\n");
    for shown in ["1. 户户素素", "2. 呼天天天", "3. 天天天呼", "Stock 23"] {
        assert!(second.contains(shown), "{shown} in {second}");
    }
}

#[test]
fn the_default_config_file_is_read_and_bad_input_is_refused() {
    let folder = BotFolder::new(&[
        ("config/teahouse.toml", "games.idiom.answers_file = 'w.txt'"),
        ("config/w.txt", "足不出户"),
    ]);
    let input =
        [b"\xff\xfe\n99\n", "x".repeat(100_000).as_bytes(), "\n/handle\r\n足不出戶".as_bytes()].concat();
    let shown = folder.chat(input);
    assert!(shown.contains("No such game") && shown.contains("🟩🟩🟩🟩"), "{shown}");
}

#[test]
fn several_players_can_share_a_keyboard() {
    let shown = BotFolder::new(&[]).chat(":as Ann\n/handle\n:as Bob\n/guess 户户素素\n:as\n/board\n");
    assert!(shown.contains("su4 · Bob") && shown.contains("No such game"), "{shown}");
}

#[test]
fn a_line_of_numbers_moves_cards_and_one_number_presses_a_button() {
    let shown = BotFolder::new(&[]).chat("/solitaire 1\n5 5\n1\n");
    assert!(shown.contains("That is the same pile") && shown.contains("1 move"), "{shown}");
}

#[test]
fn a_closed_menu_takes_no_more_numbers() {
    let shown = BotFolder::new(&[]).chat("/forgetme\n1\n2\n");
    assert!(shown.contains("Nothing was erased") && !shown.contains("is erased"), "{shown}");
}

#[test]
fn a_bad_set_up_stops_start_up_with_one_line() {
    let folder = BotFolder::new(&[
        ("bad.toml", "[games.idiom]\ntimeot = '1m'"),
        ("notes.db", &"No database. ".repeat(20)),
    ]);
    assert!(folder.refusal(&[], &[("TEAHOUSE_WEB__ENABLED", "false")]).contains("a token, in [telegram]"));
    assert!(
        folder.refusal(&["check", "--config", "bad.toml"], &[]).contains("did you mean games.idiom.timeout?")
    );
    assert!(folder.refusal(&["chat", "--config", "none.toml"], &[]).contains("cannot read none.toml"));
    assert!(
        folder
            .refusal(&["chat"], &[("TEAHOUSE_STORAGE__URL", "sqlite://notes.db")])
            .contains("not a database")
    );
    assert!(folder.run(&["check"], &[], b"").status.success());
}
