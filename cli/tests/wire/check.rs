//! The mistakes that `teahouse check` finds, and which of them stop the bot.

use tokio::task::block_in_place;

use crate::{
    telegram::{Server, TOKEN},
    terminal::BotFolder,
};

fn folder(config: &str) -> BotFolder {
    BotFolder::new(&[("config/teahouse.toml", config), ("config/quoted", "“hunter2”\r\n")])
}

#[test]
fn a_harmless_mistake_fails_the_check_and_is_a_warning_at_the_start() {
    for (config, env, cause) in [
        (
            "admins = ['telegarm:1']",
            None,
            "admins: entry 1 names no platform of this bot; did you mean telegram:ID?",
        ),
        ("admins = ['qq:1', 'onebot:1']", None, "entry 2 names no platform of this bot; did you mean qq:ID?"),
        ("banned_accounts = ['irc:1']", None, "use discord, matrix, qq, telegram, terminal, web"),
        ("admins = ['telegram:1，discord:2']", None, "Chinese comma"),
        ("admins = ['telegram:1,discord:2']", None, "several ids"),
        ("admins = ['telegram:１']", None, "full-width"),
        ("banned_accounts = ['telegram:bob']", None, "must have a number"),
        ("allowed_chats = ['qq:*', 'telegram:-100', 'discord:general']", None, "entry 3 must have a number"),
        ("prefixes = '/、!'", None, "prefixes: has entries joined"),
        ("", Some(("TEAHOUSE_ADMINS", "qq:1；qq:2")), "TEAHOUSE_ADMINS: admins: has entries joined"),
        ("", Some(("TEAHOUSE_DISCORD__TOKEN", "\"hunter2\"")), "discord.token: has quotation marks"),
        ("discord.token = \"'hunter2'\"", None, "discord.token: has quotation marks"),
        ("", Some(("TEAHOUSE_PORT", "80")), "TEAHOUSE_PORT: port: unknown key"),
    ] {
        let (folder, env) = (folder(config), Vec::from_iter(env));
        let refusal = folder.refusal(&["check"], &env);
        // A chat in the terminal starts no other adapter.
        let started = folder.run(&["chat"], &env, b"");
        let log = String::from_utf8(started.stderr).unwrap();
        assert!(started.status.success() && log.contains("WARN"), "{log}");
        assert!([refusal, log].iter().all(|it| it.contains(cause) && !it.contains("hunter2")), "{cause}");
    }
}

#[test]
fn an_empty_database_fails_the_check_and_a_missing_one_has_no_backup() {
    assert!(BotFolder::new(&[("teahouse.db", "")]).refusal(&["check"], &[]).contains("it is empty"));
    assert!(folder("").refusal(&["backup", "-"], &[]).contains("does not exist"));
}

#[test]
fn an_error_names_the_mistake_behind_it() {
    for (config, cause) in [
        ("[qq]\ntoken = 'hunter2'", "the table for qq is [onebot]"),
        ("[telegram]\nadmins = []", "admins is a top-level key; move it above"),
        ("[games.idiom]\ntimezone = 'UTC'", "timezone is a top-level key"),
        ("[log]\nkeep_finished = '1d'", "it belongs under [storage]"),
        ("telegram.token = '“1:hunter2”'", "telegram.token has quotation marks"),
        ("discord.token_file = 'quoted'", "token is in quotation marks"),
        ("telegram.token = “1:hunter2”", "not Chinese ones"),
        ("admins = ['qq:1'，'qq:2']", "not Chinese ones"),
        ("allowed_chats = ['qq:1，qq:2']", "several ids"),
        ("banned_chats = [123]", "entry 1 is not PLATFORM:ID"),
        ("banned_accounts = ['qq:*']", "bans nobody"),
    ] {
        let refusal = folder(config).refusal(&["check"], &[]);
        assert!(refusal.contains(cause) && !refusal.contains("hunter2"), "{refusal}");
    }
}

#[test]
fn the_variables_of_a_kubernetes_service_are_not_settings() {
    let mut env = Vec::new();
    for service in ["TEAHOUSE", "TEAHOUSE_DB", "TEAHOUSE_HTTP", "TEAHOUSE_A__B"] {
        for (suffix, value) in [
            ("SERVICE_HOST", "127.0.0.1"),
            ("SERVICE_PORT", "8080"),
            ("SERVICE_PORT_HTTP_METRICS", "8080"),
            ("PORT", "tcp://127.0.0.1:8080"),
            ("PORT_8080_TCP", "tcp://127.0.0.1:8080"),
            ("PORT_8080_TCP_PROTO", "tcp"),
            ("PORT_8080_TCP_PORT", "8080"),
            ("PORT_53_UDP_ADDR", "127.0.0.1"),
        ] {
            env.push((format!("{service}_{suffix}"), value));
        }
    }
    let env: Vec<_> = env.iter().map(|(name, value)| (name.as_str(), *value)).collect();
    let folder = folder("admins = ['terminal:you', 'matrix:@ann:example.org']\nprefixes = ['，']");
    for action in ["check", "chat"] {
        let output = folder.run(&[action], &env, b"");
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
    assert!(folder.refusal(&["check"], &[("TEAHOUSE_HTTP__PORT", "80")]).contains("unknown key"));
}

#[test]
fn an_online_check_needs_a_token() {
    for config in ["", "web.enabled = true", "web.enabled = false"] {
        assert!(folder(config).refusal(&["check", "--online"], &[]).contains("no platform has a token"));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_online_check_goes_on_after_a_platform_fails() {
    let (server, (closed, _held)) = (Server::start().await, crate::proxy::closed_port());
    let folder = folder(&format!(
        "telegram = {{ token = '{TOKEN}x', api_url = '{}' }}\nonebot.token = 'a'\n\
         discord = {{ token = 'a', api_url = 'http://{closed}' }}",
        server.url
    ));
    let output = block_in_place(|| folder.run(&["check", "--online"], &[], b""));
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(["teahouse: telegram: ", "\ndiscord: ", "\nqq: "].iter().all(|it| error.contains(it)), "{error}");
}
