//! What an operator does with the binary.

use std::{collections::BTreeSet, fs};

use serde_json::Value;

use crate::{
    bot::{Bot, until},
    telegram::{Person, Server, TOKEN},
    terminal::BotFolder,
};

/// Starts a bot with text boards and one possible answer, and returns it with its admin.
pub async fn start(more: &str) -> (Bot, Person) {
    let server = Server::start().await;
    let config = format!(
        "pictures = false\nadmins = ['telegram:7']\nhttp.listen = '127.0.0.1:0'\n{more}\n\
         games.idiom.answers_file = 'answers.txt'\ntelegram = {{ token = '{TOKEN}', api_url = '{}' }}",
        server.url
    );
    (
        Bot::start(&config, &[("answers.txt", "足不出户")]),
        Person { server, id: 7, name: "Ann", chat: 7, topic: None },
    )
}

#[tokio::test(flavor = "multi_thread")]
async fn a_check_and_the_log_say_what_a_word_file_gave() {
    let (bot, ann) = start("").await;
    ann.say("/idiom add 一心一意");
    ann.sees("yi1 xin1 yi1 yi4").await;
    assert_eq!(bot.log().matches("answers.txt: rows: 1, idioms: 1").count(), 1);

    fs::write(bot.folder().join("answers.txt"), "足不出户\n莫须有\n银行行长").unwrap();
    let checked = String::from_utf8(tokio::task::block_in_place(|| bot.command(&["check"])).stdout).unwrap();
    bot.signal("HUP");
    until(|| bot.log().contains("reloaded the config").then_some(())).await;
    for line in
        ["rows: 3, idioms: 2, repeats: 0, skipped: 1", "skipped line 2", "银行行长 yin2 xing2 xing2 zhang3"]
    {
        assert!(checked.contains(line) && bot.log().contains(line), "{line} in {checked}");
    }
}

#[tokio::test]
async fn health_metrics_and_status_follow_what_happens() {
    let (bot, ann) = start("").await;
    ann.starts_idiom().await;
    ann.say("/guess x");
    ann.sees("Chinese characters only").await;
    assert!(bot.get("/healthz").await.starts_with("HTTP/1.1 200"));
    let ready = bot.get("/readyz").await;
    assert!(ready.starts_with("HTTP/1.1 200") && ready.ends_with("store: up\ntelegram: up\n"), "{ready}");
    assert!(bot.get("/").await.starts_with("HTTP/1.1 404"));
    let metrics = bot.get("/metrics").await;
    for line in [
        r#"teahouse_events_total{platform="telegram"} 2"#,
        r#"teahouse_refusals_total{platform="telegram"} 1"#,
        r#"teahouse_rate_limits_total{platform="telegram"} 0"#,
        r#"teahouse_errors_total{source="store"} 0"#,
        r#"teahouse_active_games{game="idiom"} 1"#,
        r#"teahouse_active_games{game="solitaire"} 0"#,
        r#"teahouse_online{platform="telegram"} 1"#,
        "teahouse_owed_boards 0",
        "teahouse_active_players 1",
        "teahouse_active_chats 1",
        "teahouse_store_up 1",
        r#"teahouse_finished_games_total{game="idiom"} 0"#,
        concat!("teahouse_build_info{version=\"", env!("CARGO_PKG_VERSION"), "\"} 1"),
        "# TYPE teahouse_event_seconds histogram",
    ] {
        assert!(metrics.lines().any(|it| it == line), "{line} in {metrics}");
    }
    let value = |name: &str| {
        metrics.lines().find_map(|it| it.strip_prefix(name)?.trim().parse::<u64>().ok()).unwrap()
    };
    assert!(value("teahouse_store_size_bytes") > 100_000);
    assert!(value(r#"teahouse_last_delivery_timestamp_seconds{platform="telegram"}"#) > 1_700_000_000);
    let alerts =
        include_str!("../../../deploy/alerts.yml").split(|c: char| !c.is_ascii_lowercase() && c != '_');
    for name in alerts.filter(|word| word.starts_with("teahouse_")) {
        assert!(metrics.lines().any(|line| line.split(['{', ' ']).next() == Some(name)), "{name}");
    }
    ann.say("/status");
    ann.sees("🟢 telegram: events 3, rate limits 0\nSolitaire: 0 in play\nIdiom Wordle: 1 in play").await;
    ann.say("足不出户");
    ann.sees("Ann got it").await;
    assert!(bot.get("/metrics").await.contains(r#"teahouse_finished_games_total{game="idiom"} 1"#));
    let bob = Person { id: 8, chat: 8, ..ann };
    bob.say("/status");
    bob.sees("Only the bot's admins").await;
}

#[tokio::test]
async fn a_bot_that_cannot_reach_its_platform_is_healthy_but_not_ready_and_holds_its_port() {
    let silent = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", silent.local_addr().unwrap());
    let bot = Bot::start(
        &format!("http.listen = '127.0.0.1:0'\ntelegram = {{ token = '{TOKEN}', api_url = '{url}' }}"),
        &[],
    );
    assert!(bot.get("/healthz").await.starts_with("HTTP/1.1 200"));
    let ready = bot.get("/readyz").await;
    assert!(ready.starts_with("HTTP/1.1 503") && ready.ends_with("telegram: down\n"), "{ready}");
    let refusal = BotFolder::new(&[]).refusal(&[], &[("TEAHOUSE_HTTP__LISTEN", &bot.address().await)]);
    assert!(refusal.contains("another program has that port; set http.listen"), "{refusal}");
}

#[tokio::test]
async fn logs_can_be_json_and_sigterm_ends_them_cleanly() {
    let (mut bot, ann) = start("log.format = 'json'").await;
    ann.starts_idiom().await;
    bot.signal("TERM");
    assert!(bot.exit().await.success());
    let lines: Vec<Value> = bot.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().any(|line| line["message"] == "online" && line["platform"] == "telegram"));
    assert_eq!(lines[0]["version"], env!("CARGO_PKG_VERSION"));
    for (field, file) in [("config", "/teahouse.toml"), ("store", "/teahouse.db")] {
        assert!(lines[0][field].as_str().unwrap().ends_with(file), "{}", lines[0]);
    }
    assert_eq!(lines.last().unwrap()["message"], "stopped");
}

#[tokio::test]
async fn a_backup_taken_in_play_can_be_restored_and_played_on() {
    let (mut bot, ann) = start("").await;
    ann.starts_idiom().await;
    ann.say("一心一意");
    ann.sees("1. 一心一意").await;
    assert!(bot.command(&["backup", "copy.db"]).status.success());
    let again = bot.command(&["backup", "copy.db"]);
    assert!(!again.status.success() && String::from_utf8_lossy(&again.stderr).contains("exists already"));
    assert!(String::from_utf8_lossy(&bot.command(&["check"]).stdout).contains("is sound, in format 2"));
    ann.say("安居乐业");
    ann.sees("2. 安居乐业").await;
    until(|| ann.server.lock().unconfirmed.is_empty().then_some(())).await;

    bot.kill();
    for suffix in ["", "-wal", "-shm"] {
        fs::remove_file(bot.folder().join(format!("teahouse.db{suffix}"))).unwrap();
    }
    fs::copy(bot.folder().join("copy.db"), bot.folder().join("teahouse.db")).unwrap();
    bot.restart();
    ann.say("足不出户");
    assert!(ann.sees("Ann got it on guess 2").await.content.text.contains("1. 一心一意"));
}

#[test]
fn check_and_backup_name_a_bad_database_and_create_none() {
    let folder = BotFolder::new(&[("notes.db", &"No database. ".repeat(20))]);
    for (url, cause) in [("sqlite://notes.db", "not a database"), ("sqlite://no/such.db", "folder")] {
        for args in [&["check"][..], &["backup", "copy.db"]] {
            assert!(folder.refusal(args, &[("TEAHOUSE_STORAGE__URL", url)]).contains(cause));
        }
    }
    for _ in 0..2 {
        assert!(
            String::from_utf8_lossy(&folder.run(&["check"], &[], b"").stdout).contains("will be created")
        );
    }
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        let script = BotFolder::new(&[]).run(&["completions", shell], &[], b"").stdout;
        assert!(String::from_utf8(script).unwrap().contains("backup"));
    }
}

/// Every key under `table`, as the binary lists them when it is given an unknown one.
fn known_keys(table: &str) -> BTreeSet<String> {
    let folder = BotFolder::new(&[("probe.toml", &format!("{table}zzzz = 1"))]);
    let refusal = folder.refusal(&["check", "--config", "probe.toml"], &[]);
    match refusal.trim().split_once("those here are ") {
        Some((_, keys)) => keys.split(", ").flat_map(|key| known_keys(&format!("{table}{key}."))).collect(),
        None => [table.trim_end_matches('.').to_owned()].into(),
    }
}

#[test]
fn the_example_config_loads_and_covers_every_key() {
    let example = include_str!("../../../config/teahouse.example.toml");
    assert!(BotFolder::new(&[("config/teahouse.toml", example)]).run(&["check"], &[], b"").status.success());
    let (mut table, mut listed) = (String::new(), BTreeSet::new());
    for line in example.lines().filter(|line| !line.starts_with("# ")) {
        if let Some(name) = line.strip_prefix('[') {
            table = name.replace(']', ".");
        } else if let Some((key, _)) = line.trim_start_matches('#').split_once(" = ") {
            listed.insert(format!("{table}{key}"));
        }
    }
    assert_eq!(listed, known_keys(""));
}
